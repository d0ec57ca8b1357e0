//! Noises, darkness, pockets, silent kills, and passing unseen.

use sourcebound::{internals::*, prelude::*};

use crate::support::*;

#[test]
fn a_thrown_stone_draws_the_unaware_and_not_a_hunter_who_sees_you() {
    for (status, is_drawn) in [("", true), ("Hunting", false), ("Asleep", false)] {
        let mut game = scene(&format!(
            r#"map: ["@,,,,,,a"], player: (skills: {{"stealth": 27}}), creatures: {{'a': (kind: "trolloc", status: [{status}])}}"#
        ));
        game.act(Action::UseTalent(
            CONTENT.talent("throw_a_stone").unwrap(),
            Some(Cell::new(5, 0)),
        ));
        assert_eq!(
            game.reported("monster.distracted") > 0,
            is_drawn,
            "{status}"
        );
    }
}

#[test]
fn a_flame_is_snuffed_from_afar() {
    let mut game =
        scene(r#"map: ["@..c*"], terrain: {'c': "candles"}, player: (skills: {"stealth": 3})"#);
    game.act(Action::UseTalent(
        CONTENT.talent("snuff_a_flame").unwrap(),
        Some(Cell::new(4, 0)),
    ));
    assert_eq!(
        [game.terrain(3, 0), game.terrain(4, 0)],
        ["cold_candles", "cold_brazier"]
    );
}

#[test]
fn hiding_needs_darkness_and_shakes_off_a_hunter() {
    let hides = |map| {
        scene(&format!(
            r#"map: ["{map}"], player: (skills: {{"stealth": 20}}), creatures: {{'a': (kind: "trolloc", status: [Hunting])}}, actions: [Talent("hide")]"#
        ))
    };
    assert!(hides("@......a").saw(EventKind::Refused(Refusal::NoOpening)));
    assert!(matches!(
        hides("@,,,,,,a").of::<Awareness>('a'),
        Awareness::Searching { .. }
    ));
}

#[test]
fn a_pocket_is_picked_at_the_odds_of_the_rules_and_only_once() {
    let pick = |kind| {
        scene(&format!(
            r#"map: ["@a"], player: (skills: {{"burglary": 2, "stealth": 27}}), creatures: {{'a': (kind: "{kind}", status: [Asleep])}}, actions: [Talent("pick_pocket", 'a'), Talent("pick_pocket", 'a')]"#
        ))
    };
    let level = CONTENT[CONTENT.monster("trolloc").unwrap()].level;
    let picked = pick("trolloc").count(400, |it| {
        let is_picked = it.of::<Purse>('@').0 > 0;
        assert_eq!(it.reported("pocket.picked"), u64::from(is_picked));
        assert_eq!(
            matches!(it.of::<Awareness>('a'), Awareness::Hunting { .. }),
            !is_picked
        );
        is_picked
    });
    assert_rate(picked, 400, f64::from(60 + 4 * 2 - 3 * level) / 100.0);
    assert!(pick("wolf").saw(EventKind::Refused(Refusal::NoPockets)));
}

#[test]
fn killing_a_sleeper_wakes_nobody_and_killing_a_waker_may() {
    let wakings = |status| {
        scene(&format!(r#"map: ["b.@a"], player: (strength: 99), creatures: {{'a': (kind: "cave_bat", hp_percent: 1, status: [{status}]), 'b': (kind: "trolloc", status: [Asleep])}}, actions: [Attack(East)]"#))
            .count(100, |it| it.saw(EventKind::Woke))
    };
    assert_eq!(wakings("Asleep"), 0);
    assert!(wakings(r#"Hunting, Status("paralysed")"#) > 0);
}

#[test]
fn passing_a_foe_unseen_earns_seven_tenths_once_and_its_death_the_rest() {
    let mut game = scene(
        r#"map: ["a.@.........."], player: (level: 27, strength: 999, skills: {"stealth": 27}, status: [Status("silenced")]), creatures: {'a': (kind: "trolloc", status: [Asleep])}"#,
    );
    let start = game.of::<Experience>('@').total();
    let earned = |game: &mut Game| game.of::<Experience>('@').total() - start;
    // At level 27 a kill is divided by 100, and experience is kept in thousandths.
    let whole = 10 * i64::from(CONTENT[CONTENT.monster("trolloc").unwrap()].experience);
    let (east, west) = (Action::Move(Direction::East), Action::Move(Direction::West));
    assert_eq!(earned(game.repeat(4, east)), 0);
    assert_eq!(earned(game.act(east)), whole * 7 / 10);
    assert_eq!(earned(game.repeat(5, west).repeat(5, east)), whole * 7 / 10);
    assert_eq!(earned(game.repeat(7, west)), whole);
}

#[test]
fn the_bot_robs_a_sleeper_before_it_strikes() {
    let mut game = scene(
        r#"map: ["@a"], player: (channels: false, skills: {"burglary": 12}), creatures: {'a': (kind: "trolloc", status: [Asleep])}"#,
    );
    assert!(
        matches!(game.bots_choice(), Action::UseTalent(talent, _) if talent.as_str() == "pick_pocket")
    );
}

#[test]
fn a_sneaking_bot_covers_its_light_and_walks_past_a_sleeper_that_it_could_not_kill_at_a_blow() {
    let play = |sneaks| {
        let mut game = scene(
            r#"map: [",,,,,,,,,,,,,,", ",,,,,,,,,,,,,,", "@,a,,,,,,,,,,>"], creatures: {'a': (kind: "trolloc", status: [Asleep])},
            player: (channels: false, level: 2, skills: {"stealth": 20}, equipment: ["torch"], studied: ["trolloc"])"#,
        );
        let mut bot = Bot::default().sneaking(sneaks);
        game.autoplay(&mut bot, 1);
        let is_dark = game.get("player.light_covered") == true;
        game.autoplay(&mut bot, 6);

        (
            is_dark,
            game.number("creatures.a.hp") == game.number("creatures.a.max_hp"),
        )
    };
    assert_eq!([play(true), play(false)], [(true, true), (false, false)]);
}
