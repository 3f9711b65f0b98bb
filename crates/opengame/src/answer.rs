//! What a command has to say, for a person and as JSON, and its exit status.

use console::style;
use opengame_design::json_name;
use opengame_files::BadInput;
use opengame_finding::{Finding, Severity, any_error};
use opengame_model::ModelError;
use opengame_playtest::{BadSteps, NoBrowser, NoGame, Report, Status};
use serde_json::{Value, json};
use std::io::Write;
use std::process::ExitCode;

pub struct Answer {
    status: u8,
    json: Value,
    lines: Vec<String>,
    /// Goes to standard error, with or without `--json`.
    complaint: Option<String>,
}

/// Text from a model or a game must not be able to steer the terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() && c != '\n' { ' ' } else { c }).collect()
}

fn line_of(finding: &Finding) -> String {
    let text = printable(&finding.to_string());
    let (severity, rest) = text.split_at(finding.severity.to_string().len());
    let severity = match finding.severity {
        Severity::Error => style(severity).red(),
        Severity::Warning => style(severity).yellow(),
        Severity::Note => style(severity).cyan(),
    };
    let inputs = finding
        .inputs
        .iter()
        .filter(|inputs| inputs.len() < 300)
        .map(|inputs| format!("\n    inputs: {}", printable(inputs)));
    let picture = finding.screenshot.iter().map(|path| format!("\n    picture: {path}"));
    format!("{}{rest}{}", severity.bold(), inputs.chain(picture).collect::<String>())
}

impl Answer {
    pub fn of(findings: &[Finding]) -> Self {
        let ok = !any_error(findings);
        let lines = findings.iter().map(line_of).collect();
        Self { status: u8::from(!ok), json: json!({"ok": ok, "findings": findings}), lines, complaint: None }
    }

    pub fn of_report(report: &Report) -> Self {
        let mut lines = Vec::new();
        for level in &report.levels {
            let verdict = if level.won { style("won").green() } else { style("not won").yellow() };
            let time = level.seconds.map(|seconds| format!(" (the bot took {seconds:.0} s)")).unwrap_or_default();
            lines.push(format!("{verdict:>10}  {}{time}", printable(&level.name)));
        }
        for requirement in &report.requirements {
            let status = style(json_name(requirement.status).replace('_', " "));
            let status = match requirement.status {
                Status::Proven | Status::Judged => status.green(),
                Status::Failed => status.red(),
                Status::Untested | Status::NotBuilt => status.yellow(),
            };
            lines.push(format!("{status:>10}  {}", printable(&requirement.text)));
        }
        lines.extend(report.findings.iter().map(line_of));
        let mut json = json!({"ok": report.ok(), "complete": report.complete()});
        json.as_object_mut()
            .into_iter()
            .for_each(|fields| fields.extend(json!(report).as_object().cloned().unwrap_or_default()));
        Self { status: u8::from(!report.ok()), json, lines, complaint: None }
    }

    pub fn failure(error: &anyhow::Error) -> Self {
        let is_configuration =
            matches!(error.downcast_ref(), Some(ModelError::Configuration(_))) || error.is::<NoBrowser>();
        let is_input = error.is::<BadInput>() || error.is::<NoGame>() || error.is::<BadSteps>();
        let (status, rule) = match (is_input, is_configuration) {
            (true, _) => (2, "bad-input"),
            (_, true) => (2, "configuration"),
            _ => (1, "could-not-run"),
        };
        let message = format!("{error:#}");
        Self {
            status,
            lines: Vec::new(),
            complaint: Some(printable(&message)),
            ..Self::of(&[Finding::error(rule, message)])
        }
    }

    pub fn with(mut self, field: &str, value: Value) -> Self {
        self.json[field] = value;
        self
    }

    pub fn with_line(mut self, line: impl AsRef<str>) -> Self {
        self.lines.push(printable(line.as_ref()));
        self
    }

    /// Any error then counts as one of configuration.
    pub fn about_configuration(self) -> Self {
        Self { status: self.status * 2, ..self }
    }

    pub fn give(self, as_json: bool) -> ExitCode {
        if let Some(complaint) = &self.complaint {
            let _ = writeln!(std::io::stderr(), "{} {complaint}", style("error:").for_stderr().red().bold());
        }
        let lines = if as_json { vec![self.json.to_string()] } else { self.lines };
        // A reader that has gone, such as `head`, is no fault of ours.
        let _ = lines.iter().try_for_each(|line| writeln!(std::io::stdout(), "{line}"));
        ExitCode::from(self.status)
    }
}
