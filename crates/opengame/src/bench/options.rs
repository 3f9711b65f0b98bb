//! The command line of `opengame bench`.

use crate::arguments::ModelOptions;
use anyhow::{Result, bail, ensure};
use clap::{Args, Subcommand, ValueEnum};
use opengame_agent::{Limits, Method};
use opengame_bench::{Run, Shard, Split, Task, built_in_tasks, load_tasks};
use opengame_files::BadInput;
use opengame_finding::nearest;
use opengame_skills::Protocol;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

const EXAMPLES: &str = "\
Examples:
  opengame bench run --offline --task salmon-run --seeds 1 --out offline
  opengame bench run --generator single-call --model openai:gpt-5 --out direct
  opengame bench report direct

Exit status: 0 if every run was taken to its end, whatever it scored; 1 if not; 2 for bad usage or input.";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// List the tasks
    #[command(after_help = "Examples:\n  opengame bench list\n  opengame bench list --genre puzzle --split dev")]
    List {
        #[command(flatten)]
        picking: Picking,
    },
    /// Generate games and score them; the same command resumes
    #[command(after_help = "\
Examples:
  opengame bench run --offline --task salmon-run --seeds 1 --out offline
  opengame bench run --model openai:gpt-5 --judge anthropic:claude-sonnet-4-5 --out agent
  opengame bench run --command \"my-generator\" --tasks my-tasks.yaml --out mine")]
    Run(Box<Making>),
    /// Score the games that a folder of results has, or add a judge's scores
    #[command(after_help = "Examples:\n  opengame bench score agent --judge anthropic:claude-sonnet-4-5")]
    Score {
        /// The folder of results
        results: PathBuf,
        /// Only these tasks
        #[arg(long, value_name = "ID", value_delimiter = ',')]
        task: Vec<String>,
        /// Only this seed
        #[arg(long, value_name = "N")]
        seed: Option<u32>,
        /// Replace the scores that these runs have
        #[arg(long)]
        again: bool,
        #[command(flatten)]
        working: Working,
    },
    /// Write JSON, CSV and a web page, of one folder of results or several
    #[command(
        after_help = "Examples:\n  opengame bench report agent\n  opengame bench report direct agent --out report"
    )]
    Report {
        /// Folders of results; each later one is compared with the first
        #[arg(required = true)]
        results: Vec<PathBuf>,
        /// Where the report goes [default: report, in the first folder]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
    /// Compare systems with a baseline, on the tasks that they share
    #[command(after_help = "Examples:\n  opengame bench compare direct agent")]
    Compare {
        /// The results to measure against
        baseline: PathBuf,
        /// The results of the other systems
        #[arg(required = true)]
        others: Vec<PathBuf>,
    },
    /// Put the results of shards into one folder
    #[command(after_help = "Examples:\n  opengame bench merge shards/1 shards/2 --out results")]
    Merge {
        /// Each shard's folder of results
        #[arg(required = true)]
        shards: Vec<PathBuf>,
        /// A new folder, or results to add them to
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
    /// Fill a skills store from the development split and freeze it, for shards to share
    #[command(after_help = "Examples:\n  opengame bench learn --model openai:gpt-5 --out skills")]
    Learn {
        /// The store's folder
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// Your own tasks, in place of the built-in ones
        #[arg(long, value_name = "FILE")]
        tasks: Option<PathBuf>,
        #[command(flatten)]
        timeout: Timeout,
        #[command(flatten)]
        configuration: Configuration,
    },
    /// Check that games known to be bad score below a real one; use it to try a judge
    #[command(after_help = "Examples:\n  opengame bench controls --judge anthropic:claude-sonnet-4-5 --out controls")]
    Controls {
        /// A new folder, or an earlier one to go on with
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        #[command(flatten)]
        working: Working,
    },
}

#[derive(Debug, Args)]
pub struct Picking {
    /// Your own tasks, in place of the built-in ones
    #[arg(long, value_name = "FILE")]
    tasks: Option<PathBuf>,
    /// Only these tasks
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    task: Vec<String>,
    /// Only this genre
    #[arg(long)]
    genre: Option<String>,
    /// Only this split [default: test for a run that names no task, and otherwise all]
    #[arg(long)]
    split: Option<Part>,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Part {
    Dev,
    Test,
    All,
}

#[derive(Debug, Args)]
pub struct Making {
    /// The folder of results
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    #[command(flatten)]
    pub picking: Picking,
    /// How many games are made for each task
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..=100))]
    pub seeds: u32,
    #[command(flatten)]
    pub working: Working,
    #[command(flatten)]
    pub timeout: Timeout,
    /// What makes the games
    #[arg(long, value_enum, default_value_t = Kind::Opengame, conflicts_with = "offline", help_heading = "Generator")]
    pub generator: Kind,
    /// A shell command that writes a game into its empty working folder. The prompt is on its standard input
    #[arg(long, value_name = "LINE", conflicts_with_all = ["generator", "games", "offline", "model"], help_heading = "Generator")]
    pub command: Option<String>,
    /// Finished games, as TASK/, TASK.html, TASK/seed-N/ or TASK/seed-N.html
    #[arg(long, value_name = "DIR", conflicts_with_all = ["generator", "offline", "model"], help_heading = "Generator")]
    pub games: Option<PathBuf>,
    /// A shell command for projects that are not built yet. It runs their code, outside any sandbox
    #[arg(long, value_name = "LINE", help_heading = "Generator")]
    pub build: Option<String>,
    #[command(flatten)]
    pub configuration: Configuration,
    /// The configuration's skills store [default: skills, in the folder of results]
    #[arg(long, value_name = "DIR", conflicts_with = "no_learn", help_heading = "Ablations")]
    pub skills: Option<PathBuf>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Kind {
    /// The whole agent
    Opengame,
    /// One reply of the model, as one HTML file
    SingleCall,
}

#[derive(Debug, Default, Args)]
pub struct Working {
    /// A model that can see, such as openai:gpt-5 [default: none, and its scores are absent]
    #[arg(long, value_name = "MODEL")]
    pub judge: Option<String>,
    /// How many runs at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Only this part of the runs, as in 2/8
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
}

#[derive(Debug, Args)]
pub struct Timeout {
    /// Stop a generator or a build after this long
    #[arg(long = "timeout", value_name = "SECONDS", default_value_t = 7200, value_parser = clap::value_parser!(u64).range(1..))]
    seconds: u64,
}

#[derive(Debug, Args)]
#[command(mut_arg("library", |library| library.hide_short_help(false).help_heading("Ablations")))]
pub struct Configuration {
    /// Use opengame's offline designer
    #[arg(long, conflicts_with = "model", help_heading = "Generator")]
    pub offline: bool,
    #[command(flatten, next_help_heading = "Model")]
    pub with: ModelOptions,
    /// The model writes a level whole, and fills in no family's hooks
    #[arg(long, help_heading = "Ablations")]
    no_hooks: bool,
    /// The model is not shown the API summary, the source and the guide
    #[arg(long, help_heading = "Ablations")]
    no_layered_reading: bool,
    /// The family is chosen by the name of the genre
    #[arg(long, help_heading = "Ablations")]
    no_physics_first: bool,
    /// How much of the debug protocol is used
    #[arg(long, value_parser = ["checklist", "after-execution", "full"], default_value = "full", help_heading = "Ablations")]
    protocol: String,
}

pub fn read_tasks(file: Option<&Path>) -> Result<Vec<Task>> {
    file.map_or_else(|| Ok(built_in_tasks()), load_tasks)
}

pub fn ensure_known(ids: &[String], tasks: &[Task]) -> Result<()> {
    let Some(unknown) = ids.iter().find(|id| !tasks.iter().any(|task| task.id == **id)) else { return Ok(()) };
    let advice = nearest(unknown, tasks.iter().map(|task| &*task.id))
        .map_or("`opengame bench list` names them".into(), |id| format!("did you mean `{id}`?"));
    bail!(BadInput(format!("there is no task `{unknown}`; {advice}")))
}

impl Picking {
    pub fn all(&self) -> Result<Vec<Task>> {
        read_tasks(self.tasks.as_deref())
    }

    pub fn pick(&self, all: &[Task], usual: Option<Split>) -> Result<Vec<Task>> {
        ensure_known(&self.task, all)?;
        let split = match self.split {
            Some(Part::Dev) => Some(Split::Dev),
            Some(Part::Test) => Some(Split::Test),
            Some(Part::All) => None,
            None => usual.filter(|_| self.task.is_empty()),
        };
        let fits = |task: &&Task| {
            (self.task.is_empty() || self.task.contains(&task.id))
                && self.genre.as_ref().is_none_or(|genre| *genre == task.genre)
                && split.is_none_or(|split| split == task.split)
        };
        let tasks: Vec<_> = all.iter().filter(fits).cloned().collect();
        ensure!(
            !tasks.is_empty(),
            BadInput("no task has that genre and split; `opengame bench list` shows them".into())
        );
        Ok(tasks)
    }
}

impl Working {
    pub fn share_of(&self, runs: impl IntoIterator<Item = Run>) -> Vec<Run> {
        match self.shard {
            Some(shard) => shard.takes(runs),
            None => runs.into_iter().collect(),
        }
    }
}

impl Timeout {
    pub fn limit(&self) -> Duration {
        Duration::from_secs(self.seconds)
    }
}

impl Configuration {
    pub fn method(&self) -> Method {
        Method {
            hooks: !self.no_hooks,
            layered_reading: !self.no_layered_reading,
            physics_first: !self.no_physics_first,
            protocol: match self.protocol.as_str() {
                "checklist" => Protocol::Checklist,
                "after-execution" => Protocol::AfterExecution,
                _ => Protocol::Full,
            },
            ..self.with.method()
        }
    }

    pub fn is_ablated(&self) -> bool {
        let numbers = |Limits { repair_rounds, calls, tokens, time }| (repair_rounds, calls, tokens, time);
        self.method() != Method::default() || numbers(self.with.limits()) != numbers(Limits::default())
    }
}
