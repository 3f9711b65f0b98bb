//! Maps stitched from a starter's chunks.

use crate::chunks::{Chunk, Rows};
use crate::manifest::Recipe;
use fastrand::Rng;

const HARDEST_TIER: f64 = 3.0;
/// A map that must hold so many of a mark grows by at most this many chunks.
const MOST_EXTRA_CHUNKS: usize = 60;

pub struct Stitcher<'a> {
    recipe: &'a Recipe,
    /// Each with how often it has been used.
    chunks: Vec<(Chunk, usize)>,
    /// Features that the prompt asked for by name, of which every level shows one.
    wanted: Vec<&'a str>,
    rng: Rng,
}

pub fn between([first, last]: [f64; 2], difficulty: f64) -> f64 {
    first + (last - first) * difficulty
}

impl<'a> Stitcher<'a> {
    pub fn new(chunks: impl Iterator<Item = Chunk>, recipe: &'a Recipe, wanted: Vec<&'a str>, rng: Rng) -> Self {
        Self { recipe, chunks: chunks.map(|chunk| (chunk, 0)).collect(), wanted, rng }
    }

    /// `difficulty` is from 0 to 1. `quotas` are marks that the map must hold exactly so many of.
    pub fn stitch(&mut self, difficulty: f64, is_last: bool, erased: &str, quotas: &[(char, usize)]) -> Vec<String> {
        let tier = between([1.0, HARDEST_TIER], difficulty);
        let first = self.take(tier, |chunk| chunk.place == "first");
        let finale = is_last.then(|| self.take(tier, |chunk| chunk.place == "finale")).flatten();
        let last = finale.or_else(|| self.take(tier, |chunk| chunk.place == "last"));

        let length = between(self.recipe.length, difficulty).round() as usize;
        let is_middle = |chunk: &Chunk| chunk.place == "middle";
        let mut middle: Vec<Rows> = Vec::new();
        for feature in self.wanted.clone().into_iter().filter(|_| length > 1) {
            middle.extend(self.take(tier, |chunk| is_middle(chunk) && chunk.feature.as_deref() == Some(feature)));
        }
        for count in middle.len()..length + MOST_EXTRA_CHUNKS {
            let all = || first.iter().chain(&middle).chain(&last).flatten().flatten();
            let is_short = |(mark, quota): &(char, usize)| all().filter(|cell| *cell == mark).count() < *quota;
            if count >= length && (length == 1 || !quotas.iter().any(is_short)) {
                break;
            }
            middle.extend(self.take(tier, is_middle));
        }
        self.rng.shuffle(&mut middle);
        middle.iter_mut().for_each(|rows| self.mirror(rows));

        let mut rows = self.join(first.into_iter().chain(middle).chain(last).collect());
        self.thin(&mut rows, difficulty, erased, quotas);
        rows.into_iter().map(String::from_iter).collect()
    }

    /// One that is near the tier, and that has been used least.
    fn take(&mut self, tier: f64, fits: impl Fn(&Chunk) -> bool) -> Option<Rows> {
        let rng = &mut self.rng;
        let mut cost = |(chunk, uses): &(Chunk, usize)| {
            (tier - chunk.tier).max(2.0 * (chunk.tier - tier)) + *uses as f64 * 2.0 + rng.f64() * 0.9
        };
        let costed = self.chunks.iter_mut().filter(|(chunk, _)| fits(chunk)).map(|it| (cost(it), it));
        let (_, (chunk, uses)) = costed.min_by(|one, other| one.0.total_cmp(&other.0))?;
        *uses += 1;
        Some(chunk.rows.clone())
    }

    fn mirror(&mut self, rows: &mut Rows) {
        if self.recipe.flips.contains('x') && self.rng.bool() {
            rows.iter_mut().for_each(|row| row.reverse());
        }
        if self.recipe.flips.contains('y') && self.rng.bool() {
            rows.reverse();
        }
    }

    fn join(&self, chunks: Vec<Rows>) -> Rows {
        if self.recipe.stacked || chunks.is_empty() {
            return chunks.concat();
        }
        let height = chunks.iter().map(Vec::len).chain([self.recipe.height]).max().unwrap_or(0);
        let mut rows: Rows = vec![Vec::new(); height];
        for chunk in chunks {
            let width = rows[0].len() + chunk.iter().map(Vec::len).max().unwrap_or(0);
            rows.iter_mut().rev().zip(chunk.iter().rev()).for_each(|(row, part)| row.extend(part));
            rows.iter_mut().for_each(|row| row.resize(width, '.'));
        }
        rows
    }

    fn thin(&mut self, rows: &mut Rows, difficulty: f64, erased: &str, quotas: &[(char, usize)]) {
        let chances = self.recipe.chances.iter().map(|(mark, chances)| (*mark, Err(between(*chances, difficulty))));
        let rules =
            erased.chars().map(|mark| (mark, Ok(0))).chain(quotas.iter().map(|(mark, quota)| (*mark, Ok(*quota))));
        for (mark, keep) in rules.chain(chances.filter(|(mark, _)| !quotas.iter().any(|(other, _)| other == mark))) {
            let mut cells: Vec<&mut char> = rows.iter_mut().flatten().filter(|cell| **cell == mark).collect();
            self.rng.shuffle(&mut cells);
            let kept = keep.unwrap_or_else(|share| (cells.len() as f64 * share).ceil() as usize);
            cells.into_iter().skip(kept).for_each(|cell| *cell = '.');
        }
    }
}
