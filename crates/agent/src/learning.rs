//! After delivery: what the game and its repairs can teach.

use crate::{Agent, Listener};
use anyhow::Result;
use opengame_model::Usage;
use std::path::Path;

#[derive(Debug, Clone, Default, serde::Serialize)]
pub struct Learned {
    /// A line for each entry, rule or template that was kept.
    pub kept: Vec<String>,
    /// A line for each that was refused, with the reason.
    pub refused: Vec<String>,
    pub usage: Usage,
}

impl Agent {
    /// Call it once `make`, `edit` or `resume` has delivered. It changes none of the game's sources.
    pub fn learn(&self, _dir: &Path, _listener: Listener) -> Result<Learned> {
        Ok(Learned::default())
    }
}
