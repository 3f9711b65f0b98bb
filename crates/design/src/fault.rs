//! A finding that knows its place in the design, before that place is turned into a line.

use opengame_finding::{Finding, Severity, excerpt, nearest};
use std::rc::Rc;

/// Of each severity. More would help nobody, and each costs a search for its suggestion.
const MOST_LISTED: usize = 100;
const LONGEST_NAME: usize = 60;
const LONGEST_MESSAGE: usize = 4000;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Place(pub Vec<Rc<str>>);

impl Place {
    pub fn of(field: &str) -> Self {
        Self::default().at(field)
    }

    pub fn at(&self, step: impl ToString) -> Self {
        Self(self.0.iter().cloned().chain([step.to_string().into()]).collect())
    }
}

#[derive(Debug, Default)]
pub struct Faults {
    errors: Vec<(Place, Finding)>,
    warnings: Vec<(Place, Finding)>,
    /// How many of the first errors are at places that now hold a stand-in.
    mended: usize,
}

impl Faults {
    pub fn error(&mut self, rule: &str, place: &Place, message: impl AsRef<str>) {
        self.add(Severity::Error, rule, place, message.as_ref());
    }

    pub fn warning(&mut self, rule: &str, place: &Place, message: impl AsRef<str>) {
        self.add(Severity::Warning, rule, place, message.as_ref());
    }

    /// An error, with a suggestion, unless `name` is among `known`.
    pub fn expect_among<Name: AsRef<str>>(
        &mut self,
        place: &Place,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = Name, IntoIter: Clone>,
    ) -> bool {
        let known = known.into_iter();
        let is_known = known.clone().any(|it| it.as_ref() == name);
        if !is_known && self.takes(Severity::Error, place) {
            let advice = advice(name, &Vec::from_iter(known));
            let message = format!("there is no {what} \"{}\". {advice}", excerpt(name, LONGEST_NAME));
            self.error("unknown-key", place, message);
        }
        is_known
    }

    /// From now on, nothing is said of what stands in for the faults so far.
    pub fn mark_as_mended(&mut self) {
        self.mended = self.errors.len();
    }

    pub fn is_full(&self) -> bool {
        self.errors.len() > MOST_LISTED
    }

    pub fn into_listed(self) -> impl Iterator<Item = (Place, Finding)> {
        self.errors.into_iter().chain(self.warnings)
    }

    fn takes(&self, severity: Severity, place: &Place) -> bool {
        let list = if severity == Severity::Error { &self.errors } else { &self.warnings };
        list.len() <= MOST_LISTED
            && !self.errors[..self.mended].iter().any(|(mended, _)| place.0.starts_with(&mended.0))
    }

    fn add(&mut self, severity: Severity, rule: &str, place: &Place, message: &str) {
        if !self.takes(severity, place) {
            return;
        }
        let list = if severity == Severity::Error { &mut self.errors } else { &mut self.warnings };
        let finding = if list.len() == MOST_LISTED {
            Finding::new(severity, "design-limit", format!("Only the first {MOST_LISTED} {severity}s are listed."))
        } else {
            let steps = Vec::from_iter(place.0.iter().map(|step| excerpt(step, LONGEST_NAME)));
            Finding::new(severity, rule, format!("{}: {}", steps.join("."), excerpt(message, LONGEST_MESSAGE)))
        };
        list.push((place.clone(), finding));
    }
}

fn advice(name: &str, known: &[impl AsRef<str>]) -> String {
    let known = || known.iter().map(AsRef::as_ref);
    let some = Vec::from_iter(known().take(40).map(|it| excerpt(it, LONGEST_NAME)));
    match nearest(name, known()) {
        Some(nearest) => format!("Did you mean \"{nearest}\"?"),
        None if some.is_empty() => "There are none.".into(),
        None => format!("There are: {}.", some.join(", ")),
    }
}
