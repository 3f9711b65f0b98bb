//! `opengame bench`.

use crate::scripted::{self, Script};
use crate::support::{Desk, Ran};
use serde_json::{Value, json};

const PAGE: &str = include_str!("../../../bench/tests/scoring/drift.html");

fn desk_with_tasks(tasks: &[(&str, &str, &str)]) -> Desk {
    let task = |(id, split, prompt): &(&str, &str, &str)| json!({"id": id, "split": split, "genre": "=1+1<b>", "prompt": prompt, "requirements": {"A secret": 1}});
    let desk = Desk::new();
    desk.write("tasks.yaml", json!({"version": 1, "tasks": tasks.iter().map(task).collect::<Vec<_>>()}).to_string());
    desk
}

fn run<'a>(out: &'a str, options: &[&'a str]) -> Vec<&'a str> {
    [&["bench", "run", "--tasks", "tasks.yaml", "--seeds", "1", "--out", out], options].concat()
}

#[track_caller]
fn system(ran: &Ran) -> &Value {
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    &ran.json["systems"][0]
}

fn of_each_run(ran: &Ran, pointer: &str) -> Vec<Value> {
    system(ran)["runs"]
        .as_array()
        .unwrap()
        .iter()
        .map(|run| run.pointer(pointer).cloned().unwrap_or_default())
        .collect()
}

#[test]
fn tasks_are_listed_and_bad_requests_are_refused_before_anything_is_written() {
    let desk = Desk::new();
    assert_eq!(desk.run(&["bench", "list"]).each("tasks", "prompt").len(), 150);
    assert_eq!(desk.run(&["bench", "list", "--genre", "puzzle", "--split", "dev"]).each("tasks", "id").len(), 5);
    desk.write("bad.yaml", "version: 1\ntasks:\n  - id: a\n    prompt: [\n");
    desk.write("mine/notes.txt", "mine");
    desk.write("newer/bench.json", r#"{"format": 2}"#);
    for (arguments, cause) in [
        ("run --offline --out new --tasks bad.yaml", "line "),
        ("run --offline --out new --task nope", "no task `nope`"),
        ("run --offline --out new --task salmon-rnu", "did you mean `salmon-run`?"),
        ("run --offline --out new --no-hooks", "with a model"),
        ("run --offline --out new --shard 0/2", "count from 1"),
        ("run --out new", "no model is configured"),
        ("run --games nowhere --out new", "does not name a folder"),
        ("run --games mine --out new", "no game named after"),
        ("run --offline --out mine", "holds notes.txt"),
        ("run --offline --out newer", "newer opengame"),
        ("report mine", "holds no results"),
    ] {
        desk.run(&Vec::from_iter(["bench"].into_iter().chain(arguments.split(' ')))).assert_refused(cause);
    }
    assert!(!desk.path("new").exists() && desk.read("newer/bench.json") == r#"{"format": 2}"#);
}

#[test]
#[cfg(unix)]
fn shards_and_a_resumed_run_score_as_one_whole_run() {
    let desk = desk_with_tasks(&[("a", "test", "One $(touch x)"), ("b", "test", "Two"), ("c", "test", "Three")]);
    desk.write("a.html", PAGE);
    desk.write("b.html", PAGE.replace("80, 80", "20, 20"));
    let line = r#"echo $BENCH_TASK >> "$DESK/asked"; cat > prompt.md
        while [ $BENCH_TASK = b ] && [ -e "$DESK/hold" ]; do sleep 0.1; done; cp "$DESK/$BENCH_TASK.html" index.html"#;
    let command = |out, options: &[&str]| {
        let mut command = desk.command(&run(out, &[&["--command", line], options].concat()));
        command.env("DESK", desk.path(""));
        command
    };
    let whole = Ran::of(&mut command("whole", &[]));
    assert_eq!(of_each_run(&whole, "/scores/build_health"), [100.0, 100.0, 0.0]);
    assert_ne!(of_each_run(&whole, "/scores/pixels")[0], of_each_run(&whole, "/scores/pixels")[1]);
    let given = desk.read("whole/runs/a/seed-1/game/prompt.md");
    assert!(given.starts_with("One $(touch x)") && given.contains("Phaser 3") && !given.contains("secret"));

    assert_eq!(of_each_run(&Ran::of(&mut command("odd", &["--shard", "1/2"])), "/task"), ["a", "c"]);
    assert_eq!(of_each_run(&Ran::of(&mut command("even", &["--shard", "2/2"])), "/task"), ["b"]);
    let merged = desk.run(&["bench", "merge", "even", "odd", "--out", "merged"]);

    desk.write("asked", "");
    desk.write("hold", "");
    let mut killed = command("resumed", &["--jobs", "1"]).stderr(std::process::Stdio::null()).spawn().unwrap();
    while !desk.read("asked").contains('b') && killed.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    killed.kill().and_then(|()| killed.wait()).unwrap();
    std::fs::remove_file(desk.path("hold")).unwrap();
    let resumed = Ran::of(&mut command("resumed", &["--jobs", "1"]));
    assert_eq!(desk.read("asked"), "a\nb\nb\nc\n");

    for other in [merged, resumed] {
        assert_eq!(of_each_run(&other, "/scores"), of_each_run(&whole, "/scores"));
        assert_eq!(system(&other)["scores"], system(&whole)["scores"]);
    }
    desk.run(&run("whole", &["--command", "true"])).assert_refused("cannot be mixed");
}

#[test]
#[cfg(unix)]
fn a_hung_generator_and_a_failed_build_cost_their_own_runs() {
    let desk = desk_with_tasks(&[("a", "test", "One"), ("b", "test", "Two")]);
    let hung = desk.run(&run("hung", &["--task", "a", "--timeout", "1", "--command", "sleep 600 & wait"]));
    assert!(of_each_run(&hung, "/played/invalid")[0].as_str().unwrap().contains("stopped after 1 s"));

    let mistyped = desk.run(&run("mistyped", &["--task", "a", "--command", "no-such-generator"]));
    assert_eq!((mistyped.status, &mistyped.json["systems"][0]["played"]), (1, &json!(0)));

    for task in ["a", "b"] {
        desk.write(&format!("games/{task}/seed-1/package.json"), r#"{"scripts": {"build": "vite build"}}"#);
    }
    desk.write("games/a/seed-1/source.html", PAGE);
    desk.write("games/a/seed-1/index.html", "<body>");
    let unbuilt = desk.run(&run("built", &["--games", "games"]));
    assert_eq!((unbuilt.status, &unbuilt.json["systems"][0]["played"]), (1, &json!(0)));
    let built =
        desk.run(&run("built", &["--games", "games", "--build", "mkdir build && cp source.html build/index.html"]));
    assert_eq!(of_each_run(&built, "/scores/valid"), [100.0, 0.0]);
    assert!(!desk.path("games/a/seed-1/build").exists());
}

#[test]
fn a_single_call_is_judged_compared_and_reported() {
    let desk = desk_with_tasks(&[("a", "test", "One <script>"), ("b", "test", "Two")]);
    let options = ["--generator", "single-call", "--jobs", "1"];
    let script = Script::default().says("single-call", &format!("```html\n{PAGE}```"));
    let outage = script.run(&desk, &run("direct", &options));
    assert_eq!((outage.status, outage.each("findings", "rule")), (1, vec!["unfinished".to_owned()]));
    let refusing = Script::default().says("single-call", "No.").says("single-call", "No.");
    system(&refusing.run(&desk, &run("direct", &options)));
    system(&refusing.run(&desk, &run("nothing", &options)));

    let requirements = [json!({"verdict": "met", "pictures": [2], "why": "<img src=x>"})];
    let arguments = json!({"requirements": requirements, "clarity": 2, "coherence": 2, "feedback": 2});
    let reply = json!({"calls": [{"id": "1", "name": "verdict", "arguments": arguments}], "usage": {"calls": 1, "input_tokens": 7, "output_tokens": 3}});
    desk.write("judge.jsonl", json!({"version": 1, "phase": "judge", "index": 0, "reply": reply}).to_string());
    let judged = desk.run(&["bench", "score", "direct", "--judge", "replay:judge.jsonl"]);
    assert_eq!(system(&judged)["scores"]["intent_alignment"]["mean"], 50.0);
    let cost = &system(&judged)["cost"];
    assert_eq!(
        (&cost["generation"]["usage"]["calls"], &cost["judgement"]["usage"]["input_tokens"]),
        (&json!(2), &json!(7))
    );
    desk.run(&["bench", "score", "direct", "--again"]).assert_refused("would be lost");

    let compared = &desk.run(&["bench", "compare", "nothing", "direct"]).json["comparisons"][0];
    assert_eq!(compared["differences"]["build_health"]["mean"], 50.0);
    assert_eq!(compared["tallies"]["build_health"], json!({"better": 1, "same": 1, "worse": 0}));
    assert_eq!(compared["differences"]["intent_alignment"], Value::Null);

    system(&desk.run(&["bench", "report", "direct"]));
    let (csv, page) = (desk.read("direct/report/report.csv"), desk.read("direct/report/report.html"));
    assert!(csv.contains("direct,a,1,'=1+1<b>,test,100.00,100.00,"), "{csv}");
    assert!(["<script", "<img src=x", "1+1<b>"].iter().all(|markup| !page.contains(markup)));
    assert!(page.contains("pictures/1/a-1-06.jpg") && desk.path("direct/report/pictures/1/a-1-06.jpg").exists());
}

#[test]
fn a_configuration_learns_in_its_own_store_which_is_then_frozen() {
    let desk = desk_with_tasks(&[("lesson", "dev", scripted::PROMPT), ("exam", "test", scripted::PROMPT)]);
    let switches = ["--no-layered-reading", "--library", "two", "--protocol", "checklist", "--repair-rounds", "2"];
    let sharded = run("results", &[&switches[..], &["--skills", "store", "--shard", "1/2"]].concat());
    Script::default().run(&desk, &sharded).assert_refused("one frozen store");

    let learn = [&["bench", "learn", "--tasks", "tasks.yaml", "--out", "store"], &switches[..]].concat();
    let learned = Script::finished().says("learn", "Nothing.").run(&desk, &learn);
    assert_eq!(learned.status, 0, "{}", learned.stderr);
    assert_eq!(learned.json["cost"]["usage"]["calls"], 5, "four to make the game, and one to learn from it");
    assert!(desk.path("store/games/lesson").exists() && !desk.path("store/games/exam").exists());

    // The model fails after the design, and is then asked only for the rest.
    assert_eq!(Script::designed().run(&desk, &sharded).status, 1);
    let ran = Script::default().writes_game(scripted::LEVEL).judges("lamp", "met").run(&desk, &sharded);
    assert_eq!(
        (of_each_run(&ran, "/task"), of_each_run(&ran, "/scores/build_health")),
        (vec![json!("exam")], vec![json!(100.0)])
    );
    let method = json!({"hooks": true, "layered_reading": false, "physics_first": true, "library": "two", "protocol": "checklist"});
    let setup = &system(&ran)["setup"];
    assert_eq!(
        (&setup["method"], &setup["repair_rounds"], &setup["skills"]),
        (&method, &json!(2), &learned.json["skills"])
    );
    assert_eq!(ran.json["repair_curves"][0]["points"][0]["repair_rounds"], 2);
    assert!(!desk.path("home").exists());

    system(&Script::default().run(&desk, &sharded));
    Script::default().run(&desk, &run("other", &["--skills", "store"])).assert_refused("a store of its own");
    desk.write("store/home/extra.json", "{}");
    Script::default().run(&desk, &sharded).assert_refused("have changed since they were frozen");
}
