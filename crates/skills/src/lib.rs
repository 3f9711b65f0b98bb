//! What runs have taught: the debug protocol and the template library.

mod admission;
mod candidate;
mod exchange;
mod fixes;
mod likeness;
mod listing;
mod privacy;
mod rules;
mod signature;
mod store;
mod tally;
mod templates;
mod trail;

pub use candidate::{Candidate, TEMPLATE_FILE};
pub use exchange::Export;
pub use fixes::Fix;
pub use likeness::is_mostly_within;
pub use listing::{Item, Listing};
pub use rules::TRIAL_DESIGN;
pub use signature::Change;
pub use trail::{Repair, Taught, Trail};

use anyhow::Result;
use opengame_files::Scratch;
use opengame_finding::Finding;
use opengame_playtest::Report;
use opengame_project::{Kit, Project, Sources};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use store::Store;

/// Which built-in families a library starts from. What it has learned comes on top.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Library {
    /// The meta template alone.
    None,
    /// `platformer` and `top_down`.
    Two,
    #[default]
    Five,
}

/// How much of the debug protocol is in use.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Protocol {
    /// The built-in rules, and nothing learned.
    Checklist,
    /// Known fixes go to the model with a failure; no learned rule runs before execution.
    AfterExecution,
    #[default]
    Full,
}

/// The store under an opengame home. Opening it reads nothing.
#[derive(Debug, Clone)]
pub struct Skills {
    home: PathBuf,
    store: Store,
    pub library: Library,
    pub protocol: Protocol,
}

impl Skills {
    pub fn open(home: &Path) -> Self {
        let (library, protocol) = Default::default();
        Self { home: home.into(), store: Store(home.join("skills")), library, protocol }
    }
}

/// Runs the games on which admission depends.
pub trait Prover {
    /// A whole verification.
    fn prove(&self, game: &Project) -> Result<Report>;
    /// The checks, and the first seconds of play.
    fn start(&self, game: &Project) -> Result<Vec<Finding>>;
}

/// What came of offering something to the store: a line for each part.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Admitted {
    pub kept: Vec<String>,
    pub refused: Vec<String>,
}

impl Admitted {
    pub fn note(&mut self, what: &str, result: Result<String>) {
        match result {
            Ok(line) => self.kept.push(line),
            Err(error) => self.refused.push(format!("{what}: {error:#}")),
        }
    }
}

/// Lends a game of these sources, in a folder that is gone afterwards.
fn with_scratch_game<T>(kit: &Kit, sources: &Sources, act: impl FnOnce(&Project) -> Result<T>) -> Result<T> {
    let folder = Scratch::new()?;
    let game = Project::create(folder.path())?;
    game.restore(sources)?;
    game.scaffold(kit, "blank", opengame_build::compiler_options())?;
    act(&game)
}

fn listed(findings: &[&Finding]) -> String {
    findings.iter().take(12).map(|it| format!("\n- {}", it.to_string().chars().take(600).collect::<String>())).collect()
}
