//! The tutorial, hints and help.

use bevy::prelude::KeyCode;
use sourcebound::{
    internals::{reload::Installation, session::Storage, *},
    prelude::*,
};

use crate::support::*;

#[test]
fn each_lesson_waits_for_the_player_and_its_own_actions_see_it_through() {
    let mut game = Game::with(CONTENT.clone());
    assert!(Tutor::begin(game.world(), FILES.lessons.clone(), 0));
    let titles = [
        "Moving and fighting",
        "Sneaking",
        "Reading the bars",
        "Embracing and casting",
        "The risk of burnout",
        "Drawing deep",
        "Answering a weave",
        "Taking the stairs",
        "Companions",
        "Ghosts and graves",
    ];
    for (nth, (lesson, title)) in FILES.lessons.iter().zip(titles).enumerate() {
        let heading = format!("Lesson {} of 10 · {title}", nth + 1);
        let is_here = |game: &mut Game| {
            game.world()
                .get_resource::<Tutor>()
                .is_some_and(|it| it.heading(&CONTENT) == heading)
        };
        (0..10).for_each(|_| assert!(Tutor::read_on(game.world())));
        assert!(is_here(&mut game), "{heading} was passed by reading alone");
        game.events = lesson.play(game.world());
        assert!(
            title != "Sneaking" || game.reported("melee.ambush") == 1,
            "the sleeper woke"
        );
        let readings = (0..10)
            .take_while(|_| is_here(&mut game) && Tutor::read_on(game.world()))
            .count();
        assert!(readings < 10, "{heading} was not passed:\n{}", game.log());
    }
    assert!(!game.world().contains_resource::<Tutor>());
}

#[test]
fn a_hint_is_called_for_when_its_mechanic_matters_and_not_before() {
    let plain = r#"map: ["@.."], depth: 0"#;
    for (occasion, fields) in [
        (
            Occasion::BadlyHurt,
            r#"map: ["@"], player: (hp_percent: 20)"#,
        ),
        (
            Occasion::BurnoutPossible,
            r#"map: ["@"], player: (stamina_percent: 20)"#,
        ),
        (
            Occasion::EmbraceUncertain,
            r#"map: ["@"], player: (stamina_percent: 44)"#,
        ),
        (Occasion::Holding, r#"map: ["@"], actions: [Embrace]"#),
        (
            Occasion::Shielded,
            r#"map: ["@"], player: (shield: (tied: 1))"#,
        ),
        (
            Occasion::Ghost,
            r#"map: ["@.g"], ghosts: {'g': Hero("aldith")}"#,
        ),
        (
            Occasion::Foe,
            r#"map: ["@.a"], creatures: {'a': (kind: "wolf")}"#,
        ),
        (
            Occasion::FoeForAChanneler,
            r#"map: ["@.a"], creatures: {'a': (kind: "wolf")}, player: (spells: ["shock"])"#,
        ),
        (
            Occasion::Sleeper,
            r#"map: ["@.a"], creatures: {'a': (kind: "wolf", status: [Asleep])}"#,
        ),
        (
            Occasion::Heard,
            r#"map: ["@#a"], creatures: {'a': (kind: "trolloc")}, player: (skills: {"perception": 9})"#,
        ),
        (Occasion::NoMagic, r#"map: ["_@_"]"#),
        (
            Occasion::UnreadBook,
            r#"map: ["@"], player: (items: ["book_of_frost"], unknown: ["book_of_frost"])"#,
        ),
        (
            Occasion::UnknownRelic,
            r#"map: ["@"], player: (items: ["well"], unknown: ["well"])"#,
        ),
        (
            Occasion::SpareGear,
            r#"map: ["@"], player: (items: ["sword"])"#,
        ),
        (
            Occasion::Companion,
            r#"map: ["@a"], creatures: {'a': (kind: "wolf", status: [Companion])}"#,
        ),
        (Occasion::Dungeon, r#"map: ["@"]"#),
        (Occasion::Stairs, r#"map: ["@>"]"#),
    ] {
        assert_eq!(
            [plain, fields].map(|it| scene(it).ask(|it| calls_for(it, occasion))),
            [false, true],
            "{occasion:?}"
        );
        assert!(FILES.assets.guide.hints.contains_key(&occasion));
    }
    assert!(new_game(0, "scout", &Storage::Nothing).ask(|it| calls_for(it, Occasion::Town)));
}

#[test]
fn help_takes_its_numbers_from_the_data_and_its_keys_from_the_player() {
    let load = |path, text| {
        Installation::load(&Sources::built_in().with_mod(folder(&[(path, text)]).path()))
    };
    let assets = load("data/rules.ron", "(source: (certain_from: 61))")
        .unwrap()
        .assets;
    let keymap = assets.keys.keymap(
        false,
        &vec![(Order::Embrace, vec![Binding::Typed('ж')])],
        Language::english(),
    );
    let paragraphs = assets
        .guide
        .help
        .values()
        .flat_map(|topic| &topic.paragraphs)
        .chain(assets.guide.hints.values())
        .chain(assets.guide.terms.values().map(|it| &it.meaning));
    let help: String = paragraphs
        .map(|it| assets.figures.word(it, &keymap))
        .collect();
    assert!(
        help.contains("From 61% stamina") && help.contains("the Source [ж]") && !help.contains('{'),
        "{help}"
    );

    let fault = load(
        "assets/guide.ron",
        r#"(hints: {Town: "{rules.source.certain_form}"})"#,
    )
    .unwrap_err()
    .to_string();
    assert!(
        fault.contains("guide.ron:1:18:")
            && fault.contains(r#"did you mean "rules.source.certain_from""#),
        "{fault}"
    );
}

#[test]
fn a_hint_keeps_to_the_side_where_the_foe_is_not() {
    let hint_is_right_of_centre = |row| {
        let mut screen = crate::screen::Screen::scene(&format!(
            r#"map: ["{row}"], campaign: true, creatures: {{'a': (kind: "wolf")}}"#
        ));
        screen.button("Got it").unwrap().x > 780.0
    };
    assert_eq!(
        ["a...@....", "....@...a"].map(hint_is_right_of_centre),
        [true, false]
    );
}

#[test]
fn a_warning_of_danger_does_not_wait_for_an_idle_hint_which_comes_back_afterwards() {
    let mut screen = crate::screen::Screen::scene(
        r##"map: ["@+a"], campaign: true, player: (background: "border_guard", level: 27),
            creatures: {'a': (kind: "wolf", hp_percent: 1, status: [Hunting, Status("paralysed")])}"##,
    );
    let idle = screen.app.world().resource::<Settings>().hints_seen.clone();
    assert_eq!(idle.len(), 1);
    screen
        .press(&[KeyCode::ArrowRight])
        .assert_shows("Walk into a foe to strike it");
    assert!(
        screen
            .app
            .world()
            .resource::<Settings>()
            .hints_seen
            .is_disjoint(&idle)
    );
}
