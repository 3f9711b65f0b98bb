//! Answers a game's requests from its folder, and notes those that it should not have made.

use anyhow::Result;
use opengame_browser::{Folder, Missing, ORIGIN, Reply, Site};
use opengame_finding::Finding;
use opengame_packages::{NoSuchRelease, PHASER, fetch_release};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use regex::Regex;
use std::path::Path;
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

/// Hosts such as itch.io put a game in a folder, where a path that starts with a slash finds nothing.
const FOLDER: &str = "/game/";
const MOST_FINDINGS: usize = 40;
/// What a CDN link means by Phaser 3, when it names no exact version.
const LAST_PHASER_3: &str = "3.90.0";
/// A page waits twice as long as this for a file, and then goes on without it.
const QUICK_DOWNLOAD: Duration = Duration::from_secs(10);
const NOT_IN_A_PATH: &AsciiSet = &CONTROLS.add(b'#').add(b'?').add(b'%');

/// Any name in which a CDN serves a build of Phaser.
static PHASER_BUILD: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"/(phaser(-arcade-physics|\.esm)?(\.min)?\.js|phaser@[^/]+/?|phaser)$").expect("a valid pattern")
});
static VERSION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[@/]v?([34])(\.\d+\.\d+(-[a-z]+\.?\d+)?)?").expect("a valid pattern"));

/// The download is in the cache now, so playing again is worth it.
#[derive(Debug, thiserror::Error)]
#[error("the game's Phaser took too long to download; run the command again")]
pub struct SlowDownload;

pub struct GameSite {
    folder: Folder,
    findings: Mutex<Vec<Finding>>,
    /// Our own failure to serve the game. It is locked throughout a download.
    failure: Mutex<Option<anyhow::Error>>,
}

pub fn url_of(file: &str) -> String {
    format!("{ORIGIN}{FOLDER}{}", utf8_percent_encode(file, NOT_IN_A_PATH))
}

/// A part of a URL, as it is spelt on disk.
pub fn decoded(path: &str) -> String {
    percent_decode_str(path).decode_utf8_lossy().into_owned()
}

/// The file in the game's folder that a URL stands for.
pub fn file_of(url: &str) -> Option<&str> {
    let path = without_query(url).strip_prefix(ORIGIN)?;
    path.strip_prefix(FOLDER).or(path.strip_prefix('/'))
}

fn without_query(url: &str) -> &str {
    url.split(['?', '#']).next().unwrap_or(url)
}

impl GameSite {
    pub fn new(root: &Path) -> std::io::Result<Self> {
        Ok(Self { folder: Folder::new(root)?, findings: Mutex::default(), failure: Mutex::default() })
    }

    pub fn read(&self, file: &str) -> Option<Vec<u8>> {
        self.folder.read(file).ok()
    }

    pub fn findings(&self) -> Vec<Finding> {
        self.findings.lock().expect("no holder panics").clone()
    }

    pub fn ensure_served(&self) -> Result<()> {
        self.failure.lock().expect("no holder panics").take().map_or(Ok(()), Err)
    }

    fn note(&self, finding: Finding) {
        let mut findings = self.findings.lock().expect("no holder panics");
        let same_rule = findings.iter().filter(|other| other.rule == finding.rule).count();
        let most = if finding.rule == "absolute-path" { 1 } else { MOST_FINDINGS };
        if same_rule < most && !findings.contains(&finding) {
            findings.push(finding);
        }
    }

    fn answer_from_folder(&self, url: &str, file: &str) -> Reply {
        let file = if file.is_empty() || file.ends_with('/') { &format!("{file}index.html") } else { file };
        let is_absolute = !url.starts_with(&url_of(""));
        // A build for GitHub Pages puts the repository's name in front of each path.
        let unprefixed =
            |missing| file.split_once('/').filter(|_| is_absolute).and_then(|(_, rest)| self.read(rest)).ok_or(missing);
        let missing = match self.folder.read(file).or_else(unprefixed) {
            Ok(body) => {
                if is_absolute && !is_optional(file) {
                    let message = format!(
                        "The game asks for /{file} from the root of the site, which fails on hosts such as itch.io. \
                         Make its paths relative."
                    );
                    self.note(Finding::warning("absolute-path", message));
                }
                return Reply::file(file, if file.ends_with(".html") { unmute_scripts(body) } else { body });
            }
            Err(missing) => missing,
        };
        let why = match missing {
            Missing::Absent => "which does not exist. Add the file, or correct the path".to_owned(),
            Missing::OtherCase(real) => format!("but the file is {real}, and web servers mind letter case"),
            Missing::Outside => "which is a link to outside the game's folder. Copy the file in".to_owned(),
        };
        if !is_optional(file) {
            self.note(Finding::warning("missing-file", format!("The game asks for {}, {why}.", decoded(file))));
        }
        Reply::NotFound
    }

    fn answer_from_outside(&self, url: &str) -> Reply {
        let url = without_query(url);
        let Some((version, build)) = phaser_release(url) else {
            let host = url.split('/').nth(2).unwrap_or(url);
            let message = format!(
                "The game calls {host}, and the playtest refused. Put what it needs in its own folder, so that \
                 it plays offline."
            );
            self.note(Finding::warning("network-call", message));
            return Reply::Refused;
        };
        let mut failure = self.failure.lock().expect("no holder panics");
        if failure.is_some() {
            return Reply::Refused;
        }
        let began = Instant::now();
        let body = match fetch_release("phaser", &version) {
            Ok(package) => std::fs::read(package.join("dist").join(&build)).ok(),
            Err(error) if error.is::<NoSuchRelease>() => None,
            Err(error) => {
                *failure = Some(error.context(format!("the game loads Phaser {version} from a CDN")));
                return Reply::Refused;
            }
        };
        *failure = (began.elapsed() > QUICK_DOWNLOAD).then(|| SlowDownload.into());
        let Some(body) = body else {
            let message = format!("The game loads {url}, but npm has no {build} of Phaser {version}.");
            self.note(Finding::error("missing-engine", message));
            return Reply::Refused;
        };
        Reply::file(build, body)
    }
}

impl Site for GameSite {
    fn answer(&self, url: &str) -> Reply {
        match file_of(url) {
            Some(file) => self.answer_from_folder(url, file),
            None => self.answer_from_outside(url),
        }
    }
}

/// What a script from another site throws reaches the page as "Script error.", unless its tag asks for CORS.
fn unmute_scripts(html: Vec<u8>) -> Vec<u8> {
    static FOREIGN_SCRIPT: LazyLock<regex::bytes::Regex> = LazyLock::new(|| {
        regex::bytes::Regex::new(r#"<script(\s[^>]*src=["']?(https?:)?//)"#).expect("a valid pattern")
    });
    // A page this long has its engine inside it.
    if html.len() > 500_000 { html } else { FOREIGN_SCRIPT.replace_all(&html, b"<script crossorigin$1").into_owned() }
}

/// Browsers ask for these by themselves, and a game plays without them.
fn is_optional(file: &str) -> bool {
    file.contains("favicon") || file.ends_with(".map") || file.ends_with(".webmanifest")
}

/// The version, and the file in the package's `dist/`.
fn phaser_release(url: &str) -> Option<(String, String)> {
    let name = PHASER_BUILD.captures(url)?.get(1)?.as_str();
    let build = if name.ends_with(".js") { name } else { "phaser.js" };
    let version = match VERSION.captures(url.split_once("phaser")?.1) {
        Some(found) if found.get(2).is_some() => format!("{}{}", &found[1], &found[2]),
        Some(found) if &found[1] == "3" => LAST_PHASER_3.to_owned(),
        _ => PHASER.version.to_owned(),
    };
    Some((version, build.to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cdn_links_name_a_release() {
        let release = |path: &str| {
            phaser_release(&format!("https://cdn.test/{path}")).map(|(version, file)| format!("{version} {file}"))
        };
        assert_eq!(release("npm/phaser@3.60.0/dist/phaser.min.js").unwrap(), "3.60.0 phaser.min.js");
        assert_eq!(
            release("ajax/libs/phaser/3.55.2/phaser-arcade-physics.js").unwrap(),
            "3.55.2 phaser-arcade-physics.js"
        );
        assert_eq!(release("npm/phaser@v4.0.0-rc.5/dist/phaser.esm.js").unwrap(), "4.0.0-rc.5 phaser.esm.js");
        assert_eq!(release("phaser@3").unwrap(), "3.90.0 phaser.js");
        assert_eq!(release("npm/phaser3-rex-plugins@1.1.0/dist/ui.js"), None);
    }
}
