//! Every step of a game's making, kept whole. They are plain files, apart from any git repository of the user's.

use crate::{Project, STATE_DIR, Sources};
use anyhow::Result;
use opengame_files::{BadInput, ensure_format, read_stored, write_whole};
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::sync::atomic::Ordering;

pub const FORMAT: u32 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    format: u32,
    /// From 1.
    pub number: u32,
    pub label: String,
    /// It comes last, so that a list of labels need not read it.
    pub sources: Sources,
}

pub fn file_of(number: u32) -> String {
    format!("{STATE_DIR}/checkpoints/{number:04}.json")
}

pub fn numbers_in(dir: &Path) -> Result<Vec<u32>> {
    crate::numbered(&dir.join(STATE_DIR).join("checkpoints"), ".json")
}

impl Project {
    /// Keeps the sources as they are now.
    pub fn save_checkpoint(&self, label: &str) -> Result<Checkpoint> {
        let number = self.checkpoint_count() + 1;
        let checkpoint = Checkpoint { format: FORMAT, number, label: label.into(), sources: self.sources()? };
        write_whole(&self.path(&file_of(number))?, serde_json::to_string_pretty(&checkpoint)?)?;
        self.checkpoints.store(number, Ordering::Relaxed);
        Ok(checkpoint)
    }

    /// The number of a checkpoint that holds the present sources. It is a new one unless the last one does.
    pub fn keep(&self, label: &str) -> Result<u32> {
        match self.checkpoint(self.checkpoint_count()) {
            Ok(last) if last.sources == self.sources()? => Ok(last.number),
            _ => Ok(self.save_checkpoint(label)?.number),
        }
    }

    /// The number of the last one.
    pub fn checkpoint_count(&self) -> u32 {
        self.checkpoints.load(Ordering::Relaxed)
    }

    pub fn checkpoint(&self, number: u32) -> Result<Checkpoint> {
        let missing = || BadInput(format!("there is no checkpoint {number}; `opengame history` lists them"));
        Ok(read_stored(&self.path(&file_of(number))?, FORMAT)?.ok_or_else(missing)?)
    }

    /// The number and label of each, oldest first. A damaged one does not hide the others.
    pub fn checkpoint_labels(&self) -> Result<Vec<(u32, String)>> {
        let label_of = |number| {
            let file = self.path(&file_of(number))?;
            match head_of(&file) {
                Some(head) => ensure_format(file.display(), head.format, FORMAT).map(|()| head.label),
                None => match self.checkpoint(number) {
                    Err(error) if !error.is::<BadInput>() => Ok("(damaged)".into()),
                    whole => whole.map(|whole| whole.label),
                },
            }
        };
        numbers_in(self.root())?.into_iter().map(|number| Ok((number, label_of(number)?))).collect()
    }
}

/// A checkpoint without its sources, if the file is laid out as it was saved.
fn head_of(file: &Path) -> Option<Checkpoint> {
    let lines = BufReader::new(File::open(file).ok()?).lines().map_while(Result::ok);
    let head: String = lines.take_while(|line| !line.starts_with(r#"  "sources""#)).collect();
    serde_json::from_str(&(head + r#""sources": {}}"#)).ok()
}
