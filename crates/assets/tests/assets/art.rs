//! Draws every recipe, and measures what can be measured.

use crate::Game;
use opengame_design::{Setting, json_name};
use resvg::tiny_skia::{Pixmap, PixmapPaint, Transform};
use serde_json::{Value, json};

const MATERIALS: &str = "ground ledge wall path grass dirt stone brick wood metal sand ice cloud water lava";

fn entries(book: &'static str) -> impl Iterator<Item = &'static str> {
    book.lines().filter(|line| !line.starts_with([' ', '#', '_'])).filter_map(|line| Some(line.split_once(':')?.0))
}

fn luminance(bytes: [u8; 3]) -> f32 {
    let linear = |byte| match f32::from(byte) / 255.0 {
        low if low <= 0.04045 => low / 12.92,
        high => ((high + 0.055) / 1.055).powf(2.4),
    };
    0.2126 * linear(bytes[0]) + 0.7152 * linear(bytes[1]) + 0.0722 * linear(bytes[2])
}

fn contrast(one: f32, two: f32) -> f32 {
    (one.max(two) + 0.05) / (one.min(two) + 0.05)
}

/// Of the pixels that are nearly opaque, darkest first.
fn luminances(picture: &Pixmap) -> Vec<f32> {
    let solid = picture.pixels().iter().filter(|pixel| pixel.alpha() > 200).map(|pixel| pixel.demultiply());
    let mut all: Vec<_> = solid.map(|color| luminance([color.red(), color.green(), color.blue()])).collect();
    all.sort_by(f32::total_cmp);
    all
}

#[test]
fn every_figure_prop_and_shape_is_drawn_at_its_size_with_its_feet_on_the_ground() {
    let books = [
        include_str!("../../art/figures.txt"),
        include_str!("../../art/props.txt"),
        include_str!("../../art/creatures.txt"),
    ];
    let drawn = books.into_iter().flat_map(entries);
    let mut wanted: Vec<_> = drawn.chain(["cat", "rocket", "seahorse"]).map(|name| (name, [40, 48])).collect();
    for name in "block ball bar paddle spikes ladder platform bullet ring card knight owl".split(' ') {
        wanted.extend([[4, 4], [1280, 4], [4, 720], [96, 24]].map(|size| (name, size)));
    }
    let sprites =
        wanted.iter().enumerate().map(|(n, (name, size))| (format!("s{n}"), json!({"subject": name, "size": size})));
    let game = Game::with(json!({"assets": {"sprites": Value::from_iter(sprites)}}));
    assert_eq!(game.make(), []);
    for (n, (name, [width, height])) in wanted.into_iter().enumerate() {
        let picture = game.picture(&format!("sprites/s{n}.png"));
        assert_eq!((picture.width(), picture.height()), (width, height));
        let mut last_rows = picture.pixels().iter().rev().take((width * (2 + height / 50)) as usize);
        assert!(last_rows.any(|pixel| pixel.alpha() > 64), "{name} floats at {width}x{height}");
    }
}

#[test]
fn actors_and_text_stand_out_in_every_setting_and_view() {
    let subjects = ["ninja", "frog", "ghost", "bomb", "owl"];
    let sprites = Value::from_iter(subjects.map(|name| (name, json!({"subject": name, "size": [48, 48]}))));
    let tile = |material| (material, json!({"material": material, "collision": "solid"}));
    let tiles = Value::from_iter(["ground", "ledge", "wall", "path"].map(tile));
    let settings: Vec<Setting> = entries(include_str!("../../art/settings.txt"))
        .map(|name| serde_json::from_value(json!(name)).unwrap())
        .collect();
    assert_eq!(settings.len(), 18);
    let mut faults = Vec::new();
    for (setting, view) in
        settings.iter().flat_map(|setting| ["side", "top", "flat"].map(|view| (json_name(setting), view)))
    {
        // The flat view's tiles are the top view's.
        let tiles = if view == "flat" { &json!({}) } else { &tiles };
        let game = Game::with(
            json!({"look": {"setting": setting, "view": view}, "assets": {"sprites": sprites, "tiles": tiles}}),
        );
        game.make();
        let mut screen = Pixmap::new(1280, 720).unwrap();
        for layer in game.manifest("sceneries")[&setting]["layers"].as_array().unwrap() {
            let (picture, scale) =
                (game.picture(&game.file_of(layer["key"].as_str().unwrap())), layer["scale"].as_f64().unwrap() as f32);
            let placing = Transform::from_row(scale, 0.0, 0.0, scale, 0.0, 720.0 - picture.height() as f32 * scale);
            screen.draw_pixmap(0, 0, picture.as_ref(), &PixmapPaint::default(), placing, None);
        }
        let behind = luminances(&screen);
        for name in subjects {
            // A twelfth of the sprite, about its outline, must stand out from the backdrop's middle tone.
            let actor = luminances(&game.picture(&format!("sprites/{name}.png")));
            let clear = actor.iter().filter(|&&tone| contrast(tone, behind[behind.len() / 2]) >= 3.0).count();
            if clear * 12 < actor.len() {
                faults.push(format!("{name} in {setting} {view}: {clear} of {}", actor.len()));
            }
        }
        let palette = game.manifest("palette");
        let tone = |key: &str| {
            luminance([1, 3, 5].map(|at| u8::from_str_radix(&palette[key].as_str().unwrap()[at..at + 2], 16).unwrap()))
        };
        for (front, back) in [("text", "panel"), ("accent", "panel"), ("ink", "accent")] {
            assert!(contrast(tone(front), tone(back)) >= 4.5, "{front} on {back} in {setting}");
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn every_material_has_47_tiles_that_fill_an_interior_and_meet_edge_to_edge() {
    for (view, collision) in [("side", "solid"), ("side", "one_way"), ("top", "solid"), ("top", "none")] {
        let tiles = Value::from_iter(
            MATERIALS.split(' ').map(|name| (name, json!({"material": name, "collision": collision}))),
        );
        let game = Game::with(json!({"look": {"setting": "snow", "view": view}, "assets": {"tiles": tiles}}));
        game.make();
        for material in MATERIALS.split(' ') {
            let sheet = game.picture(&format!("tiles/snow.{material}.png"));
            let alpha = |tile: u32, x, y| sheet.pixel(tile % 8 * 50 + 1 + x, tile / 8 * 50 + 1 + y).unwrap().alpha();
            assert!((0..47).all(|tile| alpha(tile, 24, 14) > 128) && alpha(47, 24, 14) == 0, "{material} {view}");
            let depth = if collision == "one_way" { 14 } else { 48 };
            assert!((0..depth).all(|y| alpha(46, 0, y) > 128 && alpha(46, 47, y) > 128), "{material} {view}");
            // Tile 2 joins only to the east, and tile 13 only to the west.
            assert!((0..48).all(|y| alpha(2, 47, y).abs_diff(alpha(13, 0, y)) < 160), "{material} {view}");
        }
    }
}

#[test]
fn sounds_are_even_in_level_and_neither_clip_nor_click() {
    let sounds = json!({"low": {"preset": "explode", "pitch": -24}, "high": {"preset": "win", "pitch": 24}});
    let game = Game::with(json!({"assets": {"sounds": sounds}}));
    game.make();
    for key in game.design.assets.all_sounds().keys() {
        let reader = hound::WavReader::open(game.asset(&format!("sounds/{key}.wav"))).unwrap();
        let width = reader.spec().sample_rate as usize / 20;
        let samples: Vec<f32> =
            reader.into_samples::<i16>().map(|sample| f32::from(sample.unwrap()) / 32768.0).collect();
        let level = |window: &[f32]| (window.iter().map(|sample| sample * sample).sum::<f32>() / width as f32).sqrt();
        let loudest = samples.windows(width).step_by(16).map(level).fold(0.0, f32::max);
        assert!((0.18..0.22).contains(&loudest), "{key} is at {loudest}");
        assert!(samples.iter().all(|sample| sample.abs() < 0.9), "{key} clips");
        assert!(samples[0] == 0.0 && samples.iter().rev().take(3).all(|sample| sample.abs() < 0.002), "{key} clicks");
    }
}
