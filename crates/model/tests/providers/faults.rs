use crate::server::{Answer, Server, call_delta};
use crate::*;
use std::time::{Duration, Instant};

const PROTOCOLS: [&str; 5] = ["openai:m", "openai-responses:m", "anthropic:m", "gemini:m", "ollama:m"];

fn ask(answers: &[Answer], settings: &[(&str, &str)]) -> (Result<Reply, ModelError>, Server) {
    let server = Server::start(answers);
    (model_at(&server.url, "openai:m", settings).complete(&request()), server)
}

#[test]
fn retry_after_is_honoured_and_other_faults_back_off() {
    let started = Instant::now();
    let answers =
        [Answer::error(503, "busy"), Answer::error(429, "slow down").header("retry-after: 2"), Answer::text("Hi")];
    assert_eq!(ask(&answers, &[]).0.unwrap().text, "Hi");
    assert!(started.elapsed() >= Duration::from_millis(2500));
}

#[test]
fn retries_are_bounded_in_every_protocol() {
    for name in PROTOCOLS {
        let server = Server::start([Answer::error(500, "down").header("retry-after: 0")]);
        let error = model_at(&server.url, name, &[]).complete(&request()).unwrap_err();
        assert!(matches!(&error, ModelError::Failed(text) if text.ends_with("(tried 6 times)")), "{error}");
        assert_eq!(server.seen().len(), 6);
    }
}

#[test]
fn a_very_long_wait_is_reported_and_not_waited_for() {
    let tomorrow = httpdate::fmt_http_date(std::time::SystemTime::now() + Duration::from_secs(86_400));
    for answer in [
        Answer::error(429, "quota").header(&format!("retry-after: {tomorrow}")),
        Answer::status(429, json!({ "error": { "details": [{ "retryDelay": "86400s" }] } })),
    ] {
        let (result, server) = ask(&[answer], &[]);
        assert!(result.unwrap_err().to_string().contains("a wait of 86"));
        assert_eq!(server.seen().len(), 1);
    }
}

#[test]
fn a_refused_key_fails_at_once_and_is_not_repeated_back() {
    for name in PROTOCOLS {
        let server = Server::start([Answer::error(401, &format!("Incorrect API key: {KEY}"))]);
        let error = model_at(&server.url, name, &[]).complete(&request()).unwrap_err();
        assert!(matches!(&error, ModelError::Configuration(text) if text.ends_with("key: [key]")), "{error}");
        assert_eq!(server.seen().len(), 1);
    }
}

#[test]
fn a_key_in_a_reply_is_masked() {
    let (start, end) = KEY.split_at(5);
    let call = call_delta(0, "a", &json!({ "path": KEY }).to_string());
    let deltas = [json!({ "reasoning_content": KEY }), json!({ "content": start }), json!({ "content": end }), call];
    let reply = ask(&[Answer::chat(&deltas, "stop")], &[]).0.unwrap();
    assert_eq!((&*reply.text, &reply.calls[0].arguments), ("[key]", &json!({ "path": "[key]" })));
    assert!(!format!("{reply:?}").contains(KEY));
}

#[test]
fn a_key_follows_no_redirect() {
    let elsewhere = Server::start([Answer::text("Hi")]);
    let server = Server::start([Answer::status(307, "").header(&format!("location: {}", elsewhere.url))]);
    let result = model_at(&server.url, "anthropic:m", &[]).complete(&request());
    assert!(matches!(result, Err(ModelError::Configuration(_))));
    assert_eq!(elsewhere.seen().len(), 0);
}

#[test]
fn cancelling_ends_a_call_in_flight_or_a_wait_and_is_not_recorded() {
    let silent = Answer::status(200, "").then(100_000, Answer::text("Hi"));
    let waits = PROTOCOLS.map(|name| (name, silent.clone()));
    for (name, answer) in
        waits.into_iter().chain([("openai:m", Answer::error(429, "later").header("retry-after: 100"))])
    {
        let (server, request, dir) = (Server::start([answer]), request(), tempfile::tempdir().unwrap());
        let model = Recorder::open(&dir.path().join("tape"), model_at(&server.url, name, &[])).unwrap();
        std::thread::scope(|scope| {
            let call = scope.spawn(|| model.complete(&request));
            while server.seen().is_empty() {
                std::thread::sleep(Duration::from_millis(50));
            }
            request.cancel.cancel();
            assert_eq!(call.join().unwrap(), Err(ModelError::Cancelled), "{name}");
        });
        assert_eq!(model.complete(&request), Err(ModelError::Cancelled));
        assert_eq!((server.seen().len(), std::fs::read(dir.path().join("tape")).unwrap()), (1, vec![]));
    }
}

#[test]
fn fields_that_an_endpoint_refuses_are_left_out() {
    let answers = [
        Answer::error(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
        Answer::error(422, "stream_options: extra inputs are not permitted"),
        Answer::text("Hello, you"),
    ];
    let (result, server) = ask(&answers, &[("OPENGAME_MAX_OUTPUT_TOKENS", "9")]);
    assert_eq!(result.unwrap().usage.output_tokens, 3, "estimated");
    let last = &server.seen()[2].body;
    assert_eq!((last.get("max_tokens"), last.get("stream_options")), (None, None));
    assert_eq!(last["max_completion_tokens"], 9);
}

#[test]
fn a_cut_or_malformed_call_is_dropped_whatever_the_finish_reason() {
    let whole = call_delta(0, "a", r#"{"path":"a.ts"}"#);
    for (second, finish) in
        [(r#"{"path":"b"#, "stop"), ("", "tool_calls"), ("[1]", "stop"), (r#"{"path":"b"}"#, "length")]
    {
        let reply = ask(&[Answer::chat(&[whole.clone(), call_delta(1, "b", second)], finish)], &[]).0.unwrap();
        assert_eq!((reply.cut_off, reply.calls.len(), &*reply.calls[0].id), (true, 1, "a"), "{second}");
        assert!(reply.faults[0].contains("write"));
    }
}

#[test]
fn calls_may_be_counted_from_one() {
    let deltas = [call_delta(1, "a", ""), call_delta(1, "", r#"{"path":"a.ts"}"#)];
    let reply = ask(&[Answer::chat(&deltas, "tool_calls")], &[]).0.unwrap();
    assert_eq!((reply.cut_off, reply.calls.len()), (false, 1));
}

#[test]
fn a_late_start_and_a_long_reply_are_no_stall() {
    let word = || Answer::deltas(&[json!({ "content": "a" })]);
    let late = Answer::deltas(&[json!({ "content": "" })]).then(1500, word());
    let slow = (0..6).fold(late, |answer, _| answer.then(250, word())).then(0, Answer::text("!"));
    assert_eq!(ask(&[slow], &[("OPENGAME_SILENCE_SECONDS", "1")]).0.unwrap().text, "aaaaaaa!");
}

#[test]
fn a_stall_is_retried_once() {
    let stalls = Answer::deltas(&[json!({ "content": "a" })]).then(60_000, Answer::text("!"));
    let (result, server) = ask(&[stalls], &[("OPENGAME_SILENCE_SECONDS", "1")]);
    assert!(result.unwrap_err().to_string().contains("wrote nothing"));
    assert_eq!(server.seen().len(), 2);
}

#[test]
fn neither_silence_nor_keep_alives_are_waited_on_for_ever() {
    let ping = || Answer::status(200, ": ping\n\n");
    let pings = (0..200).fold(ping(), |answer, _| answer.then(200, ping()));
    for answer in [Answer::status(200, "").then(60_000, ping()), pings] {
        let (result, server) = ask(&[answer], &[("OPENGAME_FIRST_BYTE_SECONDS", "1")]);
        assert!(result.unwrap_err().to_string().contains("wrote nothing"));
        assert_eq!(server.seen().len(), 1);
    }
}

#[test]
fn a_runaway_reply_is_cut() {
    let endless = Answer::deltas(&vec![json!({ "content": "la ".repeat(2000) }); 100]).then(60_000, Answer::text(""));
    let reply = ask(&[endless], &[]).0.unwrap();
    assert!(reply.cut_off && reply.text.is_empty() && reply.usage.output_tokens > 128_000);
}

#[test]
fn a_call_may_be_made_inside_a_callers_runtime() {
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    assert_eq!(runtime.block_on(async { ask(&[Answer::text("<think>Hm.</think> Hi")], &[]).0.unwrap().text }), "Hi");
}

#[test]
fn calls_without_end_are_cut_in_either_form() {
    let native = Vec::from_iter((0..300).map(|index| call_delta(index, &format!("c{index}"), r#"{"path":"a"}"#)));
    let in_text = Answer::text(&r#"<tool name="write"></tool>"#.repeat(10_000));
    for answer in [Answer::chat(&native, "tool_calls"), in_text] {
        let reply = ask(&[answer], &[]).0.unwrap();
        assert_eq!((reply.calls.len(), reply.cut_off, reply.faults.len()), (200, true, 1));
    }
}

#[test]
#[ignore = "slow"]
fn frames_without_end_that_hold_no_text_are_cut() {
    let frames = Answer::deltas(&vec![json!({ "padding": "-".repeat(1 << 16) }); 2100]);
    let reply = ask(&[frames.then(600_000, Answer::text("!"))], &[]).0.unwrap();
    assert!(reply.cut_off && reply.faults[0].contains("without end"));
}
