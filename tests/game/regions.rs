//! Regions, vaults and lairs, over many seeds.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use sourcebound::{internals::*, prelude::*};

use crate::support::*;

/// What a quest asks to be slain or carried, and whom it asks to be told.
fn quest_goals() -> BTreeSet<&'static str> {
    let file = std::fs::read_to_string(repository().join("data/quests.ron")).unwrap();
    let named = |id: &&str| {
        file.contains(&format!("Carries(\"{id}\")")) || file.contains(&format!("Slain(\"{id}\")"))
    };
    let ids = CONTENT
        .items
        .ids()
        .map(|id| id.as_str())
        .chain(CONTENT.monsters.ids().map(|id| id.as_str()));
    // These come to the player, and live on no floor.
    let comes = |id: &&str| {
        CONTENT.monsters.find(id).is_some_and(|it| {
            CONTENT[it].found.weight == 0
                && !CONTENT
                    .vaults
                    .values()
                    .any(|vault| vault.holds(&CONTENT.campaign.legend, &Glyph::Monster(it)))
        })
    };
    ids.filter(|it| named(it) && !comes(it))
        .chain([
            "echo_of_the_makers",
            "doorway_of_the_foxes",
            "doorway_of_the_snakes",
        ])
        .collect()
}

#[test]
fn on_a_thousand_seeds_the_stairs_and_every_quest_goal_can_be_reached() {
    let goals = quest_goals();
    assert!(goals.len() >= 15, "{goals:?}");
    (0..1_000).into_par_iter().for_each(|seed| {
        let mut reached = BTreeSet::new();
        let [main, branches] = &both_roads();
        for (road, depth) in (1..=20)
            .map(|it| (main, it))
            .chain((5..=16).map(|it| (branches, it)))
        {
            let floor = generate(&CONTENT, seed, road, FloorId::Dungeon(depth));
            let map = Map::new(floor.layout.clone(), &CONTENT);
            let steps = steps_past_mechanisms(&map, floor.entrance);
            let tiles = floor.layout.tiles.iter().filter(|&(_, tile)| {
                CONTENT[tile].stairs.is_some() || CONTENT[tile].portal.is_some()
            });
            let things: Vec<_> = tiles
                .map(|(cell, tile)| (cell, tile.as_str()))
                .chain(
                    floor
                        .items
                        .iter()
                        .map(|&(cell, item)| (cell, item.kind.as_str())),
                )
                .chain(
                    floor
                        .monsters
                        .iter()
                        .map(|placed| (placed.cell, placed.kind.as_str())),
                )
                .collect();
            assert!(
                things.iter().all(|&(cell, _)| steps.get(cell).is_some()),
                "seed {seed}, depth {depth}"
            );
            let count = |id| things.iter().filter(|it| it.1 == id).count();
            let way_down = if depth == 20 { "seal" } else { "stairs_down" };
            let waystones = usize::from([5, 9, 13, 17].contains(&depth));
            assert_eq!(
                ["stairs_up", way_down, "waystone"].map(count),
                [1, 1, waystones],
                "seed {seed}, depth {depth}"
            );
            reached.extend(things.into_iter().map(|(_, id)| id));
        }
        assert!(
            goals.is_subset(&reached),
            "seed {seed} lacks {:?}",
            goals.difference(&reached)
        );
    });
}

#[test]
fn eight_regions_of_four_floors_have_their_own_generator_colours_and_boss() {
    let regions: Vec<_> = CONTENT.regions.values().collect();
    assert_eq!(
        Vec::from_iter(regions.iter().map(|it| it.last_depth)),
        [4, 8, 12, 16, 20, 8, 12, 16]
    );
    let traits = regions.iter().flat_map(|it| {
        [
            format!("{:?}", it.generator),
            format!("{:?}", it.wall_colour),
            format!("{:?}", it.daylight),
            format!("{:?}", it.boss),
        ]
    });
    assert_eq!(traits.collect::<BTreeSet<_>>().len(), 4 * 8);
    for ((id, region), seed) in CONTENT.regions.iter().zip(0..) {
        let bosses = |depth| {
            generate(&CONTENT, seed, &Road(vec![id]), FloorId::Dungeon(depth))
                .monsters
                .iter()
                .filter(|it| Some(it.kind) == region.boss)
                .count()
        };
        assert_eq!(
            [region.last_depth - 1, region.last_depth].map(bosses),
            [0, 1]
        );
    }
}

#[test]
fn every_one_of_more_than_forty_vaults_turns_up_and_none_that_comes_once_comes_twice() {
    let mut seen = BTreeSet::new();
    for (seed, road) in (0..120).zip(both_roads().iter().cycle()) {
        let mut counts = BTreeMap::<_, u32>::new();
        (1..=20)
            .flat_map(|depth| generate(&CONTENT, seed, road, FloorId::Dungeon(depth)).vaults)
            .for_each(|vault| *counts.entry(vault).or_default() += 1);
        assert!(
            counts
                .iter()
                .all(|(&vault, &count)| count == 1 || !CONTENT[vault].once)
        );
        seen.extend(counts.into_keys());
    }
    seen.retain(|&it| CONTENT[it].found.weight > 0);
    assert_eq!(
        seen.len(),
        CONTENT
            .vaults
            .values()
            .filter(|vault| vault.found.weight > 0)
            .count()
    );
    assert!(seen.len() >= 40);
}

#[test]
fn a_vault_that_is_ragged_sealed_or_unreadable_is_refused() {
    for (map, cause) in [
        (
            r####"["###", "#i"]"####,
            "row 2 is 2 wide, and others are 3",
        ),
        (
            r####"["###", "#i#", "###"]"####,
            "row 2, column 2 cannot be reached",
        ),
        (r####"["#Q+"]"####, "'Q', which is in no legend"),
        (
            r#"["u"], legend: {'u': [Monster("mother_gnaw")]}"#,
            "only a vault that comes `once`",
        ),
    ] {
        let file = format!(r#"{{"hole": (found: (from: 1, to: 2, weight: 5), map: {map})}}"#);
        let faults = modded(&[("data/vaults.ron", &file)])
            .unwrap_err()
            .to_string();
        assert!(
            faults.contains("vaults.ron") && faults.contains(cause),
            "{faults}"
        );
    }
}

#[test]
fn there_are_ninety_kinds_of_item_besides_books_and_tokens() {
    let items = || {
        CONTENT
            .items
            .values()
            .filter(|item| item.book.is_none() && !item.token)
    };
    assert!(items().count() >= 90 && items().filter(|item| item.unique).count() >= 6);
}

#[test]
fn the_foxhead_medallion_undoes_weaves_and_nothing_else() {
    let unwoven = |kind, equipment| {
        let mut game = scene(&format!(
            r#"map: ["@...a"], player: (level: 27, equipment: [{equipment}]), creatures: {{'a': (kind: "{kind}", status: [Hunting])}}"#
        ));
        (0..30).for_each(|_| _ = game.act(Action::Wait));
        game.times(|it| matches!(it, EventKind::Unwove))
    };
    let medallion = r#""foxhead_medallion""#;
    assert!(unwoven("black_sister", medallion) > 0);
    assert_eq!(
        [
            unwoven("black_sister", ""),
            unwoven("darkfriend_bowman", medallion)
        ],
        [0, 0]
    );
}
