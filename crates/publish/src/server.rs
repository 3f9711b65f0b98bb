//! Serves one game's built page on an origin of its own, inside a page that reloads it and shows errors.

use crate::Loopback;
use crate::page::Page;
use crate::watch::{self, Stamp};
use anyhow::Result;
use axum::body::Bytes;
use axum::extract::{Query, State};
use axum::http::{HeaderName, header};
use axum::response::{Html, IntoResponse};
use axum::routing::get;
use axum::{Json, Router};
use opengame_build::GAME_PAGE;
use opengame_finding::Finding;
use opengame_skills::Skills;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tokio::sync::watch::Sender;

const LOOK_EVERY: Duration = Duration::from_millis(10);
/// The game's page has a stricter policy of its own.
const POLICY: [(HeaderName, &str); 1] =
    [(header::CONTENT_SECURITY_POLICY, "default-src 'self' 'unsafe-inline' data: blob:; frame-ancestors 'self'")];

/// What `page/live.ts` shows.
#[derive(Debug, Clone, Default, Serialize)]
struct Shown {
    /// Counts every change to the rest.
    revision: u64,
    built: Option<Checksums>,
    errors: Vec<String>,
    /// The built page without the game's script.
    #[serde(skip)]
    engine: Bytes,
    #[serde(skip)]
    script: Bytes,
}

#[derive(Debug, Clone, Copy, Serialize)]
struct Checksums {
    engine: u32,
    script: u32,
}

/// It ends when it is dropped.
#[derive(Debug)]
pub struct GameServer {
    dir: PathBuf,
    shown: Sender<Shown>,
    loopback: Loopback,
}

impl GameServer {
    /// Port 0 takes any free one. The game need not be built yet, and its folder is not locked.
    pub fn start(dir: &Path, port: u16) -> Result<Self> {
        let (dir, shown) = (std::path::absolute(dir)?, Sender::new(Shown::default()));
        let mut built = BuiltPage { file: dir.join(GAME_PAGE), stamp: None, shown: shown.clone() };
        built.take_in();
        let loopback = Loopback::start(port, routes(shown.clone()))?;
        let stop = loopback.stop.clone();
        std::thread::spawn(move || {
            while !stop.is_cancelled() {
                std::thread::sleep(LOOK_EVERY);
                built.take_in();
            }
        });
        Ok(Self { dir, shown, loopback })
    }

    pub fn url(&self) -> String {
        self.loopback.url()
    }

    /// Builds the game now and whenever a file is saved, and shows its errors. `on_build` gets all the findings.
    pub fn watch(&self, skills: Skills, on_build: impl Fn(&[Finding]) + Send + 'static) {
        let (dir, shown, stop) = (self.dir.clone(), self.shown.clone(), self.loopback.stop.clone());
        std::thread::spawn(move || {
            watch::rebuild_on_change(&dir, &skills, &stop, |findings| {
                shown.send_modify(|shown| {
                    shown.errors = findings.iter().filter(|it| it.is_error()).map(Finding::to_string).collect();
                    shown.revision += 1;
                });
                on_build(findings);
            });
        });
    }
}

/// Following the file, and not our own builds, reloads the game before its types are checked, and after an `edit` too.
struct BuiltPage {
    file: PathBuf,
    stamp: Option<Stamp>,
    shown: Sender<Shown>,
}

impl BuiltPage {
    fn take_in(&mut self) {
        let stamp = Stamp::of(&self.file);
        if stamp == self.stamp || self.file.ancestors().take(2).any(Path::is_symlink) {
            return;
        }
        let Ok(text) = std::fs::read_to_string(&self.file) else { return };
        self.stamp = stamp;
        let Some(page) = Page::of(&text) else { return };
        let [engine, script] = [page.engine(), page.script].map(|part| crc32fast::hash(part.as_bytes()));
        self.shown.send_modify(|shown| {
            (shown.engine, shown.script) = (page.with_script("").into(), page.script.to_owned().into());
            shown.built = Some(Checksums { engine, script });
            shown.revision += 1;
        });
    }
}

fn routes(shown: Sender<Shown>) -> Router {
    let frame = include_str!("../page/index.html").replace("{script}", include_str!("../page/live.ts"));
    Router::new()
        .route("/", get((POLICY, Html(frame))))
        .route("/engine", get(engine))
        .route("/script", get(script))
        .route("/news", get(news))
        .with_state(shown)
}

async fn engine(State(shown): State<Sender<Shown>>) -> impl IntoResponse {
    (POLICY, Html(shown.borrow().engine.clone()))
}

/// It is not typed as a script, so that another site cannot run it with a `<script>` tag.
async fn script(State(shown): State<Sender<Shown>>) -> Bytes {
    shown.borrow().script.clone()
}

#[derive(Deserialize)]
struct Seen {
    revision: Option<u64>,
}

/// Answers as soon as there is something that the page has not seen.
async fn news(State(shown): State<Sender<Shown>>, Query(seen): Query<Seen>) -> Json<Shown> {
    let mut changes = shown.subscribe();
    let latest = changes.wait_for(|shown| Some(shown.revision) != seen.revision).await;
    Json(latest.expect("this holds a sender").clone())
}
