//! The window's icon, which Bevy does not set. Wayland takes it from the desktop entry.

use bevy::{ecs::system::NonSendMarker, prelude::*, window::WindowCreated, winit::WINIT_WINDOWS};
use winit::window::Icon;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, set_icon.run_if(on_message::<WindowCreated>));
}

/// Only the main thread has the system's windows.
fn set_icon(_: NonSendMarker) {
    let image = image::load_from_memory(include_bytes!("../../desktop/sourcebound.png"));
    let icon = image
        .ok()
        .and_then(|it| Icon::from_rgba(it.to_rgba8().into_raw(), it.width(), it.height()).ok());
    WINIT_WINDOWS.with_borrow(|all| {
        all.windows
            .values()
            .for_each(|it| it.set_window_icon(icon.clone()))
    });
}
