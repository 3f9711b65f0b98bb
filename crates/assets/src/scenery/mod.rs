//! What each setting looks like: its backdrop, its terrain and its decorations.

mod backdrop;
pub mod blob;
mod floor;
mod terrain;

use crate::book::Book;
use crate::canvas::{self, FLAT_COLORS, MOST_COLORS, Transform, Vector};
use crate::color::{Color, paint};
use crate::folder::{Asset, Folder};
use crate::own::{self, Kind};
use crate::painted::{Found, Painting, seamless};
use crate::style::{self, Style};
use anyhow::Result;
use indexmap::IndexMap;
use opengame_design::{Collision, Design, Material, SCREEN, Setting, Tile, View, json_name};
use rayon::prelude::*;
use terrain::Terrain;

static MOTIFS: Book = Book::new(include_str!("../../art/motifs.txt"));

const DECORATION_SIZE: [u32; 2] = [36, 28];
/// Twice the size at which the kit shows them on a tile.
const ORNAMENT_SIZE: [u32; 2] = [80, 88];

pub type Sceneries = IndexMap<Setting, Scenery>;

pub struct Scenery {
    pub sky: Color,
    pub layers: Vec<Layer>,
    pub tilesets: IndexMap<String, Asset>,
    pub decorations: Vec<Asset>,
    /// By image key: what boards and battlefields are built from.
    pub furniture: Vec<(String, Asset)>,
}

pub struct Layer {
    pub asset: Asset,
    pub parallax: f64,
    pub scale: f64,
}

pub fn make_all(design: &Design, folder: &Folder) -> Result<Sceneries> {
    let settings = Vec::from_iter(style::settings_of(design));
    // With more settings than this, backdrops are drawn at half size to keep the game small.
    let most_sharp = match design.look.view {
        _ if style::is_crowded(design) => 1,
        View::Flat => 2,
        View::Side | View::Top => 3,
    };
    let scale = if settings.len() > most_sharp { 2 } else { 1 };
    let made = settings.into_par_iter().map(|setting| {
        let view = design.look.view;
        let (layers, tilesets) =
            rayon::join(|| layers(design, setting, scale, folder), || tilesets(design, setting, folder));
        let sky = if view == View::Side {
            style::recipe_of(setting).color("sky")
        } else {
            style::backdrop_color(setting, view)
        };
        let decorations = decorations(design, setting, folder)?;
        let tilesets = tilesets?;
        let mut furniture = furniture(design, setting, folder)?;
        if view == View::Flat {
            for (key, _) in tilesets.iter().filter(|(_, asset)| scale == 1 && asset.own.is_none()) {
                let image = format!("large:tiles:{}:{key}", json_name(setting));
                furniture.push((image, tileset(design, setting, key, 2, folder)?));
            }
        }
        Ok((setting, Scenery { sky, layers: layers?, tilesets, decorations, furniture }))
    });
    Ok(made.collect::<Result<Vec<_>>>()?.into_iter().collect())
}

fn layers(design: &Design, setting: Setting, scale: u32, folder: &Folder) -> Result<Vec<Layer>> {
    let (view, seed) = (design.look.view, design.origin.seed);
    if let Some(painted) = Painting::backdrop(design, setting).find(folder)
        && !has_own_backdrop(setting, folder)
    {
        return Ok(vec![painted_layer(painted, setting, view, folder)?]);
    }
    let layers = backdrop::plans(setting, view).into_par_iter().enumerate().map(|(number, plan)| {
        let path = format!("backdrops/{}.{number}.png", json_name(setting));
        // Only the sky has wide gradients.
        let colors = if scale > 1 && number > 0 { FLAT_COLORS } else { MOST_COLORS };
        let draw = || canvas::png(plan.render(u64::from(seed) * 8 + number as u64, scale)?, colors);
        let asset = folder.supply(&path, Kind::Picture, &format!("{view:?} {seed} {scale}"), draw)?;
        let scale = match asset.own {
            // The user's landscape spans the screen, whatever its size.
            Some(checksum) if view == View::Side => {
                let width = || Ok(own::picture(&folder.locate(&asset.path))?.width());
                f64::from(SCREEN[0]) / f64::from(folder.remember::<u32>(format!("width of {checksum}"), width)?)
            }
            _ => f64::from(scale),
        };
        Ok(Layer { asset, parallax: plan.parallax, scale })
    });
    layers.collect()
}

pub fn has_own_backdrop(setting: Setting, folder: &Folder) -> bool {
    (0..3).any(|number| folder.was_replaced(&format!("backdrops/{}.{number}.png", json_name(setting))))
}

/// It is toned towards the colour that outlines and text were chosen to stand out from.
fn painted_layer(painted: Found, setting: Setting, view: View, folder: &Folder) -> Result<Layer> {
    let (size, repeats, toning, parallax) = match view {
        View::Side => (SCREEN, [true, false], 0.2, 0.15),
        View::Top => ([768; 2], [true; 2], 0.45, 1.0),
        View::Flat => (SCREEN, [false; 2], 0.55, 0.0),
    };
    let tone = style::backdrop_color(setting, view);
    let draw = || canvas::png(seamless::tile(&painted.picture()?, size, repeats, tone, toning)?, MOST_COLORS);
    let path = format!("backdrops/{}.0.png", json_name(setting));
    let asset = folder.supply(&path, Kind::Picture, &format!("{view:?} {}", painted.checksum), draw)?;
    folder.credit(painted.credit);
    Ok(Layer { asset, parallax, scale: 1.0 })
}

pub fn terrain_color(design: &Design, setting: Setting, tile: &Tile) -> Color {
    Terrain::of(tile, setting, design.look.view, Style::of(design).ink).body
}

fn tilesets(design: &Design, setting: Setting, folder: &Folder) -> Result<IndexMap<String, Asset>> {
    let keys = Vec::from_iter(design.assets.tiles.keys()).into_par_iter();
    let tiles = keys.map(|key| Ok((key.clone(), tileset(design, setting, key, 1, folder)?)));
    Ok(tiles.collect::<Result<Vec<_>>>()?.into_iter().collect())
}

/// With a `detail` of 2 it is twice the size, for boards whose cells are larger than a tile.
fn tileset(design: &Design, setting: Setting, key: &str, detail: u32, folder: &Folder) -> Result<Asset> {
    let tile = &design.assets.tiles[key];
    let terrain = Terrain::of(tile, setting, design.look.view, Style::of(design).ink).with_detail(detail);
    let path = format!("tiles/{}.{key}{}.png", json_name(setting), if detail > 1 { ".large" } else { "" });
    let painted = Painting::texture(design, setting, key, tile).find(folder);
    let recipe = format!("{terrain:?} {:?}", painted.as_ref().map(|found| found.checksum));
    let colors = if painted.is_some() { MOST_COLORS } else { FLAT_COLORS };
    let draw = || canvas::png(terrain.render(painted.as_ref().map(Found::picture).transpose()?)?, colors);
    let asset = folder.supply(&path, Kind::PictureOfSize(blob::SHEET.map(|side| side * detail)), &recipe, draw)?;
    if let Some(painted) = painted.filter(|_| asset.own.is_none()) {
        folder.credit(painted.credit);
    }
    Ok(asset)
}

fn furniture(design: &Design, setting: Setting, folder: &Folder) -> Result<Vec<(String, Asset)>> {
    let (name, recipe, ink) = (json_name(setting), style::recipe_of(setting), Style::of(design).ink);
    let ground = Tile { material: Material::Ground, collision: Collision::Solid, color: None };
    let mound = floor::mound(recipe, Terrain::of(&ground, setting, View::Side, ink).body, ink);
    let kinds = if design.look.view == View::Flat { floor::CELL_KINDS } else { 0 };
    let cells = (0..kinds).map(|kind| (format!("cell{kind}"), floor::cell(recipe, kind), [floor::CELL; 2]));
    let pieces = cells.chain([("mound".into(), mound, floor::MOUND)]).map(|(piece, svg, size)| {
        let draw = || canvas::png(Vector::parse(&svg)?.render(size, Transform::identity())?, FLAT_COLORS);
        let asset = folder.supply(&format!("floors/{name}.{piece}.png"), Kind::Picture, &svg, draw)?;
        Ok((format!("floor:{name}:{piece}"), asset))
    });
    pieces.collect()
}

/// From the side they have no outline, which tells the player that they cannot be touched. From above they are on walls.
fn decorations(design: &Design, setting: Setting, folder: &Folder) -> Result<Vec<Asset>> {
    let is_side = design.look.view == View::Side;
    let (key, size) = if is_side { ("decorations", DECORATION_SIZE) } else { ("ornaments", ORNAMENT_SIZE) };
    let decorations = style::recipe_of(setting).list(key).enumerate().map(|(number, entry)| {
        let svg = if is_side { tinted_motif(entry, 0.16) } else { outlined_motif(entry, Style::of(design).ink, 4.5) };
        folder.supply(&format!("decorations/{}.{number}.png", json_name(setting)), Kind::Picture, &svg, || {
            let vector = Vector::parse(&svg)?;
            let placing = canvas::fit(vector.probe()?.1, canvas::area(size, 0.0)?, 1.0);
            canvas::png(vector.render(size, placing)?, FLAT_COLORS)
        })
    });
    decorations.collect()
}

/// The outline is the motif in one colour, shifted eight ways.
fn outlined_motif(entry: &str, line: Color, width: f32) -> String {
    let shape = tinted_motif(&format!("{}{line}{line}", entry.split('#').next().unwrap_or(entry)), 0.0);
    let shifted = (0..8u8).map(|step| {
        let (down, across) = (f32::from(step) * std::f32::consts::FRAC_PI_4).sin_cos();
        format!(r#"<g transform="translate({:.1} {:.1})">{shape}</g>"#, across * width, down * width)
    });
    shifted.chain([tinted_motif(entry, 0.16)]).collect()
}

/// Draws `name#main` or `name#main#second`.
fn tinted_motif(entry: &str, step: f32) -> String {
    let mut pieces = entry.split('#');
    let svg = MOTIFS.svg(pieces.next().unwrap_or_default());
    let mut colors = pieces.map(|digits| Color::of(&format!("#{digits}")));
    let main = colors.next().unwrap_or(Color::WHITE);
    paint(&svg, &[('a', main), ('b', colors.next().unwrap_or(main.darker(step)))], step)
}
