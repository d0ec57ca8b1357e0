//! Reading, memorising and forgetting; manuals and scrolls.

use sourcebound::{internals::*, prelude::*};

use crate::{support::*, trial::*};

/// Cannot fail to learn or cast anything.
pub const SAGE: &str = r#"level: 27, intelligence: 300, skills: {"spellcasting": 27}"#;

fn student(player: &str, script: &str) -> Game {
    trial("@.").player(player).script(script).play()
}

fn obstacle(player: &str, spell: &str) -> Option<Obstacle> {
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

fn kind_of(item: Item) -> Id<ItemDef> {
    serde_json::from_value(serde_json::json!(item)["kind"].take()).unwrap()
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
fn there_are_sixty_spells_of_nine_levels_and_each_is_in_one_of_sixteen_books() {
    let books: Vec<_> = CONTENT
        .items
        .values()
        .filter_map(|item| item.book.as_ref())
        .map(Book::spells)
        .filter(|it| !it.is_empty())
        .collect();
    assert!(books.len() >= 16 && CONTENT.spells.ids().count() >= 60);
    for spell in CONTENT.spells.ids() {
        assert!(books.iter().any(|book| book.contains(&spell)), "{spell}");
    }
    for level in 1..=9 {
        assert!(
            CONTENT
                .spells
                .ids()
                .any(|id| levels_taken(&CONTENT, &[id]) == level),
            "{level}"
        );
    }
}

#[test]
fn ninety_nine_books_in_a_hundred_are_spellbooks() {
    let mut dice = Stream::Floor.generator(1, &[]);
    let items = (0..60_000).filter_map(|_| random_item(&CONTENT, 12, &mut dice));
    let books: Vec<_> = items
        .filter_map(|item| CONTENT[kind_of(item)].book.as_ref())
        .collect();
    let spellbooks = books
        .iter()
        .filter(|book| matches!(book, Book::Spells { .. }))
        .count();
    assert_rate(spellbooks as u64, books.len() as u64, 0.99);
    assert!(
        books.iter().any(|it| matches!(it, Book::Tome))
            && books.iter().any(|it| matches!(it, Book::Manual(_)))
    );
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
fn three_books_open_only_to_a_master_or_to_the_right_god() {
    for (book, school, god, other) in [
        (
            "book_of_annihilations",
            "conjurations",
            "vehumet",
            "kikubaaqudgha",
        ),
        ("book_of_demonology", "summonings", "vehumet", "sif_muna"),
        ("necronomicon", "necromancy", "kikubaaqudgha", "vehumet"),
    ] {
        let reads = |more: String| {
            student(
                &format!(r#"items: ["{book}"], unknown: ["{book}"], {more}"#),
                &format!(r#"Read("{book}")"#),
            )
            .reported("book.read")
        };
        let skilled = |(spellcasting, skill)| {
            reads(format!(
                r#"skills: {{"spellcasting": {spellcasting}, "{school}": {skill}}}"#
            ))
        };
        assert_eq!(
            [(6, 10), (5, 27), (27, 9)].map(skilled),
            [1, 0, 0],
            "{book}"
        );
        assert_eq!(
            [god, other].map(|god| reads(format!(r#"god: "{god}""#))),
            [1, 0],
            "{book}"
        );
    }
    assert_eq!(
        obstacle(
            &format!(r#"{SAGE}, items: ["necronomicon"]"#),
            "deaths_door"
        ),
        Some(Obstacle::BookClosed)
    );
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
                game.ask(|it| it.student().verdict(spell)),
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
fn a_manual_hides_its_skill_and_then_takes_the_whole_pool_past_the_ceiling() {
    let mut game = student(
        r#"level: 1, pool: 290, items: ["manual_of_stealth"], unknown: ["manual_of_stealth"]"#,
        "",
    );
    let card = game.ask(|it| describe::item(it, it.me.pack.get(PackIndex(0)).unwrap()).to_string());
    assert!(
        !card.contains("Stealth") && !card.contains("anual"),
        "{card}"
    );
    game.act(Action::Read(PackIndex(0), None));
    // 10 + 20 + … + 70 = 280, at a level whose ceiling is 4.
    assert_eq!(
        [
            "skills.stealth",
            "experience.pool",
            "experience.total",
            "player.level"
        ]
        .map(|it| game.number(it)),
        [7, 0, 290, 2]
    );
}

#[test]
fn a_manual_crumbles_after_three_to_seventeen_readings() {
    let mut game = student(
        r#"items: ["manual_of_fire"]"#,
        &r#"Read("manual_of_fire"), "#.repeat(20),
    );
    let lives: std::collections::BTreeSet<_> = (0..150)
        .map(|seed| {
            game.again(seed, &session::Keeping::Nothing)
                .reported("book.read")
        })
        .collect();
    assert_eq!(lives, (3..=17).collect());
}

#[test]
fn fire_burns_scrolls_and_never_books() {
    let player = r#"items: ["scroll_of_elsewhere", "book_of_frost", "manual_of_fire", "tome_of_destruction"]"#;
    let scorched = |element| {
        trial("@.a")
            .casting(
                "Missile(range: 3)",
                &format!(r#"Damage(dice: "1", element: {element})"#),
            )
            .traits("Rooted")
            .player(player)
            .waiting(60)
            .play()
    };
    assert_eq!(
        scorched("Fire").get("pack"),
        serde_json::json!({"book_of_frost": 1, "manual_of_fire": 1, "tome_of_destruction": 1})
    );
    assert_eq!(scorched("Cold").reported("scroll.burnt"), 0);
}

#[test]
fn silence_stops_scrolls_and_the_tome_but_not_a_quiet_read() {
    let player = r#"status: [Status("silenced")], items: ["scroll_of_elsewhere", "manual_of_fire", "tome_of_destruction"]"#;
    let mut game = student(
        player,
        r#"Use("scroll_of_elsewhere"), Read("tome_of_destruction"), Read("manual_of_fire")"#,
    );
    assert_eq!(
        game.times(|it| *it == EventKind::Refused(Refusal::Silenced)),
        2
    );
    assert_eq!(
        (game.number("turn"), game.number("pack.scroll_of_elsewhere")),
        (1, 1)
    );
}

#[test]
fn the_bot_picks_up_a_book_reads_it_memorises_and_casts() {
    let mut game = scene(&format!(
        r#"map: ["@.k,,,,+,,,,a"], items: {{'k': "book_of_frost"}}, creatures: {{'a': (kind: "skeleton", status: [Asleep])}},
        player: ({SAGE}, equipment: ["lantern"]), actions: [Bot(80)]"#
    ));
    assert!(
        game.reported("book.read") == 1 && game.reported("cast.bolt_of_cold") > 0,
        "{}",
        game.log()
    );
}

#[test]
fn a_book_that_is_used_up_does_not_pass_its_reading_to_the_next_in_the_pack() {
    for books in [
        ["manual_of_fire", "tome_of_destruction"],
        ["manual_of_fire", "book_of_frost"],
        ["tome_of_destruction", "manual_of_fire"],
        ["tome_of_destruction", "book_of_frost"],
    ] {
        let script = format!("Read({:?}), Wait(12), ", books[0]).repeat(18);
        let mut game = student(
            &format!("level: 27, items: {books:?}, unknown: {books:?}"),
            &script,
        );
        let other = CONTENT.items.find(books[1]).unwrap();
        assert_eq!(
            game.count(30, |game| game.saw(EventKind::Read(other))),
            0,
            "{books:?}"
        );
    }
}
