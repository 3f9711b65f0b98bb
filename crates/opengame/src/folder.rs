//! Opens a game for a command, and says how to go on with a job that was stopped.

use crate::progress::Progress;
use anyhow::{Result, ensure};
use opengame_files::BadInput;
use opengame_project::Project;
use std::path::Path;

/// A game's folder, with the kit added if it holds only sources.
pub fn open(dir: &Path) -> Result<Project> {
    let project = Project::open(dir)?;
    if opengame_agent::was_cut_short(&project)? {
        let advice = format!("To go on: {}", command("resume", dir));
        ensure!(Project::is_at(dir), BadInput(format!("the game in {} is not made yet. {advice}", dir.display())));
        Progress::start().step("note", &format!("a job was stopped here, so the game may be half changed. {advice}"));
    }
    project.scaffold_if_bare(|| crate::skills().kit(), opengame_build::compiler_options())?;
    Ok(project)
}

/// Whether it holds a game of ours, or the beginnings of one.
pub fn is_ours(dir: &Path) -> bool {
    Project::is_at(dir) || is_unfinished(dir)
}

pub fn is_unfinished(dir: &Path) -> bool {
    matches!(Project::peek(dir).and_then(|project| opengame_agent::unfinished(&project)), Ok(Some(_)))
}

/// A line that the user can paste into a shell.
pub fn command(name: &str, dir: &Path) -> String {
    let dir = dir.display().to_string();
    let is_plain = |c: char| c.is_alphanumeric() || "._-/:".contains(c) || std::path::is_separator(c);
    match dir.chars().all(is_plain) {
        true => format!("opengame {name} {dir}"),
        false if cfg!(windows) => format!("opengame {name} \"{dir}\""),
        false => format!("opengame {name} '{}'", dir.replace('\'', r"'\''")),
    }
}
