//! Gathers findings from every page, and makes one list of them without repeats.

use crate::steps::Step;
use indexmap::IndexMap;
use opengame_design::Exception;
use opengame_finding::{Finding, Severity};
use std::sync::Mutex;

/// No design can mean these.
const NEVER_EXCEPTED: [&str; 7] =
    ["crash", "rejected-promise", "hang", "out-of-memory", "too-slow", "no-start", "scenario-failed"];

#[derive(Default)]
pub struct Log {
    /// By rule and subject.
    entries: Mutex<IndexMap<(String, String), Entry>>,
}

struct Entry {
    finding: Finding,
    /// The inputs since the start of the finding's level.
    trace: Option<Vec<Step>>,
}

impl Log {
    pub fn add(&self, finding: Finding) {
        self.add_traced(finding.message.clone(), finding, None);
    }

    /// Of findings with one rule and subject, the one that is quickest to reproduce is kept, whichever came first.
    pub fn add_traced(&self, subject: String, finding: Finding, trace: Option<Vec<Step>>) {
        let effort = |finding: &Finding| {
            let length = finding.inputs.as_ref().map_or(usize::MAX, String::len);
            (finding.severity, finding.file.is_none(), length, finding.inputs.clone())
        };
        let mut entries = self.entries.lock().expect("no holder panics");
        let key = (finding.rule.clone(), subject);
        if entries.get(&key).is_none_or(|kept| effort(&finding) < effort(&kept.finding)) {
            entries.insert(key, Entry { finding, trace });
        }
    }

    pub fn any(&self, fits: impl Fn(&Finding) -> bool) -> bool {
        self.entries.lock().expect("no holder panics").values().any(|entry| fits(&entry.finding))
    }

    /// The inputs that led to faults in a level.
    pub fn traces_in(&self, level: &str) -> Vec<Vec<Step>> {
        let entries = self.entries.lock().expect("no holder panics");
        let in_level = entries.values().filter(|entry| entry.finding.level.as_deref() == Some(level));
        in_level.filter_map(|entry| entry.trace.clone()).collect()
    }

    /// Errors first. A rule that the design breaks on purpose becomes a note.
    pub fn findings(&self, exceptions: &[Exception]) -> Vec<Finding> {
        let entries = self.entries.lock().expect("no holder panics");
        let mut findings: Vec<_> = entries.values().map(|entry| excuse(entry.finding.clone(), exceptions)).collect();
        findings.sort_by_key(|it| (it.severity, it.rule.clone(), it.file.clone(), it.line, it.message.clone()));
        findings.dedup_by(|a, b| (&a.message, &a.file, a.line) == (&b.message, &b.file, b.line));
        // The number says where the text's NaN came from.
        if findings.iter().any(|finding| finding.rule == "nan") {
            findings.retain(|finding| finding.rule != "garbled-text" || !finding.message.contains("NaN"));
        }
        // A screen is empty or still because of whatever else has gone wrong, but a scenario fails because of the screen.
        let is_symptom = |finding: &Finding| ["blank-screen", "frozen-screen"].contains(&finding.rule.as_str());
        if findings.iter().any(|it| it.is_error() && !is_symptom(it) && it.rule != "scenario-failed") {
            findings.retain(|finding| !is_symptom(finding));
        }
        // A crash that inputs lead to says more than the same one arranged.
        let crashes: Vec<_> =
            findings.iter().filter(|it| it.rule == "crash").map(|it| (it.file.clone(), it.line)).collect();
        findings.retain(|it| it.rule != "contact-throws" || !crashes.contains(&(it.file.clone(), it.line)));
        findings
    }
}

fn excuse(finding: Finding, exceptions: &[Exception]) -> Finding {
    match exceptions.iter().find(|exception| exception.rule == finding.rule) {
        Some(exception) if !NEVER_EXCEPTED.contains(&finding.rule.as_str()) => {
            let what_happened = finding.message.split_inclusive(". ").next().unwrap_or_default().trim_end();
            let message = format!("{what_happened} The design means it: {}", exception.reason);
            Finding { severity: Severity::Note, message, ..finding }
        }
        _ => finding,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crash_cannot_be_excepted() {
        let log = Log::default();
        log.add(Finding::warning("cannot-lose", "Nothing ends in a loss. Add a danger."));
        log.add(Finding::error("crash", "The game threw."));
        let exceptions = ["cannot-lose", "crash"].map(|rule| Exception { rule: rule.into(), reason: "calm".into() });
        let findings: Vec<_> = log.findings(&exceptions).iter().map(Finding::to_string).collect();
        assert_eq!(
            findings,
            ["error[crash]: The game threw.", "note[cannot-lose]: Nothing ends in a loss. The design means it: calm"]
        );
    }

    #[test]
    fn the_shortest_way_to_a_fault_is_kept() {
        let log = Log::default();
        for inputs in [None, Some("KeyA:5"), Some("KeyA:5 KeyB:5")] {
            let finding = Finding { inputs: inputs.map(Into::into), ..Finding::error("nan", "x is NaN.") };
            log.add_traced("x".into(), finding, None);
        }
        let inputs: Vec<_> = log.findings(&[]).into_iter().map(|finding| finding.inputs).collect();
        assert_eq!(inputs, [Some("KeyA:5".to_owned())]);
    }
}
