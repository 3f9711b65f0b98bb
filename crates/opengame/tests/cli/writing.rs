//! `new` with a model: its limits, its repairs, and what is delivered.

use crate::scripted::*;
use crate::support::Desk;
use serde_json::json;

const CRASH: &str = "if (this.taps === 2) (undefined as unknown as { glow(): void }).glow();";

fn crashing() -> String {
    LEVEL.replace("if (this.elapsed > 3)", &format!("{CRASH}\n    if (this.elapsed > 3)"))
}

#[test]
fn faults_of_design_and_of_play_go_back_to_the_model_and_are_mended() {
    let faulty = design().to_string().replace("\"cave\"", "\"cavee\"").replace("Space", "Enter");
    let script = Script::default()
        .says("classify", "blank")
        .calls("design", [write("game.json", &faulty)])
        .calls("design", [edit("game.json", "cavee", "cave"), edit("game.json", "Enter", "Space")])
        .writes_game(&crashing())
        .calls("implement", [edit("src/level.ts", CRASH, ""), verify()])
        .judges("lamp", "met");
    let desk = Desk::new();
    let ran = script.make(&desk, &[]);
    ran.assert_proven();
    assert_eq!(ran.each("requirements", "status"), ["proven", "judged"]);
    assert_eq!(
        [&ran.json["mode"], &ran.json["family"], &ran.json["complete"]],
        [&json!("model"), &json!("blank"), &json!(true)]
    );
    assert_eq!(
        (&ran.json["repair_rounds"], &ran.json["usage"]),
        (&json!(1), &json!({"calls": 6, "input_tokens": 600, "output_tokens": 60}))
    );
    assert!(ran.each("screenshots", "label").contains(&"Staged for lamp".into()));
    let told = told(&desk, 1);
    for fact in ["Did you mean \"cave\"?", "Enter belongs to the menus", "src/level.ts:9", "glow"] {
        assert!(told.contains(fact), "{fact} in {told}");
    }
    assert!(!desk.read("game/dist/index.html").contains(PROMPT));

    assert_eq!(desk.run(&["playtest", "game"]).json["complete"], true);
    desk.replace("game/src/level.ts", "640", "600");
    assert_eq!(
        desk.run(&["playtest", "game"]).each("requirements", "status"),
        ["proven", "untested"],
        "the review is of other code"
    );
}

#[test]
fn the_model_cannot_write_or_read_what_is_not_its_own() {
    let forbidden = [
        "../outside.ts",
        "src/../../outside.ts",
        "kit/core/level.ts",
        "package.json",
        "vite.config.js",
        "src/package.json",
    ];
    let reads = ["../script.jsonl", ".opengame/journal.json", "src/../../script.json"];
    let reads = reads.map(|path| json!({"name": "read_file", "arguments": {"path": path}}));
    let others = [
        edit("game.json", "Taps light it.", "Anything goes."),
        write("src/level.ts", "// ... rest of the file unchanged\n"),
    ];
    let script = Script::designed()
        .calls("implement", forbidden.map(|path| write(path, "hijacked")).into_iter().chain(reads).chain(others))
        .writes_game(LEVEL)
        .judges("lamp", "met");
    let desk = Desk::new();
    script.make(&desk, &[]).assert_proven();
    assert_eq!(told(&desk, 1).matches("Refused, and nothing was changed").count(), 11);
    assert!(!desk.path("outside.ts").exists() && !desk.path("game/src/package.json").exists());
    assert!(
        !["kit/core/level.ts", "package.json", "vite.config.js"]
            .iter()
            .any(|path| desk.read(&format!("game/{path}")).contains("hijacked"))
    );
    assert!(desk.read("game/game.json").contains("Taps light it."));
}

#[test]
fn the_best_checkpoint_is_delivered_when_repairs_make_things_worse() {
    let script = Script::designed()
        .writes_game(&LEVEL.replace("if (this.elapsed > 3) this.lose();", ""))
        .calls("implement", [write("src/level.ts", &crashing()), verify()])
        .judges("lamp", "unclear");
    let desk = Desk::new();
    let ran = script.make(&desk, &["--repair-rounds", "1"]);
    assert_eq!((ran.status, ran.each("findings", "rule")), (0, vec!["cannot-lose".into(), "stopped-early".into()]));
    assert!(
        !desk.read("game/src/level.ts").contains("glow") && !desk.read("game/dist/index.html").contains(").glow()")
    );
}

#[test]
fn a_scenario_that_the_review_finds_hollow_proves_nothing() {
    let desk = Desk::new();
    let ran = Script::designed()
        .writes_game(LEVEL)
        .judges("light", "unmet")
        .says("implement", "It is fine.")
        .make(&desk, &[]);
    assert_eq!(ran.each("requirements", "status"), ["untested", "untested"]);
    assert_eq!(ran.each("findings", "rule"), ["weak-scenario", "stopped-early"]);
}

#[test]
fn code_that_is_only_printed_or_is_cut_off_changes_nothing_and_the_run_ends() {
    let printed = format!("```ts\n{LEVEL}```");
    let script =
        Script::designed().replies("implement", json!({"cut_off": true, "faults": ["It hit the output limit."]}));
    let desk = Desk::new();
    let ran = (0..3).fold(script, |script, _| script.says("implement", &printed)).make(&desk, &[]);
    assert!(ran.each("findings", "message").iter().any(|message| message.contains("changed nothing")), "{}", ran.json);
    assert_eq!(
        (&ran.json["complete"], ran.each("requirements", "status")),
        (&json!(false), vec!["untested".into(); 2])
    );
    assert!(told(&desk, 1).contains("It hit the output limit."));
}

#[test]
fn a_model_that_gives_no_design_leaves_no_game_and_a_folder_that_can_be_used_again() {
    let desk = Desk::new();
    let ran =
        Script::default().says("classify", "blank").says("design", "Sure!").says("design", "Sure!").make(&desk, &[]);
    assert_eq!(
        (ran.status, &ran.json["mode"], ran.each("findings", "rule")),
        (1, &json!("model"), vec!["model-failed".into()])
    );
    assert!(!desk.path("game/dist").exists());
    Script::finished().make(&desk, &[]).assert_proven();
}

#[test]
fn resume_asks_only_for_the_replies_that_it_lacks() {
    let desk = Desk::new();
    let stopped = Script::finished().make(&desk, &["--max-calls", "3"]);
    assert!(
        stopped.each("findings", "message").iter().any(|message| message.contains("--max-calls")),
        "{}",
        stopped.json
    );
    let resumed = Script::default().judges("lamp", "met").run(&desk, &["resume", "game", "--max-calls", "3"]);
    resumed.assert_proven();
    assert_eq!(resumed.json["complete"], true);
    Script::default().run(&desk, &["resume", "game"]).assert_refused("nothing is unfinished");
}

/// The replies are model-written, through a relay.
#[test]
fn a_recorded_run_still_gives_a_proven_game() {
    let prompt = "A falling-blocks puzzle: move and rotate the falling pieces, hard drop them, and fill rows to clear them. \
        Show the next piece and a ghost of where the piece will land. Each level is faster.";
    let recording = crate::support::repository().join("crates/opengame/tests/recordings/falling-blocks.jsonl");
    let ran = Desk::new().run(&[
        "new",
        prompt,
        "--out",
        "game",
        "--seed",
        "1",
        "--model",
        &format!("replay:{}", recording.display()),
    ]);
    ran.assert_proven();
    assert_eq!((&ran.json["complete"], &ran.json["repair_rounds"]), (&json!(true), &json!(1)));
}

#[test]
#[ignore = "needs a real, small model behind an OpenAI-compatible server at OPENGAME_TEST_SERVER"]
fn a_model_too_small_for_the_work_ends_within_its_limits_and_claims_nothing() {
    let url = format!("{}/v1", std::env::var("OPENGAME_TEST_SERVER").expect("OPENGAME_TEST_SERVER is not set"));
    let variables = [("OPENAI_BASE_URL", &*url), ("OPENAI_API_KEY", "none"), ("OPENAI_MODEL", "any")];
    let desk = Desk::new();
    let ran =
        crate::support::Ran::of(desk.command(&["new", PROMPT, "--out", "game", "--max-minutes", "5"]).envs(variables));
    assert_eq!((&ran.json["mode"], &ran.json["complete"]), (&json!("model"), &json!(false)), "{}", ran.json);
    assert!(
        ran.each("findings", "rule").iter().any(|rule| rule == "model-failed" || rule == "stopped-early"),
        "{}",
        ran.json
    );
}
