//! The kit that new games are made from: the built-in folders, and the user's own families.

use crate::formats::Header;
use anyhow::{Context, Result, bail, ensure};
use include_dir::{Dir, DirEntry, include_dir};
use opengame_design::{Catalog, FAMILY_FORMAT, Family, MAX_DESIGN_BYTES, Starter};
use opengame_files::{BadInput, ensure_format, parse_json, read_text};
use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../kit");
const MANIFEST: &str = "family.json";

#[derive(Debug, Clone)]
pub struct Kit {
    /// Text by path, such as `core/level.ts`.
    files: BTreeMap<String, String>,
    pub catalog: Catalog,
}

impl Kit {
    /// A folder in `home/families` adds a family, or stands in for the built-in one of that name.
    pub fn load(home: &Path) -> Result<Self> {
        let mut files = BTreeMap::new();
        collect_built_in(&BUILT_IN, &mut files);
        let own = files_under(&home.join("families")).map_err(|error| BadInput(format!("{error:#}")))?;
        files.retain(|path, _| !own.contains_key(&format!("{}/{MANIFEST}", folder_of(path))));
        files.extend(own);
        Self::of(files)
    }

    pub fn of(files: BTreeMap<String, String>) -> Result<Self> {
        let manifests = files.iter().filter(|(path, _)| **path == format!("{}/{MANIFEST}", folder_of(path)));
        let families = manifests.map(|(path, text)| Ok((folder_of(path).to_owned(), parse_family(path, text)?)));
        Ok(Self { catalog: Catalog(families.collect::<Result<_>>()?), files })
    }

    pub fn files(&self) -> &BTreeMap<String, String> {
        &self.files
    }

    /// What a game gets a copy of: all but the starters.
    pub(crate) fn shipped_files(&self) -> impl Iterator<Item = (&String, &String)> {
        self.files.iter().filter(|(path, _)| path.contains('/') && !path.contains("/starters/"))
    }

    pub fn starters(&self) -> Vec<Starter> {
        let roots = self.files.keys().filter_map(|path| path.strip_suffix("starter.json"));
        let starter = |root: &str| {
            let (family, name) = root.trim_end_matches('/').split_once("/starters/")?;
            let within = |(path, text): (&String, &String)| Some((path.strip_prefix(root)?.to_owned(), text.clone()));
            Some(Starter {
                family: family.into(),
                name: name.into(),
                files: self.files.range(root.to_owned()..).map_while(within).collect(),
            })
        };
        roots.filter_map(starter).collect()
    }
}

fn folder_of(path: &str) -> &str {
    path.split('/').next().unwrap_or(path)
}

fn collect_built_in(dir: &Dir, files: &mut BTreeMap<String, String>) {
    for entry in dir.entries() {
        match entry {
            DirEntry::Dir(inner) => collect_built_in(inner, files),
            DirEntry::File(file) => {
                files.insert(slashed(file.path()), file.contents_utf8().unwrap_or_default().replace("\r\n", "\n"));
            }
        }
    }
}

pub(crate) fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// What is not there, or went during the walk, is no fault.
pub(crate) fn unless_missing(entry: walkdir::Result<walkdir::DirEntry>) -> Result<Option<walkdir::DirEntry>> {
    let Err(error) = &entry else { return Ok(entry.ok()) };
    match (error.path(), error.io_error()) {
        (_, Some(cause)) if cause.kind() == ErrorKind::NotFound => Ok(None),
        (Some(path), Some(cause)) => bail!(BadInput(format!("cannot read {}: {cause}", path.display()))),
        _ => bail!(BadInput(error.to_string())),
    }
}

/// The text files in the folders of `dir`. Hidden ones are an editor's, git's or the system's.
pub(crate) fn files_under(dir: &Path) -> Result<BTreeMap<String, String>> {
    let is_shown = |entry: &walkdir::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let is_text =
        |path: &Path| path.extension().is_some_and(|end| ["ts", "json", "md", "txt"].iter().any(|it| end == *it));
    let mut files = BTreeMap::new();
    for entry in WalkDir::new(dir).follow_links(true).min_depth(1).into_iter().filter_entry(is_shown) {
        if let Some(entry) = unless_missing(entry)?.filter(|entry| entry.depth() > 1 && is_text(entry.path())) {
            files.insert(slashed(entry.path().strip_prefix(dir)?), read(entry.path())?);
        }
    }
    Ok(files)
}

fn read(file: &Path) -> Result<String> {
    read_text(file, MAX_DESIGN_BYTES).with_context(|| format!("cannot read {}", file.display()))
}

/// Each family's name and manifest.
pub(crate) fn manifests_in(kit_dir: &Path) -> impl Iterator<Item = (String, PathBuf)> + use<> {
    let folders = WalkDir::new(kit_dir).min_depth(1).max_depth(1).sort_by_file_name().into_iter().flatten();
    let manifests = folders.map(|it| (it.file_name().to_string_lossy().into_owned(), it.path().join(MANIFEST)));
    manifests.filter(|(_, file)| file.is_file())
}

pub(crate) fn catalog_in(kit_dir: &Path) -> Result<Catalog> {
    let mut catalog = Catalog::default();
    for (name, file) in manifests_in(kit_dir) {
        let family = parse_family(&format!("kit/{name}/{MANIFEST}"), &read(&file)?)?;
        catalog.0.insert(name, family);
    }
    ensure!(
        !catalog.0.is_empty(),
        BadInput(format!("the game's copy of the kit is missing from {}", kit_dir.display()))
    );
    Ok(catalog)
}

fn parse_family(path: &str, text: &str) -> Result<Family> {
    let malformed = |error| BadInput(format!("{path} is not a family manifest: {error}"));
    ensure_format(path, parse_json::<Header>(text).map_err(malformed)?.format, FAMILY_FORMAT)?;
    Ok(parse_json(text).map_err(malformed)?)
}
