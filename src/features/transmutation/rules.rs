//! Changing what a creature is: polymorph and mutation.

use bevy::prelude::*;
use itertools::Itertools;

use crate::{
    content::{Content, Effect, Element, Id, MonsterDef, Trait},
    engine::{Gathering, Leading, Linked, *},
    features::{
        embrace::components::{BurntOut, Shielded},
        spawning::rules::conform,
        statuses::rules::inflict_chance,
        terrain::ground,
    },
};

/// A polymorph gives a kind within this many levels of the old one.
const LEVELS_APART: i32 = 3;

pub fn plugin(app: &mut App) {
    app
        // Whoever becomes something that cannot stand where it is then has a mishap.
        .add_rule_before(
            ground::call_for_mishaps,
            When::always().while_any::<ChangingInto>(),
            change_shape,
        )
        .add_rule(
            Stage::Effects,
            on_effect!(Effect::Polymorph { .. }),
            polymorph,
        )
        .add_rule(Stage::Effects, on_effect!(Effect::Become(_)), enter_phase)
        .add_rule(Stage::Effects, on_effect!(Effect::Mutate { .. }), mutate);
}

/// The change has a pass to itself, so that whatever came with it is told of, and
/// learnt about, the monster as it was.
#[derive(Component)]
#[component(storage = "SparseSet")]
struct ChangingInto {
    kind: Id<MonsterDef>,
    /// It is still itself, with its statuses and its hold on the Source.
    is_a_phase: bool,
}

fn change_shape(
    mut commands: Commands,
    mut events: MessageWriter<GameEvent>,
    mut current: ResMut<CurrentAction>,
    mut monsters: Query<(Entity, &Uid, &ChangingInto, &mut Monster, &mut Statuses)>,
) {
    for (entity, _, into, mut monster, mut statuses) in
        monsters.iter_mut().sorted_by_key(|it| *it.1)
    {
        let was = std::mem::replace(&mut monster.0, into.kind);
        let mut changed = commands.entity(entity);
        if !into.is_a_phase {
            statuses.0.clear();
            changed.remove::<(Channeler, Holding, Shielded, BurntOut)>();
        }
        changed
            .remove::<(ChangingInto, Gathering, Leading, Linked)>()
            .insert_if_new(Polymorphed(was));
        let kind = into.kind;

        commands.queue(move |world: &mut World| conform(world, entity, kind));
        events.write(EventKind::ChangedShape.of(entity));
    }
    if *current == CurrentAction::Undecided {
        *current = CurrentAction::Mishap;
    }
}

fn polymorph(
    mut commands: Commands,
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    map: Res<Map>,
    mut rng: ResMut<PlayRng>,
    monsters: Query<
        (&Monster, &Position, &Stats),
        (Without<Ally>, Without<Identity>, Without<Dead>),
    >,
) {
    for &Impact {
        target,
        effect,
        potency,
        ..
    } in impacts.read()
    {
        let Effect::Polymorph { into, chance } = effect else {
            continue;
        };
        let Ok((monster, at, stats)) = monsters.get(target) else {
            events.write(EventKind::Resisted.of(target));
            continue;
        };
        let weight = |(id, kind): (Id<MonsterDef>, &MonsterDef)| {
            let is_peer = kind.weight_at(kind.found.from) > 0
                && (kind.level - stats.level).abs() <= LEVELS_APART;
            let suits = into.map_or(is_peer, |into| id == into)
                && id != monster.0
                && kind.channels.is_none();
            (id, i32::from(suits))
        };
        // Only the living can be made into one particular thing.
        let can_change = !stats.has(Trait::Unique)
            && map.is_ground(at.0)
            && (into.is_none() || stats.takes(Element::Death) > 0);
        let takes_hold = can_change
            && inflict_chance(&content.rules.casting, chance, potency, stats).roll(&mut rng.0);
        match weighted(content.monsters.iter().map(weight), &mut rng.0).filter(|_| takes_hold) {
            Some(kind) => {
                _ = commands.entity(target).insert(ChangingInto {
                    kind,
                    is_a_phase: false,
                })
            }
            None => _ = events.write(EventKind::Resisted.of(target)),
        }
    }
}

fn enter_phase(
    mut commands: Commands,
    mut impacts: MessageReader<Impact>,
    monsters: Query<&Monster, (Without<Identity>, Without<Dead>)>,
) {
    for impact in impacts.read() {
        if let Effect::Become(kind) = impact.effect
            && monsters.get(impact.target).is_ok_and(|it| it.0 != kind)
        {
            commands.entity(impact.target).insert(ChangingInto {
                kind,
                is_a_phase: true,
            });
        }
    }
}

fn mutate(
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    mut rng: ResMut<PlayRng>,
    mut people: Query<&mut Character, Without<Dead>>,
) {
    for impact in impacts.read() {
        if let Effect::Mutate { chance } = impact.effect
            && let Ok(mut character) = people.get_mut(impact.target)
            && Chance::percent(chance).roll(&mut rng.0)
        {
            let has_room = |id, levels| {
                character
                    .mutations
                    .get(&id)
                    .is_none_or(|&level| i32::from(level) < levels)
            };
            let open = content
                .mutations
                .iter()
                .map(|(id, it)| (id, it.weight * i32::from(has_room(id, it.levels))));
            if let Some(mutation) = weighted(open, &mut rng.0) {
                *character.mutations.entry(mutation).or_default() += 1;
                events.write(EventKind::Mutated(mutation).of(impact.target));
            }
        }
    }
}
