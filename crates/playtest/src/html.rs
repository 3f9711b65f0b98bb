//! A report as one page that needs no other file.

use crate::steps::{self, Command, TICKS_PER_SECOND};
use crate::{LevelResult, Report, RequirementResult, Screenshot};
use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use opengame_design::json_name;
use opengame_finding::Finding;
use serde_json::json;
use std::fs;

pub fn page(report: &Report) -> Result<String> {
    let title = escape(&report.title);
    let verdict = match (report.ok(), report.complete()) {
        (true, true) => "Every level was won and every requirement is met.",
        (true, false) => "The game ran with no error.",
        (false, _) => "The game has faults.",
    };
    let game = report.page.as_ref().filter(|_| report.levels.iter().any(|level| level.won));
    let game = game.and_then(|path| fs::read_to_string(path).ok());
    let previous = [None].into_iter().chain(report.levels.iter().map(|level| level.inputs.as_deref()));
    let levels = report.levels.iter().zip(previous).map(|(level, previous)| level_row(level, previous, game.is_some()));
    let shots: String = report.screenshots.iter().filter_map(figure).collect();

    let mut html = format!(
        "{}<title>Playtest of {title}</title>\n</head>\n<body>\n<h1>{title}</h1>\n<p>{verdict} <small>{:.0} s \
         of play in {:.1} s.</small></p>\n",
        include_str!("report.html"),
        report.simulated_seconds,
        report.wall_seconds
    );
    html += &table("Findings", report.findings.iter().map(finding_row));
    html += &table("Levels", levels);
    html += "<div id=\"recording\"></div>\n";
    html += &table("Requirements", report.requirements.iter().map(requirement_row));
    if !shots.is_empty() {
        html += &format!("<h2>Screenshots</h2>\n<div class=\"shots\">\n{shots}</div>\n");
    }
    if let Some(game) = game {
        // With no `<` in it, nothing in the game can end the element.
        let data = json!({ "driver": crate::driver::script()?, "page": game }).to_string().replace('<', "\\u003c");
        html += &format!("<script id=\"game\" type=\"application/json\">{data}</script>\n");
    }
    Ok(html + "</body>\n</html>\n")
}

fn table(heading: &str, rows: impl Iterator<Item = [String; 2]>) -> String {
    let rows: String =
        rows.map(|[tag, body]| format!("<tr><td width=\"110\">{tag}</td><td>{body}</td></tr>\n")).collect();
    if rows.is_empty() { rows } else { format!("<h2>{heading}</h2>\n<table>\n{rows}</table>\n") }
}

fn tag(class: &str, words: &str) -> String {
    format!("<span class=\"tag {class}\">{words}</span>")
}

fn inputs(inputs: Option<&String>) -> String {
    let details =
        |inputs: &String| format!("<details><summary>Inputs</summary><code>{}</code></details>", escape(inputs));
    inputs.map(details).unwrap_or_default()
}

fn finding_row(finding: &Finding) -> [String; 2] {
    let severity = finding.severity.to_string();
    let place = finding.file.as_ref().map(|file| finding.line.map_or(file.clone(), |line| format!("{file}:{line}")));
    let level = finding.level.as_ref().map(|level| format!("level {level}"));
    let facts: Vec<_> = [Some(finding.rule.clone()), place, level].into_iter().flatten().collect();
    let body = format!(
        "{}<br><small>{}</small>{}",
        escape(&finding.message),
        escape(&facts.join(" · ")),
        inputs(finding.inputs.as_ref())
    );
    [tag(&severity, &severity), body]
}

/// `previous` are the inputs that won the level before.
fn level_row(level: &LevelResult, previous: Option<&str>, has_game: bool) -> [String; 2] {
    let name = escape(&level.name);
    let (Some(text), Some(seconds), true) = (&level.inputs, level.seconds, level.won) else {
        return [tag("unwon", "not won"), name];
    };
    let how = level.found_by.map(|how| format!(", by {}", json_name(how).replace('_', " "))).unwrap_or_default();
    // A recording holds only what it adds to the one before, or the page would grow as the square of the levels.
    let added = previous.and_then(|previous| text.strip_prefix(previous)?.strip_prefix(' '));
    let (follows, run) = (added.is_some(), escape(&recording(added.unwrap_or(text), seconds)));
    let watch = format!(" <button data-follows=\"{follows}\" data-run=\"{run}\">Watch</button>");
    let body = format!(
        "{name} <small>in {seconds:.1} s{how}</small>{}{}",
        if has_game { &watch } else { "" },
        inputs(Some(text))
    );
    [tag("won", "won"), body]
}

/// Put before a kit game's own scripts, it skips to the last `seconds` of the inputs and shows them being played.
pub fn replay_script(inputs: &str, seconds: f64) -> Result<String> {
    let (driver, recording) = (crate::driver::script()?, recording(inputs, seconds));
    Ok(format!("{driver};opengameDriver.install({{}});opengameDriver.perform({recording})"))
}

/// The argument of `perform` in `driver/kit.ts`.
fn recording(inputs: &str, seconds: f64) -> String {
    let level = steps::parse(inputs).ok().and_then(|commands| match commands.first() {
        Some(Command::Level(index)) => Some(*index),
        _ => None,
    });
    let all = steps::inputs_in(inputs);
    let run_ticks = (seconds * f64::from(TICKS_PER_SECOND)).round() as u32;
    let (lead_in, run) = steps::split_at_tick(&all, steps::ticks_in(&all).saturating_sub(run_ticks));
    json!({ "level": level, "leadIn": lead_in, "run": run }).to_string()
}

fn requirement_row(requirement: &RequirementResult) -> [String; 2] {
    let status = json_name(requirement.status);
    [
        tag(&status, &status.replace('_', " ")),
        format!("{}<br><small>{}</small>", escape(&requirement.text), escape(&requirement.evidence)),
    ]
}

fn figure(Screenshot { label, path }: &Screenshot) -> Option<String> {
    let (label, jpeg) = (escape(label), BASE64_STANDARD.encode(fs::read(path).ok()?));
    Some(format!(
        "<figure><img alt=\"{label}\" src=\"data:image/jpeg;base64,{jpeg}\"><figcaption>{label}</figcaption></figure>\n"
    ))
}

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Status;

    #[test]
    fn no_text_from_a_game_becomes_markup() {
        let hostile = || "\"><blink>".to_owned();
        let finding = Finding {
            level: Some(hostile()),
            inputs: Some(hostile()),
            ..Finding::error(hostile(), hostile()).at(hostile(), 1)
        };
        let level = LevelResult {
            name: hostile(),
            won: true,
            inputs: Some(hostile()),
            seconds: Some(1.0),
            ..Default::default()
        };
        let requirement = RequirementResult {
            id: hostile(),
            text: hostile(),
            weight: 1,
            status: Status::Proven,
            evidence: hostile(),
        };
        let report = Report {
            title: hostile(),
            findings: vec![finding],
            levels: vec![level],
            requirements: vec![requirement],
            ..Report::default()
        };
        let html = page(&report).unwrap();
        assert!(!html.contains("<blink>"));
        assert_eq!(html.matches("&quot;&gt;&lt;blink&gt;").count(), 11);
    }
}
