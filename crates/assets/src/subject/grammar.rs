//! Just enough English and Chinese to find the noun and the colour in a phrase.

use crate::book::Book;

pub static WORDS: Book = Book::new(include_str!("../../art/words.txt"));
static COLORS: Book = Book::new(include_str!("../../art/colors.txt"));

/// Bounds the work on a subject that is a whole paragraph.
const MOST_CHARACTERS: usize = 120;
const LONGEST_CHINESE_WORD: usize = 5;

pub struct Phrase {
    words: Vec<String>,
    /// How many of the words come before any "of", "with" or the like. The last of them is the noun.
    main: usize,
}

impl Phrase {
    pub fn parse(text: &str, is_known: impl Fn(&str) -> bool) -> Self {
        let is_known = |word: &str| is_known(word) || color_named(word).is_some();
        let words: Vec<_> = words(text).iter().flat_map(|word| split_chinese(word, is_known)).collect();
        let link = words.iter().skip(1).position(|word| WORDS.lists("links", word));
        let mut main = link.map_or(words.len(), |at| at + 1);
        // In "robot enemy" and "tree 2" the last word adds nothing to the picture.
        let is_filler = |word: &str| WORDS.lists("roles", word) || word.len() == 1 || word.parse::<u32>().is_ok();
        while main > 1 && is_filler(&words[main - 1]) && color_named(&words[main - 2]).is_none() {
            main -= 1;
        }
        Self { words, main }
    }

    pub fn head(&self) -> Option<&str> {
        self.words[..self.main].last().map(String::as_str)
    }

    pub fn color(&self) -> Option<&'static str> {
        first_color(&self.words[..self.main.saturating_sub(1)])
    }

    /// Names to try, best first, each with the words that come before it.
    pub fn candidates(&self) -> impl Iterator<Item = (String, &[String])> {
        let tails = (0..self.main).map(|start| (self.words[start..self.main].join("-"), &self.words[..start]));
        [self.words.join("-"), self.words.concat()].map(|name| (name, &self.words[..0])).into_iter().chain(tails)
    }

    /// Weaker leads: the noun's ending ("fish" in "lungfish"), the other words, then the noun's beginning.
    pub fn guesses(&self) -> impl Iterator<Item = &str> {
        let head = self.head().filter(|head| head.is_ascii()).unwrap_or_default();
        let endings = (3..head.len().saturating_sub(3)).map(move |at| &head[at..]);
        let beginnings = (4..head.len().saturating_sub(2)).rev().map(move |at| &head[..at]);
        let others = self.words.iter().rev().map(String::as_str).filter(|word| color_named(word).is_none());
        endings.chain(others).chain(beginnings)
    }
}

pub fn is_han(c: char) -> bool {
    ('\u{4e00}'..='\u{9fff}').contains(&c)
}

/// Lower-case words, split at punctuation and at the humps of camelCase.
pub fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut last = ' ';
    for c in text.chars().take(MOST_CHARACTERS).filter(|c| !matches!(c, '\'' | '’')) {
        if last.is_lowercase() && (c.is_uppercase() || c.is_ascii_digit()) || is_han(last) != is_han(c) {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
        last = c;
    }
    spaced.to_lowercase().split_whitespace().map(str::to_owned).collect()
}

/// The word itself, then what its singular might be.
pub fn singulars(word: &str) -> Vec<String> {
    let mut forms = vec![word.to_owned()];
    for rule in WORDS.text("plurals").split_whitespace() {
        let Some((plural, singular)) = rule.split_once('>') else { continue };
        let stem = word.strip_suffix(plural).filter(|_| !word.ends_with("ss"));
        forms.extend(stem.map(|stem| format!("{stem}{singular}")).filter(|form| form.len() > 2));
    }
    forms
}

/// The known words in a run of Chinese, taking the longest from the end, where the noun is.
fn split_chinese(run: &str, is_known: impl Fn(&str) -> bool) -> Vec<String> {
    if !run.starts_with(is_han) {
        return vec![run.to_owned()];
    }
    let mut rest: Vec<char> = run.chars().collect();
    let mut found = Vec::new();
    while !rest.is_empty() {
        let starts = rest.len().saturating_sub(LONGEST_CHINESE_WORD)..rest.len();
        let word = starts.map(|start| String::from_iter(&rest[start..])).find(|word| is_known(word));
        rest.truncate(rest.len() - word.as_ref().map_or(1, |word| word.chars().count()));
        found.extend(word);
    }
    found.reverse();
    found
}

pub fn first_color(words: &[String]) -> Option<&'static str> {
    words.iter().find_map(|word| color_named(word))
}

fn color_named(word: &str) -> Option<&'static str> {
    let entry = COLORS.entries().iter().find(|(name, _)| COLORS.lists(name, word) || **name == word)?;
    entry.1.split_whitespace().next()
}
