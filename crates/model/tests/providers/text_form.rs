use crate::protocols::{gemini, ollama, ollama_context};
use crate::server::{Answer, Server};
use crate::*;

const CALL: &str = "<tool name=\"write\">\n<arg name=\"path\">7</arg>\n<arg name=\"text\">\n  say(\"a\\n\");\nend();\n</arg>\n\
                    <arg name=\"mode\">7</arg>\n</tool>";

#[test]
fn an_endpoint_with_no_tools_gets_them_as_text_from_then_on() {
    for (status, refusal) in [
        (400, "gemma3 does not support tools"),
        (400, "\"auto\" tool choice requires --enable-auto-tool-choice"),
        (404, "No endpoints found that support tool use."),
        (500, "tools param requires --jinja flag"),
    ] {
        let server = Server::start([Answer::error(status, refusal), Answer::text(&format!("Here.\n{CALL}"))]);
        let model = model_at(&server.url, "openai:m", &[]);
        let reply = model.complete(&request()).unwrap();
        assert_eq!((&*reply.text, reply.cut_off), ("Here.", false));
        assert_eq!(reply.calls[0].arguments, json!({ "path": "7", "text": "  say(\"a\\n\");\nend();", "mode": 7 }));
        assert_ne!(model.complete(&follow_up(&reply)).unwrap().calls[0].id, reply.calls[0].id);

        let [_, first, second] = &server.seen()[..] else { panic!("the refusal was not remembered") };
        let messages = &second.body["messages"];
        assert_eq!((second.body.get("tools"), &messages[0]), (None, &first.body["messages"][0]));
        assert!(messages[0]["content"].as_str().unwrap().contains("## write\nWrites a file."));
        assert_eq!(messages[2]["content"], format!("Here.\n{CALL}"));
        assert_eq!(messages[3]["content"][0]["text"], "<result name=\"write\">\nDone.\n</result>\n\nLook.");
    }
}

#[test]
fn ollama_falls_back_to_text_too() {
    let refusal =
        Answer::status(400, json!({ "error": "registry.ollama.ai/library/gemma3:latest does not support tools" }));
    let server = Server::start([refusal, ollama(json!({ "content": CALL }), "stop"), ollama_context(32_768)]);
    assert_eq!(model_at(&server.url, "ollama:gemma3", &[]).complete(&request()).unwrap().calls[0].name, "write");
    let sent = &server.seen()[1].body;
    assert!(sent["tools"] == json!([]) && sent["messages"][0]["content"].as_str().unwrap().contains("## write"));
}

#[test]
fn gemma_at_google_gets_its_tools_and_its_system_prompt_in_the_first_message() {
    let refusal = |what: &str| Answer::error(400, &format!("{what} is not enabled for models/gemma-3-27b-it"));
    let answer = Answer::events(&[gemini(json!([{ "text": CALL }]), Some("STOP"))]);
    let server = Server::start([refusal("Developer instruction"), refusal("Function calling"), answer]);
    let model = model_at(&server.url, "gemini:gemma-3-27b-it", &[]);
    let reply = model.complete(&request()).unwrap();
    assert_eq!(model.complete(&follow_up(&reply)).unwrap().calls[0].name, "write");
    let [_, _, _, last] = &server.seen()[..] else { panic!("the refusals were not remembered") };
    assert_eq!((last.body.get("tools"), last.body.get("systemInstruction")), (None, None));
    let first = last.body["contents"][0]["parts"][0]["text"].as_str().unwrap();
    assert!(first.starts_with("Be brief.") && first.contains("## write") && first.ends_with("Make a game."), "{first}");
}

#[test]
fn a_call_that_is_cut_or_malformed_is_dropped() {
    let unclosed_argument = CALL.replacen("</arg>", "", 1);
    for broken in
        [&CALL[..60], &unclosed_argument, &CALL.replace("mode\">7", "mode\">seven"), "<tool_call>{</tool_call>"]
    {
        let server = Server::start([Answer::text(&format!("{CALL}{broken}"))]);
        let reply = model_at(&server.url, "openai:m", &[("OPENGAME_TOOL_CALLS", "text")]).complete(&request()).unwrap();
        assert_eq!((reply.cut_off, reply.calls.len()), (true, 1), "{broken}");
        assert_eq!(server.seen()[0].body.get("tools"), None);
    }
}

#[test]
fn a_call_that_the_server_left_in_the_text_is_still_made() {
    let server =
        Server::start([Answer::text(r#"<tool_call>{"name": "write", "arguments": {"path": "a"}}</tool_call>"#)]);
    let reply = model_at(&server.url, "openai:m", &[]).complete(&request()).unwrap();
    assert_eq!((&*reply.text, &reply.calls[0].arguments), ("", &json!({ "path": "a" })));
}

#[test]
fn llama_cpp_is_asked_whether_the_model_saw_the_tools() {
    for (supports_tools, calls) in [(false, 1), (true, 0)] {
        let server = Server::start([
            Answer::events(&[json!({ "choices": [], "timings": {} })]).then(0, Answer::text("Hi")),
            Answer::status(200, json!({ "chat_template_caps": { "supports_tools": supports_tools } })),
            Answer::text(CALL),
        ]);
        let reply = model_at(&format!("{}/v1", server.url), "openai:m", &[]).complete(&request()).unwrap();
        assert_eq!(reply.calls.len(), calls);
        assert!(server.seen()[1].head.starts_with("GET /props "));
    }
}
