//! Weapon forms: their openings, their damage, and the risk of overreaching.

use sourcebound::{internals::*, prelude::*};

use crate::{screen::Screen, support::*};

/// A level 1 fighter with one form, among targets that cannot act or dodge and have no armour.
fn fighter(map: &str, form: &str, gear: &str, more: &str) -> Game {
    let letters = ['a', 'b', 'c'].into_iter().filter(|&it| map.contains(it));
    let creatures: String = letters
        .map(|it| format!(r#"'{it}': (kind: "sack", status: [Hunting, Status("paralysed")]),"#))
        .collect();
    scene(&format!(
        r##"map: [{map}], player: (channels: false, knacks: ["{form}"], equipment: ["{gear}"], items: ["arrow"], {more}), creatures: {{{creatures}}},
        monsters: {{"sack": (name: "sack", description: "A test.", look: ("monsters/rat", "#ffffff"), level: 1, health: 1000, modifiers: {{Regeneration: -100}})}},
        actions: [Talent("{form}", 'a')]"##
    ))
}

fn refusal(game: &Game) -> Option<Refusal> {
    game.events.iter().find_map(|it| match it.kind {
        EventKind::Refused(refusal) => Some(refusal),
        _ => None,
    })
}

#[test]
fn a_lunge_crosses_a_gap_for_half_as_much_again() {
    // A sword is 1d8, and Strength 50 adds 10.
    let mut game = fighter(r#""@.a""#, "lunge", "sword", "strength: 50");
    let mut dealt = std::collections::BTreeSet::new();
    game.count(200, |it| dealt.insert(it.health_lost('a')));
    assert_eq!(
        Vec::from_iter(dealt),
        Vec::from_iter((11..=18).map(|it| it * 150 / 100))
    );
    assert_eq!(game.cell('@').x, 1);
}

#[test]
fn each_opening_is_needed_and_a_refusal_costs_nothing() {
    for (form, gear, closed, open) in [
        ("lunge", "sword", r#""@a""#, r#""@.a""#),
        ("sweep", "sword", r#""@a.b""#, r#""b@a""#),
        ("crush", "mace", r#""@a.""#, r##""@a#""##),
        (
            "hamstring",
            "sword",
            r#""...", ".@a", "...""#,
            r###""#..", ".@a", "...""###,
        ),
        ("long_shot", "shortbow", r#""@...a""#, r#""@....a""#),
        ("piercing_shot", "shortbow", r#""b@.a""#, r#""b.@.a""#),
    ] {
        let mut game = fighter(closed, form, gear, "");
        assert_eq!(refusal(&game), Some(Refusal::NoOpening), "{form}");
        assert_eq!(
            [game.number("turn"), game.number("player.stamina_percent")],
            [0, 100]
        );
        assert!(fighter(open, form, gear, "").health_lost('a') > 0, "{form}");
    }
    assert_eq!(
        refusal(&fighter(r#""@.a""#, "backstab", "sword", "")),
        Some(Refusal::NoOpening)
    );
}

#[test]
fn an_opening_is_judged_on_the_foe_that_would_be_struck() {
    let mut game = fighter(r#""@ba""#, "lunge", "sword", "");
    assert_eq!(
        (refusal(&game), game.health_lost('b')),
        (Some(Refusal::NoOpening), 0)
    );
}

#[test]
fn a_form_that_moves_you_ends_what_lasts_until_you_move() {
    let mut game = fighter(
        r#""@a""#,
        "step_past",
        "sword",
        r#"status: [Status("braced")]"#,
    );
    assert!(!game.has_status("player", "braced") && !game.log().contains("tells on you"));
}

#[test]
fn a_form_needs_its_weapon_and_its_stamina() {
    let lunge = |gear, stamina| {
        refusal(&fighter(
            r#""@.a""#,
            "lunge",
            gear,
            &format!("stamina_percent: {stamina}"),
        ))
    };
    assert_eq!(
        [
            lunge("sword", 7),
            lunge("spear", 7),
            lunge("mace", 7),
            lunge("sword", 6)
        ],
        [
            None,
            None,
            Some(Refusal::WrongWeapon),
            Some(Refusal::TooTired)
        ]
    );
}

#[test]
fn a_sweep_strikes_every_foe_beside_you_and_no_friend() {
    let mut game = scene(
        r#"map: [".c.", "b@a"], player: (strength: 40, knacks: ["sweep"], equipment: ["sword"]), actions: [Talent("sweep")],
        creatures: {'a': (kind: "river_troll", status: [Status("paralysed")]), 'b': (kind: "river_troll", status: [Status("paralysed")]), 'c': (kind: "wolf", status: [Companion, Status("paralysed")])}"#,
    );
    assert_eq!(
        ['a', 'b', 'c'].map(|it| game.health_lost(it) > 0),
        [true, true, false]
    );
}

#[test]
fn stepping_past_changes_places_and_a_pinning_shot_takes_an_arrow() {
    let mut past = fighter(r#""@a""#, "step_past", "sword", "");
    assert_eq!([past.cell('@').x, past.cell('a').x], [1, 0]);
    let mut pinned = fighter(r#""@..a""#, "pinning_shot", "shortbow", "");
    assert!(pinned.has_status("creatures.a", "snared"));
    // Arrows come as their largest stack, of 2d6 + 4.
    assert_eq!(pinned.number("pack.arrow"), 15);
}

#[test]
fn a_riposte_answers_each_miss_with_a_blow() {
    let mut game = scene(
        r#"map: ["@a"], player: (level: 27, knacks: ["riposte"], equipment: ["sword"], skills: {"blades": 27, "dodging": 27}), creatures: {'a': (kind: "river_troll", status: [Hunting])}, actions: [Talent("riposte")]"#,
    );
    let answered = game.count(100, |it| {
        let (you, is_hurt) = (it.entity('@'), it.health_lost('a') > 0);
        assert!(!is_hurt || it.saw(EventKind::Missed(you)));
        is_hurt
    });
    assert!(answered > 50, "{answered}");
}

#[test]
fn the_risk_of_overreaching_is_the_one_shown_and_the_form_goes_off_either_way() {
    // A lunge takes 7, and the risk runs from none at 45% to 60% at nothing.
    for (stamina, risk) in [(52, 0), (37, 20), (7, 60)] {
        let player = format!("stamina_percent: {stamina}");
        let mut before = scene(&format!(r#"map: ["@"], player: ({player})"#));
        let card = before
            .ask(|it| talent_card(it, CONTENT.talent("lunge").unwrap()))
            .to_string();
        assert_eq!(
            card.contains(&format!("{risk}% overreach")),
            risk > 0,
            "{card}"
        );
        let overreached = fighter(r#""@.a""#, "lunge", "sword", &player).count(400, |it| {
            assert!(it.health_lost('a') > 0);
            it.has_status("player", "winded")
        });
        assert_rate(overreached, 400, f64::from(risk) / 100.0);
    }
}

#[test]
fn the_forecast_of_a_form_is_what_is_rolled() {
    let fields = r#"map: ["@.a"], player: (knacks: ["lunge"], equipment: ["sword"], studied: ["trolloc"]), creatures: {'a': (kind: "trolloc", status: [Hunting])}"#;
    let lunge = Attack::Talent(CONTENT.talent("lunge").unwrap());
    let shown = scene(fields).ask(|it| {
        forecast(it, lunge, it.creatures.contacts()[0].foe.unwrap())
            .unwrap()
            .lands
            .chance
            .fraction()
    });
    let landed = scene(&format!(r#"{fields}, actions: [Talent("lunge", 'a')]"#))
        .count(400, |it| it.saw(EventKind::Pounced));
    assert!(shown < 0.9);
    assert_rate(landed, 400, shown);
}

#[test]
fn a_form_has_a_digit_and_a_button_with_its_odds() {
    let mut screen = Screen::scene(
        r#"map: ["@.a"], player: (channels: false, stamina_percent: 37, knacks: ["lunge"], equipment: ["sword"]), creatures: {'a': (kind: "trolloc", status: [Status("paralysed")])}"#,
    );
    screen
        .assert_shows("20% overreach")
        .press(&[bevy::prelude::KeyCode::Digit1; 2]);
    assert_eq!(screen.get("run.player.stamina_percent"), 37 - 7);
}

#[test]
fn the_bot_sweeps_when_it_is_beset() {
    let mut game = scene(
        r#"map: ["b@a"], player: (channels: false, knacks: ["sweep"], equipment: ["sword"]), creatures: {'a': (kind: "trolloc", status: [Hunting]), 'b': (kind: "trolloc", status: [Hunting])}"#,
    );
    assert!(
        matches!(game.bots_choice(), Action::UseTalent(talent, _) if talent.as_str() == "sweep")
    );
}
