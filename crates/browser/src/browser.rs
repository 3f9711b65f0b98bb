//! The browser process: how it is started, shut in and ended.

use crate::connection::{Connection, lock};
use crate::{Page, PageOptions, Stop, find, pipe};
use anyhow::{Context, Result, bail};
use serde_json::json;
use std::fs::{self, File};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use tempfile::TempDir;
use tokio_util::sync::CancellationToken;

const FLAGS: [&str; 28] = [
    "--headless",
    "--no-first-run",
    "--no-default-browser-check",
    "--no-startup-window",
    "--password-store=basic",
    "--use-mock-keychain",
    "--disable-extensions",
    "--disable-breakpad",
    "--disable-dev-shm-usage",
    // No network: whatever slips past request interception resolves to nothing, numeric addresses included.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--block-new-web-contents",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    // Software WebGL draws the same on every machine, and software compositing costs less than emulating a GPU for it.
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-gpu-compositing",
    "--disable-accelerated-2d-canvas",
    "--mute-audio",
    // Fewer processes to start, and a sound thread that seldom wakes.
    "--enable-features=NetworkServiceInProcess2",
    "--disable-features=AudioServiceOutOfProcess",
    "--disable-audio-output",
    "--audio-buffer-size=8192",
    "--autoplay-policy=no-user-gesture-required",
    // A page lives for seconds, so only its hottest code repays the best compiler.
    "--js-flags=--max-old-space-size=512 --invocation-count-for-turbofan=20000",
    "--enable-precise-memory-info",
];

pub struct Browser {
    connection: Arc<Connection>,
    child: Child,
    version: String,
    _profile: TempDir,
}

impl Browser {
    /// Starts the browser that [`find`] finds, with a new, empty profile.
    pub fn launch() -> Result<Self> {
        Self::launch_with(&[])
    }

    /// For testing our own servers, with the site [`crate::ThisMachine`].
    pub fn launch_with_loopback() -> Result<Self> {
        Self::launch_with(&["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"])
    }

    /// Of two flags with one name, the later holds.
    fn launch_with(flags: &[&str]) -> Result<Self> {
        let program = find()?;
        let profile = TempDir::with_prefix("opengame-browser-").context("cannot make a browser profile")?;
        let log = profile.path().join("stderr.log");
        let mut command = Command::new(&program);
        command.args(FLAGS).args(flags).arg(format!("--user-data-dir={}", profile.path().display()));
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(&log)?);
        let piped = pipe::spawn(command).with_context(|| format!("cannot start {}", program.display()))?;
        let connection = Arc::new(Connection::new(piped.commands, piped.messages));
        let mut browser = Self { connection, child: piped.child, version: String::new(), _profile: profile };
        let answer = browser.connection.call(None, "Browser.getVersion", json!({}));
        if let Err(stop) = answer {
            let said = fs::read_to_string(log).unwrap_or_default();
            let said: Vec<_> = said.lines().take(5).collect();
            bail!(
                "{} did not start ({stop}). Set OPENGAME_BROWSER to another browser.\n{}",
                program.display(),
                said.join("\n")
            );
        }
        browser.version = answer?["product"].as_str().unwrap_or_default().to_owned();
        Ok(browser)
    }

    /// Such as "HeadlessChrome/156.0.0.0".
    pub fn version(&self) -> &str {
        &self.version
    }

    /// Once the token is cancelled, every wait for this browser or its pages ends with [`Stop::Cancelled`].
    pub fn cancelled_by(self, token: CancellationToken) -> Self {
        *lock(&self.connection.cancellation) = token;
        self
    }

    pub fn is_cancelled(&self) -> bool {
        self.connection.unless_cancelled().is_err()
    }

    pub fn is_running(&self) -> bool {
        self.connection.is_open()
    }

    /// Starts loading a page, in a renderer process and with storage of its own.
    pub fn open(&self, options: PageOptions<'_>) -> Result<Page, Stop> {
        Page::open(self.connection.clone(), options)
    }
}

impl Drop for Browser {
    /// The profile is thrown away, so there is nothing for an orderly shutdown to save.
    fn drop(&mut self) {
        pipe::kill(&mut self.child);
    }
}
