//! The list of a cache entry's files, which lies beside it. It shows damage, and its own date is that of the last use.

use anyhow::Result;
use opengame_files::write_whole;
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use walkdir::WalkDir;

const LIST: &str = "files";
/// Version 0.1 kept no lists, and left a file with this extension beside each entry.
const UNLISTED: &str = "lock";

#[derive(Serialize, Deserialize)]
struct Item {
    path: PathBuf,
    bytes: u64,
    modified: SystemTime,
    checksum: u32,
}

/// Lists what `folder` holds as the content of `entry`.
pub fn take(folder: &Path, entry: &Path) -> Result<()> {
    let mut items = Vec::new();
    for file in WalkDir::new(folder) {
        let file = file?;
        if file.file_type().is_file() {
            let (path, metadata) = (file.path().strip_prefix(folder)?.to_owned(), file.metadata()?);
            let (bytes, modified) = (metadata.len(), metadata.modified()?);
            items.push(Item { path, bytes, modified, checksum: checksum(file.path())? });
        }
    }
    save(entry, &items)?;
    let _ = fs::remove_file(entry.with_added_extension(UNLISTED));
    Ok(())
}

/// Whether every listed file is as it was. Only one whose date has changed is read.
pub fn confirm(entry: &Path) -> bool {
    let list = entry.with_added_extension(LIST);
    let items = match fs::read(&list) {
        Err(error) if error.kind() == ErrorKind::NotFound && entry.with_added_extension(UNLISTED).is_file() => {
            let _ = take(entry, entry);
            return true;
        }
        read => read.ok().and_then(|bytes| serde_json::from_slice::<Vec<Item>>(&bytes).ok()),
    };
    let Some(mut items) = items else { return false };
    let mut has_new_dates = false;
    let is_intact = |item: &mut Item| -> io::Result<bool> {
        let path = entry.join(&item.path);
        let metadata = path.metadata()?;
        let is_redated = std::mem::replace(&mut item.modified, metadata.modified()?) != item.modified;
        has_new_dates |= is_redated;
        Ok(metadata.len() == item.bytes && (!is_redated || checksum(&path)? == item.checksum))
    };
    if !items.iter_mut().map(is_intact).all(|is_intact| is_intact.unwrap_or(false)) {
        return false;
    }
    // A cache that cannot be written to is still good to read.
    if has_new_dates {
        let _ = save(entry, &items);
    } else {
        let _ = File::options().write(true).open(list).and_then(|list| list.set_modified(SystemTime::now()));
    }
    true
}

pub fn last_use(entry: &Path) -> io::Result<SystemTime> {
    entry.with_added_extension(LIST).metadata().or_else(|_| entry.metadata())?.modified()
}

pub fn forget(entry: &Path) {
    for extension in [LIST, UNLISTED] {
        let _ = fs::remove_file(entry.with_added_extension(extension));
    }
}

fn save(entry: &Path, items: &[Item]) -> Result<()> {
    write_whole(&entry.with_added_extension(LIST), serde_json::to_vec(items)?)
}

fn checksum(path: &Path) -> io::Result<u32> {
    let mut sum = flate2::CrcWriter::new(io::sink());
    io::copy(&mut File::open(path)?, &mut sum)?;
    Ok(sum.crc().sum())
}
