//! Nothing that the player is shown tells of a monster, a thing or ground that the character has not
//! perceived.

use bevy::prelude::*;
use proptest::{prelude::*, test_runner::RngSeed};
use sourcebound::{
    internals::{activity::Activity, session::Storage, *},
    prelude::{Direction, *},
};

use crate::support::*;

/// Everything in `view`, every aiming preview, and what exploring, resting, fighting and the bot would do.
fn everything_shown(game: &mut Game) -> Vec<String> {
    let mut bars = game.world().query::<(&Position, &HealthBar)>();
    let mut shown: Vec<_> = bars
        .iter(game.app.world())
        .map(|bar| format!("{bar:?}"))
        .collect();
    shown.sort();
    shown.extend([
        game.log(),
        format!("{:?}", game.world().resource::<MonsterMemory>()),
    ]);
    shown.push(format!("{:?}", game.bots_choice()));
    let mut json = Vec::new();
    // The log is compared above, and would be new only the first time.
    game.world().resource_mut::<Log>().take_unread();
    typed::Observer::new(game.world(), true).observe(game.world(), &[], &mut json);
    shown.push(String::from_utf8(json).unwrap());
    shown.extend(game.ask(|it| narration::Narrator::default().news(it, true)));
    shown.extend(game.ask_with_floors(|it, left| {
        let here = it.here();
        let spells = it.me.stats.spells.iter().map(|&spell| Attack::plain(spell));
        let attacks: Vec<_> = spells
            .chain(talents_and_devices(it))
            .chain([Attack::Melee, Attack::Shoot])
            .collect();
        let near = |cell: &Cell| cell.steps_to(here) <= 9;
        let finds = finds(it, left).into_iter().map(|it| (it.name, it.cell));
        let mut shown = vec![
            format!(
                "{:?} {:?}",
                Vec::from_iter(finds),
                Vec::from_iter(spread_of_noise(it, 100))
            ),
            format!(
                "{:?} {:?}",
                *it.floor.map,
                it.floor
                    .clouds()
                    .map(|(cell, _)| cell)
                    .collect::<std::collections::BTreeSet<_>>()
            ),
            format!(
                "{:?} {:?} {}",
                character_card(it),
                source_summary(it),
                it.floor.stands_in_light()
            ),
            format!(
                "{:?}",
                [it.creatures.contacts(), threats(it)]
                    .map(|all| all.iter().map(|it| (it.cell, it.sense)).collect::<Vec<_>>())
            ),
            format!(
                "{:?}",
                [
                    Activity::Explore(Pickup::default()),
                    Activity::FindStairs(Stairs::Down),
                    Activity::rest(it)
                ]
                .map(|mut activity| activity.next(it))
            ),
            format!(
                "{:?} {:?} {:?}",
                activity::fight(it),
                status_lines(it),
                doors_to_shut(it)
            ),
            format!(
                "{:?}",
                Direction::ALL.map(|way| warning(it, Action::Move(way)))
            ),
        ];
        for cell in it.floor.map.area().cells() {
            shown.push(format!(
                "{cell:?} {} {:?}",
                it.floor.sees(cell),
                cell_card(it, cell, attacks[0])
            ));
        }
        for (cell, &attack) in it
            .floor
            .map
            .area()
            .cells()
            .filter(near)
            .zip(attacks.iter().cycle())
        {
            let footprint = it
                .ability(attack)
                .map(|ability| it.footprint(ability.shape, cell));
            shown.push(format!(
                "{footprint:?} {:?}",
                warning(it, attack.at(here, cell))
            ));
        }
        shown
    }));
    shown
}

/// Takes away every monster that is not perceived, and says how many there were. The members of a
/// circle stay, since its leader shows how many it has.
fn remove_the_unperceived(world: &mut World) -> usize {
    let mut monsters = world.query_filtered::<(Entity, &Position, &Perceived), Without<Linked>>();
    let unseen = monsters
        .iter(world)
        .filter(|(.., it)| it.now() == Perception::Unseen);
    let unseen: Vec<_> = unseen
        .map(|(monster, at, _)| (monster, at.cell()))
        .collect();
    for &(monster, cell) in &unseen {
        world.despawn(monster);
        world.resource_mut::<Occupancy>().0.set(cell, None);
    }
    settle(world);
    unseen.len()
}

#[track_caller]
fn assert_same(with: &[String], without: &[String]) {
    assert_eq!(with.len(), without.len());
    with.iter()
        .zip(without)
        .for_each(|(with, without)| assert_eq!(with, without));
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_global_rejects: 100_000,
        ..default()
    }
}

const PLAYERS: [&str; 4] = [
    r#"equipment: ["torch"], spells: ["fireball", "shock", "magic_dart", "forked_lightning"]"#,
    r#"species: "vampire", equipment: ["shortbow"], items: ["arrow", "rod_of_probing"], skills: {"nature_lore": 5}"#,
    r#"equipment: ["circlet_of_minds", "lantern"], skills: {"perception": 6}, spells: ["sunburst"]"#,
    r#"equipment: ["torch"], status: [Status("blinded")]"#,
];

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn in_the_midst_of_a_game_the_unperceived_can_be_taken_away_unnoticed(
        seed in 0..1_000u64, depth in 1..20, player in 0..PLAYERS.len(), actions in 0..150usize,
    ) {
        let mut game = scene(&format!(r#"map: ["@>"], depth: {depth}, player: (level: 27, {}), actions: [Move(East), Descend]"#, PLAYERS[player]));
        game.again(seed, &Storage::Nothing).autoplay(&mut Bot::default(), actions);
        let with = everything_shown(&mut game);
        prop_assume!(remove_the_unperceived(game.world()) > 0);
        assert_same(&with, &everything_shown(&mut game));
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn a_scene_looks_the_same_with_and_without_any_kind_of_monster_that_is_not_perceived(
        ground in prop::collection::vec(prop::sample::select(&[',', ',', ',', ',', ',', '.', '|', '=', '+'][..]), 12 * 5),
        spot in 1..12 * 5 - 1usize,
        kind in prop::sample::select(CONTENT.monsters.ids().collect::<Vec<_>>()),
        state in prop::sample::select(&["", "Asleep", "Hunting"][..]),
        player in 0..PLAYERS.len(),
    ) {
        let mut cells = ground;
        // The monster's cell is as dark as the floor beside it, so that only the monster differs.
        (cells[spot - 1], cells[spot], cells[spot + 1]) = (',', 'a', ',');
        prop_assume!(![24, 28].iter().any(|taken: &usize| taken.abs_diff(spot) <= 1));
        (cells[24], cells[28]) = ('@', 'd');
        let staged = |cells: &[char], monster: &str| {
            let rows: Vec<String> = cells.chunks(12).map(String::from_iter).collect();
            // The dummy is silent, so the ids that the monster shifts decide no roll.
            scene(&format!(r#"map: {rows:?}, player: ({}), creatures: {{'d': (kind: "training_dummy"), {monster}}}"#, PLAYERS[player]))
        };
        let mut with = staged(&cells, &format!(r#"'a': (kind: "{kind}", status: [{state}])"#));
        prop_assume!(with.of::<Perceived>('a') == Perceived::default());
        cells[spot] = ',';
        assert_same(&everything_shown(&mut with), &everything_shown(&mut staged(&cells, "")));
    }
}

/// All that the senses give: the map, what has been heard, and each creature with how it is perceived.
fn perceived(game: &mut Game) -> String {
    let sounds = game.reported("sensed.hearing");
    game.ask(|it| {
        let creatures = it
            .creatures
            .everyone()
            .into_iter()
            .map(|it| (it.cell, it.sense, it.foe.is_some()));
        format!(
            "{sounds} {:?} {:?}",
            Vec::from_iter(it.floor.map.tiles()),
            Vec::from_iter(creatures)
        )
    })
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn a_scene_looks_the_same_whatever_ground_and_things_lie_where_nobody_has_looked(
        ground in prop::collection::vec(prop::sample::select(&[',', ',', ',', ',', ',', ',', ',', ',', '#', '='][..]), 12 * 5),
        hidden in prop::collection::vec(prop::sample::select(&[',', ',', ',', '#', '=', '+', '"', '>', 'i'][..]), 12 * 5),
        spot in 0..5usize,
        state in prop::sample::select(&["", "Asleep", "Hunting"][..]),
        player in prop::sample::select(&[
            r#"skills: {"nature_lore": 12}, spells: ["magic_dart"]"#,
            r#"equipment: ["circlet_of_minds", "shortbow"], items: ["arrow"], studied: ["wolf"]"#,
            r#"equipment: ["torch"], status: [Status("tracking")], spells: ["fireball", "shock"]"#,
        ][..]),
    ) {
        let mut cells = ground;
        // Each row keeps one dark floor, which decides the light of the rest.
        (0..5).for_each(|row| cells[12 * row + 11] = ',');
        (cells[24], cells[12 * spot + 6], cells[59]) = ('@', 'a', 'i');
        cells[58] = ',';
        let staged = |cells: &[char]| {
            let rows: Vec<String> = cells.chunks(12).map(String::from_iter).collect();
            scene(&format!(r#"map: {rows:?}, player: (level: 10, {player}), items: {{'i': "sword"}}, creatures: {{'a': (kind: "wolf", status: [{state}])}}"#))
        };
        let mut one = staged(&cells);
        for (index, &other) in hidden.iter().enumerate().filter(|it| it.0 % 12 < 10) {
            let cell = Cell::new(index as i32 % 12, index as i32 / 12);
            if cells[index] != 'a' && one.ask(|it| it.floor.terrain(cell).is_none()) {
                cells[index] = other;
            }
        }
        let mut other = staged(&cells);
        prop_assume!(perceived(&mut one) == perceived(&mut other));
        assert_same(&everything_shown(&mut one), &everything_shown(&mut other));
    }
}
