//! Laying wards, springing them, and their fraying.

use bevy::prelude::*;
use itertools::Itertools;

use crate::{
    content::{Ability, CastStyle, Content, Sex, SpellDef},
    engine::{
        AbilityUsed, AbilityUser, Acting, Action, AddRule, Ally, Clock, EventKind, Footprint,
        GameEvent, Holding, KnownMap, Map, Monster, Occupancy, Player, Position, Potency, Refusal,
        SaveComponent, Sight, Stage, Stats, Uid, Uids, Ward, When, ensure, on_action, on_event,
        ranges,
    },
    features::casting::{failure, spells},
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    let any_wards = || When::always().while_any::<Ward>();
    app.save_checked_component::<Ward>("ward", |it| {
        ranges::within("a hazard's power", ranges::POWER, [it.power])
    })
    .add_rule(
        Stage::Check,
        on_action!(Action::CastAs(_, _, CastStyle::Ward)),
        check,
    )
    .add_rule(Stage::Upkeep, on_event!(EventKind::LaidWard(..)), lay)
    .add_rule(Stage::Upkeep, any_wards(), spring_or_fray)
    .add_rule(Stage::Perceive, any_wards(), remember_foes_wards);
}

/// Only a spell that takes an aim can be tied off, and not one whose price falls on its user.
pub fn check_spell(spell: &SpellDef) -> Result<(), Refusal> {
    ensure(
        spell.ability.shape.range().is_some() && spell.ability.on_user.is_empty(),
        Refusal::CannotWard,
    )
}

/// Whether one who stands on `from` can reach this cell to lay a ward, and it is open ground.
pub fn is_in_reach(map: &Map, ward: &Ability, from: Cell, cell: Cell) -> bool {
    map.is_ground(cell)
        && Footprint::trace(ward.shape, from, cell, |it| map.is_solid(it), |_| false)
            .area
            .contains(&cell)
}

fn check(mut acting: Acting, content: Res<Content>, map: Res<Map>, casters: Query<&Position>) {
    if let Some((caster, (spell, aim, style))) = acting.casting()
        && let Ok(at) = casters.get(caster)
    {
        let is_fit = |cell| is_in_reach(&map, content.weave(spell, style), at.0, cell);
        acting.require(
            check_spell(&content[spell])
                .and(ensure(aim.is_some_and(is_fit), Refusal::NoPlaceForWard)),
        );
    }
}

/// It takes the place of any ward on its cell, and of its weaver's oldest if they have too many.
fn lay(
    mut commands: Commands,
    mut events: MessageReader<GameEvent>,
    content: Res<Content>,
    clock: Res<Clock>,
    mut uids: ResMut<Uids>,
    occupancy: Res<Occupancy>,
    weavers: Query<(&Uid, &Stats, Option<&Monster>, Has<Ally>)>,
    wards: Query<(Entity, &Uid, &Position, &Ward)>,
) {
    let rules = &content.rules.wards;
    for event in events.read() {
        let (&EventKind::LaidWard(spell, cell), Ok((&weaver, stats, monster, is_ally))) =
            (&event.kind, weavers.get(event.subject))
        else {
            continue;
        };
        let (under, elsewhere): (Vec<_>, Vec<_>) = wards.iter().partition(|it| it.2.0 == cell);
        let oldest = elsewhere
            .into_iter()
            .filter(|it| it.3.weaver == weaver)
            .sorted_by_key(|it| *it.1)
            .rev()
            .skip(rules.most as usize - 1);
        under
            .into_iter()
            .chain(oldest)
            .for_each(|it| commands.entity(it.0).despawn());
        commands.spawn((
            uids.fresh(),
            Position(cell),
            Ward {
                spell,
                power: failure::power(&content[spell], stats),
                weaver,
                half: stats.sex.unwrap_or(Sex::Female),
                foe: monster.filter(|_| !is_ally).map(|it| it.0),
                until: clock.round + rules.frays_after as u64,
                laid_under: occupancy
                    .at(cell)
                    .and_then(|it| weavers.get(it).ok())
                    .map(|it| *it.0),
            },
        ));
    }
}

pub fn potency(content: &Content, ward: Ward) -> Potency {
    Potency {
        weaver: Some(ward.half),
        ..spells::potency_at(&content.rules.casting, &content[ward.spell], ward.power)
    }
}

/// A ward knows its own weaver, and nobody else.
fn spring_or_fray(
    mut commands: Commands,
    mut abilities_used: MessageWriter<AbilityUsed>,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    clock: Res<Clock>,
    occupancy: Res<Occupancy>,
    mut wards: Query<(Entity, &Uid, &Position, &mut Ward)>,
    creatures: Query<(Entity, &Uid), With<Stats>>,
) {
    for (entity, _, &Position(cell), mut ward) in wards.iter_mut().sorted_by_key(|it| *it.1) {
        let occupant = occupancy.at(cell).and_then(|it| creatures.get(it).ok());
        ward.laid_under = ward
            .laid_under
            .filter(|uid| occupant.is_some_and(|it| it.1 == uid));
        let ward = *ward;
        let victim = occupant
            .filter(|it| *it.1 != ward.weaver && ward.laid_under.is_none())
            .map(|it| it.0);
        if victim.is_none() && clock.round < ward.until {
            continue;
        }
        commands.entity(entity).despawn();
        let Some(victim) = victim.filter(|_| clock.round <= ward.until) else {
            continue;
        };
        let weaver = creatures
            .iter()
            .find(|it| *it.1 == ward.weaver)
            .map(|it| AbilityUser::Ward(it.0, cell));
        if let Some(user) = weaver.or(ward.foe.map(|kind| AbilityUser::Remains(kind, cell))) {
            events.write(EventKind::SprangWard(ward.spell).of(victim));
            abilities_used.write(AbilityUsed {
                user,
                ability: content[ward.spell].ability.sprung(),
                aim: None,
                potency: potency(&content, ward),
                leaves: None,
                only_on: None,
            });
        }
    }
}

/// Walks go round them, as they do round harmful clouds.
fn remember_foes_wards(
    sight: Res<Sight>,
    mut known: ResMut<KnownMap>,
    _holder: Single<(), (With<Player>, With<Holding>)>,
    wards: Query<(&Position, &Ward)>,
) {
    known.clouds.extend(
        wards
            .iter()
            .filter(|(at, ward)| ward.foe.is_some() && sight.seen.has(at.0))
            .map(|it| it.0.0),
    );
    known.clouds.sort_unstable();
}
