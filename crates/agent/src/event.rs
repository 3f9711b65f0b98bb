//! One stream of events feeds the terminal and the run's log.

use opengame_model::{Message, ToolSpec, Usage};
use serde::{Deserialize, Serialize};

pub type Listener<'a> = &'a (dyn Fn(&Event) + Sync);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Classify,
    Scaffold,
    Design,
    Assets,
    Implement,
    Verify,
    Repair,
    Review,
    Deliver,
    Learn,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    /// A step has ended, or has something to report.
    Step { phase: Phase, text: String },
    /// What is going on now.
    Working { phase: Phase, text: String },
    /// A conversation with the model begins.
    System { phase: Phase, text: String, tools: Vec<ToolSpec> },
    /// Without its images.
    Said { phase: Phase, message: Message },
    /// The run's total so far.
    Spent { usage: Usage },
    /// The job is over. `proven` means that the game ran with no error, every level won and every requirement met.
    End { proven: bool },
}
