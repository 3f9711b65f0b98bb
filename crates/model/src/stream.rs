//! One streamed attempt, bounded in silence and in size.

use crate::conversation::MOST_CALLS;
use crate::failure::{Failure, Kind};
use crate::frames::Frames;
use crate::live::Settings;
use crate::provider::{Protocol, Target};
use crate::unmarked::Unmarked;
use crate::{Reply, Request, Thought, Thoughts, ToolCall, Usage, local, ollama, outgoing};
use futures_util::{Stream, StreamExt, TryStreamExt};
use genai::chat::{ChatOptions, ChatStreamEvent, ContentPart, StopReason, StreamEnd};
use genai::resolver::{AuthData, Endpoint};
use genai::{ModelIden, ServiceTarget};
use serde_json::{Value, json};
use std::collections::HashMap;
use std::pin::pin;
use std::sync::{Arc, Mutex};
use tokio::time::{Instant, timeout_at};

/// About 128,000 tokens: the most that any provider writes on purpose.
const RUNAWAY_BYTES: usize = 512 * 1024;

async fn genai_events(
    http: &reqwest::Client,
    target: &Target,
    request: &Request,
    options: ChatOptions,
) -> Result<impl Stream<Item = Result<ChatStreamEvent, Failure>>, Failure> {
    let service = ServiceTarget {
        endpoint: Endpoint::from_owned(target.url.as_str()),
        // Always given, so that genai never looks for a key in the environment.
        auth: AuthData::from_single(target.key.reveal().unwrap_or("none")),
        model: ModelIden::new(target.adapter(), target.model.as_str()),
    };
    let failure = |error| Failure::of(error, request);
    let client = genai::Client::builder().with_reqwest(http.clone()).build().map_err(failure)?;
    let response = client.exec_chat_stream(service, outgoing::chat(target, request), Some(&options)).await;
    Ok(response.map_err(failure)?.stream.map_err(failure))
}

pub async fn attempt(
    http: &reqwest::Client,
    target: &Target,
    settings: &Settings,
    request: &Request,
    options: ChatOptions,
) -> Result<Reply, Failure> {
    if target.protocol() == Protocol::Ollama && request.has_images() {
        local::ensure_vision(http, target).await?;
    }
    let frames = Arc::new(Mutex::new(Frames::default()));
    let watched = frames.clone();
    let options = options.with_raw_frame_fn(move |_, frame| watched.lock().expect("no panic holds it").see(frame.data));
    let flood = frames.lock().expect("no panic holds it").flood.clone();
    let mut stream = pin!(match target.protocol() {
        Protocol::Ollama => ollama::events(http, target, settings, request).left_stream(),
        _ => genai_events(http, target, request, options).await?.right_stream(),
    });

    // These send a tool call only once it is whole, and OpenAI's newest models think in silence.
    let pauses_long = matches!(target.protocol(), Protocol::Gemini | Protocol::Ollama | Protocol::Responses);
    let mut progress_at = Instant::now();
    let (mut text_bytes, mut call_bytes) = (0, HashMap::new());
    let mut unmarked = Unmarked::default();
    let end = loop {
        let bytes = text_bytes + call_bytes.values().sum::<usize>();
        if bytes > RUNAWAY_BYTES || call_bytes.len() > 10 * MOST_CALLS || flood.is_cancelled() {
            let mut reply = Reply { usage: usage(None, request, bytes), ..Reply::default() };
            reply.lose("The reply ran on without end, and all of it was dropped.");
            return Ok(reply);
        }
        let limit = if bytes == 0 || pauses_long { settings.first_byte } else { settings.silence };
        let heard_at = frames.lock().expect("no panic holds it").last.map_or(progress_at, Instant::from_std);
        // Keep-alives put off the limit, but not for ever.
        let deadline = (heard_at + limit).min(progress_at + settings.first_byte * 2);
        if deadline <= Instant::now() {
            let kind = if bytes == 0 { Kind::Final } else { Kind::Stalled };
            return Err(Failure::new(
                kind,
                format!("it wrote nothing for {} seconds", progress_at.elapsed().as_secs()),
            ));
        }
        let Ok(Some(event)) = timeout_at(deadline, flood.run_until_cancelled(stream.next())).await else { continue };
        if let Some(reason) = &frames.lock().expect("no panic holds it").block_reason {
            return Err(declined(reason));
        }
        match event.transpose()?.inspect(|event| unmarked.see(event)) {
            Some(ChatStreamEvent::Chunk(chunk) | ChatStreamEvent::ReasoningChunk(chunk)) => {
                text_bytes += chunk.content.len()
            }
            Some(ChatStreamEvent::ToolCallChunk(chunk)) => match &chunk.tool_call.fn_arguments {
                // A call that streams is given again each time, as far as it has come.
                Value::String(so_far) => drop(call_bytes.insert(chunk.tool_call.call_id, so_far.len() + 1)),
                whole => text_bytes += whole.to_string().len(),
            },
            Some(ChatStreamEvent::End(end)) => break Some((end, bytes)),
            Some(_) => {}
            None => break unmarked.end(&frames.lock().expect("no panic holds it")).map(|end| (end, bytes)),
        }
        if text_bytes + call_bytes.values().sum::<usize>() != bytes {
            progress_at = Instant::now();
        }
    };

    let frames = std::mem::take(&mut *frames.lock().expect("no panic holds it"));
    // genai makes up an end for some protocols when the connection just closes. A real one has a reason.
    let end = end.filter(|(end, _)| end.captured_stop_reason.is_some() || target.protocol() == Protocol::Chat);
    let (end, bytes) = end.ok_or_else(|| Failure::passing("its reply broke off before the end"))?;
    if target.protocol() == Protocol::Ollama {
        local::ensure_prompt_fitted(http, target, request).await?;
    } else if frames.is_llama_cpp && !request.tools.is_empty() && call_bytes.is_empty() {
        local::ensure_tools_were_shown(http, target).await?;
    }
    reply_of(end, frames, target, request, bytes)
}

fn reply_of(
    end: StreamEnd,
    frames: Frames,
    target: &Target,
    request: &Request,
    bytes: usize,
) -> Result<Reply, Failure> {
    let mut reply = Reply { usage: usage(end.captured_usage, request, bytes), ..Reply::default() };
    let mut thoughts: Vec<_> = frames.reasoning_details().map(Thought::Block).collect();
    // DeepSeek wants the field back even from a turn in which it was empty.
    let reasoning = end.captured_reasoning_content.or_else(|| (target.provider.name == "deepseek").then(String::new));
    thoughts.extend(reasoning.filter(|_| frames.has_reasoning_content).map(Thought::Text));
    let mut calls = Vec::new();
    for part in end.captured_content.into_iter().flatten() {
        match part {
            ContentPart::Text(text) => reply.text += &text,
            ContentPart::ToolCall(call) => calls.push(call),
            ContentPart::ReasoningContent(text) => thoughts.push(Thought::Text(text)),
            ContentPart::ThoughtSignature(signature) => thoughts.push(Thought::Signature(signature)),
            ContentPart::Custom(custom) => thoughts.push(Thought::Block(custom.data)),
            ContentPart::Binary(_) | ContentPart::ToolResponse(_) => {}
        }
    }

    match end.captured_stop_reason {
        Some(StopReason::ContentFilter(reason)) => return Err(declined(&reason)),
        // Dropped even if it parses, since some servers close the JSON of a call that they cut.
        Some(StopReason::MaxTokens(_)) => reply.lose(match calls.pop() {
            Some(call) => {
                format!("The reply hit the output limit, so its last call, to {}, was dropped.", call.fn_name)
            }
            None => "The reply hit the output limit.".to_owned(),
        }),
        Some(StopReason::Other(reason)) if ["MALFORMED_FUNCTION_CALL", "UNEXPECTED_TOOL_CALL"].contains(&&*reason) => {
            reply.lose("A tool call was malformed.")
        }
        Some(StopReason::Other(reason))
            if ["error", "failed", "abort", "insufficient_system_resource"].contains(&&*reason) =>
        {
            return Err(Failure::passing(format!("its reply broke off ({reason})")));
        }
        Some(StopReason::ToolCall(_)) if calls.is_empty() => reply.lose("A tool call was announced, but none arrived."),
        _ => {}
    }

    for (index, call) in calls.iter().enumerate() {
        if reply.refuses_more_calls() {
            break;
        }
        let arguments = match &call.fn_arguments {
            Value::Object(_) => call.fn_arguments.clone(),
            // Where a server counts calls from 1, genai fills place 0 with a copy of the first piece.
            Value::String(_) if calls.get(index + 1).is_some_and(|next| next.call_id == call.call_id) => continue,
            Value::String(text) if text.is_empty() && !needs_arguments(request, &call.fn_name) => json!({}),
            Value::Null => json!({}),
            _ => {
                reply.lose(format!(
                    "A call to {} was dropped: its arguments were not a whole JSON object.",
                    call.fn_name
                ));
                continue;
            }
        };
        let id = reply.unique_id(&call.call_id, request);
        let signatures = call.thought_signatures.clone();
        thoughts.extend(signatures.map(|signatures| Thought::CallSignatures { call_id: id.clone(), signatures }));
        reply.calls.push(ToolCall { id, name: call.fn_name.clone(), arguments });
    }
    reply.thoughts = (!thoughts.is_empty()).then(|| Thoughts { model: target.name(), parts: thoughts });
    Ok(reply)
}

fn declined(reason: &str) -> Failure {
    Failure::new(Kind::Final, format!("it declined to answer ({reason})"))
}

fn needs_arguments(request: &Request, name: &str) -> bool {
    request.tools.iter().any(|tool| tool.name == name && tool.schema["required"].get(0).is_some())
}

/// Estimated where the server reports none, so that a limit on tokens still holds.
fn usage(reported: Option<genai::chat::Usage>, request: &Request, reply_bytes: usize) -> Usage {
    let reported = reported.unwrap_or_default();
    let count = |tokens: Option<i32>, bytes: usize| {
        tokens.and_then(|tokens| tokens.try_into().ok()).unwrap_or(bytes.div_ceil(4) as u64)
    };
    Usage {
        calls: 1,
        input_tokens: count(reported.prompt_tokens, request.text_bytes()),
        output_tokens: count(reported.completion_tokens, reply_bytes),
    }
}
