//! Finds exact copies by hash, and near ones by MinHash, at a fixed cost for each text.

use super::words::{Words, mix};
use sha2::{Digest, Sha256};
use std::collections::HashMap;

const RUN_OF_WORDS: usize = 5;
const HASHES: usize = 128;
const HASHES_IN_A_BAND: usize = 4;
/// Texts are near when about this share of their runs of words is common to both.
const NEAR: f64 = 0.7;

type Sketch = [u32; HASHES];

pub struct Fingerprint {
    exact: [u8; 32],
    sketch: Sketch,
}

impl Fingerprint {
    pub fn of(text: &str) -> Self {
        let multipliers: Sketch = std::array::from_fn(|index| mix(mix(0, index as u64), 0) as u32 | 1);
        let mut sketch = [u32::MAX; HASHES];
        for run in Words::of(text).runs(RUN_OF_WORDS) {
            for (least, multiplier) in sketch.iter_mut().zip(&multipliers) {
                *least = (run as u32).wrapping_mul(*multiplier).min(*least);
            }
        }
        Self { exact: Sha256::digest(text.trim()).into(), sketch }
    }

    fn bands(&self) -> impl Iterator<Item = u64> {
        let bands = (0..).zip(self.sketch.chunks(HASHES_IN_A_BAND));
        bands.map(|(number, band)| band.iter().fold(mix(0, number), |hash, &least| mix(hash, least.into())))
    }
}

/// Distinct texts are numbered from 0 as they come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sighting {
    New(usize),
    Exact(usize),
    Near(usize),
}

#[derive(Default)]
pub struct Seen {
    exact: HashMap<[u8; 32], usize>,
    /// Only the latest text with each band, so that shared boilerplate cannot make the search quadratic.
    bands: HashMap<u64, usize>,
    sketches: Vec<Sketch>,
}

impl Seen {
    pub fn add(&mut self, text: &Fingerprint) -> Sighting {
        if let Some(&number) = self.exact.get(&text.exact) {
            return Sighting::Exact(number);
        }
        let is_near = |number: &usize| {
            let common = self.sketches[*number].iter().zip(&text.sketch).filter(|(a, b)| a == b).count();
            common as f64 >= NEAR * HASHES as f64
        };
        if let Some(number) = text.bands().filter_map(|band| self.bands.get(&band).copied()).find(is_near) {
            return Sighting::Near(number);
        }
        let number = self.sketches.len();
        self.exact.insert(text.exact, number);
        self.bands.extend(text.bands().map(|band| (band, number)));
        self.sketches.push(text.sketch);
        Sighting::New(number)
    }
}
