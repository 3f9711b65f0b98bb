//! The bot's winning runs, played again on a phone-sized screen with the browser's own touch events and no key.

use crate::support::Desk;
use opengame_browser::{Browser, Page, PageOptions, Reply, Site};
use serde_json::{Value, json};
use std::sync::Arc;

/// Frames come only when asked for, and no time passes in them, so the test alone advances the game.
const STILL_FRAMES: &str = "let waiting = [];
    globalThis.requestAnimationFrame = (callback) => waiting.push(callback);
    globalThis.frame = () => waiting.splice(0).forEach((callback) => callback(0));";

struct OnePage(String);

impl Site for OnePage {
    fn answer(&self, _: &str) -> Reply {
        Reply::file("index.html", self.0.clone().into_bytes())
    }
}

struct Phone {
    page: Page,
    /// The id, x and y of each finger that is down.
    fingers: Vec<(usize, f64, f64)>,
}

/// Gives a game of one level at its title, on a phone-sized screen, and the bot's winning steps.
pub fn open_won_game(browser: &Browser, family: &str, prompt: &str) -> (Page, String) {
    let desk = Desk::new();
    let ran = desk.run(&["new", &format!("{prompt}, in one level"), "--out", "game", "--seed", "3"]);
    assert_eq!((ran.status, &ran.json["family"]), (0, &json!(family)), "{}", ran.json["findings"]);
    let site = Arc::new(OnePage(desk.read("game/dist/index.html")));
    let page = browser
        .open(PageOptions { url: "file:///game/index.html", site, prelude: STILL_FRAMES, viewport: [844, 390] })
        .unwrap();
    page.call("Emulation.setTouchEmulationEnabled", json!({"enabled": true, "maxTouchPoints": 5})).unwrap();
    for _ in 0..600 {
        if page.evaluate("frame(), globalThis.opengameProbe?.screen()").is_ok_and(|screen| screen == "title") {
            return (page, ran.each("levels", "inputs").swap_remove(0));
        }
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    panic!("the game did not load");
}

impl Phone {
    fn ask(&self, expression: &str) -> Value {
        self.page.evaluate(expression).unwrap()
    }

    /// A point that lies at these shares of an element's width and height.
    fn within(&self, element: &str, x: f64, y: f64) -> (f64, f64) {
        let rect = self.ask(&format!("{element}.getBoundingClientRect().toJSON()"));
        let number = |name: &str| rect[name].as_f64().unwrap();
        assert!(number("width") > 0.0, "{element} is not on screen");
        (number("x") + number("width") * x, number("y") + number("height") * y)
    }

    /// `step` is as a report has it, such as `ArrowRight+Space:30` or `press@640,360:1`.
    fn play(&mut self, step: &str) {
        let (inputs, ticks) = step.split_once(':').unwrap();
        let inputs: Vec<_> = inputs.split('+').collect();
        let pad = |key: &str| format!("document.querySelector('[data-key={key}]')");
        let mut fingers = Vec::new();
        if let Some(arrow) = inputs.iter().find(|input| input.starts_with("Arrow")) {
            let lean = |less, more| 0.5 + 0.3 * (f64::from(inputs.contains(&more)) - f64::from(inputs.contains(&less)));
            let (x, y) = self.within(
                &format!("{}.parentNode", pad(arrow)),
                lean("ArrowLeft", "ArrowRight"),
                lean("ArrowUp", "ArrowDown"),
            );
            fingers.push((0, x, y));
        }
        for input in inputs
            .iter()
            .filter(|input| !input.starts_with("Arrow") && !input.starts_with("point@") && **input != "wait")
        {
            let (id, (x, y)) = match input.strip_prefix("press@").and_then(|place| place.split_once(',')) {
                Some((x, y)) => (
                    1,
                    self.within(
                        "opengameProbe.game.canvas",
                        x.parse::<f64>().unwrap() / 1280.0,
                        y.parse::<f64>().unwrap() / 720.0,
                    ),
                ),
                None => (input.bytes().map(usize::from).sum(), self.within(&pad(input), 0.5, 0.5)),
            };
            fingers.push((id, x, y));
        }
        self.touch(fingers);
        let shows_pads = "[...document.querySelectorAll('[data-key]')].some((pad) => pad.offsetWidth > 0)";
        self.ask(&format!(
            "for (let tick = 0; tick < {ticks}; tick++) opengameProbe.tick();
             if (document.querySelector('[data-key]') && !{shows_pads}) frame();"
        ));
    }

    fn touch(&mut self, fingers: Vec<(usize, f64, f64)>) {
        let is_among = |all: &[(usize, f64, f64)], id| all.iter().any(|finger| finger.0 == id);
        let lifted: Vec<_> = self.fingers.iter().copied().filter(|finger| !is_among(&fingers, finger.0)).collect();
        let kept: Vec<_> = fingers.iter().copied().filter(|finger| is_among(&self.fingers, finger.0)).collect();
        let has_moved = kept.iter().any(|finger| !self.fingers.contains(finger));
        let events = [
            ("touchEnd", &lifted, !lifted.is_empty()),
            ("touchMove", &kept, has_moved),
            ("touchStart", &fingers, fingers.len() > kept.len()),
        ];
        for (kind, points, _) in events.into_iter().filter(|(_, _, happens)| *happens) {
            let points: Vec<_> = points.iter().map(|(id, x, y)| json!({"id": id, "x": x, "y": y})).collect();
            self.page.call("Input.dispatchTouchEvent", json!({"type": kind, "touchPoints": points})).unwrap();
        }
        self.fingers = fingers;
    }
}

fn win_by_touch(family: &str, prompt: &str) {
    let browser = Browser::launch().unwrap();
    let (page, run) = open_won_game(&browser, family, prompt);
    let mut phone = Phone { page, fingers: Vec::new() };
    let play_button = "press@640,505:1";
    let run = run.replacen("Enter:1", play_button, 1);
    for (index, step) in run.split_whitespace().enumerate() {
        phone.play(step);
        if index == 0 {
            phone.touch(Vec::new());
        }
    }
    assert_eq!(phone.ask("frame(), opengameProbe.screen()"), "won", "{run}");
}

#[test]
fn platformer() {
    win_by_touch("platformer", "A platformer with a cat");
}

#[test]
fn top_down() {
    win_by_touch("top_down", "A top-down dungeon with a knight and a sword");
}

#[test]
fn grid_logic() {
    win_by_touch("grid_logic", "A sokoban puzzle");
}

#[test]
fn tower_defense() {
    win_by_touch("tower_defense", "A tower defence");
}

#[test]
fn ui_heavy() {
    win_by_touch("ui_heavy", "A card battle");
}

#[test]
fn blank() {
    win_by_touch("blank", "A brick breaker");
}
