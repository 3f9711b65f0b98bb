//! What holds for the levels of every starter, whatever the seed and the count.

use crate::*;
use serde_json::Value;

#[allow(clippy::print_stdout, reason = "the harness shows it only for a failure, which it then names")]
fn levels_keep_their_promises(cases: u64) {
    for (pattern, case) in PATTERNS.iter().flat_map(|pattern| (0..cases).map(move |case| (pattern, case))) {
        let mut rng = fastrand::Rng::with_seed(case);
        let (seed, count) = (rng.u32(..), 1 + case as usize % 10);
        let prompt = format!("{count} levels. {}", rng.choice(pattern.sample_prompts()).unwrap());
        println!("{}, seed {seed}: {prompt}", pattern.starter.name);
        let design = design_with(pattern, &prompt, seed);
        assert_eq!(design, design_with(pattern, &prompt, seed));

        let manifest: Value = opengame_files::parse_json(&pattern.starter.files["starter.json"]).unwrap();
        let recipe = &manifest["levels"];
        if recipe["fixed"] == true {
            continue;
        }
        // A sample prompt may name a count of its own, and the last one wins.
        let asked = design.requirements.iter().find(|it| it.id == "level-count").unwrap();
        if asked.quote == format!("{count} levels") {
            assert_eq!(design.levels.len(), count);
        }
        let names = std::collections::HashSet::<_>::from_iter(design.levels.iter().map(|level| &level.name));
        assert_eq!(names.len(), design.levels.len(), "each level has its own name");
        for (prop, ends) in recipe["ramps"].as_object().into_iter().flatten() {
            let [first, last] = [0, 1].map(|end| ends[end].as_f64().unwrap());
            let values = design.levels.iter().map(|level| level.props[prop].as_f64().unwrap());
            let shares = Vec::from_iter(values.map(|value| (value - first) / (last - first)));
            assert!(shares.is_sorted() && shares.iter().all(|share| (0.0..=1.0).contains(share)), "{prop}: {shares:?}");
        }
        let count_of = |level: &opengame_design::Level, behaviour: &str| {
            level.cells().filter_map(|(.., mark)| design.behaviour(design.legend.get(&mark)?, behaviour)).count()
        };
        for level in design.levels.iter().filter(|_| pattern.starter.files.contains_key("chunks.txt")) {
            let (columns, rows) = level.size();
            assert!(columns > 0 && rows as u64 >= recipe["height"].as_u64().unwrap_or(1));
            assert!(level.map.iter().all(|row| row.chars().count() == columns), "{:#?}", level.map);
            assert_eq!(count_of(level, "player"), count_of(&design.levels[0], "player"));
        }
    }
}

#[test]
fn levels_pass_the_rules_repeat_by_seed_and_follow_their_recipe() {
    levels_keep_their_promises(10);
}

#[test]
#[ignore = "slow"]
fn levels_do_so_for_many_seeds() {
    levels_keep_their_promises(200);
}

#[test]
fn a_count_of_things_to_collect_is_met_in_every_level() {
    let counts_marks = |pattern: &&Pattern| {
        let manifest: Value = opengame_files::parse_json(&pattern.starter.files["starter.json"]).unwrap();
        manifest["features"]["collect"]["count"] == "o"
    };
    let (patterns, mut rng) = (Vec::from_iter(PATTERNS.iter().filter(counts_marks)), fastrand::Rng::with_seed(1));
    assert!(!patterns.is_empty());
    for (pattern, count) in patterns.into_iter().flat_map(|it| [1, 2, 7, 13, 29, 40].map(|count| (it, count))) {
        let design = design_with(pattern, &format!("Collect {count} gems. {} levels", rng.u8(1..=10)), rng.u32(..));
        for level in &design.levels {
            let found = level.cells().filter(|(.., mark)| *mark == 'o').count();
            assert_eq!(found, count, "{}, seed {}", pattern.starter.name, design.origin.seed);
        }
    }
}
