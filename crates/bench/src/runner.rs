//! Takes runs through generation, play and judgement, side by side, and from wherever each had got to.

use crate::folders;
use crate::generator::{GAME, Generator, Job, built_site};
use crate::judge::Hearing;
use crate::measure::measure;
use crate::record::{Judged, Played, Record, Run};
use crate::results::Results;
use anyhow::{Context, Result, bail};
use opengame_files::BadInput;
use opengame_model::{Model, ModelError};
use opengame_playtest::{NoBrowser, Playtester};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;
use tokio_util::sync::CancellationToken;

pub struct Session<'a> {
    pub judge: Option<&'a dyn Model>,
    /// How many runs are worked on at once.
    pub jobs: usize,
    /// The longest that a generator or a build may take.
    pub limit: Duration,
    pub cancel: CancellationToken,
    pub listener: &'a (dyn Fn(Event) + Sync),
}

pub enum Event {
    Planned {
        doing: &'static str,
        count: usize,
    },
    /// One of them has ended, well or not.
    Done(String),
}

/// A run that could not be taken to its end, through no fault of its generator or its game.
#[derive(Debug)]
pub struct Unfinished {
    pub run: Run,
    pub why: String,
}

/// Part `number` of `count`, counted from 1.
#[derive(Debug, Clone, Copy)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl std::str::FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(number, count)| number.parse().ok().zip(count.parse().ok()));
        let shard = numbers.map(|(number, count)| Self { number, count });
        shard.filter(|it| (1..=it.count).contains(&it.number)).ok_or("write it as 2/8, and count from 1")
    }
}

impl Shard {
    pub fn takes(self, runs: impl IntoIterator<Item = Run>) -> Vec<Run> {
        runs.into_iter().skip(self.number - 1).step_by(self.count).collect()
    }
}

impl Session<'_> {
    /// With no generator, only the games that exist are scored.
    pub fn work(&self, results: &Results, runs: &[Run], generator: Option<&Generator>) -> Result<Vec<Unfinished>> {
        self.ensure_one_judge(results, &[])?;
        let mut waiting = Vec::new();
        for run in runs {
            let record = results.record(run)?;
            if record
                .map_or(generator.is_some(), |it| it.played.is_none() || self.judge.is_some() && it.judged.is_none())
            {
                waiting.push(run);
            }
        }
        (self.listener)(Event::Planned { doing: "running", count: waiting.len() });
        let (workers, queue, errors) =
            (self.jobs.min(waiting.len()), Mutex::new(waiting.into_iter()), Mutex::new(Vec::new()));
        let cancel = self.cancel.child_token();
        let next = || queue.lock().expect("no holder panics").next().filter(|_| !cancel.is_cancelled());
        std::thread::scope(|scope| {
            for _ in 0..workers {
                scope.spawn(|| {
                    let mut worker = Worker { session: self, results, generator, cancel: &cancel, playtester: None };
                    while let Some(run) = next() {
                        let result = worker.advance(run);
                        (self.listener)(Event::Done(format!("{run}: {}", outcome_of(&result))));
                        if let Err(error) = result {
                            worker.playtester = None;
                            if stops_every_run(&error) {
                                cancel.cancel();
                            }
                            errors.lock().expect("no holder panics").push((run.clone(), error));
                        }
                    }
                });
            }
        });
        let mut errors = errors.into_inner().expect("no holder panics");
        if let Some(index) = errors.iter().position(|(_, error)| stops_every_run(error)) {
            return Err(errors.swap_remove(index).1);
        }
        if self.cancel.is_cancelled() {
            bail!("stopped; the same command goes on from here");
        }
        errors.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(errors.into_iter().map(|(run, error)| Unfinished { run, why: format!("{error:#}") }).collect())
    }

    /// Drops the scores of these runs, and keeps their games.
    pub fn forget_scores(&self, results: &Results, runs: &[Run]) -> Result<()> {
        self.ensure_one_judge(results, runs)?;
        let mut made = Vec::new();
        for run in runs {
            let Some(record) = results.record(run)? else { continue };
            if self.judge.is_none() && record.judged.is_some() {
                bail!(BadInput(format!("{run} has a verdict, which would be lost; name a judge with --judge")));
            }
            made.push((run, record.made));
        }
        for (run, made) in made {
            let _lock = folders::lock(&results.folder_of(run))?;
            results.keep(run, &Record { made, played: None, judged: None })?;
        }
        Ok(())
    }

    fn ensure_one_judge(&self, results: &Results, besides: &[Run]) -> Result<()> {
        let Some(name) = self.judge.map(Model::name) else { return Ok(()) };
        for run in results.runs.difference(&besides.iter().cloned().collect()) {
            if let Some(other) = results.record(run)?.and_then(|it| it.judged).filter(|it| it.judge != name) {
                let (folder, other) = (results.folder.display(), other.judge);
                bail!(BadInput(format!("{folder} was judged by {other}; `bench score --again` changes its judge")));
            }
        }
        Ok(())
    }
}

/// Of a project, only what its build step made is served.
fn site_in(run_folder: &Path) -> PathBuf {
    let game = run_folder.join(GAME);
    built_site(&game).unwrap_or(game)
}

fn stops_every_run(error: &anyhow::Error) -> bool {
    error.is::<NoBrowser>() || matches!(error.downcast_ref(), Some(ModelError::Configuration(_)))
}

fn outcome_of(result: &Result<Record>) -> String {
    let record = match result {
        Ok(record) => record,
        Err(error) => return format!("unfinished: {error:#}"),
    };
    if let Some(why) = record.played.as_ref().and_then(|played| played.invalid.as_ref()) {
        return format!("invalid. {why}");
    }
    crate::report::in_words(record.scores())
}

struct Worker<'a> {
    session: &'a Session<'a>,
    results: &'a Results,
    generator: Option<&'a Generator>,
    cancel: &'a CancellationToken,
    /// Its own browser, so that a game which takes one down takes no other game with it.
    playtester: Option<Playtester>,
}

impl Worker<'_> {
    fn advance(&mut self, run: &Run) -> Result<Record> {
        let (results, folder) = (self.results, &self.results.folder_of(run));
        let _lock = folders::lock(folder)?;
        let mut record = match results.record(run)? {
            Some(record) => record,
            None => {
                let job = Job {
                    task: results.task_of(run),
                    seed: run.seed,
                    folder,
                    limit: self.session.limit,
                    cancel: self.cancel,
                };
                let made = self.generator.context("it has not been generated")?.make(&job)?;
                let record = Record { made, played: None, judged: None };
                results.keep(run, &record)?;
                record
            }
        };
        let played = match record.played.take() {
            Some(played) => played,
            None => {
                let played = self.play(run, record.made.failure.clone())?;
                results.keep(run, &Record { played: Some(played.clone()), ..record.clone() })?;
                played
            }
        };
        record.played = Some(played.clone());
        if let Some(judge) = self.session.judge.filter(|_| record.judged.is_none()) {
            record.judged = Some(self.judge(run, judge, played)?);
            results.keep(run, &record)?;
        }
        Ok(record)
    }

    fn playtester(&mut self) -> Result<&Playtester> {
        let playtester = self.playtester.take().map_or_else(Playtester::start, Ok)?;
        Ok(self.playtester.insert(playtester.cancelled_by(self.cancel.clone())))
    }

    fn play(&mut self, run: &Run, failure: Option<String>) -> Result<Played> {
        if failure.is_some() {
            return Ok(Played { invalid: failure, ..Played::default() });
        }
        let results = self.results;
        let (played, jpegs) = measure(self.playtester()?, &site_in(&results.folder_of(run)))?;
        results.keep_pictures(run, 1, jpegs.into_iter())?;
        if played.invalid.is_some() {
            self.playtester = None;
        }
        Ok(played)
    }

    fn judge(&mut self, run: &Run, judge: &dyn Model, played: Played) -> Result<Judged> {
        if played.invalid.is_some() {
            return Ok(Judged { judge: judge.name(), ..Judged::default() });
        }
        let (results, cancel, given) = (self.results, self.cancel.clone(), played.shots.len());
        let (game, playtester) = (site_in(&results.folder_of(run)), self.playtester()?);
        let pictures =
            (1..).zip(played.shots).map(|(number, shot)| Ok((shot, std::fs::read(results.picture(run, number))?)));
        let mut hearing = Hearing {
            judge,
            task: results.task_of(run),
            play: &|steps, seconds, pictures| playtester.follow(&game, steps, seconds, pictures),
            cancel,
            pictures: pictures.collect::<Result<_>>().context("cannot read its pictures")?,
        };
        let judged = hearing.hold().map_err(|error| match error.downcast_ref() {
            Some(blind @ ModelError::NoVision(_)) => {
                ModelError::Configuration(format!("the judge must see: {blind}")).into()
            }
            _ => error.context("the judge failed"),
        })?;
        results.keep_pictures(run, given + 1, hearing.pictures.into_iter().skip(given).map(|(_, jpeg)| jpeg))?;
        Ok(judged)
    }
}
