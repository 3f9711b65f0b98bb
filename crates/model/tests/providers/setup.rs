use crate::server::{Answer, Server};
use crate::*;
use std::fs;

fn entry(provider: &str, base_url: &str, api_key: &str) -> Entry {
    Entry { provider: provider.into(), model: "m".into(), base_url: base_url.into(), api_key: api_key.into() }
}

fn setup(home: &Path) -> Setup<'_> {
    Setup::with_variables(home, &|_| None)
}

#[test]
fn a_saved_model_is_used_and_described_without_its_key_and_the_rest_of_the_file_is_kept() {
    let (home, server) = (tempfile::tempdir().unwrap(), Server::start([Answer::text("OK")]));
    let (setup, file) = (setup(home.path()), home.path().join("models.json"));
    assert_eq!((setup.describe(None).main, setup.describe(None).problem), (None, None));
    fs::write(&file, r#"{"reasoning": {"model": "ollama:r"}}"#).unwrap();
    setup.save(&entry("openai", &format!("{}?token=hidden", server.url), KEY)).unwrap();

    let description = setup.describe(None);
    let main =
        Connection { provider: "openai", model: "m".into(), base_url: format!("{}/", server.url), has_key: true };
    assert!(![KEY, "hidden"].iter().any(|secret| json!(description).to_string().contains(secret)));
    assert_eq!((description.main, &*description.reasoning.unwrap().model), (Some(main), "r"));
    assert_eq!(setup.describe(Some("ollama:x")).overridden_by.unwrap(), "--model");
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::PermissionsExt::mode(&file.metadata().unwrap().permissions()) & 0o777, 0o600);

    models(None, home.path(), &[]).unwrap().unwrap().main.complete(&request()).unwrap();
    assert!(server.seen()[0].head.contains(KEY));
    setup.forget().unwrap();
    assert!(setup.describe(None).main.is_none() && !fs::read_to_string(file).unwrap().contains(KEY));
}

#[test]
fn a_key_that_is_stored_or_in_the_environment_never_goes_to_a_new_address() {
    let [old, new] = [(); 2].map(|()| Server::start([Answer::text("OK")]));
    let [stored, empty] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    setup(stored.path()).save(&entry("openai", &old.url, KEY)).unwrap();
    let old_url = old.url.clone();
    let variables = move |name: &str| match name {
        "OPENAI_BASE_URL" => Some(old_url.clone()),
        "OPENAI_API_KEY" => Some(KEY.into()),
        _ => None,
    };
    for setup in [setup(stored.path()), Setup::with_variables(empty.path(), &variables)] {
        setup.test(&entry("openai", &format!("{}/", old.url), "")).unwrap();
        setup.test(&entry("openai", &new.url, "")).unwrap();
        setup.save(&entry("openai", &new.url, "")).unwrap();
        assert!(!setup.describe(None).main.unwrap().has_key);
    }
    let carried = |server: &Server| Vec::from_iter(server.seen().iter().map(|seen| seen.head.contains(KEY)));
    assert_eq!((carried(&old), carried(&new)), (vec![true; 2], vec![false; 2]));
}

#[test]
fn a_trial_is_one_small_call_that_saves_nothing() {
    let (home, server) = (tempfile::tempdir().unwrap(), Server::start([Answer::error(503, &format!("No {KEY}"))]));
    let error = setup(home.path()).test(&entry("openai", &server.url, KEY)).unwrap_err();
    assert!(error.to_string().ends_with("503: No [key]"), "{error}");
    assert_eq!((server.seen().len(), &server.seen()[0].body["max_tokens"]), (1, &json!(256)));
    assert_eq!(fs::read_dir(&home).unwrap().count(), 0);
}

#[test]
fn a_bad_entry_or_a_file_that_cannot_be_read_changes_nothing() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("models.json");
    for (text, entry, cause) in [
        ("{}", entry("acme", "", KEY), "no provider `acme`"),
        ("{}", entry("anthropic", "", ""), "needs a key"),
        ("{}", entry("openai", "nowhere", KEY), "not an http"),
        ("{", entry("ollama", "", ""), "line 1"),
        (r#"{"version": 2, "more": 1}"#, entry("ollama", "", ""), "newer opengame"),
    ] {
        fs::write(&file, text).unwrap();
        let result = setup(home.path()).save(&entry);
        assert!(matches!(&result, Err(ModelError::Configuration(message)) if message.contains(cause)), "{result:?}");
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}

#[test]
fn the_file_is_read_as_editors_save_it() {
    let home = tempfile::tempdir().unwrap();
    let text = "\u{feff}{\"main\": {\"model\": \"ollama:m\"}}\r\n\r\n";
    for bytes in [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        fs::write(home.path().join("models.json"), bytes).unwrap();
        assert_eq!(models(None, home.path(), &[]).unwrap().unwrap().main.name(), "ollama:m");
    }
}

#[test]
fn googles_openai_compatible_address_is_spoken_to_in_geminis_own_protocol() {
    let home = tempfile::tempdir().unwrap();
    let own = "https://generativelanguage.googleapis.com/v1beta/";
    setup(home.path()).save(&entry("openai", &format!("{own}openai/"), KEY)).unwrap();
    let main = setup(home.path()).describe(None).main.unwrap();
    assert_eq!((main.provider, &*main.base_url), ("gemini", own));
}

#[test]
fn saving_keeps_the_users_comments() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("models.json");
    fs::write(&file, "// For school\n{\"main\": {\"model\": \"ollama:old\"}}").unwrap();
    setup(home.path()).save(&entry("ollama", "", "")).unwrap();
    let saved = fs::read_to_string(file).unwrap();
    assert!(saved.starts_with("// For school\n") && !saved.contains("ollama:old"), "{saved}");
}
