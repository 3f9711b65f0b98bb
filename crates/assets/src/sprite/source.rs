//! Where a sprite's picture comes from: `art/`, then `painted/`, then the stock of drawings and icons.

use super::drawing::{self, Drawing};
use super::{rig, svg};
use crate::credit::{self, Credit, Maker};
use crate::folder::Folder;
use crate::painted::{self, Found, Painting, PaintingKind, cutout};
use crate::style::{self, Style};
use crate::subject::{Depiction, Picture, depict};
use anyhow::Result;
use opengame_design::{Design, Sprite, View};

pub enum Source {
    Drawn(Vec<u8>),
    /// The still picture, then the frames.
    Painted(Vec<(PaintingKind, Found)>),
    Stock(Depiction),
}

pub fn drawing_path(key: &str) -> String {
    format!("art/{key}.svg")
}

impl Source {
    pub fn of(design: &Design, key: &str, sprite: &Sprite, folder: &Folder) -> Result<Self> {
        if let Some(bytes) = folder.source(&drawing_path(key), |bytes| svg::read(bytes).map(drop)) {
            return Ok(Self::Drawn(bytes));
        }
        let painting = Painting::sprite(design, key, sprite);
        if let Some(still) = painting.find(folder) {
            let frames = painting.frames.iter().filter_map(|frame| Some((frame.kind, frame.find(folder)?)));
            return Ok(Self::Painted([(painting.kind, still)].into_iter().chain(frames).collect()));
        }
        let subject = &sprite.subject;
        let mut depiction = folder.remember(format!("picture of {key}: {subject}"), || choose(key, subject))?;
        depiction.color = sprite.color.clone().or(depiction.color);
        Ok(Self::Stock(in_setting(depiction, design)))
    }

    /// Changes whenever the picture would.
    pub fn recipe(&self) -> String {
        match self {
            Self::Drawn(bytes) => format!("drawn {}", crc32fast::hash(bytes)),
            Self::Painted(frames) => format!("{:?}", Vec::from_iter(frames.iter().map(|it| (it.0, it.1.checksum)))),
            Self::Stock(depiction) => format!("{depiction:?}"),
        }
    }

    pub fn drawing(&self, size: [u32; 2], style: &Style) -> Result<Drawing> {
        match self {
            Self::Drawn(bytes) => Drawing::of_vectors(vec![svg::read(bytes)?]),
            Self::Painted(frames) => {
                let frames = frames.iter().map(|(_, found)| cutout::cut_out(found.picture()?));
                Ok(Drawing::Pictures(cutout::aligned(&frames.collect::<Result<Vec<_>>>()?)?))
            }
            Self::Stock(depiction) => Drawing::of(depiction, size, style),
        }
    }

    /// Each frame of each pose in order, with its number in the drawing.
    pub fn poses(&self) -> Vec<(&'static str, usize)> {
        match self {
            Self::Painted(frames) => {
                let poses = painted::POSES.iter().flat_map(|&(pose, count)| {
                    let place = |number| frames.iter().position(|it| it.0 == PaintingKind::Frame { pose, number });
                    let places: Vec<_> = (0..count).map(place).collect();
                    let is_painted = places.iter().any(Option::is_some);
                    places.into_iter().filter(move |_| is_painted).map(move |place| (pose, place.unwrap_or(0)))
                });
                poses.collect()
            }
            Self::Stock(depiction) if drawing::has_poses(&depiction.picture) => match depiction.picture {
                Picture::Prop(_) => [1, 2, 1, 0].map(|frame| ("move", frame)).into(),
                _ => rig::POSES.iter().map(|pose| pose.name).zip(0..).skip(1).collect(),
            },
            _ => Vec::new(),
        }
    }

    pub fn credits(&self, key: &str) -> Vec<Credit> {
        match self {
            Self::Drawn(_) => vec![(Maker::ArtFolder, key.into())],
            Self::Painted(frames) => frames.iter().map(|(_, found)| found.credit.clone()).collect(),
            Self::Stock(depiction) => {
                let icons = [&depiction.picture].into_iter().chain(&depiction.badge).filter_map(|it| match it {
                    Picture::Icon(icon) => Some(icon.clone()),
                    Picture::Figure(name) => rig::borrowed_head(depiction.kin.as_ref().unwrap_or(name)),
                    Picture::Shape(_) | Picture::Prop(_) => None,
                });
                icons.map(|icon| credit::of_icon(&icon)).collect()
            }
        }
    }
}

/// The subject's picture; failing that the key's, since "hero" or "coin" says something too; failing that a token.
fn choose(key: &str, subject: &str) -> Result<Depiction> {
    if let Some(depiction) = depict(subject)? {
        return Ok(depiction);
    }
    let color = drawing::color_for(subject);
    let token = || Depiction::new(Picture::Prop("token".into()), Some(&color.to_string()), false);
    Ok(Depiction { fits: false, ..depict(key)?.filter(|found| found.fits).unwrap_or_else(token) })
}

/// Setting and view can change what a word means: a ship in space is a spaceship, and a car from above is its roof.
fn in_setting(depiction: Depiction, design: &Design) -> Depiction {
    let setting = style::recipe_of(design.look.setting);
    let above = setting.list("swaps-above").chain(drawing::FACING.text("above").split_whitespace());
    let swaps = setting.list("swaps").chain(above.filter(|_| design.look.view == View::Top));
    match swaps.filter_map(|swap| swap.split_once('>')).find(|(name, _)| *name == depiction.picture.name()) {
        Some((_, prop)) => Depiction { picture: Picture::Prop(prop.into()), ..depiction },
        None => depiction,
    }
}
