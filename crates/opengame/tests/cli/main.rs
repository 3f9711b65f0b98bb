//! The command line, end to end, with a real browser.

mod ablations;
mod bad_input;
mod bench;
mod editing;
mod examples;
mod families;
mod manual;
mod mcp;
mod publish;
mod resuming;
mod scripted;
mod skills;
mod starters;
mod studio;
mod support;
mod touch;
mod train;
mod vite;
mod writing;
