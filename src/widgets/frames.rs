//! The parts of a frame. A still game sleeps: frames are drawn only while something is changing.

use std::time::Duration;

use bevy::{
    prelude::*,
    window::{PrimaryWindow, RequestRedraw, WindowEvent},
    winit::{UpdateMode, WinitSettings},
};

/// Layout and picking each lag a change by a frame.
const FRAMES_TO_SETTLE: u8 = 3;
/// The first frame after a sleep is long, and would swallow an animation whole.
const LONGEST_FRAME: Duration = Duration::from_millis(50);

pub const LONGEST_SLEEP: Duration = Duration::from_secs(60);

pub(super) fn plugin(app: &mut App) {
    let until_woken = UpdateMode::reactive_low_power(LONGEST_SLEEP);
    app.insert_resource(WinitSettings {
        focused_mode: until_woken,
        unfocused_mode: until_woken,
    })
    .insert_resource(Time::<Virtual>::from_max_delta(LONGEST_FRAME))
    .insert_resource(Awake(4 * FRAMES_TO_SETTLE))
    .init_resource::<RunMoved>()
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
            Frame::Decorate,
        )
            .chain(),
    )
    .add_systems(First, wake_for_events)
    .add_systems(Last, request_frames);
}

/// How many more frames will be drawn without any input.
#[derive(Resource)]
pub struct Awake(u8);

impl Awake {
    /// Whether this is the last frame before sleep.
    pub fn is_settling(&self) -> bool {
        self.0 == 0
    }

    pub fn stay(&mut self) {
        self.0 = self.0.max(FRAMES_TO_SETTLE);
    }
}

fn wake_for_events(mut awake: ResMut<Awake>, mut events: MessageReader<WindowEvent>) {
    if events.read().any(|event| {
        !matches!(
            event,
            WindowEvent::RequestRedraw(_) | WindowEvent::MouseMotion(_)
        )
    }) {
        awake.stay();
    }
    events.clear();
}

pub fn request_frames(mut awake: ResMut<Awake>, mut redraw: MessageWriter<RequestRedraw>) {
    if awake.0 > 0 {
        awake.0 -= 1;
        redraw.write(RequestRedraw);
    }
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Title,
    Playing,
}

/// The parts of a frame, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Frame {
    Reload,
    Listen,
    Play,
    Restyle,
    Pack,
    Draw,
    Animate,
    /// Features add to what has just been drawn.
    Decorate,
}

pub type MainWindow<'w, 's> = Single<'w, 's, &'static Window, With<PrimaryWindow>>;

/// Touched whenever the run has moved on, so that whatever shows it is drawn again.
#[derive(Resource, Default)]
pub struct RunMoved;
