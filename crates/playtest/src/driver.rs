//! The script that runs in the page before the game, compiled from `driver/` on first use.

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};
use std::fs;

/// `driver/engine.ts` knows its own frames in a stack by this name.
pub const SCRIPT_NAME: &str = "opengame-driver.js";
static SOURCES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/driver");

pub fn script() -> Result<String> {
    let folder =
        opengame_build::bundle_embedded(&SOURCES, &["main.ts", &format!("--outfile={SCRIPT_NAME}")], SCRIPT_NAME)
            .context("cannot compile the playtester's driver")?;
    Ok(fs::read_to_string(folder.join(SCRIPT_NAME))?)
}
