//! Every step of a game's making, kept whole. They are plain files, apart from any git repository of the user's.

use crate::{Project, STATE_DIR, Sources};
use anyhow::{Context, Result, ensure};
use opengame_files::BadInput;
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    format: u32,
    /// From 1.
    pub number: u32,
    pub label: String,
    pub sources: Sources,
}

fn file_of(number: u32) -> String {
    format!("{STATE_DIR}/checkpoints/{number:04}.json")
}

impl Project {
    /// Keeps the sources as they are now.
    pub fn save_checkpoint(&self, label: &str) -> Result<Checkpoint> {
        let number = self.checkpoint_count() + 1;
        let checkpoint = Checkpoint { format: FORMAT, number, label: label.into(), sources: self.sources()? };
        self.write(&file_of(number), &serde_json::to_string_pretty(&checkpoint)?)?;
        Ok(checkpoint)
    }

    pub fn checkpoint_count(&self) -> u32 {
        let entries =
            std::fs::read_dir(self.root().join(STATE_DIR).join("checkpoints")).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().to_str()?.strip_suffix(".json")?.parse().ok()).max().unwrap_or(0)
    }

    pub fn checkpoint(&self, number: u32) -> Result<Checkpoint> {
        let file = file_of(number);
        let parse = || anyhow::Ok(serde_json::from_slice::<Checkpoint>(&std::fs::read(self.path(&file)?)?)?);
        let checkpoint = parse().with_context(|| format!("cannot read {file}"))?;
        ensure!(
            checkpoint.format == FORMAT,
            BadInput(format!("{file} was saved by a newer opengame; upgrade to use it"))
        );
        Ok(checkpoint)
    }
}
