//! What a stream's raw frames tell that genai's events do not.

use serde_json::Value;
use std::time::Instant;
use tokio_util::sync::CancellationToken;

/// OpenRouter's names for reasoning that is refused without its signature. The first is the default.
const SIGNED_FORMATS: [&str; 2] = ["anthropic-claude-v1", "google-gemini-v1"];
const TEXT: &str = "reasoning.text";
/// The longest reply, a token to a frame, takes half of this.
const MOST_BYTES: usize = 128 << 20;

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
    pub usage: Option<Value>,
    /// Cancelled when there are too many. Frames that hold no text make no event, and so nothing else would notice.
    pub flood: CancellationToken,
    bytes: usize,
    reasoning_details: Vec<Value>,
}

impl Frames {
    pub fn see(&mut self, frame: &str) {
        self.last = Some(Instant::now());
        self.bytes += frame.len();
        if self.bytes > MOST_BYTES {
            return self.flood.cancel();
        }
        self.has_reasoning_content |= frame.contains("\"reasoning_content\"");
        self.is_llama_cpp |= frame.contains("\"timings\":");
        let fields = ["\"finish_reason\"", "\"prompt_tokens\"", "\"blockReason\"", "\"reasoning_details\""];
        if !fields.iter().any(|field| frame.contains(field)) {
            return;
        }
        let json: Value = serde_json::from_str(frame).unwrap_or_default();
        let text = |value: &Value| value.as_str().map(String::from);
        self.finish_reason = text(&json["choices"][0]["finish_reason"]).or(self.finish_reason.take());
        self.usage = json.get("usage").filter(|usage| usage.is_object()).cloned().or(self.usage.take());
        self.block_reason = text(&json["promptFeedback"]["blockReason"]).or(self.block_reason.take());
        let details = json["choices"][0]["delta"]["reasoning_details"].as_array();
        details.into_iter().flatten().filter(|piece| piece.is_object()).for_each(|piece| self.add_detail(piece));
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
                match &mut block[field] {
                    Value::String(so_far) => *so_far += more,
                    other => *other = more.into(),
                }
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
