//! What another crate can add, tried with the two examples.

#[path = "../../examples/calm.rs"]
#[expect(dead_code, reason = "its `main`")]
mod calm;
#[path = "../../examples/swap.rs"]
#[expect(dead_code, reason = "its `main`")]
mod swap;

use std::sync::LazyLock;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::json;
use sourcebound::{
    internals::{session::Storage, *},
    prelude::*,
};
use tempfile::TempDir;

use crate::{screen::Screen, support::*};

const MEDITATE: Action = Action::custom("meditate");

fn with_calm() -> Sources {
    Sources::built_in().with_plugin("calm", calm::plugin)
}

static WITH_CALM: LazyLock<Content> = LazyLock::new(|| Content::load(&with_calm()).unwrap());

fn swap_mod() -> Sources {
    Sources::built_in().with_mod(repository().join("examples/swap_mod"))
}

fn begin(content: &Content, home: &Home) -> Game {
    new_game_under(content, 1, "scout", &Storage::Everything(home.clone()))
}

fn resume(content: &Content, home: &Home) -> Result<Game, Faults> {
    let mut game = Game::with(content.clone());
    session::resume(game.world(), home, &SaveSlot::ids(home)[0]).map(|()| game)
}

#[test]
fn an_added_action_takes_a_turn_unless_it_is_refused_and_its_events_are_worded_and_counted() {
    let mut game = Game::with(WITH_CALM.clone()).scene(r#"map: ["@"]"#);
    game.repeat(4, MEDITATE);
    assert_eq!(
        (game.number("turn"), game.reported("custom.calm_gathered")),
        (3, 3)
    );
    assert!(
        game.log()
            .ends_with("You breathe slowly. Calm: 3.\nYou could not be calmer.")
    );
}

#[test]
fn an_added_rule_runs_at_the_end_of_each_round() {
    let mut game =
        Game::with(WITH_CALM.clone()).scene(r#"map: ["@"], player: (stamina_percent: 20)"#);
    assert_eq!(game.act(MEDITATE).reported("custom.calm_spent"), 1);
    assert!(game.of::<Stamina>('@').percent() >= 20 + 10);
}

#[test]
fn an_action_that_no_rule_carries_out_is_refused_in_words() {
    let mut game = scene(r#"map: ["@"]"#);
    assert_eq!(game.act(MEDITATE).number("turn"), 0);
    assert!(game.log().ends_with("This game has no such action."));
}

#[test]
fn an_added_component_is_saved_hashed_and_replayed() {
    let folder = TempDir::new().unwrap();
    let home = Home::at(folder.path());
    let mut game = begin(&WITH_CALM, &home);
    game.repeat(2, MEDITATE).leave_town();
    let (hash, recording) = (game.hash(), session::recording(game.world()).unwrap());
    assert!(session::save_now(game.world()));
    drop(game);

    let mut resumed = resume(&WITH_CALM, &home).unwrap();
    assert_eq!(resumed.hash(), hash);
    assert!(resumed.act(MEDITATE).log().contains("Calm: 3."));

    let replayed = |content: &Content| {
        let recording = serde_json::from_value(json!(recording)).unwrap();
        let (mut game, mut playback) = (
            Game::with(content.clone()),
            Playback::new(recording, content),
        );
        playback.begin(game.world()).unwrap();
        while playback.step(game.world()) {}
        (
            playback.notice.is_some(),
            playback.differs_at.is_some(),
            game.hash() == hash,
        )
    };
    assert_eq!(replayed(&WITH_CALM), (false, false, true));
    assert_eq!(replayed(&CONTENT), (true, true, false));
}

#[test]
fn a_run_that_needs_a_plugin_is_refused_without_it_and_left_whole() {
    // Without a save, the action is only in the journal.
    for (is_saved, named) in [
        (true, r#"component "calm.state""#),
        (false, r#"action "meditate""#),
    ] {
        let folder = TempDir::new().unwrap();
        let home = Home::at(folder.path());
        let mut game = begin(&WITH_CALM, &home);
        assert!(session::save_now(game.world()));
        let hash = game.act(MEDITATE).hash();
        assert!(!is_saved || session::save_now(game.world()));
        drop(game);

        let refusal = resume(&CONTENT, &home).err().unwrap().to_string();
        assert!(refusal.contains(named), "{refusal}");
        assert_eq!(resume(&WITH_CALM, &home).unwrap().hash(), hash);
    }
}

#[derive(Component, Clone, Serialize, Deserialize)]
struct Brand(u8);

fn branding(app: &mut App) {
    app.save_component::<Brand>("brand");
}

#[test]
fn an_added_component_stays_on_a_monster_whose_floor_is_left() {
    let mut game = Game::with(CONTENT.clone());
    game.app.add_plugins(branding);
    let mut game = game.scene(
        r#"map: ["@.a"], depth: 2, mode: Sandbox, creatures: {'a': (kind: "training_dummy")}"#,
    );
    let dummy = game.entity('a');
    game.world().entity_mut(dummy).insert(Brand(7));
    let brands = |game: &mut Game| {
        Vec::from_iter(
            game.world()
                .query::<&Brand>()
                .iter(game.app.world())
                .map(|it| it.0),
        )
    };
    assert!(brands(game.act(Action::Wish(Wish::Floor(3)))).is_empty());
    assert_eq!(brands(game.act(Action::Wish(Wish::Floor(2)))), [7]);
}

#[test]
fn a_saved_component_of_another_shape_is_refused() {
    let folder = TempDir::new().unwrap();
    let home = Home::at(folder.path());
    assert!(session::save_now(
        begin(&WITH_CALM, &home).act(MEDITATE).world()
    ));
    #[derive(Component, Serialize, Deserialize)]
    struct Worded(String);
    let changed = Sources::built_in()
        .with_plugin("calm", |app| _ = app.save_component::<Worded>("calm.state"));
    let refusal = resume(&Content::load(&changed).unwrap(), &home)
        .err()
        .unwrap();
    assert!(
        refusal
            .to_string()
            .contains(r#""calm.state" cannot be read"#)
    );
}

#[test]
fn an_added_key_and_its_entry_in_the_help_take_the_action_and_the_sidebar_shows_its_line() {
    let mut screen = Screen::scene_from(with_calm(), r#"map: ["@"]"#);
    assert!(!screen.text().contains("Calm"));
    assert!(
        screen
            .type_in("Z")
            .text()
            .lines()
            .any(|line| line == "Calm 1")
    );
    screen
        .type_in("?meditate")
        .assert_shows("Spend a turn to gather calm.")
        .click("Key: Meditate");
    assert!(screen.text().lines().any(|line| line == "Calm 2"));
}

#[test]
fn an_added_key_that_the_game_has_stops_the_window_from_opening() {
    let by_character: fn(&mut App) = |app| _ = app.add_key_command('e', MEDITATE, "Meditate", "");
    let by_place: fn(&mut App) = |app| _ = app.add_key_command('1', MEDITATE, "Meditate", "");
    for (plugin, owner) in [(by_character, "Embrace"), (by_place, "Hotbar place 1")] {
        let sources = Sources::built_in().with_plugin("clash", plugin);
        let files = reload::Installation::load(&sources).unwrap();
        let launch = Launch {
            settings: Default::default(),
            storage: Storage::Nothing,
            seed: None,
            report: None,
        };
        let faults = undrawn_app(sources, files, launch, Show::Title)
            .unwrap_err()
            .to_string();
        assert!(
            faults.contains(&format!(r#""Meditate" is already the key for "{owner}""#)),
            "{faults}"
        );
    }
}

#[test]
fn an_unknown_action_that_was_refused_does_not_keep_its_run_from_opening() {
    let folder = TempDir::new().unwrap();
    let home = Home::at(folder.path());
    let mut game = begin(&CONTENT, &home);
    assert!(session::save_now(game.world()));
    let hash = game.act(MEDITATE).hash();
    drop(game);
    assert_eq!(resume(&CONTENT, &home).unwrap().hash(), hash);
}

const SWAPPING: &str = r#"map: ["@...a"], creatures: {'a': (kind: "training_dummy")}, actions: [Cast("change_places", 'a')],
    player: (spells: ["change_places"], intelligence: 99, skills: {"spirit": 27, "spellcasting": 27})"#;

#[test]
fn a_mods_spell_can_name_an_added_effect() {
    let content = load_content(&swap_mod().with_plugin("swap", swap::plugin)).unwrap();
    let mut game = Game::with(content).scene(SWAPPING);
    let cells = ['@', 'a'].map(|it| game.of::<Position>(it).cell());
    assert_eq!(cells, [Cell::new(4, 0), Cell::new(0, 0)]);
}

#[test]
fn an_effect_that_no_rule_applies_is_a_fault_at_start_up_and_never_silent_in_play() {
    let faults = load_content(&swap_mod()).unwrap_err().to_string();
    assert!(
        faults.contains(r#"no plugin in this program applies the effect "swap""#),
        "{faults}"
    );
    assert!(
        Game::with(Content::load(&swap_mod()).unwrap())
            .scene(SWAPPING)
            .saw(EventKind::NothingHappened)
    );
}

#[test]
fn an_added_effect_that_is_unwelcome_is_asked_about_before_it_reaches_a_companion() {
    let content = Content::load(&swap_mod()).unwrap();
    let cast = Action::Cast(
        content.spell("change_places").unwrap(),
        Some(Cell::new(2, 0)),
    );
    let mut game = Game::with(content).scene(
        r#"map: ["@.a"], player: (spells: ["change_places"]), creatures: {'a': (kind: "wolf", status: [Companion])}"#,
    );
    assert!(game.ask(|knowledge| warning(knowledge, cast)).is_some());
}

#[derive(Resource, Default)]
struct Rolls(Vec<(i32, bool)>);

#[test]
fn a_plugin_rolls_the_runs_dice_so_a_seed_gives_the_same_rolls() {
    const ROLLS: u32 = 600;
    let rolls = || {
        let mut game = scene(r#"map: ["@"]"#);
        let roll = |mut dice: RunDice, mut rolls: ResMut<Rolls>| {
            rolls.0.push((dice.roll(6), dice.percent(30)))
        };
        game.app.init_resource::<Rolls>().add_rule(
            Stage::Perform,
            When::action(|it| it == MEDITATE),
            roll,
        );
        std::mem::take(
            &mut game
                .repeat(ROLLS, MEDITATE)
                .world()
                .resource_mut::<Rolls>()
                .0,
        )
    };
    let first = rolls();
    assert_eq!(first, rolls());
    for face in 1..=6 {
        assert_rate(
            first.iter().filter(|it| it.0 == face).count() as u64,
            ROLLS.into(),
            1.0 / 6.0,
        );
    }
    assert_rate(
        first.iter().filter(|it| it.1).count() as u64,
        ROLLS.into(),
        0.3,
    );
}
