//! The game's typeface: a rounded Latin face, and just the Chinese characters that the game shows.

use crate::folder::{Asset, Folder};
use crate::own::{self, Kind};
use crate::sources::{CHINESE_FONT, CHINESE_FONT_CREDIT, LATIN_FONT, LATIN_FONT_CREDIT};
use crate::subject::is_han;
use anyhow::{Result, anyhow};
use opengame_design::Design;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

pub struct Face {
    pub asset: Asset,
    pub credit: &'static str,
}

/// The design's text, less the parts that only quote the prompt or feed the artist.
fn shown_text(design: &Design) -> String {
    let levels: Vec<_> = design.levels.iter().map(|level| (&level.name, &level.hint, &level.props)).collect();
    let shown = (&design.title, &design.tagline, &design.controls, &design.store, &design.entities, levels);
    serde_json::to_string(&shown).unwrap_or_default()
}

pub fn make_all(design: &Design, game_dir: &Path, folder: &Folder) -> Result<Vec<Face>> {
    let mut characters = beyond_ascii(design, game_dir);
    let mut faces = vec![latin_face("latin", folder)?];
    if characters.range('\u{100}'..='\u{24f}').next().is_some() {
        faces.push(latin_face("latin-ext", folder)?);
    }
    if characters.iter().copied().any(is_han) {
        characters.retain(|&c| c >= '\u{2000}');
        let recipe = String::from_iter(&characters);
        let asset = folder.supply("fonts/chinese.woff2", Kind::Font, &recipe, || chinese_subset(&characters))?;
        faces.push(Face { asset, credit: CHINESE_FONT_CREDIT });
    }
    Ok(faces)
}

fn beyond_ascii(design: &Design, game_dir: &Path) -> BTreeSet<char> {
    let files = walkdir::WalkDir::new(game_dir.join("src")).into_iter().flatten();
    let files = files.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path);
    let sources = files.filter(|path| path.extension().is_some_and(|extension| extension == "ts"));
    let speaks_chinese = design.title.chars().chain(design.tagline.chars()).any(is_han);
    let kit = fs::read_dir(game_dir.join("kit")).into_iter().flatten().flatten().filter(|_| speaks_chinese);
    let menus = kit.map(|folder| folder.path().join("words.ts"));
    let texts = sources.chain(menus).filter_map(|path| own::text(&path).ok()).chain([shown_text(design)]);
    let mut characters = BTreeSet::new();
    for text in texts.filter(|text| !text.is_ascii()) {
        characters.extend(text.chars().filter(|c| !c.is_ascii()));
    }
    characters
}

pub fn latin(subset: &str) -> Result<Vec<u8>> {
    Ok(fs::read(LATIN_FONT.dir()?.join(format!("files/fredoka-{subset}-600-normal.woff2")))?)
}

fn latin_face(subset: &str, folder: &Folder) -> Result<Face> {
    let asset = folder.supply(&format!("fonts/{subset}.woff2"), Kind::Font, "", || latin(subset))?;
    Ok(Face { asset, credit: LATIN_FONT_CREDIT })
}

fn chinese_subset(characters: &BTreeSet<char>) -> Result<Vec<u8>> {
    // The WOFF 1 file needs only inflating, where WOFF2 has every glyph to rebuild.
    let packed = fs::read(CHINESE_FONT.dir()?.join("files/zcool-kuaile-chinese-simplified-400-normal.woff"))?;
    let whole = wuff::decompress_woff1(&packed).map_err(|error| anyhow!("the Chinese font is damaged: {error:?}"))?;
    let font = font_subset::Font::opentype(&whole)?;
    let present = characters.iter().copied().filter(|&c| font.contains_char(c)).chain([' ']).collect();
    Ok(font.subset(&present)?.to_woff2())
}
