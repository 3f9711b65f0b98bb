//! The lists of what was made: `index.ts` for the kit, `asset-pack.json` for Phaser's loader, and the credits.

use crate::folder::{Asset, write_if_changed};
use crate::font::Face;
use crate::scenery::{Sceneries, Scenery};
use crate::sprite::SpriteFiles;
use crate::style::Style;
use crate::{audio, sources};
use anyhow::Result;
use indexmap::{IndexMap, IndexSet};
use opengame_design::{Design, json_name};
use serde_json::{Value, json};
use std::fmt::Write;
use std::path::Path;

pub struct Manifest<'a> {
    pub design: &'a Design,
    pub sprites: IndexMap<String, SpriteFiles>,
    pub sceneries: Sceneries,
    pub sounds: IndexMap<String, Asset>,
    pub music: Option<audio::Tune>,
    pub fonts: Vec<Face>,
    pub maps: IndexMap<String, String>,
    /// For the pictures and the music.
    pub credits: Vec<String>,
    pub own_credits: Vec<String>,
}

/// Image key to file.
type Images<'a> = IndexMap<String, &'a Asset>;

impl Manifest<'_> {
    pub fn write(&self, game_dir: &Path) -> Result<()> {
        let mut images = Images::new();
        let poses = self.list_sprites(&mut images);
        let sceneries = self.sceneries.iter().map(|(setting, scenery)| {
            let name = json_name(setting);
            let listed = list_scenery(&name, scenery, &mut images);
            (name, listed)
        });
        let sceneries = Value::from_iter(sceneries);
        let credits = self.credits();
        let Style { ink, panel, text, accent, .. } = Style::of(self.design);
        let [ink, panel, text, accent] = [ink, panel, text, accent].map(|color| color.to_string());
        let data = [
            ("poses", poses.to_string()),
            ("sceneries", sceneries.to_string()),
            ("palette", json!({"ink": ink, "panel": panel, "text": text, "accent": accent}).to_string()),
            ("credits", json!(credits).to_string()),
            ("music", serde_json::to_string(&self.music)?),
        ];
        write_if_changed(&game_dir.join("assets/index.ts"), self.index(&images, &data)?.as_bytes())?;
        write_if_changed(&game_dir.join("assets/asset-pack.json"), &serde_json::to_vec_pretty(&self.pack(&images))?)?;
        let page = credits.iter().fold("# Credits\n\n".to_owned(), |page, line| page + "- " + line + "\n");
        write_if_changed(&game_dir.join("CREDITS.md"), page.as_bytes())
    }

    /// Adds the sprites' images, and gives the keys of their poses.
    fn list_sprites<'a>(&'a self, images: &mut Images<'a>) -> Value {
        let mut poses = json!({});
        for (key, files) in &self.sprites {
            images.insert(key.clone(), &files.still);
            images.extend(files.portrait.iter().map(|portrait| (format!("cast:{key}"), portrait)));
            for (pose, frames) in &files.poses {
                poses[key][pose] = list_numbered(&format!("{key}:{pose}"), frames, images).into();
            }
        }
        poses
    }

    fn credits(&self) -> Vec<String> {
        let mut lines = IndexSet::from([sources::PHASER_CREDIT.to_owned()]);
        lines.extend(self.credits.iter().cloned());
        lines.extend(self.fonts.iter().filter(|face| face.asset.own.is_none()).map(|face| face.credit.to_owned()));
        lines.extend(self.own_credits.iter().cloned());
        lines.into_iter().collect()
    }

    fn index(&self, images: &Images, data: &[(&str, String)]) -> Result<String> {
        let mut paths = IndexSet::new();
        let mut import = |asset: &Asset| format!("file{}", paths.insert_full(asset.path.clone()).0);
        let mut fields = String::from("  images: {\n");
        for (key, asset) in images {
            writeln!(fields, "    {}: {},", json!(key), import(asset))?;
        }
        fields += "  },\n  sounds: {\n";
        for (key, asset) in &self.sounds {
            writeln!(fields, "    {}: {},", json!(key), import(asset))?;
        }
        let fonts: Vec<_> = self.fonts.iter().map(|face| import(&face.asset)).collect();
        writeln!(fields, "  }},\n  fonts: [{}],", fonts.join(", "))?;
        for (name, value) in data {
            writeln!(fields, "  {name}: {value},")?;
        }
        let mut source = String::from("// Written by opengame from game.json; edits here are lost.\n");
        source += "import type { AssetManifest } from \"../kit/core/manifest\";\n";
        for (number, path) in paths.iter().enumerate() {
            writeln!(source, "import file{number} from {};", json!(format!("./{path}")))?;
        }
        Ok(format!("{source}\nexport const assets: AssetManifest = {{\n{fields}}};\n"))
    }

    fn pack(&self, images: &Images) -> Pack {
        let file = |kind, key: &String, url: &String| PackedFile { kind, key: key.clone(), url: url.clone() };
        let images = images.iter().map(|(key, asset)| file("image", key, &asset.path));
        let sounds = self.sounds.iter().map(|(key, asset)| file("audio", key, &asset.path));
        let maps = self.maps.iter().map(|(key, path)| file("tilemapTiledJSON", key, path));
        Pack { game: PackSection { path: "assets/", files: images.chain(sounds).chain(maps).collect() } }
    }
}

#[derive(serde::Serialize)]
struct Pack {
    game: PackSection,
}

#[derive(serde::Serialize)]
struct PackSection {
    path: &'static str,
    files: Vec<PackedFile>,
}

#[derive(serde::Serialize)]
struct PackedFile {
    #[serde(rename = "type")]
    kind: &'static str,
    key: String,
    url: String,
}

fn list_scenery<'a>(setting: &str, scenery: &'a Scenery, images: &mut Images<'a>) -> Value {
    let keys = list_numbered(&format!("backdrop:{setting}"), scenery.layers.iter().map(|layer| &layer.asset), images);
    let layers = keys.iter().zip(&scenery.layers);
    let layers = layers.map(|(key, layer)| json!({"key": key, "parallax": layer.parallax, "scale": layer.scale}));
    let decorations = list_numbered(&format!("decoration:{setting}"), &scenery.decorations, images);
    images.extend(scenery.furniture.iter().map(|(key, asset)| (key.clone(), asset)));
    let mut tilesets = json!({});
    for (tile, asset) in &scenery.tilesets {
        let key = format!("tiles:{setting}:{tile}");
        tilesets[tile] = json!(key);
        images.insert(key, asset);
    }
    let (sky, layers) = (scenery.sky.to_string(), Value::from_iter(layers));
    json!({"sky": sky, "layers": layers, "tilesets": tilesets, "decorations": decorations})
}

fn list_numbered<'a>(stem: &str, assets: impl IntoIterator<Item = &'a Asset>, images: &mut Images<'a>) -> Vec<String> {
    let mut keys = Vec::new();
    for (number, asset) in assets.into_iter().enumerate() {
        keys.push(format!("{stem}:{number}"));
        images.insert(keys[number].clone(), asset);
    }
    keys
}
