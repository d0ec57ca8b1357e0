//! Sending monsters to look in the wrong place.

use bevy::prelude::*;
use itertools::Itertools;

use crate::{
    content::{Content, Effect, Trait},
    engine::*,
    features::awareness::components::{Awareness, Dormant},
};

pub fn plugin(app: &mut App) {
    app.add_rule(
        Stage::Effects,
        on_effect!(Effect::Distract { .. } | Effect::LoseHunters),
        mislead,
    );
}

fn mislead(
    mut cell_effects: MessageReader<EffectOnCell>,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    player: Single<(Entity, &Position), With<Player>>,
    mut monsters: Query<
        (Entity, &Uid, &Position, &Stats, &mut Awareness),
        (Without<Ally>, Without<Dormant>, Without<Dead>),
    >,
) {
    let ((player, &Position(here)), patience) = (*player, content.rules.awareness.patience);
    for EffectOnCell {
        effect, footprint, ..
    } in cell_effects.read().filter(|it| it.user == player.into())
    {
        let lands = footprint.path.last().copied().unwrap_or(footprint.origin);
        for (monster, _, &Position(at), stats, mut mind) in
            monsters.iter_mut().sorted_by_key(|it| *it.1)
        {
            let is_free_to_look = matches!(
                *mind,
                Awareness::Unaware
                    | Awareness::Searching { .. }
                    | Awareness::Hunting { cold_for: 1.., .. }
            );
            let (near, event) = match (*effect, *mind) {
                _ if stats.has(Trait::Inert) => continue,
                (Effect::Distract { radius }, _)
                    if is_free_to_look && at.is_within(radius, lands) =>
                {
                    (lands, EventKind::WasDistracted)
                }
                (Effect::LoseHunters, Awareness::Hunting { .. }) if at.steps_to(here) > 1 => {
                    (at, EventKind::LostTrail)
                }
                _ => continue,
            };
            *mind = Awareness::Searching { near, patience };
            events.write(event.of(monster));
        }
    }
}
