//! The results, as Markdown.

use crate::desk::Desk;
use crate::meter::Cost;
use std::fmt;

const MOST_MEGABYTES_IN_NEW: f64 = 200.0;
/// These read ten times as many games, each ten times as large.
const HUNDREDFOLD: [&str; 2] = ["Studio: gallery", "`bench merge`"];

#[derive(Default)]
pub struct Table {
    /// The cost on the usual input, and then on the large one.
    rows: Vec<(String, Vec<Cost>)>,
    /// Tables of a group's own.
    sections: Vec<String>,
    targets: Vec<String>,
}

impl Table {
    pub fn add(&mut self, name: &str, cost: Cost) {
        eprintln!(
            "  {name}: {:.3} s, own CPU {} s, {} MB",
            cost.wall,
            shown(cost.own_cpu, 2),
            shown(cost.megabytes, 0)
        );
        match self.rows.iter_mut().find(|(known, _)| known == name) {
            Some((_, costs)) => costs.push(cost),
            None => self.rows.push((name.into(), vec![cost])),
        }
    }

    /// Adds the median of the desk's number of runs. Each is given its index.
    pub fn repeat(&mut self, desk: &Desk, name: &str, run: impl FnMut(usize) -> Cost) {
        self.add(name, Cost::median((0..desk.runs()).map(run)));
    }

    pub fn section(&mut self, heads: &[&str], rows: &[String]) {
        self.sections.push(markdown(heads, rows));
    }

    pub fn at_most(&mut self, what: &str, measured: f64, limit: f64, unit: &str) {
        self.targets.push(target(what, measured, &format!("at most {limit}"), unit, measured <= limit));
    }

    pub fn at_least(&mut self, what: &str, measured: f64, limit: f64, unit: &str) {
        self.targets.push(target(what, measured, &format!("at least {limit}"), unit, measured >= limit));
    }

    /// The highest peak of these runs of `new`, where it could be read.
    pub fn memory_in_new(&mut self, what: &str, costs: impl IntoIterator<Item = Cost>) {
        if let Some(peak) = Cost::median(costs).megabytes {
            self.at_most(&format!("Memory in `new`, {what}"), peak, MOST_MEGABYTES_IN_NEW, "MB");
        }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let growth = |costs: &[Cost]| costs[1].wall / costs[0].wall;
        let row = |(name, costs): &(String, Vec<Cost>)| {
            let both = |figure: fn(&Cost) -> Option<f64>, digits: usize| {
                format!("{} / {}", shown(figure(&costs[0]), digits), shown(figure(&costs[1]), digits))
            };
            let (own, all) = (both(|it| it.own_cpu, 2), both(|it| it.all_cpu, 2));
            let (usual, large, peak) = (costs[0].wall, costs[1].wall, both(|it| it.megabytes, 0));
            format!("{name} | {usual:.3} | {large:.3} | {:.1} | {own} | {all} | {peak}", growth(costs))
        };
        let mut targets = self.targets.clone();
        let rows = self.rows.iter().filter(|(_, costs)| costs.len() == 2);
        if rows.clone().next().is_some() {
            let heads = ["Work", "Usual, s", "10x, s", "Ratio", "Own CPU, s", "All CPU, s", "Peak, MB"];
            writeln!(f, "{}", markdown(&heads, &Vec::from_iter(rows.clone().map(row))))?;
        }
        for times in [10.0, 100.0] {
            let alike = rows.clone().filter(|(name, _)| HUNDREDFOLD.contains(&name.as_str()) == (times == 100.0));
            if let Some((name, costs)) = alike.max_by(|one, other| growth(&one.1).total_cmp(&growth(&other.1))) {
                let what = format!("Time for {times} times the input, at worst ({name})");
                targets.push(target(
                    &what,
                    growth(costs),
                    &format!("at most {times}"),
                    "times",
                    growth(costs) <= times,
                ));
            }
        }
        self.sections.iter().try_for_each(|section| writeln!(f, "{section}"))?;
        writeln!(f, "{}", markdown(&["Target", "Limit", "Measured", "Verdict"], &targets))
    }
}

pub fn shown(figure: Option<f64>, digits: usize) -> String {
    figure.map_or("-".into(), |it| format!("{it:.digits$}"))
}

fn target(what: &str, measured: f64, limit: &str, unit: &str, is_met: bool) -> String {
    let (digits, verdict) = (if measured < 20.0 { 2 } else { 0 }, if is_met { "met" } else { "**missed**" });
    format!("{what} | {limit} {unit} | {measured:.digits$} {unit} | {verdict}")
}

fn markdown(heads: &[&str], rows: &[String]) -> String {
    let body: String = rows.iter().map(|row| format!("| {row} |\n")).collect();
    format!("| {} |\n{}|\n{body}", heads.join(" | "), "|---".repeat(heads.len()))
}
