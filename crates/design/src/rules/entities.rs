//! Entities, and the options of their behaviours.

use crate::fault::{Faults, Place};
use crate::{Catalog, Design, KeyKind, Options, Props, json_name};
use opengame_finding::excerpt;
use serde_json::Value;
use std::mem::discriminant;

pub fn check(design: &Design, catalog: &Catalog, faults: &mut Faults) {
    for (key, entity) in &design.entities {
        let place = Place::of("entities").at(key);
        faults.expect_among(&place.at("sprite"), "sprite", &entity.sprite, design.assets.sprites.keys());
        if entity.hitbox.is_some_and(|sides| sides.contains(&0)) {
            faults.error("design-shape", &place.at("hitbox"), "a side of 0 could touch nothing.");
        }
        for (name, given) in &entity.behaviours {
            let place = place.at("behaviours").at(name);
            let Some((_, options)) = catalog.behaviour(name) else {
                faults.expect_among(
                    &place,
                    "kit behaviour (your own are attached in code)",
                    name,
                    catalog.behaviour_names(),
                );
                continue;
            };
            for option in given.keys() {
                faults.expect_among(&place.at(option), "option", option, options.options.keys());
            }
            check_options(design, options, given, &place, faults);
            for needed in options.requires.iter().filter(|needed| !entity.behaviours.contains_key(*needed)) {
                faults.error("missing-behaviour", &place, format!("it needs the entity to have \"{needed}\" too."));
            }
        }
        if let Some(item) = design.behaviour(key, "door").and_then(|door| door.get("key")?.as_str()) {
            let is_lost =
                design.behaviour(item, "pickup").is_some_and(|pickup| pickup.get("keep") != Some(&Value::Bool(true)));
            if is_lost {
                faults.error(
                    "key-not-kept",
                    &place,
                    format!("\"{item}\" opens it, so its pickup needs \"keep\": true."),
                );
            }
        }
    }
}

pub fn check_options(design: &Design, options: &Options, given: &Props, place: &Place, faults: &mut Faults) {
    for (option, default) in &options.options {
        let place = place.at(option);
        match (given.get(option), default) {
            (None | Some(Value::Null), Value::Null) => faults.error("design-shape", &place, "this must be given."),
            (None, _) => {}
            (Some(value), default) if !default.is_null() && discriminant(value) != discriminant(default) => {
                let found = excerpt(&value.to_string(), 60);
                faults.error("design-shape", &place, format!("expected a value like {default}, found {found}."));
            }
            (Some(value), _) => check_names(design, options, option, value, &place, faults),
        }
    }
}

fn check_names(design: &Design, options: &Options, field: &str, value: &Value, place: &Place, faults: &mut Faults) {
    match value {
        Value::String(name) => {
            if let Some(choices) = options.choices.get(field) {
                faults.expect_among(place, "choice", name, choices);
            }
            // An empty default says that the reference is optional.
            let is_left_out = name.is_empty() && options.options.get(field).is_some_and(|default| default == "");
            if let Some(kind) = options.refs.get(field).filter(|_| !is_left_out) {
                faults.expect_among(place, &json_name(kind), name, design.keys_of(*kind));
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                check_names(design, options, field, item, &place.at(index), faults);
            }
        }
        Value::Object(entries) => {
            entries
                .iter()
                .for_each(|(field, entry)| check_names(design, options, field, entry, &place.at(field), faults));
        }
        _ => {}
    }
}

impl Design {
    pub fn keys_of(&self, kind: KeyKind) -> Vec<&String> {
        match kind {
            KeyKind::Entity => self.entities.keys().collect(),
            KeyKind::Sprite => self.assets.sprites.keys().collect(),
            KeyKind::Tile => self.assets.tiles.keys().collect(),
            KeyKind::Action => self.controls.keys().collect(),
        }
    }
}
