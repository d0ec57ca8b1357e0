//! What the character can tell of a weave that is being gathered, and the odds of cutting it.

use bevy::prelude::*;

use super::cutting::{check_cutter, cut_chance};
use crate::{
    content::{Id, Line, PowerKind, Sex, Sound, SpellDef, Tone, say, text},
    engine::{
        Action, Chance, Channeler, EventKind, Gathering, Refusal, Stage,
        view::{
            AddReporter, AddView, Attack, Audience, Cue, EventNames, Foe, Knowledge, SoundAt,
            StatusLine, Telling, Witness, chance_past_hurdles, event_names, names,
        },
    },
    features::{abilities::view::attack_name, embrace::components::BurntOut},
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Anyone, tell_of_gathering)
        .add_reporter(Audience::Watched, tell_of_anyone)
        .add_reporter(Audience::Watched, pick_cue)
        .add_reporter(Audience::Sensed, pick_sound)
        .add_hurdle(Stage::Check, cut_hurdle)
        .add_warning(marked_warning)
        .add_status_lines(gathering_lines);
}

/// Whether the character draws this half of the Source, and so can make out its weaves.
fn reads_weaves_of(knowledge: &Knowledge, half: Sex) -> bool {
    knowledge
        .me
        .get::<Channeler>()
        .is_some_and(|it| it.0 == half)
        && knowledge.me.get::<BurntOut>().is_none()
}

/// "Fireball, drawn deep" to one who can read it, and otherwise "a weave" or "a breath".
pub fn gathered_by(knowledge: &Knowledge, foe: Foe) -> Option<String> {
    Some(
        match (foe.get::<Gathering>()?.action.casting(), foe.holding) {
            (Some((spell, _, style)), Some(half)) if reads_weaves_of(knowledge, half.0) => {
                attack_name(knowledge, Attack::Cast(spell, style))
            }
            (Some(_), _) => text!(knowledge, "gathering.weave").into(),
            (None, _) => wound_up_by(knowledge, foe)
                .unwrap_or_else(|| text!(knowledge, "gathering.breath").into()),
        },
    )
}

/// "swing his cudgel".
fn wound_up_by(knowledge: &Knowledge, foe: Foe) -> Option<String> {
    let Action::UsePower(index, _) = foe.get::<Gathering>()?.action else {
        return None;
    };
    let power = &knowledge.content[foe.known.kind.all_powers().nth(index)?];
    (power.kind != PowerKind::Breath)
        .then(|| names::power(&knowledge.content, power, foe.known.kind))
}

/// The spell on a cell that could be cut, and its half.
fn thread_at(knowledge: &Knowledge, cell: Cell) -> Option<(Id<SpellDef>, Sex)> {
    let gathered = || {
        let foe = knowledge
            .creatures
            .contact_at(cell)?
            .foe
            .filter(|_| knowledge.floor.sight.in_view.has(cell))?;
        Some((foe.get::<Gathering>()?.action.casting()?.0, foe.holding?.0))
    };
    gathered().or_else(|| {
        knowledge
            .floor
            .ward_at(cell)
            .filter(|it| it.foe.is_some())
            .map(|it| (it.spell, it.half))
    })
}

fn cut_hurdle(knowledge: &Knowledge, action: Action) -> Result<Chance, Refusal> {
    let Action::Cut(cell) = action else {
        return Ok(Chance::CERTAIN);
    };
    check_cutter(knowledge.me.stats)?;
    let (spell, half) = thread_at(knowledge, cell).ok_or(Refusal::NothingToCut)?;
    Ok(cut_chance(
        &knowledge.content,
        knowledge.me.stats,
        spell,
        half,
    ))
}

/// What most needs cutting: a weave that is aimed here, then any other, then the nearest ward.
pub fn worth_cutting(knowledge: &Knowledge) -> Option<Cell> {
    let here = knowledge.here();
    let gatherers = knowledge.creatures.contacts().into_iter().filter_map(|it| {
        Some((
            !it.foe?.get::<Gathering>()?.cells.contains(&here),
            false,
            it.cell,
        ))
    });
    let wards = knowledge.floor.wards().map(|(cell, _)| (true, true, cell));
    let threads = gatherers
        .chain(wards)
        .filter(|it| thread_at(knowledge, it.2).is_some());
    threads
        .min_by_key(|&(spares_me, is_ward, cell)| {
            (spares_me, is_ward, here.squared_distance_to(cell), cell)
        })
        .map(|it| it.2)
}

/// "cut 70%", if the character could try.
pub fn cut_odds(knowledge: &Knowledge, cell: Cell) -> Option<String> {
    chance_past_hurdles(knowledge, Action::Cut(cell))
        .ok()
        .map(|chance| say!(knowledge, "gathering.cut_chance", chance))
}

fn marked_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let Action::Move(way) = action else {
        return None;
    };
    let (here, floor) = (knowledge.here(), &knowledge.floor);
    let steps_in =
        floor.is_marked(here + way) && !floor.is_marked(here) && floor.is_passable(here + way);
    (steps_in && knowledge.creatures.contact_at(here + way).is_none())
        .then(|| text!(knowledge, "gathering.something_is_about").into())
}

fn gathering_lines(knowledge: &Knowledge) -> Vec<StatusLine> {
    let line = |foe: Foe| {
        let (gathering, what) = (foe.get::<Gathering>()?, gathered_by(knowledge, foe)?);
        let is_at_me = gathering.cells.contains(&knowledge.here());
        let odds = cut_odds(knowledge, foe.cell)
            .map(|it| format!(" · {it}"))
            .unwrap_or_default();
        let escape = if gathering.follows {
            text!(knowledge, "gathering.it_follows_its")
        } else {
            text!(knowledge, "gathering.it_strikes_only")
        };
        let about = say!(knowledge, "gathering.lets_it_go", foe = foe.name(), escape);
        Some(StatusLine::new(
            if is_at_me {
                Tone::Danger
            } else {
                Tone::Warning
            },
            say!(knowledge, "gathering.coming", what, odds),
            about,
        ))
    };
    knowledge
        .creatures
        .contacts()
        .into_iter()
        .filter_map(|it| line(it.foe?))
        .collect()
}

fn tell_of_gathering(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    if let EventKind::WoundUp(power) = *kind {
        witness.senses(subject).then_some(())?;
        return Some(match witness.recognises(subject) {
            Some((kind, _)) => Telling::new(Line("WindsUp"), subject).thing(names::power(
                &witness.content,
                &witness.content[power],
                kind,
            )),
            None => Telling::new(Line("WindsUpUnseen"), subject),
        });
    }
    let &EventKind::Gathered(spell) = kind else {
        return None;
    };
    witness.senses(subject).then_some(())?;
    let is_read = witness.watches(subject) && reads_the_weaver(witness, subject);
    Some(match spell {
        Some(spell) if is_read => {
            Telling::new(Line("GathersNamed"), subject).thing(&witness.content[spell].name)
        }
        Some(_) => Telling::new(Line("Gathers"), subject),
        None => Telling::new(Line("DrawsBreath"), subject),
    })
}

fn reads_the_weaver(witness: &Witness, weaver: Entity) -> bool {
    let half = |it| witness.channeler(it).map(|it| it.0);
    half(*witness.player) == half(weaver) && witness.own::<BurntOut>().is_none()
}

fn tell_of_anyone(_: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let line = match kind {
        EventKind::LostWeave => Line("WeaveLost"),
        EventKind::CutWeave => Line("WeaveCut"),
        EventKind::FailedToCut => Line("CutFails"),
        _ => return None,
    };
    Some(Telling::new(line, subject))
}

fn pick_cue(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Cue> {
    let (text, tone) = match kind {
        EventKind::Gathered(_) => (text!(witness, "gathering.gathers"), Tone::Danger),
        EventKind::WoundUp(_) => (text!(witness, "gathering.winds_up"), Tone::Danger),
        EventKind::LostWeave => (text!(witness, "gathering.lost_it"), Tone::Source),
        EventKind::CutWeave => (text!(witness, "gathering.cut_2"), Tone::Source),
        EventKind::FailedToCut => (text!(witness, "gathering.fails"), Tone::Warning),
        _ => return None,
    };
    Some(Cue::caption(witness.cell(subject), text, tone))
}

fn pick_sound(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<SoundAt> {
    let sound = match kind {
        EventKind::Gathered(_) => Sound::Crackle,
        EventKind::WoundUp(_) => Sound::Noticed,
        EventKind::CutWeave => Sound::ShieldBreaks,
        EventKind::LostWeave | EventKind::FailedToCut => Sound::Fizzle,
        _ => return None,
    };
    Some(SoundAt(sound, witness.cell(subject)))
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::CutWeave => "weave.cut",
        EventKind::FailedToCut => "weave.uncut",
    }
    monster {
        EventKind::Gathered(_) => "weave.gathered", EventKind::WoundUp(_) => "monster.wound_up",
        EventKind::LostWeave => "weave.lost",
    }
};
