//! The time in which the design is open: from an idea or a request until its requirements are frozen.

use super::{Guest, Told};
use crate::classify::{self, Shelf};
use crate::journal::Journal;
use crate::{designing, feedback, well_formed};
use anyhow::{Context, Result, bail, ensure};
use opengame_design::{DESIGN_FILE, Origin, Requirement, read_with};
use opengame_files::{BadInput, read_stored};
use opengame_finding::Severity;
use opengame_offline::Pattern;
use opengame_project::Project;
use serde::{Deserialize, Serialize};
use std::path::Path;

const FILE: &str = ".opengame/guest.json";
const FORMAT: u32 = 1;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    format: u32,
    /// The starter that serves as the example.
    pub starter: Option<String>,
    pub open: Option<Open>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Open {
    pub origin: Origin,
    /// The requirements before a change.
    earlier: Vec<Requirement>,
    /// The last checkpoint. A later one shows that another command has taken over.
    base: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Accept {
    IfFlawless,
    IfSound,
}

impl Notes {
    pub fn read(project: &Project) -> Result<Self> {
        let notes: Self = read_stored(&project.path(FILE)?, FORMAT)?.unwrap_or_default();
        Ok(Self { open: notes.open.filter(|open| open.base == project.checkpoint_count()), ..notes })
    }

    fn save(self, project: &Project) -> Result<()> {
        project.write(FILE, &serde_json::to_string_pretty(&Self { format: FORMAT, ..self })?)
    }
}

impl Guest<'_> {
    /// A line for each family, and under it one for each of its starters.
    pub fn families(&self) -> Result<String> {
        let kit = self.skills().kit()?;
        Ok(classify::library(&Shelf { patterns: Pattern::all(kit.starters())?, kit, notes: Vec::new() }))
    }

    /// Makes the folder, and says how to design. `choice` is a family, or a family, a slash and a starter.
    pub fn start(&self, dir: &Path, idea: &str, choice: &str, seed: u32) -> Result<Told> {
        let prompt = well_formed("idea", idea)?;
        let kit = self.skills().kit()?;
        let (family, named) = choice.split_once('/').map_or((choice, None), |(family, name)| (family, Some(name)));
        let starters = kit.starters().into_iter().filter(|it| it.family == family);
        let patterns = Pattern::all(starters.filter(|it| named.is_none_or(|name| it.name == name)).collect())?;
        if !kit.catalog.families().any(|(name, _)| name == family) || (named.is_some() && patterns.is_empty()) {
            bail!(BadInput(format!("there is no family or starter \"{choice}\". Choose from:\n{}", self.families()?)));
        }
        Project::ensure_vacant(dir)?;
        (self.progress)("fetching Phaser, the compiler and the icons, if this is the first game");
        opengame_packages::fetch_all(&crate::common_packages())?;

        let project = Project::create(dir)?;
        project.scaffold(&kit, family, opengame_build::compiler_options())?;
        let reason = "The user's own agent chose it.".into();
        let origin = Origin { prompt, family: family.into(), reason, seed, ..Origin::default() };
        let starter = opengame_offline::choose(idea, &patterns).map(|(pattern, _)| pattern.starter.name.clone());
        let open = Open { origin, earlier: Vec::new(), base: project.checkpoint_count() };
        Notes { starter, open: Some(open), ..Notes::default() }.save(&project)?;
        Ok(self.how_to_design(&project)?.into())
    }

    /// Opens the design for a request of the game's owner.
    pub fn change(&self, project: &Project, request: &str) -> Result<Told> {
        let request = well_formed("request", request)?;
        self.ensure_designed(project)?;
        let design = project.read_design(&project.catalog()?)?.design;
        let design = design.context("the design has an error, which `check` shows; mend it first")?;
        let notes = Notes::read(project)?;
        let mut journal = Journal::read(project)?;
        let base = project.save_checkpoint(&format!("Before: {request}"))?.number;
        journal.undo.push(base);
        journal.finish(project)?;

        let (origin, task) = designing::for_change(&design, &request);
        Notes { open: Some(Open { origin, earlier: design.requirements, base }), ..notes }.save(project)?;
        let files = Vec::from_iter(project.sources()?.into_keys()).join(", ");
        Ok(format!(
            "{task}\n\nUse write_files; code may follow {DESIGN_FILE} in the same call. The files are {files}. \
             If you have not seen how this kit works, `read` the guides \"design\", \"code\" and \"api\"."
        )
        .into())
    }

    pub fn ensure_designed(&self, project: &Project) -> Result<()> {
        let advice = "write it with write_files, or call check to see what it lacks";
        ensure!(Notes::read(project)?.open.is_none(), "the design has not been accepted yet: {advice}");
        Ok(())
    }

    /// Gives the open design's faults, or freezes its requirements.
    pub(super) fn settle(&self, project: &Project, accept: Accept) -> Result<Told> {
        let notes = Notes::read(project)?;
        let Open { origin, earlier, .. } = notes.open.as_ref().context("the design is not open")?;
        if !project.path(DESIGN_FILE)?.exists() {
            return Ok(format!("There is no {DESIGN_FILE} yet. The guide \"design\" says how to write it.\n").into());
        }
        let read = read_with(&project.read(DESIGN_FILE)?, &project.catalog()?, Some(origin));
        let faults: Vec<_> = read.findings.iter().filter(|it| it.severity != Severity::Note).collect();
        let mut design = match read.design {
            Some(design) if faults.is_empty() || accept == Accept::IfSound => design,
            design => {
                let way_out = design.map_or("", |_| "If these warnings are intended, `check` accepts it as it is.\n");
                let faults = feedback::listed(project, &faults);
                return Ok(format!("The design is not accepted yet. Mend these:\n{faults}{way_out}").into());
            }
        };
        designing::insist(&mut design);
        designing::retire(&mut design, earlier);
        let is_new = origin.changes.is_empty();
        project.write_design(&design)?;
        project.keep("The design")?;
        Notes { open: None, ..notes }.save(project)?;

        let accepted = "The design is accepted, and its requirements are frozen.";
        if !is_new {
            return Ok(format!("{accepted} Bring the code and scenarios up to date, then playtest.\n").into());
        }
        self.agent.shed_unused(project, &design)?;
        let assets = self.assets_as_they_are(project, Vec::new())?;
        let next = "Now write the code and scenarios. First `read` the guide \"api\", which goes with this text.";
        Ok(Told::from(format!("{accepted} {next}\n")).and(assets).and(self.how_to_code(project)?.into()))
    }
}
