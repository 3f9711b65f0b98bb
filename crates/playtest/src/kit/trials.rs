//! The ways of playing a level other than to win: doing nothing, wandering, pausing, restarting and losing.

use super::page::{RESULT_TICKS, Rollout, Screen, Start};
use super::search::dice;
use crate::steps::{Step, TICKS_PER_SECOND, split_at_tick, ticks_in};
use crate::tab::{Origin, Tab};
use anyhow::Result;
use fastrand::Rng;
use opengame_finding::Finding;
use serde_json::Value;
use std::collections::BTreeMap;

const IDLE_TICKS: u32 = 90 * TICKS_PER_SECOND;
const OPENING_TICKS: u32 = 90;
const NOTHING_WINS: &str =
    "Make the win need something that the player does, or declare the exception \"wins-itself\".";

pub enum Trial {
    Idle,
    /// From this many quarters of the way through the level.
    Wander(u32),
    Interrupt,
    /// The player is put against each kind of entity.
    Meet,
    Repeat(Vec<Step>),
}

impl Trial {
    /// Longest first, so that the cores finish together.
    pub const USUAL: [Self; 7] =
        [Self::Idle, Self::Wander(0), Self::Wander(3), Self::Wander(2), Self::Wander(1), Self::Interrupt, Self::Meet];

    /// `route` is the winning run, or the one that came furthest. Returns the inputs if they lost the level.
    pub fn run(&self, tab: &mut Tab<'_>, start: &Start, route: &[Step]) -> Result<Option<Vec<Step>>> {
        let loss = match self {
            Self::Idle => idle(tab, start, route),
            Self::Wander(quarters) => wander(tab, start, route, *quarters),
            Self::Interrupt => interrupt(tab, start, route).map(|()| None),
            Self::Meet => {
                tab.origin = Origin::Arranged;
                return tab.call_optional::<()>("meetEveryKind", start).map(|_| None);
            }
            Self::Repeat(steps) => {
                let standing = tab.play_from(start, steps)?;
                Ok((standing.screen == Screen::Lost).then(|| split_at_tick(steps, standing.ticks).0))
            }
        }?;
        super::screen::examine(tab)?;
        Ok(loss)
    }
}

fn idle(tab: &mut Tab<'_>, start: &Start, route: &[Step]) -> Result<Option<Vec<Step>>> {
    let standing = tab.play_from(start, &[Step::wait(IDLE_TICKS.max(ticks_in(route) + 10 * TICKS_PER_SECOND))])?;
    if standing.screen == Screen::Won {
        let (id, seconds) = (tab.rig.level_id(start.level).unwrap_or_default(), standing.ticks / TICKS_PER_SECOND);
        tab.report(Finding::warning(
            "wins-itself",
            format!("Level \"{id}\" is won after {seconds} s with no input at all. {NOTHING_WINS}"),
        ));
    }
    Ok((standing.screen == Screen::Lost).then(|| vec![Step::wait(standing.ticks.max(1))]))
}

/// Keeps to each input for a long time, which takes a player to edges and into things.
fn wander(tab: &mut Tab<'_>, start: &Start, route: &[Step], quarters: u32) -> Result<Option<Vec<Step>>> {
    let mut rng = Rng::with_seed(u64::from(quarters) << 32 | start.level as u64);
    let (stretches, longest) = if quarters == 0 { (30, 8) } else { (10, 5) };
    let dice = dice(stretches, 0.0, &mut rng).into_iter().flat_map(|die| vec![die; rng.usize(1..=longest)]).collect();
    let prefix = split_at_tick(route, ticks_in(route) * quarters / 4).0;
    let rollout = Rollout { start, prefix, dice, bias: &BTreeMap::new(), patience: u32::MAX, watch: true };
    let rolled = tab.roll(&rollout)?;
    let steps = rollout.prefix.into_iter().chain(rolled.moves.into_iter().flat_map(|moved| moved.steps));
    Ok((rolled.screen == Screen::Lost).then(|| steps.collect()))
}

/// A pause must stop everything, and a restart must forget everything.
fn interrupt(tab: &mut Tab<'_>, start: &Start, route: &[Step]) -> Result<()> {
    let (opening, rest) = split_at_tick(route, OPENING_TICKS.min(ticks_in(route) / 2));
    let opening = [opening, vec![Step::wait(10)]].concat();
    if tab.play_from(start, &opening)?.screen != Screen::Playing {
        return Ok(());
    }
    let first: Value = tab.call("state", ())?;
    let escape = [Step::hold("Escape", 1), Step::wait(15)];
    if tab.play_through(&escape)?.screen == Screen::Paused {
        let paused: Value = tab.call("state", ())?;
        tab.play_through(&[Step::wait(3 * TICKS_PER_SECOND)])?;
        if let Some(field) = difference(&paused, &tab.call("state", ())?) {
            let message =
                format!("{field} changes while the game is paused. Change state only in onTick, after() and every().");
            tab.report(Finding::warning("runs-while-paused", message));
            return Ok(());
        }
        tab.play_through(&escape)?;
    }
    tab.play_on(&split_at_tick(&rest, 4 * TICKS_PER_SECOND).0)?;

    if tab.play_from(start, &opening)?.screen != Screen::Crashed
        && let Some(field) = difference(&first, &tab.call("state", ())?)
    {
        let message = format!(
            "{field} differs when the level is started again and given the same inputs. Keep state in the level's own \
             fields or the store, not in module variables, and do not read the real time."
        );
        let finding =
            Finding { level: tab.rig.level_id(start.level), ..Finding::warning("state-survives-restart", message) };
        tab.rig.log.add_traced(String::new(), finding, None);
    }
    Ok(())
}

/// Loses, takes the picture, and tries again as a player would.
pub fn lose_and_retry(tab: &mut Tab<'_>, start: &Start, losing_run: &[Step]) -> Result<()> {
    if tab.play_from(start, losing_run)?.screen == Screen::Lost {
        tab.play_through(&[Step::wait(RESULT_TICKS)])?;
        tab.keep_picture("Lost")?;
        tab.play_through(&[Step::hold("Enter", 1)])?;
        tab.play_on(&split_at_tick(losing_run, 10 * TICKS_PER_SECOND).0)?;
    }
    Ok(())
}

/// The path of the first field in which two states differ.
fn difference(before: &Value, after: &Value) -> Option<String> {
    let within = |name: String, before: &Value, after: &Value| {
        difference(before, after).map(|inner| if inner.is_empty() { name } else { format!("{name}.{inner}") })
    };
    let inner = match (before, after) {
        _ if before == after => return None,
        (Value::Object(fields), _) => fields.iter().find_map(|(name, value)| within(name.clone(), value, &after[name])),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            (old.iter().zip(new).enumerate()).find_map(|(index, (old, new))| {
                within(old["kind"].as_str().map_or(index.to_string(), Into::into), old, new)
            })
        }
        _ => None,
    };
    Some(inner.unwrap_or_default())
}
