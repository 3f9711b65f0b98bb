//! One system against another, task by task.

use super::statistics::Estimate;
use super::summary::{Summary, task_means};
use crate::Scores;
use anyhow::{Result, ensure};
use opengame_files::BadInput;
use serde::Serialize;
use std::collections::BTreeSet;

#[derive(Debug, Serialize)]
pub struct Comparison {
    pub name: String,
    pub baseline: String,
    /// How many both have played. No other counts.
    pub tasks: usize,
    /// Positive where it beats the baseline. Scores by different judges are not compared.
    pub differences: Scores<Estimate>,
    pub tallies: Scores<Tally>,
}

/// Numbers of tasks.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Tally {
    pub better: usize,
    pub same: usize,
    pub worse: usize,
}

impl Comparison {
    pub fn of(system: &Summary, baseline: &Summary) -> Result<Self> {
        let played = |of: &'_ Summary| -> BTreeSet<String> {
            of.runs.iter().filter(|row| row.record.played.is_some()).map(|row| row.run.task.clone()).collect()
        };
        let mut shared = &played(system) & &played(baseline);
        shared.retain(|id| system.results.task(id) == baseline.results.task(id));
        let (name, other) = (system.name.clone(), baseline.name.clone());
        ensure!(!shared.is_empty(), BadInput(format!("{name} and {other} have played no task in common")));

        let [ours, theirs] = [system, baseline]
            .map(|of| of.runs.iter().filter(|row| shared.contains(&row.run.task)).collect::<Vec<_>>());
        let has_one_judge = system.judges.len() == 1 && system.judges == baseline.judges;
        let gaps = |score: usize| -> Option<Vec<f64>> {
            let (ours, theirs) = (task_means(&ours, score)?, task_means(&theirs, score)?);
            let gaps = ours.values().zip(theirs.values()).map(|(ours, theirs)| ours - theirs);
            (has_one_judge || !Scores::NEED_A_JUDGE.contains(&score)).then(|| gaps.collect())
        };
        let tally = |gaps: Vec<f64>| {
            let count = |sign: f64| gaps.iter().filter(|gap| *gap * sign > 0.005).count();
            Tally { better: count(1.0), same: gaps.len() - count(1.0) - count(-1.0), worse: count(-1.0) }
        };
        Ok(Self {
            name,
            baseline: other,
            tasks: shared.len(),
            differences: Scores::from_fn(|score| Estimate::of(&gaps(score)?)),
            tallies: Scores::from_fn(|score| gaps(score).map(tally)),
        })
    }
}
