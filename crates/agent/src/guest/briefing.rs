//! The prompts of a normal run, as guides. They come in three, since clients limit the size of one answer.

use super::design::Notes;
use super::{Guest, last_sound_design};
use crate::Agent;
use crate::reading::{self, Depth};
use anyhow::Result;
use opengame_design::Origin;
use opengame_offline::{Draft, Pattern};
use opengame_project::Project;

const TOOL_NAMES: &str = "In this guide, `write_file`, `edit_file` and `copy_example` are parts of `write_files`, \
    `read_guide` is `read`, and `verify` is `playtest`, which you may call as often as you need. \
    You review the looks yourself.";

impl Guest<'_> {
    /// None for a topic that is one of the kit's or Phaser's.
    pub(super) fn briefing(&self, project: &Project, topic: &str) -> Result<Option<String>> {
        Ok(Some(match topic {
            "design" => self.how_to_design(project)?,
            "code" => self.how_to_code(project)?,
            "api" => self.api(project)?,
            _ => return Ok(None),
        }))
    }

    pub(super) fn how_to_design(&self, project: &Project) -> Result<String> {
        let (catalog, origin, example) = (project.catalog()?, origin(project)?, self.example(project)?);
        let guide = reading::design_system(project, &catalog, &origin.family, example.as_ref(), Depth::Full);
        Ok(format!("{TOOL_NAMES}\n\n{guide}"))
    }

    pub(super) fn how_to_code(&self, project: &Project) -> Result<String> {
        self.ensure_designed_once(project)?;
        let design = last_sound_design(project, &project.catalog()?)?;
        reading::code_opening(project, &design, self.example(project)?.as_ref(), Depth::Full)
    }

    fn api(&self, project: &Project) -> Result<String> {
        self.ensure_designed_once(project)?;
        let catalog = project.catalog()?;
        let design = last_sound_design(project, &catalog)?;
        let Agent { limits, method, .. } = &self.agent;
        let guide = reading::code_system(project, &catalog, &design, limits.repair_rounds, method)?;
        Ok(format!("{TOOL_NAMES}\n\n{guide}"))
    }

    /// What the code can use depends on the design.
    fn ensure_designed_once(&self, project: &Project) -> Result<()> {
        let is_change = Notes::read(project)?.open.is_some_and(|open| !open.origin.changes.is_empty());
        if is_change { Ok(()) } else { self.ensure_designed(project) }
    }

    /// A game that has scenarios is its own example.
    pub(super) fn example(&self, project: &Project) -> Result<Option<Draft>> {
        let (name, origin) = (Notes::read(project)?.starter, origin(project)?);
        if project.sources()?.keys().any(|path| path.starts_with("tests/")) {
            return Ok(None);
        }
        let starters = self.skills().kit()?.starters().into_iter();
        let chosen = starters.filter(|it| it.family == origin.family && Some(&it.name) == name.as_ref());
        Pattern::all(chosen.collect())?.first().map(reading::example_of).transpose()
    }
}

fn origin(project: &Project) -> Result<Origin> {
    match Notes::read(project)?.open {
        Some(open) => Ok(open.origin),
        None => Ok(last_sound_design(project, &project.catalog()?)?.origin),
    }
}
