//! One file that carries learned skills to another machine.

use crate::fixes::Fix;
use crate::privacy::ensure_shareable;
use crate::store::{FORMAT, Kind, ensure_id, parse};
use crate::tally::Tally;
use crate::templates::{Folder, Templates, id_of};
use crate::{Admitted, Prover, Skills};
use anyhow::{Context, Result, ensure};
use opengame_files::{BadInput, blame_the_input, read_text, write_through_link};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

const MAX_EXPORT_BYTES: u64 = 32 << 20;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Export {
    format: u32,
    /// Each file's text, by a name such as `rules/ID`.
    skills: BTreeMap<String, String>,
}

impl Export {
    pub fn read(file: &Path) -> Result<Self> {
        let read = || parse(&read_text(file, MAX_EXPORT_BYTES)?);
        read().map_err(|error| {
            BadInput(format!("{} is not an export of skills that can be read: {error:#}", file.display())).into()
        })
    }

    fn of_kind(&self, kind: Kind) -> impl Iterator<Item = (&str, &String)> {
        self.skills.iter().filter_map(move |(name, text)| Some((name.strip_prefix(&kind.name(""))?, text)))
    }
}

impl Skills {
    /// Leaves out what is retired, and refuses what is damaged or could not be shared.
    pub fn export(&self, file: &Path) -> Result<Admitted> {
        if file.exists() {
            Export::read(file).map_err(|error| BadInput(format!("choose another name; {error}")))?;
        }
        let (tally, damaged) = (Tally::read(&self.store), self.list()?.damaged);
        let (mut export, mut outcome) = (Export { format: FORMAT, skills: BTreeMap::new() }, Admitted::default());
        for (kind, id) in self.store.shared() {
            let (name, path) = (kind.name(&id), self.store.path(kind, &id).display().to_string());
            let mut add = || {
                ensure!(!damaged.iter().any(|it| it.message.starts_with(&path)), "it is damaged");
                let text = self.store.text(kind, &id)?;
                ensure_shareable(&text, "")?;
                export.skills.insert(name.clone(), text);
                Ok(name.clone())
            };
            if !tally.of(&name).retired {
                outcome.note(&name, add());
            }
        }
        let text = serde_saphyr::to_string(&export)?;
        let limit = MAX_EXPORT_BYTES >> 20;
        let too_much = format!("the skills take more than the {limit} MB that an export may; forget some first");
        ensure!(text.len() as u64 <= MAX_EXPORT_BYTES, BadInput(too_much));
        write_through_link(file, text).map_err(blame_the_input)?;
        Ok(outcome)
    }

    /// Nothing of the store's own is replaced.
    pub fn import(&self, export: &Export, prover: &dyn Prover) -> Result<Admitted> {
        let mut outcome = Admitted::default();
        let is_new = |kind, (id, text): &(&str, &String)| !self.store.text(kind, id).is_ok_and(|own| own == **text);
        for name in export.skills.keys().filter(|name| !Kind::SHARED.iter().any(|it| name.starts_with(&it.name("")))) {
            outcome.refused.push(format!("{name}: it is no fix, rule, family or starter"));
        }

        let mut families = BTreeMap::new();
        for (id, text) in export.of_kind(Kind::Family) {
            match Folder::read_family(id, text) {
                Ok(files) => drop(families.insert(id.into(), files)),
                Err(error) => outcome.note(&Kind::Family.name(id), Err(error)),
            }
        }
        let offered = Templates::new(families, Vec::new());
        for (id, text) in export.of_kind(Kind::Starter) {
            let admit = || {
                let starter = Folder::read_starter(id, text)?;
                let own = self.store.get::<Folder>(Kind::Starter, &id_of(&starter))?;
                if own.is_some_and(|own| own.files == starter.files) {
                    return Ok(None);
                }
                ensure_shareable(text, "")?;
                let needed = offered.needed_by(&starter).into_iter();
                let folders = needed.map(|name| (name.clone(), offered.families[&name].clone())).collect();
                self.admit_template(&starter, &folders, &BTreeMap::new(), prover).map(Some)
            };
            if let Some(result) = admit().transpose() {
                outcome.note(&Kind::Starter.name(id), result);
            }
        }
        for name in offered.families.keys().filter(|name| !self.store.has(Kind::Family, name)) {
            outcome.refused.push(format!("{}: no starter that uses it was admitted", Kind::Family.name(name)));
        }
        for (id, text) in export.of_kind(Kind::Rule).filter(|it| is_new(Kind::Rule, it)) {
            let admit = || {
                ensure_id(id).and(ensure_shareable(text, ""))?;
                self.ensure_sound_rule(id, text, prover)?;
                self.keep_rule(id, text)
            };
            outcome.note(&Kind::Rule.name(id), admit());
        }
        for (id, text) in export.of_kind(Kind::Fix).filter(|it| is_new(Kind::Fix, it)) {
            outcome.note(&Kind::Fix.name(id), self.import_fix(id, text));
        }
        Ok(outcome)
    }

    fn import_fix(&self, id: &str, text: &str) -> Result<String> {
        ensure_id(id).and(ensure_shareable(text, ""))?;
        let fix = Fix::read(text).context("it is not a fix")?;
        let _lock = self.store.lock()?;
        ensure!(!self.store.has(Kind::Fix, id), "there is another fix of this name");
        self.store.put_text(Kind::Fix, id, text)?;
        Ok(format!("{}: {}", Kind::Fix.name(id), fix.cause))
    }
}
