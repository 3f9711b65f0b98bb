//! Drawings and music in `art/`.

use crate::Game;
use opengame_finding::Severity;
use serde_json::{Value, json};
use std::fs;

const SQUARE: &str = r##"<rect x="900" y="-40" width="20" height="20" fill="#00f"/>"##;

fn write(game: &Game, name: &str, text: impl AsRef<[u8]>) {
    fs::create_dir_all(game.dir.path().join("art")).unwrap();
    fs::write(game.dir.path().join("art").join(name), text).unwrap();
}

fn svg(elements: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">{elements}</svg>"#)
}

fn melody(abc: impl AsRef<[u8]>) -> Vec<[f64; 3]> {
    let game = Game::with(json!({"look": {"setting": "forest", "view": "flat"}, "assets": {}}));
    write(&game, "music.abc", abc);
    assert_eq!(game.make(), []);
    serde_json::from_value(game.manifest("music")["voices"][0]["notes"].clone()).unwrap()
}

#[test]
fn a_drawing_is_trimmed_fitted_and_outlined_and_ends_the_stand_in_note() {
    let mut game = Game::with(json!({}));
    game.design.assets.sprites["hero"].subject = "zorblax".into();
    assert!(game.make()[0].message.contains("art/hero.svg"));
    let filtered = svg(&format!(r#"<g filter="saturate(1)">{SQUARE}</g>"#));
    for drawing in [filtered, svg(SQUARE), format!("<svg>{SQUARE}</svg>")] {
        write(&game, "hero.svg", &drawing);
        assert_eq!(game.make(), []);
    }
    for (key, height) in [("hero", 48), ("cast:hero", 256)] {
        let picture = game.picture(&game.file_of(key));
        let [middle, edge] = [picture.width() / 2, 1].map(|x| picture.pixel(x, height / 2).unwrap());
        assert!(picture.height() == height && middle.blue() > 240 && edge.blue() < 90 && edge.alpha() > 200);
    }
    assert!(game.text("../CREDITS.md").contains("Made for this game: hero"));
    write(&game, "heor.svg", svg(SQUARE));
    assert_eq!(game.make()[0].rule, "unused-drawing");
}

#[test]
fn a_bad_drawing_or_tune_is_named_with_its_cause_while_the_usual_one_stands_in() {
    let doubling = (1..11).map(|n| format!(r##"<g id="a{n}"><use href="#a{0}"/><use href="#a{0}"/></g>"##, n - 1));
    let long_path = format!(r#"<path id="p" d="M0 0{}"/>"#, "c9 9 8-7 1 1".repeat(2000));
    let cases = [
        ("hero.svg", svg(r#"<image href="../game.json"/>"#), "refers to a file"),
        ("hero.svg", svg(r#"<rect style="fill:url(http://localhost/a)"/>"#), "to the network"),
        ("hero.svg", svg("<script/>"), "<script>"),
        ("hero.svg", svg(&SQUARE.repeat(2000)), "larger than 64 KB"),
        ("hero.svg", svg(&SQUARE.repeat(600)), "over 500 elements"),
        ("hero.svg", svg(&("<g>".repeat(490) + &"</g>".repeat(490))), "deep"),
        ("hero.svg", svg(r##"<g id="a"><use href="#a"/></g>"##), "refers to itself"),
        ("hero.svg", svg(&(r#"<g id="a0"/>"#.to_owned() + &doubling.collect::<String>())), "repeats its parts"),
        ("hero.svg", svg(r#"<path d="M0 0A1e200 1e200 0 1 1 9 9"/>"#), "huge number"),
        ("hero.svg", svg(r#"<path style="stroke-width: 1e30" d="M0 0L9 9"/>"#), "huge number"),
        ("hero.svg", svg(&(long_path + &r##"<use href="#p"/>"##.repeat(9))), "into over 128 KB"),
        ("hero.svg", format!(r#"<!DOCTYPE svg [<!ENTITY a "b">]>{}"#, svg(SQUARE)), "entities"),
        ("hero.svg", svg("<style>g g g a{fill:red}</style>"), "plain class"),
        ("hero.svg", svg("<metadata><style>.a{stroke-dasharray:1}</style></metadata>"), "dashed"),
        ("hero.svg", svg(r#"<clipPath id="c"/><style>path{clip-path:url(#c)}</style>"#), "a clip"),
        ("hero.svg", svg(&r#"<g filter="blur(9) blur(9) blur(9)"/>"#.repeat(11)), "over 32 filters"),
        ("hero.svg", svg("<style>g {filter: blur(9px)}</style>"), "a style rule with a filter"),
        ("hero.svg", svg(SQUARE)[..90].into(), "not valid SVG"),
        ("hero.svg", svg(""), "draws nothing"),
        ("music.abc", "Here is a tune!".into(), "line 1: the K: line"),
        ("music.abc", "K:C\nCDEF|\nG é".into(), "line 3: 'é' is not a note"),
        ("music.abc", "K:H\nC".into(), "not a key"),
        ("music.abc", "K:C\nC/0".into(), "length"),
        ("music.abc", "K:C\nz8".into(), "no notes"),
        ("music.abc", "K:C\n[CEG".into(), "] is missing"),
        ("music.abc", format!("K:C\n{}", "C64 ".repeat(99)), "seconds"),
        ("music.abc", format!("K:C\nC8\nV:2\nC{}", "> ".repeat(999)), "a voice lasts"),
        ("music.abc", format!("K:C\n{}", "C:|".repeat(9000)), "over 4000 notes"),
    ];
    let game = Game::made();
    let usual = (game.text("index.ts"), game.picture("sprites/hero.png"));
    for (name, text, cause) in cases {
        write(&game, name, &text);
        let findings = game.make();
        let message = &findings[0].message;
        assert!(message.starts_with(&format!("art/{name} ")) && message.contains(cause), "{cause}: {message}");
        assert_eq!((findings.len(), findings[0].severity), (1, Severity::Warning));
        assert!(usual == (game.text("index.ts"), game.picture("sprites/hero.png")));
        fs::remove_file(game.dir.path().join("art").join(name)).unwrap();
    }
}

fn as_notepad_saves(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}\n\n").replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_drawing_is_the_same_with_all_that_editors_put_around_it() {
    let shape = r#"x="900" y="-40" width="20" height="20""#;
    let with_notes = format!(
        r#"<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<!-- Drawn by hand -->
<svg xmlns="http://www.w3.org/2000/svg" xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"
   xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" sodipodi:docname="héro.svg" viewBox="0 0 64 64">
  <sodipodi:namedview id="view"/><metadata><rdf:RDF/></metadata>
  <rect style="fill:#0000ff;stroke:none;stroke-width:0.26;stroke-dasharray:none" {shape}/>
</svg>"#
    );
    let with_classes = format!(
        r#"<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">{}"#,
        svg(&format!(
            r#"<style type="text/css"><![CDATA[ .st0, .st1 {{fill:#00F;}} ]]></style><rect class="st0" {shape}/>"#
        ))
    );
    let game = Game::with(json!({}));
    let pictures = [svg(SQUARE).into(), as_notepad_saves(&with_notes), with_classes.into()].map(|drawing: Vec<u8>| {
        write(&game, "hero.svg", drawing);
        assert_eq!(game.make(), []);
        game.picture("sprites/hero.png")
    });
    assert!(pictures[0] == pictures[1] && pictures[0] == pictures[2]);
}

#[test]
fn the_first_tune_of_a_tune_book_is_played() {
    let book = "%abc-2.1\nMy tunes, 2019\nL:1/4\n\nX:1\nT:Café\nQ:\"Lively\"\nK:none\n\tCDEF| \n\nX:2\nK:D\nFFFF|";
    assert_eq!(melody(as_notepad_saves(book)), melody("L:1/4\nK:C\nCDEF|"));
}

#[test]
fn a_first_ending_that_no_repeat_closes_never_turns_time_back() {
    let starts = Vec::from_iter(melody("L:1/4\nK:C\nC|1D|:E:|F").iter().map(|note| note[0]));
    assert_eq!(starts, [0.0, 4.0, 8.0, 12.0, 16.0]);
}

#[cfg(unix)]
#[test]
fn a_link_is_not_followed() {
    let game = Game::made();
    write(&game, "real.txt", svg(SQUARE));
    std::os::unix::fs::symlink("real.txt", game.dir.path().join("art/hero.svg")).unwrap();
    assert!(game.make()[0].message.contains("is a link"));
}

#[test]
fn abc_is_read_with_its_key_lengths_ties_and_repeats() {
    let pitches = |abc: &str| Vec::from_iter(melody(abc).iter().map(|note| note[2] as i32));
    assert_eq!(pitches("L:1/4\nK:D\n\"D\"F =F F c|F ^G, !trill!c' {g}B"), [66, 65, 65, 73, 66, 56, 85, 71]);
    assert_eq!(pitches("L:1/2\nK:Gm\nB E F [CEG]"), [70, 63, 65, 60, 63, 67]);
    assert_eq!(pitches("L:1/4\nK:C\nC|:D|1E:|2F|]"), [60, 62, 64, 62, 65]);
    let times = Vec::from_iter(
        melody("L:1/8\nK:C\nC2-|C/ z3/2 D>E (3FGA").iter().map(|it| [it[0], it[1]].map(|time| (time * 3.0).round())),
    );
    assert_eq!(times, [[0.0, 15.0], [24.0, 9.0], [33.0, 3.0], [36.0, 4.0], [40.0, 4.0], [44.0, 4.0]]);
}

#[test]
fn a_tune_gets_a_lead_a_bass_and_drums() {
    let game = Game::with(json!({}));
    write(&game, "music.abc", "X:1\nM:4/4\nL:1/4\nQ:1/8=180\nV:1\nV:2\nK:C\n[V:1] cdef|g4|\n[V:2] C,4|G,4|");
    assert_eq!(game.make(), []);
    let tune = game.manifest("music");
    let voices = tune["voices"].as_array().unwrap().iter();
    let counts =
        Value::from_iter(voices.map(|it| (it["instrument"].as_str().unwrap(), it["notes"].as_array().unwrap().len())));
    assert_eq!(counts, json!({"reed": 5, "bass": 2, "kick": 4, "snare": 4, "hat": 8}));
    assert_eq!((&tune["beatsPerMinute"], &tune["steps"]), (&json!(90), &json!(32)));
}
