//! The user's `models.json`. It holds keys, so no message quotes it and a new one is private.

use crate::ModelError;
use crate::config::{Result, wrong};
use opengame_files::{Malformed, ensure_format, parse_json, read_text, revise_json, write_through_link};
use serde::{Deserialize, Serialize};
use std::path::Path;

pub const FILE: &str = "models.json";
const VERSION: u32 = 1;
const MOST_BYTES: u64 = 64 << 10;

#[derive(Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct File {
    pub version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub main: Option<Choice>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reasoning: Option<Choice>,
}

impl Default for File {
    fn default() -> Self {
        Self { version: VERSION, main: None, reasoning: None }
    }
}

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub provider: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base_url: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub api_key: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub api_key_env: Option<String>,
}

impl File {
    /// One that is missing, or has only comments, chooses nothing.
    pub fn read(home: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        let path = home.join(FILE);
        let text = match read_text(&path, MOST_BYTES) {
            Err(_) if matches!(path.try_exists(), Ok(false)) => return Ok(Self::default()),
            read => read.map_err(|error| wrong(format!("cannot read {}: {error}", path.display())))?,
        };
        let version = parse_json(&text).map_or(VERSION, |header: Header| header.version);
        ensure_format(path.display(), version, VERSION).map_err(|error| wrong(error.to_string()))?;
        parse_json(&text).map(Option::unwrap_or_default).map_err(|Malformed { line, suggestion, .. }| {
            let form = "it holds \"main\" and \"reasoning\", each an object with provider, model, base_url, and \
                        api_key or api_key_env";
            let advice = suggestion.map_or(form.into(), |meant| format!("did you mean `{meant}`?"));
            wrong(format!("{} is wrong at line {line}; {advice}", path.display()))
        })
    }

    /// A link stays one, as in a folder of dotfiles. What it leads to is made private too.
    pub fn write(&self, home: &Path) -> Result<()> {
        let path = home.join(FILE);
        let unwritable = |error| ModelError::Failed(format!("cannot write {}: {error}", path.display()));
        make_private(home, &path).map_err(unwritable)?;
        let wanted = serde_json::json!(self);
        let revised = read_text(&path, MOST_BYTES).ok().and_then(|text| revise_json(&text, &wanted));
        let text = revised.unwrap_or_else(|| format!("{wanted:#}\n"));
        write_through_link(&path, text).map_err(|error| ModelError::Failed(format!("{error:#}")))
    }
}

/// The whole write keeps a file's permissions, so they are set first, on an empty file if there is none.
fn make_private(home: &Path, path: &Path) -> std::io::Result<()> {
    std::fs::create_dir_all(home)?;
    let _file = std::fs::File::options().create(true).append(true).open(path)?;
    #[cfg(unix)]
    _file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
    Ok(())
}
