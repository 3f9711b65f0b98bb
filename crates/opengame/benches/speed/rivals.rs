//! The same work by the usual tools, side by side. Both need Node, and the first needs an npm registry.

use crate::desk::{Desk, timed};
use crate::meter::Cost;
use crate::table::Table;
use crate::train;
use opengame_train::tasks::Task;
use serde_json::{Value, json};
use std::process::Command;
use std::time::Instant;

/// Both sides check the types of, and bundle, the same game after the same edit, in turns.
pub fn check_against_vite(table: &mut Table) {
    let desk = Desk::new(1);
    desk.run_with("new --offline --seed 1 --out game", &[crate::offline::PLATFORMER]);
    let run = |program, line: &str| timed(desk.command(program).current_dir(desk.path("game")).args(line.split(' '))).1;
    run(if cfg!(windows) { "npm.cmd" } else { "npm" }, "install --no-audit --no-fund --save-dev typescript@5");
    let turn = |_| {
        desk.touch("game");
        let ours = desk.run("check game").cost;
        let theirs =
            ["typescript/bin/tsc", "vite/bin/vite.js build"].map(|it| run("node", &format!("node_modules/{it}")));
        (ours, Cost { wall: theirs[0].wall + theirs[1].wall, ..Cost::default() })
    };
    let (ours, theirs): (Vec<_>, Vec<_>) = (0..3).map(turn).unzip();
    let [ours, theirs] = [ours, theirs].map(|runs| Cost::median(runs).wall);
    let what = format!("`check` ({ours:.3} s) against TypeScript 5 and Vite ({theirs:.2} s)");
    table.at_least(&what, theirs / ours, 20.0, "times");
}

/// Both sides use every core, and must agree on which candidates pass every test.
pub fn rewards_against_node(table: &mut Table) {
    let (desk, candidates, began) = (Desk::new(1), train::candidates(), Instant::now());
    let share = candidates.len().div_ceil(std::thread::available_parallelism().unwrap().get());
    let by_node: Vec<bool> = std::thread::scope(|scope| {
        let run = |part: &[(&Task, String)]| Vec::from_iter(part.iter().map(|(task, code)| passes_in_node(task, code)));
        let threads: Vec<_> = candidates.chunks(share).map(|part| scope.spawn(move || run(part))).collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });
    let theirs = began.elapsed().as_secs_f64();
    for (kind, prefix) in
        [("plain JavaScript", ""), ("modules", "export "), ("TypeScript", "type Id = string;\nexport ")]
    {
        desk.write("candidates.jsonl", train::completions(&candidates, prefix));
        let run = |_| {
            let scored = desk.run("train reward candidates.jsonl");
            assert_eq!(Vec::from_iter(scored.list("rewards").iter().map(|reward| reward == 1.0)), by_node);
            scored.cost
        };
        let ours = Cost::median((0..3).map(run)).wall;
        let what = format!("Rewards for {kind} ({ours:.3} s) against a Node process for each ({theirs:.2} s)");
        table.at_least(&what, theirs / ours, 5.0, "times");
    }
}

fn passes_in_node(task: &Task, code: &str) -> bool {
    let tests: Value = task.tests.iter().map(|test| json!([test.call, test.expected])).collect();
    let script = format!(
        "{code}
        const text = (value) => JSON.stringify(value, (_, it) => (typeof it === 'number' ? (it + 1e-9).toFixed(5) : it));
        process.exit({tests}.every(([call, expected]) => text(eval(call)) === text(expected)) ? 0 : 1);"
    );
    Command::new("node").args(["-e", &script]).output().expect("this group needs Node").status.success()
}
