//! Turns with a model, within the run's limits.

use crate::event::{Event, Phase};
use crate::ledger::Ledger;
use anyhow::Result;
use opengame_model::{Image, Message, Model, ModelError, Reply, Request, ToolSpec, Usage};
use std::sync::atomic::Ordering;
use std::time::Duration;

/// They are checked before each call, so the call that crosses one still finishes.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub repair_rounds: u32,
    pub calls: u64,
    pub tokens: u64,
    pub time: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self { repair_rounds: 5, calls: 30, tokens: 1_500_000, time: Duration::from_secs(60 * 60) }
    }
}

/// Why the model's part of a run ended early. The best game so far is still delivered.
#[derive(Debug, thiserror::Error)]
pub enum Halt {
    #[error("the run reached its limit of {0}")]
    Limit(String),
    #[error("{0}")]
    NoProgress(String),
    #[error(transparent)]
    Model(#[from] ModelError),
}

impl Halt {
    pub fn is_too_long(error: &anyhow::Error) -> bool {
        matches!(error.downcast_ref(), Some(Self::Model(ModelError::ContextTooLong(_))))
    }
}

pub struct Conversation<'a> {
    ledger: &'a Ledger<'a>,
    model: &'a dyn Model,
    pub phase: Phase,
    request: Request,
}

impl<'a> Conversation<'a> {
    pub fn open(
        ledger: &'a Ledger<'a>,
        model: &'a dyn Model,
        phase: Phase,
        system: String,
        tools: Vec<ToolSpec>,
    ) -> Self {
        ledger.emit(Event::System { phase, text: system.clone(), tools: tools.clone() });
        let request = Request {
            phase: opengame_design::json_name(phase),
            system,
            messages: Vec::new(),
            tools,
            cancel: ledger.agent.cancel.clone(),
        };
        Self { ledger, model, phase, request }
    }

    pub fn turns(&self) -> usize {
        self.request.messages.iter().filter(|message| matches!(message, Message::Assistant(_))).count()
    }

    pub fn say(&mut self, text: impl Into<String>, images: Vec<Image>) {
        let images = if self.ledger.is_blind.load(Ordering::Relaxed) { Vec::new() } else { images };
        self.add(Message::User { text: text.into(), images });
    }

    /// One result for each of the reply's calls, in order.
    pub fn answer(&mut self, reply: &Reply, results: Vec<String>) {
        for (call, text) in reply.calls.iter().zip(results) {
            self.add(Message::ToolResult { call_id: call.id.clone(), text });
        }
    }

    pub fn ask(&mut self) -> Result<Reply> {
        let Ledger { usage, agent, began, .. } = self.ledger;
        let spent = self.ledger.spent();
        agent.limits.allow(spent, self.ledger.paid_before, began.elapsed())?;
        self.ledger.emit(Event::Working { phase: self.phase, text: format!("waiting for {}", self.model.name()) });
        let reply = match self.model.complete(&self.request) {
            Err(ModelError::NoVision(_)) if self.request.has_images() => return self.ask_without_images(),
            answer => answer.map_err(Halt::Model)?,
        };
        *usage.lock().expect("no panic holds it") += reply.usage;
        self.ledger.emit(Event::Spent { usage: spent + reply.usage });
        self.add(Message::Assistant(reply.clone()));
        Ok(reply)
    }

    fn ask_without_images(&mut self) -> Result<Reply> {
        self.ledger.is_blind.store(true, Ordering::Relaxed);
        self.ledger.step(self.phase, "the model cannot see pictures, so requirements about looks stay untested");
        for message in &mut self.request.messages {
            if let Message::User { images, .. } = message {
                images.clear();
            }
        }
        self.ask()
    }

    fn add(&mut self, message: Message) {
        let logged = match &message {
            Message::User { text, .. } => Message::user(text),
            other => other.clone(),
        };
        self.ledger.emit(Event::Said { phase: self.phase, message: logged });
        self.request.messages.push(message);
    }
}

impl Limits {
    fn allow(&self, spent: Usage, paid_before: Usage, elapsed: Duration) -> Result<(), Halt> {
        let tokens = |usage: Usage| usage.input_tokens + usage.output_tokens;
        let limits = [
            (
                spent.calls.saturating_sub(paid_before.calls) >= self.calls,
                format!("{} calls (--max-calls)", self.calls),
            ),
            (
                tokens(spent).saturating_sub(tokens(paid_before)) >= self.tokens,
                format!("{} tokens (--max-tokens)", self.tokens),
            ),
            (elapsed >= self.time, format!("{} minutes (--max-minutes)", self.time.as_secs() / 60)),
        ];
        limits.into_iter().find(|(is_reached, _)| *is_reached).map_or(Ok(()), |(_, limit)| Err(Halt::Limit(limit)))
    }
}
