//! Keyboard layouts, and changing keys.

use std::collections::BTreeSet;

use bevy::input::{
    ButtonState::{Pressed, Released},
    keyboard::{
        Key,
        KeyCode::{self, *},
    },
};
use sourcebound::{internals::*, prelude::Direction};
use tempfile::TempDir;

use crate::{screen::Screen, support::*};

const PLACES: [KeyCode; 48] = [
    Backquote,
    Digit1,
    Digit2,
    Digit3,
    Digit4,
    Digit5,
    Digit6,
    Digit7,
    Digit8,
    Digit9,
    Digit0,
    Minus,
    Equal,
    KeyQ,
    KeyW,
    KeyE,
    KeyR,
    KeyT,
    KeyY,
    KeyU,
    KeyI,
    KeyO,
    KeyP,
    BracketLeft,
    BracketRight,
    KeyA,
    KeyS,
    KeyD,
    KeyF,
    KeyG,
    KeyH,
    KeyJ,
    KeyK,
    KeyL,
    Semicolon,
    Quote,
    Backslash,
    IntlBackslash,
    KeyZ,
    KeyX,
    KeyC,
    KeyV,
    KeyB,
    KeyN,
    KeyM,
    Comma,
    Period,
    Slash,
];
/// What those type, plain and shifted. A space is a dead key, or none.
const LAYOUTS: [(&str, [&str; 2]); 3] = [
    (
        "US",
        [
            r"`1234567890-=qwertyuiop[]asdfghjkl;'\ zxcvbnm,./",
            r#"~!@#$%^&*()_+QWERTYUIOP{}ASDFGHJKL:"| ZXCVBNM<>?"#,
        ],
    ),
    (
        "German",
        [
            " 1234567890ß qwertzuiopü+asdfghjklöä#<yxcvbnm,.-",
            r#"°!"§$%&/()=? QWERTZUIOPÜ*ASDFGHJKLÖÄ'>YXCVBNM;:_"#,
        ],
    ),
    (
        "French",
        [
            r#"²&é"'(-è_çà)=azertyuiop $qsdfghjklmù*<wxcvbn,;:!"#,
            " 1234567890°+AZERTYUIOP £QSDFGHJKLM%µ>WXCVBN?./§",
        ],
    ),
];
/// As X11 has them, in the same places.
const OTHER_SCRIPTS: [(&str, [&str; 2]); 5] = [
    (
        "Arabic",
        [
            r#"ذ1234567890-=ضصثقفغعهخحجدشسيبلاتنمكط\ ئءؤرﻻىةوزظ"#,
            r#"ّ!@#$%^&*)(_+ًٌَُﻹإ`÷×؛<>ٍِ][ﻷأـ،/:"… ~ْ}{ﻵآ',.؟"#,
        ],
    ),
    (
        "Thai",
        [
            r#"_ๅ/-ภถุึคตจขชๆไำพะัีรนยบลฟหกดเ้่าสวงฃ ผปแอิืทมใฝ"#,
            r#"%+๑๒๓๔ู฿๕๖๗๘๙๐"ฎฑธํ๊ณฯญฐ,ฤฆฏโฌ็๋ษศซ.ฅ ()ฉฮฺ์?ฒฬฦ"#,
        ],
    ),
    (
        "Greek",
        [
            r#"`1234567890-=;ςερτυθιοπ[]ασδφγηξκλ '\ ζχψωβνμ,./"#,
            r#"~!@#$%^&*()_+:ΣΕΡΤΥΘΙΟΠ{}ΑΣΔΦΓΗΞΚΛ "| ΖΧΨΩΒΝΜ<>?"#,
        ],
    ),
    (
        "Hebrew",
        [
            r#";1234567890-=/'קראטוןםפ][שדגכעיחלךף,\ זסבהנמצתץ."#,
            r#"~!@#$%^&*)(_+QWERTYUIOP}{ASDFGHJKL:"| ZXCVBNM><?"#,
        ],
    ),
    (
        "Russian",
        [
            r#"ё1234567890-=йцукенгшщзхъфывапролджэ\ ячсмитьбю."#,
            r#"Ё!"№;%:?*()_+ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭ/ ЯЧСМИТЬБЮ,"#,
        ],
    ),
];
/// The same on every layout. A laptop has no numpad.
const UNTYPED: [KeyCode; 22] = [
    ArrowUp, ArrowDown, ArrowLeft, ArrowRight, Home, End, PageUp, PageDown, Tab, Enter, Escape, F1,
    F2, F3, F5, F6, F7, F8, F9, F10, F11, F12,
];

fn keymap(settings: &Settings) -> Keymap {
    FILES
        .assets
        .keys
        .keymap(settings.vi_keys, &settings.keys, Language::english())
}

#[test]
fn every_order_can_be_given_on_american_german_and_french_keyboards() {
    for ((name, levels), vi_keys) in LAYOUTS.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let keymap = keymap(&Settings {
            vi_keys,
            ..Settings::default()
        });
        let mut presses = Vec::from(UNTYPED.map(|code| KeyPress::new(code, None, false)));
        for (typed, is_shifted) in levels.into_iter().zip([false, true]) {
            assert_eq!(typed.chars().count(), PLACES.len(), "{name}");
            let keys = PLACES
                .into_iter()
                .zip(typed.chars())
                .filter(|&(_, it)| it != ' ');
            presses.extend(keys.map(|(code, it)| KeyPress::new(code, Some(it), is_shifted)));
        }
        let given = presses.iter().filter_map(|press| press.order(&keymap));
        assert_eq!(
            BTreeSet::from_iter(given),
            // The last three places of the hotbar are for the mouse, until they are given keys.
            BTreeSet::from_iter(Order::all().filter(|it| !matches!(it, Order::Spell(19..)))),
            "{name}"
        );
    }
}

#[test]
fn the_numpad_steps_whatever_num_lock_makes_it_type() {
    let keymap = keymap(&Settings::default());
    for typed in [Some('6'), None] {
        let press = KeyPress::new(Numpad6, typed, false);
        assert_eq!(
            (press.order(&keymap), press.menu_key()),
            (Some(Order::Go(Direction::East)), None)
        );
    }
}

#[test]
fn a_cyrillic_letter_counts_as_the_latin_one_in_its_place() {
    let presses = [
        KeyPress::new(KeyI, Some('ш'), false),
        KeyPress::new(KeyR, Some('К'), true),
        KeyPress::new(Period, Some('Ю'), true),
    ];
    assert_eq!(
        (presses[0].menu_key(), presses[0].character()),
        (Some('i'), Some('ш'))
    );
    assert_eq!(
        presses.map(|it| it.order(&keymap(&Settings::default()))),
        [Order::Pack, Order::Rest, Order::Descend].map(Some)
    );
}

#[test]
fn the_arrows_steer_menus_whatever_they_are_bound_to() {
    let keymap = keymap(&Settings {
        keys: vec![(Order::Wait, vec![Binding::Key(ArrowDown)])],
        ..Settings::default()
    });
    let press = KeyPress::new(ArrowDown, None, false);
    assert_eq!(
        [press.order(&keymap), press.menu_order(&keymap)],
        [Order::Wait, Order::Go(Direction::South)].map(Some)
    );
}

#[test]
fn under_vi_keys_only_x_looks() {
    let keymap = keymap(&Settings {
        vi_keys: true,
        ..Settings::default()
    });
    assert_eq!(
        Vec::from_iter(keymap.bindings(Order::Look)),
        [Binding::Typed('x')]
    );
    assert_eq!(
        keymap.order(Binding::Typed('l')),
        Some(Order::Go(Direction::East))
    );
}

#[test]
fn a_changed_key_is_kept_and_leaves_no_order_without_one() {
    let mut settings = Settings::default();
    let mut rebind = |order, press: KeyPress| {
        let before = keymap(&settings);
        before.rebind(&mut settings.keys, order, press.binding(&before).unwrap());
    };
    rebind(Order::Rest, KeyPress::new(KeyO, Some('o'), false));
    rebind(Order::Wait, KeyPress::new(Digit0, Some('à'), false));
    rebind(Order::Pack, KeyPress::new(Comma, Some(','), false));
    let folder = TempDir::new().unwrap();
    let home = sourcebound::internals::Home::at(folder.path());
    settings.write(&home).unwrap();
    let keymap = keymap(&Settings::read(&home).unwrap());
    let keys = |order| {
        Vec::from_iter(
            keymap
                .bindings(order)
                .map(|it| it.label(Language::english())),
        )
        .join(" ")
    };
    assert_eq!(
        [
            Order::Rest,
            Order::Explore,
            Order::Wait,
            Order::Pack,
            Order::PickUp
        ]
        .map(keys),
        ["o", "R", "0 s Numpad5", ",", "g"]
    );
}

#[test]
fn giving_a_step_the_only_key_of_an_order_leaves_both_with_one() {
    let mut settings = Settings::default();
    let (before, north) = (keymap(&settings), Order::Go(Direction::North));
    let old = before.bindings(north).next().unwrap();
    let new = before.bindings(Order::Explore).next().unwrap();
    before.rebind(&mut settings.keys, north, new);
    let after = keymap(&settings);
    assert_eq!(after.order(new), Some(north));
    assert_eq!(after.order(old), Some(Order::Explore));
}

#[test]
fn no_settings_file_can_take_away_enter_or_escape() {
    let keys = vec![
        (Order::Cancel, vec![]),
        (Order::Wait, vec![Binding::Key(Escape), Binding::Key(Enter)]),
    ];
    let keymap = keymap(&Settings {
        keys,
        ..Settings::default()
    });
    assert_eq!(
        [Escape, Enter].map(|it| keymap.order(Binding::Key(it))),
        [Some(Order::Cancel), Some(Order::Confirm)]
    );
}

/// What the game makes of a press that comes from the system.
fn read(screen: &mut Screen, code: KeyCode, meaning: Key, modifier: Option<Key>) -> Vec<KeyPress> {
    modifier
        .iter()
        .for_each(|it| _ = screen.send_key_event(ShiftLeft, it.clone(), Pressed));
    screen.send_key_event(code, meaning, Pressed);
    modifier
        .iter()
        .for_each(|it| _ = screen.send_key_event(ShiftLeft, it.clone(), Released));
    let world = screen.app.world_mut();
    world.run_system_cached(read_keys).unwrap();
    let inputs = std::iter::from_fn(|| world.resource_mut::<Inputs>().pop());
    inputs
        .filter_map(|it| match it {
            Input::Key(press) => Some(press),
            Input::Choose(_) => None,
        })
        .collect()
}

fn typing(typed: char) -> Key {
    match typed {
        ' ' => Key::Dead(None),
        _ => Key::Character(typed.to_string().into()),
    }
}

#[test]
fn on_a_keyboard_of_another_script_each_key_does_what_it_does_on_an_american_one() {
    let (keymap, mut screen) = (keymap(&Settings::default()), Screen::scene(r#"map: ["@"]"#));
    let mut orders = |levels: [&str; 2]| {
        // The system would have told of the layout. Here one letter does.
        read(
            &mut screen,
            KeyA,
            typing(levels[0].chars().nth(25).unwrap()),
            None,
        );
        let mut given = Vec::new();
        for (typed, shift) in levels.into_iter().zip([None, Some(Key::Shift)]) {
            assert_eq!(typed.chars().count(), PLACES.len());
            for (code, typed) in PLACES.into_iter().zip(typed.chars()) {
                let press = read(&mut screen, code, typing(typed), shift.clone()).remove(0);
                given.push((code, press.order(&keymap), press.menu_key()));
            }
        }
        given
    };
    let (american, german) = (orders(LAYOUTS[0].1), orders(LAYOUTS[1].1));
    for (name, levels) in OTHER_SCRIPTS {
        assert_eq!(orders(levels), american, "{name}");
        assert_eq!(
            orders(LAYOUTS[1].1),
            german,
            "a switch from {name} is noticed"
        );
    }
}

#[test]
fn escape_and_backspace_are_wherever_the_player_has_put_them() {
    let mut screen = Screen::scene(r#"map: ["@"]"#);
    screen.type_in("?manax");
    screen
        .send_key_event(CapsLock, Key::Backspace, Pressed)
        .settle()
        .assert_shows("Search: mana▏");
    assert_eq!(
        screen
            .send_key_event(Escape, Key::CapsLock, Pressed)
            .settle()
            .get("page"),
        "Help"
    );
    assert!(
        screen
            .send_key_event(CapsLock, Key::Escape, Pressed)
            .settle()
            .get("page")
            .is_null()
    );
}

#[test]
fn alt_makes_a_shortcut_but_on_a_mac_it_types() {
    let mut screen = Screen::scene(r#"map: ["@"]"#);
    let mut typed = |modifier| {
        Vec::from_iter(
            read(&mut screen, KeyA, typing('å'), Some(modifier))
                .iter()
                .filter_map(KeyPress::character),
        )
    };
    assert_eq!(typed(Key::AltGraph), ['å']);
    assert!(typed(Key::Control).is_empty());
    assert_eq!(
        typed(Key::Alt).len(),
        usize::from(cfg!(target_os = "macos"))
    );
}
