//! Chooses the models from the flag, the environment and the user's file. An address and its key come from one place.

use crate::file::{Choice, FILE, File};
use crate::live::{Live, Settings};
use crate::provider::{PROVIDERS, Protocol, Provider, Target};
use crate::secret::Secret;
use crate::{Model, ModelError, Models, Replay};
use opengame_finding::nearest;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

pub const REPLAY: &str = "replay:";

pub type Variables<'a> = &'a dyn Fn(&str) -> Option<String>;
pub type Result<T> = std::result::Result<T, ModelError>;

/// The models chosen by `--model`, the environment, or `models.json` in `home`. `None` if nothing names one.
pub fn configured(flag: Option<&str>, home: &Path) -> Result<Option<Models>> {
    configured_from(flag, home, &from_environment)
}

/// [`configured`], with `variables` in place of the environment.
pub fn configured_from(flag: Option<&str>, home: &Path, variables: Variables) -> Result<Option<Models>> {
    let env = &trimmed(variables);
    let flag = flag_or_variable(flag, env);
    if let Some(path) = flag.as_deref().and_then(|flag| flag.strip_prefix(REPLAY)) {
        return Ok(Some(Models::single(Arc::new(Replay::open(Path::new(path))?))));
    }
    let Some((main, reasoning)) = targets(flag, home, env)? else { return Ok(None) };
    let settings = settings(env)?;
    let connect = |target| Live::new(target, settings.clone()).map(|live| Arc::new(live) as Arc<dyn Model>);
    let main = connect(main)?;
    Ok(Some(Models { reasoning: reasoning.map_or(Ok(main.clone()), connect)?, main }))
}

pub fn from_environment(name: &str) -> Option<String> {
    std::env::var(name).ok()
}

/// A blank variable counts as unset.
pub fn trimmed(variables: Variables) -> impl Fn(&str) -> Option<String> {
    move |name| variables(name).map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}

pub fn flag_or_variable(flag: Option<&str>, env: Variables) -> Option<String> {
    flag.map(String::from).or_else(|| env("OPENGAME_MODEL"))
}

/// The main model, and the reasoning model if there is one of its own.
pub fn targets(flag: Option<String>, home: &Path, env: Variables) -> Result<Option<(Target, Option<Target>)>> {
    let file = File::read(home)?;
    let reasoning_choice = Some(Choice::of_reasoning(env)).filter(Choice::is_made).or(file.reasoning);
    let Some(main) = main_target(flag, file.main, env)? else {
        return match reasoning_choice {
            Some(_) => Err(wrong("a reasoning model is set, but no main model; pass --model or set OPENAI_MODEL")),
            None => Ok(None),
        };
    };
    let reasoning = reasoning_choice.map(|choice| reasoning_target(choice, &main, env)).transpose()?;
    Ok(Some((main, reasoning)))
}

impl Choice {
    fn of_reasoning(env: Variables) -> Self {
        let [provider, model, base_url, api_key] =
            ["PROVIDER", "MODEL", "BASE_URL", "API_KEY"].map(|part| env(&format!("OPENGAME_REASONING_{part}")));
        Self { provider, model, base_url, api_key, api_key_env: None }
    }

    fn is_made(&self) -> bool {
        self.provider.is_some() || self.model.is_some() || self.has_endpoint()
    }

    fn has_endpoint(&self) -> bool {
        self.base_url.is_some() || self.has_key()
    }

    pub fn has_key(&self) -> bool {
        self.api_key.is_some() || self.api_key_env.is_some()
    }

    fn provider(&self) -> Result<Option<&'static Provider>> {
        let Some(name) = &self.provider else {
            return Ok(self.model.as_deref().and_then(|model| split(model).0));
        };
        Provider::named(name).map(Some).ok_or_else(|| {
            let known = PROVIDERS.each_ref().map(|provider| provider.name);
            let advice = nearest(name, known)
                .map_or_else(|| format!("use one of {}", known.join(", ")), |meant| format!("did you mean `{meant}`?"));
            // A key may have been put there.
            let is_a_name = name.len() < 16 && name.chars().all(|c| c.is_alphabetic() || c == ' ');
            wrong(format!(
                "there is no provider {}; {advice}",
                if is_a_name { format!("`{name}`") } else { "of that name".into() }
            ))
        })
    }

    /// Its provider where none is named: an address alone means an OpenAI-compatible server.
    pub fn provider_or_default(&self) -> Result<Option<&'static Provider>> {
        Ok(self.provider()?.or(self.base_url.as_ref().map(|_| &PROVIDERS[0])))
    }

    pub fn main_target(self, env: Variables) -> Result<Target> {
        let name = self.model.clone().ok_or_else(|| wrong(format!("\"main\" in {FILE} names no model")))?;
        let model = split(&name).1;
        // Whose key it is cannot be guessed.
        let guess = guess_provider(model, env).filter(|_| !self.has_endpoint());
        let provider = self.provider_or_default()?.or(guess).ok_or_else(|| no_provider(model))?;
        self.target(provider, model, env)
    }

    fn target(self, provider: &'static Provider, model: &str, env: Variables) -> Result<Target> {
        if !self.has_endpoint() {
            return target_from_variables(provider, model, env);
        }
        let named_key = self.api_key_env.map(|name| {
            // Not quoted, in case the key itself was put there.
            env(&name).ok_or_else(|| wrong(format!("the variable that api_key_env names in {FILE} is not set")))
        });
        target(provider, model, self.base_url, self.api_key.or(named_key.transpose()?))
    }
}

fn main_target(flag: Option<String>, file: Option<Choice>, env: Variables) -> Result<Option<Target>> {
    if let Some(flag) = flag {
        let (named, model) = split(&flag);
        let of_file = file.as_ref().map_or(Ok(None), Choice::provider_or_default)?;
        let provider = named.or_else(|| guess_provider(model, env)).or(of_file).ok_or_else(|| no_provider(model))?;
        let choice = file.filter(|_| of_file == Some(provider) && !is_set_up(provider, env));
        return choice.unwrap_or_default().target(provider, model, env).map(Some);
    }
    for provider in &PROVIDERS {
        if let Some(model) = env(&format!("{}_MODEL", provider.prefix)) {
            return target_from_variables(provider, &model, env).map(Some);
        }
    }
    if let Some(choice) = file {
        return choice.main_target(env).map(Some);
    }
    for Provider { prefix, .. } in &PROVIDERS {
        if let Some(set) = ["API_KEY", "BASE_URL"].iter().find(|part| env(&format!("{prefix}_{part}")).is_some()) {
            let advice = format!("set {prefix}_MODEL or pass --model, or pass --offline to use none");
            return Err(wrong(format!("{prefix}_{set} is set, but no model is named; {advice}")));
        }
    }
    Ok(None)
}

fn reasoning_target(choice: Choice, main: &Target, env: Variables) -> Result<Target> {
    let name =
        choice.model.clone().ok_or_else(|| wrong("the reasoning model has no name; set OPENGAME_REASONING_MODEL"))?;
    let model = split(&name).1;
    let provider = choice.provider_or_default()?.filter(|_| {
        choice.provider.as_deref() != Some("openai-compat") || choice.base_url.is_some() || !choice.has_endpoint()
    });
    match (provider, choice.has_endpoint()) {
        (None, true) => Err(wrong("the reasoning model has a key, but no address; set OPENGAME_REASONING_BASE_URL")),
        (Some(provider), own) if own || provider != main.provider => choice.target(provider, model, env),
        _ => Ok(Target { model: model.to_owned(), ..main.clone() }),
    }
}

/// Ollama's and OpenRouter's own names hold colons too, so only a known provider counts.
fn split(name: &str) -> (Option<&'static Provider>, &str) {
    let named = name.split_once(':').and_then(|(provider, model)| Some((Provider::named(provider)?, model)));
    named.map_or((None, name), |(provider, model)| (Some(provider), model))
}

fn guess_provider(model: &str, env: Variables) -> Option<&'static Provider> {
    let makers = [("claude", "anthropic"), ("gemini", "gemini"), ("deepseek-", "deepseek"), ("gpt-", "openai")];
    let maker = makers.iter().find(|(start, _)| model.starts_with(start)).and_then(|(_, name)| Provider::named(name));
    match maker {
        Some(maker) if is_set_up(maker, env) => Some(maker),
        _ if env("OPENAI_BASE_URL").is_some() => Some(&PROVIDERS[0]),
        Some(_) => None,
        None => PROVIDERS.iter().find(|provider| is_set_up(provider, env)),
    }
}

fn is_set_up(provider: &Provider, env: Variables) -> bool {
    endpoint_variables(provider, env) != (None, None)
}

pub fn endpoint_variables(provider: &Provider, env: Variables) -> (Option<String>, Option<String>) {
    let [url, key] = ["BASE_URL", "API_KEY"].map(|part| env(&format!("{}_{part}", provider.prefix)));
    match provider.protocol {
        Protocol::Gemini => (url.or_else(|| env("GOOGLE_GEMINI_BASE_URL")), key.or_else(|| env("GOOGLE_API_KEY"))),
        Protocol::Ollama => (url.or_else(|| env("OLLAMA_HOST")), key),
        _ => (url, key),
    }
}

fn target_from_variables(provider: &'static Provider, model: &str, env: Variables) -> Result<Target> {
    let (url, key) = endpoint_variables(provider, env);
    target(provider, model, url, key)
}

fn target(provider: &'static Provider, model: &str, url: Option<String>, key: Option<String>) -> Result<Target> {
    let Provider { name, prefix, .. } = provider;
    if model.trim().is_empty() {
        return Err(wrong(format!("the model has no name; write it as {name}:MODEL")));
    }
    let url = provider.base_url(url.as_deref().unwrap_or(provider.url));
    let url = url.ok_or_else(|| wrong(format!("the base URL for {name} is not an http:// or https:// address")))?;
    let gemini = Provider::named("gemini").expect("it is in the table");
    if provider.protocol == Protocol::Chat && url.as_str().starts_with(gemini.url) {
        // Google's OpenAI-compatible address wants thought signatures back in a field of its own.
        return target(gemini, model.trim_start_matches("models/"), None, key);
    }
    if key.is_none() && url.as_str() == provider.url && provider.needs_key() {
        return Err(wrong(format!("{name}:{model} needs a key; set {prefix}_API_KEY")));
    }
    if key.as_ref().is_some_and(|key| !key.chars().all(|c| c.is_ascii_graphic())) {
        return Err(wrong(format!("the key for {name} holds a space or a character that no key has")));
    }
    Ok(Target { provider, model: model.to_owned(), url, key: Secret::new(key) })
}

pub fn settings(env: Variables) -> Result<Settings> {
    let number = |name: &str| {
        let parsed = env(name).map(|value| value.parse::<u32>()).transpose();
        parsed.map_err(|_| wrong(format!("{name} must be a whole number")))
    };
    let seconds = |name: &str, default| Ok(Duration::from_secs(number(name)?.unwrap_or(default).into()));
    Ok(Settings {
        first_byte: seconds("OPENGAME_FIRST_BYTE_SECONDS", 1800)?,
        silence: seconds("OPENGAME_SILENCE_SECONDS", 180)?,
        retries: number("OPENGAME_RETRIES")?.unwrap_or(5),
        max_output_tokens: number("OPENGAME_MAX_OUTPUT_TOKENS")?,
        ollama_context: number("OLLAMA_CONTEXT_LENGTH")?.filter(|tokens| *tokens > 0),
        text_tools: match env("OPENGAME_TOOL_CALLS").as_deref() {
            None | Some("native") => false,
            Some("text") => true,
            Some(_) => return Err(wrong("OPENGAME_TOOL_CALLS must be `native` or `text`")),
        },
    })
}

fn no_provider(model: &str) -> ModelError {
    wrong(format!(
        "no provider is set up for the model `{model}`; set its key (such as OPENAI_API_KEY or ANTHROPIC_API_KEY), \
         or name the provider, as in ollama:{model}"
    ))
}

pub fn wrong(message: impl Into<String>) -> ModelError {
    ModelError::Configuration(message.into())
}
