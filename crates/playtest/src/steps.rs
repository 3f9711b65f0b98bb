//! A player's inputs, and the text in which findings, reports and `opengame step` carry them.

use crate::BadSteps;
use opengame_finding::{excerpt, nearest};
use serde::{Deserialize, Serialize};
use std::fmt;

pub const TICKS_PER_SECOND: u32 = 60;
const MOST_TICKS: u64 = 60 * 60 * TICKS_PER_SECOND as u64;
const MOST_SHOTS: usize = 50;
/// Room for an hour of play with a new input in every tick.
const MOST_BYTES: usize = 8 << 20;
const MOST_WORDS: usize = 250_000;
const SYNTAX: &str = "Steps are separated by spaces: `Space` taps a key, `ArrowRight+Space:30` holds keys for 30 \
    ticks of 1/60 s, `wait:60` waits, `click@640,360` clicks, `press@640,360:20` and `point@640,360:20` keep the \
    pointer there with its button down or up, `shot` takes a screenshot, and `level=2` starts a level of a kit game.";
const NAMED_KEYS: &str = "ArrowLeft ArrowRight ArrowUp ArrowDown Space Enter Escape Tab Backspace Delete Insert Home End \
    PageUp PageDown CapsLock ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight Semicolon Equal Comma \
    Minus Period Slash Backquote BracketLeft Backslash BracketRight Quote NumpadEnter NumpadAdd NumpadSubtract \
    NumpadMultiply NumpadDivide NumpadDecimal F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12";

/// `kit/core/protocol.ts` has the same.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    pub keys: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pointer: Option<Pointer>,
    pub ticks: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pointer {
    pub x: i32,
    pub y: i32,
    pub down: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Command {
    Play(Step),
    Shot,
    /// Counted from 0.
    Level(usize),
}

impl Step {
    pub fn wait(ticks: u32) -> Self {
        Self { ticks, ..Self::default() }
    }

    pub fn hold(key: &str, ticks: u32) -> Self {
        Self { keys: vec![key.to_owned()], pointer: None, ticks }
    }

    pub fn point(x: i32, y: i32, down: bool, ticks: u32) -> Self {
        Self { keys: Vec::new(), pointer: Some(Pointer { x, y, down }), ticks }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pointer =
            self.pointer.map(|Pointer { x, y, down }| format!("{}@{x},{y}", if down { "press" } else { "point" }));
        let inputs: Vec<_> = self.keys.iter().cloned().chain(pointer).collect();
        write!(f, "{}:{}", if inputs.is_empty() { "wait".into() } else { inputs.join("+") }, self.ticks)
    }
}

pub fn ticks_in(steps: &[Step]) -> u32 {
    steps.iter().map(|step| step.ticks).sum()
}

/// The steps before and after a tick.
pub fn split_at_tick(steps: &[Step], tick: u32) -> (Vec<Step>, Vec<Step>) {
    let (mut before, mut after, mut left) = (Vec::new(), Vec::new(), tick);
    for step in steps {
        let taken = step.ticks.min(left);
        left -= taken;
        before.extend((taken > 0).then(|| Step { ticks: taken, ..step.clone() }));
        after.extend((taken < step.ticks).then(|| Step { ticks: step.ticks - taken, ..step.clone() }));
    }
    (before, after)
}

/// Neighbours that hold the same inputs are written as one.
pub fn write(steps: &[Step]) -> String {
    let runs = steps.chunk_by(|a, b| (&a.keys, a.pointer) == (&b.keys, b.pointer));
    let merged = runs.map(|run| Step { ticks: ticks_in(run), ..run[0].clone() }).filter(|step| step.ticks > 0);
    merged.map(|step| step.to_string()).collect::<Vec<_>>().join(" ")
}

pub fn parse(text: &str) -> Result<Vec<Command>, BadSteps> {
    if text.len() > MOST_BYTES || text.split_whitespace().nth(MOST_WORDS).is_some() {
        return Err(BadSteps(format!("There are over {MOST_WORDS} steps, or {} MB of them.", MOST_BYTES >> 20)));
    }
    let mut commands = Vec::new();
    for word in text.split_whitespace() {
        let refusal = |why| BadSteps(format!("In the step `{}`, {why}. {SYNTAX}", excerpt(word, 80)));
        commands.extend(parse_word(word).map_err(refusal)?);
    }
    let ticks = commands.iter().map(|command| if let Command::Play(step) = command { step.ticks.into() } else { 0 });
    if ticks.sum::<u64>() > MOST_TICKS {
        return Err(BadSteps("The steps add up to more than an hour of play.".into()));
    }
    if commands.iter().filter(|command| **command == Command::Shot).count() > MOST_SHOTS {
        return Err(BadSteps(format!("The steps ask for more than {MOST_SHOTS} screenshots.")));
    }
    Ok(commands)
}

/// Only the inputs of a text; nothing if it is not valid.
pub fn inputs_in(text: &str) -> Vec<Step> {
    let commands = parse(text).unwrap_or_default().into_iter();
    commands.filter_map(|command| if let Command::Play(step) = command { Some(step) } else { None }).collect()
}

fn parse_word(word: &str) -> Result<Vec<Command>, String> {
    if word == "shot" {
        return Ok(vec![Command::Shot]);
    }
    if let Some(number) = word.strip_prefix("level=") {
        let index = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        return Ok(vec![Command::Level(index.ok_or("the level is not a number from 1 up")?)]);
    }
    let (inputs, ticks) = match word.split_once(':') {
        Some((inputs, ticks)) => (inputs, Some(ticks.parse().map_err(|_| "the ticks are not a whole number")?)),
        None if word == "wait" => return Err("the number of ticks is missing".into()),
        None => (word, None),
    };
    // A tap is long enough for a game that polls its keys.
    let mut step = Step::wait(ticks.unwrap_or(2));
    let mut lets_go = ticks.is_none();
    for input in inputs.split('+').filter(|input| *input != "wait") {
        match input.split_once('@') {
            Some((verb @ ("click" | "press" | "point"), place)) => {
                let place = place.split_once(',').and_then(|(x, y)| Some((x.parse().ok()?, y.parse().ok()?)));
                let (x, y) = place.ok_or("the place is not two whole numbers, as in 640,360")?;
                step.pointer = Some(Pointer { x, y, down: verb != "point" });
                lets_go |= verb == "click";
            }
            None if step.keys.iter().any(|key| key == input) => {}
            None if is_key(input) => step.keys.push(input.to_owned()),
            _ => {
                let meant = code_meant_by(input).unwrap_or("ArrowLeft, KeyA, Digit1 or Space".into());
                return Err(format!("`{}` is not a key's code, such as {meant}", excerpt(input, 80)));
            }
        }
    }
    Ok([Some(step), lets_go.then(|| Step::wait(2))].into_iter().flatten().map(Command::Play).collect())
}

fn code_meant_by(input: &str) -> Option<String> {
    let by_face =
        ["Key", "Digit"].map(|kind| format!("{kind}{}", input.to_uppercase())).into_iter().find(|it| is_key(it));
    let arrow = NAMED_KEYS.split(' ').find(|name| name.eq_ignore_ascii_case(&format!("Arrow{input}")));
    by_face.or_else(|| arrow.or_else(|| nearest(input, NAMED_KEYS.split(' '))).map(String::from))
}

fn is_key(code: &str) -> bool {
    let ends_in = |prefix: &str, fits: fn(&u8) -> bool| {
        code.strip_prefix(prefix).is_some_and(|rest| matches!(rest.as_bytes(), [last] if fits(last)))
    };
    NAMED_KEYS.split(' ').any(|name| name == code)
        || ends_in("Key", u8::is_ascii_uppercase)
        || ends_in("Digit", u8::is_ascii_digit)
        || ends_in("Numpad", u8::is_ascii_digit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn written_steps_read_back_the_same() {
        let text = "ArrowRight+Space:30 wait:5 KeyA+press@-3,20:4 point@1,2:1";
        assert_eq!(write(&inputs_in(text)), text);
    }

    #[test]
    fn taps_let_go_and_equal_neighbours_merge() {
        assert_eq!(write(&inputs_in("Space wait:10 click@5,6")), "Space:2 wait:12 press@5,6:2 wait:2");
        assert_eq!(parse("level=2 shot").unwrap(), [Command::Level(1), Command::Shot]);
    }

    #[test]
    fn a_bad_step_is_named() {
        for word in ["Right:5", "wait", "Space:-1", "click@5", "level=0", "tap@1,2", "Space+:3", "Keyé"] {
            assert!(parse(&format!("Enter {word}")).unwrap_err().0.contains(&format!("`{word}`")), "{word}");
        }
        for (word, meant) in [("space", "Space"), ("left", "ArrowLeft"), ("w", "KeyW"), ("1", "Digit1")] {
            assert!(parse(word).unwrap_err().0.contains(&format!("such as {meant}. ")), "{word}");
        }
        assert!(parse(&"wait:0 ".repeat(250_001)).unwrap_err().0.contains("250000 steps"));
        assert!(parse("wait:4294967295 wait:4294967295").unwrap_err().0.contains("an hour"));
    }

    #[test]
    fn a_split_can_fall_inside_a_step() {
        let (before, after) = split_at_tick(&inputs_in("KeyA:10 KeyB:10 KeyC:1"), 13);
        assert_eq!((write(&before), write(&after)), ("KeyA:10 KeyB:3".into(), "KeyB:7 KeyC:1".into()));
    }
}
