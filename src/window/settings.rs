//! Keeping the player's options, and making the window follow them.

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
    widgets::{Choice, Frame, Kit, MainWindow, RunMoved, Settings, refresh_page},
};

/// The window size at which the theme's sizes are taken as they stand.
const NATURAL_SIZE: Vec2 = Vec2::new(1280.0, 720.0);
/// The least room in which everything fits. No scale is used that would leave less.
const LEAST_SIZE: Vec2 = Vec2::new(960.0, 540.0);

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (follow.run_if(resource_changed::<Settings>), scale_interface).in_set(Frame::Restyle),
    );
}

pub fn read_settings(launch: &Launch) -> Settings {
    let home = launch.storage.home();
    home.and_then(|home| Settings::read(home).inspect_err(complain).ok())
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
    (window.size() / LEAST_SIZE).min_element().max(0.25)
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
