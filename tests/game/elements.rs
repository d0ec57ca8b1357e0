//! Ground that burns, freezes and conducts, gas that flows and explodes, and what creatures make of them.

use std::collections::BTreeMap;

use bevy::input::keyboard::KeyCode::{ArrowRight, Digit1};
use sourcebound::{
    internals::{
        Cloud, FloorId, KnownMap, Lighting, Map, Road, Snapshot, Stairs, generate, resume_run,
        warning,
    },
    prelude::*,
};

use crate::{screen::Screen, support::*};

const GROUND: &str = r#"'g': "dry_grass", 'r': "tall_reeds", 'w': "web", 'c': "crate", 'o': "oil", 'k': "powder_keg", 'h': "rope_bridge", 'f': "fire""#;
const MASTER: &str = r#"level: 27, intelligence: 99, mana: 40, spells: ["throw_flame", "throw_frost", "shock", "bolt_of_fire", "bolt_of_cold"],
    skills: {"spellcasting": 27, "air": 27, "conjurations": 27, "fire": 27, "ice": 27}"#;

/// A master of the elements on some ground. `under` puts terrain beneath creatures.
fn fields(map: &str, under: &str, rest: &str) -> String {
    let used = GROUND.split(", ").filter(|it| map.contains(&it[1..2]));
    let terrain: String = used.map(|it| format!("{it}, ")).collect();
    format!(
        "map: {:?}, terrain: {{{terrain}{under}}}, player: ({MASTER}), {rest}",
        Vec::from_iter(map.split(' '))
    )
}

fn ground(map: &str, under: &str, rest: &str) -> Game {
    scene(&fields(map, under, rest))
}

const DUMMY: &str = r#"creatures: {'a': (kind: "training_dummy")}"#;

fn clouds(game: &mut Game) -> BTreeMap<Cell, i32> {
    let mut clouds = game.world().query::<(&Position, &Cloud)>();
    clouds
        .iter(game.world())
        .map(|(at, it)| (at.cell(), it.rounds))
        .collect()
}

#[test]
fn fire_takes_whatever_burns_and_leaves_embers_that_give_light_and_then_ash() {
    for fuel in ["g", "r", "w", "c", "o", "+", "!", "/"] {
        let mut game = ground(
            &format!("@,,,,{fuel}"),
            "",
            r#"actions: [CastAt("bolt_of_fire", (5, 0)), Release]"#,
        );
        assert_eq!(game.reported("ground.burnt"), 1, "{fuel}");
        while game.terrain(5, 0) != "embers" {
            assert!(["fire", "blaze"].contains(&game.terrain(5, 0)), "{fuel}");
            game.act(Action::Wait);
        }
        let is_lit = |game: &mut Game| game.world().resource::<Lighting>().lit.has(Cell::new(4, 0));
        assert!(is_lit(&mut game));
        game.repeat(200, Action::Wait);
        assert!(
            game.terrain(5, 0) == "cinders" && !is_lit(&mut game),
            "{fuel}"
        );
    }
}

#[test]
fn fire_spreads_one_cell_a_turn_at_the_rate_of_its_fuel_and_not_over_stone() {
    let mut game = ground("@#gfgg #####. ##f.g#", "", "actions: [Wait(1)]");
    assert_rate(game.count(400, |it| it.terrain(4, 0) == "fire"), 400, 0.5);
    assert_eq!(game.count(100, |it| it.terrain(5, 0) != "dry_grass"), 0);
    assert_eq!(
        ground("@#f.g", "", "actions: [Wait(30)]").terrain(4, 0),
        "dry_grass"
    );
}

#[test]
fn ground_that_catches_burns_whoever_stands_there_at_once_unless_they_fly() {
    let burns = |kind: &str| {
        let creatures = format!(
            r#"creatures: {{'a': (kind: "{kind}", status: [Status("paralysed")])}}, actions: [Wait(1)]"#
        );
        let mut game = ground("@#fa", r#"'a': "oil""#, &creatures);
        game.times(
            |it| matches!(it, EventKind::Hurt(wound) if matches!(wound.cause, Cause::Terrain(_))),
        ) + u64::from(game.terrain(3, 0) != "blaze") * 100
    };
    assert_eq!(
        [burns("slag_giant"), burns("trolloc"), burns("cave_bat")],
        [0, 1, 0]
    );
}

#[test]
fn someone_on_fire_lights_the_grass_underfoot_and_is_put_out_by_a_step_into_water() {
    let burning = |map: &str, terrain: &str| {
        scene(&format!(
            r#"map: ["{map}"], {terrain} player: (level: 20, status: [Status("burning")]), actions: [Move(East)]"#
        ))
    };
    assert_eq!(
        burning("@g", r#"terrain: {'g': "dry_grass"},"#).reported("ground.burnt"),
        1
    );
    assert!(!burning("@~", "").has_status("player", "burning"));
}

#[test]
fn fire_raises_steam_from_water_and_cold_makes_a_floor_of_it_that_cracks_and_melts() {
    let mut game = ground("@.~", "", r#"actions: [CastAt("throw_flame", (2, 0))]"#);
    assert!(
        game.terrain(2, 0) == "water" && game.log().contains("Steam rises from the shallow water.")
    );
    let mut game = ground("@\"\".", "", r#"actions: [CastAt("bolt_of_cold", (3, 0))]"#);
    assert!(game.ask(|it| it.floor.is_passable(Cell::new(1, 0))));
    let mut game = scene(r#"map: ["@.i"], terrain: {'i': "thick_ice"}"#);
    let mut stages = vec![game.terrain(2, 0)];
    for _ in 0..300 {
        stages.push(game.act(Action::Wait).terrain(2, 0));
    }
    stages.dedup();
    assert_eq!(stages, ["thick_ice", "thin_ice", "deep_water"]);
}

#[test]
fn lightning_runs_four_cells_through_water_at_three_quarters_strength_and_spares_fliers() {
    let spell = r#"{"shock": (ability: (shape: Gaze(range: 8), effects: [Damage(dice: "8", element: Lightning)]))}"#;
    let dummies = "abde"
        .chars()
        .map(|it| format!("'{it}': (kind: \"training_dummy\"),"))
        .collect::<String>();
    let mut game = Game::with(modded(&[("data/spells.ron", spell)]).unwrap()).scene(&fields(
        "@.a~v~bd ..e.....",
        r#"'a': "water", 'b': "water", 'd': "water", 'v': "water""#,
        &format!(r#"creatures: {{{dummies} 'v': (kind: "cave_bat", status: [Status("paralysed")])}}, actions: [Cast("shock", 'a')]"#),
    ));
    assert_eq!(
        ['a', 'b', 'd', 'e', 'v'].map(|it| game.health_lost(it)),
        [8, 6, 0, 0, 0]
    );
}

#[test]
fn the_player_is_asked_before_water_gas_or_a_keg_would_bring_an_attack_back() {
    let asks = |map: &str, under: &str, rest: &str, id: &str| {
        let mut game = ground(map, under, &format!("{DUMMY}, {rest}"));
        let action = Action::Cast(spell(id), Some(game.cell('a')));
        game.ask(|it| warning(it, action))
            .is_some_and(|it| it.contains("You will be caught"))
    };
    let wading = r#"'a': "water", '@': "water""#;
    assert!(asks("@~~ #~a", wading, "", "shock") && !asks("@~~ #~a", wading, "", "throw_flame"));
    assert!(asks(
        "@sa",
        "",
        r#"clouds: {'@': "swamp_gas", 's': "swamp_gas"}"#,
        "throw_flame"
    ));
    assert!(!asks(
        "@sa",
        "",
        r#"clouds: {'s': "swamp_gas"}"#,
        "throw_flame"
    ));
    assert!(asks("@ak", "", "", "bolt_of_fire") && !asks("@..ak", "", "", "bolt_of_fire"));
}

#[test]
fn aiming_says_what_will_catch() {
    let mut screen = Screen::scene(&fields("@.a.", r#"'a': "dry_grass""#, DUMMY));
    screen
        .press(&[Digit1])
        .assert_shows("Throw Flame · sets the dry grass alight");
    assert!(!screen.press(&[ArrowRight]).text().contains("turns the"));
}

#[test]
fn gas_fills_a_room_keeps_its_volume_but_for_thinning_and_waits_behind_a_closed_door() {
    let clouds_ron = r#"{"smoke": (gas: (thins: 1))}"#;
    let mut game = Game::with(modded(&[("data/clouds.ron", clouds_ron)]).unwrap()).scene(
        r#"map: ["ss.#..", "ss.+@.", "ss.#.."], clouds: {'s': "smoke"}, actions: [Wait(6)]"#,
    );
    let inside = clouds(&mut game);
    assert!(inside.len() == 9 && inside.keys().all(|it| it.x < 3));
    assert!((56..=60).contains(&inside.values().sum::<i32>()));
    game.act(Action::Open(Direction::West))
        .repeat(6, Action::Wait);
    assert!(clouds(&mut game).keys().any(|it| it.x > 3));
    let mut thinning = scene(r#"map: ["ss.", "ss@"], clouds: {'s': "smoke"}, actions: [Wait(80)]"#);
    assert!(clouds(&mut thinning).is_empty());
}

#[test]
fn a_spark_sets_off_a_whole_bank_of_swamp_gas_once_and_no_other_bank() {
    let mut game = ground(
        "@..ssa#b",
        "",
        r#"creatures: {'a': (kind: "training_dummy"), 'b': (kind: "training_dummy")},
        clouds: {'s': "swamp_gas", 'a': "swamp_gas", 'b': "swamp_gas"}, actions: [CastAt("throw_flame", (3, 0))]"#,
    );
    assert_eq!(game.reported("gas.exploded"), 1);
    assert_eq!(
        game.times(
            |it| matches!(it, EventKind::Hurt(wound) if matches!(wound.cause, Cause::Cloud(_)))
        ),
        1
    );
    assert_eq!(
        Vec::from_iter(clouds(&mut game).into_keys()),
        [Cell::new(7, 0)]
    );
}

#[test]
fn kegs_set_each_other_off_and_throw_back_whoever_is_near() {
    let mut game = ground(
        "@....k.ka..",
        "",
        &format!(r#"{DUMMY}, actions: [CastAt("throw_flame", (5, 0))]"#),
    );
    assert_eq!(game.reported("trigger.fired"), 2);
    assert!(game.health_lost('a') >= 3 && game.cell('a').x == 9);
}

#[test]
fn a_burnt_bridge_falls_whole_and_drops_its_load_but_for_what_a_quest_needs() {
    let mut game = ground(
        "@.hasqh.",
        r#"'a': "rope_bridge", 's': "rope_bridge", 'q': "rope_bridge""#,
        &format!(
            r#"{DUMMY}, items: {{'s': "sword", 'q': "harls_ledger"}}, actions: [CastAt("bolt_of_fire", (2, 0)), Wait(40)]"#
        ),
    );
    assert!((2..=6).all(|x| game.terrain(x, 0) == "chasm"));
    assert!(game.saw(EventKind::Fell) && game.number("monsters") == 0);
    assert_eq!(game.loot(), [Cell::new(1, 0)]);
}

#[test]
fn a_fire_burns_a_scroll_that_lies_in_it_and_nothing_else() {
    let scroll = CONTENT.items.iter().find(|it| it.1.scroll).unwrap().0;
    let mut game = ground(
        "@.sb",
        r#"'s': "dry_grass", 'b': "dry_grass""#,
        &format!(
            r#"items: {{'s': "{scroll}", 'b': "book_of_frost"}}, actions: [CastAt("bolt_of_fire", (3, 0))]"#
        ),
    );
    assert_eq!(game.loot(), [Cell::new(3, 0)]);
}

#[test]
fn with_every_bridge_burnt_the_stairs_and_everything_else_can_still_be_walked_to() {
    let mut bridges = 0;
    for (seed, depth) in (0..12).flat_map(|seed| (1..=20).map(move |depth| (seed, depth))) {
        let floor = generate(&CONTENT, seed, Road::MAIN, FloorId::Dungeon(depth));
        let mut map = Map::new(floor.layout.clone(), &CONTENT);
        let whole = steps_past_mechanisms(&map, floor.entrance);
        for (cell, _) in floor
            .layout
            .tiles
            .iter()
            .filter(|it| it.1.as_str().ends_with("bridge"))
        {
            map.set_tile(cell, CONTENT.terrain.find("chasm").unwrap(), &CONTENT);
            bridges += 1;
        }
        let burnt = steps_past_mechanisms(&map, floor.entrance);
        for cell in map.area().cells().filter(|&it| map.is_passable(it)) {
            assert_eq!(
                whole.get(cell).is_some(),
                burnt.get(cell).is_some(),
                "seed {seed}, depth {depth}, {cell:?}"
            );
        }
        let stairs = floor
            .layout
            .tiles
            .find(|it| CONTENT[it].stairs == Some(Stairs::Down))
            .unwrap();
        assert!(map.steps_from(floor.entrance).get(stairs).is_some());
    }
    assert!(bridges > 100, "{bridges}");
}

#[test]
fn nothing_burns_in_the_town() {
    let mut game = ground(
        "@.g",
        "",
        r#"depth: 0, actions: [CastAt("throw_flame", (2, 0))]"#,
    );
    assert_eq!(game.terrain(2, 0), "dry_grass");
}

#[test]
fn a_fire_goes_on_from_a_save_as_it_would_have_and_is_out_on_a_floor_long_left() {
    let map = "@.....gggggg ......gggggg <.....gggggf";
    let [mut saved, mut unbroken] = [0; 2].map(|_| ground(map, "", "depth: 2, actions: [Wait(3)]"));
    let snapshot = Snapshot::capture(saved.world());
    resume_run(saved.world(), &snapshot);
    assert_eq!(
        saved.repeat(9, Action::Wait).hash(),
        unbroken.repeat(9, Action::Wait).hash()
    );

    let mut game = ground("@#f", r#"'@': "stairs_up""#, "actions: [Ascend, Wait(30)]");
    let stairs = game
        .world()
        .resource::<Map>()
        .layout()
        .tiles
        .find(|it| CONTENT[it].stairs == Some(Stairs::Down))
        .unwrap();
    game.put_player_on(stairs).act(Action::Descend);
    assert_eq!(game.terrain(2, 0), "cinders");
}

#[test]
fn a_fire_that_is_out_of_sight_is_remembered_as_burnt_out_so_that_walks_go_back_to_it() {
    let mut game = ground("@/.f", "", "");
    let remembered = |game: &mut Game| {
        game.world()
            .resource::<KnownMap>()
            .tile(Cell::new(3, 0))
            .unwrap()
            .as_str()
    };
    assert_eq!(remembered(&mut game), "fire");
    assert_eq!(
        remembered(game.act(Action::Close(Direction::East))),
        "cinders"
    );
}

#[test]
fn a_monster_steps_out_of_fire_and_goes_round_a_cloud_or_a_web_if_it_can() {
    let hunter = r#"creatures: {'a': (kind: "trolloc", status: [Hunting])}"#;
    let mut game = ground(
        "@a. ...",
        r#"'a': "blaze""#,
        &format!("{hunter}, actions: [Wait(1)]"),
    );
    assert_ne!(game.cell('a'), Cell::new(1, 0));
    for (map, cloud) in [
        ("@.s.a .....", r#"clouds: {'s': "flame"},"#),
        ("@.w.a .....", ""),
    ] {
        let mut game = ground(map, "", &format!("{hunter}, {cloud} actions: [Wait(3)]"));
        let is_unscathed = |it: &mut Game| it.health_lost('a') == 0 && it.cell('a').x == 1;
        // A cloud can drift onto it.
        assert!(game.count(40, is_unscathed) >= 30, "{map}");
    }
}

#[test]
fn with_no_other_way_a_hale_hunter_walks_into_a_web_one_turn_in_three_and_a_hurt_one_never() {
    let enters = |health| {
        let creatures = format!(
            r#"creatures: {{'a': (kind: "skeleton", hp_percent: {health}, status: [Hunting])}}, actions: [Wait(1)]"#
        );
        ground("@.wa", "", &creatures).count(300, |it| it.cell('a').x == 2)
    };
    assert_rate(enters(100), 300, 1.0 / 3.0);
    assert_eq!(enters(30), 0);
}

#[test]
fn a_skilled_monster_sends_lightning_through_the_water_to_a_foe_whom_it_cannot_reach() {
    let shocks = |cunning: &str| {
        let mut game = ground(
            "@~...a",
            r#"'@': "water""#,
            &format!(
                r##"creatures: {{'a': (kind: "m", status: [Hunting])}}, actions: [Wait(3)],
                powers: {{"p": (name: "spark", does: "sparks", ability: (shape: Gaze(range: 4), effects: [Damage(dice: "8", element: Lightning)]))}},
                monsters: {{"m": (name: "m", description: "", look: ("monsters/bat", "#ffffff"), level: 5, health: 50, traits: [Rooted],
                    frequency: 100, powers: ["p"], cunning: {cunning})}}"##
            ),
        );
        game.wounds()
    };
    assert_eq!(
        [shocks("Skilled"), shocks("Ordinary")],
        [vec![6; 3], vec![]]
    );
}

#[test]
fn the_bot_chooses_fire_for_a_foe_on_oil_but_not_when_it_stands_in_the_same_slick() {
    let choice = |map: &str, under: &str| {
        let fields = fields(
            map,
            under,
            r#"creatures: {'a': (kind: "river_troll", status: [Hunting])}"#,
        );
        let spells = fields.replace(r#""shock", "bolt_of_fire", "bolt_of_cold""#, "");
        scene(&spells).bots_choice()
    };
    let casts = |action, id| matches!(action, Action::Cast(it, _) if it == spell(id));
    assert!(casts(choice("@...a", r#"'a': "oil""#), "throw_flame"));
    assert!(casts(
        choice("@oa", r#"'a': "oil", '@': "oil""#),
        "throw_frost"
    ));
}
