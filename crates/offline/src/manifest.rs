//! A starter's `starter.json`. `docs/families.md` describes each field.

use crate::lexicon::Phrases;
use anyhow::{Result, ensure};
use indexmap::IndexMap;
use opengame_design::Setting;
use serde::Deserialize;
use serde_json::Value;

const MOST_ROWS: usize = 2000;
const MOST_CHUNKS: f64 = 200.0;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    pub about: String,
    /// Prompts that it must answer in full. The first makes the example that a model is shown.
    pub prompts: Vec<String>,
    /// Phrases that speak for this starter, by how much.
    pub cues: Vec<(f32, Phrases)>,
    /// Its score before any cue.
    #[serde(default)]
    pub bias: f32,
    pub setting: Setting,
    pub titles: Vec<String>,
    #[serde(default)]
    pub roles: IndexMap<String, Role>,
    /// The first is the heart of the game.
    pub features: IndexMap<String, Feature>,
    #[serde(default)]
    pub levels: Recipe,
    /// Whether its design, code and scenarios stay whole whatever the prompt asks, as a learned starter's do.
    #[serde(default)]
    pub whole: bool,
    /// The Chinese for each English string of the starter.
    #[serde(default)]
    pub zh: IndexMap<String, String>,
}

/// A blank for a subject from the prompt.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Role {
    /// English and Chinese.
    pub default: [String; 2],
    /// A kind from the lexicon, or "hero" for a subject that no verb claims.
    #[serde(default)]
    pub likes: String,
    /// If only that role is named, the entity of this role's name becomes a copy of that one's.
    pub mimics: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feature {
    pub cues: Phrases,
    /// The requirement, which the scenario of the same id proves.
    pub text: String,
    /// Whether it is about looks, and so is judged and not proven.
    #[serde(default)]
    pub look: bool,
    #[serde(default)]
    pub when: When,
    /// The roles that subjects after a cue fill.
    #[serde(default)]
    pub roles: Vec<String>,
    /// A JSON merge patch on the design, for a usual feature that is refused or an extra one that is asked for.
    pub patch: Option<Value>,
    /// Map characters that are there only with it.
    #[serde(default)]
    pub marks: String,
    /// Where a number beside its cue goes: a JSON pointer into the design, or a map character to have so many of.
    pub count: Option<String>,
    /// The counts with which the game still works. Any other is not built.
    #[serde(default = "usual_range")]
    pub range: [usize; 2],
}

fn usual_range() -> [usize; 2] {
    [1, 40]
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum When {
    #[default]
    Always,
    /// Unless the prompt refuses it.
    Usual,
    /// Only if the prompt asks for it.
    Extra,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Recipe {
    /// Leaves the design's own levels as they are, as a story must.
    pub fixed: bool,
    /// Whether chunks go one under another, not side by side.
    pub stacked: bool,
    /// Maps that are lower get empty rows on top.
    pub height: usize,
    /// How many middle chunks the first level has, and the last.
    pub length: [f64; 2],
    /// "x" and "y": the ways in which a middle chunk may be mirrored.
    pub flips: String,
    /// The chance that a map character is kept, in the first level and in the last.
    pub chances: IndexMap<char, [f64; 2]>,
    /// Level props that go from one number to another.
    pub ramps: IndexMap<String, [f64; 2]>,
}

impl Default for Recipe {
    fn default() -> Self {
        let (flips, chances, ramps) = Default::default();
        Self { fixed: false, stacked: false, height: 0, length: [1.0, 1.0], flips, chances, ramps }
    }
}

impl Manifest {
    pub fn parse(text: &str) -> Result<Self> {
        let manifest: Self = opengame_files::parse_json(text)?;
        let Recipe { height, length, .. } = manifest.levels;
        ensure!(height <= MOST_ROWS, "levels.height is over {MOST_ROWS}");
        ensure!(length.iter().all(|it| *it <= MOST_CHUNKS), "levels.length is over {MOST_CHUNKS}");
        Ok(manifest)
    }
}
