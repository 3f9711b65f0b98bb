//! Designs that are within the limit on bytes, and hard all the same.

use crate::*;

fn with_prop(text: &str) -> Reading {
    let design =
        sample().to_string().replace("\"name\":\"One\"", &format!("\"name\":\"One\",\n\"props\":{{\"x\":{text}}}"));
    read(&design, &catalog())
}

#[test]
fn each_limit_is_named_at_the_line_that_passes_it() {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    assert_eq!(with_prop(&nested(28)).findings, []);
    for (text, cause) in [
        (nested(29), "32 deep"),
        (nested(600), "32 deep"),
        (format!("[{}]", "0,".repeat(250_000)), "250000 values"),
        ("-1e999".into(), "too large"),
    ] {
        let findings = with_prop(&text).findings;
        assert_eq!((findings.len(), &*findings[0].rule, findings[0].line), (1, "design-limit", Some(2)), "{cause}");
        assert!(findings[0].message.contains(cause), "{}", findings[0]);
    }
    assert!(with_prop(&" ".repeat(3 << 20)).findings[0].message.contains("2 MB"));
}

#[test]
fn a_flood_of_faults_gives_a_short_list_that_says_so() {
    let reading = read_changed(|design| {
        let entries = design.as_object_mut().unwrap();
        entries.insert("k".repeat(100_000), json!(1));
        entries.extend((0..5000).map(|number| (format!("key{number}"), json!(1))));
    });
    assert_eq!(reading.findings.len(), 101);
    assert!(reading.findings.iter().all(|finding| finding.message.len() < 400));
    assert_eq!(reading.findings[100].message, "Only the first 100 errors are listed.");
}

#[test]
fn a_flood_of_warnings_hides_no_error() {
    let reading = read_changed(|design| {
        let asks = |number| json!({"id": format!("r{number}"), "text": "", "quote": "no", "weight": 1, "kind": "look"});
        design["requirements"] = (0..300).map(asks).collect();
        design["requirements"][299]["weight"] = json!(9);
    });
    assert!(reading.design.is_none() && reading.findings[0].message.starts_with("requirements.299.weight"));
}

#[test]
fn too_many_keys_are_one_finding() {
    let entity = |number| (format!("e{number}"), json!({"sprite": "missing"}));
    let reading = read_changed(|design| design["entities"] = (0..501).map(entity).collect());
    assert_eq!(rules_of(&reading), ["design-limit"]);
}

#[test]
fn a_prompt_that_only_repeats_itself_is_not_compared_for_ever() {
    let reading = read_changed(|design| {
        design["origin"]["prompt"] = json!("a ".repeat(4000));
        design["requirements"][0]["quote"] = json!("a...".repeat(4000));
    });
    assert_eq!((rules_of(&reading), reading.design.is_some()), (vec!["design-limit"], true));
}
