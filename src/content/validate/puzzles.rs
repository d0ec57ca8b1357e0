//! Tries every order of a vault's levers, plates and keys, as someone with nothing but hands would.
//! Whatever could burn away or melt may be gone already, or go as soon as it has been crossed.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use crate::{
    content::{
        Ability, Condition, Content, Effect, Glyph, Id, ItemDef, Shape, TerrainDef, Trigger,
        TriggerOccasion, VaultDef, limits::MAX_CHAIN,
    },
    grid::{Cell, DistanceMap, Grid},
};

/// A vault with more states than this is judged by those that come first.
const MOST_STATES: usize = 2_000;

pub struct Solution {
    /// The cells that can be come to, one way or another.
    pub reached: Grid<bool>,
    /// A place from which there may be no way out.
    pub shuts_in: Option<Cell>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    mechanisms: BTreeMap<Cell, Id<TerrainDef>>,
    /// `None` is outside.
    at: Option<Cell>,
    /// The cells whose keys have been picked up.
    looted: BTreeSet<Cell>,
    spent: Vec<Id<ItemDef>>,
}

struct Puzzle<'a> {
    content: &'a Content,
    open: Grid<bool>,
    ways_in: Vec<Cell>,
    /// What can be crossed until it burns away or melts.
    bridges: BTreeSet<Cell>,
    keys: Vec<(Cell, Id<ItemDef>)>,
}

pub fn solve(content: &Content, vault: &VaultDef, is_a_world: bool) -> Solution {
    let (mut puzzle, start) = Puzzle::of(content, vault, is_a_world);
    let with_bridges = search(&puzzle, start.clone(), is_a_world);
    puzzle.bridges.clear();
    Solution {
        shuts_in: with_bridges.shuts_in,
        ..search(&puzzle, start, is_a_world)
    }
}

fn search(puzzle: &Puzzle, start: State, is_a_world: bool) -> Solution {
    let mut reached = Grid::filled(puzzle.open.area(), false);
    let mut places = BTreeMap::from([(start.clone(), 0)]);
    let (mut states, mut links, mut is_free) = (vec![start], Vec::new(), Vec::new());
    while let Some(mut state) = states
        .get(is_free.len())
        .cloned()
        .filter(|_| is_free.len() < MOST_STATES)
    {
        let region = puzzle.region(&state);
        region.iter().for_each(|&cell| reached.set(cell, true));
        state.looted.extend(
            puzzle
                .keys
                .iter()
                .map(|it| it.0)
                .filter(|it| region.contains(it)),
        );
        // A bridge can lead somewhere, but it is no way out.
        let moves = puzzle
            .moves(&state, &region)
            .into_iter()
            .map(|it| (it, true));
        for (next, is_sure) in moves.chain(
            puzzle
                .crossings(&state, &region)
                .into_iter()
                .map(|it| (it, false)),
        ) {
            let place = *places.entry(next).or_insert_with_key(|next| {
                states.push(next.clone());
                states.len() - 1
            });
            links.extend(is_sure.then_some((is_free.len(), place)));
        }
        is_free.push(
            state.at.is_none() || is_a_world || puzzle.ways_in.iter().any(|it| region.contains(it)),
        );
    }
    is_free.resize(states.len(), true);
    while let Some(&(from, _)) = links
        .iter()
        .rfind(|&&(from, to)| is_free[to] && !is_free[from])
    {
        is_free[from] = true;
    }
    let trapped = states.iter().zip(is_free).find(|(_, is_free)| !is_free);
    Solution {
        reached,
        shuts_in: trapped.and_then(|(state, _)| state.at),
    }
}

impl<'a> Puzzle<'a> {
    fn of(content: &'a Content, vault: &VaultDef, is_a_world: bool) -> (Self, State) {
        let area = vault.area();
        let mut puzzle = Self {
            content,
            open: Grid::filled(area, true),
            ways_in: Vec::new(),
            bridges: BTreeSet::new(),
            keys: Vec::new(),
        };
        let mut mechanisms = BTreeMap::new();
        for (cell, glyphs) in vault.cells(&content.campaign.legend) {
            for glyph in glyphs {
                match *glyph {
                    Glyph::Wall | Glyph::Outside => puzzle.open.set(cell, false),
                    Glyph::Terrain(tile) if content[tile].is_mechanism() => {
                        _ = mechanisms.insert(cell, tile)
                    }
                    Glyph::Terrain(tile) if !content.is_lasting_way(tile) => {
                        puzzle.open.set(cell, false);
                        puzzle
                            .bridges
                            .extend(content[tile].is_passable().then_some(cell));
                    }
                    Glyph::Item(kind) => puzzle.keys.push((cell, kind)),
                    Glyph::Monster(kind) => {
                        let carried = content[kind].drops.iter().flat_map(|it| &it.always);
                        puzzle.keys.extend(carried.map(|&it| (cell, it)));
                    }
                    _ => {}
                }
            }
            let is_on_edge = puzzle.open.has(cell)
                && !area.grown(-1).contains(cell)
                && mechanisms
                    .get(&cell)
                    .is_none_or(|&it| content.is_lasting_way(it));
            if if is_a_world {
                glyphs.contains(&Glyph::Start)
            } else {
                is_on_edge
            } {
                puzzle.ways_in.push(cell);
            }
        }
        (
            puzzle,
            State {
                mechanisms,
                at: None,
                looted: BTreeSet::new(),
                spent: Vec::new(),
            },
        )
    }

    fn is_plate(&self, tile: Id<TerrainDef>) -> bool {
        self.content[tile]
            .triggers_on(TriggerOccasion::IsSteppedOn)
            .next()
            .is_some()
    }

    /// Where one can walk without setting anything off.
    fn region(&self, state: &State) -> BTreeSet<Cell> {
        let is_open = |cell| match state.mechanisms.get(&cell) {
            Some(&tile) => self.content.is_lasting_way(tile) && !self.is_plate(tile),
            None => self.open.has(cell),
        };
        let area = self.open.area();
        let mut steps = DistanceMap::unlimited(area, state.at, is_open);
        if state.at.is_none() || self.ways_in.iter().any(|&it| steps.get(it).is_some()) {
            let ways_in = self.ways_in.iter().copied().filter(|&it| is_open(it));
            steps = DistanceMap::unlimited(area, ways_in.chain(state.at), is_open);
        }
        area.cells().filter(|&it| steps.get(it).is_some()).collect()
    }

    fn crossings(&self, state: &State, region: &BTreeSet<Cell>) -> Vec<State> {
        let is_near = |cell: &Cell| {
            self.bridges.contains(cell) && cell.neighbours().any(|it| region.contains(&it))
        };
        let crossed = DistanceMap::unlimited(
            self.open.area(),
            self.bridges.iter().copied().filter(is_near),
            |it| self.bridges.contains(&it),
        );
        let far_ends = self
            .bridges
            .iter()
            .filter(|&&it| crossed.get(it).is_some())
            .flat_map(|it| it.neighbours());
        let landings = far_ends.filter(|&it| {
            self.open.has(it) && !region.contains(&it) && !state.mechanisms.contains_key(&it)
        });
        landings
            .map(|at| State {
                at: Some(at),
                ..state.clone()
            })
            .collect()
    }

    fn moves(&self, state: &State, region: &BTreeSet<Cell>) -> Vec<State> {
        let mut moves = Vec::new();
        for (&cell, &tile) in &state.mechanisms {
            let beside = cell.neighbours().filter(|it| region.contains(it));
            let uses = beside.clone().flat_map(|at| {
                self.content[tile]
                    .uses()
                    .map(move |it| (at, TriggerOccasion::Used(it)))
            });
            let can_tread = self.is_plate(tile)
                && (beside.count() > 0 || (state.at.is_none() && self.ways_in.contains(&cell)));
            for (at, occasion) in
                uses.chain(can_tread.then_some((cell, TriggerOccasion::IsSteppedOn)))
            {
                moves.push(self.after(
                    State {
                        at: Some(at),
                        ..state.clone()
                    },
                    cell,
                    occasion,
                ));
            }
        }
        moves
    }

    fn after(&self, mut state: State, cell: Cell, occasion: TriggerOccasion) -> State {
        let mut link = vec![(cell, occasion)];
        for _ in 0..MAX_CHAIN {
            let mut signals = Vec::new();
            for (cell, occasion) in link {
                let triggers = self.content[state.mechanisms[&cell]].triggers_on(occasion);
                for trigger in triggers.filter(|it| self.is_met(&state, it)).collect_vec() {
                    signals.extend(trigger.signals());
                    apply(&mut state, cell, &trigger.ability);
                }
            }
            let hears = |name| {
                state
                    .mechanisms
                    .keys()
                    .map(move |&cell| (cell, TriggerOccasion::Hears(name)))
            };
            link = signals
                .into_iter()
                .unique_by(|it| it.0)
                .flat_map(hears)
                .collect();
        }
        state
    }

    /// A condition about anything but a key is supposed to hold sooner or later.
    fn is_met(&self, state: &State, trigger: &Trigger) -> bool {
        trigger.when.iter().all(|condition| match *condition {
            Condition::Carries(key) => {
                let found = self
                    .keys
                    .iter()
                    .filter(|it| it.1 == key && state.looted.contains(&it.0));
                found.count() > state.spent.iter().filter(|&&it| it == key).count()
            }
            _ => true,
        })
    }
}

fn apply(state: &mut State, cell: Cell, ability: &Ability) {
    let reaches_itself = matches!(ability.shape, Shape::Caster | Shape::Around { .. });
    for &effect in ability
        .effects
        .iter()
        .filter(|_| reaches_itself)
        .chain(&ability.on_user)
    {
        if let Effect::SetTerrain { to, from, .. } = effect
            && from.is_none_or(|it| it == state.mechanisms[&cell])
        {
            state.mechanisms.insert(cell, to);
        }
    }
    for &effect in &ability.effects {
        if let Effect::Take(key) = effect {
            state
                .spent
                .insert(state.spent.partition_point(|&it| it < key), key);
        }
    }
}
