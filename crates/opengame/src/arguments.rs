//! The command line.

#[cfg(test)]
mod tests;

use clap::{Args, Parser, Subcommand};
use opengame_agent::{Limits, Method};
use std::path::PathBuf;
use std::time::Duration;

const EXAMPLES: &str = "\
Examples:
  opengame new \"A squirrel jumps between branches, collects acorns and avoids owls\" --out squirrel
  opengame edit squirrel \"Add a boss at the end\"
  opengame playtest squirrel

Exit status: 0 if the game ran with no error and no failed requirement; 1 if not; 2 for bad usage, input or configuration.";

/// Turns a game idea into a 2D web game, and proves that it can be played.
#[derive(Debug, Parser)]
#[command(name = "opengame", version, after_help = EXAMPLES, arg_required_else_help = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Make a game from this idea in the current folder, which must be empty
    #[arg(short, long, value_name = "PROMPT", allow_hyphen_values = true)]
    pub prompt: Option<String>,
    /// Changes nothing: opengame never asks before it acts, and a model runs no commands
    #[arg(long, hide_short_help = true)]
    pub yolo: bool,
    #[command(flatten, next_help_heading = "With --prompt")]
    pub making: Making,
    /// Print one JSON object on standard output
    #[arg(long, global = true, help_heading = "Output")]
    pub json: bool,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Make a game from an idea, and play it to prove it
    #[command(after_help = "Examples:
  opengame new \"A squirrel jumps between branches and avoids owls\" --out squirrel
  opengame new --prompt-file idea.txt --model ollama:qwen3
  opengame new \"A robot pushes crates in a warehouse\" --offline --seed 7")]
    New {
        /// The idea, in plain words
        #[arg(required_unless_present = "prompt_file", conflicts_with = "prompt_file")]
        prompt: Option<String>,
        /// Read the idea from a file
        #[arg(long, value_name = "FILE")]
        prompt_file: Option<PathBuf>,
        /// A new or empty folder [default: one named after the idea]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
        #[command(flatten)]
        making: Making,
    },
    /// Change a game in plain words, and prove it again
    #[command(after_help = "Examples:
  opengame edit squirrel \"Add a boss at the end\"")]
    Edit {
        /// The game's folder
        dir: PathBuf,
        /// The change, in plain words
        request: String,
        #[command(flatten)]
        model: ModelOptions,
    },
    /// Play a game and mend what is found: by known fixes, then by a model if there is one
    #[command(after_help = "Examples:
  opengame repair squirrel
  opengame repair squirrel --offline")]
    Repair {
        /// The game's folder
        dir: PathBuf,
        /// Use only known fixes, even if a model is configured
        #[arg(long, conflicts_with = "model")]
        offline: bool,
        #[command(flatten)]
        model: ModelOptions,
    },
    /// Go back to before the last edit; the present state is kept as a checkpoint
    #[command(after_help = "Examples:
  opengame undo squirrel
  opengame undo squirrel --to 2")]
    Undo {
        /// The game's folder
        dir: PathBuf,
        /// Go to this checkpoint instead
        #[arg(long, value_name = "N")]
        to: Option<u32>,
    },
    /// List a game's checkpoints
    #[command(after_help = "Examples:
  opengame history squirrel")]
    History {
        /// The game's folder
        dir: PathBuf,
    },
    /// Go on with a run that was cut short, without asking again for the replies that it has
    #[command(after_help = "Examples:
  opengame resume squirrel
  opengame resume squirrel --max-calls 60")]
    Resume {
        /// The game's folder
        dir: PathBuf,
        #[command(flatten)]
        model: ModelOptions,
    },
    /// Check the design, lints and types, and rebuild dist/index.html; no browser
    #[command(after_help = "Examples:
  opengame check squirrel
  opengame check squirrel --fix --json")]
    Check {
        /// The game's folder
        dir: PathBuf,
        /// First apply the lints' rewrites
        #[arg(long)]
        fix: bool,
    },
    /// Check a game, then play it in a browser; DIR may be any static Phaser 3 or 4 game
    #[command(after_help = "Examples:
  opengame playtest squirrel
  opengame playtest other-game/dist --report other-report")]
    Playtest {
        /// The game's folder
        dir: PathBuf,
        /// Also write the report into this folder
        #[arg(long, value_name = "DIR")]
        report: Option<PathBuf>,
    },
    /// Play given inputs from the start of a game, and take screenshots
    #[command(after_help = "Examples:
  opengame step squirrel \"Enter ArrowRight:40 ArrowRight+Space:30 shot click@640,360 wait:60\"")]
    Step {
        /// The game's folder
        dir: PathBuf,
        /// Keys to tap (Space) or hold for some ticks (ArrowRight+Space:30), wait:60, click@X,Y, shot, level=2
        steps: String,
        /// Where the screenshots go [default: a new temporary folder]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
    /// Bring a game's assets up to date, and write a contact sheet of them
    #[command(after_help = "Examples:
  opengame assets squirrel
  opengame assets squirrel --remake music")]
    Assets {
        /// The game's folder
        dir: PathBuf,
        /// Make this asset again (a sprite, tile, sound or setting, or "music"); with no key, all of them
        #[arg(long, value_name = "KEY")]
        remake: Option<Option<String>>,
    },
    /// Serve a game, open it, and reload it when a file changes
    Play(crate::publish::Play),
    /// Write a game as one HTML file, or as a zip for itch.io
    Export(crate::publish::Export),
    /// Make and change games in the browser
    Studio(crate::studio::Options),
    /// Let your own coding agent make games, as an MCP server on standard input and output
    Mcp(crate::mcp::Options),
    /// See, share and forget what has been learned from games
    Skills(crate::skills::Options),
    /// Score game generators on OpenGame-Bench
    Bench(crate::bench::Options),
    /// Make training data, compute rewards, and train a model
    Train(crate::train::Options),
    /// Check the browser, the downloads and the model's configuration
    #[command(after_help = "Examples:
  opengame doctor
  opengame doctor --model ollama:qwen3")]
    Doctor {
        /// The model whose configuration to check [default: from the environment]
        #[arg(long, short)]
        model: Option<String>,
    },
    /// Print a completion script for a shell
    #[command(after_help = "Examples:
  opengame completions bash > ~/.local/share/bash-completion/completions/opengame
  opengame completions fish > ~/.config/fish/completions/opengame.fish")]
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
}

#[derive(Debug, Args)]
pub struct Making {
    /// Use the offline designer, and no provider, even if some are configured
    #[arg(long, conflicts_with = "model")]
    pub offline: bool,
    /// The same idea and seed give the same offline game [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    #[command(flatten)]
    pub with: ModelOptions,
}

#[derive(Debug, Args)]
pub struct ModelOptions {
    /// Such as openai:gpt-5, anthropic:claude-sonnet-4-5 or ollama:qwen3 [default: from the environment]
    #[arg(long, short)]
    pub model: Option<String>,
    /// How often the model may mend what verification finds
    #[arg(long, value_name = "N", default_value_t = Limits::default().repair_rounds)]
    repair_rounds: u32,
    /// Stop after this many calls to the model
    #[arg(long, value_name = "N", default_value_t = Limits::default().calls)]
    max_calls: u64,
    /// Stop after this many tokens, read and written
    #[arg(long, value_name = "N", default_value_t = Limits::default().tokens)]
    max_tokens: u64,
    /// Start no call after this long
    #[arg(long, value_name = "N", default_value_t = Limits::default().time.as_secs() / 60)]
    max_minutes: u64,
    /// Learn nothing from this run; OPENGAME_LEARN=off says so for every run
    #[arg(long)]
    pub no_learn: bool,
    /// The built-in families to start from; what has been learned comes on top
    #[arg(long, default_value = "five", value_parser = ["none", "two", "five"], hide_short_help = true)]
    library: String,
}

impl ModelOptions {
    pub fn method(&self) -> Method {
        let library = serde_json::from_value(self.library.clone().into()).expect("clap has checked it");
        Method { library, ..Method::default() }
    }

    pub fn limits(&self) -> Limits {
        let time = Duration::from_secs(self.max_minutes.saturating_mul(60));
        Limits { repair_rounds: self.repair_rounds, calls: self.max_calls, tokens: self.max_tokens, time }
    }
}
