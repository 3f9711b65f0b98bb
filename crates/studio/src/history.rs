//! A game's checkpoints as steps with pictures. Checkpoints hold text alone, so the user's own art is kept here.

use crate::proof::{self, Verdict};
use anyhow::{Context, Result};
use opengame_design::DESIGN_FILE;
use opengame_files::{read_stored, write_whole};
use opengame_project::{Project, Sources};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::fs;

const FOLDER: &str = ".opengame/studio";
const FILE: &str = ".opengame/studio/history.json";
const FORMAT: u32 = 1;
const BACK: &str = "Back to: ";

/// By path under `assets/`, the hash of the user's file; `None` is the built-in one.
type OwnFiles = BTreeMap<String, Option<String>>;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Saved {
    format: u32,
    /// Oldest first.
    swaps: Vec<Swap>,
    /// By fingerprint, so that steps with the same content share a verdict and a picture.
    verdicts: BTreeMap<String, Verdict>,
}

#[derive(Serialize, Deserialize)]
struct Swap {
    /// The first checkpoint that has `after`.
    step: u32,
    path: String,
    before: Option<String>,
    after: Option<String>,
}

#[derive(Serialize)]
pub struct Step {
    number: u32,
    label: String,
    picture: Option<String>,
    verdict: Verdict,
    is_present: bool,
    #[serde(skip)]
    fingerprint: String,
}

pub struct History<'a> {
    project: &'a Project,
    saved: Saved,
}

impl<'a> History<'a> {
    pub fn of(project: &'a Project) -> Result<Self> {
        let saved = read_stored(&project.path(FILE)?, FORMAT)?;
        Ok(Self { project, saved: saved.unwrap_or(Saved { format: FORMAT, ..Saved::default() }) })
    }

    /// Checkpoints in a row that hold the same are one step, and one with no design is no game to go back to.
    pub fn steps(&self) -> Result<Vec<Step>> {
        let mut steps: Vec<Step> = Vec::new();
        for number in 1..=self.project.checkpoint_count() {
            // One that is damaged or was deleted must not hide the game.
            let Ok(checkpoint) = self.project.checkpoint(number) else { continue };
            let fingerprint = self.fingerprint(&checkpoint.sources, self.own_files_at(number));
            let repeats = steps.last().is_some_and(|last| last.fingerprint == fingerprint);
            if !checkpoint.sources.contains_key(DESIGN_FILE) || (repeats && checkpoint.label.starts_with("Before")) {
                continue;
            }
            steps.pop_if(|_| repeats);
            steps.push(self.step(number, checkpoint.label, fingerprint));
        }
        let present = self.present()?;
        if !steps.iter().any(|step| step.fingerprint == present) && Project::is_at(self.project.root()) {
            // It becomes a checkpoint with the next change.
            steps.push(self.step(self.project.checkpoint_count() + 1, "As it is now".into(), present.clone()));
        }
        if let Some(step) = steps.iter_mut().rfind(|step| step.fingerprint == present) {
            step.is_present = true;
            if let Some(report) = proof::current(self.project) {
                step.verdict = Verdict::of(&report);
                step.picture =
                    step.picture.take().or_else(|| proof::stamped(self.project, &proof::cover(&report, None)?));
            }
        }
        Ok(steps)
    }

    /// Makes a step of whatever was changed outside the studio.
    pub fn keep_present(&mut self) -> Result<()> {
        let (last, sources) = (self.project.checkpoint_count(), self.project.sources()?);
        let (known, found) = (self.own_files_at(last), self.own_files_now()?);
        let is_kept = self.project.checkpoint(last).is_ok_and(|last| last.sources == sources) && known == found;
        if !is_kept && sources.contains_key(DESIGN_FILE) {
            let step = self.project.save_checkpoint(if last == 0 { "As it was" } else { "Your own edits" })?.number;
            for (path, before) in known.into_iter().filter(|(path, known)| found[path] != *known) {
                let after = self.own_file(&path)?.map(|bytes| self.store(&bytes)).transpose()?;
                self.saved.swaps.push(Swap { step, path, before, after });
            }
            self.save()?;
        }
        if self.saved.verdicts.contains_key(&self.present()?) { Ok(()) } else { self.keep_proof(None) }
    }

    /// Notes the report's verdict and a picture, of this level if one is given, for the game as it is now.
    pub fn keep_proof(&mut self, level: Option<usize>) -> Result<()> {
        let Some(report) = proof::current(self.project) else { return Ok(()) };
        let (present, project) = (self.present()?, self.project);
        let picture = project.path(&picture_of(&present))?;
        if let Some(cover) = proof::cover(&report, level).filter(|_| !picture.exists())
            && let Ok(bytes) = fs::read(project.path(&cover)?)
        {
            write_whole(&picture, &bytes)?;
        }
        self.saved.verdicts.insert(present, Verdict::of(&report));
        self.save()
    }

    /// Makes a step of the present sources, with these files under `assets/` replaced or made built-in again.
    pub fn record(&mut self, label: &str, files: Vec<(String, Option<Vec<u8>>)>) -> Result<()> {
        let step = self.project.save_checkpoint(label)?.number;
        for (path, bytes) in files {
            let before = self.own_file(&path)?.map(|bytes| self.store(&bytes)).transpose()?;
            let after = bytes.as_ref().map(|bytes| self.store(bytes)).transpose()?;
            if before == after {
                continue;
            }
            let file = self.project.path(&format!("assets/{path}"))?;
            // Noted first, so that the old file is never gone without a trace.
            self.saved.swaps.push(Swap { step, path, before, after });
            self.save()?;
            bytes.map_or_else(|| Ok(fs::remove_file(&file)?), |bytes| write_whole(&file, &bytes))?;
        }
        Ok(())
    }

    pub fn go_back(&mut self, number: u32) -> Result<()> {
        let read = |hash: String| anyhow::Ok(fs::read(self.project.path(&format!("{FOLDER}/files/{hash}"))?)?);
        let files = self.own_files_at(number).into_iter().map(|(path, hash)| Ok((path, hash.map(read).transpose()?)));
        let files = files.collect::<Result<_>>().context("cannot read the art of that step")?;
        opengame_agent::undo(self.project, Some(number))?;
        let label = self.project.checkpoint(number)?.label;
        self.record(&format!("{BACK}{}", label.trim_start_matches(BACK)), files)
    }

    fn step(&self, number: u32, label: String, fingerprint: String) -> Step {
        let picture = proof::stamped(self.project, &picture_of(&fingerprint));
        let verdict = self.saved.verdicts.get(&fingerprint).copied().unwrap_or_default();
        Step { number, label, picture, verdict, is_present: false, fingerprint }
    }

    fn present(&self) -> Result<String> {
        Ok(self.fingerprint(&self.project.sources()?, self.own_files_now()?))
    }

    /// Files that are as they were first found are left out, so that a later swap changes no earlier fingerprint.
    fn fingerprint(&self, sources: &Sources, mut files: OwnFiles) -> String {
        let first = self.own_files_at(0);
        files.retain(|path, hash| first[path] != *hash);
        hash_of(serde_json::json!([sources, files]).to_string().as_bytes())
    }

    fn own_files_at(&self, number: u32) -> OwnFiles {
        let mut files = OwnFiles::new();
        for Swap { step, path, before, after } in &self.saved.swaps {
            let file = files.entry(path.clone()).or_insert_with(|| before.clone());
            if *step <= number {
                file.clone_from(after);
            }
        }
        files
    }

    fn own_files_now(&self) -> Result<OwnFiles> {
        let now = |path: String| Ok((path.clone(), self.own_file(&path)?.map(|bytes| hash_of(&bytes))));
        self.own_files_at(0).into_keys().map(now).collect()
    }

    fn own_file(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let file = self.project.path(&format!("assets/{path}"))?;
        Ok(opengame_assets::own_files(self.project.root())?(path).then(|| fs::read(file)).transpose()?)
    }

    fn store(&self, bytes: &[u8]) -> Result<String> {
        let hash = hash_of(bytes);
        write_whole(&self.project.path(&format!("{FOLDER}/files/{hash}"))?, bytes)?;
        Ok(hash)
    }

    fn save(&self) -> Result<()> {
        self.project.write(FILE, &serde_json::to_string_pretty(&self.saved)?)
    }
}

fn picture_of(fingerprint: &str) -> String {
    format!("{FOLDER}/pictures/{fingerprint}.jpg")
}

pub fn hash_of(bytes: &[u8]) -> String {
    format!("{:.24x}", Sha256::digest(bytes))
}
