//! What can be told from pictures without understanding them.

use anyhow::{Context, Result};
use std::io::Cursor;
use std::ops::Range;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

/// One pixel in this many, each way, is looked at.
const STRIDE: usize = 4;
/// Colours nearer than this in every channel are the same, which allows for JPEG.
const TOLERANCE: u8 = 16;
/// JPEG blurs an edge over a block of 16 pixels.
const EDGE: usize = 16 / STRIDE;
/// A picture with less than this share of another colour is empty.
const LEAST_INK: f64 = 0.001;
/// Entropy is of 64 levels of grey, and this many bits earn the full score.
const FULL_BITS: f64 = 4.0;
/// A change in this share of the picture earns the full score.
const FULL_CHANGE: f64 = 0.02;

pub type Colour = [u8; 3];

pub struct Frame {
    width: usize,
    colours: Vec<Colour>,
    /// The part that is the game, without the page's plain margins.
    columns: Range<usize>,
    rows: Range<usize>,
}

impl Frame {
    pub fn decode(jpeg: &[u8]) -> Result<Self> {
        let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB);
        let mut decoder = JpegDecoder::new_with_options(Cursor::new(jpeg), options);
        let samples = decoder.decode().context("cannot read a screenshot")?;
        let (width, _) = decoder.dimensions().context("a screenshot has no size")?;
        let rows = samples.as_chunks::<3>().0.chunks_exact(width).step_by(STRIDE);
        Ok(Self::new(width.div_ceil(STRIDE), rows.flat_map(|row| row.iter().step_by(STRIDE).copied()).collect()))
    }

    fn new(width: usize, colours: Vec<Colour>) -> Self {
        let height = colours.len() / width;
        let is_ink = |x: usize, y: usize| differ(colours[y * width + x], colours[colours.len() - 1]);
        let columns = span(width, |x| (0..height).any(|y| is_ink(x, y)));
        let rows = span(height, |y| (0..width).any(|x| is_ink(x, y)));
        // Anything smaller is a thing on a plain background, and not a canvas on a page.
        let is_canvas = 4 * columns.len() * rows.len() >= width * height;
        let (columns, rows) = if is_canvas { (columns, rows) } else { (0..width, 0..height) };
        Self { width, colours, columns, rows }
    }

    /// Each sampled pixel of the game, with its place in the window.
    pub fn samples(&self) -> impl Iterator<Item = ([usize; 2], Colour)> {
        let row =
            move |y| self.columns.clone().map(move |x| ([x * STRIDE, y * STRIDE], self.colours[y * self.width + x]));
        self.rows.clone().flat_map(row)
    }

    fn lines<'a>(&'a self, of: &'a Self) -> impl Iterator<Item = &'a [Colour]> {
        of.colours
            .chunks_exact(of.width)
            .take(self.rows.end)
            .skip(self.rows.start)
            .map(|row| &row[self.columns.clone()])
    }

    /// The share of the game in which `other` differs.
    fn changed_in(&self, other: &Self) -> f64 {
        let pairs = self.lines(self).flatten().zip(self.lines(other).flatten());
        pairs.filter(|(a, b)| differ(**a, **b)).count() as f64 / self.area()
    }

    fn area(&self) -> f64 {
        (self.columns.len() * self.rows.len()) as f64
    }

    pub fn is_empty(&self) -> bool {
        let first = self.colours[self.rows.start * self.width + self.columns.start];
        let enough = (LEAST_INK * self.area()) as usize;
        self.lines(self).flatten().filter(|colour| differ(**colour, first)).nth(enough).is_none()
    }

    /// From 0 to 1.
    pub fn entropy(&self) -> f64 {
        let mut counts = [0_u32; 64];
        for [red, green, blue] in self.lines(self).flatten() {
            counts[(77 * usize::from(*red) + 150 * usize::from(*green) + 29 * usize::from(*blue)) >> 10] += 1;
        }
        let shares = counts.iter().filter(|count| **count > 0).map(|count| f64::from(*count) / self.area());
        (shares.map(|share| share * share.recip().log2()).sum::<f64>() / FULL_BITS).min(1.0)
    }

    /// From 0 to 1.
    pub fn motion_since(&self, before: &Self) -> f64 {
        let larger = if self.area() >= before.area() { self.changed_in(before) } else { before.changed_in(self) };
        (larger / FULL_CHANGE).min(1.0)
    }
}

fn differ(a: Colour, b: Colour) -> bool {
    a[0].abs_diff(b[0]) > TOLERANCE || a[1].abs_diff(b[1]) > TOLERANCE || a[2].abs_diff(b[2]) > TOLERANCE
}

/// From the first line with ink to the last, less their blurred edges.
fn span(lines: usize, has_ink: impl Fn(usize) -> bool) -> Range<usize> {
    let ends = (0..lines).find(|line| has_ink(*line)).zip((0..lines).rfind(|line| has_ink(*line)));
    ends.map_or(0..0, |(first, last)| first + EDGE..(last + 1).saturating_sub(EDGE))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(grey: impl Fn(usize, usize) -> u8) -> Frame {
        Frame::new(320, (0..320 * 180).map(|index| [grey(index % 320, index / 320); 3]).collect())
    }

    fn on_a_white_page(grey: impl Fn(usize, usize) -> u8) -> Frame {
        frame(|x, y| if (2..202).contains(&x) && (2..152).contains(&y) { grey(x, y) } else { 255 })
    }

    #[test]
    fn a_black_canvas_on_a_white_page_is_empty() {
        assert!(frame(|_, _| 90).is_empty() && on_a_white_page(|_, _| 0).is_empty());
        assert!(!on_a_white_page(|x, y| if x / 10 == 5 && y / 10 == 5 { 200 } else { 0 }).is_empty());
    }

    #[test]
    fn entropy_counts_bits_and_ignores_the_size_of_the_canvas() {
        let four_greys = |x: usize, _| (x % 4 * 50) as u8;
        assert_eq!(frame(|_, _| 90).entropy(), 0.0);
        assert!((frame(four_greys).entropy() - 0.5).abs() < 0.001);
        assert!((on_a_white_page(four_greys).entropy() - 0.5).abs() < 0.001);
    }

    #[test]
    fn motion_is_the_share_that_changed() {
        let block = |left: usize| frame(|x, y| if (left..left + 16).contains(&x) && y < 18 { 200 } else { 0 });
        assert_eq!(block(10).motion_since(&block(10)), 0.0);
        assert_eq!(block(100).motion_since(&block(10)), 0.5);
    }
}
