//! What the elements would do to some ground and the air over it. The rules ask of the true floor, as
//! monsters do, and previews of what the player knows.

use std::collections::BTreeSet;

use crate::{
    content::{
        Ability, Carrier, CloudDef, Content, Effect, Element, HazardKind, Id, Reaction, TerrainDef,
        TriggerId, TriggerOccasion,
    },
    engine::{FloorId, Footprint, Stats, is_unwelcome},
    grid::Cell,
};

/// A floor, as someone has it.
pub struct Surface<'a> {
    pub content: &'a Content,
    pub floor: FloorId,
    pub tile: &'a dyn Fn(Cell) -> Option<Id<TerrainDef>>,
    pub cloud: &'a dyn Fn(Cell) -> Option<Id<CloudDef>>,
}

/// Nothing burns or freezes in the town, whose people put such things right at once.
pub fn answers_elements(floor: FloorId) -> bool {
    floor != FloorId::Town
}

/// The cells, from some seeds, that are joined by at most so many steps through cells that are open.
fn flood(
    seeds: impl IntoIterator<Item = Cell>,
    steps: i32,
    is_open: impl Fn(Cell) -> bool,
) -> BTreeSet<Cell> {
    let mut found: BTreeSet<_> = seeds.into_iter().collect();
    let mut edge = Vec::from_iter(found.iter().copied());
    for _ in 0..steps {
        if edge.is_empty() {
            break;
        }
        edge = edge
            .into_iter()
            .flat_map(Cell::neighbours)
            .filter(|&it| is_open(it) && found.insert(it))
            .collect();
    }
    found
}

impl<'a> Surface<'a> {
    fn terrain(&self, cell: Cell) -> Option<&'a TerrainDef> {
        (self.tile)(cell).map(|tile| &self.content[tile])
    }

    /// The cells whose terrain an ability touches: its area, what stops it, and whatever is solid at the edge of a burst.
    pub fn touched_by(&self, footprint: &Footprint) -> BTreeSet<Cell> {
        let is_burst = footprint.bursts() && footprint.area.len() > 1;
        let beside = footprint
            .area
            .iter()
            .filter(|_| is_burst)
            .flat_map(|it| it.neighbours());
        let edge = beside.filter(|&it| self.terrain(it).is_some_and(|it| it.solid));
        footprint
            .area
            .iter()
            .copied()
            .chain(footprint.obstacle)
            .chain(edge)
            .collect()
    }

    /// The cells beyond its area to which the ground carries an ability's element.
    pub fn conducting(&self, element: Element, area: &[Cell]) -> Vec<Cell> {
        let conducts = |cell| {
            self.terrain(cell)
                .is_some_and(|it| it.conducts == Some(element))
        };
        let mut cells = flood(
            area.iter().copied().filter(|&it| conducts(it)),
            self.content.rules.ground.conducts,
            conducts,
        );
        area.iter().for_each(|it| _ = cells.remove(it));
        cells.into_iter().collect()
    }

    /// The whole bank of cloud that an element sets off on one cell, if it does.
    pub fn exploding(
        &self,
        element: Element,
        cell: Cell,
    ) -> Option<(Id<CloudDef>, BTreeSet<Cell>)> {
        let kind = (self.cloud)(cell).filter(|&it| {
            self.content[it]
                .explodes
                .as_ref()
                .is_some_and(|it| it.by == element)
        })?;
        Some((
            kind,
            flood([cell], i32::MAX, |it| (self.cloud)(it) == Some(kind)),
        ))
    }

    /// What an ability would do by way of the ground, following any fire for so many `steps`.
    pub fn foresee(&self, ability: &Ability, footprint: &Footprint, steps: i32) -> Foresight {
        let mut all = Vec::new();
        for effect in ability
            .effects
            .iter()
            .filter(|_| answers_elements(self.floor))
        {
            let (effects, is_direct) = match *effect {
                Effect::Cloud { kind, .. } => (&self.content[kind].effects[..], false),
                _ => (std::slice::from_ref(effect), true),
            };
            for (&effect, element) in effects.iter().filter_map(|it| {
                Some((
                    it,
                    it.element().filter(|it| !it.is_physical())?.on_the_ground(),
                ))
            }) {
                if is_direct {
                    all.extend(
                        self.conducting(element, &footprint.area)
                            .into_iter()
                            .map(|it| (it, Consequence::Conducts(effect))),
                    );
                }
                let mut exploded = BTreeSet::new();
                for &cell in footprint.path.iter().chain(&footprint.area) {
                    if !exploded.contains(&cell)
                        && let Some((kind, bank)) = self.exploding(element, cell)
                    {
                        all.extend(bank.iter().map(|&it| (it, Consequence::Explodes(kind))));
                        exploded.extend(bank);
                    }
                }
                self.foresee_touch(element, self.touched_by(footprint), steps, &mut all);
            }
        }
        Foresight(all)
    }

    fn foresee_touch(
        &self,
        element: Element,
        cells: BTreeSet<Cell>,
        steps: i32,
        all: &mut Vec<(Cell, Consequence)>,
    ) {
        let mut alight = Vec::new();
        for (cell, tile) in cells
            .into_iter()
            .filter_map(|it| Some((it, (self.tile)(it)?)))
        {
            if let Some(reaction) = self.content[tile].reacts.get(&element) {
                all.push((cell, Consequence::Reacts(tile, element)));
                alight.extend(
                    reaction
                        .into
                        .filter(|&it| self.content[it].spreads == Some(element))
                        .map(|_| cell),
                );
            }
            let triggers = self.content.triggers_of(Carrier::Terrain(tile));
            for (id, trigger) in triggers.filter(|it| it.1.on == TriggerOccasion::Touched(element))
            {
                let is_solid = |it| self.terrain(it).is_none_or(|it| it.solid);
                let area =
                    Footprint::trace(trigger.ability.shape, cell, cell, is_solid, |_| false).area;
                all.extend(
                    area.into_iter()
                        .chain([cell])
                        .map(|it| (it, Consequence::SetOff(id))),
                );
            }
        }
        let catches = |cell| {
            self.terrain(cell)
                .and_then(|it| it.reacts.get(&element))
                .is_some_and(|it| it.catches > 0)
        };
        let later = flood(alight.clone(), steps, catches)
            .into_iter()
            .filter(|it| !alight.contains(it));
        all.extend(later.map(|it| (it, Consequence::MayCatch)));
    }
}

/// What may come of an ability on one cell, besides its own effects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Consequence {
    Reacts(Id<TerrainDef>, Element),
    /// The reaction can spread here in time.
    MayCatch,
    Conducts(Effect),
    Explodes(Id<CloudDef>),
    /// It is in the way of this trigger of some terrain.
    SetOff(TriggerId),
}

pub struct Foresight(pub Vec<(Cell, Consequence)>);

impl Foresight {
    /// What would at once reach a creature on a cell.
    pub fn effects_on(&self, content: &Content, cell: Cell, creature: &Stats) -> Vec<Effect> {
        let (mut effects, treads) = (Vec::new(), creature.treads());
        for &(_, consequence) in self.0.iter().filter(|it| it.0 == cell) {
            match consequence {
                Consequence::Reacts(tile, element) => effects.extend(effects_of_reaction(
                    content,
                    &content[tile].reacts[&element],
                    creature,
                )),
                Consequence::Conducts(effect) if treads => effects.push(effect),
                Consequence::Explodes(kind) => {
                    effects.extend(content[kind].explodes.iter().flat_map(|it| &it.effects))
                }
                Consequence::SetOff(id) => effects.extend(
                    content
                        .trigger(id)
                        .iter()
                        .flat_map(|it| &it.ability.effects),
                ),
                Consequence::Conducts(_) | Consequence::MayCatch => {}
            }
        }
        effects.retain(|it| !it.is_on_cells());
        effects
    }

    pub fn harms(&self, content: &Content, cell: Cell, creature: &Stats) -> bool {
        self.effects_on(content, cell, creature)
            .into_iter()
            .any(|it| is_unwelcome(content, it, creature))
    }

    pub fn may_spread_to(&self, cell: Cell) -> bool {
        self.0.contains(&(cell, Consequence::MayCatch))
    }
}

/// What a reaction does at once to whoever stands there: its own effects, and those of any fire that it starts.
pub fn effects_of_reaction<'a>(
    content: &'a Content,
    reaction: &'a Reaction,
    creature: &Stats,
) -> impl Iterator<Item = Effect> + use<'a> {
    let hazard = reaction.into.and_then(|it| content[it].hazard.as_ref());
    let fire =
        hazard.filter(|it| it.kind == HazardKind::Fire && !creature.gait().is_safe_in(it.kind));
    let treads = creature.treads();
    reaction
        .effects
        .iter()
        .filter(move |_| treads)
        .chain(fire.into_iter().flat_map(|it| &it.effects))
        .copied()
}
