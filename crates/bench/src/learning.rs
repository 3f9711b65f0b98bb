//! A skills store that one configuration fills from the development split, and that is then frozen.

use crate::folders::{self, read_json, write_json};
use crate::generator::{Job, OpenGame, Setup};
use crate::record::Cost;
use crate::runner::{Event, Session};
use crate::task::{Split, Task};
use anyhow::{Context, Result, bail, ensure};
use opengame_files::BadInput;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::time::Instant;

const FILE: &str = "store.json";
const HOME: &str = "home";
/// No scored run has it.
const SEED: u32 = 0;

pub struct Store {
    folder: PathBuf,
    hash: String,
    cost: Cost,
}

#[derive(Serialize, Deserialize)]
struct Ledger {
    setup: Setup,
    lessons: Vec<Lesson>,
    /// The hash of the home, once it is frozen.
    frozen: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Lesson {
    task: String,
    kept: Vec<String>,
    cost: Cost,
}

impl Store {
    /// `None` if the store has not been frozen yet.
    pub fn frozen(folder: &Path, agent: &OpenGame) -> Result<Option<Self>> {
        let ledger = Ledger::read(folder, agent)?;
        let Some(hash) = ledger.frozen else { return Ok(None) };
        std::fs::create_dir_all(folder.join(HOME))?;
        let changed = BadInput(format!("the skills in {} have changed since they were frozen", folder.display()));
        ensure!(folders::hash(&folder.join(HOME))? == hash, changed);
        Ok(Some(Self { folder: folder.into(), hash, cost: ledger.lessons.iter().map(|lesson| lesson.cost).sum() }))
    }

    /// Makes each development task in turn and learns from it, going on from where an earlier call stopped.
    pub fn learn(folder: &Path, agent: &OpenGame, tasks: &[Task], session: &Session<'_>) -> Result<Self> {
        folders::ensure_ours(folder, FILE, &[])?;
        // Before the lock leaves its file in a store that is refused.
        Ledger::read(folder, agent)?;
        let _lock = folders::lock(folder)?;
        let (home, mut ledger) = (folder.join(HOME), Ledger::read(folder, agent)?);
        if ledger.frozen.is_none() {
            write_json(&folder.join(FILE), &ledger)?;
            std::fs::create_dir_all(&home)?;
            let is_new = |task: &&Task| task.split == Split::Dev && !ledger.lessons.iter().any(|it| it.task == task.id);
            let tasks: Vec<_> = tasks.iter().filter(is_new).collect();
            (session.listener)(Event::Planned { doing: "learning", count: tasks.len() });
            for task in tasks {
                let lesson =
                    take_lesson(folder, agent, task, session).context("learning stopped; run it again to go on")?;
                (session.listener)(Event::Done(format!("{}: {} kept", task.id, lesson.kept.len())));
                ledger.lessons.push(lesson);
                write_json(&folder.join(FILE), &ledger)?;
            }
            ledger.frozen = Some(folders::hash(&home)?);
            write_json(&folder.join(FILE), &ledger)?;
        }
        Self::frozen(folder, agent)?.context("the store was not frozen")
    }

    pub fn hash(&self) -> String {
        self.hash.clone()
    }

    pub fn cost(&self) -> Cost {
        self.cost
    }

    pub(crate) fn home(&self) -> PathBuf {
        self.folder.join(HOME)
    }
}

impl Ledger {
    fn read(folder: &Path, agent: &OpenGame) -> Result<Self> {
        let setup = agent.setup();
        let Some(ledger) = read_json::<Self>(&folder.join(FILE))? else {
            return Ok(Self { setup, lessons: Vec::new(), frozen: None });
        };
        if let Some(difference) = ledger.setup.difference_from(&setup) {
            let advice = "each configuration needs a store of its own";
            bail!(BadInput(format!("the skills in {} were learned with {difference}; {advice}", folder.display())));
        }
        Ok(ledger)
    }
}

fn take_lesson(store: &Path, agent: &OpenGame, task: &Task, session: &Session<'_>) -> Result<Lesson> {
    let (began, home, folder) = (Instant::now(), store.join(HOME), store.join("games").join(&task.id));
    std::fs::create_dir_all(&folder)?;
    let job = Job { task, seed: SEED, folder: &folder, limit: session.limit, cancel: &session.cancel };
    let made = agent.make(&home, &job)?;
    let learned = if made.failure.is_none() { agent.learn(&home, &job)? } else { Default::default() };
    let usage = Some(made.cost.usage.unwrap_or_default() + learned.usage);
    Ok(Lesson {
        task: task.id.clone(),
        kept: learned.kept,
        cost: Cost { usage, seconds: began.elapsed().as_secs_f64() },
    })
}
