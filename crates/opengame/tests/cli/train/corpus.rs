use super::{MIT, rows, scene};
use crate::support::{Desk, Ran};
use serde_json::json;

fn kept(desk: &Desk) -> Vec<String> {
    let all = [rows(desk, "corpus/train.jsonl"), rows(desk, "corpus/held_out.jsonl")].concat();
    let mut names: Vec<_> = all
        .iter()
        .map(|row| format!("{} {}", row["path"].as_str().unwrap(), row["licence"].as_str().unwrap()))
        .collect();
    names.sort();
    names
}

fn build(desk: &Desk, more: &[&str]) -> Ran {
    desk.run(&[&["train", "corpus", "repo", "--out", "corpus"], more].concat())
}

#[test]
fn game_code_is_kept_and_the_rest_is_counted() {
    let desk = Desk::new();
    let key = format!("const key = \"AKIA{}\";\n", "Q7".repeat(8));
    for (path, text) in [
        ("LICENSE", MIT.into()),
        ("a.js", scene(1)),
        ("b.ts", scene(2)),
        ("guide.md", "# Scenes\n\nA Phaser scene has preload, create and update methods.".into()),
        ("plain.js", "function step(player, enemy) { if (collides(player, enemy)) gameOver(); }".into()),
        ("form.js", "export function isEmail(text) { return text.includes('@') && text.length > 3; }".into()),
        ("copy.js", format!("\u{feff}{}", scene(1).replace('\n', "\r\n"))),
        ("near.js", format!("// My version\n{}", scene(1).replace("Level", "Stage").replace("  ", "\t"))),
        ("packed.js", scene(3).replace('\n', "")),
        ("game.min.js", scene(4)),
        ("phaser-3.90.0.js", scene(5)),
        ("node_modules/x/index.js", scene(6)),
        ("cloud.js", key + &scene(7)),
        ("login.js", format!("const apiKey = 'f3a9c1d27be84f60';\n{}", scene(8))),
        ("blob.js", format!("\0\0{}", scene(9))),
        ("huge.js", scene(10).repeat(300)),
        ("hero.png", "picture".into()),
        (".git/hook.js", scene(11)),
    ] {
        desk.write(&format!("repo/{path}"), text);
    }
    let ran = build(&desk, &[]);
    assert_eq!(kept(&desk), ["a.js MIT", "b.ts MIT", "guide.md MIT", "plain.js MIT"]);
    let dropped = json!({
        "binary": 1, "duplicate": 1, "minified": 2, "near duplicate": 1, "not about games": 1, "other type": 2,
        "oversized": 1, "secret": 2, "vendored": 1, "vendored folder": 1,
    });
    assert_eq!((ran.status, &ran.json["dropped"], &ran.json["held_out"]), (0, &dropped, &json!(1)));
    let card = desk.read("corpus/README.md");
    assert!(card.contains("| repo | MIT | 4 |") && card.contains("| Left out: secret | 2 |"), "{card}");
}

#[test]
fn the_nearest_licence_decides() {
    let desk = Desk::new();
    for (path, text) in [
        ("bare.js", scene(1)),
        ("declared/package.json", json!({"license": "(GPL-3.0 OR Zlib)"}).to_string()),
        ("declared/a.js", scene(2)),
        ("free/LICENSE.md", MIT.into()),
        ("free/b.js", scene(3)),
        ("free/borrowed.js", format!("/* SPDX-License-Identifier: GPL-3.0-only */\n{}", scene(4))),
        ("free/own/LICENSE", "All rights reserved.".into()),
        ("free/own/c.js", scene(5)),
        ("gpl/COPYING", "GNU GENERAL PUBLIC LICENSE\nVersion 3, 29 June 2007".into()),
        ("gpl/app/package.json", json!({"license": "ISC"}).to_string()),
        ("gpl/app/d.js", scene(6)),
    ] {
        desk.write(&format!("repo/{path}"), text);
    }
    let ran = build(&desk, &[]);
    assert_eq!(kept(&desk), ["declared/a.js (GPL-3.0 OR Zlib)", "free/b.js MIT"]);
    assert_eq!(
        (&ran.json["dropped"]["unknown licence"], &ran.json["dropped"]["licence not permitted"]),
        (&json!(2), &json!(2))
    );
    build(&desk, &["--licences", "gpl-3.0"]);
    assert_eq!(
        kept(&desk),
        ["declared/a.js (GPL-3.0 OR Zlib)", "free/borrowed.js GPL-3.0-only", "gpl/app/d.js GPL-3.0"]
    );
    build(&desk, &["--licences", "unknown"]);
    assert_eq!(kept(&desk), ["bare.js unknown", "free/own/c.js unknown"]);
}

#[test]
fn no_prompt_of_the_benchmark_gets_in() {
    let desk = Desk::new();
    desk.write("repo/LICENSE", MIT);
    desk.write("repo/clean.js", scene(0));
    let prompts = desk.run(&["bench", "list"]).each("tasks", "prompt");
    assert!(prompts.len() >= 150);
    for (number, prompt) in (1..).zip(&prompts) {
        let comment = prompt.to_ascii_uppercase().replace(", ", ",\n// ");
        desk.write(&format!("repo/{number}.js"), format!("// {comment}\n{}", scene(number)));
    }
    assert_eq!(build(&desk, &[]).json["dropped"]["benchmark overlap"], prompts.len());
    assert_eq!(kept(&desk), ["clean.js MIT"]);
}

#[test]
fn the_corpus_is_the_same_on_any_number_of_cores() {
    let desk = Desk::new();
    desk.write("repo/LICENSE", MIT);
    (0..300).for_each(|number| desk.write(&format!("repo/{number}.js"), scene(number % 280)));
    let corpora = ["1", "4"].map(|threads| {
        let ran = Ran::of(
            desk.command(&["train", "corpus", "repo", "--out", "repo/corpus"]).env("RAYON_NUM_THREADS", threads),
        );
        assert_eq!((&ran.json["train"], &ran.json["held_out"]), (&json!(266), &json!(14)));
        desk.read("repo/corpus/train.jsonl")
    });
    assert!(corpora[0] == corpora[1]);
}

#[test]
fn nothing_of_the_users_is_overwritten() {
    let desk = Desk::new();
    build(&desk, &[]).assert_refused("repo is not a folder");
    desk.write("repo/a.js", scene(1));
    desk.write("mine/README.md", "Mine.");
    desk.run(&["train", "corpus", "repo", "--out", "mine"]).assert_refused("mine is not empty");
    assert_eq!(desk.read("mine/README.md"), "Mine.");

    assert_eq!(build(&desk, &["--licences", "unknown"]).status, 0);
    let empty = build(&desk, &[]);
    assert_eq!((empty.status, empty.each("findings", "rule"), kept(&desk).len()), (1, vec!["no-data".into()], 1));
    desk.replace("corpus/.opengame-train", "\"format\":1", "\"format\":2");
    build(&desk, &[]).assert_refused("newer opengame");
}
