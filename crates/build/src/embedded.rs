//! Compiles the TypeScript that is embedded in this program, so that neither building nor running it needs Node.

use anyhow::{Result, ensure};
use include_dir::{Dir, File};
use sha2::{Digest, Sha256};
use std::path::PathBuf;

/// Gives a cached folder that holds the sources and what esbuild made of them, of which `output` is one file.
pub fn bundle_embedded(sources: &Dir<'_>, arguments: &[&str], output: &str) -> Result<PathBuf> {
    let arguments = [arguments, &["--bundle", "--format=iife", "--target=es2022", "--log-level=error"]].concat();
    let recipe: String = crate::packages().iter().map(|package| package.version).chain(arguments.clone()).collect();
    let hash =
        files(sources).iter().fold(Sha256::new_with_prefix(recipe), |hash, file| hash.chain_update(file.contents()));
    let folder = opengame_packages::cache_dir().join("scripts").join(&format!("{:x}", hash.finalize())[..16]);
    opengame_packages::fill_once(&folder, output, |staging| {
        sources.extract(staging)?;
        let ran = crate::run_esbuild(staging, &arguments)?;
        ensure!(ran.succeeded, "{}", ran.output);
        Ok(())
    })?;
    Ok(folder)
}

fn files<'a>(folder: &'a Dir<'a>) -> Vec<&'a File<'a>> {
    folder.files().chain(folder.dirs().flat_map(files)).collect()
}
