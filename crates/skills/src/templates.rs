//! The template library: learned families and starters, laid over the kit, and their admission.

use crate::likeness::is_mostly_within;
use crate::signature::faults;
use crate::store::{FORMAT, Kind, ensure_id, parse};
use crate::trail::{built_behaviours, first_unproven};
use crate::{Library, Prover, Skills, listed, with_scratch_game};
use anyhow::{Context, Result, bail, ensure};
use opengame_design::{DESIGN_FILE, Origin, Starter, to_json, value_to_json};
use opengame_finding::Finding;
use opengame_offline::{Draft, Pattern};
use opengame_project::{Kit, Sources, is_source};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// So many learned starters are offered for one prompt, which keeps what a model reads within bounds.
const MOST_OFFERED: usize = 8;

/// A family's or a starter's files, by their path within its folder.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Folder {
    format: u32,
    pub files: Sources,
}

impl Folder {
    pub fn of(files: Sources) -> Self {
        Self { format: FORMAT, files }
    }

    pub fn read_family(id: &str, text: &str) -> Result<Sources> {
        let Self { files, .. } = parse(text)?;
        ensure_family(id, &files)?;
        Ok(files)
    }

    pub fn read_starter(id: &str, text: &str) -> Result<Starter> {
        let (family, name) = id.split_once('.').context("its name is not FAMILY.STARTER")?;
        let starter = Starter { family: family.into(), name: name.into(), files: parse::<Self>(text)?.files };
        ensure_starter(&starter)?;
        Ok(starter)
    }
}

/// Nothing else is let in, since a game's tools would run a file such as `vite.config.ts` outside the browser.
fn ensure_paths(files: &Sources, is_allowed: impl Fn(&str) -> bool) -> Result<()> {
    let is_plain =
        |name: &str| !name.starts_with('.') && name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    match files.keys().find(|path| !is_allowed(path) || !path.split('/').all(|name| !name.is_empty() && is_plain(name)))
    {
        Some(path) => bail!("it may not hold the file {path}"),
        None => Ok(()),
    }
}

fn ensure_family(id: &str, files: &Sources) -> Result<()> {
    ensure_id(id)?;
    ensure_paths(files, |path| {
        ["family.json", "guide.md"].contains(&path) || path.ends_with(".ts") && !path.contains("starters/")
    })?;
    ensure!(files.contains_key("family.json"), "{id} has no family.json");
    Kit::of(within(id, files).collect()).map(drop)
}

fn ensure_starter(starter: &Starter) -> Result<()> {
    ensure_id(&starter.family).and(ensure_id(&starter.name))?;
    ensure_paths(&starter.files, |path| {
        ["starter.json", "design.json"].contains(&path) || path.ends_with(".ts") && is_source(path)
    })?;
    Pattern::all(vec![starter.clone()]).map(drop)
}

fn within<'a>(folder: &str, files: &'a Sources) -> impl Iterator<Item = (String, String)> + use<'a> {
    let folder = folder.to_owned();
    files.iter().map(move |(path, text)| (format!("{folder}/{path}"), text.clone()))
}

pub(crate) fn id_of(starter: &Starter) -> String {
    format!("{}.{}", starter.family, starter.name)
}

fn code_in(files: &Sources, is_wanted: impl Fn(&str) -> bool) -> String {
    files.iter().filter(|(path, _)| path.ends_with(".ts") && is_wanted(path)).map(|(_, text)| text.as_str()).collect()
}

/// What has been learned, and is sound.
#[derive(Default)]
pub(crate) struct Templates {
    pub families: BTreeMap<String, Sources>,
    pub starters: Vec<Starter>,
}

impl Templates {
    /// The learned folders that a starter cannot do without.
    pub fn needed_by(&self, starter: &Starter) -> BTreeSet<String> {
        let design = starter.files.get("design.json").and_then(|text| serde_json::from_str::<Value>(text).ok());
        let entities = design.iter().flat_map(|design| design["entities"].as_object()).flat_map(|it| it.values());
        let behaviours: Vec<_> =
            entities.flat_map(|it| it["behaviours"].as_object()).flat_map(|it| it.keys()).collect();
        let is_needed = |(name, files): &(&String, &Sources)| {
            let manifest: Value = serde_json::from_str(&files["family.json"]).unwrap_or_default();
            **name == starter.family
                || behaviours.iter().any(|it| manifest["behaviours"].get(it).is_some())
                || starter.files.values().any(|text| text.contains(&format!("@kit/{name}\"")))
        };
        self.families.iter().filter(is_needed).map(|(name, _)| name.clone()).collect()
    }

    /// `base` with these starters, and the folders that they need.
    fn laid_over<'a>(&self, base: &Kit, starters: impl IntoIterator<Item = &'a Starter>) -> Result<Kit> {
        let mut files = base.files().clone();
        for starter in starters {
            let needed = self.needed_by(starter);
            if base.catalog.0.contains_key(&starter.family) || needed.contains(&starter.family) {
                let folders = needed.iter().filter(|name| !base.catalog.0.contains_key(*name));
                files.extend(folders.flat_map(|name| within(name, &self.families[name])));
                files.extend(within(&format!("{}/starters/{}", starter.family, starter.name), &starter.files));
            }
        }
        Kit::of(files)
    }

    /// A starter's rules, with those that have moved into learned folders.
    fn code_of(&self, starter: &Starter) -> String {
        let moved = self.needed_by(starter).into_iter().map(|name| code_in(&self.families[&name], |_| true));
        code_in(&starter.files, |path| path.starts_with("src/")) + &moved.collect::<String>()
    }
}

impl Skills {
    pub(crate) fn templates(&self, damaged: &mut Vec<Finding>) -> Templates {
        let families = self.store.all(Kind::Family, damaged, Folder::read_family).into_iter().collect();
        let starters = self.store.all(Kind::Starter, damaged, Folder::read_starter).into_iter().map(|it| it.1);
        Templates { families, starters: starters.collect() }
    }

    /// The kit before anything is learned.
    pub(crate) fn base_kit(&self) -> Result<Kit> {
        let kept: &[&str] = match self.library {
            Library::Five => return Kit::load(&self.home),
            Library::Two => &["core", "testing", "platformer", "top_down"],
            Library::None => &["core", "testing"],
        };
        let mut files = Kit::load(&self.home)?.files().clone();
        let is_meta = |path: &str| path.starts_with("blank/") && !path.contains("/starters/");
        files.retain(|path, _| is_meta(path) || kept.iter().any(|name| path.starts_with(&format!("{name}/"))));
        Kit::of(files)
    }

    /// The names that a new folder cannot have, whichever library is in use.
    pub fn taken_names(&self) -> Result<Vec<String>> {
        let folders = Kit::load(&self.home)?
            .files()
            .keys()
            .filter_map(|it| Some(it.split_once('/')?.0.into()))
            .collect::<BTreeSet<_>>();
        Ok(folders.into_iter().chain(self.store.ids(Kind::Family)).collect())
    }

    /// With all that has been learned.
    pub fn kit(&self) -> Result<Kit> {
        let templates = self.templates(&mut Vec::new());
        templates.laid_over(&self.base_kit()?, &templates.starters)
    }

    /// With the learned starters that are nearest to a prompt. The notes name what is damaged.
    pub fn kit_for(&self, prompt: &str) -> Result<(Kit, Vec<Finding>)> {
        let mut damaged = Vec::new();
        let templates = self.templates(&mut damaged);
        let patterns = Pattern::all(templates.starters.clone())?;
        let nearest = opengame_offline::ranked(prompt, &patterns).into_iter().take(MOST_OFFERED);
        Ok((templates.laid_over(&self.base_kit()?, nearest.map(|it| &it.starter))?, damaged))
    }

    /// The learned folders of a kit, with their files.
    pub fn learned_in(&self, kit: &Kit) -> BTreeMap<String, Sources> {
        let mut families = self.templates(&mut Vec::new()).families;
        families.retain(|name, _| kit.catalog.0.contains_key(name));
        families
    }

    /// Whether some starter already holds most of this code.
    pub fn has_code_like(&self, code: &str) -> Result<bool> {
        let templates = self.templates(&mut Vec::new());
        let kit = templates.laid_over(&self.base_kit()?, &templates.starters)?;
        Ok(kit.starters().iter().any(|starter| is_mostly_within(code, &templates.code_of(starter))))
    }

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
        let (base, mut templates) = (self.base_kit()?, self.templates(&mut Vec::new()));
        let present = templates.laid_over(&base, &templates.starters)?;
        let others: Vec<_> = present.starters().into_iter().map(|it| (templates.code_of(&it), it)).collect();
        let stored = templates.families.clone();
        templates.families.extend(folders.clone());
        let code = templates.code_of(starter);
        let changed: Vec<_> = folders.iter().filter(|(name, files)| stored.get(*name) != Some(files)).collect();
        let is_twin = |other: &String| is_mostly_within(&code, other) && is_mostly_within(other, &code);
        if let Some((_, twin)) = others.iter().find(|(other, _)| is_twin(other)) {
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
        let is_affected = |other: &&Starter| changed.iter().any(|(name, _)| templates.needed_by(other).contains(*name));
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
        let [mut merged, new] =
            [twin, starter].map(|it| serde_json::from_str::<Value>(&it.files["starter.json"]).unwrap_or_default());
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
