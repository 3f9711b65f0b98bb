//! A loopback server that gives scripted answers and keeps the requests.

use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::Duration;

#[derive(Clone)]
pub struct Answer {
    status: u16,
    headers: String,
    /// Each is sent after its pause, in milliseconds.
    pub pieces: Vec<(u64, String)>,
}

impl Answer {
    pub fn status(status: u16, body: impl ToString) -> Self {
        Self { status, headers: String::new(), pieces: vec![(0, body.to_string())] }
    }

    pub fn error(status: u16, message: &str) -> Self {
        Self::status(status, json!({ "error": { "message": message } }))
    }

    /// Server-sent events, named by their `type`.
    pub fn events(events: &[Value]) -> Self {
        let name = |event: &Value| event["type"].as_str().map(|name| format!("event: {name}\n")).unwrap_or_default();
        Self::status(200, events.iter().map(|event| format!("{}data: {event}\n\n", name(event))).collect::<String>())
    }

    pub fn deltas(deltas: &[Value]) -> Self {
        Self::events(&deltas.iter().map(|delta| json!({ "choices": [{ "delta": delta }] })).collect::<Vec<_>>())
    }

    /// A whole chat completion.
    pub fn chat(deltas: &[Value], finish: &str) -> Self {
        let end = Self::events(&[
            json!({ "choices": [{ "delta": {}, "finish_reason": finish }] }),
            json!({ "choices": [], "usage": { "prompt_tokens": 30, "completion_tokens": 7 } }),
        ]);
        Self::deltas(deltas).then(0, end).then(0, Self::status(200, "data: [DONE]\n\n"))
    }

    pub fn text(text: &str) -> Self {
        Self::chat(&[json!({ "content": text })], "stop")
    }

    pub fn header(self, line: &str) -> Self {
        Self { headers: format!("{line}\r\n"), ..self }
    }

    pub fn then(mut self, pause: u64, more: Self) -> Self {
        self.pieces.push((pause, String::new()));
        self.pieces.extend(more.pieces);
        self
    }

    fn send(self, mut stream: TcpStream) -> std::io::Result<()> {
        write!(stream, "HTTP/1.1 {} X\r\nconnection: close\r\n{}\r\n", self.status, self.headers)?;
        self.pieces.into_iter().try_for_each(|(pause, text)| {
            std::thread::sleep(Duration::from_millis(pause));
            stream.write_all(text.as_bytes())
        })
    }
}

pub fn call_delta(index: u32, id: &str, arguments: &str) -> Value {
    let name = if id.is_empty() { "" } else { "write" };
    json!({ "tool_calls": [{ "index": index, "id": id, "function": { "name": name, "arguments": arguments } }] })
}

#[derive(Clone)]
pub struct Seen {
    pub head: String,
    pub body: Value,
}

pub struct Server {
    pub url: String,
    seen: Arc<Mutex<Vec<Seen>>>,
}

impl Server {
    /// The last answer repeats.
    pub fn start(answers: impl Into<Vec<Answer>>) -> Self {
        let answers = answers.into();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { url: format!("http://{}", listener.local_addr().unwrap()), seen: Arc::default() };
        let seen = server.seen.clone();
        std::thread::spawn(move || {
            for (index, stream) in listener.incoming().flatten().enumerate() {
                let request = read_request(&stream);
                seen.lock().unwrap().push(request);
                let answer = answers[index.min(answers.len() - 1)].clone();
                std::thread::spawn(move || answer.send(stream));
            }
        });
        server
    }

    pub fn seen(&self) -> Vec<Seen> {
        self.seen.lock().unwrap().clone()
    }
}

fn read_request(stream: &TcpStream) -> Seen {
    let mut reader = BufReader::new(stream);
    let head: Vec<_> = reader.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    reader.read_exact(&mut body).unwrap();
    Seen { head: head.join("\n"), body: serde_json::from_slice(&body).unwrap_or_default() }
}
