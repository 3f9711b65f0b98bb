//! Designs a game from a prompt with no model. All that it knows of games is in the starters' own files.

mod blanks;
mod chunks;
mod files;
mod levels;
mod lexicon;
mod manifest;
mod maps;
mod nouns;
mod prune;
mod requirements;
mod tokens;
mod wishes;

use anyhow::{Result, ensure};
use blanks::Blanks;
use files::{has_its_parts, parse_template, placed_in, read};
use lexicon::{LEXICON, Word, words_of};
use manifest::{Manifest, When};
use opengame_design::{Design, Origin, PlannedFile, Setting, Starter};
use opengame_files::parse_json;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use wishes::Wishes;

/// The English name of the picture that fits a noun, if one does.
pub type FindSubject<'a> = &'a dyn Fn(&str) -> Option<String>;

#[derive(Debug, Clone)]
pub struct Draft {
    pub design: Design,
    /// Files under src/ and tests/.
    pub code: BTreeMap<String, String>,
    /// Whether it is meant to be copied as it is, and so is never cut down.
    pub is_whole: bool,
}

impl Draft {
    /// Drops from the design whatever its levels and code do not use.
    pub fn trim(&mut self) {
        if self.is_whole {
            return;
        }
        prune::prune(&mut self.design, &self.code.values().map(String::as_str).collect::<String>());
    }
}

/// A starter, with what it says of itself.
#[derive(Debug)]
pub struct Pattern {
    pub starter: Starter,
    manifest: Manifest,
}

/// The pattern whose cues the prompt has most of, and the reason.
pub fn choose<'a>(prompt: &str, patterns: &'a [Pattern]) -> Option<(&'a Pattern, String)> {
    let words = words_of(prompt);
    let scored = patterns.iter().rev().map(|pattern| (pattern, pattern.score(prompt, &words)));
    let (pattern, (_, cues)) = scored.max_by(|(_, one), (_, other)| one.0.total_cmp(&other.0))?;
    let why = match cues.is_empty() {
        true => "The prompt does not say how things move, so this is the default".into(),
        false => format!("The prompt says \"{}\"", cues.join("\", \"")),
    };
    Some((pattern, format!("{why}: {}", pattern.about())))
}

/// Those whose cues the prompt has most of come first.
pub fn ranked<'a>(prompt: &str, patterns: &'a [Pattern]) -> Vec<&'a Pattern> {
    let words = words_of(prompt);
    let mut scored: Vec<_> = patterns.iter().map(|pattern| (pattern.score(prompt, &words).0, pattern)).collect();
    scored.sort_by(|one, other| other.0.total_cmp(&one.0));
    scored.into_iter().map(|(_, pattern)| pattern).collect()
}

impl Pattern {
    pub fn all(starters: Vec<Starter>) -> Result<Vec<Self>> {
        let pattern = |starter| Ok(Self { manifest: read(&starter, "starter.json", Manifest::parse)?, starter });
        starters.into_iter().map(pattern).collect()
    }

    pub fn about(&self) -> &str {
        &self.manifest.about
    }

    pub fn sample_prompts(&self) -> &[String] {
        &self.manifest.prompts
    }

    fn score<'a>(&self, prompt: &'a str, words: &[Word]) -> (f32, Vec<&'a str>) {
        let is_negated =
            |at: usize| (at.saturating_sub(2)..at).any(|before| LEXICON.negations.length_at(&words[before..at]) > 0);
        let (mut score, mut said) = (self.manifest.bias, Vec::new());
        for (weight, phrases) in &self.manifest.cues {
            let mut found: Vec<usize> = phrases.positions_in(words).filter(|at| !is_negated(*at)).collect();
            found.dedup_by_key(|at| &words[*at].stem);
            // A second phrase of one group says little more than the first.
            score += weight * (found.len() as f32).sqrt().min(2.0);
            said.extend(
                found.first().map(|at| {
                    &prompt[words[*at].span.start..words[at + phrases.length_at(&words[*at..]) - 1].span.end]
                }),
            );
        }
        let features = self.manifest.features.values().filter(|feature| feature.cues.occurs_in(words));
        (score + 0.25 * features.count().min(4) as f32, said)
    }

    pub fn draft(&self, origin: &Origin, find_subject: FindSubject) -> Result<Draft> {
        let Self { starter, manifest } = self;
        let words = words_of(&origin.prompt);
        let is_chinese = words.iter().filter(|word| word.is_han()).count() * 2 > words.len();
        let wishes = Wishes::read(&words, manifest, find_subject);
        let setting = setting_of(&words, manifest).unwrap_or(manifest.setting);
        let scene = &LEXICON.settings[&setting];
        let template = read(starter, "design.json", parse_template)?;
        let place = &scene.place[usize::from(is_chinese)];
        let blanks = Blanks::new(manifest, &wishes, place, is_chinese, &template["assets"]["sprites"], find_subject);

        let mut value = read(starter, "starter.json", |_| self.adapted(template, &wishes))?;
        value["title"] = json!(manifest.titles.get(origin.seed as usize % manifest.titles.len().max(1)));
        value["look"]["setting"] = json!(setting);
        value["look"]["mood"] = value["look"].get("mood").cloned().unwrap_or(json!(scene.mood));
        value["requirements"] = json!([]);
        let filled = blanks.fill_source(&value.to_string());
        let mut design: Design =
            read(starter, "design.json", |text| parse_json(&filled).map_err(|fault| placed_in(text, fault)))?;
        let plan = levels::Plan {
            manifest,
            wishes: &wishes,
            blanks: &blanks,
            chunks: read(starter, "chunks.txt", |text| chunks::parse(text, manifest))?,
            is_chinese,
            seed: origin.seed,
        };
        design.levels = levels::levels(&design.levels, plan);
        design.requirements = requirements::requirements(&origin.prompt, manifest, &wishes, &blanks, is_chinese);
        design.origin = origin.clone();

        let sources = starter.files.iter().filter(|(path, _)| path.ends_with(".ts"));
        let fill = |source: &str| match manifest.whole {
            true => blanks.fill_source(source),
            false => blanks.fill_source(&requirements::with_scenarios_of(&design.requirements, source)),
        };
        let mut code: BTreeMap<_, _> = sources.map(|(path, source)| (path.clone(), fill(source))).collect();
        if let Some((count, _)) = wishes.levels {
            let source = include_str!("../level-count.ts.txt").replace("%count%", &count.to_string());
            code.insert(format!("tests/{}.ts", requirements::LEVEL_COUNT), source);
        }
        let planned = |file: &String| {
            let purpose = if file.starts_with("tests/") { "Proof for the playtester." } else { "The starter's rules." };
            PlannedFile { file: file.clone(), purpose: purpose.into() }
        };
        design.roadmap.extend(code.keys().filter(|_| design.roadmap.is_empty()).map(planned).collect::<Vec<_>>());
        let mut draft = Draft { design, code, is_whole: manifest.whole };
        draft.trim();
        Ok(draft)
    }

    /// The starter's design with the prompt's options and counts.
    fn adapted(&self, mut design: Value, wishes: &Wishes) -> Result<Value> {
        for (id, feature) in &self.manifest.features {
            if let Some(patch) =
                feature.patch.as_ref().filter(|_| wishes.has(&self.manifest, id) == (feature.when == When::Extra))
            {
                merge(&mut design, patch);
            }
            let counted = feature.count.as_ref().and_then(|pointer| design.pointer_mut(pointer));
            if let Some((place, count)) = counted.zip(wishes.counts.get(id)) {
                *place = json!(count);
            }
        }
        ensure!(has_its_parts(&design), "a patch or a count replaces \"look\" or \"entities\"");
        for (name, role) in self.manifest.roles.iter().filter(|(name, _)| !wishes.subjects.contains_key(*name)) {
            if let Some(model) = role.mimics.as_ref().filter(|model| wishes.subjects.contains_key(*model)) {
                design["entities"][name] = design["entities"][model].clone();
            }
        }
        Ok(design)
    }
}

fn setting_of(words: &[Word], manifest: &Manifest) -> Option<Setting> {
    // A "branching story" is not set among branches.
    let names_the_game =
        |at: &usize| manifest.cues.iter().any(|(weight, cues)| *weight >= 2.0 && cues.length_at(&words[*at..]) > 1);
    let earliest = |pick: fn(&lexicon::Scene) -> &lexicon::Phrases| {
        let found = LEXICON.settings.iter().filter_map(|(setting, scene)| {
            let at = pick(scene).positions_in(words).find(|at| !names_the_game(at))?;
            Some(((at, std::cmp::Reverse(pick(scene).length_at(&words[at..]))), *setting))
        });
        found.min_by_key(|(rank, _)| *rank).map(|(_, setting)| setting)
    };
    earliest(|scene| &scene.words).or_else(|| earliest(|scene| &scene.hints))
}

/// RFC 7386, keeping the order of keys.
pub fn merge(target: &mut Value, patch: &Value) {
    let (Some(entries), Some(changes)) = (target.as_object_mut(), patch.as_object()) else {
        return *target = patch.clone();
    };
    for (key, change) in changes {
        match change {
            Value::Null => drop(entries.shift_remove(key)),
            _ => merge(entries.entry(key).or_insert(Value::Null), change),
        }
    }
}
