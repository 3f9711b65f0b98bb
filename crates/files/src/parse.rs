//! JSON and YAML as people type them.

use opengame_finding::nearest;
use serde::de::DeserializeOwned;
use std::fmt;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct Malformed {
    /// From 1.
    pub line: u64,
    /// It may quote the text.
    pub cause: String,
    /// The known key or value nearest to a misspelt one. It never quotes the text.
    pub suggestion: Option<String>,
}

/// Comments and trailing commas are fine.
pub fn parse_json<T: DeserializeOwned>(text: &str) -> Result<T, Malformed> {
    jsonc_parser::parse_to_serde_value(text, &Default::default())
        .map_err(|error| Malformed::new(error.line_display() as u64, error.kind().to_string()))
}

pub fn parse_yaml<T: DeserializeOwned>(text: &str) -> Result<T, Malformed> {
    // The budget follows the text's length, so that a long file is read and a small one cannot swell by its aliases.
    let most = 250_000 + text.len();
    let budget = serde_saphyr::budget! { max_nodes: most, max_events: 2 * most, enforce_alias_anchor_ratio: false };
    serde_saphyr::from_str_with_options(text, serde_saphyr::options! { budget: budget }).map_err(|error| {
        let message = error.without_snippet().render_with_formatter(&serde_saphyr::UserMessageFormatter);
        let place = message.rsplit_once(" (defined at line ").or(message.rsplit_once(" at line "));
        let cause = place.map_or(&*message, |(cause, _)| cause);
        Malformed::new(error.location().map_or(1, |place| place.line()), cause.into())
    })
}

impl Malformed {
    fn new(line: u64, cause: String) -> Self {
        Self { line, suggestion: suggestion_in(&cause), cause: without_rust_types(cause) }
    }
}

/// The parsers end with "invalid u32" or "expected u32".
fn without_rust_types(cause: String) -> String {
    let Some((start, kind)) = cause.rsplit_once(' ') else { return cause };
    let wanted = match kind {
        "u8" => "a whole number from 0 to 255",
        "u16" | "u32" | "u64" | "usize" => "a whole number that is not negative, nor too large",
        "f32" | "f64" => "a number",
        _ => return cause,
    };
    let start = start.strip_suffix("invalid").or(start.strip_suffix("expected"));
    start.map(|start| format!("{start}expected {wanted}")).unwrap_or(cause)
}

/// Serde says "unknown field `x`, expected one of `a`, `b`", and gives the names in no other way.
fn suggestion_in(cause: &str) -> Option<String> {
    let rest = cause.strip_prefix("unknown field `").or(cause.strip_prefix("unknown variant `"))?;
    let (name, known) = rest.rsplit_once("`, expected ")?;
    let known = known.trim_start_matches("one of ").replace(" or ", ", ");
    nearest(name, known.split(", ").map(|it| it.trim_matches('`'))).map(String::from)
}

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)?;
        self.suggestion.iter().try_for_each(|name| write!(f, ". Did you mean `{name}`?"))
    }
}
