//! Finding out what a piece is. Wearing it tells at once, but one with a drawback then clings for a while.

use bevy::prelude::*;
use itertools::Itertools;

use super::components::Clinging;
use crate::{
    content::{Content, Effect},
    engine::*,
};

pub fn plugin(app: &mut App) {
    app.add_rule(
        Stage::Check,
        on_action!(Action::Equip(_) | Action::Unequip(_)),
        check,
    )
    .add_rule(
        Stage::Effects,
        on_event!(EventKind::Equipped(_)),
        forget_what_clung,
    )
    .add_rule(Stage::Effects, on_event!(EventKind::Equipped(_)), try_on)
    .add_rule(Stage::Effects, on_effect!(Effect::Appraise), appraise);
}

fn check(
    mut acting: Acting,
    content: Res<Content>,
    clock: Res<Clock>,
    wearers: Query<(&Pack, &Equipment, &Clinging)>,
) {
    if let Some((actor, action)) = acting.get()
        && let Ok((pack, equipment, clinging)) = wearers.get(actor)
    {
        let slot = match action {
            Action::Equip(index) => pack.get(index).and_then(|it| content[it.kind].slot),
            Action::Unequip(slot) => Some(slot),
            _ => None,
        };
        acting.require(ensure(
            slot.is_none_or(|it| clinging.turns_left(it, equipment, &clock) == 0),
            Refusal::ItemClings,
        ));
    }
}

/// A piece can be handed over while it clings, and the next in its place must not cling for it.
fn forget_what_clung(
    mut events: MessageReader<GameEvent>,
    content: Res<Content>,
    mut clinging: Single<&mut Clinging>,
) {
    for event in events.read() {
        if let EventKind::Equipped(kind) = event.kind
            && let Some(slot) = content[kind].slot
        {
            clinging.0.remove(&slot);
        }
    }
}

fn try_on(
    mut commands: Commands,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    clock: Res<Clock>,
    player: Single<(Entity, &mut Equipment), With<Player>>,
) {
    let (player, mut equipment) = player.into_inner();
    for (&slot, item) in equipment.slots.iter_mut().filter(|it| it.1.make.hidden) {
        item.make.hidden = false;
        events.write(EventKind::Appraised(*item).of(player));
        if item.make.properties().any(|it| content[it].drawback) {
            let until = clock.round + content.rules.gear.clings_for as u64;
            commands
                .entity(player)
                .entry::<Clinging>()
                .or_default()
                .and_modify(move |mut it| _ = it.0.insert(slot, until));
            events.write(EventKind::WasClungTo(*item).of(player));
        }
    }
}

/// Shows the make of everything in a pack, and returns the events that tell of it.
pub fn reveal_all(pack: &mut Pack, owner: Entity) -> Vec<GameEvent> {
    let places = pack.iter().map(|it| it.0).collect_vec();
    places
        .into_iter()
        .filter_map(|it| pack.reveal(it))
        .map(|it| EventKind::Appraised(it).of(owner))
        .collect()
}

fn appraise(
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    mut packs: Query<&mut Pack, With<Player>>,
) {
    for impact in impacts.read().filter(|it| it.effect == Effect::Appraise) {
        if let Ok(mut pack) = packs.get_mut(impact.target) {
            events.write_batch(reveal_all(&mut pack, impact.target));
        }
    }
}
