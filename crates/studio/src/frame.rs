//! The games' origin: each shipped page, with the bridge before it, and for a replay the playtester's driver.

use crate::proof;
use crate::routes::{Refusal, blocking};
use anyhow::Result;
use axum::Router;
use axum::extract::{Path, Query, State};
use axum::response::{Html, IntoResponse};
use axum::routing::get;
use opengame_build::GAME_PAGE;
use opengame_files::BadInput;
use opengame_project::Project;
use opengame_publish::Workspace;
use serde::Deserialize;
use std::sync::Arc;

/// What leads up to a finding may take many minutes, so its replay begins this long before it.
const FINDING_SECONDS: f64 = 12.0;

struct Games {
    workspace: Workspace,
    bridge: String,
}

/// Places in the report's lists.
#[derive(Deserialize)]
struct Replay {
    win: Option<usize>,
    finding: Option<usize>,
}

/// Games can read `secret_path`, so it opens nothing but games.
pub fn routes(secret_path: &str, workspace: Workspace, bridge: String) -> Router {
    Router::new()
        .route(&format!("/{secret_path}/{{name}}"), get(serve))
        .with_state(Arc::new(Games { workspace, bridge }))
}

async fn serve(
    State(games): State<Arc<Games>>,
    Path(name): Path<String>,
    Query(replay): Query<Replay>,
) -> Result<impl IntoResponse, Refusal> {
    let page = blocking(move || games.page(&name, &replay)).await?;
    // In a process of its own, a game that hangs does not take the studio with it.
    Ok(([("origin-agent-cluster", "?1")], Html(page)))
}

impl Games {
    fn page(&self, name: &str, replay: &Replay) -> Result<String> {
        let project = Project::peek(&crate::game_folder(&self.workspace, name)?)?;
        let page = std::fs::read_to_string(project.path(GAME_PAGE)?)?;
        let scripts = format!("<head><script>{};{}</script>", self.bridge, replay.script(&project)?);
        Ok(page.replacen("<head>", &scripts, 1))
    }
}

impl Replay {
    fn script(&self, project: &Project) -> Result<String> {
        if self.win.or(self.finding).is_none() {
            return Ok(String::new());
        }
        let report = proof::report(project).unwrap_or_default();
        let win = self.win.and_then(|index| report.levels.get(index)).and_then(|it| it.inputs.as_ref().zip(it.seconds));
        let finding =
            self.finding.and_then(|index| Some((report.findings.get(index)?.inputs.as_ref()?, FINDING_SECONDS)));
        let (inputs, seconds) = win.or(finding).ok_or_else(|| BadInput("the report has no such run".into()))?;
        opengame_playtest::replay_script(inputs, seconds)
    }
}
