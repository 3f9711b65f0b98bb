//! Plays a game and takes the scores that need no judge.

use crate::health;
use crate::pixels::Frame;
use crate::record::{Played, Shot};
use anyhow::{Result, bail, ensure};
use opengame_playtest::{NoGame, Outing, Playtester};
use std::path::Path;
use std::time::{Duration, Instant};

/// With the JPEG of each of its shots. An `Err` is never the game's fault.
pub fn measure(playtester: &Playtester, game: &Path) -> Result<(Played, Vec<Vec<u8>>)> {
    let began = Instant::now();
    let outing = match playtester.look_around(game) {
        Err(error) if error.is::<NoGame>() => {
            let invalid = Some("There is no index.html to serve.".into());
            return Ok((Played { invalid, ..Played::default() }, Vec::new()));
        }
        other => other?,
    };
    ensure_fair(&outing)?;
    let frames = outing.pictures.iter().map(|picture| Frame::decode(&picture.jpeg)).collect::<Result<Vec<_>>>()?;
    // The first picture is of the title, which need be neither rich nor moving.
    let in_play = frames.get(1..).unwrap_or_default();
    let played = Played {
        invalid: health::why_invalid(&outing, &frames),
        faults: health::faults(&outing, &frames),
        entropy: percentage(in_play.iter().map(Frame::entropy)),
        motion: percentage(in_play.windows(2).map(|pair| pair[1].motion_since(&pair[0]))),
        shots: outing.pictures.iter().map(Shot::from).collect(),
        browser: playtester.browser_version().into(),
        seconds: began.elapsed().as_secs_f64(),
    };
    Ok((played, outing.pictures.into_iter().map(|picture| picture.jpeg).collect()))
}

/// Refuses a play that failed for a reason of ours.
pub fn ensure_fair(outing: &Outing) -> Result<()> {
    for finding in &outing.findings {
        match finding.rule.as_str() {
            "missing-engine" if finding.message.contains("the registry at") => bail!("{}", finding.message),
            "too-slow" => ensure!(has_processor_time(), "the machine was too busy to play the game"),
            _ => {}
        }
    }
    Ok(())
}

/// Whether a thread that only watches the clock is left running for a quarter of the time.
fn has_processor_time() -> bool {
    const TRIAL: Duration = Duration::from_secs(1);
    let began = Instant::now();
    let (mut last, mut running) = (began, Duration::ZERO);
    while last - began < TRIAL {
        let before = std::mem::replace(&mut last, Instant::now());
        running += Some(last - before).filter(|gap| *gap < Duration::from_micros(200)).unwrap_or_default();
    }
    running > (last - began) / 4
}

/// The mean of shares from 0 to 1.
pub fn percentage(shares: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = shares.fold((0.0, 0_u32), |(sum, count), share| (sum + share, count + 1));
    rounded(100.0 * sum / f64::from(count.max(1)))
}

/// To two places, which a file gives back exactly, however often it is read and written.
pub fn rounded(score: f64) -> f64 {
    (score * 100.0).round() / 100.0
}
