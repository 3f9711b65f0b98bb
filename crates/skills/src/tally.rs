//! Hits and misses of fixes and rules, counted once for each game.

use crate::store::{FORMAT, Store};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::io::Write;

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

#[derive(Default)]
pub struct Tally(HashMap<String, HashMap<String, Verdict>>);

impl Tally {
    pub fn read(store: &Store) -> Self {
        let mut tally = Self::default();
        let bytes = std::fs::read(store.0.join(FILE)).unwrap_or_default();
        for line in bytes.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice::<Line>(line).ok()) {
            match line.verdict {
                Verdict::Forgotten => drop(tally.0.remove(&line.name)),
                verdict => drop(tally.0.entry(line.name).or_default().insert(line.game, verdict)),
            }
        }
        tally
    }

    pub fn add(store: &Store, name: &str, game: &str, verdict: Verdict) -> Result<()> {
        let line = serde_json::to_string(&Line { format: FORMAT, name: name.into(), game: game.into(), verdict })?;
        let mut file = std::fs::File::options().append(true).create(true).open(store.0.join(FILE))?;
        // The line break comes first, so that a line which a kill cut short spoils no other.
        Ok(file.write_all(format!("\n{line}").as_bytes())?)
    }

    pub fn has(&self, name: &str, game: &str, verdict: Verdict) -> bool {
        self.0.get(name).and_then(|games| games.get(game)) == Some(&verdict)
    }

    pub fn of(&self, name: &str) -> Record {
        let count = |wanted| self.0.get(name).map_or(0, |games| games.values().filter(|it| **it == wanted).count());
        let (hits, misses) = (count(Verdict::Hit), count(Verdict::Miss));
        Record { hits, misses, retired: misses >= MISSES_TO_RETIRE && misses > hits }
    }
}
