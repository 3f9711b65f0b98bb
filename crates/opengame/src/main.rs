//! The `opengame` command. It is the only crate that prints.

mod answer;
mod arguments;
mod bench;
mod doctor;
mod folder;
mod inspect;
mod interrupt;
mod make;
mod mcp;
mod progress;
mod publish;
mod skills;
mod studio;
mod train;

use answer::Answer;
use anyhow::{Result, bail};
use arguments::{Arguments, Command};
use clap::{CommandFactory, Parser};
use folder::open;
use opengame_files::BadInput;
use std::path::PathBuf;
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) if error.use_stderr() && std::env::args_os().any(|argument| argument == "--json") => {
            let message = error.to_string();
            return Answer::failure(&BadInput(message.trim_start_matches("error: ").trim().into()).into()).give(true);
        }
        Err(error) => error.exit(),
    };
    let json = arguments.json;
    run(arguments).unwrap_or_else(|error| Answer::failure(&error)).give(json)
}

fn run(arguments: Arguments) -> Result<Answer> {
    let command = match (arguments.command, arguments.prompt) {
        (Some(command), None)
            if !arguments.making.offline
                && arguments.making.with.model.is_none()
                && arguments.making.seed.is_none() =>
        {
            command
        }
        (None, prompt @ Some(_)) => {
            Command::New { prompt, prompt_file: None, out: Some(".".into()), making: arguments.making }
        }
        (Some(_), _) => bail!(BadInput("put options after the command, and use either a command or --prompt".into())),
        (None, None) => bail!(BadInput("give a command, or --prompt; `opengame --help` lists them".into())),
    };
    match command {
        Command::New { prompt, prompt_file, out, making } => make::new(prompt, prompt_file, out, &making),
        Command::Edit { dir, request, model } => make::edit(&dir, &request, &model),
        Command::Repair { dir, offline, model } => make::repair(&dir, offline, &model),
        Command::Skills(options) => skills::run(options),
        Command::Resume { dir, model } => make::resume(&dir, &model),
        Command::Undo { dir, to } => make::undo(&dir, to),
        Command::History { dir } => inspect::history(&dir),
        Command::Check { dir, fix } => inspect::check(&dir, fix),
        Command::Playtest { dir, report } => inspect::playtest(&dir, report.as_deref()),
        Command::Step { dir, steps, out } => inspect::step(&dir, &steps, out),
        Command::Assets { dir, remake } => inspect::assets(&dir, remake),
        Command::Play(options) => publish::play(options),
        Command::Export(options) => publish::export(options),
        Command::Studio(options) => studio::run(options),
        Command::Mcp(options) => mcp::run(options),
        Command::Bench(options) => bench::run(options),
        Command::Train(options) => train::run(options),
        Command::Doctor { model } => Ok(doctor::examine(model.as_deref())),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "opengame", &mut script);
            Ok(Answer::of(&[]).with_line(String::from_utf8_lossy(&script)))
        }
    }
}

fn skills() -> opengame_skills::Skills {
    opengame_skills::Skills::open(&home())
}

/// Where the user's configuration and own families live.
fn home() -> PathBuf {
    let moved = std::env::var_os("OPENGAME_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
    moved.unwrap_or_else(|| dirs::config_dir().unwrap_or_default().join("opengame"))
}
