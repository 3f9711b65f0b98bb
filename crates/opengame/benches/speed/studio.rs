//! The studio, through the requests that its page makes.

use crate::desk::{Desk, Server};
use crate::game::{self, FOLDER, PROMPT};
use crate::meter::{Cost, measure};
use crate::script::MODEL;
use crate::table::Table;
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::net::TcpStream;

const GAME: &str = "/games/quest";
const GAMES_IN_THE_GALLERY: usize = 3;

struct Studio {
    server: Server,
    host: String,
    token: String,
}

pub fn run(desk: &Desk, table: &mut Table) {
    game::ensure(desk);
    (1..GAMES_IN_THE_GALLERY * desk.scale).for_each(|at| desk.copy(FOLDER, &format!("games/copy{at}")));
    let (server, link, starting) = desk.serve(&format!("studio games --no-learn {MODEL}"));
    let (host, token) = link.trim_start_matches("http://").split_once("/#token=").unwrap();
    let studio = Studio { server, host: host.into(), token: token.into() };
    table.add("Studio: start", starting);
    table.repeat(desk, "Studio: gallery", |_| studio.timed("GET /games"));
    table.repeat(desk, "Studio: open a game", |_| studio.timed(&format!("GET {GAME}")));
    table.repeat(desk, "Studio: export", |_| studio.timed(&format!("POST {GAME}/export?path=game.zip")));

    let act = |action: &str, body: Value| studio.job(&format!("POST {GAME}/{action}"), body.to_string().as_bytes());
    table.add("Studio: tune and prove", act("tuning", json!([{"name": "shimmer", "value": 2}])));
    let mut map = game::design(desk.scale)["levels"][0]["map"].take();
    map[0] = map[0].as_str().unwrap().replacen('.', "=", 1).into();
    table.add("Studio: paint and prove", act("map", json!({"level": "level0", "map": map})));
    let picture = std::fs::read(desk.path(&format!("{FOLDER}/assets/sprites/otter.png"))).unwrap();
    let dropping = format!("PUT {GAME}/asset?path=sprites/flag.png");
    table.add("Studio: drop a picture and prove", studio.job(&dropping, &picture));
    table.add("Studio: go back and prove", act("back", json!({"to": game::CHECKPOINTS * desk.scale})));
    table.add("Studio: edit", act("edit", json!({"request": game::record_edit(desk)})));
    game::record_repair(desk);
    table.add("Studio: repair", act("repair", json!({})));
    game::cut_edit_short(desk, |request| {
        studio.finish(&format!("POST {GAME}/edit"), json!({"request": request}).to_string().as_bytes());
    });
    table.add("Studio: resume", act("resume", json!({})));
    game::record_making(desk);
    table.add("Studio: make", studio.job("POST /games", json!({"idea": PROMPT}).to_string().as_bytes()));
}

impl Studio {
    /// HTTP/1.0, so that the body is all that follows the head.
    fn ask(&self, request: &str, body: &[u8]) -> Vec<u8> {
        let (Self { host, token, .. }, (method, path)) = (self, request.split_once(' ').unwrap());
        let head = format!(
            "{method} /api{path} HTTP/1.0\r\nHost: {host}\r\nAuthorization: Bearer {token}\r\n\
             Content-Type: application/json\r\nContent-Length: {}\r\n\r\n",
            body.len()
        );
        let (mut socket, mut answer) = (TcpStream::connect(host).unwrap(), Vec::new());
        socket.write_all(&[head.as_bytes(), body].concat()).unwrap();
        socket.read_to_end(&mut answer).unwrap();
        assert!(answer.starts_with(b"HTTP/1.0 200"), "{request}: {}", String::from_utf8_lossy(&answer));
        answer.split_off(answer.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4)
    }

    fn get(&self, path: &str) -> Value {
        serde_json::from_slice(&self.ask(&format!("GET {path}"), b"")).unwrap()
    }

    fn timed(&self, request: &str) -> Cost {
        measure(self.server.0.id(), || self.ask(request, b"")).1
    }

    /// Gives the game's name, and why the job fell short.
    fn finish(&self, request: &str, body: &[u8]) -> (String, Value) {
        let answer: Value = serde_json::from_slice(&self.ask(request, body)).unwrap();
        let (name, mut board) = (answer["name"].as_str().unwrap_or("quest").to_owned(), self.get("/jobs?after=0"));
        while board["jobs"][&name]["is_running"] == true {
            board = self.get(&format!("/jobs?after={}", board["revision"]));
        }
        let failure = board["jobs"][&name]["failure"].take();
        (name, failure)
    }

    /// From the request until its job has ended, with a game that was won.
    fn job(&self, request: &str, body: &[u8]) -> Cost {
        let ((name, failure), cost) = measure(self.server.0.id(), || self.finish(request, body));
        assert!(failure.is_null(), "{request}: {failure}");
        // A change without a model leaves the look unjudged.
        let game = self.get(&format!("/games/{name}"));
        let is_won = game["report"]["levels"].as_array().unwrap().iter().all(|level| level["won"] == true);
        assert!(
            is_won && (game["verdict"] == "proven" || game["verdict"] == "partly"),
            "{request}: {}",
            game["report"]
        );
        cost
    }
}
