//! The page for prayer.

use bevy::prelude::*;

use super::view::{altar_underfoot, god_card};
use crate::{
    content::{GodDef, Id, Order, Tone, say, text},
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
        |it| altar_underfoot(it).map(|_| text!(it, "gods.pray")),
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
        let about = text!(knowledge, "gods.you_follow_none");
        return Menu {
            title: text!(knowledge, "gods.gods").into(),
            intro: Card::default().line(Tone::Faint, about),
            ..default()
        };
    };
    let card = god_card(&knowledge.content, god);
    let (title, entries) = match faith.filter(|faith| faith.god == god) {
        Some(faith) => (
            say!(
                knowledge,
                "gods.name_piety_piety",
                name = card.title,
                piety = faith.piety
            ),
            Vec::new(),
        ),
        None => (
            card.title.clone(),
            vec![Entry::new(
                'f',
                say!(knowledge, "gods.follow", name = card.title),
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
