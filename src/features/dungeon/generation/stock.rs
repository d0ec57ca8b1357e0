//! Placing monsters and items on a finished floor.

use bevy::{platform::collections::HashSet, prelude::*};
use rand::{
    Rng, RngExt,
    seq::{IndexedRandom, SliceRandom},
};

use super::{packs, placement::Placement, steps_from};
use crate::{
    content::{
        Book, BookShares, Content, Glyph, Habitat, Id, ItemDef, MonsterDef, RegionDef, RoadDepth,
        TerrainDef, Trait, digest,
    },
    engine::{Chance, Generator, Item, Layout, Stream, weighted},
    grid::{Cell, DistanceMap, Grid},
};

/// No monster starts within this many steps of the way in.
const SAFE_STEPS: i32 = 10;
/// How far the members of a group stand from its first.
const GROUP_SPREAD: i32 = 2;
const SITES_TRIED: usize = 6;
/// Of remote cells with open ground all round them. A middling room has about so many.
const FEWEST_INNER_CELLS: usize = 12;
/// A cell of corridor with this many open neighbours is part of a street, and things can stand on it.
const OPEN_ROUND_A_STREET: usize = 5;

/// The cells of a floor that things can be put on.
pub struct Site<'a> {
    content: &'a Content,
    open: Vec<Cell>,
    /// Those that are not close to the way in.
    remote: Vec<Cell>,
    steps: DistanceMap,
}

impl<'a> Site<'a> {
    pub fn survey(
        content: &'a Content,
        region: &RegionDef,
        layout: &Layout,
        fixed: &Grid<bool>,
        entrance: Cell,
    ) -> Self {
        let is_open = |&(cell, tile): &(Cell, Id<TerrainDef>)| {
            let is_roomy = || {
                let is_open = |near| {
                    layout
                        .tiles
                        .get(near)
                        .is_some_and(|it| content[it].is_ground())
                };
                cell.neighbours().filter(|&it| is_open(it)).count() >= OPEN_ROUND_A_STREET
            };
            let is_corridor =
                tile == region.tiles.corridor && tile != region.tiles.floor && !is_roomy();
            !fixed.has(cell)
                && !is_corridor
                && content[tile].is_ground()
                && content.is_lasting_way(tile)
        };
        let open: Vec<_> = layout
            .tiles
            .iter()
            .filter(is_open)
            .map(|(cell, _)| cell)
            .collect();
        let steps = steps_from(entrance, layout, content);
        let is_remote = |&cell: &Cell| steps.get(cell) > Some(SAFE_STEPS);
        Self {
            content,
            remote: open.iter().copied().filter(is_remote).collect(),
            open,
            steps,
        }
    }

    /// Whether the vaults have left too little open ground for the monsters, the altars and a grave.
    pub fn is_cramped(&self) -> bool {
        let remote: HashSet<_> = self.remote.iter().collect();
        let is_inner = |cell: &&Cell| cell.neighbours().all(|it| remote.contains(&it));
        self.remote.iter().filter(is_inner).count() < FEWEST_INNER_CELLS
    }

    /// No monster starts on such a cell.
    pub fn is_near_entrance(&self, cell: Cell) -> bool {
        self.steps.get(cell).is_some_and(|it| it <= SAFE_STEPS)
    }

    pub fn monsters(
        &self,
        region: &RegionDef,
        seed: u64,
        at: RoadDepth,
        rng: &mut Generator,
    ) -> Vec<Placement> {
        let (content, here) = (self.content, self.content.region_id_at(at));
        let has_own_people = region
            .dead_floor_at(at.depth)
            .is_some_and(|it| !it.inhabitants.is_empty());
        let is_in_a_vault = |kind| {
            content
                .vaults
                .values()
                .any(|vault| vault.holds(&content.campaign.legend, &Glyph::Monster(kind)))
        };
        let mut uniques = content.monsters.ids().filter(|&id| {
            lair(id, &content[id], seed) == Some(at.depth)
                && region.draws_from(here, content[id].found)
                && !has_own_people
                && !is_in_a_vault(id)
        });
        let wanted = region.thinned_at(at.depth, region.monsters.roll(rng)) as usize;
        let mut free = self.remote.clone();
        let mut placed = Vec::new();
        while let Some(leader) = uniques
            .next()
            .or_else(|| (placed.len() < wanted).then(|| local_monster(content, at, 0, rng))?)
            && let Some(first) = loneliest(&free, &placed, rng)
        {
            let asleep = Chance::percent(region.sleepers).roll(rng);
            let mut near: Vec<_> = free
                .iter()
                .copied()
                .filter(|cell| cell.steps_to(first) <= GROUP_SPREAD)
                .collect();
            near.shuffle(rng);
            let start = placed.len();
            for (kind, cell) in band(content, leader, rng).into_iter().zip(near) {
                placed.push(Placement::new(content, kind, cell, asleep, rng));
                free.retain(|&other| other != cell);
            }
            packs::organise(content, &mut placed[start..], &self.remote, rng);
        }
        placed
    }

    pub fn items(
        &self,
        region: &RegionDef,
        at: RoadDepth,
        rng: &mut Generator,
    ) -> Vec<(Cell, Item)> {
        let mut items: Vec<_> = (0..region.items.roll(rng))
            .filter_map(|_| random_item(self.content, at, rng))
            .collect();
        items.extend((0..region.gold.roll(rng)).map(|_| gold_pile(self.content, at.depth, rng)));
        self.open
            .sample(rng, items.len())
            .copied()
            .zip(items)
            .collect()
    }

    pub fn altars(
        &self,
        seed: u64,
        at: RoadDepth,
        rng: &mut Generator,
    ) -> Vec<(Cell, Id<TerrainDef>)> {
        let gods = self.content.gods.iter().filter(|(id, god)| {
            only_depth(Stream::Altars, id.as_str(), god.found, seed) == Some(at.depth)
                && god.found.admits(self.content.region_id_at(at))
        });
        let altars: Vec<_> = gods.map(|(_, god)| god.altar).collect();
        self.open
            .sample(rng, altars.len())
            .copied()
            .zip(altars)
            .collect()
    }
}

/// The one floor that a unique is on, if it is in this run at all.
fn lair(id: Id<MonsterDef>, monster: &MonsterDef, seed: u64) -> Option<i32> {
    monster
        .is(Trait::Unique)
        .then(|| only_depth(Stream::Uniques, id.as_str(), monster.found, seed))?
}

/// The depth of something that a run has once at most.
pub(super) fn only_depth(
    stream: Stream,
    id: &str,
    Habitat {
        from, to, weight, ..
    }: Habitat,
    seed: u64,
) -> Option<i32> {
    let mut dice = stream.generator(seed, &[digest(id.bytes())]);
    (from <= to && Chance::percent(weight).roll(&mut dice)).then(|| dice.random_range(from..=to))
}

/// A monster, the rest of its group, and its escorts.
fn band(content: &Content, leader: Id<MonsterDef>, rng: &mut Generator) -> Vec<Id<MonsterDef>> {
    let monster = &content[leader];
    let mut band = vec![leader; monster.group.roll(rng).max(1) as usize];
    for &(count, escort) in &monster.escorts {
        band.extend(std::iter::repeat_n(escort, count.roll(rng) as usize));
    }
    band
}

/// The best of a few random cells, so that groups spread over the floor and do not pile up.
fn loneliest(free: &[Cell], placed: &[Placement], rng: &mut Generator) -> Option<Cell> {
    let elbow_room = |cell: &Cell| placed.iter().map(|other| other.cell.steps_to(*cell)).min();
    free.sample(rng, SITES_TRIED)
        .copied()
        .max_by_key(elbow_room)
}

/// One of the ordinary monsters of a floor.
pub fn random_monster(
    content: &Content,
    at: RoadDepth,
    rng: &mut impl Rng,
) -> Option<Id<MonsterDef>> {
    let here = content.region_id_at(at);
    let weight = |kind: &MonsterDef| {
        kind.weight_at(at.depth) * i32::from(content[here].draws_from(here, kind.found))
    };
    weighted(
        content.monsters.iter().map(|(id, kind)| (id, weight(kind))),
        rng,
    )
}

/// A monster for this floor, as strong as those some floors below it. A place that keeps to itself has only its own.
pub fn local_monster(
    content: &Content,
    at: RoadDepth,
    deeper: i32,
    rng: &mut impl Rng,
) -> Option<Id<MonsterDef>> {
    let region = content.region_at(at);
    match region.dead_floor_at(at.depth).map(|it| &it.inhabitants[..]) {
        Some(people @ [_, ..]) => {
            weighted(people.iter().map(|&(weight, id)| (id, weight.into())), rng)
        }
        _ if region.secluded => random_monster(
            content,
            at.deeper(deeper.min(region.last_depth - at.depth).max(0), content),
            rng,
        ),
        _ => random_monster(content, at.deeper(deeper, content), rng),
    }
}

pub fn gold_pile(content: &Content, depth: i32, rng: &mut impl Rng) -> Item {
    let rules = &content.campaign.gold;
    Item::plain(
        rules.coin,
        (rules.pile.roll(rng) * (100 + rules.pile_per_depth * depth) / 100).max(1),
    )
}

/// Something that can be found on a floor.
pub fn random_item(content: &Content, at: RoadDepth, rng: &mut impl Rng) -> Option<Item> {
    let book = Chance::percent(content.books.share_of_items)
        .roll(rng)
        .then(|| random_book(content, at, content.books.shares, rng));
    let kind = book
        .flatten()
        .or_else(|| random_kind(content, at, |item| item.book.is_none(), rng))?;
    Some(stack_of(content, kind, rng))
}

/// As many of a kind as are found together.
pub(super) fn stack_of(content: &Content, kind: Id<ItemDef>, rng: &mut impl Rng) -> Item {
    Item::plain(kind, content[kind].stack.roll(rng))
}

/// A spellbook, a manual or the Tome, in these proportions.
pub fn random_book(
    content: &Content,
    at: RoadDepth,
    shares: BookShares,
    rng: &mut impl Rng,
) -> Option<Id<ItemDef>> {
    let sorts: [(fn(&ItemDef) -> bool, i32); 3] = [
        (
            |item| matches!(item.book, Some(Book::Spells { guarded: false, .. })),
            shares.spellbooks,
        ),
        (
            |item| matches!(item.book, Some(Book::Manual(_))),
            shares.manuals,
        ),
        (|item| matches!(item.book, Some(Book::Tome)), shares.tomes),
    ];
    random_kind(content, at, weighted(sorts.into_iter(), rng)?, rng)
}

pub fn random_guarded_book(content: &Content, at: RoadDepth, rng: &mut impl Rng) -> Option<Item> {
    random_kind(
        content,
        at,
        |it| it.book.as_ref().is_some_and(Book::is_guarded),
        rng,
    )
    .map(Item::one)
}

pub(super) fn random_object_of_power(
    content: &Content,
    at: RoadDepth,
    rng: &mut impl Rng,
) -> Option<Item> {
    random_kind(content, at, ItemDef::is_object_of_power, rng).map(Item::one)
}

pub fn random_kind(
    content: &Content,
    at: RoadDepth,
    is_wanted: impl Fn(&ItemDef) -> bool,
    rng: &mut impl Rng,
) -> Option<Id<ItemDef>> {
    let region = content.region_id_at(at);
    let weight = |item: &ItemDef| {
        item.found.weight_at(at.depth) * i32::from(item.found.admits(region) && is_wanted(item))
    };
    weighted(
        content.items.iter().map(|(id, item)| (id, weight(item))),
        rng,
    )
}
