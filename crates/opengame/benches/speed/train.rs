//! Training's data and rewards. Training itself is TRL's work, and is not timed.

use crate::desk::Desk;
use crate::game::{self, FOLDER};
use crate::table::Table;
use opengame_train::tasks::{self, Task};
use serde_json::json;

/// At a scale of 1.
const CORPUS_FILES: usize = 2000;
const LOG_BYTES: usize = 2_000_000;

pub fn run(desk: &Desk, table: &mut Table) {
    game::ensure(desk);
    let files = CORPUS_FILES * desk.scale;
    (0..files).for_each(|number| desk.write(&format!("repository/{}/{number}.js", number / 100), source(number)));
    table.repeat(desk, "`train corpus`", |_| {
        let corpus = desk.run("train corpus repository --out corpus");
        assert_eq!(corpus.json["dropped"], json!({"near duplicate": files / 10}));
        corpus.cost
    });

    write_logs(desk);
    table.repeat(desk, "`train logs`", |_| {
        let chats = desk.run("train logs logged --out chats");
        assert!(chats.json["train"].as_u64() > Some(0), "{}", chats.json);
        chats.cost
    });

    let candidates = candidates();
    desk.write("candidates.jsonl", completions(&candidates, "").repeat(desk.scale));
    table.repeat(desk, "`train reward`", |_| {
        let scored = desk.run("train reward candidates.jsonl");
        assert_eq!(scored.list("rewards").iter().filter(|it| **it == 1.0).count(), candidates.len() / 2 * desk.scale);
        scored.cost
    });
}

/// Each task's reference solution, and a wrong one.
pub fn candidates() -> Vec<(&'static Task, String)> {
    tasks::all().iter().flat_map(|task| [(task, task.solution.clone()), (task, task.wrong_solution())]).collect()
}

pub fn completions(candidates: &[(&Task, String)], prefix: &str) -> String {
    let line = |(task, code): &(&Task, String)| {
        format!("{}\n", json!({"task": task.id, "completion": format!("```js\n{prefix}{code}```")}))
    };
    candidates.iter().map(line).collect()
}

/// About 4 KB. One in ten is a near copy of the one before.
fn source(number: usize) -> String {
    let mut random = fastrand::Rng::with_seed((number - usize::from(number % 10 == 9)) as u64);
    let line = |_| format!("  this.add.sprite({}, {}, \"key{}\");\n", random.u16(..), random.u16(..), random.u16(..));
    let header = "// SPDX-License-Identifier: MIT\nimport Phaser from \"phaser\";\n";
    format!("{header}export function level{number}() {{\n{}}}\n", (0..90).map(line).collect::<String>())
}

/// The run that made the desk's game, with another hero each time.
fn write_logs(desk: &Desk) {
    let [design, log] = ["game.json", ".opengame/jobs/1/log.jsonl"].map(|path| desk.read(&format!("{FOLDER}/{path}")));
    for number in 0..(LOG_BYTES * desk.scale).div_ceil(log.len()) {
        let hero = format!("otter{number}");
        desk.write(&format!("logged/{number}/game.json"), design.replace("otter", &hero));
        desk.write(&format!("logged/{number}/.opengame/jobs/1/log.jsonl"), log.replace("otter", &hero));
    }
}
