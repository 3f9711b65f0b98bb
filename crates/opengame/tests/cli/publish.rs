//! `opengame export` and `opengame play`.

use crate::scripted::{LEVEL, PROMPT, SCENARIOS, design};
use crate::support::{Desk, Ran};
use opengame_browser::{Browser, ORIGIN, Page, PageOptions, Reply, Site, ThisMachine};
use opengame_project::Project;
use opengame_publish::Workspace;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

const FRAME: &str = "document.querySelector('iframe:not(.spare)').contentWindow";
const ERRORS: &str = "(document.querySelector('aside').hidden ? '' : document.querySelector('aside pre').textContent)";

/// A desk with the sources of a small game in `game`.
fn desk_with_game() -> Desk {
    let (desk, mut design) = (Desk::new(), design());
    design["origin"] = json!({"prompt": PROMPT, "family": "blank", "reason": "Nothing moves.", "seed": 1});
    desk.write_game("game", &design, LEVEL, SCENARIOS);
    desk
}

fn open(browser: &Browser, url: &str, site: impl Site + 'static) -> Page {
    browser.open(PageOptions { url, site: Arc::new(site), prelude: "", viewport: [640, 360] }).unwrap()
}

#[track_caller]
fn eventually(page: &Page, condition: &str) {
    let began = Instant::now();
    while page.evaluate(&format!("Boolean({condition})")) != Ok(Value::Bool(true)) {
        assert!(began.elapsed() < Duration::from_secs(120), "never true: {condition}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// With the browser's own key events, and exactly as many taps as it should take.
fn win(page: &Page, window: &str, taps: usize) {
    eventually(page, &format!("{window}.opengameProbe.screen() === 'title'"));
    page.evaluate(&format!("{window}.opengameProbe.game.loop.stop(); {window}.focus()")).unwrap();
    let tap = |code: &str, key: &str, number: u32| {
        for kind in ["keyDown", "keyUp"] {
            let event = json!({"type": kind, "code": code, "key": key, "windowsVirtualKeyCode": number});
            page.call("Input.dispatchKeyEvent", event).unwrap();
            page.evaluate(&format!("for (let i = 0; i < 3; i++) {window}.opengameProbe.tick()")).unwrap();
        }
    };
    let screen = || page.evaluate(&format!("{window}.opengameProbe.screen()")).unwrap();
    tap("Enter", "Enter", 13);
    for _ in 0..taps {
        page.evaluate(&format!("{window}.opengameProbe.tick()")).unwrap();
        assert_eq!(screen(), "playing");
        tap("Space", " ", 32);
    }
    page.evaluate(&format!("for (let i = 0; i < 120; i++) {window}.opengameProbe.tick()")).unwrap();
    assert_eq!(screen(), "won");
}

fn unzipped(desk: &Desk, file: &str) -> HashMap<String, String> {
    let mut zip = zip::ZipArchive::new(std::fs::File::open(desk.path(file)).unwrap()).unwrap();
    let count = zip.len();
    let entry = |index| {
        let entry = zip.by_index(index).unwrap();
        (String::from_utf8(entry.name_raw().into()).unwrap(), std::io::read_to_string(entry).unwrap())
    };
    (0..count).map(entry).collect()
}

/// As itch.io shows an upload: from a folder, in a frame, and with nothing above that folder.
struct Storefront(HashMap<String, String>);

impl Site for Storefront {
    fn answer(&self, url: &str) -> Reply {
        let frame = "<iframe src='/html/4711/index.html' width=600 height=340></iframe>";
        match url.strip_prefix(ORIGIN).map(|path| (path, path.strip_prefix("/html/4711/"))) {
            Some(("/shop", _)) => Reply::file("shop.html", frame.into()),
            Some((_, Some(name))) if self.0.contains_key(name) => Reply::file(name, self.0[name].clone().into()),
            _ => Reply::Refused,
        }
    }
}

#[test]
fn both_exports_hold_the_present_game_and_its_credits_and_play_with_no_network() {
    let desk = desk_with_game();
    desk.replace("game/src/level.ts", "  onTick", &format!("  /** \"{PROMPT}\" */\n  onTick"));
    assert_eq!(desk.run(&["check", "game"]).status, 0);
    assert!(desk.read("game/dist/index.html").contains(PROMPT), "the bundler keeps this comment");
    desk.replace("game/game.json", "\"taps\":3", "\"taps\":2");
    desk.write("game/assets/credits.txt", "Sounds by Ada\n");
    desk.write("game/.env", "OPENAI_API_KEY=sk-not-for-players");
    for file in ["out/lamp.html", "out/lamp.ZIP"] {
        let ran = Ran::of(desk.command(&["export", "game", "--out", file]).env("OPENAI_API_KEY", "sk-not-for-players"));
        assert_eq!((ran.status, &ran.json["file"]), (0, &json!(file)), "{}", ran.stderr);
    }

    let (html, files) = (desk.read("out/lamp.html"), unzipped(&desk, "out/lamp.ZIP"));
    assert_eq!(files.len(), 2);
    assert!(files["index.html"] == html);
    for text in [&html, &files["CREDITS.md"]] {
        assert!(text.contains("Sounds by Ada") && text.contains("Phaser Studio"));
        for private in ["Tap three times", "Taps light it.", "Nothing moves.", "the outcome", "sk-not-for-players"] {
            assert!(!text.contains(private), "{private}");
        }
    }

    let browser = Browser::launch().unwrap();
    win(&open(&browser, &format!("file://{}", desk.path("out/lamp.html").display()), ThisMachine), "window", 2);
    win(&open(&browser, &format!("{ORIGIN}/shop"), Storefront(files)), FRAME, 2);
}

#[test]
fn an_export_that_would_be_stale_or_hold_the_prompt_or_replace_a_source_writes_nothing() {
    let desk = desk_with_game();
    assert_eq!(desk.run(&["export", "game", "--out", "lamp.html"]).status, 0);
    let (good, vite_page) = (desk.read("lamp.html"), desk.read("game/index.html"));
    let leak = format!("import whole from \"../game.json\";\n{LEVEL}document.title = whole.title;\n");
    for (level, rule) in [("export class Level {", None), (leak.as_str(), Some("private-import"))] {
        desk.write("game/src/level.ts", level);
        let ran = desk.run(&["export", "game", "--out", "lamp.html"]);
        assert_eq!((ran.status, &ran.json["file"]), (1, &Value::Null), "{}", ran.json);
        assert!(rule.is_none_or(|rule| ran.each("findings", "rule")[0] == rule), "{}", ran.json);
        assert!(desk.read("lamp.html") == good);
    }
    desk.run(&["export", "game", "--out", "game/index.html"]).assert_refused("the game's own files");
    assert_eq!(desk.read("game/index.html"), vite_page);
    desk.run(&["export", "game", "--out", "lamp.exe"]).assert_refused(".html or .zip");
    desk.run(&["export", "nothing", "--out", "lamp.zip"]).assert_refused("not a game");
    desk.run(&["play", "nothing", "--no-open"]).assert_refused("not a game");
}

/// `opengame play`, which ends with this.
struct Playing {
    child: Child,
    host: String,
}

impl Playing {
    fn start(desk: &Desk) -> Self {
        let mut command = desk.command(&["play", "game", "--no-open"]);
        let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut playing = Self { child, host: String::new() };
        let line = BufReader::new(playing.child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let url = serde_json::from_str::<Value>(&line).unwrap()["url"].take();
        playing.host = url.as_str().unwrap().trim_start_matches("http://").trim_end_matches('/').into();
        playing
    }

    fn status(&self, path: &str, headers: &str) -> String {
        let (mut socket, mut start) = (TcpStream::connect(&self.host).unwrap(), [0; 12]);
        write!(socket, "GET {path} HTTP/1.1\r\n{headers}\r\n\r\n").unwrap();
        socket.read_exact(&mut start).unwrap();
        String::from_utf8_lossy(&start[9..]).into()
    }
}

impl Drop for Playing {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn play_brings_each_saved_file_to_the_running_game_and_shows_errors_as_text() {
    let desk = desk_with_game();
    let playing = Playing::start(&desk);
    let browser = Browser::launch_with_loopback().unwrap();
    let page = open(&browser, &format!("http://{}/", playing.host), ThisMachine);
    eventually(&page, "document.title === 'Lamp'");

    desk.write("game/src/level.ts", format!("{LEVEL}export const wrong: \"<img src=x>\" = 1;\n"));
    eventually(&page, &format!("/src\\/level.ts:\\d+.*<img src=x>/.test({ERRORS})"));
    assert_eq!(page.evaluate("document.querySelectorAll('img').length").unwrap(), 0);

    // What is saved while a command works in the folder is built once it has ended.
    let command = Project::open(&desk.path("game")).unwrap();
    desk.write("game/src/level.ts", LEVEL);
    let design = desk.read("game/game.json").replace("\"taps\":3", "\"taps\":1").replace("\"Lamp\"", "\"Torch\"");
    desk.write("game/game.json", design);
    std::thread::sleep(Duration::from_millis(300));
    assert!(!desk.read("game/generated/game.ts").contains("Torch"));
    drop(command);
    eventually(&page, &format!("document.title === 'Torch' && {ERRORS} === ''"));
    win(&page, FRAME, 1);

    page.evaluate(&format!("{FRAME}.opengameProbe.startLevel(0)")).unwrap();
    desk.replace("game/src/level.ts", "    if (this.elapsed > 3) this.lose();\n", "");
    eventually(
        &page,
        &format!("{FRAME}.opengameProbe.levelTicks() > 0 && {FRAME}.opengameProbe.screen() === 'playing'"),
    );

    desk.replace(
        "game/src/level.ts",
        "this.win();",
        "this.win();\n    if (this.elapsed > 0.1) throw new Error(\"no glow\");",
    );
    eventually(&page, &format!("{ERRORS}.includes('no glow')"));
    let reach = format!("{FRAME}.fetch('/news').then(() => 'reached', () => 'refused')");
    assert_eq!(page.evaluate(&reach).unwrap(), "refused", "a game's own code has no network");
}

#[test]
fn play_serves_only_the_page_only_to_its_own_address_and_never_stands_in_a_commands_way() {
    let desk = desk_with_game();
    let playing = Playing::start(&desk);
    for round in 0..3 {
        desk.write("game/src/level.ts", format!("{LEVEL}export const round = {round};\n"));
        std::thread::sleep(Duration::from_millis(80));
        let ran = desk.run(&["check", "game"]);
        assert_eq!(ran.status, 0, "{}", ran.stderr);
    }

    let own = format!("Host: {}", playing.host);
    let port = playing.host.strip_prefix("127.0.0.1:").expect("loopback");
    assert_eq!([playing.status("/", &own), playing.status("/script", &own)], ["200", "200"]);
    assert_eq!(playing.status("/", &format!("Host: localhost:{port}")), "200");
    for path in ["/game.json", "/src/level.ts", "/.opengame/lock", "/script/../game.json", "/dist/index.html"] {
        assert_eq!(playing.status(path, &own), "404", "{path}");
    }
    let origins =
        ["https://other.test", "http://127.0.0.1:1", "null"].map(|origin| format!("{own}\r\nOrigin: {origin}"));
    for headers in origins.iter().chain([&format!("Host: other.test:{port}")]) {
        assert_eq!([playing.status("/script", headers), playing.status("/news", headers)], ["403", "403"], "{headers}");
    }
    desk.run(&["play", "game", "--no-open", "--port", port]).assert_refused("cannot listen on port");
}

#[test]
fn a_workspace_refuses_every_way_out() {
    let desk = desk_with_game();
    let workspace = Workspace::open(&desk.path("inside")).unwrap();
    let within = desk.path("inside/a/b");
    for given in ["a/b", "./a/b/", within.to_str().unwrap()] {
        assert_eq!(workspace.path(given).unwrap(), within);
    }
    let [outside, sibling, climbing] =
        ["game", "inside-too", "inside/../game"].map(|path| desk.path(path).to_str().unwrap().to_owned());
    for given in ["../game", "a/../../game", "..\\game", "C:game", "", "a\0b", &outside, &sibling, &climbing] {
        assert!(workspace.path(given).unwrap_err().is::<opengame_files::BadInput>(), "{given}");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, desk.path("inside/link")).unwrap();
        assert!(workspace.path("link/src").unwrap_err().to_string().contains("link, which"));
        assert!(workspace.games().is_empty());
    }
    assert_eq!(Workspace::open(&desk.path("")).unwrap().games(), ["game"]);
}
