//! Creatures breathe while the player thinks. That takes two frames a second, and stops soon, so that a game left open still sleeps.

use std::time::Duration;

use bevy::{
    prelude::*,
    sprite::Anchor,
    winit::{UpdateMode, WinitSettings},
};

use super::figures::{Figure, Restless, footing};
use crate::widgets::{Frame, LONGEST_SLEEP, MainWindow, Menus, RunMoved, Settings};

const BEAT: Duration = Duration::from_millis(500);
const BEATS_TO_A_BREATH: u128 = 4;
/// Counted from the last action.
const LASTS: Duration = Duration::from_secs(20);

/// Only a real window has a clock that wakes it.
pub fn wake_plugin(app: &mut App) {
    app.add_systems(Update, breathe.in_set(Frame::Decorate));
}

fn breathe(
    mut since: Local<Duration>,
    time: Res<Time<Real>>,
    moved: Res<RunMoved>,
    settings: Res<Settings>,
    menus: Res<Menus>,
    window: MainWindow,
    mut winit: ResMut<WinitSettings>,
    mut figures: Query<(&Figure, &Restless, &mut Anchor)>,
) {
    if moved.is_changed() {
        *since = time.elapsed();
    }
    let is_lively = !settings.reduced_motion
        && window.focused
        && menus.top().is_none()
        && time.elapsed() < *since + LASTS;
    winit.focused_mode =
        UpdateMode::reactive_low_power(if is_lively { BEAT } else { LONGEST_SLEEP });
    let beat = time.elapsed().as_millis() / BEAT.as_millis();
    for (figure, Restless(uid), mut anchor) in &mut figures {
        let is_raised =
            is_lively && (beat + u128::from(uid.0)) % BEATS_TO_A_BREATH < BEATS_TO_A_BREATH / 2;
        anchor.set_if_neq(footing(figure.is_large, is_raised));
    }
}
