//! The town must be a rectangle with a way down from its start.

use super::Checklist;
use crate::{
    content::{Content, Stairs, TownDef, area_of},
    grid::{Cell, DistanceMap, MAX_SIDE},
};

pub fn check(content: &Content, list: &mut Checklist) {
    list.file("data/town.ron");
    let town = &content.town;
    for misfit in &town.misfits {
        list.require_of(&["additions"], false, misfit);
    }
    if !list.require_rectangle(&town.map, MAX_SIDE, MAX_SIDE) {
        return;
    }
    let rows: Vec<Vec<char>> = town.map.iter().map(|row| row.chars().collect()).collect();
    let area = area_of(&town.map);
    let symbol = |cell: Cell| rows[cell.y as usize][cell.x as usize];
    let terrain = |cell| {
        &content[town
            .terrain
            .get(&symbol(cell))
            .copied()
            .unwrap_or(town.floor)]
    };
    let is_ground = |cell| terrain(cell).is_ground();
    let starts: Vec<_> = area
        .cells()
        .filter(|&cell| symbol(cell) == TownDef::START)
        .collect();
    list.require_of(
        &["map"],
        starts.len() == 1,
        format!("the map needs one {:?}", TownDef::START),
    );
    for cell in area.cells().filter(|&it| !is_ground(it)) {
        let person = town.people.get(&symbol(cell)).map(|it| format!("{it:?}"));
        if let Some(who) = person.or(starts.contains(&cell).then(|| "the player".into())) {
            list.require_of(
                &["people", "map", "terrain", "additions"],
                false,
                format!(
                    "everyone must stand on open ground, but {who} at ({}, {}) does not",
                    cell.x, cell.y
                ),
            );
        }
    }
    list.require_of(
        &["people"],
        !town.people.contains_key(&TownDef::START),
        "nobody else can stand at the start",
    );
    let steps = DistanceMap::unlimited(area, starts, |cell| terrain(cell).is_passable());
    let leads_down = |cell| {
        terrain(cell).stairs == Some(Stairs::Down) && is_ground(cell) && steps.get(cell).is_some()
    };
    list.require_of(
        &["map", "terrain"],
        area.cells().any(leads_down),
        "no stairs down can be reached from the start",
    );
}
