//! Orders what a game still lacks, side by side, and says what failed.

use crate::composer::Composer;
use crate::endpoint::Endpoint;
use crate::provider::Order;
use crate::{prompt, video};
use anyhow::{Context, Result, anyhow, ensure};
use opengame_assets::{Painting, PaintingKind, wanted_paintings};
use opengame_design::{Design, View};
use opengame_finding::Finding;
use rayon::prelude::*;
use std::path::Path;
use tokio_util::sync::CancellationToken;

const AT_ONCE: usize = 4;
const RULE: &str = "media-failed";

pub struct Artist {
    pub(crate) image: Option<Endpoint>,
    /// The image endpoint's model for edits.
    pub(crate) editor: Option<String>,
    pub(crate) video: Option<Endpoint>,
    pub(crate) composer: Option<Composer>,
}

impl Artist {
    /// Such as "pictures by gpt-image-1, music by openai:gpt-4o-mini".
    pub fn name(&self) -> String {
        let model = |endpoint: &Option<Endpoint>| endpoint.as_ref().map(|endpoint| endpoint.model.clone());
        let composer = self.composer.as_ref().map(|composer| composer.model.name());
        let models = [("pictures", model(&self.image)), ("video", model(&self.video)), ("music", composer)];
        Vec::from_iter(models.into_iter().filter_map(|(work, model)| Some(format!("{work} by {}", model?)))).join(", ")
    }

    /// Once the token is cancelled, nothing more is ordered or waited for. A picture on its way is paid for, and kept.
    pub fn cancelled_by(mut self, cancel: &CancellationToken) -> Self {
        let audio = self.composer.as_mut().map(|composer| &mut composer.endpoint);
        self.image.iter_mut().chain(&mut self.video).chain(audio).for_each(|endpoint| endpoint.cancel = cancel.clone());
        self
    }

    /// Adds to the game's `painted/` folder what it lacks. Each failure is a warning, since there is a stand-in.
    pub fn paint(&self, design: &Design, game_dir: &Path, progress: &(dyn Fn(&str) + Sync)) -> Vec<Finding> {
        let audio = self.composer.as_ref().map(|composer| &composer.endpoint);
        self.image.iter().chain(&self.video).chain(audio).for_each(Endpoint::reopen);
        let job = Job { artist: self, design, game_dir, progress };
        let run = || -> Result<Vec<Finding>> {
            let mut wanted = wanted_paintings(design, game_dir)?;
            wanted.sort_by_key(|painting| rank(design, painting));
            // These threads mostly wait, so they are not those that draw.
            let pool = rayon::ThreadPoolBuilder::new().num_threads(AT_ONCE).build()?;
            // Every still comes before any animation, in case the allowance runs out.
            Ok(pool
                .install(|| [in_turn(&wanted, |it| job.supply(it)), in_turn(&wanted, |it| job.animate(it))].concat()))
        };
        let mut findings = run().unwrap_or_else(|error| vec![warning("Nothing was", &error, "the built-in art")]);
        findings.dedup();
        findings
    }
}

/// What a player sees most comes first.
fn rank(design: &Design, painting: &Painting) -> u8 {
    match painting.kind {
        PaintingKind::Music => 0,
        PaintingKind::Backdrop | PaintingKind::Texture => 2,
        _ if design.look.cast.contains(&painting.name) => 1,
        _ => 3,
    }
}

/// Works side by side, but starts each painting in its turn.
fn in_turn(wanted: &[Painting], work: impl Fn(&Painting) -> Vec<Finding> + Sync) -> Vec<Finding> {
    let mut done: Vec<_> = wanted.iter().enumerate().par_bridge().map(|(turn, it)| (turn, work(it))).collect();
    done.sort_by_key(|(turn, _)| *turn);
    done.into_iter().flat_map(|(_, findings)| findings).collect()
}

struct Job<'a> {
    artist: &'a Artist,
    design: &'a Design,
    game_dir: &'a Path,
    progress: &'a (dyn Fn(&str) + Sync),
}

impl Job<'_> {
    fn supply(&self, painting: &Painting) -> Vec<Finding> {
        let (made, stand_in) = match (painting.kind, &self.artist.image, &self.artist.composer) {
            _ if painting.is_done(self.game_dir) => return Vec::new(),
            (PaintingKind::Music, _, Some(composer)) => (self.compose(composer, painting), "the built-in tune"),
            (PaintingKind::Music, _, None) | (_, None, _) => return Vec::new(),
            (_, Some(image), _) => (self.draw(image, &image.model, painting, None), "the built-in picture"),
        };
        Vec::from_iter(made.err().map(|error| warning(&format!("`{}` was not", painting.name), &error, stand_in)))
    }

    fn compose(&self, composer: &Composer, music: &Painting) -> Result<()> {
        let tune = composer.compose(prompt::for_painting(self.design, music))?;
        self.keep(music, tune.as_bytes(), &composer.model.name())
    }

    fn draw(&self, image: &Endpoint, model: &str, painting: &Painting, reference: Option<&[u8]>) -> Result<()> {
        let order = Order {
            model,
            prompt: prompt::for_painting(self.design, painting),
            reference,
            is_wide: painting.kind == PaintingKind::Backdrop && self.design.look.view != View::Top,
            is_sprite: !matches!(painting.kind, PaintingKind::Backdrop | PaintingKind::Texture),
            game_dir: self.game_dir,
        };
        self.keep(painting, &image.picture(&order).map_err(|fault| anyhow!(image.explain(fault)))?, model)
    }

    fn keep(&self, painting: &Painting, bytes: &[u8], model: &str) -> Result<()> {
        painting.keep(self.game_dir, bytes, model)?;
        (self.progress)(&format!("{}, by {model}", painting.name));
        Ok(())
    }

    fn animate(&self, sprite: &Painting) -> Vec<Finding> {
        let is_missing = |frame: &&Painting| !frame.is_done(self.game_dir);
        let Some(image) = self.artist.image.as_ref().filter(|_| sprite.frames.iter().any(|it| is_missing(&it))) else {
            return Vec::new();
        };
        // A sprite that is missing or cannot be cut out is reported elsewhere, and is not worth animating.
        let Ok(reference) = sprite.reference(self.game_dir) else { return Vec::new() };
        let mut findings = Vec::new();
        let is_stride = |frame: &&Painting| matches!(frame.kind, PaintingKind::Frame { pose: "move", .. });
        let strides: Vec<_> = sprite.frames.iter().filter(is_stride).collect();
        if let Some(video) =
            self.artist.video.as_ref().filter(|_| !strides.is_empty() && strides.iter().all(is_missing))
            && let Err(error) = self.film(video, sprite, &reference, &strides)
        {
            let stand_in = if self.artist.editor.is_some() { "an edit of its picture" } else { "its still picture" };
            findings.push(warning(&format!("The video of `{}` was not", sprite.name), &error, stand_in));
        }
        let Some(editor) = &self.artist.editor else { return findings };
        // The still picture serves between the two strides.
        let is_key_frame = |frame: &&Painting| matches!(frame.kind, PaintingKind::Frame { number: 0 | 2, .. });
        let frames: Vec<_> = sprite.frames.iter().filter(is_missing).filter(is_key_frame).collect();
        findings.par_extend(frames.into_par_iter().filter_map(|frame| {
            let error = self.draw(image, editor, frame, Some(&reference)).err()?;
            Some(warning(&format!("`{}` were not", frame.name), &error, "the still picture"))
        }));
        findings
    }

    fn film(&self, endpoint: &Endpoint, sprite: &Painting, reference: &[u8], frames: &[&Painting]) -> Result<()> {
        ensure!(video::can_be_read(), "ffmpeg, which reads the video, is not on the PATH");
        let order = Order {
            model: &endpoint.model,
            prompt: prompt::for_video(sprite),
            reference: Some(reference),
            is_wide: false,
            is_sprite: true,
            game_dir: self.game_dir,
        };
        let mp4 = endpoint.video(&order).map_err(|fault| anyhow!(endpoint.explain(fault)))?;
        let pictures = video::frames(&mp4, frames.len()).context("the result cannot be used")?;
        frames.iter().zip(pictures).try_for_each(|(frame, png)| self.keep(frame, &png, &endpoint.model))
    }
}

fn warning(what: &str, error: &anyhow::Error, stand_in: &str) -> Finding {
    Finding::warning(RULE, format!("{what} made, so {stand_in} stands in: {error:#}."))
}
