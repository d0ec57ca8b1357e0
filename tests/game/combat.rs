//! Time, blows, missiles, death and experience.

use sourcebound::{internals::*, prelude::*};

use crate::support::*;

fn swings_in_20_turns(speed: i32) -> usize {
    let game = scene(&format!(
        r##"map: ["@a"], player: (level: 27), creatures: {{'a': (kind: "boxer", status: [Hunting])}}, actions: [Wait(20)],
        monsters: {{"boxer": (name: "boxer", description: "", look: ("monsters/rat", "#ffffff"), level: 1, health: 9,
                    modifiers: {{Speed: {speed}}}, blow: (verb: "taps", dice: "1"))}}"##
    ));
    game.events
        .iter()
        .filter(|event| matches!(event.kind, EventKind::Swung(_)))
        .count()
}

#[test]
fn speed_is_energy_per_tick() {
    assert_eq!([-5, 0, 5, 10].map(swings_in_20_turns), [10, 20, 30, 40]);
}

#[test]
fn a_blow_lands_72_times_in_100_and_3_more_for_each_point_of_skill() {
    for (skill, expected) in [(0, 0.72), (5, 0.87), (27, 0.95)] {
        let mut game = scene(&format!(
            r#"map: ["@a"], creatures: {{'a': (kind: "training_dummy")}}, actions: [Move(East)],
            player: (equipment: ["sword"], skills: {{"blades": {skill}}})"#
        ));
        assert_rate(game.tally(2_000).get("melee.hit"), 2_000, expected);
    }
}

#[test]
fn a_blow_on_a_sleeper_always_lands_and_does_double() {
    let mut game = scene(
        r#"map: ["@a"], creatures: {'a': (kind: "training_dummy", status: [Asleep])}, actions: [Move(East)]"#,
    );
    assert_eq!(
        game.count(100, |game| [2, 4, 6]
            .contains(&(1_000 - game.of::<Health>('a').current()))),
        100
    );
}

#[test]
fn the_odds_shown_for_a_blow_on_armour_are_the_odds_rolled() {
    let mut game = scene(
        r#"map: ["@a"], creatures: {'a': (kind: "skeleton", hp_percent: 21)}, player: (equipment: ["sword"], studied: ["skeleton"])"#,
    );
    let kills = game.ask(|it| {
        forecast(it, Attack::Melee, it.creatures.contacts()[0].foe.unwrap())
            .unwrap()
            .kills
    });
    // 1d8, less 0 to 2 of armour, reaches 4 health in 12 ways of 24.
    assert!((kills - 0.72 * 0.5).abs() < 1e-9);
    assert_rate(
        game.count(2_000, |game| {
            game.act(Action::Move(Direction::East)).saw(EventKind::Died)
        }),
        2_000,
        kills,
    );
}

#[test]
fn a_shot_uses_an_arrow_and_most_can_be_found_again() {
    let mut game = scene(
        r#"map: ["@...a"], creatures: {'a': (kind: "training_dummy", status: [Asleep])},
        player: (equipment: ["shortbow"], items: ["arrow"]), actions: [Shoot('a')]"#,
    );
    let left = game.count(1_000, |game| {
        assert!(game.of::<Health>('a').current() < 1_000);
        game.ask(|it| it.floor.map.items_at(Cell::new(4, 0)).count() == 1)
    });
    assert_rate(left, 1_000, 0.8);
    game.repeat(16, Action::Shoot(Cell::new(4, 0)));
    assert!(game.saw(EventKind::Refused(Refusal::NoAmmunition)));
    assert_eq!(game.number("turn"), 16);
}

#[test]
fn wounds_heal_with_time() {
    let mut game =
        scene(r#"map: ["@"], player: (hp_percent: 10, species: "aiel"), actions: [Wait(56)]"#);
    assert_eq!(game.number("player.hp"), 3 + 24 / 2);
}

#[test]
fn death_ends_the_run() {
    let mut game = scene(
        r#"map: ["@a"], player: (hp_percent: 1), creatures: {'a': (kind: "trolloc")}, actions: [Wait(30)]"#,
    );
    assert_eq!(
        (game.get("outcome"), game.number("player.hp")),
        ("died".into(), 0)
    );
    assert!(game.log().ends_with("You die."));
    assert_eq!(game.hash(), game.act(Action::Wait).hash());
}

fn slay(level: i32, worth: i32) -> Game {
    slay_under(CONTENT.clone(), level, worth)
}

fn slay_under(content: Content, level: i32, worth: i32) -> Game {
    Game::with(content).scene(&format!(
        r##"map: ["@a"], player: (level: {level}), creatures: {{'a': (kind: "prey", status: [Asleep])}}, actions: [Move(East)],
        monsters: {{"prey": (name: "prey", description: "", look: ("monsters/rat", "#ffffff"), level: 1, health: 1, experience: {worth})}}"##
    ))
}

#[test]
fn a_kill_gives_its_base_value_divided_by_the_experience_value_with_fractions_carried() {
    // Level 2 begins at value 5, which needs 5 × 4² experience.
    let experience = slay(2, 7).of::<Experience>('@');
    assert_eq!(experience.spent + experience.pool, 80_000 + 1_400);
}

#[test]
fn value_and_level_follow_the_rules_formulas() {
    for value in 1..=100 {
        let at = |points: i64| Experience {
            spent: points * 500,
            pool: points * 500,
        };
        let (growth, needed) = (&CONTENT.rules.growth, 5 * (value - 1) * (value - 1));
        assert_eq!(experience::value(growth, at(needed)), value);
        assert_eq!(
            experience::value(growth, at(needed - 1)),
            (value - 1).max(1)
        );
        assert_eq!(
            i64::from(experience::level(growth, at(needed))),
            1 + 26 * (value - 1) / 99
        );
    }
}

#[test]
fn a_new_level_brings_health_and_spell_levels() {
    let mut game = slay(1, 100);
    assert_eq!(
        (game.number("player.level"), game.number("player.max_hp")),
        (2, 18 + 6 * 2)
    );
    assert!(
        game.ask(spell_budget).contains("of 5 spell levels"),
        "1 + 2 × Spellcasting 2"
    );
}

#[test]
fn skills_stop_at_two_above_the_level_and_the_surplus_stays_in_the_pool() {
    let cheap = modded(&[(
        "data/rules.ron",
        "(growth: (skill_cost: 1, spare_skills: []))",
    )]);
    let mut game = slay_under(cheap.unwrap(), 1, 100);
    let skills = game.of::<Stats>('@').skills;
    assert_eq!(
        skills.trained().map(|(_, level)| level).collect::<Vec<_>>(),
        [4; 5]
    );
    // Five skills rose from 0 to 4, but for the level of Spellcasting already had.
    assert_eq!(
        game.of::<Experience>('@').pool,
        (100 - (5 * 10 - 1)) * 1_000
    );
}

#[test]
fn the_confused_go_astray_whether_they_step_or_strike() {
    for action in ["Move(East)", "Attack(East)"] {
        let mut game = scene(&format!(
            r#"map: ["@a"], creatures: {{'a': (kind: "training_dummy")}}, player: (status: [Confused]), actions: [{action}]"#
        ));
        let on_target = game.count(1_000, |game| game.saw(EventKind::Swung(Cell::new(1, 0))));
        assert_rate(on_target, 1_000, 0.5 + 0.5 / 8.0);
    }
}

#[test]
fn a_status_that_spoils_accuracy_spoils_aim_as_much() {
    let aims = |status| {
        let mut game = scene(&format!(
            r#"map: ["@a"], player: (status: [{status}]), creatures: {{'a': (kind: "trolloc", status: [{status}])}}"#
        ));
        ['@', 'a'].map(|who| game.of::<Stats>(who).aim())
    };
    assert_eq!(aims("Frightened"), aims("").map(|aim| aim - 6));
}

#[test]
fn a_blow_is_foretold_to_do_nothing_at_deaths_door() {
    let mut game = scene(
        r#"map: ["@a"], player: (status: [Status("deathless")], studied: ["trolloc"]), creatures: {'a': (kind: "trolloc")}"#,
    );
    let damage = game.ask(|it| forecast_blow_of(it, it.creatures.contacts()[0].foe?)?.damage);
    assert_eq!(damage, Some((0, 0)));
}

#[test]
fn a_round_has_its_upkeep_once_in_ten_ticks_however_slow_or_quick_the_player() {
    for status in ["", "Stunned", r#"Status("slowed")"#, r#"Status("hasted")"#] {
        let mut game = scene(&format!(r#"map: ["@"], player: (status: [{status}])"#));
        for _ in 0..40 {
            let clock = *game.act(Action::Wait).world().resource::<Clock>();
            let tick = serde_json::to_value(clock).unwrap()["tick"]
                .as_u64()
                .unwrap();
            assert_eq!(clock.round, tick / 10, "{status}");
        }
    }
}

#[test]
fn the_least_damage_that_a_card_gives_is_the_one_point_that_any_hit_does() {
    let effect = serde_json::from_str(r#"{"Damage": {"dice": "1d4"}}"#).unwrap();
    let weakened = Potency {
        bonus: -2,
        ..Potency::PLAIN
    };
    let said = scene(r#"map: ["@"]"#).ask(|it| Describer::of(it).effect(effect, weakened));
    assert!(said.starts_with("1–2 "), "{said}");
}
