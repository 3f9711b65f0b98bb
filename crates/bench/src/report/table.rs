//! A table of scores, for a terminal, where it is also Markdown, and for the page.

use super::Estimate;
use crate::Scores;
use std::fmt;

/// The first row is the heading.
pub struct Table(pub Vec<Vec<String>>);

impl Table {
    pub fn of_scores(heading: &str, rows: impl IntoIterator<Item = (String, Scores<Estimate>)>) -> Self {
        let mut table = Self(vec![[heading, "Tasks"].into_iter().chain(Scores::NAMES).map(String::from).collect()]);
        for (name, scores) in rows {
            let cells = scores.to_array().map(|score| score.map(|score| score.to_string()));
            table.push(&name, scores.valid.map_or(0, |valid| valid.tasks), cells);
        }
        table
    }

    pub fn push(&mut self, name: &str, tasks: usize, cells: [Option<String>; 5]) {
        let cells = cells.map(|cell| cell.unwrap_or("-".into()));
        self.0.push([name.replace('\n', " "), tasks.to_string()].into_iter().chain(cells).collect());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column: usize| self.0.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(200);
        let widths: Vec<_> = (0..self.0[0].len()).map(width).collect();
        let rule = widths.iter().map(|width| "-".repeat(*width)).collect();
        for row in [&self.0[0], &rule].into_iter().chain(&self.0[1..]) {
            write!(f, "| {:1$} |", row[0], widths[0])?;
            row.iter().zip(&widths).skip(1).try_for_each(|(cell, width)| write!(f, " {cell:>width$} |"))?;
            writeln!(f)?;
        }
        Ok(())
    }
}
