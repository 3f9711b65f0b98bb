//! What the corpus and the chats share: a folder that Hugging Face `datasets` loads, and the screens before it.

pub mod duplicates;
pub mod screens;
mod words;

use anyhow::Result;
use serde::Serialize;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

#[derive(Debug, Default, Serialize)]
pub struct Summary {
    pub train: u64,
    pub held_out: u64,
    /// How many were left out, for each reason.
    pub dropped: BTreeMap<&'static str, u64>,
}

impl Summary {
    pub fn kept(&self) -> u64 {
        self.train + self.held_out
    }

    pub(crate) fn keep(&mut self, is_held_out: bool) {
        *(if is_held_out { &mut self.held_out } else { &mut self.train }) += 1;
    }

    pub(crate) fn leave_out(&mut self, reason: &'static str) {
        *self.dropped.entry(reason).or_default() += 1;
    }

    /// A data card. Each configuration is a name and the ending of its two files.
    pub(crate) fn card(&self, configurations: &[(&str, &str)], body: &str) -> String {
        let configurations: String = configurations
            .iter()
            .map(|(name, ending)| {
                let splits = SPLITS.map(|split| format!("      - {{ split: {split}, path: {split}.{ending} }}\n"));
                format!("  - config_name: {name}\n    data_files:\n{}", splits.concat())
            })
            .collect();
        let dropped: String =
            self.dropped.iter().map(|(why, count)| format!("| Left out: {why} | {count} |\n")).collect();
        format!(
            "---\ntask_categories: [text-generation]\nconfigs:\n{configurations}---\n\n{body}\n## Counts\n\n\
             | | Count |\n|---|---:|\n| Train | {} |\n| Held out | {} |\n{dropped}",
            self.train, self.held_out
        )
    }
}

pub const SPLITS: [&str; 2] = ["train", "held_out"];

/// `train.ENDING` and `held_out.ENDING`, which replace older ones only once they are whole.
pub struct Splits([(PathBuf, BufWriter<NamedTempFile>); 2]);

impl Splits {
    pub fn create(dir: &Path, ending: &str) -> Result<Self> {
        let open = |split| {
            // An ordinary file, since a temporary one would be readable by its owner alone.
            let draft = tempfile::Builder::new().make_in(dir, |path| File::create_new(path))?;
            anyhow::Ok((dir.join(format!("{split}.{ending}")), BufWriter::new(draft)))
        };
        Ok(Self([open(SPLITS[0])?, open(SPLITS[1])?]))
    }

    pub fn add(&mut self, is_held_out: bool, line: &str) -> Result<()> {
        Ok(writeln!(self.0[usize::from(is_held_out)].1, "{line}")?)
    }

    pub fn finish(self) -> Result<()> {
        self.0.into_iter().try_for_each(|(path, writer)| Ok(writer.into_inner()?.persist(path).map(drop)?))
    }
}

/// One in `period`, starting with the second, so that any two give both splits something.
pub fn is_held_out(index: usize, period: usize) -> bool {
    index % period == 1
}

/// Someone else's text, as a cell of a Markdown table.
pub fn cell(text: &str) -> String {
    text.replace(|c: char| !c.is_alphanumeric() && !" -_.+".contains(c), " ")
}
