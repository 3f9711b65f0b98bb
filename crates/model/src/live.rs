//! A model behind an endpoint: retries, and adapting to what the endpoint refuses.

use crate::failure::{Failure, Kind};
use crate::outgoing::{self, Quirks};
use crate::provider::Target;
use crate::{Message, Model, ModelError, Reply, Request, stream, text_tools};
use std::sync::Mutex;
use std::time::Duration;

const FIRST_PAUSE: Duration = Duration::from_millis(500);
/// A provider that asks for more has run out of quota, which the user should hear at once.
const LONGEST_PAUSE: Duration = Duration::from_secs(120);
const LONGEST_MESSAGE: usize = 600;

#[derive(Clone)]
pub struct Settings {
    pub first_byte: Duration,
    pub silence: Duration,
    pub retries: u32,
    pub max_output_tokens: Option<u32>,
    pub ollama_context: Option<u32>,
    pub text_tools: bool,
}

pub struct Live {
    target: Target,
    settings: Settings,
    http: reqwest::Client,
    quirks: Mutex<Quirks>,
}

impl Live {
    pub fn new(target: Target, settings: Settings) -> Result<Self, ModelError> {
        let http = opengame_http::client_for(&target.url)
            // A redirect would carry `x-api-key` to another host.
            .redirect(reqwest::redirect::Policy::none())
            // A connection does not outlive the runtime of its call.
            .pool_max_idle_per_host(0)
            .build()
            .map_err(|error| ModelError::Failed(format!("could not set up HTTPS: {error}")))?;
        let quirks = Mutex::new(Quirks { no_tools: settings.text_tools, ..Quirks::default() });
        Ok(Self { target, settings, http, quirks })
    }

    async fn attempt(&self, request: &Request, quirks: Quirks) -> Result<Reply, Failure> {
        let in_text = quirks.no_tools.then(|| text_tools::rewrite(request));
        let sent = in_text.as_ref().unwrap_or(request);
        let without_system = quirks.no_system.then(|| outgoing::without_system(sent));
        let sent = without_system.as_ref().unwrap_or(sent);
        let options = outgoing::options(&self.target, self.settings.max_output_tokens, quirks);
        let mut reply = stream::attempt(&self.http, &self.target, &self.settings, sent, options).await?;

        if let Some(thinking) = reply.text.trim_start().strip_prefix("<think>") {
            reply.text = thinking.split_once("</think>").map_or("", |(_, answer)| answer.trim_start()).to_owned();
        }
        if reply.calls.is_empty() && !request.tools.is_empty() {
            text_tools::read_calls(&mut reply, request);
        }
        // After its tools have run, a model may have nothing to add.
        let may_be_empty = reply.cut_off || matches!(request.messages.last(), Some(Message::ToolResult { .. }));
        if reply.text.trim().is_empty() && reply.calls.is_empty() && !may_be_empty {
            return Err(Failure::passing("its reply was empty"));
        }
        Ok(self.target.key.scrub_reply(reply))
    }

    fn error(&self, failure: Failure, tries: u32) -> ModelError {
        let detail = self.target.key.scrub(&failure.detail).split_whitespace().collect::<Vec<_>>().join(" ");
        let detail = &detail[..detail.floor_char_boundary(LONGEST_MESSAGE)];
        let mut message = format!("{} at {}: {detail}", self.name(), self.target.origin());
        if let Kind::Passing(Some(pause)) = failure.kind
            && pause.as_secs() > 0
        {
            message += &format!(" (it asks for a wait of {} seconds)", pause.as_secs());
        }
        if tries > 1 {
            message += &format!(" (tried {tries} times)");
        }
        match failure.kind {
            Kind::Configuration | Kind::NoQuota(_) => ModelError::Configuration(message),
            Kind::ContextTooLong => ModelError::ContextTooLong(message),
            Kind::NoVision => ModelError::NoVision(message),
            _ => ModelError::Failed(message),
        }
    }

    async fn persist(&self, request: &Request) -> Result<Reply, ModelError> {
        let mut quirks = *self.quirks.lock().expect("no panic holds it");
        let (mut retries, mut has_stalled) = (0, false);
        loop {
            let failure = match self.attempt(request, quirks).await {
                Ok(reply) => {
                    *self.quirks.lock().expect("no panic holds it") = quirks;
                    return Ok(reply);
                }
                Err(Failure { kind: Kind::NoQuota(asked), detail }) if self.target.is_dashscope() => {
                    Failure::new(Kind::Passing(asked), detail)
                }
                Err(failure) => failure,
            };
            let may_retry = retries < self.settings.retries;
            match failure.kind {
                Kind::NoTools if !quirks.no_tools => quirks.no_tools = true,
                Kind::NoSystem if !quirks.no_system => quirks.no_system = true,
                Kind::NoStreamOptions if !quirks.no_stream_options => quirks.no_stream_options = true,
                Kind::NoMaxTokens if !quirks.no_max_tokens => quirks.no_max_tokens = true,
                // Only once, since each stall costs minutes and a paid reply.
                Kind::Stalled if may_retry && !has_stalled => (retries, has_stalled) = (retries + 1, true),
                Kind::Passing(asked) if may_retry && asked.is_none_or(|pause| pause <= LONGEST_PAUSE) => {
                    let backoff = FIRST_PAUSE.mul_f64(f64::from(1 << retries.min(7)) * (1.0 + fastrand::f64() / 4.0));
                    tokio::time::sleep(asked.unwrap_or(backoff)).await;
                    retries += 1;
                }
                _ => return Err(self.error(failure, retries + 1)),
            }
        }
    }
}

impl Model for Live {
    fn name(&self) -> String {
        self.target.name()
    }

    fn complete(&self, request: &Request) -> Result<Reply, ModelError> {
        let call = || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            let runtime = runtime.map_err(|error| ModelError::Failed(error.to_string()))?;
            let result = runtime.block_on(request.cancel.run_until_cancelled(self.persist(request)));
            // Dropping it would wait for a name lookup that is under way.
            runtime.shutdown_background();
            result.unwrap_or(Err(ModelError::Cancelled))
        };
        // On a thread of its own, since a runtime cannot start inside a caller's.
        std::thread::scope(|scope| scope.spawn(call).join().expect("a model call panicked"))
    }
}
