//! All that a game needs besides its design: its copy of the kit, and the files of a Vite project.

use crate::{Kit, Project};
use anyhow::{Context, Result};
use opengame_design::DESIGN_FILE;
use serde_json::{Value, json};
use std::fs;
use std::path::Path;

const PAGE: &str = include_str!("../scaffold/index.html");
const FIXED_FILES: [(&str, &str); 5] = [
    ("index.html", PAGE),
    ("package.json", include_str!("../scaffold/package.json")),
    ("vite.config.js", include_str!("../scaffold/vite.config.js")),
    (".gitignore", include_str!("../scaffold/gitignore")),
    ("src/main.ts", include_str!("../scaffold/main.ts.txt")),
];
/// An empty file that is there while a scaffold is written, so that half of one is not taken for whole.
const UNDER_WAY: &str = ".opengame/scaffolding";

/// Each file's path and text.
pub struct Scaffold(Vec<(String, String)>);

impl Scaffold {
    fn of(kit: &Kit, family: &str, compiler_options: Value) -> Result<Self> {
        let class = kit.catalog.0.get(family).and_then(|family| family.level_class.as_ref());
        let class = class.with_context(|| format!("there is no family \"{family}\""))?;
        let home = if class == "BaseLevel" { "core" } else { family };
        let level = format!("import {{ {class} }} from \"@kit/{home}\";\n\nexport class Level extends {class} {{}}\n");
        let include = ["src", "tests", "generated", "kit/core/modules.d.ts"];
        let config = opengame_design::value_to_json(&json!({"compilerOptions": compiler_options, "include": include}));
        let built_page = PAGE.replace("type=\"module\" src=\"./src/main.ts\"", "src=\"game.js\"");

        let mut files = Vec::from_iter(kit.shipped_files().map(|(path, text)| (format!("kit/{path}"), text.clone())));
        files.extend(FIXED_FILES.map(|(path, text)| (path.into(), text.into())));
        let made = [("kit/page/index.html", built_page), ("tsconfig.json", config + "\n"), ("src/level.ts", level)];
        files.extend(made.map(|(path, text)| (path.into(), text)));
        Ok(Self(files))
    }
}

impl Project {
    /// Adds whatever is missing but the design. With one, the folder is already a game, since the family runs the design as it is.
    pub fn scaffold(&self, kit: &Kit, family: &str, compiler_options: Value) -> Result<Scaffold> {
        let scaffold = Scaffold::of(kit, family, compiler_options)?;
        self.write(UNDER_WAY, "")?;
        for (path, text) in &scaffold.0 {
            if !self.path(path)?.exists() {
                self.write(path, text)?;
            }
        }
        self.remove(UNDER_WAY)?;
        Ok(scaffold)
    }

    /// For a folder of sources alone, as an example is.
    pub fn scaffold_if_bare(&self, kit: impl FnOnce() -> Result<Kit>, compiler_options: Value) -> Result<()> {
        let is_whole = self.path("kit")?.exists() && !self.path(UNDER_WAY)?.exists();
        if is_whole || !Self::is_at(self.root()) {
            return Ok(());
        }
        let kit = kit()?;
        let family = self.read_design(&kit.catalog)?.design.map_or("blank".into(), |design| design.origin.family);
        self.scaffold(&kit, &family, compiler_options).map(drop)
    }

    /// For a run that ended with no design, so that the folder can be used again. What the user added or changed stays.
    pub fn remove_scaffold(&self, scaffold: &Scaffold) -> Result<()> {
        if self.path(DESIGN_FILE)?.exists() {
            self.remove(DESIGN_FILE)?;
        }
        for (path, _) in scaffold.0.iter().filter(|(path, text)| self.read(path).is_ok_and(|found| found == *text)) {
            self.remove(path)?;
            for folder in Path::new(path).ancestors().skip(1).filter(|folder| *folder != Path::new("")) {
                // It fails for one that still holds something.
                let _ = fs::remove_dir(self.root().join(folder));
            }
        }
        Ok(())
    }
}
