//! `cargo bench -p opengame --bench reload`: from saving a file until `opengame play` runs the new game.

use opengame_browser::{Browser, PageOptions, ThisMachine};
use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

const OPENGAME: &str = env!("CARGO_BIN_EXE_opengame");
const RUNS: usize = 9;
/// Notes in the outer page when each build's code began, and when its title screen was up.
const STOPWATCH: &str = "if (window !== top) {
    const look = setInterval(() => {
        if (globalThis.opengameProbe?.screen() !== 'title') return;
        top.seen = { title: document.title, mark: globalThis.mark, began: globalThis.began, ready: Date.now() };
        clearInterval(look);
        // Drawing without a GPU would take both cores from the next build.
        opengameProbe.game.loop.stop();
    }, 4);
}";

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn main() {
    let dir = tempfile::tempdir().expect("a folder");
    let game = dir.path().join("game");
    let opengame = |arguments: &[&str]| {
        let mut command = Command::new(OPENGAME);
        command.args(arguments).current_dir(&dir).env("OPENGAME_HOME", dir.path().join("home")).stderr(Stdio::null());
        command
    };
    let prompt = "A knight jumps through a castle, collects gems and avoids bats";
    let made = opengame(&["new", prompt, "--out", "game", "--offline", "--seed", "1"]).output().expect("opengame");
    assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stdout));
    let mut server = Server(opengame(&["play", "game", "--no-open", "--json"]).stdout(Stdio::piped()).spawn().unwrap());
    let line = BufReader::new(server.0.stdout.take().unwrap()).lines().next().expect("an address").unwrap();
    let url = serde_json::from_str::<Value>(&line).unwrap()["url"].take();

    let browser = Browser::launch_with_loopback().expect("a browser");
    let (url, site) = (url.as_str().unwrap(), Arc::new(ThisMachine));
    let page = browser.open(PageOptions { url, site, prelude: STOPWATCH, viewport: [1280, 720] }).expect("a page");
    // A player's browser has neither a debugger nor interception.
    for domain in ["Debugger", "Fetch"] {
        page.call(&format!("{domain}.disable"), serde_json::json!({})).expect(domain);
    }

    let read = |path: &str| std::fs::read_to_string(game.join(path)).expect(path);
    let (level, design) = (read("src/level.ts"), serde_json::from_str::<Value>(&read("game.json")).unwrap());
    for path in ["src/level.ts", "game.json"] {
        let (mut began, mut ready) = (Vec::new(), Vec::new());
        for run in 0..RUNS {
            let (mark, mut design) = (format!("Run {run}"), design.clone());
            design["title"] = mark.clone().into();
            let (text, field) = match path {
                "game.json" => (design.to_string(), "title"),
                _ => (format!("{level}Object.assign(globalThis, {{ mark: {mark:?}, began: Date.now() }});\n"), "mark"),
            };
            // A person's saves are not in step with the watcher.
            std::thread::sleep(Duration::from_millis(1500 + fastrand::u64(..100)));
            let saved = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs_f64();
            std::fs::write(game.join(path), text).expect("an edit");
            let seen = (0..300).find_map(|_| {
                std::thread::sleep(Duration::from_millis(200));
                page.evaluate("globalThis.seen").ok().filter(|seen| seen[field] == mark)
            });
            let seen = seen.expect("the edit reached the game");
            let [to_begin, to_ready] = ["began", "ready"].map(|moment| seen[moment].as_f64().unwrap() / 1000.0 - saved);
            began.push(to_begin);
            ready.push(to_ready);
        }
        began.sort_by(f64::total_cmp);
        ready.sort_by(f64::total_cmp);
        println!(
            "{path}: the new code runs after {:.2} s, and the game is ready after {:.2} s (medians of {RUNS}; slowest {:.2} s)",
            began[RUNS / 2],
            ready[RUNS / 2],
            ready[RUNS - 1]
        );
    }
}
