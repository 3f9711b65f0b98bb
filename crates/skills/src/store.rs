//! The files under `skills/`. Each is replaced whole, so readers need no lock and a kill loses nothing.

use anyhow::{Context, Result, ensure};
use opengame_files::{ensure_format, is_portable_name, parse_yaml, read_text, wait_for_lock, write_whole};
use opengame_finding::Finding;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

pub const FORMAT: u32 = 1;
const MAX_FILE_BYTES: u64 = 4 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Fix,
    Rule,
    Family,
    Starter,
    /// The code from which a fix was learned. It is never exported.
    Cases,
}

impl Kind {
    pub const SHARED: [Self; 4] = [Self::Fix, Self::Rule, Self::Family, Self::Starter];

    /// How an entry is called in lists, tallies and exports.
    pub fn name(self, id: &str) -> String {
        format!("{}/{id}", self.folder())
    }

    fn folder(self) -> &'static str {
        match self {
            Self::Fix => "fixes",
            Self::Rule => "rules",
            Self::Family => "families",
            Self::Starter => "starters",
            Self::Cases => "cases",
        }
    }
}

#[derive(Debug, Clone)]
pub struct Store(pub PathBuf);

pub fn ensure_id(id: &str) -> Result<()> {
    let is_plain = id.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c));
    let is_id = is_plain && id.len() <= 48 && id.starts_with(|c: char| c.is_ascii_lowercase());
    ensure!(is_id, "\"{id}\" is not a name of at most 48 small letters, digits, - and _");
    ensure!(!cfg!(windows) || is_portable_name(id), "Windows keeps the name \"{id}\" for a device");
    Ok(())
}

#[derive(Deserialize)]
pub struct Header {
    pub format: u32,
}

/// The format is read first, so that a newer file is called that, and not malformed.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    ensure_known_format(text)?;
    Ok(parse_yaml(text)?)
}

pub fn ensure_known_format(text: &str) -> Result<()> {
    ensure_format("it", parse_yaml::<Header>(text)?.format, FORMAT)
}

pub fn skipped(file: &Path, error: &anyhow::Error) -> Finding {
    Finding::note("damaged-skill", format!("{} was skipped: {error:#}", file.display()))
}

impl Store {
    pub fn path(&self, kind: Kind, id: &str) -> PathBuf {
        self.0.join(kind.folder()).join(format!("{id}.yml"))
    }

    pub fn has(&self, kind: Kind, id: &str) -> bool {
        self.path(kind, id).exists()
    }

    pub fn ids(&self, kind: Kind) -> Vec<String> {
        let entries = fs::read_dir(self.0.join(kind.folder())).into_iter().flatten().flatten();
        let mut ids: Vec<String> =
            entries.filter_map(|entry| Some(entry.file_name().to_str()?.strip_suffix(".yml")?.into())).collect();
        ids.sort();
        ids
    }

    /// All that can be exported or forgotten.
    pub fn shared(&self) -> impl Iterator<Item = (Kind, String)> {
        Kind::SHARED.into_iter().flat_map(|kind| self.ids(kind).into_iter().map(move |id| (kind, id)))
    }

    /// A file that is missing or damaged passes.
    pub fn ensure_not_newer(&self, kind: Kind, id: &str) -> Result<()> {
        let header = self.text(kind, id).ok().and_then(|text| parse_yaml::<Header>(&text).ok());
        header.map_or(Ok(()), |it| ensure_format(self.path(kind, id).display(), it.format, FORMAT))
    }

    pub fn text(&self, kind: Kind, id: &str) -> Result<String> {
        read_text(&self.path(kind, id), MAX_FILE_BYTES)
    }

    /// A damaged file is an error, so that no writer takes it for a missing one.
    pub fn get<T: DeserializeOwned>(&self, kind: Kind, id: &str) -> Result<Option<T>> {
        let read = || parse(&self.text(kind, id)?);
        self.has(kind, id)
            .then(read)
            .transpose()
            .with_context(|| format!("cannot read {}", self.path(kind, id).display()))
    }

    /// What `read` refuses is named in `damaged`, and left as it is.
    pub fn all<T>(
        &self,
        kind: Kind,
        damaged: &mut Vec<Finding>,
        mut read: impl FnMut(&str, &str) -> Result<T>,
    ) -> Vec<(String, T)> {
        let mut entries = Vec::new();
        for id in self.ids(kind) {
            match self.text(kind, &id).and_then(|text| read(&id, &text)) {
                Ok(entry) => entries.push((id, entry)),
                Err(error) => damaged.push(skipped(&self.path(kind, &id), &error)),
            }
        }
        entries
    }

    pub fn put(&self, kind: Kind, id: &str, entry: &impl Serialize) -> Result<()> {
        self.put_text(kind, id, &serde_saphyr::to_string(entry)?)
    }

    pub fn put_text(&self, kind: Kind, id: &str, text: &str) -> Result<()> {
        ensure!(text.len() as u64 <= MAX_FILE_BYTES, "it is larger than the limit of {} MB", MAX_FILE_BYTES >> 20);
        write_whole(&self.path(kind, id), text)
    }

    /// Held from a writer's first read to its last write. It waits for other runs.
    pub fn lock(&self) -> Result<File> {
        wait_for_lock(&self.0.join("lock"))
    }
}
