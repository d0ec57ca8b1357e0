//! A player that knows only what a human one would, and acts through the same [`Action`]s.

mod fighting;
mod gear;
mod means;
mod senses;
mod training;

use bevy::prelude::World;

use super::{
    activity::{Activity, explore, step_towards},
    session::act,
};
use crate::{
    content::{Stairs, Stat, Trait},
    grid::Cell,
    model::{Action, FloorId, GameEvent},
    view::{Contact, Knowledge, consult},
};

/// It stops to rest below these percents of health and stamina.
const REST_BELOW_HEALTH: i32 = 80;
const REST_BELOW_STAMINA: i32 = 70;
/// After this many turns of one fight, it walks on and hits only what stands in its way.
const PATIENCE: u32 = 60;
/// After this many turns on one floor, it makes for the stairs.
const TURNS_PER_FLOOR: u64 = 2_500;

/// What the bot has in mind. Nothing here comes from outside [`Knowledge`].
#[derive(Debug, Default)]
pub struct Bot {
    floor: Option<(FloorId, u64)>,
    /// Where it last saw something that it meant to fight.
    chase: Option<Cell>,
    /// Turns spent on foes since the last kill, and the number of kills then.
    fruitless: (u32, u32),
    resting: Option<Activity>,
}

impl Bot {
    /// Takes one action, and returns what happened. `None` once the run is over.
    pub fn play(&mut self, world: &mut World) -> Option<Vec<GameEvent>> {
        let action = consult(world, |knowledge| {
            knowledge
                .run
                .outcome
                .is_none()
                .then(|| self.choose(knowledge))
        })??;
        Some(act(world, action))
    }

    pub fn choose(&mut self, knowledge: &Knowledge) -> Action {
        let (run, turn) = (&knowledge.run, knowledge.clock.turn);
        if self.floor.is_none_or(|(floor, _)| floor != run.floor) {
            *self = Self {
                floor: Some((run.floor, turn)),
                ..Self::default()
            };
        }
        if self.fruitless.1 != run.kills {
            self.chase = None;
            self.fruitless = (0, run.kills);
        }
        fighting::survive(knowledge)
            .or_else(|| training::spend_surplus(knowledge))
            .or_else(|| senses::sharpen(knowledge))
            .or_else(|| self.fight(knowledge))
            .or_else(|| fighting::get_clear(knowledge))
            .or_else(|| self.hunt_down(knowledge))
            .or_else(|| self.recover(knowledge))
            .or_else(|| gear::improve(knowledge))
            .or_else(|| self.press_on(knowledge))
            .unwrap_or(Action::Wait)
    }

    fn fight(&mut self, knowledge: &Knowledge) -> Option<Action> {
        let threats = knowledge.threats();
        let is_patient = self.fruitless.0 < PATIENCE;
        let mut foes = if threats.is_empty() && is_patient && !needs_rest(knowledge) {
            knowledge.contacts()
        } else {
            threats
        };
        let is_beside = |contact: &Contact| knowledge.here().steps_to(contact.cell) == 1;
        foes.retain(|contact| {
            contact
                .foe
                .map_or(contact.is_attacking || is_beside(contact), |foe| {
                    !foe.known.is(Trait::Inert)
                        && (knowledge.has_line_to(foe.cell) || is_beside(contact))
                })
        });
        let nearest = foes.first()?.cell;
        self.fruitless.0 += 1;
        self.resting = None;
        self.chase = is_patient.then_some(nearest);
        senses::study(knowledge, &foes)
            .or_else(|| fighting::attack(knowledge, &foes))
            .or_else(|| {
                is_patient
                    .then(|| fighting::close_in(knowledge, &foes))
                    .flatten()
            })
    }

    /// Goes after a foe that has slipped out of sight, rather than rest within its reach.
    fn hunt_down(&mut self, knowledge: &Knowledge) -> Option<Action> {
        let goal = self.chase?;
        let step = step_towards(knowledge, |cell| cell == goal);
        self.chase = self.chase.filter(|_| step.is_some());
        step
    }

    fn recover(&mut self, knowledge: &Knowledge) -> Option<Action> {
        if self.resting.is_none() && needs_rest(knowledge) {
            self.resting = Some(Activity::Rest {
                was_holding: false,
                turns: 0,
            });
        }
        let action = self.resting.as_mut()?.next(knowledge).ok();
        self.resting = self.resting.filter(|_| action.is_some());
        action.map(|rest| senses::dig_in(knowledge).unwrap_or(rest))
    }

    fn press_on(&mut self, knowledge: &Knowledge) -> Option<Action> {
        let has_lingered = self
            .floor
            .is_some_and(|(_, since)| knowledge.clock.turn > since + TURNS_PER_FLOOR);
        let leave = || descend(knowledge);
        let action = has_lingered
            .then(leave)
            .flatten()
            .or_else(|| explore(knowledge).ok())
            .or_else(leave);
        if action.is_none() {
            // Something is in the way, so it is worth fighting after all.
            self.fruitless.0 = 0;
        }
        action
    }
}

fn needs_rest(knowledge: &Knowledge) -> bool {
    let me = &knowledge.me;
    let is_tired = me.stamina.percent() < REST_BELOW_STAMINA
        && knowledge.reach().is_some_and(|reach| !reach.burnt_out);
    let can_mend = me.stats[Stat::Regeneration] > 0;
    (can_mend && me.health.is_below(REST_BELOW_HEALTH)) || is_tired
}

/// Takes the stairs down, or a step towards them.
fn descend(knowledge: &Knowledge) -> Option<Action> {
    match Activity::FindStairs(Stairs::Down).next(knowledge) {
        Ok(step) => Some(step),
        Err(None) => Some(Action::Descend),
        Err(Some(_)) => None,
    }
}
