//! The window. It shows what `view` knows, and turns keys and clicks into actions for `play`.

mod atlas;
mod engine;
mod frames;
mod input;
mod kit;
mod lifecycle;
mod map;
mod menu;
mod panels;
mod reload;
mod replay;
mod report;
mod settings;
mod sound;
mod startup;

use std::path::PathBuf;

use bevy::{prelude::*, window::PrimaryWindow};

use crate::{
    content::{Fault, Faults, Sources},
    model::Present,
    play::{GamePlugins, Playback, reload::Installation, scenario::Scenario, session::Storage},
    view::{StatusLines, cue_plugin},
};

pub use input::{AddKeyCommand, KeyPress};
pub use report::{is_settled, window_state};
pub use sound::Mixer;

/// What the command line asked for.
#[derive(Resource)]
pub struct Launch {
    pub storage: Storage,
    pub seed: Option<u64>,
    /// A file to keep the state of the window in.
    pub report: Option<PathBuf>,
}

/// What the window opens on.
pub enum Show {
    Title,
    Sandbox,
    Scenario(Box<Scenario>),
    Replay(Box<Playback>),
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Screen {
    #[default]
    Title,
    Playing,
}

/// The parts of a frame, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Frame {
    Reload,
    Listen,
    Play,
    Restyle,
    Pack,
    Draw,
    Animate,
}

type MainWindow<'w, 's> = Single<'w, 's, &'static Window, With<PrimaryWindow>>;

/// Touched whenever the run has moved on, so that whatever shows it is drawn again.
#[derive(Resource, Default)]
struct RunMoved;

/// Opens the window, and returns when it closes.
pub fn run(
    sources: Sources,
    files: Installation,
    launch: Launch,
    show: Show,
) -> Result<(), Faults> {
    match window_app(sources, files, launch, show)?.run() {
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
) -> Result<App, Faults> {
    let mut app = App::new();
    app.add_plugins((
        startup::guard,
        engine::for_window(),
        engine::unpool_meshes,
        lifecycle::signal_plugin,
        sound::plugin,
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
    app.add_plugins(engine::without_drawing());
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
    sources.strays().iter().for_each(lifecycle::complain);
    if let Some(home) = launch.storage.home() {
        // So that it can be found and watched. A home that cannot be written is reported on saving.
        std::fs::create_dir_all(home.mods()).ok();
    }
    let Installation {
        content,
        assets,
        title,
        lessons,
    } = files;

    app.add_plugins((GamePlugins::new(content.clone()), cue_plugin))
        .insert_resource(launch)
        .insert_resource(reload::Watched { sources, content })
        .insert_resource(lifecycle::Scenes { title, lessons })
        .init_resource::<RunMoved>()
        .init_resource::<StatusLines>()
        .add_systems(Present, |mut moved: ResMut<RunMoved>| moved.set_changed())
        .configure_sets(
            Update,
            (
                Frame::Reload,
                Frame::Listen,
                Frame::Play,
                Frame::Restyle,
                Frame::Pack,
                Frame::Draw,
                Frame::Animate,
            )
                .chain(),
        );
    app.add_plugins(settings::plugin);
    kit::install(&mut app, assets);
    app.add_plugins((
        frames::plugin,
        lifecycle::plugin,
        input::plugin,
        reload::plugin,
        replay::plugin,
        map::plugin,
        panels::plugin,
        menu::plugin,
        report::plugin,
    ));
    let own_keys = app.world().resource::<kit::Kit>().own_keymap(&default());
    app.world()
        .resource::<input::KeyCommands>()
        .check(&own_keys)?;
    let screen = lifecycle::open(app.world_mut(), show)?;
    app.insert_state(screen);
    Ok(app)
}
