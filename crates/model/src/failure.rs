//! Tells what a provider's error means. They agree on little but the status, so their words decide the rest.

use crate::Request;
use reqwest::header::HeaderMap;
use serde_json::Value;
use std::time::{Duration, SystemTime};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Worth another try, after this long if the provider said.
    Passing(Option<Duration>),
    Stalled,
    /// `insufficient_quota`: an empty account, except at DashScope, where it is the limit on tokens a minute.
    NoQuota(Option<Duration>),
    Configuration,
    ContextTooLong,
    NoVision,
    NoTools,
    NoSystem,
    NoStreamOptions,
    NoMaxTokens,
    Final,
}

pub struct Failure {
    pub kind: Kind,
    /// May still hold the key.
    pub detail: String,
}

const BAD_ACCOUNT: [&str; 9] = [
    "api key not valid",
    "api key expired",
    "invalid_api_key",
    "authentication_error",
    "arrearage",
    "credit balance is too low",
    "api usage limits",
    "enforced_spend_limit_reached",
    "location is not supported",
];
const DECLINED: [&str; 3] = ["was flagged", "content_policy_violation", "data_inspection_failed"];
const NO_SYSTEM: [&str; 2] = ["developer instruction is not enabled", "system role not supported"];
const TOO_LONG: [&str; 10] = [
    "context length",
    "context_length",
    "context size",
    "context window",
    "context limit",
    "prompt is too long",
    "maximum number of tokens allowed",
    "range of input length",
    "maximum model length",
    "exceed max message tokens",
];
const ABOUT_IMAGES: [&str; 5] = ["image", "vision", "multimodal", "content must be a string", "unexpected item type"];
const ABOUT_TOOLS: [&str; 3] = ["tool", "function call", "function_call"];
const UNSUPPORTED: [&str; 9] = [
    "not support",
    "n't support",
    "unsupported",
    "no endpoints found",
    "requires --",
    "not enabled",
    "missing data required",
    "unrecognized request argument",
    "unknown parameter: 'tools'",
];

impl Failure {
    pub fn new(kind: Kind, detail: impl Into<String>) -> Self {
        Self { kind, detail: detail.into() }
    }

    pub fn passing(detail: impl Into<String>) -> Self {
        Self::new(Kind::Passing(None), detail)
    }

    pub fn garbled() -> Self {
        Self::passing("its reply was garbled")
    }

    /// The innermost cause says the most, and leaves out the address.
    pub fn of_connection(mut cause: &dyn std::error::Error) -> Self {
        while let Some(deeper) = cause.source() {
            cause = deeper;
        }
        Self::passing(format!("the connection failed: {cause}"))
    }

    pub fn of(error: genai::Error, request: &Request) -> Self {
        match error {
            genai::Error::HttpError { status, body, headers, .. } => {
                Self::of_answer(Some(status.as_u16()), &body, Some(&headers), request)
            }
            genai::Error::ChatResponse { body, .. } => Self::of_answer(None, &body.to_string(), None, request),
            genai::Error::WebStream { error, .. } => match error.downcast::<genai::Error>() {
                Ok(inner) => Self::of(*inner, request),
                Err(error) => Self::of_connection(&*error),
            },
            // Also how genai reports a failed response from the Responses API.
            genai::Error::StreamParse { serde_error, .. } if serde_error.line() == 0 => {
                Self::of_answer(None, &serde_error.to_string(), None, request)
            }
            genai::Error::StreamParse { .. } | genai::Error::JsonValueExt(_) => Self::garbled(),
            other => Self::new(Kind::Final, other.to_string()),
        }
    }

    /// An error answer, or with no `status`, an error in the middle of a stream.
    pub fn of_answer(status: Option<u16>, body: &str, headers: Option<&HeaderMap>, request: &Request) -> Self {
        let json: Value = serde_json::from_str(body).unwrap_or_default();
        let error = json.get("error").unwrap_or(&json);
        let status = status.or_else(|| error["code"].as_u64().and_then(|code| code.try_into().ok()));
        let lower = body.to_lowercase();
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| lower.contains(phrase));
        let is_refusal = matches!(status, Some(400 | 415 | 422)) || says(&UNSUPPORTED);

        let pause = pause_asked(headers, error);

        let kind = match status {
            _ if says(&DECLINED) => Kind::Final,
            // OpenRouter's limit on what may be spent at one time.
            Some(402) if pause.is_some() => Kind::Passing(pause),
            Some(300..=399 | 401..=403) => Kind::Configuration,
            _ if says(&BAD_ACCOUNT) => Kind::Configuration,
            _ if says(&["insufficient_quota"]) => Kind::NoQuota(pause),
            // One request is more than OpenAI allows this account in a minute.
            Some(429) if says(&["tokens must be reduced"]) => Kind::ContextTooLong,
            // Gemini names a short wait even where the plan has no quota, or the day's is spent.
            Some(429) if says(&["limit: 0,", "limit: 0\\n", "limit: 0\""]) => Kind::Configuration,
            Some(429) if error["details"].to_string().contains("PerDay") => Kind::Final,
            Some(429) => Kind::Passing(pause),
            _ if status == Some(413) || says(&TOO_LONG) => Kind::ContextTooLong,
            _ if is_refusal && request.has_images() && says(&ABOUT_IMAGES) => Kind::NoVision,
            _ if says(&NO_SYSTEM) => Kind::NoSystem,
            _ if is_refusal && says(&["stream_options"]) => Kind::NoStreamOptions,
            _ if is_refusal && says(&["max_completion_tokens"]) => Kind::NoMaxTokens,
            _ if !request.tools.is_empty() && says(&ABOUT_TOOLS) && says(&UNSUPPORTED) => Kind::NoTools,
            _ if says(&["model_not_found", "model not exist", "not a valid model"]) => Kind::Configuration,
            Some(404 | 405) => Kind::Configuration,
            None | Some(408 | 409 | 500..) => Kind::Passing(pause),
            Some(_) => Kind::Final,
        };
        let message = message_in(body);
        let detail = match status {
            Some(status @ 300..=399) => format!("it answered {status}, and a key never follows a redirect"),
            Some(401) => format!("it refused the key (401): {message}"),
            Some(status) => format!("it answered {status}: {message}"),
            None => format!("it reported: {message}"),
        };
        Self { kind, detail }
    }
}

/// OpenRouter's own message says little; that of the provider behind it is in `raw`.
fn message_in(body: &str) -> String {
    let json: Value = serde_json::from_str(body).unwrap_or_default();
    let error = json.get("error").unwrap_or(&json);
    let message = error["message"].as_str().or(error.as_str()).unwrap_or(body).trim();
    error["metadata"]["raw"].as_str().map_or(message.to_owned(), |raw| format!("{message}: {}", message_in(raw)))
}

fn pause_asked(headers: Option<&HeaderMap>, error: &Value) -> Option<Duration> {
    let header = |name: &str| headers?.get(name)?.to_str().ok();
    let seconds = |text: &str| Duration::try_from_secs_f64(text.trim().parse().ok()?).ok();
    let until =
        |date| Some(httpdate::parse_http_date(date).ok()?.duration_since(SystemTime::now()).unwrap_or_default());
    let in_milliseconds = header("retry-after-ms").and_then(seconds).map(|pause| pause / 1000);
    in_milliseconds.or_else(|| header("retry-after").and_then(|value| seconds(value).or_else(|| until(value)))).or_else(
        || {
            // Gemini says it in the body.
            let mut details = error["details"].as_array()?.iter();
            let delay = details.find_map(|detail| detail["retryDelay"].as_str()?.strip_suffix('s'))?;
            delay.strip_suffix('m').map_or(seconds(delay), |milliseconds| Some(seconds(milliseconds)? / 1000))
        },
    )
}
