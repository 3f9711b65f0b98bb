//! The command line, end to end, with a real browser.

mod ablations;
mod bad_input;
mod bench;
mod editing;
mod examples;
mod families;
mod formats;
mod gamepad;
mod manual;
mod mcp;
mod mishaps;
mod publish;
mod resuming;
mod scripted;
mod skills;
mod starters;
mod stopping;
mod studio;
mod support;
mod touch;
mod train;
mod vite;
mod writing;
