//! What is said to a model and what it answers, in no provider's terms.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use std::collections::HashSet;
use std::ops::{Add, AddAssign};
use tokio_util::sync::CancellationToken;

/// In one reply. A model that writes more is stuck in a loop.
pub(crate) const MOST_CALLS: usize = 200;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// Names the step of the run. Recordings count replies within each phase.
    pub phase: String,
    pub system: String,
    /// Only ever append to these, so that providers can cache what came before.
    pub messages: Vec<Message>,
    pub tools: Vec<ToolSpec>,
    /// Ends a call in flight, or a wait between retries, at once.
    #[serde(skip)]
    pub cancel: CancellationToken,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Message {
    User {
        text: String,
        images: Vec<Image>,
    },
    Assistant(Reply),
    /// Each of a reply's calls needs one, before any other message.
    ToolResult {
        call_id: String,
        text: String,
    },
}

impl Message {
    pub fn user(text: impl Into<String>) -> Self {
        Self::User { text: text.into(), images: Vec::new() }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Image {
    pub mime: String,
    #[serde(serialize_with = "to_base64", deserialize_with = "from_base64")]
    pub bytes: Vec<u8>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ToolSpec {
    pub name: String,
    pub description: String,
    /// A JSON Schema of an object.
    pub schema: Value,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ToolCall {
    /// Unique within the conversation.
    pub id: String,
    pub name: String,
    /// Always an object, exactly as the model wrote it.
    pub arguments: Value,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Reply {
    pub text: String,
    /// Only calls that arrived whole.
    pub calls: Vec<ToolCall>,
    /// Part of the reply was lost: it hit an output limit, or a call was malformed.
    pub cut_off: bool,
    /// What was lost, in sentences for the model.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<String>,
    pub usage: Usage,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thoughts: Option<Thoughts>,
}

/// Reasoning that a provider wants back on later turns, and that any other would refuse.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Thoughts {
    pub model: String,
    pub parts: Vec<Thought>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Thought {
    Text(String),
    Signature(String),
    CallSignatures { call_id: String, signatures: Vec<String> },
    Block(Value),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    pub calls: u64,
    /// Cached tokens included.
    pub input_tokens: u64,
    /// Reasoning included.
    pub output_tokens: u64,
}

impl Request {
    /// The size of its text. A token is about four bytes.
    pub fn text_bytes(&self) -> usize {
        let tools = self.tools.iter().map(|tool| tool.description.len() + tool.schema.to_string().len());
        let messages = self.messages.iter().map(|message| match message {
            Message::User { text, .. } | Message::ToolResult { text, .. } => text.len(),
            Message::Assistant(reply) => {
                reply.text.len() + reply.calls.iter().map(|call| call.arguments.to_string().len()).sum::<usize>()
            }
        });
        self.system.len() + tools.chain(messages).sum::<usize>()
    }

    pub fn has_images(&self) -> bool {
        self.messages.iter().any(|message| matches!(message, Message::User { images, .. } if !images.is_empty()))
    }

    pub(crate) fn tool_called_by(&self, call_id: &str) -> &str {
        self.calls().find(|call| call.id == call_id).map_or("", |call| &call.name)
    }

    pub(crate) fn calls(&self) -> impl Iterator<Item = &ToolCall> {
        self.messages.iter().flat_map(|message| match message {
            Message::Assistant(reply) => reply.calls.as_slice(),
            _ => &[],
        })
    }
}

impl Reply {
    /// For a further call. Some servers give no ids, or start counting again in each chunk or turn.
    pub(crate) fn unique_id(&self, given: &str, request: &Request) -> String {
        let taken: HashSet<_> = request.calls().chain(&self.calls).map(|call| call.id.as_str()).collect();
        // A trailing number keeps the shape by which genai knows an id that it made up for Gemini.
        let stem = if given.is_empty() { "call_" } else { given };
        let mut candidates = [given.to_owned()].into_iter().chain((0..).map(|number| format!("{stem}{number}")));
        candidates.find(|id| !id.is_empty() && !taken.contains(id.as_str())).expect("the numbers do not end")
    }

    /// Whether it has room for no more calls, which it then says.
    pub(crate) fn refuses_more_calls(&mut self) -> bool {
        let is_full = self.calls.len() + self.faults.len() >= MOST_CALLS;
        if is_full {
            self.lose(format!("The calls after the first {MOST_CALLS} were dropped."));
        }
        is_full
    }

    pub(crate) fn lose(&mut self, fault: impl Into<String>) {
        self.cut_off = true;
        self.faults.push(fault.into());
    }
}

impl Add for Usage {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            calls: self.calls.saturating_add(other.calls),
            input_tokens: self.input_tokens.saturating_add(other.input_tokens),
            output_tokens: self.output_tokens.saturating_add(other.output_tokens),
        }
    }
}

impl AddAssign for Usage {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl std::iter::Sum for Usage {
    fn sum<Items: Iterator<Item = Self>>(items: Items) -> Self {
        items.fold(Self::default(), Add::add)
    }
}

fn to_base64<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&BASE64_STANDARD.encode(bytes))
}

fn from_base64<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
    BASE64_STANDARD.decode(String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}
