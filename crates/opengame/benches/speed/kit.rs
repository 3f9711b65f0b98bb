//! A frame of the kit with crowds of moving entities, in each family that has them. `crowds/` holds the levels' code.

use crate::desk::Desk;
use crate::game::requirement;
use crate::reload::open_as_player;
use crate::table::Table;
use opengame_browser::{Browser, Page};
use serde_json::{Value, json};

const FAMILIES: [(&str, &str); 4] = [
    ("platformer", include_str!("crowds/platformer.ts")),
    ("top_down", include_str!("crowds/top_down.ts")),
    ("tower_defense", include_str!("crowds/tower_defense.ts")),
    ("blank", include_str!("crowds/blank.ts")),
];
const CROWDS: [usize; 3] = [50, 500, 5000];
const CELLS_FOR_EACH_ENTITY: usize = 5;
/// Of play, before and during the measurement. Chasers need them to gather.
const SECONDS: [usize; 2] = [3, 5];
/// Frames come only when asked for. `fullFrame` is all that the kit does in one: input, a tick, poses and the pens.
const FRAMES: &str = "let waiting = [];
    globalThis.requestAnimationFrame = (callback) => waiting.push(callback);
    globalThis.isReady = () => (waiting.splice(0).forEach((callback) => callback(0)), opengameProbe.screen() === 'title');
    globalThis.fullFrame = () => {
        const { game } = opengameProbe;
        game.loop.rawDelta = 1000 / 60;
        game.scene.update();
        game.events.emit('postrender');
    };";

pub fn run(table: &mut Table) {
    let (browser, mut rows) = (Browser::launch().unwrap(), Vec::new());
    for (family, level) in FAMILIES {
        let desk = Desk::new(1);
        desk.write("game/game.json", design(family));
        desk.write("game/src/main.ts", include_str!("../../../project/scaffold/main.ts.txt"));
        desk.write("game/src/crowd.ts", include_str!("crowds/crowd.ts"));
        desk.write("game/src/level.ts", level);
        desk.run("check game");
        let url = format!("file://{}", desk.path("game/dist/index.html").display());
        let page = open_as_player(&browser, &url, FRAMES);
        let is_ready = |_| {
            std::thread::sleep(std::time::Duration::from_millis(50));
            page.evaluate("isReady()").is_ok_and(|ready| ready == true)
        };
        assert!((0..600).any(is_ready), "{family} did not load");
        page.call("Performance.enable", json!({})).unwrap();

        // The first level is played twice, since its first run would time the compiler.
        let [_, few, usual, many] = [0, 0, 1, 2].map(|level| milliseconds(&page, level));
        let [logic, whole] = [0, 1].map(|at| format!("{:.2} / {:.2} / {:.1}", few[at], usual[at], many[at]));
        rows.push(format!("`{family}` | {logic} | {:.1} | {whole}", many[0] / usual[0]));
        eprintln!("  {}", rows[rows.len() - 1]);
        table.at_most(&format!("A frame's logic with 500 moving entities, `{family}`"), usual[0], 4.0, "ms");
    }
    table.section(&["Family", "Logic, ms at 50 / 500 / 5,000", "5,000 against 500", "With poses and pens, ms"], &rows);
}

/// The page's CPU time for a tick, and for a full frame.
fn milliseconds(page: &Page, level: usize) -> [f64; 2] {
    let thread_time = || {
        let metrics = page.call("Performance.getMetrics", json!({})).unwrap();
        let thread = metrics["metrics"].as_array().unwrap().iter().find(|metric| metric["name"] == "ThreadTime");
        thread.unwrap()["value"].as_f64().unwrap()
    };
    let each = |frame: &str, seconds: usize| {
        let before = thread_time();
        for _ in 0..seconds * 2 {
            page.evaluate(&format!("for (let frame = 0; frame < 30; frame++) {frame}();")).unwrap();
        }
        (thread_time() - before) * 1000.0 / (seconds * 60) as f64
    };
    page.evaluate(&format!("opengameProbe.startLevel({level})")).unwrap();
    let [_, logic] = SECONDS.map(|seconds| each("opengameProbe.tick", seconds));
    let [_, whole] = [1, 1].map(|seconds| each("fullFrame", seconds));

    let state = "[opengameProbe.screen(), opengameProbe.levelTicks(), opengameProbe.takeFaults()]";
    assert_eq!(page.evaluate(state).unwrap(), json!(["playing", (SECONDS[0] + SECONDS[1] + 2) * 60, []]));
    let entities = page.evaluate("opengameProbe.state().entities.length").unwrap();
    assert!(entities.as_u64() >= Some(CROWDS[level] as u64));
    [logic, whole]
}

fn design(family: &str) -> Value {
    let (tough, health) = (json!({"points": 1_000_000}), json!({"points": 8, "score": 1}));
    let gun = json!({"shot": "shot", "aim": "foe"});
    let hero = json!({"player": {}, "health": tough, "shoot": gun});
    let chaser = json!({"chase": {"sight": 60}, "hazard": {}, "health": health});
    let (coin, solid) = (json!({"pickup": {"magnet": 120}}), json!({"solid": {}}));
    let behaviours = match family {
        "platformer" => json!({
            "hero": {"player": {}, "health": tough, "shoot": gun, "falls": {}}, "chaser": chaser, "shot": {},
            "walker": {"falls": {}, "patrol": {}, "hazard": {}, "stompable": {}, "health": health},
            "lift": {"movingPlatform": {}}, "coin": coin, "crate": solid
        }),
        "top_down" => json!({"hero": hero, "chaser": chaser, "shot": {}, "coin": coin, "crate": solid}),
        "tower_defense" => json!({
            "hero": {"creepGate": {}}, "base": {"homeBase": {"lives": 1_000_000}}, "creep": {"creep": {}, "health": health},
            "archer": {"tower": {"name": "Archer"}}, "mortar": {"tower": {"name": "Mortar", "splash": 1.2, "slow": 0.3}}
        }),
        _ => json!({"hero": {}, "ball": {}, "coin": {}}),
    };
    let sprite = |kind: &str| match kind {
        "shot" | "ball" => "spark",
        _ => "beetle",
    };
    let entity = |(kind, behaviours): (&String, &Value)| {
        (kind.clone(), json!({"sprite": sprite(kind), "behaviours": behaviours}))
    };
    let level = |crowd: &usize| {
        let mut level = json!({"id": format!("crowd{crowd}"), "name": crowd.to_string(), "map": map(family, *crowd)});
        if family == "tower_defense" {
            level["props"] = json!({"towers": ["archer", "mortar"], "road": "wall"});
        }
        level
    };
    let is_road = family == "tower_defense";
    json!({
        "origin": {"prompt": "A crowd", "family": family, "reason": "", "seed": 11},
        "title": "Crowd", "tagline": "", "look": {"setting": "forest", "view": if family == "platformer" { "side" } else { "top" }},
        "controls": {"wave": {"keys": ["Space"], "label": "Wave"}},
        "assets": {
            "sprites": {"beetle": {"subject": "beetle", "size": [40, 40]}, "spark": {"subject": "ball", "size": [20, 20]}},
            "tiles": {"wall": {"material": "ground", "collision": if is_road { "none" } else { "solid" }}}
        },
        "entities": Value::from_iter(behaviours.as_object().unwrap().iter().map(entity)),
        "legend": {"#": "wall", "P": "hero", "B": if is_road { "base" } else { "wall" }},
        "levels": Value::from_iter(CROWDS.iter().map(level)),
        "requirements": [requirement("look", "A crowd", "look")]
    })
}

/// Its area grows with the crowd. It has a floor and ledges, pillars, or a road that winds through it.
fn map(family: &str, crowd: usize) -> Vec<String> {
    let cells = crowd * CELLS_FOR_EACH_ENTITY;
    let rows = if family == "platformer" { 15 } else { cells.isqrt() / 6 * 6 + 1 };
    let (columns, mut random) = (cells / rows, fastrand::Rng::with_seed(11));
    let mut mark = |column: usize, row: usize| match family {
        "tower_defense" if (column, row) == (0, 0) => 'P',
        "tower_defense" if (column, row) == (columns - 1, rows - 1) => 'B',
        "tower_defense" if row.is_multiple_of(3) || column == [columns - 1, 0][row / 3 % 2] => '#',
        "tower_defense" => '.',
        _ if (column, row) == (columns / 2, rows / 2) => 'P',
        "platformer" if row == rows - 1 || (row % 4 == 2 && (column + row) % 9 < 5) => '#',
        "top_down" | "blank" if random.u8(..25) == 0 => '#',
        _ => '.',
    };
    (0..rows).map(|row| (0..columns).map(|column| mark(column, row)).collect()).collect()
}
