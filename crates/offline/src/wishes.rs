//! What a prompt asks of a starter: features, subjects and counts, and the clauses that it cannot build.

use crate::FindSubject;
use crate::lexicon::{LEXICON, Word};
use crate::manifest::{Manifest, When};
use crate::tokens::{Meaning, Token, clauses_of};
use indexmap::IndexMap;
use std::ops::Range;

const MOST_LEVELS: usize = 10;
/// In bytes. A subject is copied into titles and hints.
const LONGEST_ADJECTIVE: usize = 30;

#[derive(Debug, Default)]
pub struct Wishes {
    /// By feature id, the clause that asks for it, as bytes of the prompt.
    pub asked: IndexMap<String, Vec<Range<usize>>>,
    pub refused: IndexMap<String, Range<usize>>,
    pub counts: IndexMap<String, usize>,
    /// By role, the words for its subject.
    pub subjects: IndexMap<String, String>,
    pub levels: Option<(usize, Range<usize>)>,
    /// Clauses that only say how the game looks.
    pub looks: Vec<Range<usize>>,
    /// Clauses that ask for nothing but a game.
    pub general: Vec<Range<usize>>,
    pub unbuilt: Vec<Range<usize>>,
}

impl Wishes {
    pub fn read(words: &[Word], manifest: &Manifest, find_subject: FindSubject) -> Self {
        let mut reader = Reader { words, manifest, find_subject, wishes: Self::default(), clause: Clause::default() };
        for tokens in clauses_of(words, manifest, find_subject) {
            reader.read_clause(&tokens);
        }
        reader.wishes
    }

    pub fn has(&self, manifest: &Manifest, feature: &str) -> bool {
        match manifest.features.get(feature).map(|feature| feature.when) {
            Some(When::Usual) => !self.refused.contains_key(feature),
            Some(When::Extra) => self.asked.contains_key(feature),
            other => other.is_some(),
        }
    }
}

/// What is known part of the way through a clause.
#[derive(Default)]
struct Clause {
    span: Range<usize>,
    /// The feature whose roles the next subject may fill.
    verb: Option<usize>,
    negated: bool,
    number: Option<usize>,
    builds: bool,
    shows: bool,
    falls_short: bool,
}

struct Reader<'a> {
    words: &'a [Word],
    manifest: &'a Manifest,
    find_subject: FindSubject<'a>,
    wishes: Wishes,
    clause: Clause,
}

impl Reader<'_> {
    fn read_clause(&mut self, tokens: &[Token]) {
        let (first, last) = (tokens[0].words.start, tokens[tokens.len() - 1].words.end - 1);
        let span = self.words[first].span.start..self.words[last].span.end;
        // "Avoids owls and snakes", "no pits or spikes": a clause with no verb of its own goes on with the list.
        let joiner = first.checked_sub(1).map_or("", |before| self.words[before].text.as_str());
        let is_listed = matches!(joiner, "and" | "or" | "," | "和" | "与" | "或" | "、");
        let is_bare = tokens.iter().all(|token| !matches!(token.meaning, Meaning::Feature(_) | Meaning::Genre));
        let negated = self.clause.negated
            && (matches!(joiner, "or" | "nor" | "或" | "和" | "、") || (is_listed && tokens.len() == 1));
        self.clause = Clause {
            span: span.clone(),
            verb: self.clause.verb.filter(|_| is_listed && is_bare),
            negated,
            ..Clause::default()
        };

        for (index, token) in tokens.iter().enumerate() {
            let neighbour = |offset: isize| tokens.get(index.wrapping_add_signed(offset)).map(|token| token.meaning);
            match token.meaning {
                Meaning::Feature(feature) => {
                    self.mention(feature);
                    self.clause.verb = Some(feature);
                }
                Meaning::Genre if self.clause.negated => {}
                Meaning::Genre => self.mention(0),
                Meaning::Negation => self.clause.negated = true,
                Meaning::Number(value) => self.clause.number = Some(value),
                Meaning::Levels => self.count_levels(),
                // "Collect clouds" names a subject, and "jump on clouds" a place.
                Meaning::Setting if matches!(neighbour(-1), Some(Meaning::Feature(_))) && self.verb_has_room() => {
                    self.cast(token, None)
                }
                Meaning::Setting => (self.clause.shows, self.clause.verb) = (true, None),
                Meaning::Unknown => self.cast(token, neighbour(1)),
                Meaning::Separator | Meaning::Filler => {}
            }
        }
        let Clause { builds, shows, falls_short, number, .. } = self.clause;
        if falls_short || number.is_some_and(|number| number > 1) {
            self.wishes.unbuilt.push(span);
        } else if !builds && shows {
            self.wishes.looks.push(span);
        } else if !builds {
            self.wishes.general.push(span);
        }
    }

    fn mention(&mut self, index: usize) {
        let Some((id, feature)) = self.manifest.features.get_index(index) else { return };
        let span = self.clause.span.clone();
        match (self.clause.negated, feature.when) {
            (true, When::Always) => self.clause.falls_short = true,
            (true, _) => drop(self.wishes.refused.insert(id.clone(), span)),
            (false, _) => {
                let clauses = self.wishes.asked.entry(id.clone()).or_default();
                clauses.extend((clauses.last() != Some(&span)).then_some(span));
            }
        }
        self.clause.builds = true;
        if let Some(count) = self
            .clause
            .number
            .take_if(|count| feature.count.is_some() && (feature.range[0]..=feature.range[1]).contains(count))
        {
            self.wishes.counts.insert(id.clone(), count);
        }
    }

    fn count_levels(&mut self) {
        if let Some(count) = self.clause.number.take_if(|_| !self.manifest.levels.fixed) {
            self.clause.falls_short |= !(1..=MOST_LEVELS).contains(&count);
            self.clause.builds = true;
            self.wishes.levels = Some((count.clamp(1, MOST_LEVELS), self.clause.span.clone()));
        }
    }

    fn verb_has_room(&self) -> bool {
        self.clause.verb.is_some_and(|verb| self.manifest.features[verb].roles.iter().any(|role| self.is_free(role)))
    }

    fn is_free(&self, role: &str) -> bool {
        !self.wishes.subjects.contains_key(role)
    }

    /// Gives a role to the subject among unknown words.
    fn cast(&mut self, token: &Token, next: Option<Meaning>) {
        let words = &self.words[token.words.clone()];
        let Some(noun) = self.noun_in(words) else {
            // An adverb, or an adjective before something that is understood, asks for no more.
            let describes = words.len() == 1 && matches!(next, Some(Meaning::Setting | Meaning::Levels));
            self.clause.falls_short |= !describes && !words.iter().all(|word| word.text.ends_with("ly"));
            return;
        };
        self.clause.falls_short |= noun.end < words.len() || (words[0].is_han() && noun.start > 2);
        let noun = &words[noun];
        let name = noun
            .iter()
            .map(|word| word.text.trim_end_matches("'s"))
            .collect::<Vec<_>>()
            .join(if noun[0].is_han() { "" } else { " " });
        let head = &noun[if noun[0].is_han() { 0 } else { noun.len() - 1 }..];
        let is_again = |(_, known): &(&String, &String)| crate::nouns::singular(known) == crate::nouns::singular(&name);
        let again = self.wishes.subjects.iter().find(is_again).map(|(role, _)| role.clone());
        let Some(role) = again.or_else(|| self.role_for(head, next)) else { return self.clause.falls_short = true };

        self.clause.shows = true;
        if let Some(feature) = self.manifest.features.values().position(|feature| feature.roles.contains(&role)) {
            let verb = self.clause.verb.filter(|verb| self.manifest.features[*verb].roles.contains(&role));
            self.mention(verb.unwrap_or(feature));
        }
        if !self.clause.negated {
            self.wishes.subjects.entry(role).or_insert(name);
        }
    }

    /// The words that name a subject with a picture: in English with its adjectives, but not with the verb after it.
    fn noun_in(&self, words: &[Word]) -> Option<Range<usize>> {
        let is_subject = |range: &Range<usize>| {
            (self.find_subject)(&words[range.clone()].iter().map(|word| word.text.as_str()).collect::<String>())
                .is_some()
        };
        if words[0].is_han() {
            let lengths = (1..=words.len().min(5)).rev();
            return lengths
                .flat_map(|length| (0..=words.len() - length).map(move |start| start..start + length))
                .find(is_subject);
        }
        let is_verb =
            |word: &Word| word.text.ends_with("ing") || (self.clause.verb.is_none() && word.text.ends_with('s'));
        let heads: Vec<usize> = (0..words.len()).filter(|index| is_subject(&(*index..index + 1))).collect();
        let head = heads.iter().find(|head| words.get(*head + 1).is_some_and(is_verb)).or(heads.last())?;
        let adjective = head.checked_sub(1).filter(|before| words[*before].text.len() <= LONGEST_ADJECTIVE);
        Some(adjective.unwrap_or(*head)..head + 1)
    }

    fn role_for(&self, head: &[Word], next: Option<Meaning>) -> Option<String> {
        let roles = &self.manifest.roles;
        let suits = |role: &&String| LEXICON.kinds.get(&roles[*role].likes).is_some_and(|kind| kind.occurs_in(head));
        let free = || roles.keys().filter(|role| self.is_free(role));
        let offers = |feature: Option<usize>, role: &String| {
            feature.is_some_and(|at| self.manifest.features[at].roles.contains(role))
        };
        let offered = || free().filter(|role| offers(self.clause.verb, role));
        // "A dragon boss": a subject may stand before the word for its part.
        let part = next.and_then(|meaning| if let Meaning::Feature(at) = meaning { Some(at) } else { None });
        let titled = free()
            .find(|role| offers(part, role))
            .filter(|_| !self.wishes.subjects.is_empty() || self.clause.verb.is_some());
        let is_picky = |role: &&String| roles[*role].likes == "flying";
        let hero = free().find(|role| roles[*role].likes == "hero" && !self.clause.negated);
        // "A zombie jumps" is about a zombie, and "a zombie platformer" or "with zombies" is against them.
        let acts =
            matches!(next, Some(Meaning::Feature(_))) || (head[0].stem == head[0].text && next != Some(Meaning::Genre));
        let role = titled
            .or_else(|| offered().rev().filter(suits).max_by_key(is_picky))
            .or_else(|| offered().min_by_key(is_picky));
        let by_kind = || free().rev().filter(suits).max_by_key(is_picky);
        role.or(hero.filter(|_| acts && self.wishes.subjects.is_empty())).or_else(by_kind).or(hero).cloned()
    }
}
