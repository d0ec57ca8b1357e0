//! Choosing the tutorial's present step, or a hint the first time that something matters.

use bevy::prelude::*;

use super::{launch::TextOnly, replay::Viewer, settings::change_settings, underway::Underway};
use crate::{
    content::{Content, Occasion, Tone, text},
    engine::view::{Card, consult},
    features::{
        controls::ui::modes::{Controls, Mode},
        hints::view::calls_for,
    },
    play::tutorial::Tutor,
    widgets::{Kit, Screen, Settings},
};

/// For how many of the player's own commands a hint stays at least, and at most. A walk or a rest is one.
const SHORTEST_STAY: u32 = 3;

const LONGEST_STAY: u32 = 20;

#[derive(Resource, Clone, Default, PartialEq)]
pub struct Coaching {
    pub card: Option<Card>,
    /// What its button says, if it has one.
    pub button: Option<&'static str>,
    hint: Option<Occasion>,
    /// How many commands a hint has outlasted, and the turn on which the last of them ended.
    age: u32,
    turn: u64,
}

impl Coaching {
    /// Whether Enter is meant for it.
    pub fn awaits_reading(&self) -> bool {
        self.button.is_some()
    }
}

pub fn choose_coaching(world: &mut World) {
    if let Some(tutor) = world.get_resource::<Tutor>() {
        let says = tutor.step().map_or(
            text!(world.resource::<Content>(), "coaching.well_done").into(),
            |step| world.resource::<Kit>().word(&step.says),
        );
        let button = tutor
            .step()
            .is_none_or(|step| step.until.is_empty())
            .then_some(text!(world.resource::<Content>(), "coaching.go_on"));
        let card = Some(Card::new(tutor.heading(world.resource())).line(Tone::Plain, says));
        world.resource_mut::<Coaching>().set_if_neq(Coaching {
            card,
            button,
            ..default()
        });
    } else if let Some(coaching) = next_hint(world) {
        world.resource_mut::<Coaching>().set_if_neq(coaching);
    }
}

/// `None` leaves what is showing.
fn next_hint(world: &mut World) -> Option<Coaching> {
    let (settings, showing) = (world.resource::<Settings>(), world.resource::<Coaching>());
    if !settings.hints
        || world.contains_resource::<Viewer>()
        || world.contains_resource::<TextOnly>()
        || *world.resource::<State<Screen>>() == Screen::Title
    {
        return Some(default());
    }
    let controls = world.resource::<Controls>();
    if world.resource::<Underway>().0.is_some() || controls.mode != Mode::Moving {
        return None;
    }
    let mut unseen: Vec<Occasion> = world
        .resource::<Kit>()
        .guide()
        .hints
        .keys()
        .copied()
        .collect();
    unseen.retain(|it| !settings.hints_seen.contains(it));
    let showing = showing.clone();
    let (turn, occasion) = consult(world, |knowledge| {
        let is_live = knowledge.run.is_campaign && knowledge.run.outcome.is_none();
        (
            knowledge.clock.turn,
            unseen
                .into_iter()
                .find(|&it| is_live && calls_for(knowledge, it)),
        )
    })?;
    let age = showing.card.as_ref().map_or(LONGEST_STAY, |_| {
        showing.age + u32::from(turn != showing.turn)
    });
    // A warning of danger is no use a few turns later.
    let is_pressing =
        |it: Occasion| it.is_a_danger() && showing.hint.is_none_or(|shown| it < shown);
    let Some(occasion) = occasion.filter(|&it| age >= SHORTEST_STAY || is_pressing(it)) else {
        return Some(if age >= LONGEST_STAY {
            default()
        } else {
            Coaching {
                age,
                turn,
                ..showing
            }
        });
    };
    let cut_short = showing.hint.filter(|_| age < SHORTEST_STAY);
    let settings = world.resource::<Settings>().with(|it| {
        it.hints_seen.insert(occasion);
        it.hints_seen.retain(|&seen| Some(seen) != cut_short);
    });
    change_settings(world, settings);
    let kit = world.resource::<Kit>();
    let card = Card::new(text!(world.resource::<Content>(), "coaching.hint"))
        .line(Tone::Plain, kit.word(kit.guide().hints.get(&occasion)?));
    Some(Coaching {
        card: Some(card),
        button: Some(text!(world.resource::<Content>(), "coaching.got_it")),
        hint: Some(occasion),
        age: 0,
        turn,
    })
}
