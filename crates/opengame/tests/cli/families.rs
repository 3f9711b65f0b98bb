use crate::scripted::{LEVEL, PROMPT, SCENARIOS, Script, design, verify, write};
use crate::support::Desk;
use serde_json::json;

#[test]
fn a_family_is_added_with_files_alone() {
    let desk = Desk::new();
    let family = json!({
        "format": 1, "about": "Things spin in place.", "level_class": "SpinningLevel",
        "behaviours": {"spin": {"about": "Turns while the action spin is held.", "options": {"speed": 2}}}
    });
    let code = r#"import { Behaviour } from "../core/behaviour";
import type { Action } from "../core/design";
import { BaseLevel } from "../core/level";

export class Spin extends Behaviour<{ speed: number }> {
  turns = 0;

  onTick(dt: number): void {
    if (this.level.controls.down("spin" as Action)) this.turns += dt * this.options.speed;
    this.entity.rotation = this.turns * 2 * Math.PI;
  }
}

export class SpinningLevel extends BaseLevel {
  advance(): void {
    if (this.progress() > 3) this.win();
    if (this.elapsed > 4) this.lose();
  }

  progress(): number {
    return this.allWith(Spin)[0]?.turns ?? 0;
  }
}
"#;
    let starter = json!({
        "about": "A thing is spun.", "prompts": ["Spin a pizza"], "cues": [[9, "spin"]], "setting": "candy", "titles": ["%Thing% Spin"],
        "roles": {"thing": {"default": ["wheel", "轮子"]}},
        "features": {"spin": {"cues": "spin", "text": "The %thing% spins.", "roles": ["thing"]}}
    });
    let design = json!({
        "tagline": "Spin it.", "look": {"view": "flat"}, "controls": {"spin": {"keys": ["Space"], "label": "Spin"}},
        "assets": {"sprites": {"%thing.key%": {"subject": "%thing.subject%", "size": [200, 200]}}},
        "entities": {"spinner": {"sprite": "%thing.key%", "behaviours": {"spin": {"speed": 3}}}},
        "legend": {"O": "spinner"}, "levels": [{"id": "one", "name": "", "map": ["O"]}]
    });
    let scenario = "import { testsFor } from \"@kit/testing\";\nimport { Level } from \"../src/level\";\n\n\
        testsFor(Level).scenario(\"spin\", (t) => t.until(() => t.level.progress() > 1, \"a turn\", 1, \"spin\"));\n";
    desk.write("home/families/spinning/family.json", family.to_string());
    desk.write("home/families/spinning/index.ts", code);
    desk.write("home/families/spinning/starters/top/starter.json", starter.to_string());
    desk.write("home/families/spinning/starters/top/design.json", design.to_string());
    desk.write("home/families/spinning/starters/top/tests/scenarios.ts", scenario);

    let ran = desk.run(&["new", "Spin a pizza", "--out", "game"]);
    ran.assert_proven();
    assert_eq!((&ran.json["family"], &ran.json["title"]), (&json!("spinning"), &json!("Pizza Spin")));
}

#[test]
fn a_platformer_has_dialogue_and_a_shop_with_no_change_to_the_kit() {
    let sprite = |subject: &str| json!({"subject": subject, "size": [44, 44]});
    let requirement =
        |id: &str, quote: &str| json!({"id": id, "text": quote, "quote": quote, "weight": 2, "kind": "behaviour"});
    let design = json!({
        "title": "Market", "tagline": "Buy the key.", "look": {"setting": "city", "view": "side"},
        "controls": {"left": {"keys": ["ArrowLeft"], "label": "Run"}, "right": {"keys": ["ArrowRight"], "label": "Run"}},
        "assets": {
            "sprites": {"cat": sprite("cat"), "owl": sprite("owl"), "coin": sprite("coin"), "key": sprite("key"), "door": sprite("door")},
            "tiles": {"ground": {"material": "ground", "collision": "solid"}}
        },
        "entities": {
            "cat": {"sprite": "cat", "behaviours": {"player": {}, "runAndJump": {}}},
            "sage": {"sprite": "owl", "behaviours": {"talk": {"name": "Owl", "script": {"start": {"text": "Buy a key."}}}}},
            "seller": {"sprite": "owl", "behaviours": {"shop": {"currency": "coin", "wares": [{"item": "key", "label": "Key", "price": 1}]}}},
            "coin": {"sprite": "coin", "behaviours": {"pickup": {"keep": true}}},
            "key": {"sprite": "key", "behaviours": {"pickup": {"keep": true}}},
            "door": {"sprite": "door", "behaviours": {"door": {"key": "key"}}},
            "home": {"sprite": "door", "behaviours": {"goal": {}}}
        },
        "legend": {"#": "ground", "P": "cat", "T": "sage", "o": "coin", "S": "seller", "D": "door", "G": "home"},
        "levels": [{"id": "one", "name": "One", "map": ["...P.T.o.S..D.G", "..#############"]}],
        "requirements": [requirement("talk", "talks to an owl"), requirement("shop", "buys a key")]
    });
    let scenarios = r####"import { testsFor } from "@kit/testing";
import { Level } from "../src/level";

const { scenario } = testsFor(Level);

scenario("talk", (t) => t.until(() => t.level.menu?.text === "Buy a key.", "the owl speaks", 2, "right"));

scenario("shop", (t) => {
  const level = t.start("one", { map: ["PoS", "###"] });
  t.until(() => level.menu, "the shop opens", 2, "right");
  t.press("Key");
  t.press("Leave");
  t.until(() => level.inventory.count("key") === 1 && level.inventory.count("coin") === 0, "a key for a coin");
});
"####;
    let script = Script::default()
        .says("classify", "platformer")
        .calls("design", [write("game.json", &design.to_string())])
        .calls("implement", [write("tests/scenarios.ts", scenarios), verify()])
        .judges("talk", "met");
    script.run(&Desk::new(), &["new", "A cat talks to an owl and buys a key", "--out", "game"]).assert_proven();
}

/// Small levels look through all of their entities, so only a crowd tries the kit's index of neighbours.
#[test]
fn a_crowd_meets_and_is_stopped_and_shot_as_a_few_entities_would_be() {
    let crowds = r#"
testsFor(Level).scenario("light", (t) => {
  const { level } = t;
  const { random } = level;
  const crowd = Array.from({ length: 300 }, (_, index) => {
    const thing = level.spawn("thing", random.between(-400, 900), random.between(-400, 900));
    thing.hitWidth = index % 100 === 0 ? 3000 : random.between(4, 200);
    thing.hitHeight = index % 100 === 0 ? 900 : random.between(4, 60);
    return thing;
  });
  const met: number[][] = [];
  level.onContact("thing", "thing", (one, other) => met.push([crowd.indexOf(one), crowd.indexOf(other)]));
  t.wait(1 / 60);
  const touching = crowd.flatMap((one, first) => crowd.flatMap((other, second) => (first < second && one.touches(other) ? [[first, second]] : [])));
  t.expect(touching.length > 500 && String(met) === String(touching), "each pair that touches, once and in order");
});

testsFor(Level).scenario("light", (t) => {
  const { level } = t;
  const owner = level.spawn("thing", 20, 20);
  owner.add(new Player());
  const lanes = Array.from({ length: 40 }, (_, lane) => {
    const place = (x: number) => Object.assign(level.spawn("thing", x, 80 + lane * 15), { hitWidth: 10, hitHeight: 10 });
    const [runner, wall, shot, target] = [place(20), place(300 + lane * 7), place(700), place(900 + lane * 7)];
    Object.assign(runner, { hitsWalls: true, vx: 1000 + lane * 500 });
    wall.solid = "solid";
    shot.vx = 500;
    shot.add(new Projectile({ owner, damage: 1, seconds: 9, pierce: 0 }));
    target.add(new Health({ points: 1, mercy: 0, score: 0, drops: "", dropChance: 0 }));
    return { runner, wall, target };
  });
  t.wait(1.5);
  t.expect(lanes.every(({ runner, wall }) => Math.abs(runner.right - wall.left) < 0.01), "each runner stands at its wall");
  t.expect(lanes.every(({ target }) => !target.active), "each target was shot");
});
"#;
    let (desk, mut design) = (Desk::new(), design());
    design["origin"] = json!({"prompt": PROMPT, "family": "blank", "reason": "", "seed": 1});
    design["entities"] = json!({"thing": {"sprite": "lamp"}});
    let scenarios = format!("import {{ Health, Player, Projectile }} from \"@kit/core\";\n{SCENARIOS}{crowds}");
    desk.write_game("game", &design, LEVEL, &scenarios);
    let ran = desk.run(&["playtest", "game"]);
    assert_eq!((ran.status, ran.faults()), (0, vec![]));
    assert_eq!(ran.each("requirements", "status")[0], "proven");
}
