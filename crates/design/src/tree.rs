//! What only the syntax tree of `game.json` shows: its size, keys given twice, and where each place is.

use crate::fault::{Faults, Place};
use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use std::collections::HashSet;
use std::rc::Rc;

const DEEPEST: usize = 32;
const MOST_VALUES: usize = 250_000;

pub fn too_deep() -> String {
    format!("Lists and objects nest over {DEEPEST} deep.")
}

/// An error gives the offset at which a limit is passed, and says which.
pub fn within_limits(tree: &Value, depth: usize, seen: &mut usize) -> Result<(), (usize, String)> {
    *seen += 1;
    let excess = |message| Err((tree.start(), message));
    match tree {
        _ if *seen > MOST_VALUES => excess(format!("The design holds over {MOST_VALUES} values.")),
        Value::Object(_) | Value::Array(_) if depth == DEEPEST => excess(too_deep()),
        Value::Object(object) => object.properties.iter().try_for_each(|it| within_limits(&it.value, depth + 1, seen)),
        Value::Array(array) => array.elements.iter().try_for_each(|item| within_limits(item, depth + 1, seen)),
        Value::NumberLit(number) if number.value.parse().is_ok_and(f64::is_infinite) => {
            excess("This number is too large.".into())
        }
        _ => Ok(()),
    }
}

/// Where the deepest part of the place that exists begins. That of an entry is its key.
pub fn offset_of(tree: &Value, place: &[Rc<str>]) -> usize {
    let child = |tree: &'_ Value, step: &str| -> Option<usize> {
        match tree {
            Value::Object(object) => {
                let entry = object.properties.iter().rfind(|it| it.name.as_str() == step)?;
                let inner = offset_of(&entry.value, &place[1..]);
                Some(if inner == entry.value.start() { entry.start() } else { inner })
            }
            Value::Array(array) => Some(offset_of(array.elements.get(step.parse::<usize>().ok()?)?, &place[1..])),
            _ => None,
        }
    };
    place.first().and_then(|step| child(tree, step)).unwrap_or(tree.start())
}

/// A JSON parser keeps the last of two equal keys, and the first would be lost without a word.
pub fn report_repeats(tree: &Value, place: &Place, faults: &mut Faults) {
    match tree {
        Value::Object(object) => {
            let mut seen = HashSet::new();
            for property in &object.properties {
                let place = place.at(property.name.as_str());
                if !seen.insert(property.name.as_str()) {
                    faults.error("duplicate-key", &place, "this key is given twice.");
                }
                report_repeats(&property.value, &place, faults);
            }
        }
        Value::Array(array) => {
            array.elements.iter().enumerate().for_each(|(index, item)| report_repeats(item, &place.at(index), faults));
        }
        _ => {}
    }
}
