//! A curious player who knows nothing of the game: waits on a new screen, follows its prompts, then tries everything.

use crate::steps::{Pointer, Step, TICKS_PER_SECOND, ticks_in};
use fastrand::Rng;
use serde::Deserialize;
use std::collections::HashMap;

/// What is tried when a game listens to every key.
const USUAL_KEYS: [&str; 16] = [
    "Space",
    "Enter",
    "ArrowRight",
    "ArrowLeft",
    "ArrowUp",
    "ArrowDown",
    "KeyW",
    "KeyA",
    "KeyS",
    "KeyD",
    "KeyX",
    "KeyZ",
    "KeyE",
    "KeyR",
    "KeyP",
    "Escape",
];
const STEERING: [&str; 8] = ["ArrowRight", "ArrowLeft", "ArrowUp", "ArrowDown", "KeyD", "KeyA", "KeyW", "KeyS"];
/// These interrupt play, so they are pressed seldom.
const INTERRUPTING: [&str; 5] = ["Escape", "KeyP", "KeyR", "KeyQ", "KeyM"];
const INVITING: [&str; 7] = ["start", "play", "begin", "new game", "again", "retry", "continue"];

/// `driver/foreign.ts` makes it.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Survey {
    pub screen: String,
    pub alive: bool,
    pub paused: bool,
    pub corners: [Point; 2],
    pub keys: Vec<String>,
    pub named_keys: Vec<String>,
    pub buttons: Vec<Button>,
    pub hears_pointer: bool,
    pub fingerprint: u32,
}

#[derive(Debug, Clone, Copy, Default, Deserialize)]
pub struct Point {
    x: i32,
    y: i32,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Button {
    x: i32,
    y: i32,
    label: String,
}

impl Survey {
    pub fn needs_keys(&self) -> bool {
        !self.hears_pointer && self.buttons.is_empty() && self.keys.iter().any(|key| STEERING.contains(&key.as_str()))
    }

    pub fn invites_a_click(&self) -> bool {
        self.buttons.iter().any(Button::invites)
    }
}

impl Button {
    fn invites(&self) -> bool {
        INVITING.iter().any(|word| self.label.to_lowercase().contains(word))
    }
}

pub struct Player {
    rng: Rng,
    /// The way that this player leans, so that some reach each far edge of a level.
    lean: usize,
    /// By screen, how many turns have been spent there.
    turns: HashMap<String, usize>,
    /// By screen and label, how often a button has been clicked.
    clicks: HashMap<(String, String), u32>,
}

impl Player {
    pub fn new(number: usize) -> Self {
        Self { rng: Rng::with_seed(number as u64), lean: number % 2, turns: HashMap::new(), clicks: HashMap::new() }
    }

    /// The next second or two of play.
    pub fn turn(&mut self, survey: &Survey) -> Vec<Step> {
        let turns = self.turns.entry(survey.screen.clone()).or_default();
        *turns += 1;
        let turn = *turns;
        if turn == 1 {
            return vec![Step::wait(2 * TICKS_PER_SECOND)];
        }
        let keys = self.keys_of(survey);
        let steers = survey.keys.iter().any(|key| STEERING.contains(&key.as_str()));
        let roll = self.rng.f32();
        if !survey.buttons.is_empty() && (roll < 0.15 || (!steers && roll < 0.7)) {
            return self.click_a_button(survey);
        }
        if let Some(key) = self.rng.choice(&survey.named_keys).filter(|_| turn == 2 || roll > 0.85) {
            return vec![Step::hold(key, 4), Step::wait(45)];
        }
        let mut steps = Vec::new();
        while ticks_in(&steps) < 90 {
            let points = keys.is_empty() || self.rng.f32() < if survey.hears_pointer { 0.3 } else { 0.04 };
            steps.extend(if points { self.use_the_pointer(survey) } else { self.use_keys(&keys) });
        }
        steps
    }

    fn keys_of(&mut self, survey: &Survey) -> Vec<String> {
        let hears_all = survey.keys.iter().any(|key| key == "any") || (survey.keys.is_empty() && !survey.hears_pointer);
        let usual = USUAL_KEYS.iter().filter(|_| hears_all).map(|key| (*key).to_owned());
        let keys = survey.keys.iter().filter(|key| *key != "any").cloned().chain(usual);
        let interrupts = self.rng.f32() < 0.1 || survey.paused;
        let (calm, interrupting): (Vec<_>, Vec<_>) = keys.partition(|key| !INTERRUPTING.contains(&key.as_str()));
        if interrupts || calm.is_empty() { [calm, interrupting].concat() } else { calm }
    }

    fn use_keys(&mut self, keys: &[String]) -> Vec<Step> {
        let favourite = [STEERING[self.lean], STEERING[self.lean + 4]]
            .into_iter()
            .find(|key| keys.iter().any(|other| other == key));
        let steering: Vec<_> = keys.iter().filter(|key| STEERING.contains(&key.as_str())).collect();
        let held = match favourite.filter(|_| self.rng.f32() < 0.4) {
            Some(key) => Some(key.to_owned()),
            None => self.rng.choice(steering).cloned().filter(|_| self.rng.f32() < 0.85),
        };
        let mut steps = Vec::new();
        for _ in 0..self.rng.usize(1..4) {
            let extra = self.rng.choice(keys).filter(|key| Some(*key) != held.as_ref()).cloned();
            steps.push(Step {
                keys: held.iter().cloned().chain(extra).collect(),
                pointer: None,
                ticks: self.rng.u32(3..20),
            });
            steps.push(Step { keys: held.iter().cloned().collect(), pointer: None, ticks: self.rng.u32(2..25) });
        }
        steps
    }

    fn use_the_pointer(&mut self, survey: &Survey) -> Vec<Step> {
        let [from, to] = survey.corners;
        let mut anywhere = || (self.rng.i32(from.x..=to.x.max(from.x)), self.rng.i32(from.y..=to.y.max(from.y)));
        let ((mut x, mut y), (to_x, to_y)) = (anywhere(), anywhere());
        if self.rng.f32() < 0.6 {
            return click(x, y, self.rng.u32(4..25));
        }
        if let Some(button) = self.rng.choice(&survey.buttons).filter(|_| self.rng.bool()) {
            (x, y) = (button.x, button.y);
        }
        let drag = (0..=4).map(|part| Step::point(x + (to_x - x) * part / 4, y + (to_y - y) * part / 4, true, 4));
        drag.chain([Step { pointer: Some(Pointer { x: to_x, y: to_y, down: false }), ..Step::wait(10) }]).collect()
    }

    /// One that sounds like the way in comes first; after that, the least tried.
    pub fn click_a_button(&mut self, survey: &Survey) -> Vec<Step> {
        let key =
            |button: &Button| (survey.screen.clone(), format!("{}@{},{}", button.label, button.x / 40, button.y / 40));
        let chosen = survey.buttons.iter().min_by_key(|button| {
            let invites = button.invites();
            (
                self.clicks.get(&key(button)).copied().unwrap_or(0) / if invites { 2 } else { 1 },
                !invites,
                self.rng.u32(..),
            )
        });
        let Some(button) = chosen else { return Vec::new() };
        *self.clicks.entry(key(button)).or_default() += 1;
        // Some people click everything twice.
        let first_of_two = if self.rng.f32() < 0.3 { click(button.x, button.y, 4) } else { Vec::new() };
        [first_of_two, click(button.x, button.y, 40)].concat()
    }
}

fn click(x: i32, y: i32, then_wait: u32) -> Vec<Step> {
    vec![Step::point(x, y, false, 2), Step::point(x, y, true, 3), Step::wait(then_wait)]
}
