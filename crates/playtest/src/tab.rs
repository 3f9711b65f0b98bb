//! One page with the driver in it. What the page sights, and any failure of its own making, becomes a finding.

use crate::driver::SCRIPT_NAME;
use crate::locate::frames_in;
use crate::rig::Rig;
use crate::site::url_of;
use crate::steps::{self, Step};
use anyhow::{Context, Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use opengame_browser::{Frame, Page, PageOptions, Stop};
use opengame_design::SCREEN;
use opengame_finding::{Finding, Severity};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::sync::atomic::Ordering;

const OUT_OF_MEMORY: &str =
    "The game used more memory than a browser tab has. Look for a list or a loop that grows without end.";

/// The page can go no further, and the log says why.
#[derive(Debug, thiserror::Error)]
#[error("the game stopped the playtest")]
pub struct Halted;

/// Turns the end of a page into an ordinary result, and leaves our own failures as errors.
pub fn unless_halted<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.is::<Halted>() => Ok(None),
        other => other.map(Some),
    }
}

#[derive(Debug, Clone, Copy, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    pub deny_storage: bool,
}

/// How a player would come to where the page's journal of inputs begins.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Origin {
    /// These steps from the loading of the page.
    Steps(String),
    /// These steps, which end as a level starts.
    Level(String),
    /// Inputs alone do not lead here.
    Arranged,
}

#[derive(Deserialize)]
pub struct Boot {
    pub started: bool,
    /// The version of the kit's protocol, if the game has one.
    pub protocol: Option<u32>,
}

#[derive(Deserialize)]
struct Answer<T> {
    value: Option<T>,
    #[serde(rename = "outOfMemory")]
    out_of_memory: bool,
    sightings: Vec<Sighting>,
    ticks: u64,
}

#[derive(Deserialize)]
struct Sighting {
    severity: Severity,
    rule: String,
    message: String,
    stack: String,
    subject: String,
    #[serde(flatten)]
    whereabouts: Whereabouts,
}

#[derive(Default, Deserialize)]
struct Whereabouts {
    steps: Vec<Step>,
    level: Option<usize>,
}

pub struct Tab<'a> {
    pub rig: &'a Rig<'a>,
    pub origin: Origin,
    settings: Settings,
    page: Page,
}

impl<'a> Tab<'a> {
    pub fn open(rig: &'a Rig<'a>, file: &str, settings: Settings) -> Result<Self> {
        let prelude =
            format!("{}\nopengameDriver.install({});\n//# sourceURL={SCRIPT_NAME}", rig.driver, json!(settings));
        let options = PageOptions { url: &url_of(file), site: rig.site.clone(), prelude: &prelude, viewport: SCREEN };
        let page = rig.browser.open(options).with_context(|| format!("cannot open {file} in the browser"))?;
        let origin = if settings.deny_storage { Origin::Arranged } else { Origin::Steps(String::new()) };
        Ok(Self { rig, origin, settings, page })
    }

    pub fn boot(&self) -> Result<Boot> {
        self.call("boot", ())
    }

    /// Runs one of the commands in `driver/main.ts`.
    pub fn call<T: DeserializeOwned>(&self, command: &str, argument: impl Serialize) -> Result<T> {
        self.call_optional(command, argument)?.with_context(|| format!("the driver gave no answer to `{command}`"))
    }

    pub fn call_optional<T: DeserializeOwned>(&self, command: &str, argument: impl Serialize) -> Result<Option<T>> {
        if self.rig.halted.load(Ordering::Relaxed) {
            bail!(Halted);
        }
        let expression = format!("opengameDriver.call({command:?}, {})", serde_json::to_string(&argument)?);
        let text = self.page.evaluate(&expression).map_err(|stop| self.explain(stop))?;
        let answer: Answer<T> = serde_json::from_str(text.as_str().unwrap_or_default())
            .with_context(|| format!("cannot read the driver's answer to `{command}`"))?;
        self.rig.ticks.fetch_add(answer.ticks, Ordering::Relaxed);
        answer.sightings.into_iter().for_each(|sighting| self.record(sighting));
        if answer.out_of_memory { Err(self.explain(Stop::OutOfMemory(Vec::new()))) } else { Ok(answer.value) }
    }

    /// The canvas of a kit game.
    pub fn picture(&self) -> Result<Vec<u8>> {
        let url: String = self.call("picture", ())?;
        Ok(BASE64_STANDARD.decode(url.split_once(',').map_or("", |(_, data)| data))?)
    }

    /// The whole window, as it was last drawn.
    pub fn screenshot(&self) -> Result<Vec<u8>> {
        self.page.screenshot().map_err(|stop| self.explain(stop))
    }

    /// Logs a finding with the inputs that have led to this moment.
    pub fn report(&self, finding: Finding) {
        self.report_as(&finding.message.clone(), finding);
    }

    /// Findings with one rule and subject are the same fault.
    pub fn report_as(&self, subject: &str, finding: Finding) {
        self.log(subject.to_owned(), finding, &[], self.whereabouts());
    }

    /// Logs a throw that the page caught and handed over.
    pub fn report_thrown(&self, finding: Finding, stack: &str) {
        self.log(finding.message.clone(), finding, &frames_in(stack), Whereabouts::default());
    }

    fn whereabouts(&self) -> Whereabouts {
        let text = self.page.peek("opengameDriver.whereabouts()").unwrap_or_default();
        serde_json::from_str(text.as_str().unwrap_or_default()).unwrap_or_default()
    }

    fn record(&self, Sighting { severity, rule, message, stack, subject, whereabouts }: Sighting) {
        let frames = frames_in(&stack);
        if !self.settings.deny_storage {
            self.log(subject, Finding::new(severity, rule, message), &frames, whereabouts);
        } else if message.contains("Storage is denied") {
            let message = "The game stops where storage is denied, as in a private window or an embedded frame. \
                Put try and catch around its use of localStorage.";
            self.log(String::new(), Finding::warning("storage-throws", message), &frames, Whereabouts::default());
        }
    }

    fn log(
        &self,
        mut subject: String,
        mut finding: Finding,
        frames: &[Frame],
        Whereabouts { steps, level }: Whereabouts,
    ) {
        if let Some((file, line)) = self.rig.locator.blame(frames) {
            // The two pages of a kit game have different bundles, so only the source can tell that two throws are one.
            if finding.rule == "crash" {
                subject = format!("{file}:{line}");
            }
            // In a level, the only code of the tests that runs is the pilot, and players never get it.
            if finding.rule == "crash" && file.starts_with("tests/") && matches!(self.origin, Origin::Level(_)) {
                finding = Finding::warning("pilot-threw", finding.message.replacen("The game", "The pilot", 1));
            }
            finding = finding.at(file, line);
        }
        finding.level = finding.level.or(level.and_then(|index| self.rig.level_id(index)));
        if let Origin::Steps(lead_in) | Origin::Level(lead_in) = &self.origin {
            let inputs = format!("{lead_in} {}", steps::write(&steps));
            finding.inputs = Some(if inputs == " " { "wait:1" } else { inputs.trim() }.to_owned());
        }
        self.rig.log.add_traced(subject, finding, matches!(self.origin, Origin::Level(_)).then_some(steps));
    }

    fn explain(&self, stop: Stop) -> anyhow::Error {
        let (rule, message, frames) = match stop {
            Stop::Hung(frames) => {
                ("hang", "The game ran for 4 s without finishing a frame. Look for a loop that never ends.", frames)
            }
            Stop::OutOfMemory(frames) => ("out-of-memory", OUT_OF_MEMORY, frames),
            Stop::TooSlow => {
                ("too-slow", "The game is too slow to play, even undrawn. Do less work in each frame.", Vec::new())
            }
            // A plain game's own throws are caught in its frames, so this one came from reading its objects.
            Stop::Threw(stack) if self.rig.design.is_none() => {
                let thrown = stack.lines().next().unwrap_or_default();
                let message = format!("One visit ended early, because the game's state could not be read: {thrown}");
                self.rig.log.add(Finding::note("unreadable-state", message));
                return Halted.into();
            }
            Stop::Threw(stack) => {
                let message = format!("The game threw {}", stack.lines().next().unwrap_or_default());
                self.report_thrown(Finding::error("crash", message), &stack);
                self.rig.halted.store(true, Ordering::Relaxed);
                return Halted.into();
            }
            // Many games restart by reloading.
            Stop::Navigated if self.rig.design.is_none() => return Halted.into(),
            Stop::Navigated => {
                ("crash", "The game left its page. Restart with the kit, not with `location`.", Vec::new())
            }
            Stop::Crashed | Stop::TimedOut | Stop::Refused(_) | Stop::Closed | Stop::Cancelled => return stop.into(),
        };
        let finding = Finding::error(rule, message);
        match rule {
            // Only a page that is merely stuck can still say how it came there.
            "hang" => self.log(String::new(), finding, &frames, self.whereabouts()),
            _ => {
                let place = self.rig.locator.blame(&frames);
                let finding = place.into_iter().fold(finding, |finding, (file, line)| finding.at(file, line));
                self.rig.log.add(finding);
            }
        }
        self.rig.halted.store(true, Ordering::Relaxed);
        Halted.into()
    }
}
