//! What the character is told of circles.

use bevy::prelude::*;

use super::rules::{is_steady, strength_from};
use crate::{
    content::{Line, Tone, say, text},
    engine::{
        EventKind, Gathering, Leading, Linked, Uid,
        view::{
            AddReporter, AddView, Audience, Cue, EventNames, Foe, Knowledge, Spectacle, StatusLine,
            Telling, Witness, event_names,
        },
    },
    features::embrace::{
        components::{BurntOut, Shielded},
        view::bar_to_casting,
    },
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Watched, tell_of_anyone)
        .add_reporter(Audience::Watched, cue_forming)
        .add_status_lines(circle_line);
}

/// Whether a companion in sight could be brought into a circle now.
pub fn can_link(knowledge: &Knowledge) -> bool {
    let rules = &knowledge.content.rules;
    let is_fit = |it: &Foe| {
        it.known.kind.channels.is_some()
            && it.get::<Linked>().is_none()
            && it.get::<Gathering>().is_none()
            && it.get::<Shielded>().is_none()
            && it.get::<BurntOut>().is_none()
            && it
                .stamina
                .is_some_and(|it| it.percent() >= rules.source.certain_from)
            && it.own_stats().is_some_and(is_steady)
            && knowledge.floor.sees(it.cell)
            && it.cell.is_within(rules.circles.reach, knowledge.here())
            && !knowledge.floor.is_no_magic(it.cell)
    };
    bar_to_casting(knowledge).is_none()
        && is_steady(knowledge.me.stats)
        && knowledge.creatures.companions().iter().any(is_fit)
}

/// From each member of a circle to its leader, where both are perceived, and whether it is the character's own.
pub fn links(knowledge: &Knowledge) -> Vec<(Cell, Cell, bool)> {
    let everyone = Vec::from_iter(knowledge.creatures.placed::<Linked>().chain([(
        *knowledge.me.uid,
        knowledge.here(),
        None,
    )]));
    let link = |&(_, cell, linked): &(Uid, Cell, Option<&Linked>)| {
        let leader = everyone
            .iter()
            .find(|it| Some(it.0) == linked.map(|it| it.0))?;
        Some((cell, leader.1, leader.0 == *knowledge.me.uid))
    };
    everyone.iter().filter_map(link).collect()
}

/// "leads a circle of 3", or "linked".
pub fn place_in_circle(foe: Foe) -> Option<String> {
    let leads = foe.get::<Leading>().map(|it| {
        say!(
            foe,
            "circles.leads_circle_of",
            members = it.members.len() + 1
        )
    });
    leads.or_else(|| {
        foe.get::<Linked>()
            .map(|_| text!(foe, "circles.linked").into())
    })
}

fn circle_line(knowledge: &Knowledge) -> Option<StatusLine> {
    let (rules, members) = (
        &knowledge.content.rules.circles,
        knowledge.me.get::<Leading>()?.members.len(),
    );
    let about = say!(
        knowledge,
        "circles.their_mana_is",
        percent = strength_from(rules, members),
        cells = rules.reach
    );
    Some(StatusLine::new(
        Tone::Source,
        say!(
            knowledge,
            "circles.leading_circle_of",
            members = members + 1
        ),
        about,
    ))
}

fn tell_of_anyone(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::FormedCircle(size) if subject == *witness.player => {
            say(Line("YouLink")).amount(size)
        }
        EventKind::FormedCircle(size) => say(Line("CircleForms")).amount(size),
        EventKind::LostCircle { is_shocked: true } => say(Line("CircleBreaks")),
        EventKind::LostCircle { is_shocked: false } => say(Line("CircleEnds")),
        _ => return None,
    })
}

fn cue_forming(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Cue> {
    matches!(kind, EventKind::FormedCircle(_)).then(|| {
        Cue::Spectacle(
            Spectacle::Embrace,
            witness.cell(subject),
            witness.glow(subject),
        )
    })
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::FormedCircle(_) => "circle.formed",
        EventKind::LostCircle { is_shocked: true } => "circle.broken",
    }
    monster {
        EventKind::FormedCircle(_) => "circle.formed",
        EventKind::LostCircle { is_shocked: true } => "circle.broken",
    }
};
