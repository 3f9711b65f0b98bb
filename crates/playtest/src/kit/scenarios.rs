//! Runs the game's scenarios, and says what they prove of each requirement.

use crate::locate::frames_in;
use crate::tab::{Origin, Tab};
use crate::{RequirementResult, Status};
use anyhow::Result;
use opengame_design::{Design, Requirement, RequirementKind};
use opengame_finding::Finding;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Ran {
    requirement: String,
    stack: String,
    verdict: Verdict,
    passes_unplayed: bool,
    loses: bool,
}

#[derive(Deserialize)]
struct Verdict {
    expectations: u32,
    failure: Option<Failure>,
}

#[derive(Deserialize)]
struct Failure {
    message: String,
    stack: String,
    thrown: bool,
}

/// `results` are in the order of the design's requirements. Says whether any scenario played its way to a loss.
pub fn run(tab: &mut Tab<'_>, design: &Design, results: &mut [RequirementResult]) -> Result<bool> {
    tab.origin = Origin::Arranged;
    let all: Vec<Ran> = tab.call("scenarios", ())?;
    for (requirement, result) in design.requirements.iter().zip(results).filter(|(it, _)| !it.not_built) {
        let own: Vec<_> = all.iter().filter(|ran| ran.requirement == requirement.id).collect();
        (result.status, result.evidence) = judge(tab, requirement, &own);
        let scene = all.iter().position(|ran| ran.requirement == requirement.id);
        if let Some(index) = scene.filter(|_| requirement.kind == RequirementKind::Look)
            && tab.call::<bool>("stage", index)?
        {
            tab.keep_picture(&format!("Staged for {}", requirement.id))?;
        }
    }
    Ok(all.iter().any(|ran| ran.loses && !ran.passes_unplayed))
}

fn judge(tab: &Tab<'_>, Requirement { id, text, kind, .. }: &Requirement, own: &[&Ran]) -> (Status, String) {
    let log = |finding: Finding, stack: &str| {
        let place = tab.rig.locator.blame(&frames_in(stack));
        tab.rig.log.add(Finding {
            file: place.as_ref().map(|(file, _)| file.clone()),
            line: place.map(|(_, line)| line),
            ..finding
        });
    };
    let failures: Vec<_> = own.iter().filter_map(|ran| ran.verdict.failure.as_ref()).collect();
    for Failure { message, stack, thrown } in &failures {
        let place = tab.rig.locator.blame(&frames_in(stack));
        if *thrown && !place.is_some_and(|(file, _)| file.starts_with("tests/")) {
            // The same throw may spoil every scenario and every run, and needs mending only once.
            let what = stack.lines().next().filter(|line| line.contains("Error")).unwrap_or(message);
            tab.report_thrown(Finding::error("crash", format!("The game threw {what}")), stack);
        } else {
            let message = format!(
                "The scenario for \"{id}\" ({text}) failed. {message} Mend the game, or the scenario if it is wrong."
            );
            log(Finding::error("scenario-failed", message), stack);
        }
    }
    if let Some(failure) = failures.first() {
        return (
            Status::Failed,
            format!("Its scenario {}: {}", if failure.thrown { "threw" } else { "failed" }, failure.message),
        );
    }
    if *kind == RequirementKind::Look {
        return (Status::Untested, "A look is judged from screenshots, and none has been.".into());
    }
    if let Some(proof) = own.iter().find(|ran| ran.verdict.expectations > 0 && !ran.passes_unplayed) {
        let count = proof.verdict.expectations;
        let met = if count == 1 { "its expectation".to_owned() } else { format!("all {count} expectations") };
        return (Status::Proven, format!("Its scenario met {met}, and fails without its inputs and waiting."));
    }
    let Some(empty) = own.first() else {
        let message = format!("No scenario proves \"{id}\" ({text}). Add scenario(\"{id}\", ...) to a file in tests/.");
        tab.rig.log.add(Finding::warning("no-scenario", message));
        return (Status::Untested, "It has no scenario.".into());
    };
    let flaw =
        if empty.verdict.expectations == 0 { "expects nothing" } else { "passes with its inputs and waiting removed" };
    let message = format!(
        "The scenario for \"{id}\" {flaw}. Act through inputs or wait, then expect what only that could cause."
    );
    log(Finding::warning("scenario-proves-nothing", message), &empty.stack);
    (Status::Untested, format!("Its scenario {flaw}."))
}
