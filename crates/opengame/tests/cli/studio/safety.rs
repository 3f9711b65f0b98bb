//! Who may use the studio, and what they can reach through it.

use super::harness::*;
use opengame_studio::{Server, Settings};
use serde_json::json;

const IDEA_SENT: &[u8] = br#"{"idea": "A quiz"}"#;

#[test]
fn another_origin_a_wrong_host_and_a_missing_token_are_refused() {
    let desk = desk_with_game();
    desk.write("games/stroll/dist/index.html", "<head></head>A game");
    let studio = Studio::start(&desk);
    let page = studio.get("games/stroll")["page"].as_str().unwrap().to_owned();
    let (games_host, game_path) = page.trim_start_matches("http://").split_once('/').unwrap();
    let Studio { host, token, .. } = &studio;
    assert!(host.starts_with("127.0.0.1:") && games_host != host && !page.contains(token.as_str()));

    let (bearer, port) = (format!("Authorization: Bearer {token}"), host.rsplit(':').next().unwrap());
    for (headers, status) in [
        (format!("Host: {host}\r\n{bearer}\r\nOrigin: https://example.test"), 403),
        (format!("Host: {host}\r\n{bearer}\r\nOrigin: http://{games_host}"), 403),
        (format!("Host: {host}\r\n{bearer}\r\nOrigin: null"), 403),
        (format!("Host: example.test:{port}\r\n{bearer}"), 403),
        (format!("Host: {host}"), 401),
        (format!("Host: {host}\r\nAuthorization: Bearer "), 401),
        (format!("Host: {host}\r\n{}", &bearer[..bearer.len() - 1]), 401),
        (format!("Host: {host}\r\nAuthorization: Bearer {}", game_path.split('/').next().unwrap()), 401),
        (format!("Host: {host}\r\nCookie: token={token}"), 401),
    ] {
        for request in
            ["POST /api/games", "GET /api/games", "GET /api/model", "GET /api/jobs?after=0", "POST /api/session"]
        {
            let reply = http(host, request, &headers, IDEA_SENT);
            assert!(reply.status == status && !reply.text.contains(token.as_str()), "{headers}: {}", reply.text);
        }
    }
    assert_eq!(studio.get("games")["games"].as_array().unwrap().len(), 1);

    let front = http(host, "GET /", &format!("Host: {host}"), b"").text;
    assert!(front.contains("frame-ancestors 'none'") && !front.contains("unsafe-") && !front.contains(token.as_str()));
    let of_games = |path: &str, name: &str| {
        http(games_host, &format!("GET /{path}"), &format!("Host: {name}\r\n{bearer}"), b"").status
    };
    assert_eq!(of_games(game_path, games_host), 200);
    assert_eq!(of_games(game_path, "example.test"), 403);
    assert_eq!([of_games("api/games", games_host), of_games("guess/stroll", games_host)], [404; 2]);
    assert_eq!(of_games(&game_path.replace("stroll", "..%2Fgames%2Fstroll"), games_host), 400);
}

#[test]
fn the_link_that_a_browser_is_started_with_works_once() {
    let desk = crate::support::Desk::new();
    let (workspace, home, limits, method) =
        (desk.path("games"), desk.path("home"), Default::default(), Default::default());
    let server =
        Server::start(Settings { workspace, home, port: 0, model: None, limits, method, learns: false }).unwrap();
    let link = server.link_for_one_use().unwrap();
    let (host, ticket) = link.trim_start_matches("http://").split_once("/#token=").unwrap();
    let with_ticket = |request| http(host, request, &format!("Host: {host}\r\nAuthorization: Bearer {ticket}"), b"");
    assert_eq!(with_ticket("GET /api/games").status, 401);
    assert!(server.link().ends_with(with_ticket("POST /api/session").json().as_str().unwrap()));
    User::opens(&link).sees("main", "This page needs its link");
}

#[test]
fn a_games_own_code_can_neither_read_the_token_nor_use_the_studio() {
    let desk = desk_with_game();
    let studio = Studio::start(&desk);
    // This page has none of the policy that a built game has, and is even handed the token.
    let code = r#"<head></head><script type="module">
        const [studio, body] = [location.ancestorOrigins[0], '{"idea": "A quiz"}'];
        const tried = (act) => Promise.resolve().then(act).then(() => "allowed", () => "refused");
        const headers = { Authorization: "Bearer TOKEN", "Content-Type": "application/json" };
        await tried(() => fetch(`${studio}/api/games`, { method: "POST", mode: "no-cors", credentials: "include", body }));
        const outcomes = await Promise.all([
            tried(() => fetch(`${studio}/api/games`, { method: "POST", headers, body })),
            tried(() => fetch(`${studio}/api/model`)),
            tried(() => parent.localStorage.length),
            tried(() => parent.location.href),
            tried(() => (top.location = `${studio}/#moved`)),
            tried(() => open(studio).closed),
        ]);
        const seen = [document.referrer, document.cookie, name, location.href, { ...localStorage }, { ...sessionStorage }];
        parent.postMessage({ outcomes, seen, screen: "<img src=x>", level: {} }, "*");
    </script>"#;
    desk.write("games/stroll/dist/index.html", code.replace("TOKEN", &studio.token));
    let user = User::opens(&studio.link);
    user.clicks("#card-stroll");
    user.until("heard.some((it) => it.outcomes)");
    let report = user.ask("heard.find((it) => it.outcomes)");
    assert_eq!(report["outcomes"], json!(vec!["refused"; 6]));
    assert!(!report["seen"].to_string().contains(&studio.token), "{report}");
    assert_eq!(
        user.ask("[location.hash, document.cookie, find('img[src=x]'), faults]"),
        json!(["#game=stroll", "", null, []])
    );
    assert_eq!(std::fs::read_dir(desk.path("games")).unwrap().count(), 1);
}

#[test]
fn a_path_outside_the_workspace_is_refused() {
    let desk = desk_with_game();
    for path in ["game.json", "src/main.ts"] {
        desk.write(&format!("outside/{path}"), desk.read(&format!("games/stroll/{path}")));
    }
    desk.write("outside/private.png", "private");
    let studio = Studio::start(&desk);
    let mut names = vec!["..%2Foutside".to_owned(), "%2E".into(), "stroll%2F..%2F..%2Foutside".into()];
    names.push(desk.path("outside").to_str().unwrap().bytes().map(|byte| format!("%{byte:02X}")).collect());
    #[cfg(unix)]
    for link in ["games/linked", "games/stroll/linked"] {
        std::os::unix::fs::symlink(desk.path("outside"), desk.path(link)).unwrap();
        names.push("linked".into());
    }
    for name in names {
        for request in ["GET ", "GET /file?path=private.png", "POST /prove", "POST /export?path=game.zip"] {
            studio.send(&request.replacen(' ', &format!(" games/{name}"), 1), "").assert_refused("the workspace");
        }
    }
    for path in ["../../outside/private.png", "linked/private.png", "game.json", "/private.png"] {
        studio.send(&format!("GET games/stroll/file?path={path}"), "").assert_refused("not a picture or a sound");
        studio.send(&format!("PUT games/stroll/asset?path=../{path}"), "mine").assert_refused("not one of the game's");
    }
    assert_eq!(studio.get("games")["games"].as_array().unwrap().len(), 1);
    assert_eq!(std::fs::read_dir(desk.path("outside")).unwrap().count(), 3);
    assert_eq!(desk.read("outside/private.png"), "private");
}

#[test]
fn a_key_never_comes_back_and_follows_no_new_address() {
    const KEY: &str = "sk-stays-on-the-server";
    let (desk, model, other) = (desk_with_game(), Model::start(), Model::start());
    let studio = Studio::start(&desk);
    let entry = |url: &str, key: &str| {
        json!({"provider": "openai", "model": "any", "base_url": url, "api_key": key}).to_string()
    };
    let echo = json!({"error": {"message": format!("Incorrect API key provided: {KEY}")}}).to_string();
    (0..2).for_each(|_| model.will_answer(401, &echo));
    other.will_say("OK");
    let mut replies = vec![
        studio.send("PUT model", entry(&model.url, KEY)),
        studio.send("GET model", ""),
        studio.send("POST model/test", entry(&model.url, "")),
        studio.send("POST model/test", entry(&other.url, "")),
        studio.send("POST games", IDEA_SENT),
    ];
    let job = || studio.get("jobs?after=0")["jobs"]["quiz"].take();
    eventually(|| job()["is_running"] == false, || job().to_string());
    replies.extend(["GET jobs?after=0", "GET games", "GET games/quiz"].map(|request| studio.send(request, "")));

    assert_eq!(replies[1].json()["main"]["has_key"], true);
    replies[2].assert_refused("Incorrect API key");
    assert!(job()["failure"].as_str().unwrap().contains("Incorrect API key"), "{}", job());
    assert!(replies.iter().all(|reply| !reply.text.contains(KEY)));
    assert!(model.asked.lock().unwrap()[0].contains(KEY) && !other.asked.lock().unwrap()[0].contains(KEY));
    studio.send("DELETE model", "").json();
    assert!(!desk.read("home/models.json").contains(KEY));
}
