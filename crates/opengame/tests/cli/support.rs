use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

/// A folder to work in, with an empty home and no model configured.
pub struct Desk(TempDir);

pub struct Ran {
    pub status: i32,
    pub json: Value,
    pub stderr: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("opengame tést ").tempdir().unwrap())
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(relative).parent().unwrap()).unwrap();
        std::fs::write(self.path(relative), bytes).unwrap();
    }

    /// A game's sources alone, as an example has them.
    pub fn write_game(&self, folder: &str, design: &Value, level: &str, scenarios: &str) {
        self.write(&format!("{folder}/game.json"), design.to_string());
        self.write(&format!("{folder}/src/main.ts"), include_str!("../../../project/scaffold/main.ts.txt"));
        self.write(&format!("{folder}/src/level.ts"), level);
        self.write(&format!("{folder}/tests/scenarios.ts"), scenarios);
    }

    pub fn read(&self, relative: &str) -> String {
        std::fs::read_to_string(self.path(relative)).unwrap_or_else(|error| panic!("{relative}: {error}"))
    }

    pub fn replace(&self, relative: &str, old: &str, new: &str) {
        let text = self.read(relative);
        assert!(text.contains(old), "{relative} has no {old}");
        self.write(relative, text.replacen(old, new, 1));
    }

    pub fn write_all(&self, folder: &str, files: &Files) {
        files.iter().for_each(|(path, bytes)| self.write(&format!("{folder}/{path}"), bytes));
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_opengame"));
        for (name, _) in std::env::vars()
            .filter(|(name, _)| ["_API_KEY", "_MODEL", "_BASE_URL"].iter().any(|end| name.ends_with(end)))
        {
            command.env_remove(name);
        }
        command.current_dir(self.0.path()).env("OPENGAME_HOME", self.path("home")).args(arguments).arg("--json");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        Ran::of(&mut self.command(arguments))
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
        let json = serde_json::from_slice(&output.stdout).unwrap_or_else(|error| panic!("{error}: {stderr}"));
        Self { status: output.status.code().unwrap(), json, stderr }
    }

    /// One field of each item of a list.
    pub fn each(&self, list: &str, field: &str) -> Vec<String> {
        let text = |item: &Value| item[field].as_str().map_or_else(|| item[field].to_string(), String::from);
        self.json[list].as_array().unwrap().iter().map(text).collect()
    }

    /// The findings that are not notes.
    pub fn faults(&self) -> Vec<&Value> {
        self.json["findings"].as_array().unwrap().iter().filter(|finding| finding["severity"] != "note").collect()
    }

    #[track_caller]
    pub fn assert_proven(&self) {
        assert_eq!((self.status, self.faults()), (0, vec![]), "{}", self.stderr);
        assert!(self.each("levels", "won").iter().all(|won| won == "true"), "{}", self.json["levels"]);
        for requirement in self.json["requirements"].as_array().unwrap() {
            let is_unseen_look = requirement["id"] == "look" && requirement["status"] == "untested";
            assert!(
                is_unseen_look || ["proven", "judged"].contains(&requirement["status"].as_str().unwrap()),
                "{requirement}"
            );
        }
    }

    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert_eq!((self.status, &self.json["ok"]), (2, &Value::Bool(false)), "{}", self.stderr);
        assert!(self.stderr.contains(cause) && self.each("findings", "message")[0].contains(cause), "{}", self.stderr);
    }
}

/// Bytes by path, with `/` between its names.
pub type Files = BTreeMap<String, Vec<u8>>;

pub fn files_in(folder: &Path) -> Files {
    let entries = walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let name = |path: &Path| path.strip_prefix(folder).unwrap().to_str().unwrap().replace('\\', "/");
    entries.map(|entry| (name(entry.path()), std::fs::read(entry.path()).unwrap())).collect()
}

/// The paths at which they differ.
pub fn differences<'a>(one: &'a Files, other: &'a Files) -> BTreeSet<&'a String> {
    one.keys().chain(other.keys()).filter(|path| one.get(*path) != other.get(*path)).collect()
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}
