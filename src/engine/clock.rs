//! Time: who acts next.

use std::{cmp::Reverse, collections::BinaryHeap};

use bevy::{ecs::system::SystemParam, prelude::*};
use serde::{Deserialize, Serialize};

use super::{Player, Stats, Uid, is_default};
use crate::content::{Content, Stat};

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
    /// How often something other than time has weakened the seal.
    #[serde(default, skip_serializing_if = "is_default")]
    pub harm_to_seal: u8,
}

impl Clock {
    /// How many times the seal has weakened.
    pub fn weakenings(&self, content: &Content) -> i32 {
        (self.round / content.campaign.time.seal_weakens_every as u64) as i32
            + i32::from(self.harm_to_seal)
    }

    /// Whether its rounds keep up with its ticks, as the scheduler has them do.
    pub fn is_in_step(self) -> bool {
        (self.tick / TICKS_PER_ROUND)
            .checked_sub(self.round)
            .is_some_and(|owed| owed <= 1)
    }

    fn is_upkeep_due(self) -> bool {
        self.tick >= (self.round + 1) * TICKS_PER_ROUND
    }

    /// With one more tick than this, a second round would be owed its upkeep.
    fn ticks_to_spare(self) -> i32 {
        let owed = self.tick.saturating_sub(self.round * TICKS_PER_ROUND);
        (2 * TICKS_PER_ROUND - 1).saturating_sub(owed) as i32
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
pub struct Lineup(BinaryHeap<(i32, Reverse<Uid>, Next)>);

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
    /// A round's upkeep waits for the player's next turn, so that it can hand straight over to them,
    /// unless they are so slow that the next round would end first.
    pub fn next(&mut self, lineup: &mut Lineup) -> Next {
        if lineup.0.is_empty() {
            let wait = self.line_up(lineup, 0);
            if lineup.0.is_empty() {
                self.line_up(lineup, wait);
            }
        }
        match lineup.0.peek() {
            Some((.., Next::Player(_))) if self.clock.is_upkeep_due() => Next::EndOfRound,
            _ => lineup.0.pop().map_or(Next::EndOfRound, |(.., next)| next),
        }
    }

    /// Whether the player would be called next, with no time passing.
    pub fn is_players_turn(&self) -> bool {
        let (mut player, mut first_monster) = (None, None);
        self.actors
            .iter()
            .for_each(|(_, &uid, _, energy, is_player)| {
                let claim = (energy.0 >= TURN_ENERGY).then_some((energy.0, Reverse(uid)));
                match is_player {
                    true => player = claim,
                    false => first_monster = first_monster.max(claim),
                }
            });
        player > first_monster
    }

    pub fn spend(&mut self, actor: Entity, amount: i32) {
        if let Ok((.., mut energy, _)) = self.actors.get_mut(actor) {
            energy.0 -= amount;
        }
    }

    /// Lets so many ticks pass, and lines up those who are then ready. Returns how many more may
    /// pass before anyone else is, or the upkeep can wait no longer.
    fn line_up(&mut self, lineup: &mut Lineup, ticks: i32) -> i32 {
        self.clock.tick += ticks as u64;
        let mut wait = self.clock.ticks_to_spare();
        let mut ready = std::mem::take(&mut lineup.0).into_vec();
        self.actors
            .iter_mut()
            .for_each(|(actor, &uid, stats, mut energy, is_player)| {
                let gain = stats[Stat::Speed].clamp(1, TURN_ENERGY);
                energy.0 += ticks * gain;
                if energy.0 >= TURN_ENERGY {
                    let next = if is_player {
                        Next::Player(actor)
                    } else {
                        Next::Monster(actor)
                    };
                    ready.push((energy.0, Reverse(uid), next));
                } else {
                    // Shortened for as long as it would still be ready a tick sooner.
                    while energy.0 >= TURN_ENERGY - (wait - 1) * gain {
                        wait -= 1;
                    }
                }
            });
        lineup.0 = ready.into();
        wait
    }
}
