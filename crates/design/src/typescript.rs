//! `generated/game.ts`: the design as the kit runs it, and its keys as types. It leaves out the prompt.

use crate::{Catalog, Design, Entity, KeyKind, Props, json_name, value_to_json};
use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

pub fn typescript(design: &Design, catalog: &Catalog) -> String {
    let family = catalog.0.get(&design.origin.family).cloned().unwrap_or_default();
    let level_props: Vec<Value> =
        design.levels.iter().map(|level| json!(family.level_props.filled(&level.props))).collect();
    let levels = design.levels.iter().zip(&level_props).map(|(level, props)| {
        let setting = design.setting_of(level);
        json!({"id": level.id, "name": level.name, "hint": level.hint, "setting": setting, "map": level.map, "props": props})
    });
    let tiles: IndexMap<_, _> =
        design.assets.tiles.iter().map(|(key, tile)| (key, json_name(tile.collision))).collect();
    let materials: IndexMap<_, _> = design.assets.tiles.iter().map(|(key, tile)| (key, tile.material)).collect();
    let data = json!({
        "title": design.title, "tagline": design.tagline, "seed": design.origin.seed, "view": design.look.view,
        "cast": design.look.cast, "controls": design.controls, "tuning": design.tuning, "store": design.store,
        "tiles": tiles, "materials": materials, "legend": design.legend, "levels": levels.collect::<Vec<_>>(),
    });
    let entities: String = design.entities.iter().map(|(key, it)| entity(design, catalog, key, it)).collect();
    format!(
        "// Made from game.json by `opengame check`. Change that file, not this one.\n\
         import type {{ GameDesign }} from \"@kit/core\";\n{}import {{ assets }} from \"../assets/index\";\n\n\
         declare global {{\n  interface GameTypes {{\n{}  }}\n}}\n\n\
         const entities: GameDesign[\"entities\"] = {{\n{entities}}};\n\n\
         export const design: GameDesign = {{ entities, assets, ...{} }};\n",
        imports(design, catalog),
        key_types(design, &level_props),
        // Spread, so that an older copy of the kit takes no offence at a field that it does not know.
        value_to_json(&data),
    )
}

fn class_of(behaviour: &str) -> String {
    behaviour.chars().take(1).flat_map(char::to_uppercase).chain(behaviour.chars().skip(1)).collect()
}

fn imports(design: &Design, catalog: &Catalog) -> String {
    let mut by_folder: IndexMap<&str, IndexSet<String>> = IndexMap::new();
    for name in design.entities.values().flat_map(|entity| entity.behaviours.keys()) {
        by_folder
            .entry(catalog.behaviour(name).map_or("core", |(folder, _)| folder))
            .or_default()
            .insert(class_of(name));
    }
    let line = |(folder, classes): (&str, IndexSet<String>)| {
        format!("import {{ {} }} from \"@kit/{folder}\";\n", Vec::from_iter(classes).join(", "))
    };
    by_folder.into_iter().map(line).collect()
}

fn entity(design: &Design, catalog: &Catalog, key: &str, entity: &Entity) -> String {
    let construct = |(name, given): (&String, &Props)| {
        let options = catalog.behaviour(name).map(|(_, options)| options.filled(given)).unwrap_or_default();
        format!("      new {}({}),\n", class_of(name), json!(options))
    };
    format!(
        "  {}: {{\n    sprite: {}, hitbox: {}, props: {},\n    behaviours: () => [\n{}    ],\n  }},\n",
        json!(key),
        json!(entity.sprite),
        json!(design.hitbox_of(entity)),
        json!(entity.props),
        entity.behaviours.iter().map(construct).collect::<String>(),
    )
}

fn key_types(design: &Design, level_props: &[Value]) -> String {
    let keys = [KeyKind::Entity, KeyKind::Sprite, KeyKind::Tile].map(|kind| (json_name(kind), design.keys_of(kind)));
    let entity_props =
        design.entities.iter().map(|(key, it)| format!("{}: {}", json!(key), type_of(&[&json!(it.props)], &keys)));
    let types = [
        ("sprite", union(design.assets.sprites.keys())),
        ("sound", union(design.assets.all_sounds().keys())),
        ("tile", union(design.assets.tiles.keys())),
        ("entity", union(design.entities.keys())),
        ("action", union(design.controls.keys())),
        ("level", union(design.levels.iter().map(|level| &level.id))),
        ("requirement", union(design.requirements.iter().map(|requirement| &requirement.id))),
        ("tuning", type_of(&[&json!(design.tuning)], &[])),
        ("store", type_of(&[&json!(design.store)], &[])),
        ("levelProps", type_of(&level_props.iter().collect::<Vec<_>>(), &keys)),
        ("entityProps", format!("{{ {} }}", entity_props.collect::<Vec<_>>().join("; "))),
    ];
    types.iter().map(|(name, declared)| format!("    {name}: {declared};\n")).collect()
}

fn union<'a>(keys: impl IntoIterator<Item = &'a String>) -> String {
    let literals: Vec<_> = keys.into_iter().map(|key| json!(key).to_string()).collect();
    if literals.is_empty() { "never".into() } else { literals.join(" | ") }
}

/// The type of all the values seen in one position. Strings that are all keys of one kind get that kind's type.
fn type_of(values: &[&Value], key_sets: &[(String, Vec<&String>)]) -> String {
    let strings: Vec<&str> = values.iter().filter_map(|value| value.as_str()).collect();
    let lists: Vec<_> = values.iter().filter_map(|value| value.as_array()).collect();
    let objects: Vec<_> = values.iter().filter_map(|value| value.as_object()).collect();
    let simple =
        [("number", Value::is_number as fn(&Value) -> bool), ("boolean", Value::is_boolean), ("null", Value::is_null)];
    let seen = simple.into_iter().filter(|(_, is_one)| values.iter().any(|value| is_one(value)));
    let mut types: Vec<String> = seen.map(|(name, _)| name.into()).collect();

    if !strings.is_empty() {
        let holding = key_sets.iter().filter(|(_, keys)| strings.iter().all(|text| keys.iter().any(|key| key == text)));
        let kinds = Vec::from_iter(holding.map(|(kind, _)| format!("GameTypes[\"{kind}\"]")));
        types.push(if kinds.is_empty() { "string".into() } else { kinds.join(" & ") });
    }
    if !lists.is_empty() {
        let items: Vec<&Value> = lists.into_iter().flatten().collect();
        types.push(format!("Array<{}>", if items.is_empty() { "string".into() } else { type_of(&items, key_sets) }));
    }
    if !objects.is_empty() {
        let mut fields: IndexMap<&String, Vec<&Value>> = IndexMap::new();
        for (name, value) in objects.iter().copied().flatten() {
            fields.entry(name).or_default().push(value);
        }
        let field = |(name, given): (&String, Vec<&Value>)| {
            let mark = if given.len() < objects.len() { "?" } else { "" };
            format!("{}{mark}: {}", json!(name), type_of(&given, key_sets))
        };
        types.push(format!("{{ {} }}", fields.into_iter().map(field).collect::<Vec<_>>().join("; ")));
    }
    if types.is_empty() { "never".into() } else { types.join(" | ") }
}
