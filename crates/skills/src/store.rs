//! The files under `skills/`. Each is replaced whole, so readers need no lock and a kill loses nothing.

use anyhow::{Context, Result, ensure};
use opengame_files::{read_text, write_whole};
use opengame_finding::Finding;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::path::PathBuf;

pub const FORMAT: u32 = 1;
pub const MAX_FILE_BYTES: u64 = 4 << 20;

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
    Ok(())
}

/// The format is read first, so that a newer file is called that, and not malformed.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }
    let Header { format } = from_yaml(text)?;
    ensure!(format == FORMAT, "it has format {format}, and this opengame reads format {FORMAT}");
    from_yaml(text)
}

fn from_yaml<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_saphyr::from_str(text).map_err(|error| anyhow::anyhow!("{}", error.without_snippet()))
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
                Err(error) => {
                    let message = format!("{} was skipped: {error:#}", self.path(kind, &id).display());
                    damaged.push(Finding::note("damaged-skill", message));
                }
            }
        }
        entries
    }

    pub fn put(&self, kind: Kind, id: &str, entry: &impl Serialize) -> Result<()> {
        self.put_text(kind, id, &serde_saphyr::to_string(entry)?)
    }

    pub fn put_text(&self, kind: Kind, id: &str, text: &str) -> Result<()> {
        ensure!(text.len() as u64 <= MAX_FILE_BYTES, "it is larger than the limit of {} MB", MAX_FILE_BYTES >> 20);
        let path = self.path(kind, id);
        write_whole(&path, text.as_bytes())
    }

    /// Held from a writer's first read to its last write. It waits for other runs.
    pub fn lock(&self) -> Result<File> {
        let open = || {
            fs::create_dir_all(&self.0)?;
            let lock = File::options().append(true).create(true).open(self.0.join("lock"))?;
            lock.lock().map(|()| lock)
        };
        open().with_context(|| format!("cannot write in {}", self.0.display()))
    }
}
