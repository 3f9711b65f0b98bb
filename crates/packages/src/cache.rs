//! The cache. It has a shelf for each kind of entry, and an entry is a folder that is whole or is made again.

use crate::inventory;
use anyhow::{Context, Result, ensure};
use opengame_files::{is_disk_fault, wait_for_lock};
use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A shelf keeps this many entries, and any others that a running command may still be reading.
pub const KEPT_ENTRIES: usize = 24;
const MAY_BE_IN_USE: Duration = Duration::from_secs(60 * 60);
const GUARD: &str = "guard";

/// Where downloads and everything derived from them live. Safe to delete.
pub fn cache_dir() -> PathBuf {
    dirs::cache_dir().unwrap_or_else(std::env::temp_dir).join("opengame")
}

/// An empty folder for what is shown once, such as screenshots. It lasts for an hour at least.
pub fn new_folder(shelf: &str) -> Result<PathBuf> {
    let shelf = cache_dir().join(shelf);
    prune(&shelf);
    let made = fs::create_dir_all(&shelf).and_then(|()| tempfile::Builder::new().prefix("").tempdir_in(&shelf));
    Ok(made.with_context(|| unwritable(&shelf))?.keep())
}

pub fn is_whole(dir: &Path, marker: &str) -> bool {
    dir.join(marker).is_file() && inventory::confirm(dir)
}

/// Has `fill` make the cache folder `dir`, with the file `marker` in it, unless it is there and undamaged.
///
/// The folder appears whole or not at all, and of several racing processes only one does the work.
pub fn fill_once(dir: &Path, marker: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    if is_whole(dir, marker) {
        return Ok(());
    }
    let (shelf, name) = dir.parent().zip(dir.file_name()).context("a cache folder needs a parent")?;
    let unwritable = || unwritable(shelf);
    let _turn = wait_for_lock(&dir.with_added_extension(GUARD)).with_context(unwritable)?;
    if is_whole(dir, marker) {
        return Ok(());
    }
    // The staging folder's name is always the same, so that what a killed process left of it is found.
    remove_folder(dir).and(remove_folder(&dir.with_added_extension("partial"))).with_context(unwritable)?;
    let staging = tempfile::Builder::new().prefix(name).rand_bytes(0).suffix(".partial").tempdir_in(shelf);
    let staging = staging.with_context(unwritable)?;
    fill(staging.path()).map_err(|error| if is_disk_fault(&error) { error.context(unwritable()) } else { error })?;
    ensure!(staging.path().join(marker).is_file(), "it holds no {marker}");
    inventory::take(staging.path(), dir).with_context(unwritable)?;
    fs::rename(staging.path(), dir).with_context(unwritable)?;
    prune(shelf);
    Ok(())
}

fn unwritable(shelf: &Path) -> String {
    format!("the cache folder {} needs free space and must be writable", shelf.display())
}

fn remove_folder(dir: &Path) -> std::io::Result<()> {
    if dir.exists() { fs::remove_dir_all(dir) } else { Ok(()) }
}

/// Removes the entries that have gone unused for longest. One that cannot be removed stays until the next time.
fn prune(shelf: &Path) {
    let entries = fs::read_dir(shelf).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut entries: Vec<_> =
        entries.filter(|path| path.is_dir()).filter_map(|dir| Some((inventory::last_use(&dir).ok()?, dir))).collect();
    entries.sort_by_key(|(used, _)| Reverse(*used));
    for (used, dir) in entries.into_iter().skip(KEPT_ENTRIES) {
        if used.elapsed().is_ok_and(|idle| idle > MAY_BE_IN_USE) && fs::remove_dir_all(&dir).is_ok() {
            inventory::forget(&dir);
            let _ = fs::remove_file(dir.with_added_extension(GUARD));
        }
    }
}
