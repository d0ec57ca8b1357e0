//! Whole games, with the invariants checked after every action.

use bevy::prelude::*;
use rand::{RngExt, seq::IndexedRandom};
use sourcebound::{
    internals::{session::Keeping, *},
    prelude::{Direction, *},
};

use crate::support::*;

fn assert_invariants(world: &mut World) {
    let well = consult(world, |it| it.reach()?.well).flatten();
    let mut creatures = world.query::<(
        Entity,
        &Position,
        &Health,
        &Stats,
        Option<&Holding>,
        Option<&Stamina>,
    )>();
    let (map, occupancy, run) = (
        world.resource::<Map>(),
        world.resource::<Occupancy>(),
        world.resource::<Run>(),
    );
    let mut count = 0;
    for (entity, at, health, stats, holding, stamina) in creatures.iter(world) {
        let kind = world
            .get::<Monster>(entity)
            .map_or("the player", |monster| monster.kind());
        let most_mana = well
            .filter(|_| kind == "the player")
            .unwrap_or(stats[Stat::Capacity]);
        let place = || format!("{kind} at {at:?}, seed {}", run.seed);
        assert!(
            !map.stops(at.cell(), stats.gait()) && occupancy.at(at.cell()) == Some(entity),
            "{}",
            place()
        );
        assert!(
            health.current() <= health.max() && health.max() == stats[Stat::Health],
            "{}",
            place()
        );
        assert!(
            health.current() > 0 || (kind == "the player" && run.outcome.is_some()),
            "{}",
            place()
        );
        assert!(
            holding.is_none_or(|it| (1..=most_mana).contains(&it.mana())) || health.current() == 0,
            "{}",
            place()
        );
        assert!(
            stamina.is_none_or(|it| (0..=100).contains(&it.percent())),
            "{}",
            place()
        );
        count += 1;
    }
    assert_eq!(
        occupancy
            .0
            .iter()
            .filter(|(_, occupant)| occupant.is_some())
            .count(),
        count
    );
    let mut uids: Vec<_> = world.query::<&Uid>().iter(world).copied().collect();
    uids.sort_unstable();
    assert!(uids.windows(2).all(|pair| pair[0] != pair[1]));
    let mut monsters = world.query::<(&Perceived, Has<HealthBar>)>();
    assert!(
        monsters
            .iter(world)
            .all(|(perceived, has_bar)| has_bar == (perceived.now() != Perception::Unseen))
    );
}

#[test]
fn the_bot_plays_whole_games_of_every_background_and_uses_what_it_has() {
    let mut tally = Tally::default();
    for (background, seed) in CONTENT.backgrounds.ids().zip(0..) {
        let (mut game, mut bot) = (
            new_game(seed, background.as_str(), &Keeping::Nothing),
            Bot::default(),
        );
        for _ in 0..60_000 {
            let Some(events) = bot.play(game.world()) else {
                break;
            };
            tally.count(game.world(), &events);
            assert_invariants(game.world());
        }
        assert!(
            !game.get("outcome").is_null(),
            "{background} is stuck on seed {seed}"
        );
        assert!(
            !game.log().contains(['{', '}']),
            "a template was left unfilled"
        );
    }
    for event in [
        "door.broken",
        "skill.raised",
        "sensed.hearing",
        "floor.reached",
        "melee.hit",
        "embrace.held",
        "cast.magic_dart",
        "item.used",
        "item.equipped",
        "source.released",
        "town.hired",
        "book.read",
        "memorise.learned",
        "god.joined",
        "player.healed",
    ] {
        assert!(tally.get(event) > 0, "no {event} in {tally:?}");
    }
    assert_eq!(tally.get("embrace.burnout"), 0);
}

#[test]
fn the_bot_takes_the_last_floor_to_victory() {
    let mut game = scene(
        r#"map: ["@..>"], depth: 20, player: (level: 27, strength: 30, skills: {"blades": 27}, equipment: ["sun_blade"], status: [Status("deathless")]), actions: [Bot(99)]"#,
    );
    assert_eq!(game.get("outcome"), "won");
}

#[test]
fn the_bot_uses_its_senses_probes_strangers_and_digs_in_before_it_rests() {
    let mut dwarf = scene(r#"map: ["@."], player: (species: "deep_dwarf"), actions: [Bot(1)]"#);
    assert_eq!(dwarf.reported("talent.stone_ear"), 1);
    let mut scholar = scene(
        r#"map: ["@.....a"], player: (items: ["rod_of_probing"]), creatures: {'a': (kind: "skeleton")}, actions: [Bot(1)]"#,
    );
    assert_eq!(scholar.reported("monster.probed"), 1);
    let mut burglar = scene(
        r#"map: ["@+#a"], player: (hp_percent: 50, skills: {"burglary": 1, "blood_dominion": 2}),
        creatures: {'a': (kind: "skeleton")}, actions: [Bot(2)]"#,
    );
    assert_eq!(
        ["door.locked", "trap.set"].map(|event| burglar.reported(event)),
        [1, 1]
    );
}

#[test]
fn the_bot_runs_for_the_stairs_when_it_is_losing() {
    let mut game = scene(
        r#"map: ["<..@.a"], depth: 3, player: (hp_percent: 30), creatures: {'a': (kind: "trolloc")}, actions: [Bot(4)]"#,
    );
    assert_eq!(game.number("depth"), 2);
}

#[test]
fn random_actions_among_the_bots_break_nothing() {
    let spells: Vec<_> = CONTENT.spells.ids().collect();
    let oaths: Vec<_> = CONTENT.oaths.ids().collect();
    let talents: Vec<_> = CONTENT.talents.ids().collect();
    for seed in 0..6 {
        let mut dice = Stream::Cosmetic.generator(seed, &[]);
        let mut game = scene(&format!(
            r#"map: ["@>"], depth: {}, actions: [Move(East), Descend],
            player: (level: 15, intelligence: 30, skills: {{"spellcasting": 20, "burglary": 9, "holy_alliance": 9, "blood_dominion": 9}}, spells: {spells:?}, items: {:?})"#,
            1 + seed * 3,
            CONTENT
                .items
                .ids()
                .skip(20 * seed as usize)
                .take(24)
                .collect::<Vec<_>>(),
        ));
        let mut bot = Bot::default();
        game.again(seed, &Keeping::Nothing);
        for _ in 0..600 {
            let here = game.of::<Position>('@').cell();
            let cell = Cell::new(
                here.x + dice.random_range(-9..=9),
                here.y + dice.random_range(-9..=9),
            );
            let (way, index) = (
                *Direction::ALL.choose(&mut dice).unwrap(),
                PackIndex(dice.random_range(0..28)),
            );
            let actions = [
                Action::Move(way),
                Action::Attack(way),
                Action::Open(way),
                Action::Close(way),
                Action::Lock(way),
                Action::Bar(way),
                Action::RaiseSkill(Skill::Burglary),
                Action::UseTalent(*talents.choose(&mut dice).unwrap(), Some(cell)),
                Action::Descend,
                Action::Ascend,
                Action::PickUp,
                Action::Drop(index),
                Action::Equip(index),
                Action::Unequip(Slot::Light),
                Action::Use(index, Some(cell)),
                Action::Shoot(cell),
                Action::ToggleLight,
                Action::Embrace,
                Action::Release,
                Action::UsePower(0, cell),
                Action::BreakShield,
                Action::Travel(cell.x % 4),
                Action::EnterGateway,
                Action::Study(index),
                Action::Wake,
                Action::Read(index, Some(cell)),
                Action::Memorise(*spells.choose(&mut dice).unwrap()),
                Action::Loose(cell),
                Action::Pray,
                Action::BurnBook(index),
                Action::Swear(*oaths.choose(&mut dice).unwrap()),
                Action::Ask(way, Request::Hire),
                Action::Bid(Bidding::Attack(cell)),
                Action::Cast(*spells.choose(&mut dice).unwrap(), Some(cell)),
            ];
            game.act(*actions.choose(&mut dice).unwrap())
                .autoplay(&mut bot, 1);
            assert_invariants(game.world());
        }
    }
}

#[test]
fn the_bot_keeps_a_crowded_pack_until_it_wakes() {
    let gear = CONTENT
        .items
        .iter()
        .filter(|(_, item)| item.weapon.is_some() || item.bulk > 0);
    let gear: Vec<_> = gear
        .map(|(id, _)| id.as_str())
        .take(24)
        .chain(["stone_dream_ring"])
        .collect();
    let mut game = scene(&format!(
        r#"map: ["@+,,,,"], player: (items: {gear:?}), actions: [Use("stone_dream_ring"), Bot(30)]"#
    ));
    assert_eq!(
        (
            game.reported("dream.entered"),
            game.reported("action.refused")
        ),
        (1, 0)
    );
}
