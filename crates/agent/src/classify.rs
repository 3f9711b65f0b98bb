//! Phase 1: which family's physics and viewpoint fit the prompt.

use crate::conversation::{Conversation, Halt};
use crate::event::Phase;
use crate::run::Run;
use anyhow::{Context, Result, bail};
use opengame_finding::Finding;
use opengame_model::Model;
use opengame_offline::Pattern;
use opengame_project::Kit;

const TRIES: usize = 2;

/// The kit and the starters that are offered for one prompt.
pub struct Shelf {
    pub kit: Kit,
    pub patterns: Vec<Pattern>,
    /// They name the learned templates that are damaged.
    pub notes: Vec<Finding>,
}

pub struct Choice<'a> {
    pub family: String,
    /// The starter that is nearest to the game.
    pub pattern: Option<&'a Pattern>,
    pub reason: String,
}

pub fn by_words<'a>(shelf: &'a Shelf, prompt: &str) -> Result<Choice<'a>> {
    let (pattern, reason) = opengame_offline::choose(prompt, &shelf.patterns).context("the kit has no starter")?;
    Ok(Choice { family: pattern.starter.family.clone(), pattern: Some(pattern), reason })
}

/// Each family with its physics, and under it its starters.
pub fn library(shelf: &Shelf) -> String {
    let mut text = String::new();
    for (name, family) in shelf.kit.catalog.families() {
        text += &format!("{name}: {}\n", family.about);
        let starters = shelf.patterns.iter().filter(|it| it.starter.family == *name);
        text.extend(starters.map(|it| format!("  {name}/{}: {}\n", it.starter.name, it.about())));
    }
    text
}

pub fn by_model<'a>(run: &'a Run<'a>, shelf: &'a Shelf, model: &'a dyn Model, prompt: &str) -> Result<Choice<'a>> {
    let catalog = &shelf.kit.catalog;
    let starters_of = |family: String| shelf.patterns.iter().filter(move |pattern| pattern.starter.family == family);
    let system = if run.agent.method.physics_first {
        include_str!("../prompts/classify.md").replace("{{families}}", &library(shelf))
    } else {
        let names: Vec<_> = catalog.families().map(|(name, _)| name.as_str()).collect();
        include_str!("../prompts/classify-genre.md").replace("{{families}}", &names.join(", "))
    };
    let mut conversation = Conversation::open(&run.ledger, model, Phase::Classify, system, Vec::new());
    conversation.say(prompt, Vec::new());
    for _ in 0..TRIES {
        let answer = conversation.ask()?.text;
        let (first, rest) = answer.trim().split_once('\n').unwrap_or((answer.trim(), ""));
        let words: Vec<_> =
            first.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)).map(str::to_lowercase).collect();
        if let Some(family) = words.iter().find(|word| catalog.families().any(|(name, _)| name == *word)) {
            let named = starters_of(family.clone()).find(|pattern| words.contains(&pattern.starter.name));
            let reason = rest.trim().lines().next().unwrap_or(first).chars().take(400).collect();
            return Ok(Choice {
                family: family.clone(),
                pattern: named.or_else(|| starters_of(family.clone()).next()),
                reason,
            });
        }
        conversation.say("The first line must be one of the families, a slash, and a starter.", Vec::new());
    }
    bail!(Halt::NoProgress(format!(
        "in {TRIES} tries the model did not name a family; it may be too small for this work"
    )))
}
