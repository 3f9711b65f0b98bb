//! Clears the way for assets to be made afresh.

use crate::folder::Folder;
use crate::{own, painted};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::Path;

/// Paintings were paid for, so they are moved here and not deleted.
const SET_ASIDE: &str = ".opengame/forgotten";

/// Drops what was generated or painted for a sprite, tile, sound, level, setting or `"music"`, or with no `key` for
/// everything. The user's own files and `art/` stay.
pub fn forget(game_dir: &Path, key: Option<&str>) -> Result<()> {
    let is_meant = |path: &str| {
        // Only a tile set's name has a key in second place, after its setting.
        let names = if path.contains("tiles/") { 2 } else { 1 };
        key.is_none_or(|key| path.rsplit('/').next().unwrap_or(path).split('.').take(names).any(|name| name == key))
    };
    let mut is_known = matches!(key, None | Some("music"));
    let folder = Folder::open(game_dir)?;
    for path in folder.generated().filter(|path| is_meant(path)) {
        is_known = true;
        folder.remove_if_ours(path)?;
    }
    let entries = walkdir::WalkDir::new(game_dir.join(painted::DIR)).follow_root_links(false).into_iter().flatten();
    for entry in entries.filter(|entry| entry.file_type().is_file()) {
        let path = entry.path().strip_prefix(game_dir)?.to_string_lossy().replace('\\', "/");
        if is_meant(&path) {
            is_known = true;
            let aside = format!("{SET_ASIDE}/{path}");
            ensure!(own::is_confined(game_dir, &aside), "{aside} leads out of the game's folder");
            let first = game_dir.join(aside);
            let numbered = (2..).map(|number| {
                first.with_extension(format!("{number}.{}", first.extension().unwrap_or_default().display()))
            });
            let aside = [first.clone()].into_iter().chain(numbered).find(|it| !it.exists()).unwrap_or_default();
            (aside.parent().map_or(Ok(()), fs::create_dir_all))
                .and_then(|()| fs::rename(entry.path(), &aside))
                .with_context(|| format!("could not set {path} aside"))?;
        }
    }
    ensure!(is_known, "the game has no asset `{}`", key.unwrap_or_default());
    Ok(())
}
