use crate::cache::{KEPT_ENTRIES, fill_once, is_whole};
use crate::registry::Registry;
use crate::store::install;
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha512};
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, SystemTime};

const PATIENT: Duration = Duration::from_secs(60);

#[derive(Clone)]
enum Answer {
    Status(u16),
    Whole(Vec<u8>),
    Cut(Vec<u8>),
    Stalled(Vec<u8>),
    Endless,
}

fn integrity_of(tarball: &[u8]) -> String {
    format!("sha512-{}", BASE64_STANDARD.encode(Sha512::digest(tarball)))
}

fn folders_in(shelf: &Path) -> usize {
    fs::read_dir(shelf).unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir()).count()
}

fn set_age(path: &Path, hours: u64) {
    let file = File::options().write(true).open(path).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(hours * 3600)).unwrap();
}

/// Says whether the entry had to be made.
fn use_entry(dir: &Path) -> bool {
    let mut is_made = false;
    let fill = |staging: &Path| {
        is_made = true;
        ["marker", "data"].iter().try_for_each(|name| Ok(fs::write(staging.join(name), "sound")?))
    };
    fill_once(dir, "marker", fill).unwrap();
    is_made
}

fn tarball(files: &[&str]) -> Vec<u8> {
    let mut archive = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), Default::default()));
    for file in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(2);
        header.set_mode(0o644);
        archive.append_data(&mut header, format!("package/{file}"), &b"{}"[..]).unwrap();
    }
    archive.into_inner().unwrap().finish().unwrap()
}

/// Gives the answers in order, and hands back its address and the head of each request.
fn serve(answers: Vec<Answer>) -> (String, Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let (sender, requests) = channel();
    std::thread::spawn(move || {
        let mut stalled = Vec::new();
        for answer in answers {
            let mut stream = listener.accept().unwrap().0;
            let head = BufReader::new(&stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty());
            let _ = sender.send(head.collect::<Vec<_>>().join("\n"));
            let (status, length, sent) = match &answer {
                Answer::Status(status) => (*status, 0, &[][..]),
                Answer::Whole(body) => (200, body.len(), &body[..]),
                Answer::Cut(body) | Answer::Stalled(body) => (200, body.len(), &body[..body.len() / 2]),
                Answer::Endless => (200, 1 << 40, &[][..]),
            };
            let head = format!("HTTP/1.1 {status} X\r\nconnection: close\r\ncontent-length: {length}\r\n\r\n");
            let _ = stream.write_all(&[head.as_bytes(), sent].concat());
            match answer {
                Answer::Endless => drop(io::copy(&mut io::repeat(0), &mut stream)),
                Answer::Stalled(_) => stalled.push(stream),
                _ => {}
            }
        }
        // Each stays open until the client gives up.
        for mut stream in stalled {
            let _ = stream.read(&mut [0]);
        }
    });
    (address, requests)
}

fn registry_at(address: &str) -> Registry {
    Registry::new(&format!("registry = http://{address}/"), &HashMap::new(), PATIENT).unwrap()
}

#[test]
fn racing_installs_download_once_after_a_retry_and_skip_the_bulk() {
    let bytes = tarball(&["package.json", "types/phaser.json", "types/phaser.d.ts"]);
    let (address, requests) = serve(vec![Answer::Status(503), Answer::Whole(bytes.clone())]);
    let cache = tempfile::tempdir().unwrap();
    let (dir, pin) = (cache.path().join("p"), integrity_of(&bytes));
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| install(&registry_at(&address), "phaser", "1.0.0", Some(&pin), &dir).unwrap());
        }
    });
    assert!(dir.join("types/phaser.d.ts").is_file());
    assert!(!dir.join("types/phaser.json").exists());
    assert_eq!(requests.try_iter().filter(|head| head.starts_with("GET /phaser/-/phaser-1.0.0.tgz")).count(), 2);
}

#[test]
fn a_broken_download_leaves_nothing_behind_and_the_next_one_works() {
    let bytes = tarball(&["package.json"]);
    for (broken, cause) in [
        (vec![Answer::Cut(bytes.clone()); 3], "end of file"),
        (vec![Answer::Whole(tarball(&["package.json", "more"])); 3], "was expected"),
        (vec![Answer::Endless], "more than 128 MB"),
    ] {
        let (address, _requests) = serve([broken, vec![Answer::Whole(bytes.clone())]].concat());
        let cache = tempfile::tempdir().unwrap();
        let fetch =
            || install(&registry_at(&address), "a", "1.0.0", Some(&integrity_of(&bytes)), &cache.path().join("p"));
        let message = format!("{:#}", fetch().unwrap_err());
        assert!(message.contains(cause) && message.contains("run the command again"), "{message}");
        assert_eq!(folders_in(cache.path()), 0);
        fetch().unwrap();
    }
}

#[test]
fn a_stalled_download_is_begun_again() {
    let bytes = tarball(&["package.json"]);
    let (address, _requests) =
        serve(vec![Answer::Stalled(bytes.clone()), Answer::Whole(bytes.clone()), Answer::Whole(bytes.clone())]);
    let registry =
        Registry::new(&format!("registry=http://{address}"), &HashMap::new(), Duration::from_secs(3)).unwrap();
    let cache = tempfile::tempdir().unwrap();
    install(&registry, "a", "1.0.0", Some(&integrity_of(&bytes)), &cache.path().join("p")).unwrap();
    assert!(cache.path().join("p/package.json").is_file());
}

#[test]
fn a_damaged_entry_is_made_again_and_one_that_was_only_copied_is_not() {
    let cache = tempfile::tempdir().unwrap();
    let (dir, data, list) =
        (cache.path().join("a@1.0"), cache.path().join("a@1.0/data"), cache.path().join("a@1.0.files"));
    fs::create_dir_all(cache.path().join("a@1.0.partial/left by a killed process")).unwrap();
    assert!(use_entry(&dir) && !use_entry(&dir));
    assert_eq!((folders_in(cache.path()), folders_in(&dir)), (1, 0));
    let damages: [&dyn Fn() -> io::Result<()>; 5] = [
        &|| fs::remove_file(&data),
        &|| fs::write(&data, ""),
        &|| fs::write(&data, "wrong").map(|()| set_age(&data, 1)),
        &|| fs::write(&list, "["),
        &|| fs::remove_file(&list).and_then(|()| fs::remove_file(&data)),
    ];
    for damage in damages {
        damage().unwrap();
        assert!(use_entry(&dir));
        assert_eq!(fs::read_to_string(&data).unwrap(), "sound");
    }
    set_age(&data, 5);
    assert!(!use_entry(&dir));
}

#[test]
fn an_entry_from_before_the_lists_is_kept_and_then_guarded() {
    let cache = tempfile::tempdir().unwrap();
    let dir = cache.path().join("old");
    fs::create_dir(&dir).unwrap();
    for path in ["old/marker", "old/data", "old.lock"] {
        fs::write(cache.path().join(path), "").unwrap();
    }
    assert!(!use_entry(&dir));
    fs::remove_file(dir.join("data")).unwrap();
    assert!(!is_whole(&dir, "marker"));
}

#[test]
fn a_shelf_keeps_what_was_used_last() {
    let cache = tempfile::tempdir().unwrap();
    let entry = |number: usize| cache.path().join(number.to_string());
    let count = 2 * KEPT_ENTRIES;
    assert!((0..count).all(|number| use_entry(&entry(number))));
    assert_eq!(folders_in(cache.path()), count, "all of them may be in use");

    (0..count).for_each(|number| set_age(&entry(number).with_added_extension("files"), 100 - number as u64));
    assert!(!use_entry(&entry(0)) && use_entry(&entry(count)));
    let kept: Vec<_> = (0..=count).filter(|number| entry(*number).exists()).collect();
    assert_eq!(kept, [0].into_iter().chain(KEPT_ENTRIES + 2..=count).collect::<Vec<_>>());
    assert_eq!(fs::read_dir(cache.path()).unwrap().count(), 3 * KEPT_ENTRIES);
}

#[test]
fn an_unpinned_release_uses_the_scopes_registry_token_and_hash() {
    let bytes = tarball(&["package.json"]);
    let listing = serde_json::json!({"versions": {"1.0.0": {"dist": {"integrity": integrity_of(&bytes)}}}});
    let (address, requests) = serve(vec![Answer::Whole(listing.to_string().into()), Answer::Whole(bytes)]);
    let npmrc = format!("@team:registry=http://{address}/npm\n//{address}/npm/:_authToken=${{TOKEN}}");
    let registry = Registry::new(&npmrc, &HashMap::from([("TOKEN".into(), "secret".into())]), PATIENT).unwrap();
    let cache = tempfile::tempdir().unwrap();
    install(&registry, "@team/a", "1.0.0", None, &cache.path().join("p")).unwrap();
    let heads: Vec<_> = requests.try_iter().collect();
    assert!(heads[0].starts_with("GET /npm/@team%2fa "), "{}", heads[0]);
    assert!(heads[1].starts_with("GET /npm/@team/a/-/a-1.0.0.tgz ") && heads[1].contains("Bearer secret"));
}

#[test]
fn the_environment_beats_npmrc_and_a_missing_package_is_not_retried() {
    let (address, requests) = serve(vec![Answer::Status(404); 2]);
    let variables = HashMap::from([("NPM_CONFIG_REGISTRY".into(), format!("http://{address}"))]);
    let registry = Registry::new("registry=not a url\n//elsewhere/:_authToken=secret", &variables, PATIENT).unwrap();
    assert!(registry.tarball("a", "1.0.0", "", &std::env::temp_dir()).unwrap_err().to_string().contains("404"));
    let heads: Vec<_> = requests.try_iter().collect();
    assert_eq!(heads.len(), 1);
    assert!(!heads[0].contains("secret"));
}

#[test]
fn names_and_ranges_that_are_not_one_release_are_refused() {
    for (name, version) in [("../a", "1.0.0"), ("@a/../b", "1.0.0"), ("a", "latest"), ("a", "3"), ("a", "1.0.0-/..")] {
        assert!(crate::fetch_release(name, version).unwrap_err().to_string().contains("is not"), "{name}@{version}");
    }
}
