use opengame_files::*;
use serde::Deserialize;

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Settings {
    title: String,
    #[serde(default)]
    levels: u32,
}

#[test]
fn text_is_the_same_however_it_was_saved() {
    let utf16 = |order: fn(u16) -> [u8; 2]| "\u{feff}é\r\nb\r\n".encode_utf16().flat_map(order).collect::<Vec<u8>>();
    for bytes in ["é\nb\n".into(), "\u{feff}é\r\nb\r\n".into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(decode(&bytes).unwrap(), "é\nb\n");
    }
    assert!(decode(b"caf\xe9").unwrap_err().to_string().contains("save it as UTF-8"));
}

#[test]
fn a_file_past_the_limit_is_refused_and_one_at_it_is_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(2 << 20).unwrap();
    assert_eq!(read_bytes(file.path(), 2 << 20).unwrap().len(), 2 << 20);
    file.as_file().set_len((2 << 20) + 1).unwrap();
    assert_eq!(read_bytes(file.path(), 2 << 20).unwrap_err().to_string(), "it is larger than the limit of 2 MB");
}

#[test]
fn json_may_have_comments_and_trailing_commas() {
    let settings: Settings = parse_json("// mine\n{\"title\": \"a\", /* few */ \"levels\": 2,}\n\n").unwrap();
    assert_eq!(settings, Settings { title: "a".into(), levels: 2 });
}

#[test]
fn a_misspelt_key_gets_its_line_and_a_suggestion() {
    let json = parse_json::<Settings>("{\"title\": \"a\",\n\n \"levles\": 2\n}").unwrap_err();
    let yaml = parse_yaml::<Settings>("title: a\n\nlevles: 2\n").unwrap_err();
    for message in [json.to_string(), yaml.to_string()] {
        assert!(message.starts_with("line 3: unknown field `levles`"), "{message}");
        assert!(message.ends_with("Did you mean `levels`?") && !message.contains("column"), "{message}");
    }
    assert_eq!(parse_json::<Settings>("{\"music\": 1}").unwrap_err().suggestion, None);
}

#[test]
fn a_wrong_value_is_described_in_no_programming_language() {
    let json = parse_json::<Settings>("{\"title\": \"a\", \"levels\": -1}").unwrap_err();
    for error in [json, parse_yaml::<Settings>("title: a\nlevels: many").unwrap_err()] {
        assert!(error.cause.contains("expected a whole number"), "{error}");
    }
    let empty = parse_yaml::<Settings>("levels: 1\ntitle:\n").unwrap_err();
    assert!(empty.line == 2 && !empty.cause.contains("Option"), "{empty}");
}

#[test]
fn deep_nesting_is_an_error_and_no_crash() {
    let deep = "[".repeat(100_000);
    assert!(parse_json::<serde_json::Value>(&deep).unwrap_err().cause.contains("depth"));
    assert!(parse_yaml::<serde_json::Value>(&deep).is_err());
}

#[test]
fn a_newer_stored_file_is_called_newer_whatever_its_shape() {
    #[derive(Debug, Deserialize)]
    struct Kept {
        count: u32,
    }
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("new folder/kept.json");
    assert!(read_stored::<Kept>(&path, 1).unwrap().is_none());
    write_whole(&path, r#"{"format": 1, "count": 3}"#).unwrap();
    assert_eq!(read_stored::<Kept>(&path, 1).unwrap().unwrap().count, 3);
    write_whole(&path, r#"{"format": 2, "count": []}"#).unwrap();
    assert!(read_stored::<Kept>(&path, 1).unwrap_err().is::<BadInput>());
    write_whole(&path, r#"{"format": 1, "cou"#).unwrap();
    assert!(read_stored::<Kept>(&path, 1).unwrap_err().to_string().ends_with("is damaged"));
}

#[test]
fn names_that_windows_refuses_are_not_portable() {
    for name in ["aux.ts", "Con", "com1.d.ts", "a?.ts", "a.", "a ", ""] {
        assert!(!is_portable_name(name), "{name}");
    }
    assert!(["auxiliary.ts", "combat.ts", "com10", ".gitignore", "猫 café.svg"].into_iter().all(is_portable_name));
}

#[cfg(unix)]
#[test]
fn a_file_keeps_its_permissions_and_a_new_one_gets_the_usual() {
    use std::os::unix::fs::PermissionsExt;
    let dir = tempfile::tempdir().unwrap();
    let [path, usual] = ["file", "usual"].map(|name| dir.path().join(name));
    let mode_of = |path: &std::path::Path| path.metadata().unwrap().permissions().mode() & 0o777;
    std::fs::write(&usual, "").unwrap();
    write_whole(&path, "one").unwrap();
    assert_eq!(mode_of(&path), mode_of(&usual));
    for mode in [0o600, 0o664, 0o755] {
        std::fs::set_permissions(&path, std::fs::Permissions::from_mode(mode)).unwrap();
        write_whole(&path, "two").unwrap();
        assert_eq!(mode_of(&path), mode);
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_only_when_that_is_asked_for() {
    let dir = tempfile::tempdir().unwrap();
    let [link, target] = ["link", "target"].map(|name| dir.path().join(name));
    std::fs::write(&target, "old").unwrap();
    std::os::unix::fs::symlink("target", &link).unwrap();
    write_through_link(&link, "through").unwrap();
    assert!(link.is_symlink());
    write_whole(&link, "instead").unwrap();
    assert_eq!([&link, &target].map(|path| read_text(path, 64).unwrap()), ["instead", "through"]);
}

#[test]
fn a_revision_keeps_each_comment_with_what_it_stood_by() {
    let text = r#"// Mine
{
  "speed": 3, // fast
  "gone": true,
  "levels": [
    {"id": "old"},
    // The best one
    {"id": "cave", "map": [
      "..", // sky
      "ab",
    ]},
  ],
}
"#;
    assert!(has_comments(text) && !has_comments(r#"{"url": "https://a/*b*/"}"#));
    assert_eq!(revise_json(text, &parse_json(text).unwrap()).unwrap(), text);
    let wanted =
        serde_json::json!({"speed": 4.0, "levels": [{"id": "new"}, {"id": "cave", "map": ["o.", "ab", "cd"]}]});
    let revised = revise_json(text, &wanted).unwrap();
    for kept in ["// Mine\n", "\"speed\": 4, // fast", "// The best one\n    {\"id\": \"cave\"", "\"o.\", // sky"] {
        assert!(revised.contains(kept), "{revised}");
    }
    assert_eq!(parse_json::<serde_json::Value>(&revised).unwrap()["levels"], wanted["levels"]);
}

#[test]
fn any_revision_says_just_what_was_wanted() {
    use serde_json::{Value, json};
    fn any(rng: &mut fastrand::Rng, depth: u8) -> Value {
        let (kind, count) = (if depth == 0 { 0 } else { rng.u8(..3 + 3 * u8::from(depth < 4)) }, rng.usize(..4));
        let names = Vec::from_iter((0..count).map(|_| *rng.choice(&["id", "a", "b\"\n", "é"]).unwrap()));
        match kind {
            0 if depth < 4 => Value::from_iter(names.into_iter().map(|name| (name, any(rng, depth + 1)))),
            3..=5 => Value::from_iter(names.into_iter().map(|_| any(rng, depth + 1))),
            _ => rng.choice([json!(null), json!(true), json!(1), json!(-2.5), json!("//\\")]).unwrap(),
        }
    }
    for seed in 0..3000 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let (before, wanted) = (any(rng, 0), any(rng, 0));
        let text = if seed % 2 == 0 { format!("{before:#}").replace('\n', " // c\n") } else { before.to_string() };
        let revised = revise_json(&text, &wanted).unwrap();
        assert_eq!(parse_json(&revised), Ok(wanted), "seed {seed}: {revised}");
    }
}
