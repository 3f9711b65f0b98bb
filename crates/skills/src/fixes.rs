//! The protocol's entries: a signature, its root cause and a verified fix.

use crate::privacy::ensure_shareable;
use crate::signature::{faults, signature};
use crate::store::{FORMAT, Kind, ensure_id, parse};
use crate::tally::Tally;
use crate::{Protocol, Repair, Skills};
use anyhow::{Result, ensure};
use opengame_finding::Finding;
use opengame_project::{Project, Sources};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

const MOST_ADVICE: usize = 5;
const MOST_CASES: usize = 4;
const LONGEST_TEXT: usize = 600;
const LONGEST_DIFF: usize = 12_000;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fix {
    pub format: u32,
    pub signatures: BTreeSet<String>,
    /// Many causes share a signature, so the code must also hold one of these.
    pub keywords: Vec<String>,
    pub cause: String,
    pub fix: String,
}

/// The files that one repair changed, by game.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Cases {
    format: u32,
    pub games: BTreeMap<String, Case>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Case {
    pub before: Sources,
    pub after: Sources,
}

fn diff(before: &Sources, after: &Sources) -> String {
    let of_file = |path: &String| {
        let [old, new] = [before, after].map(|sources| sources.get(path).map_or("", String::as_str));
        let mut options = diffy::DiffOptions::new();
        options.set_original_filename(path.clone()).set_modified_filename(path.clone());
        if old == new { String::new() } else { options.create_patch(old, new).to_string() }
    };
    let paths: BTreeSet<_> = before.keys().chain(after.keys()).collect();
    paths.into_iter().map(of_file).collect::<String>().chars().take(LONGEST_DIFF).collect()
}

impl Repair {
    pub fn diff(&self) -> String {
        diff(&self.before, &self.after)
    }
}

impl Fix {
    pub(crate) fn read(text: &str) -> Result<Self> {
        let fix: Self = parse(text)?;
        fix.ensure_sound()?;
        Ok(fix)
    }

    fn ensure_sound(&self) -> Result<()> {
        let is_short_text = |text: &String| (1..=LONGEST_TEXT).contains(&text.trim().chars().count());
        ensure!(
            [&self.cause, &self.fix].into_iter().all(is_short_text),
            "its cause and fix take 1 to {LONGEST_TEXT} characters"
        );
        ensure!(!self.signatures.is_empty(), "it has no signature");
        let are_words = !self.keywords.is_empty() && self.keywords.iter().all(|word| word.trim().len() >= 3);
        ensure!(are_words, "it needs keywords, of at least three characters");
        Ok(())
    }

    fn is_about(&self, sources: &Sources) -> bool {
        self.keywords.iter().any(|word| sources.values().any(|text| text.contains(word)))
    }
}

impl Skills {
    pub(crate) fn fixes(&self, damaged: &mut Vec<Finding>) -> Vec<(String, Fix)> {
        self.store.all(Kind::Fix, damaged, |_, text| Fix::read(text))
    }

    /// The most helpful first, each with the signature that it answers.
    fn matching(&self, sources: &Sources, findings: &[Finding]) -> Vec<(String, Fix, String)> {
        let signatures: Vec<_> = faults(findings).into_iter().map(signature).collect();
        if signatures.is_empty() || self.protocol == Protocol::Checklist {
            return Vec::new();
        }
        let tally = Tally::read(&self.store);
        let record = |id: &str| tally.of(&Kind::Fix.name(id));
        let answer = |(id, fix): (String, Fix)| {
            let signature = signatures.iter().find(|it| fix.signatures.contains(*it))?.clone();
            (fix.is_about(sources) && !record(&id).retired).then_some((id, fix, signature))
        };
        let mut found: Vec<_> = self.fixes(&mut Vec::new()).into_iter().filter_map(answer).collect();
        found.sort_by_key(|(id, ..)| record(id).misses as isize - record(id).hits as isize);
        found.truncate(MOST_ADVICE);
        found
    }

    /// The fixes that `advice` gives, and the signature that each answers.
    pub fn advised(&self, sources: &Sources, findings: &[Finding]) -> Vec<(String, String)> {
        self.matching(sources, findings).into_iter().map(|(id, _, signature)| (id, signature)).collect()
    }

    /// What a model is told with these findings. It is empty if no fix matches.
    pub fn advice(&self, project: &Project, findings: &[Finding]) -> String {
        let line = |(_, fix, signature): (_, Fix, String)| {
            format!("- {signature}\n  Cause: {}\n  Fix: {}\n", fix.cause, fix.fix)
        };
        let found = self.matching(&project.sources().unwrap_or_default(), findings);
        let lines: String = found.into_iter().map(line).collect();
        if lines.is_empty() { lines } else { format!("In other games, findings like these had these causes:\n{lines}") }
    }

    /// The entries that these repairs may be new cases of, with their earlier cases, for a model to compare.
    pub fn fixes_near(&self, repairs: &[Repair], game: &str) -> String {
        let signed = |repair: &Repair| Vec::from_iter(repair.mended.iter().map(signature));
        let repairs = Vec::from_iter(repairs.iter().map(|repair| (signed(repair), repair.diff())));
        let likeness = |fix: &Fix| {
            let to_repair = |(signatures, diff): &(Vec<String>, String)| {
                let is_signed = signatures.iter().any(|it| fix.signatures.contains(it));
                usize::from(is_signed) + 2 * usize::from(fix.keywords.iter().any(|word| diff.contains(word)))
            };
            repairs.iter().map(to_repair).max().unwrap_or(0)
        };
        let mut near: Vec<_> = self.fixes(&mut Vec::new()).into_iter().map(|it| (likeness(&it.1), it)).collect();
        near.sort_by_key(|(likeness, _)| std::cmp::Reverse(*likeness));
        let describe = |(_, (id, fix)): (usize, (String, Fix))| {
            let cases = self.cases(&id).unwrap_or_default().games;
            let earlier = cases.iter().find(|(other, _)| *other != game).filter(|_| !self.store.has(Kind::Rule, &id));
            let earlier =
                earlier.map(|(_, it)| format!("In another game:\n```diff\n{}```\n", diff(&it.before, &it.after)));
            format!("## {id}\n\nCause: {}\nFix: {}\n{}\n", fix.cause, fix.fix, earlier.unwrap_or_default())
        };
        near.into_iter().filter(|(likeness, _)| *likeness > 0).take(MOST_ADVICE).map(describe).collect()
    }

    pub(crate) fn cases(&self, id: &str) -> Result<Cases> {
        Ok(self.store.get(Kind::Cases, id)?.unwrap_or_default())
    }

    /// Whether it has been seen in two games, and no rule checks for it yet.
    pub fn wants_rule(&self, id: &str) -> bool {
        let recurs = self.cases(id).is_ok_and(|cases| cases.games.len() > 1);
        self.protocol == Protocol::Full && recurs && !self.store.has(Kind::Rule, id)
    }

    /// Records `repair` as a case of the entry `id`, which `told` describes. `requests` must not show in it.
    pub fn record(
        &self,
        id: &str,
        told: Fix,
        finding: &Finding,
        repair: &Repair,
        game: &str,
        requests: &str,
    ) -> Result<String> {
        ensure_id(id)?;
        let told = Fix { format: FORMAT, signatures: [signature(finding)].into(), ..told };
        told.ensure_sound()?;
        ensure!(told.is_about(&repair.before), "none of its keywords is in the code that had the fault");
        ensure_shareable(&serde_saphyr::to_string(&told)?, requests)?;

        let _lock = self.store.lock()?;
        let mut fix = self.store.get(Kind::Fix, id)?.unwrap_or_else(|| told.clone());
        fix.signatures.extend(told.signatures);
        fix.keywords.extend(Vec::from_iter(told.keywords.into_iter().filter(|it| !fix.keywords.contains(it))));
        let mut cases = Cases { format: FORMAT, ..self.cases(id)? };
        let changed = |one: &Sources, other: &Sources| {
            one.clone().into_iter().filter(|(path, text)| other.get(path) != Some(text)).collect()
        };
        if cases.games.len() < MOST_CASES {
            let Repair { before, after, .. } = repair;
            cases.games.insert(game.into(), Case { before: changed(before, after), after: changed(after, before) });
        }
        self.store.put(Kind::Fix, id, &fix)?;
        self.store.put(Kind::Cases, id, &cases)?;
        Ok(format!("{}: {}", Kind::Fix.name(id), fix.cause))
    }
}
