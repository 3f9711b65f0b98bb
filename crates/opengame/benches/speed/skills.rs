//! The store of learned skills, and the commands on it.

use crate::desk::Desk;
use crate::game::{self, FOLDER};
use crate::meter::Cost;
use crate::script::{self, MODEL, file};
use crate::table::Table;
use serde_json::{Value, json};

/// At a scale of 1. JSON is YAML too, so skills are written as JSON.
const RULES_AND_FIXES: usize = 20;
const STARTERS: usize = 3;

pub fn fill_store(desk: &Desk) {
    for number in 0..RULES_AND_FIXES * desk.scale {
        desk.write(&format!("home/skills/rules/gone-{number}.yml"), rule(number, number % 20 == 0));
        desk.write(&format!("home/skills/fixes/slip-{number}.yml"), fix(number));
    }
    for number in 0..STARTERS * desk.scale {
        desk.write(&format!("home/skills/starters/platformer.kind{number}.yml"), starter(number));
    }
}

/// A rule is compiled and run only if the game holds its keyword.
fn rule(number: usize, is_woken: bool) -> Value {
    let trial = format!(
        "import {{ BaseLevel }} from \"@kit/core\";\n\nexport class Level extends BaseLevel {{\n  \
         onStart(): void {{\n    this.gone{number}(1);\n  }}\n}}\n"
    );
    json!({
        "format": 1, "id": format!("gone-{number}"), "severity": "warning",
        "keywords": [if is_woken { "t.start(".into() } else { format!("gone{number}(") }],
        "cause": "It is gone.", "message": "Use sfx.",
        "rule": {"pattern": format!("$OWNER.gone{number}($VALUE)")}, "fix": "$OWNER.fx.shake($VALUE)",
        "bad": [format!("t.start().gone{number}(1);")], "good": ["t.start().fx.shake(1);"], "trial": trial
    })
}

fn fix(number: usize) -> Value {
    json!({
        "format": 1, "signatures": [format!("crash {number}")], "keywords": [format!("slip{number}(")],
        "cause": "The list shrank while it was walked.", "fix": "Walk a copy."
    })
}

fn starter(number: usize) -> Value {
    let manifest = json!({
        "about": format!("A platformer of kind {number}."), "prompts": [format!("A kind{number} game")],
        "cues": [[9, format!("kind{number}")]], "setting": "forest", "titles": ["Quest"], "roles": {}, "features": {}
    });
    let code = String::from_iter((0..300).map(|line| format!("export const kind{number}part{line} = {line};\n")));
    let files =
        json!({"starter.json": manifest.to_string(), "design.json": game::design(1).to_string(), "src/parts.ts": code});
    json!({"format": 1, "files": files})
}

pub fn run(desk: &Desk, table: &mut Table) {
    game::ensure(desk);
    let count = RULES_AND_FIXES * desk.scale;
    table.repeat(desk, "`skills list`", |_| {
        let listed = desk.run("skills list");
        assert_eq!((listed.list("fixes").len(), listed.list("findings")), (count, &[][..]));
        listed.cost
    });
    table.repeat(desk, "`skills show`", |_| desk.run("skills show gone-1").cost);
    table.repeat(desk, "`skills export`", |run| desk.run(&format!("skills export skills{run}.yml")).cost);
    table.repeat(desk, "`skills forget`", |run| desk.run(&format!("skills forget slip-{run}")).cost);

    let fixes = (count..2 * count).map(|number| (format!("fixes/slip-{number}"), fix(number).to_string()));
    let rules = [(format!("rules/gone-{count}"), rule(count, false).to_string())];
    desk.write("import.yml", json!({"format": 1, "skills": Value::from_iter(fixes.chain(rules))}));
    table.add("`skills import`, with one rule's trial", desk.run("skills import import.yml").cost);

    desk.touch(FOLDER);
    desk.run(&format!("playtest {FOLDER}")).proven();
    let proposal = json!({
        "family": "platformer", "starter": "shimmer", "about": "Pickups shimmer.", "cues": "shimmer",
        "prompt": "A shimmering game", "roles": {"otter": "hero"}
    });
    script::record(desk, &[script::writes("learn", &[file("template.json", proposal)])]);
    let learned = desk.run(&format!("skills learn {FOLDER} {MODEL}"));
    assert!(learned.json["learned"]["kept"].to_string().contains("platformer.shimmer"), "{}", learned.json);
    table.add("`skills learn`, with a template's trial", learned.cost);
}

/// `check` with the seed rules and with 1,000 more, in turns.
pub fn thousand_rules(table: &mut Table) {
    let desks = [1; 3].map(Desk::new);
    desks[0].run_with("new --offline --seed 1 --out game", &[crate::offline::PLATFORMER]);
    let game = desks[0].path("game");
    for (desk, is_woken) in desks[1..].iter().zip([false, true]) {
        (0..1000).for_each(|at| desk.write(&format!("home/skills/rules/gone-{at}.yml"), rule(at, is_woken)));
    }
    let check = |desk: &Desk| {
        desks[0].touch("game");
        let checked = desk.run_with("check", &[game.to_str().unwrap()]);
        assert_eq!(checked.list("findings"), &[] as &[Value]);
        checked.cost
    };
    let runs = Vec::from_iter((0..9).map(|_| desks.each_ref().map(check)));
    let [seed, idle, woken] = [0, 1, 2].map(|store| Cost::median(runs.iter().map(|run| run[store])).wall);
    table.at_most("`check` with 1,000 more rules, none of which applies", idle / seed, 2.0, "times");
    table.at_most("`check` with 1,000 more rules, all compiled and run", woken / seed, 2.0, "times");
}
