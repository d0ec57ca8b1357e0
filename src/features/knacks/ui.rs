//! The page for choosing a knack.

use bevy::prelude::*;

use super::view::{knack_card, knacks_on_offer, knacks_owed};
use crate::{
    content::{Gift, Id, KnackDef, MAX_LEVEL, Order, Tone, say, text},
    engine::{
        Action,
        view::{Card, Knowledge, untitled},
    },
    features::controls::ui::{
        orders::{AddOrder, ButtonGroup},
        pages::run_page,
        requests::Perform,
    },
    widgets::{Choice, Entry, Menu, Page, entry_keys},
};

pub fn plugin(app: &mut App) {
    app.add_page_order(Order::Knacks, knacks_page()).add_button(
        ButtonGroup::Offers,
        Order::Knacks,
        |it| (!knacks_on_offer(it).is_empty()).then_some(text!(it, "knacks.knack")),
    );
}

pub fn knacks_page() -> Page {
    run_page("Knacks", knacks_menu).width(Page::WIDE).rows(8)
}

fn knacks_menu(knowledge: &Knowledge) -> Menu {
    let (content, offer) = (&*knowledge.content, knacks_on_offer(knowledge));
    let entry = |id: Id<KnackDef>, tone| {
        let talent = content
            .talents
            .values()
            .find(|it| it.from == Gift::Knack(id));
        Entry {
            detail: match talent {
                Some(talent) if talent.weapons.is_empty() => text!(content, "knacks.talent_to_use"),
                Some(_) => text!(content, "knacks.weapon_form"),
                None => text!(content, "knacks.works_by_itself"),
            }
            .into(),
            card: Some(untitled(knack_card(knowledge, id))),
            ..Entry::note(tone, &content[id].name)
        }
    };
    let offered = offer.iter().zip(entry_keys()).map(|(&id, key)| {
        let Entry { detail, card, .. } = entry(id, Tone::Good);
        Entry {
            tone: Tone::Good,
            detail,
            card,
            ..Entry::new(
                key,
                &content[id].name,
                Choice::of(Perform(Action::TakeKnack(id))),
            )
        }
    });
    let taken = knowledge.me.character.knacks.iter().map(|&id| {
        let entry = entry(id, Tone::Plain);
        Entry {
            detail: say!(content, "knacks.yours_detail", detail = entry.detail),
            ..entry
        }
    });
    let each = content.rules.knacks.levels_each;
    let next = (knowledge.me.stats.level / each + 1) * each;
    let about = match (offer.is_empty(), knacks_owed(knowledge)) {
        (true, 0) if next > MAX_LEVEL => text!(content, "knacks.you_have_earned").into(),
        (true, 0) => say!(content, "knacks.next_comes_at", next),
        (true, _) => text!(content, "knacks.your_skills_allow").into(),
        (false, owed) => say!(content, "knacks.you_have_knacks", knacks = owed),
    };
    Menu {
        title: text!(content, "knacks.knacks").into(),
        intro: Card::default().line(Tone::Faint, about),
        entries: offered.chain(taken).collect(),
        ..default()
    }
}
