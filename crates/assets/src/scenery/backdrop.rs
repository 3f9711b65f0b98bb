//! Backdrops: a landscape in layers from the side, calm ground from above, and the landscape at dusk behind a board.

use super::{floor, tinted_motif};
use crate::book::{Book, Recipe};
use crate::canvas::{self, Pixmap, Transform, Vector};
use crate::color::Color;
use crate::style;
use anyhow::{Context, Result};
use fastrand::Rng;
use opengame_design::{SCREEN, Setting, View, json_name};
use resvg::tiny_skia::IntRect;
use std::f32::consts::TAU;

static LANDSCAPES: Book = Book::new(include_str!("../../art/landscapes.txt"));

const WIDTH: f32 = SCREEN[0] as f32;
const HEIGHT: f32 = SCREEN[1] as f32;
/// Light and shade in a backdrop are faint, so that actors stand out.
const SHADE_STEP: f32 = 0.06;

pub struct Plan {
    pub parallax: f64,
    setting: Recipe,
    content: Content,
}

enum Content {
    Landscape { is_sky: bool, mist: f32, steps: Vec<Recipe> },
    Floor,
    Dusk(Vec<Plan>),
}

pub fn plans(setting: Setting, view: View) -> Vec<Plan> {
    let plan = |parallax, content| Plan { parallax, setting: style::recipe_of(setting), content };
    match view {
        View::Top => vec![plan(1.0, Content::Floor)],
        View::Flat => vec![plan(0.0, Content::Dusk(plans(setting, View::Side)))],
        View::Side => {
            let layers = LANDSCAPES.text(&json_name(setting)).split("layer ").skip(1).enumerate();
            let plans = layers.map(|(number, text)| {
                let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).map(Recipe);
                let head = lines.next().unwrap_or(Recipe(""));
                let parallax = f64::from(head.number("parallax", 0.0) * 100.0).round() / 100.0;
                let (is_sky, mist) = (number == 0, head.number("mist", 0.0));
                plan(parallax, Content::Landscape { is_sky, mist, steps: lines.collect() })
            });
            plans.collect()
        }
    }
}

impl Plan {
    pub fn render(&self, seed: u64, scale: u32) -> Result<Pixmap> {
        let rng = &mut Rng::with_seed(seed);
        let draw = |svg: String, size: [u32; 2]| {
            let shrink = Transform::from_scale(1.0 / scale as f32, 1.0 / scale as f32);
            Vector::parse(&svg)?.render(size.map(|side| side / scale), shrink)
        };
        let (is_sky, mist, steps) = match &self.content {
            Content::Floor => return draw(floor::whole(self.setting, rng), [floor::SIDE; 2]),
            Content::Dusk(layers) => return dusk(layers, self.setting, seed, scale),
            Content::Landscape { is_sky, mist, steps } => (*is_sky, *mist, steps),
        };
        let (sky, horizon) = (self.setting.color("sky"), self.setting.color("horizon"));
        let air = format!(
            r#"<linearGradient id="air" x2="0" y2=".75"><stop stop-color="{sky}"/><stop offset="1" stop-color="{horizon}"/>
            </linearGradient><path d="M0 0H{WIDTH}V{HEIGHT}H0z" fill="url(#air)"/>"#
        );
        let steps =
            steps.iter().map(|&step| if step.get("motif").is_some() { scatter(step, rng) } else { ridge(step, rng) });
        let whole = draw(is_sky.then_some(air).into_iter().chain(steps).collect(), SCREEN)?;
        // Empty sky above a layer costs as much to draw as the layer; two rows stay so that nothing wraps round.
        let top = (canvas::visible_box(&whole, 0).context("a layer is empty")?.top() - 2).max(0);
        let kept = IntRect::from_ltrb(0, top, whole.width() as i32, whole.height() as i32);
        let mut layer = kept.and_then(|kept| whole.clone_rect(kept)).context("a layer is empty")?;
        if mist > 0.0 {
            add_mist(&mut layer, horizon, mist);
        }
        Ok(layer)
    }
}

/// Fades a layer towards the horizon's colour, most at the bottom.
fn add_mist(layer: &mut Pixmap, color: Color, most: f32) {
    let (width, height) = (layer.width() as usize, layer.height() as f32);
    for (y, row) in layer.pixels_mut().chunks_mut(width).enumerate() {
        let share = most * (y as f32 / height).powi(2);
        for run in row.chunk_by_mut(|one, next| one == next) {
            run.fill(canvas::pixel(canvas::color_of(run[0]).mix(color, share), canvas::alpha_of(run[0])));
        }
    }
}

fn between(rng: &mut Rng, (low, high): (f32, f32)) -> f32 {
    low + (high - low) * rng.f32()
}

/// Hills or peaks from edge to edge, ending at the height where they began.
fn ridge(step: Recipe, rng: &mut Rng) -> String {
    let (level, rise, count) = (step.number("y", 500.0), step.number("rise", 0.0), step.number("n", 3.0));
    let (color, edge) = (step.color("a"), if step.has("hanging") { -9.0 } else { HEIGHT + 9.0 });
    let mut facets = String::new();
    let line: String = if step.has("peaks") {
        let pitch = WIDTH / count;
        let mut peak =
            |n: u32| ((n as f32 + between(rng, (0.35, 0.65))) * pitch, level - rise * between(rng, (0.5, 1.0)));
        let peaks = (0..count as u32).map(|n| {
            let ((x, y), right) = (peak(n), (n + 1) as f32 * pitch);
            let (bend, foot) = ((y + level) / 2.0, level + rise * 0.4);
            facets += &format!("M{x} {y}L{right} {level}L{} {foot}L{} {bend}z", x + pitch * 0.14, x - pitch * 0.04);
            format!("L{x} {y}L{right} {level}")
        });
        format!("L0 {level}{}", peaks.collect::<String>())
    } else {
        let phases = [rng.f32(), rng.f32()];
        let wave = |x: f32, count: f32, phase: f32| ((x / WIDTH * count + phase) * TAU).sin();
        let height = |x| level - rise * (0.7 * wave(x, count, phases[0]) + 0.3 * wave(x, count * 2.0 - 1.0, phases[1]));
        (0..=160).map(|n| n as f32 * 8.0).map(|x| format!("L{x} {}", height(x))).collect()
    };
    format!(
        r#"<path d="M0 {edge}{line}V{edge}z" fill="{color}"/><path d="{facets}" fill="{}"/>"#,
        color.darker(SHADE_STEP)
    )
}

/// Copies of a motif, spread evenly with some play, and repeated where they cross an edge.
fn scatter(step: Recipe, rng: &mut Rng) -> String {
    let motifs: Vec<_> = step.list("motif").map(|entry| tinted_motif(entry, SHADE_STEP)).collect();
    let (count, play) = (step.number("n", 1.0), step.number("play", 0.8));
    let mut svg = String::new();
    for n in 0..count as usize {
        let spread = (n as f32 + 0.5 + play * (rng.f32() - 0.5)) * WIDTH / count + step.number("shift", 0.0);
        let (x, y) = (step.number("x", spread), between(rng, step.range("y", HEIGHT)));
        let size = between(rng, step.range("size", 1.0));
        let across = if play > 0.0 && !step.has("lit") && rng.bool() { -size } else { size };
        let down = size * between(rng, step.range("tall", 1.0));
        let reach = size * step.number("reach", 110.0);
        for x in [x - WIDTH, x, x + WIDTH].into_iter().filter(|x| x + reach > 0.0 && x - reach < WIDTH) {
            svg += &format!(
                r#"<g transform="translate({x} {y}) scale({across} {down})">{}</g>"#,
                motifs[n % motifs.len()]
            );
        }
    }
    svg
}

fn dusk(layers: &[Plan], setting: Recipe, seed: u64, scale: u32) -> Result<Pixmap> {
    let mut whole = canvas::blank(SCREEN.map(|side| side / scale))?;
    for (number, plan) in (0..).zip(layers) {
        let layer = plan.render(seed + number, scale)?;
        let top = (whole.height() - layer.height()) as i32;
        canvas::stamp(&mut whole, &layer, 0, top);
    }
    if let Some(glow) = setting.optional_color("glow") {
        relight(&mut whole, setting.color("board"), glow);
    }
    Ok(whole)
}

/// Maps the picture's tones onto a ramp through `dark` and `glow`. A tint would do less: pale colours turn to mud.
fn relight(picture: &mut Pixmap, dark: Color, glow: Color) {
    let tone = |Color([r, g, b]): Color| 0.3 * r + 0.59 * g + 0.11 * b;
    let mut samples: Vec<_> = picture.pixels().iter().copied().step_by(97).map(canvas::color_of).collect();
    samples.sort_by(|one, two| tone(*one).total_cmp(&tone(*two)));
    let [low, high] = [2, 98].map(|percent| tone(samples[samples.len() * percent / 100]));
    let mean = Color([0, 1, 2].map(|at| samples.iter().map(|color| color.0[at]).sum::<f32>() / samples.len() as f32));
    for run in picture.pixels_mut().chunk_by_mut(|one, next| one == next) {
        let color = canvas::color_of(run[0]);
        let share = ((tone(color) - low) / (high - low)).clamp(0.0, 1.2);
        let lit = match share {
            ..0.35 => dark.darker(0.35 - share),
            ..1.0 => dark.mix(glow, (share - 0.35) / 0.65),
            _ => glow.lighter(((share - 1.0) * 6.0).min(0.6)),
        };
        // What differs in hue from the rest still does.
        let hue = |color: Color, at: usize| color.0[at] - tone(color);
        let channel = |at: usize| lit.0[at] + (hue(color, at) - hue(mean, at)) * (0.4 + 0.4 * share);
        run.fill(canvas::pixel(Color([0, 1, 2].map(|at| channel(at).clamp(0.0, 1.0))), 1.0));
    }
}
