//! Generated floors and the stairs between them.

use rand::{RngExt, seq::IndexedRandom};
use sourcebound::{
    internals::{session::Storage, *},
    prelude::*,
};

use crate::support::*;

#[test]
fn every_floor_is_connected_stocked_and_has_its_stairs() {
    for (seed, depth) in (0..20).flat_map(|seed| (1..=20).map(move |depth| (seed, depth))) {
        let floor = generate(&CONTENT, seed, Road::MAIN, FloorId::Dungeon(depth));
        let map = Map::new(floor.layout.clone(), &CONTENT);
        let steps = steps_past_mechanisms(&map, floor.entrance);
        let place = format!("seed {seed}, depth {depth}");
        assert!(
            map.area()
                .cells()
                .all(|cell| !map.is_passable(cell) || steps.get(cell).is_some()),
            "{place}"
        );
        let region = CONTENT.region_at(Road::MAIN.at(depth)).as_built_at(depth);
        let spared = region.fewer_on_last_floor * i32::from(depth == region.last_depth);
        let fewest = (region.monsters.min() * (100 - spared) / 100) as usize;
        let count = |way| {
            floor
                .layout
                .tiles
                .iter()
                .filter(|&(_, tile)| CONTENT[tile].stairs == Some(way))
                .count()
        };
        assert_eq!((count(Stairs::Down), count(Stairs::Up)), (1, 1), "{place}");
        assert!(
            floor.monsters.len() >= fewest && floor.items.len() >= 5,
            "{place}: {} monsters",
            floor.monsters.len()
        );
        assert!(
            floor
                .monsters
                .iter()
                .filter(|it| CONTENT[it.kind].serves.is_none())
                .all(|it| !map.is_solid(it.cell) && steps.get(it.cell) > Some(10)),
            "{place}"
        );
        assert!(
            floor.items.iter().all(|&(cell, _)| !map.is_solid(cell)),
            "{place}"
        );
    }
}

fn floor_of(game: &mut Game) -> String {
    let mut monsters = game.world().query::<(&Monster, &Position)>();
    let mut monsters: Vec<_> = monsters
        .iter(game.world())
        .map(|(monster, at)| (monster.kind(), at.cell()))
        .collect();
    monsters.sort_unstable();
    format!("{:?} {monsters:?}", game.world().resource::<Map>().layout())
}

#[test]
fn a_seed_gives_the_same_floors_whatever_the_player_did_before() {
    let layout = |actions: &str| {
        let mut game = scene(&format!(
            r#"map: [">@a"], creatures: {{'a': (kind: "training_dummy")}}, actions: [{actions} Move(West), Descend]"#
        ));
        format!("{:?}", game.world().resource::<Map>().layout())
    };
    assert_eq!(
        layout(""),
        layout("Move(East), Embrace, Move(East), Wait(30),")
    );
    let [first, again, other] =
        [1, 1, 2].map(|seed| floor_of(new_game(seed, "scout", &Storage::Nothing).leave_town()));
    assert!(first == again && first != other);
}

#[test]
fn a_floor_is_found_as_it_was_left() {
    let mut game = scene(
        r#"map: [".>@+.a"], player: (items: ["sword"]), creatures: {'a': (kind: "training_dummy", hp_percent: 40)},
        actions: [Move(East), Drop("sword"), Move(West)]"#,
    );
    let before = floor_of(&mut game);
    assert_eq!(game.act(Action::Descend).number("depth"), 2);
    assert_eq!(floor_of(game.act(Action::Ascend)), before);
    assert_eq!(
        (
            game.number("creatures.a.hp"),
            game.number("player.position.0")
        ),
        (400, 1)
    );
    assert_eq!(game.ask(|it| it.floor.map.items.len()), 1);
}

/// Seeds and replays mean what they do only while the generator and its samplers do.
#[test]
fn the_random_streams_are_pinned() {
    let mut dice = Stream::Play.generator(1, &[]);
    let rolls = (
        dice.random_range(0..1_000),
        dice.random_range(0..1_000_i64),
        *[1, 2, 3, 4, 5].choose(&mut dice).unwrap(),
    );
    assert_eq!(rolls, (857, 126, 3));
}

#[test]
fn no_door_opens_onto_solid_wall() {
    for (seed, depth) in (0..15).flat_map(|seed| (1..=20).map(move |depth| (seed, depth))) {
        let map = Map::new(
            generate(&CONTENT, seed, Road::MAIN, FloorId::Dungeon(depth)).layout,
            &CONTENT,
        );
        let is_door = |&cell: &Cell| map.terrain(cell, &CONTENT).unwrap().opens_to.is_some();
        for door in map.area().cells().filter(is_door) {
            let is_open = |dx, dy| {
                let cell = Cell::new(door.x + dx, door.y + dy);
                map.terrain(cell, &CONTENT)
                    .is_some_and(|it| !it.is_wall() || it.is_passable())
            };
            let leads_through =
                (is_open(-1, 0) && is_open(1, 0)) || (is_open(0, -1) && is_open(0, 1));
            assert!(leads_through, "seed {seed}, depth {depth}, {door:?}");
        }
    }
}

#[test]
fn most_floors_are_as_wide_as_their_region_says_and_a_cramped_one_is_a_little_wider() {
    let mut usual = 0;
    for (seed, depth) in (0..10).flat_map(|seed| (1..=20).map(move |depth| (seed, depth))) {
        let floor = generate(&CONTENT, seed, Road::MAIN, FloorId::Dungeon(depth));
        let more = floor.layout.tiles.area().width - CONTENT.region_at(Road::MAIN.at(depth)).width;
        assert!([0, 6, 12, 18].contains(&more), "seed {seed}, depth {depth}");
        usual += i32::from(more == 0);
    }
    assert!((101..200).contains(&usual), "{usual} of 200");
}

#[test]
fn a_regions_last_floor_does_without_its_share_of_the_monsters() {
    let crowd = |fewer: i32, depth| {
        let region = format!(
            r#"{{"border_cellars": (monsters: "30", vaults: "0", fewer_on_last_floor: {fewer})}}"#
        );
        let content = modded(&[("data/regions.ron", &region)]).unwrap();
        let floor = generate(&content, 1, Road::MAIN, FloorId::Dungeon(depth));
        floor.monsters.len()
    };
    assert_eq!(crowd(50, 3), crowd(0, 3));
    // The last pack to be placed can overshoot by a few.
    let spared = crowd(0, 4) - crowd(50, 4);
    assert!((10..=20).contains(&spared), "{spared}");
}
