//! Keeps a browser for any number of plays, and replaces one that fails.

use crate::site::SlowDownload;
use crate::{Cancelled, Report, Stepped, foreign, kit, stepping};
use anyhow::{Result, anyhow, ensure};
use opengame_browser::{Browser, Stop};
use opengame_design::Design;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Instant;
use tokio_util::sync::CancellationToken;

/// The browser ends when this is dropped. An `Err` from it is never a fault of the game.
pub struct Playtester {
    browser: Mutex<Arc<Browser>>,
    version: String,
    cancellation: CancellationToken,
}

impl Playtester {
    pub fn start() -> Result<Self> {
        let browser = Browser::launch().or_else(|_| Browser::launch())?;
        let version = browser.version().to_owned();
        Ok(Self { browser: Mutex::new(Arc::new(browser)), version, cancellation: CancellationToken::new() })
    }

    /// Once the token is cancelled, a run or a step ends within a second, with [`Cancelled`].
    pub fn cancelled_by(self, cancellation: CancellationToken) -> Self {
        Self { cancellation, ..self }
    }

    pub fn browser_version(&self) -> &str {
        &self.version
    }

    /// With a design, `game` is a kit game that `opengame_build::check` has just bundled. Without, it is any
    /// static Phaser game, and nothing is written into it. Faults of the game are findings.
    pub fn run(&self, game: &Path, design: Option<&Design>, progress: &(dyn Fn(&str) + Sync)) -> Result<Report> {
        let began = Instant::now();
        let report = self.with_a_second_try(|browser| match design {
            Some(design) => kit::run(browser, game, design, progress),
            None => foreign::run(browser, game, progress),
        })?;
        Ok(Report { wall_seconds: began.elapsed().as_secs_f64(), ..report })
    }

    /// Plays `steps` from the loading of the page, and puts its screenshots in the folder `out`.
    pub fn step(&self, game: &Path, steps: &str, out: &Path) -> Result<Stepped> {
        self.with_a_second_try(|browser| stepping::run(browser, game, steps, out))
    }

    /// A play writes nothing until it is over, so one that the browser spoilt can begin again.
    pub(crate) fn with_a_second_try<T>(&self, play: impl Fn(&Browser) -> Result<T>) -> Result<T> {
        let mut is_second = false;
        loop {
            let browser = self.browser()?;
            let error = match play(&browser) {
                Ok(played) => return Ok(played),
                Err(error) => error,
            };
            ensure!(!self.cancellation.is_cancelled(), Cancelled);
            // A page's request for what the browser's other processes give fails in many ways once one has died.
            let stop = browser.ensure_sound().err().or_else(|| error.downcast_ref::<Stop>().cloned());
            match stop {
                Some(stop) if is_second => return Err(failed_twice(&stop)),
                None if is_second || !error.is::<SlowDownload>() => return Err(error),
                _ => is_second = true,
            }
        }
    }

    fn browser(&self) -> Result<Arc<Browser>> {
        let mut browser = self.browser.lock().expect("no holder panics");
        if browser.is_lost() {
            *browser = Arc::new(Browser::launch()?);
        }
        browser.cancel_with(self.cancellation.clone());
        Ok(browser.clone())
    }
}

fn failed_twice(stop: &Stop) -> anyhow::Error {
    anyhow!(
        "The game could not be played, because the browser failed twice: {stop}. Free some memory and try again, or \
         set OPENGAME_BROWSER to another browser."
    )
}
