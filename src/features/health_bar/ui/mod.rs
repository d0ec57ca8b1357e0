//! Drawing the bars: in the sidebar or a window of their own, in tooltips and on the map.

mod bar;
mod detached;
mod line;
mod list;

use bevy::prelude::*;

use crate::{features::controls::ui::modes::panels_are_stale, widgets::Frame};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            detached::open_or_close.in_set(Frame::Pack),
            (list::draw, detached::draw)
                .in_set(Frame::Draw)
                .run_if(panels_are_stale()),
            (bar::add_to_figures, bar::add_to_tooltips).in_set(Frame::Decorate),
        ),
    );
}
