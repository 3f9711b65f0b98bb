//! From a stack trace to the line of the game's own source that is to blame.

use crate::site::{GameSite, decoded, file_of};
use opengame_browser::Frame;
use opengame_build::{GAME_MAP, TEST_MAP};
use regex::Regex;
use sourcemap::SourceMap;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

static FRAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^\s+at (?:.* )?\(?(\S+):(\d+):(\d+)\)?$").expect("a valid pattern"));

pub fn frames_in(stack: &str) -> Vec<Frame> {
    let frames = FRAME.captures_iter(stack);
    frames
        .filter_map(|at| Some(Frame { url: at[1].into(), line: at[2].parse().ok()?, column: at[3].parse().ok()? }))
        .collect()
}

pub struct Locator {
    site: Arc<GameSite>,
    /// By file. Each is read once, however many throws there are.
    maps: Mutex<HashMap<String, Option<SourceMap>>>,
}

impl Locator {
    pub fn new(site: Arc<GameSite>) -> Self {
        Self { site, maps: Mutex::default() }
    }

    /// The innermost frame in the game's own code; failing that, the innermost in the kit or a library in its folder.
    pub fn blame(&self, frames: &[Frame]) -> Option<(String, u32)> {
        let mut fallback = None;
        for (file, line) in frames.iter().filter_map(|frame| self.source_of(frame)) {
            let name = file.rsplit('/').next().unwrap_or(&file);
            if name.starts_with("phaser") || file.contains("node_modules/") {
                continue;
            } else if !file.starts_with("kit/") && !file.contains("generated") {
                return Some((file, line));
            }
            fallback.get_or_insert((file, line));
        }
        fallback
    }

    fn source_of(&self, frame: &Frame) -> Option<(String, u32)> {
        let (script, map_file) = match frame.url.as_str() {
            "game.js" => (None, GAME_MAP.to_owned()),
            "test.js" => (None, TEST_MAP.to_owned()),
            url => file_of(url).map(|file| (Some(file), format!("{file}.map")))?,
        };
        let mut maps = self.maps.lock().expect("no holder panics");
        let map = maps.entry(map_file).or_insert_with_key(|file| SourceMap::from_slice(&self.site.read(file)?).ok());
        let (line, column) = (frame.line.saturating_sub(1), frame.column.saturating_sub(1));
        let token = map.as_ref().and_then(|map| map.lookup_token(line, column));
        let mapped = token.and_then(|token| Some((tidy(token.get_source()?), token.get_src_line() + 1)));
        mapped.or(script.map(|file| (decoded(file), frame.line)))
    }
}

/// A source is named by a URL, in front of which bundlers put a scheme or a way up.
fn tidy(source: &str) -> String {
    decoded(source.rsplit("./").next().unwrap_or(source))
}
