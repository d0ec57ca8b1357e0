//! People and buildings that are put in the town without copying its map.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{MonsterDef, TerrainDef, TownDef};
use crate::{
    content::Id,
    grid::{Cell, MAX_SIDE},
};

/// A person or a building that a mod puts in the town.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Addition {
    /// Its top left corner. The town grows to hold it.
    at: Cell,
    /// A space leaves what is there. Without it, the addition is one cell.
    #[serde(default)]
    map: Vec<String>,
    /// Its own symbols, besides the town's terrain.
    #[serde(default)]
    terrain: BTreeMap<char, Id<TerrainDef>>,
    #[serde(default)]
    people: BTreeMap<char, Id<MonsterDef>>,
    /// Stands on its corner.
    #[serde(default)]
    person: Option<Id<MonsterDef>>,
}

impl TownDef {
    pub(in crate::content) fn build_additions(&mut self) {
        let mut rows: Vec<Vec<char>> = self.map.iter().map(|it| it.chars().collect()).collect();
        let Some(&edge) = rows
            .first()
            .and_then(|it| it.first())
            .filter(|_| !self.additions.is_empty())
        else {
            return;
        };
        // Each cell that is added gets a symbol that nobody types, so that two mods' letters cannot clash.
        let mut symbols = '\u{f0000}'..;
        let mut taken = BTreeMap::new();
        for (name, addition) in std::mem::take(&mut self.additions) {
            let cells = addition.cells(self);
            let placed = Vec::from_iter(cells.iter().filter(|it| !it.3).filter_map(|it| it.2));
            let mut people = addition.people.values().chain(&addition.person);
            if let Some(lost) = people.find(|it| !placed.contains(it)) {
                self.misfits.push(format!(
                    "{name:?} has no cell for {lost:?}: a person needs a symbol on its map, and cannot stand on a space or on {:?}",
                    Self::NO_MAGIC
                ));
            }
            for (cell, tile, person, has_no_magic) in cells {
                let (Ok(x @ ..MOST_CELLS), Ok(y @ ..MOST_CELLS)) =
                    (usize::try_from(cell.x), usize::try_from(cell.y))
                else {
                    self.misfits.push(format!(
                        "{name:?} must lie between (0, 0) and {MOST_CELLS} cells from there"
                    ));
                    break;
                };
                rows.resize(rows.len().max(y + 1), Vec::new());
                let width = rows.iter().map(Vec::len).fold(x + 1, usize::max);
                rows.iter_mut().for_each(|it| it.resize(width, edge));
                let old = rows[y][x];
                if let Some(other) = taken.insert(cell, name.clone()) {
                    self.misfits
                        .push(format!("{name:?} and {other:?} are both on ({x}, {y})"));
                    break;
                } else if self.people.contains_key(&old) || old == Self::START {
                    self.misfits
                        .push(format!("{name:?} is on ({x}, {y}), where someone stands"));
                    break;
                }
                let symbol = symbols
                    .next()
                    .filter(|_| !has_no_magic)
                    .unwrap_or(Self::NO_MAGIC);
                if !has_no_magic {
                    self.terrain.extend(
                        tile.or(self.terrain.get(&old).copied())
                            .map(|it| (symbol, it)),
                    );
                    self.people.extend(person.map(|it| (symbol, it)));
                }
                rows[y][x] = symbol;
            }
        }
        self.map = rows.into_iter().map(String::from_iter).collect();
    }
}

const MOST_CELLS: usize = MAX_SIDE as usize;

impl Addition {
    /// Each cell that it changes, with any new terrain, whoever stands there, and whether it has no magic.
    fn cells(
        &self,
        town: &TownDef,
    ) -> Vec<(Cell, Option<Id<TerrainDef>>, Option<Id<MonsterDef>>, bool)> {
        if self.map.is_empty() {
            return vec![(self.at, None, self.person, false)];
        }
        let symbols = (0..)
            .zip(&self.map)
            .flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, it)| (x, y, it)));
        let cell = |(x, y, symbol): (i32, i32, char)| {
            let tile = self
                .terrain
                .get(&symbol)
                .or(town.terrain.get(&symbol))
                .unwrap_or(&town.floor);
            let person = self
                .people
                .get(&symbol)
                .copied()
                .or(self.person.filter(|_| (x, y) == (0, 0)));
            (
                Cell::new(self.at.x.saturating_add(x), self.at.y.saturating_add(y)),
                Some(*tile),
                person,
                symbol == TownDef::NO_MAGIC,
            )
        };
        symbols.filter(|it| it.2 != ' ').map(cell).collect()
    }
}
