//! Writing that a reader never sees half of, and that does not follow a link left in the file's place.

use anyhow::{Context, Result};
use std::path::Path;

pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    opengame_project::write_whole(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}
