//! What a game folder holds, read once and without following links.

use crate::source::Source;
use anyhow::{Context, Result, ensure};
use opengame_finding::Finding;
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The only places that a game's code can come from.
pub const SOURCE_ROOTS: [&str; 6] = ["src", "tests", "generated", "assets", "kit", "game.json"];
const SCRIPT_EXTENSIONS: [&str; 8] = ["ts", "tsx", "mts", "cts", "js", "jsx", "mjs", "cjs"];
/// A syntax tree takes some forty times the memory of its text.
const MOST_FILE_BYTES: u64 = 4 << 20;
const MOST_TOTAL_BYTES: u64 = 32 << 20;

pub struct Folder {
    pub root: PathBuf,
    /// Every plain file under [`SOURCE_ROOTS`].
    pub files: BTreeSet<String>,
    /// Reasons why the folder cannot be bundled.
    pub faults: Vec<Finding>,
    /// The JSON files that the game's scripts may import.
    pub data: Vec<Source>,
    scripts: Vec<Source>,
    bytes_read: u64,
}

impl Folder {
    pub fn read(game_dir: &Path) -> Result<Self> {
        ensure!(game_dir.is_dir(), "{} is not a folder", game_dir.display());
        let root = std::path::absolute(game_dir)?;
        let mut folder = Self {
            root,
            files: BTreeSet::new(),
            faults: Vec::new(),
            data: Vec::new(),
            scripts: Vec::new(),
            bytes_read: 0,
        };
        for name in SOURCE_ROOTS {
            let start = folder.root.join(name);
            if start.symlink_metadata().is_err() {
                continue;
            }
            let walk = WalkDir::new(start).follow_root_links(false).sort_by_file_name().into_iter();
            // Editors keep locks and backups in hidden files, some of them links.
            for entry in walk.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
                folder.add(&entry?)?;
            }
        }
        for path in folder.named_json_files() {
            let source = folder.source(&path)?;
            folder.data.extend(source);
        }
        if !folder.files.contains("src/main.ts") {
            let missing = Finding::error("missing-entry", "The game has no entry file. Create src/main.ts.");
            folder.faults.push(missing.in_file("src/main.ts"));
        }
        Ok(folder)
    }

    fn add(&mut self, entry: &walkdir::DirEntry) -> Result<()> {
        let path = entry.path().strip_prefix(&self.root)?.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        if entry.file_type().is_file() {
            if path.rsplit_once('.').is_some_and(|(_, extension)| SCRIPT_EXTENSIONS.contains(&extension)) {
                let source = self.source(&path)?;
                self.scripts.extend(source);
            }
            self.files.insert(path);
        } else if !entry.file_type().is_dir() {
            let message = "This is a link or a special file, which could lead out of the game folder. Use a copy.";
            self.faults.push(Finding::error("import-outside", message).in_file(path));
        }
        Ok(())
    }

    /// A file that cannot be used is a fault.
    fn source(&mut self, path: &str) -> Result<Option<Source>> {
        let unreadable = || format!("cannot read {path}");
        let bytes = self.root.join(path).metadata().with_context(unreadable)?.len();
        let fault = if bytes > MOST_FILE_BYTES || self.bytes_read + bytes > MOST_TOTAL_BYTES {
            let (each, all) = (MOST_FILE_BYTES >> 20, MOST_TOTAL_BYTES >> 20);
            let message = format!("This file is past the limit of {each} MB for one source, or {all} MB for all.");
            Finding::error("too-large", message)
        } else if let Some(source) = Source::read(&self.root, path, MOST_FILE_BYTES).with_context(unreadable)? {
            self.bytes_read += bytes;
            return Ok(Some(source));
        } else {
            Finding::error("not-text", "Save this file as UTF-8.")
        };
        self.faults.push(fault.in_file(path));
        Ok(None)
    }

    /// Those whose name ends a quoted path in one of the game's scripts.
    fn named_json_files(&self) -> Vec<String> {
        let strings = self.game_scripts().flat_map(|script| script.text.split(['"', '\'']));
        let paths = strings.filter(|string| string.ends_with(".json"));
        let names: HashSet<_> = paths.filter_map(|path| Some(path.rsplit_once('/')?.1)).collect();
        self.files
            .iter()
            .filter(|path| path.rsplit('/').next().is_some_and(|name| names.contains(name)))
            .cloned()
            .collect()
    }

    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.scripts.iter().chain(&self.data)
    }

    pub fn game_scripts(&self) -> impl Iterator<Item = &Source> {
        self.scripts.iter().filter(|script| !script.path.starts_with("kit/"))
    }

    pub fn kit_scripts(&self) -> impl Iterator<Item = &Source> {
        self.scripts.iter().filter(|script| script.path.starts_with("kit/"))
    }
}

/// Where the relative `specifier` leads from the file `importer`; `None` if it climbs out of the game folder.
pub fn follow(importer: &str, specifier: &str) -> Option<String> {
    let mut parts: Vec<_> = importer.split('/').collect();
    parts.pop();
    for part in specifier.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}
