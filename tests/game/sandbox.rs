//! The sandbox, for trying content.

use sourcebound::{
    internals::{
        session::{Opening, Storage},
        *,
    },
    prelude::{Direction, *},
};
use tempfile::TempDir;

use crate::support::*;

fn sandbox(storage: &Storage) -> Game {
    let mut game = Game::with(CONTENT.clone());
    let origin = Origin {
        mode: GameMode::Sandbox,
        ..origin("border_guard")
    };
    session::start(game.world(), 1, Opening::Game(&origin), storage);
    game
}

#[test]
fn wishes_are_refused_in_any_other_run() {
    let mut game = scene(r#"map: ["@...."], actions: [Wish(Monster("wolf")), Wish(Growth)]"#);
    assert!(game.saw(EventKind::Refused(Refusal::NotASandbox)));
    assert_eq!(
        game.ask(|it| (it.creatures.everyone().len(), it.me.stats.level)),
        (0, 1)
    );
}

#[test]
fn any_monster_item_spell_and_floor_can_be_had_in_no_time() {
    let mut game = scene(r#"map: ["@......"], mode: Sandbox, player: (channels: false)"#);
    for kind in CONTENT.monsters.ids() {
        game.again(0, &Storage::Nothing)
            .act(Action::Wish(Wish::Reveal(true)))
            .act(Action::Wish(Wish::Monster(kind, None)));
        assert_eq!(
            game.ask(|it| it
                .creatures
                .contact_at(Cell::new(3, 0))
                .unwrap()
                .foe
                .unwrap()
                .id),
            kind
        );
    }
    for kind in CONTENT
        .items
        .ids()
        .filter(|&it| it != CONTENT.campaign.gold.coin)
    {
        game.again(0, &Storage::Nothing)
            .act(Action::Wish(Wish::Item(kind)));
        assert!(
            game.ask(|it| it.me.pack.find(kind).is_some() && !it.unidentified.hides(kind)),
            "{kind}"
        );
    }
    CONTENT
        .spells
        .ids()
        .for_each(|spell| _ = game.act(Action::Wish(Wish::Spell(spell))));
    assert_eq!(
        game.ask(|it| it.me.stats.spells.len()),
        CONTENT.spells.ids().count()
    );
    for depth in (0..=CONTENT.last_depth()).rev() {
        game.act(Action::Wish(Wish::Floor(depth)));
        assert_eq!(game.ask(|it| it.run.floor), FloorId::at_depth(depth));
    }
    for world in CONTENT.worlds.ids() {
        game.act(Action::Wish(Wish::World(world)));
        assert!(game.ask(|it| matches!(it.run.floor, FloorId::World(here, _) if here == world)));
    }
    assert!(
        game.act(Action::Wish(Wish::Floor(21)))
            .saw(EventKind::Refused(Refusal::CannotBeGranted))
    );
    assert_eq!(game.number("turn"), 0);
    assert!(
        game.act(Action::Wish(Wish::Floor(0)))
            .act(Action::Embrace)
            .saw(EventKind::Embraced(EmbraceOutcome::Held))
    );
}

#[test]
fn the_floor_that_you_are_on_is_made_afresh_from_the_files_as_they_now_are() {
    let mut game = sandbox(&Storage::Nothing);
    game.act(Action::Wish(Wish::Floor(1)));
    reload::adopt(
        game.world(),
        &modded(&[("data/regions.ron", r#"{"border_cellars": (width: 70)}"#)]).unwrap(),
    )
    .unwrap();
    assert_eq!(
        game.act(Action::Wish(Wish::Floor(1)))
            .ask(|it| it.floor.map.area().width),
        70
    );
}

#[test]
fn revealing_shows_the_map_every_mind_and_how_far_a_noise_carries() {
    let mut game = scene(
        r#"map: ["@....#.a.$"], mode: Sandbox, items: {'$': "dagger"}, creatures: {'a': (kind: "wolf", status: [Asleep])}"#,
    );
    assert_eq!(game.get("creatures.a.perceived"), "unseen");
    game.act(Action::Wish(Wish::Reveal(true)))
        .act(Action::Move(Direction::East));
    let rules = &CONTENT.rules.awareness;
    let step = rules.step_noise;
    assert_eq!(game.of::<Omniscient>('@').noise, step);
    game.ask(|it| {
        assert_eq!(
            (it.floor.map.tiles().count(), it.floor.map.items.len()),
            (10, 1)
        );
        let at = |x| {
            spread_of_noise(it, step)
                .find(|(cell, _)| cell.x == x)
                .map(|(_, loudness)| loudness)
        };
        let muffled = step * 4 / 9 * rules.walls_leave / 100;
        assert_eq!(
            [2, 4, 5, 7].map(at),
            [Some(step), Some(step * 4 / 6), None, Some(muffled)]
        );
        assert_eq!(
            heard_by(it, it.creatures.contacts()[0].foe.unwrap(), step),
            muffled
        );
    });
    assert_eq!(
        game.act(Action::Wish(Wish::Reveal(false)))
            .get("creatures.a.perceived"),
        "unseen"
    );
}

#[test]
fn it_is_saved_and_replays_but_writes_no_bones_or_memory() {
    let folder = TempDir::new().unwrap();
    let home = Home::at(folder.path());
    let mut game = sandbox(&Storage::Everything(home.clone()));
    let warden = CONTENT.monster("orrhuzael_the_warden").unwrap();
    for _ in 0..2 {
        for wish in [
            Wish::Floor(5),
            Wish::Reveal(true),
            Wish::Monster(warden, None),
        ] {
            game.act(Action::Wish(wish));
        }
        let hash = game.repeat(40, Action::Wait).hash();
        session::save_now(game.world());
        game = Game::with(CONTENT.clone());
        session::resume(game.world(), &home, &SaveSlot::ids(&home)[0]).unwrap();
        assert_eq!(game.hash(), hash);
    }
    assert!(game.ask(|it| it.run.revivals > 0 && it.creatures.memory.has_met(warden)));
    let names: Vec<_> = files_in(folder.path())
        .iter()
        .map(|it| it.file_name().unwrap().to_owned())
        .collect();
    assert_eq!(names, ["locks", "replays", "saves"]);

    let mut playback =
        Playback::read(&files_in(&folder.path().join("replays"))[0], &CONTENT).unwrap();
    playback.begin(game.world()).unwrap();
    while playback.step(game.world()) {}
    assert_eq!(playback.differs_at, None);

    let mut ghostly = scene(
        r#"map: ["@g"], mode: Sandbox, ghosts: {'g': Hero("aldith")}, player: (level: 27, strength: 900), actions: [Attack(East), Attack(East), Attack(East)]"#,
    );
    let untouched = TempDir::new().unwrap();
    assert_eq!(
        ghostly
            .again(0, &Storage::Legacy(Home::at(untouched.path())))
            .reported("ghost.slain"),
        1
    );
    session::save_now(ghostly.world());
    assert!(files_in(untouched.path()).is_empty());
}

#[test]
fn a_quest_notices_a_monster_that_is_wished_for() {
    let quest =
        r#"{"w": (name: "W", to: "gate_captain", brief: "W.", goals: [Cleared], thanks: "W.")}"#;
    let content = modded(&[("data/quests.ron", quest)]).unwrap();
    let mut game =
        Game::with(content).scene(r#"map: ["@...."], mode: Sandbox, player: (quests: ["w"])"#);
    assert_eq!(game.get("quests.w"), "ready");
    game.act(Action::Wish(Wish::Monster(
        CONTENT.monster("wolf").unwrap(),
        None,
    )));
    assert_eq!(game.get("quests.w"), "underway");
}
