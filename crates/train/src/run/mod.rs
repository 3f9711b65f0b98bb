//! A training run: each stage trains an adapter, merges it, and is evaluated. Whatever is done already is skipped.

mod job;
mod plot;
mod python;
mod recipe;
mod report;

pub use job::Plan;
pub use python::Python;
pub use recipe::Recipe;
pub use report::{Evaluation, table};

use crate::{Progress, files, reward};
use anyhow::{Context, Result, ensure};
use opengame_files::{BadInput, write_whole};
use python::run_logged;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

const KIND: &str = "training run";
/// The trainer writes it last, in each checkpoint and at the end.
const STATE: &str = "trainer_state.json";
const TRAINING_HASH: &str = "settings.hash";
const EVALUATION: &str = "evaluation.json";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Base,
    Cpt,
    Sft,
    Rl,
}

impl Stage {
    pub const ALL: [Self; 4] = [Self::Base, Self::Cpt, Self::Sft, Self::Rl];

    pub fn name(self) -> &'static str {
        ["base", "cpt", "sft", "rl"][self as usize]
    }

    pub fn model_in(self, run: &Path) -> PathBuf {
        run.join(self.name()).join("model")
    }

    fn previous(self) -> Option<Self> {
        (self as usize).checked_sub(1).map(|index| Self::ALL[index])
    }
}

/// One of several machines that share the run's folder. The one of rank 0 also merges and evaluates.
#[derive(Debug, Clone, Default)]
pub struct Node {
    pub rank: u32,
    pub main_address: Option<String>,
}

pub struct Run<'a> {
    pub plan: Plan,
    pub out: PathBuf,
    /// The `opengame` binary, which computes the rewards.
    pub program: &'a Path,
    pub python: Option<&'a Path>,
    pub node: Node,
    pub progress: Progress<'a>,
}

impl Run<'_> {
    /// Gives the evaluation of every stage that the folder then holds.
    pub fn carry_out(&self, stages: &[Stage]) -> Result<Vec<Evaluation>> {
        self.ensure_possible(stages)?;
        if self.node.rank == 0 {
            files::claim(&self.out, KIND)?;
        } else {
            self.wait_for(Stage::Base);
        }
        let lock = self.lock()?;
        for &stage in stages {
            if self.evaluation(stage).is_some() {
                (self.progress)(stage.name(), "done already");
                continue;
            }
            if stage != Stage::Base && self.state(stage).is_none() {
                self.train(stage, &lock)?;
            }
            if self.node.rank == 0 {
                self.evaluate(stage, &lock)?;
            } else {
                self.wait_for(stage);
            }
        }
        Ok(self.evaluations())
    }

    fn ensure_possible(&self, stages: &[Stage]) -> Result<()> {
        files::kind_of(&self.out)?;
        let machines = self.plan.recipe.accelerate.as_ref().and_then(|options| options.get("num_machines")?.as_u64());
        let (machines, Node { rank, main_address }) = (machines.unwrap_or(1), &self.node);
        ensure!(
            u64::from(*rank) < machines,
            BadInput(format!("the recipe has no node {rank}: num_machines is {machines}"))
        );
        ensure!(
            machines == 1 || main_address.is_some(),
            BadInput(format!("the recipe is for {machines} machines: give each --node-rank and --main-address"))
        );
        for &stage in stages.iter().filter(|&&stage| stage != Stage::Base) {
            let before = stage.previous().filter(|before| *before != Stage::Base && !stages.contains(before));
            if let Some(before) = before.filter(|&before| !self.is_current(before) || !self.has(before, EVALUATION)) {
                let (stage, before) = (stage.name(), before.name());
                anyhow::bail!(BadInput(format!(
                    "{stage} starts from the result of `opengame train {before}`; run that first"
                )));
            }
            let has_weights = self.state(stage).is_some() || self.last_checkpoint(stage).is_some();
            ensure!(
                !has_weights || self.is_current(stage),
                BadInput(format!(
                    "{} was trained with another recipe or other data; remove it to train it again, or choose another --out",
                    self.folder(stage).display()
                ))
            );
        }
        Ok(())
    }

    /// Python inherits it as its input, so it is held until that has ended too, even if we are killed.
    fn lock(&self) -> Result<File> {
        let lock = files::open_lock(&self.out.join(format!(".lock-{}", self.node.rank)))?;
        if lock.try_lock().is_err() {
            (self.progress)("wait", &format!("another process is working in {}", self.out.display()));
            lock.lock()?;
        }
        Ok(lock)
    }

    fn wait_for(&self, stage: Stage) {
        (self.progress)(stage.name(), "waiting for node 0 to evaluate");
        while self.evaluation(stage).is_none() {
            std::thread::sleep(Duration::from_secs(2));
        }
    }

    fn train(&self, stage: Stage, lock: &File) -> Result<()> {
        let python = Python::ready(self.python, self.progress)?;
        let checkpoint = self.last_checkpoint(stage);
        let news = checkpoint.as_ref().map_or("training".into(), |(step, _)| format!("resuming after step {step}"));
        (self.progress)(stage.name(), &news);
        write_whole(&self.folder(stage).join(TRAINING_HASH), self.plan.training_hash(stage))?;
        let command = match &self.plan.recipe.accelerate {
            None => python.module("gamecoder.train"),
            Some(options) => {
                let file = self.out.join("accelerate.json");
                write_whole(&file, &serde_json::to_string_pretty(options)?)?;
                let mut launch = python.module("accelerate.commands.launch");
                launch.arg("--config_file").arg(file).arg(format!("--machine_rank={}", self.node.rank));
                launch.args(self.node.main_address.iter().map(|address| format!("--main_process_ip={address}")));
                launch.args(["--module", "gamecoder.train"]);
                launch
            }
        };
        self.launch(command, stage, checkpoint.as_ref().map(|(_, folder)| &**folder), lock)
    }

    fn evaluate(&self, stage: Stage, lock: &File) -> Result<()> {
        let python = Python::ready(self.python, self.progress)?;
        (self.progress)(stage.name(), "evaluating");
        self.launch(python.module("gamecoder.evaluate"), stage, None, lock)?;
        let folder = self.folder(stage);
        let losses = files::read_json(&folder.join("losses.json")).context("the held-out loss is not a number")?;
        let scores = reward::score(self.program, &reward::read(&folder.join("samples.jsonl"))?)?;
        let curve = self.state(stage).map(|state| plot::Curve::of(stage, &state)).unwrap_or_default();
        if stage != Stage::Base {
            write_whole(&folder.join("plot.svg"), curve.svg())?;
        }
        let evaluation = Evaluation::new(stage, self.plan.evaluation_hash(stage), losses, &scores, &curve);
        write_whole(&folder.join(EVALUATION), &serde_json::to_string_pretty(&evaluation)?)?;
        write_whole(&self.out.join("report.md"), report::markdown(&self.plan.recipe.model, &self.evaluations()))
    }

    fn launch(&self, mut command: std::process::Command, stage: Stage, from: Option<&Path>, lock: &File) -> Result<()> {
        let job = self.plan.job(stage, &std::path::absolute(&self.out)?, self.program, from);
        let file = self.folder(stage).join(format!("job-{}.json", self.node.rank));
        write_whole(&file, &serde_json::to_string_pretty(&job)?)?;
        command.arg(file);
        let log = self.folder(stage).join(format!("output-{}.log", self.node.rank));
        run_logged(command, lock.try_clone()?.into(), &log, &|news| (self.progress)(stage.name(), news))
            .with_context(|| format!("{} stopped; the same command resumes it", stage.name()))
    }

    fn folder(&self, stage: Stage) -> PathBuf {
        self.out.join(stage.name())
    }

    fn has(&self, stage: Stage, file: &str) -> bool {
        self.folder(stage).join(file).exists()
    }

    fn is_current(&self, stage: Stage) -> bool {
        std::fs::read_to_string(self.folder(stage).join(TRAINING_HASH))
            .is_ok_and(|hash| hash == self.plan.training_hash(stage))
    }

    /// Present once the stage's training is over.
    fn state(&self, stage: Stage) -> Option<Value> {
        files::read_json(&self.folder(stage).join("checkpoints").join(STATE))
    }

    /// One that was being written when the run was killed has no state yet, and is passed over.
    fn last_checkpoint(&self, stage: Stage) -> Option<(u64, PathBuf)> {
        let folders =
            std::fs::read_dir(self.folder(stage).join("checkpoints")).ok()?.flatten().map(|entry| entry.path());
        folders
            .filter_map(|folder| {
                Some((files::read_json::<Value>(&folder.join(STATE))?["global_step"].as_u64()?, folder))
            })
            .max()
    }

    fn evaluation(&self, stage: Stage) -> Option<Evaluation> {
        let evaluation: Evaluation = files::read_json(&self.folder(stage).join(EVALUATION))?;
        (evaluation.settings_hash == self.plan.evaluation_hash(stage)).then_some(evaluation)
    }

    fn evaluations(&self) -> Vec<Evaluation> {
        Stage::ALL.iter().filter_map(|&stage| self.evaluation(stage)).collect()
    }
}
