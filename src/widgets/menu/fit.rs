//! Making a page fit the window: first by showing fewer rows, and then by scrolling its words.

use bevy::{prelude::*, window::WindowResized};

use crate::widgets::{Awake, Menus, PageStyle};

const FEWEST_ROWS: usize = 3;
/// The most that a row usually takes, in pixels.
const ROW_HEIGHT: f32 = 40.0;

/// The box round a page.
#[derive(Component)]
pub(super) struct Sheet;

/// The words above its rows, which give way when there is too little room.
#[derive(Component)]
pub(super) struct Intro;

pub(super) fn shrink(
    mut menus: ResMut<Menus>,
    mut awake: ResMut<Awake>,
    sheet: Single<&ComputedNode, With<Sheet>>,
    intro: Single<&ComputedNode, With<Intro>>,
) {
    let spill = |node: &ComputedNode| {
        ((node.content_size().y - node.size().y) * node.inverse_scale_factor())
            .round()
            .max(0.0)
    };
    let Some(open) = menus.top().filter(|open| open.menu.is_some()) else {
        return;
    };
    let (hidden, shown) = (spill(&intro), open.rows.min(open.scrolling_entries()));
    let excess = hidden + spill(&sheet);
    // A form shows its last row besides.
    let fewest = FEWEST_ROWS - usize::from(open.page.style == PageStyle::Form);
    let (rows, hidden) = match excess > 1.0 && shown > fewest {
        true => (
            shown
                .saturating_sub(((excess / ROW_HEIGHT) as usize).max(1))
                .max(fewest),
            0.0,
        ),
        false => (
            open.rows,
            if hidden > 1.0 {
                hidden.max(open.hidden)
            } else {
                0.0
            },
        ),
    };
    if (rows, hidden) != (open.rows, open.hidden) {
        let cursor = open.cursor;
        if let Some(open) = menus.0.last_mut() {
            (open.rows, open.hidden) = (rows, hidden);
        }
        menus.move_cursor_to(cursor);
        awake.stay();
    }
}

/// There may be more room now.
pub(super) fn regrow(
    mut menus: ResMut<Menus>,
    mut resized: MessageReader<WindowResized>,
    scale: Res<UiScale>,
) {
    if resized.read().count() > 0 || scale.is_changed() {
        for open in &mut menus.0 {
            (open.rows, open.hidden, open.scroll) = (open.page.rows, 0.0, 0.0);
        }
    }
}
