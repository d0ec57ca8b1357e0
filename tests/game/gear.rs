//! Quality, properties, artefacts and the smith.

use std::collections::BTreeSet;

use bevy::prelude::default;
use sourcebound::{internals::*, prelude::*};

use crate::{screen::Screen, support::*};

fn plain(kind: &str) -> Item {
    Item::plain(CONTENT.item(kind).unwrap(), 1)
}

fn finds(kind: &str, depth: i32) -> Vec<Item> {
    let rng = &mut Stream::Gear.generator(1, &[]);
    (0..4_000)
        .map(|_| with_random_make(&CONTENT, plain(kind), depth, rng))
        .collect()
}

fn drawbacks(item: &Item) -> usize {
    item.make
        .properties()
        .filter(|&it| CONTENT[it].drawback)
        .count()
}

fn wielded(game: &mut Game) -> Item {
    game.of::<Equipment>('@').slots[&Slot::Weapon]
}

#[test]
fn there_are_36_properties_and_a_third_are_drawbacks() {
    let all = CONTENT.properties.values().count();
    assert!(all >= 36 && 3 * CONTENT.properties.values().filter(|it| it.drawback).count() >= all);
}

#[test]
fn quality_and_properties_count_while_equipped() {
    let stats = |place| {
        let stats = scene(&format!(r#"map: ["@"], player: ({place}: ["sword"], makes: {{"sword": (quality: 3, properties: ["parrying"])}})"#)).of::<Stats>('@');
        [Stat::Accuracy, Stat::Damage, Stat::Evasion].map(|it| stats[it])
    };
    assert_eq!([stats("items"), stats("equipment")], [[0; 3], [3; 3]]);
}

#[test]
fn a_flaming_sword_lights_three_foes_in_ten() {
    let mut game = scene(
        r#"map: ["@a"], player: (level: 20, equipment: ["sword"], makes: {"sword": (properties: ["flaming"])}), creatures: {'a': (kind: "river_troll", status: [Asleep])}, actions: [Attack(East)]"#,
    );
    assert_rate(
        game.count(400, |it| it.has_status("creatures.a", "burning")),
        400,
        0.3,
    );
}

#[test]
fn the_risk_shown_for_an_untried_piece_is_how_often_such_pieces_have_a_drawback() {
    for (kind, each) in [
        ("sword", 0.33),
        ("shortbow", 0.33),
        ("robe", 0.33),
        ("steel_cap", 0.33),
        ("ring_of_warding", 0.33),
        ("amulet_of_vigour", 0.33),
        ("turtle_angreal", 0.75),
    ] {
        let found = finds(kind, 1);
        for count in [1, 2] {
            let alike = Vec::from_iter(
                found
                    .iter()
                    .filter(|it| it.make.properties().count() == count),
            );
            let risk = 1.0 - f64::powi(1.0 - each, count as i32);
            assert!((risk_of_trying(&CONTENT, *alike[0]).unwrap().fraction() - risk).abs() < 1e-9);
            assert_rate(
                alike.iter().filter(|it| drawbacks(it) > 0).count() as u64,
                alike.len() as u64,
                risk,
            );
        }
        assert!(
            found
                .iter()
                .all(|it| usize::from(it.make.quality) >= 2 * drawbacks(it))
        );
    }
    assert!(finds("turtle_angreal", 1).iter().all(|it| it.make.hidden));
    assert!(
        finds("torch", 20)
            .iter()
            .chain(&finds("ruby_dagger", 20))
            .all(|it| it.make == default())
    );
}

fn untried(property: &str, more: &str) -> String {
    format!(
        r#"map: ["@"], player: ({more} items: ["sword"], makes: {{"sword": (quality: 2, properties: ["{property}"], hidden: true)}})"#
    )
}

#[test]
fn nothing_that_is_shown_of_an_untried_piece_tells_what_it_is() {
    let shown = |property| {
        scene(&untried(property, "")).ask(|it| {
            let (index, item) = it.me.pack.iter().next().unwrap();
            (
                item_card(it, item).to_string(),
                warning(it, Action::Equip(index)),
            )
        })
    };
    let (card, question) = shown("parrying");
    assert!(
        card.starts_with("An untried sword\n") && question.as_ref().unwrap().contains("33%"),
        "{card}"
    );
    assert_eq!((card, question), shown("biting"));
}

#[test]
fn wearing_shows_the_make_and_a_drawback_clings_for_200_turns() {
    for (property, clings) in [("parrying", false), ("biting", true)] {
        let mut game = scene(&format!(
            r#"{}, actions: [Equip("sword"), Wait(190), Unequip(Weapon)]"#,
            untried(property, "")
        ));
        assert!(
            game.log()
                .contains(&format!("It is a {property} sword +2."))
        );
        assert_eq!(game.saw(EventKind::Refused(Refusal::ItemClings)), clings);
        game.repeat(10, Action::Wait)
            .act(Action::Unequip(Slot::Weapon));
        assert!(game.of::<Equipment>('@').slots.is_empty());
    }
}

#[test]
fn study_and_appraisal_show_the_make_without_wearing_it() {
    let is_known = |game: &mut Game| game.of::<Pack>('@').iter().all(|it| !it.1.make.hidden);
    assert!(is_known(&mut scene(&format!(
        r#"{}, actions: [Talent("appraiser")]"#,
        untried("biting", r#"knacks: ["appraiser"],"#)
    ))));
    let mut study = scene(&format!(
        r#"{}, actions: [Study("sword")]"#,
        untried("biting", "level: 9, mana: 9,")
    ));
    assert_rate(study.count(400, is_known), 400, 0.25);
}

#[test]
fn pieces_of_different_makes_do_not_stack_and_the_one_chosen_is_sold() {
    let mut game = scene(
        r#"map: ["@a", "s."], depth: 0, items: {'s': "sword"}, creatures: {'a': (kind: "junk_dealer")},
        player: (items: ["sword"], makes: {"sword": (quality: 5)}), actions: [Move(South), PickUp, Move(North), Ask(East, SellStack((1)))]"#,
    );
    // A sword is worth 35, and he pays a quarter. Quality 5 doubles that.
    assert_eq!(game.of::<Purse>('@').0, 35 / 4);
    game.act(Action::Ask(
        Direction::East,
        Request::Sell(plain("sword").kind),
    ));
    assert_eq!(game.of::<Purse>('@').0, 35 / 4 + 70 / 4);
}

#[test]
fn the_plainest_of_a_kind_is_handed_in_and_what_clung_leaves_its_place_free() {
    let fields = r#"map: ["@a", "t."], depth: 0, campaign: true, items: {'t': "turtle_angreal"}, creatures: {'a': (kind: "mistress_of_novices")},
        player: (items: ["turtle_angreal", "bracelet_angreal"], makes: {"turtle_angreal": (properties: ["cracked"], hidden: true)})"#;
    let hand_in = r#"Ask(East, HandIn("turtle_angreal"))"#;
    let mut game = scene(&format!(
        "{fields}, actions: [Move(South), PickUp, Move(North), {hand_in}]"
    ));
    assert_eq!(
        Vec::from_iter(game.of::<Pack>('@').iter().map(|it| it.1.make.hidden)),
        [true, false]
    );
    let mut game = scene(&format!(
        r#"{fields}, actions: [Equip("turtle_angreal"), {hand_in}, Equip("bracelet_angreal"), Unequip(Angreal)]"#
    ));
    assert!(game.reported("item.equipped") == 2 && game.of::<Equipment>('@').slots.is_empty());
}

fn at_the_smith(player: &str, requests: &[&str]) -> Game {
    let actions: String = requests
        .iter()
        .map(|it| format!("Ask(East, {it}),"))
        .collect();
    scene(&format!(
        r#"map: ["@a"], depth: 0, creatures: {{'a': (kind: "smith")}}, player: (gold: 9000, {player}), actions: [{actions}]"#
    ))
}

#[test]
fn the_smith_raises_a_quality_to_five_at_rising_prices() {
    let mut game = at_the_smith(r#"equipment: ["sword"]"#, &["Improve(Weapon)"; 6]);
    assert_eq!(
        (wielded(&mut game).make.quality, game.of::<Purse>('@').0),
        (5, 9000 - 100 * (1 + 4 + 9 + 16 + 25))
    );
}

#[test]
fn the_smith_names_a_piece_and_then_moves_a_good_property_and_no_drawback() {
    let player = r#"equipment: ["sword"], items: ["mace"], makes: {"mace": (properties: ["biting", "flaming"], hidden: true)}"#;
    let mut game = at_the_smith(
        player,
        &[
            "MoveProperty((0), 1)",
            "Identify",
            "MoveProperty((0), 0)",
            "MoveProperty((0), 1)",
        ],
    );
    assert_eq!(
        Vec::from_iter(wielded(&mut game).make.properties().map(|it| it.as_str())),
        ["flaming"]
    );
    assert_eq!(
        (game.of::<Pack>('@').iter().count(), game.of::<Purse>('@').0),
        (0, 9000 - 20 - 250)
    );
}

#[test]
fn keys_alone_have_a_sword_improved_and_the_bot_does_the_same() {
    let fields = r#"map: ["@a"], depth: 0, creatures: {'a': (kind: "smith")}, player: (channels: false, gold: 900, equipment: ["sword"])"#;
    Screen::scene(fields)
        .press(&[bevy::prelude::KeyCode::ArrowRight])
        .click("Improve a sword")
        .assert_shows("Improve a sword +1");
    assert_eq!(
        scene(fields).bots_choice(),
        Action::Ask(Direction::East, Request::Improve(Slot::Weapon))
    );
}

#[test]
fn each_six_floors_have_one_artefact_which_the_seed_makes_and_its_floor_announces() {
    let of_seed =
        |seed| {
            Vec::from_iter((1..=18).filter_map(|depth| {
                Some((depth, artefact_at(&CONTENT, seed, Road::MAIN.at(depth))?))
            }))
        };
    let mut names = BTreeSet::new();
    for seed in 0..30 {
        assert_eq!(
            Vec::from_iter(of_seed(seed).iter().map(|it| (it.0 - 1) / 6)),
            [0, 1, 2]
        );
        for (_, item) in of_seed(seed) {
            assert_eq!(
                (
                    item.make.properties().count(),
                    drawbacks(&item),
                    item.make.quality
                ),
                (3, 1, 3)
            );
            names.insert(item.make.name.unwrap());
        }
    }
    assert!(names.len() > 60);
    let (depth, artefact) = of_seed(0)[1];
    let mut game = scene(&format!(
        r#"map: ["@>"], depth: {}, player: (level: 27), actions: [Move(East), Descend]"#,
        depth - 1
    ));
    assert!(game.log().contains("Somewhere on this floor lies the "));
    let world = game.world();
    assert!(world.query::<&Item>().iter(world).any(|&it| it == artefact));
}

#[test]
fn plain_gear_that_is_of_no_use_turns_up_as_gold() {
    let mut game = scene(r#"map: ["@"], player: (equipment: ["sun_blade", "torch"])"#);
    let (pack, equipment) = (game.of::<Pack>('@'), game.of::<Equipment>('@'));
    let rng = &mut Stream::Gear.generator(1, &[]);
    let mut turns_up_plain = |kind| {
        (0..100).any(|_| {
            as_loot(
                &CONTENT,
                plain(kind),
                Road::MAIN.at(5),
                (&pack, &equipment),
                rng,
            ) == plain(kind)
        })
    };
    assert_eq!(
        [
            "dagger",
            "torch",
            "lantern",
            "power_wrought_sword",
            "healing_salve"
        ]
        .map(&mut turns_up_plain),
        [false, false, true, true, true]
    );
}

#[test]
fn a_mod_adds_a_property_and_a_scenario_cannot_give_four() {
    let content = modded(&[("data/properties.ron", r#"{"swift": (name: "swift", description: "A test.", fits: [Weapon], modifiers: {Speed: 4})}"#)]).unwrap();
    let fields = |properties| {
        format!(
            r#"map: ["@"], player: (equipment: ["sword"], makes: {{"sword": (properties: [{properties}])}})"#
        )
    };
    assert_eq!(
        Game::with(content)
            .scene(&fields(r#""swift""#))
            .of::<Stats>('@')[Stat::Speed],
        14
    );
    let four = Scenario::parse(
        &format!(
            "({})",
            fields(r#""flaming", "biting", "chilling", "parrying""#)
        ),
        &CONTENT,
    );
    assert!(
        four.unwrap_err()
            .to_string()
            .contains("at most 3 properties")
    );
}

#[test]
fn a_hammering_bow_knocks_back_what_it_shoots_with_or_without_the_source_and_nothing_else() {
    const RUNS: u64 = 400;
    let pushed_and_hurt = |actions: &str| {
        let mut game = scene(&format!(
            r#"map: ["@..a.."], creatures: {{'a': (kind: "trolloc", status: [Status("paralysed")])}}, actions: [{actions}],
            player: (equipment: ["longbow"], items: ["arrow", "throwing_knife"], makes: {{"longbow": (properties: ["hammering"])}})"#
        ));
        let mut hurt = 0;
        let pushed = game.count(RUNS, |game| {
            hurt += u64::from(game.number("creatures.a.hp") < game.number("creatures.a.max_hp"));
            game.of::<Position>('a').cell() != Cell::new(3, 0)
        });
        assert!(hurt > RUNS / 2, "{actions}");
        (pushed, hurt)
    };
    for actions in ["Shoot('a')", "Embrace, Shoot('a')"] {
        let (pushed, hurt) = pushed_and_hurt(actions);
        assert_rate(pushed, hurt, 0.35);
    }
    assert_eq!(pushed_and_hurt(r#"Use("throwing_knife", 'a')"#).0, 0);
}
