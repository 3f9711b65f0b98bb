//! `cargo bench --bench speed [GROUP...]`. `docs/speed.md` gives the method.

mod commands;
mod desk;
mod game;
mod kit;
mod mcp;
mod meter;
mod offline;
mod reload;
mod rivals;
mod scoring;
mod script;
mod skills;
mod studio;
mod table;
mod train;

use desk::Desk;
use std::panic::{AssertUnwindSafe, catch_unwind};
use table::Table;

enum Group {
    /// Runs on the usual input, and then on the one ten times as large.
    Scaled(fn(&Desk, &mut Table)),
    Once(fn(&mut Table)),
    /// Runs only when it is named.
    Long(fn(&mut Table)),
}

const GROUPS: &[(&str, Group)] = &[
    ("commands", Group::Scaled(commands::run)),
    ("studio", Group::Scaled(studio::run)),
    ("mcp", Group::Scaled(mcp::run)),
    ("reload", Group::Scaled(reload::run)),
    ("skills", Group::Scaled(skills::run)),
    ("scoring", Group::Scaled(scoring::run)),
    ("train", Group::Scaled(train::run)),
    ("offline", Group::Once(offline::each_family)),
    ("playtest", Group::Once(offline::playtests)),
    ("rules", Group::Once(skills::thousand_rules)),
    ("vite", Group::Once(rivals::check_against_vite)),
    ("node", Group::Once(rivals::rewards_against_node)),
    ("kit", Group::Once(kit::run)),
    ("prompts", Group::Long(offline::sixty_prompts)),
    ("platformers", Group::Long(offline::thirty_platformers)),
];

fn main() {
    let named: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let known: Vec<_> = GROUPS.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = named.iter().find(|name| !known.contains(&name.as_str())) {
        eprintln!("There is no group \"{unknown}\". The groups are: {}.", known.join(", "));
        std::process::exit(2);
    }
    let (desks, mut table, began) = ([1, 10].map(Desk::new), Table::default(), std::time::Instant::now());
    let mut failed = Vec::new();
    for (name, group) in GROUPS {
        let is_default = named.is_empty() && !matches!(group, Group::Long(_));
        if !is_default && !named.iter().any(|it| it == name) {
            continue;
        }
        eprintln!("{name}, after {:.0} s", began.elapsed().as_secs_f64());
        let run = || match group {
            Group::Scaled(run) => desks.iter().for_each(|desk| run(desk, &mut table)),
            Group::Once(run) | Group::Long(run) => run(&mut table),
        };
        // One failure should not cost the other groups' figures.
        if catch_unwind(AssertUnwindSafe(run)).is_err() {
            failed.push(name);
        }
    }
    println!("{table}It took {:.0} s.", began.elapsed().as_secs_f64());
    assert!(failed.is_empty(), "these groups failed: {failed:?}");
}
