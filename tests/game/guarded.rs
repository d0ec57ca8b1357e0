//! Where the strong weaves and the objects of power come from, and balefire.

use sourcebound::{
    internals::{session::Storage, *},
    prelude::*,
};

use crate::support::*;

/// A spell's level is what it takes of the room in a head.
fn level(spell: Id<SpellDef>) -> i32 {
    levels_taken(&CONTENT, &[spell])
}

fn is_guarded_weave(kind: Id<ItemDef>) -> bool {
    let book = CONTENT[kind]
        .book
        .as_ref()
        .filter(|it| it.closure().is_none());
    book.is_some_and(|it| it.spells().iter().any(|&it| level(it) >= 5))
}

#[test]
fn no_weave_from_level_five_is_in_random_loot_or_a_starting_book() {
    let mut rng = Stream::Floor.generator(1, &[]);
    let found = (1..=20)
        .flat_map(|depth| [depth; 3_000])
        .filter_map(|depth| random_item(&CONTENT, Road::MAIN.at(depth), &mut rng));
    let given = CONTENT
        .backgrounds
        .values()
        .flat_map(|it| &it.items)
        .map(|it| it.1);
    assert_eq!(
        found
            .map(|it| it.kind)
            .chain(given)
            .find(|&it| is_guarded_weave(it)),
        None
    );
}

#[test]
fn each_book_that_turns_up_has_a_spell_that_no_earlier_one_had() {
    for seed in 0..4 {
        let mut game = scene(
            r#"map: ["@"], mode: Sandbox, depth: 0, player: (items: ["book_of_first_weaves"])"#,
        );
        game.again(seed, &Storage::Nothing);
        let mut books = vec![CONTENT.item("book_of_first_weaves").unwrap()];
        for depth in 1..=14 {
            game.act(Action::Wish(Wish::Floor(depth)));
            let mut items = game.world().query::<&Item>();
            let lying = items.iter(game.world()).map(|it| it.kind);
            books.extend(lying.filter(|&it| matches!(CONTENT[it].book, Some(Book::Spells { .. }))));
        }
        let kinds: std::collections::BTreeSet<_> = books.iter().collect();
        assert!(books.len() > 5 && kinds.len() == books.len(), "{books:?}");
    }
}

fn at_the_tower(player: &str, requests: &str) -> Game {
    scene(&format!(
        r#"map: ["@a"], depth: 0, campaign: true, creatures: {{'a': (kind: "mistress_of_novices")}}, player: ({player}), actions: [{requests}]"#
    ))
}

#[test]
fn each_promotion_earns_one_object_from_the_towers_cache() {
    let both = r#"Ask(East, TakeFromCache("well")), Ask(East, TakeFromCache("bracelet_angreal"))"#;
    let taken =
        [1, 2, 3].map(|rank| at_the_tower(&format!("rank: {rank}"), both).reported("faction.lent"));
    assert_eq!(taken, [0, 1, 2]);
}

#[test]
fn the_cache_can_be_robbed_at_the_risk_of_outlawry() {
    let mut game = at_the_tower(
        r#"channels: false, skills: {"stealth": 10}"#,
        r#"Ask(East, RobCache("well"))"#,
    );
    let robbed = game.count(500, |game| {
        let has_it = game.get("pack").to_string().contains("well");
        assert_eq!(game.get("outlawed"), !has_it);
        has_it
    });
    // 35 + 4 × Stealth − 15.
    assert_rate(robbed, 500, 0.6);
}

const FORBIDDEN: &str = r#"level: 27, intelligence: 300, mana: 40, spells: ["balefire"], skills: {"spellcasting": 27, "conjurations": 27}"#;

#[test]
fn balefire_burns_through_walls_and_weakens_the_seal() {
    let mut game = scene(&format!(
        r#"map: ["@##a"], creatures: {{'a': (kind: "training_dummy")}}, player: ({FORBIDDEN}), actions: [Cast("balefire", 'a'), Move(East), Move(East)]"#
    ));
    assert!(game.number("creatures.a.hp") < 1_000);
    assert_eq!(game.get("player.position").to_string(), "[2,0]");
    assert_eq!(game.world().resource::<Clock>().weakenings(&CONTENT), 1);
}

fn against_a_killer(map: &str, more: &str, creatures: &str) -> Game {
    scene(&format!(
        r##"map: [{map}], player: ({FORBIDDEN}), creatures: {{'a': (kind: "m", status: [Hunting]), {creatures}}},
        monsters: {{"m": (name: "m", description: "", look: ("monsters/rat", "#ffffff"), level: 5, health: 30, traits: [Rooted],
            modifiers: {{Armour: 500}}, blow: (verb: "hits", dice: "10", element: Force, never_misses: true), {more})}}"##
    ))
}

fn burn(game: &mut Game) -> &mut Game {
    let aim = game.of::<Position>('a').cell();
    game.act(Action::Cast(spell("balefire"), Some(aim)))
}

#[test]
fn balefire_closes_the_wounds_of_its_victims_last_five_turns_and_no_more() {
    let healed = |turns| {
        let mut game = against_a_killer(r#""@a""#, "", "");
        let before = game.repeat(turns, Action::Wait).number("player.hp");
        burn(&mut game).number("player.hp") - before
    };
    // Each turn's own healing closes two points or so.
    assert!((24..=32).contains(&healed(3)), "{}", healed(3));
    assert!((50..=53).contains(&healed(12)), "{}", healed(12));
}

#[test]
fn balefire_stands_a_slain_companion_up_again() {
    let mut game = against_a_killer(
        r#""@..ab""#,
        "",
        r#"'b': (kind: "hedge_wife", status: [Companion, Stunned], hp_percent: 1)"#,
    );
    assert!((0..4).any(|_| game.act(Action::Wait).number("monsters") == 1));
    assert_eq!(burn(&mut game).reported("companion.restored"), 1);
    assert_eq!(
        game.ask(|it| it
            .creatures
            .companions()
            .iter()
            .map(|it| it.id.as_str())
            .collect::<Vec<_>>()),
        ["hedge_wife"]
    );
}

#[test]
fn a_ghost_slain_by_balefire_never_returns() {
    let mut game = scene(&format!(
        r#"map: ["@.a"], ghosts: {{'a': Hero("aldith")}}, creatures: {{'a': (hp_percent: 1)}}, player: ({FORBIDDEN}), actions: [Cast("balefire", 'a')]"#
    ));
    assert_eq!(
        game.count(30, |game| game
            .events
            .iter()
            .any(|it| matches!(it.kind, EventKind::WasLaidToRest(_)))),
        30
    );
}

fn weaving(map: &str, id: &str, foe: &str, then: &str) -> Game {
    scene(&format!(
        r#"map: [{map}], creatures: {{'a': {foe}}}, actions: [{then}],
        player: (level: 27, intelligence: 300, mana: 40, spells: ["{id}"], skills: {{"spellcasting": 27, "air": 27, "spirit": 27}})"#
    ))
}

#[test]
fn a_wall_of_air_holds_a_corridor_and_then_goes() {
    let mut game = weaving(
        r#""@......a""#,
        "wall_of_air",
        r#"(kind: "wolf", status: [Hunting])"#,
        r#"CastAt("wall_of_air", (3, 0)), Wait(4)"#,
    );
    assert!(game.number("creatures.a.position.0") > 2);
    game.repeat(90, Action::Wait);
    assert!(game.ask(|it| (2..=4).all(|x| it.floor.is_passable(Cell::new(x, 0)))));
}

#[test]
fn a_masked_hold_is_not_felt() {
    let feels = |actions| {
        weaving(
            r#""@.#.a""#,
            "mask_the_hold",
            r#"(kind: "black_sister")"#,
            actions,
        )
        .get("creatures.a.awareness")
            == "hunting"
    };
    assert_eq!(
        [feels("Wait(5)"), feels(r#"Cast("mask_the_hold"), Wait(5)"#)],
        [true, false]
    );
}

#[test]
fn the_silenced_speak_no_spells() {
    let spoke = |actions| {
        let mut game = weaving(
            r#""@.....a""#,
            "ward_of_silence",
            r#"(kind: "cinder_imp", status: [Hunting])"#,
            actions,
        );
        game.count(20, |game| {
            game.events
                .iter()
                .any(|it| matches!(it.kind, EventKind::UsedPower(_)))
        })
    };
    assert!(spoke("Wait(5)") > 10);
    assert_eq!(spoke(r#"Cast("ward_of_silence", 'a'), Wait(5)"#), 0);
}
