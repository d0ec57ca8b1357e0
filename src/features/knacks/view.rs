//! What a knack does, and the notice that one is waiting.

use bevy::prelude::*;

use super::rules::{offer, owed};
use crate::{
    content::{Carrier, Gift, Id, KnackDef, Line, Sound, Tone, capitalised, say, text},
    engine::{
        EventKind, trigger_potency,
        view::{
            AddReporter, AddView, Audience, Card, Describer, EventNames, Knowledge, SoundAt,
            StatusLine, Telling, Witness, describe_passive, event_names, listed,
        },
    },
    features::{abilities::view::talent_card, story::view::with_facts},
};

pub fn plugin(app: &mut App) {
    app.add_status_lines(waiting_line)
        .add_reporter(Audience::Player, tell)
        .add_reporter(Audience::Player, pick_sound);
}

pub fn knacks_owed(knowledge: &Knowledge) -> i32 {
    owed(
        &knowledge.content,
        knowledge.me.character,
        knowledge.me.stats.level,
    )
}

pub fn knacks_on_offer(knowledge: &Knowledge) -> Vec<Id<KnackDef>> {
    match knacks_owed(knowledge) {
        0 => Vec::new(),
        _ => with_facts(knowledge, offer),
    }
}

pub fn knack_card(knowledge: &Knowledge, id: Id<KnackDef>) -> Card {
    let (content, knack) = (&*knowledge.content, &knowledge.content[id]);
    let lasting = describe_passive(content, knack.passive());
    let mut card = Card::new(&knack.name)
        .line(Tone::Plain, &knack.description)
        .facts(Tone::Good, lasting);
    let potency = trigger_potency(content, knowledge.me.stats);
    for trigger in Describer::of(knowledge).triggers(Carrier::Knack(id), potency) {
        card = card.line(Tone::Source, capitalised(&trigger));
    }
    for (talent, _) in content
        .talents
        .iter()
        .filter(|it| it.1.from == Gift::Knack(id))
    {
        let lines = talent_card(knowledge, talent).lines;
        card.lines
            .extend(lines.into_iter().filter(|it| it.0 != Tone::Faint));
    }
    card
}

fn waiting_line(knowledge: &Knowledge) -> Option<StatusLine> {
    let names = knacks_on_offer(knowledge)
        .into_iter()
        .map(|it| knowledge.content[it].name.clone());
    let choices = listed(text!(knowledge, "knacks.on_offer"), names)?;
    Some(StatusLine::new(
        Tone::Good,
        say!(
            knowledge,
            "knacks.knacks_to_choose",
            knacks = knacks_owed(knowledge)
        ),
        say!(knowledge, "knacks.choice_waits_until", choices),
    ))
}

fn tell(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let content = &*witness.content;
    match *kind {
        EventKind::TookKnack(knack) => {
            Some(Telling::new(Line("KnackTaken"), subject).thing(&content[knack].name))
        }
        EventKind::ReachedLevel(level) if level % content.rules.knacks.levels_each == 0 => {
            Some(Telling::new(Line("KnackEarned"), subject))
        }
        _ => None,
    }
}

fn pick_sound(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<SoundAt> {
    matches!(kind, EventKind::TookKnack(_)).then(|| SoundAt(Sound::LevelUp, witness.cell(subject)))
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::TookKnack(_) => "knack.taken",
    }
    monster {}
};
