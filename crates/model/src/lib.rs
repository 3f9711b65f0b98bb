//! Calls to language models: retries, usage, record and replay.

mod config;
mod conversation;
mod failure;
mod file;
mod frames;
mod live;
mod local;
mod ollama;
mod outgoing;
mod provider;
mod recording;
mod secret;
mod setup;
mod stream;
mod text_tools;
mod unmarked;

use std::sync::Arc;

pub use config::{configured, configured_from};
pub use conversation::{Image, Message, Reply, Request, Thought, Thoughts, ToolCall, ToolSpec, Usage};
pub use recording::{Recorder, Replay};
pub use secret::Secret;
pub use setup::{Connection, Description, Entry, ProviderHint, Setup};
pub use text_tools::rewrite as with_tools_as_text;

pub trait Model: Send + Sync {
    /// Such as `anthropic:claude-sonnet-4-5`.
    fn name(&self) -> String;

    /// Blocks until the reply has ended. Faults that may pass have been retried already.
    fn complete(&self, request: &Request) -> Result<Reply, ModelError>;
}

#[derive(Clone)]
pub struct Models {
    pub main: Arc<dyn Model>,
    /// For classification and design. It is `main` unless the user chose another.
    pub reasoning: Arc<dyn Model>,
}

impl Models {
    pub fn single(model: Arc<dyn Model>) -> Self {
        Self { main: model.clone(), reasoning: model }
    }
}

/// No message holds a key.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ModelError {
    /// Only the user can mend it: a setting, a key, a model's name or an empty account.
    #[error("{0}")]
    Configuration(String),
    /// A shorter request may work.
    #[error("the request is too long for the model: {0}")]
    ContextTooLong(String),
    /// The request may work without its images.
    #[error("the model cannot see images: {0}")]
    NoVision(String),
    #[error("{0}")]
    Failed(String),
    /// The request's token was cancelled.
    #[error("the call to the model was cancelled")]
    Cancelled,
}
