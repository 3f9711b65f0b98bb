//! Each of the paper's ablations changes what the model is sent, or what is run.

use crate::scripted::*;
use crate::support::Desk;
use opengame_agent::{Agent, Limits, Method};
use opengame_model::{Model, ModelError, Models, Reply, Request};
use opengame_skills::{Library, Protocol};
use serde_json::json;
use std::sync::{Arc, Mutex};

/// It gives these replies in turn, and then refuses.
struct Listener(Mutex<(Vec<Reply>, Vec<Request>)>);

impl Model for Listener {
    fn name(&self) -> String {
        "listener".into()
    }

    fn complete(&self, request: &Request) -> Result<Reply, ModelError> {
        let (replies, heard) = &mut *self.0.lock().unwrap();
        heard.push(request.clone());
        replies.pop().ok_or(ModelError::Configuration("That is all.".into()))
    }
}

fn sent(desk: &Desk, method: Method, replies: &[serde_json::Value], act: impl FnOnce(&Agent)) -> Vec<String> {
    let replies = replies.iter().rev().map(|it| serde_json::from_value(it.clone()).unwrap()).collect();
    let model = Arc::new(Listener(Mutex::new((replies, Vec::new()))));
    let models = Some(Models::single(model.clone()));
    act(&Agent::with_method(&desk.path("home"), models, None, Limits::default(), method).unwrap());
    let heard = &model.0.lock().unwrap().1;
    heard.iter().map(|request| json!(request).to_string()).collect()
}

/// The requests of a new game: to classify, to design, and to implement, as far as `replies` reach.
fn sent_for_a_new_game(method: Method, replies: usize) -> Vec<String> {
    let (desk, mut design) = (Desk::new(), write("game.json", &design().to_string()));
    design["id"] = json!("1");
    let all = [json!({"text": "ui_heavy"}), json!({"calls": [design]})];
    sent(&desk, method, &all[..replies], |agent| drop(agent.make(PROMPT, &desk.path("game"), 1, &|_| {})))
}

#[test]
fn classification_and_the_library_change_the_first_request() {
    let full = Method::default();
    let offered = |method| {
        let request = sent_for_a_new_game(method, 0).remove(0);
        ["by physics", "blank", "platformer", "grid_logic", "/bricks"].map(|it| request.contains(it))
    };
    assert_eq!(offered(full), [true; 5]);
    assert_eq!(offered(Method { physics_first: false, ..full }), [false, true, true, true, false]);
    assert_eq!(offered(Method { library: Library::Two, ..full }), [true, true, true, false, false]);
    assert_eq!(offered(Method { library: Library::None, ..full }), [true, true, false, false, false]);
}

#[test]
fn hooks_and_layered_reading_change_the_request_for_code() {
    let full = Method::default();
    let shown = |method| {
        let request = sent_for_a_new_game(method, 2).remove(2);
        ["class BaseLevel", "# Guide: core", "The code of another game", "from scratch", "Level extends BaseLevel {}"]
            .map(|it| request.contains(it))
    };
    assert_eq!(shown(full), [true, true, true, false, false]);
    assert_eq!(shown(Method { hooks: false, ..full }), [true, true, false, true, true]);
    assert_eq!(shown(Method { layered_reading: false, ..full }), [false; 5]);
}

#[test]
fn the_protocol_decides_whether_known_fixes_are_told_or_applied() {
    let told = |protocol| {
        let desk = Desk::new();
        crate::skills::debugging::plant(&desk, "marks");
        desk.run(&["check", "marks"]);
        desk.write("home/skills/rules/sorted-as-text.yml", crate::skills::debugging::RULE);
        let fix = "format: 1\nsignatures: [scenario-failed]\nkeywords: [sort]\ncause: Sorted as text.\nfix: Compare.\n";
        desk.write("home/skills/fixes/sorted-as-text.yml", fix);
        let method = Method { protocol, ..Method::default() };
        let requests = sent(&desk, method, &[], |agent| drop(agent.repair(&desk.path("marks"), &|_| {})));
        requests.first().map(|request| request.contains("Sorted as text."))
    };
    assert_eq!(
        [Protocol::Checklist, Protocol::AfterExecution, Protocol::Full].map(told),
        [Some(false), Some(true), None]
    );
}
