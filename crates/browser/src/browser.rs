//! The browser process: how it is started, shut in and ended.

use crate::connection::{Connection, lock};
use crate::find::profile_folder;
use crate::{NoBrowser, Page, PageOptions, Stop, find, pipe};
use anyhow::{Context, Result, anyhow};
use opengame_files::Scratch;
use serde_json::json;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use tokio_util::sync::CancellationToken;

const LOG: &str = "stderr.log";
/// The ways in which Chromium says that it cannot start its sandbox.
const NO_SANDBOX: [&str; 3] = ["No usable sandbox", "Failed to move to new namespace", "SUID sandbox helper binary"];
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
    profile: Scratch,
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
        let profile = Scratch::within(&profile_folder(&program))?;
        let mut profile_flag = OsString::from("--user-data-dir=");
        profile_flag.push(profile.path());
        let mut command = Command::new(&program);
        // A browser that is killed leaves its temporary files, so they go where the profile is.
        command.args(FLAGS).args(flags).arg(profile_flag).env("TMPDIR", profile.path());
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(profile.path().join(LOG))?);
        let piped = pipe::spawn(command).with_context(|| format!("cannot start {}", program.display()))?;
        let connection = Arc::new(Connection::new(piped.commands, piped.messages));
        let mut browser = Self { connection, child: piped.child, version: String::new(), profile };
        let answer = browser.connection.call("Browser.getVersion", json!({}));
        let answer = answer.map_err(|stop| browser.failure_to_start(&program, &stop))?;
        browser.version = answer["product"].as_str().unwrap_or_default().to_owned();
        Ok(browser)
    }

    fn failure_to_start(&self, program: &Path, stop: &Stop) -> anyhow::Error {
        let said = fs::read(self.profile.path().join(LOG)).unwrap_or_default();
        let said = String::from_utf8_lossy(&said);
        if NO_SANDBOX.iter().any(|words| said.contains(words)) {
            return NoBrowser::NoSandbox(program.to_owned()).into();
        }
        let said: String = said.lines().take(5).map(|line| format!("\n{line}")).collect();
        anyhow!("{} did not start ({stop}). Set OPENGAME_BROWSER to another browser.{said}", program.display())
    }

    /// Such as "HeadlessChrome/156.0.0.0".
    pub fn version(&self) -> &str {
        &self.version
    }

    /// Once the token is cancelled, every wait for this browser or its pages ends with [`Stop::Cancelled`].
    pub fn cancel_with(&self, token: CancellationToken) {
        *lock(&self.connection.cancellation) = token;
    }

    /// Whether it is known to have died, frozen or lost one of its processes.
    pub fn is_lost(&self) -> bool {
        self.connection.is_lost()
    }

    /// Fails if anything has happened to the browser that could have changed what its pages did.
    pub fn ensure_sound(&self) -> Result<(), Stop> {
        // Pages outlive the process that draws for them, and then fail in ways that look like their own.
        let system = self.connection.call("SystemInfo.getInfo", json!({}));
        match system.map(|system| system["gpu"]["auxAttributes"]["processCrashCount"].as_u64()) {
            Ok(Some(1..)) => Err(self.connection.give_up(Stop::Crashed)),
            Ok(_) | Err(Stop::Refused(_)) => Ok(()),
            Err(stop) => Err(stop),
        }
    }

    /// Starts loading a page, in a renderer process and with storage of its own.
    pub fn open(&self, options: PageOptions<'_>) -> Result<Page, Stop> {
        Page::open(self.connection.clone(), self.profile.path().join(LOG), options)
    }
}

impl Drop for Browser {
    /// The profile is thrown away, so there is nothing for an orderly shutdown to save.
    fn drop(&mut self) {
        pipe::kill(&mut self.child);
    }
}
