//! Time: who acts next.

use std::{cmp::Reverse, collections::BinaryHeap};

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

impl Clock {
    /// Whether its ticks lie within its round, as the scheduler keeps them.
    pub fn is_in_step(self) -> bool {
        self.tick.saturating_sub(1) / TICKS_PER_ROUND <= self.round
            && self.round <= self.tick / TICKS_PER_ROUND
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Next {
    Player(Entity),
    Monster(Entity),
    EndOfRound,
}

/// The actors found ready and not yet called, so that a batch of them costs one search.
/// It is a heap because the batch may end after the first few.
#[derive(Default)]
pub struct Lineup {
    ready: BinaryHeap<(i32, Reverse<Uid>, Next)>,
    has_player: bool,
}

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
    /// A round ends after its last tick. If the player is ready on that tick, it ends just before
    /// their turn, so that it can hand straight over to them.
    pub fn next(&mut self, lineup: &mut Lineup) -> Next {
        if lineup.ready.is_empty() {
            self.line_up(0, lineup);
        }
        while lineup.ready.is_empty() && !self.is_round_over() {
            self.clock.tick += 1;
            self.line_up(1, lineup);
        }
        let is_ahead_of_player =
            lineup.has_player && matches!(lineup.ready.peek(), Some((.., Next::Monster(_))));
        if self.is_round_over() && !is_ahead_of_player {
            return Next::EndOfRound;
        }
        lineup
            .ready
            .pop()
            .map_or(Next::EndOfRound, |(.., next)| next)
    }

    /// Whether the player would be called next, with no time passing.
    pub fn is_players_turn(&self) -> bool {
        let actors = self.actors.iter();
        let first = actors.max_by_key(|&(_, &uid, _, energy, _)| (energy.0, Reverse(uid)));
        first.is_some_and(|(.., energy, is_player)| is_player && energy.0 >= TURN_ENERGY)
    }

    pub fn spend(&mut self, actor: Entity, amount: i32) {
        if let Ok((.., mut energy, _)) = self.actors.get_mut(actor) {
            energy.0 -= amount;
        }
    }

    fn is_round_over(&self) -> bool {
        self.clock.tick >= (self.clock.round + 1) * TICKS_PER_ROUND
    }

    /// Gives everyone the energy of so many ticks, and lines up those who are then ready.
    fn line_up(&mut self, ticks: i32, lineup: &mut Lineup) {
        let mut ready = std::mem::take(&mut lineup.ready).into_vec();
        ready.reserve(16);
        self.actors
            .iter_mut()
            .for_each(|(actor, &uid, stats, mut energy, is_player)| {
                if ticks > 0 {
                    energy.0 += ticks * stats[Stat::Speed].clamp(1, TURN_ENERGY);
                }
                if energy.0 >= TURN_ENERGY {
                    let next = if is_player {
                        Next::Player(actor)
                    } else {
                        Next::Monster(actor)
                    };
                    ready.push((energy.0, Reverse(uid), next));
                }
            });
        *lineup = Lineup {
            has_player: ready.iter().any(|it| matches!(it.2, Next::Player(_))),
            ready: ready.into(),
        }
    }
}
