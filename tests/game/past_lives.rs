//! The strength, gear, knacks and habits that a ghost has from its owner.

use std::fs;

use sourcebound::{
    internals::{session::Storage, *},
    prelude::*,
};

use tempfile::TempDir;

use crate::{
    graves::{beside, bones, duel, find, haunted},
    support::*,
};

/// What `data/ghosts.ron` gives a ghost for every three levels.
const GHOST_HEALTH: i32 = 8;

#[test]
fn a_ghost_is_as_strong_as_its_owner_and_wears_their_gear() {
    let stats = |life| duel(life).of::<Stats>('g');
    let (young, old, mailed) = (
        stats("level: 4, manner: Archer"),
        stats("level: 9, manner: Archer"),
        stats(r#"level: 9, manner: Archer, gear: ["mail_shirt", "mail_shirt"]"#),
    );
    assert_eq!(
        old[Stat::Health] - young[Stat::Health],
        5 * CONTENT.rules.growth.health_per_level + GHOST_HEALTH * 9 / 3 - GHOST_HEALTH * 4 / 3
    );
    assert_eq!(mailed[Stat::Armour] - old[Stat::Armour], 4);
}

#[test]
fn its_gear_keeps_its_quality_up_to_what_its_form_allows_and_so_does_what_lies_in_its_grave() {
    let armour = |quality| {
        duel(&format!(r#"level: 9, manner: Melee, gear: ["mail_shirt"], makes: {{"mail_shirt": (quality: {quality})}}"#)).of::<Stats>('g')[Stat::Armour]
    };
    // A wraith's things count up to a quality of 3.
    assert_eq!([armour(2), armour(5)].map(|it| it - armour(0)), [2, 3]);

    let mut game = haunted(
        r#"weapon: "sword", makes: {"sword": (quality: 1)}, possession: "sword", possession_make: (quality: 5, hidden: true, name: (1, 1))"#,
        "",
    );
    let (_, grave) = find::<Grave>(&mut game).unwrap();
    let way = beside(&mut game, grave);
    game.act(Action::Move(way)).act(Action::PickUp);
    let (_, sword) = game
        .of::<Pack>('@')
        .iter()
        .find(|it| it.1.kind.as_str() == "sword")
        .unwrap();
    assert_eq!(
        (sword.make.quality, sword.make.hidden, sword.make.name),
        (3, false, None)
    );
}

#[test]
fn it_keeps_as_many_knacks_as_its_level_earned() {
    let sees_warmth = |level, knacks| {
        let stats = |knacks| {
            duel(&format!(
                "level: {level}, manner: Melee, knacks: [{knacks}]"
            ))
            .of::<Stats>('g')
        };
        stats(knacks)[Stat::Infravision] > stats("")[Stat::Infravision]
    };
    let knacks = r#""lunge", "sweep", "night_eyes""#;
    assert_eq!(
        [sees_warmth(5, knacks), sees_warmth(6, knacks)],
        [false, true]
    );
}

#[test]
fn it_uses_its_owners_form_when_it_has_the_knack_the_weapon_and_the_opening() {
    let lunges = |gap, life| {
        let bones = bones(
            &format!(r#"level: 9, manner: Melee, talents: ["lunge"], {life}"#),
            "",
        );
        let mut game = scene(&format!(
            r#"map: ["@{gap}g"], depth: 5, player: (level: 27), creatures: {{'g': (status: [Hunting])}}, {bones}"#
        ));
        game.act(Action::Wait)
            .events
            .iter()
            .any(|it| matches!(it.kind, EventKind::RecalledTalent(_)))
    };
    let swordsman = r#"weapon: "sword", knacks: ["lunge"]"#;
    assert!(lunges(".", swordsman));
    assert!(!lunges("", swordsman));
    assert!(!lunges(".", r#"weapon: "sword""#));
    assert!(!lunges(".", r#"weapon: "quarterstaff", knacks: ["lunge"]"#));
}

fn casts(game: &mut Game, turns: u32) -> Vec<&'static str> {
    game.repeat(turns, Action::Wait);
    let cast = |it: &GameEvent| match it.kind {
        EventKind::Cast(spell) | EventKind::FailedToCast(spell) => Some(spell.as_str()),
        _ => None,
    };
    game.events.iter().filter_map(cast).collect()
}

#[test]
fn it_opens_as_its_owner_did_and_then_prefers_their_favourite() {
    for (opening, favourite) in [
        ("throw_flame", "throw_frost"),
        ("throw_frost", "throw_flame"),
    ] {
        let mut game = duel(&format!(
            r#"level: 10, manner: Caster, daring: 0, spells: ["throw_flame", "throw_frost"], opening: Cast("{opening}"), favourites: ["{favourite}"]"#
        ));
        let mut later = Vec::new();
        for seed in 0..20 {
            let cast = casts(game.again(seed, &Storage::Nothing), 6);
            assert_eq!(cast[0], opening);
            later.extend(&cast[1..]);
        }
        assert!(
            later.iter().filter(|&&it: &&&str| it == favourite).count() * 4 > later.len() * 3,
            "{later:?}"
        );
    }
}

#[test]
fn it_draws_as_deep_as_its_owner_did_and_uses_their_talents() {
    let drew_deep = |daring| {
        let mut game = duel(&format!(
            r#"level: 10, manner: Caster, daring: {daring}, spells: ["throw_flame"]"#
        ));
        game.count(20, |game| {
            game.repeat(4, Action::Wait)
                .events
                .iter()
                .any(|it| matches!(it.kind, EventKind::DrewDeep(_)))
        })
    };
    assert_eq!([drew_deep(0), drew_deep(100)], [0, 20]);
    let mut game = duel(r#"level: 10, manner: Melee, talents: ["blood_tithe"]"#);
    let uses = game
        .repeat(12, Action::Wait)
        .events
        .iter()
        .filter(|it| matches!(it.kind, EventKind::RecalledTalent(_)))
        .count();
    assert_eq!(uses, 1, "it has the talent's cooldown too");
}

#[test]
fn bones_keep_how_the_player_fought() {
    let home = TempDir::new().unwrap();
    let fight = r#"Cast("shock", 'd'), Cast("magic_dart", 'd'), Cast("magic_dart", 'd'), CastDeep("magic_dart", 'd', 1)"#;
    let mut game = scene(&format!(
        r#"map: ["d.@^", "h###"], depth: 3, creatures: {{'d': (kind: "training_dummy"), 'h': (kind: "masterless_warder", status: [Companion])}},
        player: (level: 9, mana: 9, intelligence: 30, skills: {{"spellcasting": 9, "conjurations": 9, "air": 9}}, spells: ["shock", "magic_dart"],
                 equipment: ["dagger", "robe"], items: ["ring_of_warding"], knacks: ["night_eyes"],
                 makes: {{"dagger": (quality: 2), "ring_of_warding": (quality: 1)}}),
        actions: [{fight}, Move(East), Wait(20)]"#
    ));
    assert!((0..20).any(|seed| {
        game.again(seed, &Storage::Legacy(Home::at(home.path())))
            .reported("ghost.written")
            == 1
    }));
    let text = fs::read_to_string(&files_in(&home.path().join("bones"))[0]).unwrap();
    for fact in [
        r#"opening: Cast("shock")"#,
        r#"favourites: ["magic_dart", "shock"]"#,
        "daring: 25",
        r#"gear: ["robe"]"#,
        r#"possession: "ring_of_warding""#,
        r#"companion: "masterless_warder""#,
        r#"knacks: ["night_eyes"]"#,
    ] {
        assert!(text.contains(fact), "no {fact} in {text}");
    }
    assert!(text.len() < 1_000);
    let unspaced: String = text.split_whitespace().collect();
    for make in [
        r#"makes:{"dagger":(quality:2"#,
        "possession_make:(quality:1",
    ] {
        assert!(unspaced.contains(make), "no {make} in {text}");
    }
}

#[test]
fn its_card_lists_its_gear_and_the_knacks_that_it_kept() {
    let mut game = duel(
        r#"level: 4, manner: Melee, weapon: "sword", makes: {"sword": (quality: 1)}, knacks: ["lunge", "sweep", "night_eyes"]"#,
    );
    let cell = game.of::<Position>('g').cell();
    let card = game.ask(|it| {
        contact_card(it, it.creatures.contact_at(cell).unwrap(), Attack::Melee).to_string()
    });
    assert!(
        card.contains("It has a sword +1. Its knacks: Lunge, Sweep."),
        "{card}"
    );
}
