//! After delivery: the model is asked what the game and its repairs can teach.

use crate::conversation::Conversation;
use crate::event::Phase;
use crate::ledger::Ledger;
use crate::lesson::{Lesson, Marked};
use crate::{Agent, Listener, Verifier};
use anyhow::Result;
use opengame_files::BadInput;
use opengame_model::{Model, Usage};
use opengame_project::Project;
use opengame_skills::{Admitted, Trail};
use std::path::Path;

const LOG: &str = ".opengame/learning.jsonl";
const MOST_TURNS: usize = 4;

#[derive(Debug, Clone, Default, serde::Serialize)]
pub struct Learned {
    /// A line for each entry, rule or template that was kept.
    pub kept: Vec<String>,
    /// A line for each that was refused or retired, with the reason.
    pub refused: Vec<String>,
    pub usage: Usage,
    /// Why the model's part ended early.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<String>,
}

/// Unless `OPENGAME_LEARN` says no.
pub fn learning_is_on() -> bool {
    let said = std::env::var("OPENGAME_LEARN").unwrap_or_default().trim().to_lowercase();
    !["0", "no", "off", "false"].contains(&said.as_str())
}

impl Agent {
    /// Call it once a job has delivered. It changes none of the game's sources, and holds the folder only to read it.
    pub fn learn(&self, dir: &Path, listener: Listener) -> Result<Learned> {
        self.study(dir, false, listener)
    }

    /// The same for any game, even one that has been asked about before or changed by hand.
    pub fn learn_afresh(&self, dir: &Path, listener: Listener) -> Result<Learned> {
        let project = Project::open(dir)?;
        if !Trail::of(&project)?.is_of(&project.sources()?) && !self.is_known(&project)? {
            let checked = crate::check(&project, &self.skills)?;
            Verifier::start()?.play(&project, checked, &|_| {})?;
        }
        drop(project);
        self.study(dir, true, listener)
    }

    fn study(&self, dir: &Path, afresh: bool, listener: Listener) -> Result<Learned> {
        let project = Project::open(dir)?;
        let retired = self.skills.count(&Trail::of(&project)?)?;
        let refused =
            retired.iter().map(|name| format!("{name}: retired, since it misses more than it hits")).collect();
        let mut learned = Learned { refused, ..Learned::default() };
        if self.models.is_none() && !afresh {
            return Ok(learned);
        }
        let Some(mut lesson) = self.lesson(&project, afresh)? else { return Ok(learned) };
        let advice =
            "learning from this game needs a model: pass --model, or set a provider's key such as OPENAI_API_KEY";
        let model = &self.models.as_ref().ok_or_else(|| BadInput(advice.into()))?.main;
        let ledger = Ledger::open(self, &project.path(LOG)?, listener)?;
        drop(project);

        ledger.step(Phase::Learn, "the game is ready; now asking what it can teach");
        let result = converse(&ledger, &**model, &mut lesson);
        let Admitted { kept, refused } = lesson.close()?;
        learned.refused.extend(refused);
        Ok(Learned { kept, usage: ledger.spent(), stopped: result.err().map(|error| format!("{error:#}")), ..learned })
    }
}

fn converse<'a>(ledger: &'a Ledger<'a>, model: &'a dyn Model, lesson: &mut Lesson) -> Result<()> {
    let mut conversation = Conversation::open(ledger, model, Phase::Learn, lesson.system().into(), Lesson::tools());
    conversation.say(lesson.question(), Vec::new());
    let mut verifier = None;
    while conversation.turns() < MOST_TURNS {
        let reply = conversation.ask()?;
        if reply.calls.is_empty() && !reply.cut_off {
            lesson.decline();
            break;
        }
        let verifier = match &mut verifier {
            Some(verifier) => verifier,
            none => none.insert(ledger.agent.verifier()?),
        };
        ledger.emit(crate::Event::Working { phase: Phase::Learn, text: "testing what was proposed".into() });
        let Marked { results, feedback } = lesson.answer(&reply.calls, verifier);
        conversation.answer(&reply, results);
        let lost = reply.cut_off.then(|| crate::feedback::cut_off(&reply));
        let Some(text) = lost.into_iter().chain(feedback).reduce(|all, more| format!("{all}\n{more}")) else { break };
        conversation.say(text, Vec::new());
    }
    Ok(())
}
