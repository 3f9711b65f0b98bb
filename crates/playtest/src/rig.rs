//! What all the pages of one playtest share: the game's files, the findings, the screenshots and the time played.

use crate::locate::Locator;
use crate::log::Log;
use crate::site::GameSite;
use crate::steps::TICKS_PER_SECOND;
use crate::{Report, Screenshot};
use anyhow::{Context, Result};
use opengame_browser::Browser;
use opengame_design::Design;
use opengame_finding::Finding;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

pub struct Rig<'a> {
    pub browser: &'a Browser,
    pub design: Option<&'a Design>,
    pub site: Arc<GameSite>,
    pub locator: Locator,
    pub driver: String,
    pub log: Log,
    pub ticks: AtomicU64,
    /// Set once a page has hung or died, after which no page is asked for more.
    pub halted: AtomicBool,
    album: PathBuf,
    /// Each with its JPEG, which is written only when the play is over.
    pictures: Mutex<Vec<(Screenshot, Vec<u8>)>>,
}

impl<'a> Rig<'a> {
    pub fn new(browser: &'a Browser, root: &Path, design: Option<&'a Design>, album: &Path) -> Result<Self> {
        let site = Arc::new(GameSite::new(root).with_context(|| format!("cannot read {}", root.display()))?);
        Ok(Self {
            browser,
            design,
            locator: Locator::new(site.clone()),
            site,
            driver: crate::driver::script()?,
            log: Log::default(),
            ticks: AtomicU64::new(0),
            halted: AtomicBool::new(false),
            album: std::path::absolute(album)?,
            pictures: Mutex::default(),
        })
    }

    pub fn level_id(&self, index: usize) -> Option<String> {
        Some(self.design?.levels.get(index)?.id.clone())
    }

    pub fn screenshots(&self) -> Vec<Screenshot> {
        self.pictures.lock().expect("no holder panics").iter().map(|(screenshot, _)| screenshot.clone()).collect()
    }

    /// Takes a screenshot, unless there is one with this label already.
    pub fn keep_picture(&self, label: &str, take: impl FnOnce() -> Result<Vec<u8>>) -> Result<PathBuf> {
        if let Some(kept) = self.screenshots().into_iter().find(|kept| kept.label == label) {
            return Ok(kept.path);
        }
        let jpeg = take()?;
        let mut pictures = self.pictures.lock().expect("no holder panics");
        // Another page may have been quicker.
        if let Some((kept, _)) = pictures.iter().find(|(kept, _)| kept.label == label) {
            return Ok(kept.path.clone());
        }
        let words: Vec<_> =
            label.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).take(6).collect();
        let name = format!("{:02}-{:.40}.jpg", pictures.len() + 1, words.join("-").to_lowercase());
        let path = self.album.join(name);
        pictures.push((Screenshot { label: label.to_owned(), path: path.clone() }, jpeg));
        Ok(path)
    }

    /// Fails if what the pages showed may not have been the game's own doing, or the play was cancelled.
    pub fn ensure_fair(&self) -> Result<()> {
        self.browser.ensure_sound()?;
        self.site.ensure_served()
    }

    /// Writes the screenshots. It is the first write of any play, so a spoilt one leaves everything as it was.
    pub fn write_album(&self, earlier: Earlier) -> Result<()> {
        self.ensure_fair()?;
        if earlier == Earlier::Remove && self.album.symlink_metadata().is_ok() {
            fs::remove_dir_all(&self.album).with_context(|| format!("cannot clear {}", self.album.display()))?;
        }
        let pictures = self.pictures.lock().expect("no holder panics");
        pictures.iter().try_for_each(|(screenshot, jpeg)| opengame_files::write_whole(&screenshot.path, jpeg))
    }

    pub fn findings(&self) -> Vec<Finding> {
        self.site.findings().into_iter().for_each(|finding| self.log.add(finding));
        self.log.findings(self.design.map_or(&[], |design| &design.exceptions))
    }

    pub fn fill_in(&self, report: &mut Report) {
        report.findings = self.findings();
        report.screenshots = self.screenshots();
        report.simulated_seconds = self.ticks.load(Ordering::Relaxed) as f64 / f64::from(TICKS_PER_SECOND);
    }
}

/// What becomes of the files that an album already holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Earlier {
    Keep,
    /// Only for a folder of our own.
    Remove,
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
