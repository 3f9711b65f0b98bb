//! Builds people and animals from parts, and poses their limbs.

use super::drawing::{SHADE_STEP, colored_icon};
use crate::book::{Book, Recipe};
use crate::canvas::Vector;
use crate::color::{Color, paint};
use crate::subject::{Icon, Picture, WORDS};
use anyhow::Result;

pub static FIGURES: Book = Book::new(include_str!("../../art/figures.txt"));
static FACES: Book = Book::new(include_str!("../../art/faces.txt"));
static PARTS: Book = Book::new(include_str!("../../art/parts.txt"));

/// Angles are degrees forward from hanging straight down, for the near limb and the far one.
pub struct Pose {
    pub name: &'static str,
    legs: [f32; 2],
    arms: [f32; 2],
    /// Degrees that the held thing tips forward from upright.
    swing: f32,
    /// How far the body sinks.
    dip: f32,
}

pub const POSES: [Pose; 8] = [
    Pose { name: "still", legs: [-4.0, 4.0], arms: [-18.0, 62.0], swing: 20.0, dip: 0.0 },
    Pose { name: "move", legs: [38.0, -38.0], arms: [-55.0, 72.0], swing: 18.0, dip: 2.5 },
    Pose { name: "move", legs: [4.0, -14.0], arms: [-15.0, 60.0], swing: 20.0, dip: 0.0 },
    Pose { name: "move", legs: [-38.0, 38.0], arms: [35.0, 42.0], swing: 26.0, dip: 2.5 },
    Pose { name: "move", legs: [-14.0, 4.0], arms: [-5.0, 56.0], swing: 20.0, dip: 0.0 },
    Pose { name: "jump", legs: [-35.0, 60.0], arms: [-105.0, 105.0], swing: 12.0, dip: 0.0 },
    Pose { name: "attack", legs: [-20.0, 20.0], arms: [-45.0, 120.0], swing: 0.0, dip: 1.0 },
    Pose { name: "attack", legs: [-32.0, 32.0], arms: [-65.0, 10.0], swing: 62.0, dip: 2.5 },
];

/// The emoji that a figure wears as its head.
pub fn borrowed_head(name: &str) -> Option<Icon> {
    recipe_of(name).get("emoji").map(|emoji| Icon::Emoji(emoji.into()))
}

fn recipe_of(name: &str) -> Recipe {
    FIGURES.get(name).map_or_else(|| FACES.recipe(name), Recipe)
}

/// A person, whose clothes a creature can wear.
pub fn is_role(picture: &Picture) -> bool {
    matches!(picture, Picture::Figure(name) if !is_kin(name) && !FIGURES.recipe(name).has("beast"))
}

/// A creature whose head fits on a role's body.
pub fn is_kin(name: &str) -> bool {
    let has_face = |it: Recipe| it.get("emoji").or(it.get("skin")).is_some();
    FACES.get(name).is_some() || FIGURES.get(name).map(Recipe).is_some_and(has_face)
}

/// The part by which a role is known on another head.
pub fn hat_of(role: &str) -> Option<&'static str> {
    let hats = || WORDS.text("hats").split_whitespace().map(|hat| hat.split_once('>').unwrap_or((hat, hat)));
    FIGURES.recipe(role).list("head").filter_map(|part| hats().find(|hat| hat.0 == part)).last().map(|hat| hat.1)
}

/// A hat in colours of its own, where the rig's head would be.
pub fn loose_hat(hat: &str, ink: Color) -> String {
    let [a, b, f] = ["#5f62e0", "#ffd24a", "#8a5630"].map(Color::of);
    paint(&PARTS.svg(hat), &[('a', a), ('b', b), ('f', f), ('k', ink)], SHADE_STEP)
}

/// One SVG for each of [`POSES`]. A colour replaces the figure's main one: its clothes, or its fur.
/// With a `kin`, the head and skin are that creature's.
pub fn frames(
    name: &str,
    kin: Option<&str>,
    hat: Option<&str>,
    color: Option<Color>,
    ink: Color,
) -> Result<Vec<String>> {
    let (figure, face) = (FIGURES.recipe(name), recipe_of(kin.unwrap_or(name)));
    let main = color.unwrap_or_else(|| figure.color("a"));
    let or = |key, fallback| {
        if figure.get(key) == Some("a") { main } else { figure.optional_color(key).unwrap_or(fallback) }
    };
    let colors = [
        ('a', main),
        ('b', or("b", main.darker(0.35))),
        ('s', kin.map_or_else(|| or("skin", Color::of("#ffcfa3")), |_| skin_of(face))),
        ('h', or("hair", Color::of("#7a4a2b"))),
        ('f', or("feet", Color::of("#6b4430"))),
        ('k', ink),
    ];
    let head = match borrowed_head(kin.unwrap_or(name)) {
        Some(icon) => {
            let dye = color.filter(|_| figure.get("skin") == Some("a"));
            let mirror = if face.has("mirror") { -1.0 } else { 1.0 };
            let svg = colored_icon(&icon, dye)?;
            format!(r#"<g transform="translate(2 -66) scale({} 1.9) translate(-16 -16)">{svg}</g>"#, 1.9 * mirror)
        }
        None if kin.is_some() => parts(face, "head", "face").replace("$a", "$s"),
        None => parts(face, "head", "face"),
    };
    let head = head + &hat.or(kin.and_then(|_| hat_of(name))).map(|hat| PARTS.svg(hat)).unwrap_or_default();
    let build = if figure.has("beast") { on_four_legs } else { on_two_legs };
    Ok(POSES.iter().map(|pose| paint(&build(figure, &head, pose), &colors, SHADE_STEP)).collect())
}

/// [`POSES`] for a four-legged icon seen from the side, made by leaning its front and hind legs apart and together.
pub fn strides(svg: &str) -> Result<Vec<String>> {
    let bounds = Vector::parse(svg)?.probe()?.1;
    let (hip, middle) = (bounds.bottom() - bounds.height() * 0.22, bounds.left() + bounds.width() * 0.54);
    // The pieces overlap, or a hairline would show between them.
    let pieces = [(-40.0, -0.2, 1.0), (-0.3, -0.2, -1.0)];
    let frame = |pose: &Pose| {
        let legs = pieces.map(|(left, top, way)| {
            let (left, top, lean) = (middle + left, hip + top, -way * (pose.legs[0] + 4.0) * 0.7);
            format!(
                r#"<g transform="translate(0 {hip}) skewX({lean}) translate(0 -{hip})"><clipPath id="leg{way}">
                <path d="M{left} {top}h40.3v40h-40.3z"/></clipPath><g clip-path="url(#leg{way})">{svg}</g></g>"#
            )
        });
        let body = format!(
            r#"<clipPath id="body"><path d="M-9-9h50V{hip}h-50z"/></clipPath><g clip-path="url(#body)">{svg}</g>"#
        );
        legs.concat() + &body
    };
    Ok([svg.to_owned()].into_iter().chain(POSES[1..].iter().map(frame)).collect())
}

fn skin_of(kin: Recipe) -> Color {
    kin.color(if kin.get("skin") == Some("a") { "a" } else { "skin" })
}

fn parts(figure: Recipe, slot: &str, default: &str) -> String {
    let names = figure.get(slot).unwrap_or(default).split(',');
    names.filter(|name| !name.is_empty()).map(|name| PARTS.svg(name)).collect()
}

fn limb(svg: &str, [x, y]: [f32; 2], angle: f32) -> String {
    format!(r#"<g transform="translate({x} {y}) rotate({})">{svg}</g>"#, -angle)
}

fn on_two_legs(figure: Recipe, head: &str, pose: &Pose) -> String {
    let (leg, arm) = (parts(figure, "leg", "leg"), parts(figure, "arm", "arm"));
    let arms = if figure.has("reaching") { [75.0 + pose.dip * 4.0, 90.0 - pose.dip * 4.0] } else { pose.arms };
    let arms = if figure.get("holds").is_some() || figure.has("reaching") { arms } else { [arms[0], arms[1] - 35.0] };
    let swing = if figure.has("aiming") { (pose.swing - 20.0) * -0.2 } else { pose.swing };
    let held = limb(&parts(figure, "holds", ""), [0.0, 15.0], -swing - arms[1]);
    let layers = [
        parts(figure, "back", ""),
        limb(&leg, [6.0, -19.0], pose.legs[1]),
        limb(&leg, [-6.0, -19.0], pose.legs[0]),
        limb(&arm, [11.0, -37.0], arms[1]),
        parts(figure, "body", "tunic"),
        head.to_owned(),
        limb(&(held + &parts(figure, "hand", "hand")), [11.0, -37.0], arms[1]),
        limb(&(arm + &parts(figure, "hand", "hand")), [-11.0, -37.0], arms[0]),
    ];
    format!(r#"<g transform="translate(0 {})">{}</g>"#, pose.dip, layers.concat())
}

fn on_four_legs(figure: Recipe, head: &str, pose: &Pose) -> String {
    let (near, far) = (PARTS.svg("paw"), PARTS.svg("paw").replace("$a", "$a-"));
    let [one, other] = pose.legs.map(|angle| angle * 0.8);
    let lunge = (pose.swing - 20.0) * 0.25;
    let layers = [
        limb(&parts(figure, "tail", ""), [-26.0, -30.0], pose.dip * 4.0),
        limb(&far, [-12.0, -19.0], other),
        limb(&far, [18.0, -19.0], other.max(-one)),
        limb(&near, [-21.0, -19.0], one),
        limb(&near, [8.0, -19.0], -one),
        parts(figure, "body", "flank"),
        format!(r#"<g transform="translate(19 -45) rotate({lunge}) scale(.92) translate(0 66)">{head}</g>"#),
    ];
    format!(r#"<g transform="translate(0 {})">{}</g>"#, pose.dip, layers.concat())
}
