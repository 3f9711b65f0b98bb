//! Judges a running evaluation by the processor time of the page's thread, which a busy machine does not stretch.

use crate::connection::PATIENCE_POLLS;

const HANG_SECONDS: f64 = 4.0;
/// A game that stays slower than this for this long could not be played by a person either.
const FEWEST_FRAMES_A_SECOND: f64 = 10.0;
const SLOW_SECONDS: f64 = 15.0;
/// The most that one evaluation may use, however often it gives signs of life.
const MOST_SECONDS: f64 = 120.0;
/// A page that uses less than this in [`PATIENCE_POLLS`] is waiting for something that will not come.
const IDLE_SECONDS: f64 = 0.5;

#[derive(Debug, Clone, Copy, Default)]
pub struct Reading {
    pub busy_seconds: f64,
    pub beats: u64,
    /// How many frames the page had played at its last beat. `None` if it was doing other work, such as loading.
    pub frames: Option<u64>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Trouble {
    Hung,
    TooSlow,
    Idle,
}

pub struct Pace {
    first: Reading,
    at_last_beat: Reading,
    at_stretch_start: Reading,
    when_last_busy: Reading,
    idle_polls: u32,
}

impl Pace {
    pub fn from(first: Reading) -> Self {
        Self { first, at_last_beat: first, at_stretch_start: first, when_last_busy: first, idle_polls: 0 }
    }

    /// Takes one reading for each poll.
    pub fn judge(&mut self, now: Reading) -> Option<Trouble> {
        let since = |then: Reading| now.busy_seconds - then.busy_seconds;
        if now.beats != self.at_last_beat.beats {
            self.at_last_beat = now;
        }
        self.idle_polls += 1;
        if since(self.when_last_busy) > IDLE_SECONDS {
            (self.when_last_busy, self.idle_polls) = (now, 0);
        }
        let stretch = since(self.at_stretch_start);
        let frames = now.frames.zip(self.at_stretch_start.frames).and_then(|(now, then)| now.checked_sub(then));
        let is_slow = stretch > SLOW_SECONDS && frames.is_some_and(|it| (it as f64) < stretch * FEWEST_FRAMES_A_SECOND);
        if stretch > SLOW_SECONDS || frames.is_none() {
            self.at_stretch_start = now;
        }
        if since(self.at_last_beat) > HANG_SECONDS {
            Some(Trouble::Hung)
        } else if is_slow || since(self.first) > MOST_SECONDS {
            Some(Trouble::TooSlow)
        } else {
            (self.idle_polls > PATIENCE_POLLS).then_some(Trouble::Idle)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first trouble of a page that needs 100 s of processor time, and gets `share` of a core.
    fn trouble(share: f64, seconds_a_frame: f64, is_loading: bool) -> Option<Trouble> {
        let reading = |poll: u32| {
            let busy_seconds = f64::from(poll) * 0.25 * share;
            let frames = (busy_seconds / seconds_a_frame) as u64;
            Reading { busy_seconds, beats: frames, frames: (!is_loading).then_some(frames) }
        };
        let mut pace = Pace::from(reading(0));
        (1..).map(reading).take_while(|now| now.busy_seconds < 100.0).find_map(|now| pace.judge(now))
    }

    #[test]
    fn the_verdict_does_not_depend_on_the_load() {
        for share in [1.0, 0.2, 0.02] {
            assert_eq!(trouble(share, 0.05, false), None);
            assert_eq!(trouble(share, 0.2, false), Some(Trouble::TooSlow));
            assert_eq!(trouble(share, 0.2, true), None);
            assert_eq!(trouble(share, 5.0, false), Some(Trouble::Hung));
        }
    }

    #[test]
    fn a_page_that_only_waits_is_not_called_slow() {
        assert_eq!(trouble(0.001, 0.05, false), Some(Trouble::Idle));
    }
}
