//! `opengame train`: data, rewards, the three stages, and serving the result.

use crate::answer::Answer;
use crate::arguments::ModelOptions;
use crate::home;
use crate::progress::Progress;
use anyhow::{Result, ensure};
use clap::{Args, Subcommand};
use opengame_agent::Agent;
use opengame_design::json_name;
use opengame_files::BadInput;
use opengame_finding::Finding;
use opengame_model::Models;
use opengame_train::run::{Node, Plan, Python, Recipe, Run, Stage, table};
use opengame_train::{Summary, chats, corpus, reward, tasks};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::process::Command;

const EXAMPLES: &str = "\
Examples:
  opengame train corpus repositories/* --out corpus
  opengame train logs games --out chats
  opengame train all --corpus corpus --chats chats --out run";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    #[command(subcommand)]
    step: Step,
}

#[derive(Debug, Subcommand)]
enum Step {
    /// Collect game code and docs from local folders, for continued pre-training
    #[command(after_help = "Examples:\n  opengame train corpus repositories/* --out corpus")]
    Corpus {
        /// Repositories or other folders of source code
        #[arg(required = true, value_name = "DIR")]
        folders: Vec<PathBuf>,
        /// A new folder, or an earlier corpus to replace
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// The licences to keep, as SPDX identifiers; "unknown" keeps files with none that is recognised
        #[arg(long, alias = "licenses", value_name = "LIST", value_delimiter = ',', default_value = corpus::PERMISSIVE)]
        licences: Vec<String>,
    },
    /// Have one model write game prompts and another make them, and keep the chats of the proven games
    #[command(after_help = "Examples:\n  opengame train synthesize --count 20 --model openai:gpt-5 --out chats")]
    Synthesize {
        /// How many games to try; each costs as much as `opengame new`
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..100_000))]
        count: u32,
        /// A new folder, or an earlier one to go on with
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// The model that writes the prompts [default: the one that makes the games]
        #[arg(long, value_name = "MODEL")]
        writer: Option<String>,
        #[command(flatten)]
        solver: ModelOptions,
    },
    /// Convert the run logs of your own proven games to chats
    #[command(after_help = "Examples:\n  opengame train logs games --out chats")]
    Logs {
        /// Games, or folders with games under them
        #[arg(required = true, value_name = "DIR")]
        folders: Vec<PathBuf>,
        /// A new folder, or earlier chats to replace
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
    /// List the gameplay tasks of reinforcement learning
    #[command(after_help = "Examples:\n  opengame train tasks\n  opengame train tasks --json")]
    Tasks,
    /// Score completions, given as JSON lines of {"task", "completion"}
    #[command(after_help = "Examples:\n  opengame train reward answers.jsonl")]
    Reward {
        /// One completion to a line
        file: PathBuf,
    },
    /// Print a recipe, to copy and change: small or qwen3.5-27b
    #[command(after_help = "Examples:\n  opengame train recipe small")]
    Recipe {
        /// A built-in recipe, or a file to check
        name: String,
    },
    /// Run all three stages, with an evaluation before them and after each; run it again to resume
    #[command(after_help = "Examples:\n  opengame train all --corpus corpus --chats chats --out run")]
    All(Training),
    /// Stage 1: continued pre-training on the corpus
    #[command(after_help = "Examples:\n  opengame train cpt --corpus corpus --chats chats --out run")]
    Cpt(Training),
    /// Stage 2: supervised fine-tuning on the chats
    #[command(after_help = "Examples:\n  opengame train sft --corpus corpus --chats chats --out run")]
    Sft(Training),
    /// Stage 3: reinforcement learning (GRPO) on the tasks
    #[command(after_help = "Examples:\n  opengame train rl --corpus corpus --chats chats --out run")]
    Rl(Training),
    /// Serve a model folder on this machine, with OpenAI's API
    #[command(after_help = "Examples:\n  opengame train serve run/rl/model --port 8000")]
    Serve {
        /// A Hugging Face model folder, such as a run's rl/model
        model: PathBuf,
        /// The port on 127.0.0.1
        #[arg(long, default_value_t = 8000, value_parser = clap::value_parser!(u16).range(1..))]
        port: u16,
        #[command(flatten)]
        environment: Environment,
    },
    #[command(hide = true)]
    Worker,
}

#[derive(Debug, Args)]
struct Training {
    /// small, qwen3.5-27b, or a file
    #[arg(long, default_value = "small")]
    recipe: String,
    /// From `opengame train corpus`
    #[arg(long, value_name = "DIR")]
    corpus: PathBuf,
    /// From `opengame train synthesize` or `logs`
    #[arg(long, value_name = "DIR")]
    chats: PathBuf,
    /// A new folder, or an earlier run to go on with
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// This machine's number, from 0, in a recipe for several
    #[arg(long, value_name = "N", default_value_t = 0)]
    node_rank: u32,
    /// The address of machine 0, in a recipe for several
    #[arg(long, value_name = "HOST")]
    main_address: Option<String>,
    #[command(flatten)]
    environment: Environment,
}

#[derive(Debug, Args)]
struct Environment {
    /// The interpreter of your own Python environment [default: one installed on first use]
    #[arg(long, value_name = "FILE")]
    python: Option<PathBuf>,
}

pub fn run(options: Options) -> Result<Answer> {
    match options.step {
        Step::Corpus { folders, out, licences } => {
            let progress = Progress::start();
            let summary = corpus::build(&folders, &licences, &out, &|_, news| progress.working(news))?;
            Ok(data_answer("files", (summary, Vec::new()), &out))
        }
        Step::Synthesize { count, out, writer, solver } => synthesize(count, &out, writer.as_deref(), &solver),
        Step::Logs { folders, out } => Ok(data_answer("chats", chats::convert(&folders, &out)?, &out)),
        Step::Tasks => Ok(list_tasks()),
        Step::Reward { file } => score(&file),
        Step::Recipe { name } => {
            let text = Recipe::load(&name).and_then(|_| Recipe::text(&name))?;
            Ok(Answer::of(&[]).with("recipe", json!(text)).with_line(text.trim_end()))
        }
        Step::All(training) => train(training, &Stage::ALL),
        Step::Cpt(training) => train(training, &[Stage::Base, Stage::Cpt]),
        Step::Sft(training) => train(training, &[Stage::Sft]),
        Step::Rl(training) => train(training, &[Stage::Rl]),
        Step::Serve { model, port, environment } => serve(&model, port, environment.python.as_deref()),
        Step::Worker => match reward::serve(std::io::stdin().lock(), std::io::stdout())? {},
    }
}

fn data_answer(what: &str, (summary, mut findings): (Summary, Vec<Finding>), out: &Path) -> Answer {
    if summary.kept() == 0 {
        findings.push(Finding::error("no-data", format!("no {what} were kept")));
    } else if summary.held_out == 0 {
        findings.push(Finding::warning("nothing-held-out", "there is too little data to hold any out, or to train"));
    }
    let Summary { train, held_out, dropped } = &summary;
    let answer = Answer::of(&findings).with("train", json!(train)).with("held_out", json!(held_out));
    let kept = format!("Kept {train} {what} to train on and {held_out} held out, in {}", out.display());
    let lines = dropped.iter().map(|(reason, count)| format!("{count:>10}  left out: {reason}"));
    lines.chain((summary.kept() > 0).then_some(kept)).fold(answer.with("dropped", json!(dropped)), Answer::with_line)
}

fn synthesize(count: u32, out: &Path, writer: Option<&str>, options: &ModelOptions) -> Result<Answer> {
    let configured = |flag| -> Result<Models> {
        let advice = "`synthesize` needs a model: pass --model, or set a provider's key such as OPENAI_API_KEY";
        Ok(opengame_model::configured(flag, &home())?.ok_or_else(|| BadInput(advice.into()))?)
    };
    let models = configured(options.model.as_deref())?;
    let writer = if writer.is_some() { configured(writer)?.main } else { models.main.clone() };
    // Pictures are not part of the data, so no provider is paid for them.
    let solver = Agent::new(&home(), Some(models), None, options.limits())?;
    let progress = Progress::start();
    let synthesis = chats::Synthesis {
        writer: &*writer,
        solver: &solver,
        listener: &|event| progress.show(event),
        progress: &|heading, news| progress.step(heading, news),
    };
    Ok(data_answer("chats", synthesis.run(count, out)?, out))
}

fn list_tasks() -> Answer {
    let split = |task: &tasks::Task| if task.held_out { "held_out" } else { "train" };
    let rows = tasks::all().iter().map(|task| {
        json!({
            "id": task.id, "split": split(task), "level": task.level, "prompt": task.prompt(), "solution": task.solution,
            "wrong_solution": task.wrong_solution(), "tests": task.tests.len(),
        })
    });
    let lines = tasks::all().iter().map(|task| format!("level {}  {:8}  {}", task.level, split(task), task.id));
    lines.fold(Answer::of(&[]).with("tasks", rows.collect()), Answer::with_line)
}

fn score(file: &Path) -> Result<Answer> {
    let scores = reward::score(&std::env::current_exe()?, &reward::read(file)?)?;
    let rewards: Value = scores.iter().map(|score| score.reward).collect();
    let lines = scores.iter().map(|reward::Score { task, reward, passed, tests, fault }| {
        let why = fault.map_or(format!("{passed} of {tests} tests"), |fault| json_name(fault).replace('_', " "));
        format!("{reward:.2}  {task}: {why}")
    });
    Ok(lines.fold(Answer::of(&[]).with("rewards", rewards).with("scores", json!(scores)), Answer::with_line))
}

fn train(training: Training, stages: &[Stage]) -> Result<Answer> {
    let Training { recipe, corpus, chats, out, node_rank, main_address, environment } = training;
    let progress = Progress::start();
    let run = Run {
        plan: Plan::new(&recipe, &corpus, &chats)?,
        out,
        program: &std::env::current_exe()?,
        python: environment.python.as_deref(),
        node: Node { rank: node_rank, main_address },
        progress: &|heading, news| progress.step(heading, news),
    };
    let evaluations = run.carry_out(stages)?;
    let model = stages[stages.len() - 1].model_in(&run.out).display().to_string();
    let answer = Answer::of(&[]).with("stages", json!(evaluations)).with("model", json!(model));
    let report = format!("\nReport and plots: {}", run.out.join("report.md").display());
    Ok(answer
        .with_line(table(&evaluations))
        .with_line(report)
        .with_line(format!("To serve it: opengame train serve {model}")))
}

fn serve(model: &Path, port: u16, python: Option<&Path>) -> Result<Answer> {
    let name = model.display();
    let advice = "a run's last model is in its rl/model";
    ensure!(model.join("config.json").is_file(), BadInput(format!("{name} is not a model folder; {advice}")));
    let progress = Progress::start();
    let mut server = Python::ready(python, &|heading, news| progress.step(heading, news))?.server(model, port);
    progress
        .step("serve", &format!("OPENAI_BASE_URL=http://127.0.0.1:{port}/v1 opengame new IDEA --model openai:{name}"));
    drop(progress);
    hand_over_to(server.stdout(std::io::stderr()))
}

/// The server takes this process's place, so that whatever ends the one ends the other.
#[cfg(unix)]
fn hand_over_to(server: &mut Command) -> Result<Answer> {
    Err(std::os::unix::process::CommandExt::exec(server).into())
}

#[cfg(not(unix))]
fn hand_over_to(server: &mut Command) -> Result<Answer> {
    let status = server.status()?;
    ensure!(status.success(), "the server ended with {status}");
    Ok(Answer::of(&[]))
}
