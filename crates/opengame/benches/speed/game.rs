//! The game that is timed: a platformer made from a seed, whose every part grows with the scale.

use crate::desk::Desk;
use crate::meter::Cost;
use crate::script::{self, MODEL, file};
use fastrand::Rng;
use serde_json::{Value, json};

pub const FOLDER: &str = "games/quest";
pub const PROMPT: &str = "An otter leaps over gaps, gathers trinkets and keeps clear of pests";
const SEED: u64 = 11;
/// At a scale of 1.
const LEVELS: usize = 3;
const KINDS_OF_EACH: usize = 3;
const MODULES: usize = 4;
pub const CHECKPOINTS: usize = 10;
const STRETCHES_IN_A_LEVEL: usize = 7;
const TRINKETS: &str = "shell ring bell pear candle feather lemon crown book acorn";
const PESTS: &str = "crab beetle snake rat scorpion lizard spider ant snail frog";
/// Thirty marks for trinkets, and then thirty for pests.
const MARKS: &str = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFHIJKLMNOQRSTUVWXYZ";

/// Makes the game, its history and the learned skills, unless the desk has them. Gives the cost of `new`.
pub fn ensure(desk: &Desk) -> Option<Cost> {
    if desk.path(FOLDER).exists() {
        return None;
    }
    crate::skills::fill_store(desk);
    record_making(desk);
    let made = desk.run_with(&format!("new --out {FOLDER} --seed {SEED} --no-learn {MODEL}"), &[PROMPT]).proven();
    lengthen_history(desk);
    Some(made.cost)
}

pub fn record_making(desk: &Desk) {
    let design = script::writes("design", &[file("game.json", design(desk.scale))]);
    let code = script::writes("implement", &code(desk.scale));
    script::record(desk, &[("classify", json!({"text": "platformer"})), design, code, script::approves()]);
}

/// A request that adds a requirement, the design that it leads to, and its scenario.
pub fn change(desk: &Desk, folder: &str) -> (String, Value, Value) {
    let mut design = desk.read_json(&format!("{folder}/game.json"));
    let requirements = design["requirements"].as_array_mut().unwrap();
    let (id, request) = (format!("more{}", requirements.len()), format!("Score trinket {}", requirements.len()));
    requirements.push(requirement(&id, &request, "behaviour"));
    let scenario = file(&format!("tests/{id}.ts"), format!("{SCENARIO_HEAD}{}", scenario(&id, 0)));
    (request, file("game.json", design), scenario)
}

/// Gives the request.
pub fn record_edit(desk: &Desk) -> String {
    let (request, design, scenario) = change(desk, FOLDER);
    let (design, code) = (script::writes("design", &[design]), script::writes("implement", &[scenario]));
    script::record(desk, &[design, code, script::approves()]);
    request
}

/// Has `edit` ask a model that fails at once, and then records the one that can resume.
pub fn cut_edit_short(desk: &Desk, edit: impl FnOnce(&str)) {
    script::record(desk, &[]);
    let (request, ..) = change(desk, FOLDER);
    edit(&request);
    record_edit(desk);
}

/// Breaks the code, and records the model that mends it.
pub fn record_repair(desk: &Desk) {
    desk.touch(FOLDER);
    let path = format!("{FOLDER}/src/level.ts");
    let sound = desk.read(&path);
    desk.write(&path, sound.replace("this.random", "this.chance"));
    script::record(desk, &[script::writes("implement", &[file("src/level.ts", sound)]), script::approves()]);
}

pub fn design(scale: usize) -> Value {
    let (mut random, kinds) = (Rng::with_seed(SEED), KINDS_OF_EACH * scale);
    let mut design = json!({
        "title": "Otter Quest", "tagline": "Leap, gather, and reach the flag.",
        "look": {"setting": "forest", "view": "side"},
        "controls": {
            "left": {"keys": ["ArrowLeft"], "label": "Run"}, "right": {"keys": ["ArrowRight"], "label": "Run"},
            "jump": {"keys": ["Space"], "label": "Jump"}
        },
        "tuning": {"shimmer": 1},
        "assets": {
            "sprites": {"otter": {"subject": "otter", "size": [52, 52]}, "flag": {"subject": "flag", "size": [72, 80]}},
            "tiles": {
                "ground": {"material": "ground", "collision": "solid"},
                "ledge": {"material": "ledge", "collision": "one_way"}
            }
        },
        "entities": {
            "otter": {"sprite": "otter", "behaviours": {"player": {}, "runAndJump": {}, "health": {}}},
            "flag": {"sprite": "flag", "behaviours": {"goal": {}}}
        },
        "legend": {"#": "ground", "=": "ledge", "P": "otter", "G": "flag"}
    });
    let pest = json!({"falls": {}, "patrol": {"range": 2}, "hazard": {}, "stompable": {}});
    for (name, subjects, behaviours, first_mark) in
        [("trinket", TRINKETS, json!({"pickup": {}}), 0), ("pest", PESTS, pest, 30)]
    {
        for (kind, subject) in subjects.split(' ').cycle().take(kinds).enumerate() {
            let (key, color) = (format!("{name}{kind}"), format!("#{:06x}", random.u32(..1 << 24) | 0x404040));
            design["assets"]["sprites"][&key] = json!({"subject": subject, "size": [40, 40], "color": color});
            design["entities"][&key] = json!({"sprite": key, "behaviours": behaviours});
            design["legend"][mark(first_mark + kind).to_string()] = json!(key);
        }
    }
    let level =
        |at| json!({"id": format!("level{at}"), "name": format!("Reach {at}"), "map": map(&mut random, at, kinds)});
    design["levels"] = (0..LEVELS * scale).map(level).collect();
    let gathering = (0..kinds).map(|kind| requirement(&format!("gather{kind}"), "gathers trinkets", "behaviour"));
    design["requirements"] = gathering.chain([requirement("look", PROMPT, "look")]).collect();
    design
}

pub fn requirement(id: &str, quote: &str, kind: &str) -> Value {
    json!({"id": id, "text": format!("It meets {id}."), "quote": quote, "weight": 2, "kind": kind})
}

fn mark(index: usize) -> char {
    MARKS.as_bytes()[index].into()
}

/// Stretches of ground with a gap after each, a ledge of trinkets over each, and a pest on every other.
fn map(random: &mut Rng, level: usize, kinds: usize) -> Vec<String> {
    let mut rows = ["....", "....", "....", ".P..", "####", "####"].map(String::from);
    for stretch in 0..STRETCHES_IN_A_LEVEL {
        let (width, gap) = (random.usize(6..10), ".".repeat(random.usize(1..4)));
        let kind = (level + stretch / 3) % kinds;
        let pest = if stretch % 2 == 1 { mark(30 + kind) } else { '.' };
        let marks = [mark(kind).to_string().repeat(2), "===".into(), String::new(), pest.into()];
        let parts =
            marks.map(|marks| format!("{marks:.^width$}")).into_iter().chain(["#"; 2].map(|it| it.repeat(width)));
        rows.iter_mut().zip(parts).for_each(|(row, part)| *row += &(part + &gap));
    }
    let ending = ["....", "....", "....", "..G.", "####", "####"];
    rows.into_iter().zip(ending).map(|(row, end)| row + end).collect()
}

const SCENARIO_HEAD: &str = "import { testsFor } from \"@kit/testing\";\nimport { Level } from \"../src/level\";\n";

fn scenario(id: &str, kind: usize) -> String {
    format!(
        r#"
testsFor(Level).scenario("{id}", (t) => {{
  const level = t.start("level0", {{ map: ["P..{}..", "{}"] }});
  t.until(() => level.store.score > 0, "a score", 2, "right");
}});
"#,
        mark(kind),
        "#".repeat(6)
    )
}

/// As the arguments of `write_file`.
pub fn code(scale: usize) -> Vec<Value> {
    let (mut random, modules) = (Rng::with_seed(SEED), 0..MODULES * scale);
    let imports: String =
        modules.clone().map(|at| format!("import {{ Shimmer{at} }} from \"./shimmer{at}\";\n")).collect();
    let classes = Vec::from_iter(modules.clone().map(|at| format!("Shimmer{at}"))).join(", ");
    let level = format!(
        r#"import {{ Pickup, type Entity }} from "@kit/core";
import {{ PlatformerLevel }} from "@kit/platformer";
{imports}
export class Level extends PlatformerLevel {{
  onSpawn(entity: Entity): void {{
    const Shimmer = this.random.pick([{classes}]);
    if (entity.find(Pickup)) entity.add(new Shimmer());
  }}
}}
"#
    );
    let scenarios = (0..KINDS_OF_EACH * scale).map(|kind| scenario(&format!("gather{kind}"), kind));
    let scenarios = format!("{SCENARIO_HEAD}{}", String::from_iter(scenarios));
    let modules = modules.map(|at| file(&format!("src/shimmer{at}.ts"), module(&mut random, at)));
    modules.chain([file("src/level.ts", level), file("tests/scenarios.ts", scenarios)]).collect()
}

/// About 100 lines.
fn module(random: &mut Rng, number: usize) -> String {
    const WAVES: usize = 15;
    let wave = |at| {
        let (pace, reach, limit) = (random.u8(1..9), random.u16(100..900), random.u8(2..9));
        format!(
            "\n  wave{at}(seconds: number): number {{\n    const {{ home }} = this.entity;\n    \
             const swing = Math.sin(seconds * {pace} + home.x / {reach}) * this.level.tuning.shimmer;\n    \
             return Math.max(-0.{limit}, Math.min(0.{limit}, swing));\n  }}\n"
        )
    };
    let (waves, used) = (String::from_iter((0..WAVES).map(wave)), number % WAVES);
    format!(
        "import {{ Behaviour }} from \"@kit/core\";\n\nexport class Shimmer{number} extends Behaviour {{\n  \
         onTick(): void {{\n    this.entity.rotation = this.wave{used}(this.level.elapsed);\n  }}\n{waves}}}\n"
    )
}

/// Each further checkpoint is the present game with one more edit, laid out as `opengame` saves it.
fn lengthen_history(desk: &Desk) {
    let made = desk.run(&format!("history {FOLDER}")).list("checkpoints").len();
    for number in made + 1..=CHECKPOINTS * desk.scale {
        desk.touch(FOLDER);
        let paths = code(desk.scale).into_iter().map(|file| file["path"].as_str().unwrap().to_owned());
        let paths = paths.chain(["game.json".into(), "src/main.ts".into()]);
        let sources: Value = paths.map(|path| (path.clone(), desk.read(&format!("{FOLDER}/{path}")))).collect();
        let checkpoint = json!({"format": 1, "number": number, "label": format!("Edit {number}"), "sources": sources});
        desk.write(&format!("{FOLDER}/.opengame/checkpoints/{number:04}.json"), format!("{checkpoint:#}"));
    }
}
