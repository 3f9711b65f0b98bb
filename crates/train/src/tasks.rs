//! The gameplay tasks of the last stage, which are the files in `tasks/`.

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use std::sync::LazyLock;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/tasks");

pub const SYSTEM_PROMPT: &str = "You write JavaScript for games.";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Task {
    pub id: String,
    /// From 1, a line of code, to 3, an algorithm.
    pub level: u8,
    #[serde(default)]
    pub held_out: bool,
    signature: String,
    pub ask: String,
    pub solution: String,
    /// A piece of the solution, and what a careless author would write in its place.
    mistake: (String, String),
    #[serde(deserialize_with = "tests_of")]
    pub tests: Vec<Test>,
}

#[derive(Debug)]
pub struct Test {
    /// JavaScript, whose last expression is the answer.
    pub call: String,
    pub expected: Value,
}

impl Task {
    /// Of the function or class to write.
    pub fn name(&self) -> &str {
        self.signature.split([' ', '(']).nth(1).unwrap_or_default()
    }

    pub fn prompt(&self) -> String {
        format!("Write the JavaScript `{}`. {}\nReply with only the code.", self.signature, self.ask)
    }

    pub fn wrong_solution(&self) -> String {
        self.solution.replacen(&self.mistake.0, &self.mistake.1, 1)
    }
}

/// Easiest first.
pub fn all() -> &'static [Task] {
    static TASKS: LazyLock<Vec<Task>> = LazyLock::new(|| {
        let read = |file: &include_dir::File| -> Vec<Task> {
            opengame_files::parse_yaml(file.contents_utf8().unwrap_or_default()).expect("a test reads every task")
        };
        let mut tasks: Vec<Task> = FILES.files().flat_map(read).collect();
        tasks.sort_by(|a, b| (a.level, &a.id).cmp(&(b.level, &b.id)));
        tasks
    });
    &TASKS
}

/// Each line is `CALL => JSON`.
fn tests_of<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Test>, D::Error> {
    let test = |line: &str| {
        let (call, expected) = line.rsplit_once(" => ")?;
        Some(Test { call: call.into(), expected: serde_json::from_str(expected).ok()? })
    };
    let refuse = |line| serde::de::Error::custom(format!("this is not CALL => JSON: {line}"));
    String::deserialize(deserializer)?.lines().map(|line| test(line).ok_or_else(|| refuse(line))).collect()
}
