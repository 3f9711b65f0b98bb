//! Stops a command at each file that it puts in place or removes, by strace, and then does as the user is told.
//! The folder must end up byte for byte as after a run that nothing stopped.

use super::{NEW, built_game, game_on, is_temporary, under};
use crate::scripted::*;
use crate::support::{Desk, Files, differences, files_in};
use std::process::Output;

const CALLS: &str = "/^(rename|unlink)";
const FULL_DISK: &str = "error=ENOSPC";
const KILL: &str = "signal=KILL";
/// For commands that need a browser, each point gets the next of these.
const IN_TURN: [&str; 8] = [KILL, FULL_DISK, "signal=TERM", KILL, FULL_DISK, "signal=INT", KILL, "signal=HUP"];
/// Their many files are written alike, so only every twentieth is a point.
const CROWDED: [&str; 3] = ["kit/", "assets/", ".opengame/screenshots/"];

struct Case {
    before: Files,
    line: &'static [&'static str],
    script: Option<Script>,
}

impl Case {
    fn on(desk: &Desk, line: &'static [&'static str], script: Option<Script>) -> Self {
        Self { before: files_in(&desk.path("game")), line, script }
    }

    fn set_up(&self) -> (Desk, Vec<&'static str>) {
        let desk = Desk::new();
        desk.write_all("game", &self.before);
        let model = self.script.iter().flat_map(|script| script.save(&desk)).collect();
        (desk, model)
    }

    fn traced(&self, desk: &Desk, model: &[&str], options: &[&str]) -> Output {
        let strace = [&["strace", "-f", "-b", "execve", "-o", "trace", "-e", CALLS], options].concat();
        let mut command = under(&strace, &desk.command(&[self.line, model].concat()));
        command.env("OPENGAME_LEARN", "off").output().expect("strace is installed")
    }

    fn sweep(&self) {
        let (desk, model) = self.set_up();
        let clean = self.traced(&desk, &model, &[]);
        assert!(clean.status.success(), "{clean:?}");
        let (expected, points) = (game_on(&desk), points_in(&desk.read("trace")));
        let needs_browser = ["new", "edit", "repair", "resume", "playtest"].contains(&self.line[0]);
        let mut stops = 0;
        for (index, (path, nth)) in points.iter().enumerate() {
            let faults = if needs_browser { vec![IN_TURN[index % IN_TURN.len()]] } else { vec![KILL, FULL_DISK] };
            for fault in faults {
                eprintln!("{}: {fault} at {path} ({nth})", self.line[0]);
                stops += usize::from(self.stop_and_go_on(path, *nth, fault, &expected));
            }
        }
        eprintln!("{:?}: {} points, {stops} stops", self.line, points.len());
        assert!(stops > points.len() / 2, "most faults came too late to stop it");
    }

    /// Whether the fault did stop it.
    fn stop_and_go_on(&self, path: &str, nth: usize, fault: &str, expected: &Files) -> bool {
        let (desk, model) = self.set_up();
        let (before, relative) = (game_on(&desk), format!("game/{path}"));
        let (absolute, inject) = (desk.path(&relative), format!("inject={CALLS}:{fault}:when={nth}"));
        let ended = self.traced(&desk, &model, &["-P", absolute.to_str().unwrap(), "-P", &relative, "-e", &inject]);
        if fault == FULL_DISK && !ended.status.success() {
            let is_named = String::from_utf8_lossy(&ended.stdout).contains("No space left on device");
            assert!(ended.status.code() == Some(1) && is_named, "{ended:?}");
        }

        let changes_sources = !["check", "assets", "playtest", "export"].contains(&self.line[0]);
        if changes_sources {
            let (checked, now) = (desk.run(&["check", "game"]), game_on(&desk));
            let is_like = |whole: &Files| !differences(whole, &now).iter().any(|it| opengame_project::is_source(it));
            let says_how = ["opengame resume", "opengame undo"].iter().any(|it| checked.stderr.contains(it));
            let has_delivered = String::from_utf8_lossy(&ended.stdout).contains("\"resumable\":true");
            assert!(says_how || has_delivered || is_like(&before) || is_like(expected), "{}", checked.stderr);
        }
        let resumed = desk.run(&[&["resume", "game", "--no-learn"], &model[..]].concat());
        if resumed.status != 0 && (!changes_sources || game_on(&desk) != *expected) {
            assert_eq!(resumed.status, 2, "{}", resumed.stderr);
            let again = desk.run(&[self.line, &model].concat());
            assert_eq!(again.status, 0, "{}", again.stderr);
        }
        assert_eq!(differences(&game_on(&desk), expected), [].into());
        assert_eq!(desk.run(&["history", "game"]).status, 0);
        !ended.status.success()
    }
}

/// Each path within the game, and how often it has come up by then.
fn points_in(trace: &str) -> Vec<(String, usize)> {
    let targets = trace.lines().filter(|line| !line.contains("ENOENT")).filter_map(|line| line.rsplit('"').nth(1));
    let within = targets.filter_map(|path| path.strip_prefix("game/").or(path.split_once("/game/").map(|it| it.1)));
    let paths: Vec<_> = within.filter(|path| !is_temporary(path)).collect();
    let mut points = Vec::new();
    for (index, path) in paths.iter().enumerate() {
        let crowd = CROWDED.iter().find(|folder| path.starts_with(**folder) && *path != "assets/generated.json");
        let place = crowd.map_or(0, |folder| paths[..index].iter().filter(|it| it.starts_with(folder)).count());
        if place % 20 == 0 {
            points.push((path.to_string(), paths[..=index].iter().filter(|it| *it == path).count()));
        }
    }
    points
}

/// With files of the owner's, one of which a known fix rewrites.
fn owned_game() -> Desk {
    let desk = built_game();
    desk.write("game/notes.txt", "Mine");
    desk.write("game/src/count.ts", KNOWN_FAULT);
    desk
}

const KNOWN_FAULT: &str = r#"import type Phaser from "phaser";

export const count = (stars: Phaser.GameObjects.Group): number => stars.children.entries.length;
"#;

fn edit_script() -> Script {
    let (sprite, code) = (edit("game.json", "candle", "torch"), edit("src/level.ts", "* 40", "* 30"));
    let changes = [sprite, code, write("src/added.ts", "export {};\n"), verify()];
    Script::five_taps().calls("implement", changes).judges("lamp", "met")
}

#[test]
#[ignore = "slow"]
fn new_offline() {
    Case::on(&Desk::new(), &["new", "A quiz about planets", "--out", "game", "--seed", "1", "--offline"], None).sweep();
}

#[test]
#[ignore = "slow"]
fn new_with_a_model() {
    Case::on(&Desk::new(), NEW, Some(Script::finished())).sweep();
}

#[test]
#[ignore = "slow"]
fn edit_and_its_resume() {
    let desk = owned_game();
    Case::on(&desk, &["edit", "game", FIVE_TAPS], Some(edit_script())).sweep();
    assert_eq!(Script::five_taps().run(&desk, &["edit", "game", FIVE_TAPS]).status, 1);
    Case::on(&desk, &["resume", "game"], Some(edit_script())).sweep();
}

#[test]
#[ignore = "slow"]
fn repair_and_playtest() {
    Case::on(&owned_game(), &["repair", "game"], None).sweep();
    Case::on(&built_game(), &["playtest", "game"], None).sweep();
}

#[test]
#[ignore = "slow"]
fn undo() {
    let desk = owned_game();
    assert_eq!(desk.run(&["check", "game", "--fix"]).status, 0);
    edit_script().run(&desk, &["edit", "game", FIVE_TAPS]).assert_proven();
    Case::on(&desk, &["undo", "game"], None).sweep();
}

#[test]
#[ignore = "slow"]
fn check_assets_and_export() {
    Case::on(&super::bare_game(), &["check", "game"], None).sweep();
    Case::on(&owned_game(), &["check", "game", "--fix"], None).sweep();
    Case::on(&built_game(), &["assets", "game", "--remake"], None).sweep();
    Case::on(&built_game(), &["export", "game", "--out", "game/site.zip"], None).sweep();
}
