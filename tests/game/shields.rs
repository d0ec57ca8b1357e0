//! Shields: who holds them, what breaks them, and stilling.

use proptest::{prelude::*, test_runner::RngSeed};
use sourcebound::{internals::*, prelude::*};

use crate::{support::*, trial::*};

const RUNS: u64 = 1_500;

fn behind(level: i32, held: i32, tied: i32, actions: &str) -> Game {
    scene(&format!(
        r#"map: ["@."], actions: [{actions}],
        player: (level: {level}, spells: ["shield_break"], shield: (held: {held}, tied: {tied}))"#
    ))
}

/// A channeler who knows these weaves, and does nothing else.
fn weaver(map: &str, spells: &str) -> Trial {
    trial(map)
        .traits("Rooted")
        .monster(&format!("channels: (sex: Female, spells: [{spells}])"))
}

/// The player cannot fail a cast, and is strong enough that a shield closes on the subject.
const ADEPT: &str = r#"intelligence: 300, skills: {"spellcasting": 27, "spirit": 27}, mana: 40,
    spells: ["shield", "tie_off", "still", "shield_break"]"#;

fn points(game: &mut Game, who: &str) -> [i64; 2] {
    ["held", "tied"].map(|kind| game.number(&format!("{who}.shield.{kind}")))
}

#[test]
fn a_shield_breaks_as_often_as_its_points_allow() {
    // 50 + 5 × (level − 4 × held − 2 × tied), within 0 and 95.
    for (level, held, tied, rate) in [
        (20, 2, 2, 0.9),
        (8, 2, 0, 0.5),
        (5, 1, 3, 0.25),
        (27, 1, 0, 0.95),
        (1, 3, 0, 0.0),
        (27, 0, 12, 0.65),
    ] {
        assert_rate(
            behind(level, held, tied, "BreakShield")
                .tally(RUNS)
                .get("shield.broken"),
            RUNS,
            rate,
        );
    }
}

#[test]
fn thirteen_cannot_be_broken() {
    let tally = behind(27, 0, 13, "BreakShield").tally(200);
    assert_eq!(
        (tally.get("shield.broken"), tally.get("shield.withstood")),
        (0, 200)
    );
}

#[test]
fn breaking_needs_the_weave_a_turn_and_stamina_but_not_the_source() {
    let mut game = behind(1, 3, 0, "BreakShield");
    assert_eq!(
        (game.number("turn"), game.number("player.stamina_percent")),
        (1, 95)
    );
    let mut untaught = scene(r#"map: ["@"], player: (shield: (tied: 1)), actions: [BreakShield]"#);
    assert_eq!(
        (untaught.reported("action.refused"), untaught.number("turn")),
        (1, 0)
    );
    assert_eq!(untaught.ask(|it| shield_offer(it, Action::Embrace)), None);
}

#[test]
fn the_offer_and_the_sidebar_give_the_points_and_the_odds() {
    let mut game = behind(20, 2, 2, "");
    let offer = game.ask(|it| shield_offer(it, Action::Embrace)).unwrap();
    assert!(
        offer.contains("2 held, 2 tied") && offer.contains("90%"),
        "{offer}"
    );
    assert_eq!(game.ask(source_summary).1, "Cannot embrace: shield of 4");
    assert!(game.afflictions().contains("breaks 90%"));
}

#[test]
fn each_of_a_circle_holds_a_point_and_a_line_runs_to_each() {
    let mut game = weaver("a..@..b", r#""shield""#)
        .player("level: 1, spells: []")
        .hunting()
        .waiting(30)
        .play();
    assert_eq!(points(&mut game, "player"), [2, 0]);
    let here = Cell::new(3, 0);
    assert_eq!(
        game.ask(threads),
        [(Cell::new(0, 0), here), (Cell::new(6, 0), here)]
    );
}

#[test]
fn a_shield_cuts_a_holder_off() {
    let mut game = weaver("a..@", r#""shield""#)
        .player("level: 1, mana: 5")
        .hunting()
        .waiting(30)
        .play();
    assert_eq!(
        (game.reported("source.cut_off"), game.number("player.mana")),
        (1, 0)
    );
}

#[test]
fn killing_stunning_or_hiding_from_a_holder_drops_the_point() {
    let held = |map: &str, state: &str, script: &str| {
        let trial = weaver(map, r#""shield""#)
            .monster("health: 1")
            .modifiers("Evasion: -100");
        points(&mut trial.state(state).script(script).play(), "player")[0]
    };
    assert_eq!(held("@a", "Shielding", "Wait(3)"), 1);
    assert_eq!(held("@a", "Shielding", "Fight, Fight, Fight"), 0);
    assert_eq!(held("@a", "Shielding, Stunned", ""), 0);
    assert_eq!(held("@/.a", "Shielding", "Wait(1)"), 1);
    assert_eq!(held("@/.a", "Shielding", "Close(East)"), 0);
}

#[test]
fn a_holder_must_keep_the_source() {
    let shielded = |script| weaver("@..a", "").player(ADEPT).script(script).play();
    assert_eq!(
        points(&mut shielded(r#"Cast("shield"), Wait(5)"#), "creatures.a"),
        [1, 0]
    );
    assert_eq!(
        points(&mut shielded(r#"Cast("shield"), Release"#), "creatures.a"),
        [0, 0]
    );
}

#[test]
fn tying_off_frees_the_maker_and_the_knot_frays_in_thirty_turns() {
    let after = |turns| {
        let script = format!(r#"Cast("shield"), Cast("tie_off"), Release, Wait({turns})"#);
        points(
            &mut weaver("@..a", "").player(ADEPT).script(&script).play(),
            "creatures.a",
        )
    };
    assert_eq!([after(25), after(30)], [[0, 1], [0, 0]]);
}

#[test]
fn only_a_shield_of_ones_own_can_be_tied_and_only_a_channeler_shielded() {
    let mut game = weaver("@..a", "")
        .player(ADEPT)
        .script(r#"Cast("tie_off"), Cast("still")"#)
        .play();
    assert_eq!(
        (game.reported("action.refused"), game.number("turn")),
        (2, 0)
    );
    let mut game = trial("@..a")
        .player(ADEPT)
        .script(r#"Cast("shield")"#)
        .play();
    assert_eq!(game.reported("monster.shielded"), 0);
}

#[test]
fn stilling_needs_ten_turns_under_a_held_shield() {
    // The turn of the weaving is the first of them.
    let stilled = |turns| {
        let script = format!(r#"Cast("shield"), Wait({turns}), Cast("still")"#);
        weaver("@..a", "")
            .player(ADEPT)
            .script(&script)
            .play()
            .get("creatures.a.burnt_out")
    };
    assert_eq!([stilled(8), stilled(9)], [false, true]);
}

#[test]
fn a_circle_stills_after_fair_warning_and_one_alone_does_not() {
    let circle = |map| {
        weaver(map, r#""shield", "still""#)
            .monster("level: 12")
            .player("level: 1")
            .state("Shielding, Hunting")
            .others(if map.contains('b') {
                r#"'b': (kind: "subject", status: [Shielding, Hunting])"#
            } else {
                ""
            })
    };
    let mut game = circle("a..@..b").waiting(4).play();
    assert!(
        game.afflictions().contains("They can still you in 6 turns"),
        "{}",
        game.afflictions()
    );
    assert_eq!(game.repeat(30, Action::Wait).reported("player.stilled"), 1);
    assert_eq!(
        game.ask(source_summary).1,
        "Cannot embrace: burnt out or stilled"
    );
    assert_eq!(
        circle("a..@...")
            .waiting(40)
            .play()
            .reported("player.stilled"),
        0
    );
}

#[test]
fn a_shielded_enemy_casts_nothing_unless_it_can_break_out() {
    let duel = |spells| {
        let trial = weaver("@..a", spells).monster("level: 10").hunting();
        let mut game = trial
            .player(ADEPT)
            .script(r#"Cast("shield"), Wait(12)"#)
            .play();
        (game.saw(EventKind::BrokeShield), game.wounds().is_empty())
    };
    assert_eq!(duel(r#""magic_dart""#), (false, true));
    assert_eq!(duel(r#""magic_dart", "shield_break""#), (true, false));
}

#[test]
fn every_unique_who_channels_can_break_a_shield() {
    let uniques = CONTENT
        .monsters
        .iter()
        .filter(|(_, kind)| kind.is(Trait::Unique));
    let channelers: Vec<_> = uniques
        .filter_map(|(id, kind)| Some((id, kind.channels.as_ref()?)))
        .collect();
    assert!(!channelers.is_empty());
    for (id, channels) in channelers {
        assert!(channels.spells.contains(&spell("shield_break")), "{id}");
    }
}

/// The percents in a text, in order.
fn percents(text: &str) -> Vec<f64> {
    let words = text
        .split(' ')
        .filter_map(|word| word.trim_end_matches(['.', ',']).strip_suffix('%'));
    words
        .map(|number| number.parse::<f64>().unwrap() / 100.0)
        .collect()
}

/// As `assert_rate`, for a rate that was shown as a whole percent.
#[track_caller]
fn assert_shown(count: u64, runs: u64, shown: f64) {
    let rolled = count as f64 / runs as f64;
    assert_rate(
        count,
        runs,
        if shown == 0.0 || shown == 1.0 {
            shown
        } else {
            rolled.clamp(shown - 0.005, shown + 0.005)
        },
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 10, rng_seed: RngSeed::Fixed(5), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn the_odds_of_an_embrace_that_are_shown_are_those_rolled(stamina in 9..50, blocked: bool) {
        let mut game = scene(&format!(r#"map: ["@"], player: (stamina_percent: {stamina}, blocked: {blocked})"#));
        let shown = percents(&game.ask(source_summary).1);
        let outcomes = [EmbraceOutcome::Held, EmbraceOutcome::Burnout];
        for (outcome, shown) in outcomes.into_iter().zip([shown[0], shown[1]]) {
            assert_shown(game.count(600, |game| game.act(Action::Embrace).saw(EventKind::Embraced(outcome))), 600, shown);
        }
    }

    #[test]
    fn the_odds_of_breaking_out_that_are_shown_are_those_rolled(level in 1..28, held in 1..5, tied in 0..5) {
        let mut game = behind(level, held, tied, "");
        let shown = percents(&game.ask(|it| shield_offer(it, Action::Embrace)).unwrap())[0];
        assert_shown(game.count(600, |game| game.act(Action::BreakShield).saw(EventKind::BrokeShield)), 600, shown);
    }

    #[test]
    fn the_odds_of_a_study_that_are_shown_are_those_rolled(spirit in 0..15, wizardry in 0..12) {
        let mut game = scene(&format!(
            r#"map: ["@"], player: (level: 20, mana: 9, items: ["well"], unknown: ["well"], skills: {{"spirit": {spirit}, "wizardry": {wizardry}}})"#
        ));
        let study = Action::Study(PackIndex(0));
        let shown = percents(&game.ask(|it| warning(it, study)).unwrap());
        for (event, shown) in [("relic.identified", shown[0]), ("relic.mishap", shown[1])] {
            assert_shown(game.count(400, |game| game.act(study).reported(event) == 1), 400, shown);
        }
    }
}

#[test]
fn the_count_to_stilling_begins_only_when_the_circle_is_whole() {
    let trial = weaver("a..@./b", r#""shield", "still""#)
        .monster("level: 12")
        .player("level: 1")
        .state("Shielding, Hunting");
    let mut game = trial
        .others(r#"'b': (kind: "subject", status: [Hunting])"#)
        .script("Move(East), Close(East), Wait(20), Open(East)")
        .play();
    while points(&mut game, "player")[0] < 2 {
        assert!(game.act(Action::Wait).number("turn") < 100);
    }
    assert_eq!(game.repeat(8, Action::Wait).reported("player.stilled"), 0);
}

#[test]
fn one_channeler_has_one_point_in_a_shield_even_when_it_is_tied() {
    let script = r#"Cast("shield"), Cast("tie_off"), Cast("shield")"#;
    let mut game = weaver("@..a", "").player(ADEPT).script(script).play();
    assert!(game.saw(EventKind::Refused(Refusal::AlreadyShielded)));
    assert_eq!(points(&mut game, "creatures.a"), [0, 1]);
}
