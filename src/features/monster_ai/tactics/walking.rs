//! Where a monster steps: towards, round and away.

use bevy::prelude::*;
use rand::seq::IndexedRandom;

use super::{Tactician, routes::Walk};
use crate::{
    content::{Hindrance, Trait},
    engine::{Action, Gait, Route},
    grid::{Cell, Direction, path_to_nearest},
};

impl Tactician<'_, '_, '_, '_> {
    pub(super) fn close_in(&mut self) -> Option<Action> {
        self.kind
            .is(Trait::Pack)
            .then(|| self.flank())
            .flatten()
            .or_else(|| self.approach(self.foe_at))
    }

    /// The way round the rest of the pack to a free place beside the foe.
    fn flank(&self) -> Option<Action> {
        let (map, gait) = (self.map, self.me.stats.gait());
        let is_near = |cell: Cell| cell.steps_to(self.foe_at) <= self.rules.flanks_within;
        (self.can_walk() && is_near(self.at)).then_some(())?;
        let is_open = |cell| {
            is_near(cell)
                && map.leads_through(cell, gait)
                && self.occupancy.at(cell).is_none()
                && !self.shuns(cell)
        };
        let path = path_to_nearest(map.area(), self.at, is_open, |cell| {
            cell.steps_to(self.foe_at) == 1
        })?;
        self.at.direction_to(*path.first()?).map(Action::Move)
    }

    /// With no way but through a cloud or a web, one that is hale takes that way sooner or later.
    pub(super) fn approach(&mut self, goal: Cell) -> Option<Action> {
        self.step_towards(goal, Walk::Short).or_else(|| {
            let is_barred = self
                .at
                .neighbours()
                .any(|it| self.map.is_ground(it) && self.shuns(it));
            (is_barred && self.is_hale() && self.one_in(self.rules.braves_one_in)).then_some(())?;
            self.is_braving = true;
            // A companion keeps out of clouds unless it has been given a reason.
            self.step_towards(goal, Walk::Short).filter(|it| {
                self.me.ally.is_none()
                    || it
                        .aimed_cell(self.at)
                        .is_some_and(|it| !self.cloud_harms(it))
            })
        })
    }

    fn step_towards(&mut self, goal: Cell, walk: Walk) -> Option<Action> {
        let (at, map, occupancy, gait) = (self.at, self.map, self.occupancy, self.me.stats.gait());
        if !self.can_walk() || at == goal {
            return None;
        }
        let shunned = Direction::ALL.map(|way| self.shuns(at + way).then_some(way));
        let route = self.routes.between(at, goal, gait, walk, map);
        // The goal is on every route, though it may be somewhere that this monster cannot go.
        let is_open = |&way: &Direction| {
            occupancy.at(at + way).is_none()
                && map.leads_through(at + way, gait)
                && !shunned.contains(&Some(way))
        };
        let nearest = |&way: &Direction| (at + way).squared_distance_to(goal);
        let sidestep = || {
            let keeps_distance =
                |&way: &Direction| route.get(at).is_some() && route.get(at + way) == route.get(at);
            Direction::ALL
                .into_iter()
                .filter(keeps_distance)
                .filter(is_open)
                .min_by_key(nearest)
        };
        route
            .downhill(at)
            .filter(is_open)
            .min_by_key(nearest)
            .or_else(sidestep)
            .map(Action::Move)
    }

    /// A patrol shares its far end, so beside that is near enough.
    pub(super) fn walk_route(&mut self, route: Route) -> Option<Action> {
        let goal = route.goal(&self.around.content.rules.packs, self.clock.round);
        (self.at.steps_to(goal) > i32::from(!route.is_a_post()))
            .then(|| self.step_towards(goal, Walk::Home))
            .flatten()
    }

    /// `None` when it is cornered.
    pub(super) fn retreat(&mut self, from: Cell) -> Option<Action> {
        let (at, ways) = (self.at, self.free_ways());
        let gait = Gait {
            opens_doors: true,
            ..self.me.stats.gait()
        };
        let route = self.routes.between(at, from, gait, Walk::Short, self.map);
        let here = route.get(at)?;
        let away = ways
            .into_iter()
            .filter(|&way| route.get(at + way).is_none_or(|there| there > here));
        away.max_by_key(|&way| (at + way).squared_distance_to(from))
            .map(Action::Move)
    }

    /// Even one that passes walls keeps to the open when it has nowhere to go.
    pub(super) fn wander(&mut self) -> Option<Action> {
        let (map, mut ways) = (self.map, self.free_ways());
        ways.retain(|&way| !map.is_solid(self.at + way) || map.is_solid(self.at));
        ways.choose(self.rng).copied().map(Action::Move)
    }

    pub(super) fn free_ways(&self) -> Vec<Direction> {
        let can_go = |&way: &Direction| {
            let cell = self.at + way;
            self.can_walk()
                && self.map.admits(cell, self.me.stats.gait())
                && self.occupancy.at(cell).is_none()
                && !self.shuns(cell)
        };
        Direction::ALL.into_iter().filter(can_go).collect()
    }

    pub(super) fn can_walk(&self) -> bool {
        let lurks = self
            .me
            .perceived
            .is_some_and(|it| it.is_lurking(self.kind, *self.me.health));
        !(lurks || self.kind.is(Trait::Rooted) || self.me.stats.is(Hindrance::Snared))
    }
}
