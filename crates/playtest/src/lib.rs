//! Plays a game in a browser, proves that it can be won and finds what breaks it.

mod crew;
mod driver;
mod foreign;
mod html;
mod kit;
mod locate;
mod log;
mod outsider;
mod playtester;
mod report;
mod report_files;
mod rig;
mod site;
mod sources;
mod stepping;
mod steps;
mod tab;

pub use html::{escape as escape_html, replay_script};
pub use opengame_browser::NoBrowser;
pub use outsider::{Outing, Picture};
pub use playtester::Playtester;
pub use report::*;

use opengame_finding::Finding;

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
