//! How its events and effects are told.

use bevy::prelude::*;

use crate::{
    content::{Content, Effect, Line, Sound, text},
    engine::{
        EventKind, Item, Potency, Refusal,
        view::{
            AddReporter, AddView, Audience, EventNames, SoundAt, Telling, Witness, event_names,
        },
    },
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Watched, tell_of_anyone)
        .add_reporter(Audience::Watched, pick_sound)
        .add_effect_wording(describe_effect);
}

fn tell_of_anyone(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let content = &*witness.content;
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::Read(book) => say(Line("BookRead")).thing(witness.item_name(Item::one(book))),
        EventKind::Crumbled(book) => {
            say(Line("Crumbles")).thing(witness.item_name(Item::one(book)))
        }
        EventKind::LostToFire(scroll) => {
            say(Line("ScrollBurns")).thing(witness.item_name(Item::one(scroll)))
        }
        EventKind::Squinted => say(Line("Squints")),
        EventKind::LearntByWatching(spell) => {
            say(Line("LearntByWatching")).thing(&content[spell].name)
        }
        EventKind::Memorised(spell) => say(Line("SpellLearnt")).thing(&content[spell].name),
        EventKind::FailedToMemorise(spell) => say(Line("NotMemorised")).thing(&content[spell].name),
        EventKind::LostTheThread => say(Line("StudyBroken")),
        EventKind::ReadiedToForget => say(Line("ReadyToForget")),
        EventKind::Forgot(spell) => say(Line("Forgets")).thing(&content[spell].name),
        EventKind::TomeWentWrong(omen) => {
            say(Line("Mishap")).thing(&content.books.tome.mishaps.get(&omen)?.does.says)
        }
        EventKind::TomeWasDestroyed => say(Line("TomeDestroyed")),
        _ => return None,
    })
}

fn pick_sound(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<SoundAt> {
    let is_you = subject == *witness.player;
    let sound = match *kind {
        EventKind::Memorised(_) if is_you => Sound::LevelUp,
        _ => return None,
    };
    Some(SoundAt(sound, witness.cell(subject)))
}

fn describe_effect(content: &Content, effect: Effect, _: Potency) -> Option<String> {
    matches!(effect, Effect::Amnesia).then(|| text!(content, "books.lets_you_forget").into())
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::LearntByWatching(_) => "weave.learnt",
        EventKind::Refused(Refusal::CannotMemorise(_)) => "memorise.refused",
        EventKind::Memorised(_) => "memorise.learned",
        EventKind::FailedToMemorise(_) => "memorise.failed",
        EventKind::LostTheThread => "memorise.interrupted",
        EventKind::Forgot(_) => "spell.forgotten",
        EventKind::Read(_) => "book.read",
        EventKind::Crumbled(_) => "book.crumbled",
        EventKind::LostToFire(_) => "scroll.burnt",
        EventKind::TomeGaveSpell(_) => "tome.spell",
        EventKind::TomeWasDestroyed => "tome.destroyed",
    }
    monster {}
};
