//! Changes to `game.json` that leave the rest of its text, with the user's comments and layout, as it is.

use crate::parts::Knob;
use anyhow::{Context, Result};
use jsonc_parser::cst::{CstInputValue, CstObject, CstRootNode};

/// The text must be that of a sound design, which has each knob's entity and behaviour.
pub fn with_values(text: &str, knobs: &[Knob]) -> Result<String> {
    rewritten(text, |design| {
        for Knob { owner, name, value } in knobs {
            let path =
                owner.as_ref().map_or(vec!["tuning"], |it| vec!["entities", &it.entity, "behaviours", &it.behaviour]);
            let options = path.into_iter().fold(design.clone(), |object, key| object.object_value_or_set(key));
            let number = CstInputValue::Number(value.to_string());
            match options.get(name) {
                Some(option) => option.set_value(number),
                None => drop(options.append(name, number)),
            }
        }
        Some(())
    })
}

/// Row by row, since a comment may stand beside one.
pub fn with_map(text: &str, level: usize, map: &[String]) -> Result<String> {
    rewritten(text, |design| {
        let rows = design.array_value("levels")?.elements().get(level)?.as_object()?.array_value_or_set("map");
        let old = rows.elements();
        for (index, row) in map.iter().enumerate() {
            match old.get(index) {
                Some(old) => old.as_string_lit()?.set_raw_value(serde_json::json!(row).to_string()),
                None => {
                    rows.ensure_multiline();
                    rows.append(row.as_str().into());
                }
            }
        }
        old.into_iter().skip(map.len()).for_each(|row| row.remove());
        Some(())
    })
}

fn rewritten(text: &str, change: impl FnOnce(&CstObject) -> Option<()>) -> Result<String> {
    let root = CstRootNode::parse(text, &Default::default())?;
    root.object_value().as_ref().and_then(change).context("game.json does not have the form of a design")?;
    Ok(root.to_string())
}
