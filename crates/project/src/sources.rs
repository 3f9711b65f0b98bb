//! The files that make one game differ from another: the design, its code, its scenarios and its drawings.

use crate::Project;
use crate::kit::{slashed, unless_missing};
use anyhow::{Context, Result};
use opengame_design::DESIGN_FILE;
use opengame_files::BadInput;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use walkdir::WalkDir;

/// Text by path.
pub type Sources = BTreeMap<String, String>;

/// These are also all that a model may write. None of them runs outside the browser.
pub fn is_source(path: &str) -> bool {
    let kinds = [("src/", ".ts"), ("tests/", ".ts"), ("art/", ".svg"), ("art/", ".abc")];
    let is_of_a_kind = kinds.iter().any(|(folder, end)| path.starts_with(folder) && path.ends_with(end));
    // macOS leaves a binary `._NAME` beside each file in a zip or on a USB stick.
    path == DESIGN_FILE || (is_of_a_kind && !path.contains("/._"))
}

impl Project {
    /// It fails if one cannot be read, since a checkpoint without it would not be whole.
    pub fn sources(&self) -> Result<Sources> {
        let mut sources = Sources::new();
        for top in [DESIGN_FILE, "src", "tests", "art"] {
            for path in self.files_in(top)?.into_iter().filter(|path| is_source(path)) {
                let text = self.read(&path).map_err(|error| BadInput(format!("{error:#}")))?;
                sources.insert(path, text);
            }
        }
        Ok(sources)
    }

    /// Makes the folder's sources exactly these.
    pub fn restore(&self, sources: &Sources) -> Result<()> {
        let present = self.sources()?;
        // First, since on Windows and macOS `Level.ts` is the very file that `level.ts` is written to.
        present.keys().filter(|path| !sources.contains_key(*path)).try_for_each(|path| self.remove(path))?;
        let mut changed = sources.iter().filter(|(path, text)| is_source(path) && present.get(*path) != Some(text));
        changed.try_for_each(|(path, text)| self.write(path, text))
    }

    /// A hash of the sources, and of the sprites and sounds, which the user may have replaced.
    pub fn fingerprint(&self) -> Result<String> {
        let mut hash = Sha256::new_with_prefix(serde_json::to_vec(&self.sources()?)?);
        let assets = [self.files_in("assets/sprites")?, self.files_in("assets/sounds")?].concat();
        for path in assets.iter().filter(|path| !path.contains("/.")) {
            hash.update(path);
            let copied = File::open(self.root().join(path)).and_then(|mut file| io::copy(&mut file, &mut hash));
            copied.with_context(|| format!("cannot read {path}"))?;
        }
        Ok(format!("{:x}", hash.finalize()))
    }

    /// In order, and through no link.
    fn files_in(&self, top: &str) -> Result<Vec<String>> {
        let mut paths = Vec::new();
        for entry in WalkDir::new(self.root().join(top)).follow_root_links(false).sort_by_file_name() {
            if let Some(entry) = unless_missing(entry)?.filter(|entry| entry.file_type().is_file()) {
                paths.push(slashed(entry.path().strip_prefix(self.root())?));
            }
        }
        Ok(paths)
    }
}
