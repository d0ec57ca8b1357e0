//! The key and the slot for embracing, and what the Source adds to the list of spells.

mod gauges;
mod shield_marks;

use bevy::prelude::*;

use super::view::{
    bar_to_casting, chance_to_break, embrace_odds, risks::shield_offer, source_reach,
    source_summary, stamina_card,
};
use crate::{
    content::{Order, Tone, text},
    engine::{
        Action, Refusal,
        view::{Card, Knowledge, refusal_words},
    },
    features::{
        casting::ui::spells_page,
        controls::ui::{
            gauges::{AddGauge, GaugePlace},
            orders::{AddOrder, HotSlot, SlotGroup},
            pages::{AddToPage, confirm_page},
            requests::Attempt,
        },
    },
    widgets::{Choice, Menu},
};

pub fn plugin(app: &mut App) {
    app.add_plugins(shield_marks::plugin)
        .add_to_page(spells_page(), add_source_summary)
        .add_gauge(GaugePlace::AboveHealth, gauges::draw_stamina)
        .add_gauge(GaugePlace::BelowHealth, gauges::draw_mana)
        .add_slots(SlotGroup::First, |it, _| Vec::from_iter(embrace_slot(it)))
        .add_question(|it, action| {
            Some(confirm_page(shield_offer(it, action)?, Action::BreakShield))
        })
        .add_order(Order::Embrace, |knowledge, _| {
            Some(Choice::of(Attempt(
                knowledge
                    .me
                    .holding
                    .map_or(Action::Embrace, |_| Action::Release),
            )))
        });
}

fn add_source_summary(knowledge: &Knowledge, menu: &mut Menu) {
    let (tone, summary) = source_summary(knowledge);
    let why_not = bar_to_casting(knowledge).map_or("", |it| refusal_words(&knowledge.content, it));
    menu.intro = Card::default()
        .line(tone, summary)
        .line(Tone::Warning, why_not);
}

fn embrace_slot(knowledge: &Knowledge) -> Option<HotSlot> {
    source_reach(knowledge)?;
    let (name, tone, detail) = match (knowledge.me.holding, embrace_odds(knowledge)) {
        (Some(_), _) => (
            text!(knowledge, "embrace.release"),
            Tone::Source,
            text!(knowledge, "embrace.holding").to_owned(),
        ),
        (None, Ok(odds)) if odds.of_burnout().is_possible() => (
            text!(knowledge, "embrace.embrace"),
            Tone::Danger,
            odds.of_holding().to_string(),
        ),
        (None, Ok(odds)) => (
            text!(knowledge, "embrace.embrace"),
            Tone::Faint,
            odds.of_holding().to_string(),
        ),
        (None, Err(Refusal::Shielded)) if let Some(chance) = chance_to_break(knowledge) => (
            text!(knowledge, "embrace.break"),
            Tone::Danger,
            chance.to_string(),
        ),
        (None, Err(_)) => (
            text!(knowledge, "embrace.embrace"),
            Tone::Danger,
            text!(knowledge, "embrace.cannot").to_owned(),
        ),
    };
    let (detail, tip) = ((tone, detail.clone(), detail), stamina_card(knowledge));
    Some(HotSlot {
        order: Order::Embrace,
        icon: None,
        name: name.into(),
        detail,
        tip,
        is_ready: false,
    })
}
