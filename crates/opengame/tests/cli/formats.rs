//! What released versions stored in a game folder. `tests/formats/1/game.md` says how it was made.

mod stores;

use crate::scripted::*;
use crate::support::{Desk, Files, differences, files_in, repository};
use opengame_project::Project;
use opengame_skills::{Taught, Trail};

fn released() -> Files {
    files_in(&repository().join("crates/opengame/tests/formats/1/game"))
}

fn desk_with(game: &Files) -> Desk {
    let desk = Desk::new();
    desk.write_all("game", game);
    desk
}

#[test]
fn a_released_game_has_its_history_its_review_and_its_saved_runs() {
    let desk = desk_with(&released());
    let labels = desk.run(&["history", "game"]).each("checkpoints", "label");
    assert_eq!((labels.len(), &*labels[7]), (11, "Your lamp picture"));
    {
        let project = Project::open(&desk.path("game")).unwrap();
        let trail = Trail::of(&project).unwrap();
        assert!(trail.is_of(&project.sources().unwrap()) && trail.is_proven && trail.repairs.len() == 1);
        assert!(Taught::of(&project).unwrap().repairs.contains(&trail.repairs[0].id()));
    }
    assert_eq!(desk.run(&["playtest", "game"]).each("levels", "found_by"), ["saved_run"]);

    assert_eq!(desk.run(&["undo", "game"]).status, 0);
    assert!(desk.read("game/game.json").contains("\"taps\": 3"));
    let played = desk.run(&["playtest", "game"]);
    played.assert_proven();
    assert_eq!(played.each("requirements", "status"), ["proven", "judged"]);

    let now = files_in(&desk.path("game"));
    let is_kept = |path: &&String| path.starts_with("kit/") || path.ends_with(".png") || path.contains("/checkpoints/");
    let before = released();
    assert_eq!(before.keys().filter(is_kept).find(|path| now.get(*path) != before.get(*path)), None);
}

#[test]
fn a_released_job_is_resumed_with_the_replies_that_it_had() {
    let desk = desk_with(&released());
    let resumed = Script::default().verifies().run(&desk, &["resume", "game"]);
    resumed.assert_proven();
    assert_eq!(resumed.each("retired", "text"), ["Taps light it."]);
}

#[test]
fn a_newer_version_of_any_stored_file_is_refused_with_every_byte_untouched() {
    let game = released();
    let is_superseded =
        |path: &str| path.contains("/jobs/1/") || (path.contains("/checkpoints/") && !path.contains("11"));
    let stored = game.keys().filter(|path| path.contains(".json") && !is_superseded(path));
    let mut count = 0;
    for path in stored {
        let text = String::from_utf8(game[path].clone()).unwrap();
        let fields = ["\"format\":1", "\"format\": 1", "\"version\":1", "\"version\": 1"];
        let newer = match fields.iter().find(|field| text.contains(*field)) {
            Some(field) => text.replacen(field, &field.replace('1', "2"), 1),
            // The first version of these had no number.
            None => text.replacen('{', "{\"format\": 2,", 1),
        };
        let mut before = game.clone();
        before.insert(path.clone(), newer.into());
        let desk = desk_with(&before);
        let model = Script::default().save(&desk).join(" ");
        let with_model = ["edit game Harder", "resume game"].map(|line| format!("{line} {model}"));
        let others = ["undo game", "check game --fix", "playtest game", "assets game", "export game --out game/a.zip"];
        for line in others.into_iter().chain(with_model.iter().map(String::as_str)) {
            let ran = desk.run(&Vec::from_iter(line.split(' ')));
            ran.assert_refused("saved by a newer opengame");
            assert!(ran.stderr.contains(path.rsplit('/').next().unwrap()), "{path}: {}", ran.stderr);
        }
        assert_eq!(differences(&before, &files_in(&desk.path("game"))), [].into(), "{path}");
        count += 1;
    }
    assert_eq!(count, 16);
}

#[test]
fn an_earlier_checkpoint_of_a_newer_version_is_not_brought_back() {
    let desk = desk_with(&released());
    desk.replace("game/.opengame/checkpoints/0009.json", "\"format\": 1", "\"format\": 2");
    drop(Project::open(&desk.path("game")).unwrap());
    let before = files_in(&desk.path("game"));
    desk.run(&["history", "game"]).assert_refused("newer opengame");
    desk.run(&["undo", "game"]).assert_refused("newer opengame");
    Script::default().run(&desk, &["resume", "game"]).assert_refused("newer opengame");
    assert_eq!(differences(&before, &files_in(&desk.path("game"))), [].into());
}
