//! Finding and reading spellbooks, manuals and scrolls.

use sourcebound::{internals::*, prelude::*};

use crate::{memorising::obstacle, support::*, trial::*};

/// Cannot fail to learn or cast anything.
pub const SAGE: &str = r#"level: 27, intelligence: 300, skills: {"spellcasting": 27}"#;

pub fn student(player: &str, script: &str) -> Game {
    trial("@.").player(player).script(script).play()
}

fn kind_of(item: Item) -> Id<ItemDef> {
    serde_json::from_value(serde_json::json!(item)["kind"].take()).unwrap()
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
    let items = (0..60_000).filter_map(|_| random_item(&CONTENT, Road::MAIN.at(12), &mut dice));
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
fn a_manual_hides_its_skill_and_then_takes_the_whole_pool_past_the_ceiling() {
    let mut game = student(
        r#"level: 1, pool: 290, items: ["manual_of_stealth"], unknown: ["manual_of_stealth"]"#,
        "",
    );
    let card = game.ask(|it| item_card(it, it.me.pack.get(PackIndex(0)).unwrap()).to_string());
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
            game.again(seed, &session::Storage::Nothing)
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
        r#"map: ["@.k,,,,+,,,,a"], items: {{'k': "book_of_battle"}}, creatures: {{'a': (kind: "skeleton", status: [Asleep])}},
        player: ({SAGE}, equipment: ["lantern"]), actions: [Bot(80)]"#
    ));
    assert!(
        game.reported("book.read") == 1
            && game.reported("cast.fireball") + game.reported("cast.iron_shot") > 0,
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
