//! Morale, links, guards, patrols and elites, and monsters that are more than a blow.

use std::collections::BTreeSet;

use sourcebound::{internals::*, prelude::*};

use crate::support::*;

/// The player slays `a` with one blow.
fn slaying(map: &str, creatures: &str) -> Game {
    scene(&format!(
        r#"map: ["{map}"], player: (level: 27, strength: 999), creatures: {{{creatures}}}, actions: [Attack(East)]"#
    ))
}

fn sleeper(letter: char, kind: &str) -> String {
    format!(r#"'{letter}': (kind: "{kind}", hp_percent: 1, status: [Asleep]),"#)
}

fn hunter(letter: char, kind: &str) -> String {
    format!(r#"'{letter}': (kind: "{kind}", status: [Hunting]),"#)
}

#[test]
fn a_band_runs_when_its_last_leader_falls_and_not_before() {
    let band = sleeper('a', "trolloc_drummer") + &hunter('b', "trolloc");
    let mut game = slaying("@a...bb......", &band);
    assert_eq!(game.reported("monster.routed"), 2);
    assert_eq!(game.get("creatures.b.awareness"), "fleeing");
    assert!(game.log().contains("The Trolloc loses heart, and runs!"));
    assert_eq!(
        slaying("@a...bb.a....", &band).reported("monster.routed"),
        0
    );
    assert_eq!(
        slaying("@a.........bb", &band).reported("monster.routed"),
        0,
        "out of reach"
    );
}

#[test]
fn with_no_leader_each_comrade_that_stands_steadies_the_rest() {
    let pack = sleeper('a', "wolf") + &hunter('b', "wolf");
    for (map, wolves, chance) in [("@a..b", 1, 0.5), ("@a..bb", 2, 0.25), ("@a..bbb", 3, 0.0)] {
        assert_rate(
            slaying(map, &pack).tally(300).get("monster.routed"),
            300 * wolves,
            chance,
        );
    }
}

#[test]
fn the_mindless_and_the_fearless_never_run() {
    for (leader, escort) in [
        ("mending_engine", "trip_hammer"),
        ("trolloc_berserker", "trolloc_berserker"),
    ] {
        assert_eq!(
            slaying("@a...b", &(sleeper('a', leader) + &hunter('b', escort)))
                .tally(40)
                .get("monster.routed"),
            0
        );
    }
}

#[test]
fn trollocs_fall_with_their_myrddraal_and_others_do_not() {
    let mut game = slaying(
        "@a...bc",
        &(sleeper('a', "myrddraal") + &hunter('b', "trolloc") + &hunter('c', "drowned_one")),
    );
    game.act(Action::Wait);
    assert_eq!(
        (
            game.number("creatures.b.hp"),
            game.reported("monster.unlinked")
        ),
        (0, 1)
    );
    assert_eq!(game.get("creatures.c.hp"), game.get("creatures.c.max_hp"));
}

#[test]
fn a_leaders_card_says_what_its_death_would_do() {
    for (leader, words) in [
        ("myrddraal", "linked to 2 here"),
        ("trolloc_drummer", "eads 2 here"),
    ] {
        let mut game = scene(&format!(
            r#"map: ["@..abb"], creatures: {{{}{}}}"#,
            hunter('a', leader),
            hunter('b', "trolloc")
        ));
        let card = game
            .ask(|it| cell_card(it, Cell::new(3, 0), Attack::Melee))
            .unwrap()
            .to_string();
        assert!(card.contains(words), "{card}");
    }
}

#[test]
fn a_guard_keeps_its_post_and_takes_a_turn_to_raise_the_alarm() {
    let mut game = scene(
        r#"map: ["@#....g...."], creatures: {'g': (kind: "darkfriend_bowman")}, actions: [Wait(60)]"#,
    );
    assert_eq!(game.of::<Position>('g').cell(), Cell::new(6, 0));

    let mut game = scene(
        r#"map: ["@...g.#.....s"], player: (level: 27), creatures: {'g': (kind: "darkfriend_bowman", status: [Hunting]), 's': (kind: "trolloc", status: [Asleep])}"#,
    );
    assert!((0..40).any(|_| game.act(Action::Wait).reported("monster.wound_up") > 0));
    assert_eq!(game.get("creatures.s.awareness"), "asleep");
    assert_ne!(
        game.act(Action::Wait).get("creatures.s.awareness"),
        "asleep"
    );
}

#[test]
fn a_guard_walks_back_to_its_post_from_any_distance() {
    let mut game = scene(&format!(
        r#"map: ["@#g{}"], creatures: {{'g': (kind: "darkfriend_bowman")}}"#,
        ".".repeat(70)
    ));
    game.put_on('g', Cell::new(72, 0)).repeat(80, Action::Wait);
    assert_eq!(game.of::<Position>('g').cell(), Cell::new(2, 0));
}

#[test]
fn silence_stops_an_alarm_that_is_wound_up() {
    let mut game = scene(
        r#"map: ["@...g.#.....s"], player: (level: 27), creatures: {'g': (kind: "darkfriend_bowman", status: [Hunting]), 's': (kind: "trolloc", status: [Asleep])}"#,
    );
    assert!((0..40).any(|_| game.act(Action::Wait).reported("monster.wound_up") > 0));
    let (guard, silenced) = (game.entity('g'), CONTENT.statuses.find("silenced").unwrap());
    game.world()
        .get_mut::<Statuses>(guard)
        .unwrap()
        .prolong(silenced, 20);
    settle(game.world());
    assert_eq!(
        game.act(Action::Wait).get("creatures.s.awareness"),
        "asleep"
    );
}

#[test]
fn a_patrol_walks_out_and_back_by_the_clock() {
    let mut game = scene(
        r#"map: ["@#p........."], creatures: {'p': (kind: "skeleton", patrols_to: (11, 0))}"#,
    );
    let leg = CONTENT.rules.packs.turns_per_leg as u32;
    let ends: Vec<_> = (0..4)
        .map(|_| {
            let x = game
                .repeat(leg - 2, Action::Wait)
                .of::<Position>('p')
                .cell()
                .x;
            game.repeat(2, Action::Wait);
            x
        })
        .collect();
    assert_eq!(ends, [10, 3, 10, 3]);
}

#[test]
fn floors_have_patrols_guards_and_elites_of_every_property() {
    let (mut properties, mut patrols, mut posts) = (BTreeSet::new(), 0, 0);
    for seed in 0..300 {
        for placed in generate(
            &CONTENT,
            seed,
            Road::MAIN,
            FloorId::Dungeon(1 + seed as i32 % 20),
        )
        .monsters
        {
            properties.extend(placed.elite.map(|it| it.0));
            assert!(placed.elite.is_none() || !CONTENT[placed.kind].is(Trait::Unique));
            patrols += i32::from(placed.route.is_some_and(|it| !it.is_a_post()));
            posts += i32::from(placed.route.is_some_and(Route::is_a_post));
        }
    }
    assert_eq!(properties.len(), 12);
    assert!(patrols > 100 && posts > 100, "{patrols} {posts}");
}

#[test]
fn one_pack_in_eight_has_an_elite() {
    let pairs = r##"{"pair": (name: "pair", description: "Two.", look: ("monsters/wolf", "#ffffff"), level: 1, health: 5, group: "2", found: (from: 1, to: 1, weight: 10000))}"##;
    let content = modded(&[("data/monsters.ron", pairs)]).unwrap();
    let placed: Vec<_> = (0..100)
        .flat_map(|seed| generate(&content, seed, Road::MAIN, FloorId::Dungeon(1)).monsters)
        .filter(|it| it.kind.as_str() == "pair")
        .collect();
    assert_rate(
        placed.iter().filter(|it| it.elite.is_some()).count() as u64,
        placed.len() as u64 / 2,
        1.0 / 8.0,
    );
}

#[test]
fn an_elite_is_tougher_has_its_property_says_so_and_leads_its_kind() {
    let creatures = r#"'a': (kind: "wolf", elite: "bloated", hp_percent: 1, status: [Asleep]), 'b': (kind: "wolf", status: [Hunting])"#;
    let mut game = scene(&format!(
        r#"map: ["@a.....b"], player: (level: 27, strength: 999), creatures: {{{creatures}}}"#
    ));
    assert_eq!(
        game.number("creatures.a.max_hp"),
        game.number("creatures.b.max_hp") * 160 / 100
    );
    let card = game
        .ask(|it| cell_card(it, Cell::new(1, 0), Attack::Melee))
        .unwrap()
        .to_string();
    assert!(
        card.contains("Elite, bloated") && card.contains("On dying"),
        "{card}"
    );
    game.act(Action::Attack(Direction::East));
    assert!(game.number("player.hp") < game.number("player.max_hp"));
    assert_eq!(game.reported("monster.routed"), 1);
}

#[test]
fn no_monster_that_is_found_has_only_a_blow() {
    for monster in CONTENT
        .monsters
        .values()
        .filter(|it| it.found.weight > 0 && it.serves.is_none())
    {
        let has_more = !monster.powers.is_empty()
            || !monster.tolerates.is_empty()
            || monster.channels.is_some()
            || monster.cloud.is_some()
            || monster.triggers.iter().any(|it| it.has_substance());
        assert!(has_more, "{}", monster.name);
    }
}

#[test]
fn a_lesser_unique_follows_by_the_stairs_and_a_boss_does_not() {
    for (kind, followed) in [("mother_gnaw", 1), ("harl_ketterby", 0)] {
        let mut game = scene(&format!(
            r#"map: [">@a"], depth: 2, player: (level: 27), creatures: {{{}}}"#,
            hunter('a', kind)
        ));
        game.put_player_on(Cell::new(0, 0))
            .put_on('a', Cell::new(1, 0))
            .act(Action::Descend);
        assert_eq!(game.reported("monster.followed"), followed, "{kind}");
    }
}

#[test]
fn the_list_of_bars_puts_a_boss_first_and_then_the_holder_of_a_shield() {
    let creatures = hunter('r', "cellar_rat")
        + &hunter('h', "harl_ketterby")
        + r#"'n': (kind: "nerith", status: [Shielding])"#;
    let mut game = scene(&format!(r#"map: ["@r..n..h"], creatures: {{{creatures}}}"#));
    let order = game.ask(|it| Vec::from_iter(by_urgency(it).iter().map(|it| it.cell.x)));
    assert_eq!(order, [7, 4, 1]);
}

#[test]
fn a_packs_call_wakes_its_sleepers_but_not_one_that_lies_dormant() {
    let wolves = ['b', 'c']
        .map(|it| format!(r#"'{it}': (kind: "wolf", status: [Asleep]),"#))
        .concat();
    let mut game = scene(&format!(
        r#"map: ["@a..bc"], player: (level: 27), creatures: {{'a': (kind: "wolf"), {wolves}}}"#
    ));
    let dormant = game.entity('c');
    game.world().entity_mut(dormant).insert(Dormant);
    game.repeat(3, Action::Wait);
    assert_eq!(
        ['b', 'c'].map(|it| game.get(&format!("creatures.{it}.awareness"))),
        ["hunting", "asleep"]
    );
}
