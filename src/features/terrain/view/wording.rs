//! How its events and effects are told.

use bevy::prelude::*;

use crate::{
    content::{Content, Effect, Element, Id, Line, Look, Rgb, Sound, say, text},
    engine::{
        EventKind, Potency,
        view::{
            AddReporter, AddView, Audience, Cue, EventNames, SoundAt, Telling, Witness, event_names,
        },
    },
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Watched, tell_of_anyone)
        .add_reporter(Audience::Player, tell_of_the_player)
        .add_reporter(Audience::Anyone, tell_of_traps)
        .add_reporter(Audience::Player, tell_of_the_ground)
        .add_reporter(Audience::Player, cue_the_ground)
        .add_reporter(Audience::Player, sound_the_ground)
        .add_effect_wording(describe_effect);
}

fn tell_of_anyone(_: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    matches!(kind, EventKind::Fell).then(|| Telling::new(Line("Falls"), subject))
}

fn tell_of_the_player(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let content = &*witness.content;
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::SetTrap(trap) => say(Line("TrapSet")).thing(&content[trap].name),
        EventKind::RemovedRock => say(Line("RockRemoved")),
        _ => return None,
    })
}

fn tell_of_traps(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let EventKind::SprangTrap(trap) = *kind else {
        return None;
    };
    let is_seen = witness.sight.seen.has(witness.cell(subject));
    is_seen.then(|| Telling::new(Line("TrapSprung"), subject).thing(&witness.content[trap].name))
}

fn tell_of_the_ground(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let content = &*witness.content;
    let say = |line, cells: &[Cell]| {
        witness
            .nearest_seen(cells)
            .map(|_| Telling::new(line, subject))
    };
    Some(match *kind {
        EventKind::Reacted(element, tile, ref cells) => {
            let reaction = content[tile].reacts.get(&element)?;
            match reaction.into {
                Some(into) if content[into].spreads == Some(Element::Fire) => {
                    say(Line("CatchesFire"), cells)?
                }
                Some(into) => say(Line("GroundChanges"), cells)?.verb(&content[into].name),
                None => say(Line("GroundGivesOff"), cells)?
                    .verb(&content[reaction.gives_off?.kind].name),
            }
            .thing(&content[tile].name)
        }
        EventKind::Conducted(element, ref cells) => {
            say(Line("Conducted"), cells)?.thing(element.words(content.language()))
        }
        EventKind::Exploded(kind, ref cells) => {
            say(Line("CloudExplodes"), cells)?.thing(&content[kind].name)
        }
        EventKind::GaveWay(tile, cell) => {
            say(Line("GivesWay"), &[cell])?.thing(&content[tile].name)
        }
        EventKind::ItemLost(item, cell) => {
            say(Line("ItemLost"), &[cell])?.thing(witness.item_name(item))
        }
        _ => return None,
    })
}

fn cue_the_ground(witness: &Witness, _: Entity, kind: &EventKind) -> Option<Cue> {
    let (cells, look) = match kind {
        EventKind::Exploded(kind, cells) => (cells, witness.content[*kind].explodes.as_ref()?.look),
        EventKind::Conducted(element, cells) => (
            cells,
            Look(
                Id::new("effects/spark"),
                *witness
                    .content
                    .rules
                    .monsters
                    .hues
                    .get(element)
                    .unwrap_or(&Rgb::WHITE),
            ),
        ),
        _ => return None,
    };
    let blast = cells
        .iter()
        .copied()
        .filter(|&it| witness.sight.seen.has(it))
        .collect();
    Some(Cue::Flight {
        from: witness.nearest_seen(cells)?,
        path: Vec::new(),
        blast,
        look,
    })
}

fn sound_the_ground(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<SoundAt> {
    let content = &*witness.content;
    let (sound, cells) = match kind {
        EventKind::Stepped => {
            let here = witness.cell(subject);
            let terrain =
                Some(&content[witness.known.tile(here)?]).filter(|it| it.noise() > 100)?;
            return Some(SoundAt(
                if terrain.wet {
                    Sound::Splash
                } else {
                    Sound::Crunch
                },
                here,
            ));
        }
        EventKind::Burnt(cell) => (Sound::FireCatches, std::slice::from_ref(cell)),
        EventKind::Reacted(Element::Cold, _, cells) => (Sound::Freeze, &cells[..]),
        EventKind::Reacted(element, tile, cells)
            if content[*tile].reacts.get(element)?.gives_off.is_some() =>
        {
            (Sound::Hiss, &cells[..])
        }
        EventKind::Conducted(_, cells) => (Sound::Crackle, &cells[..]),
        EventKind::Exploded(_, cells) => (Sound::Blast, &cells[..]),
        EventKind::GaveWay(_, cell) => (Sound::Collapse, std::slice::from_ref(cell)),
        _ => return None,
    };
    Some(SoundAt(sound, witness.nearest_seen(cells)?))
}

fn describe_effect(content: &Content, effect: Effect, _: Potency) -> Option<String> {
    Some(match effect {
        Effect::SetTerrain { to, .. } => say!(content, "terrain.leaves", name = content[to].name),
        Effect::Cloud { kind, .. } if content[kind].gas.is_some() => {
            say!(content, "terrain.lets_out", name = content[kind].name)
        }
        Effect::Cloud { kind, turns } => {
            say!(
                content,
                "terrain.for_turns",
                name = content[kind].name,
                turns
            )
        }
        Effect::Dig => text!(content, "terrain.removes_wall").into(),
        Effect::SetTrap(trap) => say!(
            content,
            "terrain.sets_underfoot",
            trap = content.language().one(&content[trap].name)
        ),
        _ => return None,
    })
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::SetTrap(_) => "trap.set",
        EventKind::Fell => "player.fell",
EventKind::Burnt(_) => "ground.burnt",
EventKind::Reacted(Element::Cold, ..) => "ground.frozen",
EventKind::Conducted(..) => "ground.conducted",
EventKind::Exploded(..) => "gas.exploded",
    }
    monster {
        EventKind::SprangTrap(_) => "trap.sprung",
    }
};
