//! What the page shows of the games. It takes no lock, so a game can be seen while it is worked on.

use crate::history::{History, Step, hash_of};
use crate::proof::{self, Verdict};
use crate::{Studio, parts};
use anyhow::{Context, Result, ensure};
use opengame_build::GAME_PAGE;
use opengame_design::{Catalog, DESIGN_FILE, Design};
use opengame_files::BadInput;
use opengame_finding::Finding;
use opengame_playtest::Report;
use opengame_project::Project;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde_json::Value;
use std::cell::LazyCell;
use std::cmp::Reverse;
use std::fs;
use std::path::Path;

const MEDIA: [(&str, &str); 3] = [(".png", "image/png"), (".jpg", "image/jpeg"), (".wav", "audio/wav")];

#[derive(Serialize)]
pub struct Card {
    name: String,
    title: String,
    tagline: String,
    picture: Option<String>,
    verdict: Verdict,
    unfinished: Option<String>,
}

#[derive(Serialize)]
pub struct Game {
    #[serde(flatten)]
    card: Card,
    page: Option<String>,
    report: Option<Report>,
    is_stale: bool,
    faults: Vec<Finding>,
    history: Vec<Step>,
    parts: Option<Value>,
}

impl Studio {
    /// The latest first. A game that cannot be read is listed too, and says why when it is opened.
    pub fn gallery(&self) -> Result<Vec<Card>> {
        let names = fs::read_dir(self.workspace.root())?.flatten().filter_map(|it| it.file_name().into_string().ok());
        let shared = LazyCell::new(|| self.shared_catalog().ok());
        let card = |name: String| {
            let project = Project::peek(&self.folder(&name).ok()?).ok()?;
            let design = design_of(&project, || shared.clone().context("the kit cannot be read"))
                .ok()
                .and_then(|(design, ..)| design);
            let card = Card::of(&name, &project, design.as_ref());
            let changed_at = proof::changed_at(&project).or(project.root().metadata().ok()?.modified().ok());
            (Project::is_at(project.root()) || card.unfinished.is_some()).then_some((changed_at, card))
        };
        let mut cards: Vec<_> = names.filter_map(card).collect();
        cards.sort_by_key(|(changed_at, _)| Reverse(*changed_at));
        Ok(cards.into_iter().map(|(_, card)| card).collect())
    }

    pub fn game(&self, name: &str) -> Result<Game> {
        let project = Project::peek(&self.folder(name)?)?;
        let (design, faults, catalog) = design_of(&project, || self.shared_catalog())?;
        let address = |page: Vec<u8>| {
            format!("{}{}?build={}", self.games_url, utf8_percent_encode(name, NON_ALPHANUMERIC), hash_of(&page))
        };
        let mut report = proof::report(&project);
        for finding in report.iter_mut().flat_map(|report| &mut report.findings) {
            let shot = finding.screenshot.as_ref().and_then(|path| proof::screenshot(Path::new(path)));
            finding.screenshot = shot.and_then(|path| proof::stamped(&project, &path));
        }
        let card = Card::of(name, &project, design.as_ref());
        Ok(Game {
            page: fs::read(project.path(GAME_PAGE)?).ok().map(address),
            is_stale: report.is_some() && card.verdict == Verdict::Unproven,
            history: History::of(&project)?.steps()?,
            parts: design.map(|design| parts::of(&project, &design, &catalog)),
            card,
            report,
            faults,
        })
    }

    /// A picture or a sound, with its type. Nothing that a browser could run is ever served from a game's folder here.
    pub fn media(&self, name: &str, path: &str) -> Result<(&'static str, Vec<u8>)> {
        let refusal = || BadInput(format!("\"{path}\" is not a picture or a sound of this game"));
        let file = Project::peek(&self.folder(name)?)?.path(path).map_err(|_| refusal())?;
        let (_, mime) = MEDIA.iter().find(|(end, _)| path.ends_with(end)).ok_or_else(refusal)?;
        ensure!(file.is_file(), refusal());
        Ok((mime, fs::read(file)?))
    }

    fn shared_catalog(&self) -> Result<Catalog> {
        Ok(self.skills().kit()?.catalog)
    }
}

/// No design and no faults means that it is yet to be written. `shared` serves a game that has no kit of its own yet.
fn design_of(
    project: &Project,
    shared: impl FnOnce() -> Result<Catalog>,
) -> Result<(Option<Design>, Vec<Finding>, Catalog)> {
    if !project.path(DESIGN_FILE)?.exists() {
        return Ok(Default::default());
    }
    let catalog = if project.path("kit")?.exists() { project.catalog()? } else { shared()? };
    let mut reading = project.read_design(&catalog)?;
    reading.findings.retain(Finding::is_error);
    Ok((reading.design, reading.findings, catalog))
}

impl Card {
    fn of(name: &str, project: &Project, design: Option<&Design>) -> Self {
        let report = proof::report(project);
        Self {
            name: name.into(),
            title: design.map_or(name, |design| &design.title).into(),
            tagline: design.map(|design| design.tagline.clone()).unwrap_or_default(),
            picture: report.as_ref().and_then(|report| proof::stamped(project, &proof::cover(report, None)?)),
            verdict: report.as_ref().filter(|it| proof::is_current(it, project)).map(Verdict::of).unwrap_or_default(),
            unfinished: opengame_agent::unfinished(project).ok().flatten(),
        }
    }
}
