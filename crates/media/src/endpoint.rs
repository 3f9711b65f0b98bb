//! One provider's address with its key. Every request is made here, so this is the only place that a key leaves.

use crate::allowance::Allowance;
use crate::provider::Provider;
use opengame_model::Secret;
use reqwest::blocking::{Client, ClientBuilder, RequestBuilder};
use reqwest::redirect::Policy;
use reqwest::{Url, header};
use serde_json::Value;
use std::io::Read;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use tokio_util::sync::CancellationToken;

const FIRST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_secs(120);
const CANCEL_CHECK: Duration = Duration::from_millis(50);
const MOST_BYTES: u64 = 64 << 20;
const LONGEST_MESSAGE: usize = 300;
const BAD_ACCOUNT: [&str; 5] =
    ["api key not valid", "insufficient_quota", "billing_hard_limit", "arrearage", "overdue"];

pub struct Limits {
    pub retries: u32,
    /// How long one request or task may take.
    pub patience: Duration,
    pub calls: Allowance,
}

pub struct Endpoint {
    pub provider: Provider,
    pub model: String,
    pub limits: Limits,
    pub cancel: CancellationToken,
    base: Url,
    key: Secret,
    /// A fault that every further request would meet too.
    closed: Mutex<Option<String>>,
}

/// Its message may hold the key, until [`Endpoint::explain`] has had it.
pub struct Fault {
    message: String,
    /// Asking again would give the same answer.
    pub is_final: bool,
}

impl Fault {
    pub fn lasting(message: impl Into<String>) -> Self {
        Self { message: message.into(), is_final: true }
    }

    pub fn passing(message: impl Into<String>) -> Self {
        Self { message: message.into(), is_final: false }
    }
}

pub type Outcome<T> = Result<T, Fault>;

/// Why one attempt failed.
enum Setback {
    /// Nothing was done, or nothing was charged. The provider may say how long to wait.
    Retry(String, Option<Duration>),
    Unreachable(String),
    Account(String),
    Other(Fault),
}

impl Endpoint {
    pub fn new(provider: Provider, mut base: Url, key: Option<String>, model: String, limits: Limits) -> Self {
        let given = base.path().trim_end_matches('/');
        let path = match provider {
            Provider::Gemini if !given.contains("/v1") => format!("{given}/v1beta"),
            Provider::Tongyi => given.trim_end_matches("/api/v1").trim_end_matches("/compatible-mode/v1").into(),
            _ => given.trim_end_matches("/images/generations").into(),
        };
        base.set_path(&path);
        let key = Secret::new(key);
        Self { provider, model, limits, cancel: CancellationToken::new(), base, key, closed: Mutex::default() }
    }

    pub fn url(&self, path: &str) -> Url {
        let mut url = self.base.clone();
        url.set_path(&format!("{}/{path}", self.base.path().trim_end_matches('/')));
        url
    }

    /// The fault in one line, with no key and no more of the address than its origin.
    pub fn explain(&self, fault: Fault) -> String {
        let message = self.key.scrub(&fault.message);
        let words: Vec<_> =
            message.split(|c: char| c.is_whitespace() || c.is_control()).filter(|it| !it.is_empty()).collect();
        let line: String = words.join(" ").chars().take(LONGEST_MESSAGE).collect();
        format!("{} {}", self.base.origin().ascii_serialization(), line.trim_end_matches('.'))
    }

    /// Leave for one paid call. Retries of it are free, and so is collecting its result.
    pub fn allow_paid_call(&self) -> Outcome<()> {
        self.pause(Duration::ZERO)?;
        self.limits.calls.spend().map_err(Fault::passing)
    }

    /// Waits, unless the run is cancelled.
    pub fn pause(&self, length: Duration) -> Outcome<()> {
        let began = Instant::now();
        while !self.cancel.is_cancelled() {
            let Some(left) = length.checked_sub(began.elapsed()).filter(|left| !left.is_zero()) else { return Ok(()) };
            std::thread::sleep(left.min(CANCEL_CHECK));
        }
        Err(Fault::passing("was not waited for, since the run was cancelled"))
    }

    /// Starts a run: with a whole allowance, and another chance for an endpoint that failed in the last.
    pub fn reopen(&self) {
        self.limits.calls.renew();
        *self.closed.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }

    pub fn get(&self, path: &str) -> Outcome<Value> {
        self.call(path, false, |client, url| client.get(url))
    }

    pub fn post(&self, path: &str, body: &Value, headers: &[(&str, &str)]) -> Outcome<Value> {
        self.call(path, true, |client, url| {
            let request = client.post(url).header(header::CONTENT_TYPE, "application/json").body(body.to_string());
            headers.iter().fold(request, |request, &(name, value)| request.header(name, value))
        })
    }

    /// A form of text fields, with a PNG as its `image`.
    pub fn post_form(&self, path: &str, fields: &[(&str, &str)], png: &[u8]) -> Outcome<Value> {
        let boundary = format!("{:032x}", fastrand::u128(..));
        let part = |name: &str| format!("--{boundary}\r\nContent-Disposition: form-data; name=\"{name}\"");
        let mut head: String =
            fields.iter().map(|(name, value)| format!("{}\r\n\r\n{value}\r\n", part(name))).collect();
        head += &format!("{}; filename=\"sprite.png\"\r\nContent-Type: image/png\r\n\r\n", part("image"));
        let body = [head.as_bytes(), png, format!("\r\n--{boundary}--\r\n").as_bytes()].concat();
        let kind = format!("multipart/form-data; boundary={boundary}");
        self.call(path, true, |client, url| client.post(url).header(header::CONTENT_TYPE, &kind).body(body.clone()))
    }

    /// Fetches a result, without the key: its address is the provider's choice and not the user's.
    pub fn download(&self, address: &str) -> Outcome<Vec<u8>> {
        let url = Url::parse(address).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or_else(|| Fault::lasting("gave a result whose address is not a web address"))?;
        let request = self.client(&url, Policy::limited(5))?;
        self.retrying(false, || request.get(url.clone())).map_err(|setback| {
            let is_final = matches!(setback, Setback::Account(_));
            let fault = setback.into_fault();
            let message = format!("gave a result, but its download {}", fault.message);
            Fault { message, is_final: is_final || fault.is_final }
        })
    }

    fn call(&self, path: &str, is_paid: bool, build: impl Fn(&Client, Url) -> RequestBuilder) -> Outcome<Value> {
        let closed = || self.closed.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(reason) = closed().clone() {
            return Err(Fault::passing(reason));
        }
        if is_paid {
            self.allow_paid_call()?;
        }
        // A redirect would carry the key to another host.
        let client = self.client(&self.base, Policy::none())?;
        let signed = || match (build(&client, self.url(path)), self.key.reveal()) {
            (request, Some(key)) if self.provider == Provider::Gemini => request.header("x-goog-api-key", key),
            (request, Some(key)) => request.bearer_auth(key),
            (request, None) => request,
        };
        let body = self.retrying(is_paid, signed).map_err(|setback| {
            if let Setback::Account(reason) | Setback::Unreachable(reason) = &setback {
                *closed() = Some(reason.clone());
            }
            setback.into_fault()
        })?;
        serde_json::from_slice(&body).map_err(|_| Fault::passing("answered with something that is not JSON"))
    }

    fn client(&self, url: &Url, redirects: Policy) -> Outcome<Client> {
        let builder = ClientBuilder::from(opengame_http::client_for(url)).redirect(redirects);
        builder.timeout(self.limits.patience).build().map_err(|error| Fault::passing(format!("needs HTTPS: {error}")))
    }

    fn retrying(&self, is_paid: bool, request: impl Fn() -> RequestBuilder) -> Result<Vec<u8>, Setback> {
        for retries in 0..self.limits.retries {
            let asked = match attempt(request(), is_paid) {
                Err(Setback::Retry(_, asked)) if asked.is_none_or(|pause| pause <= LONGEST_PAUSE) => asked,
                Err(Setback::Unreachable(_)) => None,
                other => return other,
            };
            let backoff = FIRST_PAUSE.mul_f64(f64::from(1 << retries.min(7)) + fastrand::f64());
            self.pause(asked.unwrap_or(backoff)).map_err(Setback::Other)?;
        }
        attempt(request(), is_paid)
    }
}

impl Setback {
    fn into_fault(self) -> Fault {
        match self {
            Self::Retry(message, _) | Self::Unreachable(message) | Self::Account(message) => Fault::passing(message),
            Self::Other(fault) => fault,
        }
    }
}

fn attempt(request: RequestBuilder, is_paid: bool) -> Result<Vec<u8>, Setback> {
    // A paid request that may have been carried out is never sent again.
    let broken =
        |message| if is_paid { Setback::Other(Fault::passing(message)) } else { Setback::Retry(message, None) };
    let response = request.send().map_err(|error| {
        let is_unreached = error.is_connect();
        let cause = anyhow::Error::from(error.without_url()).root_cause().to_string();
        match is_unreached {
            true => Setback::Unreachable(format!("could not be reached: {cause}")),
            false => broken(format!("gave no answer: {cause}")),
        }
    })?;
    let status = response.status().as_u16();
    let seconds = response.headers().get(header::RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok());
    let mut body = Vec::new();
    response.take(MOST_BYTES + 1).read_to_end(&mut body).map_err(|_| broken("broke off its answer".into()))?;
    if body.len() as u64 > MOST_BYTES {
        return Err(Setback::Other(Fault::lasting(format!("sent over {} MB", MOST_BYTES >> 20))));
    }
    if (200..300).contains(&status) {
        return Ok(body);
    }
    let text = String::from_utf8_lossy(&body);
    let reason = reason_in(&serde_json::from_str(&text).unwrap_or_default()).unwrap_or_else(|| text.to_string());
    let (message, lower) = (format!("answered {status}: {reason}"), text.to_lowercase());
    Err(match status {
        300..=399 => Setback::Account(format!("answered {status}, and a key never follows a redirect")),
        401 | 402 => Setback::Account(message),
        _ if BAD_ACCOUNT.iter().any(|phrase| lower.contains(phrase)) => Setback::Account(message),
        504 | 524 => broken(message),
        408 | 429 | 500.. => Setback::Retry(message, seconds.map(Duration::from_secs)),
        _ => Setback::Other(Fault::lasting(message)),
    })
}

/// A provider's own words for what went wrong.
pub fn reason_in(answer: &Value) -> Option<String> {
    let places = [
        "/error/message",
        "/error",
        "/message",
        "/output/message",
        "/output/results/0/message",
        "/data/0/error/message",
    ];
    places.iter().find_map(|place| answer.pointer(place)?.as_str().filter(|text| !text.is_empty())).map(Into::into)
}
