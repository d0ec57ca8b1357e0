//! How its events and effects are told.

use bevy::prelude::*;

use crate::{
    content::{Content, Effect, Line, Sound, text},
    engine::{
        Equipment, EventKind, Item, Pack, Potency, Refusal,
        view::{
            AddReporter, AddView, Audience, EventNames, SoundAt, Telling, Witness, event_names,
        },
    },
    features::gods::worship,
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Watched, tell_of_anyone)
        .add_reporter(Audience::Player, tell_of_the_player)
        .add_reporter(Audience::Watched, pick_sound)
        .add_reporter(Audience::Anyone, tell_of_theft)
        .add_effect_wording(describe_effect);
}

fn tell_of_anyone(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::WasGiven(gift) => say(Line("Given")).thing(witness.item_name(Item::one(gift))),
        EventKind::GaveUp(kind) => say(Line("GivenUp")).thing(witness.item_name(Item::one(kind))),
        _ => return None,
    })
}

fn tell_of_the_player(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let content = &*witness.content;
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::Stepped => {
            let cell = witness.cell(subject);
            let stairs = witness
                .known
                .tile(cell)
                .filter(|&tile| {
                    content[tile].stairs.is_some()
                        || content[tile].portal.is_some()
                        || worship::god_of(content, tile).is_some()
                })
                .map(|tile| &content[tile]);
            let mut stacks = Pack::default();
            witness.known.items_at(cell).for_each(|it| stacks.add(it));
            let items = stacks.iter().map(|it| witness.item_name(it.1).into());
            let here: Vec<_> = stairs
                .map(|it| it.name.clone())
                .into_iter()
                .chain(items)
                .collect();
            (!here.is_empty()).then(|| say(Line("ItemHere")).thing(here.join(", ")))?
        }
        EventKind::PickedUp(item) => say(Line("PickedUp")).thing(witness.item_name(item)),
        EventKind::Dropped(item) => say(Line("Dropped")).thing(witness.item_name(item)),
        EventKind::LeftLying(item, Refusal::PackFull) => {
            say(Line("LeftForRoom")).thing(witness.item_name(item))
        }
        EventKind::LeftLying(item, _) => say(Line("LeftForClaim")).thing(witness.item_name(item)),
        EventKind::HadNoRoomFor(item) => say(Line("SetDown")).thing(witness.item_name(item)),
        EventKind::Equipped(kind) => {
            let mut worn = witness.own::<Equipment>()?.slots.values().copied();
            let item = worn.rfind(|it| it.kind == kind).unwrap_or(Item::one(kind));
            say(Line("Equipped")).thing(witness.item_name(item))
        }
        EventKind::Unequipped(kind) => {
            say(Line("Unequipped")).thing(witness.item_name(Item::one(kind)))
        }
        EventKind::CoveredLight => say(Line("LightCovered")),
        EventKind::UncoveredLight => say(Line("LightUncovered")),
        _ => return None,
    })
}

fn pick_sound(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<SoundAt> {
    let is_you = subject == *witness.player;
    let sound = match *kind {
        EventKind::PickedUp(_) | EventKind::Dropped(_) | EventKind::Equipped(_) if is_you => {
            Sound::PickUp
        }
        _ => return None,
    };
    Some(SoundAt(sound, witness.cell(subject)))
}

fn tell_of_theft(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let EventKind::Stole(item) = *kind else {
        return None;
    };
    Some(Telling::new(Line("Steals"), subject).thing(witness.item_name(item)))
}

fn describe_effect(content: &Content, effect: Effect, _: Potency) -> Option<String> {
    matches!(effect, Effect::Steal).then(|| text!(content, "items.steals").into())
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::Equipped(_) => "item.equipped",
    }
    monster {}
};
