//! A game folder: scaffold, confined file access and checkpoints.

mod checkpoints;
mod formats;
mod kit;
mod lock;
mod scaffold;
mod sources;

pub use checkpoints::Checkpoint;
pub use kit::Kit;
pub use scaffold::Scaffold;
pub use sources::{Sources, is_source};

use anyhow::{Context, Result, bail, ensure};
use lock::Lock;
use opengame_design::{Catalog, DESIGN_FILE, Design, MAX_DESIGN_BYTES, Reading};
use opengame_files::{BadInput, read_text, write_whole};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU32;

/// The folder for what `opengame` keeps about a game: log, checkpoints, replays and report.
pub const STATE_DIR: &str = ".opengame";
/// What a folder may hold and still count as empty.
const LITTER: [&str; 5] = [STATE_DIR, ".git", ".DS_Store", "Thumbs.db", "desktop.ini"];

/// A game folder. No other `opengame` can open it while this one lives.
#[derive(Debug)]
pub struct Project {
    root: PathBuf,
    /// The number of the last one.
    checkpoints: AtomicU32,
    lock: Option<Lock>,
}

impl Project {
    /// Refuses a folder that holds anything of the user's.
    pub fn ensure_vacant(dir: &Path) -> Result<()> {
        let entries = match fs::read_dir(dir) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(()),
            other => other.map_err(|error| BadInput(format!("cannot make a game in {}: {error}", dir.display())))?,
        };
        match entries.flatten().find(|entry| !LITTER.iter().any(|name| entry.file_name() == *name)) {
            None => Ok(()),
            Some(entry) => bail!(BadInput(format!(
                "{} is not empty: it holds {}. Choose a new or empty folder with --out.",
                dir.display(),
                entry.file_name().display()
            ))),
        }
    }

    pub fn create(dir: &Path) -> Result<Self> {
        Self::ensure_vacant(dir)?;
        fs::create_dir_all(dir).map_err(|error| BadInput(format!("cannot make {}: {error}", dir.display())))?;
        let project = Self::lock(dir)?;
        // Another `new` may have come first.
        Self::ensure_vacant(dir).map(|()| project)
    }

    pub fn open(dir: &Path) -> Result<Self> {
        Self::ensure_game(dir)?;
        Self::lock(dir)
    }

    /// For one short rebuild, which other commands wait out. None while one of them works in the folder.
    pub fn open_briefly(dir: &Path) -> Result<Option<Self>> {
        Self::ensure_game(dir)?;
        Self::lock_in_turn(dir)
    }

    /// Only for reading. It takes no lock, so another `opengame` may be changing the folder.
    pub fn peek(dir: &Path) -> Result<Self> {
        Self::ensure_game(dir)?;
        Self::at(dir, None)
    }

    fn ensure_game(dir: &Path) -> Result<()> {
        let is_game = Self::is_at(dir) || dir.join(STATE_DIR).is_dir();
        ensure!(
            is_game,
            BadInput(format!("{} is not a game made by opengame: it has no {DESIGN_FILE}", dir.display()))
        );
        Ok(())
    }

    /// Other engines use the name `game.json` too, so it takes our code as well.
    pub fn is_at(dir: &Path) -> bool {
        let uses_the_kit =
            read_text(&dir.join("src/main.ts"), MAX_DESIGN_BYTES).is_ok_and(|main| main.contains("@kit/"));
        dir.join(DESIGN_FILE).is_file() && (uses_the_kit || dir.join("kit/core").is_dir())
    }

    fn lock(dir: &Path) -> Result<Self> {
        let busy = || BadInput(format!("another opengame is working in {}; wait for it to finish", dir.display()));
        let mut project = Self::lock_in_turn(dir)?.ok_or_else(busy)?;
        project.lock.iter_mut().for_each(Lock::end_turn);
        Ok(project)
    }

    fn lock_in_turn(dir: &Path) -> Result<Option<Self>> {
        formats::refuse_newer(dir)?;
        Lock::take(dir)?.map(|lock| Self::at(dir, Some(lock))).transpose()
    }

    fn at(dir: &Path, lock: Option<Lock>) -> Result<Self> {
        let checkpoints = checkpoints::numbers_in(dir)?.pop().unwrap_or(0).into();
        Ok(Self { root: std::path::absolute(dir)?, checkpoints, lock })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where a path within the folder lies. It fails for one that could lead outside.
    pub fn path(&self, relative: &str) -> Result<PathBuf> {
        confined(&self.root, relative)
    }

    pub fn read(&self, relative: &str) -> Result<String> {
        read_text(&self.path(relative)?, MAX_DESIGN_BYTES).with_context(|| format!("cannot read {relative}"))
    }

    /// All or nothing. A file that already says this is left untouched, so that watchers stay quiet.
    pub fn write(&self, relative: &str, text: &str) -> Result<()> {
        let path = self.path(relative)?;
        if fs::read(&path).is_ok_and(|bytes| bytes == text.as_bytes()) {
            return Ok(());
        }
        write_whole(&path, text.as_bytes())
    }

    fn remove(&self, relative: &str) -> Result<()> {
        fs::remove_file(self.path(relative)?).with_context(|| format!("cannot remove {relative}"))
    }

    /// The families of this game's own copy of the kit.
    pub fn catalog(&self) -> Result<Catalog> {
        kit::catalog_in(&self.path("kit")?)
    }

    /// The game's own copy of the kit.
    pub fn kit(&self) -> Result<Kit> {
        Kit::of(kit::files_under(&self.path("kit")?)?)
    }

    pub fn read_design(&self, catalog: &Catalog) -> Result<Reading> {
        let text = self.read(DESIGN_FILE).map_err(|error| BadInput(format!("{error:#}")))?;
        Ok(opengame_design::read(&text, catalog))
    }

    /// The user's comments stay.
    pub fn write_design(&self, design: &Design) -> Result<()> {
        self.write(DESIGN_FILE, &opengame_design::to_json_after(design, &self.read(DESIGN_FILE).unwrap_or_default()))
    }

    /// Writes the files that follow from the design.
    pub fn regenerate(&self, design: &Design, catalog: &Catalog) -> Result<()> {
        self.write("generated/game.ts", &opengame_design::typescript(design, catalog))?;
        self.write("GAME_DESIGN.md", &opengame_design::markdown(design))
    }
}

/// Within a folder that may be missing, the numbers that name its entries before `suffix`, in order.
fn numbered(folder: &Path, suffix: &str) -> Result<Vec<u32>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.and_then(Iterator::collect::<std::io::Result<Vec<_>>>),
    };
    let entries = entries.map_err(|error| BadInput(format!("cannot read {}: {error}", folder.display())))?;
    let number = |entry: &fs::DirEntry| entry.file_name().to_str()?.strip_suffix(suffix)?.parse().ok();
    let mut numbers: Vec<u32> = entries.iter().filter_map(number).collect();
    numbers.sort_unstable();
    Ok(numbers)
}

fn confined(root: &Path, relative: &str) -> Result<PathBuf> {
    let mut path = root.to_owned();
    for name in relative.split('/') {
        let is_plain = !matches!(name, "" | "." | "..") && !name.contains(['\\', ':', '\0']);
        ensure!(is_plain, "\"{relative}\" is not a plain path within the game folder, such as src/level.ts");
        path.push(name);
        ensure!(!path.is_symlink(), "\"{relative}\" goes through a link, which could lead out of the game folder");
    }
    Ok(path)
}
