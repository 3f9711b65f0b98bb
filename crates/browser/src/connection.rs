//! DevTools messages: NUL-separated JSON, with answers matched to calls and events routed to their page.

use crate::Stop;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::io::{BufRead, BufReader, PipeReader, PipeWriter, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;
use tokio_util::sync::CancellationToken;

const POLL: Duration = Duration::from_millis(250);
/// A minute, for a call that runs none of the page's code. Polls are counted, since a clock runs on while we are suspended.
pub const PATIENCE_POLLS: u32 = 240;

pub struct Connection {
    /// A thread of its own writes them, since a frozen browser would block it for ever.
    commands: Sender<String>,
    routes: Arc<Mutex<Routes>>,
    pub cancellation: Mutex<CancellationToken>,
}

#[derive(Default)]
struct Routes {
    last_id: u64,
    answers: HashMap<u64, Sender<Value>>,
    events: HashMap<String, Sender<Value>>,
    /// Why the browser is of no more use.
    lost: Option<Stop>,
}

/// Nothing here is left half-changed by a panic, so poison carries no information.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

impl Connection {
    pub fn new(mut input: PipeWriter, messages: PipeReader) -> Self {
        let routes = Arc::new(Mutex::new(Routes::default()));
        let (shared, (commands, outbox)) = (routes.clone(), channel::<String>());
        std::thread::spawn(move || route(messages, &shared));
        // A failed write means that the browser has gone, which the reader reports to every caller.
        std::thread::spawn(move || outbox.iter().try_for_each(|command| input.write_all(command.as_bytes())));
        Self { commands, routes, cancellation: Mutex::default() }
    }

    pub fn is_lost(&self) -> bool {
        lock(&self.routes).lost.is_some()
    }

    /// Ends every wait, now and later, with the first reason that was given.
    pub fn give_up(&self, reason: Stop) -> Stop {
        lock(&self.routes).lost.get_or_insert(reason).clone()
    }

    /// Sends a command whose answer is of no interest.
    pub fn send(&self, session: Option<&str>, method: &str, params: Value) {
        drop(self.ask(session, method, params));
    }

    pub fn ask(&self, session: Option<&str>, method: &str, params: Value) -> Receiver<Value> {
        let (answer, inbox) = channel();
        let mut routes = lock(&self.routes);
        if routes.lost.is_some() {
            return inbox;
        }
        routes.last_id += 1;
        let id = routes.last_id;
        routes.answers.insert(id, answer);
        drop(routes);

        let mut message = json!({ "id": id, "method": method });
        message["params"] = params;
        if let Some(session) = session {
            message["sessionId"] = session.into();
        }
        let _ = self.commands.send(format!("{message}\0"));
        inbox
    }

    /// Waits one [`POLL`] for an answer.
    pub fn poll(&self, inbox: &Receiver<Value>) -> Result<Option<Value>, Stop> {
        if lock(&self.cancellation).is_cancelled() {
            return Err(Stop::Cancelled);
        }
        match inbox.recv_timeout(POLL) {
            Ok(answer) => Ok(Some(answer)),
            Err(RecvTimeoutError::Timeout) => lock(&self.routes).lost.clone().map_or(Ok(None), Err),
            Err(RecvTimeoutError::Disconnected) => Err(self.give_up(Stop::Closed)),
        }
    }

    /// Waits for an answer, for as long as `is_worth_waiting` gives no reason to stop.
    pub fn answer(
        &self,
        inbox: &Receiver<Value>,
        is_worth_waiting: impl Fn() -> Result<(), Stop>,
    ) -> Result<Value, Stop> {
        for _ in 0..PATIENCE_POLLS {
            match self.poll(inbox)? {
                Some(answer) => return Ok(answer),
                None => is_worth_waiting()?,
            }
        }
        Err(self.give_up(Stop::TimedOut))
    }

    /// A command to the browser itself.
    pub fn call(&self, method: &str, params: Value) -> Result<Value, Stop> {
        result_of(self.answer(&self.ask(None, method, params), || Ok(()))?)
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
    let mut routes = lock(routes);
    *routes = Routes { lost: routes.lost.take().or(Some(Stop::Closed)), ..Routes::default() };
}
