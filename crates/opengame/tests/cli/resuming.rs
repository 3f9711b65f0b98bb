//! `resume` after a run was killed, interrupted or cut off from its provider.
#![cfg(unix)]

use crate::scripted::*;
use crate::support::{Desk, Ran};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use tempfile::TempDir;

const NEW: &[&str] = &["new", PROMPT, "--out", "game", "--seed", "1"];
const RESUME: &[&str] = &["resume", "game"];
const CRASH: &str = "if (this.taps === 2) (undefined as unknown as { glow(): void }).glow();";
const PATIENCE: Duration = Duration::from_secs(300);
/// Places in [`replies`].
const DESIGN: usize = 2;
const CODE: usize = 3;
const REPAIR: usize = 4;

/// A whole run, in which both the design and the code need mending.
fn replies() -> Vec<Value> {
    let calls = |calls: &[Value]| {
        let calls = calls.iter().enumerate().map(|(index, call)| {
            let function = json!({"name": call["name"], "arguments": call["arguments"].to_string()});
            json!({"index": index, "id": format!("call{index}"), "function": function})
        });
        json!({"tool_calls": Vec::from_iter(calls)})
    };
    let crashing = LEVEL.replace("if (this.elapsed > 3)", &format!("{CRASH}\n    if (this.elapsed > 3)"));
    let verdicts = json!({"verdicts": [{"id": "lamp", "verdict": "met", "why": "As seen."}], "flaws": []});
    vec![
        json!({"content": "blank"}),
        calls(&[write("game.json", &design().to_string().replace("\"cave\"", "\"cavee\""))]),
        calls(&[edit("game.json", "cavee", "cave")]),
        calls(&[write("src/level.ts", &crashing), write("tests/scenarios.ts", SCENARIOS), verify()]),
        calls(&[edit("src/level.ts", CRASH, ""), verify()]),
        calls(&[json!({"name": "report", "arguments": verdicts})]),
    ]
}

#[derive(Clone, Copy)]
enum Trouble {
    Silence,
    Outage,
}

/// Gives each of [`replies`] once, so a run that asks for one again goes wrong.
#[derive(Default)]
struct Provider {
    served: usize,
    /// What happens instead, from this reply on.
    trouble: Option<(usize, Trouble)>,
    /// Each request, with the place of the reply that was due.
    asked: Vec<(usize, Value)>,
    held: Vec<TcpStream>,
    /// The first request for each of these replies is too long.
    too_long_at: Vec<usize>,
    is_blind: bool,
    /// The place and size of each request that was too long or held a picture.
    refused: Vec<(usize, usize)>,
}

impl Provider {
    fn answer(&mut self, stream: TcpStream, request: Value) -> std::io::Result<()> {
        let text = request.to_string();
        let is_too_long = self.too_long_at.contains(&self.served) && !self.refused.iter().any(|it| it.0 == self.served);
        if is_too_long || (self.is_blind && text.contains("data:image/")) {
            self.refused.push((self.served, text.len()));
            let cause = if is_too_long {
                "the request exceeds the available context size"
            } else {
                "image input is not supported"
            };
            return respond(stream, 400, cause);
        }
        self.asked.push((self.served, request));
        let trouble = self.trouble.filter(|(from, _)| self.served >= *from).map(|(_, trouble)| trouble);
        let (status, body) = match (trouble, replies().get(self.served)) {
            (Some(Trouble::Silence), _) => {
                self.held.push(stream);
                return Ok(());
            }
            (Some(Trouble::Outage), _) => (503, "Down for maintenance".into()),
            (None, None) => (400, "Every reply has been given".into()),
            (None, Some(delta)) => {
                self.served += 1;
                let [start, end] = [json!({"delta": delta}), json!({"delta": {}, "finish_reason": "stop"})]
                    .map(|it| json!({"choices": [it]}));
                (200, format!("data: {start}\n\ndata: {end}\n\ndata: [DONE]\n\n"))
            }
        };
        respond(stream, status, &body)
    }
}

fn respond(mut stream: TcpStream, status: u16, body: &str) -> std::io::Result<()> {
    write!(stream, "HTTP/1.1 {status} X\r\nconnection: close\r\nretry-after: 0\r\n\r\n{body}")
}

fn read_request(stream: &TcpStream) -> Option<Value> {
    let mut reader = BufReader::new(stream);
    let head: Vec<_> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok())?;
    serde_json::from_reader(reader.take(length)).ok()
}

struct Trial {
    desk: Desk,
    url: String,
    provider: Arc<Mutex<Provider>>,
    /// The browser's profile goes here, which tells its processes from any other test's.
    scratch: TempDir,
}

impl Trial {
    fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let provider = Arc::<Mutex<Provider>>::default();
        let serving = provider.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                read_request(&stream).map(|request| serving.lock().unwrap().answer(stream, request));
            }
        });
        Self { desk: Desk::new(), url, provider, scratch: tempfile::tempdir().unwrap() }
    }

    fn command(&self, arguments: &[&str], trouble: Option<(usize, Trouble)>) -> Command {
        self.provider.lock().unwrap().trouble = trouble;
        let mut command = self.desk.command(arguments);
        command.envs([("OPENAI_BASE_URL", &*self.url), ("OPENAI_MODEL", "any"), ("OPENGAME_LEARN", "off")]);
        command.env("TMPDIR", self.scratch.path());
        command
    }

    fn is_waiting_for(&self, reply: usize) -> bool {
        self.provider.lock().unwrap().asked.iter().any(|(due, _)| *due == reply)
    }

    fn is_playing(&self) -> bool {
        let read = |name: &str| {
            std::fs::read_to_string(self.desk.path("game/.opengame/jobs/1").join(name)).unwrap_or_default()
        };
        read("replies.jsonl").lines().count() == REPAIR
            && read("log.jsonl").contains(r#""phase":"verify""#)
            && self.has_browser()
    }

    fn has_browser(&self) -> bool {
        let processes = Command::new("ps").args(["-A", "-ww", "-o", "args"]).output().unwrap().stdout;
        String::from_utf8_lossy(&processes).contains(&format!("--user-data-dir={}", self.scratch.path().display()))
    }

    /// Starts a run that never gets reply `silent_at`, and signals it once `is_time`.
    fn stop(&self, signal: &str, arguments: &[&str], silent_at: usize, is_time: impl Fn() -> bool) {
        let mut command = self.command(arguments, Some((silent_at, Trouble::Silence)));
        let errors = std::fs::File::create(self.desk.path("errors.txt")).unwrap();
        let mut run = command.stdout(Stdio::null()).stderr(errors).spawn().unwrap();
        let was_time = comes_true(|| is_time() || run.try_wait().unwrap().is_some());
        assert!(run.try_wait().unwrap().is_none(), "it ended by itself: {}", self.desk.read("errors.txt"));
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", run.id())]).status().unwrap();
        let has_ended = comes_true(|| run.try_wait().unwrap().is_some());
        run.kill().unwrap();
        assert!(!run.wait().unwrap().success() && was_time && has_ended, "{}", self.desk.read("errors.txt"));
        assert!(comes_true(|| !self.has_browser()), "a browser was left behind");
    }

    fn assert_finishes(&self) {
        let ran = Ran::of(&mut self.command(RESUME, None));
        ran.assert_proven();
        assert_eq!((&ran.json["complete"], &ran.json["repair_rounds"]), (&json!(true), &json!(1)));
        let Provider { served, asked, .. } = &*self.provider.lock().unwrap();
        assert_eq!(
            (*served, asked.last().unwrap().0 + 1, &ran.json["usage"]["calls"]),
            (replies().len(), *served, &json!(served))
        );
        for pair in asked.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            assert_eq!(pair[0], pair[1], "a resumed run asks what the stopped run was asking");
        }
        assert!(comes_true(|| !self.has_browser()), "a browser was left behind");
    }
}

fn comes_true(mut condition: impl FnMut() -> bool) -> bool {
    let began = Instant::now();
    while !condition() {
        if began.elapsed() > PATIENCE {
            return false;
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    true
}

fn stop_in_design_play_and_repair(signal: &str) {
    let trial = Trial::start();
    trial.stop(signal, NEW, DESIGN, || trial.is_waiting_for(DESIGN));
    trial.stop(signal, RESUME, REPAIR, || trial.is_playing());
    let asked = trial.provider.lock().unwrap().asked.len();
    trial.stop(signal, RESUME, REPAIR, || {
        trial.provider.lock().unwrap().asked.len() > asked && trial.is_waiting_for(REPAIR)
    });
    trial.assert_finishes();
}

#[test]
fn a_run_that_was_killed_goes_on_where_it_was() {
    stop_in_design_play_and_repair("KILL");
}

#[test]
fn a_run_that_was_interrupted_goes_on_where_it_was() {
    stop_in_design_play_and_repair("INT");
}

#[test]
fn a_run_that_lost_its_provider_says_so_and_goes_on_when_it_is_back() {
    let trial = Trial::start();
    for (arguments, reply) in [(NEW, DESIGN), (RESUME, REPAIR)] {
        let ran = Ran::of(&mut trial.command(arguments, Some((reply, Trouble::Outage))));
        let says_why =
            ran.each("findings", "message").iter().any(|it| it.contains("Down for maintenance (tried 6 times)"));
        assert!(ran.status == 1 && says_why && trial.is_waiting_for(reply), "{}", ran.json);
    }
    trial.assert_finishes();
}

#[test]
fn a_small_blind_model_is_sent_less_and_a_resumed_run_remembers_that() {
    let trial = Trial::start();
    *trial.provider.lock().unwrap() = Provider { too_long_at: vec![1, CODE], is_blind: true, ..Provider::default() };
    assert_eq!(Ran::of(&mut trial.command(NEW, Some((REPAIR, Trouble::Outage)))).status, 1);
    let ran = Ran::of(&mut trial.command(RESUME, None));
    assert_eq!(
        (ran.status, ran.each("requirements", "status")),
        (0, vec!["proven".into(), "untested".into()]),
        "{}",
        ran.json
    );
    assert!(ran.stderr.contains("cannot see pictures"), "{}", ran.stderr);

    let Provider { asked, refused, .. } = &*trial.provider.lock().unwrap();
    assert_eq!(refused.len(), 3, "two for length and one for a picture: {refused:?}");
    for (place, bytes) in refused {
        let next = asked.iter().find(|(due, _)| due == place).map_or(0, |(_, request)| request.to_string().len());
        assert!(next < *bytes, "reply {place}: {next} bytes after {bytes}");
    }
}
