//! What the corpus and the chats share: a folder that Hugging Face `datasets` loads, and the screens before it.

pub mod duplicates;
pub mod screens;
mod words;

use anyhow::{Context, Result};
use serde::Serialize;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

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

/// `train.ENDING` and `held_out.ENDING`, which replace older ones only once both are whole.
pub struct Splits([Split; 2]);

struct Split {
    writer: BufWriter<File>,
    draft: TempPath,
    path: PathBuf,
}

impl Splits {
    /// The folder must be this process's alone: the drafts have fixed names, so that kills cannot pile them up.
    pub fn create(dir: &Path, ending: &str) -> Result<Self> {
        let open = |split| {
            let (path, draft) = (dir.join(format!("{split}.{ending}")), dir.join(format!(".{split}.{ending}.draft")));
            let writer = BufWriter::new(File::create(&draft).with_context(|| unwritable(&path))?);
            anyhow::Ok(Split { writer, draft: TempPath::try_from_path(draft)?, path })
        };
        Ok(Self([open(SPLITS[0])?, open(SPLITS[1])?]))
    }

    pub fn add(&mut self, is_held_out: bool, line: &str) -> Result<()> {
        let Split { writer, path, .. } = &mut self.0[usize::from(is_held_out)];
        writeln!(writer, "{line}").with_context(|| unwritable(path))
    }

    pub fn finish(mut self) -> Result<()> {
        self.0.iter_mut().try_for_each(|it| it.writer.flush().with_context(|| unwritable(&it.path)))?;
        // A kill must not leave the new training split beside the old held-out one, which it may overlap.
        match fs::remove_file(&self.0[1].path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            removed => removed.with_context(|| unwritable(&self.0[1].path))?,
        }
        self.0.into_iter().try_for_each(|Split { writer, draft, path }| {
            drop(writer);
            draft.persist(&path).with_context(|| unwritable(&path))
        })
    }
}

fn unwritable(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// One in `period`, starting with the second, so that any two give both splits something.
pub fn is_held_out(index: usize, period: usize) -> bool {
    index % period == 1
}

/// Someone else's text, as a cell of a Markdown table.
pub fn cell(text: &str) -> String {
    text.replace(|c: char| !c.is_alphanumeric() && !" -_.+".contains(c), " ")
}
