//! The player's settings, and the keys.

use bevy::{
    prelude::{default, *},
    window::PrimaryWindow,
};
use itertools::Itertools;
use strum::VariantArray;

use crate::{
    content::{Binding, ItemGroup, Keymap, Order, Pickup, Tone},
    engine::view::Card,
    widgets::{
        Alternative, Choice, Entry, KeyPress, Kit, Menu, Page, Settings, entry_keys, leave_page,
    },
    window::settings::{change_settings, choose_settings, largest_scale},
};

const VOLUMES: [i32; 6] = [0, 20, 40, 60, 80, 100];

pub fn options_page() -> Page {
    Page::new("Options", options_menu)
        .width(Page::WIDE)
        .rows(16)
}

fn keys_page() -> Page {
    Page::new("Keys", |world| keys_menu(world)).searchable()
}

fn rebind_page(order: Order) -> Page {
    Page::new("Rebind", move |world| rebind_menu(world, order))
        .on_key(move |world, key, _| take_key(world, order, key))
}

fn row(label: &str, about: &str, options: Vec<Alternative>) -> Entry {
    Entry {
        options,
        card: Some(Card::default().line(Tone::Faint, about)),
        ..Entry::note(Tone::Plain, label)
    }
}

fn percent_or(zero: &'static str) -> impl Fn(i32) -> String {
    move |it| {
        if it == 0 {
            zero.into()
        } else {
            format!("{it}%")
        }
    }
}

fn options_menu(world: &mut World) -> Menu {
    let largest = world
        .query_filtered::<&Window, With<PrimaryWindow>>()
        .single(world)
        .map_or(1.0, largest_scale);
    let settings = world.resource::<Settings>();
    let option = |label: &str, wanted: Settings| {
        Alternative::new(label, wanted == *settings, choose_settings(wanted))
    };
    // A value written into the file by hand is offered too.
    let numbers =
        |field: fn(&mut Settings) -> &mut i32, usual: &[i32], label: &dyn Fn(i32) -> String| {
            let values = usual
                .iter()
                .copied()
                .chain([*field(&mut settings.clone())])
                .sorted()
                .dedup();
            values
                .map(|value| option(&label(value), settings.with(|it| *field(it) = value)))
                .collect()
        };
    let either = |field: fn(&mut Settings) -> &mut bool, off, on| {
        [(off, false), (on, true)]
            .map(|(label, value)| option(label, settings.with(|it| *field(it) = value)))
            .into()
    };
    let zooms = Vec::from_iter(Settings::LEAST_ZOOM..=Settings::MOST_ZOOM);
    let zoom = |steps| {
        if steps == 0 {
            "Fit".into()
        } else {
            format!("{steps:+}")
        }
    };
    let room = format!(
        "This window has room for up to {:.0}%, and no more than that is used.",
        (largest * 100.0).floor()
    );
    let entries = vec![
        row(
            "Interface size",
            &room,
            numbers(
                |it| &mut it.ui_scale,
                &[0, 75, 100, 125, 150, 200, 300],
                &percent_or("Fit"),
            ),
        ),
        row(
            "Map zoom",
            "Fit is close, and draws back when a foe would be out of the picture.",
            numbers(|it| &mut it.zoom, &zooms, &zoom),
        ),
        row(
            "Display",
            "",
            either(|it| &mut it.fullscreen, "Window", "Fullscreen"),
        ),
        row(
            "Animation speed",
            "It is also the pace of exploring. No animation ever delays a key.",
            numbers(
                |it| &mut it.animation_speed,
                &[50, 100, 200, 400],
                &percent_or(""),
            ),
        ),
        row(
            "Motion",
            "Reduced: nothing glides, flies, drifts or flashes.",
            either(|it| &mut it.reduced_motion, "Full", "Reduced"),
        ),
        row(
            "Colours",
            "The second tells bars and messages apart by lightness, and by blue against orange.",
            either(|it| &mut it.colour_blind, "Usual", "Colour-blind"),
        ),
        row(
            "Sound effects",
            "",
            numbers(|it| &mut it.effects_volume, &VOLUMES, &percent_or("Off")),
        ),
        row(
            "Ambience",
            "",
            numbers(|it| &mut it.ambience_volume, &VOLUMES, &percent_or("Off")),
        ),
        row(
            "Music",
            "Only mods have music.",
            numbers(|it| &mut it.music_volume, &VOLUMES, &percent_or("Off")),
        ),
        row(
            "Nearby bars",
            "How many monsters have a bar, besides your target.",
            numbers(|it| &mut it.nearby_bars, &[0, 1, 2, 3, 5, 8, 12], &|it| {
                it.to_string()
            }),
        ),
        row(
            "Show them in",
            "",
            either(
                |it| &mut it.bars_detached,
                "The sidebar",
                "A window of their own",
            ),
        ),
        row(
            "Auto-pickup",
            "Picks things up as you walk or explore, while no enemy is about. It leaves what you dropped.",
            either(|it| &mut it.auto_pickup, "Off", "On"),
        ),
        row(
            "Hints",
            "Each is shown once, the first time that it matters. Off, a new game has no opening page either.",
            either(|it| &mut it.hints, "Off", "On"),
        ),
        row(
            "Vi keys",
            "h j k l y u b n move, and only x looks.",
            either(|it| &mut it.vi_keys, "Off", "On"),
        ),
        Entry::new('p', "Choose what to pick up", Choice::open(pickup_page())),
        Entry::new('c', "Change keys", Choice::open(keys_page())),
        Entry {
            detail: format!("{} seen", settings.hints_seen.len()),
            ..Entry::new(
                'r',
                "Show every hint again",
                choose_settings(settings.with(|it| it.hints_seen.clear())),
            )
        },
    ];
    Menu {
        title: "Options".into(),
        entries,
        ..default()
    }
}

fn pickup_page() -> Page {
    Page::new("Pickup", |world| pickup_menu(world.resource()))
        .width(Page::WIDE)
        .columns(2)
}

fn pickup_menu(settings: &Settings) -> Menu {
    let now = settings.pickup;
    let mut other_way = now;
    other_way.takes_useless ^= true;
    let groups = ItemGroup::VARIANTS
        .iter()
        .map(|&it| (it.title(), now.takes(it), now.taking(it, !now.takes(it))));
    let useless = (
        "Things of no use to you".into(),
        now.takes_useless,
        other_way,
    );
    let entry = |((label, is_taken, toggled), key): ((String, bool, Pickup), char)| {
        Entry::check_box(
            Some(key),
            &label,
            is_taken,
            choose_settings(settings.with(|it| it.pickup = toggled)),
        )
    };
    Menu {
        title: "What to pick up".into(),
        intro: Card::default().line(Tone::Faint, "Gold and things for quests are always taken. Of no use to you are ammunition for a bow that you lack, a plain copy of gear that you have, and angreal and known spellbooks if you have no skill in magic. Shops still buy them."),
        entries: groups.chain([useless]).zip(entry_keys()).map(entry).collect(),
        ..default()
    }
}

fn keys_menu(world: &World) -> Menu {
    let (kit, settings) = (world.resource::<Kit>(), world.resource::<Settings>());
    let entry = |order: Order| Entry {
        detail: kit.keymap.bindings(order).map(Binding::label).join("   "),
        card: Some(Card::default().line(Tone::Faint, kit.word(order.meaning()))),
        choice: Some(Choice::open(rebind_page(order))),
        ..Entry::note(Tone::Plain, order.title())
    };
    let reset = Entry {
        choice: Some(choose_settings(settings.with(|it| it.keys.clear()))),
        ..Entry::note(Tone::Warning, "Put back the usual keys")
    };
    Menu {
        title: "Keys".into(),
        entries: Keymap::rebindable().map(entry).chain([reset]).collect(),
        ..default()
    }
}

fn rebind_menu(world: &World, order: Order) -> Menu {
    let keymap = &world.resource::<Kit>().keymap;
    let intro = Card::default()
        .line(
            Tone::Plain,
            format!("Press the key to use. It is now {}.", keymap.label(order)),
        )
        .line(
            Tone::Faint,
            "If that takes another command's only key, the two are swapped.",
        );
    Menu {
        title: order.title(),
        intro,
        ..default()
    }
}

/// What a key does on the page that asks for one.
fn take_key(world: &World, order: Order, key: &KeyPress) -> Option<Choice> {
    let keymap = &world.resource::<Kit>().own_keymap(world.resource());
    let binding = key.binding(keymap).filter(|_| !key.is_repeat)?;
    Some(match keymap.can_spare(binding) {
        true => {
            let rebound = world
                .resource::<Settings>()
                .with(|it| keymap.rebind(&mut it.keys, order, binding));
            Choice::new(move |world| {
                change_settings(world, rebound.clone());
                leave_page(world);
            })
        }
        false => Choice::back(),
    })
}
