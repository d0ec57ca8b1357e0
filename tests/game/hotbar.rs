//! Arranging the hotbar, and what its keys then do.

use bevy::prelude::KeyCode::{Digit0, Digit1, Digit2, Digit3, Enter, Escape, F5};
use serde_json::json;
use sourcebound::prelude::*;
use tempfile::TempDir;

use crate::{screen::Screen, support::*};

const CASTER: &str = r#"map: ["@.."], player: (hp_percent: 50, level: 9, spells: ["shock", "sting"], items: ["healing_salve"])"#;

fn aims(screen: &mut Screen, what: &str) -> bool {
    let is_aimed = screen.get("mode").as_str().unwrap().contains(what);
    if screen.get("mode") != "Moving" {
        screen.press(&[Escape]);
    }
    is_aimed
}

#[test]
fn moving_a_spell_onto_another_swaps_their_keys_and_takes_no_time() {
    let mut screen = Screen::scene(CASTER);
    assert!(aims(screen.press(&[Digit1]), "shock"));
    screen.type_in("Ha2").press(&[Escape]);
    assert!(aims(screen.press(&[Digit1]), "sting"));
    assert!(aims(screen.press(&[Digit2]), "shock"));
    assert_eq!(screen.get("run.turn"), 0);
}

#[test]
fn an_item_can_be_put_past_the_ninth_place_and_keeps_it_when_none_is_left() {
    let mut screen = Screen::scene(CASTER);
    screen
        .type_in("Hca")
        .press(&[Escape])
        .assert_shows("1 left");
    let before = screen.get("run.player.hp").as_i64();
    screen.press(&[F5]).assert_shows("0 left");
    assert!(screen.get("run.player.hp").as_i64() > before);
    assert_eq!(screen.press(&[F5]).get("run.turn"), 1);
}

#[test]
fn what_is_taken_off_stays_off() {
    let mut screen = Screen::scene(CASTER);
    screen.type_in("Hax").press(&[Escape]);
    for key in [Digit1, Digit3, Digit0] {
        assert_eq!(screen.press(&[key]).get("mode"), "Moving");
    }
    assert!(aims(screen.press(&[Digit2]), "sting"));
}

#[test]
fn only_what_is_to_hand_can_be_put_in_a_place_that_there_is() {
    let (known, unknown) = (
        Shortcut::Spell(spell("shock")),
        Shortcut::Spell(spell("fireball")),
    );
    for (place, shortcut, is_refused) in [
        (21, known, false),
        (22, known, true),
        (0, known, true),
        (3, unknown, true),
    ] {
        let mut game = scene(CASTER);
        game.act(Action::Arrange(place, Some(shortcut)));
        assert_eq!(
            game.saw(EventKind::Refused(Refusal::CannotBeGranted)),
            is_refused,
            "{place}"
        );
    }
}

#[test]
fn the_arrangement_is_saved() {
    let home = TempDir::new().unwrap();
    let mut screen = Screen::title(home.path());
    screen
        .press(&[Enter, Enter, Enter])
        .type_in("Ha0")
        .press(&[Escape, Escape])
        .type_in("t");
    drop(screen);
    assert!(aims(
        Screen::title(home.path()).type_in("c").press(&[Digit0]),
        "magic_dart"
    ));
}

#[test]
fn no_label_is_cut_short_however_many_slots_there_are() {
    for count in [0, 1, 4, 9, 21] {
        let spells: Vec<_> = CONTENT
            .spells
            .ids()
            .take(count)
            .map(|it| it.as_str())
            .collect();
        let mut screen = Screen::scene(&format!(
            r#"map: ["@"], player: (level: 27, channels: {}, spells: {spells:?})"#,
            count > 0
        ));
        for (width, height) in [(960.0, 540.0), (1280.0, 720.0)] {
            assert!(
                !screen.resize(width, height).text().contains('…'),
                "{}",
                screen.text()
            );
            assert_eq!(screen.get("clipped"), json!([]));
        }
    }
}

#[test]
fn an_item_that_has_run_out_can_still_be_taken_off() {
    let mut screen = Screen::scene(CASTER);
    screen
        .type_in("Hc3")
        .press(&[Escape, Digit3])
        .assert_shows("0 left");
    assert!(
        !screen
            .type_in("Hcx")
            .press(&[Escape])
            .text()
            .contains("0 left")
    );
}

#[test]
fn a_new_spell_takes_a_forgotten_ones_place_and_an_absent_talent_keeps_its_own() {
    let [old, new, other] = ["shock", "sting", "blink"].map(|it| Shortcut::Spell(spell(it)));
    let talent = Shortcut::Talent(CONTENT.talent("hide").unwrap());
    let mut hotbar = sourcebound::internals::Hotbar::default();
    hotbar.arranged[..2].copy_from_slice(&[Some(talent), Some(old)]);
    assert_eq!(
        hotbar.shown(&[new, other])[..3],
        [None, Some(new), Some(other)]
    );
    assert_eq!(hotbar.filled(&[new])[..2], [Some(talent), Some(new)]);
}
