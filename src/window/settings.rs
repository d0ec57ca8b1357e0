//! Keeping the player's options, and making the window follow them.

use std::time::Duration;

use bevy::{
    math::Vec2,
    prelude::*,
    window::{PrimaryWindow, WindowMode},
};

use super::{
    launch::Launch,
    notes::{complain, note_in_log},
};
use crate::{
    content::Tone,
    store::Home,
    widgets::{Awake, Choice, Frame, Kit, MainWindow, RunMoved, Settings, refresh_page},
};

/// The window size at which the theme's sizes are taken as they stand.
const NATURAL_SIZE: Vec2 = Vec2::new(1280.0, 720.0);
/// The least room in which everything fits. No scale is used that would leave less.
const LEAST_ROOM: Vec2 = Vec2::new(960.0, 540.0);

/// A change that comes in many small steps is written once they have stopped for this long.
const STILL_FOR: Duration = Duration::from_millis(500);

pub fn plugin(app: &mut App) {
    app.init_resource::<Unwritten>()
        .add_systems(
            Update,
            (
                follow.run_if(resource_changed::<Settings>),
                scale_interface,
                write_when_still,
            )
                .in_set(Frame::Restyle),
        )
        .add_systems(Last, write_what_is_left.run_if(on_message::<AppExit>));
}

/// How long ago the settings last changed, if the file does not have that yet.
#[derive(Resource, Default)]
pub struct Unwritten(Option<Duration>);

impl Unwritten {
    pub fn mark(&mut self) {
        self.0 = Some(Duration::ZERO);
    }
}

fn write_when_still(
    mut commands: Commands,
    mut unwritten: ResMut<Unwritten>,
    mut awake: ResMut<Awake>,
    time: Res<Time<Real>>,
) {
    if let Some(age) = &mut unwritten.0 {
        awake.stay();
        if *age >= STILL_FOR {
            commands.queue(write_what_is_left);
        }
        // The first frame after a sleep is long, and says nothing of how long ago the change was.
        *age += time.delta().min(STILL_FOR / 5);
    }
}

pub fn write_what_is_left(world: &mut World) {
    if world.resource::<Unwritten>().0.is_some() {
        change_settings(world, world.resource::<Settings>().clone());
    }
}

pub fn read_settings(home: Option<&Home>) -> Settings {
    home.and_then(|home| Settings::read(home).inspect_err(|it| complain(it)).ok())
        .unwrap_or_default()
}

/// Changes them, and shows that on the open page.
pub fn choose_settings(settings: Settings) -> Choice {
    Choice::new(move |world| {
        change_settings(world, settings.clone());
        refresh_page(world);
    })
}

pub fn change_settings(world: &mut World, settings: Settings) {
    world.resource_mut::<Unwritten>().0 = None;
    let home = world.resource::<Launch>().storage.home();
    if let Some(warning) = home.and_then(|home| settings.write(home).unwrap_or_else(Some)) {
        complain(&warning);
        note_in_log(world, Tone::Warning, warning.to_string());
    }
    let old = world.resource::<Settings>();
    // Touching the kit lays everything out again. Keys typed ahead need the new bindings at once.
    if (old.colour_blind, old.vi_keys, &old.keys)
        != (settings.colour_blind, settings.vi_keys, &settings.keys)
    {
        world.resource_mut::<Kit>().suit(&settings);
        // The map's marks are tinted when they are placed.
        world.resource_mut::<RunMoved>().set_changed();
    }
    world.insert_resource(settings);
}

fn follow(
    settings: Res<Settings>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut time: ResMut<Time<Virtual>>,
) {
    let mode = match settings.fullscreen {
        true => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
        false => WindowMode::Windowed,
    };
    if window.mode != mode {
        window.mode = mode;
    }
    time.set_relative_speed(settings.animation_speed as f32 / 100.0);
}

/// The largest scale at which everything fits a window of this size.
pub fn largest_scale(window: &Window) -> f32 {
    (window.size() / LEAST_ROOM).min_element().max(0.25)
}

/// Left to itself, the interface grows by halves, which keeps its sprites sharp.
fn scale_interface(window: MainWindow, settings: Res<Settings>, mut scale: ResMut<UiScale>) {
    let wanted = match settings.ui_scale {
        0 => (((window.size() / NATURAL_SIZE).min_element() * 2.0).floor() / 2.0).max(1.0),
        percent => (percent as f32 / 100.0).max(0.5),
    };
    let fitted = wanted.min(largest_scale(&window));
    if scale.0 != fitted {
        scale.0 = fitted;
    }
}
