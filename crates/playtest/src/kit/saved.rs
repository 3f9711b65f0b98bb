//! The runs that a playtest leaves for the next one to try first.

use crate::steps::{self, Step};
use anyhow::{Context, Result};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::fs;
use std::path::Path;

const FILE: &str = ".opengame/runs.json";
const VERSION: u32 = 1;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LevelRuns {
    #[serde(with = "as_text")]
    pub win: Vec<Step>,
    #[serde(with = "as_text")]
    pub loss: Vec<Step>,
    /// A fault that only the search came upon must be looked for again when there is no need to search.
    pub faults: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct File {
    version: u32,
    levels: IndexMap<String, LevelRuns>,
}

/// By level id. Runs that cannot be read are only a loss of time, so they count as none.
pub fn load(game: &Path) -> IndexMap<String, LevelRuns> {
    let file = fs::read(game.join(FILE)).ok().and_then(|bytes| serde_json::from_slice::<File>(&bytes).ok());
    file.filter(|file| file.version == VERSION).map(|file| file.levels).unwrap_or_default()
}

/// The runs of a newer opengame are left as they are.
pub fn save(game: &Path, levels: IndexMap<String, LevelRuns>) -> Result<()> {
    let present = fs::read(game.join(FILE)).ok().and_then(|bytes| serde_json::from_slice::<Value>(&bytes).ok());
    if present.and_then(|file| file["version"].as_u64()) > Some(VERSION.into()) {
        return Ok(());
    }
    opengame_files::write_whole(&game.join(FILE), serde_json::to_vec_pretty(&File { version: VERSION, levels })?)
        .context("cannot save the runs")
}

mod as_text {
    use super::*;

    pub fn serialize<S: serde::Serializer>(run: &[Step], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&steps::write(run))
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<Step>, D::Error> {
        Ok(steps::inputs_in(&String::deserialize(deserializer)?))
    }
}
