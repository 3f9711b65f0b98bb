//! The changes that need no model. One that would break the design is refused before anything is written.

use crate::history::History;
use crate::parts::{self, Knob};
use anyhow::{Context, Result, bail, ensure};
use opengame_design::{DESIGN_FILE, Design};
use opengame_files::BadInput;
use opengame_project::Project;
use serde::Deserialize;
use serde_json::{Value, json};

pub enum Change {
    Tune(Vec<Knob>),
    Paint(Painting),
    /// A path under `assets/`. With no bytes, the built-in one comes back.
    Replace(String, Option<Vec<u8>>),
    GoBack(u32),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Painting {
    level: String,
    map: Vec<String>,
}

impl Change {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Tune(_) => "Proving the new values",
            Self::Paint(_) => "Proving the painted level",
            Self::Replace(..) => "Putting the art in the game",
            Self::GoBack(_) => "Going back",
        }
    }

    /// Gives the index of the level that shows it best.
    pub fn apply(self, project: &Project, history: &mut History) -> Result<Option<usize>> {
        match self {
            Self::Tune(knobs) => {
                let (text, design) = changeable_design(project)?;
                let label = label_of(&design, &knobs)?;
                write_design(project, &revised(&text, |design| knobs.iter().for_each(|knob| turn(design, knob)))?)?;
                history.record(&label, Vec::new())?;
            }
            Self::Paint(painting) => return paint(project, history, painting).map(Some),
            Self::Replace(path, bytes) => replace(project, history, path, bytes)?,
            Self::GoBack(number) => history.go_back(number)?,
        }
        Ok(None)
    }
}

/// The text must be that of a sound design. It keeps the user's comments and layout.
fn revised(text: &str, change: impl FnOnce(&mut Value)) -> Result<String> {
    let mut design = opengame_files::parse_json(text)?;
    change(&mut design);
    opengame_files::revise_json(text, &design).context("game.json is not a JSON object")
}

fn turn(design: &mut Value, Knob { owner, name, value }: &Knob) {
    let options = match owner {
        Some(owner) => &mut design["entities"][&owner.entity]["behaviours"][&owner.behaviour],
        None => &mut design["tuning"],
    };
    options[name] = json!(value);
}

fn paint(project: &Project, history: &mut History, Painting { level, map }: Painting) -> Result<usize> {
    let (text, design) = changeable_design(project)?;
    let index = design.levels.iter().position(|it| it.id == level);
    let index = index.ok_or_else(|| BadInput(format!("the game has no level \"{level}\"")))?;
    write_design(project, &revised(&text, |design| design["levels"][index]["map"] = json!(map))?)?;
    // A map saved from Tiled would take the painted one's place again, so it moves into the history.
    let tiled = ["json", "tmx"].map(|end| (format!("maps/{level}.{end}"), None));
    history.record(&format!("Painted {}", design.levels[index].name), tiled.into())?;
    Ok(index)
}

fn replace(project: &Project, history: &mut History, path: String, bytes: Option<Vec<u8>>) -> Result<()> {
    let found = parts::replaceable(&changeable_design(project)?.1).find(|(_, its_path, _)| *its_path == path);
    let (key, _, size) =
        found.ok_or_else(|| BadInput(format!("\"{path}\" is not one of the game's sprites or sounds")))?;
    if let Some(fault) = bytes.as_ref().and_then(|bytes| opengame_assets::fault_of_own(&path, bytes)) {
        bail!(BadInput(format!("the file {fault}")));
    }
    let (whose, kind) = (if bytes.is_some() { "Your" } else { "Built-in" }, size.map_or("sound", |_| "picture"));
    history.record(&format!("{whose} {key} {kind}"), vec![(path, bytes)])
}

/// For the history. It refuses a knob that the design does not have.
fn label_of(design: &Design, knobs: &[Knob]) -> Result<String> {
    for Knob { owner, name, .. } in knobs {
        let is_known = match owner {
            None => design.tuning.contains_key(name),
            Some(it) => {
                design.entities.get(&it.entity).is_some_and(|entity| entity.behaviours.contains_key(&it.behaviour))
            }
        };
        ensure!(is_known, BadInput(format!("the design has no number \"{name}\" there")));
    }
    match knobs {
        [] => bail!(BadInput("no value was changed".into())),
        [Knob { name, value, .. }] => {
            let spaced = name.chars().flat_map(|c| c.is_uppercase().then_some(' ').into_iter().chain(c.to_lowercase()));
            Ok(format!("Set {} to {value}", String::from_iter(spaced)))
        }
        many => Ok(format!("Tuned {} values", many.len())),
    }
}

/// With its text.
fn changeable_design(project: &Project) -> Result<(String, Design)> {
    ensure!(
        opengame_agent::unfinished(project)?.is_none(),
        BadInput("resuming would undo this change. First resume the unfinished work, or go back to a step.".into())
    );
    let text = project.read(DESIGN_FILE)?;
    sound_design(project, &text).map(|design| (text, design))
}

fn write_design(project: &Project, text: &str) -> Result<()> {
    sound_design(project, text)?;
    project.write(DESIGN_FILE, text)
}

fn sound_design(project: &Project, text: &str) -> Result<Design> {
    let reading = opengame_design::read(text, &project.catalog()?);
    let fault = reading.findings.iter().find(|finding| finding.is_error()).map(|finding| finding.message.as_str());
    let refusal = BadInput(format!("nothing was saved, because of this fault: {}", fault.unwrap_or_default()));
    Ok(reading.design.ok_or(refusal)?)
}
