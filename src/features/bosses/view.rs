//! What the character can tell of a boss.

use bevy::prelude::*;

use super::components::Phase;
use crate::{
    content::{Content, Rgb, Sound, Tone, say},
    engine::{
        Deed, EventKind, Fact, FloorId,
        view::{
            AddReporter, Audience, Cue, EventNames, Foe, Knowledge, Recollection, SoundAt,
            Spectacle, Visible, Witness, event_names,
        },
    },
    grid::Cell,
};

const MENACE: Rgb = Rgb([255, 70, 50]);

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Watched, cue_phase)
        .add_reporter(Audience::Watched, cue_arrival)
        .add_reporter(Audience::Sensed, sound_phase);
}

impl Visible for Phase {}

/// A boss as it was last perceived.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BossSighting {
    pub phase: Phase,
    pub health: f32,
    pub cell: Cell,
    pub is_in_sight: bool,
    floor: (u64, FloorId),
}

impl BossSighting {
    /// The boss that is being fought, or failing that the `last` one, for as long as it lives and this is its floor.
    pub fn update(last: Option<Self>, knowledge: &Knowledge) -> Option<Self> {
        let floor = (knowledge.run.seed, knowledge.run.floor);
        let sighting = |foe: Foe| {
            Some(Self {
                phase: *foe.get()?,
                health: foe.health_fraction(),
                cell: foe.cell,
                is_in_sight: true,
                floor,
            })
        };
        let is_at_large = |it: &Self| {
            it.floor == floor
                && !knowledge.me.journal.slain.contains(&it.phase.kind)
                && knowledge.content.monsters.get(it.phase.kind).is_some()
        };
        let now = knowledge
            .creatures
            .contacts()
            .into_iter()
            .find_map(|it| sighting(it.foe?));
        now.or(last.filter(is_at_large).map(|it| Self {
            is_in_sight: false,
            ..it
        }))
    }
}

/// "phase 2 of 3: Lights Out".
pub fn describe_phase(content: &Content, phase: Phase) -> Option<String> {
    let (name, count) = (
        &phase.reached(content).last()?.name,
        content[phase.kind].phases().len(),
    );
    Some(say!(
        content,
        "bosses.phase_of",
        number = phase.number,
        count,
        name
    ))
}

/// What is remembered of how to beat it.
pub fn weakness<'a>(known: Recollection<'a>) -> Option<&'a str> {
    let has_learnt = known.lore.count(Deed::Slain) + known.lore.count(Deed::Slew) > 0
        || known.lore.knows(&Fact::Probed);
    known
        .kind
        .boss
        .as_ref()
        .filter(|_| has_learnt)
        .map(|it| &*it.weakness)
}

fn cue_phase(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Cue> {
    let EventKind::EnteredPhase(kind, number) = *kind else {
        return None;
    };
    Some(Cue::caption(
        witness.cell(subject),
        &Phase { kind, number }
            .reached(&witness.content)
            .last()?
            .name,
        Tone::Danger,
    ))
}

fn cue_arrival(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Cue> {
    matches!(kind, EventKind::EnteredPhase(..))
        .then(|| Cue::Spectacle(Spectacle::Boss, witness.cell(subject), MENACE))
}

fn sound_phase(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<SoundAt> {
    let sound = match kind {
        EventKind::EnteredPhase(_, 1) => Sound::BossArrives,
        EventKind::EnteredPhase(..) => Sound::Collapse,
        _ => return None,
    };
    Some(SoundAt(sound, witness.cell(subject)))
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {}
    monster {
        EventKind::EnteredPhase(_, 1) => "boss.met",
        EventKind::EnteredPhase(..) => "boss.phase",
    }
};
