//! Chooses the providers. Only their own variables count: no chat key is borrowed, and no file is read.

use crate::Artist;
use crate::allowance::Allowance;
use crate::composer::Composer;
use crate::endpoint::{Endpoint, Limits};
use crate::provider::Provider;
use opengame_model::{Model, ModelError};
use reqwest::Url;
use std::sync::Arc;
use std::time::Duration;

type Variables<'a> = &'a dyn Fn(&str) -> Option<String>;
type Result<T> = std::result::Result<T, ModelError>;

/// The artist that `OPENGAME_IMAGE_*`, `OPENGAME_VIDEO_*` and `OPENGAME_AUDIO_*` describe. `None` if none is set.
pub fn configured() -> Result<Option<Artist>> {
    configured_from(&|name| std::env::var(name).ok())
}

/// [`configured`], with `variables` in place of the environment.
pub fn configured_from(variables: Variables) -> Result<Option<Artist>> {
    let env = &|name: &str| variables(name).map(|value| value.trim().to_owned()).filter(|value| !value.is_empty());
    let [image, video, audio] = [Medium::Image, Medium::Video, Medium::Audio].map(|medium| medium.endpoint(env));
    let (image, video, audio) = (image?, video?, audio?);
    let editor = env("OPENGAME_IMAGE_EDIT_MODEL");
    if image.is_none() && (video.is_some() || editor.is_some()) {
        return Err(wrong("animation starts from painted sprites; set OPENGAME_IMAGE_PROVIDER too"));
    }
    let editor = editor.or_else(|| image.as_ref().and_then(Endpoint::default_editor)).filter(|model| model != "none");
    let composer = audio.map(|endpoint| Ok(Composer { model: chat_model(&endpoint, env)?, endpoint })).transpose()?;
    Ok((image.is_some() || composer.is_some()).then_some(Artist { image, editor, video, composer }))
}

#[derive(Debug, Clone, Copy)]
enum Medium {
    Image,
    Video,
    Audio,
}

impl Medium {
    fn endpoint(self, env: Variables) -> Result<Option<Endpoint>> {
        let prefix = format!("OPENGAME_{self:?}").to_uppercase();
        let parts = ["PROVIDER", "API_KEY", "BASE_URL", "MODEL"].map(|part| env(&format!("{prefix}_{part}")));
        if parts.iter().all(Option::is_none) {
            return Ok(None);
        }
        let [name, key, url, model] = parts;
        let missing = |part: &str| wrong(format!("{prefix}_* is partly set; set {prefix}_{part} too"));
        let (provider, home, [image, video, audio]) = match name.ok_or_else(|| missing("PROVIDER"))?.as_str() {
            "openai-compat" => (Provider::OpenAi, "", [""; 3]),
            "openai" => (Provider::OpenAi, "https://api.openai.com/v1", ["gpt-image-1", "", "gpt-4o-mini"]),
            "gemini" => (
                Provider::Gemini,
                "https://generativelanguage.googleapis.com",
                ["gemini-2.5-flash-image", "", "gemini-2.5-flash"],
            ),
            "tongyi" => (
                Provider::Tongyi,
                "https://dashscope.aliyuncs.com",
                ["wan2.5-t2i-preview", "wan2.5-i2v-preview", "qwen-plus"],
            ),
            "doubao" => (
                Provider::Doubao,
                "https://ark.cn-beijing.volces.com/api/v3",
                ["doubao-seedream-4-0-250828", "doubao-seedance-1-0-pro-250528", "doubao-seed-1-6-251015"],
            ),
            // Not quoted, in case a key was put there.
            _ => {
                return Err(wrong(format!(
                    "{prefix}_PROVIDER must be openai, openai-compat, gemini, tongyi or doubao"
                )));
            }
        };
        let usual_model = match self {
            Self::Image => image,
            Self::Audio => audio,
            Self::Video if video.is_empty() => {
                return Err(wrong(format!("{prefix}_PROVIDER must be tongyi or doubao")));
            }
            Self::Video => video,
        };
        let or_usual = |given: Option<String>, usual: &str, part| {
            given.or((!usual.is_empty()).then(|| usual.into())).ok_or_else(|| missing(part))
        };
        // A server of the user's own may take no key.
        if key.is_none() && !home.is_empty() {
            return Err(missing("API_KEY"));
        }
        if key.as_ref().is_some_and(|key| !key.chars().all(|c| c.is_ascii_graphic())) {
            return Err(wrong(format!("{prefix}_API_KEY holds a space or a character that no key has")));
        }
        let url =
            Url::parse(&or_usual(url, home, "BASE_URL")?).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or_else(|| wrong(format!("{prefix}_BASE_URL is not an http:// or https:// address")))?;
        Ok(Some(Endpoint::new(provider, url, key, or_usual(model, usual_model, "MODEL")?, self.limits(&prefix, env)?)))
    }

    fn limits(self, prefix: &str, env: Variables) -> Result<Limits> {
        let number = |name: &str, default: u32| {
            let parsed = env(name).map_or(Ok(default), |value| value.parse());
            parsed.map_err(|_| wrong(format!("{name} must be a whole number")))
        };
        let usual_calls = match self {
            Self::Image => 40,
            Self::Video => 4,
            Self::Audio => 2,
        };
        let variable = format!("{prefix}_MAX_CALLS");
        let most = number(&variable, usual_calls)?;
        Ok(Limits {
            retries: number("OPENGAME_RETRIES", 5)?,
            patience: Duration::from_secs(number("OPENGAME_MEDIA_SECONDS", 600)?.into()),
            calls: Allowance::new(variable, most),
        })
    }
}

/// Music is written as text, so it comes from a chat model, which is shown this one address and key.
fn chat_model(audio: &Endpoint, env: Variables) -> Result<Arc<dyn Model>> {
    let (name, prefix, url) = match audio.provider {
        Provider::OpenAi => ("openai", "OPENAI", audio.url("")),
        Provider::Gemini => ("gemini", "GEMINI", audio.url("")),
        Provider::Tongyi => ("dashscope", "DASHSCOPE", audio.url("compatible-mode/v1")),
        Provider::Doubao => ("doubao", "ARK", audio.url("")),
    };
    let only_these = |variable: &str| match variable.strip_prefix(prefix) {
        Some("_BASE_URL") => Some(url.to_string()),
        Some("_API_KEY") => env("OPENGAME_AUDIO_API_KEY"),
        _ => env(variable).filter(|_| variable == "OPENGAME_RETRIES"),
    };
    let no_settings = tempfile::tempdir().map_err(|error| ModelError::Failed(error.to_string()))?;
    let models =
        opengame_model::configured_from(Some(&format!("{name}:{}", audio.model)), no_settings.path(), &only_these)?;
    models.map(|models| models.main).ok_or_else(|| wrong("OPENGAME_AUDIO_MODEL names no model"))
}

fn wrong(message: impl Into<String>) -> ModelError {
    ModelError::Configuration(message.into())
}
