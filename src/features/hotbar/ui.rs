//! The numbered slots, their keys, and the pages that arrange them.

use bevy::prelude::*;

use super::view::{attack_of, places, shortcuts};
use crate::{
    content::{HOTBAR_PLACES, Line, Order, Tone, capitalised, say, text},
    engine::{
        Action, Item, Shortcut, trigger_now,
        view::{Attack, Card, Knowledge, consult_with},
    },
    features::{
        abilities::view::talent_card,
        casting::view::{spell_card, spell_cost},
        controls::ui::{
            orders::{AddOrder, HotSlot, SlotGroup},
            requests::{PerformFromPage, TakeAim, aim_or_use, decline},
        },
        items::{ui::talents::readiness, view::item_card},
    },
    widgets::{Choice, Entry, Kit, Menu, Page, entry_keys, leave_page},
};

pub fn plugin(app: &mut App) {
    for number in 1..=HOTBAR_PLACES {
        app.add_order(Order::Spell(number), move |knowledge, _| {
            Some(use_place(knowledge, number).unwrap_or_else(|| decline(Line("EmptyPlace"))))
        });
    }
    app.add_slots(SlotGroup::Numbered, numbered_slots)
        .add_page_order(Order::Hotbar, page("Hotbar", shortcuts_menu));
}

fn use_place(knowledge: &Knowledge, number: u8) -> Option<Choice> {
    Some(
        match attack_of(knowledge, places(knowledge)[usize::from(number - 1)]?)? {
            spell @ Attack::Cast(..) => Choice::of(TakeAim(spell)),
            attack => aim_or_use(knowledge, attack, knowledge.ability(attack)?),
        },
    )
}

fn numbered_slots(knowledge: &Knowledge, aimed: Attack) -> Vec<HotSlot> {
    let slot_in = |(shortcut, number): (Option<Shortcut>, u8)| {
        let attack = attack_of(knowledge, shortcut?);
        let is_ready = attack == Some(aimed.spell().map_or(aimed, Attack::plain));
        Some(HotSlot {
            order: Order::Spell(number),
            is_ready,
            ..slot(knowledge, shortcut?)
        })
    };
    places(knowledge)
        .into_iter()
        .zip(1..)
        .filter_map(slot_in)
        .collect()
}

/// As it would look in any place.
fn slot(knowledge: &Knowledge, shortcut: Shortcut) -> HotSlot {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let (icon, name, detail, tip) = match shortcut {
        Shortcut::Spell(id) => {
            let cost = spell_cost(knowledge, id);
            let brief = cost.rsplit(" · ").next().unwrap_or_default().to_owned();
            let overdraws = me.holding.is_some_and(|it| it.mana < content[id].level);
            let tone = if overdraws { Tone::Danger } else { Tone::Faint };
            (
                content[id].icon,
                content[id].name.clone(),
                (tone, cost, brief),
                spell_card(knowledge, id),
            )
        }
        Shortcut::Talent(id) => (
            content[id].icon,
            content[id].name.clone(),
            readiness(knowledge, Attack::Talent(id)),
            talent_card(knowledge, id),
        ),
        Shortcut::Item(kind) => {
            let (place, recharges) = (
                me.pack.find(kind),
                content[kind]
                    .usable
                    .as_ref()
                    .is_some_and(|it| it.recharge > 0),
            );
            let stack = place
                .and_then(|it| me.pack.get(it))
                .unwrap_or(Item::plain(kind, 0));
            let detail = match place.filter(|_| recharges) {
                Some(place) => readiness(knowledge, Attack::Use(place)),
                None => (
                    Tone::Faint,
                    say!(content, "hotbar.count_left", count = stack.count),
                    stack.count.to_string(),
                ),
            };
            let tip = item_card(
                knowledge,
                Item {
                    count: stack.count.max(1),
                    ..stack
                },
            );
            (
                content[kind].look,
                capitalised(&content[kind].name),
                detail,
                tip,
            )
        }
    };
    HotSlot {
        order: Order::Hotbar,
        icon: Some(icon),
        name,
        detail,
        tip,
        is_ready: false,
    }
}

fn page(
    name: &'static str,
    build: impl Fn(&Knowledge, &Kit) -> Menu + Send + Sync + 'static,
) -> Page {
    let page = Page::new(name, move |world| {
        consult_with::<(Knowledge, Res<Kit>), _>(world, |(knowledge, kit)| build(&knowledge, &kit))
            .unwrap_or_default()
    });
    page.width(Page::WIDEST).columns(3)
}

fn number_of(knowledge: &Knowledge, shortcut: Shortcut) -> Option<u8> {
    places(knowledge)
        .into_iter()
        .zip(1..)
        .find(|it| it.0 == Some(shortcut))
        .map(|it| it.1)
}

fn shortcuts_menu(knowledge: &Knowledge, kit: &Kit) -> Menu {
    let entry = |(shortcut, key)| {
        let HotSlot {
            icon, name, tip, ..
        } = slot(knowledge, shortcut);
        let places = page("HotbarPlaces", move |knowledge, kit| {
            places_menu(knowledge, kit, shortcut)
        });
        Entry {
            icon,
            heading: match shortcut {
                Shortcut::Spell(_) => text!(knowledge, "hotbar.spells"),
                Shortcut::Talent(_) => text!(knowledge, "hotbar.talents_and_forms"),
                Shortcut::Item(_) => text!(knowledge, "hotbar.items"),
            }
            .into(),
            detail: number_of(knowledge, shortcut)
                .map(|it| {
                    say!(
                        knowledge,
                        "hotbar.on_keymap",
                        key = kit.keymap.label(Order::Spell(it))
                    )
                })
                .unwrap_or_default(),
            card: Some(tip),
            ..Entry::new(key, name, Choice::open(places))
        }
    };
    Menu {
        title: text!(knowledge, "hotbar.arrange_hotbar").into(),
        intro: Card::default().line(Tone::Faint, text!(knowledge, "hotbar.choose_spell_talent")),
        entries: shortcuts(knowledge)
            .into_iter()
            .zip(entry_keys())
            .map(entry)
            .collect(),
        ..default()
    }
}

fn places_menu(knowledge: &Knowledge, kit: &Kit, shortcut: Shortcut) -> Menu {
    let arranging = |number, shortcut| {
        Choice::new(move |world| {
            trigger_now(world, PerformFromPage(Action::Arrange(number, shortcut)));
            leave_page(world);
        })
    };
    let keys = ('1'..='9').chain(['0']).chain('a'..='z');
    let entry = |((held, number), key): ((Option<Shortcut>, u8), char)| {
        let held = held.map(|it| slot(knowledge, it));
        Entry {
            icon: held.as_ref().and_then(|it| it.icon),
            tone: if held.is_some() {
                Tone::Plain
            } else {
                Tone::Faint
            },
            detail: say!(
                knowledge,
                "hotbar.on_keymap",
                key = kit.keymap.label(Order::Spell(number))
            ),
            ..Entry::new(
                key,
                held.map_or(text!(knowledge, "hotbar.empty").into(), |it| it.name),
                arranging(number, Some(shortcut)),
            )
        }
    };
    let removal = number_of(knowledge, shortcut).map(|it| {
        Entry::new(
            'x',
            text!(knowledge, "hotbar.take_it_off"),
            arranging(it, None),
        )
    });
    Menu {
        title: say!(
            knowledge,
            "hotbar.where_does_go",
            slot = slot(knowledge, shortcut).name
        ),
        entries: places(knowledge)
            .into_iter()
            .zip(1..)
            .zip(keys)
            .map(entry)
            .chain(removal)
            .collect(),
        ..default()
    }
}
