use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Readers see the old file or the new one, never a part. Missing folders are made.
pub fn write_whole(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let write = || -> io::Result<()> {
        // Made as an ordinary file, since a temporary one would be readable by its owner alone.
        let mut draft = tempfile::Builder::new().make_in(made_folder_of(path)?, |path| File::create_new(path))?;
        draft.as_file_mut().write_all(bytes.as_ref())?;
        Ok(draft.persist(path).map(drop)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// The lock ends with the file, or with this process.
pub fn wait_for_lock(path: &Path) -> Result<File> {
    let take = || -> io::Result<File> {
        made_folder_of(path)?;
        // Windows cannot lock a file that is open only to append.
        let file = File::options().create(true).truncate(false).write(true).open(path)?;
        file.lock().map(|()| file)
    };
    take().with_context(|| format!("cannot write {}", path.display()))
}

fn made_folder_of(path: &Path) -> io::Result<&Path> {
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder).map(|()| folder)
}
