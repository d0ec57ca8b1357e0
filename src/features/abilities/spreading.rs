//! The effect interpreter's first half: spreads an ability over its shape, and hands each creature
//! that it reaches an [`Impact`] for each effect. It also owns the few effects that are too small
//! for a plugin: light, probing and fetching.

use std::borrow::Cow;

use bevy::{ecs::system::SystemParam, prelude::*};
use itertools::Itertools;

use crate::{
    content::{Ability, Content, Effect, Hindrance, Shape, Stat},
    engine::*,
    features::{
        awareness::components::Awareness,
        combat::melee::{hit_chance, weapon_accuracy, weapon_impacts},
        sight::components::Lamp,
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

#[derive(SystemParam)]
struct Spreader<'w, 's> {
    impacts: MessageWriter<'w, Impact>,
    cell_effects: MessageWriter<'w, EffectOnCell>,
    events: MessageWriter<'w, GameEvent>,
    content: Res<'w, Content>,
    map: Res<'w, Map>,
    occupancy: Res<'w, Occupancy>,
    rng: ResMut<'w, PlayRng>,
    creatures: Query<
        'w,
        's,
        (
            &'static Position,
            &'static Stats,
            Option<&'static Awareness>,
            Option<&'static Ally>,
        ),
    >,
}

impl Spreader<'_, '_> {
    fn trace(&self, shape: Shape, origin: Cell, aim: Cell) -> Footprint {
        Footprint::trace(
            shape,
            origin,
            aim,
            |cell| self.map.is_solid(cell),
            |cell| self.occupancy.at(cell).is_some(),
        )
    }

    fn reach_cells(&mut self, used: &AbilityUsed, effects: &[Effect], footprint: &Footprint) {
        // Damage reaches the ground too, which may answer its element.
        for &effect in effects
            .iter()
            .filter(|it| it.is_on_cells() || it.element().is_some_and(|it| !it.is_physical()))
        {
            self.cell_effects.write(EffectOnCell {
                user: used.user,
                footprint: footprint.clone(),
                effect,
                potency: used.potency,
            });
        }
    }

    fn reach_creatures(&mut self, used: &AbilityUsed, ability: &Ability, footprint: &Footprint) {
        // Only monsters have a state of mind, so whoever lacks one is the player.
        let is_of_the_party =
            |mind: Option<&Awareness>, ally: Option<&Ally>| mind.is_none() || ally.is_some();
        let user = used
            .user
            .creature()
            .and_then(|it| Some((it, self.creatures.get(it).ok()?)));
        let side = user.is_some_and(|(_, it)| is_of_the_party(it.2, it.3));
        let weapon = ability.uses.zip(user.map(|(entity, it)| (entity, it.1)));
        let accuracy = weapon.map_or(used.potency.accuracy, |(it, user)| {
            weapon_accuracy(it, user.1)
        });
        for target in footprint
            .area
            .iter()
            .filter_map(|&cell| self.occupancy.at(cell))
        {
            let Ok((at, defence, awareness, ally)) = self.creatures.get(target) else {
                continue;
            };
            if ally.is_some_and(|it| !it.is_companion()) && used.user != target.into() {
                continue;
            }
            if !ability
                .affects
                .includes(side == is_of_the_party(awareness, ally))
            {
                continue;
            }
            let unweaves = chance_to_unweave(used.potency, defence);
            if unweaves.is_possible() && unweaves.roll(&mut self.rng.0) {
                self.events.write(EventKind::Unwove.of(target));
                continue;
            }
            let asleep = awareness.is_some_and(|awareness| awareness.is_asleep());
            let hits = hit_chance(&self.content.rules, accuracy, defence, asleep);
            if ability.can_miss() && !hits.roll(&mut self.rng.0) {
                self.events.write(EventKind::Evaded.of(target));
                continue;
            }
            if let Some((weapon, user)) = weapon {
                self.impacts.write_batch(weapon_impacts(
                    &self.content.rules,
                    weapon,
                    user,
                    target,
                    asleep,
                ));
            }
            let potency = used.potency.at(footprint.origin.distance_to(at.0));
            let impacts = Impact::each(&ability.effects, target, potency, used.user.cause());
            self.impacts.write_batch(impacts.map(|it| Impact {
                origin: Some(footprint.origin),
                ..it
            }));
        }
    }

    /// What an ability does to its user needs no roll, and nothing unweaves it.
    fn turn_on_user(&mut self, used: &AbilityUsed, effects: &[Effect], origin: Cell) {
        self.reach_cells(used, effects, &self.trace(Shape::Caster, origin, origin));
        if let Some(user) = used.user.creature() {
            let potency = Potency {
                bonus: 0,
                ..used.potency
            };
            self.impacts
                .write_batch(Impact::each(effects, user, potency, used.user.cause()));
        }
    }
}

fn spread(
    mut commands: Commands,
    mut abilities_used: MessageReader<AbilityUsed>,
    mut spreader: Spreader,
    mut uids: ResMut<Uids>,
    player: Single<Entity, With<Player>>,
    users: Query<(&Position, &Stats, &Health, Option<&Stamina>)>,
) {
    for used in abilities_used.read() {
        let (origin, ability) = match used.user {
            AbilityUser::Remains(_, cell)
            | AbilityUser::Ward(_, cell)
            | AbilityUser::Ground(_, cell) => (cell, Cow::Borrowed(&used.ability)),
            AbilityUser::Creature(user) => {
                let Ok((at, stats, &health, stamina)) = users.get(user) else {
                    continue;
                };
                (at.0, scaled(&used.ability, stats, health, stamina.copied()))
            }
        };
        let mut footprint = spreader.trace(ability.shape, origin, used.aim.unwrap_or(origin));
        if let Some(cells) = &used.only_on {
            footprint.area.retain(|it| cells.contains(it));
        }
        spreader.events.write(match used.user {
            AbilityUser::Creature(user) => {
                EventKind::Unleashed(footprint.clone(), ability.look).of(user)
            }
            _ => EventKind::Erupted(footprint.clone(), ability.look).of(*player),
        });
        spreader.reach_cells(used, &ability.effects, &footprint);
        spreader.reach_creatures(used, &ability, &footprint);
        spreader.turn_on_user(used, &ability.on_user, origin);

        let lands = footprint.path.last().copied().unwrap_or(origin);
        if let Some(kind) = used.leaves
            && Chance::percent(spreader.content[kind].survives).roll(&mut spreader.rng.0)
            && spreader.map.holds_items(lands)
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
        let Some(user) = user.creature() else {
            continue;
        };
        for (_, &item, mut at) in items
            .iter_mut()
            .sorted_by_key(|it| *it.0)
            .filter(|(.., at)| footprint.area.contains(&at.0))
        {
            at.0 = footprint.origin;
            events.write(EventKind::Fetched(item).of(user));
        }
    }
}
