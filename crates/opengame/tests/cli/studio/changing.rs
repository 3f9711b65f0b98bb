//! What a change keeps, and what it refuses.

use super::harness::*;
use crate::support::files_in;
use opengame_project::Project;
use serde_json::{Value, json};

fn step_of(game: &Value, label: &str) -> String {
    let step = game["history"].as_array().unwrap().iter().find(|step| step["label"] == label);
    json!({"to": step.unwrap_or_else(|| panic!("no {label} in {}", game["history"]))["number"]}).to_string()
}

#[test]
fn going_back_loses_neither_hand_edits_nor_the_users_own_art() {
    let desk = desk_with_game();
    let studio = Studio::start(&desk);
    assert_eq!(studio.change("POST prove", "")["verdict"], "proven");
    let bytes = |path: &str| std::fs::read(desk.path(&format!("games/stroll/assets/{path}"))).unwrap();
    let (built_in, dropped, by_hand) = (bytes("sounds/win.wav"), bytes("sounds/jump.wav"), bytes("sounds/hit.wav"));
    studio.change("PUT asset?path=sounds/win.wav", &dropped);

    desk.write("games/stroll/assets/sounds/win.wav", &by_hand);
    desk.write("games/stroll/src/level.ts", format!("// Mine.\n{LEVEL}"));
    let game = studio.get("games/stroll");
    assert_eq!((&game["is_stale"], &game["verdict"]), (&json!(true), &json!("unproven")));

    let state = || (bytes("sounds/win.wav"), desk.read("games/stroll/src/level.ts").contains("Mine"));
    let game = studio.change("POST back", step_of(&game, "As it was"));
    assert!(state() == (built_in, false));
    studio.change("POST back", step_of(&game, "Your own edits"));
    assert!(state() == (by_hand, true));
    studio.change("POST back", step_of(&game, "Your win sound"));
    assert!(state() == (dropped, false));

    // A map that was saved from Tiled does not take a painted one's place.
    let tiled = String::from_utf8(bytes("maps/one.json")).unwrap();
    desk.write("games/stroll/assets/maps/one.json", format!("{tiled}\n"));
    let map = ["g.........", "..........", ".P..G.....", "##########"];
    let game = studio.change("POST map", json!({"level": "one", "map": map}).to_string());
    assert_eq!(game["parts"]["levels"][0]["map"], json!(map));
    assert_eq!(game["verdict"], "proven", "{}", game["report"]);
}

#[test]
fn saving_keeps_the_users_comments_and_a_proof_follows_content_and_not_dates() {
    let desk = desk_with_game();
    let file = "games/stroll/game.json";
    desk.replace(file, "\"seconds\":600", "\"seconds\":600, // Ten minutes.\n");
    desk.replace(file, "\"g.........\",", "\n\"g.........\", // The ghost's row.\n");
    desk.replace(file, "{", "\u{feff}/* Mine. */ {\r\n");
    let (studio, typed) = (Studio::start(&desk), desk.read(file));
    let jump = json!({"entity": "hero", "behaviour": "runAndJump", "position": 1});
    let knobs = json!([{"name": "seconds", "value": 500}, {"owner": jump, "name": "jumpHeight", "value": 2.5}]);
    studio.change("POST tuning", knobs.to_string());
    let map = ["g........", ".........", ".........", ".P..G....", "#########"];
    let game = studio.change("POST map", json!({"level": "one", "map": map}).to_string());
    assert_eq!((&game["verdict"], &game["parts"]["levels"][0]["map"]), (&json!("proven"), &json!(map)));
    let saved = desk.read(file);
    for kept in ["/* Mine. */", "\"seconds\":500, // Ten minutes.", "\"g........\", // The ghost's row.", ": 2.5"] {
        assert!(saved.contains(kept), "{kept} in {saved}");
    }

    // The report is the oldest file of this copy, and one checkpoint is damaged.
    desk.write_all("games/copy", &files_in(&desk.path("games/stroll")));
    desk.write("games/copy/.opengame/checkpoints/0001.json", "{\"form");
    let backdate = |path: &str| {
        let file = std::fs::File::options().write(true).open(desk.path(&format!("games/copy/{path}"))).unwrap();
        file.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(1 << 30)).unwrap();
    };
    backdate(".opengame/report.json");
    assert_eq!(studio.get("games/copy")["verdict"], "proven");
    desk.write("games/copy/game.json", typed);
    backdate("game.json");
    assert_eq!(studio.get("games/copy")["is_stale"], true);
}

#[test]
fn a_change_that_cannot_be_made_is_refused_and_leaves_the_game_as_it_was() {
    let desk = desk_with_game();
    let (studio, before) = (Studio::start(&desk), desk.read("games/stroll/game.json"));
    let paint = |level: &str, map: &[&str]| json!({"level": level, "map": map}).to_string();
    let turn = |owner: Value, name: &str| json!([{"owner": owner, "name": name, "value": 1}]).to_string();
    for (request, body, cause) in [
        ("POST map", paint("one", &["..G", "###"]), "\"player\" behaviour"),
        ("POST map", paint("one", &["P?G", "###"]), "not in the legend"),
        ("POST map", paint("one", &["P", &"#".repeat(2001)]), "the limit is 2000"),
        ("POST map", paint("two", &MAP), "no level \"two\""),
        ("POST tuning", turn(Value::Null, "minutes"), "no number \"minutes\""),
        ("POST tuning", turn(json!({"entity": "hero", "behaviour": "health", "position": 2}), "pints"), "pints"),
        ("POST tuning", "[]".into(), "no value"),
        ("PUT asset?path=sprites/ball.png", "<svg/>".into(), "not a whole PNG"),
        ("PUT asset?path=sounds/win.wav", "RIFF".into(), "not a whole WAV"),
        ("POST back", json!({"to": 99}).to_string(), "no checkpoint 99"),
        ("POST map", json!({"levle": "one", "map": MAP}).to_string(), "Did you mean `level`?"),
        ("POST back", "[".repeat(100_000), "cannot read the request"),
        ("POST resume", String::new(), "nothing is unfinished"),
        ("POST export?path=game.exe", String::new(), ".html or .zip"),
    ] {
        studio.send(&request.replacen(' ', " games/stroll/", 1), body).assert_refused(cause);
    }
    studio.send("POST games", json!({"idea": "go ".repeat(30_000)}).to_string()).assert_refused("limit of 64 KB");
    let command = Project::open(&desk.path("games/stroll")).unwrap();
    studio.send("POST games/stroll/prove", "").assert_refused("another opengame");
    assert_eq!(studio.get("games/stroll")["history"].as_array().unwrap().len(), 1);
    drop(command);
    assert_eq!((desk.read("games/stroll/game.json"), studio.get("jobs?after=0")["jobs"].take()), (before, json!({})));

    desk.write("games/stroll/.opengame/studio/history.json", r#"{"format": 2}"#);
    studio.send("POST games/stroll/prove", "").assert_refused("newer opengame");
    assert_eq!(desk.read("games/stroll/.opengame/studio/history.json"), r#"{"format": 2}"#);
    desk.run(&["studio", "games/stroll", "--no-open"]).assert_refused("the folder that holds it");
}

#[test]
fn the_offline_designer_makes_a_game_that_the_gallery_lists_with_its_picture() {
    let desk = crate::support::Desk::new();
    let studio = Studio::start(&desk);
    let name = studio.send("POST games", r#"{"idea": "A quiz about 猫"}"#).json()["name"].take();
    let job = || studio.get("jobs?after=0")["jobs"][name.as_str().unwrap()].take();
    eventually(|| job()["is_running"] == false, || job().to_string());
    let phases = Vec::from_iter(job()["steps"].as_array().unwrap().iter().map(|step| step["phase"].clone()));
    assert_eq!(phases, ["classify", "scaffold", "design", "assets", "implement", "verify"]);
    let card = studio.get("games")["games"][0].take();
    let picture = card["picture"].as_str().unwrap().split('?').next().unwrap();
    let file = studio.send(&format!("GET games/{}/file?path={picture}", name.as_str().unwrap()), "");
    assert_ne!(card["verdict"], "unproven", "the delivered game is the one that was played");
    assert!(card["name"] == name && file.status == 200 && file.text.contains("image/jpeg"), "{card}");
}
