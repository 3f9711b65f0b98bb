//! Which parts of a prompt its requirements quote. Only words count: not case, punctuation, Markdown or line breaks.

use regex::Regex;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

static WORD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\p{Han}|[\p{L}\p{N}&&\P{Han}][\p{L}\p{N}\p{M}&&\P{Han}]*").expect("a valid pattern"));
static PARAGRAPH_END: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\n\s*\n").expect("a valid pattern"));
static HEADING: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^#+ .*$").expect("a valid pattern"));
static SENTENCE_END: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[.!?;](\s|$)|[。！？；]|\n\s*(\n|[-*] |\d+\. )").expect("a valid pattern"));
static COMMA: LazyLock<Regex> = LazyLock::new(|| Regex::new(r",\s|[，、]").expect("a valid pattern"));

/// In a prompt longer than this, a sentence is the smallest clause.
const SHORT_PROMPT_WORDS: usize = 80;
/// Words that a prompt repeats give a quote several readings, and any of them counts.
const MOST_READINGS: usize = 1000;
/// In words compared. Only a long prompt of a few words, over and over, comes near it.
const MOST_WORK: usize = 3_000_000;

struct Word {
    /// Equal words have one number.
    number: usize,
    span: Range<usize>,
    paragraph: usize,
}

pub struct Quoted<'a> {
    prompt: &'a str,
    words: Vec<Word>,
    numbers: HashMap<String, usize>,
    /// By a word's number, the indices at which it stands.
    places: Vec<Vec<usize>>,
    /// By a word's index, where the longest quoted run that begins there ends.
    covered_to: Vec<usize>,
    work: usize,
}

impl<'a> Quoted<'a> {
    pub fn of(prompt: &'a str) -> Self {
        let breaks = Vec::from_iter(PARAGRAPH_END.find_iter(prompt).map(|end| end.start()));
        let (mut words, mut numbers, mut places) = (Vec::new(), HashMap::new(), Vec::<Vec<usize>>::new());
        for word in WORD.find_iter(prompt) {
            let number = *numbers.entry(word.as_str().to_lowercase()).or_insert(places.len());
            places.resize(numbers.len(), Vec::new());
            places[number].push(words.len());
            words.push(Word { number, span: word.range(), paragraph: breaks.partition_point(|at| *at < word.start()) });
        }
        Self { prompt, covered_to: vec![0; words.len()], words, numbers, places, work: 0 }
    }

    /// False if the prompt does not say it. What "..." skips within a paragraph counts as quoted.
    pub fn cover(&mut self, quote: &str) -> bool {
        let quote = quote.replace('…', "...");
        let pieces = quote.split("...").filter(|piece| WORD.is_match(piece));
        let places = Vec::from_iter(pieces.map(|piece| self.places_of(piece)));
        let is_said = !places.iter().any(Vec::is_empty) && (!places.is_empty() || self.words.is_empty());
        let pairs = places
            .windows(2)
            .flat_map(|pair| pair[0].iter().flat_map(|one| pair[1].iter().map(move |next| one.end..next.start)));
        let skips = |gap: &Range<usize>| {
            !gap.is_empty() && self.words[gap.start - 1].paragraph == self.words[gap.end].paragraph
        };
        for run in places.iter().flatten().cloned().chain(pairs.take(MOST_READINGS).filter(skips)) {
            self.covered_to[run.start] = self.covered_to[run.start].max(run.end);
        }
        is_said
    }

    /// Whether some quotes were not looked for.
    pub fn gave_up(&self) -> bool {
        self.work > MOST_WORK
    }

    /// The clauses of which no word is quoted. Headings, and clauses of a word or two, ask for nothing by themselves.
    pub fn missed_clauses(&self) -> Vec<String> {
        let headings = Vec::from_iter(HEADING.find_iter(self.prompt).map(|heading| heading.range()));
        let is_in_heading = |offset: usize| {
            headings.get(headings.partition_point(|it| it.end <= offset)).is_some_and(|it| it.contains(&offset))
        };
        let commas = COMMA.find_iter(self.prompt).filter(|_| self.words.len() <= SHORT_PROMPT_WORDS);
        let mut ends = Vec::from_iter(SENTENCE_END.find_iter(self.prompt).chain(commas).map(|end| end.start()));
        ends.sort_unstable();
        let mut reach = 0;
        let marked = self.words.iter().zip(&self.covered_to).enumerate().map(|(index, (word, covered_to))| {
            reach = reach.max(*covered_to);
            (&word.span, index < reach)
        });
        let words = Vec::from_iter(marked.filter(|(span, _)| !is_in_heading(span.start)));
        let clause_of = |span: &Range<usize>| ends.partition_point(|end| *end < span.start);
        let clauses = words.chunk_by(|one, next| clause_of(one.0) == clause_of(next.0));
        let missed = clauses.filter(|clause| clause.len() > 2 && !clause.iter().any(|(_, is_covered)| *is_covered));
        let texts = missed.map(|clause| &self.prompt[clause[0].0.start..clause[clause.len() - 1].0.end]);
        texts.map(|text| text.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
    }

    /// Each run of the prompt's words that says `piece`, found from the rarest of them.
    fn places_of(&mut self, piece: &str) -> Vec<Range<usize>> {
        let numbers = WORD.find_iter(piece).map(|word| self.numbers.get(&word.as_str().to_lowercase()).copied());
        let piece: Vec<usize> = numbers.collect::<Option<_>>().unwrap_or_default();
        let anchors = piece.iter().map(|number| &self.places[*number]).enumerate();
        let Some((offset, rarest)) = anchors.min_by_key(|(_, places)| places.len()) else { return Vec::new() };
        self.work = self.work.saturating_add(rarest.len().saturating_mul(piece.len()));
        if self.gave_up() {
            return Vec::new();
        }
        let says_it = |words: &[Word]| words.iter().map(|word| &word.number).eq(&piece);
        let runs = rarest.iter().filter_map(|at| at.checked_sub(offset)).map(|start| start..start + piece.len());
        runs.filter(|run| self.words.get(run.clone()).is_some_and(says_it)).collect()
    }
}
