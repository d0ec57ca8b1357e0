//! Which vaults a floor has, where they go, and setting them down.

use bevy::prelude::*;
use rand::{
    RngExt,
    seq::{IndexedRandom, SliceRandom},
};

use super::{
    Blueprint,
    placement::Placement,
    stock::{
        gold_pile, local_monster, only_depth, random_guarded_book, random_item,
        random_object_of_power, stack_of,
    },
};
use crate::{
    content::{Content, Glyph, Id, RegionDef, RoadDepth, TerrainDef, VaultDef, vault_plots},
    engine::{Chance, Generator, Stream, weighted},
    grid::{Area, Cell, Grid},
};

/// A random monster of a vault is drawn up to this many times, until it is no enemy of the others there.
const DRAWS: usize = 10;

/// A vault, and how it lies on a floor.
#[derive(Clone, Copy)]
pub struct Sited {
    pub vault: Id<VaultDef>,
    pub area: Area,
    pub mirrored: [bool; 2],
}

/// What the shared symbols are made of in some place.
#[derive(Clone, Copy)]
pub struct Masonry {
    pub wall: Id<TerrainDef>,
    pub floor: Id<TerrainDef>,
    pub stairs_down: Id<TerrainDef>,
    /// The percent of the monsters that start asleep.
    pub sleepers: i32,
}

/// Those that every run must have come first, so that they always find a plot.
pub fn choose(
    content: &Content,
    region: &RegionDef,
    seed: u64,
    at: RoadDepth,
    rng: &mut Generator,
) -> Vec<Id<VaultDef>> {
    let (depth, here) = (at.depth, content.region_id_at(at));
    let is_due = |&id: &Id<VaultDef>| {
        content[id].once
            && content[id].found.admits(here)
            && only_depth(Stream::Vaults, id.as_str(), content[id].found, seed) == Some(depth)
    };
    let mut chosen: Vec<_> = content.vaults.ids().filter(is_due).collect();
    chosen.sort_by_key(|&id| !content[id].is_certain());
    let own = region.dead_floor_at(depth).map_or(&[][..], |it| &it.vaults);
    let wanted = if own.is_empty() {
        region.vaults.roll(rng)
    } else {
        0
    };
    chosen.splice(..0, own.iter().copied());
    for _ in chosen.len() as i32 / 2..wanted {
        let weight = |(id, vault): (_, &VaultDef)| {
            (
                id,
                vault.found.weight_at(depth)
                    * i32::from(
                        !vault.once
                            && region.draws_from(here, vault.found)
                            && !chosen.contains(&id),
                    ),
            )
        };
        let next = weighted(content.vaults.iter().map(weight), rng);
        chosen.extend(next);
    }
    chosen
}

/// Gives each a plot of the floor, for as long as the plots last.
pub fn site(
    content: &Content,
    chosen: &[Id<VaultDef>],
    floor: Area,
    rng: &mut Generator,
) -> Vec<Sited> {
    let mut plots = vault_plots(floor);
    plots.shuffle(rng);
    let site = |(vault, plot): (Id<VaultDef>, Area)| {
        let Area { width, height, .. } = content[vault].area();
        let x = plot.corner.x + rng.random_range(0..=plot.width - width);
        let y = plot.corner.y + rng.random_range(0..=plot.height - height);
        Sited {
            vault,
            area: Area::new(Cell::new(x, y), width, height),
            mirrored: [rng.random(), rng.random()],
        }
    };
    chosen.iter().copied().zip(plots).map(site).collect()
}

impl Sited {
    /// Where a cell of the vault's own map is on the floor.
    fn place_of(self, Cell { x, y }: Cell) -> Cell {
        let Area {
            corner,
            width,
            height,
        } = self.area;
        let along = |at, side, is_mirrored| if is_mirrored { side - 1 - at } else { at };
        Cell::new(
            corner.x + along(x, width, self.mirrored[0]),
            corner.y + along(y, height, self.mirrored[1]),
        )
    }

    /// Sets the vault into a floor, and marks its cells in `fixed`.
    pub fn set_down(
        self,
        content: &Content,
        masonry: Masonry,
        at: RoadDepth,
        floor: &mut Blueprint,
        fixed: &mut Grid<bool>,
        rng: &mut Generator,
    ) {
        let vault = &content[self.vault];
        let asleep = Chance::percent(masonry.sleepers).roll(rng);
        let deeper = |by: u8| at.deeper(by.into(), content);
        let named = vault
            .cells(&content.campaign.legend)
            .flat_map(|it| it.1)
            .filter_map(|it| match *it {
                Glyph::Monster(kind) => Some(kind),
                _ => None,
            });
        let mut tenants = Vec::from_iter(named);
        floor.vaults.push(self.vault);
        floor.vault_sites.push(self.area);
        for (cell, glyphs) in vault
            .cells(&content.campaign.legend)
            .filter(|(_, it)| !it.contains(&Glyph::Outside))
        {
            let cell = self.place_of(cell);
            fixed.set(cell, true);
            floor.layout.daylit.set(cell, vault.lit);
            floor.no_magic.retain(|&other| other != cell);
            floor.no_magic.extend(vault.no_magic.then_some(cell));
            let (mut tile, mut monster) = (masonry.floor, None);
            for glyph in glyphs {
                let mut item = None;
                match *glyph {
                    Glyph::Outside => {}
                    Glyph::Wall => tile = masonry.wall,
                    Glyph::StairsDown => tile = masonry.stairs_down,
                    Glyph::Terrain(terrain) => tile = terrain,
                    Glyph::Start => floor.entrance = cell,
                    Glyph::Monster(kind) => monster = Some(kind),
                    Glyph::AnyMonster(by) => {
                        let is_welcome =
                            |&kind: &_| tenants.iter().all(|&it| !content.are_enemies(it, kind));
                        monster = (0..DRAWS)
                            .filter_map(|_| local_monster(content, at, by.into(), rng))
                            .find(is_welcome);
                        tenants.extend(monster);
                    }
                    Glyph::Item(kind) => item = Some(stack_of(content, kind, rng)),
                    Glyph::OneOf(ref kinds) => {
                        item = kinds.choose(rng).map(|&kind| stack_of(content, kind, rng))
                    }
                    Glyph::AnyItem(by) => item = random_item(content, deeper(by), rng),
                    Glyph::GuardedBook => item = random_guarded_book(content, at, rng),
                    Glyph::ObjectOfPower => item = random_object_of_power(content, at, rng),
                    Glyph::Gold => item = Some(gold_pile(content, at.depth, rng)),
                    Glyph::Past | Glyph::Present | Glyph::Future => {
                        floor.reflections.push((cell, glyph.clone()))
                    }
                }
                floor.items.extend(item.map(|item| (cell, item)));
            }
            floor.layout.tiles.set(cell, tile);
            floor
                .monsters
                .extend(monster.map(|kind| Placement::new(content, kind, cell, asleep, rng)));
        }
    }
}
