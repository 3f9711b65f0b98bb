//! What holds for any change to the example games. Each case prints the seed that makes it.

use crate::*;
use fastrand::Rng;
use opengame_finding::any_error;

#[allow(clippy::print_stdout, reason = "the harness shows it only for a failure, which it then names")]
fn for_each_seed(cases: u64, holds: impl Fn(&mut Rng, Value, &Catalog)) {
    let examples = files_in("examples", "game.json").into_iter().map(|(_, text)| serde_json::from_str(&text).unwrap());
    let (designs, catalog) = (Vec::from_iter(examples.chain([sample()])), catalog());
    for seed in 0..cases {
        println!("seed {seed}");
        holds(&mut Rng::with_seed(seed), designs[seed as usize % designs.len()].clone(), &catalog);
    }
}

/// The JSON pointer of every value inside this one.
fn pointers(value: &Value) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect(),
        Value::Object(all) => all.iter().map(|(key, it)| (key.replace('~', "~0").replace('/', "~1"), it)).collect(),
        _ => Vec::new(),
    };
    let below =
        |(step, child)| [String::new()].into_iter().chain(pointers(child)).map(move |it| format!("/{step}{it}"));
    children.into_iter().flat_map(below).collect()
}

fn mutate(rng: &mut Rng, design: &mut Value) {
    let all = pointers(design);
    let odd =
        json!([null, true, -1, 0, 0.5, 3, 100_000, 1e300, u64::MAX, "", " ", "é\"\\\n\t", "猫", [], {}, [[0, 0]]]);
    let other = if rng.bool() {
        odd[rng.usize(..16)].clone()
    } else {
        design.pointer(rng.choice(&all).unwrap()).unwrap().clone()
    };
    match (design.pointer_mut(rng.choice(&all).unwrap()).unwrap(), rng.u8(..3)) {
        (Value::Array(items), 0) => drop(items.pop()),
        (Value::Array(items), 1) => items.push(other),
        (Value::Object(entries), 0) => entries.retain(|_, _| rng.bool()),
        (Value::Object(entries), 1) => drop(entries.insert(other.as_str().unwrap_or("x").into(), other.clone())),
        (value, _) => *value = other,
    }
}

#[test]
fn any_change_gives_errors_or_a_design_that_reads_back_as_it_was_written() {
    let accepted = std::cell::Cell::new(0);
    for_each_seed(400, |rng, mut design, catalog| {
        (0..rng.u8(1..4)).for_each(|_| mutate(rng, &mut design));
        let text = value_to_json(&design);
        let Reading { design, findings } = read(&text, catalog);
        assert_eq!(design.is_none(), any_error(&findings));
        assert!(findings.iter().all(|it| it.line.unwrap_or(1) as usize <= text.lines().count()), "{findings:?}");
        if let Some(design) = design {
            assert_eq!(read(&to_json(&design), catalog).design.as_ref(), Some(&design));
            assert!(typescript(&design, catalog).ends_with("};\n") && markdown(&design).starts_with("# "));
            accepted.set(accepted.get() + 1);
        }
    });
    assert!((40..360).contains(&accepted.get()), "both outcomes are tried: {accepted:?}");
}

#[test]
fn a_text_that_is_cut_short_anywhere_is_an_error_of_syntax() {
    for_each_seed(100, |rng, design, catalog| {
        let text = value_to_json(&design);
        let cut = &text[..text.floor_char_boundary(rng.usize(..text.len()))];
        assert_eq!(rules_of(&read(cut, catalog)), ["design-syntax"]);
    });
}

#[test]
fn a_fault_is_found_at_its_line_wherever_it_is_put() {
    let faults = [
        ("/entities/*/sprite", "unknown-key"),
        ("/look/cast/*", "unknown-key"),
        ("/legend/*", "unknown-key"),
        ("/controls/*/keys/*", "unknown-key"),
        ("/assets/tiles/*/material", "unknown-key"),
        ("/assets/sprites/*/size/*", "design-shape"),
        ("/origin/seed", "design-shape"),
        ("/tuning/*", "design-shape"),
        ("/levels/*/id", "bad-key"),
        ("/requirements/*/id", "bad-key"),
        ("/requirements/*/weight", "design-shape"),
        ("/requirements/*/quote", "misquote"),
    ];
    for_each_seed(200, |rng, mut design, catalog| {
        let fits = |pointer: &str, pattern: &str| {
            pointer.split('/').count() == pattern.split('/').count()
                && pointer.split('/').zip(pattern.split('/')).all(|(step, wanted)| wanted == "*" || step == wanted)
        };
        let rule_at = |pointer: String| Some((faults.iter().find(|it| fits(&pointer, it.0))?.1, pointer));
        let (rule, pointer) = rng.choice(Vec::from_iter(pointers(&design).into_iter().filter_map(rule_at))).unwrap();
        *design.pointer_mut(&pointer).unwrap() = json!("zq zq");
        let text =
            serde_json::to_string_pretty(&design).unwrap().replace('\n', ["\n", " // é\r\n\r\n"][rng.usize(..2)]);
        let line = text.lines().position(|line| line.contains("zq zq")).unwrap() as u32 + 1;
        let findings = read(&text, catalog).findings;
        assert!(findings.iter().any(|it| it.rule == rule && it.line == Some(line)), "{pointer}: {findings:?}");
    });
}
