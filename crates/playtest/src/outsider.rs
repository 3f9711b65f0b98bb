//! Plays any page as a stranger would, for a benchmark. A game made with the kit is treated like any other.

use crate::foreign::find;
use crate::foreign::player::{Player, Survey};
use crate::rig::Rig;
use crate::steps::{self, Command, Step, TICKS_PER_SECOND, split_at_tick, ticks_in};
use crate::tab::{Settings, Tab, unless_halted};
use crate::{BadSteps, Playtester};
use anyhow::{Result, bail};
use opengame_finding::Finding;
use std::path::Path;
use std::sync::atomic::Ordering;
use std::time::Duration;

const SECOND: u32 = TICKS_PER_SECOND;
/// Time for a game to load and fade in.
const LOADING: u32 = 2 * SECOND;
/// How long the curious player plays before each further picture.
const STRETCHES: [u32; 4] = [SECOND, 2 * SECOND, 5 * SECOND, 12 * SECOND];
/// They would pause, quit or mute the game that is being measured.
const INTERRUPTING: [&str; 5] = ["Escape", "KeyP", "KeyR", "KeyQ", "KeyM"];
/// A module that is imported on demand loads out of the driver's sight.
const WAIT_FOR_AN_ENGINE: Duration = Duration::from_millis(400);

/// Takes the kit's door away from the driver, and puts CSS animations on the driver's clock.
const PRELUDE: &str = r#"
Object.defineProperty(globalThis, "opengameProbe", { get() {}, set() {} });
addEventListener("DOMContentLoaded", () => requestAnimationFrame(function follow() {
  for (const animation of document.getAnimations()) {
    animation.currentTime = (animation.playbackRate === 0 ? animation.currentTime : 0) + 1000 / 60;
    animation.playbackRate = 0;
  }
  requestAnimationFrame(follow);
}));"#;

/// What one play showed.
#[derive(Debug, Clone, Default)]
pub struct Outing {
    pub pictures: Vec<Picture>,
    pub findings: Vec<Finding>,
    /// The page hung, died or was too slow, and the play ended there.
    pub halted: bool,
}

#[derive(Debug, Clone)]
pub struct Picture {
    /// The whole window.
    pub jpeg: Vec<u8>,
    /// The inputs since the picture before.
    pub steps: String,
    /// Since the page loaded.
    pub seconds: f64,
    /// Whether the game had thrown an error that nothing caught.
    pub after_throw: bool,
}

impl Playtester {
    /// Pictures the first screen, starts the game, and pictures 20 s of curious play.
    pub fn look_around(&self, game: &Path) -> Result<Outing> {
        self.go_out(game, |walk| {
            walk.picture_after(vec![Step::wait(LOADING)])?;
            let mut player = Player::new(0);
            let button = player.click_a_button(&walk.survey);
            let way_in = steps::inputs_in("Enter wait:10 Space wait:10 click@640,360 wait:20");
            walk.picture_after([button, way_in].concat())?;
            // A stranger's first turn is spent watching, and this one has watched already.
            player.turn(&walk.survey);
            for ticks in STRETCHES {
                walk.wander(&mut player, ticks)?;
            }
            // It takes two pictures to tell whether a game has survived a throw.
            if walk.pictures.iter().filter(|picture| picture.after_throw).count() == 1 {
                walk.wander(&mut player, 5 * SECOND)?;
            }
            Ok(())
        })
    }

    /// Plays given steps from the loading of the page, with a picture at each `shot` and at the end.
    pub fn follow(&self, game: &Path, text: &str, most_seconds: u32, most_pictures: usize) -> Result<Outing> {
        let commands = steps::parse(text)?;
        if commands.iter().any(|command| matches!(command, Command::Level(_))) {
            bail!(BadSteps("`level=` is not something that a player can do.".into()));
        }
        let commands = commands.strip_suffix(&[Command::Shot]).unwrap_or(&commands);
        let stretches: Vec<_> = commands.split(|command| *command == Command::Shot).collect();
        if stretches.len() > most_pictures {
            let taken = stretches.len();
            bail!(BadSteps(format!("The steps take {taken} pictures, and only {most_pictures} are left.")));
        }
        if ticks_in(&steps::inputs_in(text)) > most_seconds * SECOND {
            bail!(BadSteps(format!("The steps add up to more than {most_seconds} s.")));
        }
        let input = |command: &Command| if let Command::Play(step) = command { Some(step.clone()) } else { None };
        self.go_out(game, |walk| {
            stretches.iter().try_for_each(|stretch| walk.picture_after(stretch.iter().filter_map(input).collect()))
        })
    }

    fn go_out(&self, game: &Path, play: impl Fn(&mut Walk<'_>) -> Result<()>) -> Result<Outing> {
        let located = find::locate(game)?;
        self.with_a_second_try(|browser| {
            // Pictures are handed back, so the album stays unwritten.
            let mut rig = Rig::new(browser, &located.root, None, game)?;
            rig.driver += PRELUDE;
            let tab = Tab::open(&rig, &located.page, Settings::default())?;
            let mut walk = Walk { tab, survey: Survey::default(), inputs: Vec::new(), ticks: 0, pictures: Vec::new() };
            unless_halted(walk.load().and_then(|()| play(&mut walk)))?;
            rig.ensure_fair()?;
            let (findings, halted) = (rig.findings(), rig.halted.load(Ordering::Relaxed));
            Ok(Outing { pictures: walk.pictures, findings, halted })
        })
    }
}

struct Walk<'a> {
    tab: Tab<'a>,
    survey: Survey,
    /// Since the last picture.
    inputs: Vec<Step>,
    ticks: u32,
    pictures: Vec<Picture>,
}

impl Walk<'_> {
    /// Takes the same number of ticks on any machine, which the driver's `boot` does not for every page.
    fn load(&mut self) -> Result<()> {
        self.explore(&[Step::wait(1)])?;
        if self.call("hasGame", ())? != Some(true) {
            std::thread::sleep(WAIT_FOR_AN_ENGINE);
        }
        Ok(())
    }

    /// A game may restart by reloading, or lead to another page. That ends a command, and not the play.
    fn call<T: serde::de::DeserializeOwned>(
        &self,
        command: &str,
        argument: impl serde::Serialize,
    ) -> Result<Option<T>> {
        match self.tab.call_optional(command, argument) {
            result if self.tab.rig.halted.load(Ordering::Relaxed) => result,
            result => Ok(unless_halted(result)?.flatten()),
        }
    }

    fn explore(&mut self, steps: &[Step]) -> Result<()> {
        self.survey = self.call("explore", steps)?.unwrap_or_default();
        Ok(())
    }

    fn play(&mut self, steps: Vec<Step>) -> Result<()> {
        self.explore(&steps)?;
        self.ticks += ticks_in(&steps);
        self.inputs.extend(steps);
        Ok(())
    }

    fn wander(&mut self, player: &mut Player, mut ticks: u32) -> Result<()> {
        loop {
            let mut turn = player.turn(&self.survey);
            turn.iter_mut().for_each(|step| step.keys.retain(|key| !INTERRUPTING.contains(&key.as_str())));
            if ticks_in(&turn) >= ticks {
                return self.picture_after(split_at_tick(&turn, ticks).0);
            }
            ticks -= ticks_in(&turn);
            self.play(turn)?;
        }
    }

    /// The last tick of the steps is drawn by the game's own loop, so a picture is what a player sees and takes no time.
    fn picture_after(&mut self, mut steps: Vec<Step>) -> Result<()> {
        steps.retain(|step| step.ticks > 0);
        let last = steps.pop().unwrap_or(Step::wait(1));
        steps.push(Step { ticks: last.ticks - 1, ..last.clone() });
        self.play(steps)?;
        self.call::<()>("drawFrame", ())?;
        self.ticks += 1;
        self.inputs.push(Step { ticks: 1, ..last });
        self.pictures.push(Picture {
            jpeg: self.tab.screenshot()?,
            steps: steps::write(&std::mem::take(&mut self.inputs)),
            seconds: f64::from(self.ticks) / f64::from(SECOND),
            after_throw: self.tab.rig.log.any(|finding| finding.rule == "crash"),
        });
        Ok(())
    }
}
