//! A game's one art direction, taken from its setting.

use crate::book::{Book, Recipe};
use crate::color::Color;
use indexmap::IndexSet;
use opengame_design::{Design, Setting, View, json_name};

static SETTINGS: Book = Book::new(include_str!("../art/settings.txt"));

/// WCAG's least contrast for graphics.
pub const LEAST_CONTRAST: f32 = 3.0;

#[derive(Debug, Clone, Copy)]
pub struct Style {
    /// The colour of every outline.
    pub ink: Color,
    pub panel: Color,
    pub text: Color,
    pub accent: Color,
    /// The darkest backdrop that an actor stands against in any level.
    pub darkest_backdrop: Color,
}

impl Style {
    pub fn of(design: &Design) -> Self {
        let recipe = recipe_of(design.look.setting);
        let backdrops = settings_of(design).into_iter().map(|setting| backdrop_color(setting, design.look.view));
        let darkest = backdrops.min_by(|one, two| one.luminance().total_cmp(&two.luminance()));
        Self {
            ink: recipe.color("ink"),
            panel: recipe.color("panel"),
            text: Color::of("#fffaf0"),
            accent: recipe.color("accent"),
            darkest_backdrop: darkest.unwrap_or(Color::WHITE),
        }
    }
}

pub fn recipe_of(setting: Setting) -> Recipe {
    SETTINGS.recipe(&json_name(setting))
}

/// The title's setting, then those of the levels.
pub fn settings_of(design: &Design) -> IndexSet<Setting> {
    [design.look.setting].into_iter().chain(design.levels.iter().map(|level| design.setting_of(level))).collect()
}

pub fn backdrop_color(setting: Setting, view: View) -> Color {
    let recipe = recipe_of(setting);
    match view {
        View::Side => recipe.color("sky").mix(recipe.color("horizon"), 0.5),
        View::Top => recipe.color("floor"),
        View::Flat => recipe.color("board"),
    }
}

/// A game with this many sprites gives up some sharpness in its largest pictures, to ship in 3 MB.
pub fn is_crowded(design: &Design) -> bool {
    design.assets.sprites.len() > 30
}
