//! Every protocol against a loopback server that plays a script.

mod configuration;
mod faults;
mod protocols;
mod recording;
mod server;
mod setup;
mod text_form;
mod wording;

use opengame_model::*;
use serde_json::json;
use std::path::Path;
use std::sync::Arc;

const KEY: &str = "sk-secret-0123456789";

fn models(flag: Option<&str>, home: &Path, variables: &[(&str, &str)]) -> Result<Option<Models>, ModelError> {
    configured_from(flag, home, &|name| {
        variables.iter().find(|(set, _)| *set == name).map(|(_, value)| value.to_string())
    })
}

fn model_at(url: &str, name: &str, more: &[(&str, &str)]) -> Arc<dyn Model> {
    let prefix = name.split([':', '-']).next().unwrap().to_uppercase();
    let names = [format!("{prefix}_BASE_URL"), format!("{prefix}_API_KEY")];
    let variables = [more, &[(&names[0], url), (&names[1], KEY)]].concat();
    models(Some(name), Path::new("no such folder"), &variables).unwrap().unwrap().main
}

fn request() -> Request {
    let properties =
        json!({ "path": { "type": "string" }, "text": { "type": "string" }, "mode": { "type": "integer" } });
    let schema = json!({ "type": "object", "properties": properties, "required": ["path"] });
    Request {
        phase: "implement".into(),
        system: "Be brief.".into(),
        messages: vec![Message::user("Make a game.")],
        tools: vec![ToolSpec { name: "write".into(), description: "Writes a file.".into(), schema }],
        ..Request::default()
    }
}

/// The turn after `reply`: a result for each call, then a screenshot.
fn follow_up(reply: &Reply) -> Request {
    let mut request = request();
    request.messages.push(Message::Assistant(reply.clone()));
    let results = reply.calls.iter().map(|call| Message::ToolResult { call_id: call.id.clone(), text: "Done.".into() });
    request.messages.extend(results);
    let image = Image { mime: "image/png".into(), bytes: b"png".to_vec() };
    request.messages.push(Message::User { text: "Look.".into(), images: vec![image] });
    request
}

#[test]
#[ignore = "needs a server of both protocols, such as llama.cpp, at OPENGAME_TEST_SERVER"]
fn a_real_server_answers_in_the_openai_and_anthropic_protocols() {
    let url = format!("{}/v1", std::env::var("OPENGAME_TEST_SERVER").expect("OPENGAME_TEST_SERVER is not set"));
    for name in ["openai:any", "anthropic:any"] {
        let model = model_at(&url, name, &[("OPENGAME_MAX_OUTPUT_TOKENS", "24")]);
        let ask = |text: &str| model.complete(&Request { messages: vec![Message::user(text)], ..Request::default() });
        let reply = ask("What is the capital of France?").unwrap();
        assert!(reply.text.contains("Paris") && reply.usage.input_tokens > 5, "{name}: {reply:?}");
        let reply = ask("Write a story of 500 words.").unwrap();
        assert!(reply.cut_off && reply.usage.output_tokens == 24, "{name}: {reply:?}");
        let too_long = ask(&"one two three ".repeat(100_000));
        assert!(matches!(too_long, Err(ModelError::ContextTooLong(_))), "{name}: {too_long:?}");

        let reply = model.complete(&request()).unwrap();
        let shows_tools = name.starts_with("anthropic") || reply.usage.input_tokens > 100;
        assert!(shows_tools, "{name}: {reply:?}");
        let blind = model.complete(&follow_up(&reply));
        assert!(matches!(blind, Err(ModelError::NoVision(_))), "{name}: {blind:?}");
    }
}

#[test]
#[ignore = "needs Ollama at OPENGAME_TEST_OLLAMA, with a small model named `small` that has no tools and no vision"]
fn a_real_ollama_answers_and_cuts_nothing() {
    let url = std::env::var("OPENGAME_TEST_OLLAMA").expect("OPENGAME_TEST_OLLAMA is not set");
    let model = model_at(&url, "ollama:small", &[("OPENGAME_MAX_OUTPUT_TOKENS", "24")]);
    let ask = |text: &str| model.complete(&Request { messages: vec![Message::user(text)], ..Request::default() });
    let reply = ask("What is the capital of France?").unwrap();
    assert!(reply.text.contains("Paris") && reply.usage.input_tokens > 5, "{reply:?}");
    let reply = ask("Write a story of 500 words.").unwrap();
    assert!(reply.cut_off && reply.usage.output_tokens == 24, "{reply:?}");
    // Few bytes for its tokens, so that only Ollama itself can tell.
    let too_long = ask(&"1 2 3 ".repeat(3000));
    assert!(matches!(too_long, Err(ModelError::ContextTooLong(_))), "{too_long:?}");

    let reply = model.complete(&request()).unwrap();
    assert!(reply.usage.input_tokens > 100, "the tools are in the prompt: {reply:?}");
    let blind = model.complete(&follow_up(&reply));
    assert!(matches!(blind, Err(ModelError::NoVision(_))), "{blind:?}");
    let unknown = model_at(&url, "ollama:missing", &[]).complete(&request());
    assert!(matches!(unknown, Err(ModelError::Configuration(_))), "{unknown:?}");
}
