//! The type check. It runs on a copy of the sources with `noResolve`, so the compiler reads no file that we did not list.

use crate::folder::Folder;
use crate::kit::Declarations;
use crate::source::Source;
use crate::{libraries, tools};
use anyhow::{Result, bail, ensure};
use opengame_files::{Scratch, write_whole};
use opengame_finding::Finding;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

/// A file that we listed could not be written, read or found, which is no fault of the game.
const FILE_ERRORS: [&str; 3] = ["TS5033:", "TS5012:", "TS6053:"];
/// A member clashes with one of the same name in the base class.
const CLASHES: [&str; 7] = ["TS2415:", "TS2416:", "TS2423:", "TS2425:", "TS2426:", "TS2610:", "TS2611:"];
const ON_A_CLASH: &str = "The base class has a member of this name, though its documentation may leave it out. \
    Unless you mean to override a hook, rename yours.";

/// The `compilerOptions` that a check applies, for a game's own `tsconfig.json` to repeat.
pub fn compiler_options() -> Value {
    json!({
        "target": "ES2022",
        "lib": libraries::STANDARD,
        "module": "ESNext",
        "moduleResolution": "bundler",
        "paths": { "@kit/*": ["./kit/*/index.ts"] },
        "types": [],
        "strict": true,
        "useDefineForClassFields": true,
        "isolatedModules": true,
        "allowImportingTsExtensions": true,
        "skipLibCheck": true,
        "noEmit": true,
    })
}

pub fn check_game(folder: &Folder, kit: &Declarations) -> Result<Vec<Finding>> {
    let sources: Vec<_> = folder.game_scripts().filter(|script| script.is_typescript()).chain(&folder.data).collect();
    let options = json!({
        "paths": { "@kit/*": [kit.dir.join("kit/*/index.d.ts")] },
        // Lets a relative import of the kit find its declarations too.
        "rootDirs": [".", kit.dir],
    });
    let mut findings = compile(&sources, &kit.files(), options)?;
    let cache_prefix = prefix(&kit.dir);
    for finding in &mut findings {
        finding.message = finding.message.replace(&cache_prefix, "");
        if CLASHES.iter().any(|code| finding.message.starts_with(code)) {
            finding.message = format!("{}\n{ON_A_CLASH}", finding.message);
        }
        // A game can clash with a global that the kit declares, and then both ends are reported.
        if finding.file.as_ref().is_some_and(|file| !folder.files.contains(file)) {
            (finding.file, finding.line) = (None, None);
        }
    }
    findings.extend_from_slice(&kit.type_faults);
    Ok(findings)
}

/// Compiles `sources` with `overrides` on top of [`compiler_options`].
pub fn compile(sources: &[&Source], declarations: &[PathBuf], overrides: Value) -> Result<Vec<Finding>> {
    let stage = Scratch::new()?;
    let mut files = [&libraries::files()?, declarations].concat();
    for Source { path, text, .. } in sources {
        write_whole(&stage.path().join(path), text)?;
        files.push(path.into());
    }
    let mut options = compiler_options();
    for changes in [json!({ "lib": null, "noLib": true, "noResolve": true }), overrides] {
        for (name, value) in changes.as_object().into_iter().flatten() {
            options[name] = value.clone();
        }
    }
    write_whole(
        &stage.path().join("tsconfig.json"),
        json!({ "compilerOptions": options, "files": files }).to_string(),
    )?;

    // Each checker would go through Phaser's classes again, and a game is too small to repay that.
    let outcome = tools::run_tsc(stage.path(), &["--project", ".", "--pretty", "false", "--checkers", "1"])?;
    let output = outcome.output.replace(&prefix(&stage.path().canonicalize()?), "").replace(&prefix(stage.path()), "");
    let findings = diagnostics(&output);
    let is_ours =
        |finding: &Finding| finding.file.is_none() && FILE_ERRORS.iter().any(|code| finding.message.starts_with(code));
    if let Some(failure) = findings.iter().find(|finding| is_ours(finding)) {
        bail!("TypeScript failed: {}", failure.message);
    }
    ensure!(outcome.succeeded || !findings.is_empty(), "TypeScript failed: {}", output.trim());
    Ok(findings)
}

/// How the compiler spells the start of a path under `dir`.
fn prefix(dir: &Path) -> String {
    format!("{}/", dir.to_string_lossy().replace('\\', "/"))
}

/// Reads `file(line,column): error TS1234: message`, and the indented lines that explain it.
fn diagnostics(output: &str) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    for line in output.lines() {
        if let Some(last) = findings.last_mut().filter(|_| line.starts_with(' ')) {
            last.message = format!("{}\n{line}", last.message);
        } else if let Some((place, message)) = line.split_once("error TS") {
            let finding = Finding::error("type-error", format!("TS{message}"));
            let place = place.rsplit_once('(').and_then(|(file, at)| Some((file, at.split_once(',')?.0.parse().ok()?)));
            findings.push(match place {
                Some((file, line)) => finding.at(file, line),
                None => finding,
            });
        }
    }
    findings
}
