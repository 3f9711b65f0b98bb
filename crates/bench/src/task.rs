//! Tasks, and the YAML files that hold them.

use anyhow::{Context, Result, bail};
use indexmap::IndexMap;
use jsonc_parser::Scanner;
use jsonc_parser::tokens::Token;
use opengame_agent::MAX_PROMPT_BYTES;
use opengame_files::{BadInput, ensure_format, is_portable_name, parse_yaml, read_text};
use serde::{Deserialize, Serialize};
use serde_saphyr::Spanned;
use std::path::Path;

const FORMAT: u32 = 1;
const MOST_FILE_BYTES: u64 = 4 << 20;
const MOST_REQUIREMENTS: usize = 30;
const MOST_WEIGHT: u32 = 100;
const BUILT_IN: [&str; 5] = [
    include_str!("../tasks/platformer.yaml"),
    include_str!("../tasks/shooter.yaml"),
    include_str!("../tasks/puzzle.yaml"),
    include_str!("../tasks/arcade.yaml"),
    include_str!("../tasks/strategy.yaml"),
];

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    pub id: String,
    pub genre: String,
    pub split: Split,
    /// All that a generator is given.
    pub prompt: String,
    /// Only the judge sees these.
    pub requirements: Vec<Requirement>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub written_by: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Requirement {
    pub text: String,
    pub weight: u32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Split {
    /// For tuning and learning.
    Dev,
    #[default]
    Test,
}

#[derive(Deserialize)]
struct Versioned {
    /// A misspelt one is left for [`File`] to name.
    version: Option<Spanned<u32>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: u32,
    written_by: Option<String>,
    /// For the tasks that name none.
    genre: Option<String>,
    tasks: Spanned<Vec<Entry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    id: Spanned<String>,
    genre: Option<String>,
    #[serde(default)]
    split: Split,
    prompt: Spanned<String>,
    requirements: IndexMap<String, Spanned<u32>>,
}

pub fn built_in_tasks() -> Vec<Task> {
    BUILT_IN.iter().flat_map(|text| parse(text).expect("the built-in tasks are well formed")).collect()
}

pub fn load_tasks(path: &Path) -> Result<Vec<Task>> {
    let is_json = path.extension().is_some_and(|end| ["json", "jsonc"].iter().any(|it| end.eq_ignore_ascii_case(it)));
    let text = read_text(path, MOST_FILE_BYTES);
    let tasks = text.and_then(|text| parse(&if is_json { without_comments(text) } else { text }));
    Ok(tasks.map_err(|error| BadInput(format!("cannot read the tasks in {}: {error:#}", path.display())))?)
}

/// JSON is YAML but for its comments, and only the YAML reader gives each value's line. Lines keep their numbers.
fn without_comments(json: String) -> String {
    let (mut scanner, mut plain, mut copied) = (Scanner::new(&json, &Default::default()), String::new(), 0);
    while let Ok(Some(token)) = scanner.scan() {
        if matches!(token, Token::CommentLine(_) | Token::CommentBlock(_)) {
            plain += &json[copied..scanner.token_start()];
            copied = scanner.token_end();
            plain.extend(json[scanner.token_start()..copied].matches('\n'));
        }
    }
    plain + &json[copied..]
}

/// An id names a folder, on any system.
pub(crate) fn is_id(text: &str) -> bool {
    let fits = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c);
    text.len() <= 60 && text.starts_with(|c: char| c.is_ascii_alphanumeric()) && text.chars().all(fits)
}

fn parse(text: &str) -> Result<Vec<Task>> {
    let Versioned { version } = parse_yaml(text)?;
    if let Some(Spanned { value, referenced, .. }) = version {
        ensure_format("it", value, FORMAT).with_context(|| format!("line {}", referenced.line()))?;
    }
    let file: File = parse_yaml(text)?;
    if file.tasks.value.is_empty() {
        bail!("line {}: there are no tasks", file.tasks.referenced.line());
    }
    let mut tasks = IndexMap::new();
    for entry in file.tasks.value {
        entry.check()?;
        let Entry { id, genre, split, prompt, requirements } = entry;
        let requirements = requirements.into_iter().map(|(text, weight)| Requirement { text, weight: weight.value });
        let task = Task {
            id: id.value.clone(),
            genre: genre.or(file.genre.clone()).unwrap_or("other".into()),
            split,
            prompt: prompt.value.trim().into(),
            requirements: requirements.collect(),
            written_by: file.written_by.clone(),
        };
        if tasks.insert(id.value.clone(), task).is_some() {
            bail!("line {}: an earlier task has the id `{}` too", id.referenced.line(), id.value);
        }
    }
    Ok(tasks.into_values().collect())
}

impl Entry {
    fn check(&self) -> Result<()> {
        let Self { id, prompt, requirements, .. } = self;
        if !is_id(&id.value) {
            bail!("line {}: an id is up to 60 small letters, digits, `-` and `_`", id.referenced.line());
        }
        if cfg!(windows) && !is_portable_name(&id.value) {
            bail!("line {}: Windows keeps the name `{}` for a device", id.referenced.line(), id.value);
        }
        if !prompt.value.chars().any(char::is_alphanumeric) || prompt.value.len() as u64 > MAX_PROMPT_BYTES {
            bail!("line {}: a prompt needs words, and at most {} KB", prompt.referenced.line(), MAX_PROMPT_BYTES >> 10);
        }
        if !(1..=MOST_REQUIREMENTS).contains(&requirements.len()) {
            bail!("line {}: a task needs from 1 to {MOST_REQUIREMENTS} requirements", id.referenced.line());
        }
        for (text, weight) in requirements {
            if text.trim().is_empty() || !(1..=MOST_WEIGHT).contains(&weight.value) {
                let line = weight.referenced.line();
                bail!("line {line}: a requirement is a sentence, a colon, and a weight from 1 to {MOST_WEIGHT}");
            }
        }
        Ok(())
    }
}
