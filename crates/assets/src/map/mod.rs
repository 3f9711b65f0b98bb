//! Each level's ASCII map as a Tiled JSON map, and back again once the user has edited it.

mod saved;

use crate::folder::Folder;
use crate::scenery::{Sceneries, Scenery, blob};
use anyhow::Result;
use indexmap::IndexMap;
use opengame_design::{Design, Level, TILE};
use opengame_finding::Finding;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::path::Path;

/// Replaces each level's map with the user's `assets/maps/ID.tmx` or edited `ID.json`, and says whether the design changed.
///
/// A game is played from its design, so call this before checking one. [`crate::make`] reports unusable maps,
/// and refuses a folder that cannot be opened.
pub fn adopt_maps(design: &mut Design, game_dir: &Path) -> bool {
    let Ok(folder) = Folder::open(game_dir) else { return false };
    let mut changed = false;
    for index in 0..design.levels.len() {
        let level = &design.levels[index];
        let replaced = Some(path_of(level)).filter(|path| folder.was_replaced(path));
        if let Some(path) = saved_as_tmx(level, &folder).or(replaced)
            && let Ok(Some(rows)) = edited_rows(design, level, &folder.locate(&path))
        {
            design.levels[index].map = rows;
            changed = true;
        }
    }
    changed
}

/// Level id to the path of its map.
pub fn make_all(design: &Design, sceneries: &Sceneries, folder: &Folder) -> Result<IndexMap<String, String>> {
    let mut maps = IndexMap::new();
    for level in design.levels.iter().filter(|level| level.size().0 > 0) {
        let scenery = &sceneries[&design.setting_of(level)];
        let path = path_of(level);
        let recipe = format!("{:?}", (&level.map, &design.legend, &scenery.tilesets));
        let own = folder.refresh(&path, &recipe, || Ok(serde_json::to_vec(&tiled(design, level, scenery))?))?;
        if let Some(read) = saved_as_tmx(level, folder).or(own.map(|_| path.clone())) {
            let fault = match edited_rows(design, level, &folder.locate(&read)) {
                Ok(rows) => rows.map(|_| "differs from the level's map".to_owned()),
                Err(fault) => Some(format!("{fault:#}")),
            };
            if let Some(fault) = fault {
                let message = format!("assets/{read} {fault}, so the level is played from game.json.");
                folder.report(Finding::warning("unusable-asset", message).in_file(format!("assets/{read}")));
                continue;
            }
        }
        maps.insert(level.id.clone(), path);
    }
    Ok(maps)
}

fn path_of(level: &Level) -> String {
    format!("maps/{}.json", level.id)
}

fn saved_as_tmx(level: &Level, folder: &Folder) -> Option<String> {
    Some(format!("maps/{}.tmx", level.id)).filter(|path| folder.locate(path).exists())
}

/// The rows of a map file, unless they mean the same as the level's own.
fn edited_rows(design: &Design, level: &Level, file: &Path) -> Result<Option<Vec<String>>> {
    let text = crate::own::text(file)?;
    let is_tmx = file.extension().is_some_and(|extension| extension == "tmx");
    let map = if is_tmx { saved::rows_of_tmx(design, &text)? } else { saved::rows_of_json(design, &text)? };
    let edited = Level { map, ..level.clone() };
    let meaning = |(column, row, mark)| (column, row, design.legend.get(&mark));
    let is_same = edited.size() == level.size() && edited.cells().map(meaning).eq(level.cells().map(meaning));
    Ok((!is_same).then_some(edited.map))
}

fn tiled(design: &Design, level: &Level, scenery: &Scenery) -> Value {
    let (columns, rows) = level.size();
    let first_id = |tileset: usize| 1 + tileset * blob::SLOTS;
    let mut tiles = HashMap::new();
    let mut objects = Vec::new();
    for (column, row, mark) in level.cells() {
        let Some(name) = design.legend.get(&mark) else { continue };
        if let Some(tileset) = scenery.tilesets.get_index_of(name) {
            tiles.insert((column, row), tileset);
        } else {
            objects.push(json!({
                "id": objects.len() + 1, "name": name, "type": name, "rotation": 0, "visible": true,
                "x": column as u32 * TILE, "y": row as u32 * TILE, "width": TILE, "height": TILE,
            }));
        }
    }
    let mut data = vec![0; columns * rows];
    for (&(column, row), &tileset) in &tiles {
        // Terrain carries on past the map's edge.
        let step = |from: usize, by: isize, count: usize| from.saturating_add_signed(by).min(count - 1);
        let joins = |across, down| tiles.get(&(step(column, across, columns), step(row, down, rows))) == Some(&tileset);
        data[row * columns + column] = first_id(tileset) + blob::index(joins);
    }
    let tilesets = scenery.tilesets.iter().enumerate().map(|(index, (name, asset))| {
        json!({
            "firstgid": first_id(index), "name": name, "image": format!("../{}", asset.path),
            "imagewidth": blob::SHEET[0], "imageheight": blob::SHEET[1], "tilewidth": TILE, "tileheight": TILE,
            "margin": 1, "spacing": 2, "columns": blob::COLUMNS, "tilecount": blob::SLOTS,
        })
    });
    json!({
        "type": "map", "version": "1.10", "orientation": "orthogonal", "renderorder": "right-down", "infinite": false,
        "width": columns, "height": rows, "tilewidth": TILE, "tileheight": TILE,
        "nextlayerid": 3, "nextobjectid": objects.len() + 1, "tilesets": tilesets.collect::<Vec<_>>(),
        "layers": [
            {
                "id": 1, "name": "terrain", "type": "tilelayer", "x": 0, "y": 0, "opacity": 1, "visible": true,
                "width": columns, "height": rows, "data": data,
            },
            {
                "id": 2, "name": "entities", "type": "objectgroup", "x": 0, "y": 0, "opacity": 1, "visible": true,
                "draworder": "topdown", "objects": objects,
            },
        ],
    })
}
