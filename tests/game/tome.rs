//! The Tome of Destruction, against its tables.

use sourcebound::{internals::*, prelude::*};

use crate::{support::*, trial::*};

fn reader(more: &str) -> Game {
    let player = format!(r#"channels: false, items: ["tome_of_destruction"], {more}"#);
    trial("@...a")
        .traits("Inert")
        .player(&player)
        .script(r#"Read("tome_of_destruction")"#)
        .play()
}

/// The lowest and highest roll for each spell.
const TABLE: [(&str, i32, i32); 16] = [
    ("magic_dart", 2, 2),
    ("throw_frost", 3, 3),
    ("throw_flame", 4, 4),
    ("mephitic_cloud", 5, 5),
    ("polymorph_other", 6, 6),
    ("degeneration", 7, 7),
    ("teleport_self", 8, 8),
    ("sticky_flame", 9, 9),
    ("bolt_of_inaccuracy", 10, 10),
    ("bolt_of_draining", 11, 11),
    ("venom_bolt", 12, 12),
    ("fireball", 13, 18),
    ("lightning_bolt", 19, 20),
    ("bolt_of_cold", 21, 23),
    ("bolt_of_fire", 24, 26),
    ("crystal_spear", 27, 99),
];

#[test]
fn twenty_thousand_readings_match_the_tables() {
    // At Evocation 0 the second die has no sides, and counts as 1.
    for (evocation, sides, runs) in [(15, 5, 16_000), (0, 1, 4_000)] {
        let tally = reader(&format!(r#"skills: {{"evocation": {evocation}}}"#)).tally(runs);
        for (outcome, rate) in [
            ("smoke", 0.14),
            ("poison", 0.04),
            ("cold", 0.05),
            ("explosion", 0.07),
            ("abomination", 0.03),
            ("spell", 0.67),
        ] {
            assert_rate(tally.get(&format!("tome.{outcome}")), runs, rate);
        }
        assert_rate(
            tally.get("tome.destroyed"),
            tally.get("tome.explosion"),
            0.2,
        );
        for (spell, low, high) in TABLE {
            let rolls = (1..=23).flat_map(|first| (1..=sides).map(move |second| first + second));
            let share = rolls.filter(|roll| (low..=high).contains(roll)).count() as f64
                / f64::from(23 * sides);
            assert_rate(
                tally.get(&format!("cast.{spell}")),
                tally.get("tome.spell"),
                share,
            );
        }
    }
}

#[test]
fn its_power_is_five_and_evocation_and_five_dice_of_it() {
    let powers = |evocation| {
        let (mut game, mut powers) = (
            reader(&format!(r#"skills: {{"evocation": {evocation}}}"#)),
            std::collections::BTreeSet::new(),
        );
        for seed in 0..400 {
            let events = game.again(seed, &session::Storage::Nothing).events.iter();
            powers.extend(events.filter_map(|it| {
                if let EventKind::TomeGaveSpell(power) = it.kind {
                    Some(power)
                } else {
                    None
                }
            }));
        }
        powers
    };
    assert_eq!([powers(0), powers(2)], [[5].into(), (12..=17).collect()]);
}

#[test]
fn each_mishap_does_what_it_says() {
    reader("").count(300, |game| {
        let clouds = game
            .world()
            .query::<&Cloud>()
            .iter(game.app.world())
            .count();
        let [smoke, poison, cold, explosion, abomination, destroyed] = [
            "smoke",
            "poison",
            "cold",
            "explosion",
            "abomination",
            "destroyed",
        ]
        .map(|it| game.reported(&format!("tome.{it}")) == 1);
        assert!(!smoke || (clouds > 0 && game.wounds().is_empty()));
        assert!(!(poison || cold || explosion) || !game.wounds().is_empty());
        assert!(!abomination || game.ask(|it| it.creatures.contacts().len()) == 2);
        assert_eq!(game.get("pack").as_object().unwrap().is_empty(), destroyed);
        true
    });
}

#[test]
fn it_needs_no_source_is_loud_and_costs_five_stamina() {
    let player = r#"burnt_out: true, stamina_percent: 50, items: ["tome_of_destruction"]"#;
    let trial = trial("@#a")
        .state("Asleep")
        .monster("senses: (sleep: 20)")
        .player(player);
    let mut game = trial.script(r#"Read("tome_of_destruction")"#).play();
    assert_eq!(
        (
            game.number("player.stamina_percent"),
            game.reported("monster.woke")
        ),
        (45, 1)
    );
}

#[test]
fn blurry_vision_spoils_a_quarter_of_readings_for_each_level() {
    let spoilt = reader(r#"mutations: {"blurry_vision": 2}"#)
        .count(600, |game| game.saw(EventKind::Squinted));
    assert_rate(spoilt, 600, 0.5);
}

#[test]
fn unread_it_is_an_ancient_heavily_glowing_book_and_asks_first() {
    let mut game = trial("@")
        .player(r#"items: ["tome_of_destruction"], unknown: ["tome_of_destruction"]"#)
        .play();
    assert_eq!(
        game.ask(|it| item_card(it, it.me.pack.get(PackIndex(0)).unwrap()).title),
        "An ancient heavily glowing book"
    );
    assert!(
        game.ask(|it| warning(it, Action::Read(PackIndex(0), None)))
            .unwrap()
            .contains("opens to a page covered in")
    );
}
