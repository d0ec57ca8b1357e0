//! The page for prayer.

use bevy::prelude::*;

use super::view::{altar_underfoot, god_card};
use crate::{
    content::{GodDef, Id, Order, Tone},
    engine::{
        Action,
        view::{Card, Knowledge, untitled},
    },
    features::controls::ui::{
        orders::{AddOrder, ButtonGroup},
        pages::run_page,
        requests::Attempt,
    },
    widgets::{Choice, Entry, Menu, Page},
};

pub fn plugin(app: &mut App) {
    app.add_page_order(Order::Pray, god_page()).add_button(
        ButtonGroup::Offers,
        Order::Pray,
        |it| altar_underfoot(it).map(|_| "Pray"),
    );
}

pub fn god_page() -> Page {
    run_page("God", god_menu)
}

/// The god of the altar underfoot, or else the character's own.
pub fn god_shown(knowledge: &Knowledge) -> Option<Id<GodDef>> {
    altar_underfoot(knowledge).or(knowledge.me.character.faith.map(|it| it.god))
}

fn god_menu(knowledge: &Knowledge) -> Menu {
    let faith = knowledge.me.character.faith;
    let Some(god) = god_shown(knowledge) else {
        let about = "You follow none. Their altars are in the dungeon: stand on one, and pray.";
        return Menu {
            title: "Gods".into(),
            intro: Card::default().line(Tone::Faint, about),
            ..default()
        };
    };
    let card = god_card(&knowledge.content, god);
    let (title, entries) = match faith.filter(|faith| faith.god == god) {
        Some(faith) => (
            format!("{} · {} piety", card.title, faith.piety),
            Vec::new(),
        ),
        None => (
            card.title.clone(),
            vec![Entry::new(
                'f',
                format!("Follow {}", card.title),
                Choice::of(Attempt(Action::Pray)),
            )],
        ),
    };
    Menu {
        title,
        intro: untitled(card),
        entries,
        ..default()
    }
}
