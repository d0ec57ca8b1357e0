//! What has happened in a pass to anything that has a trigger for it.

use bevy::{ecs::system::SystemParam, prelude::*};
use itertools::Itertools;

use crate::{
    content::{Carrier, Content, TriggerId, TriggerOccasion, WeaponUse},
    engine::{
        Acting, Action, AddRule, Ally, Cause, Clock, CurrentAction, EmbraceOutcome, EventKind,
        GameEvent, Health, Impact, Map, Player, Position, Stage, Stats, Uid, When, Wound,
        on_action,
    },
    features::terrain::elements::TouchedGround,
    grid::{Area, Cell},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Occasions>()
        .add_rule(Stage::Notice, When::event(|_| true), note_events)
        .add_rule(Stage::Notice, When::any_effect(), note_touches)
        .add_rule(Stage::Notice, on_action!(Action::Wait), note_wait)
        .add_rule(Stage::Notice, When::round_ends(), note_round);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bearer {
    Creature(Entity),
    Ground(Cell),
}

/// A trigger whose occasion has come. Its conditions, chance and cooldown are yet to be tried.
#[derive(Clone, Copy, Debug)]
pub struct Due {
    pub bearer: Bearer,
    pub trigger: TriggerId,
    pub target: Option<Entity>,
}

#[derive(Resource, Default)]
pub struct Occasions(pub Vec<Due>);

#[derive(SystemParam)]
pub struct Notes<'w, 's> {
    pub content: Res<'w, Content>,
    pub map: Res<'w, Map>,
    occasions: ResMut<'w, Occasions>,
    pub creatures: Query<
        'w,
        's,
        (
            Entity,
            &'static Uid,
            &'static Position,
            &'static Stats,
            &'static Health,
        ),
    >,
}

impl Notes<'_, '_> {
    pub fn note(&mut self, bearer: Bearer, target: Option<Entity>, occasion: TriggerOccasion) {
        self.note_any(bearer, target, |it| it == occasion);
    }

    fn note_any(
        &mut self,
        bearer: Bearer,
        target: Option<Entity>,
        has_come: impl Fn(TriggerOccasion) -> bool,
    ) {
        let (own, ground) = match bearer {
            Bearer::Creature(it) => (self.creatures.get(it).ok().map(|it| &it.3.triggers), None),
            Bearer::Ground(cell) => (None, self.map.tile(cell)),
        };
        let of_ground = ground
            .into_iter()
            .flat_map(|it| self.content.triggers_of(Carrier::Terrain(it)))
            .map(|it| it.0);
        let due = own
            .into_iter()
            .flatten()
            .copied()
            .chain(of_ground)
            .filter(|&it| self.content.trigger(it).is_some_and(|it| has_come(it.on)));
        self.occasions.0.extend(due.map(|trigger| Due {
            bearer,
            trigger,
            target,
        }));
    }

    /// Notes it of every creature, and of all the terrain that waits on time or signals, within an area.
    pub fn note_everywhere(
        &mut self,
        area: Area,
        target: Option<Entity>,
        has_come: impl Fn(TriggerOccasion) -> bool,
    ) {
        let armed = self
            .creatures
            .iter()
            .filter(|it| !it.3.triggers.is_empty() && area.contains(it.2.0));
        let creatures = armed
            .sorted_by_key(|it| *it.1)
            .map(|it| Bearer::Creature(it.0));
        let cells = self
            .map
            .active()
            .filter(|&(cell, tile)| !self.content[tile].triggers.is_empty() && area.contains(cell));
        for bearer in creatures
            .chain(cells.map(|it| Bearer::Ground(it.0)))
            .collect_vec()
        {
            self.note_any(bearer, target, &has_come);
        }
    }

    fn note_arrival(&mut self, creature: Entity) {
        if let Ok((_, _, &Position(cell), stats, _)) = self.creatures.get(creature)
            && stats.treads()
        {
            self.note(
                Bearer::Ground(cell),
                Some(creature),
                TriggerOccasion::IsSteppedOn,
            );
        }
    }
}

/// Whoever looses a launcher in this pass.
fn shooter(content: &Content, current: CurrentAction) -> Option<Entity> {
    let CurrentAction::Act(act) = current else {
        return None;
    };
    let is_a_shot = match act.action? {
        Action::UseTalent(talent, _) => {
            matches!(content[talent].ability.uses, Some(WeaponUse::Shot(_)))
        }
        action => matches!(action, Action::Shoot(_)),
    };
    is_a_shot.then_some(act.actor)
}

fn note_events(
    mut events: MessageReader<GameEvent>,
    mut notes: Notes,
    current: Res<CurrentAction>,
    player: Single<Entity, With<Player>>,
    allies: Query<&Ally>,
) {
    let shooter = shooter(&notes.content, *current);
    // Each creature's wounds in this pass, and who dealt the last.
    let mut wounded = Vec::<(Entity, i32, Option<Entity>)>::new();
    for &GameEvent { subject, ref kind } in events.read() {
        let own = Bearer::Creature(subject);
        let (earlier, slayer) = wounded
            .iter()
            .rfind(|it| it.0 == subject)
            .map_or((0, None), |it| (it.1, it.2));
        match *kind {
            EventKind::Hurt(Wound { amount, cause }) => {
                let foe = cause.creature().filter(|&it| it != subject);
                wounded.push((subject, earlier + amount, foe));
                if let Cause::Blow(attacker) | Cause::Ambush(attacker) = cause {
                    notes.note(
                        Bearer::Creature(attacker),
                        Some(subject),
                        TriggerOccasion::Hits,
                    );
                    notes.note(own, foe, TriggerOccasion::IsHit);
                }
                if let Cause::Ambush(attacker) = cause {
                    notes.note(
                        Bearer::Creature(attacker),
                        Some(subject),
                        TriggerOccasion::Ambushes,
                    );
                }
                if let Some(attacker) = foe.filter(|_| amount > 0) {
                    notes.note(own, foe, TriggerOccasion::IsHurt);
                    if matches!(cause, Cause::Ability(_)) {
                        notes.note(
                            Bearer::Creature(attacker),
                            Some(subject),
                            TriggerOccasion::Wounds,
                        );
                    }
                    if shooter == Some(attacker) {
                        notes.note(
                            Bearer::Creature(attacker),
                            Some(subject),
                            TriggerOccasion::Shoots,
                        );
                    }
                    if attacker != *player && allies.get(subject).is_ok_and(|it| it.travels()) {
                        notes.note(
                            Bearer::Creature(*player),
                            foe,
                            TriggerOccasion::CompanionIsHurt,
                        );
                    }
                }
            }
            EventKind::Died => {
                notes.note(own, slayer, TriggerOccasion::Dies);
                if let Some(slayer) = slayer {
                    notes.note(
                        Bearer::Creature(slayer),
                        Some(subject),
                        TriggerOccasion::Kills,
                    );
                }
            }
            EventKind::BeganHunting => notes.note(own, Some(*player), TriggerOccasion::Notices),
            EventKind::WasSighted => notes.note(
                Bearer::Creature(*player),
                Some(subject),
                TriggerOccasion::Notices,
            ),
            EventKind::EnteredPhase(_, number) => {
                notes.note(own, Some(*player), TriggerOccasion::EntersPhase(number))
            }
            EventKind::Missed(target) => notes.note(
                Bearer::Creature(target),
                Some(subject),
                TriggerOccasion::Dodges,
            ),
            EventKind::Read(_) => notes.note(own, None, TriggerOccasion::Reads),
            EventKind::Used(kind) if notes.content[kind].scroll => {
                notes.note(own, None, TriggerOccasion::Reads)
            }
            EventKind::DrewDeep(_) => notes.note(own, None, TriggerOccasion::DrawsDeep),
            EventKind::WasStrained(_) => notes.note(own, None, TriggerOccasion::IsStrained),
            EventKind::FailedToCast(_) => notes.note(own, None, TriggerOccasion::FailsToCast),
            EventKind::LostSource(_) => notes.note(own, None, TriggerOccasion::LosesSource),
            EventKind::Cast(_) => notes.note(own, None, TriggerOccasion::Casts),
            EventKind::Embraced(EmbraceOutcome::Held) => {
                notes.note(own, None, TriggerOccasion::Embraces)
            }
            EventKind::Stepped | EventKind::ShovedThrough | EventKind::Pounced => {
                notes.note(own, None, TriggerOccasion::Steps);
                notes.note_arrival(subject);
            }
            EventKind::Swapped(other) => {
                notes.note(own, None, TriggerOccasion::Steps);
                notes.note_arrival(subject);
                notes.note_arrival(other);
            }
            EventKind::WasPushed
            | EventKind::Blinked
            | EventKind::Teleported
            | EventKind::WasBeckoned
            | EventKind::PassedWall => notes.note_arrival(subject),
            _ => {}
        }
    }
    for (creature, lost, foe) in wounded {
        if let Ok((.., &now)) = notes.creatures.get(creature)
            && now.current > 0
        {
            let before = Health {
                current: now.current + lost,
                ..now
            };
            let has_fallen = |it| matches!(it, TriggerOccasion::FallsBelow(percent) if now.is_below(percent) && !before.is_below(percent));
            notes.note_any(Bearer::Creature(creature), foe, has_fallen);
        }
    }
}

fn note_wait(acting: Acting, mut notes: Notes, player: Single<Entity, With<Player>>) {
    if acting.get() == Some((*player, Action::Wait)) {
        notes.note(Bearer::Creature(*player), None, TriggerOccasion::Waits);
    }
}

fn note_touches(
    mut impacts: MessageReader<Impact>,
    mut touched: ResMut<TouchedGround>,
    mut notes: Notes,
) {
    for impact in impacts.read() {
        if let Some(element) = impact.effect.element() {
            let is_it = |it| {
                it == TriggerOccasion::Touched(element)
                    || it == TriggerOccasion::Touched(element.on_the_ground())
            };
            notes.note_any(
                Bearer::Creature(impact.target),
                impact.cause.creature(),
                is_it,
            );
        }
    }
    note_touched_ground(&mut touched, &mut notes);
}

fn note_touched_ground(touched: &mut TouchedGround, notes: &mut Notes) {
    for (cell, element) in touched.0.drain(..) {
        notes.note(
            Bearer::Ground(cell),
            None,
            TriggerOccasion::Touched(element),
        );
    }
}

fn note_round(clock: Res<Clock>, mut touched: ResMut<TouchedGround>, mut notes: Notes) {
    note_touched_ground(&mut touched, &mut notes);
    let is_due = |it| matches!(it, TriggerOccasion::Every(turns) if clock.round.is_multiple_of(turns as u64));
    notes.note_everywhere(notes.map.area(), None, is_due);
}
