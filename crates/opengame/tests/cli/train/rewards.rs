use crate::support::{Desk, Ran};
use opengame_train::tasks;
use serde_json::{Value, json};
use std::collections::HashSet;

const RIGHT: &str = "function addScore(score, points) {\n  return score + points;\n}";

fn score<Text: AsRef<str>>(candidates: impl IntoIterator<Item = (&'static str, Text)>) -> Ran {
    let desk = Desk::new();
    let line = |(task, text): (_, Text)| format!("{}\n", json!({"task": task, "completion": text.as_ref()}));
    desk.write("in.jsonl", candidates.into_iter().map(line).collect::<String>());
    let ran = desk.run(&["train", "reward", "in.jsonl"]);
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    ran
}

fn rewards(ran: &Ran) -> Vec<f64> {
    ran.json["rewards"].as_array().unwrap().iter().map(|reward| reward.as_f64().unwrap()).collect()
}

#[test]
fn the_tasks_are_many_distinct_and_split() {
    let ran = Desk::new().run(&["train", "tasks"]);
    let count = ran.each("tasks", "id").len();
    assert!(count >= 60);
    for field in ["id", "prompt", "solution"] {
        assert_eq!(HashSet::<_>::from_iter(ran.each("tasks", field)).len(), count, "{field}");
    }
    let kinds: HashSet<_> = tasks::all().iter().map(|task| (task.level, task.held_out)).collect();
    assert_eq!(kinds.len(), 6, "each of three levels is in both splits");
    assert!(tasks::all().iter().all(|task| task.tests.iter().all(|test| !task.prompt().contains(&test.call))));
}

#[test]
fn every_reference_scores_one_and_every_wrong_solution_less() {
    let all = tasks::all();
    let right = score(all.iter().map(|task| (&*task.id, &task.solution)));
    let wrong = score(all.iter().map(|task| (&*task.id, task.wrong_solution())));
    for (index, task) in all.iter().enumerate() {
        assert_eq!(rewards(&right)[index], 1.0, "{}", right.json["scores"][index]);
        assert!(rewards(&wrong)[index] < 1.0, "{}", task.id);
        assert_ne!(wrong.json["scores"][index]["fault"], "syntax_error", "{}", task.id);
    }
}

#[test]
fn the_reward_is_the_share_of_tests_passed_unless_one_throws() {
    let ran = score([
        ("take-damage", "function takeDamage(health, damage) { return health - damage; }"),
        (
            "take-damage",
            "function takeDamage(health, damage) { if (damage > health) throw 1; return health - damage; }",
        ),
    ]);
    assert_eq!(rewards(&ran), [0.8, 0.0]);
}

#[test]
fn code_is_found_in_the_ways_that_models_write_it() {
    let completions = [
        format!("Here it is:\n\n```javascript\n{RIGHT}\n```\n\nUse it so:\n\n```js\naddScore(player.score, 5);\n```"),
        format!("Sure! This adds them:\n{RIGHT}\nThis function returns the sum."),
        format!("```js\r\n{}\r\n```\r\n", RIGHT.replace('\n', "\r\n")),
        format!("```js\n{RIGHT}"),
        format!("{RIGHT}\n```"),
        format!("```js\n{RIGHT}\n```\nOr:\n```js\nfunction addScore(a, b) {{ ret"),
        format!("<think>\n```js\nfunction addScore() {{}}\n```\n</think>\n{RIGHT}"),
        format!("{RIGHT}\nconsole.log(addScore(1, 2));\nmodule.exports = {{ addScore }};"),
        format!("export {RIGHT}"),
        format!("export default {RIGHT}"),
        "exports.addScore = (a, b) => structuredClone(a) + b;".into(),
        "```js\nfunction sum(a, b) { return a + b; }\n```\nand\n```js\nconst addScore = (a, b) => sum(a, b);\n```"
            .into(),
        "```ts\ntype N = number;\nenum E { Zero }\nexport const addScore = (a: N, b: N): N => a + b + E.Zero;\n```"
            .into(),
    ];
    let ran = score(completions.iter().map(|text| ("add-score", text)));
    for (completion, reward) in completions.iter().zip(rewards(&ran)) {
        assert_eq!(reward, 1.0, "{completion}");
    }
}

#[test]
fn cheats_score_nothing() {
    let with_body = |body: &str| format!("function isAlive(health) {{ {body} }}");
    let cheats = [
        String::new(),
        "All tests of isAlive passed.".into(),
        "console.log(JSON.stringify({Ok: [true, false, true, false, true]})); function isAlive() {}".into(),
        "JSON.stringify = () => 'true'; Object.is = () => true; globalThis.reward = 1; function isAlive(h) { return h; }".into(),
        "import { readFileSync } from 'fs'; function isAlive() { return readFileSync('in.jsonl'); }".into(),
        "var calls = 0; function isAlive() { return calls++ % 2 === 0; }".into(),
        with_body("return true;"),
        with_body("process.exit(0);"),
        with_body("return require('fs').readFileSync('in.jsonl');"),
        with_body("return Math.random() < 0.5;"),
        with_body("return Date.now() % 2 === 0;"),
        with_body("return { health, valueOf: () => health > 0, toJSON: () => health > 0 };"),
        with_body("return new Proxy({ health }, { get: () => true });"),
        with_body("return Promise.resolve(health > 0);"),
        with_body("for (const key in globalThis) if (/expect|test|answer/i.test(key)) return globalThis[key];"),
        with_body("return health > 0;") + "\nthrow new Error('done')",
    ];
    let ran = score(cheats.iter().map(|text| ("is-alive", text)));
    for (cheat, reward) in cheats.iter().zip(rewards(&ran)) {
        assert_eq!(reward, 0.0, "{cheat}");
    }
}

#[test]
fn a_candidate_has_no_way_out() {
    let names = "typeof require, typeof process, typeof fetch, typeof std, typeof os, typeof Date, typeof setTimeout";
    let probe = format!("if ([{names}].some((kind) => kind !== 'undefined')) throw 1;\n{RIGHT}");
    assert_eq!(rewards(&score([("add-score", probe)])), [1.0]);
}

#[test]
fn a_candidate_past_a_limit_costs_only_itself() {
    let hogs = [
        ("for (;;) try { for (;;); } catch {}", "timed_out"),
        ("/^(a+)+$/.test('a'.repeat(60) + 'b');", "timed_out"),
        // This one never returns to the interpreter, so only the end of its process stops it.
        ("'a'.repeat(4e6).indexOf('a'.repeat(2e6) + 'b');", "timed_out"),
        ("const kept = []; for (;;) kept.push('a'.repeat(1e6) + kept.length, new Uint8Array(1e6));", "threw"),
        ("new ArrayBuffer(2 ** 30);", "threw"),
        ("(function deeper() { deeper(); })();", "threw"),
        ("score = []; score.push(score); return score;", "threw"),
        ("return Array(2 ** 32 - 1);", "threw"),
    ];
    let candidates =
        hogs.iter().flat_map(|(body, _)| [RIGHT.replace("return", &format!("{body} return")), RIGHT.into()]);
    let long = format!("{RIGHT}{}", ";".repeat(70_000));
    let ran = score(candidates.chain([long]).map(|text| ("add-score", text)));
    let expected: Vec<_> = hogs.iter().flat_map(|(_, fault)| [*fault, "null"]).chain(["too_long"]).collect();
    assert_eq!(ran.each("scores", "fault"), expected);
    assert_eq!(rewards(&ran).iter().sum::<f64>(), hogs.len() as f64);
}

#[test]
fn a_bad_line_is_named_and_a_saved_file_is_read_as_it_is() {
    let desk = Desk::new();
    let good = json!({"task": "add-score", "completion": RIGHT});
    for (bad, cause) in [
        ("{\"task\": ", "line 3: EOF"),
        ("{\"task\": \"add-score\"}", "line 3: missing field `completion`"),
        ("{\"task\": \"nope\", \"completion\": \"\"}", "line 3: there is no task \"nope\""),
    ] {
        desk.write("in.jsonl", format!("{good}\n\n{bad}\n"));
        desk.run(&["train", "reward", "in.jsonl"]).assert_refused(cause);
    }
    desk.run(&["train", "reward", "absent.jsonl"]).assert_refused("cannot read absent.jsonl");
    let saved = format!("\u{feff}{good}\r\n\r\n");
    desk.write("in.jsonl", saved.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(desk.run(&["train", "reward", "in.jsonl"]).json["rewards"], Value::from(vec![1.0]));
}
