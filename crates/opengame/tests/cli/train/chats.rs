use super::rows;
use crate::scripted::{PROMPT, Script};
use crate::support::Desk;
use serde_json::{Value, json};

fn said(phase: &str, message: Value) -> Value {
    json!({"event": "said", "phase": phase, "message": message})
}

fn user(phase: &str, text: &str) -> Value {
    said(phase, json!({"user": {"text": text, "images": []}}))
}

/// A game whose log has a review between its code and a repair.
pub fn write_game(desk: &Desk, name: &str, idea: &str, code: &str, proven: bool) {
    let call = json!({"id": "c1", "name": "write_file", "arguments": {"path": "src/level.ts", "content": code}});
    let tool = json!({"name": "write_file", "description": "Writes a file.", "schema": {"type": "object"}});
    let log = [
        json!({"event": "begin", "format": 1}),
        json!({"event": "system", "phase": "implement", "text": "You write games. ".repeat(200), "tools": [tool]}),
        user("implement", idea),
        said("implement", json!({"assistant": {"calls": [call]}})),
        said("implement", json!({"tool_result": {"call_id": "c1", "text": "Done."}})),
        json!({"event": "system", "phase": "review", "text": "You review.", "tools": []}),
        user("review", "Look."),
        said("review", json!({"assistant": {"text": "Too dark."}})),
        user("repair", "It is too dark."),
        said("repair", json!({"assistant": {"text": "That is meant."}})),
        user("repair", "Unanswered."),
        json!({"event": "end", "proven": proven}),
    ];
    desk.write(&format!("games/{name}/game.json"), json!({"origin": {"prompt": idea}}).to_string());
    desk.write(&format!("games/{name}/.opengame/jobs/1/log.jsonl"), log.map(|line| format!("{line}\n")).concat());
}

fn roles(row: &Value) -> Vec<&str> {
    row["messages"].as_array().unwrap().iter().map(|message| message["role"].as_str().unwrap()).collect()
}

#[test]
fn logs_of_proven_games_become_chats_split_by_game() {
    let desk = Desk::new();
    let benchmark = desk.run(&["bench", "list"]).each("tasks", "prompt");
    write_game(&desk, "a", "A mole digs for pearls", "dig();", true);
    write_game(&desk, "b", "A kite dodges storm clouds", "fly();", true);
    write_game(&desk, "c-copy", "A mole digs for pearls", "dig();", true);
    write_game(&desk, "d-remake", "A kite dodges storm clouds!", "soar();", true);
    for name in ["a", "b"] {
        desk.replace(&format!("games/{name}/game.json"), "{", "// Mine.\r\n{");
    }
    write_game(&desk, "e-failed", "A crab sorts shells", "sort();", false);
    write_game(&desk, "f-leaky", "A bee counts", &format!("key = 'ghp_{}';", "a1".repeat(18)), true);
    write_game(&desk, "g-benchmark", &benchmark[0], "play();", true);
    write_game(&desk, "h-broken", "A yak knits", "knit();", true);
    desk.replace("games/h-broken/.opengame/jobs/1/log.jsonl", "{\"event\":\"said\"", "{event");

    let ran = desk.run(&["train", "logs", "games", "--out", "chats"]);
    let dropped =
        json!({"benchmark overlap": 1, "duplicate": 1, "job not proven": 1, "job unreadable": 1, "secret": 1});
    assert_eq!((ran.status, &ran.json["dropped"]), (0, &dropped));
    assert!(ran.each("findings", "message")[0].contains("log.jsonl, line 3: "));
    let (train, held_out) = (rows(&desk, "chats/train.jsonl"), rows(&desk, "chats/held_out.jsonl"));
    assert_eq!((train.len(), held_out.len()), (1, 2));
    assert!(held_out.iter().all(|row| row["messages"][1]["content"].as_str().unwrap().starts_with("A kite")));

    assert_eq!(roles(&train[0]), ["system", "user", "assistant", "tool", "user", "assistant"]);
    let function = json!({"name": "write_file", "arguments": {"path": "src/level.ts", "content": "dig();"}});
    assert_eq!(train[0]["messages"][2]["tool_calls"], json!([{"type": "function", "id": "c1", "function": function}]));
    assert!(train[0]["tools"].as_array().unwrap().iter().any(|tool| tool["function"]["name"] == "write_file"));
    let as_text = &rows(&desk, "chats/train.text.jsonl")[0];
    assert_eq!(roles(as_text), ["system", "user", "assistant", "user", "assistant"]);
    assert!(as_text["messages"][2]["content"].as_str().unwrap().starts_with("<tool name=\"write_file\">"));
}

#[test]
fn one_model_asks_another_makes_and_nothing_is_paid_for_twice() {
    let desk = Desk::new();
    desk.run(&["train", "synthesize", "--count", "1", "--out", "chats"]).assert_refused("needs a model");
    let prompt = format!("{PROMPT}\n1. Tap three times");
    let reply = |index, text: &str| json!({"version": 1, "phase": "prompt", "index": index, "reply": {"text": text}});
    desk.write("writer.jsonl", format!("{}\n{}\n", reply(0, "Sure!"), reply(1, &prompt)));
    let arguments = ["train", "synthesize", "--count", "1", "--out", "chats", "--writer", "replay:writer.jsonl"];
    let ran = Script::finished().run(&desk, &arguments);
    assert_eq!((ran.status, &ran.json["train"]), (0, &json!(3)), "{}{}", ran.stderr, ran.json);
    assert_eq!(desk.read("chats/prompts/00001.txt"), prompt);
    let chats = rows(&desk, "chats/train.jsonl");
    assert_eq!(chats.iter().map(|row| &row["phase"]).collect::<Vec<_>>(), ["classify", "design", "implement"]);

    desk.write("writer.jsonl", "");
    assert_eq!(Script::default().run(&desk, &arguments).status, 0);
    assert_eq!(rows(&desk, "chats/train.jsonl"), chats);

    // A job that was cut short has no verdict.
    desk.replace("chats/games/00001/.opengame/jobs/1/log.jsonl", "\"proven\":true}\n", "\"pro");
    desk.write("chats/games/00001/.opengame/jobs/2/replies.jsonl", "");
    let torn = desk.run(&["train", "logs", "chats/games", "--out", "again"]);
    assert_eq!(torn.json["dropped"], json!({"job not proven": 1}));
}
