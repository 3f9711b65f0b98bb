//! The reward of a completion: whether it runs, times the share of its task's tests that it passes.
//!
//! Candidates run in worker processes, which are sent the calls to make. The expected values stay here.

mod code;
mod engine;
mod worker;

pub use worker::serve;

use crate::files::bad_line;
use crate::tasks::{self, Task};
use anyhow::Result;
use opengame_files::{BadInput, read_text};
use opengame_finding::nearest;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use worker::Worker;

const MOST_FILE_BYTES: u64 = 256 << 20;
const MOST_CODE_BYTES: usize = 64 << 10;
const TOLERANCE: f64 = 1e-6;

pub struct Candidate {
    pub task: &'static Task,
    pub completion: String,
}

/// Why a candidate does not count as having run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    NoCode,
    TooLong,
    SyntaxError,
    /// Running out of memory or stack throws, too.
    Threw,
    TimedOut,
    Crashed,
    /// The same answer to every test. That would pass half the tests of a yes-or-no task.
    Constant,
}

#[derive(Debug, Clone, Serialize)]
pub struct Score {
    pub task: &'static str,
    pub reward: f64,
    pub passed: usize,
    pub tests: usize,
    pub fault: Option<Fault>,
}

/// Reads JSON lines of `{task, completion}`.
pub fn read(file: &Path) -> Result<Vec<Candidate>> {
    #[derive(Deserialize)]
    #[serde(expecting = "an object with a task and a completion")]
    struct Line {
        task: String,
        completion: String,
    }
    let name = file.display();
    let text = read_text(file, MOST_FILE_BYTES).map_err(|error| BadInput(format!("cannot read {name}: {error}")))?;
    let candidate = |(number, line): (usize, &str)| {
        let Line { task, completion } = serde_json::from_str(line).map_err(|error| bad_line(file, number, &error))?;
        let task = tasks::all().iter().find(|known| known.id == task).ok_or_else(|| {
            let advice = nearest(&task, tasks::all().iter().map(|known| &*known.id))
                .map_or("`opengame train tasks` lists them".into(), |id| format!("did you mean {id:?}?"));
            BadInput(format!("{name}, line {number}: there is no task {task:?}; {advice}"))
        })?;
        Ok(Candidate { task, completion })
    };
    (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).map(candidate).collect()
}

/// Scores on every core. `program` is the `opengame` binary, whose `train worker` must call [`serve`].
pub fn score(program: &Path, candidates: &[Candidate]) -> Result<Vec<Score>> {
    let next = AtomicUsize::new(0);
    let shares = rayon::broadcast(|_| {
        let mut worker = Worker::new(program);
        let taken = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        taken
            .take_while(|&index| index < candidates.len())
            .map(|index| Ok((index, score_one(&mut worker, &candidates[index])?)))
            .collect::<Result<Vec<_>>>()
    });
    let mut scores = shares.into_iter().collect::<Result<Vec<_>>>()?.concat();
    scores.sort_by_key(|(index, _)| *index);
    Ok(scores.into_iter().map(|(_, score)| score).collect())
}

fn score_one(worker: &mut Worker, Candidate { task, completion }: &Candidate) -> Result<Score> {
    let (passed, fault) = match answers_of(worker, task, completion)? {
        Err(fault) => (0, Some(fault)),
        Ok(answers) if answers.iter().all(|answer| *answer == answers[0]) => (0, Some(Fault::Constant)),
        Ok(answers) => {
            let pairs = answers.iter().zip(&task.tests);
            (pairs.filter(|(answer, test)| is_same(answer, &test.expected)).count(), None)
        }
    };
    let tests = task.tests.len();
    Ok(Score { task: &task.id, reward: passed as f64 / tests as f64, passed, tests, fault })
}

fn answers_of(worker: &mut Worker, task: &Task, completion: &str) -> Result<engine::Answers> {
    let Some(code) = code::extract(completion, task.name()) else { return Ok(Err(Fault::NoCode)) };
    if code.len() > MOST_CODE_BYTES {
        return Ok(Err(Fault::TooLong));
    }
    let calls: Vec<_> = task.tests.iter().map(|test| test.call.as_str()).collect();
    let answers = worker.run(code::without_export_keywords(&code).as_ref().unwrap_or(&code), &calls)?;
    if answers == Err(Fault::SyntaxError)
        && let Some(plain) = code::without_types_and_exports(&code)?
    {
        return worker.run(&plain, &calls);
    }
    Ok(answers)
}

fn is_same(answer: &Value, expected: &Value) -> bool {
    match (answer, expected) {
        (Value::Number(a), Value::Number(b)) => {
            a.as_f64().zip(b.as_f64()).is_some_and(|(a, b)| (a - b).abs() <= TOLERANCE)
        }
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b)),
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| is_same(a, b)))
        }
        _ => answer == expected,
    }
}
