//! Trying the triggers whose occasion has come, and letting loose those that go off.

use bevy::{ecs::system::SystemParam, prelude::*};
use itertools::Itertools;

use super::{
    components::TriggerCooldowns,
    occasions::{Bearer, Due, Occasions},
};
use crate::{
    content::{Carrier, MAX_CHAIN, MAX_TRIGGERS_AT_ONCE, Trigger},
    engine::{
        AbilityUsed, AbilityUser, AddRule, Chance, CurrentAction, Dead, EventKind, GameEvent,
        PlayRng, Stage, Stats, Uids, When, aim_of, ground_potency, trigger_potency,
    },
    features::{
        story::progress::{Body, Progress, Subject},
        terrain::ground,
    },
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Chain>()
        .add_rule_before(
            ground::call_for_mishaps,
            When::holds(|chain: Res<Chain>| !chain.waiting.is_empty()),
            let_loose,
        )
        .add_rule(
            Stage::Notice,
            When::holds(|chain: Res<Chain>, current: Res<CurrentAction>| {
                chain.links > 0 && *current != CurrentAction::Mishap
            }),
            end_chain,
        )
        .add_rule(
            Stage::Notice,
            When::holds(|it: Res<Occasions>| !it.0.is_empty()),
            fire,
        );
}

/// Triggers that have set each other off. It is always spent before the player acts, and so never saved.
#[derive(Resource, Default)]
struct Chain {
    /// How many times over, since a creature last acted or a round ended.
    links: usize,
    waiting: Vec<AbilityUsed>,
}

fn end_chain(mut chain: ResMut<Chain>) {
    *chain = Chain::default();
}

fn let_loose(
    mut chain: ResMut<Chain>,
    mut current: ResMut<CurrentAction>,
    mut abilities_used: MessageWriter<AbilityUsed>,
) {
    if matches!(*current, CurrentAction::Undecided | CurrentAction::Mishap) {
        *current = CurrentAction::Mishap;
        abilities_used.write_batch(chain.waiting.drain(..));
    }
}

/// Judges whether a trigger may go off.
#[derive(SystemParam)]
pub struct Judge<'w, 's> {
    pub progress: Progress<'w, 's>,
    bodies: Query<'w, 's, Body>,
    cooldowns: Query<'w, 's, (Entity, &'static TriggerCooldowns, Has<Stats>)>,
}

impl Judge<'_, '_> {
    fn subject(&self, bearer: Bearer) -> Option<Subject<'_, '_>> {
        let (cell, body) = match bearer {
            Bearer::Creature(creature) => self
                .bodies
                .get(creature)
                .ok()
                .map(|it| (it.position.0, Some(it)))?,
            Bearer::Ground(cell) => (cell, None),
        };
        Some(Subject {
            body,
            place: self.progress.place(cell),
        })
    }

    /// The entity that holds a bearer's cooldowns, if one does yet.
    fn cooldowns_of(&self, bearer: Bearer) -> Option<(Entity, &TriggerCooldowns)> {
        let (holder, cooldowns, _) = match bearer {
            Bearer::Creature(creature) => self.cooldowns.get(creature).ok(),
            Bearer::Ground(_) => self
                .cooldowns
                .iter()
                .find(|&(.., is_creature)| !is_creature),
        }?;
        Some((holder, cooldowns))
    }

    pub fn allows(
        &self,
        Due {
            bearer,
            trigger: id,
            target,
        }: Due,
        trigger: &Trigger,
    ) -> bool {
        let is_met = || {
            let (facts, target) = (
                self.progress.facts(),
                target.and_then(|it| self.subject(Bearer::Creature(it))),
            );
            self.subject(bearer).is_some_and(|own| {
                trigger
                    .when
                    .iter()
                    .all(|it| facts.holds_of(it, &own, target.as_ref()))
            })
        };
        let is_resting = self.cooldowns_of(bearer).is_some_and(|it| {
            it.1.is_resting(id, cell_of(bearer), self.progress.clock.round)
        });
        !is_resting && (trigger.when.is_empty() || is_met())
    }
}

fn cell_of(bearer: Bearer) -> Option<Cell> {
    match bearer {
        Bearer::Ground(cell) => Some(cell),
        Bearer::Creature(_) => None,
    }
}

/// Each trigger of each bearer is tried once in a pass at most, in the order in which their occasions came.
fn fire(
    mut commands: Commands,
    mut occasions: ResMut<Occasions>,
    mut chain: ResMut<Chain>,
    mut current: ResMut<CurrentAction>,
    mut events: ResMut<Messages<GameEvent>>,
    mut rng: ResMut<PlayRng>,
    mut uids: ResMut<Uids>,
    judge: Judge,
    slain: Query<(), With<Dead>>,
) {
    let (content, run, round) = (
        &*judge.progress.content,
        &judge.progress.run,
        judge.progress.clock.round,
    );
    let due = std::mem::take(&mut occasions.0);
    chain.links += 1;
    // What happened on a floor that the player has just left stays there.
    let has_left = events
        .iter_current_update_messages()
        .any(|it| matches!(it.kind, EventKind::Arrived(_)));
    if chain.links > MAX_CHAIN
        || has_left
        || run.outcome.is_some()
        || *current == CurrentAction::AwaitingPlayer
    {
        return;
    }
    let mut ground_cooldowns = judge
        .cooldowns_of(Bearer::Ground(Cell::default()))
        .map(|it| it.0);
    for due in due.into_iter().unique_by(|it| (it.bearer, it.trigger)) {
        let Some(trigger) = content.trigger(due.trigger) else {
            continue;
        };
        if chain.waiting.len() >= MAX_TRIGGERS_AT_ONCE
            || !judge.allows(due, trigger)
            || !Chance::percent(trigger.chance).roll(&mut rng.0)
        {
            continue;
        }
        let (subject, cell, user, potency) = match (due.bearer, due.trigger.0) {
            (Bearer::Ground(cell), Carrier::Terrain(tile)) => (
                judge.progress.me.entity,
                cell,
                AbilityUser::Ground(tile, cell),
                ground_potency(content, run.floor),
            ),
            (Bearer::Creature(creature), _) if let Ok(body) = judge.bodies.get(creature) => {
                let user = match body.monster.filter(|_| slain.contains(creature)) {
                    Some(monster) => AbilityUser::Remains(monster.0, body.position.0),
                    None => creature.into(),
                };
                (
                    creature,
                    body.position.0,
                    user,
                    trigger_potency(content, body.stats),
                )
            }
            _ => continue,
        };
        let aim = due
            .target
            .and_then(|it| judge.bodies.get(it).ok())
            .map(|it| it.position.0)
            .map(|at| aim_of(trigger, cell, at));
        chain.waiting.push(AbilityUsed {
            user,
            ability: trigger.ability.clone(),
            aim,
            potency,
            leaves: None,
            only_on: None,
        });
        events.write(EventKind::Triggered(due.trigger, cell).of(subject));
        if trigger.once || trigger.cooldown > 0 {
            let holder = match due.bearer {
                Bearer::Creature(creature) => creature,
                Bearer::Ground(_) => {
                    *ground_cooldowns.get_or_insert_with(|| commands.spawn(uids.fresh()).id())
                }
            };
            let trigger = trigger.clone();
            commands
                .entity(holder)
                .entry::<TriggerCooldowns>()
                .or_default()
                .and_modify(move |mut it| {
                    it.start(due.trigger, &trigger, cell_of(due.bearer), round)
                });
        }
    }
    if !chain.waiting.is_empty() && *current == CurrentAction::RoundEndsAwaitingPlayer {
        *current = CurrentAction::RoundEnds;
    }
}
