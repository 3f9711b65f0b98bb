use crate::scripted::*;
use crate::support::{Desk, differences, files_in, repository};

#[test]
fn an_edit_keeps_the_owners_changes_and_undo_loses_nothing() {
    let desk = Desk::new();
    Script::finished().make(&desk, &[]).assert_proven();
    desk.run(&["undo", "game"]).assert_refused("no edit to undo");
    desk.replace("game/src/level.ts", "taps = 0;", "taps = 0; // Mine.");
    desk.replace("game/game.json", "\"tuning\":", "// My numbers\n  \"tuning\":");

    let edited = Script::five_taps().verifies().run(&desk, &["edit", "game", FIVE_TAPS]);
    edited.assert_proven();
    assert_eq!(edited.each("retired", "text"), ["Taps light it."]);
    assert!(desk.read("game/src/level.ts").contains("// Mine."));
    assert!(desk.read("game/game.json").contains("// My numbers\n  \"tuning\": {\"taps\": 5"));

    desk.replace("game/src/level.ts", "// Mine.", "// Mine, later.");
    let undone = desk.run(&["undo", "game"]);
    assert!(
        desk.read("game/game.json").contains("\"taps\": 3") && desk.read("game/src/level.ts").contains("// Mine.\n")
    );
    assert!(desk.read("game/generated/game.ts").contains("\"taps\": 3"));
    assert_eq!(desk.run(&["undo", "game", "--to", &undone.json["kept_as"].to_string()]).status, 0);
    assert!(
        desk.read("game/game.json").contains("\"taps\": 5")
            && desk.read("game/src/level.ts").contains("// Mine, later.")
    );
}

#[test]
fn undo_brings_back_the_art_that_an_edit_dropped() {
    let desk = Desk::new();
    Script::finished().make(&desk, &[]).assert_proven();
    desk.replace(
        "game/game.json",
        "\"sprites\": {",
        "\"sprites\": {\"moth\": {\"subject\": \"bee\", \"size\": [48, 48]},",
    );
    let picture = repository().join("crates/opengame/tests/formats/1/game/assets/sprites/lamp.png");
    desk.write("game/assets/sprites/moth.png", std::fs::read(picture).unwrap());
    let drawing = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle cx="4" cy="4" r="3"/></svg>"#;
    desk.write("game/art/lamp.svg", drawing);
    assert_eq!(desk.run(&["check", "game"]).faults(), [] as [&serde_json::Value; 0]);
    let game = || {
        let mut files = files_in(&desk.path("game"));
        files.retain(|path, _| !path.starts_with(".opengame/") && path != "assets/generated.json");
        files
    };
    let before = game();

    let mut changed = design();
    changed["requirements"][1]["quote"] = "Drop my art".into();
    let script = Script::default().calls("design", [write("game.json", &changed.to_string())]);
    let script = script.calls("implement", [write("art/lamp.svg", ""), verify()]).judges("lamp", "met");
    assert_eq!(script.run(&desk, &["edit", "game", "Drop my art"]).status, 0);
    assert!(!desk.path("game/art/lamp.svg").exists() && !desk.read("game/assets/index.ts").contains("moth"));

    assert_eq!(desk.run(&["undo", "game"]).status, 0);
    assert_eq!(differences(&before, &game()), [].into());
}

#[test]
fn an_edit_that_fails_in_design_leaves_the_game_as_it_was() {
    let desk = Desk::new();
    Script::finished().make(&desk, &[]).assert_proven();
    let before = desk.read("game/game.json");
    let ran =
        Script::default().calls("design", [write("game.json", "{")]).run(&desk, &["edit", "game", "Make it harder"]);
    assert_eq!((ran.status, desk.read("game/game.json")), (1, before));
}

#[test]
fn check_reads_files_as_people_save_them_and_finds_a_wrong_key() {
    let desk = Desk::new();
    Script::finished().make(&desk, &[]).assert_proven();
    let page = desk.read("game/dist/index.html");
    let typed = format!("\u{feff}// Mine\n{}\n\n", desk.read("game/game.json")).replace('\n', "\r\n");
    desk.write("game/game.json", typed.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(desk.run(&["check", "game"]).status, 0);
    assert!(desk.read("game/dist/index.html") == page);
    assert_eq!(desk.run(&["step", "game", "Enter", "--out", "shots"]).json["screen"], "playing");

    // A game keeps the kit that it was made with, which may know fewer fields of the design.
    desk.replace("game/kit/core/design.ts", "  materials: Readonly<Record<string, string>>;\n", "");
    let scenery = desk.read("game/kit/core/view/scenery.ts").replace(", materials", "");
    desk.write("game/kit/core/view/scenery.ts", scenery + "const materials: Record<string, string> = {};\n");
    assert_eq!(desk.run(&["check", "game"]).status, 0);

    desk.replace("game/src/level.ts", "\"lamp\"", "\"Lamp\"");
    let ran = desk.run(&["check", "game"]);
    assert_eq!(
        (ran.status, ran.each("findings", "rule"), ran.each("findings", "line")),
        (1, vec!["type-error".into()], vec!["13".into()])
    );
}
