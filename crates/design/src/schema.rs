//! The design's JSON Schema, used two ways: as a short text for a model, and to find every fault of shape at once.

use crate::fault::{Faults, Place};
use crate::{Design, Origin};
use opengame_finding::excerpt;
use serde_json::{Map, Value, json};
use std::sync::LazyLock;

static SCHEMA: LazyLock<Value> = LazyLock::new(|| schemars::schema_for!(Design).to_value());
/// Apart, since a model never writes it. What it refers to, the design's schema defines too.
static ORIGIN: LazyLock<Value> = LazyLock::new(|| schemars::schema_for!(Origin).to_value());

/// Looks through `$ref` and through "this or null".
fn resolved(schema: &Value) -> &Value {
    match (schema["$ref"].as_str(), schema["anyOf"].get(0)) {
        (Some(reference), _) => SCHEMA.pointer(&reference[1..]).unwrap_or(schema),
        (None, Some(present)) => resolved(present),
        (None, None) => schema,
    }
}

fn type_of(schema: &Value) -> &str {
    schema["type"].as_str().or(schema["type"][0].as_str()).unwrap_or("any")
}

fn is_required(schema: &Value, field: &str) -> bool {
    schema["required"].as_array().is_some_and(|fields| fields.contains(&json!(field)))
}

/// The schema of a map's values.
fn entry_of(schema: &Value) -> &Value {
    let by_pattern = schema["patternProperties"].as_object().and_then(|patterns| patterns.values().next());
    by_pattern.unwrap_or(&schema["additionalProperties"])
}

/// In TypeScript's notation, which is a third the length of JSON Schema.
pub fn schema_summary() -> String {
    let definitions = SCHEMA["$defs"].as_object().into_iter().flatten().map(|(name, schema)| (name.as_str(), schema));
    let declare = |(name, schema): (&str, &Value)| format!("type {name} = {}{}\n", notation(schema), remark(schema));
    [("Design", &*SCHEMA)].into_iter().chain(definitions).map(declare).collect()
}

fn remark(schema: &Value) -> String {
    schema["description"].as_str().map(|text| format!(" // {}", text.replace('\n', " "))).unwrap_or_default()
}

fn notation(schema: &Value) -> String {
    if let Some(reference) = schema["$ref"].as_str().or(schema["anyOf"][0]["$ref"].as_str()) {
        return reference.trim_start_matches("#/$defs/").into();
    }
    if let Some(variants) = schema["enum"].as_array() {
        return variants.iter().map(Value::to_string).collect::<Vec<_>>().join("|");
    }
    match (type_of(schema), schema["properties"].as_object()) {
        ("object", Some(fields)) => {
            let field = |(name, field): (&String, &Value)| {
                let mark = if is_required(schema, name) { "" } else { "?" };
                format!(" {name}{mark}: {}{}\n", notation(field), remark(field))
            };
            format!("{{\n{}}}", fields.iter().filter(|(_, it)| it["readOnly"] != true).map(field).collect::<String>())
        }
        ("object", None) => format!("Record<string, {}>", notation(entry_of(schema))),
        ("array", _) if schema["maxItems"] == 2 => "[integer, integer]".into(),
        ("array", _) => format!("{}[]", notation(&schema["items"])),
        (simple, _) => simple.into(),
    }
}

/// Reports each fault of shape and mends it, so that the rest of the design can still be checked.
pub fn conform(design: &mut Value, faults: &mut Faults) {
    conform_to(&SCHEMA, design, &Place::default(), faults);
}

pub fn conform_origin(origin: &mut Value, faults: &mut Faults) {
    conform_to(&ORIGIN, origin, &Place::of("origin"), faults);
}

fn conform_to(schema: &Value, value: &mut Value, place: &Place, faults: &mut Faults) {
    if faults.is_full() {
        return;
    }
    let schema = resolved(schema);
    if let Some(wanted) = misfit(schema, value) {
        let found = excerpt(&value.to_string(), 60);
        faults.error("design-shape", place, format!("expected {wanted}, found {found}."));
        *value = stand_in(schema);
        return;
    }
    match value {
        Value::String(text) => {
            let variants = schema["enum"].as_array().map(|variants| variants.iter().filter_map(Value::as_str));
            if variants.is_some_and(|variants| !faults.expect_among(place, "choice", text, variants)) {
                *value = stand_in(schema);
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                conform_to(&schema["items"], item, &place.at(index), faults);
            }
        }
        Value::Object(entries) => match schema["properties"].as_object() {
            Some(fields) => conform_fields(schema, fields, entries, place, faults),
            None => entries.retain(|key, entry| {
                if schema["patternProperties"].is_object() && key.chars().count() != 1 {
                    faults.error("design-shape", &place.at(key), "a key here must be one character.");
                    return false;
                }
                conform_to(entry_of(schema), entry, &place.at(key), faults);
                true
            }),
        },
        _ => {}
    }
}

fn conform_fields(
    schema: &Value,
    fields: &Map<String, Value>,
    entries: &mut Map<String, Value>,
    place: &Place,
    faults: &mut Faults,
) {
    entries.retain(|key, entry| {
        let is_absent = entry.is_null() && !is_required(schema, key);
        !is_absent && faults.expect_among(&place.at(key), "field", key, fields.keys())
    });
    for (name, field) in fields {
        match entries.get_mut(name) {
            Some(entry) => conform_to(field, entry, &place.at(name), faults),
            None if is_required(schema, name) => {
                faults.error("design-shape", &place.at(name), format!("this is missing; it is {}.", notation(field)));
                entries.insert(name.clone(), stand_in(resolved(field)));
            }
            None => {}
        }
    }
}

/// What was wanted, if the value is not that.
fn misfit(schema: &Value, value: &Value) -> Option<String> {
    let bounds = schema["minimum"].as_i64().unwrap_or(0)..=schema["maximum"].as_i64().unwrap_or(100_000);
    let (fits, wanted) = match type_of(schema) {
        "object" => (value.is_object(), "an object".into()),
        "array" if schema["maxItems"] == 2 => {
            (value.as_array().is_some_and(|it| it.len() == 2), "[width, height]".into())
        }
        "array" => (value.is_array(), "a list".into()),
        "string" => (value.is_string(), "a string".into()),
        "boolean" => (value.is_boolean(), "true or false".into()),
        "number" => (value.is_number(), "a number".into()),
        "integer" => (
            value.as_i64().is_some_and(|whole| bounds.contains(&whole)),
            format!("a whole number from {} to {}", bounds.start(), bounds.end()),
        ),
        _ => (true, String::new()),
    };
    (!fits).then_some(wanted)
}

fn stand_in(schema: &Value) -> Value {
    match type_of(schema) {
        "object" => {
            let fields = schema["properties"].as_object().into_iter().flatten();
            let required = fields.filter(|(name, _)| is_required(schema, name));
            required.map(|(name, field)| (name.clone(), stand_in(resolved(field)))).collect()
        }
        "array" if schema["maxItems"] == 2 => json!([32, 32]),
        "array" => json!([]),
        "string" => schema["enum"].get(0).cloned().unwrap_or(json!("")),
        "boolean" => json!(false),
        _ => json!(1),
    }
}
