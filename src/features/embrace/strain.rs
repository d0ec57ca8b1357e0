//! What drawing deep risks, and the relief that a new floor brings from that and from weariness.

use bevy::prelude::*;
use itertools::Itertools;

use super::{
    components::{BurntOut, Strain},
    odds::strain_risk,
};
use crate::{
    content::{Content, Stat},
    engine::{
        Acting, AddRule, Ally, Arrival, Cause, EmbraceOutcome, EventKind, GameEvent, Holding,
        Impact, PlayRng, Player, Potency, Stage, Stamina, Stats, Uid, on_event,
    },
};

pub fn add_rules(app: &mut App) {
    app.add_rule(
        Stage::Consequences,
        on_event!(EventKind::Arrived(Arrival::Discovery)),
        ease_on_a_new_floor,
    );
}

pub fn narrow_capacity(content: &Content, strain: &Strain, stats: &mut Stats) {
    let lost = content.rules.drawing.capacity_per_strain * i32::from(strain.0);
    stats[Stat::Capacity] = (stats[Stat::Capacity] * (100 - lost) / 100).max(1);
}

/// It does not cut the action short: even the weave that burns its maker out goes off.
pub fn risk_strain(
    mut commands: Commands,
    mut acting: Acting,
    mut impacts: MessageWriter<Impact>,
    content: Res<Content>,
    mut rng: ResMut<PlayRng>,
    holders: Query<(&Stats, &Stamina, Option<&Strain>), With<Holding>>,
) {
    let rules = &content.rules.drawing;
    let Some((caster, (_, _, style))) = acting.casting().filter(|(_, it)| it.2.is_deep()) else {
        return;
    };
    let Ok((stats, &stamina, strain)) = holders.get(caster) else {
        return;
    };
    acting.report(EventKind::DrewDeep(style));
    if !strain_risk(rules, style, stamina, stats).roll(&mut rng.0) {
        return;
    }
    let strains = (strain.map_or(0, |it| it.0) + 1).min(Strain::BURNS_OUT);
    commands.entity(caster).insert(Strain(strains));
    acting.report(EventKind::WasStrained(strains));
    impacts.write_batch(Impact::each(
        &rules.backlash,
        caster,
        Potency::PLAIN,
        Cause::Ability(caster),
    ));
    if strains == Strain::BURNS_OUT {
        commands.entity(caster).remove::<Holding>().insert(BurntOut);
        acting.report(EventKind::Embraced(EmbraceOutcome::Burnout));
    }
}

/// For the player and whoever came with them. Only the cure of burnout helps one who is burnt out.
fn ease_on_a_new_floor(
    mut events: MessageWriter<GameEvent>,
    mut party: Query<
        (
            Entity,
            &Uid,
            &mut Stamina,
            Option<&mut Strain>,
            Has<BurntOut>,
        ),
        Or<(With<Player>, With<Ally>)>,
    >,
) {
    for (creature, _, mut stamina, strain, is_burnt_out) in
        party.iter_mut().sorted_by_key(|it| *it.1)
    {
        if stamina.lift_ceiling() {
            events.write(EventKind::WasRested.of(creature));
        }
        if let Some(mut strain) = strain.filter(|it| it.0 > 0 && !is_burnt_out) {
            strain.0 -= 1;
            events.write(EventKind::StrainEased.of(creature));
        }
    }
}
