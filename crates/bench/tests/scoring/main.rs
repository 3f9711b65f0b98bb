//! Tasks, scores and judges, with a real browser.

mod faults;
mod judging;
mod tasks;

use opengame_bench::{Generator, Record, Requirement, Results, Run, Session, Split, Task, Unfinished};
use opengame_model::{Model, ModelError, Reply, Request, ToolCall};
use serde_json::{Value, json};
use std::path::Path;
use std::time::Duration;

/// A game with no engine: a square that drifts over stripes.
const DRIFT: &str = include_str!("drift.html");

fn session(judge: Option<&dyn Model>) -> Session<'_> {
    Session { judge, jobs: 2, limit: Duration::from_secs(600), cancel: Default::default(), listener: &|_| {} }
}

/// Scores pages as a folder of finished games, each for a task of its name, with results in `folder/results`.
fn score(folder: &Path, pages: &[(&str, String)], judge: Option<&dyn Model>) -> (Results, Vec<Unfinished>) {
    let games = folder.join("games");
    std::fs::create_dir_all(&games).unwrap();
    let task = |(id, page): &(&str, String)| {
        std::fs::write(games.join(format!("{id}.html")), page).unwrap();
        let requirements =
            [("It drifts", 3), ("It sings", 1)].map(|(text, weight)| Requirement { text: text.into(), weight });
        let (id, genre, prompt) = ((*id).into(), "other".into(), "A square drifts".into());
        Task { id, genre, split: Split::Test, prompt, requirements: requirements.into(), written_by: None }
    };
    let tasks: Vec<_> = pages.iter().map(task).collect();
    let generator = Generator::Folder { games, build: None };
    let results = Results::plan(&folder.join("results"), generator.setup(), &tasks, 1);
    results.save().unwrap();
    let unfinished = session(judge).work(&results, &Vec::from_iter(results.runs.clone()), Some(&generator)).unwrap();
    (results, unfinished)
}

fn record(results: &Results, task: &str) -> Record {
    results.record(&Run { task: task.into(), seed: 1 }).unwrap().unwrap()
}

struct Judge<F>(F);

impl<F: Fn(&Request) -> Result<Reply, ModelError> + Send + Sync> Model for Judge<F> {
    fn name(&self) -> String {
        "scripted".into()
    }

    fn complete(&self, request: &Request) -> Result<Reply, ModelError> {
        self.0(request)
    }
}

fn call(name: &str, arguments: Value) -> Result<Reply, ModelError> {
    Ok(Reply { calls: vec![ToolCall { id: "1".into(), name: name.into(), arguments }], ..Reply::default() })
}

fn verdict(verdicts: &[&str], picture: usize) -> Result<Reply, ModelError> {
    let requirements: Vec<_> = verdicts.iter().map(|it| json!({"verdict": it, "pictures": [picture]})).collect();
    call("verdict", json!({"requirements": requirements, "clarity": 4, "coherence": 3, "feedback": 2}))
}
