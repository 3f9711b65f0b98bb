use crate::server::{Answer, Seen, Server, call_delta};
use crate::*;
use serde_json::Value;

const USAGE: Usage = Usage { calls: 1, input_tokens: 30, output_tokens: 7 };

/// Two turns, with the first reply saved and loaded between them. Gives that reply and the second request.
fn two_turns(name: &str, answers: &[Answer]) -> (Reply, Seen) {
    let server = Server::start([answers, answers].concat());
    let model = model_at(&server.url, name, &[("OPENGAME_RETRIES", "0")]);
    let reply = serde_json::from_value(json!(model.complete(&request()).unwrap())).unwrap();
    model.complete(&follow_up(&reply)).unwrap();
    (reply, server.seen().swap_remove(answers.len()))
}

fn paths(reply: &Reply) -> Vec<&str> {
    reply.calls.iter().map(|call| call.arguments["path"].as_str().unwrap()).collect()
}

fn anthropic(blocks: &[(Value, Value)], stop: &str) -> Answer {
    let usage = json!({ "input_tokens": 10, "cache_read_input_tokens": 20 });
    let mut events = vec![json!({ "type": "message_start", "message": { "usage": usage } })];
    for (block, delta) in blocks {
        events.push(json!({ "type": "content_block_start", "content_block": block }));
        events.push(json!({ "type": "content_block_delta", "delta": delta }));
        events.push(json!({ "type": "content_block_stop" }));
    }
    events.push(json!({ "type": "message_delta", "delta": { "stop_reason": stop }, "usage": { "output_tokens": 7 } }));
    events.push(json!({ "type": "message_stop" }));
    Answer::events(&events)
}

fn tool_use(id: &str, input: &str) -> (Value, Value) {
    (json!({ "type": "tool_use", "id": id, "name": "write" }), json!({ "partial_json": input }))
}

pub fn gemini(parts: Value, finish: Option<&str>) -> Value {
    let usage = json!({ "promptTokenCount": 30, "candidatesTokenCount": 4, "thoughtsTokenCount": 3 });
    json!({ "candidates": [{ "content": { "parts": parts }, "finishReason": finish }], "usageMetadata": usage })
}

pub fn ollama(message: Value, reason: &str) -> Answer {
    let end = json!({ "done": true, "done_reason": reason, "prompt_eval_count": 30, "eval_count": 7 });
    Answer::status(200, format!("{}\n{end}\n", json!({ "message": message })))
}

pub fn ollama_context(tokens: u32) -> Answer {
    Answer::status(200, json!({ "models": [{ "name": "qwen3:8b", "context_length": tokens }] }))
}

#[test]
fn chat_completions_send_only_what_every_model_takes_and_return_its_reasoning() {
    let deltas = [
        json!({ "reasoning_content": "Hm." }),
        json!({ "content": "Here." }),
        call_delta(0, "a", "{\"path\":"),
        call_delta(0, "", "\"a.ts\"}"),
    ];
    for name in ["openai:o3-mini-high", "deepseek:deepseek-reasoner", "dashscope:qwen-max"] {
        let (reply, sent) = two_turns(name, &[Answer::chat(&deltas, "tool_calls")]);
        assert_eq!((&*reply.text, paths(&reply), reply.cut_off, reply.usage), ("Here.", vec!["a.ts"], false, USAGE));
        assert!(
            sent.head.contains("/chat/completions ") && sent.head.contains(&format!("authorization: Bearer {KEY}"))
        );
        let mut fields: Vec<_> = sent.body.as_object().unwrap().keys().collect();
        fields.sort();
        assert_eq!(fields, ["messages", "model", "stream", "stream_options", "tools"]);
        assert_eq!(sent.body["model"], name.split_once(':').unwrap().1);
        let messages = &sent.body["messages"];
        assert_eq!(messages[0], json!({ "role": "system", "content": "Be brief." }));
        assert_eq!(messages[2]["reasoning_content"], "Hm.");
        assert_eq!(messages[3]["tool_call_id"], "a");
        assert_eq!(messages[4]["content"][1]["image_url"]["url"], "data:image/png;base64,cG5n");
    }
}

#[test]
fn deepseek_gets_its_reasoning_back_even_when_it_was_empty() {
    let deltas = [json!({ "reasoning_content": "" }), call_delta(0, "a", r#"{"path":"a.ts"}"#)];
    let (_, sent) = two_turns("deepseek:m", &[Answer::chat(&deltas, "tool_calls")]);
    assert_eq!(sent.body["messages"][2]["reasoning_content"], "");
}

#[test]
fn openrouter_gets_its_signed_reasoning_back_and_no_other_model_does() {
    let piece = |field: &str, text: &str| json!({ "reasoning": "Hm", "reasoning_details": [{ "type": "reasoning.text", "index": 0, field: text }] });
    let deltas =
        [piece("text", "H"), piece("text", "m"), piece("signature", "S"), call_delta(0, "a", r#"{"path":""}"#)];
    let (reply, sent) = two_turns("openrouter:maker/model:free", &[Answer::chat(&deltas, "tool_calls")]);
    let expected = json!([{ "type": "reasoning.text", "index": 0, "text": "Hm", "signature": "S" }]);
    assert_eq!(sent.body["messages"][2]["reasoning_details"], expected);
    assert_eq!(sent.body["messages"][2].get("reasoning_content"), None);

    let other = Server::start([Answer::text("Fine.")]);
    model_at(&other.url, "openai:other", &[]).complete(&follow_up(&reply)).unwrap();
    assert!(!other.seen()[0].body.to_string().contains("reasoning"));
}

#[test]
fn openrouters_pieces_are_joined_and_text_that_lacks_its_signature_is_left_out() {
    let text = |index: u32, text: &str, signature: &str, format: &str| json!({ "type": "reasoning.text", "index": index, "text": text, "signature": signature, "format": format });
    let (claude, gemini) = ("anthropic-claude-v1", "google-gemini-v1");
    let encrypted = json!({ "type": "reasoning.encrypted", "index": 0, "data": "E", "format": gemini });
    for (pieces, expected) in [
        (
            vec![text(0, "H", "", ""), text(1, "m", "S", claude), text(0, "", "S", claude)],
            vec![text(0, "Hm", "S", claude)],
        ),
        (
            vec![text(0, "A", "S", claude), text(1, "B", "T", claude)],
            vec![text(0, "A", "S", claude), text(1, "B", "T", claude)],
        ),
        (vec![text(0, "Hm", "", gemini), encrypted.clone()], vec![encrypted]),
        (vec![text(0, "Hm", "", "unknown")], vec![text(0, "Hm", "", "unknown")]),
    ] {
        let deltas = [json!({ "reasoning_details": pieces }), call_delta(0, "a", r#"{"path":""}"#)];
        let (_, sent) = two_turns("openrouter:m", &[Answer::chat(&deltas, "tool_calls")]);
        assert_eq!(sent.body["messages"][2]["reasoning_details"], json!(expected));
    }
}

#[test]
fn the_responses_api_gets_its_encrypted_reasoning_back() {
    let call = json!({ "type": "function_call", "call_id": "a", "name": "write", "arguments": r#"{"path":"a.ts"}"# });
    let usage = json!({ "input_tokens": 30, "output_tokens": 7 });
    let response = json!({ "id": "r", "model": "gpt-5", "status": "completed", "output": [], "usage": usage });
    let answer = Answer::events(&[
        json!({ "type": "response.output_item.done", "item": { "type": "reasoning", "encrypted_content": "E" } }),
        json!({ "type": "response.output_item.done", "output_index": 1, "item": call }),
        json!({ "type": "response.completed", "response": response }),
    ]);
    let (reply, sent) = two_turns("openai-responses:gpt-5.1-codex-max", &[answer]);
    assert_eq!((paths(&reply), reply.usage), (vec!["a.ts"], USAGE));
    assert!(sent.head.starts_with("POST /responses "));
    assert_eq!(sent.body["model"], "gpt-5.1-codex-max");
    assert_eq!(sent.body["input"].to_string().matches(r#""encrypted_content":"E""#).count(), 1);
    // Summaries need a verified organisation.
    assert_eq!(sent.body["reasoning"].get("summary"), None);
}

#[test]
fn anthropic_gets_cache_marks_signed_thinking_and_results_in_one_message() {
    let thinking = (json!({ "type": "thinking", "thinking": "Hm." }), json!({ "signature": "S" }));
    let blocks = [thinking, tool_use("a", r#"{"path":"a.ts"}"#), tool_use("b", r#"{"path":"b.ts"}"#)];
    let (reply, sent) = two_turns("anthropic:claude-sonnet-4-5", &[anthropic(&blocks, "tool_use")]);
    assert_eq!((paths(&reply), reply.usage), (vec!["a.ts", "b.ts"], USAGE));
    assert!(sent.head.starts_with("POST /v1/messages ") && sent.head.contains(&format!("x-api-key: {KEY}")));
    let messages = &sent.body["messages"];
    assert_eq!(messages[1]["content"][0], json!({ "type": "thinking", "thinking": "Hm.", "signature": "S" }));
    assert_eq!(messages[1]["content"].as_array().unwrap().len(), 3);
    assert_eq!(messages[2]["content"][1]["tool_use_id"], "b");
    for marked in [&sent.body["system"][0], &messages[0]["content"][0], &messages[3]["content"][1]] {
        assert_eq!(marked["cache_control"]["type"], "ephemeral");
    }
    assert_eq!(sent.body.to_string().matches("cache_control").count(), 3);
}

#[test]
fn gemini_gets_its_thought_signature_back_on_the_same_call() {
    let call = |path: &str| json!({ "name": "write", "args": { "path": path } });
    let answer = Answer::events(&[
        gemini(json!([{ "functionCall": call("a.ts"), "thoughtSignature": "S" }]), None),
        gemini(json!([{ "functionCall": call("b.ts") }]), Some("STOP")),
    ]);
    let (reply, sent) = two_turns("gemini:gemini-3-pro", &[answer]);
    assert_eq!((paths(&reply), reply.usage), (vec!["a.ts", "b.ts"], USAGE));
    assert_ne!(reply.calls[0].id, reply.calls[1].id);
    assert!(sent.head.starts_with("POST /v1beta/models/gemini-3-pro:streamGenerateContent?alt=sse "));
    assert!(sent.head.contains(&format!("x-goog-api-key: {KEY}")));
    let expected = json!([{ "functionCall": call("a.ts"), "thoughtSignature": "S" }, { "functionCall": call("b.ts") }]);
    assert_eq!(sent.body["contents"][1]["parts"], expected);
    assert_eq!(sent.body["contents"][2]["parts"][1]["functionResponse"]["name"], "write");
    assert_eq!(sent.body.get("generationConfig"), None);
}

#[test]
fn ollama_gets_its_thinking_back_and_a_message_for_each_result() {
    let call = |path: &str| json!({ "function": { "name": "write", "arguments": { "path": path } } });
    let answer = ollama(json!({ "thinking": "Hm.", "tool_calls": [call("a.ts"), call("b.ts")] }), "stop");
    let sighted = Answer::status(200, json!({ "capabilities": ["completion", "vision"] }));
    let server = Server::start([answer.clone(), ollama_context(4096), sighted, answer]);
    let model = model_at(&server.url, "ollama:qwen3:8b", &[]);
    let reply = model.complete(&request()).unwrap();
    model.complete(&follow_up(&reply)).unwrap();
    let sent = &server.seen()[3];
    assert_eq!((paths(&reply), reply.usage), (vec!["a.ts", "b.ts"], USAGE));
    assert!(sent.head.starts_with("POST /api/chat "));
    let roles: Vec<_> = sent.body["messages"].as_array().unwrap().iter().map(|message| &message["role"]).collect();
    assert_eq!(roles, ["system", "user", "assistant", "tool", "tool", "user"]);
    assert_eq!(sent.body["messages"][5]["images"][0], "cG5n");
    assert_eq!([&sent.body["messages"][2]["thinking"], &sent.body["messages"][4]["tool_name"]], ["Hm.", "write"]);
    assert_eq!(sent.body["tools"][0]["function"]["parameters"], request().tools[0].schema);
    assert!(reply.calls[0].id != reply.calls[1].id && sent.head.contains(&format!("Bearer {KEY}")));
}

#[test]
fn a_picture_that_ollama_would_drop_in_silence_is_not_sent() {
    let server = Server::start([Answer::status(200, json!({ "capabilities": ["completion", "tools"] }))]);
    let result = model_at(&server.url, "ollama:m", &[]).complete(&follow_up(&Reply::default()));
    assert!(matches!(result, Err(ModelError::NoVision(_))), "{result:?}");
    assert_eq!((server.seen().len(), &server.seen()[0].body), (1, &json!({ "model": "m" })));
}

#[test]
fn ollama_is_asked_for_a_context_that_fits_and_to_cut_nothing() {
    for (words, length, expected) in [(1, "", 32_768), (20_000, "", 65_536), (1, "8192", 8192)] {
        let server = Server::start([ollama(json!({ "content": "Sure." }), "stop"), ollama_context(65_536)]);
        let model = model_at(&server.url, "ollama:qwen3:8b", &[("OLLAMA_CONTEXT_LENGTH", length)]);
        assert_eq!(model.complete(&Request { system: "word ".repeat(words), ..request() }).unwrap().text, "Sure.");
        let sent = &server.seen()[0].body;
        assert_eq!(sent["options"], json!({ "num_ctx": expected }));
        assert_eq!([&sent["truncate"], &sent["shift"]], [false, false]);
    }
}

#[test]
fn a_prompt_that_ollama_cut_in_silence_is_too_long() {
    let server = Server::start([ollama(json!({ "content": "Sure." }), "stop"), ollama_context(4096)]);
    let long = Request { system: "word ".repeat(8000), ..request() };
    let error = model_at(&server.url, "ollama:qwen3:8b", &[]).complete(&long).unwrap_err();
    assert!(matches!(&error, ModelError::ContextTooLong(text) if text.contains("OLLAMA_CONTEXT_LENGTH")), "{error}");
}

#[test]
fn every_protocol_flags_its_output_limit() {
    let blocks = [tool_use("a", r#"{"path":"a.ts"}"#), tool_use("b", r#"{"path":"b"#)];
    for (name, answer, whole) in [
        ("anthropic:m", anthropic(&blocks, "max_tokens"), vec!["a.ts"]),
        ("gemini:m", Answer::events(&[gemini(json!([{ "text": "So" }]), Some("MAX_TOKENS"))]), vec![]),
        ("gemini:m", Answer::events(&[gemini(json!([]), Some("MALFORMED_FUNCTION_CALL"))]), vec![]),
        ("gemini:m", Answer::events(&[gemini(json!([]), Some("UNEXPECTED_TOOL_CALL"))]), vec![]),
        ("ollama:m", ollama(json!({ "content": "So" }), "length"), vec![]),
    ] {
        let reply = model_at(&Server::start([answer]).url, name, &[]).complete(&request()).unwrap();
        assert_eq!((reply.cut_off, reply.faults.len(), paths(&reply)), (true, 1, whole), "{name}");
    }
}

#[test]
fn a_chat_stream_needs_a_finish_reason_and_no_done_marker() {
    let deltas = [json!({ "content": "So" }), call_delta(0, "a", r#"{"path":"#), call_delta(0, "", r#""a.ts"}"#)];
    for finish in ["tool_calls", "length"] {
        let (marked, mut unmarked) = (Answer::chat(&deltas, finish), Answer::chat(&deltas, finish));
        unmarked.pieces.pop();
        let [marked, unmarked] = [marked, unmarked]
            .map(|answer| model_at(&Server::start([answer]).url, "openai:m", &[]).complete(&request()));
        assert_eq!(unmarked.unwrap(), marked.unwrap());
    }
}

#[test]
fn a_stream_that_breaks_off_or_reports_an_error_is_never_a_reply() {
    let overloaded = json!({ "type": "error", "error": { "type": "overloaded_error", "message": "Overloaded" } });
    let half = json!({ "message": { "content": "So" } });
    for (name, answer, cause) in [
        ("openai:m", Answer::deltas(&[call_delta(0, "a", r#"{"path":"a.ts"}"#)]), "broke off"),
        ("openai:m", Answer::status(200, "data: {not json\n\n"), "garbled"),
        ("openai:m", Answer::text(" "), "empty"),
        ("openai:m", Answer::chat(&[json!({ "content": "So" })], "content_filter"), "declined"),
        (
            "openai-responses:m",
            Answer::events(&[json!({ "type": "response.output_text.delta", "delta": "So" })]),
            "broke off",
        ),
        ("anthropic:m", Answer::events(&[overloaded]), "Overloaded"),
        ("gemini:m", Answer::events(&[gemini(json!([{ "text": "So" }]), None)]), "broke off"),
        ("ollama:m", Answer::status(200, format!("{half}\n")), "broke off"),
        ("ollama:m", Answer::status(200, format!("{half}\n{{\"error\":\"out of memory\"}}\n")), "out of memory"),
    ] {
        let result = model_at(&Server::start([answer]).url, name, &[("OPENGAME_RETRIES", "0")]).complete(&request());
        assert!(matches!(&result, Err(ModelError::Failed(text)) if text.contains(cause)), "{name}: {result:?}");
    }
}
