//! Quests, dialogue, and the worlds beyond the doorways.

use sourcebound::{
    internals::{session::Storage, *},
    prelude::*,
};

use crate::{factions::hall, support::*};

fn say(topic: &str) -> Action {
    Action::Ask(Direction::East, Request::Say(CONTENT.topic(topic).unwrap()))
}

/// Through the doorway with this symbol, from a floor that has a companion on it.
fn beyond(doorway: char, player: &str) -> Game {
    scene(&format!(
        r#"map: ["c@{doorway}"], depth: 6, creatures: {{'c': (kind: "hedge_wife", status: [Companion])}}, player: ({player}),
        actions: [Move(East), EnterGateway]"#
    ))
}

fn creatures(game: &mut Game) -> Vec<(&'static str, Cell)> {
    let mut monsters = game.world().query::<(&Monster, &Position)>();
    monsters
        .iter(game.app.world())
        .map(|(monster, at)| (monster.kind(), at.cell()))
        .collect()
}

/// Goes up to whoever lives in a world, and raises some topics.
fn converse(game: &mut Game, topics: &[&str]) {
    let (_, host) = creatures(game)[0];
    let (beside, way) = Direction::ALL
        .into_iter()
        .flat_map(|out| Direction::ALL.map(|way| (host + out, way)))
        .find(|&(cell, way)| cell + way == host && game.world().resource::<Map>().is_ground(cell))
        .unwrap();
    game.put_player_on(beside);
    for topic in topics {
        game.act(Action::Ask(
            way,
            Request::Say(CONTENT.topic(topic).unwrap()),
        ));
    }
}

fn leave_by<'a>(game: &'a mut Game, terrain: &str) -> &'a mut Game {
    let exit = game
        .world()
        .resource::<Map>()
        .layout()
        .tiles
        .iter()
        .find(|(_, tile)| tile.as_str() == terrain)
        .unwrap()
        .0;
    game.put_player_on(exit).act(Action::EnterGateway)
}

fn clear(game: &mut Game) {
    let mut monsters = game
        .world()
        .query_filtered::<(bevy::prelude::Entity, &Position), bevy::prelude::With<Monster>>();
    for (monster, at) in Vec::from_iter(
        monsters
            .iter(game.app.world())
            .map(|(it, at)| (it, at.cell())),
    ) {
        game.world().despawn(monster);
        game.world().resource_mut::<Occupancy>().0.set(at, None);
    }
}

#[test]
fn a_run_begins_with_the_seal_in_the_journal_and_the_stairs_four_steps_away() {
    let mut game = new_game(1, "scout", &Storage::Nothing);
    assert_eq!(
        game.get("quests"),
        serde_json::json!({"the_seal": "underway"})
    );
    assert_eq!(
        (game.leave_town().number("depth"), game.number("turn")),
        (1, 5)
    );
}

#[test]
fn a_quest_is_ready_only_while_its_goals_hold_and_pays_once() {
    let ask = r#"Ask(East, Quest("harls_ledger"))"#;
    let player = r#"items: ["harls_ledger"]"#;
    let stage = |script: &str| {
        hall("guildmaster", player, &format!("{ask}, {script}")).get("quests.harls_ledger")
    };
    assert_eq!(
        ["", r#"Drop("harls_ledger")"#, ask].map(stage),
        ["ready", "underway", "done"]
    );
    let mut game = hall("guildmaster", player, &[ask; 3].join(", "));
    assert_eq!(
        (game.get("guild"), game.number("gold"), game.number("turn")),
        (true.into(), 200, 2)
    );
}

#[test]
fn quests_break_a_block_cure_burnout_and_cleanse_saidin() {
    let twice = |quest| format!(r#"Ask(East, Quest("{quest}")), Ask(East, Quest("{quest}"))"#);
    let mut wilder = hall(
        "old_wilder",
        r#"blocked: true, items: ["stillwater_pearl"]"#,
        &twice("still_water"),
    );
    assert_eq!(wilder.get("player.blocked"), false);

    let burnt = r#"level: 26, skills: {"spellcasting": 11}, burnt_out: true, items: ["lifebloom"]"#;
    assert_eq!(
        hall(
            "black_tower_healer",
            burnt,
            &(twice("what_was_severed") + ", Embrace")
        )
        .number("player.mana"),
        36
    );

    let burnt = format!("sex: Male, {burnt}");
    let mut cured = hall("yellow_sister", &burnt, &twice("what_was_cut"));
    assert_eq!(cured.get("player.burnt_out"), false);

    let man = r#"sex: Male, taint: 20, spells: ["magic_dart"], quests: ["the_cleansing"], items: ["womans_key", "mans_key"]"#;
    let mut game = hall(
        "echo_of_the_makers",
        man,
        r#"Ask(East, Quest("the_cleansing")), CastAt("magic_dart", (0, 1))"#,
    );
    assert_eq!(
        (game.get("saidin_cleansed"), game.number("taint")),
        (true.into(), 0)
    );
    assert!(!game.afflictions().contains("Taint"));
}

#[test]
fn a_mod_adds_a_quest_and_a_topic_with_no_code() {
    let quest = r#"{"rats": (name: "Rats", brief: "Rats.", goals: [Slain("cellar_rat")], thanks: "No rats.", rewards: [Gold(7)])}"#;
    let topic = r#"{"tip": (speaker: "peddler", when: [Done("rats")], price: 5, once: true, ask: "Well?", reply: "a#{}%s", does: [Give("torch")])}"#;
    let content = modded(&[("data/quests.ron", quest), ("data/dialogue.ron", topic)]).unwrap();
    let mut game = Game::with(content).scene(
        r#"map: ["r@a"], campaign: true, player: (level: 20, strength: 60), creatures: {'r': (kind: "cellar_rat", status: [Asleep]), 'a': (kind: "peddler")},
        actions: [Ask(East, Say("tip")), Attack(West), Ask(East, Say("tip")), Ask(East, Say("tip"))]"#,
    );
    assert_eq!(
        (
            game.number("gold"),
            game.number("pack.torch"),
            game.reported("action.refused")
        ),
        (2, 1, 2)
    );
    assert!(game.log().contains("“a#{}%s”"));
}

#[test]
fn a_topic_belongs_to_its_speaker() {
    assert!(
        hall("peddler", "", "")
            .act(say("gift_of_life"))
            .saw(EventKind::Refused(Refusal::NobodyToAsk))
    );
}

#[test]
fn a_token_takes_no_room_and_no_thief_takes_it() {
    let items: Vec<_> = CONTENT.items.ids().take(26).collect();
    let mut game = scene(&format!(
        r#"map: ["@k"], items: {{'k': "mans_key"}}, player: (items: {items:?}), actions: [Move(East), PickUp]"#
    ));
    assert_eq!(game.number("pack.mans_key"), 1);
    let thief = crate::trial::trial("@a")
        .monster(r#"blow: (verb: "paws", dice: "1", never_misses: true, effects: [Steal])"#);
    assert_eq!(
        thief
            .hunting()
            .player(r#"items: ["mans_key"]"#)
            .waiting(5)
            .play()
            .number("pack.mans_key"),
        1
    );
}

#[test]
fn the_foxes_give_three_gifts_and_take_the_price_agreed_or_their_own() {
    let gifts = [
        "gift_of_a_spear",
        "gift_of_power",
        "gift_of_gold",
        "gift_of_life",
    ];
    for (price, gold, scar) in [
        (&["price_of_blood"][..], 90, "frailty"),
        (&["price_of_gold"], 0, "heavy_tread"),
        (&[], 0, "hanged"),
    ] {
        let mut game = beyond('5', "gold: 90");
        assert_eq!(creatures(&mut game).len(), 1, "nobody comes along");
        converse(&mut game, &[&gifts, price].concat());
        leave_by(&mut game, "way_on");
        assert_eq!(game.get("pack").as_object().unwrap().len(), 3);
        assert_eq!(
            (game.number("gold"), game.get("mutations")),
            (gold, serde_json::json!({scar: 1}))
        );
        assert_eq!(
            (
                game.get("world"),
                game.number("player.position.0"),
                game.get("creatures.c.ally")
            ),
            (().into(), 2, true.into())
        );
        assert!(
            game.act(Action::EnterGateway)
                .saw(EventKind::Refused(Refusal::OnlyOnce))
        );
    }
}

#[test]
fn the_snakes_answer_three_questions_and_every_answer_is_true() {
    let mut game = beyond('6', "");
    converse(
        &mut game,
        &[
            "where_is_power",
            "who_waits",
            "where_are_places",
            "where_are_books",
        ],
    );
    assert_eq!(game.reported("action.refused"), 1);
    let truths = game.of::<Journal>('@').truths;
    assert!(truths.len() >= 7, "{truths:?}");
    let floor = |depth| generate(&CONTENT, 0, Road::MAIN, FloorId::Dungeon(depth));
    for truth in truths {
        assert!(match truth {
            Truth::Lies(kind, depth) =>
                CONTENT[kind].is_object_of_power()
                    && floor(depth).items.iter().any(|it| it.1.kind == kind),
            Truth::Waits(kind, depth) => floor(depth).monsters.iter().any(|it| it.kind == kind),
            Truth::Stands(tile, depth) => floor(depth).layout.tiles.iter().any(|it| it.1 == tile),
            _ => false,
        });
    }
}

#[test]
fn the_arches_hold_your_past_yourself_and_what_is_to_come_and_passing_raises_rank_and_breaks_a_block()
 {
    assert!(beyond('7', "level: 7, rank: 2").saw(EventKind::Refused(Refusal::NotWorthy)));
    assert!(beyond('7', "level: 27, rank: 0").saw(EventKind::Refused(Refusal::NotWorthy)));
    let mut game = beyond(
        '7',
        r#"name: "Ysolde", level: 27, rank: 1, blocked: true, spells: ["shock"], slain: ["trolloc", "wolf", "raven", "skeleton", "cellar_rat", "harl_ketterby"]"#,
    );
    let mut past = Vec::from_iter(creatures(&mut game).into_iter().map(|it| it.0));
    past.sort_unstable();
    assert_eq!(past, ["raven", "skeleton", "trolloc", "wolf"]);
    assert!(leave_by(&mut game, "way_on").saw(EventKind::Refused(Refusal::TrialUnfinished)));

    clear(&mut game);
    leave_by(&mut game, "way_on");
    let double = game
        .world()
        .query::<(&Ghost, &Stats)>()
        .single(game.app.world())
        .map(|(ghost, stats)| (ghost.bones.name().to_owned(), stats.spells.clone()));
    assert_eq!(double.unwrap(), ("Ysolde".into(), vec![spell("shock")]));

    clear(&mut game);
    let future = creatures(leave_by(&mut game, "way_on"));
    assert!(
        future.len() == 2
            && future
                .iter()
                .all(|it| CONTENT[CONTENT.monsters.find(it.0).unwrap()].weight_at(9) > 0)
    );
    leave_by(&mut game, "way_on");
    assert_eq!(
        (
            game.number("rank"),
            game.get("player.blocked"),
            game.get("world")
        ),
        (2, false.into(), ().into())
    );
}

#[test]
fn turning_back_from_the_arches_forfeits_them_and_no_gateway_or_dream_leads_out() {
    let mut game = beyond(
        '7',
        r#"level: 27, rank: 2, spells: ["travelling"], items: ["stone_dream_ring"]"#,
    );
    game.act(Action::Travel(0))
        .act(Action::Use(PackIndex(0), None));
    assert_eq!(
        game.times(|it| *it == EventKind::Refused(Refusal::OtherWorld)),
        2
    );
    leave_by(&mut game, "way_back").act(Action::EnterGateway);
    assert!(game.saw(EventKind::Refused(Refusal::OnlyOnce)) && game.number("rank") == 2);
}

#[test]
fn a_run_in_another_world_comes_back_whole_from_a_snapshot() {
    let mut game = beyond('5', "gold: 90");
    converse(&mut game, &["gift_of_life"]);
    let saved = serde_json::to_string(&Snapshot::capture(game.world())).unwrap();
    let mut copy = Game::with(CONTENT.clone());
    resume_run(copy.world(), &serde_json::from_str(&saved).unwrap());
    assert_eq!(
        leave_by(&mut copy, "way_on").hash(),
        leave_by(&mut game, "way_on").hash()
    );
}

#[test]
fn the_bot_bargains_with_the_foxes_and_comes_home() {
    let mut game = scene(r#"map: ["@.5"], depth: 9, actions: [Bot(400)]"#);
    assert_eq!(game.of::<Journal>('@').passed.len(), 1);
    assert!(game.get("mutations").get("hanged").is_none() && game.get("world").is_null());
}

#[test]
fn a_forgiven_death_does_not_cheat_the_foxes() {
    let mut game = scene(
        r#"map: ["@5"], depth: 9, mode: Forgiving, player: (gold: 90, hp_percent: 1, items: ["firepot"]), actions: [Move(East), EnterGateway]"#,
    );
    converse(&mut game, &["gift_of_a_spear"]);
    let (_, beside) = creatures(&mut game)[0];
    game.act(Action::Use(PackIndex(0), Some(beside)));
    assert_eq!(
        (
            game.number("depth"),
            game.number("gold"),
            game.number("mutations.hanged")
        ),
        (0, 0, 1)
    );
}

#[test]
fn a_quest_that_cannot_be_finished_or_pays_for_nothing_and_a_world_that_traps_are_refused() {
    let refusal = |file, text: &str| modded(&[(file, text)]).unwrap_err().to_string();
    for (fields, cause) in [
        ("goals: [Depth(50)]", "Depth(50) can never be met"),
        ("goals: [Rank(9)]", "Rank(9) can never be met"),
        (r#"goals: [Slain("gate_captain")]"#, "can never be met"),
        (r#"goals: [Done("errand")]"#, "waits on itself"),
        (
            r#"goals: [Level(2)], rewards: [Take("sword")]"#,
            "needs Carries",
        ),
        (
            r#"goals: [Level(2)], rewards: [Give("gold")]"#,
            "given with Gold",
        ),
    ] {
        let faults = refusal(
            "data/quests.ron",
            &format!(r#"{{"errand": (name: "", brief: "", thanks: "", {fields})}}"#),
        );
        assert!(faults.contains(cause), "{faults}");
    }
    let worlds = edited(
        "data/worlds.ron",
        r#"map: "land_of_the_snakes","#,
        r#"map: "land_of_the_snakes", passed_when: [Level(20)],"#,
    );
    assert!(refusal("data/worlds.ron", &worlds).contains("needs a way back"));
}

#[test]
fn a_book_that_has_been_foretold_is_there_even_if_it_holds_nothing_new() {
    let spellbook =
        |it: &(Cell, Item)| matches!(CONTENT[it.1.kind].book, Some(Book::Spells { .. }));
    let floor = |depth| generate(&CONTENT, 0, Road::MAIN, FloorId::Dungeon(depth));
    let (depth, book) = (2..20)
        .find_map(|depth| {
            Some((
                depth,
                floor(depth).items.into_iter().find(spellbook)?.1.kind,
            ))
        })
        .unwrap();
    let is_there = |is_foretold: bool| {
        let mut game = scene(&format!(
            r#"map: ["@"], mode: Sandbox, player: (items: ["{book}"])"#
        ));
        let player = game.entity('@');
        let mut journal = game.world().get_mut::<Journal>(player).unwrap();
        journal
            .truths
            .extend(is_foretold.then_some(Truth::Lies(book, depth)));
        let world = game.act(Action::Wish(Wish::Floor(depth))).world();
        world.query::<&Item>().iter(world).any(|it| it.kind == book)
    };
    assert_eq!([true, false].map(is_there), [true, false]);
}

#[test]
fn a_spell_of_dreaming_does_nothing_in_another_world() {
    let doze = r##"{"doze": (name: "Doze", description: "", level: 1, schools: ["spirit"], icon: ("monsters/bat", "#ff4040"), ability: (shape: Caster, effects: [Dream(turns: 9)]))}"##;
    let content = modded(&[("data/spells.ron", doze)]).unwrap();
    let dreams = |actions: &str| {
        let mut game = Game::with(content.clone()).scene(&format!(
            r#"map: ["@6"], depth: 6, player: (level: 20, intelligence: 200, spells: ["doze"], skills: {{"spellcasting": 27, "spirit": 27}}), actions: [{actions} Embrace, Cast("doze")]"#
        ));
        ["cast.doze", "dream.entered"].map(|it| game.reported(it))
    };
    assert_eq!(
        ["", "Move(East), EnterGateway,"].map(dreams),
        [[1, 1], [1, 0]]
    );
}

#[test]
fn the_snakes_answer_of_the_road_that_this_run_has_taken() {
    let mut game = Game::with(CONTENT.clone());
    for route in [vec![], vec!["the_ways", "dead_city", "great_blight"]] {
        game = game.scene(&format!(
            r#"map: ["@6"], depth: 6, route: {route:?}, actions: [Move(East), EnterGateway]"#
        ));
        converse(&mut game, &["who_waits"]);
        let road = Road(
            route
                .iter()
                .map(|it| CONTENT.regions.find(it).unwrap())
                .collect(),
        );
        let truths = game.of::<Journal>('@').truths;
        assert!(!truths.is_empty());
        for truth in truths {
            let Truth::Waits(kind, depth) = truth else {
                panic!("{truth:?}")
            };
            let floor = generate(&CONTENT, 0, &road, FloorId::Dungeon(depth));
            assert!(
                floor.monsters.iter().any(|it| it.kind == kind),
                "{truth:?} on {route:?}"
            );
        }
    }
}
