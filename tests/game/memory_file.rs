//! The file that keeps monster memory from one character to the next.

use std::fs;

use sourcebound::internals::{session::Storage, *};

use crate::support::*;

const FILE: &str = "memory/monsters.json";

fn wolf_hunt() -> Game {
    scene(
        r#"map: ["@a"], player: (strength: 999), creatures: {'a': (kind: "wolf", status: [Asleep])}, actions: [Attack(East)]"#,
    )
}

fn wolves_slain(home: &Home) -> u32 {
    memory::read(home)
        .unwrap()
        .of(CONTENT.monsters.find("wolf").unwrap())
        .count(Deed::Slain)
}

#[test]
fn memory_outlives_the_character() {
    let folder = folder::<&str>(&[]);
    let storage = Storage::Everything(Home::at(folder.path()));
    let mut game = scene(
        r#"map: ["@a"], player: (hp_percent: 1), creatures: {'a': (kind: "trolloc", status: [Hunting])}, actions: [Wait(20)]"#,
    );
    assert_eq!(game.again(0, &storage).get("outcome"), "died");
    assert!(
        new_game(1, "scout", &storage)
            .recall("trolloc")
            .contains("has been your death once")
    );
    assert!(
        !new_game(1, "scout", &Storage::Nothing)
            .recall("trolloc")
            .contains("death")
    );
}

#[test]
fn games_side_by_side_add_up_and_resuming_counts_nothing_twice() {
    let folder = folder::<&str>(&[]);
    let home = Home::at(folder.path());
    let mut games = [wolf_hunt(), wolf_hunt()];
    for game in &mut games {
        game.again(0, &Storage::Everything(home.clone()));
    }
    for game in &mut games {
        session::save_now(game.world());
        session::save_now(game.world());
    }
    drop(games);
    assert_eq!(wolves_slain(&home), 2);
    let mut game = Game::with(CONTENT.clone());
    session::resume(game.world(), &home, &SaveSlot::ids(&home)[0]).unwrap();
    session::save_now(game.world());
    assert_eq!(wolves_slain(&home), 2);
    assert!(game.recall("wolf").contains("You have slain 2."));
}

fn hunt_in(file: &str) -> (tempfile::TempDir, Vec<String>) {
    let (folder, mut game) = (folder(&[(FILE, file)]), wolf_hunt());
    session::save_now(
        game.again(0, &Storage::Legacy(Home::at(folder.path())))
            .world(),
    );
    let warnings = game.warnings();
    (folder, warnings)
}

#[test]
fn the_fixture_of_each_memory_format_opens_whole_and_keeps_what_a_missing_mod_taught() {
    let fixture = include_str!("../fixtures/memory-1.json");
    let home = folder(&[(FILE, fixture)]);
    let stored: serde_json::Value = serde_json::from_str(fixture).unwrap();
    assert_eq!(
        serde_json::to_value(memory::read(&Home::at(home.path())).unwrap()).unwrap(),
        stored["body"]
    );
    let (folder, warnings) = hunt_in(&fixture.replace("cellar_rat", "modded_rat"));
    assert!(
        warnings.is_empty()
            && fs::read_to_string(folder.path().join(FILE))
                .unwrap()
                .contains("modded_rat")
    );
}

#[test]
fn a_damaged_memory_is_named_and_kept_and_a_newer_one_is_left_alone() {
    let (folder, warnings) = hunt_in("{\"format\": \"Sourcebound mons");
    assert!(warnings[0].contains("monsters.json") && warnings[1].contains("monsters.damaged-1"));
    assert!(
        fs::read_to_string(folder.path().join("memory/monsters.damaged-1"))
            .unwrap()
            .ends_with("mons")
    );
    assert_eq!(wolves_slain(&Home::at(folder.path())), 1);
    let newer = r#"{"format": "Sourcebound monster memory", "version": 99, "body": 7}"#;
    let (folder, warnings) = hunt_in(newer);
    assert!(warnings.len() == 1 && warnings[0].contains("newer"));
    assert_eq!(fs::read_to_string(folder.path().join(FILE)).unwrap(), newer);
}
