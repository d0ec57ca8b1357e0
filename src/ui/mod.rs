//! The window. It shows what `view` knows, and turns keys and clicks into actions for `play`.

mod atlas;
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

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    log::{Level, LogPlugin},
    prelude::*,
    render::{
        RenderApp, RenderPlugin,
        mesh::allocator::MeshAllocatorSettings,
        pipelined_rendering::PipelinedRenderingPlugin,
        settings::{WgpuFeatures, WgpuSettings},
    },
    window::{PrimaryWindow, WindowResizeConstraints},
};

use crate::{
    content::{Fault, Faults, Sources},
    model::Present,
    play::{GamePlugins, Playback, reload::Installation, scenario::Scenario, session::Keeping},
    view::cue_plugin,
};

pub use input::KeyPress;
pub use sound::Mixer;

/// What the command line asked for.
#[derive(Resource)]
pub struct Launch {
    pub keeping: Keeping,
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
    sources.strays().iter().for_each(lifecycle::complain);
    if let Some(home) = launch.keeping.home() {
        // So that it can be found and watched. A home that cannot be written is reported on saving.
        std::fs::create_dir_all(home.mods()).ok();
    }
    let Installation {
        content,
        assets,
        title,
        lessons,
    } = files;

    let mut app = App::new();
    app.add_plugins((
        startup::guard,
        engine(),
        unpool_meshes,
        GamePlugins::new(content.clone()),
        cue_plugin,
    ))
    .insert_resource(launch)
    .insert_resource(reload::Watched { sources, content })
    .insert_resource(lifecycle::Scenes { title, lessons })
    .init_resource::<RunMoved>()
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
        sound::plugin,
        report::plugin,
    ));
    let screen = lifecycle::open(app.world_mut(), show)?;
    app.insert_state(screen);
    Ok(app)
}

fn engine() -> impl PluginGroup {
    let window = Window {
        title: "Sourcebound".into(),
        name: Some("sourcebound".into()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 640.0,
            min_height: 400.0,
            ..default()
        },
        ..default()
    };
    DefaultPlugins
        // The run is saved before the window goes.
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        .set(ImagePlugin::default_nearest())
        .set(LogPlugin {
            level: Level::ERROR,
            ..default()
        })
        // A still game draws no frames, so each one that it does draw must be whole and current.
        .set(RenderPlugin {
            synchronous_pipeline_compilation: true,
            // With this feature, the engine compiles shaders for culling meshes in 3D.
            render_creation: WgpuSettings {
                disabled_features: Some(WgpuFeatures::INDIRECT_FIRST_INSTANCE),
                ..default()
            }
            .into(),
            ..default()
        })
        .add_before::<RenderPlugin>(startup::require_adapter)
        .disable::<PipelinedRenderingPlugin>()
        // It would end the process at a second Ctrl-C, in the midst of the save that the first began.
        .disable::<TerminalCtrlCHandlerPlugin>()
}

/// The game's few meshes are tiny, and each pool for them would take megabytes.
fn unpool_meshes(app: &mut App) {
    let mut settings = MeshAllocatorSettings::default();
    settings.slab_allocator_settings.large_threshold = 0;
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.insert_resource(settings);
    }
}
