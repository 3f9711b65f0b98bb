use super::entities::check_options;
use crate::fault::{Faults, Place};
use crate::{Collision, Design, Family, Level, TILE, View};
use indexmap::IndexMap;

pub fn check(design: &Design, family: &Family, faults: &mut Faults) {
    for (mark, key) in &design.legend {
        let place = Place::of("legend").at(mark);
        if matches!(mark, '.' | ' ') {
            faults.error("design-shape", &place, "this character always means an empty cell. Use another.");
        } else {
            faults.expect_among(
                &place,
                "entity or tile",
                key,
                design.entities.keys().chain(design.assets.tiles.keys()),
            );
        }
    }
    if design.levels.is_empty() {
        faults.error("design-shape", &Place::of("levels"), "the game needs at least one level.");
    }
    for (index, level) in design.levels.iter().enumerate() {
        let place = Place::of("levels").at(index);
        check_options(design, &family.level_props, &level.props, &place.at("props"), faults);
        check_map(design, family, level, &place.at("map"), faults);
    }
}

fn check_map(design: &Design, family: &Family, level: &Level, place: &Place, faults: &mut Faults) {
    let (columns, rows) = level.size();
    if let Some(excess) = Level::excess_of(columns, rows) {
        return faults.error("design-limit", place, format!("it {excess}."));
    }
    let mut strangers = IndexMap::new();
    let mut players = Vec::new();
    for (column, row, mark) in level.cells() {
        match design.legend.get(&mark) {
            Some(key) if design.behaviour(key, "player").is_some() => players.push((key, column, row)),
            Some(_) => {}
            None => drop(strangers.entry(mark).or_insert(row)),
        }
    }
    for (mark, row) in strangers.into_iter().filter(|_| !family.free_marks) {
        let message = match mark {
            '\t' => "a tab may be any number of cells wide. Use dots or spaces.".into(),
            _ if mark.is_ascii_graphic() || mark.is_alphanumeric() => format!("\"{mark}\" is not in the legend."),
            _ => format!("\"{mark}\" (U+{:04X}) is not in the legend.", u32::from(mark)),
        };
        faults.error("unknown-mark", &place.at(row), message);
    }
    match players[..] {
        [] if family.needs_player && rows > 0 => {
            faults.error("no-player", place, "no entity in this map has the \"player\" behaviour.");
        }
        [] => {}
        [(key, column, row)] => check_room(design, level, key, [column, row], place, faults),
        [_, (_, _, row), ..] => {
            faults.error(
                "two-players",
                &place.at(row),
                "a map can hold only one entity with the \"player\" behaviour.",
            );
        }
    }
}

/// A player larger than its cell may start inside the cells around it.
fn check_room(
    design: &Design,
    level: &Level,
    key: &str,
    [column, row]: [usize; 2],
    place: &Place,
    faults: &mut Faults,
) {
    let [width, height] = design.hitbox_of(&design.entities[key]).map(|side| side.saturating_sub(TILE) as usize);
    let cells = |pixels: usize| pixels.div_ceil(TILE as usize);
    let (above, below) =
        if design.look.view == View::Side { (cells(height), 0) } else { (cells(height / 2), cells(height / 2)) };
    let is_solid = |mark: char| {
        let tile = design.legend.get(&mark).and_then(|key| design.assets.tiles.get(key));
        tile.is_some_and(|tile| tile.collision == Collision::Solid)
    };
    let overlaps = |x: usize, y: usize| x.abs_diff(column) <= cells(width / 2) && y + above >= row && y <= row + below;
    if let Some((x, y, _)) = level.cells().find(|(x, y, mark)| overlaps(*x, *y) && is_solid(*mark)) {
        let message = format!(
            "\"{key}\" starts inside the solid tile at column {x}, row {y}. Give it room, or a smaller hit box."
        );
        faults.warning("spawn-in-wall", &place.at(row), message);
    }
}
