//! Learning from runs, through the command line.

pub mod debugging;
mod store;
mod templates;

use serde_json::{Value, json};

fn call(name: &str, arguments: Value) -> Value {
    json!({"name": name, "arguments": arguments})
}

/// The lines of `learned.kept` or `learned.refused`.
fn learned(ran: &crate::support::Ran, which: &str) -> String {
    ran.json["learned"][which]
        .as_array()
        .unwrap_or_else(|| panic!("{}", ran.json))
        .iter()
        .map(|line| format!("{}\n", line.as_str().unwrap()))
        .collect()
}
