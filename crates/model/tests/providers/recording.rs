use crate::server::{Answer, Server, call_delta};
use crate::*;
use std::fs;

fn in_phase(phase: &str) -> Request {
    Request { phase: phase.into(), ..request() }
}

#[test]
fn a_run_resumes_after_a_torn_line_without_paying_again() {
    let server = Server::start(["one", "two", "three"].map(Answer::text));
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("run/replies.jsonl");
    let open = || Models::single(model_at(&server.url, "openai:m", &[])).recorded(&path).unwrap();
    let first = open();
    first.reasoning.complete(&in_phase("design")).unwrap();
    first.main.complete(&in_phase("design")).unwrap();
    fs::write(&path, fs::read_to_string(&path).unwrap() + "{\"version\":1,\"pha").unwrap();

    for _ in 0..2 {
        let resumed = open();
        let texts = ["design", "repair", "design"].map(|phase| resumed.main.complete(&in_phase(phase)).unwrap().text);
        assert_eq!((texts, server.seen().len()), (["one", "three", "two"].map(String::from), 3));
    }
    let saved = fs::read_to_string(&path).unwrap();
    assert!(!saved.contains("Make a game") && !saved.contains(KEY));
}

#[test]
fn a_replay_repeats_the_run_and_says_where_it_no_longer_fits() {
    let call = Answer::chat(&[call_delta(0, "a", r#"{"path":"a.ts"}"#)], "tool_calls");
    let server = Server::start([Answer::error(400, "bad"), Answer::error(400, "over the context length"), call]);
    let file = tempfile::NamedTempFile::new().unwrap();
    let recorder = Recorder::open(file.path(), model_at(&server.url, "openai:m", &[])).unwrap();
    let [failed, too_long, reply] = [(); 3].map(|()| recorder.complete(&request()));
    assert!(matches!((failed, &too_long), (Err(ModelError::Failed(_)), Err(ModelError::ContextTooLong(_)))));

    let replay = Replay::open(file.path()).unwrap();
    assert_eq!(replay.complete(&request()), too_long);
    assert_eq!(replay.unplayed(), [("implement".to_owned(), 1)]);
    let misfit = replay.complete(&Request { tools: Vec::new(), ..request() }).unwrap_err().to_string();
    assert!(misfit.ends_with("reply 1 of phase `implement` calls write, which is no longer offered"), "{misfit}");
    assert_eq!(replay.complete(&Request { system: "Reworded.".into(), ..request() }), reply);
    assert!(replay.complete(&request()).unwrap_err().to_string().contains("reply 2 of phase `implement`"));
}

#[test]
fn a_file_that_is_no_recording_is_refused_and_left_alone() {
    let line = r#"{"version":1,"phase":"a","index":0,"reply":{"text":"Hi"}}"#;
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(file.path(), line).unwrap();
    let flag = format!("replay:{}", file.path().display());
    let replay = models(Some(&flag), Path::new("no such folder"), &[]).unwrap().unwrap().main;
    assert_eq!(replay.complete(&in_phase("a")).unwrap().text, "Hi");

    for (second, cause) in [("my notes", "not JSON"), (r#"{"version":2}"#, "version is 2"), (line, "same phase")] {
        let text = format!("{line}\n{second}");
        fs::write(file.path(), &text).unwrap();
        let error = Recorder::open(file.path(), replay.clone()).err().unwrap().to_string();
        assert!(error.contains("line 2") && error.contains(cause), "{error}");
        assert_eq!(fs::read_to_string(file.path()).unwrap(), text);
    }
}

#[test]
fn a_recording_may_have_been_saved_by_an_editor_but_not_be_of_any_size() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let line = r#"{"version":1,"phase":"a","index":0,"reply":{"text":"Hi"}}"#;
    fs::write(file.path(), format!("\u{feff}{line}\r\n\r\n")).unwrap();
    let replay = Arc::new(Replay::open(file.path()).unwrap());
    assert_eq!(replay.complete(&in_phase("a")).unwrap().text, "Hi");
    file.as_file().set_len(65 << 20).unwrap();
    for error in [Replay::open(file.path()).err(), Recorder::open(file.path(), replay).err()] {
        assert!(error.unwrap().to_string().contains("limit of 64 MB"));
    }
}
