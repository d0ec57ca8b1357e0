//! Decisions and what follows from them, and the foe who shadows a run.

use std::collections::BTreeSet;

use sourcebound::{internals::*, prelude::*};

use crate::support::*;

fn after_saying(does: &str) -> Game {
    let topic = format!(
        r#"{{"test": (speaker: "echo_of_the_makers", ask: "Well?", reply: "Well.", does: [{does}])}}"#
    );
    Game::with(modded(&[("data/dialogue.ron", &topic)]).unwrap()).scene(
        r#"map: ["@a..", "...."], creatures: {'a': (kind: "echo_of_the_makers")}, player: (level: 9), actions: [Ask(East, Say("test"))]"#,
    )
}

#[test]
fn a_word_can_bring_an_ally_a_fight_or_a_price_on_your_head_and_send_its_speaker_away() {
    let sides = |game: &mut Game| {
        game.ask(|it| {
            (
                it.creatures.companions().len(),
                it.creatures.contacts().len(),
            )
        })
    };
    assert_eq!(
        sides(&mut after_saying(r#"Recruit("captive_soldier")"#)),
        (1, 0)
    );
    assert_eq!(sides(&mut after_saying(r#"Ambush("wolf")"#)), (0, 1));
    assert_eq!(
        after_saying(r#"Outlaw("white_tower")"#).get("outlawed"),
        true
    );
    let mut game = after_saying(r#"Dismiss("echo_of_the_makers")"#);
    assert_eq!(
        (game.number("monsters"), game.number("experience.pool")),
        (0, after_saying("").number("experience.pool"))
    );
    assert!(game.log().contains("Well."));
}

#[test]
fn one_who_departs_is_not_slain_and_leaves_nothing_but_a_note() {
    let mut game = scene(
        r##"map: ["@a"], creatures: {'a': (kind: "shy", status: [Asleep])}, actions: [Attack(East)],
        monsters: {"shy": (name: "shy one", description: "Made up.", look: ("monsters/wolf", "#ffffff"), level: 3, health: 900, experience: 900,
            senses: (sleep: 50), drops: (always: ["sword"]),
            triggers: [(on: IsHit, ability: (shape: Caster, effects: [Note("struck"), Depart]))])}"##,
    );
    let journal = game.of::<Journal>('@');
    assert!(journal.notes.contains("struck") && journal.slain.is_empty());
    assert_eq!(
        (game.number("monsters"), game.number("experience.total")),
        (0, 0)
    );
    assert!(game.ask(|it| it.floor.map.items.is_empty()));
}

#[test]
fn a_note_that_nothing_makes_is_refused_with_the_one_that_was_meant() {
    let topics = r#"{"a": (speaker: "peddler", ask: "A?", reply: "A.", does: [Note("bought_a_pot")]),
        "b": (speaker: "peddler", ask: "B?", reply: "B.", when: [Not(Noted("bought_a_pan"))])}"#;
    let error = modded(&[("data/dialogue.ron", topics)])
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("nothing makes the note") && error.contains("bought_a_pot"),
        "{error}"
    );
}

fn visitor(game: &mut Game) -> Option<(&'static str, String)> {
    let world = game.world();
    world
        .query::<(&Monster, &Identity)>()
        .iter(world)
        .map(|it| (it.0.kind(), it.1.name.clone()))
        .next()
}

#[test]
fn the_nemesis_comes_once_at_each_stage_under_one_name_that_the_seed_picks() {
    let content = modded(&[("data/campaign.ron", "(nemesis: (one_in: 1))")]).unwrap();
    let visits = &content.campaign.nemesis.visits;
    let meet = |depth: i32, seed| {
        let mut game = Game::with(content.clone()).scene(&format!(
            r#"map: ["@+................."], campaign: true, depth: {depth}, player: (level: 27), actions: [Wait(3)]"#
        ));
        game.again(seed, &session::Storage::Nothing);
        assert!(game.reported("nemesis.came") <= 1);
        let before = visitor(&mut game);
        let saved = Snapshot::capture(game.world());
        resume_run(game.world(), &saved);
        assert_eq!(visitor(&mut game), before);
        before
    };
    assert!(visits.len() >= 2);
    assert_eq!(meet(visits[0].depth - 1, 0), None);
    assert_eq!(meet(8, 0), None, "a boss's floor is left to the boss");
    let name = meet(visits[0].depth, 0).unwrap().1;
    for visit in visits {
        assert_eq!(
            meet(visit.depth, 0),
            Some((visit.monster.as_str(), name.clone()))
        );
    }
    assert!(BTreeSet::from_iter((0..8).map(|seed| meet(visits[0].depth, seed))).len() > 2);
}

#[test]
fn every_faction_has_two_decisions_and_goals_mostly_its_own() {
    let quests_of = |faction| {
        CONTENT
            .quests
            .values()
            .filter(move |it| it.when.contains(&Condition::Member(faction)))
    };
    let goals_of =
        |faction| BTreeSet::from_iter(quests_of(faction).map(|it| format!("{:?}", it.goals)));
    for faction in CONTENT.factions.ids() {
        let is_a_decision = |goal: &Condition| matches!(goal, Condition::Any(all) if all.iter().filter(|it| matches!(it, Condition::Said(_))).count() >= 2);
        let decisions = quests_of(faction).filter(|it| it.goals.iter().any(is_a_decision));
        assert!(decisions.count() >= 2, "{faction}");
        for other in CONTENT.factions.ids().filter(|&it| it != faction) {
            let (own, others) = (goals_of(faction), goals_of(other));
            assert!(
                2 * own.intersection(&others).count() < own.len(),
                "{faction} and {other}"
            );
        }
    }
}

#[test]
fn a_dream_has_someone_to_speak_to() {
    let mut game = scene(
        r##"map: ["@a..."], depth: 3, monsters: {"sleeper": (name: "x", description: "Made up.", look: ("monsters/wolf", "#ffffff"), level: 1, health: 9,
            traits: [Rooted], triggers: [(on: Notices, ability: (shape: Gaze(range: 5), effects: [Dream(turns: 20)]))])},
            creatures: {'a': (kind: "sleeper")}, actions: [Wait(3)]"##,
    );
    assert!(
        game.ask(|it| it.me.dreaming.is_some()
            && it.creatures.friends().iter().any(|it| it.is_resident()))
    );
}

#[test]
fn a_note_that_nothing_makes_is_refused_wherever_it_is_asked_for() {
    for (file, id, field) in [
        ("knacks", "sprint", "when"),
        ("factions", "white_tower", "admits"),
        ("worlds", "what_was", "admits"),
        ("worlds", "what_was", "passed_when"),
    ] {
        let entry = format!(r#"{{"{id}": ({field}: [Noted("never_made")])}}"#);
        let error = modded(&[(&format!("data/{file}.ron"), &entry)])
            .unwrap_err()
            .to_string();
        assert!(error.contains("nothing makes the note"), "{error}");
    }
}
