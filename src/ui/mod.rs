//! The window. It shows what `view` knows, and turns keys and clicks into actions for `play`.

mod atlas;
mod frames;
mod input;
mod kit;
mod lifecycle;
mod map;
mod menu;
mod panels;
mod replay;
mod startup;

use std::path::PathBuf;

use bevy::{
    log::{Level, LogPlugin},
    prelude::*,
    render::{RenderPlugin, pipelined_rendering::PipelinedRenderingPlugin},
    window::{PrimaryWindow, WindowResizeConstraints},
};

use crate::{
    content::{Content, Fault, Faults, LookAndFeel, Sources},
    model::Present,
    play::{GamePlugins, Playback, scenario::Scenario, session::Keeping},
    view::cue_plugin,
};

/// What the command line asked for.
#[derive(Resource)]
pub struct Launch {
    pub content: Content,
    pub keeping: Keeping,
    pub seed: Option<u64>,
    /// A file to keep the state of the window in.
    pub report: Option<PathBuf>,
}

/// What the window opens on.
pub enum Show {
    Title,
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
    Listen,
    Play,
    Pack,
    Draw,
    Animate,
}

type MainWindow<'w, 's> = Single<'w, 's, &'static Window, With<PrimaryWindow>>;

/// Touched whenever the run has moved on, so that whatever shows it is drawn again.
#[derive(Resource, Default)]
struct RunMoved;

/// Opens the window, and returns when it closes.
pub fn run(sources: &Sources, launch: Launch, show: Show) -> Result<(), Faults> {
    let assets = LookAndFeel::load(sources)?;
    let backdrop = Scenario::from_file(assets.title_scene.clone(), &launch.content)?;

    let mut app = App::new();
    app.add_plugins((
        startup::guard,
        engine(),
        GamePlugins::new(launch.content.clone()),
        cue_plugin,
    ))
    .insert_resource(launch)
    .insert_resource(lifecycle::Backdrop(backdrop))
    .init_resource::<RunMoved>()
    .add_systems(Present, |mut moved: ResMut<RunMoved>| moved.set_changed())
    .configure_sets(
        Update,
        (
            Frame::Listen,
            Frame::Play,
            Frame::Pack,
            Frame::Draw,
            Frame::Animate,
        )
            .chain(),
    );
    kit::install(&mut app, assets);
    app.add_plugins((
        frames::plugin,
        lifecycle::plugin,
        input::plugin,
        replay::plugin,
        map::plugin,
        panels::plugin,
        menu::plugin,
    ));
    let screen = lifecycle::open(app.world_mut(), show)?;
    match app.insert_state(screen).run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(Fault::new("window", "it closed after an error").into()),
    }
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
            ..default()
        })
        .add_before::<RenderPlugin>(startup::require_adapter)
        .disable::<PipelinedRenderingPlugin>()
}
