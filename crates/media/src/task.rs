//! Work that a provider does in the background. Its id is noted, so that a later run can collect what was paid for.

use crate::endpoint::{Endpoint, Fault, Outcome, reason_in};
use serde_json::Value;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

const TICKETS: &str = ".opengame/tasks";
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

/// How a provider runs tasks. `id`, `status` and `results` are JSON pointers into its answers.
pub struct Protocol {
    pub headers: &'static [(&'static str, &'static str)],
    pub id: &'static str,
    /// The path under which a task is looked up.
    pub tasks: &'static str,
    pub status: &'static str,
    pub results: &'static [&'static str],
}

impl Protocol {
    /// Starts the task or takes it up again, waits for it, and downloads its result.
    pub fn run(&self, endpoint: &Endpoint, path: &str, body: &Value, game_dir: &Path) -> Outcome<Vec<u8>> {
        let name = crc32fast::hash(format!("{} {body}", endpoint.url(path)).as_bytes());
        let ticket = game_dir.join(TICKETS).join(format!("{name:08x}"));
        let collect = |id: &str| {
            let result = self.wait(endpoint, id).and_then(|address| endpoint.download(&address));
            if result.as_ref().err().is_none_or(|fault| fault.is_final) {
                let _ = fs::remove_file(&ticket);
            }
            result
        };
        if let Some(id) = read_ticket(&ticket) {
            match collect(&id) {
                Err(fault) if fault.is_final => {}
                result => return result,
            }
        }
        let answer = endpoint.post(path, body, self.headers)?;
        let id = answer.pointer(self.id).and_then(Value::as_str).filter(|id| is_id(id));
        let id = id.ok_or_else(|| failure("started no task", &answer))?;
        // The task is paid for by now, so it is collected even if it cannot be noted.
        let _ = opengame_files::write_whole(&ticket, id);
        collect(id)
    }

    fn wait(&self, endpoint: &Endpoint, id: &str) -> Outcome<String> {
        let (began, mut pause) = (Instant::now(), Duration::from_millis(250));
        loop {
            let answer = endpoint.get(&format!("{}/{id}", self.tasks))?;
            let text = |place: &str| answer.pointer(place).and_then(Value::as_str);
            match text(self.status).unwrap_or("unknown").to_lowercase().as_str() {
                "pending" | "queued" | "running" | "suspended" => {}
                "succeeded" => {
                    let address = self.results.iter().find_map(|place| text(place));
                    return address.map(Into::into).ok_or_else(|| failure("finished with no result", &answer));
                }
                status => return Err(failure(&format!("ended the task as {status}"), &answer)),
            }
            let patience = endpoint.limits.patience;
            if began.elapsed() >= patience {
                let seconds = patience.as_secs();
                return Err(Fault::passing(format!("had not finished after {seconds} s; the next run collects it")));
            }
            endpoint.pause(pause)?;
            pause = (pause * 2).min(LONGEST_PAUSE);
        }
    }
}

pub fn failure(what: &str, answer: &Value) -> Fault {
    Fault::lasting(reason_in(answer).map_or(what.into(), |reason| format!("{what}: {reason}")))
}

/// An id goes into an address, which a game's files must not be able to steer.
fn is_id(text: &str) -> bool {
    (1..=128).contains(&text.len()) && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
}

fn read_ticket(ticket: &Path) -> Option<String> {
    ticket.symlink_metadata().ok().filter(|facts| facts.is_file() && facts.len() <= 128)?;
    fs::read_to_string(ticket).ok().filter(|id| is_id(id))
}
