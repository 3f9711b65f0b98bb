//! The worked example in the docs does what its page says.

use crate::support::Desk;

#[test]
fn the_change_by_hand_is_proven() {
    let page = include_str!("../../../../docs/by-hand.md");
    let blocks: Vec<_> = page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap().1).collect();
    let [tuning, level, changes, requirement, scenario] = blocks[..] else { panic!("{blocks:?}") };
    let desk = Desk::new();
    desk.run(&["new", page.split('"').nth(1).unwrap(), "--out", "game", "--offline", "--seed", "1"]).assert_proven();

    desk.replace("game/game.json", "\"tuning\": {},", tuning);
    desk.replace("game/game.json", "\"origin\": {", &format!("\"origin\": {{{changes}"));
    desk.replace("game/game.json", "\"requirements\": [", &format!("\"requirements\": [{requirement}"));
    desk.write("game/src/level.ts", level);
    desk.write("game/tests/scenarios.ts", desk.read("game/tests/scenarios.ts") + scenario);
    let played = desk.run(&["playtest", "game"]);
    played.assert_proven();
    assert_eq!(played.each("requirements", "id")[0], "timer");
}
