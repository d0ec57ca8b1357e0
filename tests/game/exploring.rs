//! Auto-explore, rest and auto-fight.

use sourcebound::prelude::*;

use crate::{support::*, trial::*};

const WARREN: &str = r#"map: [
    "|||||||||||",
    "|@,,|,,,,!|",
    "|,,,+,|||,|",
    "|||||,|,,,|",
    "|>,,,,|,,a|",
    "|||||||||||",
], items: {'!': "sword"}, player: (equipment: ["torch"])"#;

#[test]
fn exploring_opens_doors_gathers_items_and_ends_with_the_floor_known() {
    let mut game = scene(&format!(
        "{}, actions: [Explore]",
        WARREN.replace("a|", ",|")
    ));
    assert!(game.log().contains("You pick up a sword."));
    assert!(game.ask(|it| {
        it.floor
            .map
            .area()
            .cells()
            .all(|cell| it.floor.terrain(cell).is_some())
    }));
}

#[test]
fn exploring_stops_at_a_new_monster_and_refuses_while_it_is_a_threat() {
    let mut game = scene(&format!(
        r#"{WARREN}, creatures: {{'a': (kind: "skeleton")}}, actions: [Explore]"#
    ));
    assert_ne!(game.get("creatures.a.perceived"), "unseen");
    let mut game = scene(
        r#"map: ["@....a..,,,"], creatures: {'a': (kind: "wolf")}, actions: [Explore, Rest]"#,
    );
    assert_eq!(game.number("turn"), 0);
}

#[test]
fn exploring_passes_by_what_was_dropped() {
    let mut game =
        scene(r#"map: ["@."], player: (items: ["sword"]), actions: [Drop("sword"), Explore]"#);
    assert_eq!(game.number("turn"), 1);
}

#[test]
fn resting_releases_the_source_restores_everything_and_embraces_again() {
    let mut game = scene(
        r#"map: ["@"], player: (mana: 1, hp_percent: 20, stamina_percent: 15), actions: [Rest]"#,
    );
    assert_eq!(
        (
            game.reported("source.released"),
            game.reported("embrace.held")
        ),
        (1, 1)
    );
    assert_eq!(
        [
            game.number("player.stamina_percent"),
            game.number("player.hp"),
            game.number("player.mana")
        ],
        [100, 24, 5]
    );
}

#[test]
fn resting_does_not_embrace_again_unless_that_is_certain() {
    let mut game = scene(
        r#"map: ["@"], player: (mana: 1, blocked: true, stamina_percent: 50), actions: [Rest]"#,
    );
    assert_eq!(
        game.reported("embrace.held") + game.reported("embrace.blocked"),
        0
    );
}

#[test]
fn resting_stops_before_a_hunter_arrives() {
    let mut game = scene(
        r#"map: ["@..............a"], player: (hp_percent: 20), creatures: {'a': (kind: "wolf", status: [Hunting])}, actions: [Rest]"#,
    );
    assert!(game.number("turn") > 0 && game.of::<Position>('a').cell().x >= 6);
}

#[test]
fn auto_fight_closes_in_and_strikes_but_refuses_at_low_health() {
    let fight = |health| {
        scene(&format!(
            r#"map: ["@.a"], player: (hp_percent: {health}), creatures: {{'a': (kind: "training_dummy")}}, actions: [Fight, Fight]"#
        ))
    };
    assert!(fight(100).saw(EventKind::Swung(Cell::new(2, 0))));
    assert_eq!(fight(20).number("turn"), 0);
}

#[test]
fn auto_fight_crosses_dark_ground_to_a_foe_in_the_light() {
    let game = scene(&format!(
        r#"map: ["@,,,,,.a"], creatures: {{'a': (kind: "training_dummy")}}, actions: [{}]"#,
        "Fight, ".repeat(7)
    ));
    assert!(game.saw(EventKind::Swung(Cell::new(7, 0))));
}

#[test]
fn exploring_does_not_pace_for_ever_between_a_guarded_item_and_the_rest_of_the_floor() {
    let mut game = scene(&format!(
        r#"map: ["m!,,,,,,,,@{}"], items: {{'!': "dagger"}}, creatures: {{'m': (kind: "grey_mould")}},
        player: (equipment: ["torch"]), actions: [{}]"#,
        ",".repeat(30),
        "Explore, ".repeat(6),
    ));
    assert!(game.number("turn") < 100);
    assert!(game.ask(|it| it.floor.terrain(Cell::new(40, 0)).is_some()));
}

#[test]
fn exploring_does_not_walk_up_to_something_rooted_or_into_its_cloud() {
    for attribute in [BITE, r#"cloud: (kind: "venom", radius: 1)"#] {
        let trial = trial("@,,,,,,,,,,,,,,,, #######a#########")
            .traits("Rooted")
            .monster(attribute)
            .monster("senses: (sleep: 0)");
        let mut game = trial
            .player(r#"equipment: ["torch"]"#)
            .script(&"Explore, ".repeat(20))
            .play();
        assert!(game.wounds().is_empty() && game.cell('@').x > 2);
    }
}
