//! Progress, on standard error: a line for each step, and on a terminal a spinner for what is going on.

use crate::answer::printable;
use console::style;
use indicatif::{ProgressBar, ProgressStyle};
use opengame_agent::Event;
use opengame_design::json_name;
use std::io::Write;
use std::time::Duration;

pub struct Progress(ProgressBar);

impl Progress {
    pub fn start() -> Self {
        let look =
            ProgressStyle::with_template("{spinner:>10} {wide_msg} {prefix} {elapsed}").expect("a valid template");
        let spinner = ProgressBar::new_spinner().with_style(look);
        spinner.enable_steady_tick(Duration::from_millis(120));
        Self(spinner)
    }

    pub fn step(&self, heading: &str, text: &str) {
        let line = format!("{:>10}  {}\n", style(heading).for_stderr().cyan().bold(), printable(text));
        // A terminal that has gone, or a log on a full disk, must not end the job.
        let _ = self.0.suspend(|| std::io::stderr().write_all(line.as_bytes()));
    }

    pub fn working(&self, text: &str) {
        self.0.set_message(printable(text));
    }

    pub fn show(&self, event: &Event) {
        match event {
            Event::Step { phase, text } => self.step(&json_name(phase), text),
            Event::Working { phase, text } => self.working(&format!("{}: {text}", json_name(phase))),
            Event::Spent { usage } => self.0.set_prefix(format!("{} tokens", usage.input_tokens + usage.output_tokens)),
            Event::System { .. } | Event::Said { .. } | Event::End { .. } => {}
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
