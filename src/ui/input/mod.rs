//! Keys and clicks go into one queue, and are handled one at a time, each in the light of the last.

mod aiming;
mod keyboard;
mod orders;
mod perform;
mod pointer;

use std::collections::VecDeque;

use bevy::prelude::*;

pub use aiming::{DoorWork, Mode, target};
pub use keyboard::KeyPress;
pub use pointer::Pointing;

use super::{
    Frame,
    frames::Awake,
    kit::Kit,
    lifecycle::{self, Exit},
    menu::{self, Draft, Menus, Page, Pick},
    replay::Viewer,
};
use crate::{
    content::Order,
    grid::Cell,
    model::{Action, Uid},
    play::{activity::Activity, session},
    store::Settings,
    view::Attack,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Inputs>()
        .init_resource::<Controls>()
        .add_plugins((keyboard::plugin, pointer::plugin))
        .add_systems(
            Update,
            (handle_inputs, perform::carry_on)
                .chain()
                .in_set(Frame::Play),
        );
}

#[derive(Clone, Debug)]
pub enum Input {
    Key(KeyPress),
    Choose(Choice),
}

/// What a button, a menu entry or a click on the map asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    Order(Order),
    Click(Cell),
    /// Takes aim, or fires if already aiming this.
    Ready(Attack),
    /// Asks first if it is dangerous.
    Attempt(Action),
    /// Has been confirmed.
    Perform(Action),
    /// Takes no time, and leaves the page open.
    Train(Action),
    /// Something asked of a resident, whose page stays open and shows the answer.
    Ask(Action),
    Set(Settings),
    Open(Page),
    Back,
    Pick(Pick),
    Begin,
    Continue(String),
    /// Saves first, and asks if that fails.
    Leave(Exit),
    LeaveUnsaved(Exit),
}

#[derive(Resource, Default)]
pub struct Inputs {
    queue: VecDeque<Input>,
    /// Set at a new danger: a key that is being held must be let go before it counts again.
    ignores_repeats: bool,
}

impl Inputs {
    pub fn push(&mut self, input: Input) {
        if let Input::Key(key) = &input {
            if key.is_repeat && (self.ignores_repeats || !self.queue.is_empty()) {
                return;
            }
            self.ignores_repeats = false;
        }
        self.queue.push_back(input);
    }

    /// Forgets everything typed ahead.
    fn drop_pending(&mut self) {
        self.queue.clear();
        self.ignores_repeats = true;
    }
}

/// What the player is in the middle of.
#[derive(Resource, Default)]
pub struct Controls {
    pub mode: Mode,
    pub activity: Option<Activity>,
    /// The monster last attacked.
    pub target: Option<Uid>,
    /// Steps away from the zoom that fits the window.
    pub zoom: i32,
}

impl Controls {
    pub fn reset(&mut self) {
        *self = Self {
            zoom: self.zoom,
            ..default()
        };
    }
}

fn handle_inputs(world: &mut World) {
    while let Some(input) = world.resource_mut::<Inputs>().queue.pop_front() {
        world.resource_mut::<Awake>().stay();
        let choice = match input {
            Input::Choose(choice) => Some(choice),
            Input::Key(key) if world.resource::<Menus>().top().is_some() => {
                menu::press(world, &key)
            }
            Input::Key(key) if key.is_repeat && world.resource::<Controls>().activity.is_some() => {
                None
            }
            Input::Key(key) => key
                .order(&world.resource::<Kit>().keymap)
                .map(Choice::Order),
        };
        if let Some(choice) = choice {
            choose(world, choice);
        }
    }
}

fn choose(world: &mut World, choice: Choice) {
    if world.contains_resource::<Viewer>() {
        return orders::while_watching(world, choice);
    }
    world.resource_mut::<Controls>().activity = None;
    if matches!(
        choice,
        Choice::Ready(_) | Choice::Attempt(_) | Choice::Perform(_)
    ) {
        world.resource_mut::<Menus>().close_all();
    }
    match choice {
        Choice::Order(order) => orders::obey(world, order),
        Choice::Click(cell) => orders::click(world, cell),
        Choice::Ready(attack) => aiming::ready(world, attack),
        Choice::Attempt(action) => perform::attempt(world, action),
        Choice::Perform(action) => perform::perform(world, action),
        Choice::Train(action) => {
            session::act(world, action);
            menu::refresh(world);
        }
        Choice::Ask(action) => perform::ask(world, action),
        Choice::Set(settings) => {
            lifecycle::change_settings(world, settings);
            menu::refresh(world);
        }
        Choice::Open(page) => menu::open(world, page),
        Choice::Back => menu::back(world),
        Choice::Pick(pick) => menu::pick(world, pick),
        Choice::Begin => {
            let draft = world.resource::<Draft>();
            let (origin, seed) = (draft.origin(), draft.seed());
            lifecycle::begin(world, &origin, seed);
        }
        Choice::Continue(id) => lifecycle::resume(world, &id),
        Choice::Leave(exit) => lifecycle::save_and_leave(world, exit),
        Choice::LeaveUnsaved(exit) => lifecycle::leave(world, exit),
    }
}
