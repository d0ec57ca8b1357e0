//! Whole games, with the invariants checked after every action.

use sourcebound::{
    internals::{session::Storage, *},
    prelude::*,
};

use crate::support::*;

#[test]
fn the_bot_plays_whole_games_of_every_background_and_uses_what_it_has() {
    let mut tally = Tally::default();
    for (background, seed) in CONTENT.backgrounds.ids().zip(0..) {
        let (mut game, mut bot) = (
            new_game(seed, background.as_str(), &Storage::Nothing),
            Bot::default(),
        );
        for _ in 0..60_000 {
            let Some(events) = bot.play(game.world()) else {
                break;
            };
            tally.count(game.world(), &events);
            assert_eq!(audit(game.world()), Ok(()), "{background}, seed {seed}");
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
        "draw.deep",
        "weave.cut",
        "circle.formed",
        "ward.laid",
    ] {
        assert!(tally.get(event) > 0, "no {event} in {tally:?}");
    }
}

#[test]
fn a_game_goes_the_same_way_in_a_world_that_has_held_another() {
    let mut fresh = new_game(2, "stormcaller", &Storage::Nothing);
    let mut used = new_game(1, "scout", &Storage::Nothing);
    used.autoplay(&mut Bot::default(), 1_500);
    let opening = session::Opening::Game(&origin("stormcaller"));
    session::start(used.world(), 2, opening, &Storage::Nothing);
    let [fresh, used] =
        [&mut fresh, &mut used].map(|game| game.autoplay(&mut Bot::default(), 1_500).hash());
    assert_eq!(fresh, used);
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
fn the_bot_wades_to_a_shore_that_it_can_reach_and_not_to_one_behind_a_wall() {
    let mut game = scene(r#"map: ["@#^^^.", "^^^^^."], player: (status: [Status("deathless")])"#);
    let in_the_lava = Cell::new(2, 0);
    game.put_player_on(in_the_lava).act(Action::Wait);
    game.autoplay(&mut Bot::default(), 2);
    assert_eq!(game.of::<Position>('@').cell(), Cell::new(0, 0));
}

#[test]
fn the_bot_squeezes_past_a_townsman_who_stands_in_the_only_way_out() {
    let mut game = scene(
        r#"map: ["@a.>"], depth: 0, player: (gold: 0), creatures: {'a': (kind: "jeweller")}, actions: [Bot(4)]"#,
    );
    assert_eq!(game.number("depth"), 1);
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

#[test]
fn the_audit_names_a_broken_invariant() {
    let mut game = scene(r#"map: ["@.a"], creatures: {'a': (kind: "wolf")}"#);
    assert_eq!(audit(game.world()), Ok(()));
    let mut occupancy = game.world().resource_mut::<Occupancy>();
    occupancy.0.set(Cell::new(2, 0), None);
    let flaw = audit(game.world()).unwrap_err();
    assert!(
        flaw.starts_with("wolf") && flaw.ends_with("does not hold its cell"),
        "{flaw}"
    );
}

#[test]
fn a_reckless_bot_joins_its_tower_as_a_fighter_and_robs_the_others_until_it_is_caught() {
    let in_town = |temper| {
        let mut game = new_game(1, "border_guard", &Storage::Nothing);
        game.autoplay(&mut Bot::new(temper), 300);
        (!game.get("faction").is_null(), game.get("outlawed") == true)
    };
    assert_eq!(in_town(Temper::Careful), (false, false));
    assert_eq!(in_town(Temper::Reckless), (true, true));
}

#[test]
fn no_walk_steps_at_a_friend_who_is_inside_a_wall() {
    let mut game = scene(
        r#"map: ["@.a", "   "], clouds: {'@': "venom"}, creatures: {'a': (kind: "hedge_wife", status: [Companion])}"#,
    );
    let wall = Cell::new(0, 1);
    settle(game.put_on('a', wall).world());
    assert_eq!(
        game.ask(|it| paths::step_towards(it, |cell| cell == wall)),
        None
    );
}

#[test]
fn the_bot_swims_when_there_is_no_other_way_on() {
    let mut game = scene(r#"map: ["@.\"\".>"], depth: 3, player: (level: 9), actions: [Bot(12)]"#);
    assert_eq!(game.number("depth"), 4);
}

#[test]
fn the_bot_snuffs_a_flame_beside_a_sleeper() {
    let mut game = scene(
        r#"map: ["@...*.", ".....a"], player: (skills: {"stealth": 3}), creatures: {'a': (kind: "trolloc", status: [Asleep])}"#,
    );
    assert!(
        matches!(game.bots_choice(), Action::UseTalent(it, Some(Cell { x: 4, y: 0 })) if it.as_str() == "snuff_a_flame")
    );
}

/// What one bot chooses, so many times over, while nothing comes of any choice.
fn fruitless_choices(game: &mut Game, times: usize) -> Vec<Action> {
    let mut bot = Bot::default();
    let choose = |_| game.ask_in_town(|it, townsfolk| bot.choose(it, townsfolk));
    (0..times).map(choose).collect()
}

#[test]
fn the_bot_tries_to_dream_only_once_on_a_floor() {
    let mut game = scene(r#"map: ["@.>"], depth: 1, player: (items: ["stone_dream_ring"])"#);
    let choices = fruitless_choices(&mut game, 5);
    let tries = choices.iter().filter(|it| matches!(it, Action::Use(..)));
    assert_eq!(tries.count(), 1, "{choices:?}");
}

#[test]
fn the_bot_gives_up_on_a_door_that_will_not_stay_locked_and_rests() {
    let mut game = scene(
        r#"map: ["@+#a"], player: (hp_percent: 50, skills: {"burglary": 1, "blood_dominion": 2}), creatures: {'a': (kind: "skeleton")}"#,
    );
    let choices = fruitless_choices(&mut game, 20);
    assert!(
        choices[0] != Action::Wait && choices[19] == Action::Wait,
        "{choices:?}"
    );
}

#[test]
fn a_bot_that_has_been_long_on_a_floor_goes_on_through_a_cloud_and_does_not_step_back() {
    let mut game = scene(
        r#"map: ["@.cdef>"], depth: 3, player: (level: 2), clouds: {'c': "venom", 'd': "venom", 'e': "venom", 'f': "venom"}"#,
    );
    let mut bot = Bot::default();
    game.autoplay(&mut bot, 1).put_player_on(Cell::new(2, 0));
    settle(game.world());
    let mut choice = |game: &mut Game| game.ask_in_town(|it, townsfolk| bot.choose(it, townsfolk));
    assert_eq!(choice(&mut game), Action::Move(Direction::West));
    game.world().resource_mut::<Clock>().turn += 5_000;
    assert_eq!(choice(&mut game), Action::Move(Direction::East));
}
