//! What tells generated files from the user's: `assets/generated.json`, and the notes of a run that never ended.

use crate::own::{self, stays_inside};
use anyhow::{Context, Result, ensure};
use opengame_files::{ensure_format, read_text};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

const FILE: &str = "assets/generated.json";
/// A line of checksum and path is added before each file is written, so that one left by a crash is known as ours.
const PENDING: &str = ".opengame/assets-pending";
const FORMAT: u32 = 1;
const MOST_BYTES: u64 = 64 << 20;
const EDITION: &str = env!("ART_EDITION");

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Ledger {
    format: u32,
    edition: String,
    /// Path to the checksums of what was last generated for it.
    pub files: BTreeMap<String, Entry>,
    /// Answers that are slow to work out.
    pub answers: BTreeMap<String, serde_json::Value>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Entry {
    /// Unknown for a file that a crash left.
    pub recipe: Option<u32>,
    pub content: u32,
}

impl Ledger {
    pub fn new() -> Self {
        Self { format: FORMAT, edition: EDITION.into(), ..Self::default() }
    }

    /// A missing or damaged one is empty, which costs the user no file.
    pub fn load(game_dir: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        let [text, pending] =
            [FILE, PENDING].map(|file| read_text(&game_dir.join(file), MOST_BYTES).unwrap_or_default());
        ensure_format(FILE, serde_json::from_str(&text).map_or(FORMAT, |it: Header| it.format), FORMAT)?;
        let mut ledger: Self = serde_json::from_str(&text).unwrap_or_default();
        for (content, path) in pending.lines().filter_map(|line| line.split_once(' ')) {
            let found = stays_inside(path).then(|| checksum_of(&game_dir.join("assets").join(path))).flatten();
            if let Some(content) = found.filter(|found| content.parse() == Ok(*found)) {
                ledger.files.insert(path.into(), Entry { recipe: None, content });
            }
        }
        ledger.files.retain(|path, _| stays_inside(path));
        Ok(ledger)
    }

    /// Whether this program's code and art made what it lists.
    pub fn is_of_this_edition(&self) -> bool {
        self.edition == EDITION
    }

    pub fn announce(game_dir: &Path, path: &str, content: u32) -> Result<()> {
        ensure!(own::is_confined(game_dir, PENDING), "{PENDING} leads out of the game's folder");
        let file = game_dir.join(PENDING);
        (file.parent().map_or(Ok(()), fs::create_dir_all))
            .and_then(|()| File::options().create(true).append(true).open(&file))
            // The line before may have been cut short.
            .and_then(|mut notes| notes.write_all(format!("\n{content} {path}").as_bytes()))
            .with_context(|| format!("cannot write {}", file.display()))
    }

    pub fn save(&self, game_dir: &Path) -> Result<()> {
        crate::folder::write_if_changed(&game_dir.join(FILE), &serde_json::to_vec_pretty(self)?)?;
        match fs::remove_file(game_dir.join(PENDING)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed.with_context(|| format!("cannot remove {PENDING}")),
        }
    }
}

/// None when nothing is there. What is too large or cannot be read is known by its length alone.
pub fn checksum_of(file: &Path) -> Option<u32> {
    let length = fs::metadata(file).ok()?.len();
    Some(crc32fast::hash(&own::read(file).unwrap_or_else(|_| length.to_le_bytes().into())))
}
