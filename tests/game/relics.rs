//! Angreal and ter'angreal.

use sourcebound::{internals::*, prelude::*};

use crate::{support::*, trial::*};

/// A caster who cannot fail, with a capacity of 20.
fn adept(map: &str, more: &str) -> Trial {
    trial(map).player(&format!(
        r#"level: 6, intelligence: 300, skills: {{"spellcasting": 11, "spirit": 1, "fire": 1}}, spells: ["lightning_bolt", "magic_dart", "shield"], {more}"#
    ))
}

const BOLT: &str = r#"CastAt("lightning_bolt", (3, 0)), "#;

#[test]
fn angreal_raise_capacity_and_saangreal_far_more() {
    let capacity = |item| {
        adept("@", &format!(r#"equipment: ["{item}"]"#))
            .script("Embrace")
            .play()
            .number("player.mana")
    };
    assert_eq!(
        ["turtle_angreal", "ivory_angreal", "crystal_saangreal"].map(capacity),
        [24, 40, 100]
    );
}

#[test]
fn an_angreal_halves_the_risk_of_overdrawing_and_a_saangreal_ends_it() {
    const RUNS: u64 = 1_500;
    let burnouts = |item| {
        adept("@...", &format!(r#"mana: 1, equipment: ["{item}"]"#))
            .script(BOLT)
            .play()
            .tally(RUNS)
            .get("embrace.burnout")
    };
    assert_rate(burnouts("turtle_angreal"), RUNS, 0.1);
    assert_eq!(burnouts("fluted_saangreal"), 0);
}

#[test]
fn an_open_well_gives_its_own_store_where_there_is_no_magic() {
    let mut game = adept("@___", r#"items: ["well"]"#)
        .script(r#"Embrace, Use("well"), Embrace"#)
        .play();
    assert_eq!(
        (
            game.reported("embrace.no_magic"),
            game.number("player.mana")
        ),
        (1, 36)
    );
    assert!(game.afflictions().contains("Well 36 / 36"));
}

#[test]
fn a_well_drains_only_by_casting_and_refills_only_outside() {
    let script = format!(r#"Use("well"), {BOLT} Wait(30), Release, Wait(30), Embrace"#);
    let mut game = adept("@_________ ..........", r#"items: ["well"]"#)
        .script(&script)
        .play();
    assert_eq!(game.number("player.mana"), 31);
    game.act(Action::Move(Direction::South));
    assert_eq!(
        game.number("player.mana"),
        0,
        "a hold does not pass out of a well"
    );
    game.act(Action::Embrace)
        .repeat(5, Action::Wait)
        .act(Action::Move(Direction::North));
    assert_eq!(game.number("player.mana"), 0, "or into one");
    game.act(Action::Embrace);
    assert_eq!(game.number("player.mana"), 36);
}

#[test]
fn a_dry_closed_or_dropped_well_is_no_help() {
    for ending in [
        &format!(
            "{} Rest,",
            BOLT.repeat(7) + r#"CastAt("magic_dart", (3, 0)),"#
        ),
        r#"Use("well"),"#,
        r#"Drop("well"),"#,
    ] {
        let script = format!(r#"Use("well"), Embrace, {ending} Embrace"#);
        let mut game = adept("@_________", r#"items: ["well"]"#)
            .script(&script)
            .play();
        assert_eq!(
            (
                game.get("player.holding"),
                game.reported("embrace.no_magic")
            ),
            (false.into(), 1),
            "{ending}"
        );
    }
}

#[test]
fn an_unknown_terangreal_goes_by_its_looks_which_change_with_the_seed() {
    let mut game = scene(r#"map: ["@w"], items: {'w': "adam"}, actions: [Move(East), PickUp]"#);
    let mut logs: Vec<_> = (0..8)
        .map(|seed| game.again(seed, &session::Storage::Nothing).log())
        .collect();
    assert!(logs.iter().all(|log| !log.contains("a'dam")));
    logs.dedup();
    assert!(logs.len() > 1);
}

#[test]
fn studying_reveals_a_quarter_of_the_time_and_goes_wrong_as_often() {
    const RUNS: u64 = 2_000;
    let player = r#"mana: 9, items: ["oath_rod"], unknown: ["oath_rod"]"#;
    let tally = trial("@.")
        .player(player)
        .script(r#"Study("oath_rod")"#)
        .play()
        .tally(RUNS);
    assert_rate(tally.get("relic.identified"), RUNS, 0.25);
    assert_rate(tally.get("relic.mishap"), RUNS, 0.25);
    assert_rate(tally.get("embrace.burnout"), RUNS, 0.25 / 20.0);
}

#[test]
fn a_trainer_names_a_terangreal_safely() {
    let trial = trial("@c")
        .others(r#"'c': (kind: "mistress_of_novices")"#)
        .player(r#"items: ["adam"], unknown: ["adam"]"#);
    assert!(
        trial
            .script("Ask(East, Identify)")
            .play()
            .log()
            .contains("It is an a'dam")
    );
}

#[test]
fn anyone_can_use_the_stone_ring_but_the_iron_one_needs_spirit_channeled() {
    let dreams = |ring: &str, player: &str| {
        trial("@.")
            .player(&format!(r#"items: ["{ring}"], {player}"#))
            .script(&format!(r#"Use("{ring}")"#))
            .play()
            .reported("dream.entered")
    };
    assert_eq!(
        dreams(
            "stone_dream_ring",
            r#"channels: false, unknown: ["stone_dream_ring"]"#
        ),
        1
    );
    assert_eq!(dreams("iron_dream_ring", r#"skills: {"spirit": 1}"#), 1);
    assert_eq!(
        dreams(
            "iron_dream_ring",
            r#"skills: {"spirit": 1}, channels: false"#
        ),
        0
    );
    assert_eq!(dreams("iron_dream_ring", ""), 0);
}

#[test]
fn a_dreamer_scouts_an_empty_floor_and_wakes_where_they_lay_with_the_map() {
    let mut game = scene(
        r#"map: ["@s+,,a>"], items: {'s': "sword"}, creatures: {'a': (kind: "training_dummy")},
        player: (items: ["stone_dream_ring"]), actions: [Use("stone_dream_ring"), Move(East), PickUp, Move(East), Move(East)]"#,
    );
    assert!(game.saw(EventKind::Refused(Refusal::OnlyADream)));
    assert_eq!(game.number("monsters"), 1, "only a guide is in the dream");
    game.act(Action::Wake);
    assert_eq!(
        (game.cell('@').x, game.number("monsters"), game.loot().len()),
        (0, 1, 1)
    );
    assert_eq!(game.terrain(2, 0), "closed_door");
    assert!(game.ask(|it| it.floor.terrain(Cell::new(6, 0)).is_some()));
}

#[test]
fn a_dream_ends_by_itself_has_its_own_dangers_and_will_not_come_to_the_hunted() {
    let sleeper = |map: &str| {
        trial(map)
            .player(r#"items: ["stone_dream_ring"]"#)
            .hunting()
            .script(r#"Use("stone_dream_ring")"#)
            .play()
    };
    assert!(sleeper("@..a").saw(EventKind::Refused(Refusal::CannotSleep)));
    let mut game = sleeper(&format!("@+{}", ".".repeat(30)));
    assert!(game.number("monsters") >= 2);
    assert!(
        game.repeat(55, Action::Wait)
            .afflictions()
            .contains("Dreaming")
    );
    assert_eq!(game.repeat(5, Action::Wait).number("monsters"), 0);
}

#[test]
fn most_terangreal_need_a_power_channeled_into_them() {
    let relics: Vec<_> = CONTENT.items.values().filter_map(|it| it.relic).collect();
    let needy = relics.iter().filter(|it| it.needs.is_some()).count();
    assert!(2 * needy > relics.len(), "{needy} of {}", relics.len());
}

#[test]
fn the_rime_disc_snares_and_the_gyre_circlet_throws_back_for_whoever_has_their_power() {
    let with = |school: &str, item: &str, aim: &str| {
        trial("@.a....")
            .monster("level: 1")
            .traits("Inert")
            .player(&format!(
                r#"mana: 9, skills: {{"{school}": 1, "evocation": 3}}, items: ["{item}"]"#
            ))
            .script(&format!(r#"Use("{item}"{aim})"#))
            .play()
    };
    let mut frozen = with("ice", "rime_disc", ", 'a'");
    assert!(frozen.has_status("creatures.a", "snared") && frozen.health_lost('a') >= 3);
    assert_eq!(frozen.number("player.mana"), 9 - 3);
    let mut thrown = with("air", "gyre_circlet", "");
    assert_eq!((thrown.cell('a').x, thrown.health_lost('@')), (2 + 3, 0));
    assert_eq!(with("fire", "rime_disc", ", 'a'").health_lost('a'), 0);
    assert_eq!(with("fire", "gyre_circlet", "").health_lost('a'), 0);
}

#[test]
fn an_oath_binds_for_good_and_gives_its_boon() {
    let player = r#"items: ["oath_rod", "healing_salve", "throwing_knife", "rod_of_white_fire"], equipment: ["sword"], hp_percent: 50"#;
    for (oath, deed) in [
        ("oath_of_peace", r#"Cast("magic_dart")"#),
        ("oath_of_peace", r#"Cast("shield")"#),
        ("oath_of_peace", r#"Use("rod_of_white_fire")"#),
        ("oath_of_empty_hands", "Attack(East)"),
        ("oath_of_empty_hands", r#"Use("throwing_knife")"#),
        ("oath_of_the_descent", "Move(West), Ascend"),
        ("oath_of_abstinence", r#"Use("healing_salve")"#),
    ] {
        let is_held_back = |vow: &str| {
            let trial = adept("<@a", player)
                .traits("Inert")
                .state("Asleep")
                .monster("senses: (sleep: 10000)");
            trial
                .script(&format!(r#"{vow} Drop("oath_rod"), {deed}"#))
                .play()
                .saw(EventKind::Refused(Refusal::Oathbound))
        };
        assert_eq!(
            [
                is_held_back(""),
                is_held_back(&format!(r#"Swear("{oath}"),"#))
            ],
            [false, true],
            "{oath}"
        );
    }
    let mut game = adept("@.a", player)
        .hunting()
        .script(r#"Swear("oath_of_peace"), Cast("magic_dart")"#)
        .play();
    assert_eq!(
        (
            game.reported("cast.magic_dart"),
            game.number("player.capacity")
        ),
        (1, 25)
    );
}

#[test]
fn an_adam_closes_only_on_a_beaten_channeler_who_then_fights_for_you() {
    let leash = |fields: &str, health| {
        let trial = trial("@a..d")
            .monster(fields)
            .hurt_to(health)
            .others(r#"'d': (kind: "cellar_rat", status: [Hunting])"#);
        trial
            .player(r#"items: ["adam"]"#)
            .script(r#"Use("adam", 'a')"#)
            .play()
    };
    let channels = r#"channels: (sex: Female, spells: ["magic_dart"])"#;
    assert_eq!(leash(channels, 35).get("creatures.a.ally"), false);
    assert_eq!(leash("", 10).get("creatures.a.ally"), false);
    let mut game = leash(channels, 34);
    assert_eq!(game.get("creatures.a.ally"), true);
    assert!(
        game.repeat(30, Action::Wait)
            .get("creatures.d.kind")
            .is_null()
    );
}

#[test]
fn a_leashed_player_suffers_for_straying_or_striking_until_the_holder_falls() {
    let leashed = |script: &str| {
        let trial = trial("a@......")
            .traits("Rooted")
            .monster("health: 30")
            .modifiers("Evasion: -100")
            .casting("Gaze(range: 2)", "Leash");
        trial
            .player("shield: (tied: 1)")
            .script(&format!("Wait(2), {script}"))
            .play()
    };
    let mut obedient = leashed("Move(East), Move(East), Wait(3)");
    assert!(obedient.afflictions().contains("Leashed") && obedient.wounds().is_empty());
    assert!(
        !leashed("Move(East), Move(East), Move(East)")
            .wounds()
            .is_empty()
    );
    let mut rebel = leashed(&"Attack(West), ".repeat(50));
    assert!(!rebel.wounds().is_empty() && !rebel.afflictions().contains("Leashed"));
}

#[test]
fn a_heron_marked_sword_outfights_a_plain_one() {
    let dealt = |sword| {
        let trial = trial("@a")
            .monster("health: 10000")
            .modifiers("Evasion: 8")
            .player(&format!(r#"equipment: ["{sword}"]"#));
        trial.script(&"Fight, ".repeat(100)).play().health_lost('a')
    };
    assert!(dealt("heron_marked_sword") > dealt("sword") * 5 / 4);
}

#[test]
fn a_dream_is_no_refuge_and_no_rest() {
    let sleeper = |trial: Trial, more: &str| {
        trial
            .player(&format!(r#"items: ["stone_dream_ring"], {more}"#))
            .script(r#"Wait(1), Use("stone_dream_ring"), Wait(40)"#)
            .play()
    };
    let channeler = trial("@..a")
        .traits("Rooted, Invisible")
        .monster(r#"channels: (sex: Male, spells: ["shield"])"#);
    for foe in [
        trial("@a").monster(BITE).traits("Invisible").hunting(),
        channeler.state("Shielding, Hunting"),
    ] {
        assert!(sleeper(foe, "").saw(EventKind::Refused(Refusal::CannotSleep)));
    }
    let mut game = sleeper(trial("@."), "hp_percent: 30, stamina_percent: 30");
    assert!(
        game.number("player.hp") < game.number("player.max_hp") / 3
            && game.number("player.stamina_percent") < 33
    );
}

#[test]
fn a_dreamer_wakes_where_they_lay_even_in_deep_water() {
    let script = r#"Move(East), Move(East), Move(East), Use("stone_dream_ring"), Wake"#;
    assert_eq!(
        trial(r#".@"""""#)
            .player(r#"items: ["stone_dream_ring"]"#)
            .script(script)
            .play()
            .cell('@')
            .x,
        4
    );
}

#[test]
fn trying_an_unknown_thing_that_needs_channeling_tells_nothing() {
    let player = r#"items: ["iron_dream_ring"], unknown: ["iron_dream_ring"]"#;
    let mut game = trial("@...a")
        .hunting()
        .player(player)
        .script(r#"Use("iron_dream_ring")"#)
        .play();
    assert!(game.saw(EventKind::NothingHappened) && game.number("turn") == 1);
}

#[test]
fn a_leashed_channeler_lets_go_of_your_shield() {
    let trial = trial("@a")
        .monster(r#"channels: (sex: Female, spells: ["shield"])"#)
        .state("Shielding, Hunting")
        .hurt_to(20);
    assert_eq!(
        trial
            .player(r#"items: ["adam"]"#)
            .script(r#"Use("adam", 'a')"#)
            .play()
            .number("player.shield.held"),
        0
    );
}

#[test]
fn using_up_what_lies_before_a_well_in_the_pack_leaves_the_well_shut() {
    let mut game = adept("@.", r#"hp_percent: 50, items: ["healing_salve", "well"]"#)
        .script(r#"Use("healing_salve")"#)
        .play();
    assert!(game.number("turn") == 1 && !game.saw(EventKind::OpenedWell));
}
