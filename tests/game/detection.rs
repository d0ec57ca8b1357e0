//! How the player finds monsters.

use sourcebound::prelude::*;

use crate::{support::*, trial::*};

/// How a monster that makes no sound is perceived.
fn perceived(row: &str, monster: &str, player: &str) -> Perception {
    scene(&format!(
        r##"map: ["{row}"], player: ({player}), creatures: {{'a': (kind: "subject")}},
        monsters: {{"subject": (name: "subject", description: "", look: ("monsters/rat", "#ffffff"), level: 1, health: 9,
                    modifiers: {{Loudness: -100}}, {monster})}}"##
    ))
    .of::<Perceived>('a')
    .now()
}

#[test]
fn light_shows_a_monster_out_to_eight_cells() {
    assert_eq!(
        perceived("@.......a", "", ""),
        Perception::Full(Sense::Light)
    );
    assert_eq!(perceived("@........a", "", ""), Perception::Unseen);
    assert_eq!(perceived("@.#.a", "", ""), Perception::Unseen);
    assert_eq!(perceived("@,,a", "", ""), Perception::Unseen);
}

#[test]
fn a_monster_just_past_the_torchlight_is_only_a_shape() {
    let by_torch = |row| perceived(row, "", r#"equipment: ["torch"]"#);
    let expected = [
        Perception::Full(Sense::Light),
        Perception::Partial(Sense::Light),
        Perception::Unseen,
    ];
    assert_eq!(["@,,,a", "@,,,,a", "@,,,,,a"].map(by_torch), expected);
}

#[test]
fn the_shining_show_even_in_shadow() {
    assert_eq!(
        perceived(
            "@,,,,,,a",
            r##"shines: (radius: 0, colour: "#ffffff")"##,
            ""
        ),
        Perception::Full(Sense::Light)
    );
}

#[test]
fn light_does_not_show_the_invisible_except_to_the_keen_or_the_gifted() {
    let invisible = |row, player| perceived(row, "traits: [Invisible]", player);
    assert_eq!(invisible("@a.", ""), Perception::Unseen);
    assert_eq!(
        invisible("@a.", r#"skills: {"perception": 5}"#),
        Perception::Full(Sense::Perception)
    );
    assert_eq!(
        invisible("@.a", r#"skills: {"perception": 5}"#),
        Perception::Unseen
    );
    assert_eq!(
        invisible("@..a", r#"equipment: ["amulet_of_the_owl"]"#),
        Perception::Full(Sense::Light)
    );
}

#[test]
fn infravision_finds_the_warm_blooded_fully_to_half_its_range() {
    let dwarf = r#"species: "deep_dwarf""#;
    let warm = |row| perceived(row, "traits: [WarmBlooded, Invisible]", dwarf);
    let expected = [
        Perception::Full(Sense::Infravision),
        Perception::Partial(Sense::Infravision),
        Perception::Unseen,
    ];
    assert_eq!(["@,,a", "@,,,,a", "@,,,,,a"].map(warm), expected);
    assert_eq!(perceived("@,,a", "", dwarf), Perception::Unseen);
    assert_eq!(warm("@#a,"), Perception::Unseen);
}

#[test]
fn hearing_works_through_walls_and_grows_with_perception_and_with_stealth_in_the_dark() {
    let cases = [
        ("@.#a", "", 0.26),
        ("@.#a", r#""perception": 5"#, 0.43),
        ("@.#a", r#""stealth": 5"#, 0.26),
        ("@,#a", r#""stealth": 5"#, 0.46),
    ];
    for (row, skills, expected) in cases {
        // Two thirds of 75 and the bonus, less 12 for each cell past the first.
        let mut game = scene(&format!(
            r#"map: ["{row}"], player: (skills: {{{skills}}}), creatures: {{'a': (kind: "wolf")}}"#
        ));
        let heard = game.count(2_000, |game| {
            game.of::<Perceived>('a').now() == Perception::Partial(Sense::Hearing)
        });
        assert_rate(heard, 2_000, expected);
    }
}

#[test]
fn a_refused_action_is_no_second_chance_to_listen() {
    let mut game = scene(r#"map: ["@.#a"], creatures: {'a': (kind: "wolf")}"#);
    let unchanged = game.count(50, |game| {
        game.hash() == game.repeat(5, Action::Move(Direction::West)).hash()
    });
    assert_eq!(unchanged, 50);
}

#[test]
fn an_archer_in_the_dark_gives_itself_away_but_is_not_named() {
    let mut game = scene(
        r#"map: ["@.,,a"], player: (level: 27), creatures: {'a': (kind: "darkfriend_bowman", status: [Hunting])}, actions: [Wait(1)]"#,
    );
    let shots = game.count(40, |game| {
        game.saw(EventKind::UsedPower(0)) && {
            assert_eq!(game.get("creatures.a.perceived"), "partial");
            assert!(!game.log().contains("bowman"));
            true
        }
    });
    assert!(shots > 0);
}

#[test]
fn the_log_does_not_tell_what_a_monster_does_behind_a_door_just_closed() {
    let healer = trial("@/...a")
        .casting("Caster", r#"Heal("5")"#)
        .hurt_to(10);
    let mut game = healer.script("Close(East)").play();
    assert!(game.saw(EventKind::UsedPower(0)));
    assert!(!game.log().contains("trick"));
}

#[test]
fn a_phantom_does_not_hide_a_monster_on_its_cell() {
    use sourcebound::internals::{Phantom, Uid, audit};
    let mut game = scene(
        r#"map: ["@#a"], player: (sex: Male, taint: 40, skills: {"blood_dominion": 20}), creatures: {'a': (kind: "skeleton", status: [Asleep])}"#,
    );
    let (at, sense) = (game.of::<Position>('a'), Sense::Hearing);
    let phantom = Phantom { sense, rounds: 9 };
    game.world().spawn((Uid(9_999), at, phantom));
    // In a newer table than the phantom's, the monster is found after it.
    let monster = game.entity('a');
    game.world()
        .entity_mut(monster)
        .insert(bevy::prelude::Name::new("last"));
    game.act(Action::FollowPlan(false));
    assert!(game.ask(|it| it.creatures.contacts()[0].foe.is_some()));
    assert_eq!(audit(game.world()), Ok(()));
}
