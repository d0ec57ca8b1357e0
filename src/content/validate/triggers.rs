//! A trigger must be able to go off, and an effect must leave a game that can be played.

use std::collections::BTreeSet;

use super::checklist::{About, Checklist};
use crate::{
    content::{Carrier, Content, Effect, Shape, Trait, Trigger, TriggerId, TriggerOccasion},
    notation::fault::suggestion,
};

pub fn check(content: &Content, list: &mut Checklist) {
    let fired = content.triggers().map(|(_, it)| &it.ability);
    let abilities: Vec<_> = content.abilities().chain(fired).collect();
    let effects = abilities.iter().flat_map(|it| it.all_effects());
    let sent: BTreeSet<_> = effects
        .filter_map(|effect| match effect {
            Effect::Signal(name) => Some(name.0),
            _ => None,
        })
        .collect();
    for (TriggerId(carrier, place), trigger) in content.triggers() {
        let (file, id) = carrier.place();
        list.file(file);
        list.entry(id);
        if let Some(cause) = flaw(content, carrier, trigger, &sent) {
            list.refuse(
                About {
                    fields: &["triggers"],
                    item: Some(place.into()),
                },
                cause,
            );
        }
    }
}

fn flaw(
    content: &Content,
    carrier: Carrier,
    trigger: &Trigger,
    sent: &BTreeSet<&str>,
) -> Option<String> {
    Some(match (carrier, trigger.on) {
        (Carrier::Terrain(_), occasion) if !occasion.suits_terrain() => {
            "terrain has only the occasions IsSteppedOn, Used, Touched, Hears and Every".into()
        }
        (Carrier::Terrain(tile), TriggerOccasion::IsSteppedOn) if content[tile].solid => {
            "nothing steps on what is solid".into()
        }
        (Carrier::Terrain(tile), TriggerOccasion::Used(_))
            if !content[tile].solid || content[tile].opens_to.is_some() =>
        {
            "what is `Used` is walked into, so it must be solid and no door".into()
        }
        (Carrier::Item(item), _) if content[item].slot.is_none() => {
            "an item's triggers work while it is equipped, so it needs a slot".into()
        }
        (_, occasion) if !matches!(carrier, Carrier::Terrain(_)) && !occasion.suits_creatures() => {
            "only terrain has the occasions IsSteppedOn and Used".into()
        }
        (_, TriggerOccasion::Hears(name)) if !sent.contains(name.0) => {
            format!(
                "nothing sends the signal {:?}{}",
                name.0,
                suggestion(name.0, sent.iter().copied())
            )
        }
        (Carrier::Monster(_), TriggerOccasion::Waits | TriggerOccasion::CompanionIsHurt) => {
            "only the player has the occasions Waits and CompanionIsHurt".into()
        }
        _ if trigger.ability.all_effects().next().is_none() && trigger.ability.uses.is_none() => {
            "it needs at least one effect".into()
        }
        _ => {
            return trigger
                .ability
                .all_effects()
                .find_map(|&it| flaw_of_effect(content, trigger, it));
        }
    })
}

fn flaw_of_effect(content: &Content, trigger: &Trigger, effect: Effect) -> Option<String> {
    match effect {
        Effect::Spawn { kind, .. } if content[kind].is(Trait::Unique) => {
            Some(format!("the unique {kind:?} cannot be spawned: use Become"))
        }
        Effect::Become(_)
            if trigger.on == TriggerOccasion::Dies && trigger.ability.shape == Shape::Caster =>
        {
            Some("the dead become nothing: use FallsBelow, or Spawn".into())
        }
        _ => None,
    }
}
