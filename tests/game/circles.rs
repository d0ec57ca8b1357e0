//! Circles of channelers, the player's and the enemy's, and the orders of a leash.

use sourcebound::{internals::*, prelude::*};

use crate::support::*;

fn with_a_companion(state: &str, actions: &str) -> Game {
    scene(&format!(
        r#"map: ["a@..b........"], creatures: {{'a': (kind: "hedge_wife", status: [Companion], {state}), 'b': (kind: "training_dummy")}},
        player: (level: 2, intelligence: 99, mana: 6, spells: ["magic_dart"]), actions: [{actions}]"#
    ))
}

#[test]
fn a_leader_has_the_pooled_capacity_and_the_rest_tire_with_her_and_stand_still() {
    let mut game = with_a_companion(
        "",
        r#"Link, Cast("magic_dart", 'b'), Cast("magic_dart", 'b')"#,
    );
    // 3 + level + Spellcasting: 6 and 7. Two mana of 13 are 5.4 stamina.
    assert_eq!(
        ["player.circle", "player.capacity", "player.mana"].map(|it| game.number(it)),
        [2, 13, 11]
    );
    assert_eq!(
        ["player", "creatures.a"].map(|it| game.number(&format!("{it}.stamina_percent"))),
        [94, 94]
    );
    assert_eq!(game.ask(|it| it.me.stats[Stat::WeaveStrength]), 35);
    game.repeat(2, Action::Move(Direction::East))
        .repeat(3, Action::Wait);
    assert_eq!(game.get("creatures.a.position").to_string(), "[0,0]");
}

#[test]
fn a_circle_ends_with_an_order_with_letting_go_or_with_distance() {
    let mut ended = vec![
        with_a_companion("", "Link, Bid(Follow)"),
        with_a_companion("", "Link, Release"),
        with_a_companion("", "Link"),
    ];
    ended[2].put_player_on(Cell::new(8, 0)).act(Action::Wait);
    for mut game in ended {
        assert_eq!(
            ["player.circle", "player.capacity"].map(|it| game.number(it)),
            [0, 6]
        );
        assert!(game.number("player.mana") <= 6);
        assert_eq!(
            (
                game.reported("circle.formed"),
                game.reported("circle.broken")
            ),
            (1, 0)
        );
    }
}

#[test]
fn a_tired_or_shielded_companion_cannot_link() {
    for state in ["stamina_percent: 30", "shield: (tied: 1)"] {
        assert!(with_a_companion(state, "Link").saw(EventKind::Refused(Refusal::NobodyToLink)));
    }
}

fn facing(map: &str, kind: &str) -> Game {
    let letters = map.chars().filter(char::is_ascii_lowercase);
    let creatures: String = letters
        .map(|it| format!(r#"'{it}': (kind: "{kind}", status: [Hunting]),"#))
        .collect();
    scene(&format!(
        "map: [{map}], creatures: {{{creatures}}}, player: (level: 27)"
    ))
}

fn wait_for(game: &mut Game, event: &str) {
    let has_come = (0..30).any(|_| game.act(Action::Wait).reported(event) > 0);
    assert!(has_come, "no {event}: {}", game.log());
}

#[test]
fn an_enemy_circle_shields_with_a_point_each_and_breaks_when_a_member_falls() {
    let mut game = facing(r#"".....a", "@....b", ".....c""#, "circle_sister");
    wait_for(&mut game, "circle.formed");
    let sizes = ['a', 'b', 'c'].map(|it| game.number(&format!("creatures.{it}.circle")));
    assert_eq!(sizes, [3, 0, 0]);

    let mut weak = scene(
        r#"map: [".....a", "@....b", ".....c"], player: (level: 8), creatures: {
        'a': (kind: "circle_sister", status: [Hunting]), 'b': (kind: "circle_sister", status: [Hunting], hp_percent: 1), 'c': (kind: "circle_sister", status: [Hunting])}"#,
    );
    wait_for(&mut weak, "shield.closed");
    assert_eq!(weak.number("player.shield.held"), 3);
    weak.put_player_on(Cell::new(4, 1));
    assert!((0..9).any(|_| {
        weak.act(Action::Attack(Direction::East))
            .reported("circle.broken")
            == 1
    }));
    assert_eq!(weak.number("player.shield.held"), 0);
    assert!(['a', 'c'].iter().all(|it| {
        weak.get(&format!("creatures.{it}.statuses"))
            .to_string()
            .contains("stunned")
    }));
}

#[test]
fn thirteen_link_as_one() {
    let mut game = facing(
        r#""....abcd.", "@...efghi", "....jklm.""#,
        "one_of_thirteen",
    );
    wait_for(&mut game, "shield.closed");
    assert_eq!(game.number("player.shield.held"), 13);
}

#[test]
fn every_run_meets_a_shielder_by_floor_three_and_is_told_of_the_thirteen() {
    for seed in 0..6 {
        let has = |depth, kind: &str| {
            generate(&CONTENT, seed, Road::MAIN, FloorId::Dungeon(depth))
                .monsters
                .iter()
                .filter(|it| it.kind.as_str() == kind)
                .count()
        };
        assert_eq!(has(2, "nerith") + has(3, "nerith"), 1);
        assert_eq!(has(17, "one_of_thirteen") + has(18, "one_of_thirteen"), 13);
    }
}

fn leashed() -> Game {
    let mut game = scene(
        r#"map: ["@a"], creatures: {'a': (kind: "leash_holder", status: [Hunting])}, player: (level: 27, gold: 100, shield: (tied: 1))"#,
    );
    wait_for(&mut game, "leash.ordered");
    game
}

#[test]
fn a_captive_who_obeys_is_ransomed_unharmed() {
    let mut game = leashed();
    let health = game.number("player.hp");
    wait_for(&mut game, "leash.ransomed");
    assert_eq!(
        (
            game.reported("leash.obeyed"),
            game.number("gold"),
            game.number("monsters")
        ),
        (4, 40, 0)
    );
    assert!(game.number("player.hp") >= health);
}

#[test]
fn a_captive_who_disobeys_suffers_and_is_never_killed() {
    let mut game = leashed();
    game.repeat(150, Action::Attack(Direction::West));
    assert!(game.number("player.hp") < game.number("player.max_hp") / 4);
    assert_eq!(
        (game.get("outcome").is_null(), game.number("gold")),
        (true, 100)
    );
}

#[test]
fn members_take_their_mana_with_them() {
    let mut game = with_a_companion(
        "",
        r#"Cast("magic_dart", 'b'), Cast("magic_dart", 'b'), Link, Bid(Follow)"#,
    );
    assert_eq!(game.number("player.mana"), 4);
}

#[test]
fn one_who_changes_shape_leaves_the_circle() {
    let mut game = scene(
        r#"map: ["@....a", ".....b"], creatures: {'a': (kind: "circle_pupil", status: [Hunting]), 'b': (kind: "circle_pupil", status: [Hunting])},
 player: (level: 27, intelligence: 300, mana: 30, skills: {"spellcasting": 27}, spells: ["degeneration"]), actions: [Wait(1)]"#,
    );
    assert_eq!(game.number("creatures.a.circle"), 2);
    game.act(Action::Cast(spell("degeneration"), Some(Cell::new(5, 0))));
    assert_eq!(
        (
            game.number("creatures.a.circle"),
            game.get("creatures.a.kind")
        ),
        (0, "pulsating_lump".into())
    );
}

#[test]
fn a_link_is_not_offered_with_one_who_is_gathering_a_weave() {
    let mut game = with_a_companion("", "");
    assert!(game.ask(can_link));
    let companion = game.entity('a');
    game.world().entity_mut(companion).insert(Gathering {
        action: Action::Wait,
        turn: 0,
        from: Cell::new(0, 0),
        cells: Vec::new(),
        victim: None,
        follows: false,
    });
    assert!(!game.ask(can_link));
    assert_eq!(game.act(Action::Link).number("player.circle"), 0);
}
