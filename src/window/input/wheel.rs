//! The mouse's wheel, and a touchpad's many small movements, which add up to the same steps.

use bevy::{
    input::mouse::{MouseScrollUnit, MouseWheel},
    prelude::*,
};

use crate::{
    content::Order,
    widgets::{Choice, Frame, GiveOrder, Input, Inputs, MainWindow, Menus, Settings},
};

/// How far fingers travel for one step, in logical pixels.
const PIXELS_PER_ROW: f32 = 32.0;
const PIXELS_PER_ZOOM: f32 = 120.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, scroll.in_set(Frame::Listen));
}

fn scroll(
    mut wheel: MessageReader<MouseWheel>,
    mut menus: ResMut<Menus>,
    mut inputs: ResMut<Inputs>,
    window: MainWindow,
    mut part_step: Local<f32>,
) {
    let is_in_menu = menus.top().is_some();
    let pixels_per_step = window.scale_factor()
        * if is_in_menu {
            PIXELS_PER_ROW
        } else {
            PIXELS_PER_ZOOM
        };
    for turn in wheel.read() {
        let amount = match turn.unit {
            MouseScrollUnit::Line => turn.y,
            MouseScrollUnit::Pixel => turn.y / pixels_per_step,
        };
        let has_reversed = amount * *part_step < 0.0;
        let total = if has_reversed {
            amount
        } else {
            *part_step + amount
        };
        *part_step = total.fract();
        match total as i16 {
            0 => {}
            steps if is_in_menu => menus.scroll(-isize::from(steps)),
            steps => {
                let order = if steps > 0 {
                    Order::ZoomIn
                } else {
                    Order::ZoomOut
                };
                for _ in
                    (Settings::LEAST_ZOOM..Settings::MOST_ZOOM).take(steps.unsigned_abs().into())
                {
                    inputs.push(Input::Choose(Choice::of(GiveOrder(order))));
                }
            }
        }
    }
}
