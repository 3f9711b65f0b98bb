//! A running studio, a browser on it, a model to connect it to, and a small game.

use crate::support::Desk;
use opengame_browser::{Browser, Page, PageOptions, ThisMachine};
use serde_json::{Value, json};
use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

pub const IDEA: &str = "Walk to the flag <img src=x>";
pub const TITLE: &str = "<b>Stroll</b>";
pub const MAP: [&str; 4] = ["g.........", "..........", "..P....G..", "##########"];
pub const LEVEL: &str = r#"import { PlatformerLevel } from "@kit/platformer";

export class Level extends PlatformerLevel {
  onTick(): void {
    if (this.elapsed > this.tuning.seconds) this.lose();
    if (this.player.blocked.right) throw new Error("Walked into a wall");
  }
}
"#;
pub const SCENARIOS: &str = r#"import { testsFor } from "@kit/testing";
import { Level } from "../src/level";

testsFor(Level).scenario("walk", (t) => {
  const start = t.level.player.x;
  t.hold("right", 0.2);
  t.equal(t.level.player.x > start, true, "that the hero has moved");
});
"#;
/// Drawing in software is slow. The canvas renderer at a few frames a second plays the same game.
const PRELUDE: &str = r#"
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
        return kind === "2d" ? getContext.call(this, kind, ...rest) : null;
    };
    window.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 80);
    Object.assign(globalThis, { heard: [], faults: [], find: (selector) => document.querySelector(selector) });
    addEventListener("message", ({ data }) => heard.push(data));
    addEventListener("error", ({ message }) => faults.push(message));
    addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
    addEventListener("securitypolicyviolation", ({ violatedDirective }) => faults.push(violatedDirective));
"#;

pub fn design() -> Value {
    json!({
        "title": TITLE, "tagline": "Reach the flag.", "look": {"setting": "cave", "view": "side", "mood": "silent"},
        "controls": {"right": {"keys": ["ArrowRight"], "label": "Walk"}}, "tuning": {"seconds": 600},
        "assets": {
            "sprites": {"ball": {"subject": "ball", "size": [40, 40]}, "ring": {"subject": "ring", "size": [40, 40]}},
            "tiles": {"ground": {"material": "ground", "collision": "solid"}}
        },
        "entities": {
            "hero": {"sprite": "ball", "behaviours": {"player": {}, "runAndJump": {"speed": 300}, "health": {"points": 1}}},
            "ghost": {"sprite": "ball", "behaviours": {"hazard": {}, "chase": {"speed": 0}}},
            "flag": {"sprite": "ring", "behaviours": {"goal": {}}}
        },
        "legend": {"#": "ground", "P": "hero", "g": "ghost", "G": "flag"},
        "levels": [{"id": "one", "name": "One", "map": MAP}],
        "requirements": [{"id": "walk", "text": "The hero walks.", "quote": IDEA, "weight": 3, "kind": "behaviour"}],
        "exceptions": [{"rule": "cannot-lose", "reason": "It is a stroll."}]
    })
}

/// The sources alone, in `games/stroll`.
pub fn desk_with_game() -> Desk {
    let (desk, mut design) = (Desk::new(), design());
    design["origin"] = json!({"prompt": IDEA, "family": "platformer", "reason": "It has gravity.", "seed": 1});
    desk.write_game("games/stroll", &design, LEVEL, SCENARIOS);
    desk
}

#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool, complaint: impl Fn() -> String) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < Duration::from_secs(300), "{}", complaint());
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// Its workspace is the desk's `games`. It ends with this.
pub struct Studio {
    child: Child,
    pub link: String,
    pub host: String,
    pub token: String,
}

pub struct Reply {
    pub status: u16,
    /// With its headers.
    pub text: String,
}

impl Studio {
    pub fn start(desk: &Desk) -> Self {
        Self::start_with(desk, &["--no-learn"])
    }

    pub fn start_with(desk: &Desk, options: &[&str]) -> Self {
        let mut command = desk.command(&[&["studio", "games", "--no-open"], options].concat());
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let link = serde_json::from_str::<Value>(&line).unwrap()["url"].as_str().unwrap().to_owned();
        let (host, token) = link.trim_start_matches("http://").split_once("/#token=").unwrap();
        Self { child, host: host.into(), token: token.into(), link }
    }

    /// As the page would. `request` is a method and a path under `/api/`.
    pub fn send(&self, request: &str, body: impl AsRef<[u8]>) -> Reply {
        let headers = format!("Host: {0}\r\nOrigin: http://{0}\r\nAuthorization: Bearer {1}", self.host, self.token);
        http(&self.host, &request.replacen(' ', " /api/", 1), &headers, body.as_ref())
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        self.send(&format!("GET {path}"), "").json()
    }

    /// Waits for the job that it begins, and gives the game as it then is.
    #[track_caller]
    pub fn change(&self, request: &str, body: impl AsRef<[u8]>) -> Value {
        self.send(&request.replacen(' ', " games/stroll/", 1), body).json();
        let job = || self.get("jobs?after=0")["jobs"]["stroll"].take();
        eventually(|| job()["is_running"] == false, || job().to_string());
        assert_eq!(job()["failure"], Value::Null);
        self.get("games/stroll")
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Reply {
    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text);
        serde_json::from_str(self.text.split_once("\r\n\r\n").unwrap().1).unwrap()
    }

    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert!(self.status == 400 && self.text.contains(cause), "{}", self.text);
    }
}

pub fn http(host: &str, request: &str, headers: &str, body: &[u8]) -> Reply {
    let (mut socket, mut answer) = (TcpStream::connect(host).unwrap(), Vec::new());
    let framing = format!("Connection: close\r\nContent-Type: application/json\r\nContent-Length: {}", body.len());
    socket
        .write_all(&[format!("{request} HTTP/1.1\r\n{headers}\r\n{framing}\r\n\r\n").as_bytes(), body].concat())
        .unwrap();
    socket.read_to_end(&mut answer).unwrap();
    let text = String::from_utf8_lossy(&answer).into_owned();
    Reply { status: text[9..12].parse().unwrap(), text }
}

/// A person at a browser: every click and key is the browser's own event.
pub struct User {
    pub page: Page,
    _browser: Browser,
}

impl User {
    pub fn opens(url: &str) -> Self {
        let browser = Browser::launch_with_loopback().unwrap();
        let options = PageOptions { url, site: Arc::new(ThisMachine), prelude: PRELUDE, viewport: [1100, 800] };
        let page = browser.open(options).unwrap();
        // An intercepted request with a binary body never goes on. The browser still reaches only 127.0.0.1.
        page.call("Fetch.disable", json!({})).unwrap();
        let calm = json!({"features": [{"name": "prefers-reduced-motion", "value": "reduce"}]});
        page.call("Emulation.setEmulatedMedia", calm).unwrap();
        Self { page, _browser: browser }
    }

    #[track_caller]
    pub fn ask(&self, expression: &str) -> Value {
        self.page.evaluate(expression).unwrap()
    }

    #[track_caller]
    pub fn until(&self, condition: &str) {
        let holds = || self.page.evaluate(&format!("Boolean({condition})")) == Ok(json!(true));
        eventually(holds, || {
            format!(
                "never true: {condition}\n{}",
                self.ask("[document.body.textContent, { ...find('#player')?.dataset }, faults]")
            )
        });
    }

    #[track_caller]
    pub fn sees(&self, selector: &str, text: &str) {
        self.until(&format!("find({})?.innerText.includes({})", json!(selector), json!(text)));
    }

    #[track_caller]
    pub fn sees_screen(&self, mode: &str, screen: &str) {
        self.until(&format!("find('#player[data-mode={mode}][data-screen={screen}]')"));
    }

    /// Waits for the history's present step to have this label, and for the verdict on it.
    #[track_caller]
    pub fn arrives_at(&self, label: &str, verdict: &str) {
        self.sees(".step[aria-current]", label);
        self.until("find('#verdict:is(.good, .warn, .bad)')");
        assert_eq!(
            self.ask("find('#verdict').textContent"),
            verdict,
            "{}",
            self.ask("find('#panel-proof').textContent")
        );
    }

    /// Across a part of an element, given in shares of its width and height. It must be in sight, and not covered.
    #[track_caller]
    pub fn drags(&self, selector: &str, from: [f64; 2], to: [f64; 2]) {
        self.until(&format!(
            "(target = find({})) && target.ariaDisabled !== 'true' && !target.scrollIntoView({{ block: 'nearest' }})?.x \
             && (box = target.getBoundingClientRect()).width \
             && target.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2))",
            json!(selector)
        ));
        for (kind, [across, down]) in
            [("mouseMoved", from), ("mousePressed", from), ("mouseMoved", to), ("mouseReleased", to)]
        {
            let place = self.ask(&format!("[box.x + box.width * {across}, box.y + box.height * {down}]"));
            let event = json!({"type": kind, "x": place[0], "y": place[1], "button": "left", "clickCount": 1});
            self.page.call("Input.dispatchMouseEvent", event).unwrap();
        }
    }

    #[track_caller]
    pub fn clicks(&self, selector: &str) {
        self.drags(selector, [0.5; 2], [0.5; 2]);
    }

    /// In place of what the field holds.
    #[track_caller]
    pub fn types(&self, selector: &str, text: &str) {
        self.clicks(selector);
        self.ask("document.activeElement.select()");
        self.page.call("Input.insertText", json!({"text": text})).unwrap();
    }

    /// `kind` is `keyDown` or `keyUp`.
    pub fn moves_key(&self, kind: &str, code: &str) {
        let known =
            [("Tab", 9), ("Enter", 13), ("Space", 32), ("ArrowLeft", 37), ("ArrowRight", 39), ("ArrowDown", 40)];
        let number = known.iter().find(|(name, _)| *name == code).unwrap().1;
        let (key, text) = (if code == "Space" { " " } else { code }, if code == "Enter" { "\r" } else { "" });
        let event = json!({"type": kind, "code": code, "key": key, "text": text, "windowsVirtualKeyCode": number});
        self.page.call("Input.dispatchKeyEvent", event).unwrap();
    }

    pub fn presses(&self, codes: &str) {
        for code in codes.split(' ') {
            ["keyDown", "keyUp"].iter().for_each(|kind| self.moves_key(kind, code));
        }
    }
}

/// A server of OpenAI's chat protocol that gives the replies that it is handed, and stays silent when it has none.
pub struct Model {
    pub url: String,
    replies: Arc<Mutex<VecDeque<String>>>,
    /// The headers of each request.
    pub asked: Arc<Mutex<Vec<String>>>,
}

impl Model {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/v1/", listener.local_addr().unwrap());
        let model = Self { url, replies: Arc::default(), asked: Arc::default() };
        let (replies, asked, mut held) = (model.replies.clone(), model.asked.clone(), Vec::new());
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let mut reader = BufReader::new(&stream);
                let head =
                    Vec::from_iter(reader.by_ref().lines().map_while(Result::ok).take_while(|it| !it.is_empty()));
                let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
                std::io::copy(&mut reader.take(length.unwrap()), &mut std::io::sink()).unwrap();
                let reply = replies.lock().unwrap().pop_front();
                asked.lock().unwrap().push(head.join("\n"));
                match reply {
                    Some(reply) => stream.write_all(reply.as_bytes()).unwrap(),
                    None => held.push(stream),
                }
            }
        });
        model
    }

    pub fn count(&self) -> usize {
        self.asked.lock().unwrap().len()
    }

    pub fn will_answer(&self, status: u16, body: &str) {
        self.replies.lock().unwrap().push_back(format!("HTTP/1.1 {status} X\r\nconnection: close\r\n\r\n{body}"));
    }

    pub fn will_say(&self, text: &str) {
        self.will_stream(json!({"content": text}));
    }

    pub fn will_call(&self, calls: &[Value]) {
        let calls = calls.iter().zip(0..).map(|(call, index)| {
            let function = json!({"name": call["name"], "arguments": call["arguments"].to_string()});
            json!({"index": index, "id": format!("call{index}"), "function": function})
        });
        self.will_stream(json!({"tool_calls": Vec::from_iter(calls)}));
    }

    fn will_stream(&self, delta: Value) {
        let (start, end) =
            (json!({"choices": [{"delta": delta}]}), json!({"choices": [{"delta": {}, "finish_reason": "stop"}]}));
        self.will_answer(200, &format!("data: {start}\n\ndata: {end}\n\ndata: [DONE]\n\n"));
    }
}
