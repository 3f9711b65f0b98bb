//! Temporary folders that do not pile up, however the process that made them ends.

use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// Short, since a browser makes a socket in its folder, and the path of a socket has a limit of about 100 bytes.
const PREFIX: &str = "opengame-tmp-";

/// It is removed when dropped or, if its process was killed, when the next one is made beside it.
pub struct Scratch {
    path: PathBuf,
    /// Taken before the folder is made, so a folder whose lock is free has no owner.
    _lock: File,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        Self::within(&std::env::temp_dir())
    }

    pub fn within(parent: &Path) -> Result<Self> {
        let make = || -> io::Result<Self> {
            fs::create_dir_all(parent)?;
            sweep(parent);
            let (lock, lock_path) =
                tempfile::Builder::new().prefix(PREFIX).suffix(".lock").tempfile_in(parent)?.keep()?;
            lock.lock()?;
            let scratch = Self { path: lock_path.with_extension(""), _lock: lock };
            let folder = &mut fs::DirBuilder::new();
            #[cfg(unix)]
            std::os::unix::fs::DirBuilderExt::mode(folder, 0o700);
            folder.create(&scratch.path).map(|()| scratch)
        };
        make().with_context(|| format!("cannot make a temporary folder in {}", parent.display()))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove(&self.path);
    }
}

fn sweep(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(PREFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_dir())
            && let Ok(lock) = File::options().write(true).open(entry.path().with_added_extension("lock"))
            && lock.try_lock().is_ok()
        {
            remove(&entry.path());
        }
    }
}

/// A folder that a dying process still writes to keeps its lock file, and so is tried again by the next sweep.
fn remove(folder: &Path) {
    if fs::remove_dir_all(folder).err().is_none_or(|error| error.kind() == ErrorKind::NotFound) {
        let _ = fs::remove_file(folder.with_added_extension("lock"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_folder_whose_owner_has_gone_is_swept() {
        let parent = tempfile::tempdir().unwrap();
        let path = |name: &str| parent.path().join(name);
        let live = Scratch::within(parent.path()).unwrap();
        for name in ["opengame-tmp-killed", "someone-elses"] {
            fs::create_dir_all(path(name).join("inner")).unwrap();
            fs::write(path(name).with_added_extension("lock"), "").unwrap();
        }
        drop(Scratch::within(parent.path()).unwrap());
        assert!(live.path().is_dir());
        drop(live);
        let mut left: Vec<_> = fs::read_dir(parent.path()).unwrap().map(|entry| entry.unwrap().file_name()).collect();
        left.sort();
        assert_eq!(left, ["someone-elses", "someone-elses.lock"]);
    }
}
