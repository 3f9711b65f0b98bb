use crate::*;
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
fn text_reads_the_same_however_it_was_saved() {
    let dir = tempdir().unwrap();
    let read = |bytes: &[u8]| {
        fs::write(dir.path().join("text"), bytes).unwrap();
        read_text(&dir.path().join("text"), 64)
    };
    let notepad: Vec<u8> = "\u{feff}café\r\n猫".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(&notepad).unwrap(), "café\n猫");
    assert_eq!(read("\u{feff}café\n猫".as_bytes()).unwrap(), "café\n猫");
    assert!(read(b"caf\xe9").unwrap_err().to_string().contains("UTF-8"));
    assert!(read(&[b'a'; 65]).unwrap_err().to_string().contains("limit"));
}

#[test]
fn a_removed_scaffold_leaves_the_folder_vacant() {
    let dir = tempdir().unwrap();
    let project = Project::create(dir.path()).unwrap();
    project.scaffold(&Kit::load(dir.path()).unwrap(), "platformer", serde_json::json!({})).unwrap();
    assert!(project.read("src/level.ts").unwrap().contains("extends PlatformerLevel"));
    project.remove_scaffold().unwrap();
    Project::ensure_vacant(dir.path()).unwrap();
}
