//! The scenario format.

use sourcebound::{internals::*, prelude::*};

use crate::support::*;

#[test]
fn only_the_map_is_required_and_the_player_is_a_rested_level_1_westlander_woman() {
    let mut game = scene(r#"map: ["@"]"#);
    assert_eq!(
        [
            game.number("depth"),
            game.number("player.level"),
            game.number("player.stamina_percent")
        ],
        [1, 1, 100]
    );
    let stats = game.of::<Stats>('@');
    assert_eq!(
        [
            stats[Stat::Intelligence],
            stats.skills.get(Skill::Spellcasting),
            stats[Stat::Armour]
        ],
        [12, 1, 0]
    );
    assert!(
        game.ask(|it| it.me.character.sex == Sex::Female
            && it.me.character.species.as_str() == "westlander")
    );
}

#[test]
fn stated_values_stand_past_any_ceiling() {
    let mut game = scene(
        r#"map: ["@"], player: (level: 20, intelligence: 18, skills: {"spellcasting": 40}, hp_percent: 50)"#,
    );
    assert_eq!(
        [
            game.number("player.level"),
            game.number("player.capacity"),
            game.number("player.hp")
        ],
        [20, 63, 69]
    );
    assert_eq!(game.of::<Stats>('@')[Stat::Intelligence], 18);
}

#[test]
fn an_aim_that_is_not_given_goes_to_the_nearest_creature_and_the_dummy_never_acts() {
    let mut game = scene(
        r#"map: ["b..@.a"], creatures: {'a': (kind: "training_dummy"), 'b': (kind: "training_dummy")},
        player: (intelligence: 300, spells: ["magic_dart"]), actions: [Cast("magic_dart"), Wait(20)]"#,
    );
    assert!(game.number("creatures.a.hp") < 1_000 && game.number("creatures.b.hp") == 1_000);
    assert_eq!(game.of::<Position>('a').cell(), Cell::new(5, 0));
}

#[test]
fn a_faulty_scenario_says_what_is_wrong() {
    let cases = [
        ("map: []", "needs one '@', and has 0"),
        (r#"map: ["@@"]"#, "and has 2"),
        (r#"map: ["@.", "..."]"#, "row 2 of the map is 3 wide"),
        (r#"map: ["@x"]"#, "has 'x'"),
        (
            r#"map: ["@"], creatures: {'a': (kind: "wolf")}"#,
            "not on the map",
        ),
        (
            r#"map: ["@a"], creatures: {'a': (kind: "wolfe")}"#,
            r#"did you mean "wolf""#,
        ),
        (r#"map: ["@a"], creatures: {'a': ()}"#, "needs either"),
        (
            r#"map: ["@"], player: (stamina_percent: 101)"#,
            "out of range",
        ),
        (
            r#"map: ["@"], player: (skills: {"stelth": 1})"#,
            r#"did you mean "stealth""#,
        ),
        (
            r#"map: ["@"], player: (shield: (held: 7, tied: 7))"#,
            "at most 13",
        ),
        (
            r#"map: ["@"], actions: [Cast("shock", 'z')]"#,
            "aims at 'z'",
        ),
        (
            r#"map: ["@a"], creatures: {'a': (kind: "wolf")}, items: {'a': "adam"}"#,
            "both an item and a creature",
        ),
    ];
    for (fields, cause) in cases {
        let message = Scenario::parse(&format!("({fields})"), &CONTENT)
            .unwrap_err()
            .to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_scenes_own_letter_hides_the_symbol_of_a_terrain() {
    let mut game = scene(r#"map: ["@^"], creatures: {'^': (kind: "wolf")}"#);
    assert_eq!(game.terrain(1, 0), "floor");
}
