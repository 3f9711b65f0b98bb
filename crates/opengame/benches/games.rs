//! `cargo bench -p opengame --bench games -- check|playtest|platformers|offline [PROMPTS.jsonl]`

use serde_json::{Value, json};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const OPENGAME: &str = env!("CARGO_BIN_EXE_opengame");
const RUNS: usize = 9;
const PLAYTESTS: usize = 5;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let wants = |name: &str| arguments.first().is_none_or(|wanted| wanted == name);
    if wants("check") {
        check_against_vite();
    }
    if wants("playtest") {
        playtest_speed();
    }
    if wants("platformers") {
        thirty_platformers();
    }
    if wants("offline") {
        let own = arguments.get(1).map(|file| std::fs::read_to_string(file).expect("a file of prompts"));
        offline_games(own.as_deref().unwrap_or(include_str!("prompts.jsonl")));
    }
}

fn median(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}

/// Seconds.
fn timed(dir: &Path, program: &str, arguments: &[&str]) -> f64 {
    let began = Instant::now();
    let output = Command::new(program).args(arguments).current_dir(dir).output().expect(program);
    assert!(
        output.status.success(),
        "{program}: {}",
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat())
    );
    began.elapsed().as_secs_f64()
}

/// Both sides check the types of, and bundle, the same game after the same edit, in turns.
fn check_against_vite() {
    let dir = tempfile::tempdir().expect("a folder");
    let dir = dir.path();
    timed(
        dir,
        OPENGAME,
        &["-p", "A knight jumps through a castle, collects gems and avoids bats", "--offline", "--seed", "1"],
    );
    timed(dir, "npm", &["install", "--save-dev", "typescript@5"]);
    let level = dir.join("src/level.ts");
    let source = std::fs::read_to_string(&level).expect("the level");
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for run in 0..RUNS {
        std::fs::write(&level, format!("{source}export const edit = {run};\n")).expect("an edit");
        ours.push(timed(dir, OPENGAME, &["check", "."]));
        theirs.push(
            timed(dir, "node", &["node_modules/typescript/bin/tsc"])
                + timed(dir, "node", &["node_modules/vite/bin/vite.js", "build"]),
        );
    }
    let (ours, theirs) = (median(ours), median(theirs));
    println!(
        "check {ours:.3} s; TypeScript 5 and Vite {theirs:.2} s; {:.1} times as long (medians of {RUNS})",
        theirs / ours
    );
}

/// Plays the game in `dir`. Gives the whole command's seconds, and its result.
fn playtest(dir: &Path, launcher: &[&str]) -> (f64, Value) {
    let words = [launcher, &[OPENGAME, "playtest", ".", "--json"]].concat();
    let began = Instant::now();
    let output = Command::new(words[0]).args(&words[1..]).current_dir(dir).output().expect(words[0]);
    let seconds = began.elapsed().as_secs_f64();
    let result: Value = serde_json::from_slice(&output.stdout).expect("a result");
    assert!(output.status.success() && wins(&result).len() == 3, "{result}");
    (seconds, result)
}

/// How each level that was won came to be.
fn wins(result: &Value) -> Vec<&str> {
    let levels = result["levels"].as_array().into_iter().flatten();
    levels.filter(|level| level["won"] == true).filter_map(|level| level["found_by"].as_str()).collect()
}

/// A three-level game with no pilot. `taskset` makes the last figure Linux only.
fn playtest_speed() {
    let dir = tempfile::tempdir().expect("a folder");
    let dir = dir.path();
    let prompt = "A fox jumps across a meadow, collects cherries and avoids snails";
    timed(dir, OPENGAME, &["-p", prompt, "--offline", "--seed", "1"]);
    let level = dir.join("src/level.ts");
    let source = std::fs::read_to_string(&level).expect("the level");
    let measure = |name: &str, launcher: &[&str], found_by: &str, prepare: &dyn Fn(usize)| {
        let mut played = 0.0;
        let run = |run| {
            prepare(run);
            let (seconds, result) = playtest(dir, launcher);
            assert_eq!(wins(&result), [found_by; 3]);
            played = result["simulated_seconds"].as_f64().expect("the time played");
            seconds
        };
        let seconds = median((0..PLAYTESTS).map(run).collect());
        println!("{name}: {played:.0} s played in {seconds:.2} s, {:.0} times real time", played / seconds);
    };
    let forget_runs = |_| std::fs::remove_file(dir.join(".opengame/runs.json")).expect("saved runs");
    let edit = |run| std::fs::write(&level, format!("{source}export const edit = {run};\n")).expect("an edit");
    measure("with no saved runs", &[], "search", &forget_runs);
    measure("after an edit", &[], "saved_run", &edit);
    measure("with no saved runs, on one core", &["taskset", "-c", "0"], "search", &forget_runs);
}

fn thirty_platformers() {
    let heroes = ["fox", "knight", "robot", "frog", "penguin", "ninja"];
    let quests = [
        "jumps across a meadow, collects cherries and avoids snails",
        "jumps through a castle, collects gems and avoids bats",
        "jumps between icy platforms, collects fish and stomps on bears",
        "runs and jumps over a desert, collects coins and avoids scorpions",
        "jumps through a cave, collects crystals and avoids spiders and spikes",
    ];
    let prompts = heroes.iter().flat_map(|hero| quests.map(|quest| format!("A {hero} {quest}")));
    let lines: Vec<_> = prompts.map(|prompt| json!({ "prompt": prompt, "family": "platformer" }).to_string()).collect();
    offline_games(&lines.join("\n"));
}

/// Each line has a prompt and the family that it should get.
fn offline_games(prompts: &str) {
    let (mut right, mut proven, mut seconds) = (0, 0, Vec::new());
    for (seed, line) in prompts.lines().enumerate() {
        let task: Value = serde_json::from_str(line).expect("a line of JSON");
        let prompt = task["prompt"].as_str().expect("a prompt");
        let dir = tempfile::tempdir().expect("a folder");
        let began = Instant::now();
        let arguments = ["-p", prompt, "--offline", "--json", "--seed", &seed.to_string()];
        let output = Command::new(OPENGAME).args(arguments).current_dir(&dir).output().expect("opengame");
        seconds.push(began.elapsed().as_secs_f64());
        let result: Value = serde_json::from_slice(&output.stdout).expect("a result");
        let all = |list: &str, holds: fn(&Value) -> bool| {
            result[list].as_array().is_some_and(|items| items.iter().all(holds))
        };
        let is_proven = output.status.success()
            && all("levels", |level| level["won"] == true)
            && all("requirements", |it| it["status"] == "proven" || it["status"] == "not_built" || it["id"] == "look");
        right += usize::from(result["family"] == task["family"]);
        proven += usize::from(is_proven);
        println!(
            "{seed:>3} {:>5.1} s  proven {is_proven}  {} (wanted {})  {prompt}",
            seconds[seed], result["family"], task["family"]
        );
    }
    let count = seconds.len();
    println!("right family {right} of {count}; proven {proven} of {count}; median {:.1} s", median(seconds));
}
