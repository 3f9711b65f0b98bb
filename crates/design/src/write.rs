//! JSON laid out for people: whatever is short stays on one line, and a map keeps one row to a line.

use crate::Design;
use opengame_files::{has_comments, revise_json};
use serde_json::Value;

const WIDTH: usize = 120;

pub fn to_json(design: &Design) -> String {
    value_to_json(&serde_json::json!(design)) + "\n"
}

/// To take the place of `earlier`. If that has comments, it is changed only where the design differs from it.
pub fn to_json_after(design: &Design, earlier: &str) -> String {
    let revised = has_comments(earlier).then(|| revise_json(earlier, &serde_json::json!(design)));
    revised.flatten().unwrap_or_else(|| to_json(design))
}

pub fn value_to_json(value: &Value) -> String {
    laid_out(value, 0, "")
}

fn laid_out(value: &Value, depth: usize, key: &str) -> String {
    let (brackets, parts): (_, Vec<String>) = match value {
        Value::Array(items) => (["[", "]"], items.iter().map(|item| laid_out(item, depth + 1, "")).collect()),
        Value::Object(entries) => {
            let entry = |(key, entry): (&String, &Value)| {
                format!("{}: {}", Value::from(&**key), laid_out(entry, depth + 1, key))
            };
            (["{", "}"], entries.iter().map(entry).collect())
        }
        // Tuning is held as floats, and "3" should not come back as "3.0".
        Value::Number(number) => return number.to_string().trim_end_matches(".0").into(),
        simple => return simple.to_string(),
    };
    let [open, close] = brackets;
    let line = format!("{open}{}{close}", parts.join(", "));
    if parts.is_empty() || (key != "map" && !line.contains('\n') && depth * 2 + key.len() + 4 + line.len() <= WIDTH) {
        return line;
    }
    let indent = "  ".repeat(depth);
    format!("{open}\n{indent}  {}\n{indent}{close}", parts.join(&format!(",\n{indent}  ")))
}
