//! The Python environment, installed on first use, and the launcher in `train/`, which the binary carries.

use crate::Progress;
use crate::files::digest;
use anyhow::{Context, Result, bail, ensure};
use include_dir::{Dir, include_dir};
use opengame_files::{BadInput, write_whole};
use opengame_packages::{cache_dir, fill_once};
use opengame_process::Tethered;
use std::collections::VecDeque;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

static LAUNCHER: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../train/gamecoder");
const LOCK: &str = include_str!("../../../../train/requirements.txt");
const SYSTEM_PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
const IN_A_VENV: &str = if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" };
const LINES_OF_A_FAILURE: usize = 8;

pub struct Python {
    program: PathBuf,
    launcher: PathBuf,
}

impl Python {
    /// `own` is the interpreter of an environment that the user keeps, which is used as it is.
    pub fn ready(own: Option<&Path>, progress: Progress) -> Result<Self> {
        let program = match own {
            Some(program) => ensure_recent(program.as_os_str()).map(|()| program.to_owned())?,
            None => install(progress)?,
        };
        let sources = || LAUNCHER.files().filter(|file| file.path().extension().is_some_and(|ending| ending == "py"));
        let version = digest(sources().flat_map(|file| file.contents()).copied().collect::<Vec<_>>());
        let launcher = cache_dir().join(format!("train/launcher-{version}"));
        fill_once(&launcher, "gamecoder/train.py", |staging| {
            sources().try_for_each(|file| {
                write_whole(&staging.join("gamecoder").join(file.path()), file.contents_utf8().unwrap_or_default())
            })
        })?;
        Ok(Self { program, launcher })
    }

    /// The server of `transformers`, on loopback only. Requests name the model by `model`, exactly as given.
    pub fn server(&self, model: &Path, port: u16) -> Command {
        let mut server = self.module("transformers.cli.transformers");
        server.args(["serve", "--host", "127.0.0.1", "--port", &port.to_string(), "--"]).arg(model);
        server
    }

    pub(super) fn module(&self, name: &str) -> Command {
        let mut command = Command::new(&self.program);
        // Without a safe path, a folder named `datasets` beside the user would be imported in place of the library.
        command.args(["-m", name]).env("PYTHONPATH", &self.launcher).envs([
            ("PYTHONSAFEPATH", "1"),
            ("PYTHONUTF8", "1"),
            ("HF_HUB_DISABLE_TELEMETRY", "1"),
            ("HF_HUB_DISABLE_UPDATE_CHECK", "1"),
        ]);
        command
    }
}

fn ensure_recent(program: &OsStr) -> Result<()> {
    let status = Command::new(program).args(["-c", "import sys; sys.exit(sys.version_info < (3, 11))"]).output();
    let is_recent = status.is_ok_and(|output| output.status.success());
    ensure!(
        is_recent,
        BadInput(format!("training needs Python 3.11 or later, and `{}` is not that", program.display()))
    );
    Ok(())
}

fn install(progress: Progress) -> Result<PathBuf> {
    let dir = cache_dir().join(format!("train/python-{}", digest(LOCK)));
    fill_once(&dir, IN_A_VENV, |staging| {
        ensure_recent(SYSTEM_PYTHON.as_ref())?;
        progress("install", "PyTorch, TRL and their dependencies, once; on Linux they take about 6 GB");
        let (log, lock) = (cache_dir().join("train/install.log"), staging.join("requirements.txt"));
        write_whole(&lock, LOCK)?;
        let mut venv = Command::new(SYSTEM_PYTHON);
        venv.args(["-I", "-m", "venv"]).arg(staging);
        run_logged(venv, Stdio::null(), &log, &|_| {})?;
        let mut pip = Command::new(staging.join(IN_A_VENV));
        pip.args(["-I", "-m", "pip", "install", "--require-hashes", "--no-deps", "--no-compile", "--no-cache-dir"]);
        pip.args(["--only-binary", ":all:", "-r"]).arg(lock);
        run_logged(pip, Stdio::null(), &log, &|_| {})
    })
    .context("cannot install the training environment")?;
    Ok(dir.join(IN_A_VENV))
}

/// All output goes to the log, and the launcher's reports to `show` as well.
pub fn run_logged(mut command: Command, input: Stdio, log: &Path, show: &dyn Fn(&str)) -> Result<()> {
    let unwritable = || format!("cannot write {}", log.display());
    let mut file = File::options().append(true).create(true).open(log).with_context(unwritable)?;
    let (reader, writer) = std::io::pipe()?;
    command.stdin(input).stdout(writer.try_clone()?).stderr(writer);
    let mut python = Tethered::spawn(&mut command).context("cannot start Python")?;
    // It holds the pipe's other end, which would never close.
    drop(command);
    let mut last = VecDeque::new();
    for line in BufReader::new(reader).split(b'\n') {
        let line = String::from_utf8_lossy(&line?).trim_end().to_owned();
        writeln!(file, "{line}").with_context(unwritable)?;
        match line.strip_prefix("progress: ") {
            Some(news) => show(news),
            None => last.extend(line.rsplit('\r').next().filter(|line| !line.is_empty()).map(String::from)),
        }
        last.drain(..last.len().saturating_sub(LINES_OF_A_FAILURE));
    }
    let status = python.child.wait()?;
    if !status.success() {
        bail!("Python ended with {status}. The end of {}:\n{}", log.display(), Vec::from(last).join("\n"));
    }
    Ok(())
}
