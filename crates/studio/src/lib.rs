//! The studio: a local page for making and changing games.

mod actions;
mod changes;
mod frame;
mod gate;
mod history;
mod jobs;
mod page;
mod parts;
mod proof;
mod routes;
mod view;

use anyhow::{Result, ensure};
use gate::Gate;
use jobs::Jobs;
use opengame_agent::{Limits, Method};
use opengame_files::BadInput;
use opengame_project::Project;
use opengame_publish::{Loopback, Workspace};
use opengame_skills::Skills;
use std::path::PathBuf;
use std::sync::Arc;

pub struct Settings {
    /// The folder that holds the games.
    pub workspace: PathBuf,
    pub home: PathBuf,
    /// 0 takes any free one.
    pub port: u16,
    /// As `--model` takes it.
    pub model: Option<String>,
    pub limits: Limits,
    pub method: Method,
    pub learns: bool,
}

/// Two servers, so that a game's code never shares an origin with the studio. Both end when this is dropped.
pub struct Server {
    studio: Loopback,
    _games: Loopback,
    gate: Arc<Gate>,
}

/// What every request works on.
struct Studio {
    settings: Settings,
    workspace: Workspace,
    jobs: Jobs,
    /// On the games' origin, and ending in a slash.
    games_url: String,
}

impl Server {
    pub fn start(settings: Settings) -> Result<Self> {
        let folder = &settings.workspace;
        ensure!(
            !Project::is_at(folder),
            BadInput(format!("{} is a game; start the studio in the folder that holds it", folder.display()))
        );
        let (workspace, page, gate) = (Workspace::open(folder)?, page::Page::build()?, Arc::new(Gate::new()?));
        let secret_path = gate::secret()?;
        let games = Loopback::start(0, frame::routes(&secret_path, workspace.clone(), page.bridge()?))?;
        let (port, games_url) = (settings.port, format!("{}{secret_path}/", games.url()));
        let api = routes::api(Studio { settings, workspace, jobs: Jobs::default(), games_url });
        let routes = page.routes(&games.url())?.nest("/api", gate.clone().guard(api));
        Ok(Self { studio: Loopback::start(port, routes)?, _games: games, gate })
    }

    /// Whoever has it can use the studio until it ends.
    pub fn link(&self) -> String {
        format!("{}#token={}", self.studio.url(), self.gate.token())
    }

    /// For a browser's command line, which other users of the machine can read.
    pub fn link_for_one_use(&self) -> Result<String> {
        Ok(format!("{}#token={}", self.studio.url(), self.gate.issue_ticket()?))
    }
}

impl Studio {
    fn skills(&self) -> Skills {
        Skills::open(&self.settings.home)
    }

    fn folder(&self, name: &str) -> Result<PathBuf> {
        game_folder(&self.workspace, name)
    }

    /// For changing a game. It adds the kit to a folder of sources alone.
    fn open(&self, name: &str) -> Result<Project> {
        self.folder(name)?;
        self.workspace.game(name, &self.skills())
    }
}

fn game_folder(workspace: &Workspace, name: &str) -> Result<PathBuf> {
    let folder = workspace.path(name)?;
    ensure!(
        folder.parent() == Some(workspace.root()),
        BadInput(format!("\"{name}\" is not the name of a folder in the workspace"))
    );
    Ok(folder)
}
