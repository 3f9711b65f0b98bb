//! Each rule's examples are its test.

use opengame_build::{Rules, fix};
use opengame_finding::Severity;
use std::fs;

fn learned(number: usize) -> String {
    format!(
        "id: old-{number}\nseverity: error\nkeywords: [\"old{number}(\"]\ncause: It is gone.\nmessage: Use fresh($A).\n\
         rule:\n  pattern: old{number}($A)\nfix: fresh($A)\nbad: [old{number}(1)]\ngood: [fresh(1)]\n"
    )
}

#[test]
fn every_built_in_rule_passes_its_examples() {
    let files: Vec<_> = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/rules")).unwrap().flatten().collect();
    let faults = files.iter().filter_map(|file| match Rules::verify(&fs::read_to_string(file.path()).unwrap()) {
        Ok(rule) if file.file_name() == *format!("{}.yml", rule.id) => None,
        Ok(rule) => Some(format!("{}: its file has another name", rule.id)),
        Err(error) => Some(format!("{}: {error:#}", file.file_name().display())),
    });
    assert_eq!(faults.collect::<Vec<_>>(), [""; 0]);
    assert_eq!(Rules::seed().list().len(), files.len());
}

#[test]
fn the_starters_raise_no_alarm() {
    let kit = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../kit")).into_iter().flatten();
    let sources: Vec<_> = kit.filter(|file| file.path().extension().is_some_and(|ending| ending == "ts")).collect();
    assert!(!sources.is_empty());
    let rules = Rules::seed();
    for file in sources {
        let mut findings = rules.lint("src/file.ts", &fs::read_to_string(file.path()).unwrap());
        // The rest of the kit does on purpose what a game is warned against, such as listening to the window.
        let is_starter = file.path().components().any(|part| part.as_os_str() == "starters");
        findings.retain(|finding| is_starter || finding.is_error());
        assert_eq!(findings, [], "{}", file.path().display());
    }
}

fn with(texts: impl IntoIterator<Item = String>) -> Rules {
    Rules::with(texts.into_iter().map(|text| ("learned.yml".into(), text)))
}

#[test]
fn one_among_a_thousand_learned_rules_is_found() {
    let findings = with((0..1000).map(learned)).lint("src/a.ts", "\nold512(hero);");
    assert_eq!(findings.len(), 1);
    assert_eq!(findings[0].to_string(), "error[old-512] src/a.ts:2: It is gone. Use fresh(hero).");
}

#[test]
fn keywords_may_be_spelt_in_any_yaml() {
    let rules = with([learned(1).replace("[\"old1(\"]", "\n  - old1")]);
    assert_eq!(rules.lint("src/a.ts", "old1(2)").len(), 1);
}

#[test]
fn a_broken_learned_rule_is_a_note_and_fails_verification() {
    for broken in [learned(1).replace("pattern:", "patern:"), "id: [".to_owned()] {
        assert!(Rules::verify(&broken).is_err());
        let findings = with([broken]).lint("src/a.ts", "old1(2)");
        assert_eq!((findings.len(), &*findings[0].rule, findings[0].severity), (1, "broken-rule", Severity::Note));
    }
    let too_wide = learned(1).replace("good: [", "good: [old1(2), ");
    assert!(Rules::verify(&too_wide).unwrap_err().to_string().contains("flags the good example"));
}

#[test]
fn a_rule_can_be_kept_to_one_folder() {
    let count = |path| Rules::seed().lint(path, "setTimeout(go, 1);").len();
    assert_eq!((count("src/a.ts"), count("tests/a.ts")), (1, 0));
}

#[test]
fn fix_rewrites_nested_matches_in_the_games_own_code_and_settles() {
    let game = tempfile::tempdir().unwrap();
    let source = "// é\nold1(old1(Phaser.Math.PI2));\nsetTimeout(go, 1);";
    for folder in ["src", "kit"] {
        fs::create_dir(game.path().join(folder)).unwrap();
        fs::write(game.path().join(folder).join("main.ts"), source).unwrap();
    }
    let rules = with([learned(1)]);
    let mended: Vec<_> = fix(game.path(), &rules).unwrap().into_iter().map(|finding| finding.rule).collect();
    assert_eq!(mended, ["math-pi2", "old-1", "old-1"]);
    let read = |path| fs::read_to_string(game.path().join(path)).unwrap();
    assert_eq!(read("src/main.ts"), "// é\nfresh(fresh(Phaser.Math.TAU));\nsetTimeout(go, 1);");
    assert_eq!(read("kit/main.ts"), source);
    assert_eq!(fix(game.path(), &rules).unwrap(), []);
}
