//! A game's copy of the kit, checked once and cached as declarations under the hash of its sources.

use crate::folder::Folder;
use crate::source::Source;
use crate::{imports, libraries, syntax, types};
use anyhow::Result;
use opengame_finding::Finding;
use opengame_packages::{cache_dir, fill_once};
use serde::{Deserialize, Serialize};
use serde_json::json;
use sha2::{Digest, Sha256};
use std::fs;
use std::path::{Path, PathBuf};

const REPORT: &str = "report.json";

#[derive(Serialize, Deserialize)]
pub struct Declarations {
    /// Holds `kit/<name>/**/*.d.ts`.
    #[serde(skip)]
    pub dir: PathBuf,
    pub type_faults: Vec<Finding>,
    pub import_faults: Vec<Finding>,
    paths: Vec<String>,
}

impl Declarations {
    pub fn of(folder: &Folder) -> Result<Self> {
        let mut hash = Sha256::new();
        hash.update(format!("{} {} {}", env!("CARGO_PKG_VERSION"), libraries::versions(), types::compiler_options()));
        for script in folder.kit_scripts() {
            hash.update(format!("\0{}\0{}\0", script.path, script.text.len()));
            hash.update(&script.text);
        }
        let dir = cache_dir().join("declarations").join(format!("kit-{:.32x}", hash.finalize()));
        fill_once(&dir, REPORT, |staging| {
            Ok(fs::write(staging.join(REPORT), serde_json::to_vec(&Self::emit(folder, staging)?)?)?)
        })?;
        let report = serde_json::from_slice(&fs::read(dir.join(REPORT))?)?;
        Ok(Self { dir, ..report })
    }

    pub fn files(&self) -> Vec<PathBuf> {
        self.paths.iter().map(|path| self.dir.join(path)).collect()
    }

    fn emit(folder: &Folder, dir: &Path) -> Result<Self> {
        let typescript = folder.kit_scripts().filter(|script| script.is_typescript());
        let sources: Vec<_> = typescript.collect();
        // Members marked @internal stay, so that a game's class cannot clash with one unnoticed.
        let options =
            json!({ "noEmit": false, "declaration": true, "emitDeclarationOnly": true, "rootDir": ".", "outDir": dir });
        let type_faults = types::compile(&sources, &[], options)?;

        let mut paths = Vec::new();
        for Source { path, text, .. } in sources {
            if path.ends_with(".d.ts") {
                opengame_files::write_whole(&dir.join(path), text)?;
                paths.push(path.clone());
            } else {
                paths.push(format!("{}.d.ts", path.trim_end_matches(".ts")));
            }
        }
        paths.retain(|path| dir.join(path).is_file());
        let import_faults =
            folder.kit_scripts().flat_map(|script| imports::faults(&script.path, &syntax::parse(&script.text)));
        Ok(Self { dir: dir.into(), type_faults, import_faults: import_faults.collect(), paths })
    }
}
