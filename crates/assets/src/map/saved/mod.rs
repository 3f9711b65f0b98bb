//! Reads a map that Tiled saved back into ASCII rows. Errors read on from the file's name.
//!
//! Only what a level needs is read, and all of it within limits; the `tiled` crate inflates and recurses without any.

mod tiles;
mod tmx;

use anyhow::{Context, Result, anyhow, bail, ensure};
use opengame_design::{Design, Level};
use opengame_finding::{excerpt, nearest};
use serde::Deserialize;
use std::collections::HashMap;
use tiles::Tiles;

const MOST_LAYERS: usize = 100;
/// The bits of a tile's number that are left without those that flip and turn it.
const UNTURNED: u32 = 0x0fff_ffff;

/// The fields have the names of Tiled's JSON format.
#[derive(Default, Deserialize)]
struct Map {
    width: usize,
    height: usize,
    tilewidth: f32,
    tileheight: f32,
    #[serde(default)]
    infinite: bool,
    #[serde(default)]
    tilesets: Vec<Tileset>,
    layers: Vec<Layer>,
}

#[derive(Deserialize)]
struct Tileset {
    firstgid: u32,
    #[serde(default)]
    name: String,
    source: Option<String>,
}

/// It has tiles, objects or further layers.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Layer {
    width: usize,
    height: usize,
    data: Option<Tiles>,
    compression: String,
    objects: Vec<Object>,
    layers: Vec<Layer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Object {
    name: String,
    /// Tiled 1.9 alone calls it a class.
    #[serde(rename = "type", alias = "class")]
    class: String,
    gid: u32,
    x: f32,
    y: f32,
    width: f32,
    height: f32,
}

pub fn rows_of_json(design: &Design, text: &str) -> Result<Vec<String>> {
    let map = opengame_files::parse_json(text);
    rows(design, map.map_err(|fault| anyhow!("is not a Tiled JSON map ({})", excerpt(&fault.to_string(), 200)))?)
}

pub fn rows_of_tmx(design: &Design, text: &str) -> Result<Vec<String>> {
    rows(design, tmx::parse(text)?)
}

/// A tile is named by its tileset, and an entity by its object's name or class.
fn rows(design: &Design, mut map: Map) -> Result<Vec<String>> {
    ensure!(!map.infinite, "is an infinite map");
    ensure!(map.width.min(map.height) > 0, "is empty");
    if let Some(excess) = Level::excess_of(map.width, map.height) {
        bail!(excess);
    }
    if let Some(source) = map.tilesets.iter().find_map(|set| set.source.as_ref()) {
        bail!("refers to {:?}; embed that in the map", excerpt(source, 200));
    }
    map.tilesets.sort_by_key(|set| set.firstgid);
    let marks = design.legend.iter().rev().map(|(mark, key)| (key.as_str(), *mark)).collect();
    let mut grid = Grid { design, map: &map, marks, cells: vec!['.'; map.width * map.height], layers: 0 };
    map.layers.iter().try_for_each(|layer| grid.add(layer))?;
    Ok(grid.cells.chunks(map.width).map(String::from_iter).collect())
}

struct Grid<'a> {
    design: &'a Design,
    map: &'a Map,
    /// The first mark of each key in the legend.
    marks: HashMap<&'a str, char>,
    cells: Vec<char>,
    layers: usize,
}

impl Grid<'_> {
    fn add(&mut self, layer: &Layer) -> Result<()> {
        self.layers += 1;
        ensure!(self.layers <= MOST_LAYERS, "has over {MOST_LAYERS} layers");
        if let Some(tiles) = &layer.data {
            let numbers = tiles.numbers(&layer.compression, self.cells.len())?;
            let fits =
                (layer.width, layer.height, numbers.len()) == (self.map.width, self.map.height, self.cells.len());
            ensure!(fits, "has a layer that is not the map's size");
            numbers.iter().enumerate().try_for_each(|(at, number)| self.add_tile(at, number & UNTURNED))?;
        }
        layer.objects.iter().try_for_each(|object| self.add_object(object))?;
        layer.layers.iter().try_for_each(|inner| self.add(inner))
    }

    fn add_tile(&mut self, at: usize, number: u32) -> Result<()> {
        if number > 0 {
            let sets = &self.map.tilesets[..self.map.tilesets.partition_point(|set| set.firstgid <= number)];
            self.cells[at] = self.mark_of(&[&sets.last().context("has a tile that is in no tileset")?.name])?;
        }
        Ok(())
    }

    fn add_object(&mut self, object: &Object) -> Result<()> {
        let Map { width, height, tilewidth, tileheight, .. } = *self.map;
        // A tile object is placed by its bottom edge, and any other by its top.
        let middle = object.y + object.height * if object.gid > 0 { -0.5 } else { 0.5 };
        let (column, row) = ((object.x + object.width / 2.0) / tilewidth, middle / tileheight);
        let is_inside = (0.0..width as f32).contains(&column) && (0.0..height as f32).contains(&row);
        ensure!(is_inside, "has the object {:?} outside the map", excerpt(&object.name, 60));
        self.cells[row as usize * width + column as usize] = self.mark_of(&[&object.name, &object.class])?;
        Ok(())
    }

    fn mark_of(&self, names: &[&str]) -> Result<char> {
        names.iter().find_map(|name| self.marks.get(name).copied()).with_context(|| {
            let name = names.iter().find(|name| !name.is_empty()).unwrap_or(&"");
            let meant = nearest(name, self.design.legend.values().map(String::as_str));
            let advice = meant.map(|meant| format!(" (did you mean {meant:?}?)")).unwrap_or_default();
            format!("uses {:?}, which is not in the legend{advice}", excerpt(name, 60))
        })
    }
}
