use super::{call, learned};
use crate::scripted::*;
use crate::support::{Desk, Ran};
use serde_json::{Value, json};

/// Sorting numbers with no comparison puts 10 before 9.
pub const RULE: &str = r#"format: 1
id: sorted-as-text
severity: warning
keywords: [".sort()"]
cause: With no comparison, numbers are sorted as text.
message: Pass a comparison.
rule:
  pattern: $LIST.map(Number).sort()
fix: $LIST.map(Number).sort((a, b) => a - b)
bad:
  - const order = marks.map(Number).sort();
good:
  - const order = marks.map(Number).sort((a, b) => a - b);
trial: |
  import { BaseLevel } from "@kit/core";

  export class Level extends BaseLevel {
    onStart(): void {
      if (["10", "9"].map(Number).sort()[0] !== 9) throw new Error("out of order");
    }
  }
"#;

/// A game of its own, in which the lamp takes too many taps.
pub fn plant(desk: &Desk, name: &str) {
    let mut design = design();
    design["origin"] = json!({"prompt": PROMPT, "family": "blank", "reason": "", "seed": name.len()});
    let goal = format!(r#"(this.{name}.map(Number).sort()[0] ?? 0)"#);
    let level = LEVEL
        .replace("this.tuning.taps", &goal)
        .replace("taps = 0;", &format!("taps = 0;\n  {name} = [\"3\", \"11\"];"));
    desk.write_game(name, &design, &level, SCENARIOS);
}

pub fn repaired() -> Script {
    Script::default()
        .calls("implement", [edit("src/level.ts", ".sort()", ".sort((x, y) => x - y)"), verify()])
        .judges("lamp", "met")
}

pub fn record() -> Value {
    let (cause, fix) = ("Numbers were sorted as text.", "Pass a comparison to sort.");
    call("record_fix", json!({"fault": "1", "id": "sorted-as-text", "cause": cause, "fix": fix, "keywords": ".sort()"}))
}

fn rule_list(desk: &Desk) -> Value {
    let listed = desk.run(&["skills", "list"]).json;
    listed["rules"].as_array().unwrap().iter().find(|it| it["id"] == "sorted-as-text").cloned().unwrap_or_default()
}

#[test]
fn a_fault_that_a_model_mends_in_two_games_is_mended_in_a_third_with_no_call() {
    let desk = Desk::new();
    ["a", "bb", "ccc"].into_iter().for_each(|name| plant(&desk, name));
    let rule = |text: &str| write("rules/sorted-as-text.yml", text);

    let first =
        repaired().calls("learn", [record(), rule(RULE)]).says("learn", "Then not.").run(&desk, &["repair", "a"]);
    first.assert_proven();
    assert!(learned(&first, "kept").starts_with("fixes/sorted-as-text"), "{}", first.json);
    assert!(learned(&first, "refused").contains("two games"), "{}", first.json);
    assert_eq!((&first.json["usage"]["calls"], &first.json["learned"]["usage"]["calls"]), (&json!(2), &json!(2)));
    assert!(!desk.read("a/.opengame/jobs/1/log.jsonl").contains("Numbers were sorted"));

    let wrong_fix = RULE.replace("a - b", "b - a");
    let too_broad = RULE
        .replace("$LIST.map(Number).sort()\nfix: $LIST.map(Number).sort((a, b) => a - b)", "$LIST.map($EACH)")
        .replace("[\".sort()\"]", "[\".map(\"]")
        .replace("order = marks.map(Number).sort((a, b) => a - b)", "order = marks");
    let script = repaired().calls("learn", [record(), rule(&wrong_fix)]).calls("learn", [rule(&too_broad)]);
    let second = script.calls("learn", [rule(RULE)]).run(&desk, &["repair", "bb"]);
    assert!(learned(&second, "kept").contains("rules/sorted-as-text"), "{}", second.json);
    assert!(desk.read("bb/.opengame/jobs/1/log.jsonl").contains("Cause: Numbers were sorted as text."));
    let said = desk.read("bb/.opengame/learning.jsonl");
    assert!(said.contains("after the fix there are still findings") && said.contains("it is too broad"), "{said}");

    let third = Script::default().says("learn", "Nothing.").run(&desk, &["repair", "ccc"]);
    assert_eq!((third.status, third.faults(), &third.json["usage"]["calls"]), (0, vec![], &json!(0)), "{}", third.json);
    assert_eq!(third.each("requirements", "status")[0], "proven");
    assert!(desk.read("ccc/src/level.ts").contains("a - b"));
    assert_eq!((&rule_list(&desk)["hits"], &rule_list(&desk)["misses"]), (&json!(1), &json!(0)));
    desk.run(&["undo", "ccc"]);
    assert!(desk.read("ccc/src/level.ts").contains(".sort()"));
    assert_eq!(desk.run(&["check", "ccc", "--fix"]).each("fixed", "rule"), ["sorted-as-text"]);

    assert_eq!(desk.run(&["skills", "export", "shared.yml"]).status, 0);
    let export = desk.read("shared.yml");
    assert!(
        !export.contains("light a lamp") && !export.contains("opengame tést") && !export.contains("this.bb"),
        "{export}"
    );
    let other = Desk::new();
    other.write("shared.yml", export.replace("a - b", "b - a"));
    let spoilt = other.run(&["skills", "import", "shared.yml"]);
    assert_eq!((spoilt.status, rule_list(&other)), (1, Value::Null), "{}", spoilt.json);
    other.write("shared.yml", format!("\u{feff}{}", export.replace('\n', "\r\n")));
    assert_eq!(other.run(&["skills", "import", "shared.yml"]).status, 0);
    assert_eq!(rule_list(&other)["hits"], 0);
}

#[test]
fn a_rewrite_that_breaks_games_is_taken_back_and_its_rule_retired() {
    let desk = Desk::new();
    desk.write("home/skills/rules/sorted-as-text.yml", RULE.replace("a - b", "b - a"));
    let repair = |name: &str| -> Ran {
        plant(&desk, name);
        desk.replace(&format!("{name}/src/level.ts"), "\"11\"", "\"9\"");
        desk.run(&["repair", name])
    };
    for name in ["a", "bb", "ccc"] {
        assert_eq!(rule_list(&desk)["retired"], false);
        let ran = repair(name);
        assert_eq!((ran.status, ran.each("findings", "rule")), (0, vec!["sorted-as-text".into()]), "{}", ran.json);
        assert!(desk.read(&format!("{name}/src/level.ts")).contains(".sort()"));
    }
    assert_eq!((&rule_list(&desk)["misses"], &rule_list(&desk)["retired"]), (&json!(3), &json!(true)));
    assert_eq!(desk.run(&["check", "a"]).json["findings"], json!([]));
}

#[test]
fn a_change_that_breaks_something_else_is_no_repair() {
    let desk = Desk::new();
    plant(&desk, "a");
    let mend = edit("src/level.ts", ".sort()", ".sort((x, y) => x - y)");
    let script = Script::default()
        .calls("implement", [mend, edit("src/level.ts", "if (this.elapsed > 3) this.lose();", ""), verify()])
        .says("implement", "That is all.")
        .says("learn", "Nothing.");
    script.run(&desk, &["repair", "a"]);
    let trail: Value = serde_json::from_str(&desk.read("a/.opengame/trail.json")).unwrap();
    assert_eq!((trail["repairs"].as_array().unwrap().len(), trail["failures"].as_array().unwrap().len()), (0, 2));
}
