//! The commands that make or change a game.

use crate::answer::Answer;
use crate::arguments::{Making, ModelOptions};
use crate::progress::Progress;
use crate::{folder, home};
use anyhow::{Context, Result};
use opengame_agent::{Agent, Learned, Listener, MAX_PROMPT_BYTES, Mode, Outcome, learning_is_on};
use opengame_build::GAME_PAGE;
use opengame_files::{BadInput, read_text};
use opengame_model::Usage;
use opengame_playtest::Status;
use opengame_project::{Project, STATE_DIR};
use opengame_publish::Workspace;
use serde_json::json;
use std::path::{Path, PathBuf};

pub fn new(prompt: Option<String>, file: Option<PathBuf>, out: Option<PathBuf>, making: &Making) -> Result<Answer> {
    let read = |file: PathBuf| {
        read_text(&file, MAX_PROMPT_BYTES).map_err(|error| BadInput(format!("cannot read {}: {error}", file.display())))
    };
    let prompt = file.map(read).transpose()?.or(prompt).unwrap_or_default();
    let named = || anyhow::Ok(Workspace::open(Path::new("."))?.folder_for(&prompt).into());
    let dir = out.map_or_else(named, Ok)?;
    let seed = making.seed.unwrap_or_else(|| fastrand::u32(..1_000_000));
    with_agent(&dir, &making.with, making.offline, |agent, listener| agent.make(&prompt, &dir, seed, listener))
}

pub fn edit(dir: &Path, request: &str, options: &ModelOptions) -> Result<Answer> {
    if folder::is_ours(dir) {
        folder::open(dir)?;
    }
    with_agent(dir, options, false, |agent, listener| agent.edit(dir, request, listener))
}

pub fn repair(dir: &Path, offline: bool, options: &ModelOptions) -> Result<Answer> {
    folder::open(dir)?;
    with_agent(dir, options, offline, |agent, listener| agent.repair(dir, listener))
}

pub fn resume(dir: &Path, options: &ModelOptions) -> Result<Answer> {
    with_agent(dir, options, false, |agent, listener| agent.resume(dir, listener))
}

pub fn undo(dir: &Path, to: Option<u32>) -> Result<Answer> {
    let project = Project::open(dir)?;
    let kept = opengame_agent::undo(&project, to)?;
    // Another `undo` would go back further, so the error must not invite one.
    let checked = opengame_agent::check(&project, &crate::skills())
        .with_context(|| format!("went back, but `{}` is still to be run", folder::command("check", dir)))?;
    let answer = Answer::of(&checked.findings).with("kept_as", json!(kept));
    Ok(answer.with_line(format!("Went back. To return: {} --to {kept}", folder::command("undo", dir))))
}

fn with_agent(
    dir: &Path,
    options: &ModelOptions,
    offline: bool,
    act: impl FnOnce(&Agent, Listener) -> Result<Outcome>,
) -> Result<Answer> {
    let models = if offline { None } else { opengame_model::configured(options.model.as_deref(), &home())? };
    let mode = match &models {
        Some(models) if models.reasoning.name() == models.main.name() => format!("model {}", models.main.name()),
        Some(models) => format!("model {}, designing with {}", models.main.name(), models.reasoning.name()),
        None if offline => "offline designer, as asked".into(),
        None => {
            "offline designer, since no model is configured (set a key such as OPENAI_API_KEY, or pass --model)".into()
        }
    };
    let artist = if offline { None } else { opengame_media::configured()? };
    let agent = Agent::with_method(&home(), models, artist, options.limits(), options.method())?;
    let agent = agent.cancelled_by(crate::interrupt::on_ctrl_c()?);
    let progress = Progress::start();
    // Said with the first event, so that a refusal is not preceded by news of a run that never began.
    let said_mode = std::sync::Once::new();
    let outcome = act(&agent, &|event| {
        said_mode.call_once(|| progress.step("mode", &mode));
        progress.show(event);
    });
    let outcome = match outcome {
        Err(error) if !error.is::<BadInput>() && folder::is_unfinished(dir) => {
            return Ok(Answer::failure(&error).with("resumable", json!(true)).with_line(how_to_resume(dir)));
        }
        outcome => outcome?,
    };
    let answer = answer_for(dir, &outcome);
    if options.no_learn || !learning_is_on() || outcome.resumable || !Project::is_at(dir) {
        return Ok(answer);
    }
    if outcome.mode == Mode::Model {
        progress.step("deliver", &dir.join(GAME_PAGE).display().to_string());
    }
    // The game is delivered, so no failure here may change the result.
    let stopped = |error| Learned { stopped: Some(format!("{error:#}")), ..Learned::default() };
    Ok(crate::skills::with_learned(answer, &agent.learn(dir, &|event| progress.show(event)).unwrap_or_else(stopped)))
}

fn how_to_resume(dir: &Path) -> String {
    format!("To go on: {}", folder::command("resume", dir))
}

fn answer_for(dir: &Path, outcome: &Outcome) -> Answer {
    let Outcome { mode, family, report, usage, repair_rounds, retired, resumable } = outcome;
    let page = Some(dir.join(GAME_PAGE)).filter(|page| page.exists());
    let fields = json!({
        "mode": mode, "family": family, "usage": usage, "repair_rounds": repair_rounds, "retired": retired,
        "resumable": resumable, "dir": dir, "page": page,
    });
    let mut answer = Answer::of_report(report);
    for (field, value) in fields.as_object().into_iter().flatten() {
        answer = answer.with(field, value.clone());
    }
    let Usage { calls, input_tokens, output_tokens } = usage;
    let is_partial = report.requirements.iter().any(|it| it.status == Status::NotBuilt);
    let lines = [
        (*mode == Mode::Model)
            .then(|| format!("Used {calls} calls, {input_tokens} input and {output_tokens} output tokens.")),
        is_partial.then(|| {
            "The offline designer cannot make what is marked \"not built\". A model could: see --model.".into()
        }),
        resumable.then(|| how_to_resume(dir)),
        page.as_ref().map(|_| format!("Report: {}", dir.join(STATE_DIR).join("report.html").display())),
        Some(page.map_or("No game was made.".into(), |page| format!("To play, open {}", page.display()))),
    ];
    let retired = retired.iter().map(|requirement| format!("{:>10}  {}", "retired", requirement.text));
    retired.chain([String::new()]).chain(lines.into_iter().flatten()).fold(answer, Answer::with_line)
}
