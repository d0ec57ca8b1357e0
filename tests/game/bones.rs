//! The bones folder: one game's death is a later game's ghost.

use std::{
    fs,
    sync::atomic::{AtomicU64, Ordering},
    thread,
};

use sourcebound::{
    internals::{session::Storage, *},
    prelude::*,
};
use tempfile::TempDir;

use crate::{
    ghosts::{doomed, exorcism},
    support::*,
};

const FRIEND: &str = include_str!("../fixtures/bones-1.ron");

fn storage(folder: &TempDir) -> Storage {
    Storage::Legacy(Home::at(folder.path()))
}

/// Plays a scene in a home until something is true of it.
fn play_until(scenario: &str, storage: &Storage, is_done: impl Fn(&mut Game) -> bool) -> Game {
    let mut game = scene(scenario);
    assert!((0..100).any(|seed| is_done(game.again(seed, storage))));
    game
}

#[test]
fn a_death_writes_a_readable_file_and_a_later_game_raises_it_on_that_floor() {
    let home = TempDir::new().unwrap();
    play_until(&doomed(3), &storage(&home), |game| {
        game.reported("ghost.written") == 1
    });
    let text = fs::read_to_string(&files_in(&home.path().join("bones"))[0]).unwrap();
    let facts = [
        "\"Maëlle\"",
        "Female",
        "\"westlander\"",
        "realm: \"ice\"",
        "level: 4",
        "magic_dart",
        "dagger",
        "Caster",
        "a Trolloc",
    ];
    assert!(facts.iter().all(|fact| text.contains(fact)), "{text}");

    let risen_on = |depth: i32| {
        let mut game = scene(&format!(
            r#"map: ["@>"], depth: {}, actions: [Move(East), Descend]"#,
            depth - 1
        ));
        (0..25).any(|seed| {
            let world = game.again(seed, &storage(&home)).world();
            world
                .query::<&Ghost>()
                .iter(world)
                .any(|ghost| ghost.bones.name() == "Maëlle")
        })
    };
    assert_eq!([2, 3, 4, 5].map(risen_on), [false, true, false, false]);
}

/// The files that may rise in the run of a seed.
fn pool(home: &TempDir, seed: u64) -> Vec<String> {
    let pool =
        serde_json::to_value(bones::read_pool(&Home::at(home.path()), &CONTENT, seed).0).unwrap();
    let keys = pool
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["key"].as_str().unwrap().to_owned());
    keys.filter(|it| !it.starts_with("hero-")).collect()
}

#[test]
fn a_death_deletes_no_bones_and_three_of_a_depth_may_rise_with_the_newest_among_them() {
    let names: Vec<_> = (0..8).map(|it| format!("bones/friend-{it}.ron")).collect();
    let home = folder(&Vec::from_iter(
        names.iter().map(|it| (it.as_str(), FRIEND)),
    ));
    for name in &names {
        let file = fs::File::options().write(true).open(home.path().join(name));
        file.unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    play_until(&doomed(3), &storage(&home), |game| {
        game.reported("ghost.written") == 1
    });
    assert_eq!(files_in(&home.path().join("bones")).len(), 9);
    let pools: Vec<_> = (0..40).map(|seed| pool(&home, seed)).collect();
    assert!(
        pools
            .iter()
            .all(|it| it.len() == 3 && it.iter().any(|key| !key.starts_with("friend")))
    );
    assert_eq!(
        std::collections::BTreeSet::from_iter(pools.concat()).len(),
        9,
        "each has its turn"
    );
}

#[test]
fn a_friends_file_rises_and_is_rewritten_stronger_or_removed_when_slain() {
    let (mut returned, mut vanished) = (0, 0);
    let mut game = scene(&exorcism("FromHome"));
    for seed in 0..20 {
        let home = folder(&[("bones/från Åsa.RON", FRIEND)]);
        assert_eq!(game.again(seed, &storage(&home)).reported("ghost.slain"), 1);
        match files_in(&home.path().join("bones")).as_slice() {
            [] => vanished += 1,
            [file] => {
                assert!(
                    fs::read_to_string(file)
                        .unwrap()
                        .contains(r#"slain_by: ["Oskar"]"#)
                );
                let mut later = scene(r#"map: ["@>"], depth: 4, actions: [Move(East), Descend]"#);
                let meets = |seed| {
                    let world = later.again(seed, &storage(&home)).world();
                    world
                        .query::<&Ghost>()
                        .iter(world)
                        .any(|ghost| ghost.bones.name() == "Åsa")
                };
                assert!(
                    returned > 0 || (0..25).any(meets),
                    "it comes back two floors deeper"
                );
                returned += 1;
            }
            files => panic!("{files:?}"),
        }
    }
    assert!(returned > 0 && vanished > 0);
}

#[test]
fn a_hero_who_vanishes_is_gone_from_that_home_for_ever() {
    let home = TempDir::new().unwrap();
    let is_laid = |game: &mut Game| {
        game.events
            .iter()
            .any(|event| matches!(event.kind, EventKind::WasLaidToRest(_)))
    };
    play_until(&exorcism(r#"Hero("corvane")"#), &storage(&home), is_laid);
    let (pool, warnings) = bones::read_pool(&Home::at(home.path()), &CONTENT, 0);
    assert!(
        warnings.is_empty()
            && pool
                .0
                .iter()
                .all(|bones| !bones.name().starts_with("Corvane"))
    );
    assert_eq!(pool.0.len(), CONTENT.heroes.ids().count() - 1);
}

#[test]
fn each_bad_file_is_passed_over_with_one_warning_and_left_alone() {
    let with = |from, to: &str| FRIEND.replacen(from, to, 1).into_bytes();
    let bad = [
        ("bones/empty", Vec::new()),
        ("bones/binary", vec![0xc3, 0x28, 0, 255]),
        ("bones/cut", FRIEND.as_bytes()[..60].to_vec()),
        ("bones/huge", with("Åsa", &"x".repeat(20_000))),
        ("bones/deep", "(a:".repeat(4_000).into_bytes()),
        ("bones/newer", with("version: 1", "version: 3")),
        ("bones/level", with("level: 5", "level: 9999")),
        ("bones/depth", with("depth: 3", "depth: -1")),
        ("bones/nameless", with("Åsa", " \\n ")),
        ("bones/invisible", with("Åsa", "\u{200b}\u{200f}\u{200d}")),
        ("bones/species", with("sea_folk", "elf")),
        ("bones/spells", with("\"shock\"", "\"zap\", \"zip\"")),
        ("bones/realm", with("\"air\"", "\"blades\"")),
        (
            "bones/returns",
            with("slain_by: []", &format!("slain_by: {:?}", ["x"; 10])),
        ),
        ("bones/folder/inside", Vec::new()),
    ];
    let good = [
        ("bones/good.ron", FRIEND.into()),
        ("bones/.hidden", Vec::new()),
        ("bones/good.ron~", Vec::new()),
    ];
    let home = folder(&[bad.as_slice(), &good].concat());
    let mut game = scene(r#"map: ["@.g"], ghosts: {'g': FromHome}"#);
    let warnings = game.again(0, &storage(&home)).warnings();
    assert_eq!(
        (warnings.len(), game.reported("ghost.risen")),
        (bad.len(), 1),
        "{warnings:#?}"
    );
    for (name, bytes) in bad {
        let name_shown = name.split('/').nth(1).unwrap();
        assert_eq!(
            warnings
                .iter()
                .filter(|it| it.split(':').next().unwrap().ends_with(name_shown))
                .count(),
            1,
            "{name}"
        );
        assert_eq!(fs::read(home.path().join(name)).unwrap(), bytes);
    }
}

#[test]
fn a_strangers_text_is_shown_as_plain_text() {
    let home = folder(&[(
        "bones/odd.ron",
        FRIEND.replace("Åsa", r"{killer}%s\u{1b}[2J\n\u{202e}{a|b}"),
    )]);
    let mut game = scene(r#"map: ["@.g"], ghosts: {'g': FromHome}"#);
    assert!(
        game.again(0, &storage(&home))
            .log()
            .contains("You see the ghost of {killer}%s[2J{a|b}.")
    );
}

#[test]
fn two_games_at_once_do_not_damage_the_folder() {
    let (home, written) = (TempDir::new().unwrap(), &AtomicU64::new(0));
    thread::scope(|scope| {
        for (index, scenario) in [doomed(3), doomed(3), exorcism("FromHome")]
            .into_iter()
            .enumerate()
        {
            let storage = storage(&home);
            scope.spawn(move || {
                let mut game = scene(&scenario);
                for seed in 0..30 {
                    assert_eq!(
                        game.again(100 * index as u64 + seed, &storage).warnings(),
                        [""; 0] );
written.fetch_add(game.reported("ghost.written"), Ordering::Relaxed);
written.fetch_sub(game.times(|it| matches!(it, EventKind::WasLaidToRest(it) if it.name() == "Maëlle")), Ordering::Relaxed); }
            });
        }
    });
    assert!(
        bones::read_pool(&Home::at(home.path()), &CONTENT, 0)
            .1
            .is_empty()
    );
    let files = files_in(&home.path().join("bones"));
    let own = files.iter().filter(|it| {
        !it.file_name()
            .unwrap()
            .to_string_lossy()
            .starts_with("hero-")
    });
    assert_eq!(own.count() as u64, written.load(Ordering::Relaxed));
}

#[test]
fn a_death_does_not_crowd_out_other_depths_or_a_ghost_that_has_vowed_to_return() {
    let kept = [
        ("bones/deep.ron", FRIEND.replace("depth: 3", "depth: 12")),
        (
            "bones/vengeful.ron",
            FRIEND
                .replace("depth: 3", "depth: 5")
                .replace("slain_by: []", r#"slain_by: ["x"]"#),
        ),
    ];
    let home = folder(&kept);
    let mut game = scene(&doomed(5));
    for seed in 0..10 {
        game.again(seed, &storage(&home));
    }
    for pool in (0..10).map(|seed| pool(&home, seed)) {
        assert!(
            pool.len() == 4
                && ["deep.ron", "vengeful.ron"]
                    .iter()
                    .all(|it| pool.contains(&it.to_string()))
        );
    }
}

#[test]
fn a_long_run_adds_to_the_returns_that_other_games_have_given_a_ghost() {
    let mut game = scene(&exorcism("FromHome").replace("Move(East)", ""));
    let returned = (0..10).filter(|&seed| {
        let home = folder(&[("bones/friend.ron", FRIEND)]);
        let file = home.path().join("bones/friend.ron");
        game.again(seed, &storage(&home));
        fs::write(
            &file,
            FRIEND.replace("slain_by: []", r#"slain_by: ["A", "B"]"#),
        )
        .unwrap();
        game.act(Action::Move(Direction::East));
        fs::read_to_string(&file)
            .inspect(|text| assert!(text.contains(r#"["A", "B", "Oskar"]"#), "{text}"))
            .is_ok()
    });
    assert!(returned.count() > 0);
}
