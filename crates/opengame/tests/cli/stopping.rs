//! Commands that are killed, meet a full disk, or cannot write. `stopping/sweep.rs` stops each at many points.
#![cfg(unix)]

#[cfg(target_os = "linux")]
mod sweep;

mod outputs;

use crate::scripted::*;
use crate::support::{Desk, Files, Ran, differences, files_in};
use opengame_project::Project;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, Stdio};
use std::time::Duration;

const NEW: &[&str] = &["new", PROMPT, "--out", "game", "--seed", "1"];

/// The same command, as the last arguments of another.
fn under(wrapper: &[&str], inner: &Command) -> Command {
    let mut command = Command::new(wrapper[0]);
    command.args(&wrapper[1..]).arg(inner.get_program()).args(inner.get_args());
    for (name, value) in inner.get_envs() {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    command.current_dir(inner.get_current_dir().unwrap());
    command
}

/// The system kills it in the middle of the first write past so many blocks.
fn kill_past(desk: &Desk, blocks: u32, arguments: &[&str]) {
    let script = format!("ulimit -c 0; ulimit -f {blocks}; exec \"$0\" \"$@\"");
    let ended = under(&["sh", "-c", &script], &desk.command(arguments)).output().unwrap();
    assert!(ended.status.signal().is_some(), "{ended:?}");
}

/// Such a write fails instead, as on a full disk.
fn run_with_room(desk: &Desk, blocks: u32, arguments: &[&str]) -> Ran {
    let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" \"$@\"");
    Ran::of(&mut under(&["sh", "-c", &script], &desk.command(arguments)))
}

fn signal_once_there_is(desk: &Desk, path: &str, signal: &str, arguments: &[&str]) {
    let mut run = desk.command(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while !desk.path(path).exists() {
        assert_eq!(run.try_wait().unwrap(), None, "it ended with no {path}");
        std::thread::sleep(Duration::from_millis(1));
    }
    Command::new("sh").args(["-c", &format!("kill -{signal} {}", run.id())]).status().unwrap();
    assert!(!run.wait().unwrap().success());
}

/// A draft, or something in a scratch folder.
fn is_temporary(path: &str) -> bool {
    path.contains(opengame_files::DRAFT_PREFIX) || path.contains("opengame-tmp-")
}

/// All but what opengame keeps for itself, of which only a draft that was left behind counts.
fn game_on(desk: &Desk) -> Files {
    let mut files = files_in(&desk.path("game"));
    files.retain(|path, _| !path.starts_with(".opengame/") || is_temporary(path));
    files
}

fn bare_game() -> Desk {
    let (desk, mut design) = (Desk::new(), design());
    design["origin"] = serde_json::json!({"prompt": PROMPT, "family": "blank", "reason": "Nothing moves.", "seed": 1});
    desk.write_game("game", &design, LEVEL, SCENARIOS);
    desk
}

fn built_game() -> Desk {
    let desk = bare_game();
    assert_eq!(desk.run(&["check", "game"]).status, 0);
    desk
}

#[test]
fn a_half_made_game_says_how_to_go_on() {
    let desk = Desk::new();
    let new = [NEW, &Script::finished().save(&desk)].concat();
    signal_once_there_is(&desk, "game/kit", "KILL", &new);
    desk.run(&new).assert_refused("run `opengame resume`");
    for command in ["check", "playtest"] {
        let ran = desk.run(&[command, "game"]);
        assert!(ran.stderr.contains("To go on: opengame resume game"), "{}", ran.stderr);
    }
    Script::finished().run(&desk, &["resume", "game"]).assert_proven();
    assert_eq!(game_on(&desk).keys().find(|path| path.contains("-draft-")), None);
}

#[test]
fn a_stopped_edit_goes_on_with_its_replies_and_keeps_what_the_owner_wrote_since() {
    let desk = built_game();
    let model = Script::five_taps().verifies().save(&desk);
    let edit = [&["edit", "game", FIVE_TAPS][..], &model].concat();
    signal_once_there_is(&desk, "game/.opengame/checkpoints/0002.json", "KILL", &edit);
    for name in ["log", "replies"] {
        let path = format!("game/.opengame/jobs/1/{name}.jsonl");
        desk.write(&path, desk.read(&path) + "{\"torn\": \"li");
    }
    desk.replace("game/src/level.ts", "taps = 0;", "taps = 0; // Since.");
    assert!(desk.run(&["check", "game"]).stderr.contains("To go on: opengame resume game"));

    let resume = [&["resume", "game"][..], &Script::default().verifies().save(&desk)].concat();
    let next = desk.run(&["history", "game"]).each("checkpoints", "number").len() + 1;
    signal_once_there_is(&desk, &format!("game/.opengame/checkpoints/{:04}.json", next + 1), "TERM", &resume);
    desk.run(&resume).assert_proven();
    assert!(desk.read("game/game.json").contains("\"taps\": 5"));
    assert_eq!(desk.run(&["undo", "game", "--to", &next.to_string()]).status, 0);
    assert!(desk.read("game/src/level.ts").contains("// Since."));
}

#[test]
fn a_job_that_delivered_at_its_limit_is_not_called_half_done() {
    let desk = built_game();
    let stopped = Script::five_taps().verifies().run(&desk, &["edit", "game", FIVE_TAPS, "--max-calls", "1"]);
    assert_eq!((stopped.status, &stopped.json["resumable"]), (0, &true.into()));
    assert!(!desk.run(&["check", "game"]).stderr.contains("resume"));
}

#[test]
fn half_a_copy_of_the_kit_is_not_taken_for_whole() {
    let desk = bare_game();
    kill_past(&desk, 8, &["check", "game"]);
    assert!(game_on(&desk).keys().any(|path| path.starts_with("kit/") && path.contains("-draft-")));
    assert_eq!(desk.run(&["check", "game"]).status, 0);
    assert_eq!(differences(&game_on(&desk), &game_on(&built_game())), [].into());
}

#[test]
fn half_an_undo_is_not_taken_for_a_game_and_the_next_one_finishes_it() {
    let desk = built_game();
    desk.write("game/tests/very-long.ts", "// Mine.\n".repeat(30_000));
    assert_eq!(desk.run(&["check", "game", "--fix"]).status, 0);
    let first = game_on(&desk);
    std::fs::remove_file(desk.path("game/tests/very-long.ts")).unwrap();
    desk.replace("game/src/level.ts", "taps = 0;", "taps = 0; // Later.");

    kill_past(&desk, 100, &["undo", "game", "--to", "1"]);
    assert!(!desk.read("game/src/level.ts").contains("Later") && !desk.path("game/tests/very-long.ts").exists());
    for arguments in [&["check", "game"][..], &["export", "game", "--out", "a.zip"], &["resume", "game"]] {
        desk.run(arguments).assert_refused("run `opengame undo`");
    }
    let undone = desk.run(&["undo", "game"]);
    assert_eq!(differences(&first, &game_on(&desk)), [].into());
    assert_eq!(desk.run(&["undo", "game", "--to", &undone.json["kept_as"].to_string()]).status, 0);
    assert!(desk.read("game/src/level.ts").contains("// Later."));
}

#[test]
fn a_full_disk_is_named_and_costs_nothing() {
    let (desk, export) = (bare_game(), ["export", "game", "--out", "game.html"]);
    desk.write("game.html", "The last release");
    for blocks in [0, 8, 50, 200, 1000] {
        let ran = run_with_room(&desk, blocks, &export);
        let said = (ran.status, ran.each("findings", "rule"), ran.stderr.to_lowercase().contains("file too large"));
        assert_eq!(said, (1, vec!["could-not-run".into()], true), "{blocks}: {}", ran.json);
        assert_eq!(desk.read("game.html"), "The last release");
    }
    assert_eq!(desk.run(&export).status, 0);
    assert_eq!(differences(&game_on(&desk), &game_on(&built_game())), [].into());
}

#[test]
fn a_second_command_is_refused_but_may_list_the_history() {
    let desk = built_game();
    let first = Project::open(&desk.path("game")).unwrap();
    first.save_checkpoint("Mine").unwrap();
    let draft = format!("game/src/{}now", opengame_files::DRAFT_PREFIX);
    desk.write(&draft, "The first command is writing this.");
    for command in ["check", "undo", "resume", "assets", "playtest", "repair"] {
        desk.run(&[command, "game"]).assert_refused("another opengame is working");
    }
    assert_eq!(desk.run(&["history", "game"]).each("checkpoints", "label"), ["Mine"]);
    assert!(desk.path(&draft).exists());
}

#[test]
fn what_cannot_be_written_or_read_is_named() {
    let desk = built_game();
    let shell = |line: &str| {
        assert!(Command::new("sh").args(["-c", line]).current_dir(desk.path("")).status().unwrap().success());
    };
    // Root may do anything, so it runs a copy of the program as another user.
    let is_root = desk.path("").metadata().unwrap().uid() == 0;
    shell(&format!("cp '{}' program && chmod -R a+rwX .", env!("CARGO_BIN_EXE_opengame")));
    let run = |command: &str| {
        let mut program = Command::new(desk.path("program"));
        program.args([command, "game", "--json"]).current_dir(desk.path("")).env("OPENGAME_HOME", desk.path("home"));
        Ran::of(if is_root { program.uid(65534) } else { &mut program })
    };
    Project::open(&desk.path("game")).unwrap().save_checkpoint("Mine").unwrap();

    shell("chmod -R a+rX,a-w game");
    let [check, history] = ["check", "history"].map(run);
    shell("chmod -R a+w game && mkdir game/src/locked && chmod 0 game/src/locked");
    desk.write("game/.opengame/journal.json", r#"{"format": 1, "undo": [1]}"#);
    let undo = run("undo");
    shell("chmod 700 game/src/locked");
    check.assert_refused("cannot write in game: Permission denied");
    assert_eq!(history.each("checkpoints", "label"), ["Mine"]);
    undo.assert_refused("src/locked: Permission denied");
}
