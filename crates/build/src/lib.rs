//! Lints, type check and bundle.

mod bundle;
mod embedded;
mod folder;
mod guides;
mod imports;
mod kit;
mod libraries;
mod lint;
mod page;
mod source;
mod summary;
mod syntax;
mod tools;
mod types;

use anyhow::Result;
use folder::Folder;
use opengame_finding::Finding;
use std::collections::HashSet;
use std::path::Path;

pub use embedded::bundle_embedded;
pub use guides::{phaser_guide, phaser_guides};
pub use lint::{RuleInfo, Rules, fix};
pub use summary::api_summary;
pub use tools::{Outcome, packages, run_esbuild};
pub use types::compiler_options;

/// The page to ship, relative to the game folder.
pub const GAME_PAGE: &str = "dist/index.html";
/// The same page with the scenarios. It exists only if the last check bundled.
pub const TEST_PAGE: &str = ".opengame/build/test.html";
/// The source map of the script `game.js` in [`GAME_PAGE`].
pub const GAME_MAP: &str = ".opengame/build/game.js.map";
/// The source map of the script `test.js` in [`TEST_PAGE`].
pub const TEST_MAP: &str = ".opengame/build/test.js.map";

#[derive(Debug, Clone)]
pub struct Checked {
    /// Errors first.
    pub findings: Vec<Finding>,
    /// Whether the pages now hold the current sources.
    pub bundled: bool,
}

/// [`check_with`] the built-in rules.
pub fn check(game_dir: &Path, title: &str) -> Result<Checked> {
    check_with(game_dir, title, &Rules::seed())
}

/// Faults of the game are findings. An `Err` means that the check itself could not run.
pub fn check_with(game_dir: &Path, title: &str, rules: &Rules) -> Result<Checked> {
    let folder = Folder::read(game_dir)?;
    page::withdraw(&folder.root)?;
    opengame_packages::fetch_all(&packages())?;
    let kit = kit::Declarations::of(&folder)?;

    std::thread::scope(|scope| {
        let type_check = scope.spawn(|| types::check_game(&folder, &kit));
        let (mut findings, mut lints) = ([folder.faults.as_slice(), &kit.import_faults].concat(), Vec::new());
        for script in folder.game_scripts() {
            let tree = syntax::parse(&script.text);
            findings.extend(imports::faults(&script.path, &tree));
            if script.is_handwritten() {
                lints.extend(rules.findings(&script.path, &tree));
            }
        }
        // The bundler follows imports wherever they lead, so it starts only once they are known to stay inside.
        let bundle_faults = findings.is_empty().then(|| bundle::write_pages(&folder, title)).transpose()?;

        add_unless_explained(&mut findings, type_check.join().expect("the type check panicked")?);
        let bundled = bundle_faults.as_ref().is_some_and(Vec::is_empty);
        add_unless_explained(&mut findings, bundle_faults.unwrap_or_default());

        findings.extend(lints);
        findings.sort_by(|a, b| (a.severity, &a.file, a.line).cmp(&(b.severity, &b.file, b.line)));
        findings.dedup();
        Ok(Checked { findings, bundled })
    })
}

/// A bad import or a syntax error upsets every tool; the first to report the line says it best.
fn add_unless_explained(findings: &mut Vec<Finding>, mut more: Vec<Finding>) {
    let explained: HashSet<_> = findings.iter().filter_map(|old| old.file.clone().zip(old.line)).collect();
    more.retain(|new| !new.file.clone().zip(new.line).is_some_and(|place| explained.contains(&place)));
    findings.extend(more);
}
