//! Phase 3: the model writes or changes `game.json` until its rules hold.

use crate::conversation::{Conversation, Halt};
use crate::event::Phase;
use crate::feedback;
use crate::reading::{self, Depth};
use crate::run::Run;
use crate::tools::{self, Toolbox};
use anyhow::{Result, bail};
use opengame_design::{DESIGN_FILE, Design, Origin, Requirement, read_with};
use opengame_model::Model;
use opengame_offline::Draft;

const MOST_TURNS: usize = 6;
/// Warnings go back to the model this often; after that a design that has no error is accepted.
const WARNING_ROUNDS: usize = 2;

pub fn design<'a>(
    run: &'a Run<'a>,
    model: &'a dyn Model,
    origin: &Origin,
    task: &str,
    example: Option<&Draft>,
) -> Result<Design> {
    match converse(run, model, origin, task, example, Depth::Full) {
        Err(error) if Halt::is_too_long(&error) => converse(run, model, origin, task, example, Depth::Lean),
        result => result,
    }
}

fn converse<'a>(
    run: &'a Run<'a>,
    model: &'a dyn Model,
    origin: &Origin,
    task: &str,
    example: Option<&Draft>,
    depth: Depth,
) -> Result<Design> {
    let (project, catalog) = (run.project, &run.project.catalog()?);
    let can_copy = example.is_some_and(|it| it.is_whole) && depth == Depth::Full;
    let system = reading::design_system(project, catalog, &origin.family, example, depth);
    let mut conversation = Conversation::open(&run.ledger, model, Phase::Design, system, tools::for_design(can_copy));
    conversation.say(task, Vec::new());
    let (mut warned, mut idle, mut last_fault) = (0, 0, "it wrote no design".to_owned());
    let mut sound: Option<Design> = None;
    while conversation.turns() < MOST_TURNS && idle < 2 {
        let reply = conversation.ask()?;
        let applied = Toolbox { project, catalog, frozen: None, example }.apply(&reply)?;
        conversation.answer(&reply, applied.results);
        idle += usize::from(reply.calls.is_empty());
        if reply.cut_off {
            conversation.say(feedback::cut_off(&reply), Vec::new());
        } else if reply.calls.is_empty() {
            conversation
                .say(format!("Nothing was written. Call write_file or edit_file on {DESIGN_FILE}."), Vec::new());
        } else if !applied.changed.is_empty() && applied.failures == 0 {
            let read = read_with(&project.read(DESIGN_FILE)?, catalog, Some(origin));
            sound = read.design.or(sound);
            let Some(first) = read.findings.first() else { break };
            warned += usize::from(!first.is_error());
            if warned > WARNING_ROUNDS {
                break;
            }
            last_fault = first.to_string();
            run.step(Phase::Design, format!("{} to mend, such as {last_fault}", read.findings.len()));
            conversation.say(
                format!("Mend these:\n{}", feedback::listed(project, &Vec::from_iter(&read.findings))),
                Vec::new(),
            );
        }
    }
    let Some(mut design) = sound else {
        bail!(Halt::NoProgress(format!(
            "the model gave no sound design in {} turns: {last_fault}",
            conversation.turns()
        )))
    };
    insist(&mut design);
    Ok(design)
}

/// Only the offline designer may give up on a requirement.
pub fn insist(design: &mut Design) {
    for requirement in design.requirements.iter_mut().filter(|it| !design.origin.retired.contains(it)) {
        requirement.not_built = false;
    }
}

/// The origin under which a change is designed, and the task.
pub fn for_change(before: &Design, request: &str) -> (Origin, String) {
    let mut origin = before.origin.clone();
    origin.changes.push(request.into());
    // Any of them may go, so for now none leaves its clause uncovered.
    origin.retired.extend(before.requirements.clone());
    let task = include_str!("../prompts/change.md").replace("{{design}}", &reading::design_text(before));
    (origin, task.replacen("{{request}}", request, 1))
}

/// Once a change is designed, only those earlier requirements stay retired that it did replace. It gives them.
pub fn retire(design: &mut Design, earlier: &[Requirement]) -> Vec<Requirement> {
    let is_gone = |old: &&Requirement| !design.requirements.iter().any(|new| new.text == old.text);
    let gone: Vec<_> = earlier.iter().filter(is_gone).cloned().collect();
    let retired = &mut design.origin.retired;
    retired.splice(retired.len().saturating_sub(earlier.len()).., gone.clone());
    gone
}
