//! A finding that knows its place in the design, before that place is turned into a line.

use opengame_finding::{Finding, Severity, nearest};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Place(pub Vec<String>);

impl Place {
    pub fn of(field: &str) -> Self {
        Self::default().at(field)
    }

    pub fn at(&self, step: impl ToString) -> Self {
        Self([self.0.clone(), vec![step.to_string()]].concat())
    }
}

#[derive(Debug, Default)]
pub struct Faults(pub Vec<(Place, Finding)>);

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
        known: impl IntoIterator<Item = Name>,
    ) -> bool {
        let known: Vec<String> = known.into_iter().map(|it| it.as_ref().to_owned()).collect();
        if known.iter().any(|it| it == name) {
            return true;
        }
        let advice = match nearest(name, known.iter().map(String::as_str)) {
            Some(nearest) => format!("Did you mean \"{nearest}\"?"),
            None if known.is_empty() => "There are none.".into(),
            None => format!("There are: {}.", known[..known.len().min(40)].join(", ")),
        };
        self.error("unknown-key", place, format!("there is no {what} \"{name}\". {advice}"));
        false
    }

    fn add(&mut self, severity: Severity, rule: &str, place: &Place, message: &str) {
        let message = if place.0.is_empty() { message.into() } else { format!("{}: {message}", place.0.join(".")) };
        self.0.push((place.clone(), Finding::new(severity, rule, message)));
    }
}
