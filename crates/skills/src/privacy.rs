//! What is learned may be shared, so it holds no prompt, key or local path.

use anyhow::{Result, bail};
use regex::Regex;
use std::collections::HashSet;
use std::sync::LazyLock;

/// Fewer words in a row are a turn of phrase, and not a quotation.
const QUOTED_WORDS: usize = 7;
const SHORTEST_PROMPT: usize = 5;
static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\p{Han}|[\w&&\P{Han}]+").expect("a valid pattern"));
static LOCAL_PATH: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?:^|[\s"'`(=]|file://)(?:/(?:home|Users|root|tmp|var|mnt|media|opt|srv)/\S|[A-Z]:\\+\w\w+\\)"#)
        .expect("a valid pattern")
});
static KEY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\b(?:sk-[\w-]{20,}|AIza[\w-]{30,}|(?:gh[pousr]|hf)_\w{30,})").expect("a valid pattern")
});

fn words(text: &str) -> Vec<String> {
    WORD.find_iter(text).map(|word| word.as_str().to_lowercase()).collect()
}

/// `requests` are the prompt and the change requests of the game that taught it.
pub fn ensure_shareable(text: &str, requests: &str) -> Result<()> {
    let keys = std::env::vars_os().filter(|(name, _)| name.to_string_lossy().ends_with("_KEY"));
    let mut keys = keys.filter_map(|(_, key)| key.into_string().ok()).filter(|key| key.len() >= 12);
    if KEY.is_match(text) || keys.any(|key| text.contains(&key)) {
        bail!("it holds what looks like a key");
    }
    if LOCAL_PATH.is_match(text) {
        bail!("it holds a local path");
    }
    let said = words(requests);
    if said.len() >= SHORTEST_PROMPT {
        let (written, length) = (words(text), QUOTED_WORDS.min(said.len()));
        let quotes: HashSet<_> = said.windows(length).collect();
        let is_quote = |at: usize| quotes.contains(&written[at..at + length]);
        let starts = (0..(written.len() + 1).saturating_sub(length)).filter(|at| is_quote(*at));
        let firsts = starts.filter(|at| *at == 0 || !is_quote(at - 1));
        let found: Vec<_> = firsts.map(|at| written[at..at + length].join(" ")).collect();
        if !found.is_empty() {
            bail!("it quotes the game's prompt; reword \"{}\"", found.join("\", \""));
        }
    }
    Ok(())
}
