//! One fuzzer for each parser, chosen by the variable `TARGET`.
//!
//! Parsers that are private to their crates are compiled in from their files, so no crate exposes anything for this.
#![no_main]
#![allow(dead_code, reason = "only the parsing half of each file is called")]

#[path = "../../crates/assets/src/audio/abc.rs"]
mod abc;
#[path = "../../crates/assets/src/book.rs"]
mod book;
#[path = "../../crates/assets/src/canvas.rs"]
mod canvas;
#[path = "../../crates/assets/src/color.rs"]
mod color;
#[path = "../../crates/model/src/conversation.rs"]
mod conversation;
#[path = "../../crates/model/src/frames.rs"]
mod frames;
#[path = "../../crates/assets/src/subject/grammar.rs"]
mod grammar;
#[path = "../../crates/assets/src/map/saved/mod.rs"]
mod maps;
#[path = "../../crates/assets/src/palette.rs"]
mod palette;
#[path = "../../crates/agent/src/replace.rs"]
mod replace;
#[path = "../../crates/playtest/src/steps.rs"]
mod steps;
#[path = "../../crates/assets/src/sprite/svg.rs"]
mod svg;
#[path = "../../crates/model/src/text_tools.rs"]
mod text_tools;

mod kit;
mod targets;

// What those files take from the roots of their crates.
use conversation::{Message, Reply, Request, ToolCall};
#[derive(Debug)]
struct BadSteps(String);

static TARGET: std::sync::LazyLock<fn(&str)> = std::sync::LazyLock::new(|| {
    let name = std::env::var("TARGET").unwrap_or_default();
    let found = targets::ALL.iter().find(|(known, _)| *known == name);
    found.unwrap_or_else(|| panic!("set TARGET to one of {:?}", targets::ALL.map(|(name, _)| name))).1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(text) = opengame_files::decode(bytes) {
        TARGET(&text);
    }
});
