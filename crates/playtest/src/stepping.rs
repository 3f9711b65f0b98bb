//! Plays given inputs, for someone who has no screen.

use crate::foreign::{find, player::Survey, visit};
use crate::kit::page::Start;
use crate::rig::{Earlier, Rig};
use crate::steps::{self, Command, Step};
use crate::tab::{Settings, Tab, unless_halted};
use crate::{BadSteps, NoGame, Stepped};
use anyhow::{Result, bail};
use opengame_browser::Browser;
use opengame_build::GAME_PAGE;
use opengame_design::{DESIGN_FILE, Design, MAX_DESIGN_BYTES, json_name};
use opengame_files::{parse_json, read_text};
use std::path::Path;

pub fn run(browser: &Browser, game: &Path, text: &str, out: &Path) -> Result<Stepped> {
    let mut commands = steps::parse(text)?;
    if commands.last() != Some(&Command::Shot) {
        commands.push(Command::Shot);
    }
    let design =
        read_text(&game.join(DESIGN_FILE), MAX_DESIGN_BYTES).ok().and_then(|text| parse_json::<Design>(&text).ok());
    let located = match design {
        // The design only helps to name things, so one with a fault does not stop the built game from playing.
        _ if game.join(DESIGN_FILE).is_file() && game.join(GAME_PAGE).is_file() => {
            find::Located { root: game.to_owned(), page: GAME_PAGE.into() }
        }
        Some(_) => bail!(NoGame(format!("{} has no {GAME_PAGE} yet. Run `opengame check` on it.", game.display()))),
        None => find::locate(game)?,
    };
    let levels = design.as_ref().map_or(usize::MAX, |design| design.levels.len());
    if let Some(Command::Level(index)) =
        commands.iter().find(|command| matches!(command, Command::Level(index) if *index >= levels))
    {
        bail!(BadSteps(format!("`level={}` names no level: this game declares {levels}.", index + 1)));
    }

    let rig = Rig::new(browser, &located.root, design.as_ref(), out)?;
    let mut stepped =
        Stepped { screenshots: Vec::new(), text: Vec::new(), screen: "stopped".into(), findings: Vec::new() };
    unless_halted(play(&rig, &located.page, &commands, &mut stepped))?;
    rig.write_album(Earlier::Keep)?;
    Ok(Stepped { screenshots: rig.screenshots(), findings: rig.findings(), ..stepped })
}

fn play(rig: &Rig<'_>, page: &str, commands: &[Command], stepped: &mut Stepped) -> Result<()> {
    let mut tab = Tab::open(rig, page, Settings::default())?;
    let is_kit = tab.boot()?.protocol.is_some();
    let (mut waiting, mut ticks) = (Vec::<Step>::new(), 0);
    for command in commands {
        if let Command::Play(step) = command {
            ticks += step.ticks;
            waiting.push(step.clone());
            continue;
        }
        let steps = std::mem::take(&mut waiting);
        let screen = match is_kit {
            true => json_name(tab.play_through(&steps)?.screen),
            false => tab.call::<Survey>("explore", &steps)?.screen,
        };
        match command {
            Command::Level(index) if is_kit => drop(tab.play_from(&Start::afresh(*index), &[])?),
            Command::Level(_) => bail!(BadSteps("`level=` works only in a game made with the kit.".into())),
            Command::Shot if is_kit => drop(tab.keep_picture(&format!("tick {ticks}"))?),
            Command::Shot => drop(visit::keep_picture(&tab, &format!("tick {ticks}"))?),
            Command::Play(_) => {}
        }
        (stepped.screen, stepped.text) = (screen, tab.call("text", ())?);
    }
    Ok(())
}
