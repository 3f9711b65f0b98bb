//! Every check of a game, cheapest first: design rules, assets, lints, types, bundle, then the browser.

use crate::journal::Journal;
use crate::review::Review;
use anyhow::Result;
use opengame_build::Rules;
use opengame_design::{DESIGN_FILE, Design};
use opengame_finding::Finding;
use opengame_playtest::{Playtester, Report};
use opengame_project::{Project, STATE_DIR, Sources};
use opengame_skills::{Skills, Trail};

#[derive(Debug, Clone)]
pub struct Checked {
    /// Absent if the design has an error.
    pub design: Option<Design>,
    pub findings: Vec<Finding>,
    /// Whether `dist/index.html` holds the present sources.
    pub bundled: bool,
}

/// All that needs no browser. It brings the files that follow from the design up to date.
pub fn check(project: &Project, skills: &Skills) -> Result<Checked> {
    check_by(project, &skills.rules())
}

pub(crate) fn check_by(project: &Project, rules: &Rules) -> Result<Checked> {
    // Half of an `undo` is no game.
    Journal::read(project)?;
    let catalog = project.catalog()?;
    let mut reading = project.read_design(&catalog)?;
    // A map that was changed in Tiled becomes the level's own.
    if let Some(design) = &mut reading.design
        && opengame_assets::adopt_maps(design, project.root())
    {
        project.save_checkpoint("Before taking in a Tiled map")?;
        project.write_design(design)?;
        reading = project.read_design(&catalog)?;
    }
    let mut findings = reading.findings;
    let Some(design) = reading.design else { return Ok(Checked { design: None, findings, bundled: false }) };
    opengame_packages::fetch_all(&crate::common_packages())?;
    project.regenerate(&design, &catalog)?;
    findings.extend(opengame_assets::make(&design, project.root())?);
    let built = opengame_build::check_with(project.root(), &design.title, rules)?;
    findings.extend(built.findings.into_iter().map(blame_the_design));
    findings.sort_by_key(|finding| finding.severity);
    Ok(Checked { design: Some(design), findings, bundled: built.bundled })
}

/// A type error in generated code is a wrong value in the design, which is where it can be mended.
fn blame_the_design(finding: Finding) -> Finding {
    match finding.file.as_deref() {
        Some("generated/game.ts") => Finding { line: None, ..finding.in_file(DESIGN_FILE) },
        _ => finding,
    }
}

/// Holds a browser.
pub struct Verifier(pub Playtester);

impl Verifier {
    pub fn start() -> Result<Self> {
        Ok(Self(Playtester::start()?))
    }

    /// Saves the report in the game's folder, and notes what has been mended since the last one.
    pub fn play(&self, project: &Project, checked: Checked, progress: &(dyn Fn(&str) + Sync)) -> Result<Report> {
        let (design, sources, trail) = (checked.design.clone(), project.sources()?, Trail::of(project)?);
        let report = self.play_unreviewed(project, checked, progress)?;
        Verified { trail, design, sources, advice: Vec::new(), report }.save(project)
    }

    pub(crate) fn play_unreviewed(
        &self,
        project: &Project,
        checked: Checked,
        progress: &(dyn Fn(&str) + Sync),
    ) -> Result<Report> {
        let Checked { design, mut findings, bundled } = checked;
        let fingerprint = Some(project.fingerprint()?);
        let mut report = match design {
            Some(design) if bundled => self.0.run(project.root(), Some(&design), progress)?,
            Some(design) => Report::unplayed(&design, Vec::new()),
            None => Report::default(),
        };
        findings.append(&mut report.findings);
        Ok(Report { findings, fingerprint, ..report })
    }
}

/// All that one verification leaves in the game's folder.
pub struct Verified {
    pub trail: Trail,
    pub design: Option<Design>,
    pub sources: Sources,
    /// The known fixes that go to the model with the findings.
    pub advice: Vec<(String, String)>,
    pub report: Report,
}

impl Verified {
    /// Gives the report, with the review of these very sources if there is one.
    pub fn save(self, project: &Project) -> Result<Report> {
        let Self { mut trail, design, sources, advice, mut report } = self;
        if let Some(design) = &design {
            trail.note(sources, design, &report, advice);
            trail.save(project)?;
        }
        if let Some(review) = Review::saved_for(project)? {
            review.apply(&mut report);
        }
        report.findings.sort_by_key(|finding| finding.severity);
        report.save(&project.path(STATE_DIR)?)?;
        Ok(report)
    }
}
