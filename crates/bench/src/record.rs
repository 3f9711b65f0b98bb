//! What is known of one run, and the scores that follow from it.

use opengame_model::Usage;
use serde::{Deserialize, Serialize};
use std::fmt;

/// One task with one seed.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Run {
    pub task: String,
    pub seed: u32,
}

/// It is saved after each of its three stages, so that none is paid for twice.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub made: Made,
    pub played: Option<Played>,
    pub judged: Option<Judged>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Made {
    /// Why there is no game to play.
    pub failure: Option<String>,
    pub cost: Cost,
    /// How many `opengame` used.
    pub repair_rounds: Option<u32>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Cost {
    /// Absent where the calls, if any, are out of our sight.
    pub usage: Option<Usage>,
    pub seconds: f64,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Played {
    /// Why the run is not valid. All its scores are then 0.
    pub invalid: Option<String>,
    /// What cost it Build Health.
    pub faults: Vec<Fault>,
    /// From 0 to 100.
    pub entropy: f64,
    /// From 0 to 100.
    pub motion: f64,
    pub shots: Vec<Shot>,
    pub browser: String,
    pub seconds: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    pub points: f64,
    pub message: String,
}

/// A picture's caption. Its file is named by its number, and those of the judge's plays come last.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    /// The inputs since the picture before, in the same play.
    pub steps: String,
    pub seconds: f64,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Judged {
    pub judge: String,
    /// From 0 to 100.
    pub look: f64,
    /// From 0 to 100.
    pub intent: f64,
    /// One for each requirement, in order. None if the run is invalid.
    pub verdicts: Vec<Verdict>,
    pub shots: Vec<Shot>,
    pub cost: Cost,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub verdict: Grade,
    /// The numbers of the pictures that show it.
    #[serde(default)]
    pub pictures: Vec<usize>,
    #[serde(default)]
    pub why: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    Met,
    Partly,
    Unmet,
}

/// Each is from 0 to 100, and absent until the stage that measures it has run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Scores<T = f64> {
    /// 100 for a valid run, so that its mean is the percentage of them.
    pub valid: Option<T>,
    pub build_health: Option<T>,
    /// The half of Visual Usability that needs no judge.
    pub pixels: Option<T>,
    pub visual_usability: Option<T>,
    pub intent_alignment: Option<T>,
}

impl<T: Copy> Scores<T> {
    pub fn to_array(self) -> [Option<T>; 5] {
        [self.valid, self.build_health, self.pixels, self.visual_usability, self.intent_alignment]
    }

    pub fn from_fn(score: impl FnMut(usize) -> Option<T>) -> Self {
        let [valid, build_health, pixels, visual_usability, intent_alignment] = std::array::from_fn(score);
        Self { valid, build_health, pixels, visual_usability, intent_alignment }
    }
}

impl Scores {
    pub const NAMES: [&str; 5] = ["Valid %", "Build Health", "Pixels", "Visual Usability", "Intent Alignment"];
    /// By their places in the array.
    pub const NEED_A_JUDGE: [usize; 2] = [3, 4];
}

impl Record {
    pub fn scores(&self) -> Scores {
        let Some(played) = &self.played else { return Scores::default() };
        let if_valid = |score: f64| if played.invalid.is_none() { score } else { 0.0 };
        let lost: f64 = played.faults.iter().map(|fault| fault.points).sum();
        let pixels = (played.entropy + played.motion) / 2.0;
        Scores {
            valid: Some(if_valid(100.0)),
            build_health: Some(if_valid((100.0 - lost).max(0.0))),
            pixels: Some(if_valid(pixels)),
            visual_usability: self.judged.as_ref().map(|judged| if_valid((pixels + judged.look) / 2.0)),
            intent_alignment: self.judged.as_ref().map(|judged| if_valid(judged.intent)),
        }
    }

    /// In the order of their numbers.
    pub fn shots(&self) -> impl Iterator<Item = &Shot> {
        let played = self.played.iter().flat_map(|played| &played.shots);
        played.chain(self.judged.iter().flat_map(|judged| &judged.shots))
    }
}

impl From<&opengame_playtest::Picture> for Shot {
    fn from(picture: &opengame_playtest::Picture) -> Self {
        Self { steps: picture.steps.clone(), seconds: picture.seconds }
    }
}

impl std::iter::Sum for Cost {
    fn sum<Items: Iterator<Item = Self>>(items: Items) -> Self {
        items.fold(Self::default(), |sum, cost| Self {
            usage: [sum.usage, cost.usage].into_iter().flatten().reduce(|a, b| a + b),
            seconds: sum.seconds + cost.seconds,
        })
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Usage { calls, input_tokens, output_tokens }) = self.usage {
            write!(f, "{calls} calls, {input_tokens} input and {output_tokens} output tokens, ")?;
        }
        write!(f, "{:.0} s", self.seconds)
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, seed {}", self.task, self.seed)
    }
}
