//! The failure number, shapes and effects.

use sourcebound::{internals::*, prelude::*};

use crate::support::*;

/// A caster who cannot fail.
fn cast(map: &str, creatures: &str, spell: &str, aim: &str) -> Game {
    scene(&format!(
        r#"map: [{map}], creatures: {{{creatures}}}, actions: [Cast("{spell}", {aim})],
        player: (level: 27, intelligence: 300, skills: {{"spellcasting": 27}}, mana: 50, spells: ["{spell}"])"#
    ))
}

const DUMMIES: &str = r#"'a': (kind: "training_dummy", status: [Asleep]), 'b': (kind: "training_dummy", status: [Asleep])"#;

fn hurt(game: &mut Game) -> [bool; 2] {
    ['a', 'b'].map(|letter| game.of::<Health>(letter).current() < 1_000)
}

#[test]
fn failure_and_power_match_the_results_of_crawls_own_arithmetic() {
    let table = include_str!("../fixtures/casting.csv");
    let schools = [Skill::Fire, Skill::Ice, Skill::Air];
    for row in table
        .lines()
        .filter(|row| row.starts_with(|c: char| c.is_ascii_digit()))
    {
        let [
            level,
            skills,
            spellcasting,
            intelligence,
            fails,
            power,
            learns,
        ] = row.split(',').collect::<Vec<_>>()[..]
        else {
            panic!("{row}");
        };
        let mut caster = Stats::at_level(1);
        caster[Stat::Intelligence] = intelligence.parse().unwrap();
        caster
            .skills
            .set(Skill::Spellcasting, spellcasting.parse().unwrap());
        let mut ids = Vec::new();
        for (school, skill) in schools.into_iter().zip(skills.split(';')) {
            caster.skills.set(school, skill.parse().unwrap());
            ids.push(school.id());
        }
        let spell: SpellDef = ron::from_str(&format!(
            r##"(name: "", description: "", icon: ("x", "#ffffff"), level: {level}, schools: {ids:?},
                ability: (shape: Caster, effects: []))"##
        ))
        .unwrap();
        let failure = FailureNumber::of(&CONTENT.rules.casting, &spell, &caster);
        let (casts, memorises) = (failure.chance_to_cast(), failure.chance_to_memorise());
        assert!(
            (100.0 * memorises.fraction() - learns.parse::<f64>().unwrap()).abs() < 1e-5,
            "{row}"
        );
        assert!(
            (100.0 * (1.0 - casts.fraction()) - fails.parse::<f64>().unwrap()).abs() < 1e-5,
            "{row}"
        );
        assert_eq!(failure::power(&spell, &caster).to_string(), power, "{row}");
    }
}

#[test]
fn a_failure_number_of_45_casts_61_times_in_100_and_costs_its_mana_either_way() {
    // 60 - 2 × 9 + 3 = 45.
    let mut game = scene(
        r#"map: ["@.a"], creatures: {'a': (kind: "training_dummy")}, actions: [Cast("magic_dart")],
        player: (intelligence: 9, mana: 5, spells: ["magic_dart"])"#,
    );
    let casts = game.count(4_000, |game| {
        assert_eq!(game.of::<Holding>('@').mana(), 4);
        game.saw(EventKind::Cast(spell("magic_dart")))
    });
    assert_rate(casts, 4_000, 0.6107);
    assert_eq!(
        game.ask(|it| chance_to_cast(it, spell("magic_dart")))
            .to_string(),
        "61%"
    );
}

#[test]
fn bulky_armour_makes_spells_fail_more() {
    // Mail's bulk of 2 adds 20 × 2 - 15 to a failure number of 45.
    let mut game = scene(r#"map: ["@"], player: (intelligence: 9, equipment: ["mail_shirt"])"#);
    assert_eq!(
        game.ask(|it| chance_to_cast(it, spell("magic_dart")))
            .to_string(),
        "12%"
    );
}

#[test]
fn a_missile_stops_at_the_first_creature_and_a_bolt_passes_through() {
    assert_eq!(
        hurt(&mut cast(r#""@.a.b""#, DUMMIES, "magic_dart", "'b'")),
        [true, false]
    );
    assert_eq!(
        hurt(&mut cast(r#""@.a.b""#, DUMMIES, "shock", "'a'")),
        [true, true]
    );
}

#[test]
fn nothing_flies_past_its_range_or_through_bars() {
    assert_eq!(
        hurt(&mut cast(r#""@.....ab""#, DUMMIES, "shock", "'b'")),
        [true, false]
    );
    assert_eq!(
        hurt(&mut cast(r#""@a=b""#, DUMMIES, "shock", "'b'")),
        [true, false]
    );
}

#[test]
fn a_ball_bursts_round_where_it_lands_and_can_catch_its_caster() {
    assert_eq!(
        hurt(&mut cast(r#""@...ab""#, DUMMIES, "fireball", "'a'")),
        [true, true]
    );
    let mut close = cast(r#""@a.b""#, DUMMIES, "fireball", "'a'");
    assert_eq!(hurt(&mut close), [true, false]);
    assert!(close.number("player.hp") < close.number("player.max_hp"));
}

#[test]
fn gale_throws_what_is_near_back_two_cells_and_stops_at_a_wall() {
    let mut game = cast(r##""#.a@b.....""##, DUMMIES, "gale", "None");
    assert_eq!(
        [
            game.number("creatures.a.position.0"),
            game.number("creatures.b.position.0")
        ],
        [1, 6]
    );
    assert_eq!(game.number("player.hp"), game.number("player.max_hp"));
}

#[test]
fn enchantments_give_their_statuses() {
    let dummy = r#"'a': (kind: "training_dummy")"#;
    for (spell, colour) in [
        ("slumber", "dark_blue"),
        ("bewilder", "brown"),
        ("club_of_air", "light_blue"),
        ("dread", "violet"),
    ] {
        assert_eq!(
            cast(r#""@.a""#, dummy, spell, "'a'").get("creatures.a.bar.colour"),
            colour,
            "{spell}"
        );
    }
    assert_eq!(
        cast(r#""@""#, "", "stoneskin", "None").of::<Stats>('@')[Stat::Armour],
        5
    );
}

#[test]
fn the_immune_resist_and_the_resistant_take_less() {
    let mut game = cast(
        r#""@.....a""#,
        r#"'a': (kind: "skeleton", status: [Asleep])"#,
        "sting",
        "'a'",
    );
    assert!(game.saw(EventKind::Resisted));
    assert_eq!(
        game.number("creatures.a.hp"),
        game.number("creatures.a.max_hp")
    );
}

#[test]
fn poison_wounds_each_turn_and_then_ends() {
    let mut game = scene(
        r#"map: ["@.a"], creatures: {'a': (kind: "training_dummy", status: [Status("poisoned")])}, actions: [Wait(150)]"#,
    );
    assert_eq!(game.number("creatures.a.hp"), 1_000 - 100);
    assert_eq!(game.get("creatures.a.statuses"), serde_json::json!([]));
}

#[test]
fn a_globe_of_light_and_heat_sight_show_what_the_dark_hides() {
    let wolf = r#"'a': (kind: "wolf", status: [Asleep])"#;
    assert_eq!(
        cast(r#""@,,,,,,a""#, wolf, "globe_of_light", "None").get("creatures.a.sense"),
        "light"
    );
    assert_eq!(
        cast(r#""@,,,,,,a""#, wolf, "heat_sight", "None").get("creatures.a.sense"),
        "infravision"
    );
}

#[test]
fn a_blink_lands_only_where_its_caster_could_have_walked() {
    let mut game = cast(r#""@...=...""#, "", "blink", "None");
    assert_eq!(
        game.count(50, |game| (2..=3)
            .contains(&game.of::<Position>('@').cell().x)),
        50
    );
}

#[test]
fn a_refused_cast_costs_no_turn_and_no_mana() {
    let cases = [
        ("", "fireball", Refusal::UnknownSpell),
        ("status: [Confused]", "shock", Refusal::TooConfused),
        ("", "shock", Refusal::NoTarget),
    ];
    for (more, spell, refusal) in cases {
        let mut game = scene(&format!(
            r#"map: ["@."], player: (mana: 5, spells: ["shock"], {more}), actions: [Cast("{spell}")]"#
        ));
        assert!(game.saw(EventKind::Refused(refusal)));
        assert_eq!((game.number("turn"), game.number("player.mana")), (0, 5));
    }
}

#[test]
fn every_spell_can_be_cast_anywhere_from_a_cell_with_no_room() {
    for spell in CONTENT.spells.ids() {
        let mut game = cast(r#""@""#, "", spell.as_str(), "None");
        for aim in [
            (0, 0),
            (1, 0),
            (-5, 3),
            (32_000, -32_000),
            (i32::MAX, i32::MIN),
        ] {
            game.act(Action::Cast(spell, Some(Cell::new(aim.0, aim.1))));
        }
        // These need a shield or another floor, and the rest take effect on nothing.
        let is_refused = ["tie_off", "still", "shield_break"].contains(&spell.as_str());
        let is_a_gateway = spell.as_str() == "travelling";
        assert_eq!(
            game.saw(EventKind::Cast(spell)),
            !is_refused && !is_a_gateway,
            "{spell}"
        );
        assert_eq!(game.number("turn") == 0, is_refused, "{spell}");
        assert_eq!(game.of::<Position>('@').cell(), Cell::new(0, 0));
    }
}

#[test]
fn the_odds_shown_for_a_spell_are_the_odds_rolled() {
    let mut game = scene(
        r#"map: ["@...a"], creatures: {'a': (kind: "wolf", hp_percent: 70)},
        player: (intelligence: 14, skills: {"fire": 4}, mana: 5, spells: ["throw_flame"], studied: ["wolf"])"#,
    );
    let flame = spell("throw_flame");
    let kills = game.ask(|it| {
        forecast(
            it,
            Attack::plain(flame),
            it.creatures.contacts()[0].foe.unwrap(),
        )
        .unwrap()
        .kills
    });
    assert!((0.1..0.9).contains(&kills));
    let killed = game.count(3_000, |game| {
        game.act(Action::Cast(flame, Some(Cell::new(4, 0))))
            .saw(EventKind::Died)
    });
    assert_rate(killed, 3_000, kills);
}

#[test]
fn slumber_is_not_undone_by_its_own_noise_and_a_sleeper_lets_the_source_go() {
    let mut game = scene(
        r#"map: ["@.a"], creatures: {'a': (kind: "dreadlord", status: [Hunting])},
        player: (level: 27, intelligence: 300, skills: {"spirit": 27}, mana: 50, spells: ["slumber"]), actions: [Wait(3), Cast("slumber")]"#,
    );
    let asleep = game.count(100, |game| {
        game.get("creatures.a.awareness") == "asleep" && game.get("creatures.a.holding") == false
    });
    assert_eq!(asleep, 100);
}
