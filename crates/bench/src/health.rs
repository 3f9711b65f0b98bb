//! Whether a run is valid, and what costs it Build Health. Only what any engine could be blamed for counts.

use crate::measure::rounded;
use crate::pixels::Frame;
use crate::record::Fault;
use opengame_playtest::Outing;

/// Each group of the playtester's rules costs its points once.
const DEDUCTIONS: [(f64, &[&str]); 4] = [
    (30.0, &["crash", "rejected-promise"]),
    (20.0, &["missing-file", "missing-engine"]),
    (20.0, &["missing-texture", "missing-animation", "missing-frame", "missing-key", "missing-scene"]),
    (10.0, &["console-error"]),
];
/// Lost in proportion to the share of the pictures that are empty.
const EMPTY_POINTS: f64 = 20.0;
const HALTS: [&str; 4] = ["hang", "out-of-memory", "too-slow", "crash"];

pub fn why_invalid(outing: &Outing, frames: &[Frame]) -> Option<String> {
    let message = |rule: &str| outing.findings.iter().find(|it| it.rule == rule).map(|it| it.message.clone());
    let after_throw: Vec<_> = frames.iter().zip(&outing.pictures).filter(|(_, it)| it.after_throw).collect();
    let never_moves = after_throw.windows(2).all(|pair| pair[1].0.motion_since(pair[0].0) == 0.0);
    let why = if outing.halted {
        HALTS.into_iter().find_map(message).unwrap_or("The page stopped answering.".into())
    } else if let Some(thrown) = message("crash").filter(|_| never_moves) {
        format!("{}. The screen never changed again.", thrown.trim_end_matches('.'))
    } else if frames.iter().all(Frame::is_empty) {
        "Every screenshot is empty.".into()
    } else {
        return None;
    };
    let causes = ["missing-engine", "missing-file", "network-call"].into_iter().filter_map(message);
    Some(causes.fold(why, |why, cause| format!("{why} {cause}")))
}

pub fn faults(outing: &Outing, frames: &[Frame]) -> Vec<Fault> {
    let found = DEDUCTIONS.iter().filter_map(|(points, rules)| {
        let finding = outing.findings.iter().find(|finding| rules.contains(&finding.rule.as_str()))?;
        Some(Fault { points: *points, message: finding.message.clone() })
    });
    let (empty, all) = (frames.iter().filter(|frame| frame.is_empty()).count(), frames.len());
    let empties = (empty > 0).then(|| Fault {
        points: rounded(EMPTY_POINTS * empty as f64 / all as f64),
        message: format!("{empty} of {all} screenshots are empty."),
    });
    found.chain(empties).collect()
}
