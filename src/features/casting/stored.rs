//! A spell woven ahead of need, and loosed for nothing in no time.

use bevy::prelude::*;

use super::spells;
use crate::{
    content::{Content, Effect},
    engine::*,
    features::abilities::spreading::check_aim,
};

pub fn add_rules(app: &mut App) {
    app.add_rule(Stage::Check, on_action!(Action::Loose(..)), check)
        .add_rule(
            Stage::Perform,
            on_action!(Action::Loose(..)),
            loose_stored_spell,
        )
        .add_rule(Stage::Effects, on_effect!(Effect::Store(_)), store_spell);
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

fn loose_stored_spell(
    mut acting: Acting,
    mut abilities_used: MessageWriter<AbilityUsed>,
    content: Res<Content>,
    mut casters: Query<(&Stats, &mut Library)>,
) {
    if let Some((user, Action::Loose(aim))) = acting.get()
        && let Ok((stats, mut library)) = casters.get_mut(user)
        && let Some(spell) = library.stored.take()
    {
        acting.report(EventKind::Recited(spell));
        let potency = spells::potency(&content.rules.casting, &content[spell], stats);
        abilities_used.write(AbilityUsed {
            user: user.into(),
            ability: content[spell].ability.clone(),
            aim: Some(aim),
            potency,
            leaves: None,
            only_on: None,
        });
    }
}

fn store_spell(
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
