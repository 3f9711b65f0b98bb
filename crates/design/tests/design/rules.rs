use crate::*;

#[test]
fn a_clean_design_has_no_findings_and_survives_being_written() {
    let reading = read_changed(|_| {});
    assert_eq!(reading.findings, []);
    let design = reading.design.unwrap();
    assert_eq!(read(&to_json(&design), &catalog()).design.unwrap(), design);
}

#[test]
fn faults_of_shape_and_of_meaning_come_all_at_once() {
    let reading = read_changed(|design| {
        design["tunning"] = json!({});
        design["look"]["setting"] = json!("swmap");
        design["assets"]["sprites"]["frog"]["size"] = json!("big");
        design["entities"]["frog"]["sprite"] = json!("Frog");
        design["entities"]["frog"]["behaviours"]["runAndJump"] = json!({"sped": 1, "wallJump": 1});
        design["levels"][0]["map"][0] = json!("?");
    });
    let messages: Vec<_> = reading.findings.iter().map(|finding| finding.message.as_str()).collect();
    assert_eq!(messages.len(), 7, "{messages:#?}");
    for advice in ["\"tuning\"?", "\"swamp\"?", "[width, height]", "\"frog\"?", "\"speed\"?", "like false", "legend"] {
        assert!(messages.iter().any(|message| message.contains(advice)), "{advice} in {messages:#?}");
    }
    assert!(reading.design.is_none());
}

#[test]
fn a_finding_gives_the_line_of_the_fault() {
    let text = value_to_json(&sample()).replace("\"P.\"", "\"P!\"");
    let line = text.lines().position(|line| line.contains("P!")).unwrap() as u32 + 1;
    assert_eq!(read(&text, &catalog()).findings[0].line, Some(line));
}

#[test]
fn each_rule_fires_on_its_fault() {
    let cases = [
        ("/format", json!(2), "design-format"),
        ("/controls/jump/keys", json!(["Enter"]), "reserved-key"),
        ("/controls/jump/keys", json!(["space"]), "unknown-key"),
        ("/levels/0/id", json!("../up"), "bad-key"),
        ("/levels/0/id", json!("Aux"), "bad-key"),
        ("/origin/seed", json!(1u64 << 32), "design-shape"),
        ("/levels/0/map", json!(["##"]), "no-player"),
        ("/levels/0/map", json!(["PP"]), "two-players"),
        ("/levels/0/map", json!(["P".to_owned() + &".".repeat(3000)]), "design-limit"),
        ("/assets/sprites/frog/size", json!([48, 96]), "spawn-in-wall"),
        ("/entities/frog/behaviours", json!({"player": {}, "boss": {}}), "missing-behaviour"),
        ("/entities/frog/behaviours", json!({"player": {}, "goal": {"needs": ["fly"]}}), "unknown-key"),
        ("/entities/frog/behaviours", json!({"player": {}, "pickup": {}, "door": {"key": "frog"}}), "key-not-kept"),
        ("/legend", json!({"P": "frog", "#": "ground", "ab": "frog"}), "design-shape"),
        ("/requirements/1/id", json!("Hop"), "duplicate-key"),
        ("/requirements/1/quote", json!("over logs"), "clause-not-covered"),
        ("/requirements/1/quote", json!("eats ... wasps"), "misquote"),
    ];
    for (pointer, value, rule) in cases {
        let reading = read_changed(|design| *design.pointer_mut(pointer).unwrap() = value);
        assert_eq!(rules_of(&reading), [rule], "{pointer}");
    }
}

#[test]
fn comments_trailing_commas_decimal_points_and_crlf_change_nothing() {
    let text = value_to_json(&sample());
    let as_typed =
        text.replacen('{', "{ // mine", 1).replace("\"##\"", "\"##\",").replace("48", "48.0").replace('\n', "\r\n")
            + "\r\n\r\n";
    assert_eq!(read(&as_typed, &catalog()).design.unwrap(), read(&text, &catalog()).design.unwrap());
}

#[test]
fn a_key_given_twice_is_not_lost_silently() {
    let text = value_to_json(&sample()).replace("\"P\": \"frog\"", "\"P\": \"ground\", \"P\": \"frog\"");
    assert_eq!(rules_of(&read(&text, &catalog())), ["duplicate-key"]);
}

#[test]
fn skipping_words_covers_a_paragraph_but_not_the_next() {
    let reading = read_changed(|design| {
        design["origin"]["prompt"] =
            json!("# Frog\n\nA frog hops. It is\nvery green. It swims.\n\nThe sun goes down.\n\nIt eats the flies.");
        design["requirements"][0]["quote"] = json!("A frog ... swims ... flies");
    });
    assert_eq!(rules_of(&reading), ["clause-not-covered"]);
    assert!(reading.findings[0].message.contains("quotes: \"The sun goes down\"."), "{}", reading.findings[0]);
}

#[test]
fn a_quote_may_begin_with_words_that_the_prompt_also_has_earlier() {
    let reading = read_changed(|design| {
        design["origin"]["prompt"] = json!("The frog hops.\n\nThe frog swims. The sun goes down. It eats the flies.");
        design["requirements"][1]["quote"] = json!("The frog ... flies");
    });
    assert_eq!(reading.findings, []);
}

#[test]
fn generated_code_has_typed_props_and_no_prompt() {
    let reading = read_changed(|design| {
        design["levels"][0]["props"] = json!({"waves": [{"kind": "frog"}, {"kind": "frog", "n": 2}]})
    });
    let code = typescript(&reading.design.unwrap(), &catalog());
    assert!(
        code.contains(
            r#"levelProps: { "waves": Array<{ "kind": GameTypes["entity"] & GameTypes["sprite"]; "n"?: number }> };"#
        ),
        "{code}"
    );
    assert!(code.contains(r#"new RunAndJump({"speed":200,"jumpHeight":3.4"#), "{code}");
    assert!(!code.contains("logs"));
}

#[test]
fn text_stays_text_in_markdown() {
    let design = read_changed(|design| design["title"] = json!("<script>|[x](y)")).design.unwrap();
    assert!(markdown(&design).starts_with("# \\<script\\>\\|\\[x\\](y)\n"));
}

#[test]
fn a_misspelt_key_of_the_origin_has_its_line_and_a_suggestion() {
    let text =
        "{\"origin\": {\"changs\":\n[],\n".to_owned() + sample().to_string().split_once("\"origin\":{").unwrap().1;
    let findings = read(&format!("\n{text}"), &catalog()).findings;
    assert_eq!(findings.len(), 1, "{findings:?}");
    assert!(findings[0].line == Some(2) && findings[0].message.ends_with("mean \"changes\"?"), "{}", findings[0]);
}

#[test]
fn white_space_that_cannot_be_seen_changes_no_map_and_a_tab_within_one_is_named() {
    let with_map = |map: Value| read_changed(|design| design["levels"][0]["map"] = map);
    let pasted = with_map(json!(["#.\t\t", "\u{a0}P\r", "##\n"]));
    assert_eq!(pasted.design.unwrap().levels[0].map, ["#.", " P", "##"]);
    assert!(with_map(json!(["\tP"])).findings[0].message.contains("a tab"));
    assert!(with_map(json!(["\u{200b}P"])).findings[0].message.contains("U+200B"));
}
