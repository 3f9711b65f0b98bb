//! `opengame mcp`, driven by the official SDK's client.

use crate::scripted::{LEVEL, PROMPT, SCENARIOS, design};
use crate::support::Desk;
use rmcp::model::{CallToolRequestParams, ClientRequest, ProgressNotificationParam, Request};
use rmcp::service::{NotificationContext, PeerRequestOptions, RunningService};
use rmcp::transport::TokioChildProcess;
use rmcp::{ClientHandler, RoleClient, ServiceExt};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::time::Duration;

/// Keeps the messages of progress.
#[derive(Default)]
struct Listener(Mutex<Vec<String>>);

impl ClientHandler for Listener {
    async fn on_progress(&self, progress: ProgressNotificationParam, _: NotificationContext<RoleClient>) {
        self.0.lock().unwrap().extend(progress.message);
    }
}

struct Agent {
    client: RunningService<RoleClient, Listener>,
    called: BTreeSet<String>,
}

struct Answer {
    text: String,
    /// Each one's type, and the start of its base64.
    images: Vec<(String, String)>,
    is_error: bool,
}

impl Answer {
    #[track_caller]
    fn says(self, text: &str) -> Self {
        assert!(!self.is_error && self.text.contains(text), "{text} in {}", self.text);
        self
    }

    #[track_caller]
    fn refuses(self, cause: &str) -> Self {
        assert!(self.is_error && self.text.contains(cause), "{cause} in {}", self.text);
        self
    }
}

/// The desk's command, without its `--json`.
fn server(desk: &Desk) -> Command {
    let template = desk.command(&[]);
    let mut command = Command::new(template.get_program());
    for (name, value) in template.get_envs() {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    command.current_dir(desk.path("")).args(["mcp", "--workspace", "games"]);
    command
}

/// A call about the game `lamp`, unless the arguments name another.
fn request(tool: &str, mut arguments: Value) -> CallToolRequestParams {
    arguments.as_object_mut().unwrap().entry("game").or_insert("lamp".into());
    CallToolRequestParams::new(tool.to_owned()).with_arguments(serde_json::from_value(arguments).unwrap())
}

fn whole(path: &str, content: impl ToString) -> Value {
    json!({"path": path, "content": content.to_string()})
}

fn edit(path: &str, old: &str, new: &str) -> Value {
    json!({"path": path, "old": old, "new": new})
}

impl Agent {
    async fn connect(desk: &Desk) -> Self {
        let transport = TokioChildProcess::new(tokio::process::Command::from(server(desk))).unwrap();
        Self { client: Listener::default().serve(transport).await.unwrap(), called: BTreeSet::new() }
    }

    /// With the lamp's design accepted.
    async fn designed(desk: &Desk) -> Self {
        let mut agent = Self::connect(desk).await;
        agent.call("start_game", json!({"idea": PROMPT, "family": "blank"})).await.says("type Design");
        agent.write([whole("game.json", design())]).await.says("is accepted");
        agent
    }

    async fn call(&mut self, tool: &str, arguments: Value) -> Answer {
        self.called.insert(tool.into());
        let result = self.client.call_tool(request(tool, arguments)).await.unwrap();
        let images = result.content.iter().filter_map(|part| part.as_image());
        Answer {
            text: result.content.iter().filter_map(|part| Some(&*part.as_text()?.text)).collect(),
            images: images.map(|image| (image.mime_type.clone(), image.data[..4].into())).collect(),
            is_error: result.is_error == Some(true),
        }
    }

    async fn write<const N: usize>(&mut self, files: [Value; N]) -> Answer {
        self.call("write_files", json!({"files": files.to_vec()})).await
    }
}

#[tokio::test]
async fn an_agent_with_only_these_tools_makes_proves_changes_and_exports_a_game() {
    let (png, jpeg) = (("image/png".into(), "iVBO".into()), ("image/jpeg".into(), "/9j/".into()));
    let desk = Desk::new();
    let mut agent = Agent::connect(&desk).await;
    let tools = agent.client.list_all_tools().await.unwrap();
    assert!(json!(tools[0]).to_string().contains("platformer/jump"), "the first tool lists the families");

    agent.call("start_game", json!({"idea": PROMPT, "family": "pinball"})).await.refuses("top_down");
    agent.call("start_game", json!({"idea": PROMPT, "family": "blank/bricks"})).await.says("An example of the format");
    agent.call("playtest", json!({})).await.refuses("not been accepted");
    let faulty = design().to_string().replace("\"cave\"", "\"cavee\"");
    let early = agent.write([whole("game.json", faulty), whole("src/level.ts", LEVEL)]).await;
    assert!(early.refuses("code comes next").text.contains("Did you mean \"cave\"?"));
    let accepted = agent.write([edit("game.json", "cavee", "cave")]).await.says("The code of another game");
    assert_eq!(accepted.images, std::slice::from_ref(&png));
    agent.call("read", json!({"guides": ["api"], "paths": ["src/main.ts"]})).await.says("BaseLevel").says("startGame");

    let mistyped = LEVEL.replace("\"lamp\"", "\"lantern\"");
    agent.write([whole("src/level.ts", mistyped)]).await.says("src/level.ts:13");
    agent.write([edit("src/level.ts", "\"lantern\"", "\"lamp\"")]).await.says("It compiles");
    let untested = agent.call("playtest", json!({})).await;
    assert!(
        untested.text.starts_with("NOT PROVEN") && untested.text.contains("\"light\": untested"),
        "{}",
        untested.text
    );
    agent.write([whole("tests/scenarios.ts", SCENARIOS)]).await.says("It compiles");
    let proven = agent.call("playtest", json!({})).await.says("Staged for lamp");
    assert!(proven.text.starts_with("PROVEN:"), "{}", proven.text);
    assert!(proven.images.len() >= 3 && proven.images.iter().all(|image| *image == jpeg));
    assert!(agent.client.service().0.lock().unwrap().len() > 5, "it told of its progress");

    let steps = json!({"steps": "Enter shot Space Space Space wait:120"});
    assert_eq!(agent.call("play_steps", steps).await.says("Screen: won").images, [jpeg.clone(), jpeg]);
    agent.call("play_steps", json!({"steps": "Jump"})).await.refuses("`Jump`");
    assert_eq!(agent.call("make_assets", json!({"remake": ["lamp"]})).await.says("each asset").images, [png]);

    // A new server knows all that it needs from the folder.
    agent.call("change_game", json!({"request": "Make it two taps"})).await.says("Make it two taps");
    let mut agent = Agent { called: agent.called, ..Agent::connect(&desk).await };
    let mut changed = design();
    changed["tuning"]["taps"] = json!(2);
    agent.write([whole("game.json", &changed)]).await.says("no requirement quotes: \"Make it two taps\"");
    changed["requirements"][0]["text"] = json!("Two taps light it.");
    changed["requirements"][0]["quote"] = json!("Make it two taps");
    agent.write([whole("game.json", &changed), edit("src/level.ts", "640", "600")]).await.says("It compiles");
    let origin = serde_json::from_str::<Value>(&desk.read("games/lamp/game.json")).unwrap()["origin"].take();
    assert_eq!(origin["changes"], json!(["Make it two taps"]));
    assert_eq!(origin["retired"], json!([design()["requirements"][0]]));

    let listed = agent.call("go_back", json!({})).await.says("1: The design").text;
    let before = listed.lines().find_map(|line| line.strip_suffix(": Before: Make it two taps")).unwrap();
    agent.call("go_back", json!({"checkpoint": before.parse::<u32>().unwrap()})).await.says("Went back");
    assert_eq!(desk.read("games/lamp/src/level.ts"), LEVEL);
    agent.call("check", json!({})).await.says("It compiles");
    agent.call("export", json!({"format": "zip"})).await.says("game.zip");
    assert!(std::fs::read(desk.path("games/lamp/dist/game.zip")).unwrap().starts_with(b"PK"));

    agent.call("playtest", json!({"screenshots": 0})).await.says("`learn` can keep");
    agent.call("learn", json!({})).await.says("template.json").says("record_fix [");
    agent.call("learn", json!({"calls": []})).await.says("Kept: nothing");
    agent.call("learn", json!({})).await.says("nothing new to teach");

    assert_eq!(agent.called, tools.iter().map(|tool| tool.name.to_string()).collect(), "every tool was driven");
    let ran = desk.run(&["playtest", "games/lamp"]);
    assert_eq!((ran.status, ran.each("requirements", "status")), (0, vec!["proven".into(), "untested".into()]));
}

#[tokio::test]
async fn what_an_agent_teaches_in_one_game_serves_it_in_the_next() {
    let desk = Desk::new();
    let mut agent = Agent::designed(&desk).await;
    let as_text = "([\"3\", \"1000\"].map(Number).sort()[0] ?? 0)";
    let faulty = whole("src/level.ts", LEVEL.replace("this.tuning.taps", as_text));
    agent.write([faulty, whole("tests/scenarios.ts", SCENARIOS)]).await;
    agent.call("playtest", json!({})).await.says("NOT PROVEN");
    agent.write([edit("src/level.ts", ".sort()", ".sort((a, b) => a - b)")]).await;
    agent.call("playtest", json!({})).await.says("`learn` can keep");

    agent.call("learn", json!({})).await.says("Fault 1");
    let call = |name: &str, arguments: Value| json!({"name": name, "arguments": arguments});
    let cause = "Numbers were sorted as text.";
    let fix = json!({"fault": "1", "id": "text-sort", "cause": cause, "fix": "Compare them.", "keywords": ".sort()"});
    let template = json!({
        "family": "blank", "starter": "gauge", "about": "Taps fill a gauge.", "cues": "tapping|clicker",
        "prompt": "A tapping game", "roles": {"lamp": "hero"}
    });
    let first = [call("write_file", whole("template.json", template)), call("write_file", whole("src/a.ts", "a("))];
    agent.call("learn", json!({"calls": first})).await.says("Refused: the template");
    let second = [call("record_fix", fix), call("write_file", whole("src/a.ts", ""))];
    agent.call("learn", json!({"calls": second})).await.says("fixes/text-sort").says("starters/blank.gauge");
    assert!(!desk.path("games/lamp/src/a.ts").exists());

    let tools = agent.client.list_all_tools().await.unwrap();
    assert!(json!(tools[0]).to_string().contains("blank/gauge: Taps fill a gauge."));
    let start = json!({"game": "owl", "idea": "Wake an owl", "family": "blank/gauge"});
    agent.call("start_game", start).await.says("call `copy_example`");
    let light =
        json!({"id": "light", "text": "Taps wake it.", "quote": "Wake an owl", "weight": 3, "kind": "behaviour"});
    let look = json!({"id": "lamp", "text": "There is an owl.", "quote": "an owl", "weight": 1, "kind": "look"});
    let changes = json!({"changes": {"title": "Owl", "requirements": [light, look]}});
    agent.call("write_files", json!({"game": "owl", "copy_example": changes})).await.says("is accepted");
    let relapse = edit("src/level.ts", ".sort((a, b) => a - b)", ".sort()");
    agent.call("write_files", json!({"game": "owl", "copy_example": {}, "files": [relapse]})).await.says("It compiles");
    agent.call("playtest", json!({"game": "owl"})).await.says("NOT PROVEN").says(cause);
}

#[tokio::test]
async fn an_agent_stays_inside_the_workspace_and_the_frozen_requirements() {
    let desk = Desk::new();
    let mut agent = Agent::designed(&desk).await;
    desk.write("games/lamp/.env", "secret");
    desk.write("games/notes/todo.md", "mine");
    let outside = desk.path("outside");
    for game in ["../outside", outside.to_str().unwrap()] {
        agent.call("start_game", json!({"game": game, "idea": PROMPT, "family": "blank"})).await.refuses("workspace");
        agent.call("check", json!({"game": game})).await.refuses("not a plain path");
    }
    agent.call("start_game", json!({"game": "notes", "idea": PROMPT, "family": "blank"})).await.refuses("is taken");
    agent.call("export", json!({"game": "notes"})).await.refuses("[\"lamp\"]");
    for path in ["../../outside/a.ts", "src/../../../outside/a.ts", "kit/core/level.ts", "vite.config.js"] {
        agent.write([whole(path, "hijacked")]).await.refuses("Refused");
    }
    for path in [".env", "../notes/todo.md", "src/../../notes/todo.md"] {
        agent.call("read", json!({"paths": [path]})).await.refuses("Refused");
    }
    assert!(!outside.exists() && !desk.path("games/notes/.opengame").exists());

    #[cfg(unix)]
    {
        let (sprites, moved) = (desk.path("games/lamp/assets/sprites"), desk.path("moved"));
        std::fs::rename(&sprites, &moved).unwrap();
        std::os::unix::fs::symlink(&moved, &sprites).unwrap();
        agent.call("make_assets", json!({"remake": ["lamp"]})).await.refuses("is a link");
        std::fs::remove_file(sprites).unwrap();
    }

    let frozen = desk.read("games/lamp/game.json");
    let weaken = || edit("game.json", "Taps light it.", "Anything goes.");
    agent.write([weaken()]).await.refuses("frozen");
    assert_eq!(desk.read("games/lamp/game.json"), frozen);
    // Nor by way of a design that has a fault.
    agent.write([edit("game.json", "\"cave\"", "\"cavee\""), weaken()]).await.says("Did you mean");
    agent.write([edit("game.json", "cavee", "cave")]).await.refuses("frozen");
    agent.write([whole("game.json", design().to_string().replace("Space", "Enter"))]).await.says("Enter belongs");
    agent.write([whole("game.json", design())]).await.says("It compiles");
    assert_eq!(desk.read("games/lamp/game.json"), frozen);

    agent
        .call("check", json!({"games": "lamp"}))
        .await
        .refuses("unknown field `games`")
        .refuses("Did you mean `game`?");
    assert!(agent.client.call_tool(request("shell", json!({}))).await.is_err());
    desk.write("games/lamp/.opengame/guest.json", "{\"format\": 2}");
    agent.write([whole("src/level.ts", LEVEL)]).await.refuses("newer opengame");
}

#[tokio::test]
async fn a_cancelled_playtest_ends_without_a_report_and_frees_the_game() {
    let desk = Desk::new();
    let mut agent = Agent::designed(&desk).await;
    // The bot would search this for as long as it may.
    agent.write([whole("src/level.ts", LEVEL.replace("this.tuning.taps", "1e9"))]).await.says("It compiles");
    let heard = |agent: &Agent| agent.client.service().0.lock().unwrap().len();
    let before = heard(&agent);
    let call = ClientRequest::CallToolRequest(Request::new(request("playtest", json!({}))));
    let running = agent.client.send_cancellable_request(call, PeerRequestOptions::no_options()).await.unwrap();
    for _ in (0..6000).take_while(|_| heard(&agent) < before + 2) {
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    running.cancel(None).await.unwrap();
    agent.call("check", json!({})).await.says("It compiles");
    assert!(!desk.path("games/lamp/.opengame/report.json").exists());
}

#[tokio::test]
async fn a_client_that_closes_the_pipe_in_a_playtest_leaves_the_game_free() {
    let desk = Desk::new();
    let mut agent = Agent::designed(&desk).await;
    agent.write([whole("src/level.ts", LEVEL.replace("this.tuning.taps", "1e9"))]).await.says("It compiles");
    let mut child = server(&desk).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let call = json!({"name": "playtest", "arguments": {"game": "lamp"}, "_meta": {"progressToken": 1}});
    let mut input = child.stdin.take().unwrap();
    input.write_all(session_of("tools/call", call).as_bytes()).unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.filter(|line| line.contains("notifications/progress")).take(2).count(), 2);
    drop(input);
    assert!(child.wait().unwrap().success());
    agent.call("check", json!({})).await.says("It compiles");
}

/// The lines that open a session and make one request.
fn session_of(method: &str, params: Value) -> String {
    let hello =
        json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "a", "version": "1"}});
    let messages = [
        json!({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello}),
        json!({"jsonrpc": "2.0", "method": "notifications/initialized"}),
        json!({"jsonrpc": "2.0", "id": 2, "method": method, "params": params}),
    ];
    messages.map(|it| format!("{it}\n")).concat()
}

#[test]
fn standard_output_holds_only_the_protocol_and_the_server_ends_with_its_input() {
    let desk = Desk::new();
    let mut child = server(&desk).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    // As a shell on Windows would pipe it.
    let session = format!("\u{feff}{}\r\n", session_of("tools/list", json!({})).replace('\n', "\r\n"));
    child.stdin.take().unwrap().write_all(session.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let lines = String::from_utf8(output.stdout).unwrap();
    let answers: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(output.status.success());
    assert_eq!(Vec::from_iter(answers.iter().map(|answer| answer["id"].as_u64())), [Some(1), Some(2)]);
    // Claude Code cuts these at 2 KB.
    let tools = answers[1]["result"]["tools"].as_array().unwrap().iter().map(|tool| &tool["description"]);
    for text in tools.chain([&answers[0]["result"]["instructions"]]) {
        assert!((40..2048).contains(&text.as_str().unwrap().len()), "{text}");
    }
    desk.run(&["mcp"]).assert_refused("--json");
}
