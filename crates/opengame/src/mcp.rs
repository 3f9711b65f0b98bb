//! `opengame mcp`.

use crate::answer::Answer;
use anyhow::{Result, ensure};
use opengame_files::BadInput;
use opengame_publish::Workspace;
use std::io::{IsTerminal, Write};
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  opengame mcp\n  opengame mcp --workspace my-games")]
pub struct Options {
    /// The folder that holds the games; the agent can reach nothing outside it
    #[arg(long, value_name = "DIR", default_value = ".")]
    workspace: PathBuf,
    #[arg(from_global)]
    json: bool,
}

pub fn run(Options { workspace, json }: Options) -> Result<Answer> {
    ensure!(!json, BadInput("`mcp` takes no --json: its standard output is the protocol".into()));
    if std::io::stdin().is_terminal() {
        let _ = writeln!(std::io::stderr(), "This is a server for your coding agent to start. Ctrl+C ends it.");
    }
    opengame_mcp::serve(Workspace::open(&workspace)?, &crate::home())?;
    Ok(Answer::of(&[]))
}
