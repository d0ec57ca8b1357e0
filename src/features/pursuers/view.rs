//! What the character knows of a pursuer: what stirs it, how near it is to rising, and where it hunts.

use bevy::prelude::*;

use super::{
    components::{Pursuit, pursuer_of},
    rules::cloud_of,
};
use crate::{
    content::{Pursuer, Sound, Tone, capitalised, say, text},
    engine::{
        EventKind,
        view::{
            AddReporter, AddView, Audience, Describer, EventNames, Knowledge, SoundAt, StatusLine,
            Telling, Witness, event_names, names,
        },
    },
    features::terrain::view::facts::describe_cloud,
    grid::Cell,
};

/// With its cloud this few steps away, nothing is done for the player.
const NEAR: i32 = 4;
/// From this percent stirred, its line is a warning.
const RESTLESS: i32 = 70;

pub fn plugin(app: &mut App) {
    app.add_status_lines(status_line)
        .add_reporter(Audience::Player, tell)
        .add_reporter(Audience::Player, pick_sound);
}

/// Where it is, while it hunts.
pub fn pursuer_at<'a>(knowledge: &'a Knowledge) -> Option<(&'a Pursuer, Cell)> {
    let &Pursuit::Hunting { at, .. } = knowledge.me.get()? else {
        return None;
    };
    Some((pursuer_of(&knowledge.content, &knowledge.run)?, at))
}

pub fn is_pursuer_near(knowledge: &Knowledge) -> bool {
    pursuer_at(knowledge).is_some_and(|(it, at)| at.steps_to(knowledge.here()) <= it.radius + NEAR)
}

/// How near it is to rising, in percent. While it hunts that is 100.
pub fn percent_stirred(knowledge: &Knowledge, pursuer: &Pursuer) -> i32 {
    match knowledge.me.get() {
        Some(&Pursuit::Stirring(stirred)) => {
            100 * stirred.min(pursuer.rouses_at) / pursuer.rouses_at
        }
        Some(Pursuit::Hunting { .. }) => 100,
        None => 0,
    }
}

fn status_line(knowledge: &Knowledge) -> Option<StatusLine> {
    let (content, here) = (&*knowledge.content, knowledge.here());
    let pursuer = pursuer_of(content, &knowledge.run)?;
    let (name, percent) = (
        capitalised(&pursuer.name),
        percent_stirred(knowledge, pursuer),
    );
    let (tone, label) = match knowledge.me.get() {
        Some(&Pursuit::Hunting { at, turns_left }) => {
            let (steps, way) = (here.steps_to(at), names::bearing(content, here, at));
            (
                Tone::Danger,
                say!(
                    content,
                    "pursuers.hunting",
                    name,
                    steps,
                    way,
                    turns = turns_left
                ),
            )
        }
        _ => (
            if percent < RESTLESS {
                Tone::Plain
            } else {
                Tone::Warning
            },
            say!(content, "pursuers.stirred", name, percent),
        ),
    };
    let mut line = StatusLine::new(
        tone,
        label,
        say!(
            content,
            "pursuers.rises_at",
            pace = pursuer.pace,
            turns = pursuer.stays
        ),
    );
    let causes = [
        (pursuer.each_turn, text!(content, "pursuers.each_turn")),
        (pursuer.light, text!(content, "pursuers.light")),
        (pursuer.holding, text!(content, "pursuers.holding")),
        (pursuer.per_mana, text!(content, "pursuers.mana")),
        (
            -pursuer.calms * i32::from(pursuer.each_turn == 0),
            text!(content, "pursuers.quiet"),
        ),
    ];
    let shares = causes
        .into_iter()
        .filter(|it| it.0 != 0)
        .map(|(amount, cause)| {
            format!(
                "{cause}: {:+.1}%",
                100.0 * f64::from(amount) / f64::from(pursuer.rouses_at)
            )
        });
    let cloud = cloud_of(content, &knowledge.run, pursuer);
    line.card = (line.card.facts(Tone::Plain, shares)).facts(
        Tone::Danger,
        [describe_cloud(Describer::of(knowledge), cloud)],
    );
    Some(line)
}

fn tell(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let pursuer = || pursuer_of(&witness.content, &witness.run);
    let words = match kind {
        EventKind::WasPursued => pursuer()?.rises,
        EventKind::OutlastedPursuer => pursuer()?.leaves,
        _ => return None,
    };
    Some(Telling::said(words, subject, None))
}

fn pick_sound(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<SoundAt> {
    (*kind == EventKind::WasPursued).then(|| SoundAt(Sound::GhostRises, witness.cell(subject)))
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::WasPursued => "pursuer.rose",
        EventKind::OutlastedPursuer => "pursuer.left",
    }
    monster {}
};
