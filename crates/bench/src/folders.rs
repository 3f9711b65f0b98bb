//! Whole folders, and JSON files that carry a version.

use anyhow::{Context, Result};
use opengame_files::{BadInput, blame_the_input, read_stored, wait_for_lock, write_whole};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
use std::fs::{self, File};
use std::path::Path;
use walkdir::{DirEntry, WalkDir};

/// Raise it when the files change, or anything that a score depends on, since such results must not be mixed.
pub const FORMAT: u32 = 1;
const LOCK: &str = ".lock";

#[derive(Serialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    content: T,
}

pub fn write_json(path: &Path, content: &impl Serialize) -> Result<()> {
    write_whole(path, serde_json::to_vec_pretty(&Versioned { format: FORMAT, content })?)
}

/// `None` if there is no such file.
pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    read_stored(path, FORMAT).map_err(blame_the_input)
}

/// Waits until no other process works in the folder.
pub fn lock(folder: &Path) -> Result<File> {
    wait_for_lock(&folder.join(LOCK)).map_err(blame_the_input)
}

/// Refuses a folder that is not ours already and holds something else.
pub fn ensure_ours(folder: &Path, marker: &str, besides: &[&str]) -> Result<()> {
    let names: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name()).collect();
    let is_hidden = |name: &std::ffi::OsString| name.as_encoded_bytes().starts_with(b".");
    let other = names.iter().find(|name| !is_hidden(name) && !besides.iter().any(|allowed| name == allowed));
    match other.filter(|_| !names.iter().any(|name| name == marker)) {
        Some(name) => {
            Err(BadInput(format!("{} holds {}; choose a new or empty folder", folder.display(), name.display())))?
        }
        None => Ok(()),
    }
}

/// Links are left out, since a game could otherwise bring any file of this machine into its results.
pub fn files_in(folder: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    let is_wanted = |entry: &DirEntry| !["node_modules", ".git", LOCK].iter().any(|name| entry.file_name() == *name);
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_wanted);
    entries.filter(|entry| entry.as_ref().map_or(true, |entry| entry.file_type().is_file()))
}

pub fn copy(from: &Path, to: &Path) -> Result<()> {
    for entry in files_in(from) {
        let entry = entry?;
        let target = to.join(entry.path().strip_prefix(from)?);
        let copied = fs::create_dir_all(target.parent().unwrap_or(to)).and_then(|()| fs::copy(entry.path(), &target));
        copied.with_context(|| format!("cannot copy {} to {}", entry.path().display(), to.display()))?;
    }
    Ok(())
}

pub fn remove(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder).with_context(|| format!("cannot remove {}", folder.display()))?;
    }
    Ok(())
}

pub fn hash(folder: &Path) -> Result<String> {
    let mut hash = Sha256::new();
    for entry in files_in(folder) {
        let entry = entry?;
        hash.update(entry.path().strip_prefix(folder)?.to_string_lossy().replace('\\', "/"));
        hash.update(Sha256::digest(fs::read(entry.path())?));
    }
    Ok(format!("{:.16x}", hash.finalize()))
}
