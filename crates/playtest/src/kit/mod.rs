//! The playtest of a game made with the kit.

mod archive;
mod confirm;
pub mod page;
mod saved;
mod scenarios;
mod screen;
mod search;
mod trials;
mod winning;

use crate::crew::{Queue, both};
use crate::rig::{Earlier, Rig};
use crate::steps::{self, Step, TICKS_PER_SECOND, ticks_in};
use crate::tab::{Settings, Tab, unless_halted};
use crate::{FoundBy, Progress, Report};
use anyhow::{Result, ensure};
use archive::Aim;
use opengame_browser::Browser;
use opengame_build::{GAME_PAGE, TEST_PAGE};
use opengame_design::{Design, Level};
use opengame_finding::Finding;
use page::Start;
use saved::LevelRuns;
use search::Budget;
use serde_json::json;
use std::path::Path;
use trials::Trial;

/// What is known of one level so far.
struct Course {
    start: Start,
    /// From the last playtest, until this one knows better.
    runs: LevelRuns,
    /// The winning run, or the one that came furthest.
    route: Vec<Step>,
    /// When in the winning run its picture is taken.
    picture_tick: u32,
    found_by: Option<FoundBy>,
    confirmed: bool,
}

struct Playtest<'a> {
    rig: &'a Rig<'a>,
    design: &'a Design,
    progress: Progress<'a>,
    courses: Vec<Course>,
    /// The first has the game's tests.
    tabs: Vec<Tab<'a>>,
    /// Some losses, such as going bankrupt, are too far off for the search.
    lost_in_a_scenario: bool,
    /// The game's own code, in lower case.
    code: String,
}

pub fn run(browser: &Browser, game: &Path, design: &Design, progress: Progress<'_>) -> Result<Report> {
    ensure!(game.join(TEST_PAGE).is_file(), "{} has not been built; check it first", game.display());
    let album = game.join(".opengame/screenshots");
    let rig = Rig::new(browser, game, Some(design), &album)?;
    let saved = saved::load(game);
    let course = |(index, level): (usize, &Level)| {
        let runs = saved.get(&level.id).cloned().unwrap_or_default();
        Course {
            start: Start::afresh(index),
            runs,
            route: Vec::new(),
            picture_tick: 0,
            found_by: None,
            confirmed: false,
        }
    };
    let courses = design.levels.iter().enumerate().map(course).collect();
    let code = crate::sources::read(&game.join("src"));
    let mut playtest =
        Playtest { rig: &rig, design, progress, courses, tabs: Vec::new(), lost_in_a_scenario: false, code };

    let mut report = Report::unplayed(design, Vec::new());
    let finished = unless_halted(playtest.play(&mut report))?.is_some();
    rig.write_album(Earlier::Remove)?;
    for (result, course) in report.levels.iter_mut().zip(&playtest.courses).filter(|(_, course)| course.confirmed) {
        result.won = true;
        result.inputs = Some(course.start.inputs(&course.route));
        result.seconds = Some(f64::from(ticks_in(&course.route)) / f64::from(TICKS_PER_SECOND));
        result.found_by = course.found_by;
    }
    let runs = design.levels.iter().zip(playtest.courses).map(|(level, Course { mut runs, .. })| {
        // Old faults have been looked for again, unless the playtest was cut short.
        runs.faults.truncate(if finished { 0 } else { 8 });
        runs.faults.extend(rig.log.traces_in(&level.id).iter().map(|trace| steps::write(trace)));
        runs.faults.sort();
        runs.faults.dedup();
        (level.id.clone(), runs)
    });
    saved::save(game, runs.collect())?;
    rig.fill_in(&mut report);
    report.page = Some(std::path::absolute(game.join(GAME_PAGE))?);
    Ok(report)
}

impl<'a> Playtest<'a> {
    fn play(&mut self, report: &mut Report) -> Result<()> {
        let rig = self.rig;
        let open_shipped = || -> Result<_> {
            let tab = Tab::open_kit(rig, GAME_PAGE)?;
            tab.play_through(&[])?;
            tab.keep_picture("Title")?;
            Ok(tab)
        };
        let (shipped, searched) = both(open_shipped, || {
            (self.progress)("Running the scenarios");
            self.tabs.push(Tab::open_kit(rig, TEST_PAGE)?);
            report.booted = true;
            self.lost_in_a_scenario = scenarios::run(&mut self.tabs[0], self.design, &mut report.requirements)?;
            self.find_wins()
        });
        let shipped = shipped?;
        searched?;
        (self.progress)("Replaying the wins and exploring");
        self.confirm_and_explore(shipped)?;
        self.show_a_loss()?;
        self.deny_storage()?;
        self.report_false_prompts()?;
        self.report_dead_controls()
    }

    fn find_wins(&mut self) -> Result<()> {
        let mut start = Start::afresh(0);
        for (index, course) in self.courses.iter_mut().enumerate() {
            (self.progress)(&format!("Looking for a way to win level {} of {}", index + 1, self.design.levels.len()));
            let attempted = winning::attempt(&mut self.tabs, self.design, &start, &course.runs.win)?;
            course.start = start;
            course.route = attempted.route;
            course.runs.loss = attempted.losing.unwrap_or(course.runs.loss.clone());
            start = match attempted.win {
                Some((found_by, store)) => {
                    (course.found_by, course.runs.win) = (Some(found_by), course.route.clone());
                    course.picture_tick = attempted.picture_tick;
                    course.start.next(&course.route, store)
                }
                None => Start::afresh(index + 1),
            };
        }
        Ok(())
    }

    /// The shipped page confirms the wins while it is fresh, and then helps with the trials that are left.
    fn confirm_and_explore(&mut self, mut shipped: Tab<'a>) -> Result<()> {
        let (design, courses) = (self.design, &self.courses);
        let mut trials = Vec::new();
        for (index, course) in courses.iter().enumerate() {
            let known = course.runs.faults.iter().map(|text| steps::inputs_in(text)).chain([course.runs.loss.clone()]);
            let known = known.filter(|run| !run.is_empty()).map(Trial::Repeat);
            trials.extend(Trial::USUAL.into_iter().chain(known).map(|trial| (index, trial)));
        }
        let wins: Vec<_> = courses
            .iter()
            .map(|course| course.found_by.map(|_| (&course.start, &course.route[..], course.picture_tick)))
            .collect();
        let queue = Queue::new(&trials);
        let try_out = |tab: &mut Tab<'_>, (index, trial): &(usize, Trial)| {
            trial.run(tab, &courses[*index].start, &courses[*index].route)
        };
        let (confirmed, ()) = both(
            || {
                let confirmed = confirm::replay(&mut shipped, design, &wins);
                queue.work(std::slice::from_mut(&mut shipped), try_out);
                confirmed
            },
            || queue.work(&mut self.tabs, try_out),
        );
        self.tabs.push(shipped);

        for (course, confirmed) in self.courses.iter_mut().zip(confirmed?) {
            course.confirmed = confirmed;
        }
        let losses = queue.finish()?;
        for (index, course) in self.courses.iter_mut().enumerate() {
            let own = trials
                .iter()
                .zip(&losses)
                .filter(|((level, _), _)| *level == index)
                .filter_map(|(_, loss)| loss.clone());
            course.runs.loss = own.min_by_key(|run| ticks_in(run)).unwrap_or_default();
        }
        Ok(())
    }

    fn show_a_loss(&mut self) -> Result<()> {
        let excepted = self.design.exceptions.iter().any(|exception| exception.rule == "cannot-lose");
        // Later levels are the more dangerous.
        for index in (0..self.courses.len()).rev() {
            if excepted || self.courses.iter().any(|course| !course.runs.loss.is_empty()) {
                break;
            }
            (self.progress)(&format!("Looking for a way to lose level {}", index + 1));
            let course = &mut self.courses[index];
            let searched = search::search(&mut self.tabs, &course.start, Aim::Lose, Budget::SMALL, &course.route)?;
            course.runs.loss = searched.found.unwrap_or_default();
        }
        let losable = self.courses.iter().filter(|course| !course.runs.loss.is_empty());
        let shipped = self.tabs.len() - 1;
        match losable.min_by_key(|course| ticks_in(&course.runs.loss)) {
            Some(course) => trials::lose_and_retry(&mut self.tabs[shipped], &course.start, &course.runs.loss)?,
            None if self.is_broken() || self.lost_in_a_scenario => {}
            None => {
                let message = "No way was found to lose any level. Add a danger or a limit that calls lose(), \
                    or a scenario that ends in a loss, or declare the exception \"cannot-lose\".";
                self.rig.log.add(Finding::warning("cannot-lose", message));
            }
        }
        Ok(())
    }

    /// The kit guards its own use of storage, so only a game that has more is worth another page.
    fn deny_storage(&self) -> Result<()> {
        if !["localstorage", "sessionstorage"].iter().any(|name| self.code.contains(name)) {
            return Ok(());
        }
        let tab = Tab::open(self.rig, GAME_PAGE, Settings { deny_storage: true })?;
        if tab.boot()?.protocol.is_none() {
            return Ok(());
        }
        for course in &self.courses {
            for steps in [&course.route, &course.runs.loss] {
                let run = json!({ "start": course.start, "steps": steps, "stopAtEnd": true });
                tab.call::<page::Standing>("play", run)?;
            }
        }
        Ok(())
    }

    fn report_false_prompts(&self) -> Result<()> {
        // Code that does any of these could answer any letter.
        if [".typed", "keyboard", "keydown", "`key${", "\"key\" +"].iter().any(|way| self.code.contains(way)) {
            return Ok(());
        }
        let controls = json!(self.design.controls).to_string();
        let of_the_kit = ["KeyW", "KeyA", "KeyS", "KeyD", "KeyM"];
        for tab in &self.tabs {
            for (key, text) in tab.call::<Vec<(String, String)>>("promptedLetters", ())? {
                if of_the_kit.contains(&key.as_str())
                    || controls.contains(&key)
                    || self.code.contains(&key.to_lowercase())
                {
                    continue;
                }
                let message = format!(
                    "The screen says {text}, but no action or button has {key}. Add it to the controls, or correct the text."
                );
                self.rig.log.add_traced(key, Finding::warning("dead-control", message), None);
            }
        }
        Ok(())
    }

    fn report_dead_controls(&self) -> Result<()> {
        let unread: Vec<Vec<String>> =
            self.tabs.iter().map(|tab| tab.call("unreadActions", ())).collect::<Result<_>>()?;
        for action in
            unread[0].iter().filter(|action| !self.is_broken() && unread.iter().all(|of_tab| of_tab.contains(action)))
        {
            let message = format!(
                "The help shows the action \"{action}\", but the game never reads it. Give it an effect, or \
                 remove it from the controls."
            );
            self.rig.log.add(Finding::warning("dead-control", message).in_file(opengame_design::DESIGN_FILE));
        }
        Ok(())
    }

    /// What never happened in a game that crashes says nothing about it.
    fn is_broken(&self) -> bool {
        self.rig.log.any(|finding| finding.rule == "crash")
    }
}

fn picture_label(index: usize, level: &Level) -> String {
    format!("Level {}: {}", index + 1, level.name)
}
