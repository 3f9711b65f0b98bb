//! Reads a tune in ABC notation: notes, rests, chords, ties, tuplets, repeats and up to four voices.

use anyhow::{Context, Result, anyhow, bail, ensure};
use indexmap::IndexMap;
use std::collections::HashMap;

/// What to tell a model that is to write the music.
pub const ABC_RULES: &str = "The music is one tune in ABC notation, played as a loop. Give M:, L:, Q: and K: lines, \
    then 8 to 32 bars: the melody as V:1, a bass as V:2, and at most two more voices, all of one length. Drums are \
    added for you. Chord symbols, ornaments and lyrics are not played.";

const MOST_BYTES: usize = 32 << 10;
const MOST_VOICES: usize = 4;
const MOST_NOTES: usize = 4000;
const MOST_AT_ONCE: usize = 6;
const LONGEST_SECONDS: f32 = 300.0;
/// The longest tune at the fastest tempo, in sixteenth notes.
const LONGEST: f32 = LONGEST_SECONDS * 400.0 / 15.0;
/// Lengths are in sixteenth notes.
const WHOLE: f32 = 16.0;

/// Start, length and MIDI pitch.
pub type Note = (f32, f32, i32);

pub struct Score {
    pub beats_per_minute: u32,
    pub voices: Vec<Vec<Note>>,
    /// Where the first voice has a bar line.
    pub bars: Vec<f32>,
    pub length: f32,
}

#[derive(Default)]
struct Voice {
    notes: Vec<Note>,
    bars: Vec<f32>,
    now: f32,
    /// When the last note, chord or rest began.
    last: f32,
    repeat_from: f32,
    first_ending: Option<f32>,
    /// Letter and octave to the accidental in force in this bar.
    accidentals: HashMap<i32, i32>,
    is_tied: bool,
    /// The factors for the lengths of the next notes, from a tuplet or a broken rhythm.
    factors: Vec<f32>,
}

struct Reader {
    unit: Option<f32>,
    bar: f32,
    beats_per_minute: f32,
    /// Sharps, or below zero flats. The header ends when there is a key.
    fifths: Option<i32>,
    voices: IndexMap<String, Voice>,
    current: usize,
}

/// An error reads on from the file's name.
pub fn read(bytes: &[u8]) -> Result<Score> {
    let text = opengame_files::decode(bytes).map_err(|error| anyhow!("cannot be read ({error})"))?;
    ensure!(text.len() <= MOST_BYTES, "is larger than {} KB", MOST_BYTES >> 10);
    let mut reader =
        Reader { unit: None, bar: WHOLE, beats_per_minute: 120.0, fifths: None, voices: IndexMap::new(), current: 0 };
    for (number, line) in first_tune(&text) {
        let line = line.split('%').next().unwrap_or_default().trim();
        reader.line(line).with_context(|| format!("is not valid ABC at line {number}"))?;
    }
    let voices: Vec<_> = reader.voices.into_values().filter(|voice| !voice.notes.is_empty()).collect();
    let bars = voices.first().context("holds no notes")?.bars.clone();
    let length = voices.iter().map(|voice| voice.now).fold(0.0, f32::max);
    let seconds = length * 15.0 / reader.beats_per_minute;
    ensure!((1.0..=LONGEST_SECONDS).contains(&seconds), "lasts {seconds:.1} seconds, not 1 to {LONGEST_SECONDS}");
    let voices = voices.into_iter().map(|voice| voice.notes).collect();
    Ok(Score { beats_per_minute: reader.beats_per_minute.round() as u32, voices, bars, length })
}

/// Its numbered lines. In a tune book each tune begins with `X:`, and before the first are fields for all, or prose.
fn first_tune(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(text.lines().map(str::trim));
    let mut starts = lines.clone().filter(|(_, line)| line.starts_with("X:")).map(|(number, _)| number);
    let (start, end) = (starts.next().unwrap_or(0), starts.next().unwrap_or(usize::MAX));
    lines.filter(move |(number, line)| *number < end && (*number >= start || is_field(line)))
}

impl Reader {
    fn line(&mut self, mut rest: &str) -> Result<()> {
        if is_field(rest) {
            return self.field(rest);
        }
        ensure!(rest.is_empty() || self.fifths.is_some(), "the K: line must come before the notes");
        while !rest.is_empty() {
            self.symbol(&mut rest)?;
            let notes: usize = self.voices.values().map(|voice| voice.notes.len() + voice.bars.len()).sum();
            ensure!(notes <= MOST_NOTES, "there are over {MOST_NOTES} notes");
            let is_short = self.voices.values().all(|voice| voice.now <= LONGEST);
            ensure!(is_short, "a voice lasts over {LONGEST_SECONDS} seconds");
        }
        Ok(())
    }

    fn field(&mut self, field: &str) -> Result<()> {
        let value = field[2..].trim();
        match &field[..1] {
            "L" => self.unit = Some(fraction(value).context("L: is not a length such as 1/8")? * WHOLE),
            "M" => self.bar = fraction(value).unwrap_or(1.0) * WHOLE,
            "Q" => {
                let plain: String = value.split('"').step_by(2).collect();
                // A word alone, such as "Allegro".
                if plain.trim().is_empty() {
                    return Ok(());
                }
                let (beat, count) = plain.split_once('=').unwrap_or(("1/4", &plain));
                let tempo =
                    fraction(beat).zip(count.trim().parse::<f32>().ok()).map(|(beat, count)| beat * 4.0 * count);
                let tempo = tempo.filter(|tempo| (30.0..=400.0).contains(tempo));
                self.beats_per_minute = tempo.context("Q: is not a tempo from 1/4=30 to 1/4=400")?;
            }
            "K" => {
                // Voices that the header declares do not change which one comes first.
                self.current = if self.fifths.is_none() { 0 } else { self.current };
                self.fifths = Some(fifths(value).context("K: is not a key such as G, Bb, F#m or Ddor")?);
            }
            "V" => {
                let entry = self.voices.entry(value.split_whitespace().next().unwrap_or_default().into());
                self.current = entry.index();
                entry.or_default();
                ensure!(self.voices.len() <= MOST_VOICES, "there are over {MOST_VOICES} voices");
            }
            _ => {}
        }
        Ok(())
    }

    fn symbol(&mut self, rest: &mut &str) -> Result<()> {
        if rest.strip_prefix('[').is_some_and(is_field) {
            let field = enclosed(rest, ']')?;
            return self.field(field);
        }
        if self.voices.is_empty() {
            self.voices.insert("1".into(), Voice::default());
        }
        let unit = self.unit.unwrap_or(if self.bar < 12.0 { 1.0 } else { 2.0 });
        let (fifths, voice) = (self.fifths.unwrap_or(0), &mut self.voices[self.current]);
        let mut ahead = rest.chars();
        match (ahead.next().unwrap_or(' '), ahead.next().unwrap_or(' ')) {
            ('|' | ':', _) | ('[', '|' | '1' | '2') => {
                *rest = rest.strip_prefix('[').unwrap_or(rest);
                let marks = take(rest, |c| "|:]".contains(c));
                voice.bar_line(marks, take(rest, |c| c.is_ascii_digit()));
            }
            (quote @ ('"' | '!' | '+'), _) => drop(enclosed(rest, quote)?),
            ('{', _) => drop(enclosed(rest, '}')?),
            ('(', digit @ '2'..='9') => {
                let count = digit as usize - '0' as usize;
                voice.factors = vec![if count.is_power_of_two() { 3.0 } else { 2.0 } / count as f32; count];
                *rest = &rest[2..];
            }
            (mark @ ('>' | '<'), _) => {
                let short = 0.5f32.powi(take(rest, |c| c == mark).len().min(3) as i32);
                let before = if mark == '>' { 2.0 - short } else { short };
                voice.stretch_last(before);
                voice.factors.push(2.0 - before);
            }
            ('-', _) => (voice.is_tied, *rest) = (true, &rest[1..]),
            (mark @ ('z' | 'x' | 'Z'), _) => {
                *rest = &rest[1..];
                voice.sound(&[], length(rest)? * if mark == 'Z' { self.bar } else { unit });
            }
            ('[', _) => {
                let mut inner = enclosed(rest, ']')?;
                let mut notes = Vec::new();
                while !inner.is_empty() {
                    notes.push((voice.pitch(&mut inner, fifths)?, length(&mut inner)?));
                    take(&mut inner, |c| " -".contains(c));
                }
                ensure!((1..=MOST_AT_ONCE).contains(&notes.len()), "a chord has 1 to {MOST_AT_ONCE} notes");
                voice.sound(&Vec::from_iter(notes.iter().map(|note| note.0)), notes[0].1 * length(rest)? * unit);
            }
            (mark, _) if mark.is_whitespace() || "()\\.~`$yHLMOPSTuv".contains(mark) => {
                *rest = &rest[mark.len_utf8()..]
            }
            _ => {
                let pitch = voice.pitch(rest, fifths)?;
                voice.sound(&[pitch], length(rest)? * unit);
            }
        }
        Ok(())
    }
}

impl Voice {
    fn pitch(&mut self, rest: &mut &str, fifths: i32) -> Result<i32> {
        let signs = take(rest, |c| "^_=".contains(c));
        let letter = rest.chars().next().context("an accidental has no note")?;
        let Some(degree) = "CDEFGAB".find(letter.to_ascii_uppercase()) else { bail!("{letter:?} is not a note") };
        *rest = &rest[1..];
        let octaves = balance(take(rest, |c| "',".contains(c)), '\'', ',') + i32::from(letter.is_lowercase());
        let natural = 60 + [0, 2, 4, 5, 7, 9, 11][degree] + 12 * octaves;
        if !signs.is_empty() {
            self.accidentals.insert(natural, balance(signs, '^', '_'));
        }
        // F is the first letter to be sharpened, and the last to be flattened.
        let in_key = (fifths + 6 - [1, 3, 5, 0, 2, 4, 6][degree]).div_euclid(7);
        let pitch = natural + self.accidentals.get(&natural).unwrap_or(&in_key);
        ensure!((21..=108).contains(&pitch), "a note is beyond the piano's range");
        Ok(pitch)
    }

    fn sound(&mut self, pitches: &[i32], length: f32) {
        let length = length * self.factors.pop().unwrap_or(1.0);
        for &pitch in pitches {
            let mut recent = self.notes.iter_mut().rev().take(MOST_AT_ONCE);
            match recent.find(|note| self.is_tied && note.2 == pitch && note.0 + note.1 > self.now - 0.01) {
                Some(held) => held.1 += length,
                None => self.notes.push((self.now, length, pitch)),
            }
        }
        (self.last, self.now, self.is_tied) = (self.now, self.now + length, false);
    }

    fn stretch_last(&mut self, factor: f32) {
        self.notes.iter_mut().rev().take_while(|note| note.0 == self.last).for_each(|note| note.1 *= factor);
        self.now = self.last + (self.now - self.last) * factor;
    }

    fn bar_line(&mut self, marks: &str, ending: &str) {
        self.accidentals.clear();
        self.bars.push(self.now);
        if marks.starts_with(':') {
            let span = self.repeat_from..self.first_ending.take().unwrap_or(self.now);
            let shift = self.now - span.start;
            let notes = self.notes.iter().filter(|note| span.contains(&note.0));
            self.notes.extend(Vec::from_iter(notes.map(|&(at, length, pitch)| (at + shift, length, pitch))));
            self.bars.extend(Vec::from_iter(self.bars.iter().filter(|at| span.contains(at)).map(|at| at + shift)));
            self.now = span.end + shift;
            self.bars.push(self.now);
        }
        if marks.contains(':') {
            (self.repeat_from, self.first_ending) = (self.now, None);
        }
        if ending == "1" {
            self.first_ending = Some(self.now);
        }
    }
}

fn is_field(text: &str) -> bool {
    matches!(text.as_bytes(), [letter, b':', rest @ ..] if letter.is_ascii_alphabetic() && !rest.starts_with(b"|"))
}

fn take<'a>(rest: &mut &'a str, wanted: impl Fn(char) -> bool) -> &'a str {
    let taken;
    (taken, *rest) = rest.split_at(rest.find(|c| !wanted(c)).unwrap_or(rest.len()));
    taken
}

/// What lies between the next character and `end`.
fn enclosed<'a>(rest: &mut &'a str, end: char) -> Result<&'a str> {
    let inner;
    (inner, *rest) = rest[1..].split_once(end).with_context(|| format!("a {end} is missing"))?;
    Ok(inner)
}

fn balance(marks: &str, up: char, down: char) -> i32 {
    marks.matches(up).count() as i32 - marks.matches(down).count() as i32
}

/// In units: nothing, `3`, `/`, `//`, `/4` or `3/2`.
fn length(rest: &mut &str) -> Result<f32> {
    let number = |rest: &mut &str| take(rest, |c| c.is_ascii_digit()).parse::<f32>().ok();
    let above = number(rest).unwrap_or(1.0);
    let slashes = take(rest, |c| c == '/').len();
    let length = above / number(rest).unwrap_or(2f32.powi(slashes as i32));
    ensure!((1.0 / 16.0..=64.0).contains(&length), "a note's length is not from 1/16 to 64 units");
    Ok(length)
}

fn fraction(text: &str) -> Option<f32> {
    let (above, below) = text.trim().split_once('/')?;
    let fraction = f32::from(above.parse::<u8>().ok()?) / f32::from(below.parse::<u8>().ok()?);
    (1.0 / 64.0..=4.0).contains(&fraction).then_some(fraction)
}

fn fifths(key: &str) -> Option<i32> {
    if matches!(key.split_whitespace().next(), None | Some("none")) {
        return Some(0);
    }
    let mut rest = key.get(1..)?;
    let tonic =
        "FCGDAEB".find(key.get(..1)?)? as i32 - 1 + 7 * balance(take(&mut rest, |c| "#b".contains(c)), '#', 'b');
    let mode = rest.split_whitespace().next().filter(|word| !word.contains('=')).unwrap_or_default().to_lowercase();
    let shift = match mode.get(..3).unwrap_or(&mode) {
        "lyd" => 1,
        "" | "maj" | "ion" | "bas" | "tre" => 0,
        "mix" => -1,
        "dor" => -2,
        "m" | "min" | "aeo" => -3,
        "phr" => -4,
        "loc" => -5,
        _ => return None,
    };
    Some(tonic + shift).filter(|fifths| fifths.abs() <= 7)
}
