//! Pictures, tiles, maps, sounds and fonts for a design.

mod audio;
mod book;
mod canvas;
mod color;
mod credit;
mod folder;
mod font;
mod forget;
mod ledger;
mod manifest;
mod map;
mod own;
mod painted;
mod palette;
mod scenery;
mod sheet;
mod sources;
mod sprite;
mod style;
mod subject;

use anyhow::Result;
use folder::Folder;
use manifest::Manifest;
use opengame_design::Design;
use opengame_finding::Finding;
use std::path::Path;

pub use audio::{ABC_RULES, check_abc};
pub use forget::forget;
pub use map::adopt_maps;
pub use own::{fault_of_own, own_files};
pub use painted::{Painting, PaintingKind, SPRITE_BACKGROUND, wanted_paintings};
pub use sheet::{contact_sheet, labelled_sheet};
pub use sources::{COMMON_PACKAGES, LATIN_FONT};
pub use sprite::SVG_RULES;
pub use subject::find_subject;

/// Brings `assets/` and `CREDITS.md` up to date with the design, remaking only what changed.
pub fn make(design: &Design, game_dir: &Path) -> Result<Vec<Finding>> {
    let folder = Folder::open(game_dir)?;
    let ((sprites, fonts), (sceneries, sounds)) = rayon::join(
        || rayon::join(|| sprite::make_all(design, &folder), || font::make_all(design, game_dir, &folder)),
        || rayon::join(|| scenery::make_all(design, &folder), || audio::make_sounds(design, &folder)),
    );
    let (sprites, sceneries) = (sprites?, sceneries?);
    let maps = map::make_all(design, &sceneries, &folder)?;
    let music = audio::make_music(design, &folder)?;
    let (credits, own_credits) = (folder.credits(), credit::of_the_user(&folder));
    Manifest { design, sprites, sceneries, sounds: sounds?, music, fonts: fonts?, maps, credits, own_credits }
        .write(game_dir)?;
    folder.close()
}
