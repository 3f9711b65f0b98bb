//! Draws the 47 tiles of a material.
//!
//! Each pixel is shaded from its depth inside the terrain's edge. Depth, texture and ripple all repeat with the
//! tile, which is what makes any two neighbours meet without a seam.

use super::blob::{self, E, N, NE, NW, S, SE, SW, W};
use crate::book::{Book, Recipe};
use crate::canvas::{self, Pixmap, Transform, Vector, alpha_of, color_of};
use crate::color::{Color, paint};
use crate::painted::seamless;
use crate::style;
use anyhow::Result;
use opengame_design::{Collision, Material, Setting, TILE, Tile, View, json_name};
use std::f32::consts::TAU;

static TERRAINS: Book = Book::new(include_str!("../../art/terrains.txt"));
static TEXTURES: Book = Book::new(include_str!("../../art/textures.txt"));

const SIDE: f32 = TILE as f32;
const LINE: f32 = 2.0;
/// The height of a wall's front, seen from above.
const FRONT: f32 = 13.0;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Form {
    /// Solid, from the side, with a cap on top.
    Mass,
    /// A thin ledge along the top of the tile.
    Beam,
    /// From the side, behind the action.
    Backing,
    /// Solid, from above, showing its front.
    Raised,
    /// Flush with the floor.
    Patch,
    /// Liquid from the side.
    Waves,
    /// Liquid from above.
    Pool,
}

#[derive(Debug)]
pub struct Terrain {
    recipe: Recipe,
    form: Form,
    pub body: Color,
    cap: Option<Color>,
    ink: Color,
    radius: f32,
    /// How far the edge wanders, in pixels.
    rough: f32,
    /// How far the cap's lower edge hangs down in scallops.
    drip: f32,
    thickness: f32,
    /// Pixels to each of a tile's 48 units.
    detail: u32,
}

impl Terrain {
    pub fn of(tile: &Tile, setting: Setting, view: View, ink: Color) -> Self {
        let material = json_name(tile.material);
        let of_setting = style::recipe_of(setting);
        let mut recipe = TERRAINS.recipe(of_setting.get(&material).unwrap_or(&material));
        let is_solid = tile.collision == Collision::Solid;
        if view != View::Side {
            let is_barrier = is_solid && matches!(tile.material, Material::Wall | Material::Ground);
            let above = of_setting.get("barrier").filter(|_| is_barrier).or(recipe.get("above"));
            recipe = above.map_or(recipe, |name| TERRAINS.recipe(name));
        }
        let form = match (view, recipe.has("liquid"), tile.collision) {
            (View::Side, true, _) => Form::Waves,
            (View::Side, _, Collision::Solid) => Form::Mass,
            (View::Side, _, Collision::OneWay) => Form::Beam,
            (View::Side, _, Collision::None) => Form::Backing,
            (_, true, _) => Form::Pool,
            _ if is_solid => Form::Raised,
            _ => Form::Patch,
        };
        let (mut body, mut cap) = (recipe.color("a"), recipe.optional_color("cap"));
        if let Some(dye) = tile.color.as_deref().and_then(Color::parse) {
            // Red grass grows on ordinary soil; red brick is red all through.
            match tile.material == Material::Grass && cap.is_some() {
                true => cap = Some(dye),
                false => (body, cap) = (dye, cap.map(|_| dye.lighter(0.4))),
            }
        }
        let number = |key, default| recipe.number(key, default);
        let (radius, rough, drip) = (number("radius", 5.0), number("rough", 0.0), number("drip", 0.0));
        Self { recipe, form, body, cap, ink, radius, rough, drip, thickness: number("thickness", 22.0), detail: 1 }
    }

    pub fn with_detail(self, detail: u32) -> Self {
        Self { detail, ..self }
    }

    pub fn render(&self, painted: Option<Pixmap>) -> Result<Pixmap> {
        let (detail, side, pitch) = (self.detail, TILE * self.detail, blob::PITCH * self.detail);
        let texture = match painted {
            Some(painted) => seamless::tile(&painted, [side; 2], [true; 2], self.body, 0.25)?,
            None => self.pattern(&format!(r#"<path d="M-9-9h66v66h-66z" fill="{}"/>"#, self.body), "texture")?,
        };
        let trim = self.pattern("", "trim")?;
        let mut sheet = canvas::blank(blob::SHEET.map(|side| side * detail))?;
        let pixels = sheet.pixels_mut();
        for (slot, &mask) in (0..).zip(blob::MASKS.iter()) {
            let (left, top) = (slot % blob::COLUMNS * pitch, slot / blob::COLUMNS * pitch);
            for (column, row) in (0..pitch).flat_map(|row| (0..pitch).map(move |column| (column, row))) {
                let [x, y] = [column, row].map(|at| at.saturating_sub(detail).min(side - 1));
                let at = (y * side + x) as usize;
                let [x, y] = [x, y].map(|at| (at as f32 + 0.5) / detail as f32);
                let (mut color, mut alpha) = self.shade(mask, x, y, color_of(texture.pixels()[at]));
                let over = trim.pixels()[at];
                if self.form == Form::Beam && over.alpha() > 0 {
                    alpha += alpha_of(over) * (1.0 - alpha);
                    color = color.mix(color_of(over), alpha_of(over) / alpha);
                }
                pixels[((top + row) * blob::SHEET[0] * detail + left + column) as usize] = canvas::pixel(color, alpha);
            }
        }
        Ok(sheet)
    }

    /// One tile of the texture that the recipe names under `key`.
    fn pattern(&self, ground: &str, key: &str) -> Result<Pixmap> {
        let second = self.recipe.optional_color("b").or(self.cap).unwrap_or(self.body.lighter(0.3));
        let colors = [('a', self.body), ('b', second), ('k', self.ink)];
        let step = if self.form == Form::Patch { 0.055 } else { 0.11 };
        let svg = self.recipe.get(key).map(|name| paint(&wrapped_texture(name), &colors, step)).unwrap_or_default();
        let scale = Transform::from_scale(self.detail as f32, self.detail as f32);
        Vector::parse(&format!("{ground}{svg}"))?.render([TILE * self.detail; 2], scale)
    }

    /// The colour and opacity of one point of a tile.
    fn shade(&self, mask: u8, x: f32, y: f32, texture: Color) -> (Color, f32) {
        let depth = self.depth(mask, x, y);
        // How much of a pixel is past an edge that lies this far behind its centre.
        let past = |units: f32| (units * self.detail as f32 + 0.5).clamp(0.0, 1.0);
        let cover = past(depth);
        let within = |width: f32| past(width - depth);
        let outline = |color: Color| color.mix(self.ink.mix(self.body, 0.12), within(LINE));
        let glow = self.cap.unwrap_or(self.body.lighter(0.5));
        match self.form {
            Form::Mass | Form::Beam => {
                let under = (1.0 - self.depth(mask | N | NE | NW, x, y + 4.0) / 3.0).clamp(0.0, 1.0);
                let body = texture.lighter(0.13 * within(6.0)).darker(0.24 * under);
                (outline(self.capped(mask, x, y, body)), cover)
            }
            Form::Raised => {
                let below = if mask & S == 0 { self.depth(mask, x, y + FRONT) } else { depth };
                let top_depth = depth.min(if y > SIDE / 2.0 { below } else { depth });
                let top = texture.mix(glow, 0.7 * past(4.5 - top_depth));
                let front = if mask & S == 0 && y > SIDE / 2.0 { past(LINE - below) } else { 0.0 };
                (outline(top.mix(texture.darker(0.36), front)), cover)
            }
            Form::Backing => (texture.darker(0.3 + 0.15 * within(3.0)), cover * 0.8),
            Form::Patch => (texture.darker(0.3 * within(2.0) + 0.08 * within(5.0)), cover),
            Form::Pool => (texture.mix(glow, 0.8 * within(5.0)).mix(self.body.darker(0.35), within(LINE)), cover),
            Form::Waves => {
                let below = if mask & N == 0 { y - 7.0 - 2.2 * (x / SIDE * TAU * 2.0).sin() } else { SIDE };
                let color = texture.mix(glow, (4.5 - below).clamp(0.0, 1.0).max(0.35 - below / 50.0));
                (color, (below + 0.5).clamp(0.0, 1.0) * if self.recipe.has("clear") { 0.8 } else { 1.0 })
            }
        }
    }

    /// Lays grass, snow or a lit edge along a top that is open to the sky.
    fn capped(&self, mask: u8, x: f32, y: f32, body: Color) -> Color {
        if mask & N != 0 && self.form == Form::Mass {
            return body;
        }
        let Some(cap) = self.cap else { return body.lighter(0.22 * (6.0 - y).clamp(0.0, 1.0)) };
        let turn = x / SIDE * TAU;
        let scallop = (turn * 1.5).sin().abs() * (0.8 + 0.2 * turn.sin());
        let (height, drip) = if self.form == Form::Beam { (7.0, self.drip / 2.0) } else { (10.0, self.drip) };
        let below = y - height - drip * scallop;
        let cap = cap.lighter(0.3 * (5.5 - y).clamp(0.0, 1.0)).darker(0.14 * (below + 2.5).clamp(0.0, 1.0));
        body.darker(0.28 * (3.5 - below).clamp(0.0, 1.0)).mix(cap, (0.5 - below).clamp(0.0, 1.0))
    }

    /// Pixels from a point to the nearest open edge; negative outside.
    fn depth(&self, mask: u8, x: f32, y: f32) -> f32 {
        let (mask, height) = if self.form == Form::Beam { (mask & (E | W), self.thickness) } else { (mask, SIDE) };
        let (side, across) = if x < SIDE / 2.0 { (W, x) } else { (E, SIDE - x) };
        let (end, down) = if y < height / 2.0 { (N, y) } else { (S, height - y) };
        let corner = match (end, side) {
            (N, W) => NW,
            (N, _) => NE,
            (_, W) => SW,
            _ => SE,
        };
        // Feet rest on the top edge, so that one stays straight.
        let is_floor = end == N && matches!(self.form, Form::Mass | Form::Beam);
        let ripple =
            |along: f32| if self.rough == 0.0 { 0.0 } else { self.rough * (1.0 - (along / SIDE * TAU).sin().abs()) };
        let (across, down) = (across - ripple(y + 12.0), down - if is_floor { 0.0 } else { ripple(x + 12.0) });
        let radius = self.radius.min(height / 2.0);
        match (mask & side == 0, mask & end == 0) {
            (true, true) if across < radius && down < radius => radius - (radius - across).hypot(radius - down),
            (true, true) => across.min(down),
            (true, false) => across,
            (false, true) => down,
            (false, false) if mask & corner == 0 => across.hypot(down),
            (false, false) => SIDE,
        }
    }
}

/// A texture with copies all round it, so that what leaves one side of the tile comes in at the other.
pub fn wrapped_texture(name: &str) -> String {
    let copies =
        (0..9).map(|n| format!(r##"<use href="#{name}" x="{}" y="{}"/>"##, (n % 3 - 1) * 48, (n / 3 - 1) * 48));
    format!(r#"<defs><g id="{name}">{}</g></defs>{}"#, TEXTURES.svg(name), copies.collect::<String>())
}
