//! Weaves that are gathered, cut, watched and tied off as wards.

use sourcebound::{internals::*, prelude::*};

use crate::support::*;

const OPEN: &str = r#"".........", ".@....a..", ".........""#;

/// A channeler who stands still, never fails and never draws deep.
fn against(map: &str, spells: &str, player: &str) -> Game {
    let content = modded(&[(
        "data/rules.ron",
        "(drawing: (foes_dare: 0), casting: (monster_frequency: 100), wards: (foes_lay: 100))",
    )])
    .unwrap();
    Game::with(content).scene(&format!(
        r##"map: [{map}], creatures: {{'a': (kind: "m", status: [Hunting, Holding])}}, player: (level: 27, {player}),
        monsters: {{"m": (name: "m", description: "", look: ("monsters/rat", "#ffffff"), level: 5, health: 900, traits: [Rooted],
            modifiers: {{Intelligence: 200, Capacity: 200}}, channels: (sex: Female, spells: [{spells}]))}}"##
    ))
}

fn gathered(game: &mut Game) -> &mut Game {
    game.act(Action::Wait);
    assert_eq!(game.get("creatures.a.gathering"), true);
    game
}

fn is_hurt(game: &mut Game) -> bool {
    game.number("player.hp") < game.number("player.max_hp")
}

#[test]
fn a_strong_weave_takes_a_turn_and_strikes_only_the_marked_cells() {
    for (action, is_struck) in [
        (Action::Wait, true),
        (Action::Move(Direction::West), true),
        (Action::Move(Direction::North), false),
    ] {
        let mut game = against(OPEN, r#""lightning_bolt""#, "");
        assert!(!is_hurt(gathered(&mut game)));
        let to = match action {
            Action::Move(way) => Cell::new(1, 1) + way,
            _ => Cell::new(1, 1),
        };
        assert_eq!(game.ask(|it| it.floor.is_marked(to)), is_struck);
        assert_eq!(is_hurt(game.act(action)), is_struck, "{action:?}");
    }
    assert!(
        is_hurt(against(OPEN, r#""magic_dart""#, "").act(Action::Wait)),
        "a small one comes at once"
    );
}

#[test]
fn a_quick_breather_still_leaves_a_turn_to_answer() {
    let mut game = scene(
        r##"map: [".....", ".....", "@..a.", ".....", "....."], creatures: {'a': (kind: "m", status: [Hunting])}, player: (level: 27), actions: [Wait(1)],
        monsters: {"m": (name: "m", description: "", look: ("monsters/rat", "#ffffff"), level: 5, health: 90, traits: [Rooted],
            modifiers: {Speed: 30}, powers: ["fire_breath"], frequency: 100)}"##,
    );
    assert_eq!(
        (game.reported("weave.gathered"), is_hurt(&mut game)),
        (1, false)
    );
    assert!(
        game.act(Action::Cut(Cell::new(3, 2)))
            .saw(EventKind::Refused(Refusal::NothingToCut))
    );
    assert!(is_hurt(game.act(Action::Wait)));
}

#[test]
fn it_is_lost_with_its_makers_sight_wits_footing_or_source() {
    let adept = r#"intelligence: 300, mana: 40, skills: {"spellcasting": 27, "air": 27, "spirit": 27, "ice": 27}, spells: ["bewilder", "hurl", "shield", "fog"]"#;
    for (id, aim) in [("bewilder", 4), ("hurl", 4), ("shield", 4), ("fog", 3)] {
        let mut game = against(
            r#""........", ".@..a...", "........""#,
            r#""lightning_bolt""#,
            adept,
        );
        gathered(&mut game).act(Action::Cast(spell(id), Some(Cell::new(aim, 1))));
        assert!(
            game.reported("weave.lost") >= 1 && !is_hurt(&mut game),
            "{id}: {}",
            game.log()
        );
    }
}

#[test]
fn a_cut_is_surer_for_the_same_half_and_comes_off_as_often_as_is_shown() {
    // 45 + 2 × Spellcasting + Spirit − 4 × the spell's level, and 25 more for the same half.
    for (sex, percent) in [("Female", 72), ("Male", 47)] {
        let mut game = against(
            OPEN,
            r#""lightning_bolt""#,
            &format!(r#"sex: {sex}, mana: 9, skills: {{"spellcasting": 9, "spirit": 4}}"#),
        );
        let lines = gathered(&mut game).ask(|it| {
            status_lines(it)
                .iter()
                .map(ToString::to_string)
                .collect::<String>()
        });
        let what = if sex == "Female" {
            "Lightning Bolt"
        } else {
            "a weave"
        };
        assert!(
            lines.contains(&format!("Coming: {what} · cut {percent}%")),
            "{lines}"
        );
        assert_eq!(game.log().contains("Lightning Bolt"), sex == "Female");
        let cuts = game.count(500, |game| {
            let is_cut = gathered(game)
                .act(Action::Cut(Cell::new(6, 1)))
                .reported("weave.cut")
                == 1;
            assert_eq!(is_hurt(game), !is_cut);
            assert_eq!(
                game.get("creatures.a.statuses")
                    .to_string()
                    .contains("stunned"),
                is_cut
            );
            is_cut
        });
        assert_rate(cuts, 500, f64::from(percent) / 100.0);
    }
}

#[test]
fn exploring_resting_and_fighting_stop_for_it() {
    let mut game = against(OPEN, r#""lightning_bolt""#, "");
    gathered(&mut game).ask(|it| {
        assert!(activity::fight(it).is_err());
        assert!(
            activity::Activity::Explore(Pickup::default())
                .next(it)
                .is_err()
        );
        assert!(activity::Activity::rest(it).next(it).is_err());
    });
    assert!(matches!(game.bots_choice(), Action::Move(_)));
}

#[test]
fn three_watchings_teach_a_weave_to_one_of_the_same_half() {
    for (sex, learns) in [("Female", true), ("Male", false)] {
        let mut game = against(
            OPEN,
            r#""magic_dart""#,
            &format!("sex: {sex}, intelligence: 99"),
        );
        let memorise = Action::Memorise(spell("magic_dart"));
        assert_eq!(
            game.repeat(2, Action::Wait)
                .act(memorise)
                .reported("memorise.refused"),
            1
        );
        assert_eq!(
            game.repeat(2, Action::Wait).reported("weave.learnt"),
            u64::from(learns)
        );
        assert_eq!(
            game.act(memorise)
                .get("spells")
                .to_string()
                .contains("magic_dart"),
            learns,
            "{}",
            game.log()
        );
    }
}

#[test]
fn a_save_keeps_what_is_being_gathered() {
    let mut game = against(OPEN, r#""lightning_bolt""#, "");
    let snapshot = Snapshot::capture(gathered(&mut game).world());
    resume_run(game.world(), &snapshot);
    assert!(is_hurt(game.act(Action::Wait)));
}

fn warding(actions: &str) -> Game {
    scene(&format!(
        r#"map: ["@.........a"], creatures: {{'a': (kind: "river_troll", status: [Hunting])}}, actions: [{actions}],
        player: (level: 27, intelligence: 99, mana: 40, spells: ["magic_dart", "stoneskin"])"#
    ))
}

fn wards(game: &mut Game) -> Vec<i32> {
    let mut cells = game.ask(|it| it.floor.wards().map(|it| it.0.x).collect::<Vec<_>>());
    cells.sort_unstable();
    cells
}

#[test]
fn a_ward_waits_and_springs_once_on_whoever_but_its_weaver_crosses_it() {
    let mut game = warding(r#"CastAs("magic_dart", Ward, (1, 0)), Move(East), Move(West)"#);
    assert_eq!(
        (wards(&mut game), game.reported("ward.sprung")),
        (vec![1], 0)
    );
    assert_eq!(
        game.number("creatures.a.hp"),
        game.number("creatures.a.max_hp")
    );
    game.repeat(9, Action::Wait);
    assert_eq!(
        (wards(&mut game), game.reported("ward.sprung")),
        (vec![], 1)
    );
    assert!(
        game.log()
            .contains("A ward of Magic Dart springs on the river troll!"),
        "{}",
        game.log()
    );
    assert!(game.events.iter().any(
        |it| matches!(it.kind, EventKind::Hurt(wound) if matches!(wound.cause, Cause::Ability(_)))
    ));
}

#[test]
fn a_weaver_keeps_three_wards_and_they_fray() {
    let lay = |x| format!(r#"CastAs("magic_dart", Ward, ({x}, 0)),"#);
    let mut game = scene(&format!(
        r#"map: ["@....#."], player: (intelligence: 99, mana: 9, spells: ["magic_dart", "stoneskin"]), actions: [{}]"#,
        [1, 2, 3, 4].map(lay).concat()
    ));
    assert_eq!(wards(&mut game), [2, 3, 4]);
    game.act(Action::CastAs(
        spell("magic_dart"),
        Some(Cell::new(6, 0)),
        CastStyle::Ward,
    ));
    game.act(Action::CastAs(
        spell("stoneskin"),
        Some(Cell::new(1, 0)),
        CastStyle::Ward,
    ));
    assert!(
        [Refusal::NoPlaceForWard, Refusal::CannotWard]
            .iter()
            .all(|&it| game.saw(EventKind::Refused(it)))
    );
    assert!(wards(game.repeat(100, Action::Wait)).is_empty());
}

#[test]
fn a_foes_ward_shows_only_to_a_holder_and_springs_on_the_player() {
    let mut game = scene(
        r##"map: ["@.......a"], creatures: {'a': (kind: "m", status: [Hunting, Holding])}, player: (level: 27), actions: [Wait(20)],
        monsters: {"m": (name: "m", description: "", look: ("monsters/rat", "#ffffff"), level: 5, health: 90, traits: [Rooted, LaysWards],
            modifiers: {Intelligence: 200}, channels: (sex: Female, spells: ["club_of_air"]))}"##,
    );
    assert_eq!(
        (game.reported("monster.warded"), wards(&mut game)),
        (1, vec![])
    );
    assert_eq!(wards(game.act(Action::Embrace)), [6]);
    let step = Action::Move(Direction::East);
    game.put_player_on(Cell::new(5, 0))
        .act(Action::Avoid(Cell::new(0, 0)));
    assert!(
        game.ask(|it| warning(it, step))
            .unwrap()
            .contains("a foe's ward of Club of Air")
    );
    // The ground is a lesser risk than the ward in one case, and a greater in the other.
    for ground in ["web", "fire"] {
        let tile = CONTENT.terrain.find(ground).unwrap();
        game.world()
            .resource_mut::<Map>()
            .set_tile(Cell::new(6, 0), tile, &CONTENT);
        settle(game.world());
        let asked = game.ask(|it| warning(it, step)).unwrap();
        assert!(
            asked.contains(ground) && asked.contains("a foe's ward"),
            "{asked}"
        );
    }
    assert_eq!(game.act(step).reported("ward.sprung"), 1);
}

#[test]
fn in_the_open_one_step_always_gets_out_of_a_ball_or_a_breath() {
    for gap in 2..=5 {
        let row = |middle: &str| format!("{:?},", format!("...{middle:.<9}"));
        let map = row("").repeat(4) + &row(&format!("@{}a", ".".repeat(gap))) + &row("").repeat(4);
        let breather = scene(&format!(
            r##"map: [{map}], creatures: {{'a': (kind: "m", status: [Hunting])}}, player: (level: 27),
   monsters: {{"m": (name: "m", description: "", look: ("monsters/rat", "#ffffff"), level: 5, health: 90, traits: [Rooted], powers: ["fire_breath"], frequency: 100)}}"##
        ));
        for mut game in [against(&map, r#""fireball""#, ""), breather] {
            assert!(gathered(&mut game).ask(|it| it.floor.is_marked(it.here())));
            let way = game.ask(|it| {
                Direction::ALL
                    .into_iter()
                    .find(|&way| !it.floor.is_marked(it.here() + way))
            });
            assert!(!is_hurt(game.act(Action::Move(way.unwrap()))), "{gap}");
        }
    }
}

#[test]
fn a_ward_is_no_way_round_a_roll_to_hit_or_the_price_of_a_spell() {
    let mut game = scene(
        r#"map: ["@.a"], creatures: {'a': (kind: "training_dummy")}, player: (intelligence: 300, mana: 20, spells: ["magic_dart", "balefire"]),
 actions: [CastAs("magic_dart", Ward, (2, 0)), Wait(3), CastAs("balefire", Ward, (1, 0))]"#,
    );
    assert_eq!(
        (wards(&mut game), game.number("creatures.a.hp")),
        (vec![2], 1_000)
    );
    assert!(game.saw(EventKind::Refused(Refusal::CannotWard)));
}

#[test]
fn nothing_gathered_waits_for_a_player_who_has_left_the_floor() {
    let mut game = against(r#""@>...a""#, r#""lightning_bolt""#, "");
    game.put_player_on(Cell::new(1, 0));
    gathered(&mut game).act(Action::Descend).act(Action::Ascend);
    assert!(
        game.number("depth") == 1 && !is_hurt(&mut game),
        "{}",
        game.log()
    );
}
