//! The tutorial's present step, or a hint the first time that something matters.

use bevy::prelude::*;

use super::refill;
use crate::{
    content::{Occasion, Order, Tone},
    play::tutorial::Tutor,
    store::Settings,
    ui::{
        Screen,
        input::{Choice, Controls, Mode},
        kit::{Kit, OnPress, Type, column, row},
        replay::Viewer,
        settings,
    },
    view::{consult, describe::Card},
};

/// For how many of the player's own commands a hint stays at least, and at most. A walk or a rest is one.
const SHORTEST_STAY: u32 = 3;
const LONGEST_STAY: u32 = 20;

#[derive(Component)]
pub struct Panel;

pub fn node() -> Node {
    Node {
        position_type: PositionType::Absolute,
        top: px(48),
        left: px(8),
        width: px(300),
        max_width: percent(42),
        ..default()
    }
}

#[derive(Resource, Clone, Default, PartialEq)]
pub struct Coaching {
    pub card: Option<Card>,
    /// What its button says, if it has one.
    button: Option<&'static str>,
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

pub fn choose(world: &mut World) {
    if let Some(tutor) = world.get_resource::<Tutor>() {
        let says = tutor.step().map_or("Well done.".into(), |step| {
            world.resource::<Kit>().word(&step.says)
        });
        let button = tutor
            .step()
            .is_none_or(|step| step.until.is_empty())
            .then_some("Go on");
        let card = Some(Card::new(tutor.heading()).line(Tone::Plain, says));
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
        || *world.resource::<State<Screen>>() == Screen::Title
    {
        return Some(default());
    }
    let controls = world.resource::<Controls>();
    if controls.activity.is_some() || controls.mode != Mode::Moving {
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
                .find(|&it| is_live && knowledge.calls_for(it)),
        )
    })?;
    let age = showing.card.as_ref().map_or(LONGEST_STAY, |_| {
        showing.age + u32::from(turn != showing.turn)
    });
    let Some(occasion) = occasion.filter(|_| age >= SHORTEST_STAY) else {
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
    settings::change(
        world,
        world
            .resource::<Settings>()
            .with(|it| _ = it.hints_seen.insert(occasion)),
    );
    let kit = world.resource::<Kit>();
    let card = Card::new("Hint").line(Tone::Plain, kit.word(kit.guide().hints.get(&occasion)?));
    Some(Coaching {
        card: Some(card),
        button: Some("Got it"),
        age: 0,
        turn,
    })
}

pub fn draw(
    mut commands: Commands,
    panel: Single<Entity, With<Panel>>,
    coaching: Res<Coaching>,
    kit: Res<Kit>,
    controls: Res<Controls>,
) {
    // While aiming or looking, Enter has another meaning and the map matters more.
    let is_in_the_way = coaching.awaits_reading() && controls.mode != Mode::Moving;
    refill(&mut commands, *panel, |panel| {
        let Some(card) = coaching.card.as_ref().filter(|_| !is_in_the_way) else {
            return;
        };
        let sheet = Node {
            padding: UiRect::axes(px(10), px(8)),
            width: percent(100),
            ..column(px(5))
        };
        panel
            .spawn(kit.surface(sheet, kit.theme.surface.panel, true))
            .with_children(|sheet| {
                sheet.spawn(kit.paragraph(&card.title, Type::Bold, Tone::Warning));
                for (tone, line) in &card.lines {
                    sheet.spawn(kit.paragraph(line, Type::Body, *tone));
                }
                if let Some(label) = coaching.button {
                    sheet.spawn(row(px(0))).with_children(|row| {
                        row.spawn(kit.button(Order::Confirm, label))
                            .insert(OnPress(Choice::ReadOn));
                    });
                }
            });
    });
}
