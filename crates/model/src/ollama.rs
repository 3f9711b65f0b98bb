//! Ollama's own protocol. genai's adapter can neither return a model's thinking nor size the context.

use crate::failure::Failure;
use crate::live::Settings;
use crate::provider::Target;
use crate::{Message, Request, Thought, local, outgoing};
use base64::prelude::{BASE64_STANDARD, Engine};
use futures_util::{Stream, TryFutureExt, stream};
use genai::chat::{ChatStreamEvent, ContentPart, StreamChunk, StreamEnd, ToolCall, Usage};
use reqwest::{Response, header};
use serde_json::{Value, json};

/// Ollama's default is 4096 tokens on most machines, which holds no game. Each change of size reloads the model.
const SMALL_CONTEXT: u32 = 32_768;
const LARGE_CONTEXT: u32 = 65_536;
const ROOM_FOR_REPLY: usize = 12_000;
const LONGEST_LINE: usize = 4 << 20;

/// The reply as genai would stream it. Only the size of a chunk matters; the end holds everything.
pub fn events(
    http: &reqwest::Client,
    target: &Target,
    settings: &Settings,
    request: &Request,
) -> impl Stream<Item = Result<ChatStreamEvent, Failure>> {
    let mut post = http.post(format!("{}api/chat", target.url)).header(header::CONTENT_TYPE, "application/json");
    if let Some(key) = target.key.reveal() {
        post = post.bearer_auth(key);
    }
    let open = async move {
        let response = post.body(body(target, settings, request).to_string()).send().await.map_err(broken)?;
        if !response.status().is_success() {
            let (status, headers) = (response.status().as_u16(), response.headers().clone());
            let text = local::start_of(response).await;
            return Err(Failure::of_answer(Some(status), &text, Some(&headers), request));
        }
        let reader =
            Reader { response, unread: Vec::new(), text: String::new(), thinking: String::new(), calls: Vec::new() };
        Ok(stream::try_unfold(reader, async move |mut reader: Reader| {
            let Some(line) = reader.line().await? else { return Ok(None) };
            Ok(Some((reader.event(&line, request)?, reader)))
        }))
    };
    open.try_flatten_stream()
}

fn body(target: &Target, settings: &Settings, request: &Request) -> Value {
    let system = (!request.system.is_empty()).then(|| json!({ "role": "system", "content": request.system }));
    let messages = system.into_iter().chain(request.messages.iter().map(|it| message(target, request, it)));
    let tools = request.tools.iter().map(|tool| {
        let function = json!({ "name": tool.name, "description": tool.description, "parameters": tool.schema });
        json!({ "type": "function", "function": function })
    });
    let is_small = request.text_bytes() / 3 + ROOM_FOR_REPLY <= SMALL_CONTEXT as usize;
    let context = settings.ollama_context.unwrap_or(if is_small { SMALL_CONTEXT } else { LARGE_CONTEXT });
    let mut body = json!({
        "model": target.model, "messages": Vec::from_iter(messages), "tools": Vec::from_iter(tools),
        "options": { "num_ctx": context },
        // Otherwise it drops what does not fit, and says nothing.
        "truncate": false, "shift": false,
    });
    if let Some(limit) = settings.max_output_tokens {
        body["options"]["num_predict"] = limit.into();
    }
    body
}

fn message(target: &Target, request: &Request, message: &Message) -> Value {
    match message {
        Message::User { text, images } => {
            let images = Vec::from_iter(images.iter().map(|image| BASE64_STANDARD.encode(&image.bytes)));
            json!({ "role": "user", "content": text, "images": images })
        }
        Message::Assistant(reply) => {
            let thoughts = outgoing::own_thoughts(target, reply).iter();
            let thinking: String =
                thoughts.filter_map(|it| if let Thought::Text(text) = it { Some(&**text) } else { None }).collect();
            let calls = reply.calls.iter();
            let calls = calls
                .map(|call| json!({ "id": call.id, "function": { "name": call.name, "arguments": call.arguments } }));
            json!({ "role": "assistant", "content": reply.text, "thinking": thinking, "tool_calls": Vec::from_iter(calls) })
        }
        Message::ToolResult { call_id, text } => {
            json!({ "role": "tool", "content": text, "tool_name": request.tool_called_by(call_id), "tool_call_id": call_id })
        }
    }
}

struct Reader {
    response: Response,
    unread: Vec<u8>,
    text: String,
    thinking: String,
    calls: Vec<ContentPart>,
}

impl Reader {
    async fn line(&mut self) -> Result<Option<String>, Failure> {
        loop {
            if let Some(end) = self.unread.iter().position(|byte| *byte == b'\n') {
                let line: Vec<_> = self.unread.drain(..=end).collect();
                if line.trim_ascii().is_empty() {
                    continue;
                }
                return Ok(Some(String::from_utf8_lossy(&line).into_owned()));
            }
            match self.response.chunk().await.map_err(broken)? {
                _ if self.unread.len() > LONGEST_LINE => return Err(Failure::garbled()),
                Some(chunk) => self.unread.extend(chunk),
                None if self.unread.is_empty() => return Ok(None),
                None => self.unread.push(b'\n'),
            }
        }
    }

    fn event(&mut self, line: &str, request: &Request) -> Result<ChatStreamEvent, Failure> {
        let frame: Value = serde_json::from_str(line).map_err(|_| Failure::garbled())?;
        if frame.get("error").is_some() {
            return Err(Failure::of_answer(None, line, None, request));
        }
        let string = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let (text, thinking) = (string(&frame["message"]["content"]), string(&frame["message"]["thinking"]));
        self.text += &text;
        self.thinking += &thinking;
        let mut content = text + &thinking;
        for call in frame["message"]["tool_calls"].as_array().into_iter().flatten() {
            content += &call.to_string();
            self.calls.push(ContentPart::ToolCall(ToolCall {
                call_id: string(&call["id"]),
                fn_name: string(&call["function"]["name"]),
                fn_arguments: call["function"]["arguments"].clone(),
                thought_signatures: None,
            }));
        }
        if frame["done"] != true {
            return Ok(ChatStreamEvent::Chunk(StreamChunk { content }));
        }
        let thinking = (!self.thinking.is_empty()).then(|| ContentPart::ReasoningContent(self.thinking.clone()));
        let parts = thinking.into_iter().chain([ContentPart::from_text(&self.text)]).chain(self.calls.drain(..));
        let count = |field: &str| frame[field].as_i64().and_then(|tokens| tokens.try_into().ok());
        let usage = Usage {
            prompt_tokens: count("prompt_eval_count"),
            completion_tokens: count("eval_count"),
            ..Usage::default()
        };
        Ok(ChatStreamEvent::End(StreamEnd {
            captured_usage: Some(usage),
            captured_stop_reason: Some(string(&frame["done_reason"]).into()),
            captured_content: Some(Vec::from_iter(parts).into()),
            ..StreamEnd::default()
        }))
    }
}

fn broken(error: reqwest::Error) -> Failure {
    Failure::of_connection(&error.without_url())
}
