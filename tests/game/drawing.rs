//! Drawing deep, strain, the wear of a floor, and the way back from burnout.

use sourcebound::{
    internals::{session::Storage, *},
    prelude::*,
};

use crate::support::*;

const RUNS: u64 = 1_000;
const ADEPT: &str = r#"level: 20, intelligence: 200, mana: 40, spells: ["magic_dart", "fireball", "slow"],
    skills: {"spellcasting": 27, "conjurations": 27, "fire": 27, "spirit": 27}"#;

fn at_a_dummy(player: &str, actions: &str) -> Game {
    scene(&format!(
        r#"map: ["@...a.b..", ">........"], creatures: {{'a': (kind: "training_dummy"), 'b': (kind: "training_dummy")}},
        player: ({ADEPT}, {player}), actions: [{actions}]"#
    ))
}

fn mean_damage(game: &mut Game) -> f64 {
    let lost = |seed| 1_000 - game.again(seed, &Storage::Nothing).number("creatures.a.hp");
    (0..400).map(lost).sum::<i64>() as f64 / 400.0
}

#[test]
fn a_deep_draw_has_180_percent_of_the_strength_and_one_to_the_limit_250() {
    let plain = mean_damage(&mut at_a_dummy("", r#"Cast("fireball", 'a')"#));
    for (draw, times) in [(1, 1.8), (2, 2.5)] {
        let deep = mean_damage(&mut at_a_dummy(
            "",
            &format!(r#"CastDeep("fireball", 'a', {draw})"#),
        ));
        assert!(
            (deep / plain - times).abs() < 0.12,
            "{deep} against {plain}"
        );
    }
}

#[test]
fn a_ball_drawn_to_the_limit_is_a_cell_wider() {
    let reaches_b = |action| at_a_dummy("", action).number("creatures.b.hp") < 1_000;
    assert!(!reaches_b(r#"CastDeep("fireball", 'a', 1)"#));
    assert!(reaches_b(r#"CastDeep("fireball", 'a', 2)"#));
}

#[test]
fn the_risk_of_strain_rises_as_stamina_falls_and_an_angreal_lessens_it() {
    // From 11 to 22 and from 35 to 60, rounded down; an angreal takes 60% of its 50% off.
    for (player, draw, rate) in [
        ("", 1, 0.11),
        ("", 2, 0.35),
        ("stamina_percent: 20", 1, 0.19),
        ("stamina_percent: 20", 2, 0.55),
        (r#"equipment: ["turtle_angreal"]"#, 2, 0.35 * 0.7),
    ] {
        let tally =
            at_a_dummy(player, &format!(r#"CastDeep("magic_dart", 'a', {draw})"#)).tally(RUNS);
        assert_eq!(
            [tally.get("draw.deep"), tally.get("cast.magic_dart")],
            [RUNS; 2]
        );
        assert_rate(tally.get("draw.strained"), RUNS, rate);
    }
}

#[test]
fn a_strain_hurts_at_once_and_narrows_capacity_and_the_third_is_burnout() {
    let mut game = at_a_dummy("strain: 2", r#"CastDeep("magic_dart", 'a', 2)"#);
    let burnouts = game.count(200, |game| {
        let is_strained = game.reported("draw.strained") == 1;
        assert!(
            game.number("creatures.a.hp") < 1_000,
            "the weave goes off either way"
        );
        assert_eq!(game.get("player.burnt_out"), is_strained);
        assert_eq!(game.reported("embrace.burnout"), u64::from(is_strained));
        assert_eq!(game.number("strain"), 2 + i64::from(is_strained));
        assert_eq!(
            game.number("player.hp") < game.number("player.max_hp"),
            is_strained
        );
        is_strained
    });
    assert_rate(burnouts, 200, 0.35);
    // 3 + level + Spellcasting, less 12% for each.
    let capacities =
        ["", "strain: 1", "strain: 2"].map(|it| at_a_dummy(it, "").number("player.capacity"));
    assert_eq!(capacities, [50, 44, 38]);
}

#[test]
fn rest_mends_no_strain_and_only_a_new_floor_eases_one() {
    let mut game = at_a_dummy("strain: 2", "Release, Wait(300)");
    assert_eq!(game.number("strain"), 2);
    game.act(Action::Move(Direction::South))
        .act(Action::Descend);
    assert_eq!(game.number("strain"), 1);
    game.act(Action::Ascend).act(Action::Descend);
    assert_eq!((game.number("depth"), game.number("strain")), (2, 1));
}

#[test]
fn only_a_healer_of_the_other_sex_eases_a_strain_and_for_a_price() {
    let ask = |healer| {
        let mut game = scene(&format!(
            r#"map: ["@a"], creatures: {{'a': (kind: "{healer}")}}, player: (level: 2, strain: 2, gold: 500), actions: [Ask(East, EaseStrain)]"#
        ));
        (game.number("strain"), game.number("gold"))
    };
    assert_eq!(ask("black_tower_healer"), (1, 500 - 60 - 2 * 30));
    assert_eq!(ask("yellow_sister"), (2, 500));
}

#[test]
fn deep_draws_feed_the_taint() {
    let taint = |cast: &str| {
        at_a_dummy(
            "sex: Male, equipment: [\"crystal_saangreal\"]",
            &cast.repeat(2),
        )
        .number("taint")
    };
    assert_eq!(taint(r#"Cast("magic_dart", 'a'),"#), 0);
    assert_eq!(taint(r#"CastDeep("magic_dart", 'a', 2),"#), 1);
}

#[test]
fn a_floor_wears_stamina_down_until_the_next() {
    let wear = &CONTENT.rules.wear;
    // Five fireballs are 30 of 50 mana, and so 21 stamina.
    let mut game = at_a_dummy("", &(r#"Cast("fireball", 'a'),"#.repeat(5) + "Rest"));
    let ceiling = (100.0 - 21.0 * f64::from(wear.share) / 100.0) as i64;
    assert_eq!(game.number("player.stamina_percent"), ceiling);
    assert!(game.number("turn") < 100, "rest ends at the ceiling");
    for _ in 0..60 {
        game.repeat(6, Action::Cast(spell("fireball"), Some(Cell::new(8, 1))))
            .act(Action::Release)
            .repeat(40, Action::Wait);
    }
    assert_eq!(game.number("player.stamina_ceiling"), i64::from(wear.least));
    game.put_player_on(Cell::new(0, 1)).act(Action::Descend);
    assert_eq!(game.number("player.stamina_ceiling"), 100);
}

#[test]
fn the_card_sets_each_draws_gain_beside_its_risk() {
    let card = |player| {
        let mut game = at_a_dummy(player, "");
        game.ask(|it| {
            aiming_card(it, spell("magic_dart"), CastStyle::Deep, Cell::new(2, 1)).to_string()
        })
    };
    // 1d5 + 1, with five more sides at its full power.
    for line in [
        "Plain (no risk): 2–11 ",
        "Deep (strain 11%): 3–19 ",
        "Limit (strain 35%): 5–27 ",
    ] {
        assert!(card("").contains(line), "{}", card(""));
    }
    assert!(card("strain: 2").contains("Deep (burnout 11%)"));
}

#[test]
fn only_a_draw_that_could_burn_you_out_is_asked_about() {
    let deep = Action::CastAs(spell("magic_dart"), Some(Cell::new(4, 0)), CastStyle::Deep);
    let asks = |player| at_a_dummy(player, "").ask(|it| warning(it, deep));
    assert_eq!(asks("strain: 1"), None);
    assert!(asks("strain: 2").unwrap().contains("11%"));
}

#[test]
fn the_cure_takes_lifebloom_which_grows_under_guard_on_the_next_floor() {
    let cured = |items| {
        let mut game = scene(&format!(
            r#"map: ["@a"], creatures: {{'a': (kind: "black_tower_healer")}}, actions: [Ask(East, CureBurnout)],
            player: (burnt_out: true, strain: 2, gold: 9000, items: [{items}])"#
        ));
        (
            game.get("player.burnt_out") == false,
            game.number("strain"),
            game.get("pack").to_string(),
        )
    };
    assert_eq!(cured(""), (false, 2, "{}".into()));
    assert_eq!(cured(r#""lifebloom""#), (true, 0, "{}".into()));

    let blooms = |player: &str| {
        let mut game = scene(&format!(
            r#"map: ["@>"], depth: 5, player: ({player}), actions: [Move(East), Descend]"#
        ));
        let mut items = game.world().query::<&Item>();
        items
            .iter(game.world())
            .filter(|it| it.kind.as_str() == "lifebloom")
            .count()
    };
    assert_eq!(
        [
            blooms("burnt_out: true"),
            blooms(""),
            blooms(r#"burnt_out: true, items: ["lifebloom"]"#)
        ],
        [1, 0, 0]
    );
}

#[test]
fn one_who_is_burnt_out_fights_the_better_for_their_spellcasting() {
    let accuracy = |player| at_a_dummy(player, "").ask(|it| it.me.stats[Stat::Accuracy]);
    assert_eq!(accuracy("burnt_out: true") - accuracy(""), 18);
}

#[test]
fn foes_draw_deep_strain_miscast_and_go_mad() {
    let tally = |level: i32, channels: &str| {
        scene(&format!(
            r#"map: ["@...a"], creatures: {{'a': (kind: "m", status: [Hunting, Holding])}}, player: (level: 27), actions: [Wait(12)],
            monsters: {{"m": (name: "m", description: "", look: ("monsters/rat", "{}"), level: {level}, health: 900, traits: [Rooted], channels: ({channels}))}}"#, "#ffffff"
        )).tally(100)
    };
    let sane = tally(9, r#"sex: Male, spells: ["magic_dart"]"#);
    assert!(sane.get("monster.drew_deep") > 50 && sane.get("monster.strained") > 5);
    assert_eq!(
        [sane.get("monster.loosed"), sane.get("monster.miscast")],
        [0, 0]
    );
    assert!(tally(9, r#"sex: Male, taint: 24, spells: ["magic_dart"]"#).get("monster.loosed") > 10);
    assert!(tally(1, r#"sex: Male, spells: ["stone_arrow"]"#).get("monster.miscast") > 10);
}

#[test]
fn the_three_bots_differ_in_the_risks_that_they_take() {
    let choice = |gambles, player: &str, foe: &str| {
        let mut game = scene(&format!(
            r#"map: ["@a"], creatures: {{'a': (kind: "{foe}", status: [Hunting])}},
            player: (level: 6, knacks: ["night_eyes", "appraiser", "unlearning"], intelligence: 30, skills: {{"spellcasting": 8, "conjurations": 8}}, spells: ["throw_flame"], studied: ["{foe}"], {player})"#
        ));
        game.ask_in_town(|it, townsfolk| Bot::default().gambling(gambles).choose(it, townsfolk))
    };
    let draws_deep = |gambles, foe| matches!(choice(gambles, "mana: 10", foe), Action::CastAs(..));
    let all = [Gambles::Never, Gambles::Wisely, Gambles::Always];
    assert_eq!(
        all.map(|it| draws_deep(it, "cellar_rat")),
        [false, false, true]
    );
    assert_eq!(
        all.map(|it| draws_deep(it, "river_troll")),
        [false, true, true]
    );
    assert_eq!(
        all.map(|it| choice(it, "stamina_percent: 35", "river_troll") == Action::Embrace),
        [false, true, true]
    );
}

#[test]
fn aiming_at_an_elite_replaces_only_the_line_of_the_spells_odds() {
    let mut game = scene(&format!(
        r#"map: ["@...a"], creatures: {{'a': (kind: "wolf", elite: "ironclad")}}, player: ({ADEPT})"#
    ));
    let (dart, at) = (spell("magic_dart"), Cell::new(4, 0));
    let (plain, aimed) = game.ask(|it| {
        let plain = cell_card(it, at, Attack::plain(dart)).unwrap();
        (
            plain.to_string(),
            aiming_card(it, dart, CastStyle::Plain, at).to_string(),
        )
    });
    let gone = Vec::from_iter(plain.lines().filter(|it| !aimed.contains(it)));
    assert!(
        matches!(gone[..], [odds] if odds.contains("Magic Dart")),
        "{gone:?}"
    );
}
