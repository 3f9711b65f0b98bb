//! The six phases that turn a prompt into a game: classify, scaffold, design, assets, implement, verify.

mod classify;
mod conversation;
mod designing;
mod event;
mod feedback;
pub mod guest;
mod implement;
mod journal;
mod learning;
mod ledger;
mod lesson;
mod mending;
mod method;
mod outcome;
mod reading;
mod replace;
mod review;
mod run;
mod tools;
mod verify;

pub use conversation::Limits;
pub use event::{Event, Listener, Phase};
pub use journal::{undo, unfinished, was_cut_short};
pub use learning::{Learned, learning_is_on};
pub use lesson::{Lesson, Marked};
pub use mending::Examiner;
pub use method::Method;
pub use outcome::{Mode, Outcome};
pub use verify::{Checked, Verifier, check};

use anyhow::{Result, bail, ensure};
use classify::Shelf;
use journal::{Job, Journal};
use opengame_design::Design;
use opengame_files::BadInput;
use opengame_media::Artist;
use opengame_model::Models;
use opengame_offline::Pattern;
use opengame_project::Project;
use opengame_skills::Skills;
use run::Run;
use std::path::Path;
use tokio_util::sync::CancellationToken;

pub const MAX_PROMPT_BYTES: u64 = 64 << 10;

/// What every command that makes or changes a game needs.
pub struct Agent {
    /// With none, the offline designer takes the model's steps.
    models: Option<Models>,
    /// With none, all pictures and music are made here.
    artist: Option<Artist>,
    limits: Limits,
    method: Method,
    skills: Skills,
    cancel: CancellationToken,
}

impl Agent {
    pub fn new(home: &Path, models: Option<Models>, artist: Option<Artist>, limits: Limits) -> Result<Self> {
        Self::with_method(home, models, artist, limits, Method::default())
    }

    pub fn with_method(
        home: &Path,
        models: Option<Models>,
        artist: Option<Artist>,
        limits: Limits,
        method: Method,
    ) -> Result<Self> {
        let mut skills = Skills::open(home);
        (skills.library, skills.protocol) = (method.library, method.protocol);
        Ok(Self { models, artist, limits, method, skills, cancel: CancellationToken::new() })
    }

    /// Once the token is cancelled, a job ends soon, and can be resumed.
    pub fn cancelled_by(self, cancel: CancellationToken) -> Self {
        Self { artist: self.artist.map(|artist| artist.cancelled_by(&cancel)), cancel, ..self }
    }

    pub fn make(&self, prompt: &str, dir: &Path, seed: u32, listener: Listener) -> Result<Outcome> {
        let prompt = well_formed("prompt", prompt)?;
        Project::ensure_vacant(dir).map_err(|taken| why_taken(dir).unwrap_or(taken))?;
        // Before anything is written or paid for.
        let shelf = self.shelf(&prompt)?;
        let verifier = self.verifier()?;
        let project = Project::create(dir)?;
        let mut journal = Journal::read(&project)?;
        journal.begin(&project, Job::New { prompt, seed, offline: self.models.is_none() })?;
        Run::carry_out(self, &project, &verifier, journal, Some(shelf), listener)
    }

    pub fn edit(&self, dir: &Path, request: &str, listener: Listener) -> Result<Outcome> {
        let request = well_formed("request", request)?;
        self.ensure_model("edit")?;
        self.change(dir, &format!("Before: {request}"), |base| Job::Edit { request, base }, listener)
    }

    /// Verifies a game and mends what is found: by known fixes, and then by the model if there is one.
    pub fn repair(&self, dir: &Path, listener: Listener) -> Result<Outcome> {
        self.change(dir, "Before repairing", |base| Job::Repair { base, offline: self.models.is_none() }, listener)
    }

    /// `job` is given the checkpoint to which `undo` will lead.
    fn change(&self, dir: &Path, label: &str, job: impl FnOnce(u32) -> Job, listener: Listener) -> Result<Outcome> {
        let project = Project::open(dir)?;
        let mut journal = Journal::read(&project)?;
        let reading = project.read_design(&project.catalog()?)?;
        if let (None, Some(fault)) = (&reading.design, reading.findings.first()) {
            bail!(BadInput(format!("mend the design before asking for a change: {fault}")));
        }
        let verifier = self.verifier()?;
        let base = project.save_checkpoint(label)?.number;
        journal.undo.push(base);
        journal.begin(&project, job(base))?;
        Run::carry_out(self, &project, &verifier, journal, None, listener)
    }

    /// Does the unfinished job again from its start. The replies that it already has are not asked for twice.
    pub fn resume(&self, dir: &Path, listener: Listener) -> Result<Outcome> {
        let project = Project::open(dir)?;
        let mut journal = Journal::read(&project)?;
        let Some(job) = &journal.unfinished else {
            bail!(BadInput(format!("nothing is unfinished in {}", dir.display())))
        };
        if job.needs_model() {
            self.ensure_model("resume")?;
        }
        let (start, shelf) = match job {
            Job::New { prompt, .. } => (Default::default(), Some(self.shelf(prompt)?)),
            Job::Edit { base, .. } | Job::Repair { base, .. } => (project.checkpoint(*base)?.sources, None),
        };
        let verifier = self.verifier()?;
        if !project.sources()?.is_empty() {
            let kept = project.keep("Before resuming")?;
            let text = format!("starting over with the replies so far; the files as they were are checkpoint {kept}");
            listener(&Event::Step { phase: Phase::Scaffold, text });
        }
        journal.note_delivery(&project, false)?;
        project.restore(&start)?;
        Run::carry_out(self, &project, &verifier, journal, shelf, listener)
    }

    pub(crate) fn shelf(&self, prompt: &str) -> Result<Shelf> {
        let (kit, notes) = self.skills.kit_for(prompt)?;
        let patterns = Pattern::all(kit.starters()).map_err(|error| BadInput(format!("{error:#}")))?;
        Ok(Shelf { kit, patterns, notes })
    }

    /// A new game keeps only those learned folders of the kit that it uses.
    pub(crate) fn shed_unused(&self, project: &Project, design: &Design) -> Result<()> {
        let (kit, sources) = (project.kit()?, project.sources()?);
        let behaviours = design.entities.values().flat_map(|entity| entity.behaviours.keys());
        let lenders: Vec<_> = behaviours.filter_map(|name| kit.catalog.behaviour(name)).map(|it| it.0).collect();
        for name in self.skills.learned_in(&kit).into_keys() {
            let is_imported = sources.values().any(|text| text.contains(&format!("@kit/{name}")));
            if name != design.origin.family && !lenders.contains(&name.as_str()) && !is_imported {
                std::fs::remove_dir_all(project.path(&format!("kit/{name}"))?)?;
            }
        }
        Ok(())
    }

    fn verifier(&self) -> Result<Verifier> {
        Ok(Verifier(Verifier::start()?.0.cancelled_by(self.cancel.clone())))
    }

    fn ensure_model(&self, command: &str) -> Result<()> {
        let advice = "pass --model, or set a provider's key such as OPENAI_API_KEY";
        ensure!(
            self.models.is_some(),
            BadInput(format!("`{command}` needs a model, and none is configured: {advice}"))
        );
        Ok(())
    }
}

/// A better reason than "not empty" for a folder in which `new` is running, or was stopped.
fn why_taken(dir: &Path) -> Option<anyhow::Error> {
    let Job::New { .. } = Journal::read(&Project::peek(dir).ok()?).ok()?.unfinished? else { return None };
    let advice = "run `opengame resume` on it, or choose another folder with --out";
    let stopped = || BadInput(format!("{} holds a game that is not finished; {advice}", dir.display())).into();
    Some(Project::open(dir).err().unwrap_or_else(stopped))
}

/// The downloads that every game needs.
pub fn common_packages() -> Vec<opengame_packages::Package> {
    [opengame_build::packages(), opengame_assets::COMMON_PACKAGES.to_vec()].concat()
}

fn well_formed(what: &str, text: &str) -> Result<String> {
    ensure!(
        text.chars().any(char::is_alphanumeric),
        BadInput(format!("the {what} is empty: say what you want in plain words"))
    );
    let limit = MAX_PROMPT_BYTES / 1024;
    ensure!(
        text.len() as u64 <= MAX_PROMPT_BYTES,
        BadInput(format!("the {what} is larger than the limit of {limit} KB"))
    );
    Ok(text.trim().into())
}
