//! The commands that make, change and ship a game.

use crate::desk::Desk;
use crate::game::{self, CHECKPOINTS, FOLDER};
use crate::script::MODEL;
use crate::table::Table;

pub fn run(desk: &Desk, table: &mut Table) {
    make(desk, table);
    inspect(desk, table);
    change(desk, table);
}

fn make(desk: &Desk, table: &mut Table) {
    let with_model = game::ensure(desk).expect("this group comes first");
    table.add("`new`, with a model", with_model);
    let levels = if desk.scale == 1 { "one level" } else { "ten levels" };
    let prompt = format!("A raccoon pushes crates onto marked tiles, in {levels}");
    let offline = desk.run_with("new --offline --seed 11 --out offline", &[&prompt]).proven();
    assert_eq!(offline.list("levels").len(), desk.scale);
    table.add("`new --offline`", offline.cost);
    table.memory_in_new(&format!("at {}x", desk.scale), [with_model, offline.cost]);
}

fn inspect(desk: &Desk, table: &mut Table) {
    let run = |line: &str| desk.run(&line.replace("GAME", FOLDER));
    let after_edit = |line: &str| {
        desk.touch(FOLDER);
        run(line)
    };
    table.repeat(desk, "`history`", |_| {
        let history = run("history GAME");
        assert!(history.list("checkpoints").len() >= CHECKPOINTS * desk.scale);
        history.cost
    });
    table.repeat(desk, "`check`, after an edit", |_| after_edit("check GAME").cost);
    table.add("`playtest`, after an edit", after_edit("playtest GAME").proven().cost);
    let steps = format!("Enter {}shot", "ArrowLeft:150 Space:150 ".repeat(desk.scale));
    table.add("`step`", desk.run_with(&format!("step --out shots {FOLDER}"), &[&steps]).cost);
    table.repeat(desk, "`assets`", |_| run("assets GAME").cost);
    table.repeat(desk, "`assets --remake`", |_| run("assets GAME --remake").cost);
    for format in ["html", "zip"] {
        table.repeat(desk, &format!("`export`, {format}"), |at| run(&format!("export GAME --out {at}.{format}")).cost);
    }
}

fn change(desk: &Desk, table: &mut Table) {
    let with_model = format!("{FOLDER} --no-learn {MODEL}");
    let request = game::record_edit(desk);
    table.add("`edit`", desk.run_with(&format!("edit {with_model}"), &[&request]).proven().cost);
    table.add("`undo`", desk.run(&format!("undo {FOLDER}")).cost);
    game::record_repair(desk);
    table.add("`repair`", desk.run(&format!("repair {with_model}")).proven().cost);
    game::cut_edit_short(desk, |request| drop(desk.attempt(&format!("edit {with_model}"), &[request])));
    table.add("`resume`, of an edit", desk.run(&format!("resume {with_model}")).proven().cost);
}
