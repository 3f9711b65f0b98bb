use crate::Design;
use crate::fault::{Faults, Place};

/// With letters and digits, the values of KeyboardEvent.code that a page can rely on; and the pointer.
const NAMED_KEYS: &str = "ArrowLeft ArrowRight ArrowUp ArrowDown Space Pointer ShiftLeft ShiftRight Backspace Comma Period \
    Slash Semicolon Quote BracketLeft BracketRight Backslash Backquote Minus Equal Delete Home End PageUp PageDown";

pub fn check(design: &Design, faults: &mut Faults) {
    let letters = ('A'..='Z').map(|letter| format!("Key{letter}"));
    let digits = (0..=9).flat_map(|digit| [format!("Digit{digit}"), format!("Numpad{digit}")]);
    let codes: Vec<String> = NAMED_KEYS.split_whitespace().map(String::from).chain(letters).chain(digits).collect();
    for (action, control) in &design.controls {
        let place = Place::of("controls").at(action).at("keys");
        if control.keys.is_empty() {
            faults.error("design-shape", &place, "an action needs at least one key.");
        }
        for (index, key) in control.keys.iter().enumerate() {
            let place = place.at(index);
            if matches!(key.as_str(), "Enter" | "Escape" | "Tab") {
                faults.error(
                    "reserved-key",
                    &place,
                    format!("{key} belongs to the menus and the browser. Use another key."),
                );
            } else {
                faults.expect_among(&place, "key code", key, &codes);
            }
        }
    }
}
