//! A player that knows only what a human one would, and acts through the same [`Action`]s.

mod books;
mod danger;
mod duels;
mod fighting;
mod gambling;
mod gear;
mod ground;
mod journey;
mod knacks;
mod peace;
mod power;
mod preference;
mod pursuit;
mod senses;
mod set_pieces;
mod sneaking;
mod supplies;
mod town;
mod walk;
mod weaves;

use bevy::prelude::World;

use self::town::Town;
use super::{activity::Activity, paths::step_towards, session::act};
use crate::{
    content::{HazardKind, Id, ItemDef, Stat, Trait},
    engine::{
        Action, EventKind, FloorId, GameEvent,
        view::{Contact, Knowledge, consult_with},
    },
    features::{
        awareness::{
            components::Dormant,
            view::{is_at_peace, threats::threats},
        },
        bosses::view::BossSighting,
        embrace::view::source_reach,
        terrain::view::risk::{Risk, danger_at, risk_of},
        town::townsfolk::Townsfolk,
    },
    grid::Cell,
};

pub use self::gambling::{FightCount, Gambles};

/// It stops to rest below these percents of health and stamina.
const REST_BELOW_HEALTH: i32 = 80;
const REST_BELOW_STAMINA: i32 = 70;
/// On a floor that has worn it down, it does not stop for fewer points of stamina than this.
const NEARLY_RESTED: i32 = 6;
/// Below this percent of health it rests however late it is.
const BADLY_HURT: i32 = 50;
/// It shuts doors in only so many turns of a rest, since something may go on opening them.
const DIGS_IN_FOR: u32 = 10;
/// After this many turns of one fight, it walks on and hits only what stands in its way.
const PATIENCE: u32 = 60;
/// With nothing new in its pack, it looks through that once in this many turns.
const CHORES_EVERY: u64 = 150;

/// How the bot weighs a risk that it need not take.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Temper {
    #[default]
    Careful,
    /// It robs factions, joins one as a fighter, learns spells that are beyond it and trusts the
    /// Tome, and so meets what a careful player never does.
    Reckless,
}

/// What the bot has in mind. Nothing here comes from outside [`Knowledge`] and what the townsfolk tell.
#[derive(Debug, Default)]
pub struct Bot {
    temper: Temper,
    gambles: Gambles,
    /// It hires nobody.
    is_solo: bool,
    /// It avoids every fight that it can.
    sneak: Option<sneaking::Sneak>,
    pub count: FightCount,
    tricks: weaves::Tricks,
    sheathing: peace::Sheathing,
    floor: Option<FloorId>,
    journey: journey::Journey,
    /// Where it last saw something that it meant to fight.
    chase: Option<Cell>,
    /// Turns spent on foes since the last kill, and the number of kills then.
    fruitless: (u32, u32),
    resting: Option<Activity>,
    /// The unknown things that it has tried on this floor.
    tried: Vec<Id<ItemDef>>,
    /// What it carried, and about when, as it last found no chore to do.
    settled: Option<(i32, u64)>,
    boss: Option<BossSighting>,
    /// Its health before its last action.
    health: i32,
}

impl Bot {
    pub fn new(temper: Temper) -> Self {
        Self {
            temper,
            ..Self::default()
        }
    }

    pub fn gambling(self, gambles: Gambles) -> Self {
        Self { gambles, ..self }
    }

    pub fn solo(self, is_solo: bool) -> Self {
        Self { is_solo, ..self }
    }

    pub fn sneaking(self, sneaks: bool) -> Self {
        Self {
            sneak: sneaks.then(Default::default),
            ..self
        }
    }

    /// Takes one action, with any knacks that it chooses first, and returns what happened. `None` once the run is over.
    pub fn play(&mut self, world: &mut World) -> Option<Vec<GameEvent>> {
        // No frames run while it plays, and the record of what was removed would grow for ever.
        world.clear_trackers();
        let action =
            consult_with::<(Knowledge, Townsfolk), _>(world, |(knowledge, townsfolk)| {
                knowledge
                    .run
                    .outcome
                    .is_none()
                    .then(|| journey::at_a_fork(&knowledge, self.choose(&knowledge, &townsfolk)))
            })??;
        let mut events = act(world, action);
        if events
            .iter()
            .any(|it| matches!(it.kind, EventKind::TookKnack(_)))
        {
            events.extend(self.play(world)?);
        }
        Some(events)
    }

    pub fn choose(&mut self, knowledge: &Knowledge, townsfolk: &Townsfolk) -> Action {
        let town = Town {
            folk: townsfolk,
            is_solo: self.is_solo,
        };
        let run = &knowledge.run;
        if self.floor != Some(run.floor) {
            *self = Self {
                floor: Some(run.floor),
                journey: std::mem::take(&mut self.journey),
                gambles: self.gambles,
                is_solo: self.is_solo,
                sneak: self.sneak,
                count: self.count,
                ..Self::new(self.temper)
            };
        }
        let lost = std::mem::replace(&mut self.health, knowledge.me.health.current)
            - knowledge.me.health.current;
        if self.fruitless.1 != run.kills {
            self.chase = None;
            self.fruitless = (0, run.kills);
        }
        self.boss = BossSighting::update(self.boss, knowledge);
        let is_in_fire = knowledge
            .floor
            .terrain(knowledge.here())
            .is_some_and(|it| it.hazard_kind() == Some(HazardKind::Fire));
        let action = knacks::choose(knowledge)
            .or_else(|| is_in_fire.then(|| fighting::get_clear(knowledge)).flatten())
            .or_else(|| duels::unlink(knowledge))
            .or_else(|| duels::answer(knowledge))
            .or_else(|| duels::obey(knowledge))
            .or_else(|| fighting::finish_off(knowledge, self.gambles))
            .or_else(|| fighting::survive(knowledge, lost))
            .or_else(|| pursuit::run(knowledge))
            .or_else(|| weaves::remedy(knowledge))
            .or_else(|| power::break_out(knowledge))
            .or_else(|| senses::sharpen(knowledge))
            .or_else(|| set_pieces::use_the_room(knowledge, self.boss))
            .or_else(|| match &mut self.sneak {
                Some(sneak) => sneak.tend_light(knowledge),
                None => pursuit::tend_light(knowledge, self.resting.is_some()),
            })
            .or_else(|| self.sheathing.tend(knowledge))
            .or_else(|| knacks::distract(knowledge))
            .or_else(|| knacks::snuff(knowledge))
            .or_else(|| self.fight(knowledge))
            .or_else(|| self.journey.swim_on(knowledge))
            // First, or it would step back for ever from bad ground that is the only way on.
            .or_else(|| self.press_on(knowledge, town))
            .or_else(|| fighting::get_clear(knowledge))
            .or_else(|| self.hunt_down(knowledge))
            .or_else(|| power::tend(knowledge))
            .or_else(|| self.tricks.scout(knowledge))
            .or_else(|| self.do_chores(knowledge))
            .or_else(|| {
                town::run_errands(
                    knowledge,
                    town,
                    self.temper,
                    self.sheathing.is_on(knowledge),
                )
            })
            .or_else(|| self.recover(knowledge))
            .or_else(|| books::worship(knowledge))
            .or_else(|| self.journey.next(knowledge, town))
            .filter(|&action| !is_better_to_wait(knowledge, action))
            .map_or(Action::Wait, |it| duels::past_any_ward(knowledge, it));
        self.count.note(knowledge, action);
        action
    }

    fn press_on(&mut self, knowledge: &Knowledge, town: Town) -> Option<Action> {
        let can_go_on = self.resting.is_none() && !knowledge.me.health.is_below(BADLY_HURT);
        (can_go_on && self.journey.is_overdue(knowledge))
            .then(|| self.journey.next(knowledge, town))?
    }

    fn fight(&mut self, knowledge: &Knowledge) -> Option<Action> {
        let threats = threats(knowledge);
        let is_patient = self.fruitless.0 < PATIENCE;
        let mut foes = if threats.is_empty() && is_patient && !needs_rest(knowledge) {
            knowledge.creatures.contacts()
        } else {
            threats
        };
        let is_beside = |contact: &Contact| knowledge.here().steps_to(contact.cell) == 1;
        foes.retain(|contact| {
            contact
                .foe
                .map_or(contact.is_attacking || is_beside(contact), |foe| {
                    !foe.known.is(Trait::Inert)
                        && foe.get::<Dormant>().is_none()
                        && !is_at_peace(foe)
                        && (knowledge.is_in_view(contact) || is_beside(contact))
                })
        });
        foes.retain(|it| self.sneak.is_none() || sneaking::is_worth_a_fight(knowledge, it));
        let nearest = foes.first()?.cell;
        self.fruitless.0 += 1;
        self.resting = None;
        self.chase = is_patient.then_some(nearest);
        let tome = || books::read_the_tome(knowledge, &foes, self.temper);
        power::bind(knowledge, &foes)
            .or_else(|| knacks::pick_pocket(knowledge, &foes))
            .or_else(|| senses::study(knowledge, &foes))
            .or_else(|| books::call_for_help(knowledge, danger::is_hard(knowledge)))
            .or_else(|| duels::link(knowledge, &foes))
            .or_else(|| fighting::brace(knowledge))
            .or_else(|| knacks::use_trick(knowledge, &foes))
            .or_else(|| tome().filter(|_| self.temper == Temper::Reckless))
            .or_else(|| fighting::attack(knowledge, &foes, self.gambles, Some(&mut self.tricks)))
            .or_else(tome)
            .or_else(|| {
                is_patient
                    .then(|| fighting::close_in(knowledge, &foes, self.gambles))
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
        let is_settling =
            matches!(self.resting, Some(Activity::Rest { turns, .. }) if turns <= DIGS_IN_FOR);
        let preparation = is_settling.then(|| senses::dig_in(knowledge)).flatten();
        action.map(|rest| preparation.unwrap_or(rest))
    }

    /// The chores take it for granted that nothing threatens.
    fn do_chores(&mut self, knowledge: &Knowledge) -> Option<Action> {
        let carried = knowledge
            .me
            .pack
            .iter()
            .map(|(_, item)| item.count + i32::from(item.make.hidden))
            .sum();
        let now = Some((carried, knowledge.clock.turn / CHORES_EVERY));
        (self.settled != now && threats(knowledge).is_empty() && !self.sheathing.is_on(knowledge))
            .then_some(())?;
        let chore = power::tinker(knowledge, &mut self.tried)
            .or_else(|| books::study(knowledge, self.temper))
            .or_else(|| gear::improve(knowledge))
            .or_else(|| knacks::bond(knowledge))
            .or_else(|| power::swear(knowledge))
            .or_else(|| books::store(knowledge));
        self.settled = now.filter(|_| chore.is_none());
        chore
    }
}

fn needs_rest(knowledge: &Knowledge) -> bool {
    let me = &knowledge.me;
    let is_tired = me.stamina.percent()
        < REST_BELOW_STAMINA
            .min(me.stamina.ceiling() - NEARLY_RESTED)
            .max(knowledge.content.rules.source.certain_from)
        && !me.stamina.is_full()
        && source_reach(knowledge).is_some_and(|reach| !reach.burnt_out);
    let can_mend = me.stats[Stat::Regeneration] > 0;
    (can_mend && me.health.is_below(REST_BELOW_HEALTH))
        || is_tired
        || knowledge
            .creatures
            .companions()
            .iter()
            .any(|it| it.is_below(REST_BELOW_HEALTH) && !it.is_spawned)
}

/// Its ways go round whatever they can. What is left it takes on as a player would, unless a turn
/// or two will clear it.
fn is_better_to_wait(knowledge: &Knowledge, action: Action) -> bool {
    let can_wait =
        || threats(knowledge).is_empty() && danger_at(knowledge, knowledge.here()).is_none();
    match risk_of(knowledge, action) {
        Some(Risk::Enters(_)) => knowledge.me.health.is_below(BADLY_HURT) && can_wait(),
        Some(Risk::Staggers) => can_wait(),
        Some(Risk::Marked) => !knowledge.floor.is_marked(knowledge.here()),
        _ => false,
    }
}
