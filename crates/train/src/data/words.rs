//! Text as hashes of its words, which ignores case, layout and punctuation. They are the same on every machine.

pub struct Words(Vec<u64>);

impl Words {
    pub fn of(text: &str) -> Self {
        let words = text.as_bytes().split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric());
        let hash = |word: &[u8]| word.iter().fold(0, |hash, byte| mix(hash, byte.to_ascii_lowercase().into()));
        Self(words.filter(|word| !word.is_empty()).map(hash).collect())
    }

    /// A hash of each run of `length` words, or of the whole text if that is shorter.
    pub fn runs(&self, length: usize) -> impl Iterator<Item = u64> {
        self.0.windows(length.min(self.0.len()).max(1)).map(|run| run.iter().copied().fold(0, mix))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

pub const fn mix(hash: u64, more: u64) -> u64 {
    let spread = (hash ^ more).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    spread ^ (spread >> 32)
}
