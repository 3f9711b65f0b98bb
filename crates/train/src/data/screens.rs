//! What no training data may hold: a secret, or a piece of what the model will be measured on.

use super::words::Words;
use regex::Regex;
use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

const RUN_OF_WORDS: usize = 10;

const KNOWN_SECRETS: &str = r"(?x-u)
    -----BEGIN\ [A-Z\ ]*PRIVATE\ KEY
    | \b(?:AKIA|ASIA)[A-Z0-9]{16}\b
    | \bAIza[\w-]{35}
    | \b(?:gh[pousr]_|github_pat_|glpat-|npm_|hf_|[sr]k_live_)[A-Za-z0-9_]{20,}
    | \bsk-[\w-]{20,}
    | \bxox[abprs]-[\w-]{10,}
    | \beyJ[\w-]{10,}\.eyJ[\w-]{10,}\.
    | ://[\w.%-]+:[\w.%!*+=~-]{4,}@
    | hooks\.slack\.com/services/\w | discord(?:app)?\.com/api/webhooks/\d";
/// Only a value with a digit counts, which spares `YOUR_API_KEY_HERE` and a game's own tokens.
const ASSIGNED_SECRET: &str = r#"(?i-u)(?:(?:api|access|private|secret)[_-]?key|secret|passw(?:or)?d|token)["']?\s*[:=]\s*["'`]([!#-&(-_a-~]{12,})["'`]"#;

pub fn reason_to_drop(text: &str) -> Option<&'static str> {
    if holds_a_secret(text) {
        return Some("secret");
    }
    overlaps_the_benchmark(text).then_some("benchmark overlap")
}

fn holds_a_secret(text: &str) -> bool {
    static PATTERNS: LazyLock<[Regex; 2]> =
        LazyLock::new(|| [KNOWN_SECRETS, ASSIGNED_SECRET].map(|pattern| Regex::new(pattern).expect("a regex")));
    let [known, assigned] = &*PATTERNS;
    known.is_match(text) || assigned.captures_iter(text).any(|found| found[1].contains(|c: char| c.is_ascii_digit()))
}

/// Shares a run of words with a prompt of OpenGame-Bench or a held-out task, or holds all of a shorter prompt.
fn overlaps_the_benchmark(text: &str) -> bool {
    static RUNS_BY_LENGTH: LazyLock<BTreeMap<usize, HashSet<u64>>> = LazyLock::new(|| {
        let games = opengame_bench::built_in_tasks().into_iter().map(|task| task.prompt);
        let tasks = crate::tasks::all().iter().filter(|task| task.held_out).map(|task| task.ask.clone());
        let mut runs = BTreeMap::<_, HashSet<_>>::new();
        for words in games.chain(tasks).map(|prompt| Words::of(&prompt)) {
            let length = words.count().min(RUN_OF_WORDS);
            runs.entry(length).or_default().extend(words.runs(length));
        }
        runs
    });
    let words = Words::of(text);
    RUNS_BY_LENGTH.iter().any(|(&length, known)| words.runs(length).any(|run| known.contains(&run)))
}
