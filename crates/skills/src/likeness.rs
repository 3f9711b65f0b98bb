//! Whether some code is near enough to other code to teach nothing new.

use regex::Regex;
use std::collections::HashSet;
use std::sync::LazyLock;

const RUN: usize = 4;
const NEAR_DUPLICATE: f64 = 0.75;
static TOKEN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"//.*|/\*(?s:.*?)\*/|"[^"\n]*"|`[^`]*`|[\w$]+|\S"#).expect("a valid pattern"));

/// Every run of a few tokens. Comments, strings and numbers are theme and tuning, so they do not count.
pub struct Runs<'a>(HashSet<[&'a str; RUN]>);

impl<'a> Runs<'a> {
    pub fn of(code: &'a str) -> Self {
        let tokens =
            TOKEN.find_iter(code).map(|it| it.as_str()).filter(|it| !it.starts_with("//") && !it.starts_with("/*"));
        let is_literal = |token: &str| token.starts_with(|c: char| c.is_ascii_digit() || "\"`".contains(c));
        let tokens: Vec<_> = tokens.map(|token| if is_literal(token) { "" } else { token }).collect();
        Self(tokens.array_windows().copied().collect())
    }

    pub fn is_mostly_within(&self, known: &Runs<'_>) -> bool {
        self.0.intersection(&known.0).count() as f64 >= NEAR_DUPLICATE * self.0.len() as f64
    }
}

pub fn is_mostly_within(code: &str, known: &str) -> bool {
    Runs::of(code).is_mostly_within(&Runs::of(known))
}
