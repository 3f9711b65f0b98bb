mod levels;
mod prompts;
mod saved;

use opengame_design::{Design, Origin, Setting, read, to_json};
use opengame_offline::{Pattern, choose};
use opengame_project::Kit;
use std::sync::LazyLock;

static KIT: LazyLock<Kit> = LazyLock::new(|| Kit::load("no-home".as_ref()).unwrap());
static PATTERNS: LazyLock<Vec<Pattern>> = LazyLock::new(|| Pattern::all(KIT.starters()).unwrap());

/// It also holds every design to the design's own rules, which include covering the prompt.
fn design_with(pattern: &Pattern, prompt: &str, seed: u32) -> Design {
    let origin = Origin { prompt: prompt.into(), family: pattern.starter.family.clone(), seed, ..Origin::default() };
    let design = pattern.draft(&origin, &|word| opengame_assets::find_subject(word).unwrap()).unwrap().design;
    assert_eq!(read(&to_json(&design), &KIT.catalog).findings, [], "{}: {prompt}, seed {seed}", pattern.starter.name);
    design
}
