//! The command that serves the studio.

use crate::answer::Answer;
use crate::arguments::ModelOptions;
use crate::progress::Progress;
use anyhow::Result;
use opengame_studio::{Server, Settings};
use serde_json::json;
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  opengame studio\n  opengame studio my-games --port 8080 --no-open")]
pub struct Options {
    /// The folder that holds your games; the studio touches no other
    #[arg(default_value = ".")]
    workspace: PathBuf,
    /// The port on 127.0.0.1 [default: any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the link, and open no browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    with: ModelOptions,
    #[arg(from_global)]
    json: bool,
}

/// It answers as soon as it listens, and then serves until it is interrupted.
pub fn run(Options { workspace, port, no_open, with, json }: Options) -> Result<Answer> {
    let packages = opengame_agent::common_packages();
    if !packages.iter().all(opengame_packages::Package::is_cached) {
        let progress = Progress::start();
        progress.step("set-up", "downloading Phaser, the compiler and the icons, once");
        opengame_packages::fetch_all(&packages)?;
    }
    let server = Server::start(Settings {
        workspace,
        home: crate::home(),
        port: port.unwrap_or(0),
        limits: with.limits(),
        method: with.method(),
        learns: !with.no_learn && opengame_agent::learning_is_on(),
        model: with.model,
    })?;
    let link = server.link();
    let serving = format!("The studio is at {link}\nKeep the link to yourself. Ctrl+C ends this.");
    Answer::of(&[]).with("url", json!(link)).with_line(serving).give(json);
    if !no_open && let Err(error) = opengame_publish::open_in_browser(&server.link_for_one_use()?) {
        Progress::start().step("note", &format!("could not open a browser ({error}); open the link yourself"));
    }
    loop {
        std::thread::park();
    }
}
