//! What a release stored opens whole, and a mod written from its docs goes on working.
//! `fixtures/released-1` was written by the first release, and is never changed.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::{Value, json};
use sourcebound::{
    internals::{session::Storage, *},
    prelude::*,
};
use tempfile::TempDir;

use crate::{
    replays::play_back,
    saves::{components, resume, save_file},
    support::*,
};

fn released(name: &str) -> PathBuf {
    repository().join("tests/fixtures/released-1").join(name)
}

fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        fs::create_dir_all(to).unwrap();
        files_in(from)
            .iter()
            .for_each(|it| copy(it, &to.join(it.file_name().unwrap())));
    } else {
        fs::copy(from, to).unwrap();
    }
}

pub fn home(name: &str) -> TempDir {
    let home = TempDir::new().unwrap();
    copy(&released("homes").join(name), home.path());
    home
}

pub fn body(file: &Path) -> Value {
    serde_json::from_slice::<Value>(&fs::read(file).unwrap()).unwrap()["body"].take()
}

/// A creature whose kind or people has been retuned since keeps its share of health, and not its points.
fn with_shares_of_health(entities: &Value) -> Value {
    let mut entities = entities.clone();
    for health in entities
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .filter_map(|it| it.get_mut("health"))
    {
        let [current, max] = ["current", "max"].map(|it| health[it].take().as_f64().unwrap());
        health["share"] = json!(current / max);
    }
    entities
}

#[test]
fn every_released_save_opens_whole_and_plays_on() {
    for home in ["first-floor", "town", "deep"].map(home) {
        let stored = body(&save_file(&home));
        let mut game = resume(&home);
        assert_eq!(game.warnings(), [""; 0]);
        let state = json!(Snapshot::capture(game.world()));
        let [now, was] = [&state["live"], &stored["state"]["live"]].map(|live| {
            let mut live = live.clone();
            live["players"] = with_shares_of_health(&live["players"]);
            live["floor"]["entities"] = with_shares_of_health(&live["floor"]["entities"]);
            live
        });
        assert_eq!(state["stored"], stored["state"]["stored"]);
        for part in [
            "run", "clock", "rng", "uids", "bones", "guises", "players", "floor",
        ] {
            assert_eq!(now[part], was[part], "{part}");
        }

        let recording = json!(session::recording(game.world()));
        assert_eq!(recording["actions"], stored["recording"]["actions"]);
        assert!(
            game.log().ends_with(
                stored["log"].as_array().unwrap().last().unwrap()["text"]
                    .as_str()
                    .unwrap()
            )
        );

        let turn = game.number("turn");
        let before = (
            game.autoplay(&mut Bot::default(), 60).hash(),
            components(&mut game),
        );
        assert!(game.number("turn") > turn + 30 && audit(game.world()).is_ok());
        drop(game);
        let mut game = resume(&home);
        assert_eq!((game.hash(), components(&mut game)), before);
    }
}

#[test]
fn a_released_character_has_their_knacks_to_choose_and_finds_a_smith_in_the_town() {
    let home = home("deep");
    let mut game = resume(&home);
    let level = game.of::<Stats>('@').level as u64;
    while let Some(knack) = game.ask(|it| knacks_on_offer(it).pop()) {
        game.act(Action::TakeKnack(knack));
    }
    assert!(level >= 2 && game.reported("knack.taken") == level / 2);

    game.world().resource_mut::<Run>().mode = GameMode::Sandbox;
    for depth in [0, 1, 0] {
        game.act(Action::Wish(Wish::Floor(depth)));
    }
    let world = game.world();
    assert_eq!(
        world
            .query::<&Monster>()
            .iter(world)
            .filter(|it| it.kind() == "smith")
            .count(),
        1
    );
}

#[test]
fn every_released_memory_hall_entry_bones_file_and_setting_opens_whole() {
    let mut opened = [0; 3];
    for folder in files_in(&released("homes")) {
        let home = Home::at(&folder);
        assert_eq!(
            json!(memory::read(&home).unwrap()),
            body(&folder.join("memory/monsters.json"))
        );
        for (past, file) in hall::read(&home)
            .into_iter()
            .zip(files_in(&folder.join("hall")))
        {
            let past = past.unwrap();
            assert!(json!(past.epitaph) == body(&file) && past.walks);
            opened[0] += 1;
        }
        let (pool, warnings) = bones::read_pool(&home, &CONTENT, 0);
        let at_rest = files_in(&folder.join("heroes-at-rest")).len();
        let files = files_in(&folder.join("bones"));
        let own = files.iter().filter(|it| {
            !it.file_name()
                .unwrap()
                .to_string_lossy()
                .starts_with("hero-")
        });
        assert_eq!(
            (pool.0.len(), warnings),
            (CONTENT.heroes.ids().count() - at_rest + own.count(), vec![])
        );
        opened[1] += files.len();
        if folder.join("settings.json").exists() {
            assert_eq!(
                json!(Settings::read(&home).unwrap()),
                body(&folder.join("settings.json"))
            );
            opened[2] += 1;
        }
    }
    assert_eq!(opened, [1, 11, 1]);
}

#[test]
fn every_released_replay_plays_to_its_end_and_says_that_its_rules_were_others() {
    for folder in files_in(&released("homes")) {
        let file = &files_in(&folder.join("replays"))[0];
        let (mut game, playback) = play_back(&CONTENT, Playback::read(file, &CONTENT).unwrap());
        let actions = body(file)["actions"].as_array().unwrap().len();
        assert!(playback.progress() == (actions, actions) && game.number("turn") > 0);
        assert!(playback.notice.unwrap().contains("other rules"));
    }
}

#[test]
fn the_released_mod_passes_its_checks_and_its_scenarios() {
    let sources = Sources::built_in().with_mod(released("blight"));
    let content = reload::Installation::load(&sources).unwrap().content;
    let blight = released("blight");
    let with_mod = ["--mod".as_ref(), blight.as_os_str()];
    assert_eq!(
        assert_scenarios_pass(&released("blight/tests"), &with_mod),
        7
    );
    let mut game = Game::with(content);
    session::start(
        game.world(),
        1,
        session::Opening::Game(&origin("scout")),
        &Storage::Nothing,
    );
    assert!(game.autoplay(&mut Bot::default(), 200).number("depth") > 0);
}

#[test]
fn a_stored_scenario_opens_though_todays_checks_would_refuse_it() {
    let mut recording = json!(session::recording(scene(r#"map: ["@"]"#).world()));
    recording["start"]["Scenario"] = json!(
        r##"(map: ["@a"], expect: [Count("player.dide", 0, 0)], creatures: {'a': (kind: "z")},
        monsters: {"z": (name: "r\u{1b}at", description: "", look: ("monsters/rat", "#ffffff"), level: 1, health: 9)})"##
    );
    let playback = Playback::new(serde_json::from_value(recording).unwrap(), &CONTENT);
    assert!(
        play_back(&CONTENT, playback)
            .0
            .log()
            .contains("You see a rat.")
    );
}
