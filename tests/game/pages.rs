//! The character screen, the pack, the skills, the title and the map.

use std::fs;

use bevy::prelude::{
    KeyCode::{ArrowDown, ArrowRight, Enter, Escape},
    *,
};
use serde_json::json;
use sourcebound::{
    internals::{session::Storage, *},
    prelude::*,
};
use strum::VariantArray;
use tempfile::TempDir;

use crate::{screen::Screen, support::*};

#[test]
fn the_character_screen_follows_sex_and_people_and_shows_the_seed_that_was_given() {
    let home = TempDir::new().unwrap();
    let mut screen = Screen::title(home.path());
    screen
        .type_in("n")
        .assert_shows("Westlander Tower Accepted")
        .assert_shows("How hard it is to win");
    assert!(screen.button("1").is_some() && !screen.text().contains("tainted"));
    screen
        .click("Aiel")
        .assert_shows("Aiel Wise One's Apprentice");
    screen
        .click("Man")
        .assert_shows("Aiel Black Tower Soldier")
        .assert_shows("tainted");
    assert!(!screen.text().contains("Tower Accepted"));
    assert!(!screen.click("Border Guard").text().contains("tainted"));
}

#[test]
fn the_pack_has_worn_gear_first_and_then_the_rest_by_group_and_name() {
    let mut screen = Screen::scene(
        r#"map: ["@"], player: (equipment: ["robe"], items: ["sword", "healing_salve", "dagger", "andilay_tea"])"#,
    );
    screen.type_in("i");
    // Down each column, and then across.
    let places = ["robe", "tea", "salve", "dagger", "sword"].map(|name| {
        let buttons = screen.get("buttons");
        let (_, at) = buttons
            .as_object()
            .unwrap()
            .iter()
            .find(|it| it.0.ends_with(name))
            .unwrap();
        (at[0].as_i64().unwrap() / (1280 / 3), at[1].as_i64())
    });
    assert!(places.is_sorted(), "{places:?}");
    screen
        .assert_shows("Equipped")
        .assert_shows("Supplies")
        .assert_shows("Weapons");
    screen
        .type_in("c")
        .assert_shows("A dagger")
        .assert_shows("Equip");
}

#[test]
fn a_full_pack_shows_all_at_once() {
    let kinds: Vec<_> = CONTENT
        .items
        .iter()
        .filter(|it| it.1.found.weight > 0)
        .map(|it| it.0.as_str())
        .step_by(3)
        .take(26)
        .collect();
    let mut screen = Screen::scene(&format!(
        r#"map: ["@"], player: (equipment: ["robe", "dagger", "torch"], items: {kinds:?})"#
    ));
    assert!(
        !screen
            .type_in("i")
            .assert_shows("26 of 26")
            .text()
            .contains(" below")
    );
    assert_eq!(screen.get("clipped"), json!([]));
}

#[test]
fn the_skills_show_all_at_once_with_what_the_next_level_gives() {
    let mut screen =
        Screen::scene(r#"map: ["@"], player: (level: 9, pool: 5000, skills: {"dodging": 2})"#);
    let text = screen.type_in("S").text();
    assert_eq!(text.matches("next: ").count(), Skill::VARIANTS.len());
    assert!(text.contains(&format!(
        "foes hit {}% less often",
        CONTENT.rules.combat.hit_per_point
    )));
    screen.click("By hand");
    let before = screen.get("run.skills")["blades"].as_i64().unwrap_or(0);
    screen.click("Blades");
    assert_eq!(screen.get("run.skills.blades"), before + 1);
    screen
        .click("For me")
        .click("☐ Burglary")
        .assert_shows("☑ Burglary");
}

#[test]
fn the_arrows_cross_from_one_column_to_the_next() {
    let mut screen = Screen::scene(r#"map: ["@"]"#);
    // Of 25 entries, 13 stand in the first column, so beside Spellcasting is the 14th skill.
    screen
        .type_in("S")
        .press(&[ArrowDown, ArrowRight, Enter])
        .assert_shows("☑ Holy");
}

#[test]
fn with_200_saves_the_title_keeps_its_own_entries_in_sight_and_lists_them_all_on_a_page() {
    let folder = TempDir::new().unwrap();
    let mut game = new_game(1, "scout", &Storage::Everything(Home::at(folder.path())));
    assert!(session::save_now(game.world()));
    drop(game);
    let saves = folder.path().join("saves");
    let save = files_in(&saves)
        .into_iter()
        .find(|it| it.extension().is_some_and(|it| it == "json"))
        .unwrap();
    for nth in 1..200 {
        fs::copy(&save, saves.join(format!("{nth}.json"))).unwrap();
    }
    let mut screen = Screen::title(folder.path());
    for (width, height) in [(960.0, 540.0), (1280.0, 720.0)] {
        screen.resize(width, height);
        assert!(screen.button("New game").is_some() && screen.button("Quit").is_some());
        assert_eq!(screen.get("clipped"), json!([]));
    }
    screen
        .click("All 200 saved games")
        .type_in("scout")
        .assert_shows("200 found");
    assert_eq!(screen.press(&[ArrowDown, Enter]).get("screen"), "Playing");
}

#[test]
fn the_row_that_begins_the_game_stays_in_sight_beside_the_longest_cards() {
    let home = TempDir::new().unwrap();
    let mut screen = Screen::title(home.path());
    screen.press(&[Enter]).click("Man");
    for (width, height) in [(1024.0, 640.0), (960.0, 540.0)] {
        screen.resize(width, height);
        for people in ["Westlander", "Deep dwarf", "Vampire"] {
            screen.click(people);
            assert!(screen.button("Begin the descent").is_some(), "{people}");
            assert_eq!(screen.get("clipped"), json!([]));
        }
    }
    assert_eq!(screen.click("Begin the descent").get("screen"), "Playing");
}

#[test]
fn each_of_the_townsfolk_has_their_trade_over_their_head() {
    let home = TempDir::new().unwrap();
    let mut screen = Screen::title(home.path());
    let world = screen.press(&[Enter, Enter, Escape]).app.world_mut();
    let labels: Vec<_> = world
        .query::<&Text2d>()
        .iter(world)
        .map(|it| it.0.clone())
        .collect();
    let count = |trade| labels.iter().filter(|&it| it == trade).count();
    assert_eq!([count("For hire"), count("Smith")], [3, 1], "{labels:?}");
}

#[test]
fn the_map_is_close_and_draws_back_for_a_foe_that_would_be_out_of_the_picture() {
    let pixels_to_a_cell = |foe| {
        let map = [
            vec![foe],
            vec!["..."; 6],
            vec![".@."],
            vec!["..."; 6],
            vec![".a."],
        ]
        .concat();
        let mut screen = Screen::scene(&format!(
            r#"map: {map:?}, creatures: {{'a': (kind: "trolloc", status: [Asleep])}}"#
        ));
        let world = screen.app.world_mut();
        (16.0
            / world
                .query_filtered::<&Transform, With<Camera2d>>()
                .single(world)
                .unwrap()
                .scale
                .x)
            .round()
    };
    assert_eq!(pixels_to_a_cell("..."), 48.0);
    assert_eq!(pixels_to_a_cell(".a."), 32.0);
}

#[test]
fn a_deep_draw_and_a_bosss_arrival_are_each_seen_and_heard() {
    let moment = |fields: &str, action, spectacle, sound| {
        let mut game = Game::with(CONTENT.clone());
        game.app.add_plugins(cue_plugin);
        let mut game = game.scene(fields);
        let world = game.repeat(20, action).world();
        assert!(
            world
                .resource::<Cues>()
                .0
                .iter()
                .any(|it| matches!(it, Cue::Spectacle(it, ..) if *it == spectacle)),
            "{spectacle:?}"
        );
        assert!(
            world.resource::<Sounds>().0.iter().any(|it| it.0 == sound),
            "{sound:?}"
        );
    };
    let caster = r#"map: ["@.."], player: (level: 27, intelligence: 30, skills: {"spellcasting": 20, "air": 20, "conjurations": 20}, spells: ["shock"])"#;
    moment(
        caster,
        Action::cast(spell("shock"), Some(Cell::new(2, 0)), CastStyle::Deep),
        Spectacle::DeepDraw,
        Sound::DeepDraw,
    );
    let den = r#"map: ["@...a"], player: (level: 27), creatures: {'a': (kind: "harl_ketterby")}"#;
    moment(den, Action::Wait, Spectacle::Boss, Sound::BossArrives);
}

#[test]
fn the_journal_ticks_only_the_way_by_which_a_goal_was_met() {
    let journal_on = |depth| {
        let scene = format!(
            r#"map: ["@"], depth: {depth}, deepest: {depth}, player: (quests: ["the_sword_pin"])"#
        );
        Screen::scene(&scene).type_in("q").text()
    };
    assert!(journal_on(2).contains("☐ Say"));
    assert!(journal_on(9).contains("☑ Reach depth 9"));
}

#[test]
fn things_of_one_kind_on_a_cell_are_told_as_one_stack() {
    let mut game = scene(r#"map: ["@."], player: (items: ["mace"])"#);
    let mace = Item::plain(CONTENT.items.find("mace").unwrap(), 1);
    let east: Position = serde_json::from_value(json!([1, 0])).unwrap();
    for n in 0..3 {
        game.world().spawn((Uid(9_000 + n), mace, east));
    }
    let log = game.act(Action::Move(Direction::East)).log();
    assert!(log.contains("Here: 3 maces."), "{log}");
}

#[test]
fn an_alarm_that_leaves_its_reach_to_the_shape_gives_one_distance() {
    let mut screen = Screen::scene(
        r#"map: ["@.a"], player: (studied: ["cellar_rat"]), creatures: {'a': (kind: "cellar_rat")}"#,
    );
    screen
        .type_in("x")
        .assert_shows("rouses, all within 4 cells");
}

#[test]
fn a_list_that_is_longer_than_its_keys_is_whole_and_no_key_chooses_the_entries_that_have_none() {
    let rod = |number| {
        format!(
            r##""rod_{number}": (name: "rod {number}", description: "", look: ("items/rod", "#ffffff"),
            usable: (verb: "point", recharge: 9, ability: (shape: Caster, effects: [Say("Rod {number} hums.")])))"##
        )
    };
    let rods = Vec::from_iter((1..=60).map(rod)).join(",");
    let files = folder(&[("data/items.ron", format!("{{{rods}}}"))]);
    let carried = Vec::from_iter((1..=60).map(|it| format!("rod_{it}")));
    let mut screen = Screen::scene_from(
        Sources::built_in().with_mod(files.path()),
        &format!(r#"map: ["@."], player: (items: {carried:?})"#),
    );
    let last_said = |screen: &mut Screen| screen.get("run.log").as_array().unwrap().last().cloned();
    screen.type_in("a").press(&[KeyCode::End, Enter]);
    assert_eq!(last_said(&mut screen), Some(json!("Rod 60 hums.")));
    // Space takes the entry under the cursor.
    screen
        .type_in("a")
        .send_key(KeyCode::Space, Some(' '))
        .settle();
    assert_eq!(last_said(&mut screen), Some(json!("Rod 1 hums.")));
}

#[test]
fn the_minimap_has_room_for_an_item_that_is_known_beyond_the_known_ground() {
    let mut screen = Screen::scene(r##"map: ["@#.........."]"##);
    let world = screen.app.world_mut();
    let item = Item::plain(CONTENT.item("sword").unwrap(), 1);
    world.resource_mut::<KnownMap>().items.push(KnownItem {
        cell: Cell::new(11, 0),
        item,
        discarded: false,
        passed_over: false,
    });
    act(world, Action::Wait);
    let world = screen.settle().app.world_mut();
    let mut pictures = world.query::<&ImageNode>();
    let images = world.resource::<Assets<Image>>();
    let sizes = Vec::from_iter(
        pictures
            .iter(world)
            .filter_map(|it| images.get(&it.image))
            .map(Image::size),
    );
    // One dot for each cell, from the player to the sword.
    assert!(sizes.contains(&UVec2::new(12, 1)), "{sizes:?}");
}
