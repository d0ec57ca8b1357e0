//! The keys that step and wait.

use bevy::prelude::*;

use crate::{
    content::Order, engine::Action, features::controls::ui::orders::AddOrder, grid::Direction,
};

pub fn plugin(app: &mut App) {
    for way in Direction::ALL {
        app.add_action_order(Order::Go(way), Action::Move(way));
    }
    app.add_action_order(Order::Wait, Action::Wait);
}
