//! One page: running code in it, and stopping that code when it does not return.

use crate::connection::{Connection, PATIENCE_POLLS, lock, result_of};
use crate::pace::{Pace, Reading, Trouble};
use crate::vitals::{Vitals, attend};
use crate::{Site, Stop};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use std::path::PathBuf;
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex};

/// What V8 logs when a script asks for more memory than it can have, just before it ends the process.
const LAST_WORDS: [&str; 3] = ["Fatal JavaScript invalid size", "Fatal JavaScript out of memory", "V8 javascript OOM"];

/// WebRTC is the one way to the network that neither interception, the resolver nor a policy closes.
const NO_WEBRTC: &str = "delete globalThis.RTCPeerConnection; delete globalThis.webkitRTCPeerConnection;";

pub struct PageOptions<'a> {
    pub url: &'a str,
    pub site: Arc<dyn Site>,
    /// Runs in every document before any script of its own.
    pub prelude: &'a str,
    pub viewport: [u32; 2],
}

pub struct Page {
    connection: Arc<Connection>,
    context: Value,
    session: String,
    vitals: Arc<Mutex<Vitals>>,
    /// The browser's log, and how long it was before this page.
    log: (PathBuf, usize),
}

impl Page {
    pub(crate) fn open(connection: Arc<Connection>, log: PathBuf, options: PageOptions<'_>) -> Result<Self, Stop> {
        let call = |method, params| connection.call(method, params);
        let context = call("Target.createBrowserContext", json!({}))?["browserContextId"].take();
        call("Browser.setDownloadBehavior", json!({ "behavior": "deny", "browserContextId": context }))?;
        let target = call("Target.createTarget", json!({ "url": "about:blank", "browserContextId": context }))?;
        let attached = call("Target.attachToTarget", json!({ "targetId": target["targetId"], "flatten": true }))?;
        let session = attached["sessionId"].as_str().unwrap_or_default().to_owned();
        let logged = log.metadata().map_or(0, |log| log.len() as usize);
        let page = Self { connection, context, session, vitals: Arc::default(), log: (log, logged) };

        let events = page.connection.subscribe(&page.session);
        let (connection, vitals) = (page.connection.clone(), page.vitals.clone());
        std::thread::spawn(move || attend(&events, &connection, &*options.site, &vitals));

        let [width, height] = options.viewport;
        for (method, params) in [
            ("Page.enable", json!({})),
            ("Inspector.enable", json!({})),
            ("Runtime.enable", json!({})),
            ("Runtime.addBinding", json!({ "name": "heartbeat" })),
            ("Performance.enable", json!({})),
            // A page that is already stuck can be paused, but its debugger can no longer be turned on.
            ("Debugger.enable", json!({})),
            ("Debugger.setBreakpointsActive", json!({ "active": false })),
            ("Emulation.setFocusEmulationEnabled", json!({ "enabled": true })),
            (
                "Emulation.setDeviceMetricsOverride",
                json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false }),
            ),
            ("Page.addScriptToEvaluateOnNewDocument", json!({ "source": NO_WEBRTC })),
            ("Page.addScriptToEvaluateOnNewDocument", json!({ "source": options.prelude })),
        ] {
            page.connection.send(Some(&page.session), method, params);
        }
        page.call("Fetch.enable", json!({}))?;
        page.call("Runtime.evaluate", json!({ "expression": "0" }))?;
        match page.call("Page.navigate", json!({ "url": options.url }))?["errorText"].as_str() {
            Some(error) => Err(Stop::Refused(format!("{}: {error}", options.url))),
            None => Ok(page),
        }
    }

    /// Evaluates an expression and awaits it. Long work must call the global `heartbeat` now and then, with the
    /// number of frames played so far as a string, or with "" while it plays none.
    pub fn evaluate(&self, expression: &str) -> Result<Value, Stop> {
        let is_navigation = |why: &str| why.contains("navigated") || why.contains("context");
        let params = json!({ "expression": expression, "awaitPromise": true, "returnByValue": true });
        match result_of(self.watch(&self.ask("Runtime.evaluate", params))?) {
            Ok(result) => value_of(result),
            // The browser uses the same words for a page that has died, but only one that lives answers again.
            Err(Stop::Refused(why)) => match self.call("Runtime.evaluate", json!({ "expression": "0" })) {
                Ok(_) if is_navigation(&why) => Err(Stop::Navigated),
                Ok(_) => Err(Stop::Refused(why)),
                Err(Stop::Refused(again)) if is_navigation(&again) => self.unless_dead().and(Err(Stop::Navigated)),
                Err(Stop::Refused(_)) => Err(self.cause_of_death()),
                Err(stop) => Err(stop),
            },
            Err(stop) => Err(stop),
        }
    }

    /// Evaluates an expression at once, even in a page that hung.
    pub fn peek(&self, expression: &str) -> Result<Value, Stop> {
        value_of(
            self.call("Runtime.evaluate", json!({ "expression": expression, "returnByValue": true, "timeout": 1000 }))?,
        )
    }

    /// The viewport as a JPEG.
    pub fn screenshot(&self) -> Result<Vec<u8>, Stop> {
        let shot = self.call("Page.captureScreenshot", json!({ "format": "jpeg", "quality": 85 }))?;
        BASE64_STANDARD
            .decode(shot["data"].as_str().unwrap_or_default())
            .map_err(|error| Stop::Refused(error.to_string()))
    }

    /// Any command of the DevTools protocol.
    pub fn call(&self, method: &str, params: Value) -> Result<Value, Stop> {
        result_of(self.answer(&self.ask(method, params))?)
    }

    fn ask(&self, method: &str, params: Value) -> Receiver<Value> {
        self.connection.ask(Some(&self.session), method, params)
    }

    fn answer(&self, inbox: &Receiver<Value>) -> Result<Value, Stop> {
        self.connection.answer(inbox, || self.unless_dead())
    }

    /// Waits for an answer for as long as the page makes headway.
    fn watch(&self, inbox: &Receiver<Value>) -> Result<Value, Stop> {
        let mut pace = None;
        loop {
            if let Some(answer) = self.connection.poll(inbox)? {
                return Ok(answer);
            }
            self.unless_dead()?;
            // A page that is between two documents cannot be measured, and its evaluation is about to end.
            let Some(reading) = self.reading()? else { return self.answer(inbox) };
            match pace.get_or_insert(Pace::from(reading)).judge(reading) {
                Some(Trouble::Hung) => return self.interrupt(inbox),
                Some(Trouble::TooSlow) => return Err(Stop::TooSlow),
                Some(Trouble::Idle) => return Err(self.connection.give_up(Stop::TimedOut)),
                None => {}
            }
        }
    }

    /// The browser answers this even while a script runs.
    fn reading(&self) -> Result<Option<Reading>, Stop> {
        let answer = self.answer(&self.ask("Performance.getMetrics", json!({})))?;
        let mut metrics = answer["result"]["metrics"].as_array().into_iter().flatten();
        let seconds = metrics.find(|metric| metric["name"] == "ThreadTime").and_then(|time| time["value"].as_f64());
        let Vitals { beats, frames, .. } = *lock(&self.vitals);
        Ok(seconds.map(|busy_seconds| Reading { busy_seconds, beats, frames }))
    }

    /// Finds where the page is stuck.
    fn interrupt(&self, inbox: &Receiver<Value>) -> Result<Value, Stop> {
        self.connection.send(Some(&self.session), "Debugger.pause", json!({}));
        for _ in 0..PATIENCE_POLLS {
            if self.connection.poll(inbox)?.is_some() {
                return Err(Stop::Hung(Vec::new()));
            }
            self.unless_dead()?;
            if let Some(frames) = lock(&self.vitals).paused_at.take() {
                return Err(Stop::Hung(frames));
            }
        }
        Err(self.connection.give_up(Stop::TimedOut))
    }

    fn unless_dead(&self) -> Result<(), Stop> {
        match &*lock(&self.vitals) {
            Vitals { out_of_memory: true, paused_at, .. } => {
                Err(Stop::OutOfMemory(paused_at.clone().unwrap_or_default()))
            }
            Vitals { died: true, .. } => Err(self.cause_of_death()),
            _ => Ok(()),
        }
    }

    /// A page is blamed for its own death only on V8's word.
    fn cause_of_death(&self) -> Stop {
        let log = std::fs::read(&self.log.0).unwrap_or_default();
        let said = String::from_utf8_lossy(log.get(self.log.1..).unwrap_or_default());
        if LAST_WORDS.iter().any(|words| said.contains(words)) {
            Stop::OutOfMemory(Vec::new())
        } else {
            self.connection.give_up(Stop::Crashed)
        }
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        self.connection.unsubscribe(&self.session);
        self.connection.send(None, "Target.disposeBrowserContext", json!({ "browserContextId": self.context }));
    }
}

fn value_of(mut result: Value) -> Result<Value, Stop> {
    match result.get("exceptionDetails") {
        Some(details) => {
            let text = details["exception"]["description"].as_str().or(details["text"].as_str());
            Err(Stop::Threw(text.unwrap_or_default().to_owned()))
        }
        None => Ok(result["result"]["value"].take()),
    }
}
