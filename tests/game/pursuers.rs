//! A region's pursuer: what stirs it, and how it hunts.

use sourcebound::{
    internals::{activity::Activity, *},
    prelude::*,
};

use crate::{screen::Screen, support::*};

/// The first region, with a pursuer that has these fields as well.
fn pursued(fields: &str) -> Content {
    let pursuer = format!(
        r#"{{"border_cellars": (pursuer: (name: "the draught", cloud: "draught", radius: 1, pace: 100,
            rises: "It rises.", leaves: "It falls.", {fields}))}}"#
    );
    let cloud = r##"{"draught": (name: "a draught", look: ("effects/cloud", "#ffffff"), effects: [Damage(dice: "1", element: Force)])}"##;
    modded(&[("data/regions.ron", &pursuer), ("data/clouds.ron", cloud)]).unwrap()
}

const HALL: &str = r#"map: ["@...................."]"#;

fn pursuit(game: &mut Game) -> Pursuit {
    game.of('@')
}

#[test]
fn light_holding_and_mana_stir_it_and_quiet_calms_it() {
    let content = pursued(
        "rouses_at: 1000, light: 7, holding: 5, per_mana: 100, calms: 2, stays: 9, hunts: Player",
    );
    let after = |player: &str, actions: &str| {
        let scene = format!(
            r#"map: ["@..a"], creatures: {{'a': (kind: "training_dummy")}}, player: ({player}), actions: [{actions}]"#
        );
        pursuit(&mut Game::with(content.clone()).scene(&scene))
    };
    assert_eq!(after("", "Wait(4)"), Pursuit::Stirring(0));
    assert_eq!(
        after(r#"equipment: ["torch"]"#, "Wait(4)"),
        Pursuit::Stirring(4 * 7)
    );
    assert_eq!(
        after(r#"equipment: ["torch"]"#, "Wait(4), ToggleLight, Wait(2)"),
        Pursuit::Stirring(4 * 7 - 3 * 2)
    );
    assert_eq!(after("", "Embrace, Wait(2)"), Pursuit::Stirring(3 * 5));
    // Magic Dart costs one point of mana.
    assert_eq!(
        after(
            r#"spells: ["magic_dart"]"#,
            r#"Embrace, Cast("magic_dart", 'a')"#
        ),
        Pursuit::Stirring(2 * 5 + 100)
    );
}

#[test]
fn it_rises_far_off_hurts_whoever_stays_and_goes_sooner_in_the_dark() {
    let content = pursued("rouses_at: 5, light: 1, stays: 20, hunts: Player");
    let scene = format!(r#"{HALL}, player: (level: 10, equipment: ["torch"]), actions: [Wait(5)]"#);
    let mut game = Game::with(content.clone()).scene(&scene);
    assert_eq!(
        pursuit(&mut game),
        Pursuit::Hunting {
            at: Cell::new(14, 0),
            turns_left: 20
        }
    );
    let health = game.number("player.hp");
    assert_eq!(game.repeat(13, Action::Wait).number("player.hp"), health);
    assert!(game.ask(|it| Activity::rest(it).next(it)).is_err());
    assert!(game.repeat(7, Action::Wait).number("player.hp") < health);
    assert_eq!(game.act(Action::Wait).reported("pursuer.left"), 1);
    assert!(game.log().contains("It rises.") && game.log().contains("It falls."));

    let mut game = Game::with(content).scene(&scene);
    game.act(Action::ToggleLight).repeat(10, Action::Wait);
    assert_eq!(
        (game.reported("pursuer.left"), game.number("player.hp")),
        (1, health)
    );
}

#[test]
fn one_that_hunts_the_nearest_kills_a_monster_that_stands_between() {
    let content = pursued("rouses_at: 1, each_turn: 1, stays: 30, hunts: Nearest");
    let mut game = Game::with(content).scene(
        r#"map: ["@........a....."], creatures: {'a': (kind: "grey_mould", hp_percent: 20)}, actions: [Wait(10)]"#,
    );
    assert!(game.get("creatures.a.kind").is_null());
    assert_eq!(game.number("player.hp"), game.number("player.max_hp"));
}

#[test]
fn a_hunt_is_saved_and_the_stairs_end_it() {
    let content = pursued("rouses_at: 3, each_turn: 1, stays: 30, hunts: Player");
    let mut game = Game::with(content)
        .scene(r#"map: ["@>................."], actions: [Move(East), Wait(3)]"#);
    let hunt = pursuit(&mut game);
    assert!(matches!(hunt, Pursuit::Hunting { .. }));
    let saved = Snapshot::capture(game.world());
    resume_run(game.world(), &saved);
    assert_eq!(pursuit(&mut game), hunt);
    assert!(matches!(
        pursuit(game.act(Action::Descend)),
        Pursuit::Stirring(0 | 1)
    ));
}

#[test]
fn the_bot_keeps_ahead_of_the_wind_where_standing_still_does_not() {
    let ring = r#"map: ["@.............", ".::::::::::::.", ".::::::::::::.", ".::::::::::::.", ".::::::::::::.", ".............."],
        depth: 5, route: ["the_ways"], player: (level: 9, equipment: ["torch"])"#;
    let wounds = |is_bot: bool| {
        scene(ring).count(10, |game| {
            let player = game.entity('@');
            game.world().entity_mut(player).insert(Pursuit::Hunting {
                at: Cell::new(6, 0),
                turns_left: 12,
            });
            match is_bot {
                true => game.autoplay(&mut Bot::default(), 12),
                false => game.repeat(12, Action::Wait),
            };
            game.number("player.hp") < game.number("player.max_hp")
        })
    };
    assert!(
        wounds(true) <= 2 && wounds(false) >= 8,
        "{} {}",
        wounds(true),
        wounds(false)
    );
}

#[test]
fn the_sidebar_says_how_stirred_it_is() {
    Screen::scene(r#"map: ["@.."], depth: 5, route: ["the_ways"]"#).assert_shows("0% stirred");
}

#[test]
fn what_is_stirred_stays_so_within_its_region_and_is_left_behind_in_the_next() {
    let is_still_stirred_below = |depth: i64| {
        let mut game = scene(&format!(
            r#"map: ["@>"], depth: {depth}, route: ["the_ways", "dead_city"], player: (level: 20, equipment: ["torch"]), actions: [Wait(20), Move(East)]"#
        ));
        let Pursuit::Stirring(before @ 10..) = pursuit(&mut game) else {
            panic!("it has not been stirred")
        };
        assert_eq!(game.act(Action::Descend).number("depth"), depth + 1);
        matches!(pursuit(&mut game), Pursuit::Stirring(now) if now >= before)
    };
    assert_eq!([7, 8].map(is_still_stirred_below), [true, false]);
}
