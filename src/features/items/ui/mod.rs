//! The keys, buttons and slot for what is carried.

mod pack;
pub mod readables;
pub mod talents;

use bevy::prelude::*;

use self::{pack::pack_page, readables::readables_page, talents::talents_page};
use super::view::item_card;
use crate::{
    content::{Order, Tone, say, text},
    engine::{
        Action,
        view::{Attack, Knowledge, refusal_line},
    },
    features::{
        abilities::view::{missiles_for, ranged_attack, talents_and_devices},
        controls::ui::{
            modes::current_target,
            orders::{AddOrder, ButtonGroup, HotSlot, SlotGroup},
            requests::{TakeAim, decline},
        },
    },
    widgets::Choice,
};

pub fn plugin(app: &mut App) {
    app.add_slots(SlotGroup::Last, |it, aimed| {
        Vec::from_iter(missile_slot(it, aimed))
    })
    .add_action_order(Order::PickUp, Action::PickUp)
    .add_action_order(Order::CoverLight, Action::ToggleLight)
    .add_page_order(Order::Pack, pack_page())
    .add_page_order(Order::Talents, talents_page())
    .add_order(Order::Shoot, |knowledge, _| {
        Some(
            ranged_attack(knowledge)
                .map_or_else(|it| decline(refusal_line(it)), |it| Choice::of(TakeAim(it))),
        )
    })
    // With a cursor, the same key recalls a monster.
    .add_order(Order::Recall, |knowledge, controls| {
        let target = current_target(knowledge, controls).map(|it| it.cell);
        controls
            .mode
            .cursor()
            .is_none()
            .then(|| Choice::open(readables_page(target)))
    })
    .add_button(ButtonGroup::Gear, Order::CoverLight, |it| {
        Some(if it.me.equipment.light_covered {
            text!(it, "items.uncover_light")
        } else {
            text!(it, "items.cover_light")
        })
    })
    .add_button(ButtonGroup::Gear, Order::Pack, |it| {
        Some(text!(it, "items.pack"))
    })
    .add_button(ButtonGroup::Abilities, Order::Talents, |it| {
        (!talents_and_devices(it).is_empty()).then_some(text!(it, "items.talents"))
    })
    .add_button(ButtonGroup::Underfoot, Order::PickUp, |it| {
        it.floor
            .map
            .items_at(it.here())
            .next()
            .map(|_| text!(it, "items.take"))
    });
}

fn missile_slot(knowledge: &Knowledge, aimed: Attack) -> Option<HotSlot> {
    let attack = ranged_attack(knowledge).ok()?;
    let stack = missiles_for(knowledge, attack)?;
    Some(HotSlot {
        order: Order::Shoot,
        icon: Some(knowledge.content[stack.kind].look),
        name: if attack == Attack::Shoot {
            text!(knowledge, "items.shoot")
        } else {
            text!(knowledge, "items.throw")
        }
        .into(),
        detail: (
            Tone::Faint,
            say!(knowledge, "items.count_left", count = stack.count),
            stack.count.to_string(),
        ),
        tip: item_card(knowledge, stack),
        is_ready: aimed == attack,
    })
}
