//! Checks a file that the user put in place of a generated one.

use crate::canvas::Pixmap;
use anyhow::{Result, anyhow, ensure};
use std::io::Cursor;
use std::path::{Component, Path};

const MOST_BYTES: u64 = 8 << 20;
/// The largest texture that WebGL takes on nearly every device.
const MOST_PIXELS_A_SIDE: u32 = 4096;

#[derive(Debug, Clone, Copy)]
pub enum Kind {
    Picture,
    PictureOfSize([u32; 2]),
    Sound,
    Font,
}

/// Why the file cannot be used, as words that follow its name.
pub fn fault(file: &Path, kind: Kind) -> Option<String> {
    check(file, kind).err().map(|fault| fault.to_string())
}

fn check(file: &Path, kind: Kind) -> Result<()> {
    match kind {
        Kind::Picture => drop(picture(file)?),
        Kind::PictureOfSize([width, height]) => {
            let picture = picture(file)?;
            ensure!([picture.width(), picture.height()] == [width, height], "is not {width}x{height} pixels");
        }
        Kind::Sound => check_sound(&read(file)?)?,
        Kind::Font => ensure!(wuff::decompress_woff2(&read(file)?).is_ok(), "is not a whole WOFF2 font"),
    }
    Ok(())
}

fn check_sound(bytes: &[u8]) -> Result<()> {
    let samples = count_samples(bytes).map_err(|error| anyhow!("is not a whole WAV sound ({error})"))?;
    ensure!(samples > 0, "holds no sound");
    Ok(())
}

/// Tells whether there is a file at a path under `assets/` that was not generated.
pub fn own_files(game_dir: &Path) -> Result<impl Fn(&str) -> bool + use<>> {
    let folder = crate::folder::Folder::open(game_dir)?;
    Ok(move |path: &str| folder.is_own(path))
}

/// Why these bytes could not be the sprite or the sound at this path, as words that follow its name.
pub fn fault_of_own(path: &str, bytes: &[u8]) -> Option<String> {
    let checked = if path.ends_with(".wav") { check_sound(bytes) } else { decode_png(bytes).map(drop) };
    checked.err().map(|fault| fault.to_string())
}

pub fn picture(file: &Path) -> Result<Pixmap> {
    decode_png(&read(file)?)
}

pub fn decode_png(bytes: &[u8]) -> Result<Pixmap> {
    let broken = |error: &dyn std::fmt::Display| anyhow!("is not a whole PNG picture ({error})");
    bounded(png::Decoder::new(Cursor::new(bytes)).read_header_info().map_err(|error| broken(&error))?.size().into())?;
    Pixmap::decode_png(bytes).map_err(|error| broken(&error))
}

pub fn bounded([width, height]: [u32; 2]) -> Result<[u32; 2]> {
    ensure!(width.max(height) <= MOST_PIXELS_A_SIDE, "is {width}x{height}, over {MOST_PIXELS_A_SIDE} pixels a side");
    Ok([width, height])
}

/// Whether `path` stays under `dir`, and passes through no link.
pub fn is_confined(dir: &Path, path: &str) -> bool {
    let mut steps = Path::new(path).ancestors().filter(|step| !step.as_os_str().is_empty());
    stays_inside(path) && !steps.any(|step| dir.join(step).is_symlink())
}

pub fn stays_inside(path: &str) -> bool {
    Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
}

pub fn read(file: &Path) -> Result<Vec<u8>> {
    // Opening a pipe would wait for ever.
    ensure!(file.is_file(), "is not a file");
    opengame_files::read_bytes(file, MOST_BYTES).map_err(|error| anyhow!("cannot be read ({error})"))
}

pub fn text(file: &Path) -> Result<String> {
    opengame_files::decode(&read(file)?).map_err(|error| anyhow!("cannot be read ({error})"))
}

fn count_samples(bytes: &[u8]) -> hound::Result<usize> {
    let mut reader = hound::WavReader::new(bytes)?;
    match reader.spec().sample_format {
        hound::SampleFormat::Float => reader.samples::<f32>().try_fold(0, |count, sample| sample.map(|_| count + 1)),
        hound::SampleFormat::Int => reader.samples::<i32>().try_fold(0, |count, sample| sample.map(|_| count + 1)),
    }
}
