//! The town, which is drawn in `data/town.ron` and is the same in every run.

use super::{Blueprint, placement::Placement};
use crate::{
    content::{TownDef, area_of, symbols_of},
    engine::Layout,
    features::awareness::components::Awareness,
    grid::Grid,
};

pub fn build(town: &TownDef) -> Blueprint {
    let area = area_of(&town.map);
    let mut blueprint = Blueprint::bare(Layout {
        tiles: Grid::filled(area, town.floor),
        daylit: Grid::filled(area, true),
    });
    for (cell, symbol) in symbols_of(&town.map) {
        if let Some(&tile) = town.terrain.get(&symbol) {
            blueprint.layout.tiles.set(cell, tile);
        }
        if let Some(&kind) = town.people.get(&symbol) {
            blueprint.monsters.push(Placement {
                kind,
                cell,
                awareness: Awareness::Unaware,
                energy: 0,
                route: None,
                elite: None,
            });
        }
        match symbol {
            TownDef::START => blueprint.entrance = cell,
            TownDef::NO_MAGIC => blueprint.no_magic.push(cell),
            _ => {}
        }
    }
    blueprint
}
