//! `opengame` itself, in one configuration.

use super::{Job, Setup, built_site};
use crate::folders;
use crate::learning::Store;
use crate::record::{Cost, Made};
use anyhow::{Result, bail};
use opengame_agent::{Agent, Limits, Method, Outcome};
use opengame_files::{BadInput, Scratch};
use opengame_model::{Model, ModelError, Models, Reply, Request};
use opengame_project::Project;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::{Arc, OnceLock};
use tokio_util::sync::CancellationToken;

#[derive(Clone)]
pub struct OpenGame {
    /// With none, the offline designer.
    pub models: Option<Models>,
    pub method: Method,
    pub limits: Limits,
}

impl OpenGame {
    pub(crate) fn setup(&self) -> Setup {
        let Some(Models { main, reasoning }) = &self.models else { return Setup::of("opengame, offline") };
        let Limits { repair_rounds, calls, tokens, time } = self.limits;
        Setup {
            model: Some(main.name()),
            reasoning_model: Some(reasoning.name()).filter(|name| *name != main.name()),
            method: Some(self.method),
            repair_rounds: Some(repair_rounds),
            limits: Some([calls, tokens, time.as_secs() / 60]),
            ..Setup::of("opengame")
        }
    }

    /// Each run has its own copy of the store, so that no run can change what another starts from.
    pub(super) fn make_with(&self, store: Option<&Store>, job: &Job<'_>) -> Result<Made> {
        let home = Scratch::new()?;
        store.map(|store| folders::copy(&store.home(), home.path())).transpose()?;
        self.make(home.path(), job)
    }

    pub(crate) fn make(&self, home: &Path, job: &Job<'_>) -> Result<Made> {
        let (game, outage) = (job.game(), Outage::default());
        // A run that was cut short goes on from the replies that it has.
        let goes_on = matches!(Project::open(&game).and_then(|it| opengame_agent::unfinished(&it)), Ok(Some(_)));
        if !goes_on {
            folders::remove(&game)?;
        }
        let (result, is_late) = job.within_limit(|cancel| {
            let result = catch_unwind(AssertUnwindSafe(|| -> Result<Outcome> {
                let agent = self.agent(home, &outage, cancel)?;
                if goes_on {
                    agent.resume(&game, &|_| {})
                } else {
                    agent.make(&job.task.prompt, &game, job.seed, &|_| {})
                }
            }));
            (result, cancel.is_cancelled())
        });
        if outage.get().is_some() || job.cancel.is_cancelled() {
            bail!(outage.get().cloned().unwrap_or(ModelError::Cancelled));
        }
        let is_built = built_site(&game).is_some();
        let (why, outcome) = match result {
            Ok(Ok(outcome)) => {
                let error = outcome.report.findings.iter().find(|finding| finding.is_error());
                (format!("The game does not build. {}", error.map_or("", |error| &error.message)), Some(outcome))
            }
            Ok(Err(_)) if is_late => (job.out_of_time(), None),
            Ok(Err(error)) if error.is::<BadInput>() => (format!("The generator refused: {error}"), None),
            // No browser, no download or no disk.
            Ok(Err(error)) => return Err(error),
            Err(_) => ("The generator crashed.".into(), None),
        };
        let outcome = outcome.filter(|_| self.models.is_some());
        Ok(Made {
            failure: (!is_built).then_some(why),
            cost: Cost { usage: outcome.as_ref().map(|outcome| outcome.usage), seconds: 0.0 },
            repair_rounds: outcome.map(|outcome| outcome.repair_rounds),
        })
    }

    /// Learns from the game that `make` left.
    pub(crate) fn learn(&self, home: &Path, job: &Job<'_>) -> Result<opengame_agent::Learned> {
        let outage = Outage::default();
        let learned = self.agent(home, &outage, job.cancel)?.learn(&job.game(), &|_| {});
        outage.get().map_or(learned, |error| Err(error.clone().into()))
    }

    fn agent(&self, home: &Path, outage: &Outage, cancel: &CancellationToken) -> Result<Agent> {
        let watch = |model| Arc::new(Watched { model, outage: outage.clone() }) as Arc<dyn Model>;
        let models = self.models.clone().map(|it| Models { main: watch(it.main), reasoning: watch(it.reasoning) });
        Ok(Agent::with_method(home, models, None, self.limits, self.method)?.cancelled_by(cancel.clone()))
    }
}

type Outage = Arc<OnceLock<ModelError>>;

/// The agent delivers what it has when its model fails. Such a game must not be scored as its best.
struct Watched {
    model: Arc<dyn Model>,
    outage: Outage,
}

impl Model for Watched {
    fn name(&self) -> String {
        self.model.name()
    }

    fn complete(&self, request: &Request) -> Result<Reply, ModelError> {
        self.model.complete(request).inspect_err(|error| {
            if matches!(error, ModelError::Failed(_) | ModelError::Configuration(_)) {
                self.outage.get_or_init(|| error.clone());
            }
        })
    }
}
