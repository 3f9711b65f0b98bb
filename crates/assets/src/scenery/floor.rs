//! The ground seen from above: a floor that repeats, the cells of a board, and the mound that a fighter stands on.

use super::terrain::wrapped_texture;
use super::{outlined_motif, tinted_motif};
use crate::book::Recipe;
use crate::color::{Color, paint};
use fastrand::Rng;
use opengame_design::TILE;

pub const SIDE: u32 = TILE * 16;
pub const CELL: u32 = TILE * 2;
/// Even ones are light and odd ones dark. The first two are bare.
pub const CELL_KINDS: u32 = 6;
pub const MOUND: [u32; 2] = [320, 96];
const SHADE_STEP: f32 = 0.08;

pub fn whole(setting: Recipe, rng: &mut Rng) -> String {
    let (color, side) = (setting.color("floor"), SIDE as f32);
    let mut svg = ground(setting, color, SIDE);
    if setting.get("paving").is_some() {
        // Slabs differ a little, or the floor would look like graph paper.
        let slab = setting.number("slab", 48.0) as u32;
        for at in 0..(SIDE / slab).pow(2) {
            let (x, y) = (at % (SIDE / slab) * slab, at / (SIDE / slab) * slab);
            let (tone, opacity) = (if rng.bool() { color.lighter(0.6) } else { color.darker(0.5) }, rng.f32() * 0.13);
            svg += &format!(r#"<path d="M{x} {y}h{slab}v{slab}h-{slab}z" fill="{tone}" opacity="{opacity}"/>"#);
        }
    }
    // One thing to each cell of a grid spreads them without clumps.
    let mut strew = |cells: u32, (least, most): (f32, f32), drawings: Vec<String>| {
        for (cell, drawing) in (0..cells * cells).zip(drawings.iter().cycle()) {
            let at = [cell % cells, cell / cells].map(|n| (n as f32 + rng.f32() * 0.8) * side / cells as f32);
            svg += &wrapped(drawing, at, least + (most - least) * rng.f32(), side);
        }
    };
    let plain = |key| setting.list(key).map(|entry| tinted_motif(entry, SHADE_STEP)).collect();
    strew(4, (0.7, 1.3), plain("patches"));
    strew(setting.number("litter-rows", 9.0) as u32, (0.13, 0.22), plain("litter"));
    strew(2, (0.36, 0.5), plain("marks"));
    let standing = |entry| {
        let shadow = format!(r#"<ellipse cy="2" rx="50" ry="15" fill="{}" opacity=".3"/>"#, color.darker(0.6));
        shadow + &outlined_motif(entry, color.darker(0.6), 4.0)
    };
    strew(3, (0.34, 0.44), setting.list("landmarks").map(standing).collect());
    svg
}

pub fn cell(setting: Recipe, kind: u32) -> String {
    let floor = setting.color("floor");
    let color = if kind.is_multiple_of(2) { floor.lighter(0.06) } else { floor.deeper(0.1) };
    let litter: Vec<_> = setting.list("litter").collect();
    let places = [[22, 36], [70, 78], [72, 32], [28, 80]].into_iter().zip(litter.iter().cycle().skip(kind as usize));
    let strewn = places.skip(kind as usize / 4 * 2).take(if kind < 2 { 0 } else { 2 });
    let strewn: String =
        strewn.map(|(at, entry)| placed(&tinted_motif(entry, SHADE_STEP), at.map(|it| it as f32), 0.28)).collect();
    format!(
        r#"{}{strewn}<g fill="none" stroke-width="4"><path d="M1 95V1h94" stroke="{}" opacity=".5"/>
        <path d="M95 1v94H1" stroke="{}" opacity=".5"/></g>"#,
        ground(setting, color, CELL),
        color.lighter(0.25),
        color.darker(0.22)
    )
}

/// `earth` is the colour of its side.
pub fn mound(setting: Recipe, earth: Color, ink: Color) -> String {
    let body = r#"<path d="M4 34l8 24 22 6 16 16 34-2 30 13 44-4 40 5 32-12 38-2 18-15 24-7 6-22z" fill="$b"
          stroke="$k" stroke-width="5"/>
        <path d="M34 48v15M84 58v19M158 62v23M230 58v20M286 48v14" stroke="$b-" stroke-width="4"/>
        <ellipse cx="160" cy="34" rx="156" ry="30" fill="$a-" stroke="$k" stroke-width="5"/>
        <ellipse cx="160" cy="31" rx="146" ry="24" fill="$a"/><ellipse cx="160" cy="30" rx="104" ry="16" fill="$a+"/>"#;
    let litter = [[48.0, 36.0], [272.0, 34.0], [104.0, 52.0], [226.0, 51.0]].into_iter().zip(setting.list("litter"));
    let litter: String = litter.map(|(at, entry)| placed(&tinted_motif(entry, SHADE_STEP), at, 0.2)).collect();
    paint(body, &[('a', setting.color("floor")), ('b', earth), ('k', ink)], 0.12) + &litter
}

fn ground(setting: Recipe, color: Color, side: u32) -> String {
    let square = |fill: &str| format!(r#"<path d="M0 0H{side}V{side}H0z" fill="{fill}"/>"#);
    let paving = setting.get("paving").map(|paving| {
        let texture = paint(&wrapped_texture(paving), &[('a', color), ('b', color.lighter(0.12))], 0.055);
        format!(
            r#"<pattern id="paving" width="96" height="96" viewBox="0 0 48 48" patternUnits="userSpaceOnUse">
            {texture}</pattern>{}"#,
            square("url(#paving)")
        )
    });
    square(&color.to_string()) + &paving.unwrap_or_default()
}

fn placed(svg: &str, [x, y]: [f32; 2], size: f32) -> String {
    format!(r#"<g transform="translate({x} {y}) scale({size})">{svg}</g>"#)
}

/// Puts a drawing at a point of a square that repeats both ways.
fn wrapped(svg: &str, [x, y]: [f32; 2], size: f32, side: f32) -> String {
    let near = |at: f32| {
        [at - side, at, at + side].into_iter().filter(move |at| (at - side / 2.0).abs() < side / 2.0 + size * 120.0)
    };
    near(x).flat_map(|x| near(y).map(move |y| placed(svg, [x, y], size))).collect()
}
