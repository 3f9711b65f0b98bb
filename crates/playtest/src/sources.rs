//! A game's own code as text, to learn what it could do that no play has shown.

use std::fs;
use std::path::Path;

const MOST_BYTES: u64 = 32 << 20;

/// Every script and page under a folder, in lower case, except Phaser itself.
pub fn read(folder: &Path) -> String {
    let mut text = String::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if name.starts_with('.') || name == "node_modules" || is_engine(&name) {
            continue;
        }
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            text += &read(&entry.path());
        } else if [".ts", ".js", ".mjs", ".html"].iter().any(|ending| name.ends_with(ending)) {
            let bytes = opengame_files::read_bytes(&entry.path(), MOST_BYTES).unwrap_or_default();
            text += &opengame_files::decode(&bytes)
                .unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into())
                .to_lowercase();
        }
    }
    text
}

fn is_engine(name: &str) -> bool {
    ["phaser.js", "phaser.min.js", "phaser.esm.js", "phaser.esm.min.js"].contains(&name)
}
