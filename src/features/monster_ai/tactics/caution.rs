//! Keeping out of fire, clouds and webs, and turning the ground against a foe.

use std::cell::OnceCell;

use bevy::platform::collections::HashMap;

use super::Tactician;
use crate::{
    content::{Ability, Content, Cunning, Mind},
    engine::{Action, Cloud, Danger, Footprint, Map, Ward, harms_treader, set_off_by_step},
    features::terrain::foresight::{Foresight, Surface},
    grid::{Cell, cells_between, path_to_nearest},
};

/// The clouds of the floor. Most choices ask nothing of them, so they are indexed only when one does.
pub(super) struct CloudMap {
    all: Vec<(Cell, Cloud)>,
    by_cell: OnceCell<HashMap<Cell, Cloud>>,
    do_harm: bool,
}

impl CloudMap {
    pub(super) fn new(content: &Content, all: Vec<(Cell, Cloud)>) -> Self {
        let do_harm = all.iter().any(|it| !content[it.1.kind].effects.is_empty());
        Self {
            all,
            by_cell: OnceCell::new(),
            do_harm,
        }
    }

    fn at(&self, cell: Cell) -> Option<Cloud> {
        self.by_cell
            .get_or_init(|| self.all.iter().copied().collect())
            .get(&cell)
            .copied()
    }

    /// Whether two cells see each other, past walls, smoke and tall growth.
    pub(super) fn is_clear_between(
        &self,
        content: &Content,
        map: &Map,
        from: Cell,
        to: Cell,
    ) -> bool {
        let hides =
            |cell| map.hides(cell) || self.at(cell).is_some_and(|it| content[it.kind].hides);
        map.has_line_of_sight(from, to, content.rules.detection.sight)
            && !cells_between(from, to, |it| map.is_opaque(it)).any(hides)
    }
}

impl Tactician<'_, '_, '_, '_> {
    /// The mindless take no notice of clouds, and no monster need fear another's.
    pub(super) fn cloud_harms(&self, cell: Cell) -> bool {
        let is_wary =
            self.clouds.do_harm && (self.me.ally.is_some() || self.kind.mind != Mind::Mindless);
        let cloud = is_wary
            .then(|| self.clouds.at(cell))
            .flatten()
            .filter(|it| self.me.ally.is_some() || !it.spares_monsters);
        Danger::of(&self.around.content, None, cloud, self.me.stats).is_some()
    }

    fn hurts_to_stand(&self, cell: Cell) -> bool {
        self.map
            .hazard(cell)
            .is_some_and(|it| !self.me.stats.gait().is_safe_in(it))
            || (!self.is_braving && self.cloud_harms(cell))
    }

    /// Whether it keeps off a cell.
    pub(super) fn shuns(&self, cell: Cell) -> bool {
        let content = &*self.around.content;
        let is_trapped = |terrain| {
            set_off_by_step(terrain, self.me.stats)
                .any(|it| it.when.is_empty() && harms_treader(content, it, self.me.stats))
        };
        let is_own_sides = |&(at, ward): &(Cell, Ward)| {
            at == cell
                && ward.foe.is_some() != self.me.is_friendly()
                && ward.weaver != *self.me.uid
                && !content.is_aid(&content[ward.spell].ability)
        };
        let repels = |cell| {
            let repelled = self.map.terrain(cell, content).and_then(|it| it.repels);
            repelled.is_some_and(|it| self.me.stats.has(it))
        };
        self.hurts_to_stand(cell)
            // One that has been put there may walk out.
            || (repels(cell) && !repels(self.at))
            || (!self.is_braving && self.wards.iter().any(is_own_sides))
            || (!self.is_braving && self.map.terrain(cell, content).is_some_and(is_trapped))
    }

    pub(super) fn is_hale(&self) -> bool {
        !self.me.health.is_below(self.rules.hurt_below)
    }

    /// A hale hunter in a cloud takes a clear cell that gives up no ground, and otherwise presses on through it.
    pub(super) fn hunt_through_cloud(&mut self) -> Option<Action> {
        (self.cloud_harms(self.at) && self.is_hale()).then_some(())?;
        let gap = |way| (self.at + way).steps_to(self.foe_at);
        let ways = self
            .free_ways()
            .into_iter()
            .filter(|&way| gap(way) <= self.at.steps_to(self.foe_at));
        let step = ways.min_by_key(|&way| gap(way)).map(Action::Move);
        self.is_braving = true;
        step
    }

    /// The first step of the shortest way out of whatever hurts it.
    pub(super) fn get_clear(&self) -> Option<Action> {
        (self.hurts_to_stand(self.at) && self.can_walk()).then_some(())?;
        let (map, gait) = (self.map, self.me.stats.gait());
        // Only more of what it is already in is worth wading through.
        let is_open = |cell| {
            (map.admits(cell, gait)
                || map
                    .hazard(cell)
                    .is_some_and(|it| map.hazard(self.at) == Some(it)))
                && self.occupancy.at(cell).is_none()
        };
        let way_out = path_to_nearest(map.area(), self.at, is_open, |cell| !self.shuns(cell))?;
        self.at.direction_to(*way_out.first()?).map(Action::Move)
    }

    /// What an ability would do by way of the ground. Only companions and the skilled think of that.
    pub(super) fn foresee(&self, ability: &Ability, footprint: &Footprint) -> Foresight {
        if self.me.ally.is_none() && self.kind.cunning != Cunning::Skilled {
            return Foresight(Vec::new());
        }
        let surface = Surface {
            content: &self.around.content,
            floor: self.around.run.floor,
            tile: &|cell| self.map.tile(cell),
            cloud: &|cell| self.clouds.at(cell).map(|it| it.kind),
        };
        surface.foresee(ability, footprint, 1)
    }
}
