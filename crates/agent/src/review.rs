//! A second look, in a fresh conversation: screenshots against the requirements about looks, and scenarios against theirs.

use crate::conversation::Conversation;
use crate::event::Phase;
use crate::feedback;
use crate::run::Run;
use anyhow::Result;
use opengame_design::{Design, RequirementKind, json_name};
use opengame_files::read_stored;
use opengame_finding::{Finding, Severity};
use opengame_model::{Model, ToolSpec};
use opengame_playtest::{Report, Status};
use opengame_project::Project;
use serde::{Deserialize, Serialize};
use serde_json::json;
use sha2::{Digest, Sha256};
use std::sync::atomic::Ordering;

const FILE: &str = ".opengame/review.json";
const FORMAT: u32 = 1;
const MOST_PICTURES: usize = 14;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Review {
    format: u32,
    /// The hash of the sources that it saw. It says nothing of any others.
    sources: String,
    verdicts: Vec<Verdict>,
    flaws: Vec<String>,
    /// Whether the flaws are still to be sent for repair.
    flaws_count: bool,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Verdict {
    id: String,
    verdict: String,
    why: String,
    is_look: bool,
}

fn hash_of_sources(project: &Project) -> Result<String> {
    Ok(format!("{:x}", Sha256::digest(serde_json::to_vec(&project.sources()?)?)))
}

pub fn tool() -> ToolSpec {
    let text = json!({"type": "string"});
    let verdict = json!({"type": "string", "enum": ["met", "unmet", "unclear"]});
    let fields = json!({"id": text, "verdict": verdict, "why": text});
    let verdicts = json!({"type": "array", "items": {"type": "object", "properties": fields, "required": ["id", "verdict", "why"]}});
    let properties = json!({"verdicts": verdicts, "flaws": {"type": "array", "items": text}});
    let schema = json!({"type": "object", "properties": properties, "required": ["verdicts", "flaws"]});
    ToolSpec { name: "report".into(), description: "Gives the review.".into(), schema }
}

impl Review {
    /// A reviewer can always find another flaw, so only those of the first review are sent for repair.
    pub fn ask<'a>(
        run: &'a Run<'a>,
        model: &'a dyn Model,
        design: &Design,
        report: &Report,
        is_first: bool,
    ) -> Result<Self> {
        let project = run.project;
        // Evenly spread, so that a long game's last levels and endings are seen too.
        let (all, count) = (&report.screenshots, report.screenshots.len().min(MOST_PICTURES));
        let shots = (0..count).map(|index| &all[index * (all.len() - 1) / (count - 1).max(1)]);
        let (labels, images): (Vec<_>, Vec<_>) =
            shots.filter_map(|it| Some((&*it.label, feedback::picture(project, &it.path)?))).unzip();
        let mut text = format!("# {}\n\n{}\n\n# Requirements\n\n", design.title, design.tagline);
        let built = design.requirements.iter().filter(|it| !it.not_built);
        text.extend(built.map(|it| format!("- {} ({}): {}\n", it.id, json_name(it.kind), it.text)));
        for (path, source) in
            project.sources()?.iter().filter(|(path, _)| path.starts_with("tests/") && *path != "tests/pilot.ts")
        {
            text += &format!("\n# {path}\n\n```\n{source}```\n");
        }
        let times = report.levels.iter().filter_map(|level| Some(format!("{} in {:.0} s", level.name, level.seconds?)));
        text += &format!("\n# A bot won\n\n{}\n", times.collect::<Vec<_>>().join("; "));
        text += &format!("\n# Screenshots, in order\n\n{}\n", labels.join("; "));

        let mut conversation = Conversation::open(
            &run.ledger,
            model,
            Phase::Review,
            include_str!("../prompts/review.md").into(),
            vec![tool()],
        );
        conversation.say(text, images);
        let reply = conversation.ask()?;
        let mut review: Self =
            reply.calls.first().and_then(|call| Self::deserialize(&call.arguments).ok()).unwrap_or_default();
        let has_seen = !run.ledger.is_blind.load(Ordering::Relaxed) && !labels.is_empty();
        for verdict in &mut review.verdicts {
            verdict.is_look =
                design.requirements.iter().any(|it| it.id == verdict.id && it.kind == RequirementKind::Look);
        }
        review.verdicts.retain(|verdict| has_seen || !verdict.is_look);
        review.flaws.retain(|_| has_seen);
        Ok(Self { format: FORMAT, sources: hash_of_sources(project)?, flaws_count: is_first, ..review })
    }

    pub fn save(&self, project: &Project) -> Result<()> {
        project.write(FILE, &serde_json::to_string_pretty(self)?)
    }

    pub fn saved_for(project: &Project) -> Result<Option<Self>> {
        // A damaged one only leaves the looks untested.
        let Ok(Some(saved)) = read_stored::<Self>(&project.path(FILE)?, FORMAT) else { return Ok(None) };
        Ok((saved.sources == hash_of_sources(project)?).then_some(saved))
    }

    pub fn apply(&self, report: &mut Report) {
        for Verdict { id, verdict, why, is_look } in self.verdicts.iter().filter(|_| report.booted) {
            let Some(result) = report.requirements.iter_mut().find(|result| result.id == *id) else { continue };
            let (status, rule) = match (result.status, is_look, verdict.as_str()) {
                (Status::Untested, true, "met") => (Status::Judged, None),
                (Status::Untested, true, "unmet") => (Status::Failed, Some("look-unmet")),
                (Status::Proven, false, "unmet") => (Status::Untested, Some("weak-scenario")),
                _ => continue,
            };
            (result.status, result.evidence) = (status, format!("The reviewing model: {why}"));
            report.findings.extend(rule.map(|rule| Finding::warning(rule, format!("Requirement \"{id}\": {why}"))));
        }
        let severity = if self.flaws_count { Severity::Warning } else { Severity::Note };
        report.findings.extend(self.flaws.iter().map(|flaw| Finding::new(severity, "looks-wrong", flaw)));
    }
}
