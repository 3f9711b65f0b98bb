use crate::support::{Desk, Ran, repository};
use std::io::{Read, Write};

#[test]
fn bad_input_names_its_cause_and_changes_nothing() {
    let desk = Desk::new();
    desk.write("full/notes.txt", "mine");
    desk.write("huge.txt", "jump ".repeat(20_000));
    desk.write("latin1.txt", b"caf\xe9");
    let cases: [(&[&str], &str); 10] = [
        (&["new", " \n", "--out", "game"], "prompt is empty"),
        (&["new", "--prompt-file", "nowhere.txt"], "nowhere.txt"),
        (&["new", "--prompt-file", "huge.txt"], "limit of 64 KB"),
        (&["new", "--prompt-file", "latin1.txt"], "UTF-8"),
        (&["new", "A frog jumps", "--out", "full"], "notes.txt"),
        (&["new", "A frog jumps", "--out", "huge.txt"], "huge.txt"),
        (&["-p", "A frog jumps", "--yolo"], "not empty"),
        (&["new", "A frog jumps", "--seed", "x"], "--seed"),
        (&["check", "full"], "game.json"),
        (&["edit", "full", "Add a boss"], "needs a model"),
    ];
    for (arguments, cause) in cases {
        desk.run(arguments).assert_refused(cause);
    }
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 3);
    assert_eq!(std::fs::read_dir(desk.path("full")).unwrap().count(), 1);
}

#[test]
fn a_misspelt_key_in_the_config_or_a_starter_has_its_line_and_a_suggestion() {
    let desk = Desk::new();
    desk.write("home/models.json", "// Mine\n{\"main\": {\"modle\": \"ollama:m\"}}");
    desk.run(&["new", "A frog jumps", "--out", "game"]).assert_refused("line 2; did you mean `model`?");
    desk.write("home/families/mine/family.json", r#"{"format": 1}"#);
    desk.write("home/families/mine/starters/first/starter.json", "{\r\n\"abuot\": \"\",\r\n}");
    let ran = desk.run(&["new", "A frog jumps", "--out", "game", "--offline"]);
    ran.assert_refused("mine/starters/first/starter.json: line 2: ");
    ran.assert_refused("Did you mean `about`?");
    assert!(!desk.path("game").exists());
}

#[test]
fn files_as_notepad_saves_them_give_the_same_game() {
    let desk = Desk::new();
    let example = |path: &str| std::fs::read_to_string(repository().join("examples/prism-temple").join(path)).unwrap();
    let design = example("game.json");
    desk.write_game("clean", &serde_json::from_str(&design).unwrap(), "export {};", "");
    desk.write_game("mon jeu é", &serde_json::Value::Null, "export {};", "");
    let typed = format!("\u{feff}// Mon jeu\n{},}}\n\n", design.trim_end().strip_suffix('}').unwrap());
    desk.write(
        "mon jeu é/game.json",
        Vec::from_iter(typed.replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes)),
    );
    let [clean, saved] = ["clean", "mon jeu é"].map(|game| {
        desk.run(&["check", game]);
        ["generated/game.ts", "GAME_DESIGN.md", "assets/index.ts"].map(|file| desk.read(&format!("{game}/{file}")))
    });
    assert!(clean == saved);
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_without_end_is_refused_without_being_read() {
    let desk = Desk::new();
    let fill = |path: &str| {
        desk.write(path, "");
        // Sparse, so it takes no room; to read it would take a terabyte of memory.
        std::fs::File::options().write(true).open(desk.path(path)).unwrap().set_len(1 << 40).unwrap();
    };
    desk.write_game("game", &serde_json::Value::Null, "", "");
    ["prompt.txt", "replies.jsonl", "game/game.json", "home/models.json"].into_iter().for_each(fill);
    desk.run(&["new", "--prompt-file", "prompt.txt"]).assert_refused("limit of 64 KB");
    desk.run(&["new", "--prompt-file", "/dev/zero"]).assert_refused("limit of 64 KB");
    desk.run(&["new", "A frog", "--model", "replay:replies.jsonl"]).assert_refused("limit of 64 MB");
    desk.run(&["new", "A frog"]).assert_refused("models.json: it is larger than the limit");
    desk.run(&["check", "game"]).assert_refused("limit of 2 MB");
}

#[test]
fn a_missing_browser_is_explained_before_anything_is_written() {
    let desk = Desk::new();
    for arguments in [&["new", "A frog jumps", "--out", "game"][..], &["doctor"]] {
        let ran = Ran::of(desk.command(arguments).env("OPENGAME_BROWSER", desk.path("no-such-browser")));
        assert_eq!(ran.status, 2);
        assert!(ran.each("findings", "message")[0].contains("OPENGAME_BROWSER"), "{}", ran.json);
    }
    assert!(!desk.path("game").exists());
}

#[test]
fn a_refused_key_is_exit_2_is_never_shown_and_makes_no_offline_game() {
    const KEY: &str = "sk-test-1234567890abcdef";
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/v1", server.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in server.incoming().flatten() {
            let body = format!(r#"{{"error": {{"message": "Incorrect API key provided: {KEY}"}}}}"#);
            let _ = stream.read(&mut [0; 1]);
            let _ = write!(
                stream,
                "HTTP/1.1 401 Unauthorized\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{body}",
                body.len()
            );
            let _ = std::io::copy(&mut stream, &mut std::io::sink());
        }
    });
    let desk = Desk::new();
    let variables = [("OPENAI_API_KEY", KEY), ("OPENAI_BASE_URL", &url), ("OPENAI_MODEL", "any")];
    let ran = Ran::of(desk.command(&["new", "A frog jumps", "--out", "game"]).envs(variables));
    ran.assert_refused("refused the key");
    assert!(!format!("{}{}{}", ran.json, ran.stderr, desk.read("game/.opengame/jobs/1/log.jsonl")).contains(KEY));
    assert!(!desk.path("game/game.json").exists());
}
