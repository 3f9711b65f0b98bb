//! The watch for a blank or frozen screen. `driver/examine.ts` is its other side.

use crate::tab::Tab;
use anyhow::Result;
use opengame_finding::{Finding, Severity};
use serde::Deserialize;
use std::collections::BTreeSet;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Diagnosis {
    symptom: Symptom,
    seconds: u32,
    from_the_start: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Symptom {
    Blank,
    Frozen,
}

/// Plays on from wherever a level has been left, until its screen shows something and changes.
pub fn examine(tab: &Tab<'_>) -> Result<()> {
    let controls = tab.rig.design.iter().flat_map(|design| design.controls.values());
    let named = controls.flat_map(|control| &control.keys).map(String::as_str);
    let keys: BTreeSet<_> =
        named.filter(|key| !["Pointer", "Escape"].contains(key)).chain(["Enter", "Space"]).collect();
    let Some(Diagnosis { symptom, seconds, from_the_start }) = tab.call_optional("examine", keys)? else {
        return Ok(());
    };
    let (label, finding) = match symptom {
        Symptom::Blank => {
            let message = format!(
                "Under the HUD the screen shows only the backdrop, or one flat colour, for {seconds} s, whatever is \
                 pressed. Check what onDraw draws, where the camera looks, and its fades."
            );
            // Later on, a player may only have strayed from all that there is to see.
            let severity = if from_the_start { Severity::Error } else { Severity::Warning };
            ("Blank screen", Finding::new(severity, "blank-screen", message))
        }
        Symptom::Frozen => {
            let message = format!(
                "Nothing on screen changed for {seconds} s, whatever was pressed or clicked. Look for a pause, a \
                 hit-stop, a menu or a flag that never ends, and check that onDraw draws the present state."
            );
            ("Frozen screen", Finding::warning("frozen-screen", message))
        }
    };
    tab.report_as("", Finding { screenshot: Some(tab.keep_picture(label)?), ..finding });
    Ok(())
}
