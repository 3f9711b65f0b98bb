//! A starter's `chunks.txt`: pieces of map, each under a line `== PLACE TIER [FEATURE]`.

use crate::manifest::Manifest;
use anyhow::{Context, Result, bail};
use opengame_finding::{excerpt, nearest};

/// `finale` is the end of the last level.
const PLACES: [&str; 4] = ["first", "middle", "last", "finale"];

pub type Rows = Vec<Vec<char>>;

#[derive(Debug, Clone)]
pub struct Chunk {
    pub place: &'static str,
    pub tier: f64,
    pub feature: Option<String>,
    /// All of one length.
    pub rows: Rows,
}

/// Editors add and strip white space at the end of a line, so it counts for nothing.
pub fn parse(text: &str, manifest: &Manifest) -> Result<Vec<Chunk>> {
    let mut chunks: Vec<Chunk> = Vec::new();
    for (number, line) in (1..).zip(text.lines().map(str::trim_end)) {
        match (words_of_heading(line), chunks.last_mut()) {
            (Some(words), _) => chunks.push(heading(&words, manifest).with_context(|| format!("line {number}"))?),
            (None, Some(_)) if line.contains('\t') => {
                bail!("line {number}: a tab may be any number of cells wide; use dots or spaces")
            }
            (None, Some(chunk)) if !(line.is_empty() && chunk.rows.is_empty()) => {
                chunk.rows.push(line.chars().map(|mark| if mark.is_whitespace() { '.' } else { mark }).collect())
            }
            (None, _) => {}
        }
    }
    for Chunk { rows, .. } in &mut chunks {
        rows.truncate(rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1));
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        if let Some(excess) = opengame_design::Level::excess_of(width, rows.len()) {
            bail!("a chunk {excess}");
        }
        rows.iter_mut().for_each(|row| row.resize(width, '.'));
    }
    chunks.retain(|chunk| !chunk.rows.is_empty());
    Ok(chunks)
}

/// A row of map may begin with `== ` too.
fn words_of_heading(line: &str) -> Option<Vec<&str>> {
    let words = Vec::from_iter(line.strip_prefix("==")?.split_whitespace());
    let has_tier = words.get(1).is_some_and(|tier| tier.parse::<f64>().is_ok());
    let place = words.first().filter(|place| place.len() > 2 && place.chars().all(char::is_alphabetic))?;
    (has_tier || nearest(place, PLACES).is_some()).then_some(words)
}

fn heading(words: &[&str], manifest: &Manifest) -> Result<Chunk> {
    let place = among("place", words[0], &PLACES)?;
    let tier = words.get(1).and_then(|tier| tier.parse().ok()).context("a tier from 1 to 3 must follow the place")?;
    let features = Vec::from_iter(manifest.features.keys().map(String::as_str));
    let feature = words.get(2).map(|feature| among("feature", feature, &features)).transpose()?;
    Ok(Chunk { place, tier, feature: feature.map(String::from), rows: Rows::new() })
}

fn among<'a>(what: &str, name: &str, known: &[&'a str]) -> Result<&'a str> {
    known.iter().copied().find(|it| *it == name).with_context(|| {
        let advice = nearest(name, known.iter().copied())
            .map_or_else(|| format!("There are: {}", known.join(", ")), |meant| format!("Did you mean `{meant}`?"));
        format!("there is no {what} `{}`. {advice}", excerpt(name, 60))
    })
}
