//! Sprites: from a subject to its still picture, its poses and its portrait for the title screen.

mod drawing;
mod finish;
mod hat;
mod rig;
mod shape;
mod source;
mod svg;

use crate::canvas::{self, FLAT_COLORS, MOST_COLORS};
use crate::folder::{Asset, Folder};
use crate::own::{self, Kind};
use crate::style::{self, Style};
use anyhow::Result;
use indexmap::IndexMap;
use opengame_design::{DESIGN_FILE, Design, Sprite, View};
use opengame_finding::Finding;
use rayon::prelude::*;
use source::Source;
use std::cell::OnceCell;
use std::collections::hash_map::{Entry, HashMap};

pub use drawing::{PROPS, is_alive};
pub use rig::{FIGURES, hat_of, is_kin, is_role};
pub use shape::SHAPES;
pub use source::drawing_path;
pub use svg::SVG_RULES;

const PORTRAIT_HEIGHT: u32 = 256;
const WIDEST_PORTRAIT: u32 = 384;
/// Seven more frames of anything larger would take too much of the game's size.
const MOST_POSED_PIXELS: u32 = 160 * 160;
/// In the flat view any sprite may be drawn large, and so many get a portrait.
const MOST_FLAT_PORTRAITS: usize = 48;

pub struct SpriteFiles {
    pub still: Asset,
    pub portrait: Option<Asset>,
    pub poses: IndexMap<&'static str, Vec<Asset>>,
}

struct Uses {
    portrait: Option<[u32; 2]>,
    moves: bool,
    /// Whether its large pictures get a full palette, without which their shading shows as bands.
    is_featured: bool,
}

pub fn make_all(design: &Design, folder: &Folder) -> Result<IndexMap<String, SpriteFiles>> {
    let style = Style::of(design);
    let sprites: Vec<_> = design.assets.sprites.iter().collect();
    let made = sprites.into_par_iter().enumerate().map(|(number, (key, sprite))| {
        let speaks =
            design.entities.values().any(|entity| entity.sprite == *key && entity.behaviours.contains_key("talk"));
        let is_cast = design.look.cast.contains(key);
        let portrait = if is_cast || speaks {
            Some(portrait_size(sprite.size, PORTRAIT_HEIGHT))
        } else {
            let height = if style::is_crowded(design) { sprite.size[1] * 2 } else { PORTRAIT_HEIGHT };
            let size = portrait_size(sprite.size, height.clamp(PORTRAIT_HEIGHT / 2, PORTRAIT_HEIGHT));
            let would_blur = size[1] > sprite.size[1];
            (design.look.view == View::Flat && would_blur && number < MOST_FLAT_PORTRAITS).then_some(size)
        };
        // Only entities strike poses, and in the flat view most sprites are just drawn.
        let moves = design.look.view != View::Flat || design.entities.values().any(|entity| entity.sprite == *key);
        let is_featured = is_cast && !style::is_crowded(design);
        let source = Source::of(design, key, sprite, folder)?;
        Ok((key.clone(), make(key, sprite, &source, Uses { portrait, moves, is_featured }, &style, folder)?))
    });
    report_stray_drawings(design, folder);
    Ok(made.collect::<Result<Vec<_>>>()?.into_iter().collect())
}

pub fn is_small_enough_to_pose([width, height]: [u32; 2]) -> bool {
    width * height <= MOST_POSED_PIXELS
}

fn make(
    key: &str,
    sprite: &Sprite,
    source: &Source,
    Uses { portrait, moves, is_featured }: Uses,
    style: &Style,
    folder: &Folder,
) -> Result<SpriteFiles> {
    let recipe = format!("{} {:?}", source.recipe(), (sprite.size, style));
    let drawing = OnceCell::new();
    let supply = |path: String, frame: usize, size: [u32; 2]| {
        let is_rich = matches!(source, Source::Painted(_)) || (is_featured && size[1] > PORTRAIT_HEIGHT / 2);
        let colors = if is_rich { MOST_COLORS } else { FLAT_COLORS };
        folder.supply(&path, Kind::Picture, &format!("{recipe} {size:?} {colors}"), || {
            let drawing = match drawing.get() {
                Some(drawing) => drawing,
                None => source.drawing(sprite.size, style).map(|new| drawing.get_or_init(|| new))?,
            };
            canvas::png(drawing.render(frame, size, style)?, colors)
        })
    };

    let still = supply(format!("sprites/{key}.png"), 0, sprite.size)?;
    let portrait_path = format!("cast/{key}.png");
    if still.own.is_some() {
        let portrait = portrait.map(|size| scaled_copy(&still, &portrait_path, size, folder)).transpose()?;
        return Ok(SpriteFiles { still: fitted(still, sprite.size, folder)?, portrait, poses: [].into() });
    }
    if let Source::Stock(depiction) = source
        && !depiction.fits
    {
        let (subject, stand_in) = (&sprite.subject, depiction.picture.name().replace('-', " "));
        let message = format!(
            "No picture fits {subject:?}, so the sprite `{key}` shows \"{stand_in}\". \
             Drawing it as {} mends that, as does naming a more common thing.",
            drawing_path(key)
        );
        folder.report(Finding::note("stand-in-sprite", message).in_file(DESIGN_FILE));
    }
    let mut poses = IndexMap::<_, Vec<_>>::new();
    let mut drawn = HashMap::from([(0, still.clone())]);
    for (pose, frame) in source.poses().into_iter().filter(|_| moves && is_small_enough_to_pose(sprite.size)) {
        let frames = poses.entry(pose).or_default();
        if let Entry::Vacant(slot) = drawn.entry(frame) {
            let asset = supply(format!("poses/{key}.{pose}.{}.png", frames.len()), frame, sprite.size)?;
            slot.insert(fitted(asset, sprite.size, folder)?);
        }
        frames.push(drawn[&frame].clone());
    }
    let portrait = portrait.map(|size| supply(portrait_path, 0, size)).transpose()?;
    source.credits(key).into_iter().for_each(|credit| folder.credit(credit));
    Ok(SpriteFiles { still, portrait, poses })
}

/// A misspelt name would otherwise fail in silence.
fn report_stray_drawings(design: &Design, folder: &Folder) {
    for entry in std::fs::read_dir(folder.game_dir().join("art")).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if let Some(key) =
            name.strip_suffix(".svg").filter(|key| !key.starts_with('.') && !design.assets.sprites.contains_key(*key))
        {
            let meant = opengame_finding::nearest(key, design.assets.sprites.keys().map(String::as_str));
            let advice = meant.map(|meant| format!(" Did you mean `{meant}`?")).unwrap_or_default();
            let message = format!("art/{name} is not used, because the design has no sprite `{key}`.{advice}");
            folder.report(Finding::note("unused-drawing", message).in_file(drawing_path(key)));
        }
    }
}

fn portrait_size([width, height]: [u32; 2], tallest: u32) -> [u32; 2] {
    let scale = (tallest as f32 / height as f32).min(WIDEST_PORTRAIT as f32 / width as f32);
    [width, height].map(|side| ((side as f32 * scale).round() as u32).max(4))
}

/// The user's picture at the design's size, which the hit box follows.
fn fitted(asset: Asset, size: [u32; 2], folder: &Folder) -> Result<Asset> {
    match asset.own {
        Some(_) => scaled_copy(&asset, &format!("fitted/{}", asset.path), size, folder),
        None => Ok(asset),
    }
}

fn scaled_copy(original: &Asset, path: &str, size: [u32; 2], folder: &Folder) -> Result<Asset> {
    folder.supply(path, Kind::PictureOfSize(size), &format!("{original:?} {size:?}"), || {
        let picture = own::picture(&folder.locate(&original.path))?;
        let is_right = [picture.width(), picture.height()] == size;
        canvas::exact_png(if is_right { picture } else { canvas::resized(&picture, size)? }, None)
    })
}
