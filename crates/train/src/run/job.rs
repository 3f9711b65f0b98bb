//! What the launcher is asked to do, as `train/gamecoder/job.py` reads it, and whether that has changed.

use super::Stage;
use super::recipe::{Recipe, ToolCalls};
use crate::data::SPLITS;
use crate::files::{self, bad_line, digest};
use crate::tasks::{self, SYSTEM_PROMPT, Task};
use anyhow::{Result, ensure};
use opengame_files::BadInput;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

const MOST_ROW_BYTES: u64 = 128 << 20;

/// A data set's two files, with a hash of each.
struct Source([(PathBuf, String); 2]);

#[derive(Deserialize)]
struct Document {
    #[serde(rename = "text")]
    _text: String,
}

#[derive(Deserialize)]
struct Chat {
    #[serde(rename = "messages")]
    _messages: Vec<Turn>,
}

#[derive(Deserialize)]
struct Turn {
    #[serde(rename = "role")]
    _role: String,
}

impl Source {
    /// Reads every line, so that a bad one is named now, and not hours into training.
    fn open<Row: DeserializeOwned>(dir: &Path, ending: &str) -> Result<Self> {
        files::kind_of(dir)?;
        let check = |split: &str| {
            let file = std::path::absolute(dir.join(format!("{split}.{ending}")))?;
            let unreadable = |error| BadInput(format!("cannot read {}: {error}", file.display()));
            let mut reader = BufReader::new(std::fs::File::open(&file).map_err(unreadable)?);
            let mut hash = String::new();
            for number in 1.. {
                let mut line = Vec::new();
                let length =
                    reader.by_ref().take(MOST_ROW_BYTES + 1).read_until(b'\n', &mut line).map_err(unreadable)?;
                if length == 0 {
                    break;
                }
                let refusal = |cause: &str| BadInput(format!("{}, line {number}: {cause}", file.display()));
                let limit = MOST_ROW_BYTES >> 20;
                ensure!(length as u64 <= MOST_ROW_BYTES, refusal(&format!("it is over the limit of {limit} MB")));
                ensure!(!line.contains(&0), refusal("it is not UTF-8 text; save it as UTF-8"));
                let row = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
                if !row.is_empty() {
                    serde_json::from_slice::<Row>(row).map_err(|error| bad_line(&file, number, &error))?;
                    hash = digest([hash.as_bytes(), row].concat());
                }
            }
            let advice = "both splits need data, which takes at least two files or games";
            ensure!(!hash.is_empty(), BadInput(format!("{} is empty: {advice}", file.display())));
            anyhow::Ok((file, hash))
        };
        Ok(Self([check(SPLITS[0])?, check(SPLITS[1])?]))
    }

    fn to_json(&self, max_length: u64) -> Value {
        let [(train, _), (held_out, _)] = &self.0;
        json!({"files": {"train": text_of(train), "held_out": text_of(held_out)}, "max_length": max_length})
    }
}

/// All that decides a run's results.
pub struct Plan {
    pub recipe: Recipe,
    corpus: Source,
    chats: Source,
}

impl Plan {
    pub fn new(recipe: &str, corpus: &Path, chats: &Path) -> Result<Self> {
        let recipe = Recipe::load(recipe)?;
        let ending = if recipe.tool_calls == ToolCalls::Text { crate::chats::AS_TEXT } else { crate::chats::NATIVE };
        Ok(Self {
            corpus: Source::open::<Document>(corpus, "jsonl")?,
            chats: Source::open::<Chat>(chats, ending)?,
            recipe,
        })
    }

    /// Changes with anything that the stage's weights depend on, earlier stages included.
    pub(super) fn training_hash(&self, stage: Stage) -> String {
        let Recipe { model, dtype, seed, lora, template_options, .. } = &self.recipe;
        let data = match stage {
            Stage::Base => return digest(json!([model, dtype]).to_string()),
            Stage::Cpt => json!(self.corpus.0[0].1),
            Stage::Sft => json!([self.chats.0[0].1, template_options]),
            Stage::Rl => self.tasks(false),
        };
        let before = stage.previous().map(|previous| self.training_hash(previous));
        digest(json!([before, seed, lora, self.recipe.arguments(stage), data]).to_string())
    }

    pub(super) fn evaluation_hash(&self, stage: Stage) -> String {
        let Recipe { seed, evaluation, template_options, .. } = &self.recipe;
        let lengths = [Stage::Cpt, Stage::Sft].map(|stage| self.recipe.max_length(stage));
        let data = json!([self.corpus.0[1].1, self.chats.0[1].1, self.tasks(true), lengths]);
        digest(json!([self.training_hash(stage), seed, evaluation, template_options, data]).to_string())
    }

    pub(super) fn job(&self, stage: Stage, out: &Path, program: &Path, checkpoint: Option<&Path>) -> Value {
        let recipe = &self.recipe;
        let trained = stage.previous().filter(|previous| *previous != Stage::Base);
        // The library keys its cache by file name, which says nothing of the content.
        let data_hash = digest(
            [&self.corpus, &self.chats]
                .iter()
                .flat_map(|source| &source.0)
                .map(|(_, hash)| &**hash)
                .collect::<String>(),
        );
        json!({
            "stage": stage.name(),
            "model": trained.map_or(recipe.model.clone(), |previous| text_of(&previous.model_in(out))),
            "folder": text_of(&out.join(stage.name())),
            "cache": text_of(&out.join("cache").join(data_hash)),
            "checkpoint": checkpoint.map(text_of),
            "seed": recipe.seed,
            "dtype": recipe.dtype,
            "template_options": recipe.template_options,
            "lora": recipe.lora,
            "arguments": recipe.arguments(stage),
            "corpus": self.corpus.to_json(recipe.max_length(Stage::Cpt)),
            "chats": self.chats.to_json(recipe.max_length(Stage::Sft)),
            "tasks": {"train": self.tasks(false), "held_out": self.tasks(true)},
            "evaluation": recipe.evaluation,
            "reward_command": [text_of(program), "train", "reward", "--json"],
        })
    }

    /// A model is measured on every held-out task, however easy the ones that it trains on.
    fn tasks(&self, held_out: bool) -> Value {
        let row = |task: &Task| {
            let prompt =
                json!([{"role": "system", "content": SYSTEM_PROMPT}, {"role": "user", "content": task.prompt()}]);
            json!({"task": task.id, "prompt": prompt})
        };
        let is_wanted =
            |task: &&Task| task.held_out == held_out && (held_out || task.level <= self.recipe.max_task_level);
        tasks::all().iter().filter(is_wanted).map(row).collect()
    }
}

fn text_of(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
