//! Synthesises the sound presets, all at one loudness.

use crate::book::{Book, Recipe};
use anyhow::Result;
use opengame_design::{Sound, json_name};
use std::f32::consts::TAU;
use std::io::Cursor;

static EFFECTS: Book = Book::new(include_str!("../../art/sounds.txt"));

/// Sounds are a tenth of a game's size, so each takes the lowest of these that holds its highest tone.
const RATES: [f32; 3] = [11_025.0, 16_000.0, 22_050.0];
/// The RMS level of a sound's loudest 50 ms.
const LOUDNESS: f32 = 0.2;
const HIGHEST_PEAK: f32 = 0.89;
const ATTACK_SECONDS: f32 = 0.004;

pub fn wav(sound: &Sound) -> Result<Vec<u8>> {
    let tones: Vec<_> = EFFECTS.text(&json_name(sound.preset)).lines().map(Recipe).collect();
    let transpose = (f32::from(sound.pitch) / 12.0).exp2();
    let highest = tones.iter().map(|&tone| highest_of(tone) * transpose).fold(0.0, f32::max);
    let rate = RATES.into_iter().find(|rate| rate / 2.0 > highest).unwrap_or(RATES[2]);
    let mut samples = Vec::new();
    for tone in tones {
        add_tone(&mut samples, tone, transpose, rate);
    }
    let window = (rate * 0.05) as usize;
    let energies =
        (0..samples.len()).step_by(64).map(|at| samples[at..].iter().take(window).map(|s| s * s).sum::<f32>());
    let loudest = (energies.fold(0.0, f32::max) / window as f32).sqrt();
    let peak = samples.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
    let gain = (LOUDNESS / loudest).min(HIGHEST_PEAK / peak);

    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: rate as u32,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec)?;
    for sample in samples {
        writer.write_sample((sample * gain * f32::from(i16::MAX)) as i16)?;
    }
    writer.finalize()?;
    Ok(bytes.into_inner())
}

fn harmonics_of(tone: Recipe) -> &'static [f32] {
    match () {
        () if tone.has("square") => &[1.0, 0.0, 0.33, 0.0, 0.18, 0.0, 0.1],
        () if tone.has("saw") => &[1.0, 0.5, 0.33, 0.22, 0.15, 0.1],
        () if tone.has("bell") => &[1.0, 0.35, 0.1, 0.12],
        () => &[1.0],
    }
}

/// In hertz. Noise is well down at twice its cut-off.
fn highest_of(tone: Recipe) -> f32 {
    let (from, to) = tone.range("hz", 440.0);
    from.max(to) * if tone.has("noise") { 2.0 } else { harmonics_of(tone).len() as f32 }
}

/// Mixes in one gliding tone, which rises from silence and dies away to it.
fn add_tone(samples: &mut Vec<f32>, tone: Recipe, transpose: f32, rate: f32) {
    let [start, length] = [tone.number("at", 0.0), tone.number("for", 0.1)].map(|seconds| (seconds * rate) as usize);
    let ((from, to), level, vibrato) =
        (tone.range("hz", 440.0), tone.number("level", 1.0), tone.number("vibrato", 0.0));
    let (attack, is_noise) = (tone.number("attack", ATTACK_SECONDS), tone.has("noise"));
    let harmonics = harmonics_of(tone);
    samples.resize(samples.len().max(start + length + 1), 0.0);
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut phase, mut rumble) = (0.0f32, [0.0f32; 2]);
    for (n, sample) in samples[start..start + length].iter_mut().enumerate() {
        let (seconds, progress) = (n as f32 / rate, n as f32 / length as f32);
        let hertz = from * (to / from).powf(progress) * transpose * (1.0 + vibrato * (seconds * 22.0 * TAU).sin());
        let wave = if is_noise {
            // Two low-pass stages; the frequency is their cut-off.
            let pass = 1.0 - (-TAU * hertz / rate).exp();
            rumble[0] += pass * (rng.f32() * 2.0 - 1.0 - rumble[0]);
            rumble[1] += pass * (rumble[0] - rumble[1]);
            rumble[1] * 1.6 / pass.sqrt()
        } else {
            phase = (phase + hertz / rate).fract();
            // A harmonic above half the sample rate would fold back as a whistle.
            let audible = (1u8..).map(f32::from).zip(harmonics).take_while(|(n, _)| n * hertz < rate / 2.0);
            audible.map(|(n, share)| share * (phase * n * TAU).sin()).sum()
        };
        *sample += wave * level * (seconds / attack).min(1.0) * (1.0 - progress).powf(1.6);
    }
}
