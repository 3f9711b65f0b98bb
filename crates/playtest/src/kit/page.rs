//! The driver's commands for a game made with the kit. `driver/kit.ts` is their other side.

use crate::rig::Rig;
use crate::steps::{self, Step};
use crate::tab::{Halted, Origin, Settings, Tab};
use anyhow::{Result, bail};
use opengame_finding::Finding;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeMap;

const PROTOCOL: u32 = 1;
/// A result is shown in full after this long.
pub const RESULT_TICKS: u32 = 45;

/// A level, as a player arrives at it.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Start {
    pub level: usize,
    /// `None` is the design's first values.
    pub store: Option<Value>,
    /// The steps from the loading of the page to here.
    #[serde(skip)]
    pub lead_in: String,
}

impl Start {
    /// The first level, or one whose predecessor has not been won.
    pub fn afresh(level: usize) -> Self {
        let lead_in = if level == 0 { "Enter:1".to_owned() } else { format!("level={}", level + 1) };
        Self { level, store: None, lead_in }
    }

    pub fn next(&self, winning_run: &[Step], store: Value) -> Self {
        let lead_in = format!("{} wait:{RESULT_TICKS} Enter:1", self.inputs(winning_run));
        Self { level: self.level + 1, store: Some(store), lead_in }
    }

    /// A run, as `opengame step` takes it.
    pub fn inputs(&self, run: &[Step]) -> String {
        format!("{} {}", self.lead_in, steps::write(run)).trim_end().to_owned()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Screen {
    Loading,
    Title,
    Playing,
    Paused,
    Won,
    Lost,
    Ending,
    Crashed,
}

#[derive(Debug, Clone, Copy, Deserialize)]
pub struct Standing {
    pub screen: Screen,
    pub level: usize,
    pub ticks: u32,
}

#[derive(Deserialize)]
pub struct Rehearsal {
    pub screen: Screen,
    pub ticks: u32,
    /// The best tick for a picture.
    pub liveliest: u32,
}

/// Which choice to take and for how long, both from 0 up to 1, and whether to take again one that has just helped.
pub type Die = (f32, f32, bool);

#[derive(Serialize)]
pub struct Rollout<'a> {
    pub start: &'a Start,
    pub prefix: Vec<Step>,
    pub dice: Vec<Die>,
    pub bias: &'a BTreeMap<String, f32>,
    pub patience: u32,
    pub watch: bool,
}

#[derive(Debug, Deserialize)]
pub struct Rolled {
    pub screen: Screen,
    pub ticks: u32,
    /// The first is where the prefix ends, and has no steps.
    pub moves: Vec<Move>,
}

#[derive(Debug, Deserialize)]
pub struct Move {
    pub choice: String,
    pub steps: Vec<Step>,
    pub cell: String,
    pub progress: f64,
}

#[derive(Deserialize)]
pub struct Flight {
    pub screen: Screen,
    pub steps: Vec<Step>,
}

impl<'a> Tab<'a> {
    /// A page of the game at its title screen.
    pub fn open_kit(rig: &'a Rig<'a>, file: &str) -> Result<Self> {
        let tab = Tab::open(rig, file, Settings::default())?;
        let boot = tab.boot()?;
        if let Some(other) = boot.protocol.filter(|protocol| *protocol != PROTOCOL) {
            bail!("the game's kit speaks protocol {other}, and this opengame speaks {PROTOCOL}");
        }
        if boot.started && boot.protocol.is_some() {
            return Ok(tab);
        }
        if !rig.log.any(Finding::is_error) {
            let message = "The game never reached its title screen. src/main.ts must call startGame.";
            rig.log.add(Finding::error("no-start", message).in_file("src/main.ts"));
        }
        bail!(Halted)
    }

    /// Starts a level and plays until the steps or the level end.
    pub fn play_from(&mut self, start: &Start, steps: &[Step]) -> Result<Standing> {
        self.origin = Origin::Level(start.lead_in.clone());
        self.call("play", json!({ "start": start, "steps": steps, "stopAtEnd": true }))
    }

    /// Goes on until the steps or the level end.
    pub fn play_on(&self, steps: &[Step]) -> Result<Standing> {
        self.call("play", json!({ "start": null, "steps": steps, "stopAtEnd": true }))
    }

    /// Goes on through whatever screens come.
    pub fn play_through(&self, steps: &[Step]) -> Result<Standing> {
        self.call("play", json!({ "start": null, "steps": steps, "stopAtEnd": false }))
    }

    pub fn rehearse(&mut self, start: &Start, run: &[Step]) -> Result<Rehearsal> {
        self.origin = Origin::Level(start.lead_in.clone());
        self.call("rehearse", json!({ "start": start, "steps": run }))
    }

    pub fn roll(&mut self, rollout: &Rollout<'_>) -> Result<Rolled> {
        self.origin = Origin::Level(rollout.start.lead_in.clone());
        self.call("rollout", rollout)
    }

    /// `None` if the game has no pilot.
    pub fn fly(&mut self, start: &Start, most_ticks: u32) -> Result<Option<Flight>> {
        self.origin = Origin::Level(start.lead_in.clone());
        self.call_optional("pilot", json!({ "start": start, "mostTicks": most_ticks }))
    }

    pub fn keep_picture(&self, label: &str) -> Result<String> {
        Ok(self.rig.keep_picture(label, || self.picture())?.display().to_string())
    }
}
