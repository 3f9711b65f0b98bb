//! Tool calls as plain text, for endpoints that have none. Strings are raw, so code needs no escaping.

use crate::{Message, Reply, Request, ToolCall};
use serde_json::{Map, Value};

const INSTRUCTIONS: &str = r#"# Tools

To use a tool, write a block like this. You may write several; the results come in the next message.

<tool name="TOOL">
<arg name="ARGUMENT">value</arg>
<arg name="ANOTHER">
a value of
several lines
</arg>
</tool>

Write a string as it is, with no quotes and no escaping. Write any other value as JSON.
"#;

/// The same conversation with no tools, calls or results in it but as text.
pub fn rewrite(request: &Request) -> Request {
    let mut system = request.system.clone();
    if !request.tools.is_empty() {
        system += &format!("\n\n{INSTRUCTIONS}");
    }
    for tool in &request.tools {
        system += &format!("\n## {}\n{}\nArguments: {}\n", tool.name, tool.description, tool.schema);
    }
    let mut messages = Vec::new();
    for message in &request.messages {
        let (text, images) = match message {
            Message::Assistant(reply) => {
                let blocks: String = reply.calls.iter().map(block_of).collect();
                let text = format!("{}{blocks}", reply.text).trim().to_owned();
                messages.push(Message::Assistant(Reply { text, calls: Vec::new(), ..reply.clone() }));
                continue;
            }
            Message::ToolResult { call_id, text } => {
                let name = request.tool_called_by(call_id);
                (format!("<result name=\"{name}\">\n{text}\n</result>"), Vec::new())
            }
            Message::User { text, images } => (text.clone(), images.clone()),
        };
        // Many chat templates insist that the two sides take turns.
        if let Some(Message::User { text: earlier, images: shown }) = messages.last_mut() {
            *earlier += &format!("\n\n{text}");
            shown.extend(images);
        } else {
            messages.push(Message::User { text, images });
        }
    }
    Request { phase: request.phase.clone(), system, messages, tools: Vec::new(), cancel: request.cancel.clone() }
}

fn block_of(call: &ToolCall) -> String {
    let arguments = call.arguments.as_object().into_iter().flatten().map(|(name, value)| match value {
        Value::String(text) if text.contains('\n') => format!("<arg name=\"{name}\">\n{text}\n</arg>\n"),
        Value::String(text) => format!("<arg name=\"{name}\">{text}</arg>\n"),
        other => format!("<arg name=\"{name}\">{other}</arg>\n"),
    });
    format!("\n<tool name=\"{}\">\n{}</tool>", call.name, arguments.collect::<String>())
}

/// Moves the calls in a reply's text to its `calls`. Also reads `<tool_call>` JSON that a server failed to parse.
pub fn read_calls(reply: &mut Reply, request: &Request) {
    let text = std::mem::take(&mut reply.text);
    let mut rest = text.as_str();
    let forms = [("<tool name=\"", "</tool>"), ("<tool_call>", "</tool_call>")];
    while let Some((at, open, close)) =
        forms.iter().filter_map(|&(open, close)| Some((rest.find(open)?, open, close))).min()
    {
        reply.text += &rest[..at];
        if reply.refuses_more_calls() {
            rest = "";
            break;
        }
        let Some((body, after)) = rest[at + open.len()..].split_once(close) else {
            reply.lose(format!("A tool call was dropped: it has no closing {close}."));
            rest = "";
            break;
        };
        match if close == "</tool>" { tagged_call(body, request) } else { json_call(body) } {
            Some((name, arguments)) => reply.calls.push(ToolCall { id: reply.unique_id("", request), name, arguments }),
            None => reply.lose("A tool call was dropped: it was not in the form that the tools take."),
        }
        rest = after;
    }
    reply.text += rest;
    if reply.text != text {
        reply.text = reply.text.trim().to_owned();
    }
}

fn json_call(body: &str) -> Option<(String, Value)> {
    let call: Value = serde_json::from_str(body).ok()?;
    Some((call["name"].as_str()?.to_owned(), call["arguments"].as_object()?.clone().into()))
}

fn tagged_call(body: &str, request: &Request) -> Option<(String, Value)> {
    let (name, mut rest) = body.split_once("\">")?;
    if let Ok(object) = serde_json::from_str::<Map<_, _>>(rest) {
        return Some((name.to_owned(), object.into()));
    }
    let schema = request.tools.iter().find(|tool| tool.name == name).map_or(&Value::Null, |tool| &tool.schema);
    let mut arguments = Map::new();
    while !rest.trim().is_empty() {
        let (key, after_key) = rest.trim_start().strip_prefix("<arg name=\"")?.split_once("\">")?;
        let (raw, after) = after_key.split_once("</arg>")?;
        // An argument that was never closed has swallowed the next one.
        if raw.contains("<arg name=\"") {
            return None;
        }
        let raw = raw.strip_prefix('\n').map_or(raw, |lines| lines.strip_suffix('\n').unwrap_or(lines));
        let kind = &schema["properties"][key]["type"];
        let value = if kind == "string" || kind.as_array().is_some_and(|kinds| kinds.contains(&"string".into())) {
            raw.into()
        } else {
            serde_json::from_str(raw).ok().or_else(|| kind.is_null().then(|| raw.into()))?
        };
        arguments.insert(key.to_owned(), value);
        rest = after;
    }
    Some((name.to_owned(), arguments.into()))
}
