//! The playtest of any static Phaser game. It cannot know what a win is, so it explores and watches.

pub mod find;
pub mod player;
pub mod visit;

use crate::crew::share;
use crate::rig::{Earlier, Rig, cores};
use crate::tab::unless_halted;
use crate::{NoGame, Progress, Report};
use anyhow::{Result, bail};
use opengame_browser::Browser;
use opengame_finding::{Finding, Severity};
use std::path::Path;
use visit::{Seen, VISITS};

pub fn run(browser: &Browser, folder: &Path, progress: Progress<'_>) -> Result<Report> {
    let located = find::locate(folder)?;
    let whole_path = folder.canonicalize()?;
    let album = opengame_packages::new_folder("playtests")?;
    let rig = Rig::new(browser, &located.root, None, &album)?;

    progress("Exploring");
    let seen = share(&mut vec![(); cores()], &VISITS, |(), visit| {
        let mut seen = Seen::default();
        unless_halted(visit.pay(&rig, &located.page, &mut seen))?;
        Ok(seen)
    })?;
    rig.write_album(Earlier::Keep)?;
    let title = whole_path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut report = Report { title, booted: seen.iter().any(|seen| seen.game), ..Report::default() };
    report_dead_controls(&rig, &seen);
    report_touch_dead_end(&rig, &seen, &located.root);
    rig.fill_in(&mut report);
    if !report.booted && report.findings.is_empty() {
        let page = located.root.join(&located.page);
        bail!(NoGame(format!(
            "{} loads, but starts no Phaser 3 or 4 game. If it is a project, build it first.",
            page.display()
        )));
    }
    if !report.booted && !opengame_finding::any_error(&report.findings) {
        report
            .findings
            .insert(0, Finding::error("no-start", "The page never starts a Phaser game.").in_file(located.page));
    }
    if report.findings.iter().any(|finding| finding.rule == "network-call") {
        allow_for_being_offline(&mut report);
    }
    Ok(report)
}

/// A game that lacks a script which we refused it may be sound, though it could not be played here.
fn allow_for_being_offline(Report { findings, booted, .. }: &mut Report) {
    for finding in findings.iter_mut().filter(|it| it.rule == "no-start" || it.message.contains("ReferenceError")) {
        (finding.severity, *booted) = (Severity::Warning, false);
        finding.message =
            format!("{}. It may need what it was refused from the network.", finding.message.trim_end_matches('.'));
    }
    findings.sort_by_key(|finding| finding.severity);
}

fn report_dead_controls(rig: &Rig<'_>, seen: &[Seen]) {
    let is_used = |key: &str| seen.iter().any(|seen| seen.used.contains(key) || seen.used.contains("any"));
    let cut_short = rig.log.any(|finding| finding.is_error() || finding.rule == "frozen-screen");
    for (key, text) in seen.iter().flat_map(|seen| &seen.promised).filter(|(key, _)| !cut_short && !is_used(key)) {
        let message = format!(
            "The screen says {text}, but the game never listened to {key}. Handle that key, or correct the text."
        );
        rig.log.add_traced(key.clone(), Finding::warning("dead-control", message), None);
    }
}

fn report_touch_dead_end(rig: &Rig<'_>, seen: &[Seen], root: &Path) {
    let Some(text) = seen.iter().find_map(|seen| seen.touch_prompt.as_ref()) else { return };
    let Some(screen) = seen.iter().find_map(|seen| seen.keys_only.as_ref()) else { return };
    // A pointer that is polled, or controls that only a phone gets, would not show in play.
    let code = crate::sources::read(root);
    let signs = [
        "activepointer",
        "mousepointer",
        "pointer1",
        ".pointers",
        "input.x",
        "pointermove",
        "touchstart",
        "touchmove",
        "touchpoints",
        "coarse",
        ".device",
        "mobile",
        "joystick",
        "swipe",
        "deviceorientation",
        "addeventlistener",
    ];
    if !signs.iter().any(|sign| code.contains(sign)) {
        let message = format!(
            "The screen says {text}, but scene \"{screen}\" answers only keys, so a phone can start the game and not \
             play it. Add touch controls, or correct the text."
        );
        rig.log.add(Finding::warning("touch-cannot-play", message));
    }
}
