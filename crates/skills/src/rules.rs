//! Learned checks that run before execution, and their admission.

use crate::privacy::ensure_shareable;
use crate::signature::{Change, faults};
use crate::store::{Kind, ensure_id, parse};
use crate::tally::Tally;
use crate::{Protocol, Prover, Repair, Skills, listed, with_scratch_game};
use anyhow::{Context, Result, ensure};
use opengame_build::Rules;
use opengame_design::DESIGN_FILE;
use opengame_finding::{Finding, Severity};
use opengame_project::{Kit, Sources};
use serde::Deserialize;

/// The game in which a rule's `trial` is the level.
pub const TRIAL_DESIGN: &str = include_str!("../trial.json");

#[derive(Deserialize)]
struct Learned {
    trial: String,
}

fn findings_in(rule: &Rules, sources: &Sources) -> Vec<Finding> {
    sources.iter().filter(|(path, _)| path.ends_with(".ts")).flat_map(|(path, text)| rule.lint(path, text)).collect()
}

impl Skills {
    /// The built-in rules, and the learned ones that are in use.
    pub fn rules(&self) -> Rules {
        let ids = if self.protocol == Protocol::Full { self.store.ids(Kind::Rule) } else { Vec::new() };
        let tally = Tally::read(&self.store);
        let in_use = ids.into_iter().filter(|id| !tally.of(&Kind::Rule.name(id)).retired);
        Rules::with(in_use.map(|id| self.named_rule(&id)))
    }

    /// One learned rule alone.
    pub fn rule(&self, id: &str) -> Option<Rules> {
        self.store.has(Kind::Rule, id).then(|| Rules::only([self.named_rule(id)]))
    }

    /// Takes out of a repair what a rule already explains. A learned one explains all that went with it.
    pub fn leave_unexplained(&self, repair: &mut Repair) {
        let is_learned = repair.mended.iter().any(|it| self.store.has(Kind::Rule, &it.rule));
        repair.mended.retain(|it| !is_learned && Rules::seed_text(&it.rule).is_none());
    }

    fn named_rule(&self, id: &str) -> (String, String) {
        (self.store.path(Kind::Rule, id).display().to_string(), self.store.text(Kind::Rule, id).unwrap_or_default())
    }

    /// Generalises the entry `id`, of which `repair` is the latest case. `kit` is the kit of that game.
    pub fn generalise(
        &self,
        id: &str,
        text: &str,
        repair: &Repair,
        kit: &Kit,
        requests: &str,
        prover: &dyn Prover,
    ) -> Result<String> {
        ensure_id(id)?;
        ensure!(self.wants_rule(id), "a rule takes the id of a fix that was recorded in two games and has no rule yet");
        ensure_shareable(text, requests)?;
        let rule = self.ensure_sound_rule(id, text, prover)?;
        for case in self.cases(id)?.games.values() {
            ensure!(
                !findings_in(&rule, &case.before).is_empty(),
                "it misses the fault in one of the games that had it"
            );
            let alarms = findings_in(&rule, &case.after);
            ensure!(alarms.is_empty(), "it flags code that had been mended:{}", listed(&faults(&alarms)));
        }
        with_scratch_game(kit, &repair.before, |game| {
            if opengame_build::fix(game.root(), &rule)?.is_empty() {
                return Ok(());
            }
            let after = prover.prove(game)?.findings;
            let Change { mended, broken } = Change::between(&repair.faults, &after);
            ensure!(broken.is_empty(), "its fix breaks the game that had the fault:{}", listed(&broken));
            ensure!(!mended.is_empty(), "its fix does not mend the game that had the fault");
            Ok(())
        })?;
        self.keep_rule(id, text)
    }

    pub(crate) fn keep_rule(&self, id: &str, text: &str) -> Result<String> {
        let _lock = self.store.lock()?;
        ensure!(!self.store.has(Kind::Rule, id), "there is another rule of this name");
        self.store.put_text(Kind::Rule, id, text)?;
        Ok(format!("{}: {}", Kind::Rule.name(id), Rules::verify(text)?.message))
    }

    /// All of admission that needs no game but the rule's own trial.
    pub(crate) fn ensure_sound_rule(&self, id: &str, text: &str, prover: &dyn Prover) -> Result<Rules> {
        let Learned { trial } = parse(text)?;
        let info = Rules::verify(text)?;
        ensure!(info.id == id, "its id must be {id}, as its file is named");
        ensure!(!Rules::seed().list().iter().any(|it| it.id == id), "a built-in rule has this id");
        ensure!(info.severity == Severity::Warning, "a learned rule's severity is `warning`");
        let rule = Rules::only([(id.into(), text.into())]);

        let everything = Self { library: Default::default(), ..self.clone() };
        for starter in everything.kit()?.starters() {
            let alarms = findings_in(&rule, &starter.files);
            let name = format!("{}/{}", starter.family, starter.name);
            ensure!(
                alarms.is_empty(),
                "it is too broad: it flags the sound starter {name}:{}",
                listed(&faults(&alarms))
            );
        }

        let sources = [(DESIGN_FILE.into(), TRIAL_DESIGN.into()), ("src/level.ts".into(), trial)].into();
        ensure!(!findings_in(&rule, &sources).is_empty(), "it does not fire on its trial");
        let tried = with_scratch_game(&everything.base_kit()?, &sources, |game| {
            ensure!(!faults(&prover.start(game)?).is_empty(), "the trial runs with no finding, so it shows no fault");
            if info.fixable {
                opengame_build::fix(game.root(), &rule)?;
                let left = prover.start(game)?;
                ensure!(faults(&left).is_empty(), "after the fix there are still findings:{}", listed(&faults(&left)));
            }
            Ok(())
        });
        tried.context("its trial failed")?;
        Ok(rule)
    }
}
