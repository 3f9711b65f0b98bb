//! One page: running code in it, and stopping that code when it does not return.

use crate::Site;
use crate::connection::{CALL_LIMIT, Connection, lock, result_of};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use std::collections::HashMap;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// Processor time, not wall time, so that a busy machine is not mistaken for a hang.
const HANG_SECONDS: f64 = 4.0;
/// The longest that one evaluation may take, however often it gives signs of life.
const EVALUATE_LIMIT: Duration = Duration::from_secs(120);

/// WebRTC is the one way to the network that neither interception, the resolver nor a policy closes.
const NO_WEBRTC: &str = "delete globalThis.RTCPeerConnection; delete globalThis.webkitRTCPeerConnection;";

pub struct PageOptions<'a> {
    pub url: &'a str,
    pub site: Arc<dyn Site>,
    /// Runs in every document before any script of its own.
    pub prelude: &'a str,
    pub viewport: [u32; 2],
}

/// A place in a script. Line and column count from 1.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Frame {
    pub url: String,
    pub line: u32,
    pub column: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// The page is left paused at these frames, innermost first. Only [`Page::peek`] still works.
    #[error("the page ran for {HANG_SECONDS} s without returning")]
    Hung(Vec<Frame>),
    /// The heap is full, and the page is left paused at these frames.
    #[error("the page ran out of memory")]
    OutOfMemory(Vec<Frame>),
    #[error("the page's process died")]
    Crashed,
    #[error("the browser did not answer in time")]
    TimedOut,
    #[error("the page loaded another document")]
    Navigated,
    #[error("the page threw {0}")]
    Threw(String),
    #[error("the browser refused a command: {0}")]
    Refused(String),
    #[error("the browser has exited")]
    Closed,
    #[error("it was cancelled")]
    Cancelled,
}

#[derive(Default)]
struct Vitals {
    beats: u64,
    crashed: bool,
    paused_at: Option<Vec<Frame>>,
    out_of_memory: bool,
}

pub struct Page {
    connection: Arc<Connection>,
    context: Value,
    session: String,
    vitals: Arc<Mutex<Vitals>>,
}

impl Page {
    pub(crate) fn open(connection: Arc<Connection>, options: PageOptions<'_>) -> Result<Self, Stop> {
        let call = |method, params| connection.call(None, method, params);
        let context = call("Target.createBrowserContext", json!({}))?["browserContextId"].take();
        call("Browser.setDownloadBehavior", json!({ "behavior": "deny", "browserContextId": context }))?;
        let target = call("Target.createTarget", json!({ "url": "about:blank", "browserContextId": context }))?;
        let attached = call("Target.attachToTarget", json!({ "targetId": target["targetId"], "flatten": true }))?;
        let session = attached["sessionId"].as_str().unwrap_or_default().to_owned();
        let page = Self { connection, context, session, vitals: Arc::default() };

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
            page.connection.send(Some(&page.session), method, params, None);
        }
        page.call("Fetch.enable", json!({}))?;
        page.call("Runtime.evaluate", json!({ "expression": "0" }))?;
        match page.call("Page.navigate", json!({ "url": options.url }))?["errorText"].as_str() {
            Some(error) => Err(Stop::Refused(format!("{}: {error}", options.url))),
            None => Ok(page),
        }
    }

    /// Evaluates an expression and awaits it. Long work must call the global `heartbeat("")` now and then.
    pub fn evaluate(&self, expression: &str) -> Result<Value, Stop> {
        let (answer, inbox) = channel();
        let params = json!({ "expression": expression, "awaitPromise": true, "returnByValue": true });
        self.connection.send(Some(&self.session), "Runtime.evaluate", params, Some(answer));
        match result_of(self.watch(&inbox)?) {
            Ok(result) => value_of(result),
            Err(_) if lock(&self.vitals).crashed => Err(Stop::Crashed),
            Err(Stop::Refused(why)) if why.contains("navigated") || why.contains("context") => Err(Stop::Navigated),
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
        self.connection.call(Some(&self.session), method, params)
    }

    /// Waits for an answer for as long as the page shows signs of life.
    fn watch(&self, inbox: &Receiver<Value>) -> Result<Value, Stop> {
        let started = Instant::now();
        let mut last_beat: Option<(u64, f64)> = None;
        while started.elapsed() < EVALUATE_LIMIT {
            if let Some(answer) = self.connection.poll(inbox)? {
                return Ok(answer);
            }
            let busy = self.busy_seconds()?;
            let beats = lock(&self.vitals).beats;
            match last_beat {
                Some((seen, since)) if seen == beats && busy - since > HANG_SECONDS => return Err(self.interrupt()),
                Some((seen, _)) if seen == beats => {}
                _ => last_beat = Some((beats, busy)),
            }
        }
        Err(Stop::TimedOut)
    }

    /// The processor time that the page's thread has used. The browser answers this even while a script runs.
    fn busy_seconds(&self) -> Result<f64, Stop> {
        let (answer, inbox) = channel();
        self.connection.send(Some(&self.session), "Performance.getMetrics", json!({}), Some(answer));
        let answer = self.until(|_| inbox.try_recv().ok())?;
        let mut metrics = answer["result"]["metrics"].as_array().into_iter().flatten();
        Ok(metrics.find(|metric| metric["name"] == "ThreadTime").and_then(|time| time["value"].as_f64()).unwrap_or(0.0))
    }

    fn interrupt(&self) -> Stop {
        self.connection.send(Some(&self.session), "Debugger.pause", json!({}), None);
        self.until(|vitals| vitals.paused_at.take()).map_or_else(|stop| stop, Stop::Hung)
    }

    /// Polls for something that a dead renderer would never send.
    fn until<T>(&self, mut ready: impl FnMut(&mut Vitals) -> Option<T>) -> Result<T, Stop> {
        let started = Instant::now();
        while started.elapsed() < CALL_LIMIT {
            std::thread::sleep(Duration::from_millis(2));
            self.connection.unless_cancelled()?;
            let mut vitals = lock(&self.vitals);
            if vitals.crashed {
                return Err(Stop::Crashed);
            } else if vitals.out_of_memory {
                return Err(Stop::OutOfMemory(vitals.paused_at.clone().unwrap_or_default()));
            } else if !self.connection.is_open() {
                return Err(Stop::Closed);
            } else if let Some(value) = ready(&mut vitals) {
                return Ok(value);
            }
        }
        Err(Stop::TimedOut)
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        self.connection.unsubscribe(&self.session);
        self.connection.send(None, "Target.disposeBrowserContext", json!({ "browserContextId": self.context }), None);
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

/// Handles a page's events until it is dropped.
fn attend(events: &Receiver<Value>, connection: &Connection, site: &dyn Site, vitals: &Mutex<Vitals>) {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let from_one = |value: &Value| value.as_u64().unwrap_or(0) as u32 + 1;
    let mut script_urls = HashMap::new();
    for event in events {
        let (session, params) = (event["sessionId"].as_str(), &event["params"]);
        match event["method"].as_str().unwrap_or_default() {
            "Fetch.requestPaused" => {
                let (method, reply) = site.answer(&text(&params["request"]["url"])).command(&params["requestId"]);
                connection.send(session, method, reply, None);
            }
            "Page.javascriptDialogOpening" => {
                connection.send(session, "Page.handleJavaScriptDialog", json!({ "accept": true }), None);
            }
            "Runtime.bindingCalled" => lock(vitals).beats += 1,
            "Inspector.targetCrashed" => lock(vitals).crashed = true,
            "Debugger.scriptParsed" if params["url"] != "" => {
                script_urls.insert(text(&params["scriptId"]), text(&params["url"]));
            }
            "Debugger.paused" => {
                let places = params["callFrames"].as_array().into_iter().flatten().map(|frame| &frame["location"]);
                let frames = places.filter_map(|place| {
                    let url = script_urls.get(&text(&place["scriptId"]))?.clone();
                    let line = from_one(&place["lineNumber"]);
                    Some(Frame { url, line, column: from_one(&place["columnNumber"]) })
                });
                let mut vitals = lock(vitals);
                vitals.paused_at = Some(frames.collect());
                // With a debugger attached, V8 pauses where it would otherwise have died.
                vitals.out_of_memory |= params["reason"] == "OOM";
            }
            _ => {}
        }
    }
}
