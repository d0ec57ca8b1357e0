//! The window on the desktop: its size from one game to the next, and the monitor that it is on.

use bevy::{
    prelude::*,
    window::{
        Monitor, OnMonitor, PrimaryMonitor, PrimaryWindow, WindowCreated, WindowMode,
        WindowResized, WindowScaleFactorChanged,
    },
};

use super::settings::Unwritten;
use crate::widgets::{Frame, Settings, WindowSize};

/// These three are in logical pixels.
pub const USUAL_SIZE: IVec2 = IVec2::new(1280, 720);
pub const LEAST_SIZE: IVec2 = IVec2::new(640, 400);
/// What a frame, a title and a task bar take of a monitor.
const DESKTOP_MARGIN: Vec2 = Vec2::new(32.0, 76.0);

pub fn plugin(app: &mut App) {
    let size = remembered_size(app.world().resource());
    let world = app.world_mut();
    for mut window in world
        .query_filtered::<&mut Window, With<PrimaryWindow>>()
        .iter_mut(world)
    {
        window.resolution = size.max(LEAST_SIZE).as_uvec2().into();
    }
    let may_not_fit = on_message::<WindowCreated>
        .or_eager(on_message::<WindowScaleFactorChanged>)
        .or_eager(any_match_filter::<Added<Monitor>>)
        .or_eager(any_component_removed::<Monitor>);
    app.add_observer(outlive_monitor).add_systems(
        Update,
        (fit_monitor.run_if(may_not_fit), remember_size).in_set(Frame::Listen),
    );
}

fn remembered_size(settings: &Settings) -> IVec2 {
    settings
        .window_size
        .map_or(USUAL_SIZE, |it| IVec2::new(it.width, it.height))
}

#[derive(Component)]
struct LastMonitor(Entity);

/// Bevy despawns a monitor when it is unplugged, and with it every window that is [`OnMonitor`].
fn outlive_monitor(
    placed: On<Insert, OnMonitor>,
    mut commands: Commands,
    windows: Query<&OnMonitor>,
) {
    if let Ok(&OnMonitor(monitor)) = windows.get(placed.entity) {
        commands
            .entity(placed.entity)
            .try_remove::<OnMonitor>()
            .try_insert(LastMonitor(monitor));
    }
}

fn fit_monitor(
    window: Single<(&mut Window, Option<&LastMonitor>), With<PrimaryWindow>>,
    monitors: Query<(Entity, &Monitor, Has<PrimaryMonitor>)>,
) {
    let (mut window, last) = window.into_inner();
    let likeliest = monitors
        .iter()
        .max_by_key(|&(entity, _, is_primary)| (last.is_some_and(|it| it.0 == entity), is_primary));
    let Some((_, monitor, _)) = likeliest.filter(|_| window.mode == WindowMode::Windowed) else {
        return;
    };
    let room = monitor.physical_size().as_vec2() / window.scale_factor() - DESKTOP_MARGIN;
    let fitted = window.size().min(room.floor().max(LEAST_SIZE.as_vec2()));
    if fitted != window.size() {
        window.resolution.set(fitted.x, fitted.y);
        window.position.center(MonitorSelection::Current);
    }
}

fn remember_size(
    mut resized: MessageReader<WindowResized>,
    main: Single<Entity, With<PrimaryWindow>>,
    mut settings: ResMut<Settings>,
    mut unwritten: ResMut<Unwritten>,
) {
    let latest = resized.read().filter(|it| it.window == *main).last();
    // A minimised window can have no size at all.
    if let Some(size) = latest.map(|it| Vec2::new(it.width, it.height).round().as_ivec2())
        && size.cmpge(LEAST_SIZE).all()
        && size.max_element() <= WindowSize::LONGEST_SIDE
        && size != remembered_size(&settings)
        && !settings.fullscreen
    {
        settings.window_size = Some(WindowSize {
            width: size.x,
            height: size.y,
        });
        unwritten.mark();
    }
}
