//! Whether one file belongs in the corpus, cheapest question first.

use super::licence;
use super::walk::Entry;
use crate::data::duplicates::Fingerprint;
use crate::data::screens;
use opengame_files::read_text;
use regex::{Regex, RegexSet};
use serde_json::json;
use std::sync::LazyLock;

const MOST_BYTES: u64 = 256 << 10;
const FEWEST_BYTES: usize = 50;
const LONGEST_LINE: usize = 2000;
const LONGEST_MEAN_LINE: usize = 200;
/// Outside a Phaser project, a file needs this many kinds of the words below.
const FEWEST_GAME_WORDS: usize = 3;

static LIBRARY: LazyLock<Regex> = LazyLock::new(|| {
    let names = "phaser|pixi|three|matter|p2|howler|jquery|lodash|tweakpane|webfont|webfontloader|socket\\.io";
    Regex::new(&format!(
        r"^(?:{names})(?:[.-](?:[\d.]+|esm|umd|module|slim|d|arcade-physics))*\.m?[jt]s$|[.-]bundle\.js$"
    ))
    .expect("a regex")
});
static BOILERPLATE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?:changelog|contributing|code_of_conduct|security)\.|^gulpfile\.|\.config\.|^webpack\.")
        .expect("a regex")
});
static GAME_WORDS: LazyLock<RegexSet> = LazyLock::new(|| {
    let kinds = "sprite player enem[yi] colli[ds] velocity gravity game.?(?:over|loop|state) tile.?(?:map|set|size) \
                 (?:high)?score spawn bullet|projectile power.?up hit.?box gamepad|joystick damage requestAnimationFrame";
    RegexSet::new(kinds.split_whitespace().map(|kind| format!("(?i){kind}"))).expect("regexes")
});

pub struct Document {
    pub line: String,
    pub source: String,
    pub licence: String,
    pub fingerprint: Fingerprint,
}

/// An error is the reason that the file is left out.
pub fn document(Entry { file, source, path, folder }: Entry, licences: &[String]) -> Result<Document, &'static str> {
    let unless = |is_bad: bool, reason| if is_bad { Err(reason) } else { Ok(()) };
    let name = path.rsplit('/').next().unwrap_or_default().to_lowercase();
    let language = match name.rsplit('.').next().unwrap_or_default() {
        "js" | "mjs" | "cjs" | "jsx" => "javascript",
        "ts" | "mts" | "tsx" => "typescript",
        "md" | "mdx" | "markdown" => "markdown",
        _ => return Err("other type"),
    };
    unless(BOILERPLATE.is_match(&name) || licence::is_file(&file), "not about games")?;
    unless(name.contains(".min."), "minified")?;
    unless(LIBRARY.is_match(&name), "vendored")?;
    unless(file.metadata().map_err(|_| "unreadable")?.len() > MOST_BYTES, "oversized")?;
    let text = read_text(&file, MOST_BYTES)
        .map_err(|error| if error.is::<std::io::Error>() { "unreadable" } else { "binary" })?;
    let is_code = language != "markdown";
    unless(text.trim().len() < FEWEST_BYTES, "nearly empty")?;
    unless(is_code && is_minified(&text), "minified")?;
    unless(is_code && (text.starts_with("/*!") || text.contains("__webpack_require__")), "vendored")?;
    let is_about_games = (is_code && folder.uses_phaser)
        || text.contains("Phaser")
        || GAME_WORDS.matches(&text).iter().count() >= FEWEST_GAME_WORDS;
    unless(!is_about_games, "not about games")?;
    let licence = licence::in_header(&text).unwrap_or_else(|| folder.licence().into());
    let why = if licence == licence::UNKNOWN { "unknown licence" } else { "licence not permitted" };
    unless(!licence::is_permitted(&licence, licences), why)?;
    screens::reason_to_drop(&text).map_or(Ok(()), Err)?;
    let line = json!({"text": text, "source": source, "path": path, "language": language, "licence": licence});
    Ok(Document { line: line.to_string(), source, licence, fingerprint: Fingerprint::of(&text) })
}

fn is_minified(code: &str) -> bool {
    code.lines().any(|line| line.len() > LONGEST_LINE) || code.len() / code.lines().count() > LONGEST_MEAN_LINE
}
