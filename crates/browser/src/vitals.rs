//! A page's events: its requests are answered, and its signs of life and death are noted.

use crate::connection::{Connection, lock};
use crate::{Frame, Site};
use serde_json::{Value, json};
use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::mpsc::Receiver;

#[derive(Default)]
pub struct Vitals {
    pub beats: u64,
    /// What the last beat counted, if anything.
    pub frames: Option<u64>,
    pub died: bool,
    pub paused_at: Option<Vec<Frame>>,
    pub out_of_memory: bool,
}

/// Handles a page's events until it is dropped.
pub fn attend(events: &Receiver<Value>, connection: &Connection, site: &dyn Site, vitals: &Mutex<Vitals>) {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let from_one = |value: &Value| value.as_u64().unwrap_or(0) as u32 + 1;
    let mut script_urls = HashMap::new();
    for event in events {
        let (session, params) = (event["sessionId"].as_str(), &event["params"]);
        match event["method"].as_str().unwrap_or_default() {
            "Fetch.requestPaused" => {
                let (method, reply) = site.answer(&text(&params["request"]["url"])).command(&params["requestId"]);
                connection.send(session, method, reply);
            }
            "Page.javascriptDialogOpening" => {
                connection.send(session, "Page.handleJavaScriptDialog", json!({ "accept": true }));
            }
            "Runtime.bindingCalled" => {
                let mut vitals = lock(vitals);
                (vitals.beats, vitals.frames) = (vitals.beats + 1, text(&params["payload"]).parse().ok());
            }
            "Inspector.targetCrashed" | "Inspector.detached" => lock(vitals).died = true,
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
