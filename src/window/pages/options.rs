//! The player's settings, and the keys.

use bevy::{
    prelude::{default, *},
    window::PrimaryWindow,
};
use itertools::Itertools;
use strum::VariantArray;

use crate::{
    content::{ItemGroup, Keymap, Language, Order, Pickup, Tone, say, text},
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
        .rows(18)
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
    let (kit, settings) = (world.resource::<Kit>(), world.resource::<Settings>());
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
            text!(kit, "options.fit").into()
        } else {
            format!("{steps:+}")
        }
    };
    let room = say!(
        kit,
        "options.this_window_has",
        floor = format!("{:.0}", (largest * 100.0).floor())
    );
    let translated = kit
        .languages()
        .map(|(id, name)| option(name, settings.with(|it| it.language = Some(id.clone()))));
    let english = option(
        Language::english().own_name(),
        settings.with(|it| it.language = None),
    );
    let entries = vec![
        row(
            text!(kit, "options.interface_size"),
            &room,
            numbers(
                |it| &mut it.ui_scale,
                &[0, 75, 100, 125, 150, 200, 300],
                &percent_or(text!(kit, "options.fit")),
            ),
        ),
        row(
            text!(kit, "options.map_zoom"),
            text!(kit, "options.fit_is_close"),
            numbers(|it| &mut it.zoom, &zooms, &zoom),
        ),
        row(
            text!(kit, "options.display"),
            "",
            either(
                |it| &mut it.fullscreen,
                text!(kit, "options.window"),
                text!(kit, "options.fullscreen"),
            ),
        ),
        row(
            text!(kit, "options.animation_speed"),
            text!(kit, "options.it_is_also"),
            numbers(
                |it| &mut it.animation_speed,
                &[50, 100, 200, 400],
                &percent_or(""),
            ),
        ),
        row(
            text!(kit, "options.motion"),
            text!(kit, "options.reduced_nothing_glides"),
            either(
                |it| &mut it.reduced_motion,
                text!(kit, "options.full"),
                text!(kit, "options.reduced"),
            ),
        ),
        row(
            text!(kit, "options.colours"),
            text!(kit, "options.second_tells_bars"),
            either(
                |it| &mut it.colour_blind,
                text!(kit, "options.usual"),
                text!(kit, "options.colour_blind"),
            ),
        ),
        row(
            text!(kit, "options.sound_effects"),
            "",
            numbers(
                |it| &mut it.effects_volume,
                &VOLUMES,
                &percent_or(text!(kit, "options.off")),
            ),
        ),
        row(
            text!(kit, "options.ambience"),
            "",
            numbers(
                |it| &mut it.ambience_volume,
                &VOLUMES,
                &percent_or(text!(kit, "options.off")),
            ),
        ),
        row(
            text!(kit, "options.music"),
            text!(kit, "options.only_mods_have"),
            numbers(
                |it| &mut it.music_volume,
                &VOLUMES,
                &percent_or(text!(kit, "options.off")),
            ),
        ),
        row(
            text!(kit, "options.nearby_bars"),
            text!(kit, "options.how_many_monsters"),
            numbers(|it| &mut it.nearby_bars, &[0, 1, 2, 3, 5, 8, 12], &|it| {
                it.to_string()
            }),
        ),
        row(
            text!(kit, "options.show_them_in"),
            "",
            either(
                |it| &mut it.bars_detached,
                text!(kit, "options.sidebar"),
                text!(kit, "options.window_of_their"),
            ),
        ),
        row(
            text!(kit, "options.auto_pickup"),
            text!(kit, "options.picks_things_up"),
            either(
                |it| &mut it.auto_pickup,
                text!(kit, "options.off"),
                text!(kit, "options.on"),
            ),
        ),
        row(
            text!(kit, "options.hints"),
            text!(kit, "options.each_is_shown"),
            either(
                |it| &mut it.hints,
                text!(kit, "options.off"),
                text!(kit, "options.on"),
            ),
        ),
        row(
            text!(kit, "options.vi_keys"),
            text!(kit, "options.h_j_k"),
            either(
                |it| &mut it.vi_keys,
                text!(kit, "options.off"),
                text!(kit, "options.on"),
            ),
        ),
        row(
            text!(kit, "options.language"),
            text!(kit, "options.whatever_has_not"),
            [english].into_iter().chain(translated).collect(),
        ),
        Entry::new(
            'p',
            text!(kit, "options.choose_what_to"),
            Choice::open(pickup_page()),
        ),
        Entry::new(
            'c',
            text!(kit, "options.change_keys"),
            Choice::open(keys_page()),
        ),
        Entry {
            detail: say!(kit, "options.count_seen", count = settings.hints_seen.len()),
            ..Entry::new(
                'r',
                text!(kit, "options.show_every_hint"),
                choose_settings(settings.with(|it| it.hints_seen.clear())),
            )
        },
    ];
    Menu {
        title: text!(kit, "options.options").into(),
        entries,
        ..default()
    }
}

fn pickup_page() -> Page {
    Page::new("Pickup", |world| {
        pickup_menu(world.resource(), world.resource())
    })
    .width(Page::WIDE)
    .columns(2)
}

fn pickup_menu(kit: &Kit, settings: &Settings) -> Menu {
    let now = settings.pickup;
    let mut other_way = now;
    other_way.takes_useless ^= true;
    let groups = ItemGroup::VARIANTS.iter().map(|&it| {
        (
            it.title(kit.language()),
            now.takes(it),
            now.taking(it, !now.takes(it)),
        )
    });
    let useless = (
        text!(kit, "options.things_of_no").into(),
        now.takes_useless,
        other_way,
    );
    let entry = |((label, is_taken, toggled), key): ((String, bool, Pickup), _)| {
        Entry::check_box(
            key,
            &label,
            is_taken,
            choose_settings(settings.with(|it| it.pickup = toggled)),
        )
    };
    Menu {
        title: text!(kit, "options.what_to_pick").into(),
        intro: Card::default().line(Tone::Faint, text!(kit, "options.gold_and_things")),
        entries: groups
            .chain([useless])
            .zip(entry_keys())
            .map(entry)
            .collect(),
        ..default()
    }
}

fn keys_menu(world: &World) -> Menu {
    let (kit, settings) = (world.resource::<Kit>(), world.resource::<Settings>());
    let entry = |order: Order| Entry {
        detail: kit
            .keymap
            .bindings(order)
            .map(|it| it.label(kit.language()))
            .join("   "),
        card: Some(Card::default().line(Tone::Faint, kit.word(order.meaning(kit.language())))),
        choice: Some(Choice::open(rebind_page(order))),
        ..Entry::note(Tone::Plain, order.title(kit.language()))
    };
    let reset = Entry {
        choice: Some(choose_settings(settings.with(|it| it.keys.clear()))),
        ..Entry::note(Tone::Warning, text!(kit, "options.put_back_usual"))
    };
    Menu {
        title: text!(kit, "options.keys").into(),
        entries: Keymap::rebindable().map(entry).chain([reset]).collect(),
        ..default()
    }
}

fn rebind_menu(world: &World, order: Order) -> Menu {
    let kit = world.resource::<Kit>();
    let intro = Card::default()
        .line(
            Tone::Plain,
            say!(kit, "options.press_key_to", key = kit.keymap.label(order)),
        )
        .line(Tone::Faint, text!(kit, "options.if_that_takes"));
    Menu {
        title: order.title(kit.language()),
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
