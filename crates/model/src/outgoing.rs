//! Turns a request into genai's terms.

use crate::provider::{Protocol, Target};
use crate::{Message, Reply, Request, Thought};
use base64::prelude::{BASE64_STANDARD, Engine};
use genai::chat::{
    CacheControl, ChatMessage, ChatOptions, ChatRequest, ChatRole, ContentPart, ReasoningEffort, Tool, ToolCall,
    ToolResponse,
};
use serde_json::json;

/// Several providers refuse a message with nothing in it.
const EMPTY: &str = "(empty)";

/// What an endpoint turned out not to take.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Quirks {
    pub no_tools: bool,
    pub no_system: bool,
    pub no_stream_options: bool,
    pub no_max_tokens: bool,
}

/// No temperature and no output limit unless the user set one: reasoning models refuse what the others expect.
pub fn options(target: &Target, max_output_tokens: Option<u32>, quirks: Quirks) -> ChatOptions {
    let protocol = target.protocol();
    let mut options = ChatOptions::default()
        .with_capture_content(true)
        .with_capture_tool_calls(true)
        .with_capture_usage(!quirks.no_stream_options)
        // For Gemini this would ask for thought summaries, which not all of its models give. Signatures come anyway.
        .with_capture_reasoning_content(protocol != Protocol::Gemini);
    if matches!(protocol, Protocol::Chat | Protocol::Responses) {
        // This sends nothing, but stops genai from reading `qwen-max` as `qwen` at maximum effort.
        options = options.with_reasoning_effort(ReasoningEffort::Budget(0));
    }
    if protocol == Protocol::Responses {
        // In place of genai's request for summaries, which OpenAI gives only to verified organisations.
        options = options.with_extra_body(json!({ "reasoning": {} }));
    }
    match max_output_tokens {
        Some(limit) if quirks.no_max_tokens => options.with_extra_body(json!({ "max_completion_tokens": limit })),
        Some(limit) => options.with_max_tokens(limit),
        None => options,
    }
}

pub fn chat(target: &Target, request: &Request) -> ChatRequest {
    let protocol = target.protocol();
    let mut messages = Vec::new();
    if !request.system.is_empty() {
        messages.push(ChatMessage::system(request.system.as_str()));
    }
    for message in &request.messages {
        match message {
            Message::User { text, images } => {
                let images = images.iter().map(|image| {
                    ContentPart::from_binary_base64(&image.mime, BASE64_STANDARD.encode(&image.bytes), None)
                });
                let parts: Vec<_> = [ContentPart::from_text(or_empty(text))].into_iter().chain(images).collect();
                messages.push(ChatMessage::user(parts));
            }
            Message::Assistant(reply) => messages.push(ChatMessage::assistant(assistant_parts(target, reply))),
            Message::ToolResult { call_id, text } => {
                let result = ContentPart::ToolResponse(ToolResponse::new(call_id, or_empty(text)));
                match messages.last_mut() {
                    // Anthropic wants a turn's results in one message.
                    Some(last) if last.role == ChatRole::Tool => last.content.push(result),
                    _ => messages.push(ChatMessage::tool(vec![result])),
                }
            }
        }
    }
    if protocol == Protocol::Anthropic || target.is_openai_itself() {
        mark_for_cache(&mut messages);
    }

    let tools = request.tools.iter().map(|spec| {
        let mut tool =
            Tool::new(spec.name.as_str()).with_description(&spec.description).with_schema(spec.schema.clone());
        // Otherwise Anthropic is silent until a whole file has been written.
        tool.eager_input_streaming = (target.url.host_str() == Some("api.anthropic.com")).then_some(true);
        tool
    });
    let mut chat = ChatRequest::new(messages);
    chat.tools = (!request.tools.is_empty()).then(|| tools.collect());
    chat
}

/// Marks the start that all requests share, the end of the last request and the end of this one. Anthropic allows four.
fn mark_for_cache(messages: &mut [ChatMessage]) {
    let last_reply = messages.iter().rposition(|message| message.role == ChatRole::Assistant);
    let marks = [Some(0), last_reply.and_then(|index| index.checked_sub(1)), messages.len().checked_sub(1)];
    for index in marks.into_iter().flatten() {
        if let Some(message) = messages.get_mut(index) {
            message.options = Some(CacheControl::Ephemeral.into());
        }
    }
}

/// The same request with its system prompt at the start of the first message.
pub fn without_system(request: &Request) -> Request {
    let mut request = request.clone();
    if let Some(Message::User { text, .. }) = request.messages.first_mut() {
        *text = format!("{}\n\n{text}", std::mem::take(&mut request.system));
    }
    request
}

/// Any model but the one that wrote them would refuse them.
pub fn own_thoughts<'a>(target: &Target, reply: &'a Reply) -> &'a [Thought] {
    reply.thoughts.as_ref().filter(|thoughts| thoughts.model == target.name()).map_or(&[], |thoughts| &thoughts.parts)
}

fn assistant_parts(target: &Target, reply: &Reply) -> Vec<ContentPart> {
    let thoughts = own_thoughts(target, reply);
    let mut parts: Vec<_> = thoughts
        .iter()
        .filter_map(|thought| match thought {
            Thought::Text(text) => Some(ContentPart::ReasoningContent(text.clone())),
            Thought::Signature(signature) => Some(ContentPart::ThoughtSignature(signature.clone())),
            Thought::Block(block) => Some(ContentPart::from_custom(block.clone(), None)),
            Thought::CallSignatures { .. } => None,
        })
        .collect();
    if !reply.text.trim().is_empty() || reply.calls.is_empty() {
        parts.push(ContentPart::from_text(or_empty(&reply.text)));
    }
    parts.extend(reply.calls.iter().map(|call| {
        ContentPart::ToolCall(ToolCall {
            call_id: call.id.clone(),
            fn_name: call.name.clone(),
            fn_arguments: call.arguments.clone(),
            thought_signatures: thoughts.iter().find_map(|thought| match thought {
                Thought::CallSignatures { call_id, signatures } if *call_id == call.id => Some(signatures.clone()),
                _ => None,
            }),
        })
    }));
    parts
}

fn or_empty(text: &str) -> &str {
    if text.trim().is_empty() { EMPTY } else { text }
}
