//! Rebuilds a game when one of its files is saved. It polls, which also works in containers and on network drives.

use anyhow::Result;
use opengame_design::DESIGN_FILE;
use opengame_finding::Finding;
use opengame_project::Project;
use opengame_skills::Skills;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use tokio_util::sync::CancellationToken;
use walkdir::WalkDir;

const LOOK_EVERY: Duration = Duration::from_millis(40);
const WATCHED: [&str; 6] = [DESIGN_FILE, "src", "tests", "art", "assets", "kit"];

/// Differs once a file has been written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stamp(SystemTime, u64);

impl Stamp {
    pub fn of(file: &Path) -> Option<Self> {
        let facts = file.symlink_metadata().ok()?;
        Some(Self(facts.modified().ok()?, facts.len()))
    }
}

pub fn rebuild_on_change(dir: &Path, skills: &Skills, stop: &CancellationToken, on_build: impl Fn(&[Finding])) {
    let mut built = None;
    while !stop.is_cancelled() {
        // Taken before the build, so that a file saved during it is not missed.
        let present = Some(stamps(dir));
        let could_not_run = |error| Some(vec![Finding::error("could-not-run", format!("{error:#}"))]);
        if present != built
            && let Some(findings) = rebuild(dir, skills).unwrap_or_else(could_not_run)
        {
            built = present;
            on_build(&findings);
        }
        std::thread::sleep(LOOK_EVERY);
    }
}

/// None while another command works in the folder.
fn rebuild(dir: &Path, skills: &Skills) -> Result<Option<Vec<Finding>>> {
    let Some(project) = Project::open_briefly(dir)? else { return Ok(None) };
    Ok(Some(opengame_agent::check(&project, skills)?.findings))
}

/// Hidden files are left out: editors keep their locks and backups in them.
fn stamps(dir: &Path) -> Vec<(Option<Stamp>, PathBuf)> {
    let walks = WATCHED.iter().map(|top| WalkDir::new(dir.join(top)).follow_root_links(false).into_iter());
    let entries = walks.flat_map(|walk| walk.filter_entry(|it| !it.file_name().as_encoded_bytes().starts_with(b".")));
    let files = entries.flatten().filter(|entry| !entry.file_type().is_dir());
    files.map(|entry| (Stamp::of(entry.path()), entry.into_path())).collect()
}
