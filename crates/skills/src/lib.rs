//! What runs have taught: the debug protocol and the template library.

use anyhow::Result;
use opengame_project::Kit;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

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
}

impl Skills {
    pub fn open(home: &Path) -> Self {
        Self { home: home.into() }
    }

    /// The kit for a new game, with what has been learned.
    pub fn kit(&self) -> Result<Kit> {
        Kit::load(&self.home)
    }

    pub fn rules(&self) -> opengame_build::Rules {
        opengame_build::Rules::seed()
    }
}
