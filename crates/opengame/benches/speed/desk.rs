//! A temporary folder with a home of its own, and the commands that run in it.

use crate::meter::{Cost, measure};
use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use tempfile::TempDir;

/// Names another binary to time, such as an earlier release.
const BINARY_VARIABLE: &str = "OPENGAME_BENCH_BINARY";

pub struct Desk {
    dir: TempDir,
    /// 1 for the usual input, or 10.
    pub scale: usize,
}

pub struct Ran {
    pub json: Value,
    pub cost: Cost,
}

/// It is ended when it is dropped.
pub struct Server(pub Child);

impl Desk {
    pub fn new(scale: usize) -> Self {
        Self { dir: tempfile::tempdir().unwrap(), scale }
    }

    /// How often quick work is repeated.
    pub fn runs(&self) -> usize {
        if self.scale == 1 { 5 } else { 3 }
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.dir.path().join(relative)
    }

    pub fn read(&self, relative: &str) -> String {
        std::fs::read_to_string(self.path(relative)).expect(relative)
    }

    pub fn read_json(&self, relative: &str) -> Value {
        serde_json::from_str(&self.read(relative)).expect(relative)
    }

    pub fn write(&self, relative: &str, text: impl ToString) {
        opengame_files::write_whole(&self.path(relative), text.to_string()).unwrap();
    }

    /// A change to a game's code that leaves its play as it was.
    pub fn touch(&self, game: &str) {
        let path = format!("{game}/src/level.ts");
        self.write(&path, format!("{}export const edit{} = 0;\n", self.read(&path), fastrand::u64(..)));
    }

    /// Copies by hard links, which is safe since files are replaced whole.
    pub fn copy(&self, from: &str, to: &str) {
        let from = self.path(from);
        for entry in walkdir::WalkDir::new(&from).into_iter().map(Result::unwrap) {
            let copy = self.path(to).join(entry.path().strip_prefix(&from).unwrap());
            match entry.file_type().is_dir() {
                true => std::fs::create_dir_all(copy).unwrap(),
                false => std::fs::hard_link(entry.path(), copy).unwrap(),
            }
        }
    }

    /// With no provider configured, so that nothing is paid for.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        let configures = |name: &String| {
            name.starts_with("OPENGAME_") && name != "OPENGAME_BROWSER"
                || ["_API_KEY", "_MODEL", "_BASE_URL"].iter().any(|end| name.ends_with(end))
        };
        for name in std::env::vars().map(|(name, _)| name).filter(configures) {
            command.env_remove(name);
        }
        command.current_dir(self.dir.path()).env("OPENGAME_HOME", self.path("home"));
        command
    }

    /// The line is split at spaces.
    pub fn opengame(&self, line: &str) -> Command {
        let mut command = self.command(binary());
        command.args(line.split(' '));
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        self.run_with(line, &[])
    }

    pub fn run_with(&self, line: &str, texts: &[&str]) -> Ran {
        let (output, cost) = timed(self.opengame(line).args(texts).arg("--json"));
        Ran { json: serde_json::from_slice(&output).unwrap(), cost }
    }

    /// For a command that need not succeed.
    pub fn attempt(&self, line: &str, texts: &[&str]) -> Ran {
        let (output, cost) = output_of(self.opengame(line).args(texts).arg("--json"));
        Ran { json: serde_json::from_slice(&output.stdout).unwrap(), cost }
    }

    /// Gives its address, and what it cost to begin listening.
    pub fn serve(&self, line: &str) -> (Server, String, Cost) {
        let mut command = self.opengame(&format!("{line} --no-open --json"));
        let mut server = Server(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let (pid, mut lines) = (server.0.id(), BufReader::new(server.0.stdout.as_mut().unwrap()));
        let mut answer = String::new();
        let (_, cost) = measure(pid, || lines.read_line(&mut answer).unwrap());
        let answer: Value = serde_json::from_str(&answer).expect(line);
        (server, answer["url"].as_str().unwrap_or_else(|| panic!("{line}: {answer}")).into(), cost)
    }
}

impl Ran {
    pub fn list(&self, name: &str) -> &[Value] {
        self.json[name].as_array().unwrap_or_else(|| panic!("no {name} in {}", self.json))
    }

    /// Every level is won, and every requirement about behaviour that was built is proven.
    pub fn is_proven(&self) -> bool {
        let holds = |it: &Value| it["status"] == "proven" || it["status"] == "not_built" || it["id"] == "look";
        self.json["ok"] == true
            && self.list("levels").iter().all(|level| level["won"] == true)
            && self.list("requirements").iter().all(holds)
    }

    #[track_caller]
    pub fn proven(self) -> Self {
        assert!(self.is_proven(), "{}", self.json["findings"]);
        self
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub fn binary() -> PathBuf {
    std::env::var_os(BINARY_VARIABLE).map_or(env!("CARGO_BIN_EXE_opengame").into(), PathBuf::from)
}

/// Gives the standard output of a command that must succeed.
pub fn timed(command: &mut Command) -> (Vec<u8>, Cost) {
    let (output, cost) = output_of(command);
    let said = [&output.stderr, &output.stdout].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{command:?} failed: {:.4000}", said.concat());
    (output.stdout, cost)
}

fn output_of(command: &mut Command) -> (std::process::Output, Cost) {
    let began = std::time::Instant::now();
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let child = child.unwrap_or_else(|error| panic!("cannot start {:?}: {error}", command.get_program()));
    let starting = began.elapsed().as_secs_f64();
    let (output, cost) = measure(child.id(), || child.wait_with_output().unwrap());
    (output, Cost { wall: starting + cost.wall, ..cost })
}
