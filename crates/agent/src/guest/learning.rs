//! After delivery: the agent is asked what the game and its repairs can teach.

use super::{Guest, Told};
use crate::{Lesson, Marked, learning_is_on};
use anyhow::{Result, ensure};
use opengame_model::ToolCall;
use opengame_project::Project;
use opengame_skills::{Admitted, Trail};

impl Guest<'_> {
    /// With no `calls` it asks, and with an empty list the lesson ends. `open` keeps a lesson between its answers.
    pub fn learn(&self, project: &Project, open: &mut Option<Lesson>, calls: Option<&[ToolCall]>) -> Result<Told> {
        ensure!(learning_is_on(), "the user has turned learning off, with OPENGAME_LEARN");
        self.ensure_designed(project)?;
        self.skills().count(&Trail::of(project)?)?;
        let going_on = open.take().filter(|_| calls.is_some());
        let Some(mut lesson) = going_on.map_or_else(|| self.agent.lesson(project, false), |it| Ok(Some(it)))? else {
            return Ok("This game has nothing new to teach.".to_owned().into());
        };
        let mut text = String::new();
        match calls {
            None => return Ok(question(&lesson).into()),
            Some([]) => lesson.decline(),
            Some(calls) => {
                (self.progress)("testing what was proposed");
                let Marked { results, feedback } = lesson.answer(calls, &self.agent.verifier()?);
                text.extend(calls.iter().zip(results).map(|(call, result)| format!("{}: {result}\n", call.name)));
                if let Some(feedback) = feedback {
                    *open = Some(lesson);
                    return Ok(format!("{text}{feedback} To make no call, give an empty `calls`.").into());
                }
            }
        }
        let Admitted { kept, .. } = lesson.close()?;
        let kept = if kept.is_empty() { "nothing".into() } else { kept.join("\n") };
        Ok(format!("{text}The lesson is over. Kept: {kept}").into())
    }

    /// Counts how the known fixes did in a game that is now proven, and invites a lesson if it has one.
    pub(super) fn once_proven(&self, project: &Project) -> Result<&'static str> {
        if !learning_is_on() {
            return Ok("");
        }
        self.skills().count(&Trail::of(project)?)?;
        let invitation = "Once it is exported, `learn` can keep what it teaches for later games.\n";
        Ok(self.agent.lesson(project, false)?.map_or("", |_| invitation))
    }
}

fn question(lesson: &Lesson) -> String {
    let signature =
        |tool: opengame_model::ToolSpec| format!("- {} {}: {}\n", tool.name, tool.schema["required"], tool.description);
    // The agent has read the API already.
    let system = lesson.system().split("# The kit's API").next().unwrap_or_default();
    format!(
        "{system}Answer by calling `learn` with `calls`, whose arguments are strings. An empty list makes no call. \
         They change a working copy, never the game.\n{}\n{}",
        Lesson::tools().into_iter().map(signature).collect::<String>(),
        lesson.question()
    )
}
