//! Rows and columns.

use bevy::prelude::*;

/// Children side by side, centred on one line.
pub fn row(gap: Val) -> Node {
    Node {
        column_gap: gap,
        align_items: AlignItems::Center,
        flex_shrink: 0.0,
        ..default()
    }
}

pub fn column(gap: Val) -> Node {
    Node {
        flex_direction: FlexDirection::Column,
        row_gap: gap,
        flex_shrink: 0.0,
        ..default()
    }
}

/// Takes the room that is left over, and clips what does not fit in it.
pub fn rest_of_row(node: Node) -> Node {
    Node {
        flex_grow: 1.0,
        flex_shrink: 1.0,
        flex_basis: px(0),
        min_width: px(0),
        overflow: Overflow::clip_x(),
        ..node
    }
}
