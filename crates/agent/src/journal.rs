//! What a game folder remembers between commands: the job in hand, and where `undo` leads.

use anyhow::{Result, bail};
use opengame_files::{BadInput, read_stored};
use opengame_project::Project;
use serde::{Deserialize, Serialize};

const FILE: &str = ".opengame/journal.json";
const FORMAT: u32 = 1;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Job {
    New { prompt: String, seed: u32, offline: bool },
    Edit { request: String, base: u32 },
    Repair { base: u32, offline: bool },
}

impl Job {
    pub fn needs_model(&self) -> bool {
        !matches!(self, Self::New { offline: true, .. } | Self::Repair { offline: true, .. })
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Journal {
    format: u32,
    /// How many jobs have been begun.
    jobs: u32,
    pub unfinished: Option<Job>,
    /// Whether that job stopped in good order, as at a limit, and left a game that it had verified.
    has_delivered: bool,
    /// Checkpoint numbers, the next to go back to last.
    pub undo: Vec<u32>,
    /// Present while `undo` replaces the sources, one file after another.
    #[serde(skip_serializing_if = "Option::is_none")]
    going_back: Option<GoingBack>,
}

/// Checkpoint numbers.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct GoingBack {
    from: u32,
    to: u32,
}

impl Journal {
    /// It refuses a folder whose sources are a mix of two checkpoints.
    pub fn read(project: &Project) -> Result<Self> {
        let journal = Self::read_as_it_is(project)?;
        if let Some(GoingBack { to, .. }) = journal.going_back {
            bail!(BadInput(format!(
                "going back to checkpoint {to} was stopped halfway; run `opengame undo` on {} to finish it",
                project.root().display()
            )));
        }
        Ok(journal)
    }

    fn read_as_it_is(project: &Project) -> Result<Self> {
        let advice = "the journal cannot be read; if you delete it, the game and its checkpoints stay";
        let saved = read_stored(&project.path(FILE)?, FORMAT)
            .map_err(|error| if error.is::<BadInput>() { error } else { error.context(advice) })?;
        Ok(Self { format: FORMAT, ..saved.unwrap_or_default() })
    }

    pub fn begin(&mut self, project: &Project, job: Job) -> Result<()> {
        self.jobs += 1;
        // If the journal was deleted, an earlier job's replies must not be taken for this one's.
        while project.path(&self.log())?.exists() {
            self.jobs += 1;
        }
        self.unfinished = Some(job);
        self.note_delivery(project, false)
    }

    pub fn note_delivery(&mut self, project: &Project, has_delivered: bool) -> Result<()> {
        self.has_delivered = has_delivered;
        self.save(project)
    }

    pub fn finish(&mut self, project: &Project) -> Result<()> {
        self.unfinished = None;
        self.save(project)
    }

    /// The model's replies in the present job.
    pub fn recording(&self) -> String {
        format!(".opengame/jobs/{}/replies.jsonl", self.jobs)
    }

    pub fn log(&self) -> String {
        format!(".opengame/jobs/{}/log.jsonl", self.jobs)
    }

    fn save(&self, project: &Project) -> Result<()> {
        project.write(FILE, &serde_json::to_string_pretty(self)?)
    }
}

/// What was asked for in the job that `resume` would go on with.
pub fn unfinished(project: &Project) -> Result<Option<String>> {
    Ok(Journal::read(project)?.unfinished.map(|job| match job {
        Job::New { prompt: asked, .. } | Job::Edit { request: asked, .. } => asked,
        Job::Repair { .. } => "Repair the game".into(),
    }))
}

/// Whether a job is unfinished, and may have left the game half changed.
pub fn was_cut_short(project: &Project) -> Result<bool> {
    Journal::read(project).map(|journal| journal.unfinished.is_some() && !journal.has_delivered)
}

/// Goes back to before the last edit, or to a checkpoint. Gives the number under which the present state was kept.
///
/// If the last one was stopped halfway, this one takes its place.
pub fn undo(project: &Project, to: Option<u32>) -> Result<u32> {
    let mut journal = Journal::read_as_it_is(project)?;
    let stopped = journal.going_back;
    let nothing = "there is no edit to undo; `opengame history` lists the checkpoints that --to can bring back";
    let number = to.or(stopped.map(|it| it.to)).or_else(|| journal.undo.pop());
    let target = project.checkpoint(number.ok_or_else(|| BadInput(nothing.into()))?)?;
    let kept = project.save_checkpoint(&format!("Before going back to {}", target.number))?.number;
    let from = stopped.map_or(kept, |it| it.from);
    if to.is_some() && journal.undo.last() != Some(&from) {
        journal.undo.push(from);
    }
    journal.going_back = Some(GoingBack { from, to: target.number });
    journal.finish(project)?;
    project.restore(&target.sources)?;
    journal.going_back = None;
    journal.save(project)?;
    Ok(from)
}
