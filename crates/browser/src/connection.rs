//! DevTools messages: NUL-separated JSON, with answers matched to calls and events routed to their page.

use serde_json::{Value, json};
use std::collections::HashMap;
use std::io::{BufRead, BufReader, PipeReader, PipeWriter, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};
use tokio_util::sync::CancellationToken;

use crate::Stop;

/// The deadline of every call that runs none of the page's code.
pub const CALL_LIMIT: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(250);

pub struct Connection {
    commands: Mutex<PipeWriter>,
    routes: Arc<Mutex<Routes>>,
    pub cancellation: Mutex<CancellationToken>,
}

#[derive(Default)]
struct Routes {
    last_id: u64,
    answers: HashMap<u64, Sender<Value>>,
    events: HashMap<String, Sender<Value>>,
    closed: bool,
}

/// Nothing here is left half-changed by a panic, so poison carries no information.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

impl Connection {
    pub fn new(commands: PipeWriter, messages: PipeReader) -> Self {
        let routes = Arc::new(Mutex::new(Routes::default()));
        let shared = routes.clone();
        std::thread::spawn(move || route(messages, &shared));
        Self { commands: Mutex::new(commands), routes, cancellation: Mutex::default() }
    }

    pub fn is_open(&self) -> bool {
        !lock(&self.routes).closed
    }

    pub fn unless_cancelled(&self) -> Result<(), Stop> {
        if lock(&self.cancellation).is_cancelled() { Err(Stop::Cancelled) } else { Ok(()) }
    }

    /// Waits one [`POLL`] for an answer.
    pub fn poll(&self, inbox: &Receiver<Value>) -> Result<Option<Value>, Stop> {
        self.unless_cancelled()?;
        match inbox.recv_timeout(POLL) {
            Ok(answer) => Ok(Some(answer)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(Stop::Closed),
        }
    }

    /// Sends a command. Its answer goes to `answer`, if there is one.
    pub fn send(&self, session: Option<&str>, method: &str, params: Value, answer: Option<Sender<Value>>) {
        let mut routes = lock(&self.routes);
        if routes.closed {
            return;
        }
        routes.last_id += 1;
        let id = routes.last_id;
        routes.answers.extend(answer.map(|answer| (id, answer)));
        drop(routes);

        let mut message = json!({ "id": id, "method": method });
        message["params"] = params;
        if let Some(session) = session {
            message["sessionId"] = session.into();
        }
        // A failed write means that the browser has gone, which the reader reports to every caller.
        let _ = lock(&self.commands).write_all(format!("{message}\0").as_bytes());
    }

    pub fn call(&self, session: Option<&str>, method: &str, params: Value) -> Result<Value, Stop> {
        let (answer, inbox) = channel();
        self.send(session, method, params, Some(answer));
        let started = Instant::now();
        while started.elapsed() < CALL_LIMIT {
            if let Some(answer) = self.poll(&inbox)? {
                return result_of(answer);
            }
        }
        Err(Stop::TimedOut)
    }

    pub fn subscribe(&self, session: &str) -> Receiver<Value> {
        let (sender, receiver) = channel();
        lock(&self.routes).events.insert(session.to_owned(), sender);
        receiver
    }

    pub fn unsubscribe(&self, session: &str) {
        lock(&self.routes).events.remove(session);
    }
}

pub fn result_of(mut answer: Value) -> Result<Value, Stop> {
    match answer["error"]["message"].as_str() {
        Some(error) => Err(Stop::Refused(error.to_owned())),
        None => Ok(answer["result"].take()),
    }
}

fn route(messages: PipeReader, routes: &Mutex<Routes>) {
    for bytes in BufReader::with_capacity(1 << 16, messages).split(0).map_while(Result::ok) {
        let Ok(message) = String::from_utf8_lossy(&bytes).parse::<Value>() else { continue };
        let mut routes = lock(routes);
        let receiver = match message["id"].as_u64() {
            Some(id) => routes.answers.remove(&id),
            None => message["sessionId"].as_str().and_then(|session| routes.events.get(session).cloned()),
        };
        if let Some(receiver) = receiver {
            let _ = receiver.send(message);
        }
    }
    *lock(routes) = Routes { closed: true, ..Routes::default() };
}
