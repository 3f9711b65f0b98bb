//! Pinned npm packages, fetched once by hash, and the cache that holds them.

mod cache;
mod inventory;
mod registry;
mod store;
#[cfg(test)]
mod tests;

use anyhow::{Result, ensure};
use registry::Registry;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

pub use cache::{cache_dir, fill_once, new_folder};

/// One check asks for a package many times, and need not look at all of its files each time.
const TRUSTED_FOR: Duration = Duration::from_secs(1);

#[derive(Debug, thiserror::Error)]
#[error("the registry has no such version")]
pub struct NoSuchRelease;

/// One exact release of an npm package.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Package {
    pub name: &'static str,
    pub version: &'static str,
    /// npm's `sha512-...` hash of the tarball.
    pub integrity: &'static str,
}

pub const PHASER: Package = Package {
    name: "phaser",
    version: "4.3.0",
    integrity: "sha512-3/VFxWdV8JAS2CFrvYkvnzVb893g4fKEhFaSpcYCJZ58vxDFYrdVi8/q8dVrI0+bvYON4emLxDf2s0uirufBgQ==",
};

impl Package {
    /// The folder that holds `package.json`, downloaded on first use.
    pub fn dir(&self) -> Result<PathBuf> {
        let dir = self.location();
        if !self.is_cached() {
            store::install(&Registry::of_user()?, self.name, self.version, Some(self.integrity), &dir)?;
        }
        Ok(dir)
    }

    pub fn is_cached(&self) -> bool {
        static LAST_SEEN: Mutex<BTreeMap<&str, Instant>> = Mutex::new(BTreeMap::new());
        let last_seen = || LAST_SEEN.lock().unwrap_or_else(PoisonError::into_inner);
        if last_seen().get(self.integrity).is_some_and(|seen| seen.elapsed() < TRUSTED_FOR) {
            return true;
        }
        let is_whole = store::holds_package(&self.location());
        last_seen().extend(is_whole.then(|| (self.integrity, Instant::now())));
        is_whole
    }

    fn location(&self) -> PathBuf {
        cache_dir().join("packages").join(folder_name(self.name, self.version))
    }
}

/// Downloads, side by side, whichever of `packages` are not cached yet.
pub fn fetch_all(packages: &[Package]) -> Result<()> {
    std::thread::scope(|scope| {
        let missing = packages.iter().filter(|package| !package.is_cached());
        let downloads: Vec<_> = missing.map(|package| scope.spawn(|| package.dir())).collect();
        downloads.into_iter().try_for_each(|download| download.join().expect("a download panicked").map(drop))
    })
}

/// The folder of an exact version that we have no pin for, verified against the registry's own hash.
pub fn fetch_release(name: &str, version: &str) -> Result<PathBuf> {
    if (name, version) == (PHASER.name, PHASER.version) {
        return PHASER.dir();
    }
    ensure!(is_package_name(name), "`{name}` is not the name of an npm package");
    ensure!(is_exact_version(version), "`{version}` is not an exact version of {name}, such as 3.90.0");
    // Apart from the pinned packages, so that the registry's word never stands in for a pin.
    let dir = cache_dir().join("releases").join(folder_name(name, version));
    if !store::holds_package(&dir) {
        store::install(&Registry::of_user()?, name, version, None, &dir)?;
    }
    Ok(dir)
}

fn folder_name(name: &str, version: &str) -> String {
    format!("{}@{version}", name.replace('/', "+"))
}

fn is_word(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphanumeric())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c))
}

fn is_package_name(name: &str) -> bool {
    match name.strip_prefix('@').and_then(|scoped| scoped.split_once('/')) {
        Some((scope, rest)) => is_word(scope) && is_word(rest),
        None => is_word(name),
    }
}

fn is_exact_version(version: &str) -> bool {
    let numbers: Vec<_> = version.split('-').next().unwrap_or_default().split('.').collect();
    is_word(version) && numbers.len() == 3 && numbers.iter().all(|number| number.parse::<u64>().is_ok())
}
