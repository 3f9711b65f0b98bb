//! The commands that look at a game.

use crate::answer::Answer;
use crate::folder;
use crate::progress::Progress;
use anyhow::Result;
use opengame_agent::Verifier;
use opengame_build::GAME_PAGE;
use opengame_files::blame_the_input;
use opengame_playtest::Playtester;
use opengame_project::{Project, STATE_DIR};
use serde_json::json;
use std::path::{Path, PathBuf};

pub fn check(dir: &Path, fix: bool) -> Result<Answer> {
    let project = folder::open(dir)?;
    let mut fixed = Vec::new();
    if fix {
        project.keep("Before check --fix")?;
        fixed = opengame_build::fix(project.root(), &crate::skills().rules())?;
    }
    let checked = opengame_agent::check(&project, &crate::skills())?;
    let lines = fixed.iter().map(|finding| format!("fixed {finding}"));
    let built = checked.bundled.then(|| format!("Built {}", dir.join(GAME_PAGE).display()));
    Ok(lines.chain(built).fold(Answer::of(&checked.findings).with("fixed", json!(fixed)), Answer::with_line))
}

pub fn playtest(dir: &Path, report_dir: Option<&Path>) -> Result<Answer> {
    let progress = Progress::start();
    let working = |text: &str| progress.working(text);
    let (report, page) = if folder::is_ours(dir) {
        let project = folder::open(dir)?;
        let (verifier, checked) = std::thread::scope(|scope| {
            let checking = scope.spawn(|| opengame_agent::check(&project, &crate::skills()));
            (Verifier::start(), checking.join().expect("the check panicked"))
        });
        (verifier?.play(&project, checked?, &working)?, Some(dir.join(STATE_DIR).join("report.html")))
    } else {
        (Playtester::start()?.run(dir, None, &working)?, None)
    };
    let page = report_dir.map(|folder| report.save(folder)).transpose()?.or(page);
    let played = format!("\nPlayed {:.0} s of game time in {:.1} s.", report.simulated_seconds, report.wall_seconds);
    let lines = [played].into_iter().chain(page.iter().map(|page| format!("Report: {}", page.display())));
    Ok(lines.fold(Answer::of_report(&report).with("report", json!(page)), Answer::with_line))
}

pub fn step(dir: &Path, steps: &str, out: Option<PathBuf>) -> Result<Answer> {
    let out = out.map_or_else(|| opengame_packages::new_folder("steps"), Ok)?;
    let stepped = Playtester::start()?.step(dir, steps, &out)?;
    let answer = Answer::of(&stepped.findings).with("screen", json!(stepped.screen)).with("text", json!(stepped.text));
    let seen = [format!("Screen: {}", stepped.screen), format!("Text: {}", stepped.text.join(" | "))];
    let lines = seen.into_iter().chain(stepped.screenshots.iter().map(|shot| shot.path.display().to_string()));
    Ok(lines.fold(answer.with("screenshots", json!(stepped.screenshots)), Answer::with_line))
}

pub fn assets(dir: &Path, remake: Option<Option<String>>) -> Result<Answer> {
    let artist = opengame_media::configured()?;
    let project = folder::open(dir)?;
    if let Some(key) = remake {
        opengame_assets::forget(project.root(), key.as_deref()).map_err(blame_the_input)?;
    }
    let progress = Progress::start();
    let wanted = artist.zip(project.read_design(&project.catalog()?)?.design);
    let painted =
        wanted.map(|(artist, design)| artist.paint(&design, project.root(), &|text| progress.step("assets", text)));
    let mut checked = opengame_agent::check(&project, &crate::skills())?;
    checked.findings.extend(painted.unwrap_or_default());
    let sheet = checked.design.map(|_| opengame_assets::contact_sheet(project.root())).transpose()?;
    let answer = Answer::of(&checked.findings).with("contact_sheet", json!(sheet));
    Ok(sheet.iter().map(|sheet| format!("Contact sheet: {}", sheet.display())).fold(answer, Answer::with_line))
}

/// It only reads, so it works in a read-only folder and beside another command.
pub fn history(dir: &Path) -> Result<Answer> {
    let labels = Project::peek(dir)?.checkpoint_labels()?;
    let listed: Vec<_> = labels.iter().map(|(number, label)| json!({"number": number, "label": label})).collect();
    let lines = labels.iter().map(|(number, label)| format!("{number:>4}  {}", label.lines().next().unwrap_or(label)));
    Ok(lines.fold(Answer::of(&[]).with("checkpoints", json!(listed)), Answer::with_line))
}
