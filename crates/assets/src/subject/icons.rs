//! The two Iconify sets, read once and only when needed.

use crate::sources::{EMOJI, SILHOUETTES, uncreditable_silhouettes};
use anyhow::{Context, Result};
use opengame_packages::Package;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::{Mutex, OnceLock};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Icon {
    /// In full colour, 32 units a side.
    Emoji(String),
    /// In `currentColor`, 512 units a side.
    Silhouette(String),
}

impl Icon {
    pub fn name(&self) -> &str {
        let (Self::Emoji(name) | Self::Silhouette(name)) = self;
        name
    }

    pub fn svg(&self) -> Result<&'static str> {
        let set = if matches!(self, Self::Emoji(_)) { emoji()? } else { silhouettes()? };
        Ok(&set.get(self.name()).with_context(|| format!("there is no icon `{}`", self.name()))?.body)
    }
}

#[derive(Deserialize)]
pub struct Drawing {
    body: String,
}

pub type IconSet = BTreeMap<String, Drawing>;

pub fn emoji() -> Result<&'static IconSet> {
    static SET: OnceLock<IconSet> = OnceLock::new();
    load_once(&SET, EMOJI)
}

pub fn silhouettes() -> Result<&'static IconSet> {
    static SET: OnceLock<IconSet> = OnceLock::new();
    load_once(&SET, SILHOUETTES)
}

fn load_once(cell: &'static OnceLock<IconSet>, package: Package) -> Result<&'static IconSet> {
    #[derive(Deserialize)]
    struct IconFile {
        icons: IconSet,
    }
    // Reading can fail, so it happens outside the cell; the lock keeps two threads from both doing it.
    static READING: Mutex<()> = Mutex::new(());
    let _turn = cell.get().is_none().then(|| READING.lock());
    if let Some(set) = cell.get() {
        return Ok(set);
    }
    let file = package.dir()?.join("icons.json");
    let unreadable = || format!("could not read {}; delete its folder to fetch it again", file.display());
    let text = std::fs::read_to_string(&file).with_context(unreadable)?;
    let mut parsed: IconFile = serde_json::from_str(&text).with_context(unreadable)?;
    uncreditable_silhouettes().for_each(|name| drop(parsed.icons.remove(name)));
    Ok(cell.get_or_init(|| parsed.icons))
}
