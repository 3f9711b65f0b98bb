//! A picture as vectors: facing right, in its colour, and ready to be drawn at any size.

use super::{finish, hat, rig, shape};
use crate::book::Book;
use crate::canvas::{self, Pixmap, Rect, Transform, Vector};
use crate::color::{Color, dye_svg, paint};
use crate::style::Style;
use crate::subject::{Depiction, Icon, Picture};
use anyhow::{Context, Result};
use std::collections::BTreeMap;

pub static PROPS: Book =
    Book::new(concat!(include_str!("../../art/props.txt"), include_str!("../../art/creatures.txt")));
pub static FACING: Book = Book::new(include_str!("../../art/facing.txt"));
static HUES: Book = Book::new(include_str!("../../art/hues.txt"));

/// How far a picture is pulled out of shape to fill its size.
const GENTLE_STRETCH: f32 = 1.18;
const FREE_STRETCH: f32 = 100.0;
/// A badge's side as a share of the sprite's shorter one.
const BADGE_SHARE: f32 = 0.46;
const SMALLEST_BADGE: u32 = 12;
pub const SHADE_STEP: f32 = 0.2;

pub enum Drawing {
    /// Laid out afresh for each size, so that corners and rungs keep their form.
    Shape {
        name: String,
        color: Option<Color>,
    },
    /// The frames share one box, so that the body holds still while the limbs move.
    Frames {
        frames: Vec<Vector>,
        bounds: Rect,
        stretch: f32,
    },
    /// Painted frames of one size, which have their own shading.
    Pictures(Vec<Pixmap>),
    Badged {
        body: Box<Drawing>,
        badge: Box<Drawing>,
    },
}

impl Drawing {
    pub fn of(depiction: &Depiction, size: [u32; 2], style: &Style) -> Result<Self> {
        let body = Self::without_badge(depiction, size, style)?;
        let Some(badge) = depiction.badge.clone() else { return Ok(body) };
        let badge = Self::without_badge(&Depiction::new(badge, None, true), [1; 2], style)?;
        Ok(Self::Badged { body: body.into(), badge: badge.into() })
    }

    fn without_badge(depiction: &Depiction, size: [u32; 2], style: &Style) -> Result<Self> {
        let Depiction { picture, kin, hat, .. } = depiction;
        let color = depiction.color.as_deref().and_then(Color::parse);
        let mut stretch = GENTLE_STRETCH;
        let frames = match picture {
            Picture::Shape(name) => return Ok(Self::Shape { name: name.clone(), color }),
            Picture::Figure(name) => rig::frames(name, kin.as_deref(), hat.as_deref(), color, style.ink)?,
            Picture::Icon(icon) if has_poses(picture) => rig::strides(&colored_icon(icon, color)?)?,
            Picture::Icon(icon) => vec![colored_icon(icon, color)?],
            Picture::Prop(name) => {
                let recipe = PROPS.recipe(name);
                let is_long = size[0].max(size[1]) >= 2 * size[0].min(size[1]);
                if recipe.has("stretch") || (recipe.has("long") && is_long) {
                    stretch = FREE_STRETCH;
                }
                let colors = [('a', color.unwrap_or_else(|| recipe.color("a"))), ('k', style.ink)];
                let svg = paint(&PROPS.svg(name), &colors, SHADE_STEP);
                let shares: &[f32] = if has_poses(picture) { &[0.0, 0.5, 1.0] } else { &[0.0] };
                shares.iter().map(|&share| swung(&svg, share)).collect()
            }
        };
        let turn = turn(picture, size);
        let turned = |svg: &str, hat: &str| Vector::parse(&format!(r#"<g transform="{turn}">{svg}</g>{hat}"#));
        let worn = match hat.as_deref().filter(|_| !matches!(picture, Picture::Figure(_))) {
            Some(hat) => {
                let placing = hat::placing(&turned(&frames[0], "")?, !FACING.lists("front", picture.name()))?;
                format!(r#"<g transform="{placing}">{}</g>"#, rig::loose_hat(hat, style.ink))
            }
            None => String::new(),
        };
        Self::framed(frames.iter().map(|svg| turned(svg, &worn)).collect::<Result<_>>()?, stretch)
    }

    pub fn of_vectors(frames: Vec<Vector>) -> Result<Self> {
        Self::framed(frames, GENTLE_STRETCH)
    }

    fn framed(frames: Vec<Vector>, stretch: f32) -> Result<Self> {
        let mut bounds = frames[0].probe()?.1;
        for frame in &frames[1..] {
            let more = frame.probe()?.1;
            let [left, right] = [bounds.left().min(more.left()), bounds.right().max(more.right())];
            bounds = Rect::from_ltrb(left, bounds.top().min(more.top()), right, bounds.bottom()).context("no area")?;
        }
        Ok(Self::Frames { frames, bounds, stretch })
    }

    pub fn render(&self, frame: usize, size: [u32; 2], style: &Style) -> Result<Pixmap> {
        let line = finish::margin(size, style);
        match self {
            Self::Shape { name, color } => {
                let svg = shape::svg(name, size, line, *color, style);
                finish::outlined(&Vector::parse(&svg)?.render(size, Transform::identity())?, line, style)
            }
            Self::Frames { frames, bounds, stretch } => {
                let mut body = frames[frame].render(size, canvas::fit(*bounds, canvas::area(size, line)?, *stretch))?;
                finish::shade(&mut body);
                finish::outlined(&body, line, style)
            }
            Self::Pictures(frames) => {
                let whole = canvas::area([frames[frame].width(), frames[frame].height()], 0.0)?;
                let placing = canvas::fit(whole, canvas::area(size, line)?, GENTLE_STRETCH);
                finish::outlined(&canvas::placed(&frames[frame], size, placing)?, line, style)
            }
            Self::Badged { body, badge } => {
                let mut picture = body.render(frame, size, style)?;
                let side = (size[0].min(size[1]) as f32 * BADGE_SHARE) as u32;
                if side >= SMALLEST_BADGE {
                    // Behind the feet, where it hides no face.
                    canvas::stamp(&mut picture, &badge.render(0, [side; 2], style)?, 0, (size[1] - side) as i32);
                }
                Ok(picture)
            }
        }
    }
}

pub fn has_poses(picture: &Picture) -> bool {
    match picture {
        Picture::Figure(_) => true,
        Picture::Icon(Icon::Emoji(name)) => FACING.lists("walkers", name),
        Picture::Prop(name) => PROPS.svg(name).contains('{'),
        _ => false,
    }
}

/// Replaces each `{a..b}` with the number that lies `share` of the way from a to b.
fn swung(template: &str, share: f32) -> String {
    let piece = |(place, text): (usize, &str)| {
        let range = text.split_once("..").filter(|_| place % 2 == 1);
        let ends = range.and_then(|(from, to)| Some((from.parse::<f32>().ok()?, to.parse::<f32>().ok()?)));
        ends.map_or_else(|| text.to_owned(), |(from, to)| (from + (to - from) * share).to_string())
    };
    template.split(['{', '}']).enumerate().map(piece).collect()
}

pub fn is_alive(picture: &Picture) -> bool {
    matches!(picture, Picture::Figure(_))
        || ["left", "right", "front"].iter().any(|it| FACING.lists(it, picture.name()))
}

/// The SVG transform that makes a picture face right. A rocket or an arrow in a tall box points up.
fn turn(picture: &Picture, [width, height]: [u32; 2]) -> String {
    let name = picture.name();
    let is_ours = !matches!(picture, Picture::Icon(_));
    let upright = if height * 4 > width * 5 { -90 } else { 0 };
    match is_ours {
        true if FACING.lists("points-right", name) => format!("rotate({upright})"),
        false if FACING.lists("points-up-right", name) => format!("rotate({})", 45 + upright),
        false if FACING.lists("left", name) || FACING.lists("left-things", name) => "scale(-1 1)".into(),
        _ => "scale(1)".into(),
    }
}

pub fn colored_icon(icon: &Icon, color: Option<Color>) -> Result<String> {
    // The icons were drawn for SVG's default line ends.
    let svg = format!(r#"<g stroke-linecap="butt" stroke-linejoin="miter">{}</g>"#, icon.svg()?);
    Ok(match (icon, color) {
        (Icon::Emoji(_), None) => svg,
        (Icon::Emoji(_), Some(dye)) => dye_svg(&svg, main_color(&Vector::parse(&svg)?.probe()?.0), dye),
        (Icon::Silhouette(name), _) => {
            let color = color.unwrap_or_else(|| color_for(name));
            let (top, bottom) = (color.lighter(0.4), color.darker(0.15));
            // The stroke thickens hairlines, which would vanish at sprite size.
            format!(
                r#"<linearGradient id="tone" x2=".3" y2="1"><stop stop-color="{top}"/>
                <stop offset=".5" stop-color="{color}"/><stop offset="1" stop-color="{bottom}"/></linearGradient>
                <g stroke="{}" stroke-width="5">{}</g>"#,
                color.darker(0.25),
                icon.svg()?.replace("currentColor", "url(#tone)")
            )
        }
    })
}

/// The natural colour of the thing named, or else a bright one that is always the same for that name.
pub fn color_for(name: &str) -> Color {
    let natural = |word| HUES.entries().keys().find(|hue| HUES.lists(hue, word)).map(|hue| HUES.recipe(hue).color("a"));
    name.rsplit('-').find_map(natural).unwrap_or_else(|| {
        let bright: Vec<_> = HUES.recipe("any").list("of").collect();
        Color::of(bright[crc32fast::hash(name.as_bytes()) as usize % bright.len()])
    })
}

/// The colour that covers most of a picture, counting greys for less.
fn main_color(picture: &Pixmap) -> Color {
    let mut weights = BTreeMap::<[u8; 3], u32>::new();
    for pixel in picture.pixels().iter().filter(|pixel| pixel.is_opaque()) {
        let (r, g, b) = (pixel.red(), pixel.green(), pixel.blue());
        *weights.entry([r, g, b]).or_default() += if r.max(g).max(b) - r.min(g).min(b) > 40 { 2 } else { 1 };
    }
    weights.into_iter().max_by_key(|&(_, weight)| weight).map_or(Color::WHITE, |(bytes, _)| Color::from_bytes(bytes))
}
