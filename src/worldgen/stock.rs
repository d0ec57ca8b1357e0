//! Placing monsters and items on a finished floor.

use rand::{Rng, RngExt, seq::IndexedRandom};

use super::steps_from;
use crate::{
    content::{Content, Id, MonsterDef, RegionDef},
    grid::{Area, Cell},
    model::{Awareness, Chance, Generator, Item, Layout, TURN_ENERGY, weighted},
};

/// No monster starts within this many steps of the way in.
const SAFE_STEPS: i32 = 10;
/// How far the members of a group stand from its first.
const GROUP_SPREAD: i32 = 2;
const SITES_TRIED: usize = 6;

pub struct Placement {
    pub kind: Id<MonsterDef>,
    pub cell: Cell,
    pub awareness: Awareness,
    pub energy: i32,
}

/// The cells of a floor that things can be put on.
pub struct Site<'a> {
    content: &'a Content,
    open: Vec<Cell>,
    /// Those that are not close to the way in.
    remote: Vec<Cell>,
}

impl<'a> Site<'a> {
    pub fn survey(content: &'a Content, layout: &Layout, rooms: &[Area], entrance: Cell) -> Self {
        let is_open = |cell: &Cell| {
            let terrain = layout.tiles.get(*cell).map(|tile| &content[tile]);
            terrain.is_some_and(|terrain| !terrain.solid && terrain.stairs.is_none())
        };
        let open: Vec<_> = rooms
            .iter()
            .flat_map(|room| room.cells())
            .filter(is_open)
            .collect();
        let steps = steps_from(entrance, layout, content);
        let is_remote = |cell: &Cell| steps.get(*cell).is_some_and(|steps| steps > SAFE_STEPS);
        Self {
            content,
            remote: open.iter().copied().filter(is_remote).collect(),
            open,
        }
    }

    pub fn monsters(&self, region: &RegionDef, depth: i32, rng: &mut Generator) -> Vec<Placement> {
        let kinds = self
            .content
            .monsters
            .iter()
            .map(|(id, def)| (id, def.found.weight_at(depth)));
        let wanted = region.monsters.roll(rng) as usize;
        let mut free = self.remote.clone();
        let mut placed = Vec::new();
        while placed.len() < wanted
            && let Some(kind) = weighted(kinds.clone(), rng)
            && let Some(first) = loneliest(&free, &placed, rng)
        {
            let monster = &self.content[kind];
            let sleep = monster.senses.sleep;
            let asleep = sleep > 0 && Chance::percent(region.sleepers).roll(rng);
            let near: Vec<_> = free
                .iter()
                .copied()
                .filter(|cell| cell.steps_to(first) <= GROUP_SPREAD)
                .collect();
            let size = monster.group.roll(rng).max(1) as usize;
            for &cell in near.sample(rng, size) {
                let awareness = match asleep {
                    true => Awareness::Asleep {
                        depth: rng.random_range(sleep / 2..=sleep),
                    },
                    false => Awareness::Unaware,
                };
                let energy = rng.random_range(0..TURN_ENERGY);
                placed.push(Placement {
                    kind,
                    cell,
                    awareness,
                    energy,
                });
                free.retain(|&other| other != cell);
            }
        }
        placed
    }

    pub fn items(&self, region: &RegionDef, depth: i32, rng: &mut Generator) -> Vec<(Cell, Item)> {
        let count = region.items.roll(rng) as usize;
        let cells = self.open.sample(rng, count);
        cells
            .filter_map(|&cell| Some((cell, random_item(self.content, depth, rng)?)))
            .collect()
    }
}

/// The best of a few random cells, so that groups spread over the floor and do not pile up.
fn loneliest(free: &[Cell], placed: &[Placement], rng: &mut Generator) -> Option<Cell> {
    let elbow_room = |cell: &Cell| placed.iter().map(|other| other.cell.steps_to(*cell)).min();
    free.sample(rng, SITES_TRIED)
        .copied()
        .max_by_key(elbow_room)
}

/// Something that can be found at `depth`.
pub fn random_item(content: &Content, depth: i32, rng: &mut impl Rng) -> Option<Item> {
    let kinds = content
        .items
        .iter()
        .map(|(id, item)| (id, item.found.weight_at(depth)));
    let kind = weighted(kinds, rng)?;
    Some(Item {
        kind,
        count: content[kind].stack.roll(rng),
    })
}
