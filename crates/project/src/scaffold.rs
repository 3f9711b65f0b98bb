use crate::{Kit, Project};
use anyhow::{Context, Result};
use serde_json::{Value, json};
use std::fs;

const PAGE: &str = include_str!("../scaffold/index.html");
const FIXED_FILES: [(&str, &str); 5] = [
    ("index.html", PAGE),
    ("package.json", include_str!("../scaffold/package.json")),
    ("vite.config.js", include_str!("../scaffold/vite.config.js")),
    (".gitignore", include_str!("../scaffold/gitignore")),
    ("src/main.ts", include_str!("../scaffold/main.ts.txt")),
];

impl Project {
    /// Adds whatever is missing but the design. With one, the folder is already a game, since the family runs the design as it is.
    pub fn scaffold(&self, kit: &Kit, family: &str, compiler_options: Value) -> Result<()> {
        let class = kit.catalog.0.get(family).and_then(|family| family.level_class.as_ref());
        let class = class.with_context(|| format!("there is no family \"{family}\""))?;
        for (path, text) in kit.shipped_files() {
            self.add(&format!("kit/{path}"), text)?;
        }
        for (path, text) in FIXED_FILES {
            self.add(path, text)?;
        }
        self.add("kit/page/index.html", &PAGE.replace("type=\"module\" src=\"./src/main.ts\"", "src=\"game.js\""))?;
        let config = json!({"compilerOptions": compiler_options, "include": ["src", "tests", "generated", "kit/core/modules.d.ts"]});
        self.add("tsconfig.json", &(opengame_design::value_to_json(&config) + "\n"))?;
        let home = if class == "BaseLevel" { "core" } else { family };
        self.add(
            "src/level.ts",
            &format!("import {{ {class} }} from \"@kit/{home}\";\n\nexport class Level extends {class} {{}}\n"),
        )
    }

    /// For a folder of sources alone, as an example is.
    pub fn scaffold_if_bare(&self, kit: impl FnOnce() -> Result<Kit>, compiler_options: Value) -> Result<()> {
        if self.path("kit")?.exists() || !Self::is_at(self.root()) {
            return Ok(());
        }
        let kit = kit()?;
        let family = self.read_design(&kit.catalog)?.design.map_or("blank".into(), |design| design.origin.family);
        self.scaffold(&kit, &family, compiler_options)
    }

    fn add(&self, path: &str, text: &str) -> Result<()> {
        if self.path(path)?.exists() { Ok(()) } else { self.write(path, text) }
    }

    /// Takes back what `scaffold` wrote, for a run that ended with no design, so that the folder can be used again.
    pub fn remove_scaffold(&self) -> Result<()> {
        for path in FIXED_FILES.map(|(path, _)| path).iter().chain(&["tsconfig.json", "src/level.ts"]) {
            fs::remove_file(self.path(path)?)?;
        }
        self.restore(&Default::default())?;
        fs::remove_dir(self.path("src")?)?;
        Ok(fs::remove_dir_all(self.path("kit")?)?)
    }
}
