//! Output folders, and the files in them.

use anyhow::{Context, Result, bail, ensure};
use opengame_files::{BadInput, read_stored, write_whole};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::fs::{self, File, TryLockError};
use std::path::Path;

pub const FORMAT: u32 = 1;
const MARKER: &str = ".opengame-train";

#[derive(Serialize, Deserialize)]
struct Marker {
    format: u32,
    kind: String,
}

/// Takes a new or empty folder for one kind of output, or one that holds that kind already. Hidden files do not count.
pub fn claim(dir: &Path, kind: &str) -> Result<()> {
    let name = dir.display();
    fs::create_dir_all(dir).map_err(|error| BadInput(format!("cannot make {name}: {error}")))?;
    // Listed before the marker is read, since another process may be claiming the folder now.
    let mut names = fs::read_dir(dir)?.flatten().map(|entry| entry.file_name());
    match (names.find(|name| !name.as_encoded_bytes().starts_with(b".")), kind_of(dir)?) {
        (_, Some(found)) => {
            ensure!(found == kind, BadInput(format!("{name} holds a {found}, not a {kind}; choose another --out")));
            Ok(())
        }
        (Some(held), None) => {
            bail!(BadInput(format!(
                "{name} is not empty: it holds {}. Choose a new folder with --out.",
                held.display()
            )))
        }
        (None, None) => {
            write_whole(&dir.join(MARKER), serde_json::to_vec(&Marker { format: FORMAT, kind: kind.into() })?)
        }
    }
}

/// The same, and no other process can have the folder while the file is open.
pub fn claim_alone(dir: &Path, kind: &str) -> Result<File> {
    claim(dir, kind)?;
    let lock = open_lock(&dir.join(".lock"))?;
    let is_busy = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
    ensure!(!is_busy, BadInput(format!("another opengame is working in {}; wait for it to finish", dir.display())));
    Ok(lock)
}

pub fn open_lock(path: &Path) -> Result<File> {
    opengame_files::open_lock(path).with_context(|| format!("cannot write {}", path.display()))
}

/// None for a folder that `opengame train` did not make.
pub fn kind_of(dir: &Path) -> Result<Option<String>> {
    let marker = if dir.is_dir() { read_stored::<Marker>(&dir.join(MARKER), FORMAT)? } else { None };
    Ok(marker.map(|marker| marker.kind))
}

/// None for a file that is missing, or that a killed process left half written.
pub fn read_json<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

pub fn digest(bytes: impl AsRef<[u8]>) -> String {
    format!("{:x}", Sha256::digest(bytes))[..16].into()
}

/// The parser counts lines within the one line that it was given, which would mislead.
pub fn bad_line(file: &Path, number: usize, error: &serde_json::Error) -> BadInput {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    BadInput(format!("{}, line {number}: {cause}", file.display()))
}
