//! Memorising and forgetting spells.

use sourcebound::{internals::*, prelude::*};

use crate::{
    books::{SAGE, student},
    support::*,
    trial::*,
};

pub fn obstacle(player: &str, spell: &str) -> Option<Obstacle> {
    let mut game = student(player, &format!(r#"Memorise("{spell}")"#));
    let obstacle = game.events.iter().find_map(|event| match event.kind {
        EventKind::Refused(Refusal::CannotMemorise(obstacle)) => Some(obstacle),
        _ => None,
    });
    assert_eq!(
        game.number("turn") == 0,
        obstacle.is_some(),
        "only a refusal is free"
    );
    assert_eq!(
        game.reported("memorise.refused"),
        u64::from(obstacle.is_some())
    );
    obstacle
}

fn some_spells(count: usize) -> Vec<&'static str> {
    let slight = CONTENT
        .spells
        .ids()
        .filter(|&id| levels_taken(&CONTENT, &[id]) <= 3);
    slight
        .map(Id::as_str)
        .filter(|&id| id != "shock")
        .take(count)
        .collect()
}

#[test]
fn a_spellbook_must_be_read_before_it_can_be_learnt_from() {
    let player = format!(r#"{SAGE}, items: ["book_of_frost"], unknown: ["book_of_frost"]"#);
    assert_eq!(obstacle(&player, "freeze"), Some(Obstacle::NoBook));
    let mut game = student(&player, r#"Read("book_of_frost"), Memorise("freeze")"#);
    assert!(game.log().contains("You read a book of Frost"));
    assert_eq!(game.get("spells"), serde_json::json!(["freeze"]));
}

#[test]
fn each_restriction_refuses_at_no_cost() {
    for (player, expected) in [
        ("level: 6, skills: {\"spellcasting\": 1}", None),
        (
            "level: 6, skills: {\"spellcasting\": 0, \"ice\": 1}",
            Some(Obstacle::TooFewLevels),
        ),
        ("level: 7, skills: {\"spellcasting\": 0, \"ice\": 1}", None),
        (
            "level: 9, skills: {\"spellcasting\": 0}",
            Some(Obstacle::NoMagicSkill),
        ),
        (
            "level: 5, skills: {\"spellcasting\": 9}",
            Some(Obstacle::TooAdvanced),
        ),
        ("level: 9, status: [Confused]", Some(Obstacle::Confused)),
        (
            "level: 9, status: [Status(\"berserk\")]",
            Some(Obstacle::Berserk),
        ),
        (
            "level: 9, spells: [\"fireball\"]",
            Some(Obstacle::AlreadyKnown),
        ),
        // 6 − 1 + 2 × 2 = 9 levels.
        (
            "level: 6, skills: {\"spellcasting\": 2}, spells: [\"gale\"]",
            None,
        ),
        (
            "level: 6, skills: {\"spellcasting\": 2}, spells: [\"gale\", \"shock\"]",
            Some(Obstacle::TooFewLevels),
        ),
    ] {
        assert_eq!(
            obstacle(&format!(r#"books: [["fireball"]], {player}"#), "fireball"),
            expected,
            "{player}"
        );
    }
}

#[test]
fn twenty_spells_is_the_limit_but_for_selective_amnesia() {
    let knowing = |count| {
        format!(
            r#"{SAGE}, books: [["shock", "selective_amnesia"]], spells: {:?}"#,
            some_spells(count)
        )
    };
    assert_eq!(obstacle(&knowing(19), "shock"), None);
    assert_eq!(
        obstacle(&knowing(20), "shock"),
        Some(Obstacle::TooManySpells)
    );
    assert_eq!(obstacle(&knowing(20), "selective_amnesia"), None);
}

#[test]
fn fireball_and_delayed_fireball_take_seven_levels_in_either_order() {
    for [first, second] in [
        ["fireball", "delayed_fireball"],
        ["delayed_fireball", "fireball"],
    ] {
        let player = format!(
            r#"level: 8, skills: {{"spellcasting": 0, "fire": 1}}, spells: ["{first}"], books: [["{second}"]]"#
        );
        assert_eq!(obstacle(&player, second), None);
        assert_eq!(levels_taken(&CONTENT, &[spell(first), spell(second)]), 7);
    }
}

#[test]
fn four_peoples_have_exactly_their_bans() {
    let ghoul = "alter_self berserker_rage blade_hands revivification cure_poison deaths_door dragon_form ice_form necromutation \
        resist_poison spider_form statue_form stoneskin symbol_of_torment tame_beasts";
    let mummy = format!("{ghoul} intoxicate passwall regeneration summon_horrible_things");
    let all: Vec<_> = CONTENT.spells.ids().collect();
    for (species, bans) in [
        ("westlander", ""),
        ("aiel", ""),
        ("sea_folk", ""),
        ("deep_dwarf", "regeneration"),
        ("ghoul", ghoul),
        ("mummy", &mummy),
        ("vampire", "revivification deaths_door necromutation"),
    ] {
        let mut game = student(
            &format!(r#"{SAGE}, species: "{species}", books: [{all:?}]"#),
            "",
        );
        for &spell in &all {
            let expected = if bans.split(' ').any(|it| it == spell.as_str()) {
                Err(Obstacle::WrongSpecies)
            } else {
                Ok(())
            };
            assert_eq!(
                game.ask(|it| books::student(it).verdict(spell)),
                expected,
                "{species} {spell}"
            );
        }
    }
}

#[test]
fn memorising_takes_a_turn_a_level_and_starts_over_if_broken() {
    let player = format!(r#"{SAGE}, books: [["fireball"]]"#);
    let mut game = student(&player, r#"Memorise("fireball")"#);
    assert_eq!(
        (game.number("turn"), game.reported("memorise.learned")),
        (6, 1)
    );

    let study = Action::Memorise(spell("fireball"));
    let mut game = student(&player, "");
    game.repeat(5, study).act(Action::Wait).repeat(5, study);
    assert_eq!(
        (
            game.reported("memorise.interrupted"),
            game.reported("memorise.learned")
        ),
        (1, 0)
    );
    assert_eq!(
        trial("@a")
            .monster(BITE)
            .hunting()
            .player(&player)
            .play()
            .repeat(20, study)
            .reported("memorise.learned"),
        0
    );
}

#[test]
fn the_chance_shown_is_the_chance_rolled_and_failure_is_harmless() {
    // The failure number is 60 − 2 × 9 + 3 = 45.
    let mut game = student(
        r#"level: 1, intelligence: 9, books: [["freeze"]]"#,
        r#"Memorise("freeze")"#,
    );
    assert_rate(game.tally(3_000).get("memorise.learned"), 3_000, 0.7483);
    assert_eq!(game.count(100, |game| !game.wounds().is_empty()), 0);
}

#[test]
fn the_warning_has_five_bands_in_varied_words_beside_the_exact_chance() {
    let warned = |game: &mut Game| {
        game.ask(|it| warning(it, Action::Memorise(spell("bewilder"))))
            .unwrap()
    };
    // Each failure number is 95 − 2 × Intelligence, and curved below 45.
    for (intelligence, band, chance) in [
        (7, "very", 14),
        (8, "quite", 17),
        (17, "quite", 46),
        (18, "rather", 50),
        (25, "rather", 75),
        (31, "somewhat", 82),
        (50, "not that", 94),
    ] {
        let words = warned(&mut student(
            &format!(r#"level: 9, intelligence: {intelligence}, books: [["bewilder"]]"#),
            "",
        ));

        assert!(
            words.contains(&format!("is {band} ")) && words.contains(&format!(" {chance}%")),
            "{intelligence}: {words}"
        );
    }
    let mut game = student(r#"level: 9, books: [["bewilder"]]"#, "");
    let wordings: std::collections::BTreeSet<_> =
        (0..150).map(|_| warned(game.act(Action::Wait))).collect();
    assert_eq!(wordings.len(), 3 * 4);
}

#[test]
fn blurry_vision_spoils_a_quarter_of_tries_for_each_level() {
    for level in 1..=3 {
        let player =
            format!(r#"{SAGE}, books: [["gale"]], mutations: {{"blurry_vision": {level}}}"#);
        assert_rate(
            student(&player, r#"Memorise("gale")"#)
                .tally(600)
                .get("memorise.failed"),
            600,
            0.25 * f64::from(level),
        );
    }
}

#[test]
fn failing_with_a_closed_book_brings_a_miscast_of_its_school_that_is_mostly_severe() {
    for (book, god, wanted, school, severe) in [
        (
            "book_of_annihilations",
            "vehumet",
            "fire_storm",
            Skill::Conjurations,
            0.724,
        ),
        (
            "book_of_demonology",
            "vehumet",
            "summon_demon",
            Skill::Summonings,
            0.665,
        ),
        (
            "necronomicon",
            "kikubaaqudgha",
            "deaths_door",
            Skill::Necromancy,
            0.724,
        ),
    ] {
        let mut game = student(
            &format!(r#"level: 27, god: "{god}", items: ["{book}"]"#),
            &format!(r#"Memorise("{wanted}")"#),
        );
        let tally = game.tally(500);
        assert_rate(tally.get("miscast.3"), tally.get("memorise.failed"), severe);
        let is_astray = |event: &EventKind| matches!(*event, EventKind::Miscast { school: other, .. } if other != school);
        assert_eq!(game.count(30, |game| game.times(is_astray) > 0), 0);
    }
}

#[test]
fn selective_amnesia_frees_one_spell_and_restores_no_mana() {
    let player = format!(r#"{SAGE}, mana: 10, spells: ["selective_amnesia", "fireball", "gale"]"#);
    let mut game = student(
        &player,
        r#"Forget("gale"), Cast("selective_amnesia"), Forget("fireball"), Forget("gale")"#,
    );
    assert_eq!(
        game.get("spells"),
        serde_json::json!(["selective_amnesia", "gale"])
    );
    assert_eq!(
        (game.number("player.mana"), game.reported("action.refused")),
        (6, 2)
    );
}

#[test]
fn a_closed_books_miscast_is_not_warned_of_for_a_spell_that_has_been_watched() {
    let mut game = student(
        r#"level: 27, god: "vehumet", items: ["book_of_annihilations"]"#,
        "",
    );
    let (player, storm) = (game.entity('@'), spell("fire_storm"));
    let warns = |game: &mut Game| {
        game.ask(|it| warning(it, Action::Memorise(storm)))
            .unwrap()
            .contains("brings a miscast")
    };
    assert!(warns(&mut game));
    game.world()
        .get_mut::<Library>(player)
        .unwrap()
        .watched
        .insert(storm, u8::MAX);
    assert!(!warns(&mut game));
}
