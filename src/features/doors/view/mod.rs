//! What the character could do with the doors beside them.

pub mod wording;

use bevy::prelude::*;

use super::rules::{find_spike, locked_form};
use crate::{
    engine::{Action, view::Knowledge},
    grid::Direction,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(wording::plugin);
}

/// What the character could do to keep each neighbouring door shut: close it, or else lock it.
pub fn doors_to_shut(knowledge: &Knowledge) -> Vec<Action> {
    let shut = |way| {
        let door = knowledge.floor.terrain(knowledge.here() + way)?;
        let can_lock =
            locked_form(&knowledge.content.rules.doors, door, knowledge.me.stats).is_ok();
        door.closes_to
            .map(|_| Action::Close(way))
            .or(can_lock.then_some(Action::Lock(way)))
    };
    Direction::ALL.into_iter().filter_map(shut).collect()
}

/// Each neighbouring door that would take a spike.
pub fn doors_to_bar(knowledge: &Knowledge) -> Vec<Action> {
    let bar = |way| {
        knowledge
            .floor
            .terrain(knowledge.here() + way)?
            .bars_to
            .map(|_| Action::Bar(way))
    };
    Direction::ALL.into_iter().filter_map(bar).collect()
}

pub fn has_spike(knowledge: &Knowledge) -> bool {
    find_spike(&knowledge.content, knowledge.me.pack).is_some()
}
