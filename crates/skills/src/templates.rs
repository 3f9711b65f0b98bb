//! The template library: learned families and starters, laid over the kit.

use crate::likeness::Runs;
use crate::store::{FORMAT, Kind, ensure_id, parse};
use crate::{Library, Skills};
use anyhow::{Context, Result, bail, ensure};
use opengame_design::Starter;
use opengame_files::parse_json;
use opengame_finding::Finding;
use opengame_offline::Pattern;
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

pub(crate) fn ensure_family(id: &str, files: &Sources) -> Result<()> {
    ensure_id(id)?;
    ensure_paths(files, |path| {
        ["family.json", "guide.md"].contains(&path) || path.ends_with(".ts") && !path.contains("starters/")
    })?;
    ensure!(files.contains_key("family.json"), "{id} has no family.json");
    Kit::of(within(id, files).collect()).map(drop)
}

pub(crate) fn ensure_starter(starter: &Starter) -> Result<()> {
    ensure_id(&starter.family).and(ensure_id(&starter.name))?;
    ensure_paths(&starter.files, |path| {
        ["starter.json", "design.json"].contains(&path) || path.ends_with(".ts") && is_source(path)
    })?;
    Pattern::all(vec![starter.clone()]).map(drop)
}

pub(crate) fn within<'a>(folder: &str, files: &'a Sources) -> impl Iterator<Item = (String, String)> + use<'a> {
    let folder = folder.to_owned();
    files.iter().map(move |(path, text)| (format!("{folder}/{path}"), text.clone()))
}

pub(crate) fn id_of(starter: &Starter) -> String {
    format!("{}.{}", starter.family, starter.name)
}

fn code_in(files: &Sources, is_wanted: impl Fn(&str) -> bool) -> String {
    files.iter().filter(|(path, _)| path.ends_with(".ts") && is_wanted(path)).map(|(_, text)| text.as_str()).collect()
}

/// Null if it is missing or malformed.
pub(crate) fn json_in(files: &Sources, path: &str) -> Value {
    files.get(path).and_then(|text| parse_json(text).ok()).unwrap_or_default()
}

fn behaviours_of(entity_or_family: &Value) -> impl Iterator<Item = &String> {
    entity_or_family["behaviours"].as_object().into_iter().flat_map(|it| it.keys())
}

/// What has been learned, and is sound.
pub(crate) struct Templates {
    pub families: BTreeMap<String, Sources>,
    pub starters: Vec<Starter>,
    /// For each behaviour, the folders that have it.
    lenders: BTreeMap<String, Vec<String>>,
}

impl Templates {
    pub fn new(families: BTreeMap<String, Sources>, starters: Vec<Starter>) -> Self {
        let mut lenders = BTreeMap::<_, Vec<_>>::new();
        for (name, files) in &families {
            for behaviour in behaviours_of(&json_in(files, "family.json")) {
                lenders.entry(behaviour.clone()).or_default().push(name.clone());
            }
        }
        Self { families, starters, lenders }
    }

    /// The learned folders that a starter cannot do without.
    pub fn needed_by(&self, starter: &Starter) -> BTreeSet<String> {
        let design = json_in(&starter.files, "design.json");
        let behaviours = design["entities"].as_object().into_iter().flat_map(|it| it.values()).flat_map(behaviours_of);
        let lending = behaviours.filter_map(|name| self.lenders.get(name)).flatten().map(String::as_str);
        let imports = starter.files.values().flat_map(|text| text.split("@kit/").skip(1));
        let imported = imports.filter_map(|rest| Some(rest.split_once('"')?.0));
        let named = lending.chain(imported).chain([&*starter.family]);
        named.filter(|name| self.families.contains_key(*name)).map(String::from).collect()
    }

    /// `base` with these starters, and the folders that they need.
    pub fn laid_over<'a>(&self, base: &Kit, starters: impl IntoIterator<Item = &'a Starter>) -> Result<Kit> {
        let (mut files, mut folders) = (base.files().clone(), BTreeSet::new());
        for starter in starters {
            let needed = self.needed_by(starter);
            if base.catalog.0.contains_key(&starter.family) || needed.contains(&starter.family) {
                folders.extend(needed.into_iter().filter(|name| !base.catalog.0.contains_key(name)));
                files.extend(within(&format!("{}/starters/{}", starter.family, starter.name), &starter.files));
            }
        }
        files.extend(folders.iter().flat_map(|name| within(name, &self.families[name])));
        Kit::of(files)
    }

    pub fn all_over(&self, base: &Kit) -> Result<Kit> {
        self.laid_over(base, &self.starters)
    }

    /// A starter's rules, with those that have moved into learned folders.
    pub fn code_of(&self, starter: &Starter) -> String {
        let moved = self.needed_by(starter).into_iter().map(|name| code_in(&self.families[&name], |_| true));
        code_in(&starter.files, |path| path.starts_with("src/")) + &moved.collect::<String>()
    }
}

impl Skills {
    pub(crate) fn templates(&self, damaged: &mut Vec<Finding>) -> Templates {
        let families = self.store.all(Kind::Family, damaged, Folder::read_family).into_iter().collect();
        let starters = self.store.all(Kind::Starter, damaged, Folder::read_starter).into_iter().map(|it| it.1);
        Templates::new(families, starters.collect())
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
        self.templates(&mut Vec::new()).all_over(&self.base_kit()?)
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
        let read = |name: &String| Folder::read_family(name, &self.store.text(Kind::Family, name).ok()?).ok();
        kit.catalog.0.keys().filter_map(|name| Some((name.clone(), read(name)?))).collect()
    }

    /// Whether some starter already holds most of this code.
    pub fn has_code_like(&self, code: &str) -> Result<bool> {
        let templates = self.templates(&mut Vec::new());
        let kit = templates.all_over(&self.base_kit()?)?;
        let code = Runs::of(code);
        Ok(kit.starters().iter().any(|starter| code.is_mostly_within(&Runs::of(&templates.code_of(starter)))))
    }
}
