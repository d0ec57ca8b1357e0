//! Water, lava, chasms, traps and rock remover.

use sourcebound::{internals::*, prelude::*};

use crate::{support::*, trial::*};

fn crosses(map: &str, traits: &str, modifiers: &str) -> bool {
    let mut game = trial(map)
        .monster(BITE)
        .traits(traits)
        .modifiers(modifiers)
        .hunting()
        .waiting(6)
        .play();
    assert_eq!(game.health_lost('a'), 0);
    !game.wounds().is_empty()
}

#[test]
fn fliers_cross_every_hazard_swimmers_water_and_the_fireproof_lava() {
    let maps = ["@.\".a", "@.^.a", "@.:.a"];
    let crossings = |traits, modifiers| maps.map(|map| crosses(map, traits, modifiers));
    assert_eq!(crossings("", ""), [false, false, false]);
    assert_eq!(crossings("Flying", ""), [true, true, true]);
    assert_eq!(crossings("Swims", ""), [true, false, false]);
    assert_eq!(crossings("", "ResistFire: 100"), [false, true, false]);
}

#[test]
fn deep_water_tires_and_lava_burns_and_both_are_asked_about_at_the_brink() {
    for map in ["@\"\"", "@^^"] {
        let mut game = trial(map).play();
        let is_asked = |game: &mut Game| {
            game.ask(|it| warning(it, Action::Move(Direction::East)))
                .is_some()
        };
        assert!(is_asked(&mut game));
        game.act(Action::Move(Direction::East));
        assert!(!is_asked(&mut game));
        assert_eq!(game.wounds().len(), 1);
        assert_eq!(
            game.number("player.stamina_percent") < 100,
            map.contains('"')
        );
    }
}

#[test]
fn the_player_falls_to_the_floor_below_or_on_the_last_climbs_back_out() {
    let fall = |depth| {
        scene(&format!(
            r#"map: ["@:."], depth: {depth}, player: (level: 20), actions: [Move(East)]"#
        ))
    };
    let (mut above, mut last) = (fall(9), fall(20));
    assert_eq!((above.number("depth"), last.number("depth")), (10, 20));
    for game in [&mut above, &mut last] {
        let cell = game.cell('@');
        assert!(game.world().resource::<Map>().is_ground(cell) && !game.wounds().is_empty());
    }
}

#[test]
fn a_confused_player_never_staggers_over_the_edge() {
    let mut game = trial("::: :@. :::")
        .player("status: [Confused]")
        .script("Move(East)")
        .play();
    assert_eq!(game.count(100, |game| game.saw(EventKind::Fell)), 0);
}

#[test]
fn a_monster_pushed_into_a_chasm_dies_unless_it_flies_or_is_unique() {
    let gale = r#"intelligence: 99, mana: 9, skills: {"air": 27}, spells: ["gale"]"#;
    let pushed = |traits| {
        trial("@a:.")
            .monster("drops: ()")
            .traits(traits)
            .player(gale)
            .script(r#"Cast("gale")"#)
            .play()
    };
    let mut walker = pushed("");
    assert_eq!(
        (walker.number("monsters"), walker.loot()),
        (0, vec![Cell::new(1, 0)])
    );
    assert!(!pushed("Flying").saw(EventKind::Fell));
    let mut unique = pushed("Unique");
    assert!(unique.saw(EventKind::Fell) && unique.cell('a').x != 2);
}

#[test]
fn exploring_and_travelling_go_round_hazards() {
    let mut game = trial("@^.. .:.. ....").play();
    let path = game
        .ask(|it| paths::path(it, |cell| cell == Cell::new(2, 0)))
        .unwrap();
    assert_eq!(
        path,
        [
            Cell::new(0, 1),
            Cell::new(1, 2),
            Cell::new(2, 1),
            Cell::new(2, 0)
        ]
    );
}

#[test]
fn a_trap_catches_one_walker_and_fliers_pass_over_it() {
    let set = trial("..@.....a")
        .hunting()
        .player(r#"items: ["spike_trap_kit"]"#);
    let set = set.script(r#"Use("spike_trap_kit"), Move(West), Move(West), Wait(8)"#);
    let outcome = |game: &mut Game| {
        (
            game.health_lost('a') > 0,
            game.world().resource::<KnownMap>().traps.len(),
        )
    };
    assert_eq!(
        set.without_and_with("Flying", outcome),
        [(true, 0), (false, 1)]
    );
}

#[test]
fn a_burglars_snare_holds_a_monster_where_it_is_caught() {
    let mut game = trial("...@...a")
        .hunting()
        .player(r#"skills: {"burglary": 3}"#)
        .script(r#"Talent("set_snare"), Move(West), Move(West), Move(West), Wait(2)"#)
        .play();
    assert!(game.has_status("creatures.a", "snared"));
    assert_eq!(game.cell('a').x, 3);
}

#[test]
fn rock_remover_takes_out_one_wall_but_never_bedrock() {
    let dug = |map| {
        trial(map)
            .player(r#"items: ["rod_of_crumbling"]"#)
            .script(r#"UseAt("rod_of_crumbling", (2, 0))"#)
            .play()
    };
    let mut game = dug("@.##");
    assert_eq!([game.terrain(2, 0), game.terrain(3, 0)], ["rubble", "wall"]);
    assert_eq!(dug("@.%#").terrain(2, 0), "bedrock");
}

#[test]
fn a_device_is_kept_and_recharges_sooner_with_evocation() {
    let wait = |skill| {
        let player = format!(r#"items: ["rod_of_probing"], skills: {{"evocation": {skill}}}"#);
        let mut game = trial("@.=a")
            .player(&player)
            .script(r#"Use("rod_of_probing"), Use("rod_of_probing")"#)
            .play();
        assert!(game.saw(EventKind::Refused(Refusal::NotReady)));
        let turns = game.ask(|it| turns_until_ready(it, Attack::Use(PackIndex(0))));
        game.repeat(turns as u32, Action::Wait)
            .act(Action::Use(PackIndex(0), Some(Cell::new(1, 0))));
        assert_eq!(game.reported("item.used"), 2);
        turns + 1
    };
    assert_eq!([0, 10].map(wait), [60, 60 * 100 / 160]);
}

#[test]
fn a_blink_rescues_someone_from_deep_water() {
    let trial = trial(r#"..."""""@"#)
        .player(r#"intelligence: 300, skills: {"spellcasting": 20}, spells: ["blink"]"#);
    let mut game = trial
        .script(r#"Move(West), Move(West), Move(West), Move(West), Cast("blink")"#)
        .play();
    assert!(![3, 4, 5, 6, 7].contains(&game.cell('@').x));
}
