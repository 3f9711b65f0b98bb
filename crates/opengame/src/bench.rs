//! `opengame bench`.

mod options;

pub use options::Options;

use crate::answer::{Answer, printable};
use anyhow::{Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use opengame_bench::report::{Report, Table};
use opengame_bench::{Event, Generator, OpenGame, Results, Run, Session, Store, Task, Unfinished, rank_controls};
use opengame_design::json_name;
use opengame_files::BadInput;
use opengame_finding::Finding;
use opengame_model::Models;
use options::{Command, Configuration, Kind, Making, Picking, Working};
use serde_json::json;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

pub fn run(options: Options) -> Result<Answer> {
    match options.command {
        Command::List { picking } => list(&picking),
        Command::Learn { out, tasks, configuration, timeout } => {
            let (agent, tasks) = (configuration.agent()?, options::read_tasks(tasks.as_deref())?);
            ensure!(agent.models.is_some(), BadInput("the offline designer learns nothing; name a model".into()));
            let store = in_session(&Working::default(), timeout.limit(), |session| {
                Store::learn(&out, &agent, &tasks, session)
            })?;
            let line =
                format!("Frozen as {}, after {}. Use it with --skills {}", store.hash(), store.cost(), out.display());
            Ok(Answer::of(&[]).with("skills", json!(store.hash())).with("cost", json!(store.cost())).with_line(line))
        }
        Command::Run(making) => make_and_score(&making),
        Command::Score { results, task, seed, again, working } => score(&results, &task, seed, again, &working),
        Command::Merge { shards, out } => {
            Results::merge(&shards.iter().map(|shard| Results::open(shard)).collect::<Result<Vec<_>>>()?, &out)?;
            Ok(answer_with(&Report::of(&[out])?, &[]))
        }
        Command::Report { results, out } => {
            let report = Report::of(&results)?;
            let page = report.save(&out.unwrap_or_else(|| results[0].join("report")))?;
            Ok(answer_with(&report, &[]).with("page", json!(page)).with_line(format!("Report: {}", page.display())))
        }
        Command::Compare { baseline, others } => Ok(answer_with(&Report::of(&[vec![baseline], others].concat())?, &[])),
        Command::Controls { out, working } => controls(&out, &working),
    }
}

fn list(picking: &Picking) -> Result<Answer> {
    let tasks = picking.pick(&picking.all()?, None)?;
    let line = |task: &Task| {
        let words = task.prompt.split_whitespace().collect::<Vec<_>>().join(" ");
        let start = console::truncate_str(&words, 76, "...");
        format!("{:<20} {:<11} {:<4} {start}", task.id, task.genre, json_name(task.split))
    };
    Ok(tasks.iter().map(line).fold(Answer::of(&[]).with("tasks", json!(tasks)), Answer::with_line))
}

fn make_and_score(making: &Making) -> Result<Answer> {
    let all = making.picking.all()?;
    let tasks = making.picking.pick(&all, Some(opengame_bench::Split::Test))?;
    Results::ensure_usable(&making.out)?;
    let unfinished = in_session(&making.working, making.timeout.limit(), |session| {
        let generator = generator(making, &all, session)?;
        let mut results = Results::plan(&making.out, generator.setup(), &tasks, making.seeds);
        if let Generator::OpenGame { store: Some(store), .. } = &generator {
            results.learning = Some(store.cost());
        }
        generator.ensure_it_has_games(&results.runs)?;
        results.save()?;
        session.work(&results, &making.working.share_of(results.runs.iter().cloned()), Some(&generator))
    })?;
    Ok(answer_with(&Report::of(std::slice::from_ref(&making.out))?, &unfinished))
}

fn generator(making: &Making, tasks: &[Task], session: &Session<'_>) -> Result<Generator> {
    let Making { configuration, build, .. } = making;
    let is_opengame = making.command.is_none() && making.games.is_none() && making.generator == Kind::Opengame;
    let agent = is_opengame.then(|| configuration.agent()).transpose()?;
    if agent.as_ref().is_none_or(|agent| agent.models.is_none())
        && (configuration.is_ablated() || making.skills.is_some())
    {
        bail!(BadInput(
            "the ablations, the limits and --skills change only the `opengame` generator, with a model".into()
        ));
    }
    Ok(match (agent, &making.command, &making.games) {
        (Some(agent), ..) => Generator::OpenGame { store: store(making, &agent, tasks, session)?, agent },
        (_, Some(line), _) => Generator::Command { line: line.clone(), build: build.clone() },
        (_, _, Some(games)) => {
            let games = games.canonicalize().ok().filter(|games| games.is_dir());
            let games = games.ok_or_else(|| BadInput("--games does not name a folder".into()))?;
            Generator::Folder { games, build: build.clone() }
        }
        _ => Generator::SingleCall(model(configuration.with.model.as_deref())?.main),
    })
}

fn store(making: &Making, agent: &OpenGame, tasks: &[Task], session: &Session<'_>) -> Result<Option<Store>> {
    let learns = !making.configuration.with.no_learn && opengame_agent::learning_is_on();
    if agent.models.is_none() || !learns && making.skills.is_none() {
        return Ok(None);
    }
    let folder = making.skills.clone().unwrap_or_else(|| making.out.join(Results::SKILLS));
    if let Some(store) = Store::frozen(&folder, agent)? {
        return Ok(Some(store));
    }
    let advice = "run `opengame bench learn` first and pass its folder as --skills, or pass --no-learn";
    ensure!(making.working.shard.is_none(), BadInput(format!("shards must share one frozen store: {advice}")));
    // Before anything is paid for.
    let earlier = Results::open(&making.out).is_ok();
    ensure!(!earlier, BadInput(format!("{} has results that were made without these skills", making.out.display())));
    Store::learn(&folder, agent, tasks, session).map(Some)
}

fn score(folder: &Path, tasks: &[String], seed: Option<u32>, again: bool, working: &Working) -> Result<Answer> {
    let results = Results::open(folder)?;
    options::ensure_known(tasks, results.tasks())?;
    let is_picked =
        |run: &&Run| (tasks.is_empty() || tasks.contains(&run.task)) && seed.is_none_or(|it| it == run.seed);
    let runs: Vec<_> = results.runs.iter().filter(is_picked).cloned().collect();
    ensure!(!runs.is_empty(), BadInput(format!("{} has no run with that seed", folder.display())));
    let runs = working.share_of(runs);
    let unfinished = in_session(working, Duration::ZERO, |session| {
        if again {
            session.forget_scores(&results, &runs)?;
        }
        session.work(&results, &runs, None)
    })?;
    Ok(answer_with(&Report::of(&[folder.into()])?, &unfinished))
}

fn controls(out: &Path, working: &Working) -> Result<Answer> {
    let ranking = in_session(working, Duration::ZERO, |session| rank_controls(out, session))?;
    let mut findings = findings_for(&ranking.unfinished);
    for (name, rank) in ranking.controls.iter().flat_map(|it| it.ranks.iter().map(|rank| (it.name, rank))) {
        if rank.is_below == Some(false) {
            let message = format!("The control `{name}` is not below the real game in {}.", rank.score);
            findings.push(Finding::error("control-not-below", message));
        }
    }
    let is_open = |ranks: &[opengame_bench::Rank]| !ranks.is_empty() && ranks.iter().all(|it| it.is_below.is_none());
    let open: Vec<_> = ranking.controls.iter().filter(|it| is_open(&it.ranks)).map(|it| it.name).collect();
    if !open.is_empty() {
        findings.push(Finding::note("needs-a-judge", format!("Only a judge can rank {}.", open.join(", "))));
    }
    let mut table = Table::of_scores("Control", []);
    for control in &ranking.controls {
        table.push(control.name, 1, control.scores.to_array().map(|score| score.map(|score| format!("{score:.1}"))));
    }
    Ok(Answer::of(&findings).with("controls", json!(ranking.controls)).with_line(table.to_string()))
}

fn model(name: Option<&str>) -> Result<Models> {
    let models = opengame_model::configured(name, &crate::home())?;
    Ok(models.ok_or_else(|| BadInput("no model is configured: pass --model, or --offline to use none".into()))?)
}

impl Configuration {
    /// The offline designer is never a silent stand-in, since its scores would pass for a model's.
    fn agent(&self) -> Result<OpenGame> {
        let models = (!self.offline).then(|| model(self.with.model.as_deref())).transpose()?;
        Ok(OpenGame { models, method: self.method(), limits: self.with.limits() })
    }
}

/// With a progress bar, until the work is done or the user presses Ctrl-C.
fn in_session<T>(working: &Working, limit: Duration, work: impl FnOnce(&Session<'_>) -> Result<T>) -> Result<T> {
    let judge = working.judge.as_deref().map(|name| model(Some(name))).transpose()?;
    let look = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {elapsed} gone, {eta} to go")?;
    let bar = ProgressBar::new(0).with_style(look).with_finish(indicatif::ProgressFinish::AndClear);
    let listener = |event| match event {
        Event::Planned { doing, count } => {
            bar.reset();
            bar.set_length(count as u64);
            bar.set_message(doing);
            bar.enable_steady_tick(Duration::from_secs(1));
        }
        Event::Done(text) => {
            bar.inc(1);
            let (done, all) = (bar.position(), bar.length().unwrap_or(0));
            // A reader that has gone must not end the runs.
            let _ = bar.suspend(|| writeln!(std::io::stderr(), "{done:>4}/{all}  {}", printable(&text)));
        }
    };
    let cancel = crate::interrupt::on_ctrl_c()?;
    let jobs = working.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from);
    work(&Session { judge: judge.as_ref().map(|judge| &*judge.main), jobs, limit, cancel, listener: &listener })
}

fn findings_for(unfinished: &[Unfinished]) -> Vec<Finding> {
    let finding = |Unfinished { run, why }: &Unfinished| {
        Finding::error("unfinished", format!("{run}: {}. Run the command again to go on.", why.trim_end_matches('.')))
    };
    unfinished.iter().map(finding).collect()
}

fn answer_with(report: &Report, unfinished: &[Unfinished]) -> Answer {
    let tables = match &report.systems[..] {
        [system] => vec![system.breakdown()],
        _ => [report.overview()].into_iter().chain(report.differences()).collect(),
    };
    let curves = report.repair_curves.iter().filter(|curve| curve.points.len() > 1).map(|curve| curve.table());
    let costs = report.systems.iter().map(|system| {
        let facts: Vec<_> = system.facts().iter().map(|(name, value)| format!("{name}: {value}")).collect();
        format!("{} ({})", system.name, facts.join("; "))
    });
    let lines =
        tables.into_iter().chain(curves).map(|table| table.to_string()).chain(costs).chain(report.cautions.clone());
    let mut answer = Answer::of(&findings_for(unfinished));
    for (field, value) in json!(report).as_object().into_iter().flatten() {
        answer = answer.with(field, value.clone());
    }
    lines.fold(answer, Answer::with_line)
}
