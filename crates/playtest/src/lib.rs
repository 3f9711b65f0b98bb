//! Plays a game in a browser, proves that it can be won and finds what breaks it.

mod crew;
mod driver;
mod foreign;
mod html;
mod kit;
mod locate;
mod log;
mod outsider;
mod report;
mod rig;
mod site;
mod sources;
mod stepping;
mod steps;
mod tab;

pub use html::{escape as escape_html, replay_script};
pub use opengame_browser::NoBrowser;
pub use outsider::{Outing, Picture};
pub use report::*;

use anyhow::Result;
use opengame_browser::Browser;
use opengame_design::Design;
use opengame_finding::Finding;
use std::path::{Path, PathBuf};
use std::time::Instant;
use tokio_util::sync::CancellationToken;

/// The folder holds nothing to play. The message says what was looked for.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct NoGame(pub String);

/// The text of some steps cannot be read. The message gives their syntax.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadSteps(pub String);

/// The token of [`Playtester::cancelled_by`] was cancelled. Nothing has been written.
#[derive(Debug, thiserror::Error)]
#[error("the playtest was cancelled")]
pub struct Cancelled;

#[derive(Debug, Clone, serde::Serialize)]
pub struct Stepped {
    /// One for each `shot`, and one at the end.
    pub screenshots: Vec<Screenshot>,
    /// The text on screen at the end.
    pub text: Vec<String>,
    /// A kit game's screen, such as "playing" or "won"; for another game, the keys of its scenes.
    pub screen: String,
    pub findings: Vec<Finding>,
}

type Progress<'a> = &'a (dyn Fn(&str) + Sync);

/// One browser, for any number of playtests. It ends when this is dropped.
pub struct Playtester(Browser);

impl Playtester {
    pub fn start() -> Result<Self> {
        Ok(Self(Browser::launch()?))
    }

    /// Once the token is cancelled, a run or a step ends within a second, with [`Cancelled`].
    pub fn cancelled_by(self, token: CancellationToken) -> Self {
        Self(self.0.cancelled_by(token))
    }

    /// With a design, `game` is a kit game that `opengame_build::check` has just bundled. Without, it is any
    /// static Phaser game, and nothing is written into it. Faults of the game are findings, not an `Err`.
    pub fn run(&self, game: &Path, design: Option<&Design>, progress: &(dyn Fn(&str) + Sync)) -> Result<Report> {
        let began = Instant::now();
        let report = match design {
            Some(design) => kit::run(&self.0, game, design, progress),
            None => foreign::run(&self.0, game, progress),
        };
        let report = report.map_err(|error| self.explain(error))?;
        Ok(Report { wall_seconds: began.elapsed().as_secs_f64(), ..report })
    }

    /// Plays `steps` from the loading of the page, and puts its screenshots in the folder `out`.
    pub fn step(&self, game: &Path, steps: &str, out: &Path) -> Result<Stepped> {
        stepping::run(&self.0, game, steps, out).map_err(|error| self.explain(error))
    }

    fn explain(&self, error: anyhow::Error) -> anyhow::Error {
        if self.0.is_cancelled() { Cancelled.into() } else { error }
    }
}

impl Report {
    /// Writes `report.json` and `report.html` into a folder, and returns the path of the page.
    pub fn save(&self, folder: &Path) -> Result<PathBuf> {
        let page = folder.join("report.html");
        opengame_files::write_whole(&folder.join("report.json"), &serde_json::to_vec_pretty(self)?)?;
        opengame_files::write_whole(&page, html::page(self)?.as_bytes())?;
        Ok(page)
    }
}
