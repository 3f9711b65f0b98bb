//! A model whose replies are written by a test, and the small game that it makes.

use crate::support::{Desk, Ran};
use serde_json::{Value, json};

pub const PROMPT: &str = "Tap three times to light a lamp";
pub const FIVE_TAPS: &str = "Make it take five taps";
pub const LEVEL: &str = r#"import { BaseLevel, type Pen } from "@kit/core";

export class Level extends BaseLevel {
  taps = 0;

  onTick(): void {
    if (this.controls.pressed("tap")) this.taps++;
    if (this.taps >= this.tuning.taps) this.win();
    if (this.elapsed > 3) this.lose();
  }

  onDraw(pen: Pen): void {
    pen.sprite("lamp", 640, 360, { width: 100 + this.taps * 40, angle: this.elapsed * 20 });
  }

  progress(): number {
    return this.taps;
  }
}
"#;
pub const SCENARIOS: &str = r#"import { testsFor } from "@kit/testing";
import { Level } from "../src/level";

testsFor(Level).scenario("light", (t) => {
  for (let tap = 0; tap < t.level.tuning.taps; tap++) t.tap("tap");
  t.equal(t.level.outcome, "won", "the outcome");
});

testsFor(Level).scenario("lamp", (t) => t.tap("tap"));
"#;

pub fn design() -> Value {
    json!({
        "title": "Lamp", "tagline": "Light it.", "look": {"setting": "cave", "view": "flat"},
        "controls": {"tap": {"keys": ["Space"], "label": "Tap"}}, "tuning": {"taps": 3},
        "assets": {"sprites": {"lamp": {"subject": "candle", "size": [96, 96]}}},
        "levels": [{"id": "one", "name": "One"}],
        "requirements": [
            {"id": "light", "text": "Taps light it.", "quote": "Tap three times", "weight": 3, "kind": "behaviour"},
            {"id": "lamp", "text": "There is a lamp.", "quote": "a lamp", "weight": 1, "kind": "look"}
        ]
    })
}

pub fn write(path: &str, content: &str) -> Value {
    json!({"name": "write_file", "arguments": {"path": path, "content": content}})
}

pub fn edit(path: &str, old: &str, new: &str) -> Value {
    json!({"name": "edit_file", "arguments": {"path": path, "old": old, "new": new}})
}

pub fn verify() -> Value {
    json!({"name": "verify", "arguments": {}})
}

#[derive(Default, Clone)]
pub struct Script(Vec<(&'static str, Value)>);

impl Script {
    /// Up to the point where the design is accepted.
    pub fn designed() -> Self {
        Self::default()
            .says("classify", "blank/bricks\nNothing moves.")
            .calls("design", [write("game.json", &design().to_string())])
    }

    /// A whole run.
    pub fn finished() -> Self {
        Self::designed().writes_game(LEVEL).judges("lamp", "met")
    }

    /// The design of an edit that asks for [`FIVE_TAPS`].
    pub fn five_taps() -> Self {
        let changes = [
            edit("game.json", "\"taps\": 3", "\"taps\": 5"),
            edit("game.json", "Taps light it.", "Five taps light it."),
            edit("game.json", "\"quote\": \"Tap three times\"", "\"quote\": \"take five taps\""),
        ];
        Self::default().calls("design", changes)
    }

    /// The rest of a job whose code needs no change.
    pub fn verifies(self) -> Self {
        self.calls("implement", [verify()]).judges("lamp", "met")
    }

    pub fn writes_game(self, level: &str) -> Self {
        self.calls("implement", [write("src/level.ts", level), write("tests/scenarios.ts", SCENARIOS), verify()])
    }

    pub fn judges(self, id: &str, verdict: &str) -> Self {
        let arguments = json!({"verdicts": [{"id": id, "verdict": verdict, "why": "As seen."}], "flaws": []});
        self.calls("review", [json!({"name": "report", "arguments": arguments})])
    }

    pub fn says(self, phase: &'static str, text: &str) -> Self {
        self.replies(phase, json!({"text": text}))
    }

    pub fn calls(self, phase: &'static str, calls: impl IntoIterator<Item = Value>) -> Self {
        let mut calls: Vec<Value> = calls.into_iter().collect();
        calls
            .iter_mut()
            .enumerate()
            .for_each(|(index, call)| call["id"] = json!(format!("call{}_{index}", self.0.len())));
        self.replies(phase, json!({"calls": calls}))
    }

    pub fn replies(mut self, phase: &'static str, mut reply: Value) -> Self {
        reply["usage"] = json!({"calls": 1, "input_tokens": 100, "output_tokens": 10});
        self.0.push((phase, reply));
        self
    }

    /// Gives the arguments by which a command uses it.
    pub fn save(&self, desk: &Desk) -> [&'static str; 2] {
        let line = |(at, (phase, reply)): (usize, &(&str, Value))| {
            let index = self.0[..at].iter().filter(|(earlier, _)| earlier == phase).count();
            format!("{}\n", json!({"version": 1, "phase": phase, "index": index, "reply": reply}))
        };
        desk.write("script.jsonl", self.0.iter().enumerate().map(line).collect::<String>());
        ["--model", "replay:script.jsonl"]
    }

    pub fn run(&self, desk: &Desk, arguments: &[&str]) -> Ran {
        desk.run(&[arguments, &self.save(desk)].concat())
    }

    pub fn make(&self, desk: &Desk, options: &[&str]) -> Ran {
        self.run(desk, &[&["new", PROMPT, "--out", "game", "--seed", "1"], options].concat())
    }
}

/// All that the model was told in a job, after its first message.
pub fn told(desk: &Desk, job: u32) -> String {
    let log = desk.read(&format!("game/.opengame/jobs/{job}/log.jsonl"));
    let events = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let text = |event: Value| {
        ["user", "tool_result"].iter().find_map(|kind| event["message"][kind]["text"].as_str().map(String::from))
    };
    events.filter_map(text).collect::<Vec<_>>().join("\n")
}
