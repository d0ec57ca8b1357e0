//! Time, waystones, the seal, the ending, and the ways of beginning a run.

use sourcebound::{
    internals::{
        session::{Opening, Storage},
        *,
    },
    prelude::*,
};

use crate::{support::*, trial::*};

/// A player walled off from a long hall by a door.
fn long_hall(depth: i32) -> Game {
    scene(&format!(
        r##"map: ["@#{0}", ".+{0}"], depth: {depth}, campaign: true, player: (level: 27)"##,
        ",".repeat(25)
    ))
}

fn started(seed: u64, origin: &Origin, storage: &Storage) -> Game {
    let mut game = Game::with(CONTENT.clone());
    session::start(game.world(), seed, Opening::Game(origin), storage);
    game
}

/// The wanderers that come in so many turns, each taken away as it does.
fn wanderers(game: &mut Game, turns: u32) -> Vec<&'static MonsterDef> {
    let mut kinds = Vec::new();
    for _ in 0..turns {
        let mut monsters = game.act(Action::Wait).world().query::<(
            bevy::prelude::Entity,
            &Monster,
            &Position,
            &Spawned,
            &Awareness,
        )>();
        if let Ok((entity, monster, at, &spawned, awareness)) = monsters.single(game.app.world()) {
            assert!(spawned == Spawned::Wanderer && !matches!(awareness, Awareness::Asleep { .. }));
            kinds.push(&CONTENT[CONTENT.monsters.find(monster.kind()).unwrap()]);
            let cell = at.cell();
            game.world().resource_mut::<Occupancy>().0.set(cell, None);
            game.world().despawn(entity);
        }
    }
    kinds
}

#[test]
fn an_awake_wanderer_comes_about_every_three_hundred_turns_from_a_floor_deeper_for_each_weakening()
{
    let mut game = long_hall(1);
    let early = wanderers(&mut game, 4_990);
    assert!(early.iter().all(|kind| kind.weight_at(1) > 0) && game.reported("seal.weakened") == 0);
    wanderers(&mut game, 10);
    assert_eq!(game.reported("seal.weakened"), 1);

    skip_rounds(game.world(), 35_000);
    let late = wanderers(&mut game, 4_990);
    assert!(late.iter().all(|kind| kind.weight_at(9) > 0));
    assert_rate((early.len() + late.len()) as u64, 9_980, 1.0 / 300.0);
}

#[test]
fn only_a_hunter_beside_you_follows_by_the_stairs_and_none_into_the_town() {
    let follows = |map: &str, state, depth, stairs| {
        let mut game = scene(&format!(
            r#"map: ["{map}"], depth: {depth}, player: (level: 20), creatures: {{'a': (kind: "skeleton", status: [{state}])}}"#
        ));
        game.put_player_on(Cell::new(0, 0))
            .act(stairs)
            .reported("monster.followed")
    };
    assert_eq!(follows(">a@", "Hunting", 3, Action::Descend), 1);
    assert_eq!(follows("<a@", "Hunting", 3, Action::Ascend), 1);
    assert_eq!(follows(">...a@", "Hunting", 3, Action::Descend), 0);
    assert_eq!(follows(">a@", "Asleep", 3, Action::Descend), 0);
    assert_eq!(follows("<a@", "Hunting", 1, Action::Ascend), 0);
}

#[test]
fn a_floor_catches_up_on_healing_and_expiry_while_you_are_away() {
    let after = |turns| {
        let mut game = scene(&format!(
            r#"map: ["<@#a"], creatures: {{'a': (kind: "trolloc", hp_percent: 10, status: [Asleep, Status("slowed")])}},
            actions: [Move(West), Ascend, Wait({turns}), Descend]"#
        ));
        (
            game.health_lost('a') == 0,
            game.has_status("creatures.a", "slowed"),
        )
    };
    assert_eq!([after(10), after(160)], [(false, true), (true, false)]);
}

#[test]
fn a_waystone_leads_to_the_town_and_the_towns_to_the_head_of_the_deepest_region() {
    let mut game =
        scene(r#"map: ["@0"], depth: 5, deepest: 11, actions: [Move(East), EnterGateway]"#);
    assert_eq!(game.number("depth"), 0);
    assert_eq!(game.act(Action::EnterGateway).number("depth"), 9);
    let dark = scene(r#"map: ["@0"], depth: 0, deepest: 4, actions: [Move(East), EnterGateway]"#);
    assert!(dark.saw(EventKind::Refused(Refusal::WaystoneDark)));
}

#[test]
fn the_seal_waits_on_its_wardens_death_takes_eight_turns_and_lets_things_through() {
    let mut guarded = scene(
        r#"map: ["@>#a"], depth: 20, creatures: {'a': (kind: "orrhuzael_the_warden")}, actions: [Move(East), Descend]"#,
    );
    assert!(
        guarded.saw(EventKind::Refused(Refusal::SealGuarded)) && guarded.get("outcome").is_null()
    );

    let mut game = scene(
        r#"map: ["@>.."], depth: 20, player: (level: 27, status: [Status("deathless")]), actions: [Move(East)]"#,
    );
    assert!(game.repeat(7, Action::Descend).get("outcome").is_null());
    assert_eq!(game.times(|it| *it == EventKind::BrokeThrough), 1);
    assert_eq!(game.act(Action::Descend).get("outcome"), "won");
}

#[test]
fn the_ending_reflects_the_run() {
    let ending = |player: &str| {
        let mut game = scene(&format!(
            r#"map: ["@>"], depth: 20, player: (name: "Doran", status: [Status("deathless")], {player}), actions: [Move(East)]"#
        ));
        game.repeat(8, Action::Descend)
            .ask(|it| Epitaph::of(it, None, None).unwrap().epilogue.join(" "))
    };
    let (tainted, clean) = (
        ending("sex: Male"),
        ending("sex: Male, saidin_cleansed: true, rank: 3"),
    );
    assert!(tainted.contains("The taint remains. Doran") && !tainted.contains("Saidin is clean"));
    assert!(
        clean.contains("Saidin is clean")
            && clean.contains("The Black Tower gives Doran")
            && !clean.contains("taint")
    );
}

#[test]
fn in_the_forgiving_mode_death_costs_half_your_gold_leaves_no_bones_and_wakes_you_in_the_town() {
    let dying = r#"mode: Forgiving, depth: 6, player: (level: 8, hp_percent: 1, gold: 101, items: ["stone_dream_ring"], status: [Status("bleeding")])"#;
    for (map, first) in [
        ("@.", ""),
        ("@.", r#"Use("stone_dream_ring"),"#),
        ("@:", "Move(East),"),
    ] {
        let mut game = scene(&format!(
            r#"map: ["{map}"], {dying}, actions: [{first} Wait(3)]"#
        ));
        assert_eq!(
            (
                game.get("outcome"),
                game.number("depth"),
                game.number("gold")
            ),
            (().into(), 0, 51),
            "{first}"
        );
        assert_eq!(
            (
                game.health_lost('@'),
                game.reported("ghost.written"),
                game.reported("player.revived")
            ),
            (0, 0, 1)
        );
    }
}

#[test]
fn the_daily_seed_is_the_date_and_a_daily_run_raises_only_the_heroes() {
    assert_eq!(
        [0, 951_782_400, 1_798_243_199]
            .map(|seconds| daily_seed(jiff::Timestamp::from_second(seconds).unwrap())),
        [19700101, 20000229, 20261225]
    );
    let bones = r#"(version: 1, life: (name: "Oskar", sex: Male, species: "aiel", level: 3, depth: 2, manner: Melee, killer: "a wolf"))"#;
    let home = folder(&[("bones/oskar.ron", bones)]);
    let has_oskar = |mode| {
        let mut game = started(
            1,
            &Origin {
                mode,
                ..origin("scout")
            },
            &Storage::Legacy(Home::at(home.path())),
        );
        serde_json::to_string(&Snapshot::capture(game.world()))
            .unwrap()
            .contains("oskar.ron")
    };
    assert_eq!(
        [GameMode::Standard, GameMode::Daily].map(has_oskar),
        [true, false]
    );
}

#[test]
fn freely_chosen_skills_make_a_spark_a_dual_or_a_fighter() {
    use Skill::*;
    let start = |skills: &[Skill]| {
        started(
            1,
            &Origin {
                skills: skills.into(),
                ..origin("adventurer")
            },
            &Storage::Nothing,
        )
    };
    let mut spark = start(&[Ice, Ice, Stealth, Dodging, Blades]);
    assert_eq!(
        spark.get("skills"),
        serde_json::json!({"spellcasting": 3, "ice": 3, "stealth": 3, "dodging": 3})
    );
    assert_eq!(
        (spark.get("standing"), spark.get("spells")),
        (
            "Untrained".into(),
            serde_json::json!(["magic_dart", "freeze"])
        )
    );
    assert!(spark.of::<Stats>('@')[Stat::Intelligence] >= 16);

    let mut dual = start(&[Fire, Blades]);
    assert!(
        dual.act(Action::Embrace)
            .saw(EventKind::Refused(Refusal::CannotChannel))
    );
    assert_eq!(start(&[Archery]).number("pack.arrow"), 24);
}

#[test]
fn the_bot_ties_off_stills_swears_and_lets_go_of_maddening_saidin() {
    let master = r#"level: 27, intelligence: 60, skills: {"spellcasting": 27, "spirit": 27}"#;
    let duel = |player: &str| {
        trial("@.\"\"a")
            .monster(
                r#"traits: [Rooted], health: 9000, channels: (sex: Male, spells: ["heat_sight"])"#,
            )
            .state("Hunting, Holding")
            .player(&format!("{master}, {player}"))
            .script("Bot(30)")
            .play()
    };
    assert!(duel(r#"mana: 8, spells: ["shield", "tie_off"]"#).reported("monster.tied_off") > 0);
    assert_eq!(
        duel(r#"mana: 50, spells: ["shield", "still", "magic_dart"]"#).reported("monster.stilled"),
        1
    );

    let alone = |player: &str| {
        scene(&format!(
            r#"map: ["@."], player: ({master}, {player}), actions: [Bot(3)]"#
        ))
    };
    assert_eq!(alone(r#"items: ["oath_rod"]"#).reported("oath.sworn"), 1);
    let released =
        |taint| alone(&format!("sex: Male, mana: 9, taint: {taint}")).reported("source.released");
    assert_eq!([0, 25].map(released), [0, 1]);
}

#[test]
fn the_bot_travels_to_the_town_for_a_companion_and_goes_back() {
    let mut game = scene(
        r#"map: ["@."], depth: 4, campaign: true, player: (level: 12, rank: 0, gold: 200, spells: ["travelling"]), actions: [Bot(12)]"#,
    );
    assert_eq!(
        (game.reported("gateway.opened"), game.number("depth")),
        (1, 0)
    );
    let mut bot = Bot::default();
    assert!(
        (0..2_000).any(|_| {
            game.autoplay(&mut bot, 1).ask(|it| {
                it.run.floor == FloorId::Dungeon(4) && !it.creatures.companions().is_empty()
            })
        }),
        "{}",
        game.log()
    );
}

#[test]
fn the_bot_takes_forms_stores_forgets_and_reads_manuals_and_the_tome() {
    let master = r#"level: 27, intelligence: 60, mana: 50, skills: {"spellcasting": 27, "spirit": 27, "fire": 27, "ice": 27, "conjurations": 27, "transmutations": 27}"#;
    let facing = |player: &str| {
        trial("@..a")
            .traits("Unique")
            .hunting()
            .player(&format!("{master}, {player}"))
            .script("Bot(2)")
            .play()
    };
    assert_eq!(
        facing(r#"spells: ["ice_form"]"#).reported("cast.ice_form"),
        1
    );

    let alone = |player: &str, turns| {
        scene(&format!(
            r#"map: ["@."], player: ({player}), actions: [Bot({turns})]"#
        ))
    };
    assert_eq!(
        alone(&format!(r#"{master}, spells: ["delayed_fireball"]"#), 2).reported("spell.stored"),
        1
    );

    let others = CONTENT.spells.iter().filter(|(id, _)| {
        !["selective_amnesia", "fire_storm", "delayed_fireball"].contains(&id.as_str())
    });
    let full: Vec<_> = others
        .map(|(id, _)| id.as_str())
        .take(19)
        .chain(["selective_amnesia"])
        .collect();
    assert!(
        alone(
            &format!(r#"{master}, spells: {full:?}, books: [["fire_storm"]]"#),
            6
        )
        .reported("spell.forgotten")
            > 0
    );

    let mut pupil = alone(
        r#"pool: 3000, items: ["manual_of_fire"], unknown: ["manual_of_fire"]"#,
        60,
    );
    assert!(pupil.reported("book.read") > 0 && pupil.number("pack.manual_of_fire") == 1);

    let sniper = trial("@\"\"\"a")
        .traits("Rooted")
        .casting("Missile(range: 8)", r#"Damage(dice: "1")"#);
    let mut reader = sniper
        .player(r#"items: ["tome_of_destruction"]"#)
        .script("Bot(6)")
        .play();
    assert!(reader.tally(5).get("tome.spell") > 0);
}

#[test]
fn what_dies_as_a_floor_is_left_bars_no_cell_on_returning() {
    let mut game =
        scene(r#"map: ["@<a"], creatures: {'a': (kind: "training_dummy")}, actions: [Move(East)]"#);
    let mut occupancy = game.world().resource_mut::<Occupancy>();
    let slain = occupancy.at(Cell::new(2, 0)).unwrap();
    occupancy.0.set(Cell::new(2, 0), None);
    game.world().entity_mut(slain).insert(Dead);
    game.act(Action::Ascend)
        .act(Action::Descend)
        .act(Action::Move(Direction::East));
    assert_eq!(game.number("player.position.0"), 2);
}
