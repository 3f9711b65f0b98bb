//! The plain shapes, which fill whatever size they are given.

use super::drawing::SHADE_STEP;
use crate::color::{Color, paint};
use crate::style::Style;

pub const SHAPES: [&str; 10] =
    ["block", "ball", "bar", "paddle", "spikes", "ladder", "platform", "bullet", "ring", "card"];

/// The shape in pixels, `line` inside the size to leave room for the outline.
pub fn svg(name: &str, size: [u32; 2], line: f32, color: Option<Color>, style: &Style) -> String {
    let [w, h] = size.map(|side| side as f32 - 2.0 * line);
    let (natural, body) = match name {
        "ball" => (Color::of("#ff6b5e"), ball(w, h)),
        "bar" => (Color::of("#4cc2ff"), lying(w, h, bar)),
        "paddle" => (style.accent, lying(w, h, paddle)),
        "spikes" => (Color::of("#c9d2e0"), spikes(w, h)),
        "ladder" => (Color::of("#d29a58"), ladder(w, h, line)),
        "platform" => (Color::of("#cf9455"), platform(w, h)),
        "bullet" => (Color::of("#ffcf3f"), lying(w, h, bullet)),
        "ring" => (Color::of("#ffc933"), ring(w, h)),
        "card" => (Color::of("#f6e7c4"), card(w, h)),
        _ => (style.accent, block(w, h)),
    };
    let body = paint(&body, &[('a', color.unwrap_or(natural))], SHADE_STEP);
    format!(r#"<g transform="translate({line} {line})">{body}</g>"#)
}

/// Draws a long shape along the longer side; upright, its front is at the top.
fn lying(w: f32, h: f32, draw: fn(f32, f32) -> String) -> String {
    if w >= h { draw(w, h) } else { format!(r#"<g transform="translate(0 {h}) rotate(-90)">{}</g>"#, draw(h, w)) }
}

fn rect([x, y, w, h]: [f32; 4], radius: f32, fill: &str) -> String {
    let (w, h) = (w.max(0.1), h.max(0.1));
    format!(r#"<rect x="{x}" y="{y}" width="{w}" height="{h}" rx="{radius}" fill="{fill}"/>"#)
}

/// Stretches a drawing of 100 by 100 units.
fn stretched(w: f32, h: f32, svg: &str) -> String {
    format!(r#"<g transform="scale({} {})">{svg}</g>"#, w / 100.0, h / 100.0)
}

fn block(w: f32, h: f32) -> String {
    let bevel = (w.min(h) * 0.11).min(6.0);
    [
        rect([0.0, 0.0, w, h], bevel, "$a-"),
        rect([0.0, 0.0, w, h - bevel], bevel, "$a+"),
        rect([bevel * 0.7, bevel * 0.8, w - bevel * 1.4, h - bevel * 1.8], bevel * 0.6, "$a"),
        rect([bevel * 1.4, bevel * 1.5, (w * 0.3).min(bevel * 4.0), bevel * 0.8], bevel * 0.4, "$a++"),
    ]
    .concat()
}

fn ball(w: f32, h: f32) -> String {
    let svg = r##"<circle cx="50" cy="50" r="50" fill="$a-"/><ellipse cx="48" cy="44" rx="45" ry="43" fill="$a"/>
        <ellipse cx="42" cy="34" rx="29" ry="25" fill="$a+" opacity=".6"/>
        <ellipse cx="33" cy="26" rx="13" ry="9" transform="rotate(-35 33 26)" fill="#fff" opacity=".85"/>"##;
    stretched(w, h, svg)
}

fn bar(w: f32, h: f32) -> String {
    let radius = (h / 2.0).min(14.0);
    let gleam = (h * 0.18).min(6.0);
    [
        rect([0.0, 0.0, w, h], radius, "$a-"),
        rect([0.0, 0.0, w, h - gleam * 1.2], radius * 0.9, "$a"),
        rect([radius * 0.8, gleam * 0.8, w - radius * 1.6, gleam], gleam / 2.0, "$a++"),
    ]
    .concat()
}

/// A steel body between two bumpers, with a jewel in the middle.
fn paddle(w: f32, h: f32) -> String {
    let cap = (h * 1.25).min(w / 4.0);
    let jewel = format!(r#"<g transform="translate({} 0)">{}</g>"#, (w - h) / 2.0, ball(h, h));
    [
        bar(w, h),
        rect([cap - 3.0, 0.0, w - 2.0 * cap + 6.0, h], 2.0, "$a----"),
        rect([cap, 0.0, w - 2.0 * cap, h], 2.0, "#9aa9c9"),
        rect([cap, 0.0, w - 2.0 * cap, h * 0.62], 2.0, "#eef3fc"),
        rect([cap * 1.3, h * 0.38, w - 2.6 * cap, h * 0.24], h * 0.12, "$a-"),
        jewel,
    ]
    .concat()
}

fn spikes(w: f32, h: f32) -> String {
    let count = (w / (h * 0.6).clamp(10.0, 16.0)).round().max(1.0);
    let (pitch, base) = (w / count, h - (h * 0.16).min(6.0));
    let spike = |index: u32| {
        let (left, tip, right) = (index as f32 * pitch, (index as f32 + 0.5) * pitch, (index + 1) as f32 * pitch);
        format!(
            r#"<path d="M{left} {base}L{tip} 0L{right} {base}z" fill="$a+"/><path d="M{tip} {base}V0L{right} {base}z" fill="$a-"/>"#
        )
    };
    (0..count as u32).map(spike).collect::<String>() + &rect([0.0, base, w, h - base], 1.0, "$a--")
}

/// The rails run off both ends, so that stacked ladders join.
fn ladder(w: f32, h: f32, line: f32) -> String {
    let (rail, full) = ((w * 0.14).min(8.0), h + 2.0 * line);
    let count = (full / 16.0).round().max(1.0);
    let rung = |index: u32| {
        let y = (index as f32 + 0.5) * full / count - line - 2.5;
        rect([w * 0.1, y, w * 0.8, 5.0], 0.0, "$a-") + &rect([w * 0.1, y, w * 0.8, 3.0], 0.0, "$a+")
    };
    let rails = [w * 0.06, w * 0.94 - rail].map(|x| rect([x, -line, rail, full], 0.0, "$a"));
    (0..count as u32).map(rung).chain(rails).collect()
}

fn platform(w: f32, h: f32) -> String {
    let edge = (h.min(w) * 0.24).min(7.0);
    let planks = (w / 32.0).round().max(1.0);
    let seam = |index: u32| rect([index as f32 * w / planks - 0.75, edge, 1.5, h - edge], 0.0, "$a--");
    let bolt = |x| format!(r#"<circle cx="{x}" cy="{}" r="{}" fill="$a---"/>"#, h * 0.52, edge * 0.4);
    let slab = [
        rect([0.0, 0.0, w, h], edge * 1.3, "$a-"),
        rect([0.0, 0.0, w, h - edge], edge * 1.2, "$a"),
        rect([0.0, 0.0, w, edge], edge / 2.0, "$a+"),
    ];
    slab.into_iter().chain((1..planks as u32).map(seam)).chain([edge * 1.6, w - edge * 1.6].map(bolt)).collect()
}

/// A long one tapers behind, and a short one is a glowing ball.
fn bullet(w: f32, h: f32) -> String {
    let drop = |inset: f32, fill: &str| {
        let (radius, middle, tail) = (h / 2.0 - inset, w - h / 2.0, inset * w / h * 2.0);
        let (top, bottom, level) = (inset, h - inset, h / 2.0);
        format!(
            r#"<circle cx="{middle}" cy="{level}" r="{radius}" fill="{fill}"/>
            <path d="M{middle} {top}L{tail} {}V{}L{middle} {bottom}z" fill="{fill}"/>"#,
            level - radius * 0.3,
            level + radius * 0.3
        )
    };
    drop(0.0, "$a") + &drop(h * 0.22, "$a++++")
}

fn ring(w: f32, h: f32) -> String {
    let svg = r##"<g fill="none"><circle cx="50" cy="50" r="41" stroke="$a-" stroke-width="18"/>
        <circle cx="49" cy="48" r="41" stroke="$a" stroke-width="12"/>
        <path d="M12 36A41 41 0 0 1 40 9" stroke="$a+++" stroke-width="6"/></g>"##;
    stretched(w, h, svg)
}

/// A blank face with a frame, for the game to write or draw on.
fn card(w: f32, h: f32) -> String {
    let rim = w.min(h) * 0.05;
    let inset = |by: f32, fill| {
        rect([by * rim, by * rim, w - 2.0 * by * rim, h - 2.0 * by * rim], rim * (2.2 - by * 0.6), fill)
    };
    let pip = |(x, y): (f32, f32)| {
        format!(r#"<path d="M{x} {y}m0 -{rim}l{rim} {rim}l-{rim} {rim}l-{rim} -{rim}z" fill="$a-"/>"#)
    };
    let pips = [(rim * 3.3, rim * 3.3), (w - rim * 3.3, h - rim * 3.3)].map(pip);
    [inset(0.0, "$a+++"), inset(1.1, "$a-"), inset(1.5, "$a")].into_iter().chain(pips).collect()
}
