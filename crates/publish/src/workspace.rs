//! The one folder in which a server may read and write.

use anyhow::{Result, bail, ensure};
use opengame_files::{BadInput, is_portable_name};
use opengame_project::{Project, STATE_DIR};
use opengame_skills::Skills;
use std::fs;
use std::path::{Component, Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// A game's folders whose files do not go through `Project::path`, which refuses links.
const WRITTEN_FREELY: [&str; 3] = ["assets", "painted", STATE_DIR];

#[derive(Debug, Clone)]
pub struct Workspace {
    root: PathBuf,
}

impl Workspace {
    /// Makes the folder if it is missing.
    pub fn open(dir: &Path) -> Result<Self> {
        let root = fs::create_dir_all(dir).and_then(|()| std::path::absolute(dir));
        Ok(Self { root: root.map_err(|error| BadInput(format!("cannot work in {}: {error}", dir.display())))? })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where a name or a path lies, which need not exist. It fails for one that could lead outside.
    pub fn path(&self, given: &str) -> Result<PathBuf> {
        let refusal = |why: &str| BadInput(format!("\"{given}\" {why} the workspace {}", self.root.display()));
        ensure!(!given.trim().is_empty() && !given.contains(char::is_control), refusal("is not a name in"));
        let mut path = self.root.clone();
        for part in Path::new(given).strip_prefix(&self.root).unwrap_or(Path::new(given)).components() {
            match part {
                Component::CurDir => continue,
                Component::Normal(name) if is_plain(&name.to_string_lossy()) => path.push(name),
                _ => bail!(refusal("is not a plain path within")),
            }
            ensure!(!path.is_symlink(), refusal("goes through a link, which could lead out of"));
        }
        Ok(path)
    }

    /// Opens a game to work on. It adds the kit to a folder that holds only sources.
    pub fn game(&self, name: &str, skills: &Skills) -> Result<Project> {
        let dir = self.path(name)?;
        if !Project::is_at(&dir) && !dir.join(STATE_DIR).is_dir() {
            let games = Vec::from_iter(Project::is_at(&self.root).then(|| ".".into()).into_iter().chain(self.games()));
            bail!(BadInput(format!("there is no game \"{name}\" in the workspace, which has: {games:?}")));
        }
        let mut written = WRITTEN_FREELY.iter().flat_map(|top| WalkDir::new(dir.join(top)).follow_root_links(false));
        if let Some(link) = written.find_map(|entry| entry.ok().filter(DirEntry::path_is_symlink)) {
            bail!(BadInput(format!("{} is a link, which could lead out of the workspace", link.path().display())));
        }
        let project = Project::open(&dir)?;
        project.scaffold_if_bare(|| skills.kit(), opengame_build::compiler_options())?;
        Ok(project)
    }

    /// The name of a folder that does not exist yet, from the first words of an idea.
    pub fn folder_for(&self, prompt: &str) -> String {
        let lowered = prompt.to_lowercase();
        let words = lowered
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| word.len() > 2 && !["the", "make", "build"].contains(word));
        let name: String = words.take(2).collect::<Vec<_>>().join("-").chars().take(24).collect();
        let name = if is_portable_name(&name) { name } else { "game".into() };
        let mut names = [name.clone()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
        names.find(|name| self.root.join(name).symlink_metadata().is_err()).unwrap_or_default()
    }

    /// The names of the game folders directly in it.
    pub fn games(&self) -> Vec<String> {
        let names = fs::read_dir(&self.root).into_iter().flatten().flatten().map(|entry| entry.file_name());
        let names = names.filter_map(|name| name.into_string().ok());
        let mut games: Vec<_> = names.filter(|name| self.path(name).is_ok_and(|dir| Project::is_at(&dir))).collect();
        games.sort();
        games
    }
}

/// A colon and a backslash are refused everywhere, since Windows reads them as a drive or a separator.
fn is_plain(name: &str) -> bool {
    if cfg!(windows) { is_portable_name(name) } else { !name.contains([':', '\\']) }
}
