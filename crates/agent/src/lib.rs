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
use opengame_model::{Models, ToolSpec};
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
        Project::ensure_vacant(dir)?;
        // Before anything is written or paid for.
        self.shelf(&prompt)?;
        let verifier = self.verifier()?;
        let project = Project::create(dir)?;
        let mut journal = Journal::read(&project)?;
        journal.begin(&project, Job::New { prompt, seed, offline: self.models.is_none() })?;
        Run::carry_out(self, &project, &verifier, journal, listener)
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
        let reading = project.read_design(&project.catalog()?)?;
        if let (None, Some(fault)) = (&reading.design, reading.findings.first()) {
            bail!(BadInput(format!("mend the design before asking for a change: {fault}")));
        }
        let verifier = self.verifier()?;
        let mut journal = Journal::read(&project)?;
        let base = project.save_checkpoint(label)?.number;
        journal.undo.push(base);
        journal.begin(&project, job(base))?;
        Run::carry_out(self, &project, &verifier, journal, listener)
    }

    /// Does the unfinished job again from its start. The replies that it already has are not asked for twice.
    pub fn resume(&self, dir: &Path, listener: Listener) -> Result<Outcome> {
        let project = Project::open(dir)?;
        let journal = Journal::read(&project)?;
        let Some(job) = &journal.unfinished else {
            bail!(BadInput(format!("nothing is unfinished in {}", dir.display())))
        };
        if job.needs_model() {
            self.ensure_model("resume")?;
        }
        let verifier = self.verifier()?;
        if !project.sources()?.is_empty() {
            let kept = project.save_checkpoint("Before resuming")?.number;
            let text = format!("starting over with the replies so far; the files as they were are checkpoint {kept}");
            listener(&Event::Step { phase: Phase::Scaffold, text });
        }
        match job {
            Job::New { .. } => project.restore(&Default::default())?,
            Job::Edit { base, .. } | Job::Repair { base, .. } => {
                project.restore(&project.checkpoint(*base)?.sources)?
            }
        }
        Run::carry_out(self, &project, &verifier, journal, listener)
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

/// The tools of a phase, for a log that does not list them.
pub fn tools_of(phase: Phase) -> Vec<ToolSpec> {
    match phase {
        Phase::Design => tools::for_design(false),
        Phase::Implement | Phase::Repair => tools::for_code(false),
        Phase::Review => vec![review::tool()],
        _ => Vec::new(),
    }
}

/// The downloads that every game needs.
pub fn common_packages() -> Vec<opengame_packages::Package> {
    [opengame_build::packages(), opengame_assets::COMMON_PACKAGES.to_vec()].concat()
}

/// What was asked for in the job that `resume` would go on with.
pub fn unfinished(project: &Project) -> Result<Option<String>> {
    Ok(Journal::read(project)?.unfinished.map(|job| match job {
        Job::New { prompt: asked, .. } | Job::Edit { request: asked, .. } => asked,
        Job::Repair { .. } => "Repair the game".into(),
    }))
}

/// Goes back to before the last edit, or to a checkpoint. Gives the number under which the present state was kept.
pub fn undo(project: &Project, to: Option<u32>) -> Result<u32> {
    let mut journal = Journal::read(project)?;
    let advice = "`opengame history` lists the checkpoints that --to can bring back";
    let number =
        to.or_else(|| journal.undo.pop()).ok_or_else(|| BadInput(format!("there is no edit to undo; {advice}")))?;
    ensure!(
        (1..=project.checkpoint_count()).contains(&number),
        BadInput(format!("there is no checkpoint {number}; {advice}"))
    );
    let target = project.checkpoint(number)?;
    let kept = project.save_checkpoint(&format!("Before going back to {number}"))?.number;
    journal.undo.extend(to.map(|_| kept));
    project.restore(&target.sources)?;
    journal.finish(project)?;
    Ok(kept)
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
