//! The repository's kit, read without the crates that would make this build slow.

use opengame_design::{Catalog, Starter};
use opengame_offline::Pattern;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use walkdir::WalkDir;

pub static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
    let family = |dir: PathBuf| (name_of(&dir), serde_json::from_str(&text_of(&dir.join("family.json"))).unwrap());
    Catalog(folders_with("family.json").map(family).collect())
});

pub static PATTERNS: LazyLock<Vec<Pattern>> = LazyLock::new(|| {
    let starter = |dir: PathBuf| {
        let files = WalkDir::new(&dir).into_iter().flatten().filter(|entry| entry.file_type().is_file());
        let files = files.map(|it| (it.path().strip_prefix(&dir).unwrap().display().to_string(), text_of(it.path())));
        Starter { family: name_of(dir.ancestors().nth(2).unwrap()), name: name_of(&dir), files: files.collect() }
    };
    Pattern::all(folders_with("starter.json").map(starter).collect()).unwrap()
});

fn folders_with(file: &str) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../kit")).sort_by_file_name().into_iter();
    entries.flatten().map(walkdir::DirEntry::into_path).filter(move |path| path.join(file).is_file())
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap().display().to_string()
}

fn text_of(path: &Path) -> String {
    opengame_files::read_text(path, 1 << 20).unwrap()
}
