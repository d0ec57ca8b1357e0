//! Phases, marked attacks, weaknesses and rewards.

use std::fs;

use sourcebound::{internals::*, prelude::*};

use crate::{screen::Screen, support::*};

const BOSSES: [&str; 8] = [
    "guide",
    "counsellor",
    "shepherd",
    "harl",
    "ysmerai",
    "ossuline",
    "skarrowyn",
    "warden",
];

/// The fields of one of the example scenarios, up to its actions. The player's is the last.
fn fields_of(name: &str) -> String {
    let text =
        fs::read_to_string(repository().join(format!("tests/scenarios/{name}.ron"))).unwrap();
    let (_, fields) = text.split_once("\n(\n").unwrap();
    fields.split_once("actions:").unwrap().0.into()
}

fn staged(name: &str) -> Game {
    scene(&fields_of(name))
}

/// The channeler of one scenario, in the room of the other.
fn channeler_with_a_healer(boss: &str) -> Game {
    let (fighter, loser) = (
        fields_of(&format!("{boss}_is_answered")),
        fields_of(&format!("{boss}_beats_standing_still")),
    );
    let (room, channeler) = (
        fighter.split_once("player:").unwrap().0,
        loser.split_once("player:").unwrap().1,
    );
    scene(&format!("{room} player: {channeler}"))
}

fn bots_wins_in_ten(game: &mut Game) -> u64 {
    game.count(10, |game| {
        let mut bot = Bot::default();
        wins(game, |game| _ = game.autoplay(&mut bot, 1))
    })
}

/// Plays until the boss or the player is dead, and says whether it was the boss.
fn wins(game: &mut Game, mut take_turn: impl FnMut(&mut Game)) -> bool {
    for _ in 0..200 {
        if game.number("creatures.B.hp") == 0 || !game.get("outcome").is_null() {
            break;
        }
        take_turn(game);
    }
    game.number("creatures.B.hp") == 0
}

fn cast_the_same_spell(game: &mut Game) {
    let cast = game.ask(|it| {
        Some(Action::Cast(
            it.me.stats.spells[0],
            Some(by_urgency(it).first()?.cell),
        ))
    });
    let turn = game.number("turn");
    if game.act(cast.unwrap_or(Action::Wait)).number("turn") == turn {
        game.act(Action::Wait);
    }
}

/// Strikes a neighbour, the boss for choice, and otherwise waits.
fn swing(game: &mut Game) {
    let action = game.ask(|it| {
        let beside = by_urgency(it)
            .into_iter()
            .find(|foe| foe.cell.steps_to(it.here()) == 1);
        beside
            .and_then(|foe| {
                Direction::ALL
                    .into_iter()
                    .find(|&way| it.here() + way == foe.cell)
            })
            .map_or(Action::Wait, Action::Attack)
    });
    game.act(action);
}

#[test]
fn standing_still_beside_a_healer_loses_to_every_boss_and_answering_mostly_wins() {
    // Standing still may win a fifth of these. Ten are too few to tell that from a seventh.
    const FIGHTS: u64 = 30;
    let results = BOSSES.map(|boss| {
        let mut game = channeler_with_a_healer(boss);
        let casting = game.count(FIGHTS, |game| wins(game, cast_the_same_spell));
        let mut game = staged(&format!("{boss}_is_answered"));
        let swinging = game.count(FIGHTS, |game| wins(game, swing));
        let answering = bots_wins_in_ten(&mut game);
        (boss, casting, swinging, answering)
    });
    assert!(
        results
            .iter()
            .all(
                |&(_, casting, swinging, answering)| casting.max(swinging) <= FIGHTS / 5
                    && answering >= 5
            ),
        "{results:?}"
    );
}

#[test]
fn a_channeler_and_a_sneak_can_beat_every_boss_too() {
    let results = BOSSES.map(|boss| {
        let fighter = fields_of(&format!("{boss}_is_answered"));
        // The fighter, with Stealth and a cloak in place of armour, comes upon the boss asleep.
        let sneak = [
            "mail_shirt",
            "plate_harness",
            "scale_coat",
            "forge_plate",
            "dragonscale_hauberk",
        ]
        .iter()
        .fold(fighter.clone(), |it, armour| {
            it.replace(armour, "shifting_cloak")
        })
        .replace("border_guard", "burglar")
        .replace("armour", "stealth")
        .replace("Hunting", "Asleep");
        let wins =
            [channeler_with_a_healer(boss), scene(&sneak)].map(|mut it| bots_wins_in_ten(&mut it));
        (boss, wins)
    });
    assert!(
        results.iter().flat_map(|it| it.1).all(|wins| wins >= 3),
        "{results:?}"
    );
}

#[test]
fn one_step_always_gets_out_of_what_a_boss_has_wound_up() {
    for boss in BOSSES {
        let (mut game, mut marked) = (staged(&format!("{boss}_is_answered")), 0);
        game.count(12, |game| {
            wins(game, |game| {
                let began = game.events.len();
                swing(game);
                let Some(boss) = Scenario::creature(game.world(), 'B') else {
                    return;
                };
                let has_begun = game.events[began..].iter().any(|it| {
                    it.subject == boss
                        && matches!(it.kind, EventKind::WoundUp(_) | EventKind::Gathered(None))
                });
                let here = game.of::<Position>('@').cell();
                let world = game.app.world();
                if let Some(gathering) = world.get::<Gathering>(boss).filter(|_| has_begun) {
                    marked += 1;
                    assert!(
                        Direction::ALL
                            .into_iter()
                            .map(|way| here + way)
                            .any(|it| world.resource::<Map>().is_ground(it)
                                && !gathering.cells.contains(&it))
                    );
                }
            })
        });
        assert!(marked > 0, "{boss}");
    }
}

#[test]
fn nothing_is_wound_up_at_someone_who_could_not_step_clear() {
    let wind_ups = |map: &str, status: &str| {
        scene(&format!(r#"map: [{map}], player: (level: 27, status: [{status}]), creatures: {{'a': (kind: "harl_ketterby", status: [Hunting])}}, actions: [Wait(6)]"#)).tally(10).get("monster.wound_up")
    };
    assert!(wind_ups(r#"".@a", "...""#, "") > 0);
    assert_eq!(wind_ups(r#"".@a", "...""#, r#"Status("snared")"#), 0);
    assert_eq!(wind_ups(r#""@a""#, ""), 0);
}

/// A boss that hunts a player who has `thing` to the west.
fn wounded(boss: &str, percent: i32, thing: &str, more: &str) -> String {
    format!(
        r#"map: ["k@...B.", "......."], terrain: {{'k': "{thing}"}}, player: (name: "Oskar", level: 27), creatures: {{'B': (kind: "{boss}", hp_percent: {percent}, status: [Hunting])}}, {more}"#
    )
}

#[test]
fn phases_begin_below_their_thresholds_once_each_and_none_is_skipped() {
    for (percent, phase) in [(100, 1), (66, 1), (60, 2), (25, 3)] {
        let mut game = scene(&wounded(
            "skarrowyn_the_old",
            percent,
            "floor",
            "actions: [Attack(North), Attack(North)]",
        ));
        assert_eq!(game.of::<Phase>('B').number, phase);
        assert_eq!(
            (game.reported("boss.met"), game.reported("boss.phase")),
            (1, u64::from(phase) - 1)
        );
        assert_eq!(
            game.of::<Stats>('B')
                .powers
                .iter()
                .any(|it| it.as_str() == "tail_sweep"),
            phase > 1
        );
    }
}

#[test]
fn every_regions_boss_has_phases_a_large_sprite_and_a_greeting_by_name() {
    let bosses: Vec<_> = CONTENT.regions.values().filter_map(|it| it.boss).collect();
    for &id in &bosses {
        assert!((2..=3).contains(&CONTENT[id].phases().len()), "{id}");
        assert_eq!(FILES.assets.sprites[&CONTENT[id].look.0].width(), 32);
        let log = scene(&wounded(
            id.as_str(),
            100,
            "floor",
            "actions: [Attack(North)]",
        ))
        .log();
        assert_eq!(log.matches("Oskar").count(), 1, "{log}");
    }
    let breaks_shields = |id: &&Id<MonsterDef>| {
        CONTENT[**id]
            .channels
            .as_ref()
            .is_some_and(|it| it.spells.contains(&spell("shield_break")))
    };
    assert!(bosses.iter().filter(breaks_shields).count() >= 2);
}

#[test]
fn what_stands_in_each_room_disables_its_boss_once() {
    for (boss, thing) in [
        ("harl_ketterby", "brandy_cask"),
        ("ysmerai_the_drowned", "drain_wheel"),
        ("the_lost_guide", "singing_stone"),
        ("queen_ossuline", "sun_mirror"),
        ("skarrowyn_the_old", "quenching_valve"),
        ("the_counsellor", "offered_gift"),
        ("the_rotting_shepherd", "border_beacon"),
        ("orrhuzael_the_warden", "seal_anchor"),
    ] {
        let mut game = scene(&wounded(boss, 100, thing, "actions: [Move(West)]"));
        assert!(
            game.get("creatures.B.awareness") == "asleep"
                || game
                    .get("creatures.B.statuses")
                    .to_string()
                    .contains("reeling"),
            "{boss}"
        );
        assert_eq!(
            game.act(Action::Move(Direction::West))
                .reported("ground.operated"),
            1
        );
    }
}

#[test]
fn ossuline_cannot_be_seen_in_her_second_phase_until_a_mirror_finds_her() {
    let mut game = scene(&wounded(
        "queen_ossuline",
        60,
        "sun_mirror",
        "actions: [Attack(North)]",
    ));
    assert_ne!(game.get("creatures.B.perceived"), "full");
    assert_eq!(
        game.act(Action::Move(Direction::West))
            .get("creatures.B.perceived"),
        "full"
    );
}

#[test]
fn skarrowyn_goes_for_a_far_companion_and_harl_passes_a_near_one() {
    let goes_for_it = |map: &str, boss: &str| {
        let mut game = scene(&format!(
            r#"map: ["{map}"], player: (level: 27), creatures: {{'B': (kind: "{boss}", status: [Hunting]), 'c': (kind: "training_dummy", status: [Companion])}}, actions: [Wait(8)]"#
        ));
        game.number("creatures.c.hp") < game.number("creatures.c.max_hp")
    };
    assert!(goes_for_it("@B..c", "skarrowyn_the_old"));
    assert!(!goes_for_it("@..Bc", "harl_ketterby"));
}

#[test]
fn a_strongbox_gives_one_of_three_things_and_only_to_the_slayer() {
    let pack = |slain: &str| {
        scene(&format!(r#"map: ["@x"], terrain: {{'x': "harls_strongbox"}}, player: (slain: [{slain}]), actions: [Operate(East, 1), Operate(East, 2)]"#)).get("pack").to_string()
    };
    assert_eq!(
        [pack(""), pack(r#""harl_ketterby""#)],
        ["{}", r#"{"shifting_cloak":1}"#]
    );
    let mut game = scene(
        r#"map: ["@..x"], terrain: {'x': "harls_strongbox"}, player: (channels: false, skills: {"blades": 5}, slain: ["harl_ketterby"]), actions: [Bot(3)]"#,
    );
    assert_eq!(game.number("pack.heron_marked_sword"), 1);
}

#[test]
fn the_wide_bar_names_the_phase_and_stays_when_the_boss_is_out_of_sight() {
    let mut screen = Screen::scene(
        r#"map: ["@/.....B"], player: (level: 27), creatures: {'B': (kind: "harl_ketterby", hp_percent: 50, status: [Hunting, Status("snared")])}, actions: [Attack(North)]"#,
    );
    screen.assert_shows("Phase 2 of 2: Closing Time");
    screen
        .type_in("c")
        .assert_shows("Harl Ketterby (as last seen)");
}

#[test]
fn a_weakness_is_in_recall_once_the_boss_has_been_studied() {
    let recalled = |studied: &str| {
        let mut game = scene(&format!(
            r#"map: ["@.B"], player: (studied: [{studied}]), creatures: {{'B': (kind: "harl_ketterby")}}"#
        ));
        game.ask(|it| recall_of(it, it.creatures.contacts()[0].foe.unwrap()))
            .to_string()
            .contains("Broach a cask")
    };
    assert_eq!(
        [recalled(""), recalled(r#""harl_ketterby""#)],
        [false, true]
    );
}

#[test]
fn phases_out_of_order_and_a_trigger_for_no_phase_are_refused() {
    for (patch, cause) in [
        (
            r#"boss: (phases: [(name: "a"), (name: "b", below: 30), (name: "c", below: 60)])"#,
            "a lower one than the last",
        ),
        (r#"boss: (phases: [(name: "a")])"#, "it has no phase 2"),
    ] {
        let faults = modded(&[(
            "data/monsters.ron",
            &format!(r#"{{"harl_ketterby": ({patch})}}"#),
        )])
        .err()
        .unwrap()
        .to_string();
        assert!(faults.contains(cause), "{faults}");
    }
}

#[test]
fn a_boss_is_not_pushed_so_knocking_it_back_spoils_no_wind_up() {
    let cell_after_a_blow = |kind: &str| {
        let mut game = scene(&format!(
            r#"map: ["@B..."], player: (equipment: ["staff_of_gales"]), creatures: {{'B': (kind: "{kind}", status: [Status("reeling")])}}, actions: [Attack(East)]"#
        ));
        game.of::<Position>('B').cell().x
    };
    assert_eq!(
        ["harl_ketterby", "gorrakh_ninehorn"].map(cell_after_a_blow),
        [1, 3]
    );
}
