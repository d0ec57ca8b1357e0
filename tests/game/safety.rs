//! Whatever acts for the player keeps them and their companions safe, and asks where there is a choice.

use sourcebound::{
    internals::{activity::Activity, *},
    prelude::{Direction, *},
};

use crate::{support::*, trial::*};

const FIRE_MAGE: &str = r#"level: 20, intelligence: 60, spells: ["conjure_flame"], skills: {"spellcasting": 20, "conjurations": 20, "fire": 20}"#;

/// Puts a cloud that lasts on each of some cells, with no time passing.
fn fill(game: &mut Game, kind: &str, cells: &[(i32, i32)]) {
    for (&(x, y), uid) in cells.iter().zip(9_000..) {
        let kind = CONTENT.clouds.find(kind).unwrap();
        let at: Position = serde_json::from_value(serde_json::json!([x, y])).unwrap();
        // One that is nearly gone does not drift.
        game.world().spawn((
            Uid(uid),
            at,
            Cloud {
                kind,
                rounds: 2,
                power: 0,
                spares_monsters: false,
            },
        ));
    }
    settle(game.world());
}

/// The next action, or the name of the line that says why there is none.
fn next(game: &mut Game, activity: Option<Activity>) -> Result<Action, String> {
    let next = game.ask(|it| activity.unwrap_or(Activity::rest(it)).next(it));
    next.map_err(|line| line.map(|it| it.0.to_owned()).unwrap_or_default())
}

fn travel(x: i32, y: i32) -> Option<Activity> {
    Some(Activity::Travel(Cell::new(x, y)))
}

#[test]
fn rest_is_refused_on_ground_or_in_a_cloud_that_hurts_and_not_in_smoke() {
    for ground in ["^", "\\\"", ";"] {
        let mut game = scene(&format!(
            r#"map: ["@{ground}."], player: (level: 20, hp_percent: 90), actions: [Move(East), Rest]"#
        ));
        assert!(
            game.number("turn") == 1 && game.log().contains("It would hurt to stay here."),
            "{ground}"
        );
    }
    for (cloud, expected) in [
        ("flame", Err("UnsafeToStay".into())),
        ("stench", Err("UnsafeToStay".into())),
        ("smoke", Ok(Action::Wait)),
    ] {
        let mut game = scene(r#"map: ["@.."], player: (hp_percent: 50)"#);
        fill(&mut game, cloud, &[(0, 0)]);
        assert_eq!(next(&mut game, None), expected);
    }
}

#[test]
fn walks_go_round_a_harmful_cloud_or_stop_short_of_it_and_a_step_into_it_asks() {
    let east = Action::Move(Direction::East);
    let mut game = scene(r#"map: ["@...>"]"#);
    fill(&mut game, "flame", &[(1, 0)]);
    for walk in [travel(4, 0), Some(Activity::FindStairs(Stairs::Down))] {
        assert_eq!(next(&mut game, walk), Err("UnsafeToEnter".into()));
    }
    assert!(
        game.ask(|it| warning(it, east))
            .unwrap()
            .starts_with("Step into a sheet of flame?")
    );

    let mut game = scene(r#"map: ["@....", "....."]"#);
    fill(&mut game, "flame", &[(1, 0)]);
    assert_eq!(
        next(&mut game, travel(4, 0)),
        Ok(Action::Move(Direction::SouthEast))
    );

    let mut game = scene(r#"map: ["@...."]"#);
    fill(&mut game, "smoke", &[(1, 0)]);
    assert_eq!(
        (
            next(&mut game, travel(4, 0)),
            game.ask(|it| warning(it, east))
        ),
        (Ok(east), None)
    );
}

#[test]
fn from_within_one_danger_a_walk_takes_only_the_shortest_way_out_and_enters_no_other() {
    let mut game = scene(r#"map: ["..@...."]"#);
    fill(&mut game, "flame", &[(1, 0), (2, 0), (3, 0), (4, 0)]);
    assert_eq!(next(&mut game, travel(6, 0)), Err("UnsafeToEnter".into()));
    assert_eq!(
        next(&mut game, travel(0, 0)),
        Ok(Action::Move(Direction::West))
    );

    let mut game = scene(r#"map: ["@\"..."], player: (level: 20), actions: [Move(East)]"#);
    fill(&mut game, "flame", &[(2, 0)]);
    assert_eq!(next(&mut game, travel(4, 0)), Err("UnsafeToEnter".into()));
    assert!(
        game.ask(|it| warning(it, Action::Move(Direction::East)))
            .is_some()
    );
}

#[test]
fn rest_is_refused_while_a_companion_burns_or_fights_or_a_foe_may_come_round_in_the_dark() {
    let staged = |map: &str, creatures: &str| {
        scene(&format!(
            r#"map: {:?}, player: (hp_percent: 50), creatures: {{{creatures}}}"#,
            Vec::from_iter(map.split(' '))
        ))
    };
    let (warder, trolloc) = (
        r#"'c': (kind: "masterless_warder", status: [Companion]),"#,
        r#"'a': (kind: "trolloc", status: [Hunting])"#,
    );
    let mut game = staged("c@.", warder);
    fill(&mut game, "flame", &[(0, 0)]);
    assert_eq!(next(&mut game, None), Err("CompanionUnsafe".into()));
    for mut game in [
        staged("@.^ca", &format!("{warder}{trolloc}")),
        staged(",,,,,,, @..^..a ,,,,,,,", trolloc),
    ] {
        assert_eq!(next(&mut game, None), Err("DangerInView".into()));
    }
}

#[test]
fn travel_goes_round_a_barred_door_or_stops_before_it() {
    let barred = |way_round, goal| {
        let mut game = scene(&format!(
            r#"map: ["@../...", "...#...", "...{way_round}..."], player: (items: ["iron_spike"]),
            actions: [GoTo((6, 0)), GoTo((2, 0)), Close(East), Bar(East), GoTo((0, 0)), GoTo((6, 0))]"#
        ));
        assert_eq!(
            game.times(|it| matches!(it, EventKind::BatteredDoor(_) | EventKind::BrokeDoor(_))),
            0
        );
        assert_eq!(game.cell('@').x, goal);
        game.log()
    };
    barred('.', 6);
    assert!(barred('#', 2).contains("Walk into it to bash it"));
}

#[test]
fn no_walk_goes_on_while_confused() {
    let mut game = scene(r#"map: ["@...>,,,,"], player: (status: [Confused])"#);
    for walk in [
        travel(3, 0),
        Some(Activity::Explore(Pickup::default())),
        Some(Activity::FindStairs(Stairs::Down)),
    ] {
        assert_eq!(next(&mut game, walk), Err("TooConfusedToWalk".into()));
    }
}

#[test]
fn nothing_swaps_a_companion_into_lava_unasked() {
    let mut game = scene(
        r#"map: ["@^c.."], player: (level: 12), creatures: {'c': (kind: "hedge_wife", status: [Companion])},
        actions: [Move(East), GoTo((4, 0))]"#,
    );
    assert_eq!((game.health_lost('c'), game.number("turn")), (0, 1));
    assert!(game.log().contains("To change places"));
    let question = game
        .ask(|it| warning(it, Action::Move(Direction::East)))
        .unwrap();
    assert!(
        question.starts_with("Put the hedge") && question.contains("into the lava?"),
        "{question}"
    );
}

#[test]
fn a_companion_steps_out_of_a_flame_even_when_told_to_hold_and_does_not_walk_back_in() {
    for order in ["", "Bid(Hold),"] {
        let mut game = scene(&format!(
            r#"map: [".......", "@...c..", "......."], player: ({FIRE_MAGE}),
            creatures: {{'c': (kind: "masterless_warder", status: [Companion])}}, actions: [{order} CastAt("conjure_flame", (4, 1)), Wait(12)]"#
        ));
        let most = game.count(20, |game| {
            let warder = game.entity('c');
            let burns = game
                .events
                .iter()
                .filter(|it| it.subject == warder && matches!(it.kind, EventKind::Hurt(_)));
            // The cloud can drift onto him again.
            burns.count() <= 2
        });
        assert_eq!(most, 20);
    }
}

#[test]
fn a_companions_wound_is_told_and_stops_a_rest() {
    let mut game = scene(
        r#"map: ["@.c"], player: (hp_percent: 10),
        creatures: {'c': (kind: "masterless_warder", hp_percent: 30, status: [Companion, Status("poisoned")])}, actions: [Rest]"#,
    );
    assert!(
        game.number("turn") == 1 && game.log().contains("Being poisoned costs the"),
        "{}",
        game.log()
    );
}

#[test]
fn the_log_tells_what_the_ground_costs_a_companion() {
    let mut game = scene(
        r#"map: ["@^c"], player: (level: 12), creatures: {'c': (kind: "masterless_warder", status: [Companion, Status("snared")])},
        actions: [Move(East), Move(East)]"#,
    );
    let lost = game.health_lost('c');
    assert!(
        lost > 0 && game.log().contains("The lava costs the masterless"),
        "{}",
        game.log()
    );
}

#[test]
fn rest_embraces_again_only_for_one_whom_that_cannot_harm() {
    let embraces = |player: &str| {
        scene(&format!(r#"map: ["@"], player: (level: 5, mana: 5, stamina_percent: 60, {player}), actions: [Rest]"#)).reported("embrace.held")
    };
    assert_eq!(
        ["", "standing: Untrained", "sex: Male, taint: 17"].map(embraces),
        [1, 0, 0]
    );
}

#[test]
fn a_foe_that_cannot_get_at_you_stops_neither_rest_nor_travel() {
    let beside = |barrier: &str, kind: &str, studied: &str| {
        let mut game = scene(&format!(
            r#"map: ["@......", "{barrier}", "..a...."], player: (hp_percent: 50, studied: [{studied}]),
            creatures: {{'a': (kind: "{kind}", status: [Hunting])}}"#
        ));
        next(&mut game, None).is_ok()
    };
    let water = "\\\"".repeat(7);
    assert!(
        beside("==+====", "wolf", "")
            && beside(&water, "wolf", "")
            && beside(".......", "training_dummy", "")
    );
    assert!(!beside("======.", "wolf", ""), "it can come round");
    assert!(!beside(&water, "cave_bat", ""), "it flies");
    assert!(
        !beside("==+====", "trolloc", r#""trolloc""#),
        "it is known to open doors"
    );
    let archer = |studied| {
        let game = trial("@.^^.a")
            .casting("Missile(range: 7)", r#"Damage(dice: "1")"#)
            .player(studied);
        game.play().ask(|it| threats(it).len())
    };
    assert_eq!(["", r#"studied: ["subject"]"#].map(archer), [0, 1]);
}

#[test]
fn exploring_passes_a_caged_foe_and_a_dummy_and_opens_no_cage() {
    let mut game = scene(
        r#"map: [".......................,,,,,", "@...................d..,,,,,", "==+==#######################", "..a..#######################", ",,,,,#######################", ",,,,,#######################", ",,,,,#######################"],
        player: (equipment: ["torch"]), creatures: {'a': (kind: "wolf", status: [Hunting]), 'd': (kind: "training_dummy")},
        actions: [Explore, Explore, Explore, Explore]"#,
    );
    assert!(
        !game.saw(EventKind::OpenedDoor)
            && game.ask(|it| it.floor.terrain(Cell::new(27, 0)).is_some())
    );

    let mut game = scene(
        r#"map: ["@..d.,,,,,,,,,", ",,,,,#########"], creatures: {'d': (kind: "training_dummy")}, actions: [Explore]"#,
    );
    assert_eq!(game.cell('@').x, 12);
}

#[test]
fn the_way_to_the_stairs_says_when_a_creature_is_all_that_is_in_it() {
    let mut game =
        scene(r#"map: ["@..a.>"], creatures: {'a': (kind: "cellar_rat", status: [Asleep])}"#);
    assert_eq!(
        next(&mut game, Some(Activity::FindStairs(Stairs::Down))),
        Err("WayIsTaken".into())
    );
    assert_eq!(
        next(&mut game, Some(Activity::FindStairs(Stairs::Up))),
        Err("NoStairsKnown".into())
    );
}

#[test]
fn every_unwelcome_spell_asks_before_it_catches_a_companion_and_no_welcome_one_does() {
    let asks = |id: &str| {
        let mut game = scene(&format!(
            r#"map: ["@c.a"], player: (level: 27, mana: 30, spells: ["{id}"]),
            creatures: {{'c': (kind: "masterless_warder", status: [Companion]), 'a': (kind: "wolf")}}"#
        ));
        let question = game.ask(|it| warning(it, Action::Cast(spell(id), Some(Cell::new(1, 0)))));
        question.is_some_and(|it| it.contains("will be caught"))
    };
    for id in [
        "banish",
        "bewilder",
        "slow",
        "dread",
        "sunburst",
        "intoxicate",
        "slumber",
        "gale",
        "mephitic_cloud",
        "fireball",
    ] {
        assert!(asks(id), "{id}");
    }
    for id in [
        "heal",
        "haste",
        "blink",
        "teleport_self",
        "stoneskin",
        "globe_of_light",
        "tame_beasts",
    ] {
        assert!(!asks(id), "{id}");
    }
}

#[test]
fn the_tome_says_that_it_may_catch_you_only_when_its_target_is_near() {
    let question = |map: &str| {
        let mut game = scene(&format!(
            r#"map: ["{map}"], player: (items: ["tome_of_destruction"]), creatures: {{'a': (kind: "wolf")}}"#
        ));
        let aim = game.cell('a');
        game.ask(|it| warning(it, Action::Read(PackIndex(0), Some(aim))))
            .unwrap()
    };
    assert!(question("@a").contains("You may be caught") && !question("@....a").contains("caught"));
}

#[test]
fn the_bot_lets_confusion_pass_before_it_walks_on() {
    let mut game = scene(r#"map: ["@...>"], player: (status: [Confused])"#);
    assert_eq!(game.bots_choice(), Action::Wait);
}
