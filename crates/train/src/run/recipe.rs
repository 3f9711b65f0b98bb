//! A recipe: the model to start from, and the settings of each stage.

use super::Stage;
use crate::files::FORMAT;
use anyhow::{Result, ensure};
use include_dir::{Dir, include_dir};
use opengame_files::{BadInput, ensure_format, parse_yaml, read_text};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::num::NonZeroU32;
use std::path::Path;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../train/recipes");
const MOST_BYTES: u64 = 64 << 10;
/// Shorter sequences could not hold both a prompt and a reply.
const SHORTEST_CONTEXT: u64 = 16;

/// Options that go to a Python library as they are.
pub type Options = Map<String, Value>;

#[derive(Deserialize)]
struct Header {
    /// A misspelt one is left for [`Recipe`] to name.
    format: Option<u32>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    #[serde(rename = "format")]
    _format: u32,
    /// A name on the Hugging Face hub, or a folder.
    pub model: String,
    pub dtype: String,
    pub seed: u32,
    pub tool_calls: ToolCalls,
    pub max_task_level: u8,
    #[serde(default)]
    pub template_options: Options,
    pub accelerate: Option<Options>,
    pub lora: Options,
    #[serde(default)]
    every_stage: Options,
    cpt: Options,
    sft: Options,
    rl: Options,
    pub evaluation: Evaluation,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToolCalls {
    Native,
    Text,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Evaluation {
    examples: NonZeroU32,
    samples: NonZeroU32,
    batch_size: NonZeroU32,
    max_new_tokens: NonZeroU32,
    temperature: f64,
}

impl Recipe {
    /// The text of a built-in recipe, or else of a file.
    pub fn text(name: &str) -> Result<String> {
        if let Some(text) = BUILT_IN.get_file(format!("{name}.yaml")).and_then(|file| file.contents_utf8()) {
            return Ok(text.into());
        }
        let names: Vec<_> = BUILT_IN.files().filter_map(|file| file.path().file_stem()?.to_str()).collect();
        let refuse = |error| format!("cannot read the recipe {name}: {error}. Built in are {}.", names.join(" and "));
        Ok(read_text(Path::new(name), MOST_BYTES).map_err(|error| BadInput(refuse(error)))?)
    }

    pub fn load(name: &str) -> Result<Self> {
        let text = Self::text(name)?;
        let refuse = |cause: String| BadInput(format!("the recipe {name}: {cause}"));
        let Header { format } = parse_yaml(&text).map_err(|error| refuse(error.to_string()))?;
        ensure_format(format_args!("the recipe {name}"), format.unwrap_or(FORMAT), FORMAT)?;
        let recipe: Self = parse_yaml(&text).map_err(|error| refuse(error.to_string()))?;
        for stage in [Stage::Cpt, Stage::Sft] {
            let cause = format!("{} needs a max_length of {SHORTEST_CONTEXT} or more", stage.name());
            ensure!(recipe.max_length(stage) >= SHORTEST_CONTEXT, refuse(cause));
        }
        ensure!(recipe.max_task_level >= 1, refuse("max_task_level must be 1 or more".into()));
        ensure!(recipe.evaluation.temperature > 0.0, refuse("the evaluation's temperature must be above 0".into()));
        Ok(recipe)
    }

    pub fn arguments(&self, stage: Stage) -> Options {
        let own = match stage {
            Stage::Base => return Options::new(),
            Stage::Cpt => &self.cpt,
            Stage::Sft => &self.sft,
            Stage::Rl => &self.rl,
        };
        self.every_stage.clone().into_iter().chain(own.clone()).collect()
    }

    pub fn max_length(&self, stage: Stage) -> u64 {
        self.arguments(stage).get("max_length").and_then(Value::as_u64).unwrap_or_default()
    }
}
