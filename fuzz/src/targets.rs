//! Each target must not panic, and asserts what its callers rely on.

use crate::conversation::ToolSpec;
use crate::kit::{CATALOG, PATTERNS};
use crate::{Message, Reply, Request};
use opengame_design::{Design, Origin, markdown, read, to_json, typescript};
use opengame_finding::any_error;
use opengame_offline::Pattern;
use serde_json::json;
use std::sync::LazyLock;

pub const ALL: [(&str, fn(&str)); 12] = [
    ("abc", abc),
    ("chunks", chunks),
    ("design", design),
    ("edit", edit),
    ("frames", frames),
    ("prompt", prompt),
    ("steps", steps),
    ("subject", subject),
    ("svg", svg),
    ("tiled", |text| check_rows(crate::maps::rows_of_json(&SMALL, text))),
    ("tmx", |text| check_rows(crate::maps::rows_of_tmx(&SMALL, text))),
    ("tools", tools),
];

static SMALL: LazyLock<Design> =
    LazyLock::new(|| read(include_str!("../seeds/design/small.json"), &CATALOG).design.unwrap());

fn abc(text: &str) {
    let Ok(score) = crate::abc::read(text.as_bytes()) else { return };
    for &(start, length, pitch) in score.voices.iter().flatten() {
        assert!((0.0..=score.length + 0.1).contains(&start) && length.is_finite() && (21..=108).contains(&pitch));
    }
    assert!(score.bars.iter().all(|bar| (0.0..=score.length + 0.1).contains(bar)));
}

fn chunks(text: &str) {
    let mut starter = PATTERNS.iter().find(|it| it.starter.name == "dungeon").unwrap().starter.clone();
    starter.files.insert("chunks.txt".into(), text.into());
    let origin = Origin { prompt: "Collect 9 gems".into(), ..Origin::default() };
    if let Ok(draft) = Pattern::all(vec![starter]).unwrap()[0].draft(&origin, &|_| None) {
        for level in draft.design.levels {
            assert!(level.map.iter().all(|row| row.chars().count() == level.size().0));
        }
    }
}

fn design(text: &str) {
    let reading = read(text, &CATALOG);
    assert_eq!(reading.design.is_none(), any_error(&reading.findings));
    if let Some(design) = reading.design {
        assert_eq!(read(&to_json(&design), &CATALOG).design.as_ref(), Some(&design));
        assert!(!typescript(&design, &CATALOG).is_empty() && !markdown(&design).is_empty());
    }
}

/// The text to replace, then `|`, then the file.
fn edit(text: &str) {
    let Some((old, file)) = text.split_once('|') else { return };
    assert!(crate::replace::ensure_whole(file, file).is_ok());
    if let Ok(edited) = crate::replace::replace(file, old, "\0") {
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        assert_eq!(squeezed(&edited.replace('\0', old)), squeezed(file));
    }
}

/// A frame to a line.
fn frames(text: &str) {
    let mut frames = crate::frames::Frames::default();
    text.lines().for_each(|frame| frames.see(frame));
    assert!(frames.reasoning_details().all(|block| block.is_object()));
}

fn prompt(text: &str) {
    // The real lookup needs the icon packages.
    let is_noun = |word: &str| ["cat", "owl", "gem", "robot", "猫", "宝石"].contains(&word.trim_end_matches('s'));
    let pattern = &PATTERNS[text.len() % PATTERNS.len()];
    assert!(opengame_offline::choose(text, std::slice::from_ref(pattern)).is_some());
    let origin = Origin { prompt: text.into(), family: pattern.starter.family.clone(), ..Origin::default() };
    let draft = pattern.draft(&origin, &|word| is_noun(word).then(|| "cat".into())).unwrap();
    let findings = read(&to_json(&draft.design), &CATALOG).findings;
    assert!(!any_error(&findings), "{findings:?}");
}

fn steps(text: &str) {
    use crate::steps::{inputs_in, ticks_in, write};
    let inputs = inputs_in(text);
    let written = write(&inputs);
    assert_eq!((write(&inputs_in(&written)), ticks_in(&inputs_in(&written))), (written, ticks_in(&inputs)));
}

fn subject(text: &str) {
    let phrase = crate::grammar::Phrase::parse(text, |word| word.len() % 2 == 0);
    assert!(phrase.color().is_none_or(|color| crate::color::Color::parse(color).is_some()));
    assert!(phrase.head().is_none_or(|head| crate::grammar::singulars(head)[0] == head));
    assert!(phrase.candidates().count() + phrase.guesses().count() < 1000);
}

fn svg(text: &str) {
    use crate::canvas::{area, fit};
    let Ok(vector) = crate::svg::read(text.as_bytes()) else { return };
    let (_, bounds) = vector.probe().unwrap();
    vector.render([64; 2], fit(bounds, area([64; 2], 2.0).unwrap(), 1.0)).unwrap();
}

fn check_rows(rows: anyhow::Result<Vec<String>>) {
    let Ok(rows) = rows else { return };
    assert!(rows.iter().all(|row| row.len() == rows[0].len()) && !rows[0].is_empty());
    assert!(rows.concat().chars().all(|mark| mark == '.' || SMALL.legend.contains_key(&mark)));
}

fn tools(text: &str) {
    let schema = json!({"properties": {"text": {"type": "string"}, "count": {"type": "integer"}}});
    let tool = ToolSpec { name: "write".into(), description: String::new(), schema };
    let mut request = Request { tools: vec![tool], ..Request::default() };
    let mut reply = Reply { text: text.into(), ..Reply::default() };
    crate::text_tools::read_calls(&mut reply, &request);
    let ids = std::collections::HashSet::<_>::from_iter(reply.calls.iter().map(|call| &call.id));
    assert!(ids.len() == reply.calls.len() && reply.calls.iter().all(|call| call.arguments.is_object()));
    assert_eq!(reply.cut_off, !reply.faults.is_empty());
    request.messages.push(Message::Assistant(reply));
    assert!(crate::text_tools::rewrite(&request).tools.is_empty());
}
