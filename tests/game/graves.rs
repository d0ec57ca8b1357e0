//! A ghost that is fought, avoided or avenged.

use std::{collections::BTreeSet, fs};

use bevy::prelude::{Component, Entity, KeyCode, With};
use sourcebound::{
    internals::{session::Storage, *},
    prelude::*,
};
use tempfile::TempDir;

use crate::{ghosts::doomed, screen::Screen, support::*};

const ROOM: &str = r#"map: [".................", ".................", "....g.@..........", ".................", "................."], depth: 5"#;

/// What `data/ghosts.ron` gives a killer for every three levels.
const KILLER_HEALTH: i32 = 5;

pub fn bones(life: &str, more: &str) -> String {
    format!(
        r#"ghosts: {{'g': Bones(life: (name: "Doran", sex: Male, species: "westlander", depth: 5, killer: "a wolf", {life}), {more})}}"#
    )
}

pub fn haunted(life: &str, player: &str) -> Game {
    scene(&format!(
        "{ROOM}, player: (level: 27, {player}), {}",
        bones(&format!("level: 7, manner: Melee, {life}"), "grave: true")
    ))
}

pub fn duel(life: &str) -> Game {
    scene(&format!(
        r#"map: ["@....g.."], depth: 5, player: (level: 27), creatures: {{'g': (status: [Hunting])}}, {}"#,
        bones(life, "")
    ))
}

pub fn find<C: Component>(game: &mut Game) -> Option<(Entity, Cell)> {
    let world = game.world();
    world
        .query_filtered::<(Entity, &Position), With<C>>()
        .iter(world)
        .next()
        .map(|(it, at)| (it, at.cell()))
}

/// Steps up to whatever is on a cell, from the east or the west.
pub fn beside(game: &mut Game, cell: Cell) -> Direction {
    let way = Direction::ALL
        .into_iter()
        .find(|&way| {
            let world = game.app.world();
            world
                .resource::<Occupancy>()
                .is_free(world.resource(), cell + way)
        })
        .unwrap();
    game.put_player_on(cell + way);
    settle(game.world());
    Direction::ALL
        .into_iter()
        .find(|&back| cell + way + back == cell)
        .unwrap()
}

fn slay_the_killer(game: &mut Game) {
    for _ in 0..20 {
        let Some((_, cell)) = find::<GhostsKiller>(game) else {
            return;
        };
        let way = beside(game, cell);
        game.act(Action::Attack(way));
    }
    panic!("it lives");
}

#[test]
fn a_grave_is_announced_and_its_ghost_stays_there_through_any_noise() {
    let mut game = haunted(r#"possession: "ring_of_warding""#, "");
    let log = game.log();
    assert!(
        log.contains("Doran lies buried here, with a ring of warding")
            && log.contains("The killer, a wolf"),
        "{log}"
    );
    game.repeat(40, Action::Attack(Direction::North));
    assert_eq!(game.get("creatures.g.awareness"), "asleep");
}

#[test]
fn opening_the_grave_is_asked_about_and_gives_the_possession_and_raises_the_ghost_and_its_companion()
 {
    let mut game = haunted(
        r#"possession: "ring_of_warding", companion: "masterless_warder""#,
        "",
    );
    let grave = game
        .ask(|it| it.floor.map.find(|tile| tile.as_str() == "grave"))
        .unwrap();
    let way = beside(&mut game, grave);
    assert!(
        game.ask(|it| warning(it, Action::Move(way)))
            .unwrap()
            .contains("will rise")
    );
    game.act(Action::Move(way)).act(Action::PickUp);
    assert_eq!(game.number("pack.ring_of_warding"), 1);
    let (companion, _) = find::<GhostsCompanion>(&mut game).unwrap();
    assert_eq!(game.get("creatures.g.awareness"), "hunting");
    assert!(matches!(
        game.world().get(companion),
        Some(Awareness::Hunting { .. })
    ));
    assert!(game.world().get::<Ally>(companion).is_none());
}

#[test]
fn a_strangers_bones_bring_nothing_that_the_depth_could_not() {
    for treasure in [
        "crystal_saangreal",
        "maul_of_ruin",
        "foxhead_medallion",
        "harls_ledger",
        "book_of_the_forbidden",
    ] {
        assert!(
            haunted(&format!(r#"possession: "{treasure}""#), "")
                .log()
                .contains("with a healing salve"),
            "{treasure}"
        );
    }
    let level = |life| duel(life).number("creatures.g.level");
    assert_eq!(
        [
            level("level: 4, manner: Melee"),
            level("level: 27, manner: Melee")
        ],
        [4, 2 * 5]
    );
}

#[test]
fn its_killer_has_grown_and_slaying_it_has_the_ghost_teach_a_weave_and_rest() {
    let mut game = haunted(r#"spells: ["shock", "lightning_bolt"]"#, "strength: 999");
    let wolf = &CONTENT[CONTENT.monster("wolf").unwrap()];
    let (killer, _) = find::<GhostsKiller>(&mut game).unwrap();
    assert_eq!(
        game.world().get::<Health>(killer).unwrap().max(),
        (wolf.health + KILLER_HEALTH * wolf.level / 3) * 180 / 100
    );
    slay_the_killer(&mut game);
    assert_eq!(
        (game.reported("ghost.avenged"), game.reported("ghost.slain")),
        (1, 0)
    );
    assert!(
        game.of::<Library>('@')
            .has_watched(spell("lightning_bolt"), &CONTENT)
    );
    assert!(find::<Ghost>(&mut game).is_none());
    assert!(game.log().contains("the Bane of Doran"), "{}", game.log());
}

#[test]
fn with_no_weave_to_teach_it_fights_beside_its_avenger() {
    let mut game = haunted(
        r#"spells: ["shock"], companion: "hedge_wife""#,
        "strength: 999, channels: false",
    );
    slay_the_killer(&mut game);
    assert_eq!(game.get("creatures.g.ally"), true);
    assert!(find::<GhostsCompanion>(&mut game).is_none());
}

const DOWN_TO_THREE: &str =
    r#"map: ["@>"], depth: 2, player: (level: 27, strength: 999), actions: [Move(East), Descend]"#;

fn home_with_a_death() -> (TempDir, Storage) {
    let home = TempDir::new().unwrap();
    let (storage, mut game) = (Storage::Legacy(Home::at(home.path())), scene(&doomed(3)));
    assert!((0..20).any(|seed| game.again(seed, &storage).reported("ghost.written") == 1));
    (home, storage)
}

#[test]
fn the_last_death_is_met_nine_times_in_ten_by_the_next_to_come_so_deep() {
    let ((_home, storage), mut game) = (home_with_a_death(), scene(DOWN_TO_THREE));
    let met = (0..150)
        .filter(|&seed| {
            game.again(seed, &storage)
                .log()
                .contains("Maëlle lies buried here")
        })
        .count();
    assert_rate(met as u64, 150, 0.9);
}

#[test]
fn an_avenged_ghosts_file_goes() {
    let ((home, storage), mut game) = (home_with_a_death(), scene(DOWN_TO_THREE));
    assert!((0..20).any(|seed| find::<GhostsKiller>(game.again(seed, &storage)).is_some()));
    slay_the_killer(&mut game);
    assert_eq!(
        (
            game.reported("ghost.avenged"),
            files_in(&home.path().join("bones")).len()
        ),
        (1, 0)
    );
}

#[test]
fn ten_ghosts_with_the_barest_of_lives_do_not_repeat_a_line() {
    let home = TempDir::new().unwrap();
    let mut game = duel("level: 1, manner: Melee");
    let said = |_| {
        let log = game.again(0, &Storage::Legacy(Home::at(home.path()))).log();
        session::save_now(game.world());
        log.lines()
            .find(|it| it.contains("says"))
            .unwrap()
            .to_owned()
    };
    let lines = BTreeSet::from_iter((0..10).map(said));
    assert_eq!(lines.len(), 10);
    assert!(lines.iter().all(|it| !it.contains('{')), "{lines:?}");
}

#[test]
fn the_death_screen_shows_a_score_the_last_wounds_and_the_ghost() {
    let home = TempDir::new().unwrap();
    Screen::scene_in(home.path(), &doomed(3).replace("@a", "@.a"))
        .assert_shows("Score 750")
        .assert_shows("Turn ")
        .assert_shows("Lady Maëlle, the frozen revenant, will haunt a grave on depth 3");
}

#[test]
fn one_key_on_the_death_screen_begins_the_same_character_again() {
    let home = TempDir::new().unwrap();
    let mut screen = Screen::title(home.path());
    screen.press(&[KeyCode::Enter; 3]);
    let world = screen.app.world_mut();
    let name = consult(world, |it| it.me.character.name.clone()).unwrap();
    let (player, deadly) = (
        find_player(world).unwrap(),
        CONTENT.statuses.find("unlinked").unwrap(),
    );
    world.entity_mut(player).insert(Statuses(vec![(deadly, 5)]));
    screen.type_in(".").assert_shows("Play again").type_in("a");
    let next = consult(screen.app.world_mut(), |it| {
        (
            it.me.character.name.clone(),
            it.clock.turn,
            it.run.outcome.is_none(),
        )
    });
    assert_eq!(next, Some((name, 0, true)));
}

#[test]
fn avenging_is_worth_only_the_killers_experience() {
    let gained = |player| {
        let mut game = haunted(r#"spells: ["lightning_bolt"]"#, player);
        slay_the_killer(&mut game);
        assert_eq!(game.reported("ghost.avenged"), 1);
        game.number("experience.total")
    };
    assert_eq!(
        gained("strength: 999"),
        gained("strength: 999, channels: false")
    );
}

#[test]
fn a_killer_from_far_deeper_is_not_raised() {
    // Blight worms are first found on floor 18.
    let is_raised = |depth| {
        let life = format!(
            r#"name: "Doran", sex: Male, species: "westlander", level: 20, manner: Melee, depth: {depth}, killer: "a Blight worm""#
        );
        find::<GhostsKiller>(&mut scene(&format!(
            "{ROOM}, ghosts: {{'g': Bones(life: ({life}), grave: true)}}"
        )))
        .is_some()
    };
    assert_eq!([16, 17].map(is_raised), [false, true]);
}

#[test]
fn no_killer_rises_that_is_far_too_weak_or_too_strong_for_the_floor() {
    let rises = |killer: &str, depth: &str| {
        let bones = bones("level: 7, manner: Melee", "grave: true")
            .replace("a wolf", killer)
            .replace("depth: 5", depth);
        find::<GhostsKiller>(&mut scene(&format!("{ROOM}, {bones}"))).is_some()
    };
    assert_eq!(
        [
            rises("a wolf", "depth: 7"),
            rises("a wolf", "depth: 8"),
            rises("a gholam", "depth: 5")
        ],
        [true, false, false]
    );
}

#[test]
fn what_kills_in_a_dream_does_not_rise_on_a_waking_floor() {
    let rises = |killer: &str| {
        let bones = bones("level: 12, manner: Melee", "grave: true")
            .replace("a wolf", killer)
            .replace("depth: 5", "depth: 10");
        find::<GhostsKiller>(&mut scene(&format!("{ROOM}, {bones}"))).is_some()
    };
    assert_eq!(["a barrow wight", "a nightmare"].map(rises), [true, false]);
}

#[test]
fn a_death_in_lava_is_laid_to_the_foe_that_last_drew_blood() {
    let home = TempDir::new().unwrap();
    let mut game = scene(
        r#"map: ["w@^"], depth: 3, player: (level: 6), creatures: {'w': (kind: "wolf", status: [Hunting])}, actions: [Wait(3), Move(East), Wait(20)]"#,
    );
    let storage = Storage::Legacy(Home::at(home.path()));
    let has_burnt = (0..20).any(|seed| {
        fs::remove_dir_all(home.path().join("bones")).ok();
        game.again(seed, &storage);
        files_in(&home.path().join("bones")).iter().any(|file| {
            let text = fs::read_to_string(file).unwrap();
            !text.contains("a wolf") && text.contains(r#"last_foe: "wolf""#)
        })
    });
    assert!(has_burnt);
    let bones = bones(
        r#"level: 7, manner: Melee, last_foe: "trolloc""#,
        "grave: true",
    )
    .replace("a wolf", "poison");
    let mut game = scene(&format!("{ROOM}, {bones}"));
    let (killer, _) = find::<GhostsKiller>(&mut game).unwrap();
    assert_eq!(
        game.world().get::<Monster>(killer).unwrap().kind(),
        "trolloc"
    );
}

#[test]
fn a_ghost_does_not_follow_by_the_stairs_or_call_on_a_god() {
    let mut game = scene(&format!(
        r#"map: ["@g"], terrain: {{'@': "stairs_down"}}, depth: 5, player: (level: 27), creatures: {{'g': (status: [Hunting])}}, actions: [Wait(8), Descend], {}"#,
        bones(r#"level: 5, manner: Melee, talents: ["trogs_rage"]"#, "")
    ));
    assert_eq!(game.number("depth"), 6);
    assert!(
        !game
            .events
            .iter()
            .any(|it| matches!(it.kind, EventKind::Followed | EventKind::RecalledTalent(_)))
    );
}

#[test]
fn a_file_that_is_only_named_like_a_hero_is_no_legend() {
    let life = r#"(version: 2, life: (name: "Bob", sex: Male, species: "westlander", level: 3, depth: 3, manner: Melee, killer: "a wolf"))"#;
    let home = folder(&[("bones/hero-bob.ron", life)]);
    let (storage, mut game) = (Storage::Legacy(Home::at(home.path())), scene(DOWN_TO_THREE));
    assert!((0..5).any(|seed| {
        game.again(seed, &storage)
            .log()
            .contains("Bob lies buried here")
    }));
}
