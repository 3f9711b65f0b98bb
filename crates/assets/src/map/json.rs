//! Restates a map in Tiled's JSON format as TMX, which is all that the `tiled` crate reads.

use anyhow::{Context, Result};
use serde_json::Value;

pub fn as_tmx(json: &str) -> Result<String> {
    let mut map: Value = serde_json::from_str(json).context("is not a Tiled JSON map")?;
    map["layers"].as_array().context("is not a Tiled JSON map")?;
    map["infinite"] = u8::from(map["infinite"] == true).into();
    let tilesets = items(&map["tilesets"])
        .map(|set| element("tileset", set, "firstgid source name tilewidth tileheight tilecount columns", ""));
    let inner: String = tilesets.chain(items(&map["layers"]).map(layer)).collect();
    Ok(element("map", &map, "version orientation infinite width height tilewidth tileheight", &inner))
}

fn layer(layer: &Value) -> String {
    let tiles = |data: String| element("layer", layer, "width height", &data);
    match &layer["data"] {
        Value::String(packed) => {
            let compression = attributes(layer, "compression");
            tiles(format!(r#"<data encoding="base64"{compression}>{}</data>"#, escaped(packed)))
        }
        Value::Array(numbers) => {
            let numbers: Vec<_> = numbers.iter().map(|number| escaped(&number.to_string())).collect();
            tiles(format!(r#"<data encoding="csv">{}</data>"#, numbers.join(",")))
        }
        _ if layer["objects"].is_array() => {
            let object = |object| element("object", object, "name type class gid x y width height", "");
            element("objectgroup", layer, "", &items(&layer["objects"]).map(object).collect::<String>())
        }
        _ => items(&layer["layers"]).map(self::layer).collect(),
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn element(tag: &str, fields: &Value, names: &str, inner: &str) -> String {
    format!("<{tag}{}>{inner}</{tag}>", attributes(fields, names))
}

fn attributes(fields: &Value, names: &str) -> String {
    let attribute = |name| match &fields[name] {
        Value::String(text) if !text.is_empty() => format!(r#" {name}="{}""#, escaped(text)),
        Value::Number(number) => format!(r#" {name}="{number}""#),
        _ => String::new(),
    };
    names.split(' ').map(attribute).collect()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}
