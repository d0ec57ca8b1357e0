//! The talents and devices that can be used.

use bevy::prelude::*;

use crate::{
    content::{Tone, counted},
    engine::view::{Attack, Card, Knowledge},
    features::{
        abilities::view::{
            attack_name, missiles_for, talent_card, talents_and_devices, turns_until_ready,
        },
        controls::ui::{pages::run_page, requests::aim_or_use},
        items::view::item_card,
    },
    widgets::{Entry, Menu, Page},
};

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
                    Card::new(&content[id].name).line(
                        Tone::Source,
                        "It is woven already, and takes no mana and no time.",
                    ),
                )
            })?,
            Attack::Talent(id) => (content[id].icon, talent_card(knowledge, id)),
            _ => missiles_for(knowledge, attack)
                .map(|item| (content[item.kind].look, item_card(knowledge, item)))?,
        };
        let (tone, detail) = match turns_until_ready(knowledge, attack) {
            0 => (Tone::Plain, "ready".into()),
            turns => (Tone::Faint, format!("in {}", counted(turns, "turn"))),
        };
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
        .zip('a'..='z')
        .filter_map(entry)
        .collect();
    let none =
        "You have none. Some peoples have a talent, and so do the lores, Stealth and Burglary.";
    Menu {
        title: "Talents and devices".into(),
        intro: Card::default().line(Tone::Faint, if entries.is_empty() { none } else { "" }),
        entries,
        ..default()
    }
}
