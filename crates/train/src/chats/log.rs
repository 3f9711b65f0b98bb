//! Rebuilds a job's conversations from its run log.

use crate::files::{bad_line, read_json};
use anyhow::{Context, Result, ensure};
use opengame_agent::Phase;
use opengame_files::read_text;
use opengame_model::{Message, Request};
use opengame_playtest::Report;
use opengame_project::STATE_DIR;
use serde::Deserialize;
use serde_json::Value;
use std::path::Path;

const LOG_FORMAT: u32 = 1;
const MOST_BYTES: u64 = 64 << 20;

pub struct Job {
    /// The prompt that the game was first made from.
    pub idea: String,
    pub is_proven: bool,
    pub conversations: Vec<Request>,
}

#[derive(Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum Line {
    Begin {
        format: u32,
    },
    System {
        phase: Phase,
        text: String,
        tools: Option<Vec<opengame_model::ToolSpec>>,
    },
    Said {
        phase: Phase,
        message: Message,
    },
    End {
        proven: bool,
    },
    #[serde(other)]
    Other,
}

pub fn jobs_of(game: &Path) -> impl Iterator<Item = Result<Job>> {
    let folders = std::fs::read_dir(game.join(STATE_DIR).join("jobs")).into_iter().flatten().flatten();
    let mut numbers: Vec<u32> = folders.filter_map(|folder| folder.file_name().to_str()?.parse().ok()).collect();
    numbers.sort_unstable();
    numbers.into_iter().map(move |number| job(game, number))
}

fn job(game: &Path, number: u32) -> Result<Job> {
    let file = game.join(STATE_DIR).join(format!("jobs/{number}/log.jsonl"));
    let text = read_text(&file, MOST_BYTES).with_context(|| format!("cannot read {}", file.display()))?;
    let (mut conversations, mut verdict) = (Vec::<(Phase, Request)>::new(), None);
    for (at, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        match serde_json::from_str(line).map_err(|error| bad_line(&file, at, &error))? {
            Line::Begin { format } => ensure!(format == LOG_FORMAT, "{} is from a newer opengame", file.display()),
            Line::System { phase, text, tools } => {
                let (name, tools) =
                    (opengame_design::json_name(phase), tools.unwrap_or_else(|| opengame_agent::tools_of(phase)));
                conversations
                    .push((thread_of(phase), Request { phase: name, system: text, tools, ..Request::default() }));
            }
            Line::Said { phase, message } => {
                let open = conversations.iter_mut().rfind(|(thread, _)| *thread == thread_of(phase));
                let lost = || format!("{}, line {at}: this message is in no conversation", file.display());
                open.with_context(lost)?.1.messages.push(message);
            }
            Line::End { proven } => verdict = Some(proven),
            Line::Other => {}
        }
    }
    // A review without its pictures would teach a model to judge unseen, and the verdict does not cover learning.
    let conversations = conversations.into_iter().filter(|(thread, _)| ![Phase::Review, Phase::Learn].contains(thread));
    Ok(Job {
        idea: idea_of(game).unwrap_or_default(),
        is_proven: verdict.unwrap_or_else(|| is_last_and_proven(game, number)),
        conversations: conversations.filter_map(|(_, request)| up_to_the_last_reply(request)).collect(),
    })
}

/// Repairs go on in the conversation that wrote the code, with reviews in between.
fn thread_of(phase: Phase) -> Phase {
    if phase == Phase::Repair { Phase::Implement } else { phase }
}

fn up_to_the_last_reply(mut request: Request) -> Option<Request> {
    let last = request.messages.iter().rposition(|message| matches!(message, Message::Assistant(_)))?;
    request.messages.truncate(last + 1);
    Some(request)
}

fn idea_of(game: &Path) -> Option<String> {
    let design = read_text(&game.join(opengame_design::DESIGN_FILE), MOST_BYTES).ok()?;
    serde_json::from_str::<Value>(&design).ok()?["origin"]["prompt"].as_str().map(String::from)
}

/// For a log that does not end in a verdict. The game's report can speak only for its last job.
fn is_last_and_proven(game: &Path, number: u32) -> bool {
    let journal: Value = read_json(&game.join(STATE_DIR).join("journal.json")).unwrap_or_default();
    let report = read_json::<Report>(&game.join(STATE_DIR).join("report.json"));
    journal["jobs"] == number && journal["unfinished"].is_null() && report.is_some_and(|it| it.ok() && it.complete())
}
