//! What a playtest found. It claims only what ran.

use opengame_design::{Design, Requirement};
use opengame_finding::{Finding, any_error};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub title: String,
    /// Errors first, without repeats.
    pub findings: Vec<Finding>,
    /// Whether the game loaded and reached its first screen.
    pub booted: bool,
    /// Empty for a game without a design, whose wins cannot be known.
    pub levels: Vec<LevelResult>,
    pub requirements: Vec<RequirementResult>,
    pub screenshots: Vec<Screenshot>,
    pub simulated_seconds: f64,
    pub wall_seconds: f64,
    /// Of the game that was played, as `Project::fingerprint` gives it. Absent for a game without a design.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<String>,
    /// The shipped page of a kit game, in which the HTML report replays the winning runs.
    #[serde(skip)]
    pub page: Option<PathBuf>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct LevelResult {
    pub id: String,
    pub name: String,
    /// Whether a run of inputs alone won it in the shipped page.
    pub won: bool,
    /// The winning run, as `opengame step` takes it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub inputs: Option<String>,
    /// How long that run takes to play.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub found_by: Option<FoundBy>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FoundBy {
    SavedRun,
    Pilot,
    Search,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RequirementResult {
    pub id: String,
    pub text: String,
    pub weight: u8,
    pub status: Status,
    /// One sentence on why it has that status.
    pub evidence: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// By a scenario.
    Proven,
    /// From screenshots. The playtester has no eyes, so it is its caller who sets this.
    Judged,
    Failed,
    Untested,
    NotBuilt,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Screenshot {
    pub label: String,
    /// A JPEG file.
    pub path: PathBuf,
}

impl Report {
    /// The report of a game that could not be started, such as one that did not build.
    pub fn unplayed(design: &Design, findings: Vec<Finding>) -> Self {
        let levels = design.levels.iter();
        let levels =
            levels.map(|level| LevelResult { id: level.id.clone(), name: level.name.clone(), ..Default::default() });
        let requirements = design.requirements.iter().map(RequirementResult::unplayed).collect();
        Self { title: design.title.clone(), findings, levels: levels.collect(), requirements, ..Self::default() }
    }

    /// The game ran, with no error and no failed requirement.
    pub fn ok(&self) -> bool {
        self.booted && !any_error(&self.findings) && self.requirements.iter().all(|it| it.status != Status::Failed)
    }

    /// Every level was won, and every requirement is proven or judged.
    pub fn complete(&self) -> bool {
        !self.levels.is_empty()
            && self.levels.iter().all(|level| level.won)
            && self.requirements.iter().all(|it| matches!(it.status, Status::Proven | Status::Judged))
    }
}

impl RequirementResult {
    fn unplayed(requirement: &Requirement) -> Self {
        let (status, evidence) = match requirement.not_built {
            true => (Status::NotBuilt, "The offline designer cannot build this."),
            false => (Status::Untested, "The playtest did not get this far."),
        };
        let Requirement { id, text, weight, .. } = requirement.clone();
        Self { id, text, weight, status, evidence: evidence.into() }
    }
}
