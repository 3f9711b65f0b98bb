//! What the agent gets to see: the game's pictures, and its play.

use super::{Guest, Told};
use crate::mending::REWRITTEN;
use crate::{check, feedback};
use anyhow::{Result, ensure};
use opengame_design::{RequirementKind, json_name};
use opengame_finding::{Finding, Severity};
use opengame_playtest::{Report, Screenshot, Status};
use opengame_project::{Project, STATE_DIR};
use opengame_skills::Trail;

const MOST_SCREENSHOTS: usize = 12;
const SCREENSHOTS_OF_A_SOUND_GAME: usize = 6;
/// Longer inputs cost more to read than they tell.
const LONGEST_INPUTS: usize = 400;

impl Guest<'_> {
    /// Brings the assets up to date, with the image and audio providers if any are configured.
    pub fn make_assets(&self, project: &Project, remake: &[String]) -> Result<Told> {
        self.ensure_designed(project)?;
        let artist = opengame_media::configured()?.map(|artist| artist.cancelled_by(&self.agent.cancel));
        remake.iter().try_for_each(|key| opengame_assets::forget(project.root(), Some(key)))?;
        let wanted = artist.zip(project.read_design(&project.catalog()?)?.design);
        let painted = wanted.map(|(artist, design)| artist.paint(&design, project.root(), self.progress));
        self.assets_as_they_are(project, painted.unwrap_or_default())
    }

    pub(super) fn assets_as_they_are(&self, project: &Project, mut findings: Vec<Finding>) -> Result<Told> {
        (self.progress)("making the pictures and sounds");
        let checked = check(project, self.skills())?;
        findings.extend(checked.findings);
        let faults = self.to_mend(project, &findings);
        if checked.design.is_none() {
            return Ok(Told { is_refusal: true, ..faults.into() });
        }
        let sheet = feedback::picture(project, &opengame_assets::contact_sheet(project.root())?);
        let text = format!("The picture shows each asset under its key.\n{faults}{}\n", notes(project, &findings));
        Ok(Told { images: sheet.into_iter().collect(), ..text.into() })
    }

    /// By default a game with faults shows only those, and a sound one shows itself.
    pub fn playtest(&self, project: &Project, screenshots: Option<usize>) -> Result<Told> {
        self.ensure_designed(project)?;
        (self.progress)("checking the design, lints and types");
        let report = self.agent.verifier()?.mend(project, self.skills(), self.progress)?.report;
        let checkpoint = project.keep("Playtested")?;

        let design = project.read_design(&project.catalog()?)?.design;
        let requirements = design.iter().flat_map(|design| &design.requirements);
        let looks: Vec<_> = requirements.filter(|it| it.kind == RequirementKind::Look).map(|it| &it.id).collect();
        let faults = feedback::to_mend(&report.findings);
        let is_proven = report.ok() && Trail::of(project)?.is_proven;
        let verdict = match (is_proven, faults.is_empty()) {
            (true, true) => "PROVEN",
            (true, false) => "PROVEN, with warnings",
            (false, _) => "NOT PROVEN",
        };
        let mut text = format!("{verdict}: {} (checkpoint {checkpoint}).\n", feedback::summary(&report));
        if !looks.is_empty() {
            text += "A requirement about looks is never counted as met here, since no scenario can prove it.\n";
        }
        text += &standing(&report, &looks);
        text += &self.to_mend(project, &report.findings);
        text += &feedback::listed(project, &Vec::from_iter(report.findings.iter().filter(|it| it.rule == REWRITTEN)));
        if is_proven {
            text += self.once_proven(project)?;
        }
        let inputs = faults.iter().filter_map(|it| Some((&it.rule, it.inputs.as_ref()?)));
        let short = inputs.filter(|(_, inputs)| inputs.len() <= LONGEST_INPUTS).take(3);
        text.extend(short.map(|(rule, inputs)| format!("play_steps shows {rule} again with: {inputs}\n")));

        let of_faults = feedback::pictures(project, &faults);
        if !of_faults.is_empty() {
            text += &format!("The first {} pictures show the moments of faults.\n", of_faults.len());
        }
        let count = screenshots.unwrap_or(if faults.is_empty() { SCREENSHOTS_OF_A_SOUND_GAME } else { 0 });
        let shown = shown(project, &chosen(&report.screenshots, count.min(MOST_SCREENSHOTS), &looks));
        Ok(Told { images: of_faults, ..text.into() }.and(shown))
    }

    /// Plays the present sources with these inputs, as `opengame step` takes them.
    pub fn step(&self, project: &Project, steps: &str) -> Result<Told> {
        self.ensure_designed(project)?;
        let shots = steps.split_whitespace().filter(|step| *step == "shot").count();
        ensure!(shots < MOST_SCREENSHOTS, "ask for fewer than {MOST_SCREENSHOTS} shots in one call");
        let checked = check(project, self.skills())?;
        if !checked.bundled {
            let faults = self.to_mend(project, &checked.findings);
            return Ok(Told { is_refusal: true, ..format!("The game does not build. {faults}").into() });
        }
        (self.progress)("playing the steps");
        let stepped =
            self.agent.verifier()?.0.step(project.root(), steps, &project.path(&format!("{STATE_DIR}/steps"))?)?;
        let faults = self.to_mend(project, &stepped.findings);
        let text = format!("Screen: {}\nText: {}\n{faults}", stepped.screen, stepped.text.join(" | "));
        Ok(Told::from(text).and(shown(project, &Vec::from_iter(&stepped.screenshots))))
    }
}

/// Each level, and each requirement that is not met.
fn standing(report: &Report, looks: &[&String]) -> String {
    let mut text = String::new();
    for level in report.levels.iter().filter(|_| report.booted) {
        let seconds = level.seconds.filter(|_| level.won);
        text +=
            &format!("Level {}: {}\n", level.id, seconds.map_or("not won".into(), |it| format!("won in {it:.0} s")));
    }
    for it in report.requirements.iter().filter(|_| report.booted) {
        match it.status {
            Status::Proven | Status::Judged => {}
            Status::Untested if looks.contains(&&it.id) => {
                text += &format!("Look \"{}\", for you to see to in the screenshots: {}\n", it.id, it.text);
            }
            status => text += &format!("Requirement \"{}\": {}\n", it.id, json_name(status)),
        }
    }
    text
}

fn notes(project: &Project, findings: &[Finding]) -> String {
    feedback::listed(project, &Vec::from_iter(findings.iter().filter(|it| it.severity == Severity::Note)))
}

/// Those that were staged for a look, up to half, and the rest evenly spread.
fn chosen<'a>(all: &'a [Screenshot], count: usize, looks: &[&String]) -> Vec<&'a Screenshot> {
    let is_staged = |shot: &&Screenshot| looks.iter().any(|id| shot.label.ends_with(&format!(" for {id}")));
    let mut shots: Vec<_> = all.iter().filter(is_staged).take(count / 2).collect();
    let rest: Vec<_> = all.iter().filter(|shot| !shots.contains(shot)).collect();
    let count = (count - shots.len()).min(rest.len());
    shots.extend((0..count).map(|index| rest[index * rest.len() / count]));
    shots
}

fn shown(project: &Project, shots: &[&Screenshot]) -> Told {
    let (labels, images): (Vec<_>, Vec<_>) =
        shots.iter().filter_map(|shot| Some((&*shot.label, feedback::picture(project, &shot.path)?))).unzip();
    let text =
        if labels.is_empty() { String::new() } else { format!("Screenshots, in order: {}\n", labels.join("; ")) };
    Told { text, images, is_refusal: false }
}
