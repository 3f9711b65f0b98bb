//! What a kit folder's `family.json` declares. The kit's `core` has one too, for its behaviours.

use crate::Props;
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

pub const FAMILY_FORMAT: u32 = 1;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Family {
    pub format: u32,
    /// The physics and viewpoint that it fits.
    pub about: String,
    /// The class that a game's level extends. A folder without one only lends behaviours.
    pub level_class: Option<String>,
    pub needs_player: bool,
    /// Whether its maps may hold characters that are not in the legend, for its own code to read.
    pub free_marks: bool,
    /// What it reads from each level's props.
    pub level_props: Options,
    /// Each is the class of that name, capitalised, in the folder's `index.ts`.
    pub behaviours: IndexMap<String, Options>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Options {
    pub about: String,
    /// Defaults, which also give the types. Null marks an option that must be given.
    pub options: Props,
    pub choices: IndexMap<String, Vec<String>>,
    /// Field names, at any depth, whose strings are keys of the design.
    pub refs: IndexMap<String, KeyKind>,
    /// Behaviours that the entity must have too.
    pub requires: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum KeyKind {
    Entity,
    Sprite,
    Tile,
    Action,
}

impl Options {
    pub fn filled(&self, given: &Props) -> Props {
        self.options.clone().into_iter().chain(given.clone()).collect()
    }

    fn summary(&self, name: &str) -> String {
        let options = self.options.iter().map(|(option, default)| match (self.choices.get(option), default) {
            (Some(choices), _) => format!("{option}: {}", Value::from(choices.join("|"))),
            (None, Value::Null) => format!("{option}: REQUIRED"),
            (None, default) => format!("{option}: {default}"),
        });
        format!("- {name} {{{}}} {}\n", options.collect::<Vec<_>>().join(", "), self.about)
    }
}

/// Kit folders by name.
#[derive(Debug, Clone, Default)]
pub struct Catalog(pub IndexMap<String, Family>);

impl Catalog {
    /// The folders that a game can be built on.
    pub fn families(&self) -> impl Iterator<Item = (&String, &Family)> {
        self.0.iter().filter(|(_, family)| family.level_class.is_some())
    }

    /// The folder that defines a behaviour, and its options. Any behaviour works in any family.
    pub fn behaviour(&self, name: &str) -> Option<(&str, &Options)> {
        self.0.iter().find_map(|(folder, family)| Some((folder.as_str(), family.behaviours.get(name)?)))
    }

    pub fn behaviour_names(&self) -> impl Iterator<Item = &String> + Clone {
        self.0.values().flat_map(|family| family.behaviours.keys())
    }

    /// A folder's behaviours and level props with their defaults, one to a line.
    pub fn summary(&self, folder: &str) -> String {
        let Some(family) = self.0.get(folder) else { return String::new() };
        let mut lines: String = family.behaviours.iter().map(|(name, options)| options.summary(name)).collect();
        if !family.level_props.options.is_empty() {
            lines += &family.level_props.summary("(each level's props)");
        }
        lines
    }
}

/// A folder under a family's `starters/`: a small game with blanks that the offline designer fills in.
#[derive(Debug, Clone)]
pub struct Starter {
    pub family: String,
    pub name: String,
    /// Text by path within the folder.
    pub files: std::collections::BTreeMap<String, String>,
}
