use crate::*;

fn design(prompt: &str) -> Design {
    design_with(choose(prompt, &PATTERNS).unwrap().0, prompt, 1)
}

fn subject<'a>(design: &'a Design, entity: &str) -> &'a str {
    &design.assets.sprites[&design.entities[entity].sprite].subject
}

fn unbuilt(design: &Design) -> Vec<&str> {
    design.requirements.iter().filter(|it| it.not_built).map(|it| it.text.as_str()).collect()
}

fn marks(design: &Design, level: usize, mark: char) -> usize {
    design.levels[level].cells().filter(|(_, _, found)| *found == mark).count()
}

#[test]
fn subjects_take_the_roles_that_their_verbs_give() {
    let game =
        design("A cute penguin hops over the ice, gathering fish and dodging wolves and eagles, to reach the igloo");
    assert_eq!(
        ["hero", "treasure", "walker", "flyer"].map(|role| subject(&game, role)),
        ["penguin", "fish", "wolf", "eagle"]
    );
    assert_eq!(game.look.setting, Setting::Snow);
}

#[test]
fn an_enemy_that_was_not_named_gives_way_to_one_that_was() {
    let game = design("A squirrel jumps between branches, collects acorns and avoids owls");
    assert_eq!(
        ["hero", "treasure", "walker", "flyer"].map(|role| subject(&game, role)),
        ["squirrel", "acorn", "owl", "owl"]
    );
    assert_eq!((game.look.setting, unbuilt(&game)), (Setting::Forest, vec![]));
}

#[test]
fn chinese_prompts_give_chinese_games() {
    let game = design("一只松鼠在树枝之间跳跃，收集橡果，躲避猫头鹰，共五关");
    assert_eq!(["hero", "treasure", "flyer"].map(|role| subject(&game, role)), ["松鼠", "橡果", "猫头鹰"]);
    assert_eq!((game.levels.len(), game.controls["jump"].label.as_str(), unbuilt(&game)), (5, "跳跃", vec![]));
}

#[test]
fn counts_and_negations_are_obeyed() {
    let game = design("A platformer with four levels and 5 lives. Collect 7 stars. No enemies or spikes.");
    assert_eq!((game.levels.len(), &game.entities["hero"].behaviours["health"]["points"]), (4, &5.into()));
    for level in 0..4 {
        assert_eq!(['o', 'w', 'f', '^'].map(|mark| marks(&game, level, mark)), [7, 0, 0, 0]);
    }
}

#[test]
fn what_cannot_be_built_is_listed_as_such() {
    let game = design("A cat jumps on rooftops, rewinds time, and collects coins to bribe the mayor, in 50 levels");
    assert_eq!(unbuilt(&game), ["rewinds time", "collects coins to bribe the mayor", "in 50 levels"]);
}

#[test]
fn every_starter_is_chosen_for_its_own_prompts_and_builds_all_of_them() {
    for pattern in PATTERNS.iter() {
        for prompt in pattern.sample_prompts() {
            assert_eq!(choose(prompt, &PATTERNS).unwrap().0.starter.name, pattern.starter.name, "{prompt}");
            let designs = [1, 2, 3, 4].map(|seed| design_with(pattern, prompt, seed));
            assert_eq!(unbuilt(&designs[0]), [""; 0], "{prompt}");
            assert_eq!(designs[0], design_with(pattern, prompt, 1));
        }
    }
}

#[test]
fn any_text_gives_a_sound_design_with_any_starter() {
    let words = "no|not|zero|0|3|999999999999999999999|levels|jump|collect|and|or|,|.|cat|Cats|cat's|key|door|spring|\"|\\|%hero%|\
        </script>|${x}|é|猫|没有|三|关|收集|…|...|\n\n|# |🙂|avoid|lives|shoot|tower|cards|İ|block|star";
    let words: Vec<_> = words.split('|').collect();
    let mut rng = fastrand::Rng::with_seed(1);
    for pattern in PATTERNS.iter() {
        for seed in 0..12 {
            let prompt: Vec<_> = (0..rng.usize(1..14)).map(|_| words[rng.usize(..words.len())]).collect();
            design_with(pattern, &format!("{} game", prompt.join(" ")), seed);
        }
    }
}

#[test]
fn levels_grow_and_differ_by_seed() {
    let prompt = "A platformer";
    let [one, other] = [1, 2].map(|seed| design_with(choose(prompt, &PATTERNS).unwrap().0, prompt, seed));
    assert!(one.levels[0].size().0 < one.levels[2].size().0);
    assert_ne!(one.levels[0].map, other.levels[0].map);
}

#[test]
fn the_name_of_a_kind_of_game_is_not_its_setting() {
    assert_eq!(design("A branching story about a fox in the snow").look.setting, Setting::Snow);
}

#[test]
fn a_word_of_any_length_stays_out_of_the_title() {
    let game = design(&format!("{} cat jumps", "b".repeat(60_000)));
    assert_eq!(subject(&game, "hero"), "cat");
}

#[test]
fn an_accent_typed_as_a_mark_of_its_own_stays_in_its_word() {
    let game = design("A ruse\u{301}e cat jumps");
    assert_eq!(subject(&game, "hero"), "ruse\u{301}e cat");
}
