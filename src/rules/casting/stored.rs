//! A spell woven ahead of need, and loosed for nothing in no time.

use bevy::prelude::*;

use super::potency;
use crate::{
    content::{Content, Effect},
    model::*,
    rules::abilities::check_aim,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Turn,
        (
            check.in_set(Step::Check),
            loose.in_set(Step::Perform),
            store.in_set(Step::Store),
        ),
    );
}

fn check(mut acting: Acting, content: Res<Content>, casters: Query<(&Position, &Stats, &Library)>) {
    if let Some((actor, Action::Loose(aim))) = acting.get()
        && let Ok((at, stats, library)) = casters.get(actor)
    {
        let stored = library.stored.ok_or(Refusal::NothingStored);
        acting.require(
            stored.and_then(|spell| check_aim(&content[spell].ability, at.0, Some(aim), stats)),
        );
    }
}

fn loose(
    mut acting: Acting,
    mut unleashed: MessageWriter<Unleash>,
    content: Res<Content>,
    mut casters: Query<(&Stats, &mut Library)>,
) {
    if let Some((user, Action::Loose(aim))) = acting.get()
        && let Ok((stats, mut library)) = casters.get_mut(user)
        && let Some(spell) = library.stored.take()
    {
        acting.report(EventKind::Recited(spell));
        let potency = potency(&content.rules.casting, &content[spell], stats);
        unleashed.write(Unleash {
            user,
            ability: content[spell].ability.clone(),
            aim: Some(aim),
            potency,
            leaves: None,
        });
    }
}

fn store(
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    mut libraries: Query<&mut Library>,
) {
    for impact in impacts.read() {
        if let (Effect::Store(spell), Ok(mut library)) =
            (impact.effect, libraries.get_mut(impact.target))
        {
            library.stored = Some(spell);
            events.write(EventKind::Stored(spell).of(impact.target));
        }
    }
}
