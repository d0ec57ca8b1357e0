//! How its events and effects are told.

use bevy::prelude::*;

use crate::{
    content::{Line, Sound, Tone, say},
    engine::{
        EventKind,
        view::{AddReporter, Audience, Cue, EventNames, SoundAt, Telling, Witness, event_names},
    },
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Player, tell_of_the_player)
        .add_reporter(Audience::Watched, pick_cue)
        .add_reporter(Audience::Watched, pick_sound);
}

fn tell_of_the_player(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::ReachedLevel(level) => say(Line("LevelGained")).amount(level),
        EventKind::RaisedSkill(skill, level) => say(Line("SkillRaised"))
            .thing(skill.title(witness.language()))
            .amount(level),
        _ => return None,
    })
}

fn pick_cue(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Cue> {
    let EventKind::ReachedLevel(level) = *kind else {
        return None;
    };
    let cell = witness.cell(subject);

    Some(Cue::caption(
        cell,
        &say!(witness, "growth.level_level", level),
        Tone::Good,
    ))
}

fn pick_sound(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<SoundAt> {
    let is_you = subject == *witness.player;
    let sound = match *kind {
        EventKind::ReachedLevel(_) if is_you => Sound::LevelUp,
        _ => return None,
    };
    Some(SoundAt(sound, witness.cell(subject)))
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::RaisedSkill(..) => "skill.raised",
    }
    monster {}
};
