//! How sneaking is told.

use bevy::prelude::*;

use super::{components::PocketPicked, pockets::has_pockets};
use crate::{
    content::{Content, Effect, Line, Sound, say, text},
    engine::{
        Action, Chance, EventKind, Potency, Refusal, Stage, ensure,
        view::{
            AddReporter, AddView, Audience, EventNames, Knowledge, SoundAt, Telling, Visible,
            Witness, event_names,
        },
    },
};

impl Visible for PocketPicked {}

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Watched, tell_of_anyone)
        .add_reporter(Audience::Anyone, tell_of_passing)
        .add_reporter(Audience::Player, pick_sound)
        .add_hurdle(Stage::Check, pocket_hurdle)
        .add_effect_wording(describe_effect);
}

fn pocket_hurdle(knowledge: &Knowledge, action: Action) -> Result<Chance, Refusal> {
    if let Action::UseTalent(talent, Some(aim)) = action
        && knowledge.content[talent].ability.effects == [Effect::PickPocket]
    {
        let victim = knowledge.creatures.contact_at(aim).and_then(|it| it.foe);
        let is_worth_robbing = victim.is_some_and(|it| {
            has_pockets(it.known.kind) && !it.is_spawned && it.get::<PocketPicked>().is_none()
        });
        ensure(is_worth_robbing, Refusal::NoPockets)?;
    }
    Ok(Chance::CERTAIN)
}

fn tell_of_anyone(_: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::WasDistracted => say(Line("Distracted")),
        EventKind::PickedPocket(gold) => say(Line("PocketPicked")).amount(gold),
        EventKind::FumbledPocket => say(Line("PocketFumbled")),
        _ => return None,
    })
}

/// The foe is seldom still in sight by then.
fn tell_of_passing(witness: &Witness, _: Entity, kind: &EventKind) -> Option<Telling> {
    matches!(kind, EventKind::WasPassedUnseen)
        .then(|| Telling::new(Line("PassedUnseen"), *witness.player))
}

fn pick_sound(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<SoundAt> {
    matches!(kind, EventKind::PickedPocket(_)).then(|| SoundAt(Sound::Gold, witness.cell(subject)))
}

fn describe_effect(content: &Content, effect: Effect, _: Potency) -> Option<String> {
    Some(match effect {
        Effect::Distract { radius } => say!(content, "sneaking.lures_foes_within", cells = radius),
        Effect::LoseHunters => text!(content, "sneaking.hunters_who_are").into(),
        Effect::PickPocket => text!(content, "sneaking.picks_pocket_once").into(),
        _ => return None,
    })
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::PickedPocket(_) => "pocket.picked",
        EventKind::FumbledPocket => "pocket.fumbled",
    }
    monster {
        EventKind::WasDistracted => "monster.distracted",
        EventKind::WasPassedUnseen => "monster.passed_unseen",
    }
};
