//! Altars, piety and what it buys; and miscasts, which two of the gods bear on.

use sourcebound::{internals::*, prelude::*};

use crate::{books::SAGE, support::*, trial::*};

fn follower(god: &str, piety: i32, more: &str) -> Trial {
    trial("@a")
        .monster("health: 1, experience: 1")
        .modifiers("Evasion: -100")
        .traits("Inert")
        .player(&format!(r#"god: "{god}", piety: {piety}, {more}"#))
}

/// A spell of level 9 at a failure number of 100.
fn bungler(spell: &str, more: &str) -> Game {
    trial("@..")
        .player(&format!(
            r#"level: 27, mana: 20, spells: ["{spell}"], {more}"#
        ))
        .script(&format!(r#"CastAt("{spell}", (2, 0))"#))
        .play()
}

#[test]
fn every_run_has_an_altar_of_each_god_in_its_first_six_floors() {
    for seed in 0..8 {
        let floors: Vec<_> = (1..=6)
            .map(|depth| generate(&CONTENT, seed, Road::MAIN, FloorId::Dungeon(depth)))
            .collect();
        for god in CONTENT.gods.values() {
            let altars = floors
                .iter()
                .flat_map(|floor| floor.layout.tiles.iter())
                .filter(|&(_, tile)| tile == god.altar);
            assert_eq!(altars.count(), 1, "{} on seed {seed}", god.name);
        }
    }
}

#[test]
fn praying_at_an_altar_takes_its_god_and_leaves_any_other() {
    let mut game = trial("@12")
        .script("Pray, Move(East), Pray, Move(East)")
        .play();
    assert_eq!(
        (
            game.get("god"),
            game.number("piety"),
            game.reported("action.refused")
        ),
        ("trog".into(), 15, 1)
    );
    assert!(
        game.ask(|it| warning(it, Action::Pray))
            .unwrap()
            .contains("lose Trog")
    );
    assert_eq!(game.act(Action::Pray).get("god"), "vehumet");
}

#[test]
fn each_god_has_its_own_conduct() {
    let caster = format!(r#"{SAGE}, spells: ["magic_dart"], books: [["shock"]]"#);
    let gained = |god| {
        [
            "Fight, Fight, Fight",
            r#"Cast("magic_dart")"#,
            r#"Memorise("shock")"#,
        ]
        .map(|deed| {
            follower(god, 30, &caster)
                .script(deed)
                .play()
                .number("piety")
                - 30
        })
    };
    assert_eq!(
        ["trog", "vehumet", "kikubaaqudgha", "sif_muna"].map(gained),
        [[1, -9, -20], [0, 1, 0], [1, 1, 0], [0, 0, 5]]
    );
}

#[test]
fn trog_warns_of_magic_and_forsakes_whoever_runs_out_of_piety() {
    let mut game = follower("trog", 5, &format!(r#"{SAGE}, spells: ["blink"]"#)).play();
    let cast = Action::Cast(spell("blink"), None);
    assert!(
        game.ask(|it| warning(it, cast))
            .unwrap()
            .contains("Trog will take 10")
    );
    assert!(game.act(cast).get("god").is_null());
}

#[test]
fn trog_burns_only_spellbooks_and_pays_less_for_one_that_was_read() {
    let paid = |book: &str, first: &str| {
        let mut game = follower(
            "trog",
            0,
            &format!(r#"items: ["{book}"], unknown: ["{book}"]"#),
        )
        .script(&format!(r#"{first} Burn("{book}")"#))
        .play();
        (
            game.number("piety"),
            game.get("pack").as_object().unwrap().len(),
        )
    };
    assert_eq!(
        [
            paid("book_of_frost", ""),
            paid("book_of_frost", r#"Read("book_of_frost"),"#)
        ],
        [(20, 0), (10, 0)]
    );
    assert_eq!(
        [paid("manual_of_ice", ""), paid("tome_of_destruction", "")],
        [(0, 1), (0, 1)]
    );
    assert_eq!(
        follower("vehumet", 0, r#"items: ["book_of_frost"]"#)
            .script(r#"Burn("book_of_frost")"#)
            .play()
            .reported("action.refused"),
        1
    );
}

#[test]
fn a_rite_costs_only_piety_and_needs_no_source() {
    let rages = |piety| {
        follower("trog", piety, "channels: false")
            .script(r#"Talent("trogs_rage")"#)
            .play()
    };
    let mut game = rages(30);
    assert!(game.has_status("player", "berserk") && game.number("piety") == 22);
    assert_eq!(rages(29).reported("action.refused"), 1);

    let forgets = |piety| {
        follower("sif_muna", piety, r#"burnt_out: true, spells: ["gale"]"#)
            .script(r#"Forget("gale")"#)
            .play()
    };
    let mut game = forgets(50);
    assert_eq!(
        (game.reported("spell.forgotten"), game.number("piety")),
        (1, 40)
    );
    assert_eq!(forgets(49).reported("spell.forgotten"), 0);
}

#[test]
fn a_god_gives_each_of_its_books_once() {
    let mut game = follower("kikubaaqudgha", 39, "").play();
    assert!(game.get("pack").as_object().unwrap().is_empty());
    assert_eq!(
        game.repeat(8, Action::Attack(Direction::East))
            .number("pack.book_of_necromancy"),
        1
    );
    assert!(game.log().contains("given a book of Necromancy"));
}

#[test]
fn vehumet_takes_a_third_off_the_failure_number_of_conjurations() {
    let chance = |piety, id| {
        follower("vehumet", piety, "intelligence: 9")
            .play()
            .ask(|it| chance_to_cast(it, spell(id)).to_string())
    };
    // 45 and 30.
    assert_eq!(
        [
            chance(49, "magic_dart"),
            chance(50, "magic_dart"),
            chance(50, "freeze")
        ],
        ["61%", "88%", "61%"]
    );
}

#[test]
fn kikubaaqudgha_turns_aside_necromantic_miscasts_by_piety() {
    let spared = |piety, spell| {
        bungler(spell, &format!(r#"god: "kikubaaqudgha", piety: {piety}"#))
            .count(400, |game| game.saw(EventKind::WasSpared))
    };
    assert_rate(spared(75, "symbol_of_torment"), 400, 0.5);
    assert_eq!(
        [spared(49, "symbol_of_torment"), spared(150, "fire_storm")],
        [0, 0]
    );
}

#[test]
fn a_miscast_is_of_one_of_the_spells_schools_and_no_worse_than_its_card_says() {
    let mut game = bungler("fire_storm", "");
    let tally = game.tally(600);
    assert!(
        (0..4).all(|tier| tally.get(&format!("miscast.{tier}")) > 0),
        "{tally:?}"
    );
    let is_fire = |event: &EventKind| {
        matches!(
            event,
            EventKind::Miscast {
                school: Skill::Fire,
                ..
            }
        )
    };
    assert_rate(game.count(400, |game| game.times(is_fire) > 0), 400, 0.5);
    assert!(
        game.ask(|it| spell_card(it, spell("fire_storm")).to_string())
            .contains("worst miscast severe")
    );

    let mut slight = bungler("magic_dart", "");
    let tally = slight.tally(600);
    assert!(
        tally.get("miscast.0") > 0 && (1..4).all(|tier| tally.get(&format!("miscast.{tier}")) == 0)
    );
    assert!(
        slight
            .ask(|it| spell_card(it, spell("magic_dart")).to_string())
            .contains("worst miscast harmless")
    );
}

#[test]
fn the_bot_takes_a_god_that_suits_it() {
    let god = |player| {
        trial("1.@..2")
            .player(player)
            .script("Bot(6)")
            .play()
            .get("god")
    };
    assert_eq!(
        [
            god(""),
            god(r#"channels: false, skills: {"spellcasting": 0}"#)
        ],
        ["vehumet", "trog"]
    );
}

#[test]
fn piety_is_not_farmed_by_forgetting_or_lost_ten_times_over_to_a_gateway() {
    let player =
        format!(r#"{SAGE}, spells: ["selective_amnesia", "travelling"], books: [["shock"]]"#);
    let cycles = r#"Memorise("shock"), Cast("selective_amnesia"), Forget("shock"), "#.repeat(3);
    assert_eq!(
        follower("sif_muna", 20, &player)
            .script(&cycles)
            .play()
            .number("piety"),
        25
    );
    assert_eq!(
        follower("trog", 50, &player)
            .script("Travel(0)")
            .play()
            .number("piety"),
        40
    );
}
