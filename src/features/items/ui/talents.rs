//! The talents and devices that can be used.

use bevy::prelude::*;

use crate::{
    content::{Tone, say, text},
    engine::{
        Refusal,
        view::{Attack, Card, Knowledge},
    },
    features::{
        abilities::view::{
            attack_name, chance_to_make, missiles_for, talent_card, talents_and_devices,
            turns_until_ready,
        },
        controls::ui::{pages::run_page, requests::aim_or_use},
        forms::view::risk_of_form,
        items::view::item_card,
    },
    widgets::{Entry, Menu, Page, entry_keys},
};

/// Whether it can be used just now, in full and in brief.
pub fn readiness(knowledge: &Knowledge, attack: Attack) -> (Tone, String, String) {
    let faint = |full: &str, brief: &str| (Tone::Faint, full.into(), brief.into());
    let turns = turns_until_ready(knowledge, attack);
    match (attack, chance_to_make(knowledge, attack)) {
        _ if turns > 0 => faint(
            &say!(knowledge, "items.in_turns", turns),
            &say!(knowledge, "items.in_turns_2", turns),
        ),
        (_, Err(Refusal::WrongWeapon)) => faint(text!(knowledge, "items.wrong_weapon"), "–"),
        (_, Err(Refusal::NoOpening)) => faint(text!(knowledge, "items.no_opening"), "–"),
        (_, Err(Refusal::TooTired)) => faint(text!(knowledge, "items.too_tired"), "–"),
        (Attack::Talent(id), _)
            if let talent = &knowledge.content[id]
                && talent.stamina > 0 =>
        {
            match risk_of_form(knowledge, talent) {
                risk if risk.is_possible() => (
                    Tone::Danger,
                    say!(knowledge, "items.overreach", risk),
                    risk.to_string(),
                ),
                _ => (
                    Tone::Plain,
                    say!(knowledge, "items.stamina", stamina = talent.stamina),
                    text!(knowledge, "items.ready").into(),
                ),
            }
        }
        _ => (
            Tone::Plain,
            text!(knowledge, "items.ready").into(),
            text!(knowledge, "items.ready").into(),
        ),
    }
}

pub fn talents_page() -> Page {
    run_page("Talents", talents_menu)
}

fn talents_menu(knowledge: &Knowledge) -> Menu {
    let content = &*knowledge.content;
    let entry = |(attack, key)| {
        let (icon, card) = match attack {
            Attack::Stored => knowledge.me.library.stored.map(|id| {
                (
                    content[id].icon,
                    Card::new(&content[id].name)
                        .line(Tone::Source, text!(content, "items.it_is_woven")),
                )
            })?,
            Attack::Talent(id) => (content[id].icon, talent_card(knowledge, id)),
            _ => missiles_for(knowledge, attack)
                .map(|item| (content[item.kind].look, item_card(knowledge, item)))?,
        };
        let (tone, detail, _) = readiness(knowledge, attack);
        let choice = aim_or_use(knowledge, attack, knowledge.ability(attack)?);
        let name = attack_name(knowledge, attack);
        Some(Entry {
            icon: Some(icon),
            tone,
            detail,
            card: Some(card),
            ..Entry::new(key, name, choice)
        })
    };
    let entries: Vec<_> = talents_and_devices(knowledge)
        .into_iter()
        .zip(entry_keys())
        .filter_map(entry)
        .collect();
    let none = text!(content, "items.you_have_none");
    Menu {
        title: text!(content, "items.talents_and_devices").into(),
        intro: Card::default().line(Tone::Faint, if entries.is_empty() { none } else { "" }),
        entries,
        ..default()
    }
}
