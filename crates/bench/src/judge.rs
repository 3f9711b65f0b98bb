//! A vision model's verdict. Nothing that a game or its generator wrote reaches it, other than as pixels.

use crate::measure::{percentage, rounded};
use crate::record::{Cost, Grade, Judged, Shot, Verdict};
use crate::task::Task;
use anyhow::{Result, bail};
use opengame_model::{Image, Message, Model, Request, ToolCall, ToolSpec, Usage};
use opengame_playtest::{BadSteps, Outing};
use serde::Deserialize;
use serde_json::json;
use std::time::Instant;
use tokio_util::sync::CancellationToken;

const PLAY_ROUNDS: usize = 3;
/// One for the verdict, and one to correct it.
const MOST_CALLS: usize = PLAY_ROUNDS + 2;
const MORE_PICTURES: usize = 14;
const PLAY_SECONDS: u32 = 120;
const TOP_RATING: u32 = 4;

/// Plays steps from the start, within this many seconds and pictures.
pub type Play<'a> = &'a dyn Fn(&str, u32, usize) -> Result<Outing>;

pub struct Hearing<'a> {
    pub judge: &'a dyn Model,
    pub task: &'a Task,
    pub play: Play<'a>,
    pub cancel: CancellationToken,
    /// Those of the automatic play at first. The judge's own are added.
    pub pictures: Vec<(Shot, Vec<u8>)>,
}

#[derive(Deserialize)]
struct Ruling {
    requirements: Vec<Verdict>,
    clarity: u32,
    coherence: u32,
    feedback: u32,
}

impl Hearing<'_> {
    pub fn hold(&mut self) -> Result<Judged> {
        let (began, given) = (Instant::now(), self.pictures.len());
        let mut request = self.opening();
        let mut usage = Usage::default();
        for call in 0..MOST_CALLS {
            let reply = self.judge.complete(&request)?;
            usage += reply.usage;
            request.messages.push(Message::Assistant(reply.clone()));
            let seen = self.pictures.len();
            for ToolCall { id, name, arguments } in reply.calls {
                let text = match name.as_str() {
                    "verdict" => match Ruling::read(&arguments, self.task, seen) {
                        Ok(ruling) => {
                            let cost = Cost { usage: Some(usage), seconds: began.elapsed().as_secs_f64() };
                            return Ok(self.judged(ruling, given, cost));
                        }
                        Err(fault) => format!("The verdict was not accepted: {fault}."),
                    },
                    "play" if call < PLAY_ROUNDS => {
                        let left = given + MORE_PICTURES - self.pictures.len();
                        self.play_more(arguments["steps"].as_str().unwrap_or_default(), left)?
                    }
                    _ => "Only `verdict` can be called now.".into(),
                };
                request.messages.push(Message::ToolResult { call_id: id, text });
            }
            let left = given + MORE_PICTURES - self.pictures.len();
            let next = match PLAY_ROUNDS.saturating_sub(call + 1) {
                rounds if rounds == 0 || left == 0 => "Call `verdict` now.".into(),
                rounds => {
                    format!("Call `verdict`, or `play`: {rounds} replies with plays and {left} pictures are left.")
                }
            };
            request.messages.push(self.showing(seen, "", &next));
        }
        bail!("the judge gave no usable verdict in {MOST_CALLS} calls")
    }

    fn opening(&self) -> Request {
        let system = include_str!("../prompts/judge.md")
            .replace("{{rounds}}", &PLAY_ROUNDS.to_string())
            .replace("{{pictures}}", &MORE_PICTURES.to_string())
            .replace("{{seconds}}", &PLAY_SECONDS.to_string());
        let requirements = (1..).zip(&self.task.requirements).map(|(number, it)| format!("{number}. {}\n", it.text));
        let requirements: String = requirements.collect();
        let brief =
            format!("# The request\n\n{}\n\n# Requirements\n\n{requirements}\n# The bot's play\n\n", self.task.prompt);
        let messages = vec![self.showing(0, &brief, "Call `play` or `verdict`.")];
        Request { phase: "judge".into(), system, messages, tools: tools(), cancel: self.cancel.clone() }
    }

    /// The pictures from one index on, each with the steps that led to it from the one before.
    fn showing(&self, from: usize, before: &str, after: &str) -> Message {
        let pictures = &self.pictures[from..];
        let captions = (from + 1..).zip(pictures).map(|(number, (Shot { steps, seconds }, _))| {
            format!("Picture {number}, at {seconds:.1} s, after: {steps}\n")
        });
        let images = pictures.iter().map(|(_, jpeg)| Image { mime: "image/jpeg".into(), bytes: jpeg.clone() });
        Message::User { text: format!("{before}{}\n{after}", captions.collect::<String>()), images: images.collect() }
    }

    fn play_more(&mut self, steps: &str, pictures_left: usize) -> Result<String> {
        let outing = match (self.play)(steps, PLAY_SECONDS, pictures_left) {
            Err(error) if error.is::<BadSteps>() => return Ok(format!("Nothing was played. {error}")),
            other => other?,
        };
        let numbers: Vec<_> = (self.pictures.len() + 1..).take(outing.pictures.len()).collect();
        // An error's message is the game's own text, so it is left out.
        let has_failed = outing.halted || outing.pictures.iter().any(|picture| picture.after_throw);
        self.pictures.extend(outing.pictures.into_iter().map(|picture| (Shot::from(&picture), picture.jpeg)));
        Ok(format!(
            "This play took the pictures {numbers:?}.{}",
            if has_failed { " The game hit an error." } else { "" }
        ))
    }

    fn judged(&self, ruling: Ruling, given: usize, cost: Cost) -> Judged {
        let weights = self.task.requirements.iter().map(|requirement| f64::from(requirement.weight));
        let earned = weights.clone().zip(&ruling.requirements).map(|(weight, it)| match it.verdict {
            Grade::Met => weight,
            Grade::Partly => weight / 2.0,
            Grade::Unmet => 0.0,
        });
        Judged {
            judge: self.judge.name(),
            look: percentage(ruling.ratings().into_iter().map(|rating| f64::from(rating) / f64::from(TOP_RATING))),
            intent: rounded(100.0 * earned.sum::<f64>() / weights.sum::<f64>()),
            verdicts: ruling.requirements,
            shots: self.pictures[given..].iter().map(|(shot, _)| shot.clone()).collect(),
            cost,
        }
    }
}

impl Ruling {
    fn read(arguments: &serde_json::Value, task: &Task, pictures_seen: usize) -> Result<Self, String> {
        let ruling = Self::deserialize(arguments).map_err(|error| error.to_string())?;
        let is_shown =
            |it: &Verdict| !it.pictures.is_empty() && it.pictures.iter().all(|n| (1..=pictures_seen).contains(n));
        if ruling.requirements.len() != task.requirements.len() {
            Err(format!("it needs exactly {} requirements, in order", task.requirements.len()))
        } else if let Some(index) =
            ruling.requirements.iter().position(|it| it.verdict != Grade::Unmet && !is_shown(it))
        {
            Err(format!("requirement {} must cite pictures that you have seen", index + 1))
        } else if ruling.ratings().iter().any(|rating| *rating > TOP_RATING) {
            Err(format!("a rating is from 0 to {TOP_RATING}"))
        } else {
            Ok(ruling)
        }
    }

    fn ratings(&self) -> [u32; 3] {
        [self.clarity, self.coherence, self.feedback]
    }
}

fn tools() -> Vec<ToolSpec> {
    let object = |properties: serde_json::Value| {
        let required: Vec<_> = properties.as_object().into_iter().flat_map(|fields| fields.keys().cloned()).collect();
        json!({"type": "object", "properties": properties, "required": required})
    };
    let rating = json!({"type": "integer", "minimum": 0, "maximum": TOP_RATING});
    let verdict = object(json!({
        "why": {"type": "string"},
        "pictures": {"type": "array", "items": {"type": "integer"}},
        "verdict": {"type": "string", "enum": ["met", "partly", "unmet"]},
    }));
    let ruling = json!({
        "requirements": {"type": "array", "items": verdict}, "clarity": rating, "coherence": rating, "feedback": rating,
    });
    let tool = |name: &str, description: &str, properties| ToolSpec {
        name: name.into(),
        description: description.into(),
        schema: object(properties),
    };
    vec![
        tool(
            "play",
            "Plays steps from the loading of the page, and shows pictures.",
            json!({"steps": {"type": "string"}}),
        ),
        tool("verdict", "Gives the verdict, and ends the judgement.", ruling),
    ]
}
