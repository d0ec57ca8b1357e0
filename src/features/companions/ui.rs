//! The page for giving orders.

use bevy::prelude::*;

use super::view::{bond_card, can_bond};
use crate::{
    content::{Line, Order, Tone},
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
    widgets::{Choice, Entry, Menu},
};

pub fn plugin(app: &mut App) {
    app.add_order(Order::Bid, open_orders)
        .add_button(ButtonGroup::Abilities, Order::Bid, |it| {
            (!it.creatures.companions().is_empty()).then_some("Orders")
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
        entry('f', "Follow me, and fight what comes", Bidding::Follow),
        entry('k', "Keep back, and only heal", Bidding::KeepBack),
        entry('h', "Hold this place", Bidding::Hold),
    ];
    if let Some(foe) = target
        .and_then(|cell| knowledge.creatures.contact_at(cell)?.foe)
        .filter(|foe| foe.ally.is_none())
    {
        entries.push(entry(
            'a',
            &format!("Attack {}", foe.name()),
            Bidding::Attack(foe.cell),
        ));
    }
    let willing = knowledge
        .creatures
        .companions()
        .into_iter()
        .filter(|&it| can_bond(knowledge, it).is_ok());
    entries.extend(willing.zip('1'..='9').map(|(companion, key)| Entry {
        card: Some(bond_card(knowledge)),
        ..Entry::new(
            key,
            format!("Bond {} as your Warder", companion.name()),
            Choice::of(Attempt(Action::BondWarder(companion.cell))),
        )
    }));
    let about = format!("{} An order takes no time.", Order::Bid.meaning());
    Menu {
        title: "Orders".into(),
        intro: Card::default().line(Tone::Faint, about),
        entries,
        ..default()
    }
}
