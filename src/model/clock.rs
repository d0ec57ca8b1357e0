//! Time: who acts next.

use std::cmp::Reverse;

use bevy::{ecs::system::SystemParam, prelude::*};
use serde::{Deserialize, Serialize};

use super::{Player, Stats, Uid};
use crate::content::Stat;

/// What an ordinary action costs, and what an actor needs in order to act.
pub const TURN_ENERGY: i32 = 100;
/// The energy that an ordinary creature gains each tick.
pub const NORMAL_SPEED: i32 = 10;
const TICKS_PER_ROUND: u64 = (TURN_ENERGY / NORMAL_SPEED) as u64;

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Energy(pub i32);

#[derive(Resource, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Clock {
    /// How many turns the player has taken.
    pub turn: u64,
    tick: u64,
    /// How many rounds have had their upkeep. A round is one turn at normal speed.
    pub round: u64,
}

#[derive(Clone, Copy)]
pub enum Next {
    Player(Entity),
    Monster(Entity),
    EndOfRound,
}

/// The actors found ready and not yet called, so that a batch of them costs one search.
#[derive(Default)]
pub struct Lineup(Vec<(i32, Reverse<Uid>, Next)>);

/// Calls actors by energy, then by id, and lets time pass when nobody is ready.
#[derive(SystemParam)]
pub struct Scheduler<'w, 's> {
    pub clock: ResMut<'w, Clock>,
    actors: Query<
        'w,
        's,
        (
            Entity,
            &'static Uid,
            &'static Stats,
            &'static mut Energy,
            Has<Player>,
        ),
    >,
}

impl Scheduler<'_, '_> {
    pub fn next(&mut self, lineup: &mut Lineup) -> Next {
        loop {
            if let Some((.., next)) = lineup.0.pop() {
                return next;
            }
            if self.clock.tick >= (self.clock.round + 1) * TICKS_PER_ROUND {
                return Next::EndOfRound;
            }
            self.line_up(lineup);
            if lineup.0.is_empty() {
                self.tick();
            }
        }
    }

    pub fn spend(&mut self, actor: Entity, amount: i32) {
        if let Ok((.., mut energy, _)) = self.actors.get_mut(actor) {
            energy.0 -= amount;
        }
    }

    fn line_up(&self, lineup: &mut Lineup) {
        for (actor, &uid, _, energy, is_player) in &self.actors {
            if energy.0 >= TURN_ENERGY {
                let next = if is_player {
                    Next::Player(actor)
                } else {
                    Next::Monster(actor)
                };
                lineup.0.push((energy.0, Reverse(uid), next));
            }
        }
        lineup
            .0
            .sort_unstable_by_key(|&(energy, uid, _)| (energy, uid));
    }

    fn tick(&mut self) {
        self.clock.tick += 1;
        for (_, _, stats, mut energy, _) in &mut self.actors {
            energy.0 += stats[Stat::Speed].clamp(1, TURN_ENERGY);
        }
    }
}
