//! The parts of a design that the page lets the user change: numbers, maps, pictures and sounds.

use crate::proof::stamped;
use opengame_design::{Catalog, Design, Entity, Level, json_name};
use opengame_project::Project;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// One number: of the design's `tuning`, or an option of an entity's behaviour.
#[derive(Serialize, Deserialize)]
pub struct Knob {
    pub owner: Option<Owner>,
    pub name: String,
    pub value: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Owner {
    pub entity: String,
    pub behaviour: String,
    /// Among the entity's behaviours, which is how the running game finds it.
    position: usize,
}

/// `Parts` in `page/model.ts`.
pub fn of(project: &Project, design: &Design, catalog: &Catalog) -> Value {
    let own_files = opengame_assets::own_files(project.root());
    let is_own = |path: &str| own_files.as_ref().is_ok_and(|is_own| is_own(path));
    let portrait = |entity: &Entity| {
        let path = format!("sprites/{}.png", entity.sprite);
        stamped(project, &format!("assets/{}{path}", if is_own(&path) { "fitted/" } else { "" }))
    };
    let brushes = design.legend.iter().map(|(mark, key)| {
        let (sprite, is_player) =
            (design.entities.get(key).and_then(portrait), design.behaviour(key, "player").is_some());
        json!({"mark": mark, "name": key, "sprite": sprite, "is_player": is_player})
    });
    let is_unknown = |mark: &char| !design.legend.contains_key(mark);
    let free_marks: std::collections::BTreeSet<char> =
        design.levels.iter().flat_map(Level::cells).map(|(.., mark)| mark).filter(is_unknown).collect();
    let free_brushes = free_marks
        .iter()
        .map(|mark| json!({"mark": mark, "name": format!("Mark {mark}"), "sprite": null, "is_player": false}));
    let assets = replaceable(design).filter_map(|(key, path, size)| {
        let (file, is_own) = (stamped(project, &format!("assets/{path}"))?, is_own(&path));
        Some(json!({"key": key, "path": path, "file": file, "size": size, "is_own": is_own}))
    });
    json!({
        "prompt": design.origin.prompt,
        "changes": design.origin.changes,
        "view": design.look.view,
        "quotes": Value::from_iter(design.requirements.iter().map(|it| (&it.id, it.quote.as_str()))),
        "knobs": knobs(design, catalog),
        "portraits": Value::from_iter(design.entities.iter().filter_map(|(key, it)| Some((key, portrait(it)?)))),
        "levels": Value::from_iter(design.levels.iter().map(|it| level(project, design, it))),
        "brushes": Value::from_iter(brushes.chain(free_brushes)),
        "assets": Value::from_iter(assets),
    })
}

/// The key, the path under `assets/` and, for a picture, the size of all that a file of the user's can replace.
pub fn replaceable(design: &Design) -> impl Iterator<Item = (String, String, Option<[u32; 2]>)> {
    let sprites =
        design.assets.sprites.iter().map(|(key, it)| (key.clone(), format!("sprites/{key}.png"), Some(it.size)));
    sprites.chain(design.assets.all_sounds().into_keys().map(|key| (key.clone(), format!("sounds/{key}.wav"), None)))
}

/// Options that the design leaves at their defaults count too.
fn knobs(design: &Design, catalog: &Catalog) -> Vec<Knob> {
    let mut knobs: Vec<_> =
        design.tuning.iter().map(|(name, &value)| Knob { owner: None, name: name.clone(), value }).collect();
    for (key, entity) in &design.entities {
        for (position, (behaviour, given)) in entity.behaviours.iter().enumerate() {
            let owner = Owner { entity: key.clone(), behaviour: behaviour.clone(), position };
            let options = catalog.behaviour(behaviour).map(|(_, options)| options.filled(given)).unwrap_or_default();
            let knob = |(name, value): (String, Value)| {
                Some(Knob { owner: Some(owner.clone()), name, value: value.as_f64()? })
            };
            knobs.extend(options.into_iter().filter_map(knob));
        }
    }
    knobs
}

fn level(project: &Project, design: &Design, level: &Level) -> Value {
    let setting = json_name(design.setting_of(level));
    let backdrop = stamped(project, &format!("assets/backdrops/{setting}.0.png"));
    let tiles = design.legend.iter().filter(|(_, key)| design.assets.tiles.contains_key(*key));
    let tilesets =
        tiles.filter_map(|(mark, key)| Some((*mark, stamped(project, &format!("assets/tiles/{setting}.{key}.png"))?)));
    json!({
        "id": level.id, "name": level.name, "map": level.map,
        "backdrop": backdrop, "tilesets": Value::from_iter(tilesets),
    })
}
