//! Plays a game and takes the scores that need no judge.

use crate::health;
use crate::pixels::Frame;
use crate::record::{Played, Shot};
use anyhow::Result;
use opengame_playtest::{NoGame, Playtester};
use std::path::Path;
use std::time::Instant;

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

/// The mean of shares from 0 to 1.
pub fn percentage(shares: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = shares.fold((0.0, 0_u32), |(sum, count), share| (sum + share, count + 1));
    rounded(100.0 * sum / f64::from(count.max(1)))
}

/// To two places, which a file gives back exactly, however often it is read and written.
pub fn rounded(score: f64) -> f64 {
    (score * 100.0).round() / 100.0
}
