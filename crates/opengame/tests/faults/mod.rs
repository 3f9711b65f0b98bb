//! Clean games, and sets of small patches that each put one fault into one of them. See `docs/playtesting.md`.

use opengame_design::{DESIGN_FILE, Design};
use opengame_playtest::{Playtester, Report};
use opengame_project::{Kit, Project};
use serde::Deserialize;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fault {
    pub name: String,
    pub kind: String,
    pub game: String,
    /// The rule that must report it. Without one, any finding counts, since the clean games have none.
    pub expect: Option<String>,
    /// Words that the finding must hold, such as its file and line.
    pub says: Option<String>,
    /// Whether every test run includes it.
    #[serde(default)]
    pub sample: bool,
    /// The playtester is known not to notice it.
    #[serde(default)]
    pub missed: bool,
    pub edits: Vec<Edit>,
}

/// Replaces every occurrence; there must be one at least.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edit {
    pub file: String,
    pub find: String,
    pub replace: String,
}

impl Fault {
    pub fn is_noticed_in(&self, report: &Report) -> bool {
        report.findings.iter().any(|finding| {
            self.expect.as_ref().is_none_or(|rule| *rule == finding.rule)
                && self.says.as_ref().is_none_or(|words| finding.to_string().contains(words))
        })
    }
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/faults")
}

/// The names, without extensions, of what `sets` or `games` holds.
pub fn names_in(part: &str) -> Vec<String> {
    let entries = fs::read_dir(folder().join(part)).unwrap().map(|entry| entry.unwrap().path());
    let mut names: Vec<_> = entries.map(|path| path.file_stem().unwrap().to_string_lossy().into_owned()).collect();
    names.sort();
    names
}

pub fn set(name: &str) -> Vec<Fault> {
    serde_json::from_slice(&fs::read(folder().join(format!("sets/{name}.json"))).unwrap()).unwrap()
}

/// A copy of one of the games, ready to play.
pub struct Game {
    copy: TempDir,
    pub design: Option<Design>,
}

impl Game {
    pub fn new(name: &str, edits: &[Edit]) -> Self {
        let mut game = Self { copy: TempDir::new().unwrap(), design: None };
        let source = folder().join("games").join(name);
        if let Ok(text) = fs::read_to_string(source.join(DESIGN_FILE)) {
            let family = serde_json::from_str::<Design>(&text).unwrap().origin.family;
            let kit = Kit::load(game.path()).unwrap();
            Project::create(game.path()).unwrap().scaffold(&kit, &family, opengame_build::compiler_options()).unwrap();
        }
        copy_into(&source, game.path());
        game.edit(edits);
        game
    }

    pub fn path(&self) -> &Path {
        self.copy.path()
    }

    /// What the lints and the type check say is dropped: the playtester has to notice by playing.
    pub fn edit(&mut self, edits: &[Edit]) {
        for Edit { file, find, replace } in edits {
            let text = fs::read_to_string(self.path().join(file)).unwrap().replace("\r\n", "\n");
            assert!(text.contains(find), "{file} does not hold {find:?}");
            fs::write(self.path().join(file), text.replace(find, replace)).unwrap();
        }
        if Project::is_at(self.path()) {
            let project = Project::open(self.path()).unwrap();
            let design: Design = serde_json::from_str(&project.read(DESIGN_FILE).unwrap()).unwrap();
            project.regenerate(&design, &project.catalog().unwrap()).unwrap();
            opengame_assets::make(&design, self.path()).unwrap();
            let checked = opengame_build::check(self.path(), &design.title).unwrap();
            assert!(checked.bundled, "{:?}", checked.findings);
            self.design = Some(design);
        }
    }

    pub fn playtest(&self, playtester: &Playtester) -> Report {
        playtester.run(self.path(), self.design.as_ref(), &|_| {}).unwrap()
    }
}

fn copy_into(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy_into(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}
