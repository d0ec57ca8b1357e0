//! How its events and effects are told.

use bevy::prelude::*;

use crate::{
    content::{Line, Sound},
    engine::{
        EventKind,
        view::{AddReporter, Audience, EventNames, SoundAt, Telling, Witness, event_names},
    },
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Watched, tell_of_anyone)
        .add_reporter(Audience::Player, tell_of_the_player)
        .add_reporter(Audience::Watched, pick_sound)
        .add_reporter(Audience::Anyone, tell_of_forcing)
        .add_reporter(Audience::Anyone, sound_bashing);
}

fn tell_of_anyone(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::OpenedDoor if subject != *witness.player => say(Line("DoorOpened")),
        EventKind::ClosedDoor => say(Line("DoorClosed")),
        EventKind::ShovedThrough => say(Line("ShovesThrough")),
        _ => return None,
    })
}

fn tell_of_the_player(_: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::LockedDoor => say(Line("DoorLocked")),
        EventKind::BarredDoor => say(Line("DoorBarred")),
        _ => return None,
    })
}

fn pick_sound(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<SoundAt> {
    let sound = match *kind {
        EventKind::OpenedDoor | EventKind::PickedLock(_) => Sound::DoorOpens,
        EventKind::ClosedDoor | EventKind::LockedDoor | EventKind::BarredDoor => Sound::DoorCloses,
        _ => return None,
    };
    Some(SoundAt(sound, witness.cell(subject)))
}

/// A door that is in sight shows what is done to it, whoever does it.
fn tell_of_forcing(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let (line, door) = match *kind {
        EventKind::WasBumped => return Some(Telling::new(Line("DoorwayOccupied"), subject)),
        EventKind::TriedLock(door) => (Line("LockTried"), door),
        EventKind::PickedLock(door) => (Line("LockPicked"), door),
        EventKind::BatteredDoor(door) => (Line("DoorBattered"), door),
        EventKind::BrokeDoor(door) => (Line("DoorBroken"), door),
        _ => return None,
    };
    witness
        .sight
        .seen
        .has(door)
        .then(|| Telling::new(line, subject))
}

fn sound_bashing(witness: &Witness, _: Entity, kind: &EventKind) -> Option<SoundAt> {
    let (EventKind::BatteredDoor(door) | EventKind::BrokeDoor(door)) = *kind else {
        return None;
    };
    witness
        .sight
        .seen
        .has(door)
        .then_some(SoundAt(Sound::DoorBashed, door))
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::LockedDoor => "door.locked",
        EventKind::BarredDoor => "door.barred",
        EventKind::PickedLock(_) => "door.picked",
        EventKind::BrokeDoor(_) => "door.broken",
    }
    monster {}
};
