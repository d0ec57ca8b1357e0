//! Keys, clicks and panels, through the real interface.

use std::{fs, thread, time::Duration};

use bevy::prelude::{
    KeyCode::{self, ArrowDown, ArrowRight, Digit1, Enter, Escape, Tab},
    Vec2,
};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{screen::*, support::*};

fn home_with(settings: Value) -> TempDir {
    let file = json!({"format": "Sourcebound settings", "version": 1, "body": settings});
    folder(&[("settings.json", file.to_string())])
}

fn has_killed(screen: &mut Screen) -> bool {
    screen.get("run.experience.total") != 0
}

#[test]
fn keys_alone_begin_a_game_make_a_kill_save_and_continue() {
    let home = TempDir::new().unwrap();
    let mut screen = Screen::title(home.path());
    screen
        .assert_shows("New game")
        .press(&[Enter, Enter, Enter]);
    assert_eq!(screen.get("screen"), "Playing");
    assert_eq!(screen.type_in("e").get("run.player.holding"), true);
    assert_eq!(screen.type_in(">>").get("run.depth"), 1);

    let explore_and_cast = |screen: &mut Screen| {
        // It asks before a cast that cannot reach its target.
        if screen.type_in("o").press(&[Digit1, Digit1]).get("page") == "Confirm" {
            screen.type_in("n");
        }
        has_killed(screen)
    };
    assert!(
        (0..60).any(|_| explore_and_cast(&mut screen)),
        "{}",
        screen.get("run.log")
    );
    let hash = screen.get("run.hash");
    assert_eq!(screen.press(&[Escape]).type_in("t").get("page"), "Title");
    assert_eq!(screen.type_in("c").get("run.hash"), hash);
}

#[test]
fn a_confused_or_blind_character_has_a_button_to_wait_with() {
    assert!(Screen::scene(r#"map: ["@."]"#).button("Wait").is_none());
    for status in ["confused", "blinded"] {
        let mut screen = Screen::scene(&format!(
            r#"map: ["@."], player: (status: [Status("{status}")])"#
        ));
        assert_eq!(screen.click("Wait").get("run.turn"), 1, "{status}");
    }
}

#[test]
fn clicks_alone_begin_a_game_make_a_kill_save_and_continue() {
    let home = TempDir::new().unwrap();
    let mut screen = Screen::title(home.path());
    for button in [
        "New game",
        "Border Guard",
        "Begin the descent",
        "Go on",
        "Down",
        "Down",
    ] {
        screen.click(button);
    }
    assert_eq!(screen.get("run.depth"), 1);
    let foe_or_explore = |screen: &mut Screen| {
        let mut foes = [
            "Wait",
            "hunting",
            "searching",
            "fleeing",
            "unaware",
            "asleep",
            "patrolling",
            "on guard",
            "Something heard",
        ]
        .into_iter();
        foes.find(|it| screen.button(it).is_some())
            .unwrap_or("Explore")
    };
    assert!(
        (0..60).any(|_| {
            let button = foe_or_explore(&mut screen);
            has_killed(screen.click(button))
        }),
        "{} {}",
        screen.get("run.log"),
        screen.get("buttons")
    );
    let hash = screen.get("run.hash");
    screen
        .click("Menu")
        .click("Save and go to the title")
        .click("Continue");
    assert_eq!(
        (screen.get("screen"), screen.get("run.hash")),
        (json!("Playing"), hash)
    );
}

#[test]
fn a_burst_of_keys_stops_at_a_new_enemy_and_a_key_after_a_pause_counts() {
    // The skeleton comes into view some way into each burst.
    let ambush = r#"map: ["@..............a"], player: (level: 27), creatures: {'a': (kind: "skeleton", status: [Hunting])}"#;
    for (key, typed, frames_apart) in [
        (ArrowRight, None, 0),
        (ArrowRight, None, 1),
        (KeyCode::Period, Some('.'), 1),
    ] {
        let mut screen = Screen::scene(ambush);
        for _ in 0..30 {
            screen.send_key(key, typed);
            (0..frames_apart).for_each(|_| screen.app.update());
        }
        let turn = screen.settle().get("run.turn").as_u64().unwrap();
        assert!((3..20).contains(&turn), "{key:?} went on to turn {turn}");
        assert_eq!(screen.get("run.creatures.a.perceived"), "full");
        assert_eq!(
            screen.get("run.creatures.a.hp"),
            screen.get("run.creatures.a.max_hp")
        );
        assert_eq!(screen.type_in(".").get("run.turn"), turn + 1);
    }
}

#[test]
fn a_burst_of_a_vi_key_does_not_answer_the_question_that_it_raises() {
    let home = home_with(json!({"vi_keys": true}));
    let mut screen = Screen::scene_in(home.path(), r#"map: ["^.", ".@"]"#);
    for _ in 0..5 {
        screen.send_key(KeyCode::KeyY, Some('y')).app.update();
    }
    assert!(
        screen
            .settle()
            .get("page")
            .as_str()
            .unwrap()
            .contains("Confirm")
    );
    assert_eq!(screen.get("run.turn"), 0);
}

#[test]
fn another_command_leaves_aiming() {
    let mut screen = Screen::scene(r#"map: ["@.."], player: (spells: ["shock"])"#);
    screen.send_key(KeyCode::Digit1, Some('1')).settle();
    assert_ne!(screen.get("mode"), "Moving");
    assert_eq!(screen.type_in("e").get("mode"), "Moving");
    assert_eq!(screen.get("run.player.holding"), true);
}

#[test]
fn a_long_name_fits_at_twice_the_size_in_small_and_large_windows() {
    let home = home_with(json!({"ui_scale": 200}));
    let name = r"Ma\u{eb}lle-Жозефи\u{301}на Щедрошумова-Вишневецкая de Sévigné ЖЖЖЖЖЖЖЖ";
    let mut screen = Screen::scene_in(
        home.path(),
        &format!(r#"map: ["@.."], player: (name: "{name}", spells: ["shock"])"#),
    );
    for (width, height) in [(1024.0, 640.0), (1920.0, 1080.0)] {
        screen.resize(width, height);
        for key in ["C", "O", "?"] {
            assert_ne!(screen.type_in(key).get("page"), Value::Null);
            assert!(screen.get("buttons").as_object().unwrap().len() > 10);
            assert_eq!(screen.get("clipped"), json!([]), "after {key} at {width}");
            screen.press(&[Escape]);
        }
    }
}

#[test]
fn a_changed_option_and_a_changed_key_are_kept() {
    let home = TempDir::new().unwrap();
    let mut screen = Screen::title(home.path());
    screen
        .type_in("o")
        .press(&[ArrowDown; 5])
        .press(&[ArrowRight]);
    screen.type_in("crest").press(&[Enter]).type_in("w");

    let settings = fs::read_to_string(home.path().join("settings.json")).unwrap();
    assert_eq!(
        serde_json::from_str::<Value>(&settings).unwrap()["body"]["colour_blind"],
        true
    );
    let mut screen = Screen::scene_in(home.path(), r#"map: ["@"]"#);
    assert!(
        !screen
            .type_in("R")
            .get("run.log")
            .to_string()
            .contains("rested")
    );
    assert!(
        screen
            .type_in("w")
            .get("run.log")
            .to_string()
            .contains("rested")
    );
}

#[test]
fn the_tutorial_follows_a_player_who_picks_up_in_passing() {
    let home = TempDir::new().unwrap();
    Screen::title(home.path())
        .type_in("t")
        .press(&[ArrowRight; 2])
        .assert_shows("open your pack");
}

#[test]
fn a_broken_edit_is_shown_and_the_last_good_one_stays_until_it_is_mended() {
    let home = TempDir::new().unwrap();
    let mut screen = Screen::scene_in(
        home.path(),
        r#"map: ["@..a"], creatures: {'a': (kind: "training_dummy")}"#,
    );
    let data = home.path().join("mods/new/data");
    fs::create_dir_all(&data).unwrap();
    let mut edit = |fields: &str, hp: i32, is_broken: bool| {
        fs::write(
            data.join("monsters.ron"),
            format!(r#"{{"training_dummy": ({fields})}}"#),
        )
        .unwrap();
        // The files are read on another thread.
        let is_taken_up = (0..3_000).any(|_| {
            thread::sleep(Duration::from_millis(20));
            screen.settle().get("run.creatures.a.hp") == hp
                && screen.text().contains("helth") == is_broken
        });
        assert!(is_taken_up, "{fields}");
    };
    edit("health: 77", 77, false);
    edit("helth: 88", 77, true);
    edit("health: 88", 88, false);
}

#[test]
fn a_seen_monster_has_a_bar_with_its_name_until_it_is_slain() {
    let mut screen = Screen::scene(
        r#"map: ["@a"], player: (level: 27), creatures: {'a': (kind: "wolf", hp_percent: 1, status: [Asleep])}"#,
    );
    assert!(screen.assert_shows("Wolf").button("asleep").is_some());
    assert!((0..20).any(|_| has_killed(screen.press(&[Tab]))));
    assert!(!screen.text().lines().any(|line| line == "Wolf"));
}

#[test]
fn every_page_of_play_opens_by_its_key_fits_and_closes_with_no_turn_taken() {
    let mut screen = Screen::scene(r#"map: ["@.."], player: (spells: ["shock"])"#);
    for key in ["i", "C", "O", "?", "/", "@"] {
        assert_ne!(screen.type_in(key).get("page"), Value::Null, "{key}");
        assert_eq!(screen.get("clipped"), json!([]), "{key}");
        assert_eq!(screen.press(&[Escape]).get("page"), Value::Null, "{key}");
    }
    assert_eq!(screen.get("run.turn"), 0);
}

#[test]
fn the_aim_stays_where_the_pointer_rested_when_that_goes_on_to_a_button() {
    let mut screen = Screen::scene(
        r#"map: [".......", ".......", "...@..a", ".......", "......."], player: (spells: ["magic_dart"]), creatures: {'a': (kind: "wolf", status: [Asleep])}"#,
    );
    let on_the_wolf = screen.type_in("e").press(&[Digit1]).get("mode");
    let on_the_map = Vec2::new(740.0, 250.0);
    let button = screen.assert_shows("Cancel").button("Cancel").unwrap();
    let sweep = |screen: &mut Screen| {
        screen
            .nudge_to(on_the_map - Vec2::X * 50.0)
            .nudge_to(button)
            .settle()
            .get("mode")
    };
    assert_eq!(sweep(&mut screen), on_the_wolf);

    let chosen = screen.point_to(on_the_map).get("mode");
    assert_ne!(chosen, on_the_wolf);
    (0..25).for_each(|_| screen.app.update());
    assert_eq!(sweep(&mut screen), chosen);
}
