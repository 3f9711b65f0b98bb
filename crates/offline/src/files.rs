//! Reads a starter's files, and says where one is at fault.

use anyhow::{Result, anyhow, ensure};
use opengame_design::Starter;
use opengame_files::{BadInput, Malformed, parse_json};
use serde_json::Value;

/// A fault in one of a starter's files is the user's, since the built-in ones are tested.
pub fn read<T>(starter: &Starter, file: &str, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let Starter { family, name, files } = starter;
    parse(files.get(file).map_or("", String::as_str))
        .map_err(|fault| BadInput(format!("{family}/starters/{name}/{file}: {fault:#}")).into())
}

pub fn parse_template(text: &str) -> Result<Value> {
    let template = parse_json(text)?;
    ensure!(has_its_parts(&template), "the design, its \"look\" and its \"entities\" must be objects");
    Ok(template)
}

pub fn has_its_parts(design: &Value) -> bool {
    design.is_object() && ["look", "entities"].iter().all(|part| design[part].is_object() || design[part].is_null())
}

/// The fault is in the filled design, so its line is that of the name that it quotes, if the template has that.
pub fn placed_in(template: &str, fault: Malformed) -> anyhow::Error {
    let name = fault.cause.split('`').nth(1).filter(|_| fault.cause.starts_with("unknown"));
    match name.and_then(|name| template.lines().position(|line| line.contains(&format!("\"{name}\"")))) {
        Some(index) => Malformed { line: index as u64 + 1, ..fault }.into(),
        None => anyhow!(fault.cause),
    }
}
