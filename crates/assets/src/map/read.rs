//! Reads a map that Tiled saved back into ASCII rows.

use anyhow::{Context, Result, anyhow, bail, ensure};
use opengame_design::Design;
use std::io::{self, Cursor};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use tiled::{Layer, LayerType, Loader, Map, ObjectShape, TileLayer};

const MOST_CELLS: u64 = 1 << 20;
/// The library unpacks and recurses without limit, and deflate can grow a thousandfold.
const MOST_PACKED_BYTES: usize = 32 << 10;
const MOST_GROUPS: usize = 32;
const NAME: &str = "map.tmx";

/// A tile is named by its tileset, and an entity by its object's name or class.
pub fn rows(design: &Design, tmx: &str) -> Result<Vec<String>> {
    let map = load(tmx)?;
    ensure!(!map.infinite(), "is an infinite map");
    let count = u64::from(map.width) * u64::from(map.height);
    ensure!((1..=MOST_CELLS).contains(&count), "is empty or has over a million cells");
    let mut cells = vec!['.'; count as usize];
    for layer in map.layers() {
        add_layer(&mut cells, layer, &map, design)?;
    }
    Ok(cells.chunks(map.width as usize).map(String::from_iter).collect())
}

fn load(tmx: &str) -> Result<Map> {
    let packed = tmx.split("compression=").skip(1).map(|rest| rest.find("</").unwrap_or(rest.len()));
    ensure!(packed.sum::<usize>() <= MOST_PACKED_BYTES, "has over 32 KB of compressed layers; save them as CSV");
    ensure!(tmx.matches("<group").count() <= MOST_GROUPS, "has over {MOST_GROUPS} groups of layers");
    let bytes = tmx.as_bytes().to_vec();
    let only_the_map = move |path: &Path| match path == Path::new(NAME) {
        true => Ok(Cursor::new(bytes.clone())),
        false => Err(io::Error::from(io::ErrorKind::NotFound)),
    };
    Loader::with_reader(only_the_map).load_tmx_map(NAME).map_err(|error| match error {
        tiled::Error::ResourceLoadingError { path, .. } => anyhow!("refers to {path:?}; embed that in the map"),
        tiled::Error::InvalidEncodingFormat { .. } => anyhow!("has layers that are not CSV, base64, zlib or gzip"),
        other => anyhow!("is not a whole Tiled map ({other})"),
    })
}

fn add_layer(cells: &mut [char], layer: Layer, map: &Map, design: &Design) -> Result<()> {
    let mark_of = |name: &str| {
        let entry = design.legend.iter().find(|(_, meaning)| *meaning == name);
        entry.map(|(mark, _)| *mark).with_context(|| format!("uses {name:?}, which is not in the legend"))
    };
    let (columns, rows) = (map.width as i32, map.height as i32);
    match layer.layer_type() {
        LayerType::Tiles(TileLayer::Finite(tiles)) => {
            // The library has no way to ask how many tiles a layer holds, and panics past the last.
            let is_whole = || catch_unwind(AssertUnwindSafe(|| tiles.get_tile(columns - 1, rows - 1))).is_ok();
            let fits = (tiles.width(), tiles.height()) == (map.width, map.height) && is_whole();
            ensure!(fits, "has a layer that is not the map's size");
            for (at, cell) in (0..).zip(cells) {
                if let Some(tile) = tiles.get_tile(at % columns, at / columns) {
                    *cell = mark_of(&tile.get_tileset().name)?;
                }
            }
        }
        LayerType::Tiles(TileLayer::Infinite(_)) => bail!("is an infinite map"),
        LayerType::Objects(objects) => {
            for object in objects.objects() {
                let (width, height) = match object.shape {
                    ObjectShape::Rect { width, height } | ObjectShape::Ellipse { width, height } => (width, height),
                    _ => (0.0, 0.0),
                };
                // A tile object is placed by its bottom edge, and any other by its top.
                let middle = object.y + height * if object.tile_data().is_some() { -0.5 } else { 0.5 };
                let (column, row) = ((object.x + width / 2.0) / map.tile_width as f32, middle / map.tile_height as f32);
                let is_inside = (0.0..columns as f32).contains(&column) && (0.0..rows as f32).contains(&row);
                ensure!(is_inside, "has the object {:?} outside the map", object.name);
                cells[row as usize * columns as usize + column as usize] =
                    mark_of(&object.name).or_else(|unknown| mark_of(&object.user_type).or(Err(unknown)))?;
            }
        }
        LayerType::Group(group) => group.layers().try_for_each(|inner| add_layer(cells, inner, map, design))?,
        LayerType::Image(_) => {}
    }
    Ok(())
}
