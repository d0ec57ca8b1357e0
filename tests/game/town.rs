//! The town, its trainers and healers, and Travelling.

use sourcebound::{
    internals::{session::Storage, *},
    prelude::*,
};

use crate::support::*;

/// The player stands between a resident and the stairs.
fn before(resident: &str, player: &str, actions: &str) -> Game {
    scene(&format!(
        r#"map: [">@a"], depth: 0, creatures: {{'a': (kind: "{resident}")}}, player: (gold: 1000, {player}), actions: [{actions}]"#
    ))
}

const TRAVELLER: &str = r#"level: 10, spells: ["travelling"]"#;

#[test]
fn a_run_begins_in_a_town_with_trainers_healers_of_each_sex_and_companions() {
    let mut game = new_game(1, "scout", &Storage::Nothing);
    assert_eq!(game.number("depth"), 0);
    let mut people = game.world().query::<(&Monster, &Ally)>();
    let kinds: Vec<_> = people
        .iter(game.world())
        .map(|(monster, _)| monster.kind())
        .collect();
    for kind in [
        "mistress_of_novices",
        "black_tower_teacher",
        "yellow_sister",
        "black_tower_healer",
        "hedge_wife",
    ] {
        assert!(kinds.contains(&kind), "{kind}");
    }
    assert_eq!(game.leave_town().number("depth"), 1);
    assert_eq!(game.act(Action::Ascend).number("depth"), 0);
}

#[test]
fn only_a_healer_of_the_other_sex_heals_fully() {
    let healed = |healer, sex| {
        let player = format!(
            r#"level: 20, species: "deep_dwarf", sex: {sex}, hp_percent: 10, status: [Status("poisoned")]"#
        );
        let mut game = before(healer, &player, "Ask(East, Heal)");
        assert!(game.get("player.statuses").as_array().unwrap().is_empty());
        game.number("player.hp") * 100 / game.number("player.max_hp")
    };
    assert_eq!(
        [
            healed("yellow_sister", "Male"),
            healed("black_tower_healer", "Female")
        ],
        [100, 100]
    );
    assert_eq!(
        [
            healed("yellow_sister", "Female"),
            healed("black_tower_healer", "Male")
        ],
        [75, 75]
    );
}

#[test]
fn a_cure_of_burnout_costs_a_tenth_of_capacity_or_a_quarter_from_ones_own_sex() {
    let cured = |healer| {
        let player =
            r#"level: 26, skills: {"spellcasting": 11}, burnt_out: true, items: ["lifebloom"]"#;
        before(healer, player, "Ask(East, CureBurnout), Embrace").number("player.mana")
    };
    assert_eq!(
        [cured("black_tower_healer"), cured("yellow_sister")],
        [36, 30]
    );
}

#[test]
fn a_gateway_takes_ten_turns_and_fifty_stamina_and_leads_back_once() {
    let mut game = scene(&format!(
        r#"map: [".@>"], depth: 5, player: ({TRAVELLER}, mana: 5)"#
    ));
    assert_eq!(game.repeat(9, Action::Travel(0)).number("depth"), 5);
    assert_eq!(game.act(Action::Travel(0)).number("depth"), 0);
    assert_eq!(game.number("player.stamina_percent"), 50);
    game.act(Action::EnterGateway);
    assert_eq!(
        (game.number("depth"), game.number("player.position.0")),
        (5, 1)
    );
    assert!(
        game.act(Action::EnterGateway)
            .saw(EventKind::Refused(Refusal::NoGateway))
    );
}

#[test]
fn the_turns_of_a_gateway_must_be_unbroken() {
    let mut game = scene(&format!(r#"map: ["@"], player: ({TRAVELLER}, mana: 5)"#));
    game.repeat(9, Action::Travel(0))
        .act(Action::Wait)
        .repeat(9, Action::Travel(0));
    assert_eq!(game.number("depth"), 1);
    let mut poisoned = scene(&format!(
        r#"map: ["@"], player: ({TRAVELLER}, mana: 5, status: [Status("poisoned")])"#
    ));
    assert_eq!(poisoned.repeat(15, Action::Travel(0)).number("depth"), 1);
}

#[test]
fn a_gateway_needs_the_weave_the_stamina_the_source_and_a_place_already_seen() {
    for (row, player, depth, refusal) in [
        ("@.", "", 0, Refusal::UnknownSpell),
        (
            "@.",
            &format!("{TRAVELLER}, stamina_percent: 49"),
            0,
            Refusal::TooTiredToTravel,
        ),
        ("@_", TRAVELLER, 0, Refusal::NoMagic),
        ("@.", TRAVELLER, 2, Refusal::NoSuchPlace),
    ] {
        let mut game = scene(&format!(
            r#"map: ["{row}"], player: ({player}), actions: [Travel({depth})]"#
        ));
        assert!(
            game.saw(EventKind::Refused(refusal)) && game.number("turn") == 0,
            "{refusal:?}"
        );
    }
    let mut game = scene(&format!(
        r#"map: ["@>"], depth: 3, player: ({TRAVELLER}), actions: [Move(East), Descend]"#
    ));
    assert_eq!(game.repeat(10, Action::Travel(3)).number("depth"), 3);
}

#[test]
fn far_madding_is_a_whole_floor_with_no_magic_and_a_well_on_it() {
    let mut game = scene(r#"map: ["@>"], depth: 10, actions: [Move(East), Descend, Embrace]"#);
    assert_eq!(game.reported("embrace.no_magic"), 1);
    assert!(game.log().contains("Far Madding"));
    let floor = generate(&CONTENT, 0, Road::MAIN, FloorId::Dungeon(11));
    assert!(format!("{:?}", floor.items).contains("well"));
}

#[test]
fn what_the_power_cannot_do_is_refused_on_loading_unless_the_rule_is_turned_off() {
    let heals_self = edited(
        "data/spells.ron",
        r##"Gaze(range: 4), look: ("effects/sparks", "#8fd473")"##,
        "Caster",
    );
    let lifts_self = edited(
        "data/spells.ron",
        "Caster, effects: [Travel]",
        r#"Caster, effects: [Inflict(status: "lifted", turns: "5")]"#,
    );
    let mana_potion = edited("data/items.ron", "Refresh(", "RestoreMana(");
    for (path, text, ban) in [
        ("data/spells.ron", heals_self, "self_healing"),
        ("data/spells.ron", lifts_self, "levitation"),
        ("data/items.ron", mana_potion, "mana_potions"),
    ] {
        let faults = modded(&[(path, &text)]).unwrap_err().to_string();
        assert!(faults.contains(path) && faults.contains(ban), "{faults}");
        let rules = edited(
            "data/rules.ron",
            &format!("{ban}: true"),
            &format!("{ban}: false"),
        );
        assert!(
            modded(&[(path, &text), ("data/rules.ron", &rules)]).is_ok(),
            "{ban}"
        );
    }
}

#[test]
fn a_mana_potion_works_where_it_is_allowed() {
    let content = modded(&[
        (
            "data/items.ron",
            &edited("data/items.ron", "Refresh(", "RestoreMana("),
        ),
        (
            "data/rules.ron",
            &edited(
                "data/rules.ron",
                "mana_potions: true",
                "mana_potions: false",
            ),
        ),
    ]);
    let mut game = Game::with(content.unwrap()).scene(
        r#"map: ["@"], player: (mana: 1, items: ["andilay_tea"]), actions: [Use("andilay_tea")]"#,
    );
    assert_eq!(game.number("player.mana"), 5);
}

#[test]
fn a_gateway_can_leave_its_weaver_spent() {
    let game = scene(&format!(
        r#"map: ["@"], player: ({TRAVELLER}, stamina_percent: 55), actions: [Travel(0)]"#
    ));
    assert!(game.saw(EventKind::BecameSpent));
}

#[test]
fn a_healer_cures_a_burnt_out_companion_at_no_cost_to_your_capacity() {
    let mut game = scene(
        r#"map: ["c@a"], depth: 0, player: (level: 26, gold: 1000, items: ["lifebloom"], skills: {"spellcasting": 11}),
        creatures: {'a': (kind: "yellow_sister"), 'c': (kind: "hedge_wife", status: [Companion, BurntOut])}"#,
    );
    assert_eq!(game.get("creatures.c.burnt_out"), true);
    game.act(Action::Ask(Direction::East, Request::CureBurnout));
    assert_eq!(
        (
            game.get("creatures.c.burnt_out"),
            game.number("player.capacity")
        ),
        (false.into(), 40)
    );
}

#[test]
fn a_ban_sees_through_a_status_that_follows_another() {
    let statuses = r##"{"first": (name: "first", colour: "#ffffff", then: ("second", "5")),
        "second": (name: "second", colour: "#ffffff", then: ("first", "5"), each_turn: [Heal("1")])}"##;
    let spells = edited(
        "data/spells.ron",
        "Caster, effects: [Travel]",
        r#"Caster, effects: [Inflict(status: "first", turns: "5")]"#,
    );
    let faults = modded(&[
        ("data/statuses.ron", statuses),
        ("data/spells.ron", &spells),
    ])
    .unwrap_err();
    assert!(faults.to_string().contains("self_healing"));
}
