//! Braziers, levers, plates, keys and cages, and the vaults that are made of them.

use bevy::input::keyboard::KeyCode::ArrowRight;
use sourcebound::{
    internals::{
        Bot, Discarded, FloorId, Glyph, Item, Lighting, Map, Run, VaultDef, activity::Activity,
        session,
    },
    prelude::*,
};

use crate::{screen::Screen, support::*};

#[test]
fn a_brazier_can_be_put_out_lit_again_and_kicked_over_onto_what_is_beyond_it() {
    let mut game = scene(
        r#"map: [",@*,a,"], creatures: {'a': (kind: "training_dummy")}, actions: [Operate(East, 0)]"#,
    );
    let is_lit = |game: &mut Game| game.world().resource::<Lighting>().lit.has(Cell::new(4, 0));
    assert!(game.terrain(2, 0) == "cold_brazier" && !is_lit(&mut game));
    game.act(Action::Move(Direction::East));
    assert!(game.terrain(2, 0) == "brazier" && is_lit(&mut game));
    game.act(Action::Operate(Direction::East, 1));
    assert!(
        game.terrain(2, 0) == "toppled_brazier"
            && game.health_lost('a') >= 2
            && game.wounds().is_empty()
    );
    assert!(
        game.act(Action::Operate(Direction::East, 0))
            .saw(EventKind::Refused(Refusal::NothingToOperate))
    );
}

#[test]
fn walking_into_a_brazier_asks_what_to_do_with_it() {
    let mut screen = Screen::scene(r#"map: ["@*.."]"#);
    screen
        .press(&[ArrowRight])
        .assert_shows("Put out")
        .click("Kick over");
    assert!(
        screen
            .get("run.log")
            .to_string()
            .contains("You kick over the brazier.")
    );
}

#[test]
fn a_locked_gate_says_what_it_needs_at_no_cost_and_keeps_the_key() {
    let mut game = scene(
        r#"map: ["k@g"], terrain: {'g': "locked_gate"}, items: {'k': "iron_key"}, actions: [Move(East)]"#,
    );
    assert!(game.log().contains("you must carry an iron key") && game.number("turn") == 0);
    for action in [
        Action::Move(Direction::West),
        Action::PickUp,
        Action::Move(Direction::East),
        Action::Move(Direction::East),
    ] {
        game.act(action);
    }
    assert_eq!(game.terrain(2, 0), "open_gate");
    assert!(game.get("pack").get("iron_key").is_none());
}

#[test]
fn a_plate_works_under_whoever_walks_or_is_thrown_onto_it_but_not_under_a_flier() {
    let fires = |kind: &str, action: &str| {
        let mut game = scene(&format!(
            r#"map: ["@.pa", "...j"], terrain: {{'p': "firing_plate", 'j': "fire_jet"}}, player: (level: 27),
            creatures: {{'a': (kind: "{kind}", status: [Hunting])}}, actions: [{action}]"#
        ));
        game.log().contains("A plate clicks.")
    };
    assert!(!fires("cave_bat", "Wait(3)"));
    let mut game = scene(
        r#"map: ["@pa"], terrain: {'p': "firing_plate"}, creatures: {'a': (kind: "trolloc", status: [Hunting])}, actions: [Wait(1)]"#,
    );
    assert!(game.log().contains("A plate clicks."));
    let mut game = scene(
        r#"map: ["@ap#"], terrain: {'p': "firing_plate"}, creatures: {'a': (kind: "training_dummy")},
        player: (level: 27, intelligence: 99, mana: 30, skills: {"air": 27}, spells: ["gale"]), actions: [Cast("gale", 'a')]"#,
    );
    assert!(game.saw(EventKind::WasPushed) && game.log().contains("A plate clicks."));
}

#[test]
fn walks_go_round_plates_webs_and_melting_ice_and_stop_where_they_cannot() {
    for ground in ["plate", "web", "thick_ice"] {
        let walk = |map: &str| {
            let mut game = scene(&format!(r#"map: [{map}], terrain: {{'p': "{ground}"}}"#));
            game.ask(|it| Activity::Travel(Cell::new(2, 0)).next(it).ok())
        };
        assert_eq!(
            walk(r#""@p.", "...""#),
            Some(Action::Move(Direction::SouthEast))
        );
        assert_eq!(walk(r#""@p.""#), None, "{ground}");
    }
}

#[test]
fn a_gate_does_not_close_on_anyone() {
    let mut game = scene(
        r#"map: ["@phg"], terrain: {'p': "plate", 'h': "hanging_gate", 'g': "hanging_gate"}, creatures: {'g': (kind: "training_dummy")}, actions: [Move(East)]"#,
    );
    assert_eq!([2, 3].map(|x| game.terrain(x, 0)), ["gate", "hanging_gate"]);
}

#[test]
fn a_freed_captive_joins_besides_a_hired_companion_and_comes_down_the_stairs() {
    let mut game = scene(
        r#"map: ["l@gc", "%h%%"], terrain: {'l': "lever", 'g': "gate", '@': "stairs_down"}, player: (level: 9, gold: 900),
        creatures: {'c': (kind: "captive_soldier"), 'h': (kind: "hedge_wife")}, actions: [Move(West), Ask(South, Hire), Descend]"#,
    );
    assert_eq!(game.reported("companion.joined"), 1);
    assert_eq!(game.number("depth"), 2);
    assert_eq!(
        game.ask(|it| Vec::from_iter(
            it.creatures
                .companions()
                .iter()
                .map(|it| it.own_stats().unwrap().level)
        )),
        [9, 9]
    );
}

#[test]
fn passing_through_a_wall_never_ends_where_the_stairs_cannot_be_reached() {
    let ends = |map: &str| {
        scene(&format!(
            r#"map: [{map}], player: (level: 27, intelligence: 99, mana: 30, skills: {{"earth": 27, "transmutations": 27}}, spells: ["passwall"]),
            actions: [CastAt("passwall", (2, 0))]"#
        ))
        .cell('@')
        .x
    };
    assert_eq!([ends(r#""<@#.", "....""#), ends(r#""<@#.""#)], [3, 1]);
}

fn vault_faults(map: &str) -> String {
    let legend = r#"{'h': [Terrain("hanging_gate")], 'R': [Terrain("rope_bridge")], 'W': [Terrain("winch")], 'l': [Terrain("lowered_gate")], 'r': [Terrain("raised_gate")]}"#;
    let wall = "#".repeat(map.len());
    let vault = format!(
        r#"{{"v": (found: (from: 1, to: 1, weight: 1), map: ["{wall}", "{map}", "{wall}"], legend: {legend})}}"#
    );
    modded(&[("data/vaults.ron", &vault)])
        .err()
        .map(|it| it.to_string())
        .unwrap_or_default()
}

#[test]
fn check_solves_each_vault_and_refuses_one_that_is_sealed_or_can_shut_the_player_in() {
    for sound in ["+($i#", "+($($i#", "+_-i#", "+h_./#"] {
        assert_eq!(vault_faults(sound), "", "{sound}");
    }
    for sealed in ["+$(#", "+($$i#", "+%i/#", "+Ri#", "+-_i#"] {
        assert!(vault_faults(sealed).contains("it is sealed"), "{sealed}");
    }
    for trap in ["+h_i#", "+h_%./#", "+R.#"] {
        assert!(
            vault_faults(trap).contains("can be shut in for good"),
            "{trap}"
        );
    }
}

/// A sandbox on a first floor that has these vaults for certain, and no monsters to speak of.
fn floor_with(vaults: &str, seed: u64) -> Game {
    let others = CONTENT
        .vaults
        .iter()
        .filter(|it| it.1.found.weight_at(1) > 0 && !vaults.contains(it.0.as_str()));
    let removed: String = others.map(|it| format!("\"{}\": Remove,", it.0)).collect();
    let content = modded(&[
        ("data/vaults.ron", &format!("{{{removed}{vaults}}}")),
        // A random monster could push the bot off a walkway.
        ("data/campaign.ron", "(legend: {'m': [], 'M': []})"),
        (
            "data/regions.ron",
            r#"{"border_cellars": (monsters: "0", items: "0", gold: "0")}"#,
        ),
    ]);
    let mut game = Game::with(content.unwrap_or_else(|it| panic!("{it}")))
        .scene(r#"map: ["@"], mode: Sandbox, player: (level: 27, channels: false, strength: 30, skills: {"blades": 27, "dodging": 27}, equipment: ["power_wrought_sword", "torch"])"#);
    game.again(seed, &session::Storage::Nothing)
        .act(Action::Wish(Wish::Floor(1)));
    game
}

const CERTAIN: &str = "once: true, found: (from: 1, to: 1, weight: 100)";

fn count(game: &mut Game, terrain: &str) -> usize {
    game.world()
        .resource::<Map>()
        .layout()
        .tiles
        .iter()
        .filter(|it| it.1.as_str() == terrain)
        .count()
}

#[test]
fn a_lever_works_only_the_gates_of_its_own_vault() {
    let cell = |id: &str| {
        format!(r######""{id}": ({CERTAIN}, map: ["#####", "#/###", "+.%i#", "#####"]),"######)
    };
    let mut game = floor_with(&(cell("one") + &cell("two")), 0);
    let map = game.world().resource::<Map>();
    let lever = map
        .layout()
        .tiles
        .find(|it| it.as_str() == "lever")
        .unwrap();
    let way = [Direction::North, Direction::South]
        .into_iter()
        .find(|&it| map.is_ground(lever - it))
        .unwrap();
    game.put_player_on(lever - way).act(Action::Move(way));
    assert_eq!(
        [count(&mut game, "gate"), count(&mut game, "open_gate")],
        [1, 1]
    );
}

const SHUNNED: &str = "hall_of_the_thirteen";

#[test]
fn the_thirteen_stay_behind_their_door_for_one_who_explores_and_leaves() {
    let (mut game, mut bot) = (
        floor_with(&format!("\"{SHUNNED}\": ({CERTAIN})"), 1),
        Bot::default(),
    );
    assert!((0..3_000).any(
        |_| game.autoplay(&mut bot, 1).world().resource::<Run>().floor != FloorId::Dungeon(1)
    ));
    assert!(
        game.log().contains("Thirteen channelers wait")
            && !game.log().contains("sister of the Thirteen")
    );
}

#[test]
fn the_bot_with_no_magic_and_no_burglary_empties_each_vault_of_mechanisms_and_leaves_the_floor() {
    let has_mechanism = |id: Id<VaultDef>| {
        let mut glyphs = CONTENT[id]
            .cells(&CONTENT.campaign.legend)
            .flat_map(|it| it.1);
        glyphs.any(|it| matches!(*it, Glyph::Terrain(tile) if CONTENT[tile].is_mechanism()))
    };
    let vaults = Vec::from_iter(CONTENT.vaults.ids().filter(|&it| {
        has_mechanism(it)
            && it.as_str() != SHUNNED
            && !CONTENT[it].holds(&CONTENT.campaign.legend, &Glyph::StairsDown)
    }));
    assert!(vaults.len() >= 12);
    for vault in vaults {
        let (mut game, mut bot) = (
            floor_with(&format!("\"{vault}\": ({CERTAIN})"), 1),
            Bot::default(),
        );
        let mut left = usize::MAX;
        for _ in 0..3_000 {
            if game.world().resource::<Run>().floor != FloorId::Dungeon(1) {
                break;
            }
            let mut items = game
                .world()
                .query_filtered::<&Item, bevy::prelude::Without<Discarded>>();
            left = items.iter(game.world()).count();
            game.autoplay(&mut bot, 1);
        }
        assert_eq!(
            (game.number("depth"), left),
            (2, 0),
            "{vault}: {}",
            game.log()
        );
    }
}
