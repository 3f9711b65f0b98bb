//! A model that answers at once, from a recording.

use crate::desk::Desk;
use serde_json::{Value, json};

pub const MODEL: &str = "--model replay:script.jsonl";

/// Each reply is a phase, and what the model says in it.
pub fn record(desk: &Desk, replies: &[(&str, Value)]) {
    let line = |(at, (phase, reply)): (usize, &(&str, Value))| {
        let index = replies[..at].iter().filter(|(earlier, _)| earlier == phase).count();
        format!("{}\n", json!({"version": 1, "phase": phase, "index": index, "reply": reply}))
    };
    desk.write("script.jsonl", String::from_iter(replies.iter().enumerate().map(line)));
}

/// `files` are the arguments of `write_file`.
pub fn writes(phase: &'static str, files: &[Value]) -> (&'static str, Value) {
    let writes = files.iter().map(|file| ("write_file", file.clone()));
    calls(phase, writes.chain((phase == "implement").then(|| ("verify", json!({})))))
}

pub fn approves() -> (&'static str, Value) {
    let verdicts = [json!({"id": "look", "verdict": "met", "why": "As seen."})];
    calls("review", [("report", json!({"verdicts": verdicts, "flaws": []}))])
}

pub fn file(path: &str, content: impl ToString) -> Value {
    json!({"path": path, "content": content.to_string()})
}

fn calls(phase: &'static str, calls: impl IntoIterator<Item = (&'static str, Value)>) -> (&'static str, Value) {
    let call = |(at, (name, arguments))| json!({"id": format!("{phase}{at}"), "name": name, "arguments": arguments});
    (phase, json!({"calls": Vec::from_iter(calls.into_iter().enumerate().map(call))}))
}
