//! Replies saved as JSON lines, by phase and index. Requests are not saved, so rewording a prompt keeps a recording valid.

use crate::{Model, ModelError, Models, Reply, Request, Usage};
use opengame_files::{read_bytes, read_text};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

const VERSION: u64 = 1;
/// Ten times what a run's usual limit on tokens allows.
const MOST_BYTES: u64 = 64 << 20;

#[derive(Serialize, Deserialize)]
struct Line {
    version: u64,
    phase: String,
    index: usize,
    #[serde(default)]
    model: String,
    /// The names of the tools that were on offer.
    #[serde(default)]
    tools: Vec<String>,
    #[serde(flatten)]
    answer: Answer,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Answer {
    Reply(Reply),
    /// Only those that a caller works around, since they shape the rest of the run.
    Error(ModelError),
}

struct Tape {
    path: PathBuf,
    unplayed: BTreeMap<(String, usize), Line>,
    played: HashMap<String, usize>,
}

impl Tape {
    fn parse(path: &Path, text: &str) -> Result<Self, ModelError> {
        let mut unplayed = BTreeMap::new();
        for (text, number) in text.lines().zip(1..).filter(|(text, _)| !text.trim().is_empty()) {
            let wrong =
                |cause: String| ModelError::Configuration(format!("{}, line {number}: {cause}", path.display()));
            let value: serde_json::Value = serde_json::from_str(text).map_err(|_| wrong("this is not JSON".into()))?;
            if value["version"] != VERSION {
                return Err(wrong(format!("the version is {}, and only {VERSION} can be read", value["version"])));
            }
            let line: Line = serde_json::from_value(value).map_err(|error| wrong(error.to_string()))?;
            if unplayed.insert((line.phase.clone(), line.index), line).is_some() {
                return Err(wrong("an earlier line has the same phase and index".into()));
            }
        }
        Ok(Self { path: path.into(), unplayed, played: HashMap::new() })
    }

    fn next_index(&mut self, phase: &str) -> &mut usize {
        self.played.entry(phase.to_owned()).or_default()
    }

    fn play(&mut self, request: &Request) -> Option<Result<Reply, ModelError>> {
        let place = (request.phase.clone(), *self.next_index(&request.phase));
        let line = self.unplayed.get(&place)?;
        let is_gone = |name: &String| line.tools.contains(name) && !request.tools.iter().any(|tool| tool.name == *name);
        let answer = match &line.answer {
            Answer::Reply(reply) => match reply.calls.iter().find(|call| is_gone(&call.name)) {
                Some(call) => {
                    return Some(Err(self.misfit(&place, &format!("calls {}, which is no longer offered", call.name))));
                }
                None => Ok(reply.clone()),
            },
            Answer::Error(error) => Err(error.clone()),
        };
        self.unplayed.remove(&place);
        *self.next_index(&request.phase) += 1;
        Some(answer)
    }

    fn misfit(&self, (phase, index): &(String, usize), fault: &str) -> ModelError {
        let path = self.path.display();
        ModelError::Failed(format!(
            "the recording {path} no longer fits this run: reply {index} of phase `{phase}` {fault}"
        ))
    }
}

/// Answers from a recording alone.
pub struct Replay(Mutex<Tape>);

impl Replay {
    pub fn open(path: &Path) -> Result<Self, ModelError> {
        let text = read_text(path, MOST_BYTES).map_err(|error| unreadable(path, error))?;
        Ok(Self(Mutex::new(Tape::parse(path, &text)?)))
    }

    /// What the replies that are not yet played had cost.
    pub fn usage(&self) -> Usage {
        let add = |sum, line: &Line| if let Answer::Reply(reply) = &line.answer { sum + reply.usage } else { sum };
        self.0.lock().expect("no panic holds it").unplayed.values().fold(Usage::default(), add)
    }

    /// The phase and index of each reply that the run has not asked for.
    pub fn unplayed(&self) -> Vec<(String, usize)> {
        self.0.lock().expect("no panic holds it").unplayed.keys().cloned().collect()
    }
}

impl Model for Replay {
    fn name(&self) -> String {
        "replay".into()
    }

    fn complete(&self, request: &Request) -> Result<Reply, ModelError> {
        let mut tape = self.0.lock().expect("no panic holds it");
        tape.play(request).unwrap_or_else(|| {
            let place = (request.phase.clone(), *tape.next_index(&request.phase));
            Err(tape.misfit(&place, "was asked for, but never recorded"))
        })
    }
}

/// Saves a model's replies. It first serves those that the file already holds, so a run resumes without paying again.
pub struct Recorder {
    model: Arc<dyn Model>,
    shared: Arc<Mutex<(Tape, File)>>,
}

impl Recorder {
    pub fn open(path: &Path, model: Arc<dyn Model>) -> Result<Self, ModelError> {
        let open = || -> std::io::Result<_> {
            fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))?;
            File::options().create(true).append(true).open(path)
        };
        let mut file = open().map_err(|error| unwritable(path, error))?;
        let bytes = read_bytes(path, MOST_BYTES).map_err(|error| unreadable(path, error))?;
        let last_line = bytes.rsplit(|byte| *byte == b'\n').next().unwrap_or_default();
        // A crash can leave half a line.
        let is_torn = last_line.starts_with(b"{") && serde_json::from_slice::<serde_json::Value>(last_line).is_err();
        let kept = bytes.len() - if is_torn { last_line.len() } else { 0 };
        let tape = Tape::parse(path, &String::from_utf8_lossy(&bytes[..kept]))?;
        let mended = match (is_torn, last_line.is_empty()) {
            (true, _) => File::options().write(true).open(path).and_then(|file| file.set_len(kept as u64)),
            (false, false) => file.write_all(b"\n"),
            (false, true) => Ok(()),
        };
        mended.map_err(|error| unwritable(path, error))?;
        Ok(Self { model, shared: Arc::new(Mutex::new((tape, file))) })
    }
}

impl Models {
    /// Both models behind [`Recorder`]s that share one file.
    pub fn recorded(self, path: &Path) -> Result<Self, ModelError> {
        let main = Recorder::open(path, self.main)?;
        let reasoning = Recorder { model: self.reasoning, shared: main.shared.clone() };
        Ok(Self { main: Arc::new(main), reasoning: Arc::new(reasoning) })
    }
}

impl Model for Recorder {
    fn name(&self) -> String {
        self.model.name()
    }

    fn complete(&self, request: &Request) -> Result<Reply, ModelError> {
        if let Some(recorded) = self.shared.lock().expect("no panic holds it").0.play(request) {
            return recorded;
        }
        let result = self.model.complete(request);
        let answer = match result.clone() {
            Ok(reply) => Answer::Reply(reply),
            Err(error @ (ModelError::ContextTooLong(_) | ModelError::NoVision(_))) => Answer::Error(error),
            Err(error) => return Err(error),
        };
        let (tape, file) = &mut *self.shared.lock().expect("no panic holds it");
        let (phase, index) = (request.phase.clone(), *tape.next_index(&request.phase));
        let tools = request.tools.iter().map(|tool| tool.name.clone()).collect();
        let line = Line { version: VERSION, phase, index, model: self.name(), tools, answer };
        let text = serde_json::to_string(&line).expect("a line is plain data") + "\n";
        file.write_all(text.as_bytes()).map_err(|error| unwritable(&tape.path, error))?;
        *tape.next_index(&request.phase) += 1;
        result
    }
}

fn unreadable(path: &Path, error: impl std::fmt::Display) -> ModelError {
    ModelError::Configuration(format!("cannot read the recording {}: {error}", path.display()))
}

fn unwritable(path: &Path, error: std::io::Error) -> ModelError {
    ModelError::Failed(format!("cannot write the recording {}: {error}", path.display()))
}
