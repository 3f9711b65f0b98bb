//! Output folders, and files that appear whole or not at all.

use anyhow::{Result, bail, ensure};
use opengame_files::BadInput;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::fs;
use std::path::Path;

pub const FORMAT: u64 = 1;
const MARKER: &str = ".opengame-train";

/// Takes a new or empty folder for one kind of output, or one that holds that kind already.
pub fn claim(dir: &Path, kind: &str) -> Result<()> {
    let name = dir.display();
    if let Some(found) = kind_of(dir)? {
        ensure!(found == kind, BadInput(format!("{name} holds a {found}, not a {kind}; choose another --out")));
        return Ok(());
    }
    fs::create_dir_all(dir).map_err(|error| BadInput(format!("cannot make {name}: {error}")))?;
    if let Some(entry) = fs::read_dir(dir)?.flatten().next() {
        let held = entry.file_name();
        bail!(BadInput(format!("{name} is not empty: it holds {}. Choose a new folder with --out.", held.display())));
    }
    write(&dir.join(MARKER), &json!({"format": FORMAT, "kind": kind}).to_string())
}

/// None for a folder that `opengame train` did not make.
pub fn kind_of(dir: &Path) -> Result<Option<String>> {
    let Some(marker) = read_json::<Value>(&dir.join(MARKER)) else { return Ok(None) };
    let is_known = marker["format"] == FORMAT;
    ensure!(is_known, BadInput(format!("{} was made by a newer opengame; upgrade to use it", dir.display())));
    Ok(marker["kind"].as_str().map(String::from))
}

/// None for a file that is missing, or that a killed process left half written.
pub fn read_json<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

pub fn write(path: &Path, text: &str) -> Result<()> {
    opengame_files::write_whole(path, text.as_bytes())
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
