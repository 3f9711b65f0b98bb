//! Rebuilds a job's conversations from its run log.

use crate::files::bad_line;
use anyhow::{Context, Result};
use opengame_agent::Phase;
use opengame_files::{decode, ensure_format, parse_json, read_bytes, read_text};
use opengame_model::{Message, Request, ToolSpec};
use opengame_project::STATE_DIR;
use serde::Deserialize;
use serde_json::Value;
use std::path::{Path, PathBuf};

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
        tools: Vec<ToolSpec>,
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
    let logs = numbers.into_iter().map(|number| game.join(STATE_DIR).join(format!("jobs/{number}/log.jsonl")));
    logs.filter(|log| log.exists()).map(|log| job(game, log))
}

/// A kill or a full disk may have torn the last one.
fn whole_lines(log: &Path) -> Result<String> {
    let bytes = read_bytes(log, MOST_BYTES)?;
    decode(&bytes[..bytes.iter().rposition(|byte| *byte == b'\n').unwrap_or(0)])
}

fn job(game: &Path, file: PathBuf) -> Result<Job> {
    let text = whole_lines(&file).with_context(|| format!("cannot read {}", file.display()))?;
    let (mut conversations, mut is_proven) = (Vec::<(Phase, Request)>::new(), false);
    for (at, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        match serde_json::from_str(line).map_err(|error| bad_line(&file, at, &error))? {
            Line::Begin { format } => ensure_format(file.display(), format, LOG_FORMAT)?,
            Line::System { phase, text, tools } => {
                let name = opengame_design::json_name(phase);
                conversations
                    .push((thread_of(phase), Request { phase: name, system: text, tools, ..Request::default() }));
            }
            Line::Said { phase, message } => {
                let open = conversations.iter_mut().rfind(|(thread, _)| *thread == thread_of(phase));
                let lost = || format!("{}, line {at}: this message is in no conversation", file.display());
                open.with_context(lost)?.1.messages.push(message);
            }
            Line::End { proven } => is_proven = proven,
            Line::Other => {}
        }
    }
    // A review without its pictures would teach a model to judge unseen, and the verdict does not cover learning.
    let conversations = conversations.into_iter().filter(|(thread, _)| ![Phase::Review, Phase::Learn].contains(thread));
    Ok(Job {
        idea: idea_of(game).unwrap_or_default(),
        is_proven,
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
    parse_json::<Value>(&design).ok()?["origin"]["prompt"].as_str().map(String::from)
}
