//! Unpacks packages into the cache.

use crate::cache::{fill_once, is_whole};
use crate::registry::Registry;
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::path::{Component, Path, PathBuf};

const MANIFEST: &str = "package.json";
/// Three quarters of Phaser's package, none of which a game or our tools read.
const PHASER_BULK: [&str; 6] = ["types/phaser.json", "src", "tests", "changelog", "docs", "scripts"];

pub fn holds_package(dir: &Path) -> bool {
    is_whole(dir, MANIFEST)
}

pub fn install(registry: &Registry, name: &str, version: &str, pin: Option<&str>, dir: &Path) -> Result<()> {
    fill_once(dir, MANIFEST, |staging| {
        let expected = pin.map_or_else(|| registry.integrity(name, version, staging), |pin| Ok(pin.to_owned()))?;
        let tarball = registry.tarball(name, version, &expected, staging)?;
        unpack(tarball, if name == "phaser" { &PHASER_BULK } else { &[] }, staging)
    })
    .with_context(|| format!("could not fetch the npm package {name}@{version}"))
}

fn unpack(tarball: File, skipped: &[&str], dir: &Path) -> Result<()> {
    for entry in tar::Archive::new(flate2::read::GzDecoder::new(tarball)).entries()? {
        let mut entry = entry?;
        // npm wraps the files in one folder, usually `package/`.
        let path: PathBuf = entry.path()?.components().skip(1).collect();
        let stays_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
        ensure!(stays_inside, "its entry {} points outside the package", path.display());
        if entry.header().entry_type().is_file() && !skipped.iter().any(|bulk| path.starts_with(bulk)) {
            let target = dir.join(path);
            fs::create_dir_all(target.parent().unwrap_or(dir))?;
            // npm dates every file 1985, which invites cleaners of old files.
            entry.set_preserve_mtime(false);
            entry.unpack(target)?;
        }
    }
    Ok(())
}
