//! The window. It draws the map and the panels, holds the features' interfaces, and turns keys and
//! clicks into actions for `play`.

mod bevy_setup;
mod coaching;
pub mod failure;
mod glossary;
mod graphics;
mod icon;
pub mod input;
pub mod launch;
mod lifecycle;
mod map;
mod notes;
mod pages;
mod panels;
mod placement;
pub mod reload;
mod replay;
pub mod report;
mod screen_reader;
mod settings;
pub mod sound;
mod sprites;

mod trouble;
mod underway;

use bevy::prelude::*;

use self::{
    failure::FailureReporter,
    launch::{Launch, Show, Watched},
    underway::Underway,
};
pub use self::{
    lifecycle::show_ending,
    notes::complain,
    pages::requests::{Exit, Leave},
    settings::read_settings,
};
use crate::{
    content::{Fault, Faults, Sources},
    engine::{Present, view::cue_plugin},
    features::controls::ui::key_commands::KeyCommands,
    play::{GamePlugins, reload::Installation},
    widgets::{Kit, RunMoved, install_widgets, unshifted_keys_plugin},
};

/// Opens the window, and returns when it closes.
pub fn run_window(
    sources: Sources,
    files: Installation,
    launch: Launch,
    show: Show,
    failures: &FailureReporter,
) -> Result<(), Faults> {
    match window_app(sources, files, launch, show, failures)?.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(Fault::new("window", "it closed after an error").into()),
    }
}

/// The game and its window, ready to run.
pub fn window_app(
    sources: Sources,
    files: Installation,
    launch: Launch,
    show: Show,
    failures: &FailureReporter,
) -> Result<App, Faults> {
    let mut app = App::new();
    failures.watch(&mut app);
    app.add_plugins((
        bevy_setup::for_window(),
        bevy_setup::unpool_meshes,
        lifecycle::signal_plugin,
        sound::plugin,
        icon::plugin,
        unshifted_keys_plugin,
        map::idling::wake_plugin,
    ));
    with_interface(app, sources, files, launch, show)
}

/// The game and all of its interface, with no display, graphics adapter or sound. Each
/// [`App::update`] is a frame, which reads [`WindowEvent`](bevy::window::WindowEvent)s and lays out the screen.
pub fn undrawn_app(
    sources: Sources,
    files: Installation,
    launch: Launch,
    show: Show,
) -> Result<App, Faults> {
    let mut app = App::new();
    app.add_plugins(bevy_setup::without_drawing());
    let mut app = with_interface(app, sources, files, launch, show)?;
    app.finish();
    app.cleanup();
    Ok(app)
}

fn with_interface(
    mut app: App,
    sources: Sources,
    files: Installation,
    launch: Launch,
    show: Show,
) -> Result<App, Faults> {
    let warnings = sources.warnings();
    files.left_out.0.iter().chain(&warnings).for_each(complain);
    if let Some(home) = launch.storage.home() {
        // So that it can be found and watched. A home that cannot be written is reported on saving.
        std::fs::create_dir_all(home.mods()).ok();
    }
    let Installation {
        content,
        assets,
        title,
        lessons,
        left_out,
    } = files;

    install_widgets(&mut app, assets, launch.settings.clone());
    app.add_plugins((GamePlugins::new(content.clone()), cue_plugin))
        .insert_resource(launch)
        .insert_resource(trouble::Trouble::new(left_out, warnings))
        .insert_resource(Watched { sources, content })
        .insert_resource(lifecycle::Scenes { title, lessons })
        .init_resource::<Underway>()
        .add_systems(Present, |mut moved: ResMut<RunMoved>| moved.set_changed())
        .add_plugins((
            settings::plugin,
            placement::plugin,
            sprites::plugin,
            lifecycle::plugin,
            input::plugin,
            reload::plugin,
            replay::plugin,
            map::plugin,
            panels::plugin,
            pages::plugin,
            report::plugin,
            glossary::plugin,
            screen_reader::plugin,
            sound::music_plugin,
        ));
    let own_keys = app.world().resource::<Kit>().own_keymap(&default());
    app.world().resource::<KeyCommands>().check(&own_keys)?;
    let screen = lifecycle::open_on(app.world_mut(), show)?;
    app.insert_state(screen)
        .add_plugins(bevy_setup::run_systems_on_one_thread);
    Ok(app)
}
