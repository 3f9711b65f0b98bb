//! One job, phase by phase.

use crate::conversation::Halt;
use crate::event::{Event, Listener, Phase};
use crate::implement::{Candidate, Work};
use crate::journal::{Job, Journal};
use crate::outcome::{Mode, Outcome};
use crate::{Agent, Checked, Verifier, check, classify, designing, feedback, reading};
use anyhow::{Context, Result};
use opengame_design::{DESIGN_FILE, Design, Origin, to_json};
use opengame_finding::Finding;
use opengame_model::{ModelError, Models, Usage};
use opengame_offline::Draft;
use opengame_playtest::Report;
use opengame_project::{Project, STATE_DIR};
use std::fs::File;
use std::io::Write;
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, OnceLock};
use std::time::Instant;

pub struct Run<'a> {
    pub agent: &'a Agent,
    pub project: &'a Project,
    pub began: Instant,
    pub usage: Mutex<Usage>,
    /// Set once the model has refused a picture.
    pub is_blind: AtomicBool,
    verifier: &'a Verifier,
    listener: Listener<'a>,
    log: File,
    /// What the image and audio providers could not make. It is set once they are done.
    painted: OnceLock<Vec<Finding>>,
}

impl<'a> Run<'a> {
    pub fn carry_out(
        agent: &'a Agent,
        project: &'a Project,
        verifier: &'a Verifier,
        mut journal: Journal,
        listener: Listener<'a>,
    ) -> Result<Outcome> {
        project.write(&journal.log(), "{\"event\":\"begin\",\"format\":1}\n")?;
        let log = File::options().append(true).open(project.path(&journal.log())?)?;
        let recording = project.path(&journal.recording())?;
        let job = journal.unfinished.clone().context("there is no job")?;
        let models =
            agent.models.clone().filter(|_| job.needs_model()).map(|models| models.recorded(&recording)).transpose()?;
        let (usage, is_blind, painted) = Default::default();
        let run = Run { agent, project, began: Instant::now(), usage, is_blind, verifier, listener, log, painted };
        let mode = if models.is_some() { Mode::Model } else { Mode::Offline };
        let (report, usage, retired) = Default::default();
        let mut outcome = Outcome { mode, family: None, report, usage, repair_rounds: 0, retired, resumable: false };

        let result = match (job, &models) {
            (Job::New { prompt, seed, .. }, models) => run.make(models.as_ref(), prompt, seed, &mut outcome),
            (Job::Edit { request, base }, models) => {
                run.edit(models.as_ref().context("an edit needs a model")?, request, base, &mut outcome)
            }
        };
        if let Err(error) = result {
            note_halt(error.downcast()?, &mut outcome)?;
        }
        // They come last, since a model could not mend a provider's failure.
        outcome.report.findings.extend(run.painted.get().cloned().unwrap_or_default());
        if !outcome.resumable {
            journal.finish(project)?;
        }
        outcome.report.save(&project.path(STATE_DIR)?)?;
        outcome.usage = *run.usage.lock().expect("no panic holds it");
        Ok(outcome)
    }

    fn make(&'a self, models: Option<&'a Models>, prompt: String, seed: u32, outcome: &mut Outcome) -> Result<()> {
        let Self { agent, project, .. } = self;
        let choice = match models {
            Some(models) => classify::by_model(self, &*models.reasoning, &prompt)?,
            None => classify::by_words(self, &prompt)?,
        };
        self.step(Phase::Classify, format!("{}. {}", choice.family, choice.reason));
        outcome.family = Some(choice.family.clone());
        let origin = Origin { prompt, family: choice.family, reason: choice.reason, seed, ..Origin::default() };

        self.fetch_packages()?;
        project.scaffold(&agent.kit, &origin.family, opengame_build::compiler_options())?;
        self.step(Phase::Scaffold, project.root().display().to_string());

        let Some(models) = models else {
            let draft = choice.pattern.context("the kit has no starter")?.draft(&origin, &reading::find_subject)?;
            return self.build_offline(&draft, outcome);
        };
        let example = choice.pattern.map(reading::example_of).transpose()?;
        let task = format!("Design this game:\n\n{}", origin.prompt);
        let design =
            designing::design(self, &*models.reasoning, &origin, &task, example.as_ref()).or_else(|error| {
                project.remove_scaffold()?;
                Err(error)
            })?;
        self.build(models, &design, example.as_ref(), "Write the game's code and its scenarios, then verify.", outcome)
    }

    fn edit(&'a self, models: &'a Models, request: String, base: u32, outcome: &mut Outcome) -> Result<()> {
        let project = self.project;
        let before = project.read_design(&project.catalog()?)?.design.context("the design has an error")?;
        outcome.family = Some(before.origin.family.clone());
        let mut origin = before.origin.clone();
        origin.changes.push(request.clone());
        // Any of them may go, so for now none leaves its clause uncovered.
        origin.retired.extend(before.requirements.clone());

        let task = include_str!("../prompts/change.md").replace("{{design}}", &reading::design_text(&before)).replacen(
            "{{request}}",
            &request,
            1,
        );
        let mut design = designing::design(self, &*models.reasoning, &origin, &task, None).or_else(|error| {
            project.restore(&project.checkpoint(base)?.sources)?;
            Err(error)
        })?;
        outcome.retired = before
            .requirements
            .into_iter()
            .filter(|old| !design.requirements.iter().any(|new| new.text == old.text))
            .collect();
        design.origin.retired = [before.origin.retired, outcome.retired.clone()].concat();
        let task = format!(
            "The design has just been changed for this request:\n\n{request}\n\nBring the code and scenarios up to date with edit_file, \
             and verify. Change no more than the request needs: the owner may have edited these files by hand."
        );
        self.build(models, &design, None, &task, outcome)
    }

    fn build_offline(&self, draft: &Draft, outcome: &mut Outcome) -> Result<()> {
        draft.code.iter().try_for_each(|(path, source)| self.project.write(path, source))?;
        self.accept(&draft.design)?;
        self.paint(&draft.design);
        let checked = self.make_assets()?;
        self.step(Phase::Implement, "the starter's code and scenarios");
        outcome.report = self.play(checked)?;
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
        outcome.repair_rounds = work.repair_rounds();
        if let Some(best) = work.best {
            outcome.report = self.deliver(best)?;
        }
        result
    }

    /// From here on the folder is a game, and its requirements are frozen.
    fn accept(&self, design: &Design) -> Result<()> {
        self.project.write(DESIGN_FILE, &to_json(design))?;
        self.project.save_checkpoint("The design")?;
        let (levels, requirements) = (design.levels.len(), design.requirements.len());
        self.step(Phase::Design, format!("\"{}\": {levels} levels, {requirements} requirements", design.title));
        Ok(())
    }

    fn make_assets(&self) -> Result<Checked> {
        let checked = check(self.project, &self.agent.skills)?;
        let assets = checked.design.as_ref().map(|design| &design.assets).cloned().unwrap_or_default();
        let (sprites, tiles, sounds) = (assets.sprites.len(), assets.tiles.len(), assets.all_sounds().len());
        self.step(Phase::Assets, format!("{sprites} sprites, {tiles} tile sets, {sounds} sounds"));
        Ok(checked)
    }

    fn deliver(&self, best: Candidate) -> Result<Report> {
        if let Some(review) = &best.review {
            review.save(self.project)?;
        }
        if best.checkpoint == self.project.checkpoint_count() {
            return Ok(best.report);
        }
        self.step(Phase::Deliver, format!("going back to checkpoint {}, which was the best", best.checkpoint));
        self.project.restore(&self.project.checkpoint(best.checkpoint)?.sources)?;
        self.play(check(self.project, &self.agent.skills)?)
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

    pub fn play(&self, checked: Checked) -> Result<Report> {
        let progress = |text: &str| self.emit(Event::Working { phase: Phase::Verify, text: text.into() });
        let report = self.verifier.play(self.project, checked, &progress)?;
        self.step(Phase::Verify, feedback::summary(&report));
        Ok(report)
    }

    pub fn step(&self, phase: Phase, text: impl Into<String>) {
        self.emit(Event::Step { phase, text: text.into() });
    }

    pub fn emit(&self, event: Event) {
        // A full disk is reported by the next write that matters; the log must not be what costs the user a game.
        let _ = (&self.log).write_all(format!("{}\n", serde_json::json!(event)).as_bytes());
        (self.listener)(&event);
    }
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
