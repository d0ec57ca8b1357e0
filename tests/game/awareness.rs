//! How monsters find the player, and lose them.

use sourcebound::{internals::chance_to_wake, prelude::*};

use crate::support::*;

const RUNS: u64 = 600;

fn is_asleep(game: &mut Game) -> bool {
    matches!(game.of::<Awareness>('a'), Awareness::Asleep { .. })
}

/// How often a sleeping wolf wakes while the player walks past it over this floor.
fn wakings(floor: char, stealth: u8) -> u64 {
    let row = |text: &str| text.replace('.', &floor.to_string());
    let mut game = scene(&format!(
        r#"map: ["{}", "{}", "{}"], creatures: {{'a': (kind: "wolf", status: [Asleep])}},
        player: (level: 20, skills: {{"stealth": {stealth}}}), actions: [{}]"#,
        row("@......"),
        row("......."),
        row("...a..."),
        "Move(East), ".repeat(6),
    ));
    game.count(RUNS, |game| !is_asleep(game))
}

#[test]
fn stealth_and_darkness_each_let_more_sleepers_lie() {
    let (plain, dark, stealthy) = (wakings('.', 0), wakings(',', 0), wakings('.', 10));
    assert!(dark * 10 < plain * 9, "{dark} against {plain}");
    assert!(stealthy * 2 < plain, "{stealthy} against {plain}");
}

#[test]
fn stealth_quietens_a_spell() {
    let woken = |stealth| {
        let mut game = scene(&format!(
            r#"map: ["@....a"], creatures: {{'a': (kind: "wolf", status: [Asleep])}}, actions: [Embrace, Cast("stoneskin")],
            player: (level: 27, skills: {{"stealth": {stealth}, "spellcasting": 20}}, spells: ["stoneskin"])"#
        ));
        game.count(RUNS, |game| !is_asleep(game))
    };
    let (plain, stealthy) = (woken(0), woken(20));
    assert!(stealthy * 2 < plain, "{stealthy} against {plain}");
}

#[test]
fn darkness_leaves_three_fifths_of_the_noise_of_a_blow() {
    // Five cells off, a wolf whose sleep is 110 deep hears half of a blow's 110.
    for (floor, heard) in [(".", 55.0), (",", 33.0)] {
        let rows = r#""@....a", "b.....""#.replace('.', floor);
        let mut game = scene(&format!(
            r#"map: [{rows}], actions: [Attack(South)],
            creatures: {{'a': (kind: "wolf", status: [Asleep]), 'b': (kind: "training_dummy")}}"#
        ));
        let woken = game.count(2 * RUNS, |game| !is_asleep(game));
        assert_rate(woken, 2 * RUNS, heard / (heard + 110.0));
    }
}

#[test]
fn the_chance_to_wake_that_is_shown_is_the_one_rolled() {
    let shown = scene(r#"map: [".@....a"], player: (studied: ["wolf"]), creatures: {'a': (kind: "wolf", status: [Asleep])}"#)
        .ask(|it| chance_to_wake(it, it.creatures.contacts()[0].foe.unwrap()).unwrap());
    // A step of 40 is heard five cells away as 40 × 4 / 8, against a sleep of 110.
    assert_eq!(shown.chance.fraction(), 20.0 / 130.0);
    let mut game = scene(
        r#"map: ["@.....a"], creatures: {'a': (kind: "wolf", status: [Asleep])}, actions: [Move(East)]"#,
    );
    assert_rate(
        game.count(3_000, |game| !is_asleep(game)),
        3_000,
        20.0 / 130.0,
    );
}

#[test]
fn standing_still_or_being_out_of_earshot_wakes_nobody() {
    let wolf = r#"creatures: {'a': (kind: "wolf", status: [Asleep])}"#;
    assert!(is_asleep(&mut scene(&format!(
        r#"map: ["@a"], {wolf}, actions: [Wait(200)]"#
    ))));
    let pacing = "Move(West), Move(East), ".repeat(100);
    assert!(is_asleep(&mut scene(&format!(
        r#"map: [".@..........a"], {wolf}, actions: [{pacing}]"#
    ))));
}

#[test]
fn a_wound_wakes_a_sleeper_and_sets_it_hunting() {
    let mut game = scene(
        r#"map: ["@a"], creatures: {'a': (kind: "stone_sentinel", status: [Asleep])}, actions: [Move(East)]"#,
    );
    assert_eq!(game.get("creatures.a.awareness"), "hunting");
}

#[test]
fn a_monster_sees_someone_in_the_light_and_not_in_the_dark() {
    let after_a_turn = |row| {
        scene(&format!(
            r#"map: ["{row}"], creatures: {{'a': (kind: "cutpurse")}}, actions: [Wait(1)]"#
        ))
        .get("creatures.a.awareness")
    };
    assert_eq!(
        ["@......a", "@,,,,,,a"].map(after_a_turn),
        ["hunting", "unaware"]
    );
}

#[test]
fn a_noise_behind_a_wall_starts_a_search() {
    let mut game =
        scene(r#"map: ["@.#a"], creatures: {'a': (kind: "cutpurse")}, actions: [Move(East)]"#);
    assert_eq!(game.get("creatures.a.awareness"), "searching");
}

#[test]
fn only_some_monsters_feel_the_source_held_through_walls() {
    let mut game = scene(
        r#"map: ["b#....@.........#a"], creatures: {'a': (kind: "black_sister"), 'b': (kind: "cutpurse")}, actions: [Wait(3)]"#,
    );
    assert_eq!(game.get("creatures.a.awareness"), "unaware");
    game.act(Action::Embrace);
    assert_eq!(
        [
            game.get("creatures.a.awareness"),
            game.get("creatures.b.awareness")
        ],
        ["hunting", "unaware"]
    );
}

/// A slow, deaf hunter that last saw the player at the west end of a long, dark, winding way.
fn chase(scent: u32, ground: char) -> Game {
    let leg = ground.to_string().repeat(8);
    scene(&format!(
        r##"map: ["a,,,,,@{leg},,,", "|||||||||||||||||,", ",,,,,,,,,,,,,,,,,,"], player: (level: 27),
        monsters: {{"hunter": (name: "hunter", description: "", look: ("monsters/wolf", "#ffffff"), level: 1, health: 9,
                    modifiers: {{Speed: -5}}, senses: (hearing: 0, dark_sight: 0, scent: {scent}))}},
        creatures: {{'a': (kind: "hunter", status: [Hunting])}},
        actions: [{} Move(South), Move(South), {} Wait(75)]"##,
        "Move(East), ".repeat(11),
        "Move(West), ".repeat(17),
    ))
}

#[test]
fn a_hunter_goes_where_it_last_knew_you_searches_and_gives_up() {
    let mut game = chase(0, ',');
    assert_eq!(game.reported("monster.lost_trail"), 1);
    assert_eq!(game.get("creatures.a.awareness"), "unaware");
}

#[test]
fn a_tracker_follows_scent_but_loses_it_in_water() {
    assert_eq!(chase(200, ',').of::<Position>('a').cell(), Cell::new(1, 2));
    assert!(chase(200, '~').reported("monster.lost_trail") > 0);
}

#[test]
fn only_some_monsters_open_doors() {
    let opens = |kind| {
        scene(&format!(r#"map: ["@.+.a"], creatures: {{'a': (kind: "{kind}", status: [Hunting])}}, actions: [Wait(4)]"#))
            .saw(EventKind::OpenedDoor)
    };
    assert_eq!(["cutpurse", "wolf"].map(opens), [true, false]);
}

#[test]
fn the_hurt_flee_and_the_cornered_fight() {
    let hurt_wolf = |row| {
        scene(&format!(
            r#"map: ["{row}"], creatures: {{'a': (kind: "wolf", hp_percent: 10)}}, actions: [Wait(3)]"#
        ))
    };
    assert!(hurt_wolf("@a.......").of::<Position>('a').cell().x >= 4);
    assert!(hurt_wolf("@a").saw(EventKind::Swung(Cell::new(0, 0))));
}

#[test]
fn a_pack_surrounds_its_prey() {
    let mut game = scene(
        r#"map: [".......", ".@..aaa", "......."], player: (level: 27), creatures: {'a': (kind: "wolf")}, actions: [Wait(8)]"#,
    );
    assert_eq!(
        game.ask(|it| it
            .creatures
            .contacts()
            .iter()
            .filter(|wolf| wolf.cell.steps_to(it.here()) == 1)
            .count()),
        3
    );
}

#[test]
fn an_archer_shoots_and_keeps_its_distance() {
    let mut game = scene(
        r#"map: ["@.a......"], player: (level: 27), creatures: {'a': (kind: "darkfriend_bowman")}, actions: [Wait(25)]"#,
    );
    assert!(game.saw(EventKind::UsedPower(0)));
    assert_eq!(game.of::<Position>('a').cell().x, 4);
}

#[test]
fn a_silenced_caster_wakes_nobody() {
    let wakings = |status: &str| {
        scene(&format!(
            r#"map: ["@..a"], creatures: {{'a': (kind: "wolf", status: [Asleep])}},
            player: (level: 9, mana: 9, skills: {{"spellcasting": 20}}, spells: ["globe_of_light"], status: [{status}]),
            actions: [Cast("globe_of_light")]"#
        ))
        .count(200, |game| !is_asleep(game))
    };
    assert!(wakings("") > 20);
    assert_eq!(wakings(r#"Status("silenced")"#), 0);
}

#[test]
fn the_log_tells_of_a_sleeper_that_an_alarm_or_its_pack_wakes() {
    let mut by_gong = scene(
        r#"map: ["g@.......a"], terrain: {'g': "gong"}, creatures: {'a': (kind: "trolloc", status: [Asleep])},
        player: (level: 20), actions: [Move(West)]"#,
    );
    assert!(!is_asleep(&mut by_gong));
    assert!(by_gong.log().contains("wakes."), "{}", by_gong.log());

    let mut by_pack = scene(
        r#"map: ["@b..a"], player: (level: 20), actions: [Wait(1)],
        creatures: {'a': (kind: "wolf", status: [Asleep]), 'b': (kind: "wolf")}"#,
    );
    assert!(!is_asleep(&mut by_pack));
    assert!(by_pack.log().contains("wakes."), "{}", by_pack.log());
}
