//! The senses that come from telepathy, magic and skills, and what hides from the eye.

use sourcebound::prelude::*;

use crate::{support::*, trial::*};

use Perception::{Full, Partial, Unseen};

/// The subject behind a wall, this many cells away.
fn beyond(distance: usize) -> Trial {
    trial(&format!("@{}a", "#".repeat(distance - 1)))
}

const CIRCLET: &str = r#"equipment: ["circlet_of_minds"]"#;

#[test]
fn telepathy_finds_normal_minds_always_strange_ones_rarely_and_the_mindless_never() {
    let found = |mind| {
        beyond(10)
            .monster(mind)
            .player(CIRCLET)
            .play()
            .count(1_000, |game| game.perception() == Full(Sense::Telepathy))
    };
    assert_eq!([found("mind: Normal"), found("mind: Mindless")], [1_000, 0]);
    assert_rate(found("mind: Strange"), 1_000, 0.1);
    assert_eq!(beyond(11).player(CIRCLET).play().perception(), Unseen);
    assert_eq!(beyond(2).play().perception(), Unseen);
}

#[test]
fn confusion_blurs_telepathy_and_stops_the_lores() {
    assert_eq!(
        beyond(2)
            .player(&format!("{CIRCLET}, status: [Confused]"))
            .play()
            .perception(),
        Partial(Sense::Telepathy)
    );
    let lore = r#"skills: {"nature_lore": 27}, status: [Confused]"#;
    assert_eq!(
        beyond(2).traits("Animal").player(lore).play().perception(),
        Unseen
    );
}

#[test]
fn each_lore_finds_its_own_creatures_from_its_first_level() {
    for (skill, kind, sense) in [
        ("nature_lore", "Animal", Sense::NatureLore),
        ("holy_alliance", "Demon", Sense::HolyAlliance),
        ("blood_dominion", "Undead", Sense::BloodDominion),
    ] {
        let found = |level, distance, traits| {
            beyond(distance)
                .traits(traits)
                .player(&format!(r#"skills: {{"{skill}": {level}}}"#))
                .play()
                .perception()
        };
        assert_eq!(
            [found(0, 2, kind), found(1, 2, kind), found(1, 3, kind)],
            [Unseen, Partial(sense), Unseen]
        );
        // At 5 it reaches 2 + 3 cells, and shows in full to half of that.
        assert_eq!(
            [2, 5, 6].map(|distance| found(5, distance, kind)),
            [Full(sense), Partial(sense), Unseen]
        );
        assert_eq!(found(27, 20, kind), Partial(sense));
        assert_eq!(found(27, 2, ""), Unseen);
    }
}

#[test]
fn at_high_skill_holy_alliance_finds_evil_and_wizardry_finds_casters() {
    let with = |skill, level| format!(r#"skills: {{"{skill}": {level}}}"#);
    let evil = |level| {
        beyond(2)
            .traits("Evil")
            .player(&with("holy_alliance", level))
            .play()
            .perception()
    };
    assert_eq!([11, 12].map(evil), [Unseen, Partial(Sense::HolyAlliance)]);
    let found = |trial: &Trial, level| {
        trial
            .clone()
            .player(&with("wizardry", level))
            .play()
            .perception()
    };
    let armed = |kind| {
        beyond(2)
            .monster("frequency: 1")
            .power(kind, "Missile(range: 1)", "Steal")
    };
    let channeler = beyond(2).monster(r#"channels: (sex: Male, spells: ["shock"])"#);
    assert_eq!(
        [found(&channeler, 11), found(&channeler, 12)],
        [Unseen, Partial(Sense::Wizardry)]
    );
    assert_eq!(
        [found(&armed("Missile"), 27), found(&armed("Spell"), 27)],
        [Unseen, Partial(Sense::Wizardry)]
    );
}

fn heard(distance: usize, player: &str) -> u64 {
    let mut game = beyond(distance)
        .modifiers("Loudness: 0")
        .player(player)
        .play();
    game.count(1_000, |game| game.perception() == Partial(Sense::Hearing))
}

#[test]
fn high_perception_hears_distant_monsters() {
    assert_eq!(heard(12, r#"skills: {"perception": 11}"#), 0);
    // Two thirds of 75 + 60, less 6 for each cell past the first.
    assert_rate(heard(12, r#"skills: {"perception": 12}"#), 1_000, 0.24);
}

#[test]
fn burglary_sharpens_hearing_and_the_lores_for_guild_members_alone() {
    let burglar = |guild| format!(r#"guild: {guild}, skills: {{"burglary": 8, "nature_lore": 1}}"#);
    assert_rate(heard(3, &burglar(false)), 1_000, 0.26);
    assert_rate(heard(3, &burglar(true)), 1_000, 0.42);
    let found = |guild| {
        beyond(4)
            .traits("Animal")
            .player(&burglar(guild))
            .play()
            .perception()
    };
    assert_eq!(
        [false, true].map(found),
        [Unseen, Partial(Sense::NatureLore)]
    );
}

#[test]
fn spells_devices_and_talents_find_what_each_says() {
    let weaver = |spell| {
        format!(
            r#"intelligence: 99, mana: 9, skills: {{"spirit": 27, "air": 27}}, spells: ["{spell}"]"#
        )
    };
    let cases = [
        (
            weaver("watch_weave"),
            r#"Cast("watch_weave")"#,
            "",
            [Partial(Sense::Spell); 2],
        ),
        (
            weaver("sense_the_shadow"),
            r#"Cast("sense_the_shadow")"#,
            "Evil",
            [Unseen, Full(Sense::Spell)],
        ),
        (
            weaver("mind_touch"),
            r#"Cast("mind_touch")"#,
            "",
            [Full(Sense::Telepathy); 2],
        ),
        (
            r#"items: ["rod_of_dowsing"]"#.into(),
            r#"Use("rod_of_dowsing")"#,
            "",
            [Full(Sense::Device); 2],
        ),
        (
            r#"equipment: ["grave_charm"]"#.into(),
            "",
            "Undead",
            [Unseen, Full(Sense::Device)],
        ),
        (
            r#"species: "vampire""#.into(),
            r#"Talent("blood_scent")"#,
            "WarmBlooded",
            [Unseen, Full(Sense::Talent)],
        ),
        (
            r#"species: "deep_dwarf""#.into(),
            r#"Talent("stone_ear")"#,
            "",
            [Partial(Sense::Talent); 2],
        ),
    ];
    for (player, script, traits, expected) in cases {
        assert_eq!(
            beyond(8)
                .player(&player)
                .script(script)
                .without_and_with(traits, Game::perception),
            expected,
            "{script}"
        );
    }
}

#[test]
fn a_talent_needs_its_species_or_skill_and_its_cooldown_but_not_the_source() {
    let twice = r#"Talent("stone_ear"), Talent("stone_ear")"#;
    assert_eq!(
        trial("@").script(twice).play().reported("talent.stone_ear"),
        0
    );
    let mut game = trial("@_")
        .player(r#"species: "deep_dwarf", burnt_out: true"#)
        .script(twice)
        .play();
    assert_eq!(
        (game.reported("talent.stone_ear"), game.number("turn")),
        (1, 1)
    );
    game.repeat(199, Action::Wait).act(Action::UseTalent(
        CONTENT.talent("stone_ear").unwrap(),
        None,
    ));
    assert_eq!(game.reported("talent.stone_ear"), 2);
}

#[test]
fn a_mimic_looks_like_the_ground_and_waits_until_it_strikes_or_is_struck() {
    let lurker = trial("@..a").monster(BITE).hunting();
    assert_eq!(
        lurker.without_and_with("MimicsTerrain", Game::perception),
        [Full(Sense::Light), Unseen]
    );
    let mimic = lurker.traits("MimicsTerrain");
    assert_eq!(mimic.clone().waiting(5).play().cell('a').x, 3);
    assert_eq!(
        mimic
            .clone()
            .script("Move(East), Move(East)")
            .play()
            .perception(),
        Full(Sense::Light)
    );
    assert_eq!(
        mimic.clone().hurt_to(90).play().perception(),
        Full(Sense::Light)
    );
    let spotted = |level| {
        mimic
            .clone()
            .player(&format!(r#"skills: {{"perception": {level}}}"#))
            .play()
            .perception()
    };
    assert_eq!([14, 15].map(spotted), [Unseen, Full(Sense::Perception)]);
}

#[test]
fn the_player_is_told_which_sense_found_a_monster() {
    let mut game = beyond(3).player(CIRCLET).play();
    assert!(game.log().contains("By telepathy you sense a subject."));
    assert!(
        game.card(sourcebound::internals::Attack::Melee)
            .contains("found by telepathy")
    );
    assert_eq!(game.get("creatures.a.sense"), "telepathy");
    let mut game = beyond(2)
        .traits("Undead")
        .player(r#"skills: {"blood_dominion": 1}"#)
        .play();
    assert!(
        game.log()
            .contains("By Blood Dominion you sense something undead to the east.")
    );
}

#[test]
fn a_monster_sensed_through_a_wall_does_not_keep_you_from_resting() {
    let mut game = beyond(3)
        .player(&format!("{CIRCLET}, hp_percent: 50"))
        .script("Rest")
        .play();
    assert_eq!(game.health_lost('@'), 0);
}

#[test]
fn a_stealthy_character_in_the_dark_slips_past_a_sleeper_that_a_clanking_one_wakes() {
    let walk = "Move(East), ".repeat(10);
    let woken = |player| {
        let corridor = trial("@,,,,,,,,,, #####,##### #####w#####")
            .others(r#"'w': (kind: "trolloc", status: [Asleep])"#);
        corridor
            .player(player)
            .script(&walk)
            .play()
            .count(200, |game| game.saw(EventKind::Woke))
    };
    let (sneak, knight) = (
        woken(r#"skills: {"stealth": 8}"#),
        woken(r#"equipment: ["plate_harness", "torch"]"#),
    );
    assert!(sneak < 30 && knight > 80, "{sneak} and {knight}");
}

#[test]
fn wizardry_finds_a_caster_of_spells_but_not_a_creature_with_a_knack() {
    let found = |kind| {
        let trial = trial("@#a")
            .state("Asleep")
            .power(kind, "Missile(range: 5)", r#"Damage(dice: "1")"#)
            .monster("frequency: 50");
        trial
            .player(r#"skills: {"wizardry": 20}"#)
            .play()
            .perception()
            != Perception::Unseen
    };
    assert_eq!(["Spell", "Knack"].map(found), [true, false]);
}

#[test]
fn a_mimic_that_has_struck_stays_found_and_gives_chase() {
    let trial = trial(".....@a")
        .traits("MimicsTerrain")
        .monster(BITE)
        .hunting();
    let mut game = trial
        .script("Wait(2), Move(West), Move(West), Wait(10)")
        .play();
    assert_eq!(game.perception(), Full(Sense::Light));
    assert_eq!(game.cell('a').x, 4);
}

#[test]
fn a_tracker_gives_up_a_trail_that_ends_and_does_not_take_it_up_again() {
    let walk = "Move(East), ".repeat(20);
    let trial = trial("a,,,,@,,,~~~~~~~~~~~~~~~~~~,")
        .modifiers("Speed: -7")
        .monster("senses: (hearing: 0, dark_sight: 0, scent: 200)")
        .hunting();
    let mut game = trial.script(&format!("{walk} Wait(90)")).play();
    assert_eq!(game.reported("monster.lost_trail"), 1);
}
