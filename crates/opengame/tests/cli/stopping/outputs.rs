//! Skills, exports, results and training data, under a kill, a full disk and a second command.

use super::{kill_past, run_with_room};
use crate::support::{Desk, Files, differences, files_in, repository};
use crate::train::{MIT, scene};
use serde_json::json;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

/// Starts a process of its own, which writes to the pipe if it is let live.
const LINGERS: &str = r#"(sleep 100; echo survived) > "$DESK/pipe" & wait"#;

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn desk() -> Desk {
    let (desk, mut files) = (Desk::new(), files_in(&repository().join("crates/opengame/tests/formats/1")));
    files.retain(|path, _| !path.starts_with("game/") && !path.starts_with("run/"));
    desk.write_all(".", &files);
    desk.write("repo/LICENSE", MIT);
    (0..30).for_each(|number| desk.write(&format!("repo/{number}.js"), scene(number)));
    desk
}

/// Without locks and drafts.
fn visible(desk: &Desk) -> Files {
    let mut files = files_in(&desk.path(""));
    files.retain(|path, _| !path.split('/').any(|name| name.starts_with('.') || name == "lock"));
    files
}

#[test]
fn after_a_kill_or_a_full_disk_each_file_is_old_or_new_and_the_same_command_finishes() {
    let long = "Copy the list. ".repeat(38);
    let fix = format!("format: 1\nsignatures: [crash]\nkeywords: [splice]\ncause: {long}\nfix: {long}\n");
    for line in [
        "skills export export.yml",
        "skills forget tapping",
        "bench report results",
        "bench merge results --out merged",
        "train corpus repo --out corpus",
        "train corpus repo --out new",
    ] {
        let prepared = || {
            let desk = desk();
            desk.write("home/skills/fixes/long.yml", &fix);
            desk
        };
        let (whole, arguments) = (prepared(), words(line));
        let old = visible(&whole);
        assert_eq!(whole.run(&arguments).status, 0, "{line}");
        let new = visible(&whole);
        // The smallest write of `forget` is a line of the tally, and its second attempt has less to forget.
        for blocks in if line.contains("forget") { &[0][..] } else { &[0, 1, 2] } {
            for is_killed in [true, false] {
                let desk = prepared();
                if is_killed {
                    kill_past(&desk, *blocks, &arguments);
                } else {
                    let ran = run_with_room(&desk, *blocks, &arguments);
                    assert!(ran.status != 0 && ran.stderr.contains("cannot "), "{line}: {}", ran.stderr);
                }
                for (path, bytes) in visible(&desk).iter().filter(|(path, _)| !path.contains(".merging/")) {
                    assert!([&old, &new].iter().any(|it| it.get(path) == Some(bytes)), "{line}, {blocks}: {path}");
                }
                assert_eq!(desk.run(&arguments).status, 0, "{line}, {blocks}");
                let [mut now, mut new] = [visible(&desk), new.clone()];
                for files in [&mut now, &mut new] {
                    files.remove("home/skills/tally.jsonl");
                }
                assert!(now == new, "{line}, {blocks}: {:?}", differences(&now, &new));
            }
        }
    }
}

/// strace counts each thread's calls, so this reaches every point of the thread that makes the most.
#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow"]
fn after_a_kill_at_any_rename_or_removal_the_same_command_finishes() {
    for line in [
        "skills export export.yml",
        "skills forget tapping",
        "bench run --tasks tasks.yaml --split all --seeds 1 --jobs 1 --command false --out new",
        "bench report results",
        "bench merge results --out new",
        "train corpus repo --out corpus",
        "train corpus repo --out new",
    ] {
        let (whole, arguments) = (desk(), words(line));
        assert_eq!(whole.run(&arguments).status, 0);
        let expected = visible(&whole);
        for nth in 1.. {
            let (desk, inject) = (desk(), format!("inject=/^(rename|unlink):signal=KILL:when={nth}"));
            let strace = ["strace", "-f", "-b", "execve", "-o", "/dev/null", "-e", &inject];
            if super::under(&strace, &desk.command(&arguments)).output().expect("strace is installed").status.success()
            {
                assert!(nth > 1, "{line} was never stopped");
                break;
            }
            if let Ok(held_out) = std::fs::read(desk.path("corpus/held_out.jsonl")) {
                let is_new = |name: &str, bytes: Vec<u8>| expected[&format!("corpus/{name}.jsonl")] == bytes;
                assert_eq!(is_new("train", desk.read("corpus/train.jsonl").into()), is_new("held_out", held_out));
            }
            assert_eq!(desk.run(&arguments).status, 0, "{line}, {nth}");
            // A record holds the time that its run took, and `forget` may leave out a line about a starter.
            let now = visible(&desk);
            let mut differing = differences(&now, &expected);
            differing.retain(|path| !(path.contains("tally") || path.ends_with("run.json") && now.contains_key(*path)));
            assert_eq!(differing, [].into(), "{line}, {nth}");
        }
    }
}

#[test]
fn a_folder_of_training_data_takes_one_command_at_a_time() {
    let desk = desk();
    let (_other, before) = (opengame_files::wait_for_lock(&desk.path("corpus/.lock")).unwrap(), visible(&desk));
    desk.run(&words("train corpus repo --out corpus")).assert_refused("another opengame");
    assert!(visible(&desk) == before);
}

fn assert_a_kill_leaves_no_process(desk: &Desk, arguments: &[&str]) {
    assert!(Command::new("mkfifo").arg(desk.path("pipe")).status().unwrap().success());
    let mut command = desk.command(arguments);
    let mut running = command.env("DESK", desk.path("")).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    // Opening waits for the writer, and reading for its end.
    let (mut pipe, mut said) = (std::fs::File::open(desk.path("pipe")).unwrap(), String::new());
    running.kill().and_then(|()| running.wait()).unwrap();
    pipe.read_to_string(&mut said).unwrap();
    assert_eq!(said, "");
}

#[test]
fn a_killed_benchmark_takes_even_a_stubborn_generator_with_it() {
    let line = format!("trap '' TERM; {LINGERS}");
    let arguments = [words("bench run --tasks tasks.yaml --seeds 1 --out new --command"), vec![&line]].concat();
    assert_a_kill_leaves_no_process(&desk(), &arguments);
}

#[test]
fn a_killed_training_run_takes_python_with_it() {
    let desk = desk();
    desk.write("python", format!("#!/bin/sh\n[ \"$1\" = -c ] && exit\n{LINGERS}\n"));
    std::fs::set_permissions(desk.path("python"), PermissionsExt::from_mode(0o755)).unwrap();
    assert_a_kill_leaves_no_process(
        &desk,
        &words("train all --corpus corpus --chats chats --out run --python ./python"),
    );
}

#[test]
fn a_generator_that_meets_a_full_disk_is_not_scored() {
    let line = vec!["head -c 900000 /dev/zero > big"];
    let ran = run_with_room(
        &desk(),
        100,
        &[words("bench run --tasks tasks.yaml --seeds 1 --out new --command"), line].concat(),
    );
    assert_eq!((ran.status, &ran.json["systems"][0]["played"]), (1, &json!(0)));
    assert!(ran.each("findings", "message")[0].contains("no room"), "{}", ran.json);
}

#[test]
fn two_benchmarks_on_one_folder_pay_for_each_run_once() {
    let desk = desk();
    let arguments = words("bench run --tasks tasks.yaml --split all --seeds 3 --out new --command");
    let mut command =
        desk.command(&[arguments, vec![r#"echo $BENCH_TASK $BENCH_SEED >> "$DESK/asked"; false"#]].concat());
    command.env("DESK", desk.path("")).stdout(Stdio::null()).stderr(Stdio::null());
    let both = [command.spawn().unwrap(), command.spawn().unwrap()];
    assert!(both.into_iter().all(|mut it| it.wait().unwrap().success()));
    assert_eq!(desk.read("asked").lines().count(), 6);
    assert_eq!(desk.run(&words("bench report new")).json["systems"][0]["played"], json!(6));
}

#[test]
#[cfg(target_os = "linux")]
fn a_small_file_cannot_swell_and_a_huge_one_is_not_read() {
    let desk = desk();
    let lists = (1..12).map(|at| format!("  - &a{at} [{}]\n", format!("*a{}, ", at - 1).repeat(9)));
    let bomb = format!("lora:\n  a:\n  - &a0 [ha]\n{}", lists.collect::<String>());
    desk.write("bomb.yml", format!("version: 1\nformat: 1\n{bomb}"));
    desk.write("deep.yml", format!("version: 1\nformat: 1\nlora: {}", "[".repeat(50_000)));
    std::fs::File::create(desk.path("huge.yml")).unwrap().set_len(4 << 30).unwrap();
    for command in ["skills import", "bench list --tasks", "train recipe", "train reward"] {
        for (file, cause) in [("bomb.yml", "line "), ("deep.yml", "line "), ("huge.yml", "larger than the limit of")] {
            let inner = desk.command(&[words(command), vec![file]].concat());
            crate::support::Ran::of(&mut super::under(&["sh", "-c", "ulimit -d 200000; exec \"$0\" \"$@\""], &inner))
                .assert_refused(cause);
        }
    }
}
