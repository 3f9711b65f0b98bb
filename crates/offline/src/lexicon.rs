//! Words that mean the same to every starter, and the matching of phrases in English and Chinese.

use indexmap::IndexMap;
use opengame_design::{Mood, Setting};
use regex::Regex;
use rust_stemmers::{Algorithm, Stemmer};
use serde::Deserialize;
use std::ops::Range;
use std::sync::LazyLock;

pub static LEXICON: LazyLock<Lexicon> =
    LazyLock::new(|| serde_json::from_str(include_str!("../lexicon.json")).expect("the lexicon is well formed"));
static WORD: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"\p{Han}|\d+d?|[\p{L}&&\P{Han}][\p{L}\p{M}&&\P{Han}]*(['’]\p{Latin}+)?|[,.;:!?()，。；：！？、（）]|\n\s*\n",
    )
    .expect("a valid pattern")
});

#[derive(Deserialize)]
pub struct Lexicon {
    pub separators: Phrases,
    pub negations: Phrases,
    pub levels: Phrases,
    pub stops: Phrases,
    /// The index is the value.
    pub numbers: Vec<Phrases>,
    pub kinds: IndexMap<String, Phrases>,
    pub settings: IndexMap<Setting, Scene>,
    /// English and Chinese. The last is for a game's last level.
    pub level_names: Vec<[String; 2]>,
}

#[derive(Deserialize)]
pub struct Scene {
    pub place: [String; 2],
    pub mood: Mood,
    pub words: Phrases,
    /// Subjects that suggest it, when no word names a setting.
    pub hints: Phrases,
}

#[derive(Debug, Clone)]
pub struct Word {
    pub text: String,
    pub stem: String,
    pub span: Range<usize>,
}

impl Word {
    pub fn is_han(&self) -> bool {
        self.text.chars().any(|c| ('\u{3400}'..='\u{9fff}').contains(&c))
    }

    pub fn is_punctuation(&self) -> bool {
        !self.text.chars().any(char::is_alphanumeric)
    }
}

pub fn words_of(text: &str) -> Vec<Word> {
    let stemmer = Stemmer::create(Algorithm::English);
    let word = |found: regex::Match| {
        let text = found.as_str().to_lowercase().replace('’', "'");
        Word { stem: stemmer.stem(&text).into_owned(), text, span: found.range() }
    };
    WORD.find_iter(text).map(word).collect()
}

/// Alternatives, written with `|` between them. Any inflection of each matches.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(from = "String")]
pub struct Phrases(Vec<Vec<String>>);

impl From<String> for Phrases {
    fn from(text: String) -> Self {
        let stems = |phrase: &str| words_of(phrase).into_iter().map(|word| word.stem).collect::<Vec<_>>();
        Self(text.split('|').map(stems).filter(|stems| !stems.is_empty()).collect())
    }
}

impl Phrases {
    /// How many of the first words the longest matching phrase takes; 0 if none matches.
    pub fn length_at(&self, words: &[Word]) -> usize {
        let matches = |stems: &&Vec<String>| stems.iter().eq(words.iter().take(stems.len()).map(|word| &word.stem));
        self.0.iter().filter(matches).map(Vec::len).max().unwrap_or(0)
    }

    pub fn positions_in(&self, words: &[Word]) -> impl Iterator<Item = usize> {
        (0..words.len()).filter(move |start| self.length_at(&words[*start..]) > 0)
    }

    pub fn occurs_in(&self, words: &[Word]) -> bool {
        self.positions_in(words).next().is_some()
    }
}
