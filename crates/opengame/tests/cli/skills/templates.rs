use super::{call, learned};
use crate::scripted::*;
use crate::support::Desk;
use serde_json::{Value, json};

const COUNTER: &str = r#"import { BaseLevel } from "../core";

/** Won by enough taps. */
export class TapLevel extends BaseLevel {
  taps = 0;

  count(isTapped: boolean, goal: number): void {
    if (isTapped) this.taps++;
    if (this.taps >= goal) this.win();
  }
}
"#;
const RULES: &str =
    "if (this.controls.pressed(\"tap\")) this.taps++;\n    if (this.taps >= this.tuning.taps) this.win();";

fn proposal(starter: &str, cues: &str) -> Value {
    let prompt = "A tapping game";
    let proposal = json!({"family": "tapping", "starter": starter, "about": "Taps fill a gauge.", "cues": cues, "prompt": prompt, "roles": {"lamp": "hero"}});
    write("template.json", &proposal.to_string())
}

fn into_family(index: &str) -> Vec<Value> {
    vec![
        write("kit/tapping/family.json", r#"{"format": 1, "about": "Nothing moves.", "level_class": "TapLevel"}"#),
        write("kit/tapping/index.ts", index),
        edit(
            "src/level.ts",
            "import { BaseLevel, type Pen } from \"@kit/core\";",
            "import type { Pen } from \"@kit/core\";\nimport { TapLevel } from \"@kit/tapping\";",
        ),
        edit("src/level.ts", "BaseLevel {\n  taps = 0;\n", "TapLevel {"),
        edit("src/level.ts", RULES, "this.count(this.controls.pressed(\"tap\"), this.tuning.taps);"),
        proposal("gauge", "tapping|clicker"),
    ]
}

#[test]
fn a_family_grows_from_the_meta_template_and_a_later_game_is_made_of_it() {
    let desk = Desk::new();
    let script = Script::finished()
        .calls("learn", into_family(&COUNTER.replace("this.win()", "this.lose()")))
        .calls(
            "learn",
            [write("kit/tapping/index.ts", COUNTER), write("src/note.ts", &format!("// {PROMPT}\nexport {{}};\n"))],
        )
        .calls(
            "learn",
            [write("src/note.ts", ""), write("vite.config.ts", "run()"), write("kit/tapping/package.json", "{}")],
        )
        .calls("learn", [write("kit/tapping/package.json", "")]);
    let first = script.make(&desk, &["--library", "none"]);
    first.assert_proven();
    assert!(learned(&first, "kept").starts_with("families/tapping, starters/tapping.gauge"), "{}", first.json);
    let said = desk.read("game/.opengame/learning.jsonl");
    for refusal in ["is not proven", "it quotes the game's prompt", "may not hold the file package.json"] {
        assert!(said.contains(refusal), "{refusal}");
    }
    assert!(!desk.path("game/kit/platformer").exists() && desk.read("game/src/level.ts") == LEVEL);
    assert!(desk.read("home/skills/families/tapping.yml").contains("\n    export class TapLevel"));
    assert!(!desk.read("home/skills/starters/tapping.gauge.yml").contains("vite"));

    let requirement =
        json!({"id": "light", "text": "Taps wake it.", "quote": "Wake an owl", "weight": 3, "kind": "behaviour"});
    let look = json!({"id": "lamp", "quote": "an owl"});
    let changes = json!({"title": "Owl", "tuning": {"taps": 5}, "requirements": [requirement, look]});
    let second = Script::default()
        .says("classify", "tapping/gauge")
        .calls("design", [call("copy_example", json!({"changes": changes.to_string()}))])
        .calls("implement", [call("copy_example", json!({})), verify()])
        .judges("lamp", "met")
        .run(&desk, &["new", "Wake an owl", "--out", "owl"]);
    second.assert_proven();
    assert_eq!((&second.json["family"], &second.json["learned"]["usage"]["calls"]), (&json!("tapping"), &json!(0)));
    assert!(desk.read("owl/.opengame/jobs/1/log.jsonl").contains("tapping/gauge: Taps fill a gauge."));

    // The same game, offered again under another name, adds only its cues.
    desk.replace("game/src/level.ts", "progress()", "glow = [1, 2].filter((it) => it > 1).map((it) => it * 2).reduce((sum, it) => sum + it, 0) / Math.max(1, 4);\n\n  progress()");
    let mut again = into_family(COUNTER);
    again.extend([proposal("meter", "masher"), edit("src/level.ts", "glow = [1, 2].filter((it) => it > 1).map((it) => it * 2).reduce((sum, it) => sum + it, 0) / Math.max(1, 4);", "")]);
    let merged = Script::default().calls("learn", again).run(&desk, &["skills", "learn", "game"]);
    assert!(learned(&merged, "kept").contains("merged"), "{}", merged.json);

    desk.run(&["skills", "export", "shared.yml"]);
    let other = Desk::new();
    other.write("shared.yml", desk.read("shared.yml"));
    assert_eq!(other.run(&["skills", "import", "shared.yml"]).status, 0);
    let offline = other.run(&["new", "A masher with a frog", "--out", "frog", "--offline"]);
    assert_eq!((offline.status, &offline.json["family"]), (0, &json!("tapping")), "{}", offline.json);
    assert!(other.read("frog/game.json").contains("\"subject\": \"frog\""));

    assert_eq!(
        desk.run(&["skills", "forget", "tapping"]).json["forgotten"],
        json!(["starters/tapping.gauge", "families/tapping"])
    );
    assert_eq!(desk.run(&["check", "owl"]).status, 0, "a game has its own copy of the family");
}

#[test]
fn a_change_to_a_family_that_breaks_its_other_starter_is_refused() {
    let desk = Desk::new();
    Script::finished().calls("learn", into_family(COUNTER)).make(&desk, &[]);
    let family = desk.read("home/skills/families/tapping.yml");

    let level = "import { TapLevel } from \"@kit/tapping\";\n\nexport class Level extends TapLevel {\n  \
        ripples: { age: number }[] = [];\n\n  onTick(dt: number): void {\n    \
        for (const ripple of this.ripples) ripple.age += dt;\n    const isHit = this.controls.pressed(\"tap\");\n    \
        this.ripples = [...this.ripples.filter(({ age }) => age < 1), ...(isHit ? [{ age: 0 }] : [])];\n    \
        this.store.score = this.ripples.length;\n    this.count(isHit, 3);\n    if (this.elapsed > 4) this.lose();\n  }\n}\n";
    let renamed = call("rename", json!({"old": "count", "new": "tally"}));
    let ran = Script::default()
        .says("classify", "tapping/gauge")
        .calls("design", [write("game.json", &design().to_string())])
        .writes_game(level)
        .judges("lamp", "met")
        .calls("learn", [renamed, proposal("ripples", "ripples")])
        .says("learn", "Then not.")
        .run(&desk, &["new", PROMPT, "--out", "second"]);
    assert!(learned(&ran, "refused").contains("tapping.gauge is not proven"), "{}", ran.json);
    assert_eq!((ran.status, desk.read("home/skills/families/tapping.yml")), (0, family));
}

#[test]
fn learning_can_fail_or_be_turned_off_and_the_game_is_the_same() {
    let desk = Desk::new();
    let failed = Script::finished().make(&desk, &[]);
    failed.assert_proven();
    assert!(failed.json["learned"]["stopped"].is_string(), "{}", failed.json);
    let off = Script::finished()
        .calls("learn", into_family(COUNTER))
        .run(&desk, &["new", PROMPT, "--out", "b", "--no-learn"]);
    assert_eq!((off.status, &off.json["learned"]), (0, &Value::Null));
    assert!(!desk.path("home").exists());
}

#[test]
fn a_behaviour_is_kept_only_if_a_starter_uses_it_and_is_then_offered_to_any_family() {
    let manifest = json!({"format": 1, "about": "Turning.", "behaviours": {"whirl": {"options": {"speed": 90}}}});
    let code = "import { Behaviour } from \"../core\";\n\nexport class Whirl extends Behaviour<{ speed: number }> {\n  \
        override onTick(dt: number): void {\n    this.entity.angle += this.options.speed * dt;\n  }\n}\n";
    let proposal =
        json!({"family": "blank", "starter": "gauge", "about": "Taps.", "cues": "tapping", "prompt": "Tapping"});
    let folder = [
        write("kit/turning/family.json", &manifest.to_string()),
        write("kit/turning/index.ts", code),
        write("template.json", &proposal.to_string()),
    ];
    let put_to_use = [
        edit(
            "game.json",
            "\"entities\": {}",
            r#""entities": {"wheel": {"sprite": "lamp", "behaviours": {"whirl": {}}}}"#,
        ),
        edit(
            "src/level.ts",
            "taps = 0;",
            "taps = 0;\n\n  onStart(): void {\n    this.spawn(\"wheel\", 200, 300);\n  }",
        ),
    ];
    let desk = Desk::new();
    let ran = Script::finished().calls("learn", folder).calls("learn", put_to_use).make(&desk, &[]);
    assert!(desk.read("game/.opengame/learning.jsonl").contains("does not use turning"));
    assert!(learned(&ran, "kept").starts_with("families/turning, starters/blank.gauge"), "{}", ran.json);

    Script::default().says("classify", "platformer").run(&desk, &["new", PROMPT, "--out", "b"]);
    assert!(
        desk.read("b/.opengame/jobs/1/log.jsonl").contains("From turning (`read_guide` gives their options): whirl")
    );
}
