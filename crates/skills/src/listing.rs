//! Looking at the store, and taking things out of it.

use crate::Skills;
use crate::store::{Kind, ensure_known_format};
use crate::tally::{Record, Tally, Verdict};
use crate::templates::id_of;
use anyhow::{Context, Result, bail, ensure};
use opengame_build::{RuleInfo, Rules};
use opengame_files::BadInput;
use opengame_finding::{Finding, nearest};
use opengame_offline::Pattern;
use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct Item {
    pub id: String,
    pub about: String,
    pub learned: bool,
    /// Only what is learned for debugging is counted.
    #[serde(flatten)]
    pub record: Option<Record>,
}

#[derive(Debug, Serialize)]
pub struct Listing {
    pub rules: Vec<Item>,
    pub fixes: Vec<Item>,
    /// The kit's folders that have a manifest: families, and those that only lend behaviours.
    pub folders: Vec<Item>,
    pub starters: Vec<Item>,
    pub families: Vec<String>,
    #[serde(skip)]
    pub damaged: Vec<Finding>,
}

impl Skills {
    pub fn list(&self) -> Result<Listing> {
        let tally = Tally::read(&self.store);
        let mut damaged = Vec::from_iter(tally.note_if_newer());
        let item = |kind: Kind, id: String, about: &str| {
            let learned = self.store.has(kind, &id);
            let record = (learned && matches!(kind, Kind::Rule | Kind::Fix)).then(|| tally.of(&kind.name(&id)));
            Item { id, about: about.into(), learned, record }
        };
        let read_rule = |_: &str, text: &str| ensure_known_format(text).and_then(|()| Rules::verify(text));
        let learned =
            self.store.all(Kind::Rule, &mut damaged, read_rule).into_iter().map(|(id, it)| RuleInfo { id, ..it });
        let rules =
            Rules::seed().list().into_iter().chain(learned).map(|it| item(Kind::Rule, it.id, &it.cause)).collect();
        let fixes = self.fixes(&mut damaged).into_iter().map(|(id, it)| item(Kind::Fix, id, &it.cause)).collect();
        let kit = self.templates(&mut damaged).all_over(&self.base_kit()?)?;
        let folders = kit.catalog.0.iter().map(|(name, it)| item(Kind::Family, name.clone(), &it.about)).collect();
        let starters = Pattern::all(kit.starters())?;
        let starters = starters.iter().map(|it| item(Kind::Starter, id_of(&it.starter), it.about())).collect();
        let families = kit.catalog.families().map(|(name, _)| name.clone()).collect();
        Ok(Listing { rules, fixes, folders, starters, families, damaged })
    }

    /// What `name` may mean: `rules/ID`, or the ID alone.
    fn learned_called(&self, name: &str) -> Vec<(Kind, String)> {
        self.store.shared().filter(|(kind, id)| id == name || kind.name(id) == name).collect()
    }

    fn unknown(&self, name: &str) -> BadInput {
        let ids = Rules::seed().list().into_iter().map(|rule| rule.id).chain(self.store.shared().map(|(_, id)| id));
        let ids = Vec::from_iter(ids.chain(self.taken_names().unwrap_or_default()));
        let meant = nearest(name, ids.iter().map(String::as_str)).map(|id| format!(". Did you mean {id}?"));
        BadInput(format!("no skill is called {name}; `opengame skills list` names them{}", meant.unwrap_or_default()))
    }

    /// The text of all that has this name, learned or built in.
    pub fn show(&self, name: &str) -> Result<String> {
        let mut parts = Vec::new();
        for (kind, id) in self.learned_called(name) {
            parts.push((self.store.path(kind, &id).display().to_string(), self.store.text(kind, &id)?));
        }
        let id = name.rsplit('/').next().unwrap_or(name);
        parts.extend(Rules::seed_text(id).map(|text| (Kind::Rule.name(id), text.into())));
        let kit = self.base_kit()?;
        let folder = id.replace('.', "/starters/");
        let manifests = ["family.json", "guide.md", "starter.json"].map(|file| format!("{folder}/{file}"));
        parts.extend(
            manifests.into_iter().filter_map(|path| Some((format!("kit/{path}"), kit.files().get(&path)?.clone()))),
        );
        ensure!(!parts.is_empty(), self.unknown(name));
        Ok(parts
            .into_iter()
            .map(|(source, text)| format!("# {source}\n{}\n", text.trim_end()))
            .collect::<Vec<_>>()
            .join("\n"))
    }

    /// Gives the names of what went. A family takes with it the starters that need it.
    pub fn forget(&self, name: &str) -> Result<Vec<String>> {
        let _lock = self.store.lock()?;
        let mut tally = Tally::open(&self.store)?;
        let mut doomed = self.learned_called(name);
        match (doomed.is_empty(), self.show(name)) {
            (true, Ok(_)) => bail!(BadInput(format!("{name} is built in, and cannot be forgotten"))),
            (true, Err(_)) => bail!(self.unknown(name)),
            (false, _) => {}
        }
        let templates = self.templates(&mut Vec::new());
        let is_lost = |folder: &String| doomed.contains(&(Kind::Family, folder.clone()));
        let orphans =
            templates.starters.iter().filter(|it| is_lost(&it.family) || templates.needed_by(it).iter().any(is_lost));
        doomed.splice(..0, Vec::from_iter(orphans.map(|it| (Kind::Starter, id_of(it)))));
        let files_of = |(kind, id): &(Kind, String)| {
            let cases = (*kind == Kind::Fix && self.store.has(Kind::Cases, id)).then_some(Kind::Cases);
            Vec::from_iter(cases.into_iter().chain([*kind]))
        };
        for entry in &doomed {
            files_of(entry).into_iter().try_for_each(|kind| self.store.ensure_not_newer(kind, &entry.1))?;
        }
        for entry @ (kind, id) in &doomed {
            for file in files_of(entry).into_iter().map(|kind| self.store.path(kind, id)) {
                std::fs::remove_file(&file).with_context(|| format!("cannot remove {}", file.display()))?;
            }
            tally.add(&kind.name(id), "", Verdict::Forgotten)?;
        }
        Ok(doomed.iter().map(|(kind, id)| kind.name(id)).collect())
    }
}
