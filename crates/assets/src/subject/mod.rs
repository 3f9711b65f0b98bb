//! Finds the picture that a noun or a short phrase means.

mod compose;
mod grammar;
mod icons;

use crate::book::Book;
use crate::sprite::{FIGURES, PROPS, SHAPES};
use anyhow::Result;
use grammar::{Phrase, singulars};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::sync::LazyLock;

pub use grammar::{WORDS, is_han};
pub use icons::Icon;

static SYNONYMS: Book = Book::new(include_str!("../../art/synonyms.txt"));
static VARIANTS: Book = Book::new(include_str!("../../art/variants.txt"));

/// Each synonym to the entry that lists it.
static MEANINGS: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let entries = SYNONYMS.entries().iter();
    entries.flat_map(|(&name, words)| words.split_whitespace().map(move |word| (word, name))).collect()
});

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Picture {
    Shape(String),
    Prop(String),
    Figure(String),
    Icon(Icon),
}

impl Picture {
    pub fn name(&self) -> &str {
        match self {
            Self::Shape(name) | Self::Prop(name) | Self::Figure(name) => name,
            Self::Icon(icon) => icon.name(),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Depiction {
    pub picture: Picture,
    /// From an adjective, as `#rrggbb`.
    pub color: Option<String>,
    /// False when the picture is only a guess from part of its name.
    pub fits: bool,
    /// The creature whose head a figure has.
    pub kin: Option<String>,
    /// One of the rig's parts.
    pub hat: Option<String>,
    pub badge: Option<Picture>,
}

impl Depiction {
    pub fn new(picture: Picture, color: Option<&str>, fits: bool) -> Self {
        Self { picture, color: color.map(str::to_owned), fits, kin: None, hat: None, badge: None }
    }
}

/// The singular English noun for `word`, if it is an English or Chinese noun that has a fitting picture.
///
/// The whole of `word` must name the thing, so that trying each word of a prompt finds only its nouns.
pub fn find_subject(word: &str) -> Result<Option<String>> {
    let name = grammar::words(word).join("-");
    if WORDS.lists("not-things", &name) {
        return Ok(None);
    }
    let mut forms = singulars(&name);
    // "coins" and "mushrooms" are icons too, but the noun is the singular.
    forms.rotate_left(usize::from(!WORDS.lists("always-plural", &name)));
    // "fly" is more often a verb, but "flies" is listed as a thing of its own.
    let is_thing = |form: &&String| !WORDS.lists("not-things", form) || WORDS.lists("things-in-the-plural", &name);
    for form in forms.iter().filter(is_thing) {
        if named(form)?.is_some() {
            let english = if form.is_ascii() { form.as_str() } else { english_for(form) };
            return Ok(Some(english.replace('-', " ")));
        }
    }
    Ok(None)
}

/// The English synonym listed last before a Chinese one, or else the entry's own name.
fn english_for(word: &str) -> &str {
    let Some(name) = MEANINGS.get(word) else { return word };
    let before = SYNONYMS.text(name).split_whitespace().take_while(|listed| *listed != word);
    before.filter(|listed| listed.is_ascii()).last().unwrap_or(name)
}

pub fn depict(subject: &str) -> Result<Option<Depiction>> {
    let phrase = Phrase::parse(subject, |word| MEANINGS.contains_key(word));
    let mut silhouette = None;
    for (name, before) in phrase.candidates() {
        let Some(picture) = named_in_any_number(&name)? else { continue };
        let mut found = compose::compose(Depiction::new(picture, grammar::first_color(before), true), &name, before)?;
        found.color = found.color.or(singulars(&name).iter().find_map(|form| Some(variant(form)?.1.into())));
        // Our own "potion" beats the silhouette "magic-potion", unless the synonyms vouch for that.
        match found.picture {
            Picture::Icon(Icon::Silhouette(ref name)) if SYNONYMS.get(name).is_none() => {
                silhouette.get_or_insert(found);
            }
            Picture::Prop(_) | Picture::Figure(_) => return Ok(Some(found)),
            _ if found.hat.is_some() => return Ok(Some(found)),
            _ => return Ok(silhouette.or(Some(found))),
        }
    }
    if silhouette.is_some() {
        return Ok(silhouette);
    }
    let color = phrase.color();
    let Some(head) = phrase.head() else { return Ok(None) };
    if let Some(picture) = relative_of(head)? {
        return Ok(Some(Depiction::new(picture, color, false)));
    }
    for guess in phrase.guesses() {
        if let Some(picture) = named_in_any_number(guess)?.filter(|_| !WORDS.lists("not-things", guess)) {
            return Ok(Some(Depiction::new(picture, color, false)));
        }
    }
    Ok(None)
}

/// Prefers a coloured picture of one thing to a silhouette of several.
fn named_in_any_number(name: &str) -> Result<Option<Picture>> {
    let mut silhouette = None;
    for form in singulars(name) {
        match named(&form)? {
            Some(found @ Picture::Icon(Icon::Silhouette(_))) => silhouette = Some(found),
            Some(found) => return Ok(Some(found)),
            None => {}
        }
    }
    // Some things are drawn only in the plural, as "pancakes" are.
    let plural = format!("{name}s");
    Ok(silhouette.or(icons::emoji()?.contains_key(&plural).then_some(Picture::Icon(Icon::Emoji(plural)))))
}

/// The picture to recolour, and its colour.
fn variant(word: &str) -> Option<(&'static str, &'static str)> {
    VARIANTS.get(word)?.split_once(' ')
}

fn named(word: &str) -> Result<Option<Picture>> {
    let name = variant(word).map(|(name, _)| name).or(MEANINGS.get(word).copied()).unwrap_or(word).to_owned();
    Ok(Some(if SHAPES.contains(&name.as_str()) {
        Picture::Shape(name)
    } else if PROPS.get(&name).is_some() && !name.starts_with('_') {
        Picture::Prop(name)
    } else if FIGURES.get(&name).is_some() {
        Picture::Figure(name)
    } else if icons::emoji()?.contains_key(&name) {
        Picture::Icon(Icon::Emoji(name))
    } else if icons::silhouettes()?.contains_key(&name) {
        Picture::Icon(Icon::Silhouette(name))
    } else {
        return Ok(None);
    }))
}

/// The plainest icon named by `noun` and one more word: a kind of it ("oil-drum") or a part ("triceratops-head").
fn relative_of(noun: &str) -> Result<Option<Picture>> {
    if noun.len() < 3 || WORDS.lists("not-things", noun) {
        return Ok(None);
    }
    let forms = singulars(noun);
    let plainest = |set: &icons::IconSet| {
        let ranked = set.keys().filter_map(|name| {
            let (first, last) = name.split_once('-').filter(|(_, last)| !last.contains('-'))?;
            let rank = [last, first].iter().position(|word| forms.iter().any(|form| form == word))?;
            Some((rank, name.len(), name))
        });
        ranked.min().map(|(_, _, name)| name.clone())
    };
    let icon = match plainest(icons::emoji()?) {
        Some(name) => Some(Icon::Emoji(name)),
        None => plainest(icons::silhouettes()?).map(Icon::Silhouette),
    };
    Ok(icon.map(Picture::Icon))
}

#[cfg(test)]
mod tests;
