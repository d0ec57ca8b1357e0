//! What company costs, and the Warder's bond.

use sourcebound::{internals::*, prelude::*};

use crate::{screen::Screen, support::*};

fn bonded(map: &str, companion: &str, more: &str) -> Game {
    scene(&format!(
        r#"map: ["{map}"], player: (level: 10), creatures: {{'a': ({companion}), {more}}}, actions: [BondWarder('a')]"#
    ))
}

const STILL: &str = r#"kind: "masterless_warder", status: [Companion, Status("paralysed")]"#;

#[test]
fn each_companion_takes_a_share_of_experience_and_some_quiet() {
    let with = |company: usize| {
        let friends: String = ['b', 'c'][..company]
            .iter()
            .map(|it| format!("'{it}': ({STILL}),"))
            .collect();
        let mut game = scene(&format!(
            r#"map: ["{}@a"], player: (level: 27, strength: 999), creatures: {{{friends} 'a': (kind: "trolloc", status: [Asleep])}}"#,
            &"bc"[..company]
        ));
        let before = game.of::<Experience>('@').total();
        game.act(Action::Attack(Direction::East));
        (
            game.of::<Experience>('@').total() - before,
            game.of::<Stats>('@')[Stat::Stealth],
        )
    };
    let (alone, _) = with(0);
    assert_eq!(
        [with(1), with(2)],
        [(alone * 100 / 125, -2), (alone * 100 / 150, -4)]
    );
}

#[test]
fn the_bond_needs_a_channeler_and_only_one_is_held_at_a_time() {
    let bonds = |channels, kind| {
        scene(&format!(r#"map: ["b@a"], player: (channels: {channels}), creatures: {{'a': (kind: "{kind}", status: [Companion]), 'b': (kind: "{kind}", status: [Companion])}}, actions: [BondWarder('a'), BondWarder('b')]"#)).reported("warder.bonded")
    };
    assert_eq!(
        [
            bonds(true, "masterless_warder"),
            bonds(false, "hedge_wife"),
            bonds(false, "masterless_warder")
        ],
        [1, 1, 0]
    );
}

#[test]
fn you_know_what_is_within_three_steps_of_your_warder() {
    let sleeper = r#"'b': (kind: "trolloc", status: [Asleep])"#;
    let known = |map| {
        bonded(map, STILL, sleeper)
            .ask(|it| it.creatures.contacts().iter().any(|it| it.foe.is_some()))
    };
    assert_eq!([known("@#a..b"), known("@#a...b")], [true, false]);
}

#[test]
fn a_warder_lends_strength_and_their_death_takes_half_your_health() {
    let mut game = bonded(
        "@#a",
        r#"kind: "masterless_warder", hp_percent: 10, status: [Companion, Status("paralysed"), Status("burning")]"#,
        "",
    );
    assert_eq!(game.of::<Stats>('@')[Stat::Strength], 12);
    assert!((0..50).any(|_| game.act(Action::Wait).reported("warder.lost") > 0));
    assert_eq!(game.health_lost('@'), 78 / 2);
    assert!(game.has_status("player", "grieving"));
    assert_eq!(game.of::<Stats>('@')[Stat::Strength], 10);
}

#[test]
fn the_orders_page_offers_the_bond_and_the_sidebar_shows_it() {
    Screen::scene(&format!(r#"map: ["@a"], creatures: {{'a': ({STILL})}}"#))
        .assert_shows("1 companion")
        .type_in("T")
        .assert_shows("as your Warder")
        .type_in("1")
        .assert_shows("1 companion (Warder)");
}

/// The percent of their usual health that the character has after these floors.
fn go_down(game: &mut Game, floors: std::ops::RangeInclusive<i32>) -> i32 {
    for depth in floors {
        game.act(Action::Wish(Wish::Floor(depth)));
    }
    game.of::<Stats>('@')[Stat::HealthPercent]
}

#[test]
fn each_new_floor_reached_alone_adds_self_reliance_up_to_its_limit() {
    let mut game = scene(r#"map: ["@"], player: (level: 10), mode: Sandbox"#);
    let usual = game.of::<Stats>('@')[Stat::HealthPercent];
    let with = |points: i32| usual + 3 * points;
    assert_eq!(go_down(&mut game, 2..=3), with(2));
    assert!(game.log().contains("your self-reliance rises to 2."));
    assert_eq!(go_down(&mut game, 2..=3), with(2), "neither floor is new");
    assert_eq!(go_down(&mut game, 4..=9), with(5));
}

#[test]
fn a_new_floor_reached_with_a_companion_takes_a_point_of_self_reliance_away() {
    let mut game = scene(
        r#"map: [">@a"], depth: 0, mode: Sandbox, player: (level: 10, gold: 999), creatures: {'a': (kind: "hedge_wife")}"#,
    );
    let (two, three) = (go_down(&mut game, 1..=2), go_down(&mut game, 3..=3));
    assert_ne!(two, three);
    game.act(Action::Wish(Wish::Floor(0)))
        .put_player_on(Cell::new(1, 0));
    game.act(Action::Ask(Direction::East, Request::Hire));
    assert_eq!(go_down(&mut game, 4..=4), two);
}
