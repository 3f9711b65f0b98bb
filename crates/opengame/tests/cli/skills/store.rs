use super::debugging::RULE;
use crate::support::Desk;
use serde_json::json;

fn fix(cause: &str) -> String {
    format!(
        "format: 1 # Typed by hand.\nsignatures: [crash]\nkeywords: [splice]\ncause: {cause}\nfix: Copy the list.\n"
    )
}

fn export_of(id: &str, text: &str) -> String {
    format!("format: 1\nskills: {}\n", json!({format!("fixes/{id}"): text}))
}

#[test]
fn the_seed_is_listed_and_an_unchanged_offline_game_teaches_nothing() {
    let desk = Desk::new();
    let listed = desk.run(&["skills", "list"]);
    assert!(listed.each("rules", "id").len() >= 30);
    assert_eq!(
        listed.json["families"],
        json!(
            ["blank", "grid_logic", "platformer", "tower_defense", "top_down", "ui_heavy"]
                .into_iter()
                .collect::<std::collections::BTreeSet<_>>()
        )
    );
    assert!(desk.run(&["skills", "show", "set-tint-fill"]).json["text"].as_str().unwrap().contains("setTintMode"));
    desk.run(&["skills", "forget", "platformer"]).assert_refused("built in");
    desk.run(&["skills", "show", "platfromer"]).assert_refused("Did you mean platformer?");
    desk.run(&["skills", "forget", "../../script"]).assert_refused("no skill is called");

    assert_eq!(desk.run(&["new", "推箱子", "--out", "game"]).json["learned"]["kept"], json!([]));
    let asked = desk.run(&["skills", "learn", "game"]);
    assert_eq!((asked.status, &asked.json["learned"]["kept"]), (0, &json!([])), "{}", asked.json);
    assert_eq!(desk.run(&["skills", "list"]).json, listed.json);
}

#[test]
fn a_damaged_or_newer_entry_is_named_skipped_and_left_alone() {
    let desk = Desk::new();
    let damaged = [
        ("rules/cut.yml", RULE[..120].to_owned()),
        ("rules/newer.yml", RULE.replace("format: 1", "format: 2")),
        ("fixes/empty.yml", String::new()),
        ("families/binary.yml", "\0\0".into()),
        ("starters/blank.sly.yml", "format: 1\nfiles:\n  vite.config.ts: run()\n".into()),
    ];
    damaged.iter().for_each(|(path, text)| desk.write(&format!("home/skills/{path}"), text));
    desk.write("home/skills/fixes/sound.yml", fix("It shrank."));
    desk.write("home/skills/fixes/leaky.yml", fix("See /home/ann/games/a.ts"));
    desk.write(
        "home/skills/tally.jsonl",
        "{\"format\":1,\"name\":\"fixes/sound\",\"game\":\"a\",\"verdict\":\"hit\"}\n{\"form",
    );

    let listed = desk.run(&["skills", "list"]);
    assert_eq!((listed.status, listed.each("fixes", "hits")), (0, vec!["0".into(), "1".into()]));
    let exported = desk.run(&["skills", "export", "--out", "all.yml"]);
    assert_eq!((exported.status, &exported.json["exported"]), (1, &json!(["fixes/sound"])));
    for (path, text) in damaged {
        assert!(listed.each("findings", "message").iter().any(|it| it.contains(path)), "{path}");
        assert_eq!(desk.read(&format!("home/skills/{path}")), text);
    }
    desk.write("notes.yml", "mine");
    desk.run(&["skills", "export", "notes.yml"]).assert_refused("choose another name");
    desk.run(&["skills", "import", "notes.yml"]).assert_refused("not an export");
    desk.write("slip.yml", "format: 1\nskils: {}\n");
    desk.run(&["skills", "import", "slip.yml"]).assert_refused("line 2: unknown field `skils`");
}

#[test]
fn an_export_of_ten_thousand_rules_is_within_the_limits() {
    let (desk, rule) = (Desk::new(), json!(RULE));
    let rules: String = (0..10_000).map(|at| format!("  rules/r{at}: {rule}\n")).collect();
    desk.write("many.yml", format!("format: 1\nskills:\n{rules}"));
    opengame_skills::Export::read(&desk.path("many.yml")).unwrap();
}

#[test]
fn parallel_and_killed_writers_lose_nothing() {
    let desk = Desk::new();
    let many = |writer: usize| {
        let skills: serde_json::Map<_, _> =
            (0..60).map(|at| (format!("fixes/f{writer}-{at}"), json!(fix("It shrank.")))).collect();
        format!("format: 1\nskills: {}\n", json!(skills))
    };
    (0..3).for_each(|writer| desk.write(&format!("{writer}.yml"), many(writer)));
    let start = |writer: usize| {
        desk.command(&["skills", "import", &format!("{writer}.yml")])
            .stdout(std::process::Stdio::null())
            .spawn()
            .unwrap()
    };
    let [mut doomed, second, third] = [0, 1, 2].map(start);
    while !desk.path("home/skills/fixes/f0-0.yml").exists() && doomed.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    doomed.kill().unwrap();
    doomed.wait().unwrap();
    assert!([second, third].iter_mut().all(|writer| writer.wait().unwrap().success()));
    assert_eq!(desk.run(&["skills", "list"]).json["findings"], json!([]));
    assert!(start(0).wait().unwrap().success());
    assert_eq!(desk.run(&["skills", "list"]).each("fixes", "id").len(), 180);

    for (id, text) in [("f0-0", fix("Another cause.")), ("../../escape", fix("It shrank."))] {
        desk.write("clash.yml", export_of(id, &text));
        assert_eq!(desk.run(&["skills", "import", "clash.yml"]).status, 1);
    }
    assert!(desk.read("home/skills/fixes/f0-0.yml").contains("It shrank.") && !desk.path("home/escape.yml").exists());
}
