//! What befalls the browser, the compiler or `opengame` itself is never a verdict on the game, and leaves nothing behind.
#![cfg(target_os = "linux")]

use crate::support::{Desk, Ran, files_in, repository};
use serde_json::{Value, json};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

const PLAYTEST: [&str; 2] = ["playtest", "lamps"];
const RENDERER: &str = "--type=renderer";
const GPU: &str = "--type=gpu-process";
/// Only the main process, and any script around it, has this flag and no type.
const BROWSER: &str = "--remote-debugging-pipe";

struct Process {
    id: u32,
    parent: u32,
    command: String,
    /// Processor time, in hundredths of a second.
    used: u64,
}

impl Process {
    fn living(id: u32) -> Option<Self> {
        let stat = fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
        let fields: Vec<_> = stat.rsplit_once(") ")?.1.split(' ').collect();
        let command = fs::read_to_string(format!("/proc/{id}/cmdline")).ok().filter(|_| fields[0] != "Z")?;
        Some(Self { id, parent: fields[1].parse().ok()?, command, used: fields[11].parse().ok()? })
    }

    fn is(&self, kind: &str) -> bool {
        self.command.contains(kind) && (kind != BROWSER || !self.command.contains("--type="))
    }
}

/// Each comes after its parent.
fn descendants(ancestor: u32) -> Vec<Process> {
    let ids = fs::read_dir("/proc").unwrap().flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let (mut others, mut found): (Vec<_>, Vec<Process>) = (ids.filter_map(Process::living).collect(), Vec::new());
    loop {
        let is_child = |it: &Process| it.parent == ancestor || found.iter().any(|known| known.id == it.parent);
        let Some(index) = others.iter().position(is_child) else { return found };
        found.push(others.swap_remove(index));
    }
}

fn send(signal: &str, id: u32) {
    Command::new("sh").args(["-c", &format!("kill -{signal} {id}")]).output().unwrap();
}

fn pause() {
    std::thread::sleep(Duration::from_millis(20));
}

fn desk_with_a_game() -> Desk {
    let desk = Desk::new();
    desk.write_all("lamps", &files_in(&repository().join("crates/opengame/tests/faults/games/lamps")));
    desk.write("lamps/src/main.ts", include_str!("../../../project/scaffold/main.ts.txt"));
    desk
}

struct Running(Child);

impl Running {
    fn start(desk: &Desk, arguments: &[&str]) -> Self {
        let mut command = desk.command(arguments);
        Self(command.env("TMPDIR", desk.path("tmp")).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap())
    }

    /// Waits until there is a process of this kind and the pages have used this much time. `None` if it ends first.
    fn reach(&mut self, kind: &str, used: u64) -> Option<u32> {
        while self.0.try_wait().unwrap().is_none() {
            let all = descendants(self.0.id());
            let so_far: u64 = all.iter().filter(|it| it.is(RENDERER)).map(|it| it.used).sum();
            if let Some(process) = all.iter().rfind(|it| it.is(kind)).filter(|_| so_far >= used) {
                return Some(process.id);
            }
            pause();
        }
        None
    }

    /// All that the answer says of the game.
    fn verdict(self) -> Value {
        let output = self.0.wait_with_output().unwrap();
        let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
        json!([output.status.code(), answer["findings"], answer["levels"], answer["requirements"]])
    }
}

/// Says how many of the blows were struck before the command ended.
fn assert_unchanged_by(desk: &Desk, arguments: &[&str], made: &str, blows: &[(&str, &str, u64)]) -> usize {
    let start = || {
        let _ = fs::remove_dir_all(desk.path(made));
        Running::start(desk, arguments)
    };
    let clean = start().verdict();
    assert_eq!(clean[0], 0, "{clean}");
    let is_struck = |(signal, kind, used): &&(&str, &str, u64)| {
        let mut running = start();
        let victim = running.reach(kind, *used).inspect(|id| send(signal, *id));
        assert_eq!(running.verdict(), clean, "{signal} to {kind} after {used}");
        victim.is_some()
    };
    blows.iter().filter(is_struck).count()
}

#[test]
fn the_death_of_any_of_the_browsers_processes_changes_no_verdict() {
    let blows = [("KILL", BROWSER, 20), ("KILL", RENDERER, 30), ("KILL", GPU, 30)];
    assert_eq!(assert_unchanged_by(&desk_with_a_game(), &PLAYTEST, "lamps/.opengame", &blows), 3);
}

#[test]
#[ignore = "strikes the browser at many points; a frozen one is waited for, for a minute"]
fn no_blow_to_the_browser_at_any_point_changes_a_verdict() {
    let desk = desk_with_a_game();
    let blows_at = |points: &[u64]| {
        let ways = [("KILL", BROWSER), ("TERM", BROWSER), ("KILL", RENDERER), ("ABRT", RENDERER), ("KILL", GPU)];
        points.iter().flat_map(|used| ways.map(|(signal, kind)| (signal, kind, *used))).collect::<Vec<_>>()
    };
    let new = ["new", "--offline", "Push crates onto marked squares", "--seed", "1", "--out", "made"];
    let freeze = |kind| assert_unchanged_by(&desk_with_a_game(), &PLAYTEST, "lamps/.opengame", &[("STOP", kind, 20)]);
    std::thread::scope(|scope| {
        let frozen = [BROWSER, RENDERER, GPU].map(|kind| scope.spawn(move || freeze(kind)));
        assert!(assert_unchanged_by(&desk, &PLAYTEST, "lamps/.opengame", &blows_at(&[0, 5, 25, 50, 80, 110])) >= 20);
        assert!(assert_unchanged_by(&desk, &new, "made", &blows_at(&[0, 100])) >= 5);
        assert_eq!(frozen.map(|thread| thread.join().unwrap()), [1; 3]);
    });
}

#[test]
fn a_browser_that_keeps_failing_is_no_verdict_and_says_what_to_do() {
    let desk = desk_with_a_game();
    let mut running = Running::start(&desk, &PLAYTEST);
    while let Some(renderer) = running.reach(RENDERER, 10) {
        send("KILL", renderer);
    }
    let verdict = running.verdict();
    assert_eq!((&verdict[0], &verdict[1][0]["rule"]), (&json!(1), &json!("could-not-run")), "{verdict}");
    assert!(verdict[1][0]["message"].as_str().unwrap().contains("failed twice"), "{verdict}");
    for file in ["report.json", "runs.json", "screenshots"] {
        assert!(!desk.path("lamps/.opengame").join(file).exists(), "{file}");
    }
}

#[test]
fn however_opengame_ends_no_process_stays_and_the_next_command_clears_up() {
    let desk = desk_with_a_game();
    assert_eq!(desk.run(&["check", "lamps"]).status, 0);
    let end = |signal: &str, kind: &str, used: u64| {
        let mut running = Running::start(&desk, &PLAYTEST);
        running.reach(kind, used).expect("it is still running");
        let helpers = descendants(running.0.id());
        send(signal, running.0.id());
        running.0.wait().unwrap();
        let any_lives = || helpers.iter().any(|helper| Process::living(helper.id).is_some());
        assert!((0..3000).inspect(|_| pause()).any(|_| !any_lives()), "{signal} left a process behind");
    };
    // Each of these keeps a helper busy for far longer than we wait.
    let endless =
        "export type Each<T extends string> = { [A in T]: { [B in T]: `${A}${B}` extends `${B}${A}` ? 1 : 0 }[T] }[T];
        type D = '0' | '1' | '2' | '3' | '4' | '5' | '6' | '7' | '8' | '9';
        export const slow: Each<`${D}${D}${D}${D}`> = 1;";
    desk.write("lamps/src/slow.ts", endless);
    end("KILL", "--checkers", 0);
    fs::remove_file(desk.path("lamps/src/slow.ts")).unwrap();
    desk.write("lamps/tests/loop.ts", "export {};\nfor (;;);");
    for signal in ["KILL", "TERM", "INT"] {
        end(signal, RENDERER, 80);
    }
    Running::start(&desk, &["check", "lamps"]).verdict();
    assert_eq!(fs::read_dir(desk.path("tmp")).unwrap().filter(|it| it.as_ref().unwrap().path().is_dir()).count(), 0);
}

#[test]
fn a_browser_whose_sandbox_cannot_start_is_not_run_without_one() {
    let desk = Desk::new();
    desk.write(
        "browser",
        "#!/bin/sh\necho \"$@\" >> \"$0.log\"\necho 'FATAL: No usable sandbox! Update' >&2\nexit 1\n",
    );
    fs::set_permissions(desk.path("browser"), fs::Permissions::from_mode(0o755)).unwrap();
    desk.write("site/index.html", "");
    let ran = Ran::of(desk.command(&["playtest", "site"]).env("OPENGAME_BROWSER", desk.path("browser")));
    ran.assert_refused("cannot start its sandbox");
    let is_root = Command::new("id").arg("-u").output().unwrap().stdout == b"0\n";
    assert_eq!(desk.read("browser.log").contains("--no-sandbox"), is_root);
}

#[test]
fn a_download_that_fails_is_not_the_games_fault() {
    let desk = Desk::new();
    desk.write("site/index.html", "<script src='https://cdn.test/npm/phaser@3.0.999/dist/phaser.js'></script>");
    // This puts the driver in the cache, which takes a download on a new machine.
    desk.write("empty/index.html", "");
    desk.run(&["step", "empty", "wait:1", "--out", "shots"]);
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let registry = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || listener.incoming().for_each(drop));
    let ran = Ran::of(desk.command(&["playtest", "site"]).env("NPM_CONFIG_REGISTRY", registry));
    assert_eq!((ran.status, ran.each("findings", "rule")), (1, vec!["could-not-run".to_owned()]), "{}", ran.stderr);
    assert!(ran.stderr.contains("Phaser 3.0.999") && ran.stderr.contains("check the network"), "{}", ran.stderr);
}
