use opengame_files::BadInput;
use opengame_project::{Kit, Project};
use std::fs;
use tempfile::tempdir;

#[test]
fn a_folder_with_other_files_is_refused_untouched() {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("notes.txt"), "mine").unwrap();
    let error = Project::create(dir.path()).unwrap_err();
    assert!(error.is::<BadInput>() && error.to_string().contains("notes.txt"), "{error}");
    assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 1);
}

#[test]
fn paths_cannot_leave_the_folder() {
    let dir = tempdir().unwrap();
    let project = Project::create(&dir.path().join("game")).unwrap();
    let outside = dir.path().join("outside.ts");
    for path in
        ["../outside.ts", "src/../../outside.ts", outside.to_str().unwrap(), "src\\..\\..\\outside.ts", "C:x.ts", ""]
    {
        assert!(project.write(path, "x").is_err(), "{path}");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(dir.path(), project.root().join("src")).unwrap();
        assert!(project.write("src/outside.ts", "x").unwrap_err().to_string().contains("link"));
        fs::write(dir.path().join("secret.ts"), "secret").unwrap();
        assert!(project.read("src/secret.ts").is_err());
        assert_eq!(project.sources().unwrap().len(), 0);
    }
    assert!(!outside.exists());
}

#[test]
fn two_commands_cannot_share_a_folder() {
    let dir = tempdir().unwrap();
    let first = Project::create(dir.path()).unwrap();
    assert!(Project::open(dir.path()).unwrap_err().to_string().contains("another opengame"));
    drop(first);
    Project::open(dir.path()).unwrap();
}

#[test]
fn a_command_waits_out_a_watcher_and_a_watcher_yields_to_a_command() {
    let dir = tempdir().unwrap();
    let command = Project::create(dir.path()).unwrap();
    assert!(Project::open_briefly(dir.path()).unwrap().is_none());
    drop(command);
    let watcher = Project::open_briefly(dir.path()).unwrap().unwrap();
    std::thread::scope(|scope| {
        let command = scope.spawn(|| Project::open(dir.path()));
        std::thread::sleep(std::time::Duration::from_millis(200));
        assert!(!command.is_finished());
        drop(watcher);
        command.join().unwrap().unwrap();
    });
}

#[test]
fn a_checkpoint_brings_back_its_sources_and_leaves_other_files() {
    let dir = tempdir().unwrap();
    let project = Project::create(dir.path()).unwrap();
    project.write("src/level.ts", "one").unwrap();
    let first = project.save_checkpoint("first").unwrap();
    for (path, text) in [("src/level.ts", "two"), ("tests/new.ts", "new"), ("src/notes.md", "mine")] {
        project.write(path, text).unwrap();
    }
    assert_eq!(project.save_checkpoint("second").unwrap().number, 2);
    project.restore(&project.checkpoint(1).unwrap().sources).unwrap();
    assert_eq!(project.sources().unwrap(), first.sources);
    assert_eq!(project.read("src/notes.md").unwrap(), "mine");
}

#[test]
fn a_removed_scaffold_leaves_only_what_is_the_users() {
    let dir = tempdir().unwrap();
    let project = Project::create(dir.path()).unwrap();
    let scaffold = || project.scaffold(&Kit::load(dir.path()).unwrap(), "platformer", serde_json::json!({})).unwrap();
    let written = scaffold();
    assert!(project.read("src/level.ts").unwrap().contains("extends PlatformerLevel"));
    project.remove_scaffold(&written).unwrap();
    Project::ensure_vacant(dir.path()).unwrap();

    let own = ["package.json", "kit/core/level.ts", "src/notes.md"];
    own.iter().for_each(|path| project.write(path, "mine").unwrap());
    project.remove_scaffold(&scaffold()).unwrap();
    assert_eq!(own.map(|path| project.read(path).unwrap()), ["mine"; 3]);
    assert!(!dir.path().join("kit/platformer").exists());
}

#[test]
fn the_history_outlives_a_deleted_or_damaged_checkpoint() {
    let dir = tempdir().unwrap();
    let project = Project::create(dir.path()).unwrap();
    for (number, label) in (1..).zip(["gone", "cut", "two\n  \"sources\": lines", "on one line"]) {
        project.write("src/level.ts", label).unwrap();
        assert_eq!((project.keep(label).unwrap(), project.keep("again").unwrap()), (number, number));
    }
    let file_of = |number: u32| format!(".opengame/checkpoints/{number:04}.json");
    fs::remove_file(dir.path().join(file_of(1))).unwrap();
    project.write(&file_of(2), "").unwrap();
    project.write(&file_of(4), &serde_json::to_string(&project.checkpoint(4).unwrap()).unwrap()).unwrap();
    drop(project);

    let project = Project::open(dir.path()).unwrap();
    let expected = [(2, "(damaged)".into()), (3, "two\n  \"sources\": lines".into()), (4, "on one line".into())];
    assert_eq!(project.checkpoint_labels().unwrap(), expected);
    assert!(project.checkpoint(1).unwrap_err().is::<BadInput>());
    assert_eq!(project.save_checkpoint("next").unwrap().number, 5);
}

#[test]
fn what_macos_leaves_beside_a_source_is_none() {
    let dir = tempdir().unwrap();
    let project = Project::create(dir.path()).unwrap();
    project.write("src/level.ts", "one").unwrap();
    project.write("src/._level.ts", "\0\u{5}").unwrap();
    assert_eq!(Vec::from_iter(project.sources().unwrap().keys()), ["src/level.ts"]);
}

#[test]
fn the_fingerprint_follows_sources_and_sprites_alone() {
    let dir = tempdir().unwrap();
    let project = Project::create(dir.path()).unwrap();
    let changes = |path: &str, text: &str| {
        let before = project.fingerprint().unwrap();
        project.write(path, text).unwrap();
        project.fingerprint().unwrap() != before
    };
    assert!(changes("src/a.ts", "1") && changes("assets/sprites/a.png", "1") && changes("assets/sprites/a.png", "2"));
    assert!(!changes("assets/sprites/.DS_Store", "1") && !changes("notes.txt", "1"));
}
