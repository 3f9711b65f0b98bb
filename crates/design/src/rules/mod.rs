//! The design's rules. Only what is certain to break the game is an error.

mod controls;
mod entities;
mod keys;
mod levels;
mod requirements;

use crate::fault::{Faults, Place};
use crate::{Catalog, Design};

const MOST_KEYS: usize = 500;

pub fn check(design: &Design, catalog: &Catalog, faults: &mut Faults) {
    // The other rules compare each name with every key.
    if !counts_fit(design, faults) {
        return;
    }
    let families = Vec::from_iter(catalog.families().map(|(name, _)| name));
    faults.expect_among(&Place::of("origin").at("family"), "family", &design.origin.family, families);
    let family = catalog.0.get(&design.origin.family).cloned().unwrap_or_default();
    keys::check(design, faults);
    controls::check(design, faults);
    entities::check(design, catalog, faults);
    levels::check(design, &family, faults);
    requirements::check(design, faults);
}

fn counts_fit(design: &Design, faults: &mut Faults) -> bool {
    let assets = Place::of("assets");
    let counts = [
        (assets.at("sprites"), design.assets.sprites.len(), MOST_KEYS),
        (assets.at("tiles"), design.assets.tiles.len(), MOST_KEYS),
        (assets.at("sounds"), design.assets.sounds.len(), MOST_KEYS),
        (Place::of("entities"), design.entities.len(), MOST_KEYS),
        (Place::of("controls"), design.controls.len(), MOST_KEYS),
        (Place::of("levels"), design.levels.len(), MOST_KEYS),
        (Place::of("requirements"), design.requirements.len(), MOST_KEYS),
        (Place::of("legend"), design.legend.len(), 2 * MOST_KEYS),
    ];
    let excesses = Vec::from_iter(counts.iter().filter(|(_, count, most)| count > most));
    for (place, count, most) in &excesses {
        faults.error("design-limit", place, format!("there are {count}, and the limit is {most}."));
    }
    excesses.is_empty()
}
