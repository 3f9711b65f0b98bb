//! All that the first release stored outside a game. Its model and its trainer were scripted.

use crate::support::{Desk, Ran, differences, files_in, repository};
use serde_json::json;
use std::collections::BTreeSet;

const TRAIN: &str = "train cpt --recipe recipe.yaml --corpus corpus --chats chats --out run --python absent";
const LEARN: &str = "bench learn --tasks tasks.yaml --out store --model replay:nothing.jsonl";

fn desk() -> Desk {
    let (desk, mut files) = (Desk::new(), files_in(&repository().join("crates/opengame/tests/formats/1")));
    files.retain(|path, _| !path.starts_with("game/"));
    desk.write_all(".", &files);
    desk.write("nothing.jsonl", "");
    desk.write("repo/a.js", "");
    // Only the version that filled a store may add to it.
    desk.replace("store/store.json", "0.1.0", env!("CARGO_PKG_VERSION"));
    desk
}

fn run(desk: &Desk, line: &str) -> Ran {
    desk.run(&Vec::from_iter(line.split(' ')))
}

#[test]
fn released_skills_are_listed_and_exported_whole() {
    let desk = desk();
    let listed = run(&desk, "skills list").json;
    let learned =
        |list: &str| Vec::from_iter(listed[list].as_array().unwrap().iter().filter(|it| it["learned"] == true));
    assert_eq!(listed["findings"], json!([]));
    for (list, id) in [
        ("rules", "sorted-as-text"),
        ("fixes", "sorted-as-text"),
        ("folders", "tapping"),
        ("starters", "tapping.gauge"),
    ] {
        assert_eq!(learned(list)[0]["id"], id);
    }
    assert_eq!(learned("fixes")[0]["hits"], 1);
    assert_eq!(run(&desk, "skills export again.yml").status, 0);
    assert_eq!(desk.read("again.yml"), desk.read("export.yml"));

    std::fs::remove_file(desk.path("home/skills/rules/sorted-as-text.yml")).unwrap();
    assert!(opengame_skills::Skills::open(&desk.path("home")).wants_rule("sorted-as-text"), "its two cases were read");
}

#[test]
fn a_released_export_passes_admission() {
    let desk = desk();
    std::fs::remove_dir_all(desk.path("home")).unwrap();
    let ran = run(&desk, "skills import export.yml");
    assert_eq!((ran.status, ran.json["imported"].as_array().unwrap().len()), (0, 3), "{}", ran.json);
}

#[test]
fn released_results_configuration_and_training_open_whole() {
    let desk = desk();
    let models = opengame_model::configured_from(None, &desk.path("home"), &|_| None).unwrap().unwrap();
    assert_eq!(models.main.name(), "openai:any");

    assert_eq!(run(&desk, "bench list --tasks tasks.yaml").each("tasks", "id"), ["moth", "lamp"]);
    let then: serde_json::Value = serde_json::from_str(&desk.read("results/report/report.json")).unwrap();
    assert_eq!(run(&desk, "bench report results").json["systems"], then["systems"]);
    assert_eq!(run(&desk, LEARN).json["cost"]["usage"]["calls"], 5);

    // The recipe, corpus and chats hash as they did, or Python would be needed.
    let ran = run(&desk, TRAIN);
    assert_eq!((ran.status, ran.each("stages", "stage")), (0, vec!["base".into(), "cpt".into()]), "{}", ran.stderr);
}

#[test]
fn a_newer_version_of_any_of_them_is_refused_with_every_byte_untouched() {
    let (forget, score) = ("skills forget fixes/sorted-as-text", "bench score results --again");
    for (file, commands) in [
        ("home/skills/fixes/sorted-as-text.yml", &[forget][..]),
        ("home/skills/cases/sorted-as-text.yml", &[forget]),
        ("home/skills/tally.jsonl", &[forget]),
        ("home/skills/rules/sorted-as-text.yml", &["skills forget sorted-as-text"]),
        ("home/skills/families/tapping.yml", &["skills forget tapping"]),
        ("home/skills/starters/tapping.gauge.yml", &["skills forget tapping.gauge"]),
        ("export.yml", &["skills import export.yml", "skills export export.yml"]),
        ("home/models.json", &["bench run --out new"]),
        ("tasks.yaml", &["bench run --offline --tasks tasks.yaml --out new"]),
        (
            "results/bench.json",
            &[score, "bench report results", "bench run --model replay:nothing.jsonl --out results"],
        ),
        ("results/runs/lamp/seed-1/run.json", &[score, "bench report results", "bench merge results --out new"]),
        ("results/report/report.json", &["bench report results"]),
        ("store/store.json", &[LEARN]),
        ("recipe.yaml", &[TRAIN]),
        ("corpus/.opengame-train", &[TRAIN, "train corpus repo --out corpus"]),
        ("chats/.opengame-train", &[TRAIN, "train synthesize --count 1 --model replay:nothing.jsonl --out chats"]),
        ("run/.opengame-train", &[TRAIN]),
    ] {
        let desk = desk();
        let spellings = ["format: 1", "\"format\": 1", "\"format\":1", "version: 1", "\"version\": 1"];
        let old = spellings.into_iter().find(|it| desk.read(file).contains(it)).unwrap();
        desk.replace(file, old, &old.replace('1', "2"));
        desk.write("home/skills/lock", "");
        let before = files_in(&desk.path(""));
        for command in commands {
            let ran = run(&desk, command);
            assert!(ran.status == 2 && ran.stderr.contains("newer opengame"), "{file}, {command}: {}", ran.stderr);
            assert_eq!(differences(&before, &files_in(&desk.path(""))), BTreeSet::new(), "{file}, {command}");
        }
        if file.starts_with("home/skills") && !file.contains("cases") {
            assert!(run(&desk, "skills list").each("findings", "message")[0].contains("newer opengame"), "{file}");
        }
    }
}
