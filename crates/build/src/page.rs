//! The self-contained page around a bundle.

use anyhow::{Context, Result, ensure};
use opengame_packages::PHASER;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

/// Removes what the playtester would take for the current build. The user's last good `dist/` stays.
pub fn withdraw(root: &Path) -> Result<()> {
    for name in ["dist", ".opengame", ".opengame/build"] {
        ensure!(!root.join(name).is_symlink(), "{name} is a link, and a check writes only inside the game folder");
    }
    match fs::remove_dir_all(root.join(".opengame/build")) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error).context("cannot clear .opengame/build"),
        _ => Ok(()),
    }
}

pub fn write(path: &Path, title: &str, script_name: &str, script: &str) -> Result<()> {
    let title = title.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let head = include_str!("page.html").replace("{title}", &title);
    let package = PHASER.dir()?;
    let licence = format!("<!-- Phaser {}\n\n{}-->\n", PHASER.version, fs::read_to_string(package.join("LICENSE.md"))?);
    let phaser = fs::read_to_string(package.join("dist/phaser.min.js"))?;
    let mut pieces = vec![head.as_str(), &licence];
    pieces.extend(script_element("phaser.js", &phaser));
    pieces.extend(script_element(script_name, script));
    pieces.push("</body>\n</html>\n");
    opengame_files::write_whole(path, pieces.concat())
}

/// The code starts right after the tag, so that the lines and columns of a stack are those of its source map.
fn script_element<'a>(name: &'a str, code: &'a str) -> Vec<&'a str> {
    let mut pieces = vec!["<script>"];
    let mut done = 0;
    for (at, _) in code.match_indices('<') {
        if code.as_bytes().get(at..at + 8).is_some_and(|tag| tag.eq_ignore_ascii_case(b"</script")) {
            pieces.extend([&code[done..=at], "\\"]);
            done = at + 1;
        }
    }
    // After `<!--` and `<script` in a string, HTML ignores the end tag until it has seen `-->`.
    pieces.extend([&code[done..], "\n//-->\n//# sourceURL=", name, "\n</script>\n"]);
    pieces
}
