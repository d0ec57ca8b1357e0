//! How its events and effects are told.

use bevy::prelude::*;

use super::describe_truth;
use crate::{
    content::{Line, Sound},
    engine::{
        EventKind,
        view::{AddReporter, Audience, SoundAt, Telling, Witness, names},
    },
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Watched, tell_of_anyone)
        .add_reporter(Audience::Watched, pick_sound);
}

fn tell_of_anyone(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let content = &*witness.content;
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::BeganQuest(quest) => say(Line("QuestBegun")).thing(&content[quest].name),
        EventKind::MetGoals(quest) => say(Line("QuestReady"))
            .thing(&content[quest].name)
            .verb(names::definite(content, &content[content[quest].to?], None)),
        EventKind::EndedQuest(quest) => say(Line("QuestDone"))
            .thing(&content[quest].name)
            .verb(&content[quest].thanks),
        EventKind::WasPaid(amount) => say(Line("Paid")).amount(amount),
        EventKind::LostGold(amount) => say(Line("GoldLost")).amount(amount),
        EventKind::WasPardoned => say(Line("Pardoned")),
        EventKind::JoinedGuild => say(Line("InGuild")),
        EventKind::Learnt(truth) => say(Line("Told")).thing(describe_truth(content, truth)),
        EventKind::HadNoAnswer => say(Line("NoAnswer")),
        _ => return None,
    })
}

fn pick_sound(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<SoundAt> {
    let is_you = subject == *witness.player;
    let sound = match *kind {
        EventKind::WasPaid(_) if is_you => Sound::Gold,
        EventKind::EndedQuest(_) if is_you => Sound::LevelUp,
        _ => return None,
    };
    Some(SoundAt(sound, witness.cell(subject)))
}
