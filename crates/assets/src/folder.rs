//! The `assets/` folder: remakes a file only when its recipe changed, and tells our files from the user's.

use crate::credit::{Credit, Credits};
use crate::ledger::{Entry, Ledger, checksum_of};
use crate::own::{self, Kind};
use anyhow::{Context, Result, ensure};
use opengame_files::{read_bytes, write_whole};
use opengame_finding::Finding;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A file that the game loads.
#[derive(Debug, Clone)]
pub struct Asset {
    /// Relative to `assets/`.
    pub path: String,
    /// The checksum of the user's own file, when that is what this is.
    pub own: Option<u32>,
}

pub struct Folder {
    game_dir: PathBuf,
    dir: PathBuf,
    before: Ledger,
    after: Mutex<Ledger>,
    findings: Mutex<Vec<Finding>>,
    credits: Mutex<Credits>,
}

impl Folder {
    pub fn open(game_dir: &Path) -> Result<Self> {
        let (before, after) = (Ledger::load(game_dir)?, Mutex::new(Ledger::new()));
        let (findings, credits) = Default::default();
        Ok(Self { game_dir: game_dir.into(), dir: game_dir.join("assets"), before, after, findings, credits })
    }

    pub fn locate(&self, path: &str) -> PathBuf {
        self.dir.join(path)
    }

    /// Whether a file that we generated has since been changed by someone else.
    pub fn was_replaced(&self, path: &str) -> bool {
        let generated = self.before.files.get(path);
        generated.is_some_and(|entry| checksum_of(&self.locate(path)).is_some_and(|found| found != entry.content))
    }

    /// Whether there is a file that was not generated.
    pub fn is_own(&self, path: &str) -> bool {
        self.was_replaced(path) || (self.locate(path).is_file() && !self.before.files.contains_key(path))
    }

    pub fn report(&self, finding: Finding) {
        lock(&self.findings).push(finding);
    }

    pub fn credit(&self, credit: Credit) {
        lock(&self.credits).add(credit);
    }

    pub fn credits(&self) -> Vec<String> {
        lock(&self.credits).lines()
    }

    pub fn game_dir(&self) -> &Path {
        &self.game_dir
    }

    /// A file of the game's that an asset is made from, if it is there and passes `check`. A fault is reported.
    pub fn source(&self, path: &str, check: impl FnOnce(&[u8]) -> Result<()>) -> Option<Vec<u8>> {
        let file = self.game_dir.join(path);
        file.symlink_metadata().ok()?;
        let checked = || {
            ensure!(own::is_confined(&self.game_dir, path), "is a link");
            let bytes = own::read(&file)?;
            let question = format!("fault of {path} {}", crc32fast::hash(&bytes));
            let fault = self.remember(question, || Ok(check(&bytes).err().map(|fault| format!("{fault:#}"))))?;
            fault.map_or(Ok(bytes), |fault| Err(anyhow::Error::msg(fault)))
        };
        let report = |fault: &anyhow::Error| {
            let message = format!("{path} {fault}, so the built-in one stands in. Mend or delete it.");
            self.report(Finding::warning("unusable-asset", message).in_file(path));
        };
        checked().inspect_err(report).ok()
    }

    /// The paths that the last run generated.
    pub fn generated(&self) -> impl Iterator<Item = &str> {
        self.before.files.keys().map(String::as_str)
    }

    pub fn remove_if_ours(&self, path: &str) -> Result<()> {
        let (file, entry) = (self.dir.join(path), self.before.files.get(path));
        if entry.is_some_and(|entry| checksum_of(&file) == Some(entry.content)) {
            fs::remove_file(&file).with_context(|| format!("could not remove assets/{path}"))?;
        }
        Ok(())
    }

    /// Makes sure that there is a usable file for `path`. `recipe` must hold all that `make` depends on.
    pub fn supply(&self, path: &str, kind: Kind, recipe: &str, make: impl Fn() -> Result<Vec<u8>>) -> Result<Asset> {
        let mut path = path.to_owned();
        loop {
            let own = self.refresh(&path, recipe, &make).with_context(|| format!("could not make assets/{path}"))?;
            let Some(checksum) = own else { return Ok(Asset { path, own }) };
            let question = format!("fault of {path} {checksum} as {kind:?}");
            let Some(fault) = self.remember(question, || Ok(own::fault(&self.dir.join(&path), kind)))? else {
                return Ok(Asset { path, own });
            };
            let message = format!("assets/{path} {fault}, so a generated one stands in. Replace or delete it.");
            self.report(Finding::warning("unusable-asset", message).in_file(format!("assets/{path}")));
            path = format!("stand-ins/{path}");
        }
    }

    /// Brings our file up to date, or gives the checksum of the user's file that is in its place.
    pub fn refresh(&self, path: &str, recipe: &str, make: impl Fn() -> Result<Vec<u8>>) -> Result<Option<u32>> {
        ensure!(own::stays_inside(path), "its name leaves the folder");
        let file = self.dir.join(path);
        let last = self.before.files.get(path).copied();
        if last.is_none() {
            // On Windows and macOS, a key that changed only in case still has its old file.
            self.generated()
                .filter(|old| old.eq_ignore_ascii_case(path))
                .try_for_each(|old| self.remove_if_ours(old))?;
        }
        let found = checksum_of(&file);
        let recipe = Some(crc32fast::hash(recipe.as_bytes()));
        let current = last.filter(|last| found.is_some() && last.recipe == recipe && self.before.is_of_this_edition());
        let entry = match current {
            Some(entry) => entry,
            None => {
                let bytes = make()?;
                let entry = Entry { recipe, content: crc32fast::hash(&bytes) };
                if found.is_none() || found == last.map(|last| last.content) {
                    Ledger::announce(&self.game_dir, path, entry.content)?;
                    write_if_changed(&file, &bytes)?;
                    lock(&self.after).files.insert(path.into(), entry);
                    return Ok(None);
                }
                entry
            }
        };
        lock(&self.after).files.insert(path.into(), entry);
        Ok(found.filter(|&found| found != entry.content))
    }

    /// The answer that the last run gave to `question`, or else a fresh one.
    pub fn remember<T: Serialize + DeserializeOwned>(
        &self,
        question: String,
        answer: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let known = self.before.answers.get(&question).filter(|_| self.before.is_of_this_edition());
        let value = known.and_then(|known| T::deserialize(known).ok()).map_or_else(answer, Ok)?;
        lock(&self.after).answers.insert(question, serde_json::to_value(&value)?);
        Ok(value)
    }

    /// Removes what we once generated and the design no longer needs.
    pub fn close(self) -> Result<Vec<Finding>> {
        let after = lock(&self.after);
        let needed = HashSet::<_>::from_iter(after.files.keys().map(|path| path.to_ascii_lowercase()));
        self.generated()
            .filter(|path| !needed.contains(&path.to_ascii_lowercase()))
            .try_for_each(|path| self.remove_if_ours(path))?;
        after.save(&self.game_dir)?;
        let mut findings = std::mem::take(&mut *lock(&self.findings));
        findings.sort_by(|one, two| one.message.cmp(&two.message));
        Ok(findings)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An unchanged file keeps its date.
pub fn write_if_changed(file: &Path, bytes: &[u8]) -> Result<()> {
    match read_bytes(file, bytes.len() as u64) {
        Ok(old) if old == bytes => Ok(()),
        _ => write_whole(file, bytes),
    }
}
