//! Watching a replay: pause, step and speed.

use bevy::prelude::*;

use crate::{
    content::Order,
    grid::Direction,
    play::Playback,
    widgets::{Awake, Frame},
};

/// Actions a second.
const SPEEDS: [u32; 6] = [2, 5, 10, 25, 100, 500];

pub const PAUSE: Order = Order::Confirm;
pub const STEP: Order = Order::Go(Direction::East);
pub const FASTER: Order = Order::Go(Direction::North);
pub const SLOWER: Order = Order::Go(Direction::South);

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        advance
            .in_set(Frame::Play)
            .run_if(resource_exists::<Viewer>),
    );
}

/// Present while the window shows a replay, and not a game.
#[derive(Resource)]
pub struct Viewer {
    pub paused: bool,
    speed: usize,
    /// Actions that are due and not yet played.
    due: f32,
}

impl Default for Viewer {
    fn default() -> Self {
        Self {
            paused: false,
            speed: 2,
            due: 0.0,
        }
    }
}

impl Viewer {
    pub fn speed(&self) -> u32 {
        SPEEDS[self.speed]
    }

    pub fn obey(&mut self, order: Order) {
        match order {
            PAUSE => self.paused = !self.paused,
            STEP | Order::Wait => (self.paused, self.due) = (true, self.due.floor() + 1.0),
            FASTER => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            SLOWER => self.speed = self.speed.saturating_sub(1),
            _ => {}
        }
    }
}

fn advance(world: &mut World) {
    // Its speed is its own, whatever that of animation.
    let time = world.resource::<Time<Virtual>>();
    let elapsed = time.delta_secs() / time.relative_speed();
    let mut viewer = world.resource_mut::<Viewer>();
    // Only the controls need drawing again when this changes, and the clock is not one of them.
    let clock = viewer.bypass_change_detection();
    if !clock.paused {
        clock.due += elapsed * clock.speed() as f32;
    }
    let (steps, is_running) = (clock.due as u32, !clock.paused);
    clock.due = clock.due.fract();
    let has_ended = world.resource_scope(|world, mut playback: Mut<Playback>| {
        !(0..steps).all(|_| playback.step(world))
    });
    if has_ended {
        world.resource_mut::<Viewer>().paused = true;
    }
    if is_running {
        world.resource_mut::<Awake>().stay();
    }
}
