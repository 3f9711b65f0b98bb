//! The systems that can be scored. Each gets a task's prompt and a seed, and leaves a game in a folder.

mod agent;
mod outside;
mod single_call;

pub use agent::OpenGame;

use crate::learning::Store;
use crate::record::{Made, Run};
use crate::task::Task;
use anyhow::{Result, ensure};
use opengame_agent::Method;
use opengame_files::BadInput;
use opengame_model::Model;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};
use tokio_util::sync::CancellationToken;

pub enum Generator {
    /// With no store, it has only the built-in skills.
    OpenGame {
        agent: OpenGame,
        store: Option<Store>,
    },
    SingleCall(Arc<dyn Model>),
    /// `build` is the command that builds a project which is not built yet.
    Command {
        line: String,
        build: Option<String>,
    },
    Folder {
        games: PathBuf,
        build: Option<String>,
    },
}

/// What must be the same for runs to be counted together.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// Of `opengame`.
    pub version: String,
    pub generator: String,
    pub model: Option<String>,
    pub reasoning_model: Option<String>,
    pub method: Option<Method>,
    pub repair_rounds: Option<u32>,
    /// Calls, tokens and minutes.
    pub limits: Option<[u64; 3]>,
    /// The hash of the frozen store.
    pub skills: Option<String>,
    /// The command, or the name of the folder of games.
    pub source: Option<String>,
}

pub struct Job<'a> {
    pub task: &'a Task,
    pub seed: u32,
    /// The run's folder. The game goes in [`GAME`] under it.
    pub folder: &'a Path,
    pub limit: Duration,
    pub cancel: &'a CancellationToken,
}

pub const GAME: &str = "game";

/// Where a project's build step has put its page, if it has.
pub fn built_site(game: &Path) -> Option<PathBuf> {
    let mut folders = ["dist", "build"].into_iter().map(|name| game.join(name));
    folders.find(|folder| folder.join("index.html").is_file()).filter(|_| game.join("package.json").is_file())
}

impl Job<'_> {
    fn game(&self) -> PathBuf {
        self.folder.join(GAME)
    }

    /// As in the paper, a baseline is told to use Phaser.
    fn baseline_prompt(&self) -> String {
        include_str!("../../prompts/baseline.md").replace("{{prompt}}", &self.task.prompt)
    }

    /// Runs `work` with a token that is cancelled at the time limit.
    fn within_limit<T>(&self, work: impl FnOnce(&CancellationToken) -> T) -> T {
        let token = self.cancel.child_token();
        let (done, wait) = std::sync::mpsc::channel::<()>();
        std::thread::scope(|scope| {
            let (token, limit) = (&token, self.limit);
            scope.spawn(move || (wait.recv_timeout(limit) == Err(RecvTimeoutError::Timeout)).then(|| token.cancel()));
            let _done = done;
            work(token)
        })
    }

    fn out_of_time(&self) -> String {
        format!("The generator was stopped after {} s.", self.limit.as_secs())
    }
}

impl Generator {
    pub fn setup(&self) -> Setup {
        match self {
            Self::OpenGame { agent, store } => Setup { skills: store.as_ref().map(Store::hash), ..agent.setup() },
            Self::SingleCall(model) => Setup { model: Some(model.name()), ..Setup::of("single-call") },
            Self::Command { line, .. } => Setup { source: Some(line.clone()), ..Setup::of("command") },
            Self::Folder { games, .. } => {
                Setup { source: games.file_name().map(|name| name.to_string_lossy().into()), ..Setup::of("folder") }
            }
        }
    }

    /// A wrong folder would otherwise be recorded as a generator that scores 0 on every task.
    pub fn ensure_it_has_games(&self, runs: &BTreeSet<Run>) -> Result<()> {
        let Self::Folder { games, .. } = self else { return Ok(()) };
        let none = format!("{} has no game named after any of these tasks, as TASK/ or TASK.html", games.display());
        ensure!(runs.iter().any(|run| outside::find(games, &run.task, run.seed).is_some()), BadInput(none));
        Ok(())
    }

    /// A failure of the generator is part of what it made. An `Err` is not its fault, and the run can be tried again.
    pub(crate) fn make(&self, job: &Job<'_>) -> Result<Made> {
        let began = Instant::now();
        let mut made = match self {
            Self::OpenGame { agent, store } => agent.make_with(store.as_ref(), job),
            Self::SingleCall(model) => single_call::make(&**model, job),
            Self::Command { line, build } => outside::by_command(line, build.as_deref(), job),
            Self::Folder { games, build } => outside::from_folder(games, build.as_deref(), job),
        }?;
        ensure!(!job.cancel.is_cancelled(), "stopped");
        made.cost.seconds = began.elapsed().as_secs_f64();
        Ok(made)
    }
}

impl Setup {
    fn of(generator: &str) -> Self {
        Self { version: env!("CARGO_PKG_VERSION").into(), generator: generator.into(), ..Self::default() }
    }

    /// Each field that is set, by its name, with those of the method among them.
    pub fn fields(&self) -> Vec<(String, String)> {
        fn flatten(name: &str, value: &serde_json::Value) -> Vec<(String, String)> {
            match value {
                serde_json::Value::Null => Vec::new(),
                serde_json::Value::Object(fields) => fields.iter().flat_map(|(name, it)| flatten(name, it)).collect(),
                other => vec![(name.replace('_', " "), other.as_str().map_or_else(|| other.to_string(), String::from))],
            }
        }
        flatten("", &serde_json::json!(self))
    }

    /// In words, or `None` if there is no difference.
    pub fn difference_from(&self, other: &Self) -> Option<String> {
        let (ours, theirs) = (self.fields(), other.fields());
        let value = |fields: &[(String, String)], name: &str| {
            fields.iter().find(|field| field.0 == name).map_or("none".into(), |field| field.1.clone())
        };
        let mut names = ours.iter().chain(&theirs).map(|(name, _)| name);
        let name = names.find(|name| value(&ours, name) != value(&theirs, name))?;
        Some(format!("{name} `{}`, not `{}`", value(&ours, name), value(&theirs, name)))
    }
}
