//! The bot's winning run, played again with a simulated gamepad of the standard mapping and no key.

use crate::touch::open_won_game;
use opengame_browser::Browser;
use serde_json::{Value, json};

const A: usize = 0;
const START: usize = 9;
/// `hold` gives the screen afterwards. The game's own frame reads the pad; no time passes in it, and it is not drawn.
const PAD: &str = "globalThis.hold = (stick, held, ticks) => {
    const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: held.includes(index) }));
    navigator.getGamepads = () => [null, { connected: true, axes: [stick, 0, 0, 0], buttons }];
    opengameProbe.game.scene.update();
    opengameProbe.game.events.emit('postrender');
    for (let tick = 0; tick < ticks; tick++) opengameProbe.tick();
    return opengameProbe.screen();
}, true";

#[test]
fn a_platformer_is_started_paused_and_won() {
    let browser = Browser::launch().unwrap();
    let (page, run) = open_won_game(&browser, "platformer", "A platformer with a cat");
    page.evaluate(PAD).unwrap();
    let hold = |stick: f64, held: &[usize], ticks: &str| -> Value {
        page.evaluate(&format!("hold({stick}, {held:?}, {ticks})")).unwrap()
    };
    let tap = |button| [hold(0.0, &[button], "1"), hold(0.0, &[], "0")][1].clone();
    assert_eq!([A, START, START].map(tap), ["playing", "paused", "playing"]);

    page.evaluate("opengameProbe.startLevel(0)").unwrap();
    let play = |step: &str| {
        let (inputs, ticks) = step.split_once(':').unwrap();
        let stick = 0.8 * (f64::from(inputs.contains("ArrowRight")) - f64::from(inputs.contains("ArrowLeft")));
        hold(stick, if inputs.contains("Space") { &[A] } else { &[] }, ticks)
    };
    let screens = Vec::from_iter(run.split_whitespace().skip(1).map(play));
    assert_eq!(screens.last(), Some(&json!("won")), "{run}");
}
