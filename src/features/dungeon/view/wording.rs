//! How its events and effects are told.

use bevy::prelude::*;

use crate::{
    content::{Line, Sound},
    engine::{
        Arrival, EventKind,
        view::{AddReporter, Audience, Cue, EventNames, SoundAt, Telling, Witness, event_names},
    },
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Watched, tell_of_anyone)
        .add_reporter(Audience::Player, tell_of_the_player)
        .add_reporter(Audience::Watched, pick_cue)
        .add_reporter(Audience::Watched, pick_sound);
}

fn tell_of_anyone(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let content = &*witness.content;
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::FeltOmen(vault) => say(Line("Told")).thing(content[vault].omen.as_ref()?),
        EventKind::FeltSealWeaken => say(Line("SealWeakens")),
        EventKind::Followed => say(Line("Follows")),
        EventKind::MendedSeal(left) => say(Line("Mends")).amount(left),
        EventKind::BrokeThrough => say(Line("BreaksThrough")),
        _ => return None,
    })
}

fn tell_of_the_player(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let content = &*witness.content;
    let say = |line| Telling::new(line, subject);
    let depth = witness.run.floor.depth();
    let arrive = |line| {
        say(line)
            .thing(content.scenery_at(witness.run.depth_on_road()).name)
            .amount(depth)
    };
    Some(match *kind {
        EventKind::Arrived(Arrival::Start) => arrive(Line("Welcome")),
        EventKind::Arrived(Arrival::Discovery) => arrive(Line("Descended")),
        EventKind::Arrived(Arrival::Return) if depth == 0 => arrive(Line("InTown")),
        EventKind::Arrived(Arrival::Return) => arrive(Line("Returned")),
        EventKind::Won => say(Line("Won")),
        _ => return None,
    })
}

fn pick_cue(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Cue> {
    let cell = witness.cell(subject);
    matches!(kind, EventKind::MendedSeal(_)).then(|| Cue::Halo {
        cell,
        colour: witness.glow(subject),
    })
}

fn pick_sound(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<SoundAt> {
    let is_you = subject == *witness.player;
    let sound = match *kind {
        EventKind::MendedSeal(_) => Sound::Embrace,
        EventKind::Arrived(Arrival::Discovery | Arrival::Return) if is_you => Sound::Stairs,
        EventKind::Won if is_you => Sound::Victory,
        _ => return None,
    };
    Some(SoundAt(sound, witness.cell(subject)))
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::FeltSealWeaken => "seal.weakened",
        EventKind::Arrived(Arrival::Discovery) => "floor.reached",
        EventKind::Won => "player.won",
    }
    monster {
        EventKind::WanderedIn => "monster.wandered_in",
        EventKind::Followed => "monster.followed",
    }
};
