//! The phases for an agent of the user's own, which takes the model's part through MCP.
//! Each call stands alone: all that the next one needs is in the game's folder.

mod briefing;
mod design;
mod learning;
mod proving;

pub use opengame_model::ToolCall;

use crate::tools::Toolbox;
use crate::{Agent, Limits, check, feedback};
use anyhow::{Result, ensure};
use design::Notes;
use opengame_design::{Catalog, DESIGN_FILE, Design, read, read_with};
use opengame_finding::Finding;
use opengame_model::{Image, Reply};
use opengame_project::Project;
use opengame_skills::Skills;
use serde_json::{Value, json};
use std::path::Path;
use tokio_util::sync::CancellationToken;

pub struct Guest<'a> {
    agent: Agent,
    progress: &'a (dyn Fn(&str) + Sync),
}

/// What the agent is told.
#[derive(Debug, Default)]
pub struct Told {
    pub text: String,
    pub images: Vec<Image>,
    /// Whether some of what was asked was not done.
    pub is_refusal: bool,
}

impl From<String> for Told {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

impl Told {
    fn and(mut self, more: Self) -> Self {
        self.text += &more.text;
        self.images.extend(more.images);
        Self { is_refusal: self.is_refusal || more.is_refusal, ..self }
    }
}

/// A whole file's `content`, or a replacement of `old` by `new`.
#[derive(Debug, Clone, serde::Serialize)]
pub struct Change {
    pub path: String,
    pub content: Option<Value>,
    pub old: Option<String>,
    pub new: Option<String>,
}

impl Change {
    fn call(&self) -> ToolCall {
        // With both, it is taken as an edit, so that a stray empty `content` deletes nothing.
        let is_edit = self.old.as_ref().is_some_and(|old| !old.is_empty()) || self.content.is_none();
        call(if is_edit { "edit_file" } else { "write_file" }, json!(self))
    }
}

fn call(name: &str, arguments: Value) -> ToolCall {
    ToolCall { id: String::new(), name: name.into(), arguments }
}

impl<'a> Guest<'a> {
    pub fn new(home: &Path, cancel: CancellationToken, progress: &'a (dyn Fn(&str) + Sync)) -> Result<Self> {
        Ok(Self { agent: Agent::new(home, None, None, Limits::default())?.cancelled_by(cancel), progress })
    }

    pub fn skills(&self) -> &Skills {
        &self.agent.skills
    }

    /// Files or folders of the game, then guides.
    pub fn read(&self, project: &Project, paths: &[String], guides: &[String]) -> Result<Told> {
        ensure!(!paths.is_empty() || !guides.is_empty(), "name at least one path or guide");
        let toolbox = Toolbox { project, catalog: &project.catalog()?, frozen: None, example: None };
        let through_toolbox = |call| {
            let applied = toolbox.apply(&Reply { calls: vec![call], ..Reply::default() })?;
            anyhow::Ok(Told { is_refusal: applied.failures > 0, ..applied.results.concat().into() })
        };
        let mut told = Told::default();
        for path in paths {
            told.text += &format!("\n# {path}\n\n");
            told = told.and(through_toolbox(call("read_file", json!({"path": path})))?);
        }
        for topic in guides {
            told.text += "\n\n";
            told = told.and(match self.briefing(project, topic)? {
                Some(text) => text.into(),
                None => through_toolbox(call("read_guide", json!({"topic": topic})))?,
            });
        }
        Ok(told)
    }

    /// Applies what it may, keeps a checkpoint, and checks the game. An open design with no fault is accepted.
    /// `copy` holds the arguments of `copy_example`, which comes first.
    pub fn write(&self, project: &Project, copy: Option<Value>, changes: &[Change]) -> Result<Told> {
        ensure!(copy.is_some() || !changes.is_empty(), "give at least one file");
        let example = if copy.is_some() { self.example(project)?.filter(|it| it.is_whole) } else { None };
        let copy = copy.map(|arguments| call("copy_example", arguments));
        let mut calls: Vec<_> = copy.into_iter().chain(changes.iter().map(Change::call)).collect();
        let catalog = &project.catalog()?;
        let apply = |frozen: Option<&Design>, calls| {
            apply(Toolbox { project, catalog, frozen, example: example.as_ref() }, calls)
        };
        let mut told = Told::default();
        if Notes::read(project)?.open.is_some() {
            let is_of_design = |call: &mut ToolCall| {
                call.arguments["path"].as_str().is_none_or(|path| path.trim_start_matches("./") == DESIGN_FILE)
            };
            told = apply(None, calls.extract_if(.., is_of_design).collect())?;
            if !told.is_refusal {
                told = told.and(self.settle(project, design::Accept::IfFlawless)?);
            }
            if calls.is_empty() || Notes::read(project)?.open.is_some() {
                return Ok(told.and(apply(None, calls)?));
            }
        }

        project.keep("Changes made outside")?;
        let frozen = last_sound_design(project, catalog)?;
        let before = project.read(DESIGN_FILE)?;
        told = told.and(apply(Some(&frozen), calls)?);
        // The toolbox lets a faulty design through, and one may be faulty only under the origin that it has replaced.
        let written = read(&project.read(DESIGN_FILE)?, catalog).design;
        if written.is_some_and(|it| (&it.origin, &it.requirements) != (&frozen.origin, &frozen.requirements)) {
            project.write(DESIGN_FILE, &before)?;
            told.text += &format!("{DESIGN_FILE} was put back: its origin and requirements are frozen.\n");
            told.is_refusal = true;
        }
        project.keep("A step of the code")?;
        Ok(told.and(self.check(project)?))
    }

    /// All that needs no browser. An open design that has only warnings is accepted as it is.
    pub fn check(&self, project: &Project) -> Result<Told> {
        if Notes::read(project)?.open.is_some() {
            return self.settle(project, design::Accept::IfSound);
        }
        (self.progress)("checking the design, lints and types");
        let checked = check(project, self.skills())?;
        let findings = match checked.design {
            Some(_) => checked.findings,
            // A design that was written without its origin shows its real faults only with one.
            None => {
                let catalog = project.catalog()?;
                let origin = last_sound_design(project, &catalog).ok().map(|design| design.origin);
                let faults = read_with(&project.read(DESIGN_FILE)?, &catalog, origin.as_ref()).findings;
                if opengame_finding::any_error(&faults) { faults } else { checked.findings }
            }
        };
        let faults = self.to_mend(project, &findings);
        Ok(if faults.is_empty() { "It compiles. Call playtest once the game is whole.\n".into() } else { faults }
            .into())
    }

    /// What the model of a normal run is told of these findings; nothing if none needs mending.
    pub fn to_mend(&self, project: &Project, findings: &[Finding]) -> String {
        let faults = feedback::to_mend(findings);
        if faults.is_empty() {
            return String::new();
        }
        format!("Mend these:\n{}{}", feedback::listed(project, &faults), self.skills().advice(project, findings))
    }

    /// With no number, it lists the checkpoints.
    pub fn go_back(&self, project: &Project, to: Option<u32>) -> Result<Told> {
        if to.is_none() {
            let labels = project.checkpoint_labels()?;
            let lines: String = labels.iter().map(|(number, label)| format!("{number}: {label}\n")).collect();
            return Ok(format!("The checkpoints:\n{lines}").into());
        }
        let kept = crate::undo(project, to)?;
        Ok(Told::from(format!("Went back. The state before that is checkpoint {kept}.\n")).and(self.check(project)?))
    }
}

fn apply(toolbox: Toolbox<'_>, calls: Vec<ToolCall>) -> Result<Told> {
    let reply = Reply { calls, ..Reply::default() };
    let applied = toolbox.apply(&reply)?;
    let subjects = reply.calls.iter().map(|call| call.arguments["path"].as_str().unwrap_or(&call.name));
    let lines = subjects.zip(&applied.results).map(|(subject, result)| format!("{subject}: {result}\n"));
    Ok(Told { is_refusal: applied.failures > 0, ..lines.collect::<String>().into() })
}

/// The design whose requirements hold, even while the present one has a fault.
fn last_sound_design(project: &Project, catalog: &Catalog) -> Result<Design> {
    let kept = (1..=project.checkpoint_count()).rev();
    let texts = kept.filter_map(|number| project.checkpoint(number).ok()?.sources.remove(DESIGN_FILE));
    let present = project.read_design(catalog)?;
    let fault = present.findings.first().map(Finding::to_string).unwrap_or_default();
    let design = present.design.or_else(|| texts.into_iter().find_map(|text| read(&text, catalog).design));
    design.ok_or_else(|| anyhow::anyhow!("this game has never had a sound design: {fault}"))
}
