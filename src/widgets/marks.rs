//! What features draw on the map afresh whenever the run moves on.

use bevy::{ecs::system::ScheduleSystem, prelude::*};

use super::{Frame, RunMoved, Screen};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        erase
            .in_set(Frame::Draw)
            .run_if(resource_changed::<RunMoved>),
    );
}

/// It lasts until the run next moves on.
#[derive(Component, Clone)]
#[require(DespawnOnExit<Screen> = DespawnOnExit(Screen::Playing))]
pub struct MapMark;

pub trait AddMapMarks {
    /// Adds a system that spawns [`MapMark`]s.
    fn add_map_marks<M>(&mut self, draw: impl IntoScheduleConfigs<ScheduleSystem, M>) -> &mut Self;
}

impl AddMapMarks for App {
    fn add_map_marks<M>(&mut self, draw: impl IntoScheduleConfigs<ScheduleSystem, M>) -> &mut Self {
        self.add_systems(
            Update,
            draw.in_set(Frame::Animate)
                .run_if(resource_changed::<RunMoved>),
        )
    }
}

fn erase(mut commands: Commands, marks: Query<Entity, With<MapMark>>) {
    marks.iter().for_each(|it| commands.entity(it).despawn());
}
