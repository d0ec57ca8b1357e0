//! The table of checks, stamina, mana and burnout.

use sourcebound::{internals::*, prelude::*};

use crate::support::*;

const RUNS: u64 = 4_000;

fn attempt(player: &str) -> Game {
    scene(&format!(
        r#"map: ["@."], player: ({player}), actions: [Embrace]"#
    ))
}

/// A caster who cannot fail, with a capacity of 3 + 6 + 11 = 20.
fn adept(more: &str, actions: &str) -> Game {
    scene(&format!(
        r#"map: ["@...a"], creatures: {{'a': (kind: "training_dummy")}}, actions: [{actions}],
        player: (level: 6, intelligence: 300, skills: {{"spellcasting": 11}},
                 spells: ["magic_dart", "throw_flame", "lightning_bolt"], {more})"#
    ))
}

#[test]
fn the_source_always_holds_from_45_stamina_up() {
    for stamina in [45, 46, 100] {
        assert_eq!(
            attempt(&format!("stamina_percent: {stamina}"))
                .tally(300)
                .get("embrace.held"),
            300
        );
    }
}

#[test]
fn below_45_holding_and_burnout_follow_their_lines() {
    for stamina in [44, 30, 21, 20, 14, 9] {
        let tally = attempt(&format!("stamina_percent: {stamina}")).tally(RUNS);
        let held = f64::from(stamina - 8) / 37.0;
        let burnout = (0.2 * f64::from(21 - stamina) / 12.0).max(0.0);
        assert_rate(tally.get("embrace.held"), RUNS, held);
        assert_rate(tally.get("embrace.burnout"), RUNS, burnout);
        assert_rate(tally.get("embrace.failed"), RUNS, 1.0 - held - burnout);
    }
}

#[test]
fn a_blocked_channeler_embraces_three_times_in_five() {
    let tally = attempt("blocked: true").tally(RUNS);
    assert_rate(tally.get("embrace.held"), RUNS, 0.6);
    assert_eq!(
        tally.get("embrace.held") + tally.get("embrace.blocked"),
        RUNS
    );
}

#[test]
fn a_block_is_rolled_before_stamina_and_the_screen_shows_the_product() {
    let mut game = scene(r#"map: ["@."], player: (blocked: true, stamina_percent: 9)"#);
    assert_eq!(game.ask(source_summary).1, "Next embrace: 2% · burnout 12%");
    let tally = attempt("blocked: true, stamina_percent: 9").tally(RUNS);
    assert_rate(tally.get("embrace.burnout"), RUNS, 0.6 * 0.2);
    assert_rate(tally.get("embrace.blocked"), RUNS, 0.4);
}

#[test]
fn each_refusal_wins_over_those_after_it_and_takes_no_time() {
    let cases = [
        (
            "_@_",
            "burnt_out: true, shield: (held: 1), stamina_percent: 8",
            "embrace.no_magic",
        ),
        (
            ".@.",
            "burnt_out: true, shield: (held: 1), stamina_percent: 8",
            "embrace.burnt_out",
        ),
        (
            ".@.",
            "shield: (tied: 1), stamina_percent: 8",
            "embrace.shielded",
        ),
        (".@.", "stamina_percent: 8", "embrace.exhausted"),
    ];
    for (row, player, refusal) in cases {
        let mut game = scene(&format!(
            r#"map: ["{row}"], player: (blocked: true, {player}), actions: [Embrace]"#
        ));
        assert_eq!(game.tally(20).0, [(refusal.to_owned(), 20)].into());
        assert_eq!(
            (game.number("turn"), game.number("player.stamina_percent")),
            (0, 8)
        );
    }
}

#[test]
fn mana_is_zero_until_the_source_is_held_and_then_full() {
    let mut game = adept("", "");
    assert_eq!(game.number("player.mana"), 0);
    assert_eq!(game.act(Action::Embrace).number("player.mana"), 20);
    assert_eq!(
        game.act(Action::Embrace).number("turn"),
        1,
        "embracing while holding does nothing"
    );
    assert_eq!(game.act(Action::Release).number("player.mana"), 0);
    assert_eq!(game.number("turn"), 2);
}

#[test]
fn a_plain_failure_costs_four_points_of_stamina() {
    let mut game = attempt("stamina_percent: 30");
    let failures = game.count(50, |game| {
        let failed = game.reported("embrace.failed") == 1;
        assert_eq!(
            game.number("player.stamina_percent"),
            if failed { 26 } else { 30 }
        );
        failed
    });
    assert!(failures > 0);
}

#[test]
fn casting_without_holding_embraces_first_and_spends_both_turns() {
    let mut game = adept("", r#"Cast("throw_flame")"#);
    assert_eq!(
        (
            game.reported("embrace.held"),
            game.reported("cast.throw_flame")
        ),
        (1, 1)
    );
    assert_eq!((game.number("turn"), game.number("player.mana")), (2, 18));
}

#[test]
fn a_spell_does_not_follow_an_embrace_that_fails() {
    let mut game = adept("stamina_percent: 25", r#"Cast("magic_dart")"#);
    let tally = game.tally(200);
    assert!(tally.get("embrace.failed") > 0);
    assert_eq!(tally.get("cast.magic_dart"), tally.get("embrace.held"));
}

#[test]
fn switching_spells_makes_no_new_check() {
    let mut game = adept(
        "",
        r#"Cast("magic_dart"), Cast("throw_flame"), Cast("lightning_bolt")"#,
    );
    assert_eq!(
        (game.reported("embrace.held"), game.number("player.mana")),
        (1, 20 - 1 - 2 - 5)
    );
}

#[test]
fn a_pool_costs_35_stamina_and_the_source_slips_when_it_is_empty() {
    let pool = r#"Cast("lightning_bolt"), "#.repeat(4);
    let mut game = adept("", &pool);
    assert_eq!(
        (
            game.number("player.stamina_percent"),
            game.reported("source.slipped")
        ),
        (65, 1)
    );
    let mut game = adept("", &pool.repeat(2));
    assert_eq!(
        (
            game.number("player.stamina_percent"),
            game.reported("embrace.held")
        ),
        (30, 2)
    );
    assert_eq!(game.ask(source_summary).1, "Next embrace: 59% · burnout 0%");
}

#[test]
fn the_source_slips_at_zero_stamina() {
    let mut game = adept("mana: 20, stamina_percent: 5", r#"Cast("lightning_bolt")"#);
    assert_eq!(game.get("player.holding"), false);
    assert_eq!(game.reported("source.slipped"), 1);
}

#[test]
fn stamina_returns_with_time_but_not_while_holding() {
    assert_eq!(
        adept("stamina_percent: 50", "Embrace, Wait(100)").number("player.stamina_percent"),
        50
    );
    let pacing = "Move(East), Move(West), ".repeat(25);
    assert!(adept("stamina_percent: 50", &pacing).number("player.stamina_percent") > 50);
}

#[test]
fn the_spent_recover_only_by_resting() {
    let pacing = "Move(East), Move(West), ".repeat(25);
    let mut game = adept(
        "mana: 5, stamina_percent: 25",
        &format!(r#"Cast("lightning_bolt"), {pacing}"#),
    );
    assert_eq!(
        game.number("player.stamina_percent"),
        16,
        "25 - 35 × 5 / 20"
    );
    assert!(
        game.repeat(10, Action::Wait)
            .number("player.stamina_percent")
            > 16
    );
}

#[test]
fn overdrawing_risks_five_percent_for_each_missing_point_and_is_warned_of() {
    let tally = adept("mana: 1", r#"Cast("lightning_bolt")"#).tally(RUNS);
    assert_rate(tally.get("embrace.burnout"), RUNS, 0.2);
    assert_eq!(
        tally.get("embrace.burnout") + tally.get("cast.lightning_bolt"),
        RUNS
    );
    let cast = Action::Cast(spell("lightning_bolt"), Some(Cell::new(4, 0)));
    assert!(
        adept("mana: 1", "")
            .ask(|it| warning(it, cast))
            .unwrap()
            .contains("20%")
    );
    assert_eq!(adept("mana: 5", "").ask(|it| warning(it, cast)), None);
}

#[test]
fn any_risk_of_burnout_is_warned_of() {
    let warns = |stamina| {
        adept(&format!("stamina_percent: {stamina}"), "")
            .ask(|it| warning(it, Action::Embrace).is_some())
    };
    assert_eq!([21, 20, 9, 8].map(warns), [false, true, true, false]);
}

#[test]
fn burnout_ends_channeling_and_not_the_run() {
    let mut game = attempt("stamina_percent: 9");
    let burnouts = game.count(40, |game| {
        game.reported("embrace.burnout") == 1 && {
            game.repeat(150, Action::Wait)
                .act(Action::Embrace)
                .act(Action::Move(Direction::East));
            assert_eq!(
                (
                    game.reported("embrace.burnt_out"),
                    game.number("player.position.0")
                ),
                (1, 1)
            );
            true
        }
    });
    assert!(burnouts > 0);
}

#[test]
fn entering_a_no_magic_area_cuts_a_holder_off() {
    let mut game = scene(r#"map: [".@__"], actions: [Embrace, Move(East)]"#);
    assert_eq!(
        (game.reported("source.cut_off"), game.number("player.mana")),
        (1, 0)
    );
}

#[test]
fn a_blocked_hold_lapses_after_ten_turns_without_a_cast() {
    let holds_after = |turns| {
        adept(
            "blocked: true, mana: 20",
            &format!(r#"Cast("magic_dart"), Wait({turns})"#),
        )
        .get("player.holding")
    };
    assert_eq!([9, 10].map(holds_after), [true, false]);
}

#[test]
fn tea_restores_stamina_but_never_fully_and_never_mana() {
    let drink = |stamina| {
        adept(
            &format!(r#"mana: 3, stamina_percent: {stamina}, items: ["andilay_tea"]"#),
            r#"Use("andilay_tea")"#,
        )
    };
    assert!((26..=36).contains(&drink(10).number("player.stamina_percent")));
    assert_eq!(drink(70).number("player.stamina_percent"), 80);
    assert_eq!(
        (
            drink(90).number("player.stamina_percent"),
            drink(90).number("player.mana")
        ),
        (90, 3)
    );
}

#[test]
fn enemy_channelers_embrace_tire_and_are_refused_by_the_same_rules() {
    let duel = |row: &str, sister: &str| {
        scene(&format!(
            r#"map: ["{row}"], player: (level: 27), creatures: {{'s': (kind: "black_sister", {sister})}}, actions: [Wait(12)]"#
        ))
    };
    let held = EventKind::Embraced(EmbraceOutcome::Held);
    let mut free = duel("@...s.", "");
    assert!(free.saw(held.clone()) && free.number("creatures.s.stamina_percent") < 100);
    assert!(!duel("@...s.", "shield: (held: 1)").saw(held.clone()));
    assert!(!duel("@___s_", "").saw(held));
}

#[test]
fn mana_shrinks_with_capacity() {
    let mut game = scene(
        r#"map: ["@"], player: (equipment: ["channelers_rod"]), actions: [Embrace, Unequip(Weapon)]"#,
    );
    assert_eq!(game.number("player.mana"), 3 + 1 + 1);
}
