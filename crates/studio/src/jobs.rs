//! Work that outlasts a request: one job to a game, each on a thread, with the agent's events kept for the page.

use anyhow::{Context, Result, ensure};
use opengame_agent::{Event, Phase};
use opengame_files::BadInput;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, mpsc};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Make,
    Edit,
    Repair,
    Resume,
    /// One that needs no model: tuning, painting, going back, or a proof alone.
    Change,
}

#[derive(Clone, Serialize)]
struct Job {
    id: u64,
    kind: Kind,
    title: String,
    is_running: bool,
    is_cancelled: bool,
    steps: Vec<Event>,
    working: Option<Event>,
    tokens: u64,
    failure: Option<String>,
    #[serde(skip)]
    cancel: CancellationToken,
}

#[derive(Clone, Serialize)]
pub struct Board {
    revision: u64,
    /// The latest of each game.
    jobs: BTreeMap<String, Job>,
    #[serde(skip)]
    taken: BTreeSet<String>,
}

#[derive(Clone)]
pub struct Jobs(watch::Sender<Board>);

impl Default for Jobs {
    fn default() -> Self {
        Self(watch::Sender::new(Board { revision: 1, jobs: BTreeMap::new(), taken: BTreeSet::new() }))
    }
}

/// A job's way to the board. The job appears there with its first event.
pub struct Progress {
    jobs: Jobs,
    name: String,
    job: Job,
    /// Answers the request that began the job.
    begun: Mutex<Option<mpsc::Sender<Result<()>>>>,
    has_ended: std::sync::Once,
}

impl Jobs {
    /// Returns once the work has something to report. Until then, its error is the caller's.
    pub fn begin(
        &self,
        name: &str,
        kind: Kind,
        title: &str,
        work: impl FnOnce(&Progress) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        let (mut id, mut is_free) = (0, false);
        self.change(|board| (id, is_free) = (board.revision, board.taken.insert(name.into())));
        ensure!(is_free, BadInput("this game is still being worked on; wait a moment, or cancel that first".into()));
        let job = Job {
            id,
            kind,
            title: title.trim().into(),
            is_running: true,
            is_cancelled: false,
            steps: Vec::new(),
            working: None,
            tokens: 0,
            failure: None,
            cancel: CancellationToken::new(),
        };
        let (begun, answer) = mpsc::channel();
        let (jobs, name, begun) = (self.clone(), name.into(), Mutex::new(Some(begun)));
        let progress = Progress { jobs, name, job, begun, has_ended: std::sync::Once::new() };
        std::thread::spawn(move || progress.end(work(&progress)));
        answer.recv().context("the work ended unexpectedly")?
    }

    pub fn cancel(&self, name: &str) {
        self.change(|board| {
            if let Some(job) = board.jobs.get_mut(name).filter(|job| job.is_running) {
                job.is_cancelled = true;
                job.cancel.cancel();
            }
        });
    }

    /// Waits until the board is no longer at this revision.
    pub async fn after(&self, revision: u64) -> Result<Board> {
        Ok(self.0.subscribe().wait_for(|board| board.revision != revision).await?.clone())
    }

    fn change(&self, change: impl FnOnce(&mut Board)) {
        self.0.send_modify(|board| {
            board.revision += 1;
            change(board);
        });
    }
}

impl Progress {
    pub fn cancel(&self) -> CancellationToken {
        self.job.cancel.clone()
    }

    pub fn tell(&self, event: &Event) {
        match event {
            Event::Step { .. } => self.update(|job| {
                job.steps.push(event.clone());
                job.working = None;
            }),
            Event::Working { .. } => self.update(|job| job.working = Some(event.clone())),
            Event::Spent { usage } => self.update(|job| job.tokens = usage.input_tokens + usage.output_tokens),
            _ => {}
        }
    }

    pub fn working(&self, phase: Phase, text: &str) {
        self.tell(&Event::Working { phase, text: text.into() });
    }

    /// Says why the job fell short.
    pub fn explain(&self, failure: String) {
        self.update(|job| job.failure = Some(failure));
    }

    /// Frees the game for the next job. Only the first call counts.
    pub fn end(&self, result: Result<()>) {
        self.has_ended.call_once(|| {
            let waiting = self.begun.lock().expect("no panic holds it").take();
            self.jobs.change(|board| {
                board.taken.remove(&self.name);
                if let Some(job) = board.jobs.get_mut(&self.name).filter(|job| job.id == self.job.id) {
                    job.is_running = false;
                    let error = result.as_ref().err().filter(|_| !job.is_cancelled);
                    job.failure = error.map(|error| format!("{error:#}")).or(job.failure.take());
                }
            });
            waiting.map(|request| request.send(result));
        });
    }

    fn update(&self, change: impl FnOnce(&mut Job)) {
        let mut begun = self.begun.lock().expect("no panic holds it");
        self.jobs.change(|board| {
            if begun.is_some() {
                board.jobs.insert(self.name.clone(), self.job.clone());
            }
            board.jobs.get_mut(&self.name).filter(|job| job.id == self.job.id).map(change);
        });
        begun.take().map(|request| request.send(Ok(())));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.end(Err(anyhow::anyhow!("the work ended unexpectedly")));
    }
}
