//! Every colour and bracket.

use crate::support::*;

fn colour(dummy: &str) -> serde_json::Value {
    scene(&format!(
        r#"map: ["@..a"], creatures: {{'a': (kind: "training_dummy", {dummy})}}"#
    ))
    .get("creatures.a.bar.colour")
}

fn bracket(map: &str, between: &str) -> serde_json::Value {
    let creatures = format!(r#"'a': (kind: "training_dummy"), {between}"#);
    scene(&format!("map: [{map}], creatures: {{{creatures}}}")).get("creatures.a.bar.bracket")
}

#[test]
fn the_colour_of_health_changes_at_100_75_50_and_25_percent() {
    let bands = [
        (100, "dark_green"),
        (99, "light_green"),
        (75, "light_green"),
        (74, "yellow"),
        (50, "yellow"),
        (49, "orange"),
        (25, "orange"),
        (24, "red"),
        (1, "red"),
    ];
    for (percent, expected) in bands {
        assert_eq!(
            colour(&format!("hp_percent: {percent}")),
            expected,
            "at {percent}%"
        );
    }
}

#[test]
fn each_state_of_mind_wins_over_those_after_it_and_over_health() {
    let states = [
        ("Asleep", "dark_blue"),
        ("Confused", "brown"),
        ("Stunned", "light_blue"),
        ("Frightened", "violet"),
    ];
    for first in 0..states.len() {
        let all: Vec<_> = states[first..]
            .iter()
            .rev()
            .map(|&(state, _)| state)
            .collect();
        assert_eq!(
            colour(&format!("hp_percent: 10, status: [{}]", all.join(", "))),
            states[first].1
        );
    }
}

#[test]
fn a_monster_that_flees_its_wounds_is_violet() {
    let mut game = scene(
        r#"map: ["@.a...."], creatures: {'a': (kind: "wolf", hp_percent: 10)}, actions: [Wait(1)]"#,
    );
    assert_eq!(game.get("creatures.a.bar.colour"), "violet");
}

#[test]
fn brackets_are_green_when_clear_white_behind_a_creature_and_grey_behind_an_obstacle() {
    let dummy = r#"'b': (kind: "training_dummy")"#;
    assert_eq!(bracket(r#""@...a""#, ""), "green");
    assert_eq!(bracket(r#""@.b.a""#, dummy), "white");
    assert_eq!(bracket(r#""@.=.a""#, ""), "grey");
    assert_eq!(bracket(r#""@b=.a""#, dummy), "grey");
    assert_eq!(bracket(r#""@...a", "..b..""#, dummy), "green");
}

#[test]
fn a_creature_that_is_not_perceived_does_not_whiten_the_brackets() {
    assert_eq!(
        bracket(
            r#""@......ba""#,
            r#"'b': (kind: "gray_man", status: [Asleep])"#
        ),
        "green"
    );
}

#[test]
fn a_monster_that_is_only_heard_has_brackets_and_no_colour_and_an_unseen_one_has_no_bar() {
    let mut game = scene(
        r#"map: ["@#a#......b"], player: (skills: {"perception": 10}),
        creatures: {'a': (kind: "skeleton"), 'b': (kind: "training_dummy")}"#,
    );
    assert_eq!(
        game.get("creatures.a.bar"),
        serde_json::json!({"colour": null, "bracket": "grey"})
    );
    assert!(game.get("creatures.b.bar").is_null());
}

#[test]
fn brackets_are_green_exactly_when_a_missile_arrives() {
    let field = ["........", "..=..b..", "........", "@...=...", "..b....."];
    let mut greens = 0;
    for (y, row) in field.iter().enumerate() {
        for (x, _) in row.match_indices('.') {
            let mut rows = field.map(String::from);
            rows[y].replace_range(x..=x, "a");
            let mut game = scene(&format!(
                r#"map: {rows:?}, creatures: {{'a': (kind: "training_dummy"), 'b': (kind: "training_dummy")}},
                player: (intelligence: 300, spells: ["magic_dart"]), actions: [Cast("magic_dart", 'a')]"#
            ));
            let is_green = game.get("creatures.a.bar.bracket") == "green";
            assert_eq!(
                is_green,
                game.number("creatures.a.hp") < 1_000,
                "at {x}, {y}"
            );
            greens += u32::from(is_green);
        }
    }
    assert!((10..35).contains(&greens));
}
