//! A process that runs candidates one after another. If one brings it down, the next gets a new process.

use super::Fault;
use super::engine::{self, Answers};
use anyhow::{Context, Result, ensure};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

/// Some built-in functions, such as a search in a long string, never poll the engine's own limit.
const TIME_LIMIT: Duration = Duration::from_secs(5);
const TIMED_OUT: i32 = 3;
const READY: &str = "ready\n";

pub struct Worker<'a> {
    program: &'a Path,
    process: Option<Process>,
}

struct Process {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl<'a> Worker<'a> {
    pub fn new(program: &'a Path) -> Self {
        Self { program, process: None }
    }

    /// Fails only when no process can be started, which must not pass for a reward of 0.
    pub fn run(&mut self, code: &str, calls: &[&str]) -> Result<Answers> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => Process::start(self.program).context("cannot start a process to run candidates in")?,
        };
        let Ok(answers) = process.ask(code, calls) else {
            let is_late = process.child.wait()?.code() == Some(TIMED_OUT);
            return Ok(Err(if is_late { Fault::TimedOut } else { Fault::Crashed }));
        };
        self.process = Some(process);
        Ok(answers)
    }
}

impl Process {
    fn start(program: &Path) -> Result<Self> {
        let mut command = Command::new(program);
        command.args(["train", "worker"]).env_clear().stdin(Stdio::piped()).stdout(Stdio::piped());
        // Windows loads its own libraries by it.
        command.envs(std::env::var_os("SystemRoot").map(|root| ("SystemRoot", root)));
        let mut child = command.stderr(Stdio::null()).spawn()?;
        let replies = BufReader::new(child.stdout.take().context("it has no output")?);
        let mut process = Self { child, replies };
        ensure!(process.line()? == READY, "it ended at once");
        Ok(process)
    }

    fn ask(&mut self, code: &str, calls: &[&str]) -> Result<Answers> {
        let request = serde_json::to_string(&(code, calls))? + "\n";
        self.child.stdin.as_mut().context("it has no input")?.write_all(request.as_bytes())?;
        Ok(serde_json::from_str(&self.line()?)?)
    }

    fn line(&mut self) -> Result<String> {
        let mut line = String::new();
        self.replies.read_line(&mut line)?;
        Ok(line)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.child.wait();
    }
}

/// The worker's side. It keeps its own time, so that it never outlives the process that started it for long.
pub fn serve(requests: impl BufRead, mut replies: impl Write) -> Result<std::convert::Infallible> {
    let (give, jobs) = channel::<(String, Vec<String>)>();
    let (finish, results) = channel();
    std::thread::Builder::new()
        .stack_size(4 * engine::STACK_BYTES)
        .spawn(move || jobs.iter().try_for_each(|(code, calls)| finish.send(engine::run(&code, &calls))))?;
    let mut reply = |line: &str| replies.write_all(line.as_bytes()).and_then(|()| replies.flush());
    reply(READY)?;
    for request in requests.lines() {
        give.send(serde_json::from_str(&request?)?)?;
        match results.recv_timeout(TIME_LIMIT) {
            Err(RecvTimeoutError::Timeout) => std::process::exit(TIMED_OUT),
            answers => reply(&(serde_json::to_string(&answers?)? + "\n"))?,
        }
    }
    std::process::exit(0)
}
