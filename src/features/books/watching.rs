//! Learning a weave by watching it, which takes the same half of the Source.

use bevy::prelude::*;

use crate::{
    content::{Content, Hindrance},
    engine::{
        AddRule, Channeler, EventKind, GameEvent, Gathering, Library, Perceived, Position, Sight,
        Stage, Stats, on_event,
    },
    features::embrace::components::BurntOut,
};

pub fn plugin(app: &mut App) {
    app.add_rule(
        Stage::Aftermath,
        on_event!(EventKind::Cast(_) | EventKind::Gathered(Some(_))),
        watch,
    );
}

/// A weave counts once: as it is gathered, if it is, and otherwise as it is cast.
fn watch(
    mut commands: Commands,
    mut events: MessageReader<GameEvent>,
    content: Res<Content>,
    sight: Res<Sight>,
    player: Single<(Entity, &Channeler, &Stats, &mut Library), Without<BurntOut>>,
    weavers: Query<(&Channeler, &Position, &Perceived, Has<Gathering>)>,
) {
    let (player, own_half, stats, mut library) = player.into_inner();
    for event in events.read() {
        let Ok((half, at, perceived, is_gathering)) = weavers.get(event.subject) else {
            continue;
        };
        let spell = match event.kind {
            EventKind::Gathered(Some(spell)) => spell,
            EventKind::Cast(spell) if !is_gathering => spell,
            _ => continue,
        };
        let is_new = !stats.spells.contains(&spell) && !library.has_watched(spell, &content);
        if is_new
            && half.0 == own_half.0
            && perceived.now.is_full()
            && sight.clear.has(at.0)
            && !stats.is(Hindrance::Blind)
        {
            *library.watched.entry(spell).or_default() += 1;
            if library.has_watched(spell, &content) {
                commands.write_message(EventKind::LearntByWatching(spell).of(player));
            }
        }
    }
}
