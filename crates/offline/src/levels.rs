//! Levels that rise in difficulty and differ by seed.

use crate::blanks::Blanks;
use crate::chunks::Chunk;
use crate::lexicon::LEXICON;
use crate::manifest::Manifest;
use crate::maps::{Stitcher, between};
use crate::wishes::Wishes;
use opengame_design::Level;
use serde_json::json;

const USUAL_LEVELS: usize = 3;

pub struct Plan<'a> {
    pub manifest: &'a Manifest,
    pub wishes: &'a Wishes,
    pub blanks: &'a Blanks<'a>,
    pub chunks: Vec<Chunk>,
    pub is_chinese: bool,
    pub seed: u32,
}

/// Each takes its hint and props, and its map if there are no chunks, from the pattern nearest in difficulty.
pub fn levels(patterns: &[Level], Plan { manifest, wishes, blanks, chunks, is_chinese, seed }: Plan) -> Vec<Level> {
    let recipe = &manifest.levels;
    if recipe.fixed || patterns.is_empty() {
        return patterns.to_vec();
    }
    let has = |feature: &str| wishes.has(manifest, feature);
    let wanted = wishes.asked.keys().map(String::as_str).collect();
    let chunks = chunks.into_iter().filter(|chunk| chunk.feature.as_deref().is_none_or(has));
    let mut stitcher = Stitcher::new(chunks, recipe, wanted, fastrand::Rng::with_seed(seed.into()));
    let erased: String = manifest.features.iter().filter(|(id, _)| !has(id)).map(|(_, it)| it.marks.as_str()).collect();
    let quota =
        |(id, count): (&String, &usize)| Some((manifest.features[id].count.as_ref()?.parse::<char>().ok()?, *count));
    let quotas: Vec<_> = wishes.counts.iter().filter_map(quota).collect();

    let count = wishes.levels.as_ref().map_or(USUAL_LEVELS, |(count, _)| *count);
    let mut level = |index: usize| {
        let difficulty = if count == 1 { 0.4 } else { index as f64 / (count - 1) as f64 };
        let is_last = index + 1 == count;
        let nearest = if index == 0 { 0 } else { (difficulty * (patterns.len() - 1) as f64).round() as usize };
        let mut level = patterns[nearest].clone();
        let names = &LEXICON.level_names;
        level.id = format!("level{}", index + 1);
        level.name = blanks.fill(&names[if is_last { names.len() - 1 } else { index }][usize::from(is_chinese)]);
        level.map = Some(stitcher.stitch(difficulty, is_last, &erased, &quotas))
            .filter(|map| !map.is_empty())
            .unwrap_or(level.map);
        for (prop, ends) in &recipe.ramps {
            let steps = if ends.iter().all(|end| end.fract() == 0.0) { 1.0 } else { 100.0 };
            level.props.insert(prop.clone(), json!((between(*ends, difficulty) * steps).round() / steps));
        }
        level
    };
    (0..count).map(&mut level).collect()
}
