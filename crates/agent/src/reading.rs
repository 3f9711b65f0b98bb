//! What the model reads. For code it comes in three layers: the API summary, the target source, then the guide.

use crate::Method;
use anyhow::Result;
use opengame_design::{Catalog, DESIGN_FILE, Design, Origin, value_to_json};
use opengame_offline::{Draft, Pattern};
use opengame_project::Project;

/// A model whose context is too small for everything gets the lean form: no example and no guide.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    Full,
    Lean,
    /// For the ablation without layered reading: no source either.
    Bare,
}

const EXAMPLE_MAP_COLUMNS: usize = 44;
/// A larger source file is named, and the model reads it if it needs to.
const MOST_SOURCE_BYTES_SHOWN: usize = 100_000;

pub fn find_subject(word: &str) -> Option<String> {
    opengame_assets::find_subject(word).ok().flatten()
}

/// A starter's first sample game, cut down to what shows the way.
pub fn example_of(pattern: &Pattern) -> Result<Draft> {
    let prompt = pattern.sample_prompts().first().cloned().unwrap_or_default();
    let mut draft = pattern.draft(&Origin { prompt, ..Origin::default() }, &find_subject)?;
    draft.design.requirements.retain(|it| !it.not_built);
    if draft.is_whole {
        return Ok(draft);
    }
    draft.design.levels.truncate(1);
    for row in draft.design.levels.iter_mut().flat_map(|level| &mut level.map) {
        let cells: Vec<char> = row.chars().collect();
        if cells.len() > EXAMPLE_MAP_COLUMNS {
            *row = cells[..EXAMPLE_MAP_COLUMNS - 12].iter().chain(&cells[cells.len() - 12..]).collect();
        }
    }
    draft.trim();
    Ok(draft)
}

pub fn fenced(path: &str, text: &str) -> String {
    format!("{path}\n```\n{}\n```\n", text.trim_end())
}

/// Without the fields that are not the model's to write.
pub fn design_text(design: &Design) -> String {
    let mut value = serde_json::json!(design);
    value.as_object_mut().into_iter().for_each(|fields| fields.retain(|name, _| name != "origin" && name != "format"));
    value_to_json(&value)
}

/// The part of a kit folder's guide under `## Design` or `## Code`.
fn guide_part(project: &Project, folder: &str, heading: &str) -> String {
    let guide = project.read(&format!("kit/{folder}/guide.md")).unwrap_or_default();
    let part = guide.split("\n## ").find_map(|part| part.strip_prefix(heading));
    part.map(|part| format!("# Guide: {folder}\n{part}\n")).unwrap_or_default()
}

pub fn design_system(
    project: &Project,
    catalog: &Catalog,
    family: &str,
    example: Option<&Draft>,
    depth: Depth,
) -> String {
    let others = catalog.0.iter().filter(|(name, it)| *name != family && *name != "core" && !it.behaviours.is_empty());
    let names = |(name, it): (&String, &opengame_design::Family)| {
        format!(
            "From {name} (`read_guide` gives their options): {}\n",
            it.behaviours.keys().cloned().collect::<Vec<_>>().join(", ")
        )
    };
    let behaviours = catalog.summary("core") + &catalog.summary(family) + &others.map(names).collect::<String>();
    let example = example.filter(|_| depth == Depth::Full).map(|Draft { design, is_whole, .. }| {
        let advice = if *is_whole { include_str!("../prompts/copy-design.md") } else { "" };
        format!("# An example of the format, for \"{}\"\n\n{advice}{}", design.origin.prompt, design_text(design))
    });
    include_str!("../prompts/design.md")
        .replace("{{schema}}", &opengame_design::schema_summary())
        .replace("{{behaviours}}", &behaviours)
        .replace("{{guide}}", &guide_part(project, family, "Design"))
        .replace("{{example}}", &example.unwrap_or_default())
}

/// Of the kit folders that a design uses.
pub fn api(project: &Project, catalog: &Catalog, design: &Design) -> Result<String> {
    let lenders =
        design.entities.values().flat_map(|entity| entity.behaviours.keys()).filter_map(|name| catalog.behaviour(name));
    let mut folders = vec!["core", "testing"];
    for folder in [design.origin.family.as_str()].into_iter().chain(lenders.map(|(folder, _)| folder)) {
        let has_code = project.path(&format!("kit/{folder}/index.ts"))?.exists();
        folders.extend((has_code && !folders.contains(&folder)).then_some(folder));
    }
    opengame_build::api_summary(project.root(), &folders)
}

pub fn code_system(
    project: &Project,
    catalog: &Catalog,
    design: &Design,
    rounds: u32,
    method: &Method,
) -> Result<String> {
    let (reading, api) = match method.layered_reading {
        true => (include_str!("../prompts/layers.md"), api(project, catalog, design)?),
        false => ("", "It is in the source under `kit/`, which you can read.".into()),
    };
    let hooks = if method.hooks { "" } else { include_str!("../prompts/no-hooks.md") };
    Ok(include_str!("../prompts/implement.md")
        .replace("{{method}}", &[reading.trim_end(), hooks.trim_end()].join(" "))
        .replace("{{svg}}", opengame_assets::SVG_RULES)
        .replace("{{abc}}", opengame_assets::ABC_RULES)
        .replace("{{rounds}}", &rounds.to_string())
        .replace("{{api}}", &api))
}

pub fn code_opening(project: &Project, design: &Design, example: Option<&Draft>, depth: Depth) -> Result<String> {
    let mut text = format!("# The idea\n\n{}\n\n# The game as it stands\n\n", design.origin.requests());
    text += &fenced(DESIGN_FILE, &design_text(design));
    let mut room = match depth {
        Depth::Full => MOST_SOURCE_BYTES_SHOWN,
        Depth::Lean => 2000,
        Depth::Bare => 0,
    };
    for (path, source) in project.sources()?.iter().filter(|(path, _)| *path != DESIGN_FILE) {
        match room.checked_sub(source.len()) {
            Some(left) => (room, text) = (left, text + &fenced(path, source)),
            None => text += &format!("{path} (not shown; {} lines)\n", source.lines().count()),
        }
    }
    if depth == Depth::Full {
        text +=
            &format!("\n{}{}", guide_part(project, "core", "Code"), guide_part(project, &design.origin.family, "Code"));
        if let Some(Draft { design, code, is_whole }) = example {
            let advice = if *is_whole { include_str!("../prompts/copy-code.md") } else { "" };
            text += &format!("# The code of another game: \"{}\"\n\n{advice}", design.origin.prompt);
            text.extend(code.iter().map(|(path, source)| fenced(path, source)));
        }
    }
    Ok(text)
}

/// A kit folder's guide and API, or one of Phaser's own guides.
pub fn guide(project: &Project, topic: &str) -> Result<String> {
    let catalog = project.catalog()?;
    if catalog.0.contains_key(topic) {
        let guide = project.read(&format!("kit/{topic}/guide.md")).unwrap_or_default();
        let api = opengame_build::api_summary(project.root(), &[topic]).unwrap_or_default();
        return Ok(format!("{guide}\n{}\n{api}", catalog.summary(topic)));
    }
    let topics: Vec<_> = opengame_build::phaser_guides()?.into_iter().map(|(name, _)| name).collect();
    if !topics.iter().any(|name| name == topic) {
        let families: Vec<_> = catalog.0.keys().cloned().collect();
        return Ok(format!("The kit's guides are: {}. Phaser's are: {}.", families.join(", "), topics.join(", ")));
    }
    opengame_build::phaser_guide(topic)
}
