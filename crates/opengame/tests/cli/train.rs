//! `opengame train`.

mod chats;
mod corpus;
mod rewards;
mod stages;

use crate::support::Desk;
use serde_json::Value;

fn rows(desk: &Desk, file: &str) -> Vec<Value> {
    desk.read(file).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Phaser code that shares few runs of words with that of another number.
pub fn scene(number: u64) -> String {
    let mut random = fastrand::Rng::with_seed(number);
    let line = |_| format!("    this.add.sprite({}, {}, \"s{}\");\n", random.u16(..), random.u16(..), random.u16(..));
    format!("class Level extends Phaser.Scene {{\n  create() {{\n{}  }}\n}}\n", (0..30).map(line).collect::<String>())
}

pub const MIT: &str = "Permission is hereby granted, free of charge, to deal in the Software\nwithout restriction.";
