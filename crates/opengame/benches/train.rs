//! `cargo bench -p opengame --bench train -- rewards|corpus`

use opengame_train::tasks::{self, Task};
use serde_json::{Value, json};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const OPENGAME: &str = env!("CARGO_BIN_EXE_opengame");
const RUNS: usize = 3;
const FILES: u64 = 2000;

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| argument != "--bench");
    let dir = tempfile::tempdir().unwrap();
    if wanted.as_deref().is_none_or(|name| name == "rewards") {
        rewards_against_node(dir.path());
    }
    if wanted.as_deref().is_none_or(|name| name == "corpus") {
        let [small, large] = [FILES, 10 * FILES].map(|files| corpus_seconds(dir.path(), files));
        println!("ten times the input took {:.1} times as long", large / small);
    }
}

/// The seconds and result of the median run.
fn timed<T>(work: impl Fn() -> T) -> (f64, T) {
    let once = |_| {
        let start = Instant::now();
        let result = work();
        (start.elapsed().as_secs_f64(), result)
    };
    let mut runs: Vec<_> = (0..RUNS).map(once).collect();
    runs.sort_by(|a, b| a.0.total_cmp(&b.0));
    runs.swap_remove(RUNS / 2)
}

fn opengame(dir: &Path, arguments: &[&str]) -> Value {
    let output = Command::new(OPENGAME).current_dir(dir).args(arguments).arg("--json").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Both sides use every core, and must agree on which candidates pass every test.
fn rewards_against_node(dir: &Path) {
    let both = |task: &'static Task| [(task, task.solution.clone()), (task, task.wrong_solution())];
    let candidates: Vec<_> = tasks::all().iter().flat_map(both).collect();
    let share = candidates.len().div_ceil(std::thread::available_parallelism().unwrap().get());
    let (node_seconds, by_node) = timed(|| {
        std::thread::scope(|scope| {
            let run = |part: &[(&Task, String)]| part.iter().map(|(task, code)| passes_in_node(task, code)).collect();
            let threads: Vec<_> = candidates.chunks(share).map(|part| scope.spawn(move || run(part))).collect();
            threads.into_iter().flat_map(|thread| -> Vec<bool> { thread.join().unwrap() }).collect::<Vec<_>>()
        })
    });
    println!("{} candidates, a Node process for each: {node_seconds:.3} s", candidates.len());
    for (kind, prefix) in [("plain JavaScript", ""), ("modules, through esbuild", "export ")] {
        let line = |(task, code): &(&Task, String)| {
            format!("{}\n", json!({"task": task.id, "completion": format!("```js\n{prefix}{code}```")}))
        };
        std::fs::write(dir.join("candidates.jsonl"), candidates.iter().map(line).collect::<String>()).unwrap();
        let (seconds, answer) = timed(|| opengame(dir, &["train", "reward", "candidates.jsonl"]));
        let passes: Vec<_> = answer["rewards"].as_array().unwrap().iter().map(|reward| reward == 1.0).collect();
        assert_eq!(passes, by_node);
        println!("opengame, {kind}: {seconds:.3} s, {:.1} times faster", node_seconds / seconds);
    }
}

fn passes_in_node(task: &Task, code: &str) -> bool {
    let tests: Value = task.tests.iter().map(|test| json!([test.call, test.expected])).collect();
    let script = format!(
        "{code}
        const text = (value) => JSON.stringify(value, (_, it) => (typeof it === 'number' ? (it + 1e-9).toFixed(5) : it));
        process.exit({tests}.every(([call, expected]) => text(eval(call)) === text(expected)) ? 0 : 1);"
    );
    Command::new("node").args(["-e", &script]).output().expect("this benchmark needs Node").status.success()
}

/// Files of about 4 KB that share a header, of which one in ten is a near copy.
fn corpus_seconds(dir: &Path, files: u64) -> f64 {
    let (repository, mut bytes) = (format!("repository-{files}"), 0);
    for number in 0..files {
        let mut random = fastrand::Rng::with_seed(if number % 10 == 9 { number - 1 } else { number });
        let line =
            |_| format!("  this.add.sprite({}, {}, \"key{}\");\n", random.u16(..), random.u16(..), random.u16(..));
        let header = "// SPDX-License-Identifier: MIT\nimport Phaser from \"phaser\";\n";
        let text = format!("{header}export function level{number}() {{\n{}}}\n", (0..90).map(line).collect::<String>());
        let file = dir.join(format!("{repository}/{}/{number}.js", number / 100));
        opengame_files::write_whole(&file, text.as_bytes()).unwrap();
        bytes += text.len();
    }
    let (seconds, answer) = timed(|| opengame(dir, &["train", "corpus", &repository, "--out", "corpus"]));
    assert_eq!(answer["dropped"], json!({"near duplicate": files / 10}));
    println!("corpus of {files} files, {:.1} MB: {seconds:.2} s", bytes as f64 / 1e6);
    seconds
}
