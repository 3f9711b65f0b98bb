//! The page, as a person uses it.

use super::harness::*;
use crate::scripted::{edit, verify, write};
use crate::skills::debugging::{plant, record, repaired};
use crate::support::Desk;
use serde_json::{Value, json};

const KEY: &str = "sk-only-for-the-model";
const NO_FLAWS: &str = r#"{"name": "report", "arguments": {"verdicts": [], "flaws": []}}"#;

fn design_in(desk: &Desk, game: &str) -> Value {
    serde_json::from_str(&desk.read(&format!("games/{game}/game.json"))).unwrap()
}

fn win_by_walking(user: &User) {
    user.clicks("#play-level-0");
    user.sees_screen("play", "playing");
    user.moves_key("keyDown", "ArrowRight");
    user.sees_screen("play", "won");
    user.moves_key("keyUp", "ArrowRight");
}

#[test]
fn a_game_is_made_played_edited_painted_taken_back_and_exported() {
    let (desk, model) = (Desk::new(), Model::start());
    let studio = Studio::start(&desk);
    let user = User::opens(&studio.link);
    user.sees(".gallery", "No games yet");
    user.presses("Enter");
    user.sees(".hero .notice", "The prompt is empty");

    user.clicks("#model");
    [("#model-name", "any"), ("#key", KEY), ("#address", &model.url)]
        .iter()
        .for_each(|(id, text)| user.types(id, text));
    model.will_say("OK");
    user.clicks("#test-model");
    user.sees("dialog", "Connected");
    user.clicks("#save-model");
    user.sees("#model", "openai:any");

    // The model falls silent once the design is written, and the game can be played already.
    model.will_say("platformer");
    model.will_call(&[write("game.json", &design().to_string())]);
    user.types("#idea", IDEA);
    user.presses("Enter");
    user.sees(".stepper [aria-current]", "Code");
    win_by_walking(&user);
    eventually(|| model.count() == 4, || "the model was never asked for code".into());
    user.clicks("#cancel");
    user.sees("#verdict", "Unfinished");
    model.will_call(&[write("src/level.ts", LEVEL), write("tests/scenarios.ts", SCENARIOS), verify()]);
    model.will_call(&[NO_FLAWS.parse().unwrap()]);
    user.clicks("#resume");
    user.arrives_at(IDEA, "Proven");
    let first = user.ask("find('.step[aria-current]').id");

    model.will_call(&[
        edit("game.json", "\"speed\": 300", "\"speed\": 400"),
        edit("game.json", &format!("\"quote\": \"{IDEA}"), &format!("\"quote\": \"{IDEA} ... Walk faster")),
    ]);
    model.will_call(&[verify()]);
    model.will_call(&[NO_FLAWS.parse().unwrap()]);
    user.types("#request", "Walk faster");
    user.presses("Enter");
    user.arrives_at("Walk faster", "Proven");
    let speed = || design_in(&desk, "walk-flag")["entities"]["hero"]["behaviours"]["runAndJump"]["speed"].take();
    assert_eq!(speed(), 400);

    user.clicks("#tab-proof");
    user.sees(".requirement", "Proven. Its scenario met its expectation");
    user.clicks("#watch-0");
    user.sees_screen("replay", "won");

    // A wall by the pointer, and one more block by the keys. The game throws when the bot runs into them.
    user.clicks("#tab-levels");
    user.drags("#easel canvas", [0.55, 0.1], [0.55, 0.6]);
    user.presses("ArrowLeft Space");
    user.clicks("#save-map");
    user.arrives_at("Painted One", "Has faults");
    let map = || design_in(&desk, "walk-flag")["levels"][0]["map"].take();
    assert_eq!(map(), json!(["g....#....", ".....#....", "..P.##.G..", "##########"]));
    user.clicks("#level-result");
    user.sees("#panel-proof", "Walked into a wall");
    user.sees_screen("replay", "playing");

    user.until("[...document.querySelectorAll('.step img')].filter((it) => it.naturalWidth > 0).length >= 3");
    user.clicks(&format!("#{}", first.as_str().unwrap()));
    user.arrives_at("Back to: Walk to the flag", "Proven");
    assert_eq!((map(), speed()), (json!(MAP), json!(300)));
    user.sees(".strip", "Painted One");

    user.page
        .call("Page.setDownloadBehavior", json!({"behavior": "allow", "downloadPath": desk.path("saved")}))
        .unwrap();
    for format in ["html", "zip"] {
        user.clicks("#export");
        user.clicks(&format!("#export-{format}"));
        eventually(|| desk.path(&format!("saved/walk-flag.{format}")).exists(), || format!("no {format} came"));
    }
    let exported = desk.read("saved/walk-flag.html");
    assert!(exported.contains(MAP[2]) && !exported.contains("Walk to the flag") && !exported.contains(KEY));
    assert!(std::fs::read(desk.path("saved/walk-flag.zip")).unwrap().starts_with(b"PK"));

    assert_eq!(user.ask("[find('h1').textContent, find('h1 b'), find('img[src=x]')]"), json!([TITLE, null, null]));
    user.clicks("#home");
    user.sees("#card-walk-flag", TITLE);
    assert_eq!(user.ask("faults"), json!([]));
    assert_eq!(model.count(), 9, "resuming asked again for no reply that it had");
    assert!(model.asked.lock().unwrap().iter().all(|headers| headers.contains(KEY)));
}

#[test]
fn with_no_model_values_change_live_and_dropped_files_become_the_games_own() {
    let desk = desk_with_game();
    let studio = Studio::start(&desk);
    let user = User::opens(&studio.link);
    user.clicks("#card-stroll");
    user.clicks("#prove");
    user.sees("#verdict", "Proven");
    user.sees("#needs-model", "Set up a model");
    studio.send("POST games/stroll/edit", r#"{"request": "Harder"}"#).assert_refused("Set up a model");

    // Nothing is saved or reloaded, so only the running game can have been changed.
    user.clicks("#tab-change");
    user.presses("ArrowRight ArrowRight");
    user.ask("void (frame = find('iframe'))");
    for (knob, value) in [("#knob-seconds-value", "0"), ("#knob-ghost-chase-speed-value", "500")] {
        user.clicks("#play-level-0");
        user.sees_screen("play", "playing");
        user.types(knob, value);
        user.sees_screen("play", "lost");
        user.clicks("#reset-tuning");
    }
    win_by_walking(&user);
    assert_eq!(
        (user.ask("frame.isConnected"), &design_in(&desk, "stroll")["tuning"]["seconds"]),
        (json!(true), &json!(600))
    );
    user.types("#knob-hero-runAndJump-jumpHeight-value", "2.5");
    user.clicks("#save-tuning");
    user.arrives_at("Set jump height to 2.5", "Proven");
    user.until("!frame.isConnected");
    user.sees_screen("play", "playing");

    user.clicks("#tab-art");
    let drop_on = |id: &str, mime: &str, content: &str| {
        user.ask(&format!(
            "(async () => {{ const dataTransfer = new DataTransfer(); dataTransfer.items.add(new File([{content}], 'mine', {{ type: '{mime}' }})); \
             find('{id}').dispatchEvent(new DragEvent('drop', {{ dataTransfer, bubbles: true }})); }})()"
        ))
    };
    drop_on("#sprite-ball", "image/png", "'not a picture'");
    user.sees("#toasts", "cannot be read as a picture");
    user.clicks("#toasts button");
    drop_on("#sprite-ball", "image/svg+xml", "await (await fetch('/logo.svg')).text()");
    user.arrives_at("Your ball picture", "Proven");
    let jump = std::fs::read(desk.path("games/stroll/assets/sounds/jump.wav")).unwrap();
    drop_on("#sound-win", "audio/wav", &format!("new Uint8Array({jump:?})"));
    user.arrives_at("Your win sound", "Proven");
    let manifest = desk.read("games/stroll/assets/index.ts");
    assert!(manifest.contains("fitted/sprites/ball.png") && !manifest.contains("stand-ins"), "{manifest}");
    assert_eq!(user.ask("[document.querySelectorAll('.target.own').length, faults]"), json!([2, []]));

    drop(studio);
    user.sees("main", "The studio has stopped");
}

#[test]
fn the_mend_button_has_the_model_repair_a_game_and_the_fix_is_learned() {
    let desk = Desk::new();
    plant(&desk, "a");
    std::fs::create_dir(desk.path("games")).unwrap();
    std::fs::rename(desk.path("a"), desk.path("games/a")).unwrap();
    let script = repaired().calls("learn", [record()]).says("learn", "That is all.");
    let studio = Studio::start_with(&desk, &script.save(&desk));
    let user = User::opens(&studio.link);
    user.clicks("#card-a");
    user.clicks("#prove");
    user.sees("#verdict", "Has faults");
    user.clicks("#tab-proof");
    user.clicks("#repair");
    user.arrives_at("Repair the game", "Proven");
    assert!(desk.read("games/a/src/level.ts").contains("x - y"));

    let steps = || studio.get("jobs?after=0")["jobs"]["a"]["steps"].to_string();
    eventually(|| steps().contains("fixes/sorted-as-text"), steps);
    assert_eq!(desk.run(&["skills", "list"]).each("fixes", "id"), ["sorted-as-text"]);
}
