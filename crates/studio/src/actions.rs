//! What the page can set going. Each is the library call that the command line makes.

use crate::Studio;
use crate::changes::Change;
use crate::history::History;
use crate::jobs::{Kind, Progress};
use anyhow::{Result, bail, ensure};
use opengame_agent::{Agent, Event, Listener, Outcome, Phase, Verifier};
use opengame_files::BadInput;
use opengame_model::Models;
use opengame_project::Project;
use opengame_publish::Format;
use std::path::Path;
use std::sync::Arc;

const NEEDS_MODEL: &str = "changes in plain words need a model. Choose \"Set up a model\", and give a provider's key \
    or use Ollama on this computer. Tuning, painting and your own art work without one.";
/// The findings by which a run says why it ended early.
const HALTS: [&str; 2] = ["model-failed", "stopped-early"];
const LABEL_LENGTH: usize = 100;

impl Studio {
    pub fn models(&self) -> Result<Option<Models>> {
        Ok(opengame_model::configured(self.settings.model.as_deref(), &self.settings.home)?)
    }

    /// Gives the name of the new game's folder.
    pub fn make(self: Arc<Self>, idea: String, offline: bool) -> Result<String> {
        let name = self.workspace.folder_for(&idea);
        let (title, seed) = (idea.clone(), fastrand::u32(..1_000_000));
        self.with_agent(&name, Kind::Make, &title, offline, move |agent, dir, to| agent.make(&idea, dir, seed, to))?;
        Ok(name)
    }

    pub fn edit(self: Arc<Self>, name: &str, request: String) -> Result<()> {
        ensure!(self.models()?.is_some(), BadInput(NEEDS_MODEL.into()));
        let title = request.clone();
        self.with_agent(name, Kind::Edit, &title, false, move |agent, dir, to| agent.edit(dir, &request, to))
    }

    pub fn repair(self: Arc<Self>, name: &str) -> Result<()> {
        self.with_agent(name, Kind::Repair, "Repair the game", false, |agent, dir, to| agent.repair(dir, to))
    }

    pub fn resume(self: Arc<Self>, name: &str) -> Result<()> {
        let title = opengame_agent::unfinished(&Project::peek(&self.folder(name)?)?)?.unwrap_or_default();
        self.with_agent(name, Kind::Resume, &title, false, |agent, dir, to| agent.resume(dir, to))
    }

    /// Makes the change as a step of the history, and proves the game again. With none, it only proves.
    pub fn change(self: Arc<Self>, name: &str, change: Option<Change>) -> Result<()> {
        let (studio, game) = (self.clone(), name.to_owned());
        let title = change.as_ref().map_or("Proving the game", Change::title);
        self.jobs.begin(name, Kind::Change, title, move |progress| {
            let project = studio.open(&game)?;
            let mut history = History::of(&project)?;
            history.keep_present()?;
            let level = change.map(|change| change.apply(&project, &mut history)).transpose()?.flatten();
            progress.working(Phase::Assets, "Building the game");
            let checked = opengame_agent::check(&project, &studio.skills())?;
            progress.working(Phase::Verify, "Starting the bot");
            let verifier = Verifier(Verifier::start()?.0.cancelled_by(progress.cancel()));
            verifier.play(&project, checked, &|text| progress.working(Phase::Verify, text))?;
            history.keep_proof(level)
        })
    }

    pub fn export(&self, name: &str, format: Format) -> Result<Vec<u8>> {
        let export = opengame_publish::export(&self.open(name)?, &self.skills(), format)?;
        let Some(bytes) = export.bytes else {
            let fault = export.findings.first().map(ToString::to_string).unwrap_or_default();
            bail!(BadInput(format!("the game cannot be exported until this is mended: {fault}")));
        };
        Ok(bytes)
    }

    fn with_agent(
        self: Arc<Self>,
        name: &str,
        kind: Kind,
        title: &str,
        offline: bool,
        act: impl FnOnce(&Agent, &Path, Listener) -> Result<Outcome> + Send + 'static,
    ) -> Result<()> {
        let (models, artist) = if offline { (None, None) } else { (self.models()?, opengame_media::configured()?) };
        let crate::Settings { home, limits, method, .. } = &self.settings;
        let agent = Agent::with_method(home, models, artist, *limits, *method)?;
        let (studio, game, dir, label) = (self.clone(), name.to_owned(), self.folder(name)?, title.trim().to_owned());
        self.jobs.begin(name, kind, title, move |progress| {
            if kind != Kind::Make {
                History::of(&studio.open(&game)?)?.keep_present()?;
            }
            let agent = agent.cancelled_by(progress.cancel());
            let outcome = act(&agent, &dir, &|event| {
                if let Event::Step { phase: Phase::Verify, .. } = event {
                    // A missing picture is no reason to stop a run.
                    let _ = Project::peek(&dir).and_then(|project| History::of(&project)?.keep_proof(None));
                }
                progress.tell(event);
            })?;
            let halt = outcome.report.findings.iter().find(|finding| HALTS.contains(&finding.rule.as_str()));
            halt.inspect(|halt| progress.explain(halt.message.clone()));
            if outcome.resumable || outcome.report.levels.is_empty() {
                return Ok(());
            }
            deliver(&Project::open(&dir)?, &label)?;
            if studio.settings.learns {
                learn(&agent, &dir, progress);
            }
            Ok(())
        })
    }
}

/// The history names the delivered game by what was asked for.
fn deliver(project: &Project, asked: &str) -> Result<()> {
    project.save_checkpoint(&String::from_iter(asked.lines().next().unwrap_or_default().chars().take(LABEL_LENGTH)))?;
    History::of(project)?.keep_proof(None)
}

/// Learning lets go of the folder before its first event, and from then on need not keep the user waiting.
fn learn(agent: &Agent, dir: &Path, progress: &Progress) {
    let note = |text: String| progress.tell(&Event::Step { phase: Phase::Learn, text });
    match agent.learn(dir, &|_| progress.end(Ok(()))) {
        Ok(learned) => learned.kept.into_iter().chain(learned.stopped).for_each(note),
        Err(error) => note(format!("{error:#}")),
    }
}
