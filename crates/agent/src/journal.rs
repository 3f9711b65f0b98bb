//! What a game folder remembers between commands: the job in hand, and where `undo` leads.

use anyhow::{Context, Result, ensure};
use opengame_files::BadInput;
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
    /// Checkpoint numbers, the next to go back to last.
    pub undo: Vec<u32>,
}

impl Journal {
    pub fn read(project: &Project) -> Result<Self> {
        if !project.path(FILE)?.exists() {
            return Ok(Self { format: FORMAT, ..Self::default() });
        }
        let journal: Self =
            serde_json::from_str(&project.read(FILE)?).with_context(|| format!("cannot read {FILE}"))?;
        ensure!(journal.format == FORMAT, BadInput(format!("{FILE} was saved by a newer opengame; upgrade to use it")));
        Ok(journal)
    }

    pub fn begin(&mut self, project: &Project, job: Job) -> Result<()> {
        self.jobs += 1;
        self.unfinished = Some(job);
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
