//! Who may join, the test, ranks, each faction's hold, and the ways round it.

use sourcebound::{internals::*, prelude::*};

use crate::support::*;

/// In a campaign, beside a trainer.
pub fn hall(trainer: &str, player: &str, actions: &str) -> Game {
    scene(&format!(
        r#"map: ["@a", "g."], depth: 0, deepest: 4, campaign: true, creatures: {{'a': (kind: "{trainer}")}}, items: {{'g': "gold"}},
        player: ({player}), actions: [{actions}]"#
    ))
}

pub const RING: &str = r#"items: ["novices_ring"]"#;
pub const SCHOOLING: &str = r#"Ask(East, Join), Ask(East, Quest("a_novices_ring"))"#;

#[test]
fn each_people_and_sex_has_exactly_one_faction() {
    let trainers = [
        "mistress_of_novices",
        "wise_one",
        "windfinder",
        "black_tower_teacher",
    ];
    for species in CONTENT.species.ids() {
        for sex in ["Female", "Male"] {
            let joins = |trainer: &&str| {
                let player = format!(r#"species: "{species}", sex: {sex}, standing: Untrained"#);
                hall(trainer, &player, "Ask(East, Join)").get("standing") == "Enrolled"
            };
            let expected = match (sex, species.as_str()) {
                ("Male", _) => "black_tower_teacher",
                (_, "aiel") => "wise_one",
                (_, "sea_folk") => "windfinder",
                _ => "mistress_of_novices",
            };
            assert_eq!(
                Vec::from_iter(trainers.into_iter().filter(joins)),
                [expected]
            );
        }
    }
}

#[test]
fn joining_suspends_the_sickness_and_the_starting_quest_ends_it() {
    let mut game = hall(
        "mistress_of_novices",
        "standing: Untrained, sicknesses: 6",
        &format!("Embrace, {SCHOOLING}, Wait(60)"),
    );
    assert_eq!(
        (game.get("standing"), game.reported("spark.sickened")),
        ("Enrolled".into(), 0)
    );
    assert!(game.saw(EventKind::Refused(Refusal::NotYetProven)));

    let mut game = hall(
        "mistress_of_novices",
        &format!("standing: Untrained, {RING}"),
        SCHOOLING,
    );
    assert_eq!(
        (game.get("standing"), game.number("rank")),
        ("Trained".into(), 1)
    );
    assert!(game.get("pack").as_object().unwrap().is_empty());
}

#[test]
fn the_white_tower_lets_the_weak_go_for_ever_and_warns_them_first() {
    let pupil = |blades| {
        format!(r#"standing: Untrained, skills: {{"spellcasting": 5, "blades": {blades}}}, {RING}"#)
    };
    assert_eq!(
        hall("mistress_of_novices", &pupil(5), SCHOOLING).get("standing"),
        "Trained"
    );

    let mut game = hall("mistress_of_novices", &pupil(6), "Ask(East, Join)");
    let report = Action::Ask(
        Direction::East,
        Request::Quest(CONTENT.quest("a_novices_ring").unwrap()),
    );
    assert!(
        game.ask(|it| warning(it, report))
            .unwrap()
            .contains("too little magic")
    );
    game.act(report)
        .act(Action::Embrace)
        .repeat(1_000, Action::Wait);
    assert_eq!(
        (
            game.get("standing"),
            game.reported("embrace.held"),
            game.reported("spark.sickened")
        ),
        ("Released".into(), 1, 0)
    );
    game.act(Action::Ask(Direction::East, Request::Join))
        .act(Action::Ask(Direction::East, Request::Learn));
    assert!(
        game.saw(EventKind::Refused(Refusal::LetGo))
            && game.saw(EventKind::Refused(Refusal::NotAMember))
    );
}

#[test]
fn the_black_tower_keeps_a_weak_man_for_other_duties() {
    let player = r#"sex: Male, standing: Enrolled, skills: {"blades": 9}, quests: ["a_weapon"], slain: ["ysmerai_the_drowned"]"#;
    let mut game = hall("black_tower_teacher", player, "");
    game.world().resource_mut::<Run>().kills = 30;
    let ask = |quest| {
        Action::Ask(
            Direction::East,
            Request::Quest(CONTENT.quest(quest).unwrap()),
        )
    };
    game.act(ask("a_weapon"))
        .act(ask("the_sword_pin"))
        .repeat(2, ask("other_duties"));
    assert_eq!(
        (
            game.get("standing"),
            game.get("faction"),
            game.number("rank")
        ),
        ("Retained".into(), "black_tower".into(), 0)
    );
    assert_eq!(game.number("pack.heron_marked_sword"), 1);
    assert!(game.saw(EventKind::Refused(Refusal::NobodyToAsk)));
}

#[test]
fn the_windfinders_send_the_weak_back_to_try_again_and_take_a_quarter() {
    let player = r#"species: "sea_folk", standing: Enrolled, skills: {"blades": 2}, pool: 30, items: ["weather_glass"]"#;
    let report = r#"Ask(East, Quest("salvage"))"#;
    let mut game = hall(
        "windfinder",
        player,
        &format!(r#"{report}, Raise("spellcasting"), {report}"#),
    );
    assert!(game.saw(EventKind::Refused(Refusal::TooLittleMagic)));
    assert_eq!(game.get("standing"), "Trained");

    let mut piles = game.world().query::<&mut Item>();
    piles
        .iter_mut(game.world())
        .for_each(|mut pile| pile.count = 100);
    assert_eq!(game.act(Action::Move(Direction::South)).number("gold"), 75);
}

#[test]
fn each_rank_opens_its_books_once() {
    let script = r#"Ask(East, Learn), Drop("book_of_shields"), Ask(East, Learn)"#;
    let kept = |player| {
        hall("mistress_of_novices", player, script)
            .get("pack")
            .as_object()
            .unwrap()
            .len()
    };
    assert_eq!(
        ["standing: Wilder", "rank: 1", "rank: 2", "rank: 4"].map(kept),
        [0, 1, 3, 5]
    );
}

#[test]
fn a_rank_is_earned_by_a_quest_and_the_shawl_brings_an_oath() {
    let shawl = r#"Ask(East, Quest("the_shawl")), Ask(East, Quest("the_shawl"))"#;
    assert_eq!(hall("mistress_of_novices", "", shawl).number("rank"), 1);
    let mut game = hall("mistress_of_novices", r#"slain: ["harl_ketterby"]"#, shawl);
    assert_eq!((game.number("rank"), game.reported("oath.sworn")), (2, 1));
}

#[test]
fn the_white_tower_does_nothing_for_a_member_until_an_object_of_power_is_handed_in_or_paid_for() {
    let price = i64::from(CONTENT[CONTENT.item("turtle_angreal").unwrap()].price);
    let member = r#"items: ["turtle_angreal"], gold: 1000"#;
    let storage = hall("mistress_of_novices", member, "Ask(East, Learn)");
    assert!(storage.saw(EventKind::Refused(Refusal::Withholding)));

    let mut honest = hall(
        "mistress_of_novices",
        member,
        r#"Ask(East, HandIn("turtle_angreal")), Ask(East, Learn)"#,
    );
    assert_eq!(
        (honest.number("gold"), honest.number("pack.book_of_shields")),
        (1_000 + price * 70 / 100, 1)
    );

    let mut rich = hall(
        "mistress_of_novices",
        member,
        "Ask(East, Atone), Wait(1), Ask(East, Learn)",
    );
    assert_eq!(
        ["gold", "pack.turtle_angreal", "pack.book_of_shields"].map(|it| rich.number(it)),
        [1_000 - price, 1, 1]
    );
}

#[test]
fn a_guarded_book_is_stolen_at_the_odds_shown_and_a_thief_who_is_caught_is_outlawed() {
    let thief = r#"standing: Wilder, skills: {"stealth": 3, "burglary": 2}"#;
    let steal = Action::Ask(Direction::East, Request::Steal);
    assert!(
        hall("wise_one", thief, "")
            .ask(|it| warning(it, steal))
            .unwrap()
            .contains("55%")
    );
    let tally = hall("wise_one", thief, "Ask(East, Steal)").tally(600);
    assert_rate(tally.get("faction.robbed"), 600, 0.55);
    assert_eq!(
        tally.get("faction.robbed") + tally.get("faction.outlawed"),
        600
    );
}

#[test]
fn the_black_tower_sends_for_a_man_who_stays_away_and_then_hunts_him_until_he_pays() {
    let mut game = scene(&format!(
        r##"map: ["@#{0}", ".#{0}", "..{0}"], campaign: true, player: (sex: Male, level: 27, gold: 300)"##,
        ".".repeat(20)
    ));
    let jump_to = |game: &mut Game, turns: u64| {
        let player = find_player(game.world()).unwrap();
        let round = game.world().resource::<Clock>().round;
        skip_rounds(game.world(), turns - round);
        game.repeat(2, Action::Wait)
            .world()
            .get::<Journal>(player)
            .unwrap()
            .outlawed_by
            .len()
    };
    assert_eq!(jump_to(&mut game, 4_499), 0);
    assert!(
        game.log()
            .contains("expects you in the town within 1500 turns")
    );
    assert_eq!(jump_to(&mut game, 5_999), 1);
    let is_hunted = |game: &mut Game| {
        game.world()
            .query::<&Monster>()
            .iter(game.app.world())
            .any(|it| it.kind() == "black_hunter")
    };
    assert!((0..3_000).any(|_| is_hunted(game.act(Action::Wait))));
}

#[test]
fn an_outlaw_is_forgiven_for_a_fine_or_by_the_guilds_forgery() {
    for (kind, request, left) in [
        ("wise_one", "Atone", 350),
        ("guildmaster", r#"Say("forged_pardon")"#, 380),
    ] {
        let mut game = scene(&format!(
            r#"map: ["b@a"], depth: 0, creatures: {{'a': (kind: "{kind}"), 'b': (kind: "wise_one")}}, player: (guild: true, gold: 500),
            actions: [Ask(West, Steal), Ask(West, Steal), Ask(West, Steal), Ask(West, Steal), Ask(East, {request})]"#
        ));
        assert_eq!(
            (
                game.reported("faction.outlawed"),
                game.get("outlawed"),
                game.number("gold")
            ),
            (1, false.into(), left)
        );
    }
}

#[test]
fn a_dual_character_channels_only_once_trained_and_only_the_spark_has_no_ceiling() {
    let capacity = |background| {
        let player = format!(
            r#"background: "{background}", channels: false, level: 27, skills: {{"spellcasting": 27}}, {RING}"#
        );
        let mut game = hall(
            "mistress_of_novices",
            &player,
            &format!("Embrace, {SCHOOLING}, Embrace"),
        );
        assert!(game.saw(EventKind::Refused(Refusal::CannotChannel)));
        game.number("player.mana")
    };
    assert_eq!(
        ["village_spark", "spellsword", "scout"].map(capacity),
        [57, 45, 24]
    );
}

#[test]
fn anyone_else_may_learn_by_forsaking_weapon_training_and_is_warned() {
    let mut game = hall(
        "mistress_of_novices",
        r#"background: "scout", channels: false, pool: 5000"#,
        "",
    );
    let join = Action::Ask(Direction::East, Request::Join);
    assert!(
        game.ask(|it| warning(it, join))
            .unwrap()
            .contains("for ever")
    );
    game.act(join).act(Action::RaiseSkill(Skill::Blades));
    assert!(game.saw(EventKind::Refused(Refusal::Forsworn)));
    assert_eq!(
        game.ask(|it| cost_to_raise(it, Skill::Blades).1),
        Err(Refusal::Forsworn)
    );
}

#[test]
fn a_people_and_sex_with_no_faction_is_refused() {
    let factions = edited(
        "data/factions.ron",
        "admits: [Sex(Male)]",
        r#"admits: [Sex(Male), Not(Species("ghoul"))]"#,
    );
    assert!(
        modded(&[("data/factions.ron", &factions)])
            .unwrap_err()
            .to_string()
            .contains("no faction admits Ghoul men")
    );
}

#[test]
fn paying_for_one_object_does_not_pay_for_the_next_of_its_kind() {
    let mut game = scene(
        r#"map: ["@a", "t."], depth: 0, campaign: true, creatures: {'a': (kind: "mistress_of_novices")}, items: {'t': "turtle_angreal"},
        player: (items: ["turtle_angreal"], gold: 5000), actions: [Ask(East, Atone)]"#,
    );
    assert!(game.of::<Membership>('@').owed.is_empty());
    game.act(Action::Move(Direction::South)).act(Action::PickUp);
    assert_eq!(
        Vec::from_iter(game.of::<Membership>('@').owed.into_values()),
        [1]
    );
}

#[test]
fn the_towers_price_does_not_name_an_unknown_object() {
    let paid = |kind| {
        let player = format!(r#"items: ["{kind}"], unknown: ["{kind}"]"#);
        hall(
            "mistress_of_novices",
            &player,
            &format!(r#"Ask(East, HandIn("{kind}"))"#),
        )
        .number("gold")
    };
    assert!(paid("well") > 0 && paid("well") == paid("deep_well"));
}

#[test]
fn an_outlaw_meets_each_of_the_factions_hunters_at_its_depth() {
    for (faction, depth, hunter) in [
        ("white_tower", 5, "tower_hunter"),
        ("white_tower", 13, "tower_huntmistress"),
        ("black_tower", 5, "black_hunter"),
        ("black_tower", 13, "black_huntmaster"),
    ] {
        let mut game = scene(&format!(
            r##"map: ["@#{0}", ".#{0}", "..{0}"], depth: {depth}, campaign: true, player: (level: 27)"##,
            ".".repeat(20)
        ));
        let player = find_player(game.world()).unwrap();
        let mut journal = game.world().get_mut::<Journal>(player).unwrap();
        journal.outlawed_by.extend(CONTENT.factions.find(faction));
        let mut monsters = game.world().query::<&Monster>();
        let has_come = |_| {
            let world = game.act(Action::Wait).world();
            monsters.iter(world).any(|it| it.kind() == hunter)
        };
        assert!((0..3_000).any(has_come), "{hunter}");
    }
}

#[test]
fn two_of_an_object_are_one_offer_to_hand_it_in() {
    let mut game = hall(
        "mistress_of_novices",
        r#"items: ["turtle_angreal", "well", "turtle_angreal"]"#,
        "",
    );
    let offers = game.ask_in_town(|_, townsfolk| {
        townsfolk.offers(townsfolk.resident(Direction::East).unwrap().1)
    });
    let hand_ins = offers.iter().filter(|it| matches!(it, Request::HandIn(_)));
    assert_eq!(hand_ins.count(), 2);
}

#[test]
fn a_debt_to_one_faction_is_not_paid_by_a_gift_to_another() {
    let mut game = hall("mistress_of_novices", r#"items: ["turtle_angreal"]"#, "");
    let (player, kind) = (game.entity('@'), CONTENT.item("turtle_angreal").unwrap());
    let faction = CONTENT.factions.find("black_tower").unwrap();
    game.world().entity_mut(player).insert(Membership {
        faction,
        rank: 0,
        reported_on: 0,
        owed: [(kind, 1)].into(),
    });
    game.act(Action::Ask(Direction::East, Request::HandIn(kind)));
    assert!(game.saw(EventKind::GaveUp(kind)));
    assert_eq!(game.of::<Membership>('@').owed[&kind], 1);
}
