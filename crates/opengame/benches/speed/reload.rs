//! From saving a file until `opengame play` runs the new game.

use crate::desk::Desk;
use crate::game::{self, FOLDER};
use crate::meter::{Cost, measure};
use crate::table::Table;
use opengame_browser::{Browser, Page, PageOptions, ThisMachine};
use serde_json::json;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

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

/// A page as a player has it, with neither a debugger nor interception.
pub fn open_as_player(browser: &Browser, url: &str, prelude: &str) -> Page {
    let page = browser.open(PageOptions { url, site: Arc::new(ThisMachine), prelude, viewport: [1280, 720] }).unwrap();
    for domain in ["Debugger", "Fetch"] {
        page.call(&format!("{domain}.disable"), json!({})).expect(domain);
    }
    page
}

pub fn run(desk: &Desk, table: &mut Table) {
    game::ensure(desk);
    let (level_path, design_path) = (format!("{FOLDER}/src/level.ts"), format!("{FOLDER}/game.json"));
    let (level, mut design) = (desk.read(&level_path), desk.read_json(&design_path));
    let (server, url, starting) = desk.serve(&format!("play {FOLDER}"));
    table.add("`play`: start", starting);
    let browser = Browser::launch_with_loopback().unwrap();
    let page = open_as_player(&browser, &url, STOPWATCH);

    // Gives the cost until the new code ran, and until the game was ready.
    let save = |path: &str, text: String, field: &str, mark: &str| {
        // A person's saves are not in step with the watcher.
        std::thread::sleep(Duration::from_millis(500 + fastrand::u64(..100)));
        let saved = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs_f64();
        let (seen, cost) = measure(server.0.id(), || {
            desk.write(path, text);
            let look = |_| {
                std::thread::sleep(Duration::from_millis(100));
                page.evaluate("globalThis.seen").ok().filter(|seen| seen[field] == mark)
            };
            (0..600).find_map(look).expect("the edit reaches the game")
        });
        ["began", "ready"].map(|moment| Cost { wall: seen[moment].as_f64().unwrap() / 1000.0 - saved, ..cost })
    };
    let save_code = |run: usize| {
        let text = format!("{level}Object.assign(globalThis, {{ mark: \"{run}\", began: Date.now() }});\n");
        save(&level_path, text, "mark", &run.to_string())
    };
    // The first would be timed together with the page's own start.
    let runs = Vec::from_iter((0..=desk.runs()).map(save_code)).split_off(1);
    let [began, ready] = [0, 1].map(|moment| Cost::median(runs.iter().map(|run| run[moment])));
    table.add("`play`: saved code runs", began);
    table.add("`play`: saved code is ready to play", ready);
    table.repeat(desk, "`play`: a saved design is ready to play", |run| {
        let title = format!("Quest {run}");
        design["title"] = json!(title);
        save(&design_path, design.to_string(), "title", &title)[1]
    });
    desk.write(&level_path, &level);
    if desk.scale == 1 {
        table.at_most("A saved file's code runs", began.wall, 0.5, "s");
        table.at_most("A saved file's game is ready to play", ready.wall, 0.5, "s");
    }
}
