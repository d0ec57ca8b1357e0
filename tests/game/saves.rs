//! Saving, going on, and everything that can go wrong with the files.

use std::{collections::BTreeMap, fs, path::PathBuf};

use bevy::prelude::*;
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::json;
use sourcebound::{
    internals::{
        session::{Opening, Storage},
        *,
    },
    prelude::*,
};
use tempfile::TempDir;

use crate::{ghosts::doomed, support::*};

pub fn storage(folder: &TempDir) -> Storage {
    Storage::Everything(Home::at(folder.path()))
}

pub fn resume_under(content: &Content, folder: &TempDir) -> Result<Game, Faults> {
    let home = Home::at(folder.path());
    let mut game = Game::with(content.clone());
    session::resume(game.world(), &home, &SaveSlot::ids(&home)[0]).map(|()| game)
}

pub fn resume(folder: &TempDir) -> Game {
    resume_under(&CONTENT, folder).unwrap()
}

pub fn refusal(content: &Content, folder: &TempDir) -> String {
    resume_under(content, folder).err().unwrap().to_string()
}

fn quit(mut game: Game) {
    assert!(session::save_now(game.world()));
}

pub fn save_file(folder: &TempDir) -> PathBuf {
    files_in(&folder.path().join("saves"))
        .into_iter()
        .find(|path| path.extension().unwrap() == "json")
        .unwrap()
}

/// A home whose save is of turn 2 and whose fallback is of turn 1.
fn saved_twice() -> TempDir {
    let home = TempDir::new().unwrap();
    let mut game = new_game(1, "scout", &storage(&home));
    for _ in 0..2 {
        assert!(session::save_now(game.act(Action::Wait).world()));
    }
    home
}

/// The components of everything in the run, by name.
pub fn components(game: &mut Game) -> BTreeMap<Uid, Vec<String>> {
    let world = &*game.world();
    let of = |entity: EntityRef| {
        let mut names: Vec<_> = world
            .inspect_entity(entity.id())
            .unwrap()
            .map(|info| info.name().to_string())
            .collect();
        names.sort();
        Some((*entity.get::<Uid>()?, names))
    };
    world.iter_entities().filter_map(of).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default()
    })]

    #[test]
    fn a_game_saved_and_loaded_at_any_turn_goes_on_exactly_as_an_unbroken_one(
        seed: u64,
        background in prop::sample::select(&["tower_accepted", "stormcaller", "border_guard", "scout"][..]),
        stretches in prop::collection::vec(1..600usize, 5),
    ) {
        let home = TempDir::new().unwrap();
        let (mut unbroken, mut broken) = (new_game(seed, background, &Storage::Nothing), new_game(seed, background, &storage(&home)));
        let (mut bot, mut twin) = (Bot::default(), Bot::default());
        for actions in stretches {
            prop_assert_eq!(unbroken.autoplay(&mut bot, actions).hash(), broken.autoplay(&mut twin, actions).hash());
            if !broken.get("outcome").is_null() {
                break;
            }
            quit(broken);
            broken = resume(&home);
            prop_assert_eq!(unbroken.hash(), broken.hash());
            prop_assert_eq!(unbroken.log(), broken.log());
            prop_assert_eq!(components(&mut unbroken), components(&mut broken));
        }
    }
}

#[test]
fn what_only_scenarios_set_is_saved_too() {
    let home = TempDir::new().unwrap();
    let mut game = scene(
        r##"map: ["_.@.g.a"], player: (blocked: true, burnt_out: true, shield: (held: 2, tied: 1)), ghosts: {'g': Hero("tomaz")},
        monsters: {"own": (name: "own", description: "", look: ("monsters/rat", "#ffffff"), level: 1, health: 9)},
        creatures: {'a': (kind: "own")}"##,
    );
    let before = (game.again(1, &storage(&home)).hash(), components(&mut game));
    quit(game);
    let mut game = resume(&home);
    assert_eq!((game.hash(), components(&mut game)), before);
}

#[test]
fn the_game_saves_itself_every_100_turns_and_on_changing_floor() {
    let saved_after = |actions: &str| {
        let home = TempDir::new().unwrap();
        scene(&format!(r#"map: ["@>"], actions: [{actions}]"#)).again(1, &storage(&home));
        fs::remove_file(save_file(&home).with_extension("journal")).unwrap();
        let mut game = resume(&home);
        (game.number("turn"), game.number("depth"))
    };
    assert_eq!(
        ["Wait(99)", "Wait(250)", "Move(East), Descend, Wait(1)"].map(saved_after),
        [(0, 1), (200, 1), (2, 2)]
    );
}

#[test]
fn death_ends_the_save_and_leaves_a_morgue_file_a_replay_and_a_place_in_the_hall() {
    let home = TempDir::new().unwrap();
    let mut game = scene(&doomed(2));
    let left_bones: Vec<_> = (0..3)
        .map(|seed| game.again(seed, &storage(&home)).reported("ghost.written") == 1)
        .collect();
    assert!(left_bones.contains(&true));
    assert!(files_in(&home.path().join("saves")).is_empty());
    assert_eq!(files_in(&home.path().join("replays")).len(), 3);
    let morgue = fs::read_to_string(&files_in(&home.path().join("morgue"))[0]).unwrap();
    assert!(
        morgue.starts_with("Maëlle\nSlain by a Trolloc on depth 2.")
            && morgue.contains("Magic Dart"),
        "{morgue}"
    );

    let walking = || {
        hall::read(&Home::at(home.path()))
            .into_iter()
            .rev()
            .map(|past| past.unwrap().walks)
            .collect::<Vec<_>>()
    };
    assert_eq!(walking(), left_bones);
    fs::remove_dir_all(home.path().join("bones")).unwrap();
    assert_eq!(walking(), [false; 3]);
}

#[test]
fn a_second_instance_cannot_open_the_same_run_and_says_so() {
    let home = saved_twice();
    let first = resume(&home);
    assert!(refusal(&CONTENT, &home).contains("open in another Sourcebound"));
    drop(first);
    resume(&home);
}

#[test]
fn a_damaged_save_is_named_and_kept_and_the_one_before_is_loaded() {
    let damages: [fn(String) -> String; 3] = [
        |text| text[..text.len() / 2].into(),
        |text| text.replacen("\"kills\":0", "\"kills\":9", 1),
        |_| String::new(),
    ];
    for damage in damages {
        let home = saved_twice();
        let file = save_file(&home);
        let damaged = damage(fs::read_to_string(&file).unwrap());
        fs::write(&file, &damaged).unwrap();

        let mut game = resume(&home);
        // The journal brings back the turn that only the damaged save had.
        assert_eq!(game.number("turn"), 2);
        assert!(game.warnings()[0].starts_with(file.to_str().unwrap()));
        game.repeat(5, Action::Wait);
        quit(game);
        assert_eq!(fs::read_to_string(&file).unwrap(), damaged);
        assert_eq!(resume(&home).number("turn"), 7);
    }
}

#[test]
fn a_newer_save_is_named_refused_and_kept() {
    let home = saved_twice();
    let file = save_file(&home);
    let newer = fs::read_to_string(&file)
        .unwrap()
        .replacen("\"version\":1", "\"version\":99", 1);
    fs::write(&file, &newer).unwrap();
    let message = refusal(&CONTENT, &home);
    assert!(
        message.contains("newer") && message.contains(file.to_str().unwrap()),
        "{message}"
    );
    assert_eq!(fs::read_to_string(&file).unwrap(), newer);
}

#[test]
fn a_save_that_cannot_be_written_is_reported_and_leaves_the_last_good_one() {
    let home = saved_twice();
    let (file, mut game) = (save_file(&home), resume(&home));
    let good = fs::read(&file).unwrap();
    let fallback = file.with_extension("previous");
    fs::remove_file(&fallback).unwrap();
    fs::create_dir(&fallback).unwrap();
    assert!(!session::save_now(game.act(Action::Wait).world()));
    assert!(game.warnings()[0].contains("cannot be written"));
    assert_eq!(fs::read(&file).unwrap(), good);
    assert!(game.world().resource::<session::Session>().is_journalled());
}

#[test]
fn a_save_survives_retuned_and_added_content() {
    let home = saved_twice();
    let content = modded(&[
        (
            "data/rules.ron",
            &edited("data/rules.ron", "base_health: 18", "base_health: 118"),
        ),
        (
            "data/items.ron",
            r##"{"aaa": (name: "a", description: "", look: ("items/ring", "#ffffff"))}"##,
        ),
    ]);
    let mut game = resume_under(&content.unwrap(), &home).unwrap();
    assert_eq!(
        (game.number("turn"), game.number("player.max_hp")),
        // A scout has 3 more, and then 15% less.
        (2, (124 + 3) * 85 / 100)
    );
}

#[test]
fn a_missing_id_is_named_along_with_the_mods_of_the_save() {
    let (home, parent) = (
        TempDir::new().unwrap(),
        folder(&[(
            "pebbles/data/items.ron",
            r##"{"pebble": (name: "pebble", description: "", look: ("items/ring", "#ffffff"))}"##,
        )]),
    );
    let content =
        Content::load(&Sources::built_in().with_mod(parent.path().join("pebbles"))).unwrap();
    let mut game = new_game_under(&content, 1, "scout", &storage(&home));
    let pebble: Item = serde_json::from_value(json!({"kind": "pebble", "count": 1})).unwrap();
    let player = find_player(game.world()).unwrap();
    game.world().get_mut::<Pack>(player).unwrap().add(pebble);
    quit(game);

    let message = refusal(&CONTENT, &home);
    assert!(
        message.contains(r#"no item "pebble""#) && message.contains("mods: pebbles"),
        "{message}"
    );
    assert!(resume_under(&content, &home).is_ok());
}

#[test]
fn a_saved_scenario_names_the_mod_that_it_lacks() {
    let pebble =
        r##"{"pebble": (name: "pebble", description: "", look: ("items/ring", "#ffffff"))}"##;
    let (home, parent) = (
        TempDir::new().unwrap(),
        folder(&[("pebbles/data/items.ron", pebble)]),
    );
    let content = Content::load(&Sources::built_in().with_mod(parent.path().join("pebbles")));
    Game::with(content.unwrap())
        .scene(r#"map: ["@"], player: (items: ["pebble"])"#)
        .again(0, &storage(&home));
    let message = refusal(&CONTENT, &home);
    assert!(
        message.contains(r#"no item "pebble""#) && message.contains("mods: pebbles"),
        "{message}"
    );
}

#[test]
fn a_name_is_any_text_and_never_decides_a_path() {
    let parent = TempDir::new().unwrap();
    let home = Home::at(parent.path().join("home"));
    let name = "../../Ёж 雪 \"{x}\" CON:*?";
    let origin = Origin {
        name: name.into(),
        ..origin("scout")
    };
    let mut game = Game::with(CONTENT.clone());
    session::start(
        game.world(),
        1,
        Opening::Game(&origin),
        &Storage::Everything(home.clone()),
    );
    quit(game);
    let listing = SaveSlot::list(&home).next().unwrap();
    assert!(listing.label.unwrap().starts_with(name) && listing.id.is_ascii());
    assert_eq!(files_in(parent.path()).len(), 1);
}

#[test]
fn an_old_file_passes_through_every_later_migration_in_order() {
    let format = |migrations| Format {
        name: "test",
        migrations,
        checksummed: true,
    };
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("file.json");
    let second = format(&[|body| *body = json!("not for version 2")]);
    second.write(&path, &2).unwrap();
    let fourth = format(&[
        |body| *body = json!("not for version 2"),
        |body| *body = json!([body, 3]),
        |body| *body = json!([body, 4]),
    ]);
    assert_eq!(fourth.open(&path).unwrap().body, json!([[2, 3], 4]));
}

#[test]
fn a_damaged_fallback_is_named_and_kept_each_time() {
    let home = saved_twice();
    let fallback = save_file(&home).with_extension("previous");
    for damage in ["first", "second"] {
        fs::write(&fallback, damage).unwrap();
        let mut game = resume(&home);
        assert!(game.warnings()[0].starts_with(fallback.to_str().unwrap()));
        quit(game);
    }
    let kept = ["damaged-1", "damaged-2"]
        .map(|suffix| fs::read_to_string(fallback.with_extension(suffix)).unwrap());
    assert_eq!(kept, ["first", "second"]);
}

#[test]
fn a_home_that_cannot_be_used_fails_each_save_until_it_can() {
    let home = folder(&[("locks", "in the way")]);
    let mut game = new_game(1, "scout", &storage(&home));
    assert!(!session::save_now(game.act(Action::Wait).world()));
    fs::remove_file(home.path().join("locks")).unwrap();
    quit(game);
    assert_eq!(resume(&home).number("turn"), 1);
}

#[test]
fn a_save_damaged_during_play_is_named_and_kept_and_does_not_replace_the_fallback() {
    let home = saved_twice();
    let (file, mut game) = (save_file(&home), resume(&home));
    let fallback = fs::read(file.with_extension("previous")).unwrap();
    fs::write(&file, "damaged").unwrap();
    assert!(session::save_now(game.act(Action::Wait).world()));
    assert!(game.warnings()[0].starts_with(file.to_str().unwrap()));
    assert_eq!(
        fs::read_to_string(file.with_extension("damaged-1")).unwrap(),
        "damaged"
    );
    assert_eq!(fs::read(file.with_extension("previous")).unwrap(), fallback);
    drop(game);
    assert_eq!(resume(&home).number("turn"), 3);
}

#[test]
fn everything_about_the_power_is_saved() {
    let home = TempDir::new().unwrap();
    let mut game = scene(
        r#"map: ["c@..............s>"],
        player: (sex: Male, level: 20, taint: 17, standing: Untrained, skills: {"spirit": 5}, spells: ["travelling"],
                 items: ["well", "oath_rod", "stone_dream_ring", "adam"], unknown: ["adam"]),
        creatures: {'c': (kind: "hedge_wife", status: [Companion]), 's': (kind: "circle_sister", status: [Asleep], shield: (tied: 2))},
        actions: [Use("well"), Swear("oath_of_peace"), Travel(0), Bid(KeepBack)]"#,
    );
    game.again(1, &storage(&home));
    for action in [
        Action::Wait,
        Action::Use(PackIndex(2), None),
        Action::Wake,
        Action::EnterGateway,
    ] {
        let before = (
            game.act(action).hash(),
            components(&mut game),
            game.afflictions(),
        );
        assert_eq!(game.reported("action.refused"), 0, "{action:?}");
        quit(game);
        game = resume(&home);
        assert_eq!(
            (game.hash(), components(&mut game), game.afflictions()),
            before
        );
    }
    assert_eq!(game.number("depth"), 1);
}

#[test]
fn knacks_makes_a_warder_and_what_a_sneak_has_done_are_saved() {
    let home = TempDir::new().unwrap();
    let mut game = scene(
        r#"map: ["b@a..."], player: (level: 9, skills: {"burglary": 27, "stealth": 27}, knacks: ["lunge", "lurk"], items: ["sword", "mace"],
            makes: {"sword": (quality: 2, properties: ["biting"], hidden: true), "mace": (properties: ["flaming"], hidden: true)}),
        creatures: {'a': (kind: "hedge_wife", status: [Companion, Status("paralysed")]), 'b': (kind: "trolloc", status: [Asleep])},
        actions: [BondWarder('a'), Equip("sword"), Talent("pick_pocket", 'b'), Move(East)]"#,
    );
    let before = (
        game.again(1, &storage(&home)).hash(),
        components(&mut game),
        game.of::<Stats>('@'),
    );
    assert_eq!(
        ["warder.bonded", "item.clung", "pocket.picked"].map(|it| game.reported(it)),
        [1; 3]
    );
    drop(game);
    let mut game = resume(&home);
    assert_eq!(
        (game.hash(), components(&mut game), game.of::<Stats>('@')),
        before
    );
}

#[test]
fn reading_worship_and_a_study_half_done_are_saved() {
    let home = TempDir::new().unwrap();
    let mut game = scene(
        r#"map: ["@..."], player: (level: 27, intelligence: 300, skills: {"spellcasting": 27}, god: "sif_muna", piety: 70,
            mutations: {"scales": 2}, spells: ["delayed_fireball", "call_wolves"], books: [["iron_shot"]], items: ["manual_of_ice"]),
        actions: [Cast("delayed_fireball"), Cast("call_wolves"), Read("manual_of_ice")]"#,
    );
    let study = Action::Memorise(spell("iron_shot"));
    let before = (
        game.again(1, &storage(&home)).repeat(3, study).hash(),
        components(&mut game),
    );
    quit(game);
    let mut game = resume(&home);
    assert_eq!((game.hash(), components(&mut game)), before);
    assert_eq!(game.repeat(3, study).reported("memorise.learned"), 1);
}

#[test]
fn self_reliance_is_saved() {
    let home = TempDir::new().unwrap();
    let mut game =
        scene(r#"map: ["@"], mode: Sandbox, player: (level: 10), actions: [Wish(Floor(2))]"#);
    let before = game.again(1, &storage(&home)).of::<Stats>('@');
    assert!(game.log().contains("self-reliance rises to 1"));
    drop(game);
    assert_eq!(resume(&home).of::<Stats>('@'), before);
}
