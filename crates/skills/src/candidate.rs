//! A proven game on its way to becoming a template.

use crate::privacy::ensure_shareable;
use crate::{Prover, Skills};
use anyhow::{Context, Result, ensure};
use opengame_design::{DESIGN_FILE, Design, RequirementKind, Starter, value_to_json};
use opengame_files::parse_json;
use opengame_project::Sources;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

/// Writing it offers the candidate.
pub const TEMPLATE_FILE: &str = "template.json";
const LONGEST_ABOUT: usize = 240;
/// As much as the phrase that names a built-in starter's kind of game.
const CUE_WEIGHT: u32 = 6;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Proposal {
    family: String,
    starter: String,
    about: String,
    cues: String,
    prompt: String,
    #[serde(default)]
    roles: BTreeMap<String, String>,
}

#[derive(Debug, Clone)]
pub struct Candidate {
    /// The design, `src/`, `tests/`, and under `kit/` the learned folders that the game uses.
    pub files: Sources,
    known: BTreeMap<String, Sources>,
    requests: String,
}

impl Candidate {
    /// Takes off what is certainly theme: the prompt and its quotes, the title, and the drawings.
    pub fn collect(design: &Design, sources: &Sources, known: BTreeMap<String, Sources>) -> Self {
        let mut value = json!(design);
        let fields = value.as_object_mut().expect("a design is an object");
        fields.retain(|name, _| !["format", "origin", "title", "roadmap"].contains(&name.as_str()));
        let built = design.requirements.iter().filter(|it| !it.not_built);
        fields["requirements"] = built.map(|it| json!({"id": it.id, "text": it.text, "kind": it.kind})).collect();
        let mut files = sources.clone();
        files.retain(|path, _| path.ends_with(".ts"));
        files.insert(DESIGN_FILE.into(), value_to_json(&value));
        for (name, folder) in &known {
            files.extend(folder.iter().map(|(path, text)| (format!("kit/{name}/{path}"), text.clone())));
        }
        Self { files, known, requests: design.origin.requests() }
    }

    fn starter(&self) -> Result<Starter> {
        let file = |name: &str| self.files.get(name).with_context(|| format!("there is no {name}"));
        let proposal: Proposal = parse_json(file(TEMPLATE_FILE)?).context(TEMPLATE_FILE)?;
        ensure!(proposal.about.chars().count() <= LONGEST_ABOUT, "`about` takes at most {LONGEST_ABOUT} characters");
        let mut design: Map<String, Value> = parse_json(file(DESIGN_FILE)?).context(DESIGN_FILE)?;

        #[derive(Deserialize)]
        struct Feature {
            id: String,
            text: String,
            kind: RequirementKind,
        }
        let mut features = Vec::<Feature>::deserialize(design.shift_remove("requirements").unwrap_or_default())
            .context("the requirements")?;
        features.sort_by_key(|it| it.kind == RequirementKind::Look);
        let feature = |it: Feature| {
            let cues = it.id.replace(['-', '_'], " ");
            (it.id, json!({"cues": cues, "text": it.text, "look": it.kind == RequirementKind::Look}))
        };
        let features: Map<_, _> = features.into_iter().map(feature).collect();

        let mut design = Value::Object(design);
        let mut roles = Map::new();
        for (index, (sprite, likes)) in proposal.roles.iter().enumerate() {
            let subject = design.pointer_mut(&format!("/assets/sprites/{sprite}/subject"));
            let subject = subject.with_context(|| format!("`roles` names {sprite}, which is no sprite"))?;
            let role = format!("role{}", index + 1);
            let default = std::mem::replace(subject, json!(format!("%{role}.subject%")));
            roles.insert(role, json!({"default": [default, default], "likes": likes}));
        }
        let title = format!("%Place% {}", proposal.starter.replace(['-', '_'], " "));
        let manifest = json!({
            "about": proposal.about, "prompts": [proposal.prompt], "cues": [[CUE_WEIGHT, proposal.cues]],
            "setting": design["look"]["setting"], "titles": [title], "roles": roles, "features": features,
            "whole": true, "levels": {"fixed": true},
        });
        let mut files = self.files.clone();
        files.retain(|path, _| path.starts_with("src/") || path.starts_with("tests/"));
        files.insert("starter.json".into(), value_to_json(&manifest));
        files.insert("design.json".into(), value_to_json(&design));
        Ok(Starter { family: proposal.family, name: proposal.starter, files })
    }

    fn folders(&self) -> BTreeMap<String, Sources> {
        let mut folders = BTreeMap::<String, Sources>::new();
        for (path, text) in &self.files {
            if let Some((name, path)) = path.strip_prefix("kit/").and_then(|path| path.split_once('/')) {
                folders.entry(name.into()).or_default().insert(path.into(), text.clone());
            }
        }
        folders
    }
}

impl Skills {
    pub fn admit(&self, candidate: &Candidate, prover: &dyn Prover) -> Result<String> {
        let (starter, folders) = (candidate.starter()?, candidate.folders());
        let unshareable = candidate.files.iter().filter_map(|(path, text)| {
            ensure_shareable(text, &candidate.requests).err().map(|error| format!("\n- {path}: {error}"))
        });
        let unshareable: String = unshareable.collect();
        ensure!(unshareable.is_empty(), "it could not be shared:{unshareable}");
        self.admit_template(&starter, &folders, &candidate.known, prover)
    }
}
