//! One picture that shows many, each with its name.

use crate::canvas;
use crate::color::Color;
use crate::folder::write_if_changed;
use anyhow::{Context, Result};
use resvg::tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, Transform};
use std::path::{Path, PathBuf};
use ttf_parser::{Face, OutlineBuilder};

const COLUMNS: u32 = 10;
const CELL: [u32; 2] = [140, 126];
const LARGEST: [u32; 2] = [128, 96];

/// Draws the pictures of `assets/asset-pack.json` under their keys, into `.opengame/contact-sheet.png`.
pub fn contact_sheet(game_dir: &Path) -> Result<PathBuf> {
    let pack = crate::own::read(&game_dir.join("assets/asset-pack.json")).ok().context("the game has no assets yet")?;
    let pack: serde_json::Value = serde_json::from_slice(&pack).context("assets/asset-pack.json is not JSON")?;
    let images = pack["game"]["files"].as_array().into_iter().flatten().filter(|file| file["type"] == "image");
    let named = images.filter_map(|file| Some((file["key"].as_str()?.to_owned(), file["url"].as_str()?.to_owned())));
    let is_another_form = |key: &str| {
        key.starts_with("cast:")
            || key.starts_with("large:")
            || [":move:", ":jump:", ":attack:"].iter().any(|pose| key.contains(pose))
    };
    let file = game_dir.join(".opengame/contact-sheet.png");
    labelled_sheet(game_dir, &named.filter(|(key, _)| !is_another_form(key)).collect::<Vec<_>>(), &file)?;
    Ok(file)
}

/// `pictures` are labels, each with a path under the game's `assets/`.
pub fn labelled_sheet(game_dir: &Path, pictures: &[(String, String)], file: &Path) -> Result<()> {
    let assets = game_dir.join("assets");
    // The game's copy may be the user's, and damaged.
    let font = wuff::decompress_woff2(&crate::font::latin("latin")?).ok().context("the font is damaged")?;
    let face = Face::parse(&font, 0)?;
    let mut sheet = canvas::blank([COLUMNS * CELL[0], (pictures.len() as u32).div_ceil(COLUMNS).max(1) * CELL[1]])?;
    sheet.pixels_mut().fill(canvas::pixel(Color::of("#cfdde6"), 1.0));
    for (place, (name, path)) in (0..).zip(pictures) {
        let picture = crate::own::picture(&assets.join(path)).with_context(|| format!("assets/{path}"))?;
        let picture = canvas::no_larger_than(picture, LARGEST)?;
        let (middle, bottom) = (place % COLUMNS * CELL[0] + CELL[0] / 2, (place / COLUMNS + 1) * CELL[1]);
        canvas::stamp(
            &mut sheet,
            &picture,
            (middle - picture.width() / 2) as i32,
            (bottom - 24 - picture.height()) as i32,
        );
        label(&mut sheet, &face, name, [middle, bottom - 8]);
    }
    write_if_changed(file, &canvas::exact_png(sheet, None)?)?;
    Ok(())
}

fn label(sheet: &mut Pixmap, face: &Face, text: &str, [middle, baseline]: [u32; 2]) {
    let mut pen = Pen { path: PathBuilder::new(), left: 0.0 };
    for glyph in text.chars().filter_map(|c| face.glyph_index(c)) {
        face.outline_glyph(glyph, &mut pen);
        pen.left += f32::from(face.glyph_hor_advance(glyph).unwrap_or(0));
    }
    let scale = (15.0 / f32::from(face.units_per_em())).min((CELL[0] - 6) as f32 / pen.left);
    let placing = Transform::from_row(scale, 0.0, 0.0, -scale, middle as f32 - pen.left * scale / 2.0, baseline as f32);
    if let Some(path) = pen.path.finish() {
        sheet.fill_path(&path, &Paint::default(), FillRule::Winding, placing, None);
    }
}

struct Pen {
    path: PathBuilder,
    left: f32,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.left + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.left + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.left + x1, y1, self.left + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.left + x1, y1, self.left + x2, y2, self.left + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
