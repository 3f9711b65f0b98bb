//! Which of a design's assets are worth paying a model for.

use super::{Painting, PaintingKind};
use crate::folder::Folder;
use crate::subject::{Picture, depict};
use crate::{audio, scenery, sprite, style};
use anyhow::Result;
use opengame_design::{Design, Mood, View, json_name};
use std::path::Path;

/// All that could be painted, done or not. Plain shapes, unused tiles and whatever the user supplied are left out.
pub fn wanted_paintings(design: &Design, game_dir: &Path) -> Result<Vec<Painting>> {
    let folder = Folder::open(game_dir)?;
    let view = design.look.view;
    let mut wanted = Vec::new();
    for (key, sprite) in &design.assets.sprites {
        let picture = depict(&sprite.subject)?.filter(|found| found.fits).map(|found| found.picture);
        let is_supplied =
            folder.was_replaced(&format!("sprites/{key}.png")) || game_dir.join(sprite::drawing_path(key)).exists();
        if is_supplied || matches!(picture, Some(Picture::Shape(_))) {
            continue;
        }
        let is_hero = design.look.cast.first() == Some(key);
        let is_animated = view != View::Flat
            && sprite::is_small_enough_to_pose(sprite.size)
            && design.entities.values().any(|entity| entity.sprite == *key)
            && picture.map_or(is_hero, |picture| sprite::is_alive(&picture));
        let mut painting = Painting::sprite(design, key, sprite);
        painting.frames.retain(|frame| match frame.kind {
            PaintingKind::Frame { pose: "move", .. } => is_animated,
            PaintingKind::Frame { pose: "jump", .. } => is_animated && is_hero && view == View::Side,
            _ => is_animated && is_hero,
        });
        wanted.push(painting);
    }
    for setting in style::settings_of(design) {
        let name = json_name(setting);
        if !scenery::has_own_backdrop(setting, &folder) {
            wanted.push(Painting::backdrop(design, setting));
        }
        for (key, tile) in &design.assets.tiles {
            let mut cells =
                design.levels.iter().filter(|it| design.setting_of(it) == setting).flat_map(|it| it.cells());
            let is_used = cells.any(|(_, _, mark)| design.legend.get(&mark) == Some(key));
            if is_used && !folder.was_replaced(&format!("tiles/{name}.{key}.png")) {
                wanted.push(Painting::texture(design, setting, key, tile));
            }
        }
    }
    if design.look.mood != Mood::Silent && !game_dir.join(audio::MUSIC_FILE).exists() {
        wanted.push(Painting::music(design));
    }
    Ok(wanted)
}
