//! What a set-up page needs: the present choice without its keys, a trial of another, and saving it.

use crate::config::{self, Result, Variables, wrong};
use crate::file::{Choice, File};
use crate::live::{Live, Settings};
use crate::provider::{PROVIDERS, Provider, Target};
use crate::{Message, Model, Request};
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::time::Duration;

/// Long enough for a local server to load its model.
const TRIAL_PATIENCE: Duration = Duration::from_secs(90);
const TRIAL_TOKENS: u32 = 256;

/// A main model as the user enters it. Blank fields count as left out.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Entry {
    pub provider: String,
    pub model: String,
    pub base_url: String,
    /// Left blank, the key that is already set for this very address is used, if there is one.
    pub api_key: String,
}

/// Holds no key.
#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub struct Description {
    pub main: Option<Connection>,
    pub reasoning: Option<Connection>,
    /// `--model`, or the variable that wins over whatever is saved.
    pub overridden_by: Option<String>,
    /// Why the configuration cannot be used.
    pub problem: Option<String>,
    pub providers: Vec<ProviderHint>,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Connection {
    pub provider: &'static str,
    pub model: String,
    /// Without any password or query.
    pub base_url: String,
    pub has_key: bool,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct ProviderHint {
    pub name: &'static str,
    pub base_url: &'static str,
    /// At that address. A server of the user's own may need none.
    pub needs_key: bool,
}

pub struct Setup<'a> {
    home: &'a Path,
    variables: Variables<'a>,
}

impl<'a> Setup<'a> {
    pub fn new(home: &'a Path) -> Self {
        Self::with_variables(home, &config::from_environment)
    }

    pub fn with_variables(home: &'a Path, variables: Variables<'a>) -> Self {
        Self { home, variables }
    }

    /// What a run with this `--model` would use.
    pub fn describe(&self, flag: Option<&str>) -> Description {
        let env = &config::trimmed(self.variables);
        let mut variables = ["OPENGAME"].into_iter().chain(PROVIDERS.iter().map(|provider| provider.prefix));
        let variable = variables.find_map(|prefix| Some(format!("{prefix}_MODEL")).filter(|name| env(name).is_some()));
        let providers =
            PROVIDERS.iter().map(|it| ProviderHint { name: it.name, base_url: it.url, needs_key: it.needs_key() });
        let mut description = Description {
            overridden_by: flag.map(|_| "--model".to_owned()).or(variable),
            providers: providers.collect(),
            ..Description::default()
        };
        let flag = config::flag_or_variable(flag, env);
        if let Some(path) = flag.as_deref().and_then(|flag| flag.strip_prefix(config::REPLAY)) {
            let replay = Connection { provider: "replay", model: path.into(), base_url: String::new(), has_key: false };
            return Description { main: Some(replay), ..description };
        }
        match config::targets(flag, self.home, env) {
            Ok(Some((main, reasoning))) => {
                description.main = Some(Connection::of(&main));
                description.reasoning = reasoning.as_ref().map(Connection::of);
            }
            Ok(None) => {}
            Err(error) => description.problem = Some(error.to_string()),
        }
        description
    }

    /// Asks the model for one word, once, and saves nothing. Blocks until it has answered.
    pub fn test(&self, entry: &Entry) -> Result<()> {
        let env = &config::trimmed(self.variables);
        let target = self.choice(entry, File::read(self.home)?.main)?.main_target(env)?;
        let settings = Settings {
            first_byte: TRIAL_PATIENCE,
            silence: TRIAL_PATIENCE,
            retries: 0,
            max_output_tokens: Some(TRIAL_TOKENS),
            text_tools: false,
            ..config::settings(env)?
        };
        let request = Request { messages: vec![Message::user("Answer with the word OK.")], ..Request::default() };
        Live::new(target, settings)?.complete(&request).map(drop)
    }

    /// Makes it the main model in the user's file. An entry that could not be used is refused.
    pub fn save(&self, entry: &Entry) -> Result<()> {
        let mut file = File::read(self.home)?;
        let choice = self.choice(entry, file.main.take())?;
        choice.clone().main_target(&config::trimmed(self.variables))?;
        File { main: Some(choice), ..file }.write(self.home)
    }

    /// Takes the models and their keys out of the user's file.
    pub fn forget(&self) -> Result<()> {
        File::read(self.home)?;
        File::default().write(self.home)
    }

    fn choice(&self, entry: &Entry, saved: Option<Choice>) -> Result<Choice> {
        let given = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        let mut choice = Choice {
            provider: given(&entry.provider),
            model: Some(given(&entry.model).ok_or_else(|| wrong("the model has no name"))?),
            base_url: given(&entry.base_url),
            api_key: given(&entry.api_key),
            api_key_env: None,
        };
        let provider = choice.provider_or_default()?.ok_or_else(|| wrong("no provider is chosen"))?;
        if choice.api_key.is_some() {
            return Ok(choice);
        }
        let address = |provider: &Provider, url: Option<&str>| provider.base_url(url.unwrap_or(provider.url));
        let entered = address(provider, choice.base_url.as_deref());
        let is_same_address = |saved: &Choice| {
            let of_saved = saved.provider_or_default().ok().flatten();
            of_saved.is_some_and(|provider| address(provider, saved.base_url.as_deref()) == entered)
        };
        if let Some(saved) = saved.filter(Choice::has_key).filter(is_same_address) {
            return Ok(Choice { api_key: saved.api_key, api_key_env: saved.api_key_env, ..choice });
        }
        let (url, key) = config::endpoint_variables(provider, &config::trimmed(self.variables));
        if key.is_some() && address(provider, url.as_deref()) == entered {
            // With no address of its own, it takes both from the provider's variables.
            choice = Choice { provider: Some(provider.name.into()), base_url: None, ..choice };
        }
        Ok(choice)
    }
}

impl Connection {
    fn of(target: &Target) -> Self {
        Self {
            provider: target.provider.name,
            model: target.model.clone(),
            base_url: target.key.scrub(&format!("{}{}", target.origin(), target.url.path())),
            has_key: target.key.reveal().is_some(),
        }
    }
}
