//! A starter's files as people save them.

use crate::*;
use opengame_files::BadInput;

fn drafted(file: &str, change: impl Fn(&str) -> String) -> anyhow::Result<Design> {
    let mut starter = PATTERNS.iter().find(|pattern| pattern.starter.name == "dungeon").unwrap().starter.clone();
    starter.files.insert(file.into(), change(&starter.files[file]));
    let origin = Origin { prompt: "A dungeon".into(), seed: 3, ..Origin::default() };
    Ok(Pattern::all(vec![starter])?[0].draft(&origin, &|_| None)?.design)
}

#[test]
fn comments_and_white_space_at_the_ends_of_lines_change_nothing() {
    let clean = drafted("chunks.txt", str::to_owned).unwrap();
    for file in ["starter.json", "design.json"] {
        let noted = |text: &str| format!("// Mine\n{},}}\n\n", text.trim_end().strip_suffix('}').unwrap());
        assert_eq!(drafted(file, noted).unwrap(), clean);
    }
    let untidy = |text: &str| format!("My rooms\n{}  \n\n", text.replace('\n', " \t\n").replace("== ", "==\t"));
    assert_eq!(drafted("chunks.txt", untidy).unwrap(), clean);
}

#[test]
fn rows_that_lost_their_last_spaces_are_mirrored_as_if_they_had_them() {
    let with = |rows: &'static str| drafted("chunks.txt", move |_| format!("== middle 1\n{rows}")).unwrap().levels;
    assert_eq!(with("####\n\n== o\n#\n"), with("####\n....\n==.o\n#...\n"));
}

#[test]
fn a_fault_has_its_file_its_line_and_a_suggestion() {
    for (file, old, new, advice) in [
        ("starter.json", "\"titles\"", "\"titels\"", "`titles`?"),
        ("design.json", "\"tagline\"", "\"taglin\"", "`tagline`?"),
        ("chunks.txt", "== middle 2", "== midle 2", "`middle`?"),
        ("chunks.txt", "== middle 2", "== middle", "a tier"),
        ("chunks.txt", "== middle 2", "== middle 2 colect", "`collect`?"),
        ("chunks.txt", "##", "#\t#", "a tab"),
    ] {
        let line = std::cell::Cell::new(0);
        let error = drafted(file, |text| {
            line.set(text.lines().position(|line| line.contains(old)).unwrap() + 1);
            text.replacen(old, new, 1)
        });
        let BadInput(message) = error.unwrap_err().downcast().unwrap();
        let start = format!("top_down/starters/dungeon/{file}: line {}: ", line.get());
        assert!(message.starts_with(&start) && message.contains(advice), "{message}");
    }
}

#[test]
fn a_recipe_or_a_design_that_cannot_be_built_is_refused() {
    let endless = drafted("starter.json", |text| {
        let mut manifest: serde_json::Value = opengame_files::parse_json(text).unwrap();
        manifest["levels"]["length"][1] = 1e12.into();
        manifest.to_string()
    });
    assert!(endless.unwrap_err().to_string().contains("over 200"));
    for design in ["[]", r#"{"look": "dark"}"#] {
        assert!(drafted("design.json", |_| design.into()).unwrap_err().to_string().contains("must be objects"));
    }
}
