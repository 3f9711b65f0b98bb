//! The providers, and the address and key of one model.

use crate::secret::Secret;
use genai::adapter::AdapterKind;
use reqwest::Url;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    Chat,
    Responses,
    Anthropic,
    Gemini,
    Ollama,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Provider {
    pub name: &'static str,
    /// Its variables are this, then `_API_KEY`, `_BASE_URL` and `_MODEL`.
    pub prefix: &'static str,
    pub url: &'static str,
    pub protocol: Protocol,
}

const fn provider(name: &'static str, prefix: &'static str, url: &'static str, protocol: Protocol) -> Provider {
    Provider { name, prefix, url, protocol }
}

/// Where the variables of several are set, the first wins.
pub static PROVIDERS: [Provider; 9] = [
    provider("openai", "OPENAI", "https://api.openai.com/v1/", Protocol::Chat),
    provider("anthropic", "ANTHROPIC", "https://api.anthropic.com/v1/", Protocol::Anthropic),
    provider("gemini", "GEMINI", "https://generativelanguage.googleapis.com/v1beta/", Protocol::Gemini),
    provider("openrouter", "OPENROUTER", "https://openrouter.ai/api/v1/", Protocol::Chat),
    provider("deepseek", "DEEPSEEK", "https://api.deepseek.com/v1/", Protocol::Chat),
    provider("dashscope", "DASHSCOPE", "https://dashscope.aliyuncs.com/compatible-mode/v1/", Protocol::Chat),
    provider("doubao", "ARK", "https://ark.cn-beijing.volces.com/api/v3/", Protocol::Chat),
    provider("ollama", "OLLAMA", "http://localhost:11434/", Protocol::Ollama),
    provider("openai-responses", "OPENAI", "https://api.openai.com/v1/", Protocol::Responses),
];

impl Provider {
    pub fn named(name: &str) -> Option<&'static Self> {
        // The original OpenGame's names.
        let name = match name {
            "openai-compat" => "openai",
            "tongyi" => "dashscope",
            other => other,
        };
        PROVIDERS.iter().find(|provider| provider.name == name)
    }

    /// At its own address.
    pub fn needs_key(&self) -> bool {
        self.protocol != Protocol::Ollama
    }

    /// Reads an address as the provider's own tools do. `None` if it is not one.
    pub fn base_url(&self, given: &str) -> Option<Url> {
        let is_bare_host = self.protocol == Protocol::Ollama && !given.contains("://");
        let mut url = Url::parse(&if is_bare_host { format!("http://{given}") } else { given.to_owned() }).ok()?;
        if is_bare_host && url.port().is_none() && !given.ends_with(":80") {
            url.set_port(Some(11434)).ok()?;
        }
        let path = url.path().trim_end_matches('/').trim_end_matches("/chat/completions");
        let missing = match self.protocol {
            Protocol::Anthropic if !path.ends_with("/v1") => "/v1",
            Protocol::Gemini if !path.contains("/v1") => "/v1beta",
            Protocol::Chat if self.name == "dashscope" && path.is_empty() => "/compatible-mode/v1",
            _ => "",
        };
        url.set_path(&format!("{path}{missing}/"));
        matches!(url.scheme(), "http" | "https").then_some(url)
    }
}

#[derive(Clone)]
pub struct Target {
    pub provider: &'static Provider,
    pub model: String,
    pub url: Url,
    pub key: Secret,
}

impl Target {
    pub fn name(&self) -> String {
        format!("{}:{}", self.provider.name, self.model)
    }

    /// For messages. The rest of an address may hold a password.
    pub fn origin(&self) -> String {
        self.url.origin().ascii_serialization()
    }

    pub fn is_openai_itself(&self) -> bool {
        self.url.host_str() == Some("api.openai.com")
    }

    pub fn is_dashscope(&self) -> bool {
        self.provider.name == "dashscope" || self.url.host_str().is_some_and(|host| host.ends_with(".aliyuncs.com"))
    }

    pub fn protocol(&self) -> Protocol {
        let prefers_responses = matches!(AdapterKind::from_model(&self.model), Ok(AdapterKind::OpenAIResp));
        if self.is_openai_itself() && prefers_responses { Protocol::Responses } else { self.provider.protocol }
    }

    pub fn adapter(&self) -> AdapterKind {
        match self.protocol() {
            Protocol::Chat if self.is_openai_itself() => AdapterKind::OpenAI,
            // genai's plain chat completions: its OpenAI adapter adds fields that only OpenAI takes.
            Protocol::Chat => AdapterKind::OpenRouter,
            Protocol::Responses => AdapterKind::OpenAIResp,
            Protocol::Anthropic => AdapterKind::Anthropic,
            Protocol::Gemini => AdapterKind::Gemini,
            Protocol::Ollama => AdapterKind::Ollama,
        }
    }
}
