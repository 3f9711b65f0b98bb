//! Hits and misses of fixes and rules, counted once for each game.

use crate::store::{FORMAT, Header, Store, skipped};
use anyhow::{Context, Result};
use opengame_files::ensure_format;
use opengame_finding::Finding;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;

const FILE: &str = "tally.jsonl";
const MISSES_TO_RETIRE: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Hit,
    Miss,
    /// The entry was removed, so another of its name starts afresh.
    Forgotten,
}

#[derive(Serialize, Deserialize)]
struct Line {
    format: u32,
    name: String,
    game: String,
    verdict: Verdict,
}

#[derive(Debug, Clone, Copy, Default, Serialize)]
pub struct Record {
    pub hits: usize,
    pub misses: usize,
    pub retired: bool,
}

pub struct Tally {
    file: PathBuf,
    /// The highest of any line.
    format: u32,
    /// By name, and then by game.
    verdicts: HashMap<String, HashMap<String, Verdict>>,
}

impl Tally {
    /// Lines that are damaged or of a newer format do not count.
    pub fn read(store: &Store) -> Self {
        let mut tally = Self { file: store.0.join(FILE), format: FORMAT, verdicts: HashMap::new() };
        for line in std::fs::read(&tally.file).unwrap_or_default().split(|byte| *byte == b'\n') {
            if let Some(line) = serde_json::from_slice::<Line>(line).ok().filter(|line| line.format <= FORMAT) {
                tally.take_in(line);
            } else if let Ok(Header { format }) = serde_json::from_slice(line) {
                tally.format = tally.format.max(format);
            }
        }
        tally
    }

    /// For a writer, who holds the store's lock.
    pub fn open(store: &Store) -> Result<Self> {
        let tally = Self::read(store);
        ensure_format(tally.file.display(), tally.format, FORMAT).map(|()| tally)
    }

    pub fn note_if_newer(&self) -> Option<Finding> {
        ensure_format("it", self.format, FORMAT).err().map(|error| skipped(&self.file, &error))
    }

    pub fn add(&mut self, name: &str, game: &str, verdict: Verdict) -> Result<()> {
        let line = Line { format: FORMAT, name: name.into(), game: game.into(), verdict };
        // The line break comes first, so that a line which a kill cut short spoils no other.
        let text = format!("\n{}", serde_json::to_string(&line)?);
        let file = std::fs::File::options().append(true).create(true).open(&self.file);
        file.and_then(|mut file| file.write_all(text.as_bytes()))
            .with_context(|| format!("cannot write {}", self.file.display()))?;
        self.take_in(line);
        Ok(())
    }

    fn take_in(&mut self, line: Line) {
        match line.verdict {
            Verdict::Forgotten => drop(self.verdicts.remove(&line.name)),
            verdict => drop(self.verdicts.entry(line.name).or_default().insert(line.game, verdict)),
        }
    }

    pub fn has(&self, name: &str, game: &str, verdict: Verdict) -> bool {
        self.verdicts.get(name).and_then(|games| games.get(game)) == Some(&verdict)
    }

    pub fn of(&self, name: &str) -> Record {
        let count =
            |wanted| self.verdicts.get(name).map_or(0, |games| games.values().filter(|it| **it == wanted).count());
        let (hits, misses) = (count(Verdict::Hit), count(Verdict::Miss));
        Record { hits, misses, retired: misses >= MISSES_TO_RETIRE && misses > hits }
    }
}
