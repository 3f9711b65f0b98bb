use super::*;

fn picture_of(subject: &str) -> (String, Option<String>, bool) {
    let found = depict(subject).unwrap().unwrap_or_else(|| panic!("nothing for {subject}"));
    (found.picture.name().to_owned(), found.color, found.fits)
}

#[test]
fn phrases_find_the_picture_of_their_noun() {
    let cases = [
        ("squirrel", "chipmunk"),
        ("Owls", "owl"),
        ("wolves", "wolf"),
        ("coins", "coin"),
        ("bag of gold", "money-bag"),
        ("evil robot enemy", "robot"),
        ("healthPotion", "potion"),
        ("chess king", "chess-king"),
        ("polar bear", "polar-bear"),
        ("bear trap", "wolf-trap"),
        ("tree 2", "deciduous-tree"),
        ("可爱的小松鼠", "chipmunk"),
        ("猫头鹰", "owl"),
    ];
    for (subject, name) in cases {
        assert_eq!(picture_of(subject), (name.into(), None, true), "{subject}");
    }
}

#[test]
fn an_adjective_colours_a_picture_unless_it_is_part_of_the_name() {
    let red = Some("#ee4444".to_owned());
    assert_eq!(picture_of("big red dragon"), ("dragon".into(), red.clone(), true));
    assert_eq!(picture_of("红色的龙"), ("dragon".into(), red, true));
    assert_eq!(picture_of("green apple"), ("green-apple".into(), None, true));
    assert_eq!(picture_of("orange"), ("tangerine".into(), None, true));
}

#[test]
fn a_guess_is_marked_and_nonsense_finds_nothing() {
    assert_eq!(picture_of("lungfish"), ("fish".into(), None, false));
    for subject in ["zorblax", "", "   ", "<svg/>", "ééééééééé", &"qz ".repeat(10_000)] {
        assert_eq!(depict(subject).unwrap(), None, "{subject}");
    }
}

#[test]
fn only_whole_nouns_are_subjects_in_a_prompt() {
    let prompt = "A squirrel jumps between branches, collects acorns and avoids owls while it runs to catch up";
    let nouns: Vec<_> = prompt.split(' ').filter_map(|word| find_subject(word).unwrap()).collect();
    assert_eq!(nouns, ["squirrel", "branch", "acorn", "owl"]);
    for (word, noun) in
        [("松鼠", "squirrel"), ("橡果", "acorn"), ("mice", "mouse"), ("zombies", "zombie"), ("bus", "bus")]
    {
        assert_eq!(find_subject(word).unwrap().as_deref(), Some(noun));
    }
    assert_eq!(find_subject("松鼠跳").unwrap(), None);
}

#[test]
fn every_synonym_is_listed_once_and_leads_to_its_entry() {
    let mut faults = Vec::new();
    for (name, words) in SYNONYMS.entries() {
        for word in words.split_whitespace().chain([*name]) {
            if named(word).unwrap().is_none_or(|picture| picture.name() != *name) {
                faults.push(format!("{word} does not lead to {name}"));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn a_modifier_dresses_recolours_or_badges_its_noun() {
    let cases = [
        ("ninja cat", "ninja", Some("cat"), None, None),
        ("cat ninja", "ninja", Some("cat"), None, None),
        ("skeleton archer", "archer", Some("skeleton"), None, None),
        ("king slime", "slime", None, Some("crown"), None),
        ("penguin knight", "penguin", None, Some("steel-cap"), None),
        ("ice tower", "tower", None, None, Some("snowflake")),
        ("monster hunter", "archer", None, None, None),
        ("pirate sword", "sword", None, None, None),
    ];
    for (subject, name, kin, hat, badge) in cases {
        let found = depict(subject).unwrap().unwrap();
        let parts = (found.kin.as_deref(), found.hat.as_deref(), found.badge.as_ref().map(Picture::name));
        assert_eq!((found.picture.name(), parts), (name, (kin, hat, badge)), "{subject}");
    }
    assert_eq!(picture_of("zombie dog"), ("dog".into(), Some("#8fbf73".into()), true));
    assert_eq!(picture_of("plums"), ("peach".into(), Some("#8a4fb8".into()), true));
}

#[test]
fn every_variant_and_badge_is_a_picture() {
    let badges = compose::MODIFIERS.entries().keys().filter_map(|name| compose::MODIFIERS.recipe(name).get("badge"));
    for name in VARIANTS.entries().keys().copied().chain(badges) {
        assert!(named(name).unwrap().is_some(), "{name}");
    }
}

#[test]
fn the_list_of_authors_is_of_the_pinned_icons() {
    let listed = Book::new(include_str!("../../art/authors.txt"));
    let icons = icons::silhouettes().unwrap();
    for (author, names) in listed.entries() {
        assert!(names.split_whitespace().all(|name| icons.contains_key(name) == (*author != "unknown")), "{author}");
    }
    assert_eq!(icons.len(), 4123, "an icon that is not listed would be credited to Delapouite");
}
