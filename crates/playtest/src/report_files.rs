//! A report on disk.

use crate::{Report, html};
use anyhow::{Context, Result};
use opengame_files::{ensure_format, write_whole};
use serde::{Deserialize, Serialize};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

const FILE: &str = "report.json";
const FORMAT: u32 = 1;

#[derive(Serialize)]
struct Stored<'a> {
    format: u32,
    #[serde(flatten)]
    report: &'a Report,
}

impl Report {
    /// Writes `report.json` and `report.html` into a folder, and returns the path of the page.
    pub fn save(&self, folder: &Path) -> Result<PathBuf> {
        read_unless_newer(folder)?;
        let page = folder.join("report.html");
        write_whole(&folder.join(FILE), serde_json::to_vec_pretty(&Stored { format: FORMAT, report: self })?)?;
        write_whole(&page, html::page(self)?)?;
        Ok(page)
    }

    /// The report that was saved in a folder, if there is one.
    pub fn load(folder: &Path) -> Result<Option<Self>> {
        let report = read_unless_newer(folder)?.map(|bytes| serde_json::from_slice(&bytes));
        report.transpose().with_context(|| format!("{} is damaged", folder.join(FILE).display()))
    }
}

/// A report that names no format has the first.
fn read_unless_newer(folder: &Path) -> Result<Option<Vec<u8>>> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }
    let path = folder.join(FILE);
    let bytes = match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        read => read.with_context(|| format!("cannot read {}", path.display()))?,
    };
    ensure_format(path.display(), serde_json::from_slice(&bytes).map_or(1, |Header { format }| format), FORMAT)?;
    Ok(Some(bytes))
}
