//! How triggers, speech and the working of mechanisms are told.

use bevy::prelude::*;

use crate::{
    content::{
        Carrier, Condition, Content, Effect, Line, Sound, Trigger, TriggerId, TriggerOccasion,
        Words, say, text,
    },
    engine::{
        AbilityUser, Action, EventKind, Footprint, Item, Potency, Stats, aim_of, is_unwelcome,
        view::{
            AddReporter, AddView, Audience, EventNames, Foe, Knowledge, SoundAt, Telling, Witness,
            all_of, describe_requirement, event_names, names, subjects, true_name,
        },
    },
    features::terrain::{changes::MECHANISM_HEARD, view::foresee_on_known_floor},
    grid::{Cell, Direction},
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Anyone, tell_of_triggers)
        .add_reporter(Audience::Player, sound_mechanisms)
        .add_effect_wording(describe_effect)
        .add_warning(blast_warning);
}

/// Each thing that can be done to a neighbouring cell, with the triggers that it would set off.
pub fn uses_at<'a>(
    knowledge: &'a Knowledge,
    way: Direction,
) -> Vec<(Action, Words, Vec<(TriggerId, &'a Trigger)>)> {
    let content = &*knowledge.content;
    let Some(tile) = knowledge.floor.map.tile(knowledge.here() + way) else {
        return Vec::new();
    };
    let with_triggers = |(deed, place)| {
        let triggers = content
            .triggers_of(Carrier::Terrain(tile))
            .filter(|it| it.1.on == TriggerOccasion::Used(deed));
        (Action::Operate(way, place), deed, triggers.collect())
    };
    content[tile]
        .uses()
        .zip(0..=u8::MAX)
        .map(with_triggers)
        .collect()
}

/// Where the trigger of a neighbouring cell would go, as far as the character can tell.
pub fn footprint_of_use(knowledge: &Knowledge, way: Direction, trigger: &Trigger) -> Footprint {
    let (here, contacts) = (knowledge.here(), knowledge.creatures.everyone());
    let is_solid = |cell| knowledge.floor.terrain(cell).is_none_or(|it| it.solid);
    let is_occupied = |cell| cell == here || contacts.iter().any(|it| it.cell == cell);
    Footprint::trace(
        trigger.ability.shape,
        here + way,
        aim_of(trigger, here + way, here),
        is_solid,
        is_occupied,
    )
}

fn blast_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let (content, Action::Operate(way, _) | Action::Move(way)) = (&*knowledge.content, action)
    else {
        return None;
    };
    let is_meant = |it: Action| it == action || action == Action::Move(way);
    let (.., triggers) = uses_at(knowledge, way)
        .into_iter()
        .find(|it| is_meant(it.0))?;
    let catches = |cell, victim: &Stats| {
        triggers.iter().any(|(_, trigger)| {
            let (ability, footprint) =
                (&trigger.ability, footprint_of_use(knowledge, way, trigger));
            // A key is meant to be used up.
            let harms =
                |&it: &Effect| !matches!(it, Effect::Take(_)) && is_unwelcome(content, it, victim);
            (footprint.area.contains(&cell) && ability.effects.iter().any(harms))
                || foresee_on_known_floor(knowledge, ability, &footprint, 0)
                    .harms(content, cell, victim)
        })
    };
    let companions = knowledge
        .creatures
        .companions()
        .into_iter()
        .filter(|&it| catches(it.cell, &knowledge.believed(it)));
    let you = catches(knowledge.here(), knowledge.me.stats)
        .then(|| text!(content, "triggers.you").into());
    Some(say!(
        content,
        "triggers.will_be_caught",
        who = subjects(content, companions.map(Foe::name).chain(you))?
    ))
}

fn is_heard(witness: &Witness, cell: Cell) -> bool {
    witness.known.tile(cell).is_some() && cell.is_within(MECHANISM_HEARD, witness.sight.origin)
}

fn tell_of_triggers(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let content = &*witness.content;
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::Said(words, user) => {
            let name = match user {
                AbilityUser::Creature(speaker) if witness.watches(speaker) => None,
                AbilityUser::Creature(speaker) if witness.senses(speaker) => {
                    Some(text!(content, "triggers.something_unseen").into())
                }
                AbilityUser::Remains(kind, cell) if witness.sight.seen.has(cell) => {
                    Some(names::definite(content, &content[kind], None))
                }
                AbilityUser::Ground(tile, cell) if is_heard(witness, cell) => {
                    Some(content.language().the(&content[tile].name))
                }
                _ => return None,
            };
            Telling::said(words, subject, name)
        }
        // Gear and statuses that have no words of their own must still own up to what they do.
        EventKind::Triggered(id, _) if witness.watches(subject) => {
            let ability = &content.trigger(id)?.ability;
            let speaks = ability.all_effects().any(|it| matches!(it, Effect::Say(_)));
            match id.0 {
                Carrier::Item(kind) if !speaks => {
                    say(Line("ItemTriggers")).thing(witness.item_name(Item::one(kind)))
                }
                Carrier::Property(property) if !speaks => say(Line("PropertyTriggers"))
                    .thing(&content[property].name)
                    .verb(&content[property].description),
                Carrier::Knack(knack) if !speaks => {
                    say(Line("KnackTriggers")).thing(&content[knack].name)
                }
                // Its end, or its blow, has a line of its own.
                Carrier::Status(status)
                    if ability.effects == [Effect::Cure(status)] || ability.uses.is_some() =>
                {
                    return None;
                }
                Carrier::Status(status) if !speaks => {
                    say(Line("StatusTriggers")).thing(&content[status].name)
                }
                _ => return None,
            }
        }
        EventKind::Operated(deed, tile) => say(Line("Operates"))
            .verb(deed.0)
            .thing(content.language().the(&content[tile].name)),
        EventKind::CouldNotOperate(id) => {
            let needs = content
                .trigger(id)?
                .when
                .iter()
                // Whoever uses terrain is its target.
                .map(|it| match it {
                    Condition::Target(own) => describe_requirement(content, own),
                    _ => describe_requirement(content, it),
                });
            match all_of(content, needs) {
                Some(needs) => say(Line("CannotOperate")).thing(needs),
                None => say(Line("NotReady")),
            }
        }
        EventKind::UsedUp(kind) if subject == *witness.player => {
            say(Line("UsedUp")).thing(witness.item_name(Item::one(kind)))
        }
        _ => return None,
    })
}

fn sound_mechanisms(witness: &Witness, _: Entity, kind: &EventKind) -> Option<SoundAt> {
    let EventKind::Triggered(TriggerId(Carrier::Terrain(tile), _), cell) = *kind else {
        return None;
    };
    (witness.content[tile].is_mechanism() && is_heard(witness, cell))
        .then_some(SoundAt(Sound::Mechanism, cell))
}

fn describe_effect(content: &Content, effect: Effect, _: Potency) -> Option<String> {
    Some(match effect {
        Effect::Signal(_) => text!(content, "triggers.operates_something_nearby").into(),
        Effect::Say(_) => text!(content, "triggers.few_words").into(),
        Effect::Note(_) => text!(content, "triggers.is_remembered").into(),
        Effect::Give(kind) => say!(
            content,
            "triggers.gives_item",
            item = true_name(content, kind)
        ),
        Effect::Take(kind) => say!(content, "triggers.uses_up", item = true_name(content, kind)),
        _ => return None,
    })
}

pub const EVENT_NAMES: EventNames = event_names! {
player {
EventKind::Operated(..) => "ground.operated",
EventKind::Triggered(..) => "trigger.fired",
}
monster {
EventKind::Triggered(..) => "monster.triggered",
}
};
