//! One command at a time writes in a game folder, and it first clears what a killed one was still writing.

use crate::{STATE_DIR, confined};
use anyhow::Result;
use opengame_files::{BadInput, DRAFT_PREFIX, open_lock};
use std::fs::{self, File, TryLockError};
use std::path::Path;
use walkdir::WalkDir;

/// Any other folder is the user's, and may hold another game that is being written.
const WRITTEN_IN: [&str; 9] = [STATE_DIR, "art", "assets", "dist", "generated", "kit", "painted", "src", "tests"];

#[derive(Debug)]
pub struct Lock {
    _held: File,
    /// Kept by a watcher, and let go after the lock. Whoever wants the lock waits for this first.
    turn: Option<File>,
}

impl Lock {
    /// None while another command holds it.
    pub fn take(dir: &Path) -> Result<Option<Self>> {
        let open = |name: &str| anyhow::Ok(open_lock(&confined(dir, &format!("{STATE_DIR}/{name}"))?)?);
        let unwritable = |error| BadInput(format!("cannot write in {}: {error}", dir.display()));
        let (turn, held) = (open("turn").map_err(unwritable)?, open("lock").map_err(unwritable)?);
        // A file system that has no locks is used without them.
        let _ = turn.lock();
        if matches!(held.try_lock(), Err(TryLockError::WouldBlock)) {
            return Ok(None);
        }
        remove_drafts(dir);
        Ok(Some(Self { _held: held, turn: Some(turn) }))
    }

    /// From now on, other commands are refused and do not wait.
    pub fn end_turn(&mut self) {
        self.turn = None;
    }
}

/// One that cannot be removed is in nobody's way.
fn remove_drafts(dir: &Path) {
    let folders = WRITTEN_IN.iter().flat_map(|name| WalkDir::new(dir.join(name)).follow_root_links(false));
    for entry in WalkDir::new(dir).min_depth(1).max_depth(1).into_iter().chain(folders).flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(DRAFT_PREFIX.as_bytes()) {
            let path = entry.path();
            let _ = if entry.file_type().is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
        }
    }
}
