//! Phases 5 and 6: the model writes code and mends what verification finds. The best checkpoint is kept.

use crate::conversation::{Conversation, Halt};
use crate::event::Phase;
use crate::mending::{Played, REWRITTEN};
use crate::reading::{self, Depth};
use crate::review::Review;
use crate::run::Run;
use crate::tools::{self, Toolbox};
use crate::{check, feedback};
use anyhow::{Result, bail};
use opengame_design::{Catalog, Design};
use opengame_finding::{Finding, Severity, any_error};
use opengame_model::{Image, Model};
use opengame_offline::Draft;
use opengame_playtest::{Report, Status};

/// So many verifications in a row with the same findings show that the model is stuck.
const STUCK_AFTER: usize = 3;
const MOST_FRUITLESS_TURNS: usize = 4;

pub struct Candidate {
    pub checkpoint: u32,
    pub report: Report,
    pub review: Option<Review>,
    /// Whether an error came up in play, and not only in the checks before it.
    crashes: bool,
}

impl Candidate {
    /// No crash, then weighted requirements, then wins. A game that meets nothing is not the one that was asked for.
    fn rank(&self) -> impl Ord + use<> {
        let Report { booted, requirements, levels, findings, .. } = &self.report;
        let weight = |statuses: &[Status]| -> u32 {
            requirements.iter().filter(|it| statuses.contains(&it.status)).map(|it| u32::from(it.weight)).sum()
        };
        let met = weight(&[Status::Proven, Status::Judged]);
        let won = levels.iter().filter(|level| level.won).count();
        (
            *booted,
            met > 0,
            !self.crashes,
            met,
            won,
            !any_error(findings),
            std::cmp::Reverse(feedback::to_mend(findings).len()),
        )
    }
}

pub struct Work<'a> {
    run: &'a Run<'a>,
    model: &'a dyn Model,
    design: &'a Design,
    example: Option<&'a Draft>,
    catalog: Catalog,
    pub best: Option<Candidate>,
    verifications: u32,
    reviews: u32,
    /// The findings of each verification.
    complaints: Vec<String>,
    /// Whether the sources have changed since they were last verified.
    is_unverified: bool,
}

/// What the model is told next.
struct Turn(String, Vec<Image>);

impl<'a> Work<'a> {
    pub fn new(run: &'a Run<'a>, model: &'a dyn Model, design: &'a Design, example: Option<&'a Draft>) -> Result<Self> {
        let (catalog, complaints) = (run.project.catalog()?, Vec::new());
        Ok(Self {
            run,
            model,
            design,
            example,
            catalog,
            best: None,
            verifications: 0,
            reviews: 0,
            complaints,
            is_unverified: true,
        })
    }

    pub fn repair_rounds(&self) -> u32 {
        self.verifications.saturating_sub(1)
    }

    /// `task` ends the first message. Whatever stops the model, what it wrote is verified.
    pub fn carry_out(&mut self, task: &str) -> Result<()> {
        let result = self.converse(task);
        if self.is_unverified {
            self.verify(false)?;
        }
        result
    }

    /// For a game that is already written. The model is called only for what known fixes leave.
    pub fn repair(&mut self) -> Result<()> {
        let report = self.verify(false)?;
        let findings = feedback::to_mend(&report.findings);
        if findings.is_empty() {
            return Ok(());
        }
        let (summary, faults) = (feedback::summary(&report), self.told_of(&report));
        let advice = "Change no more than they need: the owner may have edited these files by hand.";
        self.carry_out(&format!("Verified: {summary}.\n{faults}\nMend these with edit_file, then verify. {advice}"))
    }

    /// The findings, what was rewritten, and the fixes that are known for them.
    fn told_of(&self, report: &Report) -> String {
        let is_stand_in =
            |it: &Finding| self.verifications == 1 && it.file.as_deref().is_none_or(|file| !file.ends_with(".ts"));
        let notes = report.findings.iter().filter(|it| it.severity == Severity::Note);
        let notes = notes.filter(|it| it.rule == REWRITTEN || is_stand_in(it)).collect();
        let Run { project, agent, .. } = self.run;
        feedback::listed(project, &[feedback::to_mend(&report.findings), notes].concat())
            + &agent.skills.advice(project, &report.findings)
    }

    fn converse(&mut self, task: &str) -> Result<()> {
        let project = self.run.project;
        let mut depth = if self.run.agent.method.layered_reading { Depth::Full } else { Depth::Bare };
        let mut latest = task.to_owned();
        let mut conversation = self.open(depth, &latest)?;
        let mut fruitless = 0;
        loop {
            let reply = match conversation.ask() {
                // A fresh conversation holds only the present sources, and the lean form holds less again.
                Err(error) if Halt::is_too_long(&error) && (conversation.turns() > 0 || depth == Depth::Full) => {
                    depth = if conversation.turns() == 0 { Depth::Lean } else { depth };
                    conversation = self.open(depth, &latest)?;
                    continue;
                }
                reply => reply?,
            };
            let applied = Toolbox { project, catalog: &self.catalog, frozen: Some(self.design), example: self.example }
                .apply(&reply)?;
            conversation.answer(&reply, applied.results);
            if !applied.changed.is_empty() {
                self.is_unverified = true;
                self.run.step(conversation.phase, format!("wrote {}", applied.changed.join(", ")));
            }
            let has_read = reply.calls.iter().any(|call| call.name.starts_with("read_")) && applied.failures == 0;
            fruitless = if applied.changed.is_empty() { fruitless + usize::from(!has_read) } else { 0 };
            let is_done = reply.calls.is_empty() || reply.calls.iter().any(|call| call.name == tools::VERIFY);

            let Turn(text, images) = if fruitless >= MOST_FRUITLESS_TURNS {
                bail!(Halt::NoProgress(format!("{fruitless} replies in a row changed nothing")));
            } else if reply.cut_off {
                Turn(feedback::cut_off(&reply), Vec::new())
            } else if reply.calls.is_empty() && (reply.text.contains("```") || reply.text.trim().is_empty()) {
                Turn(
                    "Nothing was written: code in a message is not applied. Call write_file or edit_file.".into(),
                    Vec::new(),
                )
            } else if applied.failures > 0 && (is_done || !applied.changed.is_empty()) {
                Turn(
                    "The game was not verified, because a call was refused. The other calls were applied.".into(),
                    Vec::new(),
                )
            } else if is_done && !self.is_unverified {
                let said: String =
                    reply.text.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(400).collect();
                bail!(Halt::NoProgress(format!("the model made no further change. {said}")));
            } else if is_done {
                let Some(turn) = self.verify_and_reply()? else { return Ok(()) };
                conversation.phase = Phase::Repair;
                turn
            } else if applied.changed.is_empty() {
                continue;
            } else {
                self.check_a_step()?
            };
            latest = format!("{task}\n\n{text}");
            conversation.say(text, images);
        }
    }

    fn open(&self, depth: Depth, task: &str) -> Result<Conversation<'a>> {
        let Run { project, agent, .. } = self.run;
        let design = &project.read_design(&self.catalog)?.design.unwrap_or_else(|| self.design.clone());
        let system = reading::code_system(project, &self.catalog, design, agent.limits.repair_rounds, &agent.method)?;
        let can_copy = self.example.is_some_and(|it| it.is_whole) && depth == Depth::Full;
        let mut conversation =
            Conversation::open(&self.run.ledger, self.model, Phase::Implement, system, tools::for_code(can_copy));
        let opening = reading::code_opening(project, design, self.example, depth)?;
        let sheet = opengame_assets::contact_sheet(project.root()).ok().filter(|_| depth != Depth::Lean);
        let pictures = sheet.and_then(|sheet| feedback::picture(project, &sheet));
        conversation.say(format!("{opening}\n# Your task\n\n{task}"), pictures.into_iter().collect());
        Ok(conversation)
    }

    /// One step of a large game: it is kept and checked, but costs no repair round.
    fn check_a_step(&self) -> Result<Turn> {
        let project = self.run.project;
        project.save_checkpoint("A step of the code")?;
        let findings = check(project, &self.run.agent.skills)?.findings;
        let faults = feedback::listed(project, &feedback::to_mend(&findings));
        let state = if faults.is_empty() { "It compiles.".into() } else { format!("So far:\n{faults}") };
        Ok(Turn(format!("{state}\nGo on, and call verify when the game is whole."), Vec::new()))
    }

    /// None once there is nothing to mend.
    fn verify_and_reply(&mut self) -> Result<Option<Turn>> {
        let (project, rounds) = (self.run.project, self.run.agent.limits.repair_rounds);
        let report = self.verify(true)?;
        let findings = feedback::to_mend(&report.findings);
        if findings.is_empty() {
            return Ok(None);
        }
        let Some(left) = rounds.checked_sub(self.verifications) else {
            bail!(Halt::Limit(format!("{rounds} repair rounds (--repair-rounds)")))
        };
        self.complaints.push(findings.iter().map(|it| it.message.as_str()).collect());
        if self.complaints.iter().rev().take_while(|it| Some(*it) == self.complaints.last()).count() >= STUCK_AFTER {
            bail!(Halt::NoProgress(format!("the same findings came back {STUCK_AFTER} times")));
        }
        let faults = self.told_of(&report);
        let text = format!(
            "Verified: {}.\n{faults}\nMend these, then verify. You can verify {} more times.",
            feedback::summary(&report),
            left + 1
        );
        Ok(Some(Turn(text, feedback::pictures(project, &findings))))
    }

    fn verify(&mut self, may_review: bool) -> Result<Report> {
        let run = self.run;
        run.wait_for_paintings();
        let label = if self.verifications == 0 {
            "The first whole game".into()
        } else {
            format!("Repair {}", self.verifications)
        };
        run.project.save_checkpoint(&label)?;
        (self.verifications, self.is_unverified) = (self.verifications + 1, false);
        let Played { mut report, crashes } = run.play()?;
        let checkpoint = run.project.checkpoint_count();

        // A review costs a call, so it waits for a game that has nothing else to mend.
        let is_last = self.verifications > run.agent.limits.repair_rounds;
        let is_due = feedback::to_mend(&report.findings).is_empty() || is_last;
        let review = (may_review && report.booted && is_due)
            .then(|| Review::ask(run, self.model, self.design, &report, self.reviews == 0));
        let (review, failure) =
            review.map_or((None, None), |asked| asked.map_or_else(|error| (None, Some(error)), |it| (Some(it), None)));
        if let Some(review) = &review {
            self.reviews += 1;
            review.apply(&mut report);
            run.step(Phase::Review, feedback::summary(&report));
        }
        let candidate = Candidate { checkpoint, report: report.clone(), review, crashes };
        if self.best.as_ref().is_none_or(|best| candidate.rank() >= best.rank()) {
            self.best = Some(candidate);
        }
        failure.map_or(Ok(report), Err)
    }
}
