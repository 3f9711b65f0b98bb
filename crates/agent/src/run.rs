//! One job, phase by phase.

use crate::classify::Shelf;
use crate::conversation::Halt;
use crate::event::{Event, Listener, Phase};
use crate::implement::{Candidate, Work};
use crate::journal::{Job, Journal};
use crate::ledger::Ledger;
use crate::mending::{Played, REWRITTEN};
use crate::outcome::{Mode, Outcome};
use crate::{Agent, Checked, Verifier, check, classify, designing, feedback, reading};
use anyhow::{Context, Result};
use opengame_design::{DESIGN_FILE, Design, Origin};
use opengame_finding::Finding;
use opengame_model::{ModelError, Models, Replay};
use opengame_offline::Draft;
use opengame_playtest::Report;
use opengame_project::{Project, STATE_DIR};
use std::sync::OnceLock;

pub struct Run<'a> {
    pub agent: &'a Agent,
    pub project: &'a Project,
    pub ledger: Ledger<'a>,
    verifier: &'a Verifier,
    /// What the image and audio providers could not make. It is set once they are done.
    painted: OnceLock<Vec<Finding>>,
}

impl<'a> Run<'a> {
    /// A new game needs the `shelf`.
    pub fn carry_out(
        agent: &'a Agent,
        project: &'a Project,
        verifier: &'a Verifier,
        mut journal: Journal,
        shelf: Option<Shelf>,
        listener: Listener<'a>,
    ) -> Result<Outcome> {
        let mut ledger = Ledger::open(agent, &project.path(&journal.log())?, listener)?;
        let recording = project.path(&journal.recording())?;
        let job = journal.unfinished.clone().context("there is no job")?;
        let models =
            agent.models.clone().filter(|_| job.needs_model()).map(|models| models.recorded(&recording)).transpose()?;
        ledger.paid_before = Replay::open(&recording).map(|replies| replies.usage()).unwrap_or_default();
        let run = Run { agent, project, ledger, verifier, painted: OnceLock::new() };
        let mode = if models.is_some() { Mode::Model } else { Mode::Offline };
        let (report, usage, retired) = Default::default();
        let mut outcome = Outcome { mode, family: None, report, usage, repair_rounds: 0, retired, resumable: false };

        let result = match (job, &models) {
            (Job::New { prompt, seed, .. }, models) => {
                let shelf = shelf.as_ref().context("a new game needs the kit")?;
                run.make(models.as_ref(), shelf, prompt, seed, &mut outcome)
            }
            (Job::Edit { request, .. }, models) => {
                run.edit(models.as_ref().context("an edit needs a model")?, request, &mut outcome)
            }
            (Job::Repair { .. }, models) => run.repair(models.as_ref(), &mut outcome),
        };
        if let Err(error) = result {
            // Ctrl-C also ends the compiler and the browser, whatever they then report.
            let halt =
                if agent.cancel.is_cancelled() { Halt::Model(ModelError::Cancelled) } else { error.downcast()? };
            note_halt(halt, &mut outcome)?;
        }
        // They come last, since a model could not mend a provider's failure.
        outcome.report.findings.extend(run.painted.get().cloned().unwrap_or_default());
        outcome.report.findings.extend(shelf.iter().flat_map(|shelf| shelf.notes.clone()));
        outcome.report.save(&project.path(STATE_DIR)?)?;
        run.ledger.emit(Event::End { proven: outcome.report.ok() && outcome.report.complete() });
        if !outcome.resumable {
            journal.finish(project)?;
        } else if !outcome.report.levels.is_empty() {
            journal.note_delivery(project, true)?;
        }
        outcome.usage = run.ledger.spent();
        Ok(outcome)
    }

    fn make(
        &'a self,
        models: Option<&'a Models>,
        shelf: &'a Shelf,
        prompt: String,
        seed: u32,
        outcome: &mut Outcome,
    ) -> Result<()> {
        let Self { agent, project, .. } = self;
        let choice = match models {
            Some(models) => classify::by_model(self, shelf, &*models.reasoning, &prompt)?,
            None => classify::by_words(shelf, &prompt)?,
        };
        self.step(Phase::Classify, format!("{}. {}", choice.family, choice.reason));
        outcome.family = Some(choice.family.clone());
        let origin = Origin { prompt, family: choice.family, reason: choice.reason, seed, ..Origin::default() };

        self.fetch_packages()?;
        let scaffold = project.scaffold(
            &shelf.kit,
            if agent.method.hooks { &origin.family } else { "blank" },
            opengame_build::compiler_options(),
        )?;
        self.step(Phase::Scaffold, project.root().display().to_string());

        let Some(models) = models else {
            let draft = choice.pattern.context("the kit has no starter")?.draft(&origin, &reading::find_subject)?;
            return self.build_offline(&draft, outcome);
        };
        let example = choice.pattern.map(reading::example_of).transpose()?;
        let task = format!("Design this game:\n\n{}", origin.prompt);
        let design =
            designing::design(self, &*models.reasoning, &origin, &task, example.as_ref()).or_else(|error| {
                project.remove_scaffold(&scaffold)?;
                Err(error)
            })?;
        agent.shed_unused(project, &design)?;
        let example = example.filter(|_| agent.method.hooks);
        self.build(models, &design, example.as_ref(), "Write the game's code and its scenarios, then verify.", outcome)
    }

    fn edit(&'a self, models: &'a Models, request: String, outcome: &mut Outcome) -> Result<()> {
        let project = self.project;
        let before = project.read_design(&project.catalog()?)?.design.context("the design has an error")?;
        outcome.family = Some(before.origin.family.clone());
        let (origin, task) = designing::for_change(&before, &request);
        // The model changes no other file while it designs, and the user may.
        let as_written = project.read(DESIGN_FILE)?;
        let designed = designing::design(self, &*models.reasoning, &origin, &task, None);
        // The new design is laid over the user's text, which has their comments.
        if project.read(DESIGN_FILE).ok().as_ref() != Some(&as_written) {
            project.write(DESIGN_FILE, &as_written)?;
        }
        let mut design = designed?;
        outcome.retired = designing::retire(&mut design, &before.requirements);
        let task = format!(
            "The design has just been changed for this request:\n\n{request}\n\nBring the code and scenarios up to date with edit_file, \
             and verify. Change no more than the request needs: the owner may have edited these files by hand."
        );
        self.build(models, &design, None, &task, outcome)
    }

    fn repair(&'a self, models: Option<&'a Models>, outcome: &mut Outcome) -> Result<()> {
        let design = self.project.read_design(&self.project.catalog()?)?.design.context("the design has an error")?;
        outcome.family = Some(design.origin.family.clone());
        self.painted.get_or_init(Vec::new);
        let Some(models) = models else {
            outcome.report = self.play()?.report;
            return Ok(());
        };
        let mut work = Work::new(self, &*models.main, &design, None)?;
        let result = work.repair();
        self.deliver(work, outcome).and(result)
    }

    fn build_offline(&self, draft: &Draft, outcome: &mut Outcome) -> Result<()> {
        draft.code.iter().try_for_each(|(path, source)| self.project.write(path, source))?;
        self.agent.shed_unused(self.project, &draft.design)?;
        self.accept(&draft.design)?;
        self.paint(&draft.design);
        let checked = self.make_assets()?;
        self.step(Phase::Implement, "the starter's code and scenarios");
        outcome.report = self.play_as_it_is(checked)?;
        Ok(())
    }

    fn build(
        &'a self,
        models: &'a Models,
        design: &Design,
        example: Option<&Draft>,
        task: &str,
        outcome: &mut Outcome,
    ) -> Result<()> {
        self.accept(design)?;
        self.make_assets()?;
        let mut work = Work::new(self, &*models.main, design, example)?;
        let result = std::thread::scope(|scope| {
            scope.spawn(|| self.paint(design));
            work.carry_out(task)
        });
        self.deliver(work, outcome).and(result)
    }

    /// From here on the folder is a game, and its requirements are frozen.
    fn accept(&self, design: &Design) -> Result<()> {
        self.project.write_design(design)?;
        self.project.save_checkpoint("The design")?;
        let (levels, requirements) =
            (counted(design.levels.len(), "level"), counted(design.requirements.len(), "requirement"));
        self.step(Phase::Design, format!("\"{}\": {levels}, {requirements}", design.title));
        Ok(())
    }

    fn make_assets(&self) -> Result<Checked> {
        let checked = check(self.project, &self.agent.skills)?;
        let assets = checked.design.as_ref().map(|design| &design.assets).cloned().unwrap_or_default();
        let counts =
            [(assets.sprites.len(), "sprite"), (assets.tiles.len(), "tile set"), (assets.all_sounds().len(), "sound")];
        self.step(Phase::Assets, counts.map(|(count, noun)| counted(count, noun)).join(", "));
        Ok(checked)
    }

    fn deliver(&self, work: Work, outcome: &mut Outcome) -> Result<()> {
        outcome.repair_rounds = work.repair_rounds();
        if let Some(best) = work.best {
            outcome.report = self.go_back_to(best)?;
        }
        Ok(())
    }

    fn go_back_to(&self, best: Candidate) -> Result<Report> {
        if let Some(review) = &best.review {
            review.save(self.project)?;
        }
        if best.checkpoint == self.project.checkpoint_count() {
            return Ok(best.report);
        }
        self.step(Phase::Deliver, format!("going back to checkpoint {}, which was the best", best.checkpoint));
        // The user may have saved a file since the last checkpoint.
        self.project.keep("Before going back to the best")?;
        self.project.restore(&self.project.checkpoint(best.checkpoint)?.sources)?;
        self.play_as_it_is(check(self.project, &self.agent.skills)?)
    }

    fn fetch_packages(&self) -> Result<()> {
        let packages = crate::common_packages();
        if !packages.iter().all(opengame_packages::Package::is_cached) {
            self.step(Phase::Scaffold, "downloading Phaser, the compiler and the icons, once");
        }
        opengame_packages::fetch_all(&packages)
    }

    /// Providers are slow, so with a model they work while the code is written.
    fn paint(&self, design: &Design) {
        let progress = |text: &str| self.step(Phase::Assets, text);
        let artist = self.agent.artist.as_ref();
        self.painted.get_or_init(|| {
            artist.map(|artist| artist.paint(design, self.project.root(), &progress)).unwrap_or_default()
        });
    }

    pub fn wait_for_paintings(&self) {
        self.painted.wait();
    }

    pub fn play(&self) -> Result<Played> {
        let played = self.verifier.mend(self.project, &self.agent.skills, &|text| self.working(text))?;
        let rewritten = played.report.findings.iter().filter(|it| it.rule == REWRITTEN).count();
        if rewritten > 0 {
            self.step(Phase::Repair, format!("{rewritten} known faults rewritten, with no model"));
        }
        self.step(Phase::Verify, feedback::summary(&played.report));
        Ok(played)
    }

    /// With nothing rewritten.
    fn play_as_it_is(&self, checked: Checked) -> Result<Report> {
        let report = self.verifier.play(self.project, checked, &|text| self.working(text))?;
        self.step(Phase::Verify, feedback::summary(&report));
        Ok(report)
    }

    fn working(&self, text: &str) {
        self.ledger.emit(Event::Working { phase: Phase::Verify, text: text.into() });
    }

    pub fn step(&self, phase: Phase, text: impl Into<String>) {
        self.ledger.step(phase, text);
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Says in the report why the model's part ended early. Only the user can mend a fault of configuration.
fn note_halt(halt: Halt, outcome: &mut Outcome) -> Result<()> {
    let has_game = !outcome.report.levels.is_empty();
    outcome.resumable = !matches!(halt, Halt::NoProgress(_));
    outcome.report.findings.push(match halt {
        Halt::Model(error @ ModelError::Configuration(_)) => return Err(error.into()),
        Halt::Model(error) => Finding::error("model-failed", error.to_string()),
        other if has_game => Finding::warning("stopped-early", other.to_string()),
        other => Finding::error("model-failed", other.to_string()),
    });
    outcome.report.findings.sort_by_key(|finding| finding.severity);
    Ok(())
}
