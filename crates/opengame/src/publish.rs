//! The commands that bring a game to its players.

use crate::answer::Answer;
use crate::progress::Progress;
use anyhow::Result;
use opengame_finding::{Finding, Severity};
use opengame_project::Project;
use opengame_publish::{Format, GameServer};
use serde_json::json;
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  opengame play squirrel\n  opengame play squirrel --port 8080 --no-open")]
pub struct Play {
    /// The game's folder
    dir: PathBuf,
    /// A browser keeps saved records by port, so give the same one to keep them [default: any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    #[arg(from_global)]
    json: bool,
}

/// It answers as soon as it listens, and then serves until it is interrupted.
pub fn play(Play { dir, port, no_open, json }: Play) -> Result<Answer> {
    if let Some(project) = Project::open_briefly(&dir)? {
        project.scaffold_if_bare(|| crate::skills().kit(), opengame_build::compiler_options())?;
    }
    let server = GameServer::start(&dir, port.unwrap_or(0))?;
    let url = server.url();
    let serving = format!("Playing at {url}\nSave a file, and the game reloads. Ctrl+C ends this.");
    Answer::of(&[]).with("url", json!(url)).with_line(serving).give(json);
    if !no_open && let Err(error) = opengame_publish::open_in_browser(&url) {
        Progress::start().step("note", &format!("could not open a browser ({error}); open the address yourself"));
    }
    server.watch(crate::skills(), tell_of_build);
    loop {
        std::thread::park();
    }
}

fn tell_of_build(findings: &[Finding]) {
    let progress = Progress::start();
    let faults: Vec<_> = findings.iter().filter(|finding| finding.severity != Severity::Note).collect();
    progress.step("checked", &if faults.is_empty() { "no faults".into() } else { format!("{} to mend", faults.len()) });
    faults.iter().for_each(|fault| progress.step("", &fault.to_string()));
}

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  opengame export squirrel --out squirrel.html\n  opengame export squirrel --out squirrel.zip"
)]
pub struct Export {
    /// The game's folder
    dir: PathBuf,
    /// FILE.html for one file that plays from disk, or FILE.zip for itch.io
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn export(Export { dir, out }: Export) -> Result<Answer> {
    Format::of(&out)?;
    let export = opengame_publish::export_to(&crate::open(&dir)?, &crate::skills(), &out)?;
    let answer = Answer::of(&export.findings);
    Ok(match export.bytes.map(|bytes| bytes.len()) {
        Some(size) => answer.with("file", json!(out)).with("bytes", json!(size)).with_line(format!(
            "Wrote {} ({} KB)",
            out.display(),
            size.div_ceil(1024)
        )),
        None => answer.with("file", json!(null)).with_line("Nothing was written."),
    })
}
