//! Runs the user's command line, and ends all that it started.

use anyhow::{Context, Result, ensure};
use opengame_files::{Scratch, write_whole};
use opengame_process::Tethered;
use std::ffi::OsStr;
use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use tokio_util::sync::CancellationToken;

/// The status with which a shell says that a program is not installed, which is no fault of a generator.
const NOT_FOUND: i32 = if cfg!(windows) { 9009 } else { 127 };
const LEAST_ROOM: usize = 1 << 20;

pub struct Shell<'a> {
    /// A temporary one.
    pub folder: &'a Path,
    /// Gets all that the command prints.
    pub log: &'a Path,
    pub limit: Duration,
    pub cancel: &'a CancellationToken,
}

impl Shell<'_> {
    /// How the command failed, if it did.
    pub fn run(&self, line: &str, input: Stdio, variables: &[(&str, &OsStr)]) -> Result<Option<String>> {
        let log = File::create(self.log).with_context(|| format!("cannot write {}", self.log.display()))?;
        let mut command = command(line);
        command.current_dir(self.folder).envs(variables.iter().copied());
        command.stdin(input).stdout(log.try_clone()?).stderr(log);
        let mut running = Tethered::spawn(&mut command).context("cannot start the shell")?;
        let began = Instant::now();
        while running.child.try_wait()?.is_none() && began.elapsed() < self.limit && !self.cancel.is_cancelled() {
            std::thread::sleep(Duration::from_millis(20));
        }
        let status = running.child.try_wait()?;
        drop(running);
        ensure!(!self.cancel.is_cancelled(), "stopped");
        let is_missing = status.is_some_and(|status| status.code() == Some(NOT_FOUND));
        ensure!(!is_missing, "the shell did not find a program; see {}", self.log.display());
        if !status.is_some_and(|status| status.success()) {
            Self::ensure_room()?;
        }
        let see = format!("see {}", self.log.file_name().unwrap_or_default().display());
        Ok(match status {
            Some(status) if status.success() => None,
            Some(status) => Some(format!("failed ({status}); {see}.")),
            None => Some(format!("was stopped after {} s; {see}.", self.limit.as_secs())),
        })
    }

    /// A command that met a full disk is not to blame.
    fn ensure_room() -> Result<()> {
        let probe = Scratch::new()?;
        write_whole(&probe.path().join("room"), vec![1; LEAST_ROOM]).context("the disk has no room for the command")
    }
}

#[cfg(unix)]
fn command(line: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", line]);
    command
}

/// `/S` strips the outer quotes and no others. Without `exit`, a missing program's status would be 1.
#[cfg(windows)]
fn command(line: &str) -> Command {
    let mut command = Command::new("cmd");
    std::os::windows::process::CommandExt::raw_arg(command.args(["/D", "/S", "/C"]), format!("\"{line}& exit\""));
    command
}
