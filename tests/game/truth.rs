//! What the screen says is so.

use rand::{RngExt, seq::IndexedRandom};
use sourcebound::{
    internals::{session::Storage, *},
    prelude::*,
};

use crate::{support::*, trial::*};

fn card(game: &mut Game, attack: Attack) -> String {
    let cell = game.cell('a');
    game.ask(|it| cell_card(it, cell, attack).unwrap().to_string())
}

/// The chance that a card gives after a word. With none, it says that there is none.
fn shown(card: &str, word: &str) -> f64 {
    let after = card.split_once(&format!("{word} ")).map(|it| it.1);
    let percent = after.and_then(|it| it.split_once('%')?.0.parse::<f64>().ok());
    percent.unwrap_or(0.0) / 100.0
}

#[test]
fn over_many_scenes_the_odds_shown_are_the_rates_rolled() {
    const RUNS: u64 = 200;
    let mut dice = Stream::Cosmetic.generator(17, &[]);
    let mut gambles = 0;
    for _ in 0..70 {
        let mut any = |options: &[&'static str]| *options.choose(&mut dice).unwrap();
        let (id, map) = (
            any(&[
                "magic_dart",
                "throw_flame",
                "lightning_bolt",
                "slow",
                "blow",
                "blow",
            ]),
            any(&["@a", "@a", "@..a", "@..a", "@.&a", "@.......a"]),
        );
        let state = any(&[
            "",
            "",
            "",
            "mana: 9",
            "mana: 1",
            "blocked: true",
            "shield: (tied: 1)",
            "status: [Confused]",
            "status: [Confused], mana: 9",
        ]);
        let (traits, modifiers, mood) = (
            any(&["Inert", "Inert, Evasive"]),
            any(&["", "Unweaving: 40", "Evasion: 9"]),
            any(&["", "", "Asleep"]),
        );
        let (attack, map, spells) = match id {
            "blow" => (Attack::Melee, "@a", String::new()),
            _ => (Attack::plain(spell(id)), map, format!("{id:?}")),
        };
        let player = format!(
            r#"{SWORD}, spells: [{spells}], stamina_percent: {}, intelligence: {}, {state}"#,
            dice.random_range(12..70),
            dice.random_range(8..40),
        );
        let subject = trial(map)
            .traits(traits)
            .modifiers(modifiers)
            .state(mood)
            .player(&player);
        let mut game = subject.monster("health: 6").play();
        let (card, mut rolled) = (card(&mut game, attack), [0; 3]);
        for seed in 0..RUNS {
            game.again(seed, &Storage::Nothing);
            let (target, action) = (game.entity('a'), attack.at(game.cell('@'), game.cell('a')));
            game.act(action);
            let befell = |is_it: fn(&EventKind) -> bool| {
                // A miscast may catch it too, but is not the attack.
                let is_miscast = game.times(|it| matches!(it, EventKind::FailedToCast(_))) > 0;
                u64::from(
                    !is_miscast
                        && game
                            .events
                            .iter()
                            .any(|it| it.subject == target && is_it(&it.kind)),
                )
            };
            rolled[0] += befell(|it| {
                matches!(
                    it,
                    EventKind::Hurt(_) | EventKind::GainedStatus(_) | EventKind::Resisted
                )
            });
            rolled[1] += befell(|it| *it == EventKind::Died);
            rolled[2] += befell(|it| matches!(it, EventKind::GainedStatus(_)));
        }
        let words = ["to hit", "kills", if id == "slow" { "slowed" } else { "" }];
        for (word, count) in words.into_iter().zip(rolled).filter(|it| !it.0.is_empty()) {
            let (chance, runs) = (shown(&card, word), RUNS as f64);
            // Four standard deviations, and the half of a percent that the card rounds off.
            let is_sure = chance == 0.0 || chance == 1.0;
            let slack = if is_sure {
                0.0
            } else {
                4.0 * (runs * chance * (1.0 - chance)).sqrt() + runs / 200.0
            };
            assert!(
                (count as f64 - runs * chance).abs() <= slack,
                "{word} {count} of {RUNS} with {player}:\n{card}"
            );
            gambles += u32::from(!is_sure);
        }
    }
    assert!(gambles > 50, "{gambles}");
}

#[test]
fn a_target_that_a_spell_will_not_reach_shows_no_odds_and_is_asked_about() {
    for (map, reason) in [
        ("@.......a", "out of range"),
        ("@.&a", "something is in the way"),
    ] {
        let mut game = trial(map).player(r#"spells: ["banish"], mana: 9"#).play();
        assert!(
            card(&mut game, Attack::plain(spell("banish"))).contains(&format!("Banish: {reason}"))
        );
        let action = Action::Cast(spell("banish"), Some(game.cell('a')));
        assert_eq!(
            game.ask(|it| warning(it, action)).unwrap(),
            "Banish will not reach that."
        );
    }
}

#[test]
fn the_hotbar_gives_the_chance_of_the_whole_cast_or_why_there_is_none() {
    let slot = |(map, state): (&str, &str)| {
        let mut game = scene(&format!(
            r#"map: ["{map}"], player: (intelligence: 300, spells: ["magic_dart"], {state})"#
        ));
        game.ask(|it| spell_cost(it, spell("magic_dart")).replace("1 mana · ", ""))
    };
    // At 30% stamina an embrace holds 22 times in 37, and a block lets three in five go on.
    assert_eq!(
        [
            ("@.", ""),
            ("@.", "stamina_percent: 30"),
            ("@.", "blocked: true"),
            ("@.", "status: [Confused]"),
            ("@.", "shield: (held: 1)"),
            ("@_", "")
        ]
        .map(slot),
        ["100%", "59%", "60%", "confused", "shielded", "no magic"]
    );
}

#[test]
fn the_tomes_odds_count_blurry_vision() {
    let mut game = scene(
        r#"map: ["@"], player: (items: ["tome_of_destruction"], mutations: {"blurry_vision": 2})"#,
    );
    let question = game
        .ask(|it| warning(it, Action::Read(PackIndex(0), None)))
        .unwrap();
    // Half of 67%, and half of 33%.
    assert!(
        question.contains("34% of the time, and turns on you 17%"),
        "{question}"
    );
}

#[test]
fn recall_gives_a_companions_health_as_it_has_grown() {
    let mut game = scene(
        r#"map: ["@c"], player: (level: 20), creatures: {'c': (kind: "hedge_wife", status: [Companion])}, actions: [Wait(1)]"#,
    );
    let health = game.of::<Health>('c').max();
    assert!(health > CONTENT[CONTENT.monster("hedge_wife").unwrap()].health);
    let level = game.of::<Stats>('c').level;
    assert!(level > CONTENT[CONTENT.monster("hedge_wife").unwrap()].level);
    let recall = game.ask(|it| recall_of(it, it.creatures.companions()[0]).to_string());
    assert!(recall.contains(&format!("has {health} health")));
    assert!(recall.contains(&format!("of level {level}")), "{recall}");
}

#[test]
fn memorising_that_is_broken_off_says_so() {
    let mut game = scene(
        r#"map: ["@......a"], creatures: {'a': (kind: "cellar_rat", status: [Hunting])},
        player: (level: 27, skills: {"spellcasting": 27}, books: [["iron_shot"]]), actions: [Memorise("iron_shot")]"#,
    );
    assert!(
        game.log().contains("You look up from the page."),
        "{}",
        game.log()
    );
}

#[test]
fn what_came_with_a_change_of_shape_is_told_and_remembered_of_the_monster_as_it_was() {
    let subject = trial("@a").casting(
        "Caster",
        r#"Heal("1"), Polymorph(into: "bog_hag", chance: 500)"#,
    );
    let mut game = subject.hurt_to(40).waiting(1).play();
    assert!(
        game.log().contains("The subject does trick 0."),
        "{}",
        game.log()
    );
    assert_eq!(game.of::<Monster>('a').kind(), "bog_hag");
    let hag = CONTENT.monster("bog_hag").unwrap();
    assert_eq!(
        game.world()
            .resource::<MonsterMemory>()
            .of(hag)
            .count(Deed::UsedPower),
        0
    );
}

#[test]
fn one_of_a_thing_is_not_plural_and_several_are_spelt_right() {
    let names = [
        "staff of gales",
        "poppy knife",
        "torch",
        "weather glass",
        "ruby",
        "man's key",
        "sword",
    ];
    assert_eq!(
        names.map(|it| counted(2, it).replace("2 ", "")),
        [
            "staves of gales",
            "poppy knives",
            "torches",
            "weather glasses",
            "rubies",
            "man's keys",
            "swords"
        ]
    );
    assert_eq!(
        ["1", "0", "1d4"].map(|it| counted(it, "turn")),
        ["1 turn", "0 turns", "1d4 turns"]
    );
    let mut game = scene(
        r#"map: ["@a"], items: {'a': "staff_of_gales"}, player: (level: 10, standing: Untrained, sicknesses: 5, items: ["staff_of_gales"]),
        actions: [Explore, Drop("staff_of_gales"), Embrace, Wait(90)]"#,
    );
    let log = game.log();
    assert!(
        log.contains("2 staves of gales") && log.contains("1 more such sickness,"),
        "{log}"
    );
}

#[test]
fn no_card_says_one_turns_or_one_cells() {
    let mut game = scene(r#"map: ["@"], player: (level: 27)"#);
    let cards = game.ask(|it| {
        let items = CONTENT
            .items
            .ids()
            .map(|kind| item_card(it, Item::plain(kind, 1)));
        let spells = CONTENT.spells.ids().map(|id| spell_card(it, id));
        let talents = CONTENT.talents.ids().map(|id| talent_card(it, id));
        let statuses = CONTENT
            .statuses
            .ids()
            .map(|id| status_card(Describer::of(it), id, 1));
        Vec::from_iter(
            items
                .chain(spells)
                .chain(talents)
                .chain(statuses)
                .map(|it| it.to_string()),
        )
    });
    assert!(cards.iter().any(|it| it.ends_with("1 more turn")));
    for card in cards {
        assert!(
            [" 1 turns", " 1 cells", "1 more turns"]
                .iter()
                .all(|it| !card.contains(it)),
            "{card}"
        );
    }
}
