//! A folder of results: `bench.json`, and a folder for each run.

use crate::folders::{self, read_json, write_json};
use crate::generator::Setup;
use crate::record::{Cost, Record, Run};
use crate::task::{Task, is_id};
use anyhow::{Context, Result, bail, ensure};
use opengame_files::{BadInput, write_whole};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const MANIFEST: &str = "bench.json";
const RECORD: &str = "run.json";

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Results {
    #[serde(skip)]
    pub folder: PathBuf,
    pub setup: Setup,
    /// What it cost to fill the skills store.
    pub learning: Option<Cost>,
    /// All that has been asked for, in any shard.
    pub runs: BTreeSet<Run>,
    /// In the order of their ids.
    tasks: Vec<Task>,
}

impl Results {
    /// Where `bench run` keeps a store unless it is given one.
    pub const SKILLS: &str = "skills";

    /// What would be run, with seeds from 1 up. Nothing is written before [`Self::save`].
    pub fn plan(folder: &Path, setup: Setup, tasks: &[Task], seeds: u32) -> Self {
        let runs = tasks.iter().flat_map(|task| (1..=seeds).map(|seed| Run { task: task.id.clone(), seed }));
        Self { folder: folder.into(), setup, learning: None, runs: runs.collect(), tasks: tasks.to_vec() }.sorted()
    }

    fn sorted(mut self) -> Self {
        self.tasks.sort_by(|one, other| one.id.cmp(&other.id));
        self
    }

    pub fn open(folder: &Path) -> Result<Self> {
        let Some(results) = read_json(&folder.join(MANIFEST))?.map(Self::sorted) else {
            bail!(BadInput(format!("{} holds no results: it has no {MANIFEST}", folder.display())));
        };
        let is_sound = |run: &Run| is_id(&run.task) && results.task(&run.task).is_some();
        let damaged = BadInput(format!("{} names a run that has no task", folder.join(MANIFEST).display()));
        ensure!(results.runs.iter().all(is_sound), damaged);
        Ok(Self { folder: folder.into(), ..results })
    }

    /// Refuses a folder that holds something else, or results that cannot be read.
    pub fn ensure_usable(folder: &Path) -> Result<()> {
        read_json::<Self>(&folder.join(MANIFEST))?;
        folders::ensure_ours(folder, MANIFEST, &[Self::SKILLS])
    }

    /// Adds this plan to whatever the folder holds, provided that they belong together.
    pub fn save(&self) -> Result<()> {
        Self::ensure_usable(&self.folder)?;
        let _lock = folders::lock(&self.folder)?;
        let path = self.folder.join(MANIFEST);
        let whole = if path.exists() { Self::open(&self.folder)? } else { self.clone() };
        write_json(&path, &whole.joined_with(self)?)
    }

    fn joined_with(mut self, other: &Self) -> Result<Self> {
        let folder = self.folder.display();
        if let Some(difference) = self.setup.difference_from(&other.setup) {
            bail!(BadInput(format!("the results in {folder} were made with {difference}; they cannot be mixed")));
        }
        if let Some(task) = other.tasks.iter().find(|task| self.task(&task.id).is_some_and(|known| known != *task)) {
            bail!(BadInput(format!("{folder} has another task called `{}`", task.id)));
        }
        let new = Vec::from_iter(other.tasks.iter().filter(|task| self.task(&task.id).is_none()).cloned());
        self.tasks.extend(new);
        self.runs.extend(other.runs.iter().cloned());
        Ok(self.sorted())
    }

    /// Copies the runs of shards into one folder. Of two copies of a run, the one that got further is kept.
    pub fn merge(shards: &[Self], folder: &Path) -> Result<Self> {
        let Some(first) = shards.first().cloned() else { bail!(BadInput("there is nothing to merge".into())) };
        let whole = Self { folder: folder.into(), ..shards.iter().try_fold(first, Self::joined_with)? };
        // Before anything is written.
        shards.iter().try_for_each(|shard| shard.runs.iter().try_for_each(|run| shard.record(run).map(drop)))?;
        whole.save()?;
        let _lock = folders::lock(folder)?;
        let stage = |record: Option<Record>| record.map(|it| (it.played.is_some(), it.judged.is_some()));
        for (shard, run) in shards.iter().flat_map(|shard| shard.runs.iter().map(move |run| (shard, run))) {
            if stage(shard.record(run)?) > stage(whole.record(run)?) {
                let (from, to) = (shard.folder_of(run), whole.folder_of(run));
                // It is put in place whole, so that a merge which is cut short leaves no record without its game.
                let staging = to.with_extension("merging");
                folders::remove(&staging)?;
                folders::copy(&from, &staging)?;
                folders::remove(&to)?;
                std::fs::rename(staging, &to).with_context(|| format!("cannot write {}", to.display()))?;
            }
        }
        Self::open(folder)
    }

    pub fn tasks(&self) -> &[Task] {
        &self.tasks
    }

    pub(crate) fn task(&self, id: &str) -> Option<&Task> {
        self.tasks.binary_search_by(|task| task.id.as_str().cmp(id)).ok().map(|index| &self.tasks[index])
    }

    pub fn task_of(&self, run: &Run) -> &Task {
        self.task(&run.task).expect("every run has its task")
    }

    pub fn folder_of(&self, run: &Run) -> PathBuf {
        self.folder.join("runs").join(&run.task).join(format!("seed-{}", run.seed))
    }

    /// `None` until the game has been generated.
    pub fn record(&self, run: &Run) -> Result<Option<Record>> {
        read_json(&self.folder_of(run).join(RECORD))
    }

    pub(crate) fn keep(&self, run: &Run, record: &Record) -> Result<()> {
        write_json(&self.folder_of(run).join(RECORD), record)
    }

    /// Pictures are numbered from 1.
    pub fn picture(&self, run: &Run, number: usize) -> PathBuf {
        self.folder_of(run).join("pictures").join(format!("{number:02}.jpg"))
    }

    pub(crate) fn keep_pictures(&self, run: &Run, first: usize, jpegs: impl Iterator<Item = Vec<u8>>) -> Result<()> {
        (first..).zip(jpegs).try_for_each(|(number, jpeg)| write_whole(&self.picture(run, number), &jpeg))
    }
}
