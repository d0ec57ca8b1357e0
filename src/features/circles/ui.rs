//! The key that links, and the lines that join a circle.

use bevy::prelude::*;

use super::view::{can_link, links};
use crate::{
    content::{Order, Tone, text},
    engine::{Action, view::Knowledge},
    features::controls::ui::orders::{AddOrder, ButtonGroup},
    widgets::{AddMapMarks, Glow, Kit, MapMark},
};

pub fn plugin(app: &mut App) {
    app.add_action_order(Order::Link, Action::Link)
        .add_button(ButtonGroup::Underfoot, Order::Link, |it| {
            can_link(it).then_some(text!(it, "circles.link"))
        })
        .add_map_marks(draw);
}

fn draw(mut commands: Commands, knowledge: Knowledge, kit: Res<Kit>, glow: Res<Glow>) {
    for (member, leader, is_own) in links(&knowledge) {
        let tint = kit.tone(if is_own { Tone::Source } else { Tone::Ghostly });
        commands.spawn_batch(glow.thread(member, leader, tint).map(|it| (MapMark, it)));
    }
}
