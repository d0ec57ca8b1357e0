//! Keys and clicks go into one queue, and are handled one at a time, each in the light of the last.

mod aiming;
mod key_commands;
mod keyboard;
mod orders;
mod perform;
mod pointer;

use std::{collections::VecDeque, time::Duration};

use bevy::prelude::*;

pub use aiming::{DoorWork, Gaze, Mode, target};
pub use key_commands::{AddKeyCommand, KeyCommand, KeyCommands};
pub use keyboard::{KeyPress, is_modifier};
pub use pointer::Pointing;

use super::{
    Frame,
    frames::Awake,
    kit::Kit,
    lifecycle::{self, Exit},
    menu::{self, Draft, Menus, Page, Pick},
    replay::Viewer,
    settings,
};
use crate::{
    content::{Ability, Order},
    grid::Cell,
    model::{Action, FloorId, Uid},
    play::{activity::Activity, session},
    store::Settings,
    view::{Attack, Knowledge},
};

/// After a new danger or a question, keys that step or wait count again only once they have paused this long.
const PAUSE: Duration = Duration::from_millis(300);

pub fn plugin(app: &mut App) {
    app.init_resource::<Inputs>()
        .init_resource::<Controls>()
        .init_resource::<KeyCommands>()
        .add_plugins((keyboard::plugin, pointer::plugin))
        .add_systems(
            Update,
            (sit_out_burst, handle_inputs, perform::carry_on)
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
    /// To something seen, on any floor.
    Journey(FloorId, Cell),
    Set(Settings),
    /// As `Set`, and leaves the page that asked for a key.
    Rebind(Settings),
    /// Answers a hint or a step of the tutorial.
    ReadOn,
    Tutorial,
    SkipLessons(usize),
    Open(Page),
    Back,
    /// So many rows down the open page.
    Scroll(isize),
    Pick(Pick),
    Begin,
    Continue(String),
    /// Saves first, and asks if that fails.
    Leave(Exit),
    LeaveUnsaved(Exit),
}

impl Choice {
    /// Takes aim if the attack's `ability` needs it, and otherwise uses it at once.
    pub fn using(knowledge: &Knowledge, attack: Attack, ability: &Ability) -> Self {
        match ability.shape.range() {
            Some(_) => Self::Ready(attack),
            None => Self::Attempt(attack.at(knowledge.here(), knowledge.here())),
        }
    }
}

#[derive(Resource, Default)]
pub struct Inputs {
    queue: VecDeque<Input>,
    /// Set at a new danger: a key that is being held must be let go before it counts again.
    ignores_repeats: bool,
    /// Set then too: how long it has been since a key of the burst that ran into it.
    lull: Option<Duration>,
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

    /// As that, and the rest of a burst that is still on its way.
    fn take_fright(&mut self) {
        self.drop_pending();
        self.lull = Some(Duration::ZERO);
    }
}

/// What the player is in the middle of.
#[derive(Resource, Default)]
pub struct Controls {
    pub mode: Mode,
    pub activity: Option<Activity>,
    /// The monster last attacked.
    pub target: Option<Uid>,
    /// What looking is for.
    pub gaze: Gaze,
}

impl Controls {
    pub fn reset(&mut self) {
        *self = default();
    }

    /// The default, unless the player is looking.
    pub fn gaze(&self) -> Gaze {
        if matches!(self.mode, Mode::Looking { .. }) {
            self.gaze
        } else {
            default()
        }
    }
}

/// Drops the keys of a burst until it pauses. A slow frame is no pause, since keys come with it.
fn sit_out_burst(
    mut inputs: ResMut<Inputs>,
    mut awake: ResMut<Awake>,
    kit: Res<Kit>,
    time: Res<Time<Real>>,
) {
    let Some(lull) = inputs.lull else { return };
    let is_of_burst = |input: &Input| matches!(input, Input::Key(key) if matches!(key.order(&kit.keymap), Some(Order::Go(_) | Order::Wait | Order::Rest | Order::Explore)));
    let stale = inputs.queue.iter().take_while(|it| is_of_burst(it)).count();
    inputs.queue.drain(..stale);
    // Any other key or click is a fresh decision.
    inputs.lull = Some(if stale > 0 {
        Duration::ZERO
    } else {
        lull + time.delta()
    })
    .filter(|&it| it < PAUSE && inputs.queue.is_empty());
    awake.stay();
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
            Input::Key(key) => {
                let added = || {
                    key.characters()
                        .find_map(|it| world.resource::<KeyCommands>().action(it))
                };
                let order = key.order(&world.resource::<Kit>().keymap);
                order
                    .map(Choice::Order)
                    .or_else(|| added().map(Choice::Attempt))
            }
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
        Choice::Ready(_) | Choice::Attempt(_) | Choice::Perform(_) | Choice::Journey(..)
    ) {
        world.resource_mut::<Menus>().close_all();
    }
    match choice {
        Choice::Order(order) => orders::obey(world, order),
        // A click queued before a menu opened must not play beneath it.
        Choice::Click(_) if world.resource::<Menus>().top().is_some() => {}
        Choice::Click(cell) => orders::click(world, cell),
        Choice::Ready(attack) => aiming::ready(world, attack),
        Choice::Attempt(action) => perform::attempt(world, action),
        Choice::Perform(action) => perform::perform(world, action),
        Choice::Train(action) => {
            session::act(world, action);
            menu::refresh(world);
        }
        Choice::Ask(action) => perform::ask(world, action),
        Choice::Journey(floor, cell) => {
            perform::begin_activity(world, Activity::Journey(floor, cell))
        }
        Choice::Set(changed) => {
            settings::change(world, changed);
            menu::refresh(world);
        }
        Choice::Rebind(changed) => {
            settings::change(world, changed);
            menu::back(world);
        }
        Choice::ReadOn => lifecycle::read_on(world),
        Choice::Tutorial => lifecycle::begin_tutorial(world),
        Choice::SkipLessons(count) => lifecycle::skip_lessons(world, count),
        Choice::Open(page) => menu::open(world, page),
        Choice::Scroll(rows) => world.resource_mut::<Menus>().scroll(rows),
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
