use crate::Design;
use crate::fault::{Faults, Place};
use crate::quotes::Quoted;
use opengame_finding::excerpt;

pub fn check(design: &Design, faults: &mut Faults) {
    let all = Place::of("requirements");
    let requests = design.origin.requests();
    let mut quoted = Quoted::of(&requests);
    for retired in &design.origin.retired {
        quoted.cover(&retired.quote);
    }
    for (index, requirement) in design.requirements.iter().enumerate() {
        if !(1..=3).contains(&requirement.weight) {
            faults.error("design-shape", &all.at(index).at("weight"), "a weight is 1, 2 or 3.");
        }
        if !quoted.cover(&requirement.quote) && !quoted.gave_up() {
            let message =
                format!("the prompt does not say \"{}\". Copy its words exactly.", excerpt(&requirement.quote, 1000));
            faults.warning("misquote", &all.at(index).at("quote"), message);
        }
    }
    if design.requirements.is_empty() {
        return faults.error("design-shape", &all, "the game needs at least one requirement.");
    }
    if quoted.gave_up() {
        return faults.warning(
            "design-limit",
            &all,
            "the prompt repeats itself too often for its quotes to be checked.",
        );
    }
    let missed = quoted.missed_clauses();
    if !missed.is_empty() {
        let message =
            format!("no requirement quotes: \"{}\". Add one for each, or widen a quote.", missed.join("\"; \""));
        faults.warning("clause-not-covered", &all, message);
    }
}
