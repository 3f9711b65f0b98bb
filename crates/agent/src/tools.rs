//! All that a model can do. It has no shell, and writes nothing that runs outside the browser.

use crate::{reading, replace};
use anyhow::{Context, Result, bail, ensure};
use opengame_design::{Catalog, DESIGN_FILE, Design, MAX_DESIGN_BYTES, read_with, to_json_after};
use opengame_files::{is_disk_fault, is_portable_name};
use opengame_model::{Reply, ToolCall, ToolSpec};
use opengame_offline::Draft;
use opengame_project::{Project, is_source};
use serde_json::{Map, Value, json};
use std::collections::BTreeSet;

const COPY: &str = "copy_example";
pub const VERIFY: &str = "verify";
const MOST_CHARACTERS_READ: usize = 48_000;
const READABLE: [&str; 6] = ["src/", "tests/", "art/", "kit/", "generated/", DESIGN_FILE];

pub fn spec(name: &str, description: &str, arguments: &[&str]) -> ToolSpec {
    let properties: Map<String, Value> =
        arguments.iter().map(|name| ((*name).into(), json!({"type": "string"}))).collect();
    let schema = json!({"type": "object", "properties": properties, "required": arguments});
    ToolSpec { name: name.into(), description: description.into(), schema }
}

/// `can_copy` is for an example that is meant to be copied.
pub fn for_design(can_copy: bool) -> Vec<ToolSpec> {
    let copy = "Makes game.json the example's, with `changes` (a JSON merge patch: objects merge, null deletes, lists are replaced). A level or requirement with an id of the example's keeps whatever it leaves out.";
    files_and_guides().into_iter().chain(can_copy.then(|| spec(COPY, copy, &["changes"]))).collect()
}

fn files_and_guides() -> Vec<ToolSpec> {
    vec![
        spec("write_file", "Writes a whole file. Empty content deletes it.", &["path", "content"]),
        spec("edit_file", "Replaces `old`, which must be in the file once, with `new`.", &["path", "old", "new"]),
        spec("read_file", "Reads a file, or lists a folder, of the game or its kit/.", &["path"]),
        spec(
            "read_guide",
            "Reads a kit family's guide and API, or one of Phaser 4's guides. \"list\" names them.",
            &["topic"],
        ),
    ]
}

pub fn for_code(can_copy: bool) -> Vec<ToolSpec> {
    let copy = spec(COPY, "Copies all of the example's files into this game, for the calls after it to edit.", &[]);
    let verify = spec(
        VERIFY,
        "Builds and plays the game, after the other calls of this reply. If nothing is left to mend, the job ends there.",
        &[],
    );
    files_and_guides().into_iter().chain(can_copy.then_some(copy)).chain([verify]).collect()
}

pub fn text_of<'a>(call: &'a ToolCall, name: &str) -> Result<&'a str> {
    call.arguments[name].as_str().with_context(|| format!("`{name}` must be given, as a string"))
}

/// Some models give a JSON file's content as JSON.
pub fn content_of(call: &ToolCall) -> Result<String> {
    match &call.arguments["content"] {
        json @ Value::Object(_) => Ok(opengame_design::value_to_json(json)),
        _ => Ok(text_of(call, "content")?.into()),
    }
}

/// What came of one reply's calls.
#[derive(Debug, Default)]
pub struct Applied {
    pub results: Vec<String>,
    pub changed: Vec<String>,
    pub failures: usize,
}

pub struct Toolbox<'a> {
    pub project: &'a Project,
    pub catalog: &'a Catalog,
    /// The accepted design, whose requirements and origin cannot change. Until there is one, only the design can be written.
    pub frozen: Option<&'a Design>,
    pub example: Option<&'a Draft>,
}

impl Toolbox<'_> {
    /// A call that is refused is the model's to mend, and a full disk is not.
    pub fn apply(&self, reply: &Reply) -> Result<Applied> {
        let mut applied = Applied::default();
        for call in &reply.calls {
            match self.call(call, &mut applied.changed) {
                Ok(result) => applied.results.push(result),
                Err(error) if is_disk_fault(&error) => return Err(error),
                Err(error) => {
                    applied.failures += 1;
                    applied.results.push(format!("Refused, and nothing was changed: {error:#}."));
                }
            }
        }
        Ok(applied)
    }

    fn call(&self, call: &ToolCall, changed: &mut Vec<String>) -> Result<String> {
        let text = |name: &str| text_of(call, name);
        let path = || text("path").map(|path| path.trim_start_matches("./"));
        let after = match call.name.as_str() {
            "read_file" => return self.read(path()?),
            "read_guide" => return reading::guide(self.project, text("topic")?).map(shortened),
            VERIFY if self.frozen.is_some() => return Ok("Whatever is left to mend follows.".into()),
            COPY => return self.copy_example(call, changed),
            "write_file" => content_of(call)?,
            "edit_file" => replace::replace(&self.read_whole(path()?)?, text("old")?, text("new")?)?,
            other => bail!("there is no tool \"{other}\""),
        };
        if self.write(path()?, after)? && !changed.iter().any(|other| path().is_ok_and(|path| path == other)) {
            changed.push(path()?.into());
        }
        Ok("Done.".into())
    }

    /// The design with changes, or once that is accepted, all of the code.
    fn copy_example(&self, call: &ToolCall, changed: &mut Vec<String>) -> Result<String> {
        let Draft { design, code, .. } = self.example.context("there is no example")?;
        let files = if self.frozen.is_some() {
            code.clone()
        } else {
            let changes = &call.arguments["changes"];
            let mut changes: Value =
                changes.as_str().map_or(Ok(changes.clone()), serde_json::from_str).context("`changes` is not JSON")?;
            ensure!(changes.get("requirements").is_some(), "`changes` must give this game's own requirements");
            let mut design = serde_json::from_str(&reading::design_text(design))?;
            ["levels", "requirements"].into_iter().for_each(|list| fill_in_by_id(&mut changes, &design, list));
            opengame_offline::merge(&mut design, &changes);
            [(DESIGN_FILE.into(), opengame_design::value_to_json(&design))].into()
        };
        for (path, text) in files {
            changed.extend(self.write(&path, text)?.then_some(path));
        }
        Ok("Done.".into())
    }

    fn read(&self, path: &str) -> Result<String> {
        let folder = format!("{}/", path.trim_end_matches('/'));
        match std::fs::read_dir(self.project.path(path.trim_end_matches('/'))?) {
            Ok(entries) if READABLE.iter().any(|top| folder.starts_with(top)) => {
                let lines = entries.flatten().map(|entry| format!("{folder}{}\n", entry.file_name().display()));
                Ok(BTreeSet::from_iter(lines).into_iter().collect())
            }
            _ => self.read_whole(path).map(shortened),
        }
    }

    /// The user may keep other things in the folder, such as a key, and those are not the model's to see.
    fn read_whole(&self, path: &str) -> Result<String> {
        let is_text = [".ts", ".json", ".md", ".svg", ".abc"].iter().any(|end| path.ends_with(end));
        ensure!(
            is_text && READABLE.iter().any(|top| path.starts_with(top)),
            "only code and guides in {} can be read",
            READABLE.join(", ")
        );
        self.project.read(path)
    }

    /// Whether it changed anything.
    fn write(&self, path: &str, mut after: String) -> Result<bool> {
        ensure!(self.frozen.is_some() || path == DESIGN_FILE, "only {DESIGN_FILE} can be written now; code comes next");
        ensure!(
            is_source(path),
            "only {DESIGN_FILE}, .ts files in src/ and tests/, and .svg and .abc files in art/ can be written"
        );
        ensure!(after.len() as u64 <= MAX_DESIGN_BYTES && !after.contains('\0'), "this is too large, or is not text");
        let file = self.project.path(path)?;
        let before = if file.exists() { self.project.read(path)? } else { String::new() };
        ensure!(file.exists() || path.split('/').all(is_portable_name), "Windows allows no file of this name");
        replace::ensure_whole(&after, &before)?;
        if after.is_empty() && path != DESIGN_FILE {
            return Ok(std::fs::remove_file(file).is_ok());
        }
        if let Some(frozen) = self.frozen.filter(|_| path == DESIGN_FILE) {
            after = self.within_the_freeze(after, frozen)?;
        }
        self.project.write(path, &after)?;
        Ok(after != before)
    }

    /// A design with faults is let through, to be mended; one that is sound must keep what was frozen.
    fn within_the_freeze(&self, text: String, frozen: &Design) -> Result<String> {
        let Some(design) = read_with(&text, self.catalog, Some(&frozen.origin)).design else { return Ok(text) };
        ensure!(
            design.requirements == frozen.requirements,
            "the requirements are frozen; leave them exactly as they were"
        );
        let has_origin =
            read_with(&text, self.catalog, None).design.is_some_and(|written| written.origin == frozen.origin);
        Ok(if has_origin { text } else { to_json_after(&design, &text) })
    }
}

/// A merge patch replaces a list, so each entry first takes what it leaves out from the design's entry of the same id.
fn fill_in_by_id(changes: &mut Value, design: &Value, list: &str) {
    for entry in changes.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten() {
        if let Some(mut known) =
            design[list].as_array().into_iter().flatten().find(|it| it["id"] == entry["id"]).cloned()
        {
            opengame_offline::merge(&mut known, entry);
            *entry = known;
        }
    }
}

fn shortened(text: String) -> String {
    match text.char_indices().nth(MOST_CHARACTERS_READ) {
        Some((end, _)) => format!("{}\n[{} more lines are not shown]", &text[..end], text[end..].lines().count()),
        None => text,
    }
}
