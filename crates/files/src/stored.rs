//! Files that `opengame` keeps for itself. Each names the version of its format.

use crate::BadInput;
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::fmt::Display;
use std::io::ErrorKind;
use std::path::Path;

pub fn ensure_format(name: impl Display, found: u32, known: u32) -> Result<()> {
    ensure!(
        found <= known,
        BadInput(format!("{name} has format {found}: it was saved by a newer opengame; upgrade to use it"))
    );
    Ok(())
}

/// A JSON object with a `format`, or `None` if there is no such file.
///
/// The format is read first, so that a newer file is called that (as `BadInput`), and not damaged.
pub fn read_stored<T: DeserializeOwned>(path: &Path, known_format: u32) -> Result<Option<T>> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }
    let bytes = match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        read => read.with_context(|| format!("cannot read {}", path.display()))?,
    };
    let damaged = || format!("{} is damaged", path.display());
    let Header { format } = serde_json::from_slice(&bytes).with_context(damaged)?;
    ensure_format(path.display(), format, known_format)?;
    serde_json::from_slice(&bytes).map(Some).with_context(damaged)
}
