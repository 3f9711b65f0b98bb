//! Local servers drop part of a request and answer as if all were well. These ask them.

use crate::Request;
use crate::failure::{Failure, Kind};
use crate::provider::Target;
use serde_json::{Value, json};
use std::time::Duration;

/// More than a token of code or English holds, so that a prompt that fits is not refused.
const BYTES_PER_TOKEN: u64 = 5;
const LONGEST_ANSWER: usize = 4 << 20;

/// An Ollama too old to know `truncate` drops the start of a prompt that does not fit. Only a loaded model has a context length.
pub async fn ensure_prompt_fitted(http: &reqwest::Client, target: &Target, request: &Request) -> Result<(), Failure> {
    let loaded = get(http, target, "api/ps").await.unwrap_or_default();
    let names = [target.model.clone(), format!("{}:latest", target.model)];
    let model =
        loaded["models"].as_array().into_iter().flatten().find(|model| names.iter().any(|name| model["name"] == *name));
    match model.and_then(|model| model["context_length"].as_u64()) {
        Some(tokens @ 1..) if request.text_bytes() as u64 / BYTES_PER_TOKEN > tokens => {
            let detail = format!(
                "its context holds {tokens} tokens; set OLLAMA_CONTEXT_LENGTH higher, or use a model that holds more"
            );
            Err(Failure::new(Kind::ContextTooLong, detail))
        }
        _ => Ok(()),
    }
}

/// Ollama drops the pictures for a model without vision, which would then describe what it never saw.
pub async fn ensure_vision(http: &reqwest::Client, target: &Target) -> Result<(), Failure> {
    let query = http.post(format!("{}api/show", target.url)).body(json!({ "model": target.model }).to_string());
    match ask(query, target).await.unwrap_or_default()["capabilities"].as_array() {
        Some(able) if !able.contains(&"vision".into()) => Err(Failure::new(Kind::NoVision, "it has no vision")),
        _ => Ok(()),
    }
}

/// llama.cpp leaves the tools out when the model's chat template has no place for them.
pub async fn ensure_tools_were_shown(http: &reqwest::Client, target: &Target) -> Result<(), Failure> {
    let properties = get(http, target, "../props").await.unwrap_or_default();
    if properties["chat_template_caps"]["supports_tools"] == false {
        return Err(Failure::new(Kind::NoTools, "its chat template has no tools"));
    }
    Ok(())
}

async fn get(http: &reqwest::Client, target: &Target, path: &str) -> Option<Value> {
    ask(http.get(target.url.join(path).ok()?), target).await
}

async fn ask(query: reqwest::RequestBuilder, target: &Target) -> Option<Value> {
    let mut query = query.timeout(Duration::from_secs(5));
    if let Some(key) = target.key.reveal() {
        query = query.bearer_auth(key);
    }
    serde_json::from_str(&start_of(query.send().await.ok()?).await).ok()
}

/// An answer that is not a stream, as far as it is worth reading.
pub async fn start_of(mut response: reqwest::Response) -> String {
    let mut bytes = Vec::new();
    while bytes.len() < LONGEST_ANSWER
        && let Ok(Some(chunk)) = response.chunk().await
    {
        bytes.extend(chunk);
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
