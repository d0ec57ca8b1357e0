//! The page for giving orders.

use bevy::prelude::*;

use super::view::{bond_card, can_bond};
use crate::{
    content::{Line, Order, Tone, say, text},
    engine::{
        Action, Bidding,
        view::{Card, Knowledge},
    },
    features::controls::ui::{
        modes::{Controls, current_target},
        orders::{AddOrder, ButtonGroup},
        pages::run_page,
        requests::{Attempt, decline},
    },
    grid::Cell,
    widgets::{Choice, Entry, Menu, keys_from},
};

pub fn plugin(app: &mut App) {
    app.add_order(Order::Bid, open_orders)
        .add_button(ButtonGroup::Abilities, Order::Bid, |it| {
            (!it.creatures.companions().is_empty()).then_some(text!(it, "companions.orders"))
        });
}

fn open_orders(knowledge: &Knowledge, controls: &Controls) -> Option<Choice> {
    let target = current_target(knowledge, controls).map(|it| it.cell);
    Some(match knowledge.creatures.companions().is_empty() {
        true => decline(Line("NoCompanion")),
        false => Choice::open(run_page("Orders", move |it| orders_menu(it, target))),
    })
}

fn orders_menu(knowledge: &Knowledge, target: Option<Cell>) -> Menu {
    let entry = |key, label: &str, bidding| {
        Entry::new(key, label, Choice::of(Attempt(Action::Bid(bidding))))
    };
    let mut entries = vec![
        entry(
            'f',
            text!(knowledge, "companions.follow_me_and"),
            Bidding::Follow,
        ),
        entry(
            'k',
            text!(knowledge, "companions.keep_back_and"),
            Bidding::KeepBack,
        ),
        entry(
            'h',
            text!(knowledge, "companions.hold_this_place"),
            Bidding::Hold,
        ),
    ];
    if let Some(foe) = target
        .and_then(|cell| knowledge.creatures.contact_at(cell)?.foe)
        .filter(|foe| foe.ally.is_none())
    {
        entries.push(entry(
            'a',
            &say!(knowledge, "companions.attack", foe = foe.name()),
            Bidding::Attack(foe.cell),
        ));
    }
    let willing = knowledge
        .creatures
        .companions()
        .into_iter()
        .filter(|&it| can_bond(knowledge, it).is_ok());
    entries.extend(
        willing
            .zip(keys_from('1'..='9'))
            .map(|(companion, key)| Entry {
                card: Some(bond_card(knowledge)),
                ..Entry::new(
                    key,
                    say!(
                        knowledge,
                        "companions.bond_as_your",
                        companion = companion.name()
                    ),
                    Choice::of(Attempt(Action::BondWarder(companion.cell))),
                )
            }),
    );
    let about = say!(
        knowledge,
        "companions.order_takes_no",
        meaning = Order::Bid.meaning(knowledge.language())
    );
    Menu {
        title: text!(knowledge, "companions.orders").into(),
        intro: Card::default().line(Tone::Faint, about),
        entries,
        ..default()
    }
}
