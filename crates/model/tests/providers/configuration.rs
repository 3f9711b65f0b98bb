use crate::server::{Answer, Server};
use crate::*;

fn home_with(file: impl ToString) -> tempfile::TempDir {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("models.json"), file.to_string()).unwrap();
    home
}

/// The models' names or the error, for variables written as `A=1 B=2`.
fn outcome(flag: &str, variables: &str, file: &str) -> String {
    let variables: Vec<_> = variables.split(' ').filter_map(|pair| pair.split_once('=')).collect();
    match models(Some(flag).filter(|flag| !flag.is_empty()), home_with(file).path(), &variables) {
        Ok(Some(models)) => format!("{} {}", models.main.name(), models.reasoning.name()),
        Ok(None) => "none".into(),
        Err(ModelError::Configuration(message)) => message,
        Err(other) => panic!("{other}"),
    }
}

#[test]
fn the_flag_beats_the_environment_which_beats_the_file() {
    let file = r#"{"main": {"model": "ollama:f"}}"#;
    for (flag, variables, file, expected) in [
        ("", "OPENAI_API_KEY= OLLAMA_HOST=box GOOGLE_API_KEY=k", "{}", "none"),
        ("", "", file, "ollama:f ollama:f"),
        ("", "OPENAI_API_KEY=k", file, "ollama:f ollama:f"),
        ("", "OPENAI_API_KEY=k OPENAI_MODEL=e", file, "openai:e openai:e"),
        ("g", "OPENAI_API_KEY=k OPENAI_MODEL=e", file, "openai:g openai:g"),
        ("qwen3:8b", "", file, "ollama:qwen3:8b ollama:qwen3:8b"),
        ("claude-x", "OPENAI_API_KEY=k ANTHROPIC_API_KEY=k", "{}", "anthropic:claude-x anthropic:claude-x"),
        ("claude-x", "OPENAI_BASE_URL=http://127.0.0.1:1", "{}", "openai:claude-x openai:claude-x"),
        ("gemini-x", "GOOGLE_API_KEY=k OPENGAME_REASONING_MODEL=r", "{}", "gemini:gemini-x gemini:r"),
        (
            "ollama:m",
            "OPENGAME_REASONING_PROVIDER=tongyi OPENGAME_REASONING_API_KEY=k OPENGAME_REASONING_MODEL=r",
            "{}",
            "ollama:m dashscope:r",
        ),
    ] {
        assert_eq!(outcome(flag, variables, file), expected);
    }
}

#[test]
fn half_a_configuration_is_an_error_that_names_the_rest() {
    for (flag, variables, file, expected) in [
        ("", "OPENAI_API_KEY=k", "{}", "set OPENAI_MODEL"),
        ("", "OPENAI_BASE_URL=http://127.0.0.1:1", "{}", "set OPENAI_MODEL"),
        ("", "OPENAI_MODEL=m", "{}", "set OPENAI_API_KEY"),
        ("", "OPENAI_MODEL=m OPENAI_BASE_URL=localhost:8080", "{}", "not an http"),
        ("", "OPENGAME_REASONING_MODEL=r", "{}", "no main model"),
        ("anthropic:m", "OPENAI_API_KEY=k", "{}", "set ANTHROPIC_API_KEY"),
        ("claude-x", "OPENAI_API_KEY=k", "{}", "no provider is set up"),
        ("ollama:", "", "{}", "has no name"),
        ("ollama:m", "OPENGAME_RETRIES=many", "{}", "OPENGAME_RETRIES"),
        ("ollama:m", "OPENGAME_REASONING_MODEL=r OPENGAME_REASONING_API_KEY=k", "{}", "OPENGAME_REASONING_BASE_URL"),
        ("ollama:m", "OPENGAME_REASONING_MODEL=r OPENGAME_REASONING_PROVIDER=acme", "{}", "no provider `acme`"),
        ("replay:missing.jsonl", "", "{}", "cannot read the recording"),
        ("", "", r#"{"main": {"model": "openai:m", "api_key_env": "MINE"}}"#, "is not set"),
        ("", "", r#"{"main": "sk-secret"}"#, "line 1"),
    ] {
        let message = outcome(flag, variables, file);
        assert!(message.contains(expected) && !message.contains("sk-secret"), "{message}");
    }
}

#[test]
fn a_key_goes_only_to_the_address_that_it_was_set_beside() {
    let (main, other) = (Server::start([Answer::text("Hi")]), Server::start([Answer::text("Hi")]));
    let openai = [("OPENAI_API_KEY", KEY), ("OPENAI_BASE_URL", &main.url)];
    let reasoning = [("OPENGAME_REASONING_MODEL", "r"), ("OPENGAME_REASONING_BASE_URL", &other.url)];
    let both = models(Some("m"), home_with("{}").path(), &[openai, reasoning].concat()).unwrap().unwrap();
    both.main.complete(&request()).unwrap();
    both.reasoning.complete(&request()).unwrap();

    for choice in [
        json!({ "model": "f", "base_url": other.url }),
        json!({ "model": "f", "base_url": other.url, "api_key": "own" }),
    ] {
        let from_file = models(None, home_with(json!({ "main": choice })).path(), &openai).unwrap().unwrap();
        from_file.main.complete(&request()).unwrap();
    }
    assert!(main.seen().len() == 1 && main.seen()[0].head.contains(KEY));
    assert!(other.seen().iter().all(|seen| !seen.head.contains(KEY)));
    assert!(other.seen()[2].head.contains("Bearer own"));
}

#[test]
fn the_file_is_read_as_people_save_it() {
    let typed = "\u{feff}// Mine\r\n{\"main\": {\"model\": \"ollama:f\", /* small */},}\r\n\r\n";
    assert_eq!(outcome("", "", typed), "ollama:f ollama:f");
    let home = home_with("");
    std::fs::write(home.path().join("models.json"), Vec::from_iter(typed.encode_utf16().flat_map(u16::to_le_bytes)))
        .unwrap();
    assert_eq!(models(None, home.path(), &[]).unwrap().unwrap().main.name(), "ollama:f");
    for blank in ["", "// Nothing yet\n"] {
        assert_eq!(outcome("", "", blank), "none");
    }
}

#[test]
fn a_fault_in_the_file_has_its_line_and_a_suggestion_but_never_its_text() {
    for (entry, expected) in [
        (r#""apikey": "sk-secret""#, "line 2; did you mean `api_key`?"),
        (r#""sk-secret": "api_key""#, "line 2; it holds"),
        (r#""api_key": sk-secret"#, "line 2"),
        (r#""api_key": ["sk-secret"]"#, "line 2"),
        (r#""provider": "sk-secret""#, "no provider of that name"),
        (r#""provider": "Antropic""#, "did you mean `anthropic`?"),
        (&" ".repeat(70_000), "limit of 64 KB"),
    ] {
        let message = outcome("", "", &format!("{{\"main\": {{\"model\": \"m\",\n{entry}}}}}"));
        assert!(message.contains(expected) && !message.contains("secret"), "{message}");
    }
    assert!(outcome("", "", r#"{"version": 2, "other": [1,],} // Later"#).contains("newer opengame"));
}

#[cfg(unix)]
#[test]
fn saving_keeps_a_link_and_makes_its_file_private() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (dotfiles, home) = (home_with("{}"), tempfile::tempdir().unwrap());
    let [real, link] = [&dotfiles, &home].map(|dir| dir.path().join("models.json"));
    symlink(&real, &link).unwrap();
    let entry = Entry { model: "openai:m".into(), api_key: KEY.into(), ..Entry::default() };
    Setup::with_variables(home.path(), &|_| None).save(&entry).unwrap();
    assert!(link.is_symlink() && std::fs::read_to_string(&real).unwrap().contains(KEY));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}
