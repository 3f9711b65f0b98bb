//! The kit that new games are made from: the built-in folders, and the user's own families.

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, DirEntry, include_dir};
use opengame_design::{Catalog, FAMILY_FORMAT, Family, MAX_DESIGN_BYTES, Starter};
use opengame_files::{BadInput, read_text};
use std::collections::BTreeMap;
use std::path::Path;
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
    pub fn shipped_files(&self) -> impl Iterator<Item = (&String, &String)> {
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
                files: self.files.iter().filter_map(within).collect(),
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

pub(crate) fn files_under(dir: &Path) -> Result<BTreeMap<String, String>> {
    let entries = WalkDir::new(dir).follow_links(true).min_depth(2).into_iter().flatten();
    let is_text =
        |path: &Path| path.extension().is_some_and(|end| ["ts", "json", "md", "txt"].iter().any(|it| end == *it));
    let read = |path: &Path| {
        let text = read_text(path, MAX_DESIGN_BYTES).with_context(|| format!("cannot read {}", path.display()))?;
        Ok((slashed(path.strip_prefix(dir)?), text))
    };
    entries.filter(|entry| is_text(entry.path())).map(|entry| read(entry.path())).collect()
}

pub(crate) fn catalog_in(kit_dir: &Path) -> Result<Catalog> {
    let manifests = WalkDir::new(kit_dir).min_depth(1).max_depth(1).sort_by_file_name().into_iter().flatten();
    let mut catalog = Catalog::default();
    for folder in manifests.filter(|folder| folder.path().join(MANIFEST).is_file()) {
        let name = folder.file_name().to_string_lossy().into_owned();
        let text = read_text(&folder.path().join(MANIFEST), MAX_DESIGN_BYTES)?;
        catalog.0.insert(name.clone(), parse_family(&format!("kit/{name}/{MANIFEST}"), &text)?);
    }
    ensure!(
        !catalog.0.is_empty(),
        BadInput(format!("the game's copy of the kit is missing from {}", kit_dir.display()))
    );
    Ok(catalog)
}

fn parse_family(path: &str, text: &str) -> Result<Family> {
    let family: Family =
        serde_json::from_str(text).map_err(|error| BadInput(format!("{path} is not a family manifest: {error}")))?;
    let mismatch = format!("{path} has format {}, and this opengame reads format {FAMILY_FORMAT}", family.format);
    ensure!(family.format == FAMILY_FORMAT, BadInput(mismatch));
    Ok(family)
}
