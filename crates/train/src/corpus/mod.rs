//! The corpus for continued pre-training: game code and docs from local folders.

mod licence;
mod sift;
mod walk;

pub use licence::PERMISSIVE;

use crate::data::duplicates::{Seen, Sighting};
use crate::data::{Splits, Summary, cell, is_held_out};
use crate::{Progress, files};
use anyhow::{Result, ensure};
use opengame_files::{BadInput, write_whole};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Only this many files are in memory at once.
const BATCH: usize = 256;
const ONE_HELD_OUT_IN: usize = 20;

/// The result does not depend on the number of cores. With nothing kept, an earlier corpus in `out` is left as it is.
pub fn build(folders: &[PathBuf], licences: &[String], out: &Path, progress: Progress) -> Result<Summary> {
    let roots = folders.iter().map(|folder| root_of(folder)).collect::<Result<Vec<_>>>()?;
    licence::ensure_well_formed(licences)?;
    let _lock = files::claim_alone(out, "corpus")?;
    let out = &out.canonicalize()?;
    let mut splits = Splits::create(out, "jsonl")?;
    let (mut summary, mut seen, mut sources) = (Summary::default(), Seen::default(), BTreeMap::<_, u64>::new());
    let mut entries = roots.iter().flat_map(|root| walk::entries(root, out));
    loop {
        let batch: Vec<_> = entries.by_ref().take(BATCH).collect();
        if batch.is_empty() {
            break;
        }
        let sifted: Vec<_> = batch.into_par_iter().map(|entry| sift::document(entry?, licences)).collect();
        for document in sifted {
            match document.map(|document| (seen.add(&document.fingerprint), document)) {
                Err(reason) => summary.leave_out(reason),
                Ok((Sighting::Exact(_), _)) => summary.leave_out("duplicate"),
                Ok((Sighting::Near(_), _)) => summary.leave_out("near duplicate"),
                Ok((Sighting::New(number), document)) => {
                    let is_held_out = is_held_out(number, ONE_HELD_OUT_IN);
                    splits.add(is_held_out, &document.line)?;
                    summary.keep(is_held_out);
                    *sources.entry((document.source, document.licence)).or_default() += 1;
                }
            }
        }
        progress("corpus", &format!("{} files kept", summary.kept()));
    }
    if summary.kept() > 0 {
        splits.finish()?;
        write_whole(&out.join("README.md"), summary.card(&[("default", "jsonl")], &description(licences, &sources)))?;
    }
    Ok(summary)
}

fn root_of(folder: &Path) -> Result<PathBuf> {
    ensure!(folder.is_dir(), BadInput(format!("{} is not a folder", folder.display())));
    Ok(folder.canonicalize()?)
}

fn description(licences: &[String], sources: &BTreeMap<(String, String), u64>) -> String {
    let row = |((source, licence), count): (&(String, String), &u64)| {
        format!("| {} | {} | {count} |\n", cell(source), cell(licence))
    };
    include_str!("card.md").replace("{{licences}}", &licences.join(", ")) + &sources.iter().map(row).collect::<String>()
}
