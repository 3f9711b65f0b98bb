//! Each provider's errors, in its own shape and words, and what they lead to.

use crate::server::{Answer, Server};
use crate::*;
use serde_json::Value;

const TOO_LONG: &str = "ContextTooLong";
const BLIND: &str = "NoVision";
const ACCOUNT: &str = "Configuration";
const FINAL: &str = "Failed";
const RETRIED: &str = "retried";

/// Checks what comes of each answer, to a request with tools and a picture.
#[track_caller]
fn assert_outcomes<const COUNT: usize>(name: &str, cases: [(Answer, &str); COUNT]) {
    for (answer, expected) in cases {
        let server = Server::start([answer]);
        let model = model_at(&server.url, name, &[("OPENGAME_RETRIES", "1")]);
        let error = format!("{:?}", model.complete(&follow_up(&Reply::default())).unwrap_err());
        let tries = server.seen().iter().filter(|seen| !seen.head.contains("/api/show")).count();
        let outcome = if tries > 1 { RETRIED } else { error.split('(').next().unwrap() };
        assert_eq!(outcome, expected, "{error}");
    }
}

fn message_of(name: &str, answer: Answer) -> String {
    model_at(&Server::start([answer]).url, name, &[("OPENGAME_RETRIES", "0")])
        .complete(&request())
        .unwrap_err()
        .to_string()
}

fn coded(status: u16, code: impl Into<Value>, message: &str) -> Answer {
    Answer::status(status, json!({ "error": { "code": code.into(), "message": message } }))
}

fn after_some_text(error: Value) -> Answer {
    Answer::deltas(&[json!({ "content": "So" })]).then(0, Answer::events(&[error]))
}

#[test]
fn openai() {
    let over_a_minutes_worth = "Request too large for gpt-4o on tokens per min (TPM): Limit 30000, Requested 30601. \
                                The input or output tokens must be reduced in order to run successfully.";
    assert_outcomes(
        "openai:m",
        [
            (coded(401, "invalid_api_key", "Incorrect API key provided"), ACCOUNT),
            (coded(429, "insufficient_quota", "You exceeded your current quota"), ACCOUNT),
            (coded(404, "model_not_found", "The model `m` does not exist"), ACCOUNT),
            (coded(400, "context_length_exceeded", "This model's maximum context length is 8192 tokens."), TOO_LONG),
            (coded(429, "rate_limit_exceeded", over_a_minutes_worth), TOO_LONG),
            (Answer::error(400, "Invalid content type. image_url is only supported by certain models."), BLIND),
            (coded(429, "rate_limit_exceeded", "Rate limit reached on tokens per min (TPM)"), RETRIED),
            (after_some_text(json!({ "error": { "type": "server_error", "message": "Sorry" } })), RETRIED),
            (Answer::error(400, "something else"), FINAL),
        ],
    );
    let failed = |message: &str| {
        let response =
            json!({ "id": "r", "model": "m", "status": "failed", "output": [], "error": { "message": message } });
        Answer::events(&[json!({ "type": "response.failed", "response": response })])
    };
    assert_outcomes(
        "openai-responses:m",
        [
            (failed("Your input exceeds the context window of this model"), TOO_LONG),
            (Answer::events(&[json!({ "type": "error", "code": "insufficient_quota", "message": "No" })]), ACCOUNT),
            (failed("An error occurred"), RETRIED),
        ],
    );
}

#[test]
fn anthropic() {
    let body = |kind: &str, message: &str| json!({ "type": "error", "error": { "type": kind, "message": message } });
    let invalid = |message: &str| Answer::status(400, body("invalid_request_error", message));
    let mut spent = body("rate_limit_error", "No more this month");
    spent["error"]["details"] = json!({ "error_code": "enforced_spend_limit_reached" });
    assert_outcomes(
        "anthropic:m",
        [
            (Answer::status(401, body("authentication_error", "invalid x-api-key")), ACCOUNT),
            (Answer::status(402, body("billing_error", "Check your payment details")), ACCOUNT),
            (invalid("Your credit balance is too low to access the Anthropic API."), ACCOUNT),
            (invalid("You have reached your specified API usage limits."), ACCOUNT),
            (invalid("You have reached your specified workspace API usage limits."), ACCOUNT),
            (Answer::status(429, spent), ACCOUNT),
            (invalid("prompt is too long: 213462 tokens > 200000 maximum"), TOO_LONG),
            (Answer::status(413, body("request_too_large", "Request exceeds the maximum size")), TOO_LONG),
            (Answer::status(529, body("overloaded_error", "Overloaded")), RETRIED),
            (Answer::events(&[body("overloaded_error", "Overloaded")]), RETRIED),
        ],
    );
}

#[test]
fn gemini() {
    let quota = |id: &str, limit: &str, delay: &str| {
        let details = json!([
            { "@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": [{ "quotaId": id }] },
            { "@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": delay },
        ]);
        let message =
            format!("You exceeded your current quota. Quota exceeded for metric: requests, limit: {limit}, model: m");
        Answer::status(429, json!({ "error": { "code": 429, "message": message, "details": details } }))
    };
    let blocked = Answer::events(&[json!({ "promptFeedback": { "blockReason": "PROHIBITED_CONTENT" } })]);
    assert_outcomes(
        "gemini:m",
        [
            (coded(400, 400, "API key not valid. Please pass a valid API key."), ACCOUNT),
            (coded(400, 400, "User location is not supported for the API use."), ACCOUNT),
            (quota("GenerateRequestsPerMinutePerProjectPerModel-FreeTier", "0", "0.1s"), ACCOUNT),
            (quota("GenerateRequestsPerDayPerProjectPerModel-FreeTier", "250", "0.1s"), FINAL),
            (quota("GenerateRequestsPerMinutePerProjectPerModel-FreeTier", "10", "0.1s"), RETRIED),
            (coded(400, 400, "The input token count (1196265) exceeds the maximum number of tokens allowed"), TOO_LONG),
            (coded(400, 400, "Image input modality is not enabled for models/gemma-3-1b-it"), BLIND),
            (coded(503, 503, "The model is overloaded."), RETRIED),
            (Answer::events(&[json!({ "error": { "code": 503, "message": "The model is overloaded." } })]), RETRIED),
            (blocked.clone(), FINAL),
        ],
    );
    assert!(message_of("gemini:m", blocked).ends_with("declined to answer (PROHIBITED_CONTENT)"));
    for delay in ["37.5s", "37500ms"] {
        assert!(message_of("gemini:m", quota("PerMinute", "10", delay)).ends_with("a wait of 37 seconds)"));
    }
}

#[test]
fn openrouter() {
    let relayed = |metadata: Value| {
        Answer::status(
            400,
            json!({ "error": { "code": 400, "message": "Provider returned error", "metadata": metadata } }),
        )
    };
    let dropped =
        json!({ "error": { "code": 502, "message": "Disconnected" }, "choices": [{ "finish_reason": "error" }] });
    assert_outcomes(
        "openrouter:m",
        [
            (coded(402, 402, "Insufficient credits"), ACCOUNT),
            (coded(402, 402, "Too much is in flight").header("retry-after: 0"), RETRIED),
            (coded(403, 403, "m requires moderation. Your input was flagged"), FINAL),
            (coded(400, 400, "This endpoint's maximum context length is 8192 tokens."), TOO_LONG),
            (relayed(json!({ "error_type": "context_length_exceeded" })), TOO_LONG),
            (coded(404, 404, "No endpoints found that support image input"), BLIND),
            (after_some_text(dropped), RETRIED),
        ],
    );
    let raw = json!({ "error": { "message": "text content is empty" } }).to_string();
    assert!(message_of("openrouter:m", relayed(json!({ "raw": raw }))).ends_with("error: text content is empty"));
}

#[test]
fn deepseek_and_dashscope() {
    assert_outcomes(
        "deepseek:m",
        [
            (Answer::error(402, "Insufficient Balance"), ACCOUNT),
            (Answer::error(400, "Model Not Exist"), ACCOUNT),
            (Answer::error(400, "messages[1]: unknown variant `image_url`, expected `text`"), BLIND),
            (Answer::chat(&[json!({ "content": "So" })], "insufficient_system_resource"), RETRIED),
        ],
    );
    let unfit = json!({ "error": { "code": "data_inspection_failed", "message": "Output data may contain inappropriate content." } });
    assert_outcomes(
        "dashscope:m",
        [
            (coded(400, "Arrearage", "Access denied, please make sure your account is in good standing."), ACCOUNT),
            (coded(429, "insufficient_quota", "Allocated quota exceeded"), RETRIED),
            (coded(400, "invalid_parameter_error", "Range of input length should be [1, 30720]"), TOO_LONG),
            (coded(400, "invalid_parameter_error", "Unexpected item type in content."), BLIND),
            (after_some_text(unfit), FINAL),
        ],
    );
    assert_outcomes(
        "openai:doubao",
        [(Answer::error(400, "Total tokens of image and text exceed max message tokens."), TOO_LONG)],
    );
}

#[test]
fn vllm_llama_cpp_and_ollama() {
    let vllm = |message: &str| Answer::status(400, json!({ "object": "error", "message": message, "code": 400 }));
    let no_room =
        "'max_tokens' or 'max_completion_tokens' is too large: 8192. This model's maximum context length is 4096";
    let no_projector = "image input is not supported - hint: if this is unexpected, you may need to provide the mmproj";
    assert_outcomes(
        "openai:m",
        [
            (vllm(no_room), TOO_LONG),
            (vllm("m is not a multimodal model"), BLIND),
            (coded(400, 400, "the request exceeds the available context size, try increasing it"), TOO_LONG),
            (coded(500, 500, no_projector), BLIND),
            (coded(503, 503, "Loading model"), RETRIED),
        ],
    );
    let ollama = |status: u16, message: &str| Answer::status(status, json!({ "error": message }));
    assert_outcomes(
        "ollama:m",
        [
            (ollama(404, "model 'm' not found"), ACCOUNT),
            (ollama(400, "the input length exceeds the context length"), TOO_LONG),
            (ollama(200, "the input length exceeds the context length"), TOO_LONG),
            (ollama(500, no_projector), BLIND),
            (ollama(500, "this model is missing data required for image input"), BLIND),
            (ollama(503, "server busy, please try again"), RETRIED),
        ],
    );
}
