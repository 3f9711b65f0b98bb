//! Scores against the number of repair rounds allowed.

use super::{Estimate, Summary, Table};
use crate::{Scores, Setup};
use serde::Serialize;

/// The scores that are drawn, by their place in [`Scores::NAMES`], each with its colour.
const LINES: [(usize, &str); 4] = [(1, "#2563eb"), (2, "#78716c"), (3, "#d97706"), (4, "#16a34a")];

/// Of systems that differ in nothing else, and were scored alike.
#[derive(Debug, Serialize)]
pub struct Curve {
    pub points: Vec<Point>,
}

#[derive(Debug, Serialize)]
pub struct Point {
    pub repair_rounds: u32,
    pub system: String,
    pub scores: Scores<Estimate>,
}

impl Curve {
    /// A system alone has a curve of one point. Among others, it has none.
    pub fn all(systems: &[Summary]) -> Vec<Self> {
        let mut curves = Vec::<(_, Self)>::new();
        for system in systems {
            let Some(repair_rounds) = system.setup.repair_rounds else { continue };
            let setup = Setup { repair_rounds: None, skills: None, ..system.setup.clone() };
            let kind = (setup, system.setup.skills.is_some(), &system.judges, &system.results.runs);
            let point = Point { repair_rounds, system: system.name.clone(), scores: system.scores };
            match curves.iter_mut().find(|(other, _)| *other == kind) {
                Some((_, curve)) => curve.points.push(point),
                None => curves.push((kind, Self { points: vec![point] })),
            }
        }
        curves.iter_mut().for_each(|(_, curve)| curve.points.sort_by_key(|point| point.repair_rounds));
        curves
            .into_iter()
            .map(|(_, curve)| curve)
            .filter(|curve| curve.points.len() > 1 || systems.len() == 1)
            .collect()
    }

    pub fn table(&self) -> Table {
        let row = |point: &Point| (format!("{} ({})", point.repair_rounds, point.system), point.scores);
        Table::of_scores("Repair rounds", self.points.iter().map(row))
    }

    pub fn svg(&self) -> String {
        let most = self.points.last().map_or(0, |point| point.repair_rounds).max(5);
        let x = |rounds: u32| 50.0 + 400.0 * f64::from(rounds) / f64::from(most);
        let y = |score: f64| 220.0 - 2.0 * score.clamp(0.0, 100.0);
        let mut svg = String::from(r#"<svg viewBox="0 0 640 270" role="img" aria-label="Scores by repair rounds">"#);
        for score in [0.0, 25.0, 50.0, 75.0, 100.0] {
            let y = y(score);
            svg += &format!(
                r#"<path class="grid" d="M40 {y}H460"/><text x="32" y="{y}" dy="4" text-anchor="end">{score}</text>"#
            );
        }
        for rounds in (0..=most).step_by(most as usize / 5) {
            svg += &format!(r#"<text x="{}" y="240" text-anchor="middle">{rounds}</text>"#, x(rounds));
        }
        svg += r#"<text x="250" y="262" text-anchor="middle">Repair rounds allowed</text>"#;
        for (score, colour) in LINES {
            let (mut line, mut marks) = (String::new(), String::new());
            for point in &self.points {
                let Some(Estimate { mean, margin, .. }) = point.scores.to_array()[score] else { continue };
                // Side by side, so that the intervals do not hide each other.
                let (x, margin) = (x(point.repair_rounds) + 3.0 * (score as f64 - 2.5), margin.unwrap_or(0.0));
                line += &format!("{x:.1},{:.1} ", y(mean));
                marks += &format!(r#"<circle cx="{x:.1}" cy="{:.1}" r="3"/>"#, y(mean));
                marks +=
                    &format!(r#"<path opacity=".4" d="M{x:.1} {:.1}V{:.1}"/>"#, y(mean - margin), y(mean + margin));
            }
            if !line.is_empty() {
                let (name, top) = (Scores::NAMES[score], 20 + 22 * score);
                svg += &format!(
                    r#"<g stroke="{colour}" fill="{colour}" stroke-width="2"><polyline fill="none" points="{line}"/>{marks}
<path d="M480 {top}h20"/></g><text x="508" y="{top}" dy="4">{name}</text>"#
                );
            }
        }
        svg + "</svg>"
    }
}
