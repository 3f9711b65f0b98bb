mod limits;
mod properties;
mod rules;

use opengame_design::*;
use serde_json::{Value, json};

fn catalog() -> Catalog {
    let manifests = files_in("kit", "family.json").into_iter();
    Catalog(manifests.map(|(name, text)| (name, serde_json::from_str(&text).unwrap())).collect())
}

/// The text of `file` in each folder under one of the repository's that has it.
fn files_in(top: &str, file: &str) -> Vec<(String, String)> {
    let folders = std::fs::read_dir(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(top)).unwrap();
    let read = |it: std::fs::DirEntry| {
        Some((it.file_name().into_string().ok()?, std::fs::read_to_string(it.path().join(file)).ok()?))
    };
    let mut files = Vec::from_iter(folders.flatten().filter_map(read));
    files.sort();
    files
}

fn sample() -> Value {
    json!({
        "format": 1,
        "origin": {"prompt": "A frog hops over logs, and eats the flies", "family": "platformer", "reason": "", "seed": 1},
        "title": "Frog", "tagline": "Hop",
        "look": {"setting": "swamp", "view": "side"},
        "controls": {"jump": {"keys": ["Space"], "label": "Jump"}},
        "assets": {
            "sprites": {"frog": {"subject": "frog", "size": [48, 48]}},
            "tiles": {"ground": {"material": "ground", "collision": "solid"}}
        },
        "entities": {"frog": {"sprite": "frog", "behaviours": {"player": {}, "runAndJump": {"speed": 200}}}},
        "legend": {"P": "frog", "#": "ground"},
        "levels": [{"id": "one", "name": "One", "map": ["#.", "P.", "##"]}],
        "requirements": [
            {"id": "hop", "text": "It hops", "quote": "frog hops", "weight": 3, "kind": "behaviour"},
            {"id": "eat", "text": "It eats", "quote": "Eats ... flies", "weight": 2, "kind": "behaviour"}
        ]
    })
}

fn read_changed(change: impl FnOnce(&mut Value)) -> Reading {
    let mut design = sample();
    change(&mut design);
    read(&value_to_json(&design), &catalog())
}

fn rules_of(reading: &Reading) -> Vec<&str> {
    reading.findings.iter().map(|finding| finding.rule.as_str()).collect()
}
