//! What `game.json` holds. The doc comments are also what the model reads about each field.

use crate::{Assets, Look, Setting};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub const FORMAT: u32 = 1;
pub const DESIGN_FILE: &str = "game.json";
/// The size of the screen and of a map cell, in pixels. `kit/core/design.ts` holds the same.
pub const SCREEN: [u32; 2] = [1280, 720];
pub const TILE: u32 = 48;

const MOST_CELLS_ACROSS: usize = 2000;
const MOST_CELLS: usize = 60_000;
const SHAPES: [&str; 7] = ["block", "ball", "bar", "ladder", "platform", "bullet", "ring"];

pub type Props = IndexMap<String, Value>;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Design {
    #[serde(default = "current_format")]
    #[schemars(skip)]
    pub format: u32,
    #[serde(default)]
    #[schemars(skip)]
    pub origin: Origin,
    pub title: String,
    /// One sentence for the title screen: who you are and what you must do.
    pub tagline: String,
    pub look: Look,
    /// Action name to its keys. The first key is what touch and gamepad press. Enter and Escape belong to the menus.
    #[serde(default)]
    pub controls: IndexMap<String, Control>,
    /// Every number of the game's own rules that a player might want to change.
    #[serde(default)]
    pub tuning: IndexMap<String, f64>,
    /// First values of the state that crosses levels: numbers, strings, booleans, or lists of strings.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub store: Props,
    pub assets: Assets,
    #[serde(default)]
    pub entities: IndexMap<String, Entity>,
    /// A map character to the entity or tile that it stands for. "." and " " are empty.
    #[serde(default)]
    pub legend: IndexMap<char, String>,
    pub levels: Vec<Level>,
    /// Together their quotes cover every clause of the prompt.
    pub requirements: Vec<Requirement>,
    /// The files to write, under src/ and tests/, with what each holds: your plan for whoever writes the code.
    #[serde(default)]
    pub roadmap: Vec<PlannedFile>,
    /// Checks that this game breaks on purpose, such as "cannot-lose" in a calm puzzle.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exceptions: Vec<Exception>,
}

fn current_format() -> u32 {
    FORMAT
}

/// What the run settled before the design was written; a model cannot change it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    pub prompt: String,
    pub family: String,
    /// Why the family fits, in terms of physics and viewpoint.
    pub reason: String,
    #[schemars(range(max = u32::MAX))]
    pub seed: u32,
    /// The change requests made since, oldest first. Requirements may quote them too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<String>,
    /// Requirements that a change request contradicted.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub retired: Vec<Requirement>,
}

impl Origin {
    /// The prompt and each change request, as paragraphs.
    pub fn requests(&self) -> String {
        [&self.prompt].into_iter().chain(&self.changes).map(String::as_str).collect::<Vec<_>>().join("\n\n")
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Control {
    /// KeyboardEvent.code names such as "ArrowLeft", "KeyA" or "Space"; "Pointer" is a click or a touch.
    pub keys: Vec<String>,
    /// Shown to the player, in one or two words. Actions with one label are shown together.
    pub label: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Entity {
    pub sprite: String,
    /// Width and height of the hit box. Default: a little inside the sprite.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hitbox: Option<[u32; 2]>,
    /// Behaviour name to the options that differ from its defaults.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub behaviours: IndexMap<String, Props>,
    /// Custom values for the game's own code.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub props: Props,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Level {
    pub id: String,
    pub name: String,
    /// One line, shown as the level starts.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub hint: String,
    /// Overrides look.setting.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub setting: Option<Setting>,
    /// ASCII rows, top first; short rows are padded with empty cells. May be left out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub map: Vec<String>,
    /// Custom values for the game's own code.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub props: Props,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Requirement {
    pub id: String,
    /// One thing that a player could check.
    pub text: String,
    /// The prompt's own words that ask for it, copied exactly; "..." skips words.
    pub quote: String,
    /// 1 (a detail) to 3 (the heart of the game).
    pub weight: u8,
    pub kind: RequirementKind,
    /// Set by the offline designer on a clause that it cannot build.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[schemars(extend("readOnly" = true))]
    pub not_built: bool,
}

/// A behaviour is proven by a scenario; a look is judged from screenshots.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RequirementKind {
    Behaviour,
    Look,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlannedFile {
    pub file: String,
    pub purpose: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Exception {
    pub rule: String,
    pub reason: String,
}

impl Design {
    /// The options of an entity's behaviour, as far as the design sets them.
    pub fn behaviour(&self, entity: &str, behaviour: &str) -> Option<&Props> {
        self.entities.get(entity)?.behaviours.get(behaviour)
    }

    pub fn hitbox_of(&self, entity: &Entity) -> [u32; 2] {
        let Some(sprite) = self.assets.sprites.get(&entity.sprite) else { return entity.hitbox.unwrap_or([TILE; 2]) };
        let is_fixture =
            ["solid", "door", "movingPlatform", "ladder"].iter().any(|it| entity.behaviours.contains_key(*it));
        let [width, height] = sprite.size;
        entity.hitbox.unwrap_or(match sprite.subject.as_str() {
            "spikes" => [width * 4 / 5, height * 3 / 5],
            subject if is_fixture || SHAPES.contains(&subject) => sprite.size,
            // An icon does not fill its corners, and a hit that is not seen to land feels unfair.
            _ => [width * 7 / 10, height * 17 / 20],
        })
    }

    pub fn setting_of(&self, level: &Level) -> Setting {
        level.setting.unwrap_or(self.look.setting)
    }
}

impl Level {
    /// Columns and rows.
    pub fn size(&self) -> (usize, usize) {
        (self.map.iter().map(|row| row.chars().count()).max().unwrap_or(0), self.map.len())
    }

    /// Why a map of this size is too large, in words that follow its name.
    pub fn excess_of(columns: usize, rows: usize) -> Option<String> {
        (columns.max(rows) > MOST_CELLS_ACROSS || columns * rows > MOST_CELLS)
            .then(|| format!("is {columns} by {rows}; the limit is {MOST_CELLS_ACROSS} a side and {MOST_CELLS} cells"))
    }

    /// The column, row and character of each cell that is not empty.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize, char)> + '_ {
        let rows = self.map.iter().enumerate();
        rows.flat_map(|(row, text)| text.chars().enumerate().map(move |(column, mark)| (column, row, mark)))
            .filter(|(_, _, mark)| !matches!(mark, '.' | ' '))
    }
}
