//! The spark and its sickness, and the taint on saidin.

use sourcebound::{internals::*, prelude::*};

use crate::{support::*, trial::*};

fn untrained(sicknesses: u32, actions: &str) -> Game {
    scene(&format!(
        r#"map: ["@."], player: (level: 10, standing: Untrained, sicknesses: {sicknesses}), actions: [{actions}]"#
    ))
}

/// A man with a capacity of 20, who cannot fail a cast.
fn tainted(pools: u32, more: &str) -> Trial {
    trial(",,,,,,,,,,,,, ,,,,,,@>,,,,, ,,,,,,,,,,,,,").player(&format!(
        r#"sex: Male, level: 4, intelligence: 300, skills: {{"spellcasting": 11}}, spells: ["lightning_bolt"], taint: {pools}, {more}"#
    ))
}

#[test]
fn each_sickness_comes_sooner_than_the_last_and_is_foretold() {
    let mut game = untrained(0, "");
    for delay in [900, 600, 400, 250, 150, 80, 30] {
        let before = game.reported("spark.sickened");
        game.act(Action::Embrace).act(Action::Release);
        assert!(
            game.log()
                .contains(&format!("will follow in {delay} turns"))
        );
        assert_eq!(
            game.repeat(delay - 4, Action::Wait)
                .reported("spark.sickened"),
            before
        );
        assert_eq!(
            game.repeat(4, Action::Wait).reported("spark.sickened"),
            before + 1
        );
    }
    assert!(game.afflictions().contains("channeling now kills 80%"));
    assert!(
        game.ask(|it| warning(it, Action::Embrace))
            .unwrap()
            .contains("faction")
    );
}

#[test]
fn the_sickness_saps_life_while_it_lasts() {
    let mut game = untrained(6, "");
    let whole = game.number("player.max_hp");
    game.act(Action::Embrace).repeat(31, Action::Wait);
    assert_eq!(game.number("player.max_hp"), whole * 70 / 100);
    assert_eq!(game.repeat(51, Action::Wait).number("player.max_hp"), whole);
}

#[test]
fn when_the_two_meet_four_in_five_die_and_the_rest_are_blocked_wilders() {
    const RUNS: u64 = 1_500;
    let deaths = untrained(7, "Embrace").count(RUNS, |game| {
        let died = game.reported("spark.died") == 1;
        assert_eq!(game.get("outcome") == "died", died);
        assert_eq!(
            game.get("standing") == "Wilder" && game.get("player.blocked") == true,
            !died
        );
        died
    });
    assert_rate(deaths, RUNS, 0.8);
}

#[test]
fn the_trained_the_enrolled_and_wilders_never_sicken() {
    for standing in ["Trained", "Enrolled", "Wilder"] {
        let mut game = scene(&format!(
            r#"map: ["@"], player: (standing: {standing}, sicknesses: 7), actions: [Embrace, Wait(5)]"#
        ));
        let tally = game.tally(20);
        assert_eq!(
            tally.get("spark.died") + tally.get("spark.survived"),
            0,
            "{standing}"
        );
    }
}

#[test]
fn the_untrained_channel_unbidden_only_when_hurt_and_hunted() {
    const RUNS: u64 = 600;
    let lashes = |standing, health, state| {
        let player =
            format!(r#"standing: {standing}, hp_percent: {health}, spells: ["magic_dart"]"#);
        trial("@.a")
            .traits("Rooted")
            .state(state)
            .player(&player)
            .waiting(1)
            .play()
            .tally(RUNS)
            .get("spark.unbidden")
    };
    assert_rate(lashes("Untrained", 30, "Hunting"), RUNS, 0.15);
    assert_eq!(
        [
            lashes("Untrained", 90, "Hunting"),
            lashes("Trained", 30, "Hunting")
        ],
        [0, 0]
    );
}

#[test]
fn men_have_a_tenth_more_capacity() {
    let capacity = |sex| {
        scene(&format!(
            r#"map: ["@"], player: (sex: {sex}, level: 16, skills: {{"spellcasting": 11}})"#
        ))
        .number("player.capacity")
    };
    assert_eq!([capacity("Female"), capacity("Male")], [30, 33]);
}

#[test]
fn casting_at_foes_adds_up_to_a_quarter_and_casting_at_nothing_adds_nothing() {
    let after = |casts: usize, aim: i32| {
        let adept = r#"level: 26, intelligence: 300, skills: {"spellcasting": 11}, spells: ["lightning_bolt"]"#;
        let bout =
            format!(r#"CastAt("lightning_bolt", (2, {aim})), "#).repeat(8) + "Release, Rest, ";
        let trial = trial("@.a ... ...")
            .monster("health: 10000, experience: 10")
            .modifiers("ResistLightning: 100")
            .traits("Inert, Rooted");
        trial
            .player(adept)
            .script(&bout.repeat(casts / 8))
            .play_with(modded(&[("data/rules.ron", "(wear: (share: 0))")]).unwrap())
            .number("player.capacity")
    };
    // 40 to begin with, and a percent for every 60 mana. A few bolts miss.
    assert_eq!([after(136, 0), after(400, 0), after(136, 2)], [44, 50, 40]);
}

#[test]
fn taint_builds_with_each_pool_that_a_man_spends_until_saidin_is_cleansed() {
    let pool = r#"CastAt("lightning_bolt", (12, 1)), "#.repeat(4);
    let mut man = tainted(7, "").script(&pool).play();
    assert_eq!(
        (man.number("taint"), man.reported("taint.deepened")),
        (8, 1)
    );
    assert!(man.afflictions().contains("Taint: nausea"));
    assert_eq!(
        tainted(20, "saidin_cleansed: true")
            .script(&pool)
            .play()
            .number("taint"),
        0
    );
    let woman =
        r#"level: 6, intelligence: 300, skills: {"spellcasting": 11}, spells: ["lightning_bolt"]"#;
    assert_eq!(
        tainted(0, "")
            .player(woman)
            .script(&pool)
            .play()
            .number("taint"),
        0
    );
}

#[test]
fn only_a_new_floor_eases_the_taint_a_stage() {
    let mut game = tainted(20, "").script("Move(East), Descend").play();
    assert_eq!(game.number("taint"), 12);
    assert_eq!(
        game.act(Action::Ascend)
            .act(Action::Descend)
            .number("taint"),
        12
    );
}

#[test]
fn the_first_stage_brings_nausea() {
    const RUNS: u64 = 500;
    let sickened = |pools| {
        tainted(pools, "")
            .script("Embrace")
            .play()
            .count(RUNS, |game| game.has_status("player", "nauseous"))
    };
    assert_eq!(sickened(7), 0);
    assert_rate(sickened(8), RUNS, 0.35);
}

#[test]
fn the_second_brings_contacts_that_are_not_there_and_look_like_any_other() {
    let haunted = |pools| {
        let mut game = tainted(pools, "").play();
        let is_haunted = |_: &u32| {
            let is_a_mark = game.act(Action::Wait).ask(|it| {
                it.creatures
                    .contacts()
                    .first()
                    .map(|contact| contact.foe.is_none())
            });
            assert_ne!(is_a_mark, Some(false));
            is_a_mark.is_some()
        };
        (0..500).filter(is_haunted).count()
    };
    assert_eq!(haunted(15), 0);
    assert!(haunted(16) > 0);
}

#[test]
fn the_third_looses_weaves_while_saidin_is_held() {
    const RUNS: u64 = 40;
    let loosed = |pools, more| {
        tainted(pools, more)
            .waiting(20)
            .play()
            .tally(RUNS)
            .get("taint.loosed")
    };
    assert_rate(
        loosed(24, "mana: 20, equipment: [], hp_percent: 100"),
        RUNS * 20,
        0.04,
    );
    assert_eq!([loosed(23, "mana: 20"), loosed(24, "")], [0, 0]);
}

#[test]
fn channeling_into_a_thing_taints_and_sickens_as_a_spell_does() {
    let study = r#"items: ["adam"], unknown: ["adam"], mana: 20"#;
    let mut man = tainted(0, study).script(r#"Study("adam")"#).play();
    assert!(man.afflictions().contains("Taint: faint"));
    let mut spark = tainted(0, &format!("{study}, standing: Untrained"))
        .script(r#"Study("adam")"#)
        .play();
    assert!(spark.log().contains("will follow in 900 turns"));
}
