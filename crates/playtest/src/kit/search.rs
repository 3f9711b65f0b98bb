//! Go-Explore: return to a promising situation by replaying the way there, then try inputs at random.
//!
//! Rounds have a fixed size and budgets count simulated work, so every machine reaches the same verdict.

use super::archive::{Aim, Archive};
use super::page::{Die, Rollout, Screen, Start};
use crate::crew::share;
use crate::steps::{Step, split_at_tick, ticks_in};
use crate::tab::Tab;
use anyhow::Result;
use fastrand::Rng;
use std::collections::BTreeMap;

/// What starting a level and weighing a move cost, in ticks.
const RESTART_WORK: u64 = 150;
const MOVE_WORK: u64 = 3;
const DICE: usize = 150;

#[derive(Debug, Clone, Copy)]
pub struct Budget {
    /// The most work without new progress.
    stalled: u64,
    /// Far into a level the replays use up the work, so a search is also owed this many tries.
    stalled_tries: usize,
    total: u64,
}

impl Budget {
    pub const FULL: Self = Self { stalled: 1_000_000, stalled_tries: 600, total: 6_000_000 };
    pub const SMALL: Self = Self { stalled: 40_000, stalled_tries: 0, total: 80_000 };
}

#[derive(Default)]
pub struct Searched {
    /// A run that ends as the search aimed to.
    pub found: Option<Vec<Step>>,
    /// Any run that ended in a loss.
    pub losing: Option<Vec<Step>>,
    pub furthest: Vec<Step>,
    pub crashed: bool,
    pub attempts: usize,
}

pub fn dice(count: usize, persistence: f32, rng: &mut Rng) -> Vec<Die> {
    let mut share = || f32::from(rng.u16(0..1000)) / 1000.0;
    (0..count).map(|_| (share() + share() / 1000.0, share(), share() < persistence)).collect()
}

/// `hint` is a run that nearly works, such as one from before an edit.
pub fn search(tabs: &mut [Tab<'_>], start: &Start, aim: Aim, mut budget: Budget, hint: &[Step]) -> Result<Searched> {
    let goal = if aim == Aim::Win { Screen::Won } else { Screen::Lost };
    let mut rng = Rng::with_seed(start.level as u64);
    let mut archive = Archive::new(aim);
    let mut searched = Searched::default();
    let (mut work, mut best) = (0, f64::NEG_INFINITY);
    let (mut work_at_best, mut tries_at_best) = (0, 0);
    let mut prefixes: Vec<_> = (0..4).map(|quarter| split_at_tick(hint, ticks_in(hint) * quarter / 4).0).collect();
    prefixes.extend((!hint.is_empty()).then(|| hint.to_vec()));
    let no_bias = BTreeMap::new();

    while searched.found.is_none()
        && work < budget.total
        && (work - work_at_best < budget.stalled || searched.attempts - tries_at_best < budget.stalled_tries)
    {
        let bias = archive.bias();
        let plan = |(turn, prefix): (usize, Vec<Step>)| Rollout {
            start,
            // The replay has been paid for, so a long one earns a longer try.
            patience: (ticks_in(&prefix) / 3).clamp(150, 900),
            prefix,
            dice: dice(DICE, [0.6, 0.3, 0.8, 0.0][turn % 4], &mut rng),
            bias: if turn % 4 == 3 { &no_bias } else { &bias },
            watch: false,
        };
        let rollouts: Vec<_> = prefixes.into_iter().enumerate().map(plan).collect();
        let round = share(tabs, &rollouts, |tab, rollout| tab.roll(rollout))?;
        // A level that throws as it starts ends every try in the same way.
        if round.iter().all(|rolled| rolled.screen == Screen::Crashed && rolled.ticks <= 1) {
            budget.total = 0;
        }
        for (rollout, rolled) in rollouts.iter().zip(round) {
            work += u64::from(rolled.ticks) + RESTART_WORK + MOVE_WORK * rolled.moves.len() as u64;
            let trace = archive.learn(&rollout.prefix, &rolled);
            let keep_shortest = |kept: &mut Option<Vec<Step>>| {
                if kept.as_ref().is_none_or(|kept| rolled.ticks < ticks_in(kept)) {
                    *kept = Some(split_at_tick(&trace, rolled.ticks).0);
                }
            };
            if rolled.screen == goal {
                keep_shortest(&mut searched.found);
            }
            if rolled.screen == Screen::Lost {
                keep_shortest(&mut searched.losing);
            }
            // There is something to mend first, and the crash may be what bars the way.
            if rolled.screen == Screen::Crashed && !searched.crashed {
                (searched.crashed, budget.total) = (true, budget.total.min(work + Budget::SMALL.stalled));
            }
        }
        searched.attempts += rollouts.len();
        if archive.best_merit() > best {
            (best, work_at_best, tries_at_best) = (archive.best_merit(), work, searched.attempts);
        }
        // Small rounds learn sooner; large ones keep more cores busy.
        prefixes = archive.pick((searched.attempts / 48 * 4).clamp(4, 16), &mut rng);
    }
    searched.furthest = archive.best_trace();
    Ok(searched)
}
