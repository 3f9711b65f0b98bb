//! Results as tables, JSON, CSV and a web page.

mod comparison;
mod csv;
mod curve;
mod html;
mod statistics;
mod summary;
mod table;

pub use comparison::Comparison;
pub use statistics::Estimate;
pub use summary::Summary;
pub use table::Table;

use crate::folders::{self, write_json};
use crate::{Results, Scores};
use anyhow::Result;
use curve::Curve;
use opengame_files::{BadInput, read_stored, write_whole};
use serde::Serialize;
use std::path::{Path, PathBuf};

const JSON: &str = "report.json";

#[derive(Debug, Serialize)]
pub struct Report {
    pub systems: Vec<Summary>,
    /// Of each later system with the first.
    pub comparisons: Vec<Comparison>,
    pub repair_curves: Vec<Curve>,
    pub cautions: Vec<String>,
}

impl Report {
    pub fn of(folders: &[PathBuf]) -> Result<Self> {
        let mut systems = folders.iter().map(|it| Summary::of(Results::open(it)?)).collect::<Result<Vec<_>>>()?;
        if (1..systems.len()).any(|index| systems[..index].iter().any(|other| other.name == systems[index].name)) {
            systems.iter_mut().for_each(|system| system.name = system.results.folder.display().to_string());
        }
        let comparisons = systems.iter().skip(1).map(|system| Comparison::of(system, &systems[0]));
        let mut cautions: Vec<_> = systems.iter().flat_map(Summary::cautions).collect();
        let judges: Vec<_> = systems.iter().map(|system| &system.judges).filter(|it| !it.is_empty()).collect();
        if judges.iter().any(|other| *other != judges[0]) {
            cautions.push("The systems had different judges, so what those scored is not compared.".into());
        }
        Ok(Self {
            comparisons: comparisons.collect::<Result<_>>()?,
            repair_curves: Curve::all(&systems),
            cautions,
            systems,
        })
    }

    pub fn overview(&self) -> Table {
        Table::of_scores("System", self.systems.iter().map(|system| (system.name.clone(), system.scores)))
    }

    /// `None` for a single system.
    pub fn differences(&self) -> Option<Table> {
        let mut table = Table::of_scores(&format!("Against {}", self.comparisons.first()?.baseline), []);
        for Comparison { name, tasks, differences, tallies, .. } in &self.comparisons {
            table.push(name, *tasks, differences.to_array().map(|it| it.map(|it| format!("{it:+}"))));
            let tallies = tallies.to_array().map(|it| it.map(|it| format!("{}/{}/{}", it.better, it.same, it.worse)));
            table.push("better/same/worse", *tasks, tallies);
        }
        Some(table)
    }

    /// Writes `report.json`, `report.csv`, `report.html` and its pictures, and returns the path of the page.
    pub fn save(&self, folder: &Path) -> Result<PathBuf> {
        folders::ensure_ours(folder, JSON, &[])?;
        // A damaged report is simply written again, but a newer one is not.
        if let Err(error) = read_stored::<serde::de::IgnoredAny>(&folder.join(JSON), folders::FORMAT)
            && error.is::<BadInput>()
        {
            return Err(error);
        }
        let _lock = folders::lock(folder)?;
        write_json(&folder.join(JSON), self)?;
        write_whole(&folder.join("report.csv"), csv::of(self).as_bytes())?;
        for (index, system) in self.systems.iter().enumerate() {
            for row in &system.runs {
                for number in 1..=row.record.shots().count() {
                    // Results are often passed on without their pictures.
                    if let Ok(jpeg) = std::fs::read(system.results.picture(&row.run, number)) {
                        write_whole(&folder.join(html::picture_path(index, &row.run, number)), &jpeg)?;
                    }
                }
            }
        }
        let page = folder.join("report.html");
        write_whole(&page, html::page(self).as_bytes())?;
        Ok(page)
    }
}

impl Summary {
    pub fn breakdown(&self) -> Table {
        let genres = self.by_genre.iter().map(|(genre, scores)| (genre.clone(), *scores));
        let splits = self.by_split.iter().map(|(split, scores)| (format!("{split} split"), *scores));
        let splits = splits.filter(|_| self.by_split.len() > 1);
        Table::of_scores("Genre", genres.chain(splits).chain([("all".into(), self.scores)]))
    }

    /// How it was made and scored, and what that cost.
    pub fn facts(&self) -> Vec<(String, String)> {
        let list = |names: &std::collections::BTreeSet<String>| Vec::from_iter(names.clone()).join(", ");
        let others = [
            ("judge", list(&self.judges)),
            ("browser", list(&self.browsers)),
            ("runs", format!("{} planned, {} played, {} judged", self.planned, self.played, self.judged)),
            ("learning", self.cost.learning.map(|cost| cost.to_string()).unwrap_or_default()),
            ("generation", self.cost.generation.to_string()),
            ("play", self.cost.play.to_string()),
            ("judgement", if self.judged > 0 { self.cost.judgement.to_string() } else { String::new() }),
        ];
        let others =
            others.into_iter().filter(|(_, value)| !value.is_empty()).map(|(name, value)| (name.into(), value));
        self.setup.fields().into_iter().chain(others).collect()
    }
}

/// Those that are known, as in "Build Health 100, Pixels 74".
pub(crate) fn in_words(scores: Scores) -> String {
    let named = Scores::NAMES.into_iter().zip(scores.to_array()).skip(1);
    named.filter_map(|(name, score)| Some(format!("{name} {:.0}", score?))).collect::<Vec<_>>().join(", ")
}
