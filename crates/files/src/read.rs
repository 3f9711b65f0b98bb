//! Bounded reading. An error gives the cause alone, since the caller knows what to call the file.

use anyhow::{Result, ensure};
use std::fs::File;
use std::io::Read;
use std::path::Path;

pub fn read_bytes(path: &Path, most_bytes: u64) -> Result<Vec<u8>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    let ensure_fits = |size: u64| {
        let limit = match most_bytes >> 20 {
            0 => format!("{} KB", most_bytes >> 10),
            megabytes => format!("{megabytes} MB"),
        };
        ensure!(size <= most_bytes, "it is larger than the limit of {limit}");
        Ok(())
    };
    ensure_fits(file.metadata()?.len())?;
    // A pipe has no length.
    ensure_fits(file.take(most_bytes + 1).read_to_end(&mut bytes)? as u64)?;
    Ok(bytes)
}

pub fn read_text(path: &Path, most_bytes: u64) -> Result<String> {
    decode(&read_bytes(path, most_bytes)?)
}

/// UTF-8, or UTF-16 with its byte-order mark. Lines end in `\n`.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    ensure!(!is_malformed && !text.contains('\0'), "it is not UTF-8 text; save it as UTF-8");
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
