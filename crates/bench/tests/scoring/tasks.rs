use opengame_bench::{Split, built_in_tasks, load_tasks};
use std::collections::HashSet;

const FILE: &str = "version: 1\ntasks:\n  - id: one\n    prompt: Un jeu d'été\n    requirements:\n      It moves: 2\n";

fn load(bytes: impl AsRef<[u8]>) -> Result<Vec<opengame_bench::Task>, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    load_tasks(file.path()).map_err(|error| error.to_string())
}

#[test]
fn each_genre_has_thirty_tasks_of_every_length() {
    let tasks = built_in_tasks();
    assert_eq!(tasks.iter().map(|task| &task.id).collect::<HashSet<_>>().len(), 150);
    assert!(tasks.iter().all(|task| task.written_by.as_deref() == Some("model") && task.requirements.len() >= 4));
    for genre in ["platformer", "shooter", "puzzle", "arcade", "strategy"] {
        let tasks: Vec<_> = tasks.iter().filter(|task| task.genre == genre).collect();
        let lengths: Vec<_> = tasks.iter().map(|task| task.prompt.split_whitespace().count()).collect();
        assert_eq!((tasks.len(), tasks.iter().filter(|task| task.split == Split::Dev).count()), (30, 5));
        assert!(lengths.iter().any(|words| *words < 20) && lengths.iter().any(|words| *words > 250), "{genre}");
    }
}

#[test]
fn no_task_is_a_filled_in_copy_of_another() {
    let phrases = |prompt: &str| -> HashSet<String> {
        let words: Vec<_> = prompt.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
        words.windows(3).map(|words| words.join(" ").to_lowercase()).collect()
    };
    let tasks: Vec<_> = built_in_tasks().into_iter().map(|task| (phrases(&task.prompt), task.id)).collect();
    for (index, (ours, id)) in tasks.iter().enumerate() {
        for (theirs, other) in &tasks[..index] {
            let shared = ours.intersection(theirs).count();
            assert!(shared <= 2 || shared * 4 < ours.len().min(theirs.len()), "{id} and {other} share {shared}");
        }
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let utf16: Vec<_> = format!("\u{feff}{FILE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let json = r#"{"version": 1, "tasks": [{"id": "one", "prompt": "Un jeu d'été", "requirements": {"It moves": 2}}]}"#;
    assert_eq!(load(FILE).unwrap()[0].prompt, "Un jeu d'été");
    for saved in [load(utf16), load(format!("\u{feff}{}\r\n\r\n", FILE.replace('\n', "\r\n"))), load(json)] {
        assert_eq!(saved, load(FILE));
    }
}

#[test]
fn json_may_have_comments_trailing_commas_tabs_and_escapes() {
    let file = tempfile::Builder::new().suffix(".JSON").tempfile().unwrap();
    let json = "// Mine.\n{\n\t\"version\": 1, /* Two\nlines. */\n\t\"tasks\": [{\"id\": \"one\", \
                \"prompt\": \"See http://a \\ud83e\\udd8b\", \"requirements\": {\"It moves\": 2,},},],\n}";
    std::fs::write(&file, json).unwrap();
    assert_eq!(load_tasks(file.path()).unwrap()[0].prompt, "See http://a 🦋");
    std::fs::write(&file, json.replace("prompt", "promt")).unwrap();
    assert!(load_tasks(file.path()).unwrap_err().to_string().contains("line 5"));
}

#[test]
fn thousands_of_tasks_may_share_their_requirements() {
    let shared = Vec::from_iter((0..30).map(|number| format!("r{number}: 1"))).join(", ");
    let rest = (1..5000).map(|number| format!("- {{id: t{number}, prompt: Hop, requirements: *all}}\n"));
    let first = format!("version: 1\ntasks:\n- {{id: t0, prompt: Hop, requirements: &all {{{shared}}}}}\n");
    assert_eq!(load(first + &rest.collect::<String>()).unwrap().len(), 5000);
}

#[test]
fn a_malformed_file_is_refused_with_its_line() {
    let twice = format!("{FILE}  - id: one\n    prompt: Again\n    requirements: {{Moves: 1}}\n");
    for (text, line, cause) in [
        (FILE.replace("version: 1", "version: 2\nnovel: true"), 1, "newer opengame"),
        (FILE.replace("id: one", "id: ../one"), 3, "an id is"),
        (FILE.replace("Un jeu d'été", "\" \""), 4, "needs words"),
        (FILE.replace("prompt:", "promt:"), 4, "Did you mean `prompt`?"),
        (FILE.replace("version:", "verison:"), 1, "Did you mean `version`?"),
        (FILE.replace("moves: 2", "moves: 0"), 6, "a weight from 1"),
        (FILE.replace("moves: 2", "moves: heavy"), 6, ""),
        (format!("{FILE}      It moves: 1\n"), 7, "It moves"),
        (twice, 7, "an earlier task"),
    ] {
        let error = load(&text).unwrap_err();
        assert!(error.contains(&format!("line {line}")) && error.contains(cause), "{text}\n{error}");
    }
}
