//! Keys become file names and types, and the registry's values become pictures.

use crate::fault::{Faults, Place};
use crate::{Design, SCREEN};
use opengame_files::is_portable_name;
use serde_json::Value;
use std::collections::HashSet;

const LONGEST_KEY: usize = 48;

pub fn check(design: &Design, faults: &mut Faults) {
    let assets = Place::of("assets");
    let files = [
        keyed(&assets.at("sprites"), design.assets.sprites.keys()),
        keyed(&assets.at("sounds"), design.assets.sounds.keys()),
        listed("levels", design.levels.iter().map(|level| &level.id)),
    ];
    let others = [
        keyed(&assets.at("tiles"), design.assets.tiles.keys()),
        keyed(&Place::of("entities"), design.entities.keys()),
        keyed(&Place::of("controls"), design.controls.keys()),
        listed("requirements", design.requirements.iter().map(|requirement| &requirement.id)),
    ];
    files.iter().chain(&others).for_each(|keys| well_named(faults, keys));
    for (place, key) in files.iter().flatten().filter(|(_, key)| is_plain(key) && !is_portable_name(key)) {
        faults.warning("bad-key", place, format!("Windows cannot hold a file named \"{key}\". Use another key."));
    }
    for key in design.entities.keys().filter(|key| design.assets.tiles.contains_key(*key)) {
        faults.error(
            "duplicate-key",
            &Place::of("entities").at(key),
            "a tile has this key too, so a legend could mean either.",
        );
    }

    if design.title.trim().is_empty() {
        faults.error("design-shape", &Place::of("title"), "the game needs a title.");
    }
    for (key, sprite) in &design.assets.sprites {
        let place = assets.at("sprites").at(key);
        if sprite.size.iter().any(|side| !(4..=SCREEN[0]).contains(side)) {
            faults.error("design-shape", &place.at("size"), format!("each side must be 4 to {} pixels.", SCREEN[0]));
        }
        well_coloured(faults, &place, sprite.color.as_deref());
    }
    for (key, tile) in &design.assets.tiles {
        well_coloured(faults, &assets.at("tiles").at(key), tile.color.as_deref());
    }
    for (index, key) in design.look.cast.iter().enumerate() {
        faults.expect_among(&Place::of("look").at("cast").at(index), "sprite", key, design.assets.sprites.keys());
    }
    for (key, first) in &design.store {
        if matches!(key.as_str(), "score" | "items") || *first == Value::Null {
            let message =
                "the store has its own score and items, and null gives a value no type. Use another name or value.";
            faults.error("design-shape", &Place::of("store").at(key), message);
        }
    }
}

fn keyed<'a>(place: &Place, keys: impl Iterator<Item = &'a String>) -> Vec<(Place, &'a String)> {
    keys.map(|key| (place.at(key), key)).collect()
}

fn listed<'a>(list: &str, ids: impl Iterator<Item = &'a String>) -> Vec<(Place, &'a String)> {
    ids.enumerate().map(|(index, id)| (Place::of(list).at(index).at("id"), id)).collect()
}

fn is_plain(key: &str) -> bool {
    key.starts_with(|c: char| c.is_ascii_alphabetic())
        && key.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
        && key.len() <= LONGEST_KEY
}

fn well_named(faults: &mut Faults, keys: &[(Place, &String)]) {
    let mut seen = HashSet::new();
    for (place, key) in keys {
        if !is_plain(key) {
            let message =
                format!("a key is an English letter, then letters, digits, _ or -, up to {LONGEST_KEY} in all.");
            faults.error("bad-key", place, message);
        } else if !seen.insert(key.to_lowercase()) {
            // Windows and macOS would give two keys that differ only in case one file.
            faults.error("duplicate-key", place, format!("\"{key}\" is used twice, if letter case is ignored."));
        }
    }
}

fn well_coloured(faults: &mut Faults, place: &Place, color: Option<&str>) {
    let is_hex = |digits: &str| digits.len() == 6 && digits.chars().all(|c| c.is_ascii_hexdigit());
    if let Some(color) = color.filter(|color| !color.strip_prefix('#').is_some_and(is_hex)) {
        faults.error("design-shape", &place.at("color"), format!("\"{color}\" is not of the form \"#rrggbb\"."));
    }
}
