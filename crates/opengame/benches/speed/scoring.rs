//! OpenGame-Bench's scoring without a judge, and its reports.

use crate::desk::Desk;
use crate::game::{self, FOLDER};
use crate::table::Table;
use serde_json::json;

/// At a scale of 1.
const TASKS: usize = 2;

pub fn run(desk: &Desk, table: &mut Table) {
    game::ensure(desk);
    let (count, page) = (TASKS * desk.scale, desk.read(&format!("{FOLDER}/dist/index.html")));
    let task = |number| {
        desk.write(&format!("finished/task-{number}.html"), &page);
        let prompt = format!("{}, number {number}", game::PROMPT);
        json!({"id": format!("task-{number}"), "prompt": prompt, "requirements": {"The otter jumps": 3}})
    };
    let tasks = Vec::from_iter((0..count).map(task));
    desk.write("tasks.yml", json!({"version": 1, "written_by": "model", "genre": "platformer", "tasks": tasks}));

    table.repeat(desk, "`bench list`", |_| desk.run("bench list --tasks tasks.yml").cost);
    let scored = desk.run("bench run --tasks tasks.yml --games finished --seeds 1 --out results");
    let runs = scored.json["systems"][0]["runs"].as_array().unwrap();
    assert!(runs.len() == count && runs.iter().all(|run| run["scores"]["valid"] == 100.0), "{}", runs[0]);
    table.add("`bench run`, scoring finished games", scored.cost);
    table.repeat(desk, "`bench report`", |_| desk.run("bench report results").cost);
    table.repeat(desk, "`bench merge`", |run| desk.run(&format!("bench merge results --out merged{run}")).cost);
    table.repeat(desk, "`bench compare`", |_| desk.run("bench compare results merged0").cost);
    table.at_most(&format!("Scoring a game, at {}x", desk.scale), scored.cost.wall / count as f64, 3.0, "s");
}
