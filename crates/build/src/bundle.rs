//! Bundles the game, and the game with its tests, in one run of esbuild.

use crate::folder::Folder;
use crate::source::Source;
use crate::{GAME_MAP, GAME_PAGE, TEST_MAP, TEST_PAGE, page, tools, types};
use anyhow::{Context, Result, bail, ensure};
use opengame_files::{Scratch, write_whole};
use opengame_finding::Finding;
use serde_json::{Value, json};
use std::fs;
use std::path::Path;

const OPTIONS: [&str; 14] = [
    "--bundle",
    "--format=iife",
    "--target=es2022",
    // Neither `browser`, `main` nor `sideEffects` in a package.json has a say.
    "--platform=neutral",
    "--ignore-annotations",
    "--supported:inline-script=true",
    // Phaser is a script of its own on the page, so that it is never bundled again.
    "--external:phaser",
    "--banner:js=((require) => {",
    "--footer:js=})(() => Phaser);",
    "--sourcemap=external",
    "--sources-content=false",
    "--log-level=error",
    "--log-limit=0",
    "--color=false",
];
const ASSET_EXTENSIONS: [&str; 11] = ["png", "jpg", "jpeg", "webp", "gif", "svg", "wav", "mp3", "ogg", "woff2", "ttf"];
/// How esbuild's errors begin when the disk is at fault.
const DISK_ERRORS: [&str; 2] = ["Failed to write", "Failed to create"];

/// Gives the faults that kept it from writing the pages.
pub fn write_pages(folder: &Folder, title: &str) -> Result<Vec<Finding>> {
    let copy = folder.sources().any(Source::has_mark).then(|| clean_copy(folder)).transpose()?;
    let root = copy.as_ref().map_or(&*folder.root, Scratch::path);
    let stage = Scratch::within(&root.join(".opengame"))?;
    let stage_name = format!(".opengame/{}", stage.path().file_name().unwrap_or_default().display());
    let test_entry = format!("{stage_name}/test.ts");
    write_whole(&root.join(&test_entry), imports_of_game_and_tests(folder))?;

    let mut arguments = vec![
        "game=./src/main.ts".to_owned(),
        format!("test=./{test_entry}"),
        format!("--outdir={stage_name}"),
        format!("--metafile={stage_name}/meta.json"),
        format!("--tsconfig-raw={}", json!({ "compilerOptions": types::compiler_options() })),
    ];
    arguments.extend(ASSET_EXTENSIONS.map(|extension| format!("--loader:.{extension}=dataurl")));
    let arguments: Vec<_> = arguments.iter().map(String::as_str).chain(OPTIONS).collect();
    let outcome = tools::run_esbuild(root, &arguments)?;
    if !outcome.succeeded {
        let faults = errors(&outcome.output, folder);
        if let Some(failure) = faults.iter().find(|it| DISK_ERRORS.iter().any(|start| it.message.starts_with(start))) {
            bail!("esbuild failed: {}", failure.message);
        }
        ensure!(!faults.is_empty(), "esbuild failed: {}", outcome.output.trim());
        return Ok(faults);
    }

    // Our reading of the imports could differ from esbuild's, so what it did read has the last word.
    let meta = read_json(&stage.path().join("meta.json"))?;
    let inputs = meta["inputs"].as_object().context("esbuild listed no inputs")?;
    let is_known =
        |input: &str| input == test_entry || folder.files.contains(input.split(" with {").next().unwrap_or(input));
    if !inputs.keys().all(|input| is_known(input)) {
        return Ok(vec![stray_input()]);
    }

    // The test page comes last, because it is the sign that the build is current.
    for (script, page_path, map_path) in [("game.js", GAME_PAGE, GAME_MAP), ("test.js", TEST_PAGE, TEST_MAP)] {
        let mut map = read_json(&stage.path().join(format!("{script}.map")))?;
        for source in map["sources"].as_array_mut().into_iter().flatten() {
            *source = source.as_str().unwrap_or_default().trim_start_matches("../../").into();
        }
        write_whole(&folder.root.join(map_path), map.to_string())?;
        page::write(&folder.root.join(page_path), title, script, &fs::read_to_string(stage.path().join(script))?)?;
    }
    Ok(Vec::new())
}

/// The game with every source in plain UTF-8, since esbuild cannot read UTF-16, and counts a byte-order mark as a column.
fn clean_copy(folder: &Folder) -> Result<Scratch> {
    let copy = Scratch::new()?;
    for path in &folder.files {
        write_whole(&copy.path().join(path), fs::read(folder.root.join(path))?)?;
    }
    folder.sources().try_for_each(|source| write_whole(&copy.path().join(&source.path), &source.text))?;
    Ok(copy)
}

fn imports_of_game_and_tests(folder: &Folder) -> String {
    let tests = folder.files.iter().map(String::as_str);
    let tests = tests.filter(|path| path.starts_with("tests/") && path.ends_with(".ts") && !path.ends_with(".d.ts"));
    ["src/main.ts"]
        .into_iter()
        .chain(tests)
        .map(|path| format!("import {};\n", json!(format!("../../{path}"))))
        .collect()
}

/// Each error is `[ERROR] message`, then an indented `file:line:column:`, then an excerpt that we leave out.
fn errors(output: &str, folder: &Folder) -> Vec<Finding> {
    let findings = output.split(" [ERROR] ").skip(1).map(|error| {
        let mut lines = error.lines().map(str::trim).filter(|line| !line.is_empty());
        let finding = Finding::error("bundle-error", lines.next().unwrap_or_default());
        let place = lines.next().and_then(|line| {
            let (file, line) = line.strip_suffix(':')?.rsplit_once(':')?.0.rsplit_once(':')?;
            Some((file, line.parse().ok()?))
        });
        match place {
            Some((file, line)) if folder.files.contains(file) => finding.at(file, line),
            // The message could quote the file.
            Some(_) => stray_input(),
            None => finding,
        }
    });
    findings.collect()
}

fn stray_input() -> Finding {
    let message =
        "An import leads to a file that is not among the game's sources, or spells one in another letter case.";
    Finding::error("import-outside", message)
}

fn read_json(path: &Path) -> Result<Value> {
    Ok(serde_json::from_slice(&fs::read(path)?)?)
}
