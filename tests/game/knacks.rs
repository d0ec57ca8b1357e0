//! Choosing knacks, what they do, and each people's own rule.

use std::collections::BTreeSet;

use sourcebound::{
    internals::{session::Storage, *},
    prelude::*,
};

use crate::{screen::Screen, support::*};

fn offer(game: &mut Game) -> Vec<&'static str> {
    game.ask(|it| {
        knacks_on_offer(it)
            .into_iter()
            .map(|it| it.as_str())
            .collect()
    })
}

/// Everything that is offered to such a player under any of many seeds.
fn ever_offered(fields: &str) -> BTreeSet<&'static str> {
    let mut game = scene(fields);
    (0..150)
        .flat_map(|seed| offer(game.again(seed, &Storage::Nothing)))
        .collect()
}

fn take(game: &mut Game, id: &str) {
    game.act(Action::TakeKnack(CONTENT.knacks.find(id).unwrap()));
}

#[test]
fn every_second_level_earns_one_of_three_and_the_offer_waits() {
    for (level, earned) in [(1, 0), (2, 1), (3, 1), (10, 5)] {
        let mut game = scene(&format!(
            r#"map: ["@"], player: (level: {level}, skills: {{"blades": 9}})"#
        ));
        while let first @ [_, ..] = &offer(&mut game)[..] {
            assert_eq!(first.len(), 3);
            assert_eq!(offer(game.repeat(20, Action::Wait)), first);
            let turn = game.number("turn");
            take(&mut game, first[2]);
            assert_eq!(game.number("turn"), turn);
        }
        let taken = game.of::<Character>('@').knacks;
        assert_eq!(
            (
                BTreeSet::from_iter(taken).len(),
                game.reported("knack.taken")
            ),
            (earned, earned as u64)
        );
    }
}

#[test]
fn a_knack_that_is_not_on_offer_is_refused() {
    let mut game = scene(r#"map: ["@"], player: (level: 2)"#);
    take(&mut game, "lunge");
    assert!(
        game.saw(EventKind::Refused(Refusal::NotOffered))
            && game.of::<Character>('@').knacks.is_empty()
    );
}

#[test]
fn skills_weapon_company_and_earlier_knacks_decide_what_can_be_offered() {
    let lone = ever_offered(
        r#"map: ["@"], player: (level: 4, skills: {"blades": 3, "fire": 5}, equipment: ["sword"])"#,
    );
    let other = ever_offered(
        r#"map: ["@a"], player: (level: 4, skills: {"blades": 2, "fire": 5}, equipment: ["spear"], knacks: ["kindling"]),
        creatures: {'a': (kind: "hedge_wife", status: [Companion])}"#,
    );
    let only_in = |one: &BTreeSet<_>, two: &BTreeSet<_>, ids: [&str; 3]| {
        ids.map(|it| one.contains(it) && !two.contains(it))
    };
    assert_eq!(
        only_in(&lone, &other, ["lunge", "lone_wolf", "kindling"]),
        [true; 3]
    );
    assert_eq!(
        only_in(&other, &lone, ["long_thrust", "rally", "wildfire"]),
        [true; 3]
    );
}

#[test]
fn there_are_sixty_knacks_and_sixteen_forms_and_each_has_a_card_that_says_what_it_does() {
    let mut game = scene(r#"map: ["@"]"#);
    for id in CONTENT.knacks.ids() {
        let card = game.ask(|it| knack_card(it, id));
        assert!(card.lines.len() >= 2, "{card}");
    }
    let is_a_form = |id| {
        game.ask(|it| talent_card(it, id))
            .to_string()
            .contains("stamina · needs a ")
    };
    assert!(
        CONTENT.knacks.ids().count() >= 60
            && CONTENT
                .talents
                .ids()
                .map(is_a_form)
                .filter(|&it| it)
                .count()
                >= 16
    );
}

#[test]
fn keys_alone_choose_a_knack_and_the_sheet_shows_it() {
    let fields = r#"map: ["@"], player: (level: 2, knacks: [])"#;
    let mut screen = Screen::scene(fields);
    screen
        .assert_shows("1 knack to choose")
        .type_in("K")
        .assert_shows("You have 1 knack to choose")
        .type_in("b");
    assert!(!screen.text().contains("knack to choose"));
    screen.type_in("C").assert_shows("Knacks: ");
}

#[test]
fn a_mod_adds_a_knack_and_one_that_does_nothing_is_refused() {
    let knack = |gives: &str| {
        modded(&[(
            "data/knacks.ron",
            &format!(r#"{{"tough": (name: "Tough", description: "A test.", {gives})}}"#),
        )])
    };
    let armour = |knacks| {
        Game::with(knack("modifiers: {Armour: 7}").unwrap())
            .scene(&format!(r#"map: ["@"], player: (knacks: [{knacks}])"#))
            .of::<Stats>('@')[Stat::Armour]
    };
    assert_eq!([armour(""), armour(r#""tough""#)], [0, 7]);
    assert!(
        knack("")
            .unwrap_err()
            .to_string()
            .contains("it does nothing")
    );
}

#[test]
fn overflow_throws_back_a_foe_on_a_deep_draw_and_leaves_a_friend() {
    for (cast, foe) in [
        (r#"Cast("magic_dart", 'b')"#, 3),
        (r#"CastDeep("magic_dart", 'b', 1)"#, 5),
    ] {
        let mut game = scene(&format!(
            r#"map: [".a@b..."], player: (level: 9, mana: 9, spells: ["magic_dart"], knacks: ["overflow"]),
            creatures: {{'a': (kind: "hedge_wife", status: [Companion, Status("paralysed")]), 'b': (kind: "river_troll", status: [Status("paralysed")])}}, actions: [{cast}]"#
        ));
        assert_eq!([game.cell('a').x, game.cell('b').x], [1, foe]);
    }
}

#[test]
fn a_turn_of_waiting_strengthens_one_spell_and_no_more() {
    let mut game = scene(
        r#"map: ["@.a"], player: (level: 9, intelligence: 99, mana: 9, spells: ["magic_dart"], knacks: ["gathering_storm"]), creatures: {'a': (kind: "training_dummy")}, actions: [Wait(1)]"#,
    );
    assert_eq!(game.of::<Stats>('@')[Stat::WeaveStrength], 40);
    game.act(Action::Cast(spell("magic_dart"), Some(Cell::new(2, 0))));
    assert_eq!(game.of::<Stats>('@')[Stat::WeaveStrength], 0);
}

/// Whether killing a sleeping rat heals such a player, who has a regeneration of nothing.
fn kill_heals(player: &str, others: &str) -> bool {
    scene(&format!(
        r#"map: ["b@a"], player: (level: 20, strength: 99, hp_percent: 50, {player}), creatures: {{'a': (kind: "cellar_rat", status: [Asleep]), 'b': ({others})}}, actions: [Attack(East)]"#
    ))
    .reported("player.healed")
        > 0
}

#[test]
fn a_lone_wolf_is_healed_by_a_kill_only_while_alone() {
    let (knack, wolf) = (
        r#"knacks: ["lone_wolf"]"#,
        r#"kind: "wolf", status: [Status("paralysed")"#,
    );
    assert!(kill_heals(knack, &format!("{wolf}]")));
    assert!(!kill_heals(knack, &format!("{wolf}, Companion]")));
}

#[test]
fn each_people_has_a_rule_of_its_own() {
    let heals = |species| {
        kill_heals(
            &format!("species: {species:?}"),
            r#"kind: "shriekcap", status: [Status("paralysed")]"#,
        )
    };
    assert_eq!(
        ["ghoul", "vampire", "westlander"].map(heals),
        [true, true, false]
    );
    for (species, player, actions, status) in [
        (
            "aiel",
            r#"strength: 99, equipment: ["spear"]"#,
            "Attack(East)",
            "dancing",
        ),
        ("deep_dwarf", "", "Wait(1)", "rooted_in_stone"),
        (
            "westlander",
            r#"hp_percent: 30, status: [Status("poisoned")]"#,
            "Wait(2)",
            "stubborn",
        ),
    ] {
        let has_it = |species: &str| {
            scene(&format!(r#"map: ["@a"], player: (species: "{species}", {player}), creatures: {{'a': (kind: "cellar_rat", status: [Asleep])}}, actions: [{actions}]"#)).has_status("player", status)
        };
        assert!(has_it(species) && !has_it("sea_folk"), "{species}");
    }
    let mut wind = scene(
        r#"map: ["@a...."], player: (species: "sea_folk"), creatures: {'a': (kind: "wolf", status: [Status("paralysed")])}, actions: [Talent("call_the_wind", 'a')]"#,
    );
    assert_eq!(wind.cell('a').x, 4);
    let mut curse = scene(
        r#"map: ["@a"], player: (species: "mummy", level: 27), creatures: {'a': (kind: "wolf", status: [Hunting])}"#,
    );
    assert!((0..100).any(|_| {
        curse
            .act(Action::Wait)
            .has_status("creatures.a", "weakened")
    }));
}

#[test]
fn the_bot_takes_its_knacks() {
    let mut game = scene(r#"map: ["@"], player: (level: 6), actions: [Bot(1)]"#);
    assert_eq!(game.reported("knack.taken"), 3);
}
