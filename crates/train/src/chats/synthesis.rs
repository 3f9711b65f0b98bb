//! One model writes game prompts, and another makes the games through the agent.

use crate::data::duplicates::{Fingerprint, Seen, Sighting};
use crate::data::{Summary, screens};
use crate::{Progress, files};
use anyhow::{Result, bail};
use opengame_agent::{Agent, Listener, MAX_PROMPT_BYTES};
use opengame_files::{BadInput, read_text, write_whole};
use opengame_finding::Finding;
use opengame_model::{Message, Model, Request};
use opengame_project::STATE_DIR;
use serde_json::Value;
use std::path::Path;

const GENRES: [&str; 7] = [
    "a side-view platformer",
    "a top-down action game",
    "a puzzle on a grid",
    "a tower defence",
    "a card, quiz or dialogue game",
    "an arcade game",
    "a management game",
];
const TRIES_FOR_A_PROMPT: usize = 3;
const EARLIER_IDEAS_SHOWN: usize = 40;

pub struct Synthesis<'a> {
    pub writer: &'a dyn Model,
    pub solver: &'a Agent,
    pub listener: Listener<'a>,
    pub progress: Progress<'a>,
}

impl Synthesis<'_> {
    /// Prompts and games are kept in `out`, so that running it again pays only for what is missing.
    pub fn run(&self, count: u32, out: &Path) -> Result<(Summary, Vec<Finding>)> {
        let _lock = files::claim_alone(out, super::KIND)?;
        let (mut seen, mut ideas) = (Seen::default(), Vec::new());
        for number in 1..=count {
            let file = out.join(format!("prompts/{number:05}.txt"));
            if !file.exists() {
                write_whole(&file, &self.new_prompt(&mut seen, &ideas)?)?;
            }
            let prompt = read_text(&file, MAX_PROMPT_BYTES)
                .map_err(|error| BadInput(format!("cannot read {}: {error}", file.display())))?;
            seen.add(&Fingerprint::of(&prompt));
            let idea: String = prompt.lines().next().unwrap_or_default().chars().take(160).collect();
            (self.progress)("prompt", &format!("{number} of {count}: {idea}"));
            ideas.push(idea);
            self.solve(&prompt, &out.join(format!("games/{number:05}")), number)?;
        }
        super::write_chats(&super::games_in(&out.join("games"))?, out)
    }

    fn new_prompt(&self, seen: &mut Seen, ideas: &[String]) -> Result<String> {
        let earlier = ideas[ideas.len().saturating_sub(EARLIER_IDEAS_SHOWN)..].join("\n");
        let unlike = if ideas.is_empty() { String::new() } else { format!(" Make it unlike these:\n\n{earlier}") };
        let mut request = Request {
            phase: "prompt".into(),
            system: include_str!("writer.md").into(),
            messages: vec![Message::user(format!("Ask for {}.{unlike}", GENRES[ideas.len() % GENRES.len()]))],
            ..Request::default()
        };
        for _ in 0..TRIES_FOR_A_PROMPT {
            let reply = self.writer.complete(&request)?;
            let prompt = reply.text.trim();
            let is_whole = !reply.cut_off && prompt.lines().count() > 1 && prompt.len() as u64 <= MAX_PROMPT_BYTES;
            if is_whole
                && screens::reason_to_drop(prompt).is_none()
                && matches!(seen.add(&Fingerprint::of(prompt)), Sighting::New(_))
            {
                return Ok(prompt.into());
            }
            request.messages.extend([Message::Assistant(reply), Message::user("Write another, in numbered steps.")]);
        }
        bail!("{} wrote no new prompt of several steps in {TRIES_FOR_A_PROMPT} tries", self.writer.name())
    }

    fn solve(&self, prompt: &str, dir: &Path, seed: u32) -> Result<()> {
        let outcome = match files::read_json::<Value>(&dir.join(STATE_DIR).join("journal.json")) {
            None => self.solver.make(prompt, dir, seed, self.listener)?,
            Some(journal) if journal["unfinished"].is_null() => return Ok(()),
            Some(_) => self.solver.resume(dir, self.listener)?,
        };
        let is_proven = outcome.report.ok() && outcome.report.complete();
        (self.progress)("game", if is_proven { "proven, and kept" } else { "not proven, and left out" });
        Ok(())
    }
}
