//! A chat stream that gives its finish reason and closes with no `[DONE]`, as that of `transformers serve` does.
//! genai drops what it has gathered from such a stream, so it is gathered here too.

use crate::frames::Frames;
use genai::chat::{ChatStreamEvent, ContentPart, MessageContent, StreamEnd, ToolCall};

#[derive(Default)]
pub struct Unmarked {
    text: String,
    reasoning: Option<String>,
    calls: Vec<ToolCall>,
}

impl Unmarked {
    pub fn see(&mut self, event: &ChatStreamEvent) {
        match event {
            ChatStreamEvent::Chunk(chunk) => self.text += &chunk.content,
            ChatStreamEvent::ReasoningChunk(chunk) => *self.reasoning.get_or_insert_default() += &chunk.content,
            ChatStreamEvent::ToolCallChunk(chunk) => {
                match self.calls.iter_mut().find(|call| call.call_id == chunk.tool_call.call_id) {
                    Some(so_far) => *so_far = chunk.tool_call.clone(),
                    None => self.calls.push(chunk.tool_call.clone()),
                }
            }
            _ => {}
        }
    }

    /// None if the stream closed before it gave a finish reason.
    pub fn end(self, frames: &Frames) -> Option<StreamEnd> {
        let calls = self.calls.into_iter().map(|call| {
            let parsed = call.fn_arguments.as_str().and_then(|text| serde_json::from_str(text).ok());
            ContentPart::ToolCall(ToolCall { fn_arguments: parsed.unwrap_or(call.fn_arguments), ..call })
        });
        let parts: Vec<_> = [ContentPart::Text(self.text)].into_iter().chain(calls).collect();
        Some(StreamEnd {
            captured_stop_reason: Some(frames.finish_reason.clone()?.into()),
            captured_usage: frames.usage.clone().and_then(|usage| serde_json::from_value(usage).ok()),
            captured_content: Some(MessageContent::from_parts(parts)),
            captured_reasoning_content: self.reasoning,
            ..StreamEnd::default()
        })
    }
}
