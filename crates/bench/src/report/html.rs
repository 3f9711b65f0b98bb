//! The report as a page. It has no script, and all text from tasks, games and judges is escaped.

use super::summary::Row;
use super::{Report, Summary, Table, in_words};
use crate::Run;
use opengame_design::json_name;
use opengame_playtest::escape_html as escape;

/// The picture that stands for a game: the third, when play has just begun.
const COVER: usize = 3;

pub fn picture_path(system: usize, run: &Run, number: usize) -> String {
    format!("pictures/{}/{}-{}-{number:02}.jpg", system + 1, run.task, run.seed)
}

pub fn page(report: &Report) -> String {
    let mut html = String::from(include_str!("head.html"));
    html.extend(report.cautions.iter().map(|caution| format!("<p class=caution>{}</p>\n", escape(caution))));
    html += &table(&report.overview());
    if let Some(differences) = report.differences() {
        html += &format!("<h2>Differences, paired by task</h2>\n{}", table(&differences));
    }
    for curve in &report.repair_curves {
        html += &format!("<h2>Repair rounds</h2>\n{}{}", curve.svg(), table(&curve.table()));
        if curve.points.len() == 1 {
            html +=
                "<p>For more points, run with other <code>--repair-rounds</code> and report the folders together.</p>";
        }
    }
    for system in &report.systems {
        let fact = |(name, value): &(String, String)| format!("<dt>{}<dd>{}", escape(name), escape(value));
        let facts: String = system.facts().iter().map(fact).collect();
        html += &format!("<h2>{}</h2>\n<dl>{facts}</dl>\n{}", escape(&system.name), table(&system.breakdown()));
    }
    for (index, system) in report.systems.iter().enumerate() {
        html += &format!("<h2>The games of {}</h2>\n", escape(&system.name));
        html.extend(system.runs.iter().map(|row| game(index, system, row)));
    }
    html
}

fn table(table: &Table) -> String {
    let row = |(index, cells): (usize, &Vec<String>)| {
        let tag = if index == 0 { "th" } else { "td" };
        format!("<tr>{}\n", cells.iter().map(|cell| format!("<{tag}>{}", escape(cell))).collect::<String>())
    };
    let rows: String = table.0.iter().enumerate().map(row).collect();
    format!("<div class=scroll><table class=scores>{rows}</table></div>\n")
}

fn game(index: usize, system: &Summary, Row { run, genre, scores, record, .. }: &Row) -> String {
    let image =
        |number| format!("<img loading=lazy alt=\"Picture {number}\" src=\"{}\">", picture_path(index, run, number));
    let (task, played) = (system.results.task_of(run), record.played.as_ref());
    let cover = match record.shots().count() {
        0 => "<span></span>".into(),
        count => image(count.min(COVER)),
    };
    let state = match played.map(|played| &played.invalid) {
        None => "Not played yet".into(),
        Some(Some(why)) => format!("<span class=\"tag invalid\">invalid</span> {}", escape(why)),
        Some(None) => in_words(*scores),
    };
    let faults = played.iter().filter(|played| played.invalid.is_none()).flat_map(|played| &played.faults);
    let faults = faults.map(|fault| format!("<p>Build Health −{:.0}: {}", fault.points, escape(&fault.message)));
    let requirements = task.requirements.iter().enumerate().map(|(index, requirement)| {
        let verdict = record.judged.as_ref().and_then(|judged| judged.verdicts.get(index)).map(|it| {
            let (name, pictures) = (json_name(it.verdict), &it.pictures);
            format!(" <span class=\"tag {name}\">{name}</span><br><small>{} {pictures:?}</small>", escape(&it.why))
        });
        let (text, weight) = (escape(&requirement.text), requirement.weight);
        format!("<li>{text} <small>(weight {weight})</small>{}", verdict.unwrap_or_default())
    });
    let shots = (1..).zip(record.shots()).map(|(number, shot)| {
        let player = if played.is_some_and(|played| number <= played.shots.len()) { "bot" } else { "judge" };
        let caption = format!("{number}. The {player}'s play, at {:.1} s", shot.seconds);
        format!(
            "<figure title=\"{}\">{}<figcaption>{caption}</figcaption></figure>",
            escape(&shot.steps),
            image(number)
        )
    });
    format!(
        "<details><summary>{cover}<span><b>{run}</b> <small>{}</small><br>{state}</span></summary>\n\
         <blockquote>{}</blockquote>{}<ol>{}</ol><div class=shots>{}</div></details>\n",
        escape(genre),
        escape(&task.prompt),
        faults.collect::<String>(),
        requirements.collect::<String>(),
        shots.collect::<String>(),
    )
}
