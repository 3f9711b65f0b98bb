//! The last playtest's report, and whether it still speaks of the game.

use opengame_playtest::Report;
use opengame_project::{Project, STATE_DIR};
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

const REPORT: &str = ".opengame/report.json";
const SCREENSHOTS: &str = ".opengame/screenshots";
/// A folder's date changes when a file leaves it.
const WATCHED: [&str; 6] = ["game.json", "src", "tests", "art", "assets/sprites", "assets/sounds"];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Every level was won, and every requirement is met.
    Proven,
    /// It runs with no error.
    Partly,
    Faulty,
    #[default]
    Unproven,
}

impl Verdict {
    pub fn of(report: &Report) -> Self {
        match (report.ok(), report.complete()) {
            (true, true) => Self::Proven,
            (true, false) => Self::Partly,
            (false, _) => Self::Faulty,
        }
    }
}

/// A run that ended before it had a game leaves a report with no levels, which proves nothing either way.
pub fn report(project: &Project) -> Option<Report> {
    Report::load(&project.path(STATE_DIR).ok()?).ok()?.filter(|report| !report.levels.is_empty())
}

/// The report, unless the game has changed since.
pub fn current(project: &Project) -> Option<Report> {
    report(project).filter(|report| is_current(report, project))
}

/// A report that has no fingerprint goes by the dates of files.
pub fn is_current(report: &Report, project: &Project) -> bool {
    match &report.fingerprint {
        Some(played) => project.fingerprint().is_ok_and(|present| present == *played),
        None => changed_at(project) <= modified(project, REPORT),
    }
}

pub fn changed_at(project: &Project) -> Option<SystemTime> {
    let entries = WATCHED.iter().flat_map(|path| walkdir::WalkDir::new(project.root().join(path))).flatten();
    entries.filter_map(|entry| entry.metadata().ok()?.modified().ok()).max()
}

/// The picture of a level, or failing that the most telling one.
pub fn cover(report: &Report, level: Option<usize>) -> Option<String> {
    let number = level.unwrap_or(0) + 1;
    let starts = [format!("Level {number}:"), "Level".into(), String::new()];
    let shot = starts.iter().find_map(|start| report.screenshots.iter().find(|shot| shot.label.starts_with(start)))?;
    screenshot(&shot.path)
}

/// A report's paths are of the folder's place at the time, and it may have moved since.
pub fn screenshot(path: &Path) -> Option<String> {
    Some(format!("{SCREENSHOTS}/{}", path.file_name()?.to_str()?))
}

/// A path with a stamp that changes with the file, by which the page knows what to fetch again.
pub fn stamped(project: &Project, path: &str) -> Option<String> {
    Some(format!("{path}?{}", modified(project, path)?.duration_since(UNIX_EPOCH).ok()?.as_micros()))
}

fn modified(project: &Project, path: &str) -> Option<SystemTime> {
    project.path(path).ok()?.metadata().ok()?.modified().ok()
}
