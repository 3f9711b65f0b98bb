//! Turns SVG into pixels, and pixels into PNG.

use crate::color::Color;
use anyhow::{Context, Result};
use resvg::tiny_skia::{ColorU8, IntRect, PremultipliedColorU8};
use resvg::usvg;

pub use resvg::tiny_skia::{Pixmap, PixmapPaint, Rect, Transform};

/// The keyword of the PNG text that names who made a picture.
pub const AUTHOR: &str = "Author";

/// Parsed SVG elements, in their own coordinates.
pub struct Vector(usvg::Tree);

impl Vector {
    pub fn parse(elements: &str) -> Result<Self> {
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100"
                stroke-linecap="round" stroke-linejoin="round">{elements}</svg>"#
        );
        Self::parse_document(&svg)
    }

    pub fn parse_document(svg: &str) -> Result<Self> {
        let mut resolvers = usvg::Resolvers::default();
        // By default an <image> may read any local file.
        resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
        let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers);
        Ok(Self(tree.context("a drawing is not valid SVG")?))
    }

    pub fn render(&self, size: [u32; 2], transform: Transform) -> Result<Pixmap> {
        let mut pixmap = blank(size)?;
        resvg::render(&self.0, transform, &mut pixmap.as_mut());
        Ok(pixmap)
    }

    /// A small rendering, and the box around what it shows. The geometry's own box is loose once rotated or clipped.
    pub fn probe(&self) -> Result<(Pixmap, Rect)> {
        const SIDE: f32 = 160.0;
        let loose = self.0.root().abs_stroke_bounding_box().context("a drawing is empty")?;
        let scale = SIDE / loose.width().max(loose.height());
        let to_probe = Transform::from_scale(scale, scale).pre_translate(-loose.x(), -loose.y());
        let probe = self.render([SIDE as u32; 2], to_probe)?;
        let tight = visible_box(&probe, 64).and_then(|tight| tight.to_rect().transform(to_probe.invert()?));
        Ok((probe, tight.context("a drawing is empty")?))
    }
}

pub fn blank([width, height]: [u32; 2]) -> Result<Pixmap> {
    Pixmap::new(width, height).with_context(|| format!("a picture cannot be {width}x{height}"))
}

/// The box around the pixels that are more opaque than `alpha`.
pub fn visible_box(pixmap: &Pixmap, alpha: u8) -> Option<IntRect> {
    let mut bounds: Option<[usize; 4]> = None;
    for (y, row) in pixmap.pixels().chunks(pixmap.width() as usize).enumerate() {
        let Some(first) = row.iter().position(|pixel| pixel.alpha() > alpha) else { continue };
        let last = row.iter().rposition(|pixel| pixel.alpha() > alpha)?;
        let [left, top, right, _] = bounds.unwrap_or([first, y, last, y]);
        bounds = Some([left.min(first), top, right.max(last), y]);
    }
    let [left, top, right, bottom] = bounds?.map(|edge| edge as i32);
    IntRect::from_ltrb(left, top, right + 1, bottom + 1)
}

/// Places `content` at the bottom centre of `area`, as large as fits, widened or heightened by up to `stretch`.
pub fn fit(content: Rect, area: Rect, stretch: f32) -> Transform {
    let (across, down) = (area.width() / content.width(), area.height() / content.height());
    let (across, down) = (across.min(down * stretch), down.min(across * stretch));
    let left = area.left() + (area.width() - content.width() * across) / 2.0;
    Transform::from_translate(left, area.bottom())
        .pre_scale(across, down)
        .pre_translate(-content.left(), -content.bottom())
}

pub fn area([width, height]: [u32; 2], margin: f32) -> Result<Rect> {
    Rect::from_ltrb(margin, margin, width as f32 - margin, height as f32 - margin).context("a picture has no area")
}

pub fn color_of(pixel: PremultipliedColorU8) -> Color {
    let alpha = f32::from(pixel.alpha().max(1));
    Color([f32::from(pixel.red()) / alpha, f32::from(pixel.green()) / alpha, f32::from(pixel.blue()) / alpha])
}

pub fn alpha_of(pixel: PremultipliedColorU8) -> f32 {
    f32::from(pixel.alpha()) / 255.0
}

pub fn pixel(color: Color, alpha: f32) -> PremultipliedColorU8 {
    let [r, g, b] = color.bytes();
    ColorU8::from_rgba(r, g, b, (alpha * 255.0 + 0.5) as u8).premultiply()
}

pub fn stamp(target: &mut Pixmap, picture: &Pixmap, x: i32, y: i32) {
    target.draw_pixmap(x, y, picture.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
}

/// Scales a picture into `size`, keeping its shape, with its feet on the bottom edge.
pub fn resized(picture: &Pixmap, size: [u32; 2]) -> Result<Pixmap> {
    let own_size = [picture.width(), picture.height()];
    let placing = fit(area(own_size, 0.0)?, area(size, 0.0)?, 1.0);
    placed(picture, size, placing)
}

/// Scales a picture until it fills `size`, and keeps the middle.
pub fn covering(picture: &Pixmap, size: [u32; 2]) -> Result<Pixmap> {
    let ([width, height], [across, down]) =
        ([picture.width(), picture.height()].map(|it| it as f32), size.map(|it| it as f32));
    let scale = (across / width).max(down / height);
    let (left, top) = ((across - width * scale) / 2.0, (down - height * scale) / 2.0);
    placed(picture, size, Transform::from_row(scale, 0.0, 0.0, scale, left, top))
}

pub fn no_larger_than(picture: Pixmap, most: [u32; 2]) -> Result<Pixmap> {
    let [width, height] = [picture.width(), picture.height()].map(|side| side as f32);
    let scale = (most[0] as f32 / width).min(most[1] as f32 / height);
    if scale >= 1.0 {
        return Ok(picture);
    }
    covering(&picture, [width, height].map(|side| (side * scale).round().max(1.0) as u32))
}

pub fn placed(picture: &Pixmap, size: [u32; 2], placing: Transform) -> Result<Pixmap> {
    // Bilinear sampling skips pixels below half size, so a large picture is halved first.
    let whole = [picture.width(), picture.height()];
    if placing.sx.max(placing.sy) < 0.45 && whole[0].min(whole[1]) > 1 {
        let half = whole.map(|side| side.div_ceil(2));
        let [across, down] = [0, 1].map(|axis| half[axis] as f32 / whole[axis] as f32);
        let halved = placed(picture, half, Transform::from_scale(across, down))?;
        return placed(&halved, size, placing.pre_scale(1.0 / across, 1.0 / down));
    }
    let mut target = blank(size)?;
    let smooth = PixmapPaint { quality: resvg::tiny_skia::FilterQuality::Bilinear, ..Default::default() };
    target.draw_pixmap(0, 0, picture.as_ref(), &smooth, placing, None);
    Ok(target)
}

/// For gradients and paintings.
pub const MOST_COLORS: usize = 256;
/// Enough for flat colours with smooth edges.
pub const FLAT_COLORS: usize = 64;

pub fn png(pixmap: Pixmap, most_colors: usize) -> Result<Vec<u8>> {
    let (palette, indices) = crate::palette::index(&pixmap, most_colors);
    encode([pixmap.width(), pixmap.height()], &indices, |encoder| {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(Vec::from_iter(palette.iter().flat_map(|&[r, g, b, _]| [r, g, b])));
        encoder.set_trns(Vec::from_iter(palette.iter().map(|color| color[3])));
        // Flat colours repeat exactly, which deflate finds best when they are left unfiltered.
        encoder.set_filter(png::Filter::NoFilter);
        Ok(())
    })
}

pub fn exact_png(pixmap: Pixmap, author: Option<&str>) -> Result<Vec<u8>> {
    encode([pixmap.width(), pixmap.height()], &pixmap.take_demultiplied(), |encoder| {
        encoder.set_color(png::ColorType::Rgba);
        Ok(author.map_or(Ok(()), |author| encoder.add_itxt_chunk(AUTHOR.into(), author.into()))?)
    })
}

/// Some providers refuse a picture that has an alpha channel.
pub fn opaque_png(pixmap: &Pixmap) -> Result<Vec<u8>> {
    let samples: Vec<u8> = pixmap.pixels().iter().flat_map(|it| [it.red(), it.green(), it.blue()]).collect();
    encode([pixmap.width(), pixmap.height()], &samples, |encoder| {
        encoder.set_color(png::ColorType::Rgb);
        Ok(())
    })
}

fn encode(
    [width, height]: [u32; 2],
    samples: &[u8],
    set_up: impl FnOnce(&mut png::Encoder<&mut Vec<u8>>) -> Result<()>,
) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_deflate_compression(png::DeflateCompression::Level(8));
    set_up(&mut encoder)?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(samples)?;
    writer.finish()?;
    Ok(bytes)
}
