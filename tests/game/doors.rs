//! Opening, bashing, locking and barring.

use sourcebound::prelude::*;

use crate::{support::*, trial::*};

/// How often in a thousand the subject is through a door in its first try.
fn first_tries(door: char, traits: &str) -> u64 {
    let mut game = trial(&format!("@.{door}a"))
        .traits(traits)
        .hunting()
        .waiting(1)
        .play();
    game.count(1_000, |game| {
        ["open_door", "broken_door"].contains(&game.terrain(2, 0))
    })
}

#[test]
fn a_closed_door_stops_a_beast_yields_to_hands_and_may_be_bashed() {
    assert_eq!(
        [first_tries('+', ""), first_tries('+', "OpensDoors")],
        [0, 1_000]
    );
    // 6 + 3 for each of its five levels.
    assert_rate(first_tries('+', "BashesDoors"), 1_000, 0.21);
}

#[test]
fn a_lock_delays_those_who_pick_and_those_who_bash() {
    assert_rate(first_tries('!', "OpensDoors"), 1_000, 0.20);
    assert_rate(first_tries('!', "BashesDoors"), 1_000, 0.10);
}

#[test]
fn a_barred_door_can_only_be_bashed() {
    assert_eq!(first_tries('$', "OpensDoors"), 0);
    assert_rate(first_tries('$', "BashesDoors"), 1_000, 0.07);
}

#[test]
fn a_bashed_door_cannot_be_closed_again_and_the_bashing_is_heard() {
    let mut game = trial("@+a")
        .monster("level: 40")
        .traits("BashesDoors, Rooted")
        .play();
    game.act(Action::Open(Direction::East))
        .act(Action::Close(Direction::East));
    assert_eq!(game.terrain(1, 0), "closed_door");
    let mut game = trial("@+a")
        .monster("level: 40")
        .traits("BashesDoors")
        .hunting()
        .waiting(1)
        .play();
    assert!(game.log().contains("breaks the door down"));
    assert!(
        game.act(Action::Close(Direction::East))
            .saw(EventKind::Refused(Refusal::NoDoor))
    );
}

#[test]
fn everyone_can_close_a_door_and_burglars_lock_it_ever_better() {
    let locked = |skill| {
        let player = format!(r#"skills: {{"burglary": {skill}}}"#);
        trial("@/")
            .player(&player)
            .script("Close(East), Lock(East)")
            .play()
            .terrain(1, 0)
    };
    assert_eq!(
        [0, 1, 6, 27].map(locked),
        [
            "closed_door",
            "locked_door",
            "well_locked_door",
            "master_locked_door"
        ]
    );
}

#[test]
fn a_friend_who_has_drifted_into_a_shut_door_does_not_bar_it() {
    let mut game = scene(
        r#"map: ["@+a"], creatures: {'a': (kind: "barrow_monarch", status: [Companion, Status("paralysed")])}"#,
    );
    let doorway = Cell::new(1, 0);
    game.put_on('a', doorway);
    game.repeat(2, Action::Move(Direction::East));
    assert_eq!(game.terrain(1, 0), "open_door");
    assert_eq!(game.of::<Position>('@').cell(), doorway);
}

#[test]
fn each_spike_bars_a_door_better_and_a_refusal_costs_none() {
    let mut game = trial("@+").player(r#"items: ["iron_spike"]"#).play();
    let barred = [(); 4].map(|()| game.act(Action::Bar(Direction::East)).terrain(1, 0));
    assert_eq!(
        barred,
        [
            "barred_door",
            "twice_barred_door",
            "thrice_barred_door",
            "thrice_barred_door"
        ]
    );
    assert_eq!(
        game.of::<sourcebound::internals::Pack>('@').iter().count(),
        1
    );
    assert!(
        trial("@+")
            .script("Bar(East)")
            .play()
            .saw(EventKind::Refused(Refusal::NoSpike))
    );
}

#[test]
fn the_player_picks_or_bashes_whichever_is_likelier() {
    let tries = |door, player| {
        trial(&format!("@{door}"))
            .player(player)
            .script("Move(East)")
            .play()
            .tally(1_000)
    };
    assert_rate(tries('!', "strength: 10").get("door.broken"), 1_000, 0.18);
    assert_rate(
        tries('!', r#"skills: {"burglary": 4}"#).get("door.picked"),
        1_000,
        0.5,
    );
    assert_rate(
        tries('$', r#"skills: {"burglary": 27}"#).get("door.broken"),
        1_000,
        0.12,
    );
}

#[test]
fn bashing_wakes_sleepers_that_picking_does_not() {
    let woken = |player| {
        let sleeper = trial("@!..a")
            .monster("senses: (sleep: 300)")
            .state("Asleep")
            .script("Move(East)");
        sleeper.player(player).play().tally(500).get("monster.woke")
    };
    assert!(woken("strength: 10") > 3 * woken(r#"skills: {"burglary": 4}"#));
}

#[test]
fn closing_a_door_on_something_unseen_takes_the_turn_that_finds_it() {
    let trial = trial("@/a").traits("Invisible").hunting();
    let mut game = trial.script("Wait(1), Close(East)").play();
    assert_eq!((game.number("turn"), game.terrain(1, 0)), (2, "open_door"));
    assert_ne!(game.perception(), Perception::Unseen);
}

#[test]
fn a_monster_that_opens_a_door_in_your_face_shoves_through_35_times_in_100() {
    let mut game = scene(
        r#"map: ["@/a"], player: (level: 20), creatures: {'a': (kind: "trolloc", status: [Hunting])}, actions: [Close(East)]"#,
    );
    assert_rate(game.count(400, |game| game.cell('a').x == 1), 400, 0.35);
}
