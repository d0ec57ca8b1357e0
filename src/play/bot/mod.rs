//! A player that knows only what a human one would, and acts through the same [`Action`]s.

mod books;
mod fighting;
mod gear;
mod means;
mod power;
mod senses;
mod town;
mod training;

use bevy::prelude::World;

use super::{
    activity::{Activity, explore, step_towards},
    session::act,
};
use crate::{
    content::{Id, ItemDef, Stairs, Stat, Trait},
    grid::{Cell, path_to_nearest},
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
    /// The unknown things that it has tried on this floor.
    tried: Vec<Id<ItemDef>>,
    /// The turns for which it has waited at the stairs for a companion.
    waited: u32,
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
            .or_else(|| power::break_out(knowledge))
            .or_else(|| senses::sharpen(knowledge))
            .or_else(|| self.fight(knowledge))
            .or_else(|| fighting::get_clear(knowledge))
            .or_else(|| self.hunt_down(knowledge))
            .or_else(|| town::run_errands(knowledge))
            .or_else(|| self.recover(knowledge))
            .or_else(|| power::tinker(knowledge, &mut self.tried))
            .or_else(|| books::study(knowledge))
            .or_else(|| gear::improve(knowledge))
            .or_else(|| books::worship(knowledge))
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
        power::bind(knowledge, &foes)
            .or_else(|| senses::study(knowledge, &foes))
            .or_else(|| books::call_for_help(knowledge))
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
        if knowledge.me.dreaming.is_some() {
            return explore(knowledge).ok().or(Some(Action::Wake));
        }
        let has_lingered = self
            .floor
            .is_some_and(|(_, since)| knowledge.clock.turn > since + TURNS_PER_FLOOR);
        let depth = knowledge.run.floor.depth();
        let is_powerless = knowledge.reach().is_some()
            && knowledge
                .content
                .region_at(depth)
                .dead_floor_at(depth)
                .is_some();
        let way = if town::is_homesick(knowledge) {
            Stairs::Up
        } else {
            Stairs::Down
        };
        let leave = || take_stairs(knowledge, way);
        let hurry = (has_lingered || is_powerless || way == Stairs::Up)
            .then(leave)
            .flatten();
        let action = hurry
            .or_else(|| explore(knowledge).ok())
            .or_else(leave)
            .or_else(|| barge(knowledge));
        let is_leaving = matches!(action, Some(Action::Descend | Action::Ascend));
        self.waited += u32::from(is_leaving);
        action
            .filter(|_| !is_leaving || self.waited > PATIENCE || knowledge.stragglers().is_empty())
    }
}

/// With every way on blocked, heads through whatever is in the way.
fn barge(knowledge: &Knowledge) -> Option<Action> {
    let (map, here) = (&knowledge.map, knowledge.here());
    let is_unknown = |cell| map.area().contains(cell) && map.tile(cell).is_none();
    let leads_on = |cell: Cell| {
        cell.neighbours().any(is_unknown)
            || knowledge
                .terrain(cell)
                .is_some_and(|it| it.stairs == Some(Stairs::Down))
    };
    let path = path_to_nearest(
        map.area(),
        here,
        |cell| knowledge.is_passable(cell),
        leads_on,
    )?;
    here.direction_to(*path.first()?).map(Action::Move)
}

fn needs_rest(knowledge: &Knowledge) -> bool {
    let me = &knowledge.me;
    let is_tired = me.stamina.percent() < REST_BELOW_STAMINA
        && knowledge.reach().is_some_and(|reach| !reach.burnt_out);
    let can_mend = me.stats[Stat::Regeneration] > 0;
    (can_mend && me.health.is_below(REST_BELOW_HEALTH))
        || is_tired
        || knowledge
            .companions()
            .iter()
            .any(|it| it.is_below(REST_BELOW_HEALTH) && !it.is_spawned)
}

/// Takes the stairs, or a step towards them.
fn take_stairs(knowledge: &Knowledge, way: Stairs) -> Option<Action> {
    match Activity::FindStairs(way).next(knowledge) {
        Ok(step) => Some(step),
        Err(None) => Some(if way == Stairs::Up {
            Action::Ascend
        } else {
            Action::Descend
        }),
        Err(Some(_)) => None,
    }
}
