//! The effect interpreter's first half: spreads an ability over its shape, and hands each creature
//! that it reaches an [`Impact`] for each effect. It also owns the few effects that are too small
//! for a plugin: light, probing and fetching.

use bevy::prelude::*;
use itertools::Itertools;

use crate::{
    content::{Ability, Content, Effect, Hindrance, Stat},
    engine::*,
    features::{
        awareness::components::Awareness, combat::melee::hit_chance, sight::components::Lamp,
    },
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    app.add_rule(
        Stage::Spread,
        When::holds(|used: Res<Messages<AbilityUsed>>| !used.is_empty()),
        spread,
    )
    .add_rule(
        Stage::Effects,
        on_effect!(Effect::Illuminate(_)),
        illuminate,
    )
    .add_rule(Stage::Effects, on_effect!(Effect::Probe), probe)
    .add_rule(Stage::Effects, on_effect!(Effect::Fetch), fetch);
}

/// Whether a creature standing on `from` can use an ability with this aim.
pub fn check_aim(
    ability: &Ability,
    from: Cell,
    aim: Option<Cell>,
    user: &Stats,
) -> Result<(), Refusal> {
    if ability.shape.range().is_some() {
        ensure(!user.is(Hindrance::Confused), Refusal::TooConfused)?;
        ensure(aim.is_some_and(|aim| aim != from), Refusal::NoTarget)?;
    }
    Ok(())
}

/// The chance that something comes apart on reaching a creature. Only a weave can.
pub fn chance_to_unweave(potency: Potency, target: &Stats) -> Chance {
    potency
        .weaver
        .map_or(Chance::NEVER, |_| Chance::percent(target[Stat::Unweaving]))
}

fn spread(
    mut commands: Commands,
    mut abilities_used: MessageReader<AbilityUsed>,
    mut impacts: MessageWriter<Impact>,
    mut cell_effects: MessageWriter<EffectOnCell>,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    map: Res<Map>,
    occupancy: Res<Occupancy>,
    mut rng: ResMut<PlayRng>,
    mut uids: ResMut<Uids>,
    creatures: Query<(&Position, &Stats, Option<&Awareness>)>,
    allies: Query<&Ally>,
) {
    for &AbilityUsed {
        user,
        ref ability,
        aim,
        potency,
        leaves,
    } in abilities_used.read()
    {
        let Ok((&Position(origin), ..)) = creatures.get(user) else {
            continue;
        };
        let footprint = Footprint::trace(
            ability.shape,
            origin,
            aim.unwrap_or(origin),
            |cell| map.is_solid(cell),
            |cell| occupancy.at(cell).is_some(),
        );
        events.write(EventKind::Unleashed(footprint.clone(), ability.look).of(user));

        for &effect in ability.effects.iter().filter(|effect| effect.is_on_cells()) {
            cell_effects.write(EffectOnCell {
                user,
                footprint: footprint.clone(),
                effect,
                potency,
            });
        }
        for target in footprint.area.iter().filter_map(|&cell| occupancy.at(cell)) {
            let is_resident = allies.get(target).is_ok_and(|ally| !ally.is_companion());
            let (Ok((at, defence, awareness)), false) = (creatures.get(target), is_resident) else {
                continue;
            };
            let unweaves = chance_to_unweave(potency, defence);
            if unweaves.is_possible() && unweaves.roll(&mut rng.0) {
                events.write(EventKind::Unwove.of(target));
                continue;
            }
            let asleep = awareness.is_some_and(|awareness| awareness.is_asleep());
            let hits = hit_chance(&content.rules, potency.accuracy, defence, asleep);
            if ability.can_miss() && !hits.roll(&mut rng.0) {
                events.write(EventKind::Evaded.of(target));
                continue;
            }
            let potency = potency.at(origin.distance_to(at.0));
            impacts.write_batch(Impact::each(
                &ability.effects,
                target,
                potency,
                Cause::Ability(user),
            ));
        }
        let lands = footprint.path.last().copied().unwrap_or(origin);
        if let Some(kind) = leaves
            && Chance::percent(content[kind].survives).roll(&mut rng.0)
            && map.is_ground(lands)
        {
            commands.spawn((uids.fresh(), Position(lands), Item::one(kind)));
        }
    }
}

fn illuminate(
    mut commands: Commands,
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    mut uids: ResMut<Uids>,
    positions: Query<&Position>,
    lamps: Query<(Entity, &Position), With<Lamp>>,
) {
    for impact in impacts.read() {
        if let Effect::Illuminate(light) = impact.effect
            && let Ok(&at) = positions.get(impact.target)
        {
            for (replaced, _) in lamps.iter().filter(|&(_, &other)| other == at) {
                commands.entity(replaced).try_despawn();
            }
            commands.spawn((uids.fresh(), at, Lamp(light)));
            events.write(EventKind::Illuminated.of(impact.target));
        }
    }
}

fn probe(
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    monsters: Query<(), With<Monster>>,
) {
    let probed = impacts
        .read()
        .filter(|impact| impact.effect == Effect::Probe && monsters.contains(impact.target));
    events.write_batch(probed.map(|impact| EventKind::WasProbed.of(impact.target)));
}

fn fetch(
    mut cell_effects: MessageReader<EffectOnCell>,
    mut events: MessageWriter<GameEvent>,
    mut items: Query<(&Uid, &Item, &mut Position)>,
) {
    for EffectOnCell {
        user, footprint, ..
    } in cell_effects
        .read()
        .filter(|on_cell| on_cell.effect == Effect::Fetch)
    {
        for (_, &item, mut at) in items
            .iter_mut()
            .sorted_by_key(|it| *it.0)
            .filter(|(.., at)| footprint.area.contains(&at.0))
        {
            at.0 = footprint.origin;
            events.write(EventKind::Fetched(item).of(*user));
        }
    }
}
