//! Games that something else makes or has made, and their build step.

use super::{Job, built_site};
use crate::folders;
use crate::record::Made;
use crate::shell::Shell;
use anyhow::{Result, bail};
use opengame_files::{Scratch, read_text};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Stdio;

/// The prompt goes by file and standard input, so that it can never be read as part of the command.
pub fn by_command(line: &str, build: Option<&str>, job: &Job<'_>) -> Result<Made> {
    // Away from the results, which hold the requirements and other runs' games.
    let desk = Scratch::new()?;
    let (folder, prompt) = (desk.path().join("game"), desk.path().join("prompt.md"));
    fs::create_dir(&folder)?;
    fs::write(&prompt, job.baseline_prompt())?;
    let seed = job.seed.to_string();
    let variables = [
        ("BENCH_PROMPT_FILE", prompt.as_os_str()),
        ("BENCH_TASK", job.task.id.as_ref()),
        ("BENCH_SEED", seed.as_ref()),
    ];
    let shell = Shell { folder: &folder, log: &job.folder.join("generator.log"), limit: job.limit, cancel: job.cancel };
    let failure = shell.run(line, File::open(&prompt)?.into(), &variables)?;
    let mut made = finish(&folder, build, job)?;
    // `opengame` too delivers a game when it fails, so whatever is left is scored.
    if !has_page(&folder) {
        made.failure = failure.map(|failure| format!("The generator {failure}")).or(made.failure);
    }
    Ok(made)
}

pub fn from_folder(games: &Path, build: Option<&str>, job: &Job<'_>) -> Result<Made> {
    let copy = Scratch::new()?;
    match find(games, &job.task.id, job.seed) {
        Some(folder) if folder.is_dir() => folders::copy(&folder, copy.path())?,
        Some(page) => drop(fs::copy(page, copy.path().join("index.html"))?),
        None => return Ok(Made { failure: Some("The folder has no game for this task.".into()), ..Made::default() }),
    }
    finish(copy.path(), build, job)
}

/// A link that leads out of the folder finds nothing.
pub fn find(games: &Path, task: &str, seed: u32) -> Option<PathBuf> {
    let games = games.canonicalize().ok()?;
    let names =
        [format!("{task}/seed-{seed}"), format!("{task}/seed-{seed}.html"), task.into(), format!("{task}.html")];
    names.iter().find_map(|name| games.join(name).canonicalize().ok()).filter(|path| path.starts_with(&games))
}

/// Builds the game if it needs that, and keeps it.
fn finish(folder: &Path, build: Option<&str>, job: &Job<'_>) -> Result<Made> {
    let shell = Shell { folder, log: &job.folder.join("build.log"), limit: job.limit, cancel: job.cancel };
    let failure = match build {
        _ if !needs_building(folder) => None,
        Some(line) => shell.run(line, Stdio::null(), &[])?.map(|failure| format!("The build {failure}")),
        None => bail!("the game has a build script and is not built; pass --build \"npm install && npm run build\""),
    };
    folders::remove(&job.game())?;
    folders::copy(folder, &job.game())?;
    Ok(Made { failure, ..Made::default() })
}

fn needs_building(folder: &Path) -> bool {
    let package = read_text(&folder.join("package.json"), 1 << 20).unwrap_or_default();
    let package: serde_json::Value = serde_json::from_str(&package).unwrap_or_default();
    package["scripts"]["build"].is_string() && built_site(folder).is_none()
}

fn has_page(folder: &Path) -> bool {
    folders::files_in(folder).flatten().any(|file| file.file_name() == "index.html")
}
