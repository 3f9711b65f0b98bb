//! A finding without the names and numbers of its own game, and what changed between two verifications.

use opengame_finding::{Finding, Severity};
use regex::Regex;
use std::sync::LazyLock;

const LONGEST: usize = 160;
static PARTICULARS: LazyLock<Regex> = LazyLock::new(|| {
    let quoted = r#""[^"]*"|\B'[^']*'|`[^`]*`"#;
    let paths_and_members = r"[\w$:\\/.-]*[\w$)\]][./\\][\w$][\w$:\\/.]*";
    let names = r"\b[a-z]+[A-Z_]\w*|[\w$]+ is not\b";
    Regex::new(&format!(r"{quoted}|{paths_and_members}(?: is not\b)?|{names}|-?\b\d+\b")).expect("a valid pattern")
});

pub fn signature(finding: &Finding) -> String {
    // A scenario's words are its own game's, all of them.
    if finding.rule == "scenario-failed" {
        return finding.rule.clone();
    }
    let first_line = finding.message.lines().next().unwrap_or_default();
    let blank = |found: &regex::Captures| if found[0].ends_with(" is not") { "_ is not" } else { "_" };
    let general = PARTICULARS.replace_all(first_line, blank);
    let sentence = general.split(". ").next().unwrap_or_default();
    format!("{}: {}", finding.rule, sentence.trim_end_matches('.')).chars().take(LONGEST).collect()
}

pub fn faults(findings: &[Finding]) -> Vec<&Finding> {
    findings.iter().filter(|it| it.severity != Severity::Note).collect()
}

/// The faults that went away between two verifications, and those that came.
pub struct Change<'a> {
    pub mended: Vec<&'a Finding>,
    pub broken: Vec<&'a Finding>,
}

impl<'a> Change<'a> {
    pub fn between(before: &'a [Finding], after: &'a [Finding]) -> Self {
        let signed = |findings| -> Vec<_> { faults(findings).into_iter().map(|it| (signature(it), it)).collect() };
        let (before, after) = (signed(before), signed(after));
        let count = |among: &[(String, &Finding)], wanted: &String| among.iter().filter(|it| it.0 == *wanted).count();
        // A scenario's signature does not tell it from another, but its name does.
        let is_new_scenario = |new: &Finding| {
            let name = |it: &Finding| it.message.split('"').nth(1).map(String::from);
            new.rule == "scenario-failed"
                && !before.iter().any(|(_, old)| old.rule == new.rule && name(old) == name(new))
        };
        Self {
            mended: before.iter().filter(|it| count(&after, &it.0) == 0).map(|it| it.1).collect(),
            broken: after
                .iter()
                .filter(|it| count(&after, &it.0) > count(&before, &it.0) || is_new_scenario(it.1))
                .map(|it| it.1)
                .collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_fault_under_different_names_has_one_signature() {
        let of = |message| signature(&Finding::error("throws", message));
        let pairs = [
            ["this.frog.hop is not a function", "glow is not a function"],
            ["Cannot read properties of undefined (reading 'x')", "Cannot read properties of undefined (reading 'hp')"],
            ["The texture \"owl\" is missing after 12 ticks.", "The texture \"big rock\" is missing after 3.5 ticks."],
            ["lastCoin is NaN in /home/ann/game/src/a.ts", "top_score is NaN in C:\\games\\b.ts"],
        ];
        for [one, other] in pairs {
            assert_eq!(of(one), of(other));
        }
        assert_ne!(of("glow is not a function"), of("glow is not defined"));
        assert_eq!(of(pairs[3][0]), "throws: _ is NaN in _");
    }

    #[test]
    fn one_scenario_failing_in_place_of_another_is_breakage() {
        let failed = |name| [Finding::error("scenario-failed", format!("Scenario \"{name}\" failed."))];
        let (before, after) = (failed("jump"), failed("coins"));
        assert_eq!(Change::between(&before, &after).broken.len(), 1);
        assert!(Change::between(&before, &before).broken.is_empty());
    }
}
