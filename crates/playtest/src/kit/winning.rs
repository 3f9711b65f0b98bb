//! Finds a winning run for one level: the saved one, then the pilot's, then by search.

use super::archive::Aim;
use super::page::{Screen, Start};
use super::search::{Budget, Searched, search};
use crate::FoundBy;
use crate::crew::share;
use crate::rig::cores;
use crate::steps::{Step, TICKS_PER_SECOND, split_at_tick, ticks_in};
use crate::tab::Tab;
use anyhow::Result;
use opengame_build::GAME_PAGE;
use opengame_design::{Design, Level, TILE};
use opengame_finding::Finding;
use serde::Deserialize;
use serde_json::Value;

/// Each page is a process, and the search's rounds have no work for more.
const MOST_TABS: usize = 8;
const LONGEST_FLIGHT: u32 = 20 * 60 * TICKS_PER_SECOND;

#[derive(Default)]
pub struct Attempted {
    /// The winning run, or the one that came furthest.
    pub route: Vec<Step>,
    /// How the win was found, and the store that it leaves.
    pub win: Option<(FoundBy, Value)>,
    pub losing: Option<Vec<Step>>,
    /// When in a winning run to take its picture.
    pub picture_tick: u32,
}

/// The first tab must be the one with the game's tests. A search opens more, one for each core.
pub fn attempt(tabs: &mut Vec<Tab<'_>>, design: &Design, start: &Start, saved: &[Step]) -> Result<Attempted> {
    let level = &design.levels[start.level];
    let warn = |tab: &Tab<'_>, rule: &str, message: String| {
        tab.rig.log.add(Finding { level: Some(level.id.clone()), ..Finding::warning(rule, message) });
    };
    if let Some(won) = verify(&mut tabs[0], start, saved, FoundBy::SavedRun)? {
        return Ok(won);
    }
    let mut hint = saved.to_vec();
    let mut pilot_note = "If the level is sound, write a pilot in tests/".to_owned();
    if let Some(flight) = tabs[0].fly(start, LONGEST_FLIGHT)? {
        if flight.screen == Screen::Won {
            if let Some(won) = verify(&mut tabs[0], start, &flight.steps, FoundBy::Pilot)? {
                return Ok(won);
            }
            let message = "The pilot wins, but its inputs alone do not. It may read the level, but must not \
                change it or draw random numbers.";
            warn(&tabs[0], "pilot-cheats", message.into());
        }
        let ending = if flight.screen == Screen::Lost { "lost" } else { "stopped" };
        pilot_note = format!(
            "If the level is sound, mend the pilot, which {ending} after {} s",
            ticks_in(&flight.steps) / TICKS_PER_SECOND
        );
        hint = split_at_tick(&flight.steps, 3 * 60 * TICKS_PER_SECOND).0;
    }

    let (rig, more) = (tabs[0].rig, vec![(); cores().min(MOST_TABS).saturating_sub(tabs.len())]);
    tabs.extend(share(&mut more.clone(), &more, |(), ()| Tab::open_kit(rig, GAME_PAGE))?);
    let searched = search(tabs, start, Aim::Win, Budget::FULL, &hint)?;
    if let Some(run) = &searched.found {
        if let Some(won) = verify(&mut tabs[0], start, run, FoundBy::Search)? {
            return Ok(Attempted { losing: searched.losing, ..won });
        }
        report_unrepeatable(&tabs[0], level);
    } else {
        report_no_win(&mut tabs[0], design, start, &searched, &pilot_note)?;
    }
    Ok(Attempted { route: searched.furthest, losing: searched.losing, ..Attempted::default() })
}

fn verify(tab: &mut Tab<'_>, start: &Start, run: &[Step], found_by: FoundBy) -> Result<Option<Attempted>> {
    if run.is_empty() {
        return Ok(None);
    }
    let rehearsal = tab.rehearse(start, run)?;
    if rehearsal.screen != Screen::Won {
        return Ok(None);
    }
    let route = split_at_tick(run, rehearsal.ticks.max(1)).0;
    let win = Some((found_by, tab.call("store", ())?));
    Ok(Some(Attempted { route, win, losing: None, picture_tick: rehearsal.liveliest }))
}

pub fn report_unrepeatable(tab: &Tab<'_>, level: &Level) {
    if !has_crashed(tab, level) {
        let message = format!(
            "Inputs that won level \"{}\" did not win it when they were replayed. Play must depend only on \
             inputs and the store: not on module variables, the real time, onDraw or tests/.",
            level.id
        );
        tab.rig.log.add(Finding { level: Some(level.id.clone()), ..Finding::warning("win-not-repeatable", message) });
    }
}

fn has_crashed(tab: &Tab<'_>, level: &Level) -> bool {
    tab.rig.log.any(|finding| finding.rule == "crash" && finding.level.as_ref() == Some(&level.id))
}

#[derive(Deserialize)]
struct Focus {
    x: Option<f64>,
    y: Option<f64>,
}

fn report_no_win(
    tab: &mut Tab<'_>,
    design: &Design,
    start: &Start,
    searched: &Searched,
    otherwise: &str,
) -> Result<()> {
    let level = &design.levels[start.level];
    if tab.play_from(start, &searched.furthest)?.screen == Screen::Crashed {
        return Ok(());
    }
    let screenshot =
        tab.keep_picture(&format!("{}, where progress stopped", super::picture_label(start.level, level)))?;
    // The error is the thing to mend, and it may be all that bars the way.
    if searched.crashed || tab.rig.log.any(|finding| finding.rule == "nan") {
        return Ok(());
    }
    let seconds = ticks_in(&searched.furthest) / TICKS_PER_SECOND;
    let (place, mend) = match tab.call_optional("focus", ())? {
        Some(Focus { x: Some(x), y: Some(y) }) if !level.map.is_empty() => (
            describe_place(design, level, x, y),
            "Mend what bars the way there, such as a gap too wide, a ledge too high or a key behind its door",
        ),
        _ => (format!("after {seconds} s of play"), "Check that the level calls win() and that its goal can be met"),
    };
    let message = format!(
        "No win was found for level \"{}\" in {} tries. Progress stopped {place}. {mend}. {otherwise}.",
        level.id, searched.attempts
    );
    tab.rig.log.add(Finding {
        level: Some(level.id.clone()),
        inputs: Some(start.inputs(&searched.furthest)),
        screenshot: Some(screenshot),
        ..Finding::warning("no-win-found", message).in_file(opengame_design::DESIGN_FILE)
    });
    tab.play_on(&[Step::wait(5 * TICKS_PER_SECOND)])?;
    super::screen::examine(tab)
}

fn describe_place(design: &Design, level: &Level, x: f64, y: f64) -> String {
    let (columns, rows) = level.size();
    let cell = |pixels: f64, count: usize| ((pixels / f64::from(TILE)) as usize).min(count.saturating_sub(1));
    let (column, row) = (cell(x, columns), cell(y, rows));
    let neighbours = level.cells().filter_map(|(other_column, other_row, mark)| {
        let kind = design.legend.get(&mark).filter(|kind| design.entities.contains_key(*kind))?;
        Some((other_column.abs_diff(column).max(other_row.abs_diff(row)), kind))
    });
    let beside = neighbours
        .filter(|(distance, _)| *distance <= 1)
        .min()
        .map(|(_, kind)| format!(", where the map has \"{kind}\""));
    format!("at column {column}, row {row} of the map (counted from 0){}", beside.unwrap_or_default())
}
