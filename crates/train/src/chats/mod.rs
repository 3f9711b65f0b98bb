//! The data for supervised fine-tuning: the conversations in which a model made a proven game.

mod log;
mod synthesis;

pub use synthesis::Synthesis;

use crate::data::duplicates::{Fingerprint, Seen, Sighting};
use crate::data::{Splits, Summary, is_held_out, screens};
use crate::files;
use anyhow::{Result, ensure};
use opengame_files::{BadInput, write_whole};
use opengame_finding::Finding;
use opengame_model::{Message, Request, ToolCall};
use opengame_project::STATE_DIR;
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

const KIND: &str = "set of chats";
const ONE_HELD_OUT_IN: usize = 8;
/// The endings of the files with tool calls as fields, and as text.
pub(crate) const NATIVE: &str = "jsonl";
pub(crate) const AS_TEXT: &str = "text.jsonl";

/// Converts the run logs of all games in or under `folders`. The findings name logs that could not be read.
pub fn convert(folders: &[PathBuf], out: &Path) -> Result<(Summary, Vec<Finding>)> {
    let games = folders.iter().map(|folder| games_in(folder)).collect::<Result<Vec<_>>>()?.concat();
    let _lock = files::claim_alone(out, KIND)?;
    write_chats(&games, out)
}

fn write_chats(games: &[PathBuf], out: &Path) -> Result<(Summary, Vec<Finding>)> {
    let (mut native, mut as_text) = (Splits::create(out, NATIVE)?, Splits::create(out, AS_TEXT)?);
    let (mut summary, mut findings) = (Summary::default(), Vec::new());
    let (mut ideas, mut copies, mut numbers) = (Seen::default(), HashSet::new(), BTreeMap::new());
    for job in games.iter().flat_map(|game| log::jobs_of(game)) {
        let job = match job {
            Ok(job) if job.is_proven && !job.conversations.is_empty() => job,
            Ok(job) => {
                summary.leave_out(if job.is_proven { "job with no model" } else { "job not proven" });
                continue;
            }
            Err(error) => {
                findings.push(Finding::warning("unreadable-log", format!("{error:#}")));
                summary.leave_out("job unreadable");
                continue;
            }
        };
        if let Some(reason) = screens::reason_to_drop(&job.idea) {
            job.conversations.iter().for_each(|_| summary.leave_out(reason));
            continue;
        }
        // Copies, edits and remakes of a game share its idea, and so its split.
        let (Sighting::New(idea) | Sighting::Exact(idea) | Sighting::Near(idea)) =
            ideas.add(&Fingerprint::of(&job.idea));
        for conversation in &job.conversations {
            let is_copy = !copies.insert(files::digest(json!(conversation.messages).to_string()));
            if let Some(reason) = is_copy.then_some("duplicate").or_else(|| reason_to_drop(conversation)) {
                summary.leave_out(reason);
                continue;
            }
            let count = numbers.len();
            let game = *numbers.entry(idea).or_insert(count);
            let is_held_out = is_held_out(game, ONE_HELD_OUT_IN);
            native.add(is_held_out, &row(game, conversation))?;
            as_text.add(is_held_out, &row(game, &opengame_model::with_tools_as_text(conversation)))?;
            summary.keep(is_held_out);
        }
    }
    if summary.kept() > 0 {
        native.finish()?;
        as_text.finish()?;
        let description = include_str!("card.md").replace("{{games}}", &numbers.len().to_string());
        write_whole(&out.join("README.md"), summary.card(&[("default", NATIVE), ("text", AS_TEXT)], &description))?;
    }
    Ok((summary, findings))
}

fn games_in(folder: &Path) -> Result<Vec<PathBuf>> {
    ensure!(folder.is_dir(), BadInput(format!("{} is not a folder", folder.display())));
    let mut games = Vec::new();
    let mut walk = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    while let Some(entry) = walk.next() {
        if let Ok(entry) = entry
            && entry.file_type().is_dir()
            && entry.path().join(STATE_DIR).join("jobs").is_dir()
        {
            games.push(entry.into_path());
            walk.skip_current_dir();
        }
    }
    ensure!(!games.is_empty(), BadInput(format!("there is no game with a run log in {}", folder.display())));
    Ok(games)
}

fn reason_to_drop(conversation: &Request) -> Option<&'static str> {
    conversation.messages.iter().find_map(|message| match message {
        Message::Assistant(reply) if reply.cut_off => Some("cut-off reply"),
        Message::Assistant(reply) => {
            let arguments = reply.calls.iter().filter_map(|call| call.arguments.as_object()).flatten();
            arguments.filter_map(|(_, value)| value.as_str()).chain([&*reply.text]).find_map(screens::reason_to_drop)
        }
        Message::User { text, .. } | Message::ToolResult { text, .. } => screens::reason_to_drop(text),
    })
}

/// In the form that the chat templates of Hugging Face take, where a call's arguments are an object.
fn row(game: usize, conversation: &Request) -> String {
    let call = |ToolCall { id, name, arguments }: &ToolCall| json!({"type": "function", "id": id, "function": {"name": name, "arguments": arguments}});
    let said = conversation.messages.iter().map(|message| match message {
        Message::User { text, .. } => json!({"role": "user", "content": text}),
        Message::ToolResult { call_id, text } => json!({"role": "tool", "tool_call_id": call_id, "content": text}),
        Message::Assistant(reply) if reply.calls.is_empty() => json!({"role": "assistant", "content": reply.text}),
        Message::Assistant(reply) => {
            json!({"role": "assistant", "content": reply.text, "tool_calls": reply.calls.iter().map(call).collect::<Value>()})
        }
    });
    let messages: Value = [json!({"role": "system", "content": conversation.system})].into_iter().chain(said).collect();
    let tools = conversation.tools.iter().map(|tool| {
        json!({"type": "function", "function": {"name": tool.name, "description": tool.description, "parameters": tool.schema}})
    });
    json!({"game": game, "phase": conversation.phase, "messages": messages, "tools": tools.collect::<Value>()})
        .to_string()
}
