//! The MCP server, over its standard input and output.

use crate::desk::{Desk, Server};
use crate::game::{self, CHECKPOINTS, FOLDER, PROMPT};
use crate::meter::{Cost, measure};
use crate::script::file;
use crate::table::Table;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdout, Stdio};

struct Client {
    server: Server,
    answers: BufReader<ChildStdout>,
    asked: u32,
}

pub fn run(desk: &Desk, table: &mut Table) {
    game::ensure(desk);
    let mut command = desk.opengame("mcp --workspace games");
    let mut server = Server(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
    let mut client = Client { answers: BufReader::new(server.0.stdout.take().unwrap()), server, asked: 0 };
    let about = json!({"name": "speed", "version": "1"});
    let greeting = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": about});
    table.add("MCP: start", client.ask("initialize", greeting).1);
    client.send(json!({"method": "notifications/initialized"}));
    table.repeat(desk, "MCP: list the tools", |_| client.ask("tools/list", json!({})).1);

    let start = json!({"game": "fresh", "idea": PROMPT, "family": "platformer"});
    table.add("MCP: `start_game`", client.call("start_game", start, "type Design"));
    let design = json!({"game": "fresh", "files": [file("game.json", game::design(desk.scale))]});
    table.add("MCP: `write_files`, the design", client.call("write_files", design, "is accepted"));
    let code = json!({"game": "fresh", "files": game::code(desk.scale)});
    table.add("MCP: `write_files`, the code", client.call("write_files", code, "It compiles"));

    let mut repeat = |tool: &str, arguments: Value, expected: &str| {
        table.repeat(desk, &format!("MCP: `{tool}`"), |_| {
            desk.touch(FOLDER);
            client.call(tool, arguments.clone(), expected)
        })
    };
    repeat("read", json!({"guides": ["api"], "paths": ["src/level.ts", "game.json"]}), "BaseLevel");
    repeat("check", json!({}), "It compiles");
    repeat("make_assets", json!({"remake": ["otter"]}), "each asset");
    repeat("export", json!({"format": "zip"}), "game.zip");
    repeat("go_back", json!({"checkpoint": CHECKPOINTS * desk.scale}), "Went back");
    table.repeat(desk, "MCP: `go_back`, the list", |_| client.call("go_back", json!({}), "The design"));

    let (request, design, scenario) = game::change(desk, FOLDER);
    table.add("MCP: `change_game`", client.call("change_game", json!({"request": request}), &request));
    client.call("write_files", json!({"files": [design, scenario]}), "It compiles");
    table.add("MCP: `playtest`", client.call("playtest", json!({}), "PROVEN:"));
    let steps = format!("Enter {}shot", "ArrowLeft:150 Space:150 ".repeat(desk.scale));
    table.add("MCP: `play_steps`", client.call("play_steps", json!({"steps": steps}), "Screen: playing"));
    table.add("MCP: `learn`, the question", client.call("learn", json!({}), "template.json"));
}

impl Client {
    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        self.server.0.stdin.as_mut().unwrap().write_all(format!("{message}\n").as_bytes()).unwrap();
    }

    fn ask(&mut self, method: &str, params: Value) -> (Value, Cost) {
        self.asked += 1;
        let (mut answer, cost) = measure(self.server.0.id(), || {
            self.send(json!({"id": self.asked, "method": method, "params": params}));
            let mut messages = (&mut self.answers).lines().map(|line| serde_json::from_str::<Value>(&line.unwrap()));
            messages.find_map(|message| message.ok().filter(|it| it["id"] == self.asked)).expect(method)
        });
        assert!(answer["error"].is_null(), "{method}: {answer}");
        (answer["result"].take(), cost)
    }

    /// About the desk's game, unless the arguments name another.
    fn call(&mut self, tool: &str, mut arguments: Value, expected: &str) -> Cost {
        arguments.as_object_mut().unwrap().entry("game").or_insert("quest".into());
        let (result, cost) = self.ask("tools/call", json!({"name": tool, "arguments": arguments}));
        let text: String = result["content"].as_array().unwrap().iter().filter_map(|it| it["text"].as_str()).collect();
        let has_failed = result["isError"] == true || text.starts_with("NOT PROVEN");
        assert!(!has_failed && text.contains(expected), "{tool}: {text:.4000}");
        cost
    }
}
