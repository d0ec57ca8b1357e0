//! Travelling: a gateway to the town or a floor already visited.

use bevy::prelude::*;

use super::components::{Gateway, Weaving};
use crate::{
    content::{Content, Effect, Hindrance},
    engine::*,
    features::{
        casting::spells::knows_weave,
        dungeon::floors::{Approach, travel},
        embrace::source::becomes_spent,
    },
};

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Check, on_action!(Action::Travel(..)), check)
        .add_rule(
            Stage::Travel,
            When::holds(not(awaits_player)),
            weave_gateway,
        );
}

/// The town, and every floor that has been left.
pub fn destinations(run: &Run, stored: &StoredFloors) -> Vec<FloorId> {
    let mut floors: Vec<_> = stored
        .0
        .keys()
        .copied()
        .chain([FloorId::Town])
        .filter(|&floor| floor != run.floor)
        .collect();
    floors.sort_by_key(|floor| floor.depth());
    floors.dedup();
    floors
}

fn check(
    mut acting: Acting,
    content: Res<Content>,
    run: Res<Run>,
    stored: Res<StoredFloors>,
    travellers: Query<(&Stats, &Stamina), With<Player>>,
) {
    if let Some((actor, Action::Travel(depth))) = acting.get()
        && let Ok((stats, stamina)) = travellers.get(actor)
    {
        acting.require(
            ensure(
                knows_weave(&content, stats, Effect::Travel),
                Refusal::UnknownSpell,
            )
            .and(ensure(!stats.is(Hindrance::Confused), Refusal::TooConfused))
            .and(ensure(!stats.is(Hindrance::Berserk), Refusal::Berserk))
            .and(ensure(run.floor.is_lasting(), Refusal::OtherWorld))
            .and(ensure(
                destinations(&run, &stored).contains(&FloorId::at_depth(depth)),
                Refusal::NoSuchPlace,
            ))
            .and(ensure(
                stamina.percent() >= content.rules.travelling.stamina,
                Refusal::TooTiredToTravel,
            )),
        );
    }
}

/// Counts the turns of weaving. Anything else that the weaver does, or a wound, starts them over.
fn weave_gateway(
    mut commands: Commands,
    mut events: MessageReader<GameEvent>,
    current: Res<CurrentAction>,
    content: Res<Content>,
    run: Res<Run>,
    player: Single<
        (Entity, &Position, &mut Stamina, Option<&Weaving>),
        (With<Player>, Without<Dead>),
    >,
) {
    let (rules, (player, &Position(here), mut stamina, weaving)) =
        (&content.rules.travelling, player.into_inner());
    let breaks_in = |event: &&GameEvent| match event.kind {
        EventKind::Hurt(wound) => event.subject == player && wound.amount > 0,
        EventKind::LostSource(_) => event.subject == player,
        _ => false,
    };
    let is_disturbed = events.read().filter(breaks_in).count() > 0;
    let CurrentAction::Act(Act {
        action: Some(Action::Travel(depth)),
        ..
    }) = *current
    else {
        if weaving.is_some() && (is_disturbed || current.was_spent_by(player)) {
            commands.entity(player).remove::<Weaving>();
            commands.write_message(EventKind::GatewayUnravelled.of(player));
        }
        return;
    };
    let to = FloorId::at_depth(depth);
    let turns = 1 + weaving
        .filter(|weaving| weaving.to == to)
        .map_or(0, |weaving| weaving.turns);
    if turns < rules.turns {
        commands.entity(player).insert(Weaving { to, turns });
        commands.write_message(EventKind::WoveGateway(rules.turns - turns).of(player));
        return;
    }
    stamina.shift(-rules.stamina * Stamina::POINT);
    if becomes_spent(&content.rules.source, &mut stamina) {
        commands.write_message(EventKind::BecameSpent.of(player));
    }
    let leads_to = (run.floor, here);
    commands.queue(move |world: &mut World| {
        world.write_message(EventKind::Travelled.of(player));
        let cell = travel(world, player, to, Approach::Gateway);
        world
            .entity_mut(player)
            .remove::<Weaving>()
            .insert(Gateway {
                stands: (to, cell),
                leads_to,
            });
    });
}
