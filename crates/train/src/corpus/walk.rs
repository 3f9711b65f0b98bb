//! The files of a folder, in order, each with what the folders above it say about it.

use super::licence;
use opengame_files::read_text;
use serde_json::Value;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const VENDORED: [&str; 12] = [
    "node_modules",
    "bower_components",
    "vendor",
    "vendors",
    "third_party",
    "third-party",
    "thirdparty",
    "libs",
    "dist",
    "build",
    "coverage",
    "generated",
];
const MOST_BYTES_READ: u64 = 1 << 20;

pub struct Entry {
    pub file: PathBuf,
    pub source: String,
    pub path: String,
    pub folder: Folder,
}

#[derive(Clone, Default)]
pub struct Folder {
    licence_file: Option<String>,
    package_licence: Option<String>,
    pub uses_phaser: bool,
}

impl Folder {
    /// A licence file wins, since `npm init` writes "ISC" without anyone choosing it.
    pub fn licence(&self) -> &str {
        self.licence_file.as_deref().or(self.package_licence.as_deref()).unwrap_or(licence::UNKNOWN)
    }

    fn enter(&self, dir: &Path) -> Self {
        let read = |file: PathBuf| file.is_file().then(|| read_text(&file, MOST_BYTES_READ).unwrap_or_default());
        let [package, page] = ["package.json", "index.html"].map(|name| read(dir.join(name)).unwrap_or_default());
        let files = std::fs::read_dir(dir).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut licences: Vec<_> =
            files.filter(|file| licence::is_file(file)).filter_map(read).map(|text| licence::of_text(&text)).collect();
        licences.sort_unstable();
        licences.dedup();
        let declared =
            serde_json::from_str::<Value>(&package).unwrap_or_default()["license"].as_str().map(String::from);
        Self {
            licence_file: (!licences.is_empty()).then(|| licences.join(" AND ")).or_else(|| self.licence_file.clone()),
            package_licence: declared.or_else(|| self.package_licence.clone()),
            uses_phaser: self.uses_phaser || [package, page].iter().any(|text| text.to_lowercase().contains("phaser")),
        }
    }

    /// For a folder within a repository, such as its `src`.
    fn above(root: &Path) -> Self {
        let top = root.ancestors().position(|dir| dir.join(".git").exists()).unwrap_or_default();
        let parents: Vec<_> = root.ancestors().skip(1).take(top).collect();
        parents.iter().rev().fold(Self::default(), |folder, dir| folder.enter(dir))
    }
}

/// An error is the reason that an entry is left out. Links are not followed.
pub fn entries<'a>(root: &'a Path, out: &'a Path) -> impl Iterator<Item = Result<Entry, &'static str>> + 'a {
    let source = root.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut folders = vec![Folder::above(root)];
    let mut walk = WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(move |entry| {
        entry.path() != out && (entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b"."))
    });
    std::iter::from_fn(move || {
        loop {
            let Ok(entry) = walk.next()? else { return Some(Err("unreadable")) };
            folders.truncate(entry.depth() + 1);
            let folder = folders.last()?;
            if entry.file_type().is_file() {
                let path = entry.path().strip_prefix(root).ok()?.to_string_lossy().replace('\\', "/");
                return Some(Ok(Entry {
                    file: entry.into_path(),
                    source: source.clone(),
                    path,
                    folder: folder.clone(),
                }));
            }
            if !entry.file_type().is_dir() {
                return Some(Err("link or special file"));
            }
            if entry.depth() > 0 && VENDORED.iter().any(|name| entry.file_name().eq_ignore_ascii_case(name)) {
                walk.skip_current_dir();
                return Some(Err("vendored folder"));
            }
            folders.push(folder.enter(entry.path()));
        }
    })
}
