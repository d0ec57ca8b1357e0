//! The journal.

use bevy::prelude::*;

use super::view::{describe_truth, quest_card};
use crate::{
    content::{Order, Tone, text},
    engine::{
        QuestStage,
        view::{Card, Knowledge, untitled},
    },
    features::{
        controls::ui::{
            orders::{AddOrder, ButtonGroup},
            pages::run_page,
        },
        dungeon::view::state_of_the_seal,
        factions::view::membership_card,
    },
    widgets::{Entry, Menu, Page},
};

pub fn plugin(app: &mut App) {
    app.add_page_order(Order::Journal, journal_page())
        .add_button(ButtonGroup::Pages, Order::Journal, |it| {
            (!it.me.journal.quests.is_empty()).then_some(text!(it, "story.journal"))
        });
}

pub fn journal_page() -> Page {
    run_page("Journal", journal_menu).width(Page::WIDE).rows(8)
}

fn journal_menu(knowledge: &Knowledge) -> Menu {
    let (content, journal) = (&*knowledge.content, knowledge.me.journal);
    let mut quests: Vec<_> = content
        .quests
        .ids()
        .filter_map(|id| Some((id, *journal.quests.get(&id)?)))
        .collect();
    quests.sort_by_key(|&(_, stage)| stage);
    let note = |tone, detail: &str, card: Card| Entry {
        detail: detail.into(),
        card: Some(untitled(card.clone())),
        ..Entry::note(tone, card.title)
    };
    let mut entries: Vec<_> = quests
        .into_iter()
        .map(|(id, stage)| match stage {
            QuestStage::Ready => note(
                Tone::Good,
                text!(content, "story.ready_to_report"),
                quest_card(knowledge, id),
            ),
            QuestStage::Underway => note(
                Tone::Plain,
                text!(content, "story.underway"),
                quest_card(knowledge, id),
            ),
            QuestStage::Done => note(
                Tone::Faint,
                text!(content, "story.done"),
                quest_card(knowledge, id),
            ),
        })
        .collect();
    entries.extend(membership_card(knowledge).map(|card| note(Tone::Source, "", card)));
    entries.extend(
        journal
            .truths
            .iter()
            .map(|&truth| Entry::note(Tone::Ghostly, describe_truth(content, truth))),
    );

    Menu {
        title: text!(content, "story.journal").into(),
        intro: Card::default().line(Tone::Faint, state_of_the_seal(knowledge)),
        entries,
        ..default()
    }
}
