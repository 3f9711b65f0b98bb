//! The parts of the method that the paper's ablations turn off.

use opengame_skills::{Library, Protocol};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Method {
    /// Without, the model gets no family's level class or example, and writes the level whole on the core.
    pub hooks: bool,
    /// Without, the model is shown no API summary, source or guide, and reads what it chooses to.
    pub layered_reading: bool,
    /// Without, the family is chosen by the name of the genre.
    pub physics_first: bool,
    pub library: Library,
    pub protocol: Protocol,
}

impl Default for Method {
    fn default() -> Self {
        let (library, protocol) = Default::default();
        Self { hooks: true, layered_reading: true, physics_first: true, library, protocol }
    }
}
