//! What a stream's raw frames tell that genai's events do not.

use genai::chat::RawFrameRef;
use serde_json::Value;
use tokio::time::Instant;

/// OpenRouter's names for reasoning that is refused without its signature. The first is the default.
const SIGNED_FORMATS: [&str; 2] = ["anthropic-claude-v1", "google-gemini-v1"];
const TEXT: &str = "reasoning.text";

#[derive(Default)]
pub struct Frames {
    pub last: Option<Instant>,
    /// Servers that call it `reasoning` refuse to have it back as `reasoning_content`.
    pub has_reasoning_content: bool,
    /// Why Gemini would not read the prompt.
    pub block_reason: Option<String>,
    pub is_llama_cpp: bool,
    /// These two are of the chat protocol.
    pub finish_reason: Option<String>,
    pub usage: Option<genai::chat::Usage>,
    reasoning_details: Vec<Value>,
}

impl Frames {
    pub fn see(&mut self, frame: RawFrameRef) {
        self.last = Some(Instant::now());
        self.has_reasoning_content |= frame.data.contains("\"reasoning_content\"");
        self.is_llama_cpp |= frame.data.contains("\"timings\":");
        if frame.data.contains("\"finish_reason\"") || frame.data.contains("\"prompt_tokens\"") {
            let mut json = frame.json().unwrap_or_default();
            self.finish_reason =
                json["choices"][0]["finish_reason"].as_str().map(String::from).or(self.finish_reason.take());
            self.usage =
                json.get_mut("usage").and_then(|usage| serde_json::from_value(usage.take()).ok()).or(self.usage.take());
        }
        if frame.data.contains("\"blockReason\"") {
            let json = frame.json().unwrap_or_default();
            self.block_reason = json["promptFeedback"]["blockReason"].as_str().map(String::from);
        } else if frame.data.contains("\"reasoning_details\"") {
            let json = frame.json().unwrap_or_default();
            let details = json["choices"][0]["delta"]["reasoning_details"].as_array();
            details.into_iter().flatten().filter(|piece| piece.is_object()).for_each(|piece| self.add_detail(piece));
        }
    }

    /// OpenRouter's reasoning, less what it would refuse to have back.
    pub fn reasoning_details(&self) -> impl Iterator<Item = Value> {
        let needs_signature = |block: &Value| {
            block["type"] == TEXT && block["format"].as_str().is_none_or(|format| SIGNED_FORMATS.contains(&format))
        };
        self.reasoning_details.iter().filter(move |block| has(block, "signature") || !needs_signature(block)).cloned()
    }

    /// A block of text arrives in pieces, with its whole signature in the last.
    fn add_detail(&mut self, piece: &Value) {
        let continues = |block: &&mut Value| {
            let is_open = block["index"] == piece["index"] || (block["type"] == TEXT && !has(block, "signature"));
            is_open && block["type"] == piece["type"] && !has(piece, "data")
        };
        let Some(block) = self.reasoning_details.last_mut().filter(continues) else {
            return self.reasoning_details.push(piece.clone());
        };
        for field in ["text", "summary"] {
            if let Some(more) = piece[field].as_str() {
                block[field] = format!("{}{more}", block[field].as_str().unwrap_or_default()).into();
            }
        }
        for field in ["signature", "format"] {
            if has(piece, field) && !has(block, field) {
                block[field] = piece[field].clone();
            }
        }
    }
}

fn has(block: &Value, field: &str) -> bool {
    block[field].as_str().is_some_and(|text| !text.is_empty())
}
