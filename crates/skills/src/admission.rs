//! The admission of a template: it is new, clashes with nothing, and every game that it touches is proven.

use crate::likeness::Runs;
use crate::signature::faults;
use crate::store::Kind;
use crate::templates::{Folder, Templates, ensure_family, ensure_starter, id_of, json_in, within};
use crate::trail::{built_behaviours, first_unproven};
use crate::{Prover, Skills, listed, with_scratch_game};
use anyhow::{Context, Result, bail, ensure};
use opengame_design::{DESIGN_FILE, Origin, Starter, to_json, value_to_json};
use opengame_offline::{Draft, Pattern};
use opengame_project::{Kit, Sources};
use std::collections::BTreeMap;

impl Skills {
    /// `folders` are new, or change the versions in `known`. Anything else of the same name is another run's, and stays.
    pub(crate) fn admit_template(
        &self,
        starter: &Starter,
        folders: &BTreeMap<String, Sources>,
        known: &BTreeMap<String, Sources>,
        prover: &dyn Prover,
    ) -> Result<String> {
        ensure_starter(starter)?;
        let _lock = self.store.lock()?;
        let (base, templates) = (self.base_kit()?, self.templates(&mut Vec::new()));
        let present = templates.all_over(&base)?;
        let others: Vec<_> = present.starters().into_iter().map(|it| (templates.code_of(&it), it)).collect();
        let stored = templates.families;
        let templates = Templates::new(stored.clone().into_iter().chain(folders.clone()).collect(), templates.starters);
        let code = templates.code_of(starter);
        let code = Runs::of(&code);
        let changed: Vec<_> = folders.iter().filter(|(name, files)| stored.get(*name) != Some(files)).collect();
        let is_twin = |other: Runs<'_>| code.is_mostly_within(&other) && other.is_mostly_within(&code);
        if let Some((_, twin)) = others.iter().find(|(other, _)| is_twin(Runs::of(other))) {
            return self.merge(starter, twin);
        }

        let id = id_of(starter);
        let is_taken = self.store.has(Kind::Starter, &id) || others.iter().any(|(_, it)| id_of(it) == id);
        ensure!(!is_taken, "there is another starter called {id}");
        for (name, files) in &changed {
            ensure_family(name, files)?;
            let is_ours = stored.get(*name).is_some_and(|it| known.get(*name) == Some(it));
            let is_free = !self.taken_names()?.contains(name);
            ensure!(is_ours || is_free, "the folder name {name} is taken; choose another");
            ensure!(
                templates.needed_by(starter).contains(*name),
                "the starter does not use {name}, so nothing proves it"
            );
            let (own, rest) = (Kit::of(within(name, files).collect())?.catalog, &present.catalog);
            let clash = own.behaviour_names().find(|it| rest.behaviour(it).is_some_and(|(folder, _)| folder != *name));
            ensure!(clash.is_none(), "another folder has a behaviour called {}", clash.map_or("", String::as_str));
        }
        let is_changed = |folder: &String| changed.iter().any(|(name, _)| *name == folder);
        let is_affected = |other: &&Starter| templates.needed_by(other).iter().any(is_changed);
        for each in [starter].into_iter().chain(templates.starters.iter().filter(is_affected)) {
            let kit = templates.laid_over(&base, [each])?;
            prove(&kit, each, prover).with_context(|| format!("a game made from {} is not proven", id_of(each)))?;
        }

        // The folders first: without its starter, one is merely unused.
        for (name, files) in &changed {
            self.store.put(Kind::Family, name, &Folder::of((*files).clone()))?;
        }
        self.store.put(Kind::Starter, &id, &Folder::of(starter.files.clone()))?;
        let names = changed.iter().map(|(name, _)| Kind::Family.name(name)).chain([Kind::Starter.name(&id)]);
        Ok(format!("{}: {}", names.collect::<Vec<_>>().join(", "), pattern_of(starter)?.about()))
    }

    /// A near-duplicate adds only the words by which it is asked for.
    fn merge(&self, starter: &Starter, twin: &Starter) -> Result<String> {
        let id = id_of(twin);
        ensure!(self.store.has(Kind::Starter, &id), "the built-in starter {id} is nearly the same");
        let [mut merged, new] = [twin, starter].map(|it| json_in(&it.files, "starter.json"));
        let cues = merged["cues"].as_array_mut().context("it has no cues")?;
        cues.extend(Vec::from_iter(
            new["cues"].as_array().into_iter().flatten().filter(|it| !cues.contains(it)).cloned(),
        ));
        let mut files = twin.files.clone();
        files.insert("starter.json".into(), value_to_json(&merged));
        self.store.put(Kind::Starter, &id, &Folder::of(files))?;
        Ok(format!("{}: merged with a near-duplicate", Kind::Starter.name(&id)))
    }
}

fn pattern_of(starter: &Starter) -> Result<Pattern> {
    Pattern::all(vec![starter.clone()])?.pop().context("there is no starter")
}

fn prove(kit: &Kit, starter: &Starter, prover: &dyn Prover) -> Result<()> {
    let is_family = kit.catalog.families().any(|(name, _)| *name == starter.family);
    ensure!(is_family, "there is no family {} with a level_class", starter.family);
    let pattern = pattern_of(starter)?;
    let prompt = pattern.sample_prompts().first().context("it has no prompt")?.clone();
    let origin = Origin { prompt, family: starter.family.clone(), seed: 1, ..Origin::default() };
    let Draft { design, mut code, .. } = pattern.draft(&origin, &|_| None)?;
    code.insert(DESIGN_FILE.into(), to_json(&design));
    let report = with_scratch_game(kit, &code, |game| prover.prove(game))?;
    let faults = faults(&report.findings);
    ensure!(faults.is_empty(), "it has findings:{}", listed(&faults));
    ensure!(report.ok() && report.levels.iter().all(|level| level.won), "not every level is won");
    ensure!(built_behaviours(&design).next().is_some(), "it has no requirement about behaviour");
    match first_unproven(&design, &report) {
        Some(unproven) => bail!("no scenario proves \"{}\"", unproven.id),
        None => Ok(()),
    }
}
