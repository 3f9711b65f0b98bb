//! The stored formats of a game folder. If one is newer, the whole folder is refused before anything is written.

use crate::{STATE_DIR, checkpoints, kit, numbered};
use anyhow::Result;
use opengame_design::{DESIGN_FILE, FAMILY_FORMAT, MAX_DESIGN_BYTES};
use opengame_files::{ensure_format, parse_json, read_text};
use serde::Deserialize;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

/// Each file that other crates keep in the folder, with the newest format that they read.
const STORED: [(&str, u32); 10] = [
    ("assets/generated.json", 1),
    (".opengame/guest.json", 1),
    (".opengame/journal.json", 1),
    (".opengame/learning.jsonl", 1),
    (".opengame/report.json", 1),
    (".opengame/review.json", 1),
    (".opengame/runs.json", 1),
    (".opengame/studio/history.json", 1),
    (".opengame/taught.json", 1),
    (".opengame/trail.json", 1),
];
const STORED_FOR_A_JOB: [(&str, u32); 2] = [("log.jsonl", 1), ("replies.jsonl", 1)];

#[derive(Deserialize)]
pub struct Header {
    #[serde(alias = "version")]
    pub format: u32,
}

/// A file that is missing or damaged is left for its reader to report.
///
/// Of jobs and checkpoints only the last is looked at, since that is the one that a newer opengame would have saved.
pub fn refuse_newer(dir: &Path) -> Result<()> {
    let manifests = kit::manifests_in(&dir.join("kit")).map(|(_, file)| (file, FAMILY_FORMAT));
    for (file, known) in manifests.chain([(dir.join(DESIGN_FILE), opengame_design::FORMAT)]) {
        typed_header(&file).map_or(Ok(()), |header| ensure_format(file.display(), header.format, known))?;
    }

    let jobs = dir.join(STATE_DIR).join("jobs");
    let mut stored = Vec::from(STORED.map(|(name, known)| (dir.join(name), known)));
    if let Some(job) = numbered(&jobs, "")?.pop() {
        stored.extend(STORED_FOR_A_JOB.map(|(name, known)| (jobs.join(job.to_string()).join(name), known)));
    }
    let checkpoint = checkpoints::numbers_in(dir)?.pop();
    stored.extend(checkpoint.map(|number| (dir.join(checkpoints::file_of(number)), checkpoints::FORMAT)));
    for (file, known) in stored {
        stored_header(&file).map_or(Ok(()), |header| ensure_format(file.display(), header.format, known))?;
    }
    Ok(())
}

/// Of a file that people edit.
fn typed_header(file: &Path) -> Option<Header> {
    parse_json(&file.is_file().then(|| read_text(file, MAX_DESIGN_BYTES))?.ok()?).ok()
}

/// Of a JSON object, or of the first of JSON lines.
fn stored_header(file: &Path) -> Option<Header> {
    let reader = BufReader::new(file.is_file().then(|| File::open(file))?.ok()?);
    Header::deserialize(&mut serde_json::Deserializer::from_reader(reader)).ok()
}
