//! A requirement for everything that the prompt asks, built or not, and the scenarios of those that are.

use crate::blanks::Blanks;
use crate::manifest::Manifest;
use crate::wishes::Wishes;
use opengame_design::{Requirement, RequirementKind};
use regex::{Captures, Regex};
use std::ops::Range;
use std::sync::LazyLock;

static SCENARIO: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?ms)\n^scenario\("([\w-]+)".*?^\}\);\n"#).expect("a valid pattern"));
/// A long brief's unbuilt clauses are gathered into about this many requirements.
const MOST_UNBUILT: usize = 24;
pub const LEVEL_COUNT: &str = "level-count";

pub fn requirements(
    prompt: &str,
    manifest: &Manifest,
    wishes: &Wishes,
    blanks: &Blanks,
    is_chinese: bool,
) -> Vec<Requirement> {
    let quote =
        |spans: &[Range<usize>]| spans.iter().map(|span| &prompt[span.clone()]).collect::<Vec<_>>().join(" ... ");
    let requirement = |id: &str, text: String, spans: &[Range<usize>], weight, kind| {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        Requirement { id: id.into(), text, quote: quote(spans), weight, kind, not_built: false }
    };
    let mut all = Vec::new();
    for (index, (id, feature)) in manifest.features.iter().enumerate() {
        let mut spans = wishes.asked.get(id).filter(|_| wishes.has(manifest, id)).cloned().unwrap_or_default();
        if index == 0 {
            spans.extend(wishes.general.clone());
            spans.sort_by_key(|span| span.start);
            // The heart of the game answers the prompt as a whole.
            spans.extend(spans.is_empty().then_some(0..prompt.len()));
        }
        if spans.is_empty() && manifest.whole {
            spans.extend(wishes.asked.values().flatten().next().cloned().or(Some(0..prompt.len())));
        }
        if !spans.is_empty() {
            all.push(requirement(
                id,
                blanks.fill(&feature.text),
                &spans,
                if index == 0 { 3 } else { 2 },
                if feature.look { RequirementKind::Look } else { RequirementKind::Behaviour },
            ));
        }
    }
    if let Some((count, span)) = wishes.levels.clone() {
        let text = if is_chinese {
            format!("游戏共有 {count} 关。")
        } else {
            format!("The game ends after level {count}.")
        };
        all.push(requirement(LEVEL_COUNT, text, &[span], 1, RequirementKind::Behaviour));
    }
    let mut seen: Vec<_> = wishes.looks.iter().chain(wishes.refused.values()).cloned().collect();
    seen.sort_by_key(|span| span.start);
    seen.dedup();
    if !seen.is_empty() && !manifest.features.contains_key("look") {
        all.push(requirement("look", quote(&seen), &seen, 1, RequirementKind::Look));
    }
    for (index, spans) in wishes.unbuilt.chunks(wishes.unbuilt.len().div_ceil(MOST_UNBUILT).max(1)).enumerate() {
        let unbuilt = requirement(&format!("unbuilt{}", index + 1), quote(spans), spans, 2, RequirementKind::Behaviour);
        all.push(Requirement { not_built: true, ..unbuilt });
    }
    all
}

/// Leaves out each top-level `scenario("id", ...)` whose requirement this game does not have.
pub fn with_scenarios_of(requirements: &[Requirement], source: &str) -> String {
    let keep = |found: &Captures| {
        if requirements.iter().any(|it| it.id == found[1]) { found[0].to_owned() } else { String::new() }
    };
    SCENARIO.replace_all(source, keep).into_owned()
}
