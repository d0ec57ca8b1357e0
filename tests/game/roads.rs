//! The game's own forks, and the places along them.

use std::collections::BTreeSet;

use sourcebound::internals::*;

use crate::support::*;

const BRANCHES: [&str; 3] = ["the_ways", "dead_city", "great_blight"];

fn through(region: &str) -> Road {
    Road(vec![CONTENT.regions.find(region).unwrap()])
}

#[test]
fn the_way_divides_three_times_and_each_branch_has_its_own_builder_people_and_places() {
    let forks = Vec::from_iter(
        (1..=20)
            .filter(|&it| CONTENT.head_of_region(it) == it && CONTENT.regions_at(it).len() == 2),
    );
    assert_eq!(forks, [5, 9, 13]);
    for name in BRANCHES {
        let id = CONTENT.regions.find(name).unwrap();
        let region = &CONTENT[id];
        assert_eq!(
            CONTENT
                .regions
                .values()
                .filter(|it| it.generator == region.generator)
                .count(),
            1
        );
        assert!(
            CONTENT
                .monsters
                .values()
                .filter(|it| it.found.region == Some(id))
                .count()
                >= 14
        );
        assert!(
            CONTENT
                .vaults
                .values()
                .filter(|it| it.found.region == Some(id))
                .count()
                >= 8
        );
        assert!(
            region.boss.is_some()
                && FILES
                    .assets
                    .sounds
                    .contains_key(&format!("ambience/{name}"))
        );
    }
}

#[test]
fn every_floor_of_a_branch_can_be_walked_from_stairs_to_stairs_and_is_well_stocked() {
    for (name, seed) in BRANCHES
        .into_iter()
        .flat_map(|it| (0..12).map(move |seed| (it, seed)))
    {
        let road = through(name);
        for depth in CONTENT.depths_of(&CONTENT[road.0[0]]) {
            let floor = generate(&CONTENT, seed, &road, FloorId::Dungeon(depth));
            let stairs = floor
                .layout
                .tiles
                .find(|it| CONTENT[it].leads(Stairs::Down))
                .unwrap();
            let steps = steps_past_mechanisms(&Map::new(floor.layout, &CONTENT), floor.entrance);
            assert!(steps.get(stairs).is_some(), "{name} {seed} {depth}");
            assert!(
                floor.monsters.len() >= 10 && floor.items.len() >= 5,
                "{name} {seed} {depth}"
            );
        }
    }
}

#[test]
fn a_secluded_region_has_no_strays_from_the_road_beside_it() {
    let (road, ways) = (through("the_ways"), CONTENT.regions.find("the_ways"));
    let content = &*CONTENT;
    for (seed, depth) in (0..10).flat_map(|seed| (5..=8).map(move |depth| (seed, depth))) {
        let floor = generate(content, seed, &road, FloorId::Dungeon(depth));
        let in_the_open = floor
            .monsters
            .iter()
            .filter(|it| floor.vault_sites.iter().all(|site| !site.contains(it.cell)));
        let escorts = Vec::from_iter(
            content
                .monsters
                .values()
                .filter(|it| it.found.region == ways)
                .flat_map(|it| &it.escorts)
                .map(|it| it.1),
        );
        for monster in in_the_open.filter(|it| !escorts.contains(&it.kind)) {
            assert_eq!(content[monster.kind].found.region, ways, "{}", monster.kind);
        }
    }
}

#[test]
fn all_the_gear_of_the_dead_city_is_tainted_finer_and_plain_to_see() {
    let (road, sword) = (
        through("dead_city"),
        Item::plain(CONTENT.items.find("sword").unwrap(), 1),
    );
    let spoils = CONTENT[road.0[0]].spoils.as_ref().unwrap();
    let rng = &mut Stream::Gear.generator(0, &[]);
    for (road, is_tainted) in [(&road, true), (Road::MAIN, false)] {
        for _ in 0..50 {
            let make = as_loot(
                &CONTENT,
                sword,
                road.at(10),
                (&Pack::default(), &Equipment::default()),
                rng,
            )
            .make;
            assert_eq!(
                make.properties().any(|it| spoils.properties.contains(&it)),
                is_tainted
            );
            assert!(!is_tainted || (!make.hidden && i32::from(make.quality) >= spoils.quality));
        }
    }
    for slot in CONTENT.rules.gear.per_quality.keys() {
        assert!(
            spoils
                .properties
                .iter()
                .any(|&it| CONTENT[it].fits.contains(slot)),
            "{slot:?}"
        );
    }
}

#[test]
fn far_madding_is_streets_and_houses_with_its_own_people_and_a_gate() {
    let city = CONTENT[CONTENT.regions.find("bone_galleries").unwrap()]
        .dead_floor
        .as_ref()
        .unwrap();
    let mut met = BTreeSet::new();
    for seed in 0..10 {
        let floor = generate(&CONTENT, seed, Road::MAIN, FloorId::Dungeon(city.depth));
        let doors = floor
            .layout
            .tiles
            .iter()
            .filter(|it| CONTENT[it.1].opens_to.is_some());
        assert!(
            doors.count() >= 8 && city.vaults.iter().all(|it| floor.vaults.contains(it)),
            "{seed}"
        );
        let in_the_open = floor
            .monsters
            .iter()
            .filter(|it| floor.vault_sites.iter().all(|site| !site.contains(it.cell)));
        met.extend(in_the_open.map(|it| it.kind));
    }
    assert!(city.inhabitants.iter().all(|it| met.contains(&it.1)));
    assert!(
        met.iter().all(|&it| CONTENT[it].found.weight == 0),
        "{met:?}"
    );
    assert!(met.iter().any(|&it| !CONTENT[it].tolerates.is_empty()));
}

#[test]
fn a_run_saved_before_there_were_forks_keeps_to_the_old_road() {
    let home = crate::released::home("first-floor");
    let mut game = Game::with(CONTENT.clone());
    let home = Home::at(home.path());
    session::resume(game.world(), &home, &SaveSlot::ids(&home)[0]).unwrap();
    assert!(!game.world().resource::<Run>().is_undecided(&CONTENT, 5));
    assert!(
        new_game(0, "scout", &session::Storage::Nothing)
            .world()
            .resource::<Run>()
            .is_undecided(&CONTENT, 5)
    );
}
