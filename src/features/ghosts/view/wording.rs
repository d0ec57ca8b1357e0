//! How its events and effects are told.

use bevy::prelude::*;

use crate::{
    content::{Line, Sound},
    engine::{
        EventKind, Item,
        view::{
            AddReporter, Audience, Cue, EventNames, SoundAt, Spectacle, Telling, Witness,
            event_names, names,
        },
    },
    features::ghosts::components::Ghost,
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Anyone, tell_of_fates)
        .add_reporter(Audience::Watched, tell_of_deeds)
        .add_reporter(Audience::Watched, cue_appearance)
        .add_reporter(Audience::Anyone, sound_rising);
}

fn tell_of_fates(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let say = |line| Telling::new(line, subject);
    Some(match kind {
        EventKind::RoseAsGhost => say(Line("GhostRises")),
        EventKind::FeltGrave(bones, possession) => say(if bones.is_hero(&witness.content) {
            Line("LegendBuried")
        } else {
            Line("GraveFelt")
        })
        .thing(bones.name())
        .verb(witness.item_name(Item::one(*possession))),
        EventKind::FeltKiller(kind) => {
            say(Line("KillerFelt")).thing(witness.content[*kind].one(witness.language()))
        }
        EventKind::OpenedGrave(possession) => {
            say(Line("GraveOpened")).thing(witness.item_name(Item::one(*possession)))
        }
        EventKind::Avenged(bones, Some(spell)) => say(Line("GhostTeaches"))
            .thing(bones.name())
            .verb(&witness.content[*spell].name),
        EventKind::Avenged(bones, None) => say(Line("GhostJoins")).thing(bones.name()),
        EventKind::WasLaidToRest(bones) => say(Line("GhostVanishes")).thing(bones.name()),
        EventKind::WillReturn(bones) => say(Line("GhostWillReturn")).thing(bones.name()),
        _ => return None,
    })
}

fn tell_of_deeds(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    Some(match *kind {
        EventKind::WasDisturbed => Telling::new(Line("GhostDisturbed"), subject),
        EventKind::RecalledTalent(talent) => {
            Telling::new(Line("GhostUsesTalent"), subject).thing(&witness.content[talent].name)
        }
        _ => return None,
    })
}

/// A ghost rises out of sight, so its moment is when it is first seen.
fn cue_appearance(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Cue> {
    witness
        .get::<Ghost>(subject)
        .filter(|_| *kind == EventKind::Greeted)?;
    let (body, identity) = witness.recognises(subject)?;
    Some(Cue::Spectacle(
        Spectacle::Ghost,
        witness.cell(subject),
        names::look_of(body, identity).1,
    ))
}

fn sound_rising(witness: &Witness, _: Entity, kind: &EventKind) -> Option<SoundAt> {
    (*kind == EventKind::RoseAsGhost)
        .then(|| SoundAt(Sound::GhostRises, witness.cell(*witness.player)))
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::LeftBones(_) => "ghost.written",
        EventKind::Avenged(..) => "ghost.avenged",
        EventKind::OpenedGrave(_) => "grave.opened",
    }
    monster {
        EventKind::RoseAsGhost => "ghost.risen",
        EventKind::WasLaidToRest(_) | EventKind::WillReturn(_) => "ghost.slain",
    }
};
