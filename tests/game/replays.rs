//! Recording runs and playing them back.

use std::fs;

use sourcebound::{
    internals::{session::Storage, *},
    prelude::*,
};
use tempfile::TempDir;

use crate::support::*;

pub fn play_back(content: &Content, mut playback: Playback) -> (Game, Playback) {
    let mut game = Game::with(content.clone());
    playback.begin(game.world()).unwrap();
    while playback.step(game.world()) {}
    (game, playback)
}

#[test]
fn a_replay_spans_saves_refusals_and_the_bones_that_its_run_began_with() {
    let folder = folder(&[("bones/friend.ron", include_str!("../fixtures/bones-1.ron"))]);
    let (home, mut bot) = (Home::at(folder.path()), Bot::default());
    let mut game = new_game(5, "border_guard", &Storage::Everything(home.clone()));
    fs::remove_dir_all(folder.path().join("bones")).unwrap();
    for _ in 0..3 {
        game.autoplay(&mut bot, 250)
            .act(Action::Embrace)
            .act(Action::Unequip(Slot::Launcher));
        session::save_now(game.world());
        game = Game::with(CONTENT.clone());
        session::resume(game.world(), &home, &SaveSlot::ids(&home)[0]).unwrap();
    }
    let file = &files_in(&folder.path().join("replays"))[0];
    let (mut replayed, playback) = play_back(&CONTENT, Playback::read(file, &CONTENT).unwrap());
    assert_eq!((playback.differs_at, playback.notice), (None, None));
    assert_eq!(replayed.hash(), game.hash());
}

#[test]
fn a_replay_names_the_first_turn_that_differs() {
    let mut game = scene(r#"map: ["@......"], actions: [Wait(136), Move(East), Wait(100)]"#);
    let mut edited = serde_json::to_value(session::recording(game.world())).unwrap();
    edited["actions"][136][0] = "Wait".into();
    let recording = serde_json::from_value(edited).unwrap();
    assert_eq!(
        play_back(&CONTENT, Playback::new(recording, &CONTENT))
            .1
            .differs_at,
        Some(137)
    );
}

#[test]
fn a_replay_made_under_other_rules_opens_and_says_so() {
    let ghost = include_str!("../fixtures/bones-1.ron").replace("sea_folk", "elf");
    let elf = r#"{"elf": (name: "Elf", description: "", strength: 9, intelligence: 30, names: (female: [], male: []))}"#;
    let (content, home) = (
        modded(&[("data/species.ron", elf)]).unwrap(),
        folder(&[("bones/elf.ron", ghost)]),
    );
    let origin = Origin {
        species: content.species.find("elf").unwrap(),
        ..origin("stormcaller")
    };
    let mut game = Game::with(content);
    session::start(
        game.world(),
        1,
        session::Opening::Game(&origin),
        &Storage::Legacy(Home::at(home.path())),
    );
    let recording = session::recording(game.autoplay(&mut Bot::default(), 300).world()).unwrap();

    let actions = 300 + game.of::<Character>('@').knacks.len();
    let (_, playback) = play_back(&CONTENT, Playback::new(recording, &CONTENT));
    assert!(playback.notice.as_ref().unwrap().contains("other rules"));
    assert_eq!(playback.progress(), (actions, actions));
}

#[test]
fn rewording_and_comments_are_not_other_rules() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("data")).unwrap();
    fs::write(
        folder.path().join("data/messages.ron"),
        r#"{YouDie: (Danger, "Alas.")}"#,
    )
    .unwrap();
    let reworded = Content::load(&Sources::built_in().with_mod(folder.path())).unwrap();
    assert_eq!(reworded.fingerprint, CONTENT.fingerprint);
}

/// Catches a change to the code that makes old replays go astray with no notice. After a change to
/// `data/` or to `RULES_REVISION`, record it again: `RECORD=1 cargo test the_replay_of_todays_rules`.
#[test]
fn the_replay_of_todays_rules_plays_out_as_it_was_recorded() {
    let path = repository().join("tests/fixtures/todays-replay.json");
    let read = || Playback::read(&path, &CONTENT);
    if effort("RECORD", 0) > 0 && !read().is_ok_and(|it| it.notice.is_none()) {
        // Any game will do that lasts.
        let lasts = |seed| {
            let mut game = new_game(seed, "tower_accepted", &Storage::Nothing);
            let is_alive = game
                .autoplay(&mut Bot::default(), 2_000)
                .get("outcome")
                .is_null();
            is_alive.then(|| session::recording(game.world()).unwrap())
        };
        (0..20).find_map(lasts).unwrap().write(&path).unwrap();
    }
    let (mut game, playback) = play_back(&CONTENT, read().unwrap());
    assert_eq!(
        playback.notice, None,
        "record it again: RECORD=1 cargo test the_replay_of_todays_rules"
    );
    assert_eq!(
        playback.differs_at, None,
        "the rules have changed: raise RULES_REVISION"
    );
    assert!(playback.progress().0 > 1_000 && game.world().resource::<Run>().deepest > 1);
}

#[test]
fn an_action_that_names_something_undefined_is_refused() {
    let mut game = scene(
        r#"map: ["@a"], mode: Sandbox, player: (items: ["oath_rod"]), creatures: {'a': (kind: "gate_captain")}"#,
    );
    for action in [
        r#"{"Cast": ["gone", null]}"#,
        r#"{"Memorise": "gone"}"#,
        r#"{"Forget": "gone"}"#,
        r#"{"UseTalent": ["gone", null]}"#,
        r#"{"Swear": "gone"}"#,
        r#"{"Ask": ["East", {"Quest": "gone"}]}"#,
        r#"{"Ask": ["East", {"Say": "gone"}]}"#,
        r#"{"Ask": ["East", {"Sell": "gone"}]}"#,
        r#"{"Ask": ["East", {"HandIn": "gone"}]}"#,
        r#"{"Wish": {"Item": "gone"}}"#,
    ] {
        let events = act(game.world(), serde_json::from_str(action).unwrap());
        let kinds: Vec<_> = events.into_iter().map(|event| event.kind).collect();
        assert!(matches!(kinds[..], [EventKind::Refused(_)]), "{action}");
    }
    assert_eq!(game.number("turn"), 0);
}
