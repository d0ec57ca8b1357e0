//! The pages of a sandbox run.

mod insight;

use bevy::prelude::*;

use crate::{
    content::{Line, Look, Order, Tone, capitalised, say, text},
    engine::{
        Action, FloorId, GameMode, Item, Wish,
        view::{Card, Knowledge, names},
    },
    features::{
        casting::view::spell_card,
        controls::ui::{
            modes::Controls,
            orders::{AddOrder, ButtonGroup},
            pages::run_page,
            requests::{Perform, decline},
        },
        detection::components::Omniscient,
    },
    grid::Cell,
    widgets::{Choice, Entry, Menu},
};

pub fn plugin(app: &mut App) {
    app.add_plugins(insight::plugin)
        .add_order(Order::Sandbox, open_sandbox)
        .add_button(ButtonGroup::Pages, Order::Sandbox, |it| {
            (it.run.mode == GameMode::Sandbox).then_some(text!(it, "sandbox.sandbox"))
        });
}

fn open_sandbox(knowledge: &Knowledge, controls: &Controls) -> Option<Choice> {
    let aim = controls.mode.cursor();
    Some(match knowledge.run.mode {
        GameMode::Sandbox => Choice::open(run_page("Sandbox", move |it| sandbox_menu(it, aim))),
        _ => decline(Line("NotASandbox")),
    })
}

/// A list of things to wish for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Catalogue {
    /// With where to put one.
    Monsters(Option<Cell>),
    Items,
    Spells,
    Floors,
}

fn wishing(wish: Wish) -> Choice {
    Choice::of(Perform(Action::Wish(wish)))
}

fn sandbox_menu(knowledge: &Knowledge, aim: Option<Cell>) -> Menu {
    let list = |key, label, catalogue| {
        Entry::new(
            key,
            label,
            Choice::open(
                run_page("Wishes", move |it| catalogue_menu(it, catalogue))
                    .rows(8)
                    .searchable(),
            ),
        )
    };
    let is_revealed = knowledge.me.get::<Omniscient>().is_some();
    let reveal = if is_revealed {
        text!(knowledge, "sandbox.stop_revealing")
    } else {
        text!(knowledge, "sandbox.reveal_map_each")
    };
    Menu {
        title: text!(knowledge, "sandbox.sandbox").into(),
        intro: Card::default().line(Tone::Faint, text!(knowledge, "sandbox.nothing_here_leaves")),
        entries: vec![
            list(
                'm',
                text!(knowledge, "sandbox.make_monster"),
                Catalogue::Monsters(aim),
            ),
            list('i', text!(knowledge, "sandbox.take_item"), Catalogue::Items),
            list(
                's',
                text!(knowledge, "sandbox.learn_spell"),
                Catalogue::Spells,
            ),
            list(
                'f',
                text!(knowledge, "sandbox.go_to_floor"),
                Catalogue::Floors,
            ),
            Entry::new('r', reveal, wishing(Wish::Reveal(!is_revealed))),
            Entry::new(
                'g',
                text!(knowledge, "sandbox.gain_three_levels"),
                wishing(Wish::Growth),
            ),
            Entry::new(
                'h',
                text!(knowledge, "sandbox.be_healed_rested"),
                wishing(Wish::Restore),
            ),
        ],
        ..default()
    }
}

fn catalogue_menu(knowledge: &Knowledge, catalogue: Catalogue) -> Menu {
    let content = &*knowledge.content;
    let entry = |name: &str, id: &str, icon: Option<Look>, card: Option<Card>, wish| Entry {
        icon,
        card,
        detail: id.into(),
        choice: Some(wishing(wish)),
        ..Entry::note(Tone::Plain, capitalised(name))
    };
    let (title, entries) = match catalogue {
        Catalogue::Monsters(aim) => (
            text!(content, "sandbox.make_monster"),
            Vec::from_iter(content.monsters.iter().map(|(id, it)| {
                let card = Card::default().line(
                    Tone::Plain,
                    say!(
                        content,
                        "sandbox.level_with_health",
                        level = it.level,
                        health = it.health
                    ),
                );
                entry(
                    &it.name,
                    id.as_str(),
                    Some(it.look),
                    Some(card.line(Tone::Faint, &it.description)),
                    Wish::Monster(id, aim),
                )
            })),
        ),
        Catalogue::Items => (
            text!(content, "sandbox.take_item"),
            Vec::from_iter(content.items.iter().map(|(id, it)| {
                let card = Card::default().line(Tone::Faint, &it.description);
                entry(
                    &names::item(content, &default(), Item::one(id)),
                    id.as_str(),
                    Some(it.look),
                    Some(card),
                    Wish::Item(id),
                )
            })),
        ),
        Catalogue::Spells => (
            text!(content, "sandbox.learn_spell"),
            Vec::from_iter(content.spells.iter().map(|(id, it)| {
                entry(
                    &it.name,
                    id.as_str(),
                    Some(it.icon),
                    Some(spell_card(knowledge, id)),
                    Wish::Spell(id),
                )
            })),
        ),
        Catalogue::Floors => {
            let floors = (0..=content.last_depth()).map(|depth| {
                let floor = FloorId::at_depth(depth);
                let detail = if floor == knowledge.run.floor {
                    text!(content, "sandbox.here_make_it")
                } else {
                    ""
                };
                entry(
                    &names::place(content, &knowledge.run.road, floor),
                    detail,
                    None,
                    None,
                    Wish::Floor(depth),
                )
            });
            let worlds = content
                .worlds
                .iter()
                .map(|(id, it)| entry(&it.name, id.as_str(), None, None, Wish::World(id)));
            (
                text!(content, "sandbox.go_to_floor"),
                floors.chain(worlds).collect(),
            )
        }
    };
    Menu {
        title: title.into(),
        entries,
        ..default()
    }
}
