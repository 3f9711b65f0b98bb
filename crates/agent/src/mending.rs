//! The Debug Skill within a verification: known rewrites are applied, and repairs are noted.

use crate::verify::{Verified, Verifier, check};
use anyhow::Result;
use opengame_build::Rules;
use opengame_finding::{Finding, Severity};
use opengame_playtest::Report;
use opengame_project::Project;
use opengame_skills::{Change, Prover, Skills, Trail};
use std::collections::BTreeSet;

/// The rule of the notes that say what was rewritten.
pub const REWRITTEN: &str = "rewritten";
/// Past the title screen, with a press of the trial's one key.
const FIRST_SECONDS: &str = "Enter wait:30 Space wait:150";

type Progress<'a> = &'a (dyn Fn(&str) + Sync);

pub struct Played {
    pub report: Report,
    /// Whether an error came up in play, and not only in the checks before it.
    pub crashes: bool,
}

fn as_note(mended: Finding) -> Finding {
    let message = format!("This was rewritten by the rule {}. {}", mended.rule, mended.message);
    Finding { rule: REWRITTEN.into(), severity: Severity::Note, message, ..mended }
}

/// Keeps the sources as a checkpoint both before and after. Gives nothing if no rewrite applies.
fn rewrite(project: &Project, rules: &Rules) -> Result<Vec<Finding>> {
    let sources = project.sources()?;
    let has_match = sources.iter().any(|(path, text)| path.ends_with(".ts") && rules.would_rewrite(path, text));
    if !has_match {
        return Ok(Vec::new());
    }
    project.keep("Before known fixes")?;
    let mended = opengame_build::fix(project.root(), rules)?;
    project.save_checkpoint("Known fixes")?;
    Ok(mended.into_iter().map(as_note).collect())
}

impl Verifier {
    /// Verifies a game for a model that will be shown `Skills::advice` with the findings.
    pub(crate) fn mend(&self, project: &Project, skills: &Skills, progress: Progress) -> Result<Played> {
        let play = || {
            let checked = check(project, skills)?;
            let errors_before_play = checked.findings.iter().filter(|it| it.is_error()).count();
            let design = checked.design.clone();
            let report = self.play_unreviewed(project, checked, progress)?;
            let crashes = report.findings.iter().filter(|it| it.is_error()).count() > errors_before_play;
            anyhow::Ok((Played { report, crashes }, design))
        };
        let mut trail = Trail::of(project)?;
        let mut notes = rewrite(project, &Rules::seed())?;
        let (mut played, design) = play()?;

        // A learned rewrite has been right only a few times, so it stays only if playing bears it out.
        let fired: BTreeSet<_> = played.report.findings.iter().map(|it| it.rule.clone()).collect();
        let learned: Vec<_> = fired.iter().filter_map(|id| Some((id, skills.rule(id)?))).collect();
        let is_failure =
            |it: &&Finding| it.severity != Severity::Note && !learned.iter().any(|(id, _)| **id == it.rule);
        for (id, rule) in &learned {
            let before = project.sources()?;
            let rewritten = rewrite(project, rule)?;
            if rewritten.is_empty() {
                trail.judge_rule(id, played.report.findings.iter().any(|it| is_failure(&it)));
                continue;
            }
            let (after, _) = play()?;
            let Change { mended, broken } = Change::between(&played.report.findings, &after.report.findings);
            let has_helped = mended.iter().any(is_failure) && after.report.booted;
            if !has_helped && !broken.is_empty() {
                trail.judge_rule(id, false);
                project.keep("Before taking back a fix")?;
                project.restore(&before)?;
                project.save_checkpoint("Without a fix that did not hold")?;
                (played, _) = play()?;
                continue;
            }
            has_helped.then(|| trail.judge_rule(id, true));
            played = after;
            notes.extend(rewritten);
        }

        let Played { mut report, crashes } = played;
        let sources = project.sources()?;
        let advice = skills.advised(&sources, &report.findings);
        report.findings.extend(notes);
        Ok(Played { report: Verified { trail, design, sources, advice, report }.save(project)?, crashes })
    }
}

/// Verifies scratch games with no learned rule, which could hide or invent a fault.
pub struct Examiner<'a>(pub &'a Verifier);

impl Examiner<'_> {
    fn check(game: &Project) -> Result<crate::Checked> {
        crate::verify::check_by(game, &Rules::seed())
    }
}

impl Prover for Examiner<'_> {
    fn prove(&self, game: &Project) -> Result<Report> {
        self.0.play_unreviewed(game, Self::check(game)?, &|_| {})
    }

    fn start(&self, game: &Project) -> Result<Vec<Finding>> {
        let mut checked = Self::check(game)?;
        if checked.bundled {
            checked.findings.extend(self.0.0.step(game.root(), FIRST_SECONDS, &game.path("steps")?)?.findings);
        }
        Ok(checked.findings)
    }
}
