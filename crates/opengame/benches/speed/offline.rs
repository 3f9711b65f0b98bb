//! The offline designer's games, and playtests of one.

use crate::desk::{Desk, Ran, binary, timed};
use crate::meter::Cost;
use crate::table::{Table, shown};
use serde_json::Value;

pub const PLATFORMER: &str = "A goat jumps across snowy cliffs, collects carrots and avoids eagles";
const ONE_OF_EACH_FAMILY: [(&str, &str); 6] = [
    ("platformer", "A pirate runs and shoots his way along a beach to a giant crab boss"),
    ("top_down", "Seen from above, a witch survives swarms of bats while her wand fires by itself"),
    ("grid_logic", "Swap sea shells to match three in a row"),
    ("tower_defense", "Build towers to keep waves of ants away from a picnic cake"),
    ("ui_heavy", "A card battle between a fox and a troll"),
    ("blank", "A brick breaker in space"),
];

pub fn each_family(table: &mut Table) {
    let (mut rows, mut costs, mut slowest_assets, mut largest) = (Vec::new(), Vec::new(), 0f64, 0f64);
    for (seed, (family, prompt)) in ONE_OF_EACH_FAMILY.into_iter().enumerate() {
        let (desk, made) = make(prompt, seed);
        let Ran { json, cost } = made.proven();
        assert_eq!(json["family"], family);
        let megabytes = desk.read("game/dist/index.html").len() as f64 / 1e6;
        let assets = desk.run("assets game --remake").cost.wall;
        let peak = shown(cost.megabytes, 0);
        rows.push(format!("`{family}` | {:.1} | {peak} | {assets:.2} | {megabytes:.2}", cost.wall));
        costs.push(cost);
        (slowest_assets, largest) = (slowest_assets.max(assets), largest.max(megabytes));
    }
    table.section(&["Family", "`new --offline`, s", "Peak, MB", "All assets, s", "Game, MB"], &rows);
    table.at_most("`new --offline`, median of the families", Cost::median(costs.clone()).wall, 10.0, "s");
    table.memory_in_new("in any family", costs);
    table.at_most("Offline assets and their contact sheet, in any family", slowest_assets, 1.0, "s");
    table.at_most("A game's size, in any family", largest, 3.0, "MB");
}

/// A three-level game with no pilot.
pub fn playtests(table: &mut Table) {
    let (desk, _) = make(PLATFORMER, 1);
    let forget_runs = || std::fs::remove_file(desk.path("game/.opengame/runs.json")).unwrap();
    let median = |found_by: &str, prepare: &dyn Fn()| {
        Cost::median((0..3).map(|_| {
            prepare();
            let played = desk.run("playtest game").proven();
            assert_eq!(Vec::from_iter(played.list("levels").iter().map(|level| &level["found_by"])), [found_by; 3]);
            played.cost
        }))
    };
    table.at_most("A full playtest of three levels", median("search", &forget_runs).wall, 10.0, "s");
    table.at_most("The same after an edit", median("saved_run", &|| desk.touch("game")).wall, 2.0, "s");
    if cfg!(target_os = "linux") {
        forget_runs();
        let mut on_one_core = desk.command("taskset");
        let (output, cost) = timed(on_one_core.args(["-c", "0"]).arg(binary()).args(["playtest", "game", "--json"]));
        let played = serde_json::from_slice::<Value>(&output).unwrap()["simulated_seconds"].as_f64().unwrap();
        table.at_least("Simulation on one core, against real time", played / cost.wall, 300.0, "times");
    }
}

pub fn sixty_prompts(table: &mut Table) {
    let tasks = include_str!("prompts.jsonl").lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let tasks = tasks.map(|task| ["family", "prompt"].map(|field| task[field].as_str().unwrap().to_owned()));
    sweep(table, "60 prompts", tasks);
}

pub fn thirty_platformers(table: &mut Table) {
    let heroes = ["fox", "knight", "robot", "frog", "penguin", "ninja"];
    let quests = [
        "jumps across a meadow, collects cherries and avoids snails",
        "jumps through a castle, collects gems and avoids bats",
        "jumps between icy platforms, collects fish and stomps on bears",
        "runs and jumps over a desert, collects coins and avoids scorpions",
        "jumps through a cave, collects crystals and avoids spiders and spikes",
    ];
    let tasks = heroes.iter().flat_map(|hero| quests.map(|quest| ["platformer".into(), format!("A {hero} {quest}")]));
    sweep(table, "30 platformers", tasks);
}

/// Each task is the family that a prompt should get, and the prompt.
fn sweep(table: &mut Table, name: &str, tasks: impl Iterator<Item = [String; 2]>) {
    let (mut right, mut proven, mut costs) = (0.0, 0.0, Vec::new());
    for (seed, [family, prompt]) in tasks.enumerate() {
        let (_, made) = make(&prompt, seed);
        let (got, is_proven) = (&made.json["family"], made.is_proven());
        eprintln!("  {:.1} s, proven: {is_proven}, {got} for \"{family}\": {prompt}", made.cost.wall);
        right += f64::from(*got == family);
        proven += f64::from(is_proven);
        costs.push(made.cost);
    }
    let count = costs.len() as f64;
    table.at_least(&format!("The right family, of {name}"), 100.0 * right / count, 90.0, "%");
    table.at_least(&format!("Proven, of {name}"), 100.0 * proven / count, 100.0, "%");
    table.at_most(&format!("`new --offline`, median of {name}"), Cost::median(costs.clone()).wall, 10.0, "s");
    table.memory_in_new(&format!("in any of {name}"), costs);
}

fn make(prompt: &str, seed: usize) -> (Desk, Ran) {
    let desk = Desk::new(1);
    let made = desk.attempt(&format!("new --offline --out game --seed {seed}"), &[prompt]);
    (desk, made)
}
