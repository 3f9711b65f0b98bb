//! The runs of one folder of results, added up.

use super::statistics::{Estimate, mean};
use crate::{Cost, Record, Results, Run, Scores, Setup, Split};
use anyhow::Result;
use opengame_design::json_name;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Serialize)]
pub struct Summary {
    /// That of its folder.
    pub name: String,
    pub setup: Setup,
    pub judges: BTreeSet<String>,
    pub browsers: BTreeSet<String>,
    pub planned: usize,
    pub played: usize,
    pub judged: usize,
    pub scores: Scores<Estimate>,
    pub by_genre: BTreeMap<String, Scores<Estimate>>,
    pub by_split: BTreeMap<String, Scores<Estimate>>,
    pub cost: Costs,
    /// Those that have been generated.
    pub runs: Vec<Row>,
    #[serde(skip)]
    pub results: Results,
}

#[derive(Debug, Serialize)]
pub struct Costs {
    pub learning: Option<Cost>,
    pub generation: Cost,
    pub play: Cost,
    pub judgement: Cost,
}

#[derive(Debug, Serialize)]
pub struct Row {
    #[serde(flatten)]
    pub run: Run,
    pub genre: String,
    pub split: Split,
    pub scores: Scores,
    #[serde(flatten)]
    pub record: Record,
}

impl Summary {
    pub fn of(results: Results) -> Result<Self> {
        let mut runs = Vec::new();
        for run in &results.runs {
            let (task, Some(record)) = (results.task_of(run), results.record(run)?) else { continue };
            let (genre, split) = (task.genre.clone(), task.split);
            runs.push(Row { run: run.clone(), genre, split, scores: record.scores(), record });
        }
        let played = || runs.iter().filter_map(|row| row.record.played.as_ref());
        let judged = || runs.iter().filter_map(|row| row.record.judged.as_ref());
        let judges: BTreeSet<_> = judged().map(|judged| judged.judge.clone()).collect();
        let estimates = |rows: Vec<&Row>| {
            let of_one_judge = |index| judges.len() <= 1 || !Scores::NEED_A_JUDGE.contains(&index);
            Scores::from_fn(|index| {
                let means: Vec<_> = task_means(&rows, index)?.into_values().collect();
                Estimate::of(&means).filter(|_| of_one_judge(index))
            })
        };
        let grouped = |key: fn(&Row) -> String| {
            let mut groups = BTreeMap::<_, Vec<_>>::new();
            runs.iter().for_each(|row| groups.entry(key(row)).or_default().push(row));
            groups.into_iter().map(|(name, rows)| (name, estimates(rows))).collect()
        };
        Ok(Self {
            name: results.folder.canonicalize()?.file_name().unwrap_or_default().to_string_lossy().into(),
            setup: results.setup.clone(),
            browsers: played().map(|played| played.browser.clone()).filter(|name| !name.is_empty()).collect(),
            planned: results.runs.len(),
            played: played().count(),
            judged: judged().count(),
            scores: estimates(runs.iter().collect()),
            by_genre: grouped(|row| row.genre.clone()),
            by_split: grouped(|row| json_name(row.split)),
            cost: Costs {
                learning: results.learning,
                generation: runs.iter().map(|row| row.record.made.cost).sum(),
                play: played().map(|played| Cost { usage: None, seconds: played.seconds }).sum(),
                judgement: judged().map(|judged| judged.cost).sum(),
            },
            judges,
            runs,
            results,
        })
    }

    /// What a reader must know before trusting the means.
    pub fn cautions(&self) -> Vec<String> {
        let Self { name, planned, played, judged, judges, .. } = self;
        let has_learned = self.setup.skills.is_some() && self.by_split.contains_key("dev");
        let cautions = [
            (played < planned).then(|| format!("only {played} of {planned} runs have been played")),
            (*judged == 0).then(|| "with no judge, Visual Usability and Intent Alignment are absent".into()),
            (0 < *judged && judged < played)
                .then(|| format!("{} runs await the judge, so means that need them are absent", played - judged)),
            (judges.len() > 1).then(|| "its runs had different judges, so their means are absent".into()),
            has_learned.then(|| "it learned from the development tasks, so quote the test split alone".into()),
        ];
        cautions.into_iter().flatten().map(|caution| format!("{name}: {caution}.")).collect()
    }
}

/// One score for each task, over the seeds that have been played. An invalid run needs no judge, so means of the
/// runs judged so far would lean toward zero: there are none until every played run has the score.
pub fn task_means<'a>(rows: &[&'a Row], score: usize) -> Option<BTreeMap<&'a str, f64>> {
    let mut tasks = BTreeMap::<&str, Vec<f64>>::new();
    for row in rows.iter().filter(|row| row.record.played.is_some()) {
        tasks.entry(&row.run.task).or_default().push(row.scores.to_array()[score]?);
    }
    tasks.into_iter().map(|(task, scores)| Some((task, mean(&scores)?))).collect()
}
