//! What a life makes of a ghost, and the odds of leaving, raising and laying one.

use bevy::prelude::Has;
use sourcebound::{internals::*, prelude::*};

use crate::support::*;

/// A scene in which the player dies.
pub fn doomed(depth: i32) -> String {
    format!(
        r#"map: ["@a"], depth: {depth}, creatures: {{'a': (kind: "trolloc")}}, actions: [Wait(40)],
        player: (name: "Maëlle", level: 4, hp_percent: 1, skills: {{"spellcasting": 5, "ice": 4, "fire": 2}},
                 spells: ["magic_dart"], equipment: ["dagger"])"#
    )
}

/// A scene in which the player slays this ghost.
pub fn exorcism(ghost: &str) -> String {
    format!(
        r#"map: ["@g"], depth: 3, ghosts: {{'g': {ghost}}}, creatures: {{'g': (hp_percent: 1, status: [Asleep])}},
        player: (name: "Oskar", strength: 99), actions: [Move(East)]"#
    )
}

fn haunt(depth: i32, life: &str, more: &str) -> Game {
    let has = |field| life.contains(field);
    let defaults = [
        ("sex", "sex: Male,"),
        ("species", r#"species: "aiel","#),
        ("manner", "manner: Melee,"),
    ];
    let defaults: String = defaults
        .iter()
        .filter(|(field, _)| !has(field))
        .map(|(_, text)| *text)
        .collect();
    scene(&format!(
        r#"map: ["@....g.."], depth: {depth}, player: (level: 27),
        ghosts: {{'g': Bones(life: (name: "Doran", level: 20, depth: {depth}, killer: "a wolf", {defaults} {life}), {more})}}"#
    ))
}

#[test]
fn nine_deaths_in_ten_leave_bones_but_none_on_the_first_floor() {
    assert_rate(
        scene(&doomed(2)).tally(1_000).get("ghost.written"),
        1_000,
        0.9,
    );
    assert_eq!(scene(&doomed(1)).tally(100).0.get("ghost.written"), None);
}

#[test]
fn a_hero_haunts_one_floor_in_twenty_and_a_floor_has_one_ghost_at_most() {
    let mut game = scene(r#"map: ["@>"], depth: 2, actions: [Move(East), Descend]"#);
    let haunted = game.count(300, |game| {
        let ghosts = game.world().query::<&Ghost>().iter(game.world()).count();
        assert!(ghosts <= 1 && ghosts as u64 == game.reported("ghost.risen"));
        ghosts == 1
    });
    assert_rate(haunted, 300, 1.0 / 20.0);
}

#[test]
fn a_slain_ghost_vanishes_one_time_in_three_and_otherwise_vows_to_return() {
    let mut game = scene(&exorcism(r#"Hero("corvane")"#));
    let vanished = game.count(1_000, |game| {
        assert_eq!(game.reported("ghost.slain"), 1);
        game.events
            .iter()
            .any(|event| matches!(event.kind, EventKind::WasLaidToRest(_)))
    });
    assert_rate(vanished, 1_000, 1.0 / 3.0);
}

#[test]
fn a_ghost_drops_its_owners_weapon_unless_its_form_is_too_weak_for_it() {
    let drop_of = |weapon| {
        let bones = format!(
            r#"Bones(life: (name: "D", sex: Male, species: "aiel", level: 9, depth: 3, manner: Melee, killer: "x", weapon: "{weapon}"))"#
        );
        let mut game = scene(&exorcism(&bones));
        game.act(Action::Move(Direction::East)).log()
    };
    assert!(drop_of("mace").ends_with("Here: a mace."));
    assert!(drop_of("iron_maul").ends_with("Here: a healing salve."));
}

#[test]
fn the_ladder_sets_a_ghosts_form_and_caps_its_spells() {
    let life = r#"spells: ["magic_dart", "gale", "lightning_bolt", "fireball"]"#;
    for (depth, form, spells) in [
        (2, "shade", 1),
        (3, "revenant", 2),
        (5, "wraith", 3),
        (9, "spectre", 4),
    ] {
        let mut game = haunt(depth, life, "");
        assert_eq!(
            (
                game.of::<Monster>('g').kind(),
                game.of::<Stats>('g').spells.len()
            ),
            (form, spells)
        );
    }
}

#[test]
fn name_and_sex_give_its_title_its_speech_and_its_half_of_the_source() {
    for (sex, title, half) in [
        ("Female", "Lady Doran, the burning", "embraces saidar"),
        ("Male", "Lord Doran, the burning", "seizes saidin"),
    ] {
        let mut game = haunt(3, &format!(r#"sex: {sex}, realm: "fire""#), "");
        assert!(
            game.ask(|it| contact_card(it, it.creatures.contacts()[0], Attack::Melee).title)
                .starts_with(title)
        );
        assert!(game.count(20, |game| game.repeat(6, Action::Wait).log().contains(half)) > 10);
        let kin = if sex == "Male" {
            "brothers that Doran"
        } else {
            "sisters that Doran"
        };
        assert!(game.count(30, |game| game.log().contains(kin)) > 0);
    }
}

#[test]
fn species_gives_its_body_and_realm_its_magic() {
    let stats = |life| haunt(3, life, "").of::<Stats>('g');
    assert_eq!(
        stats(r#"species: "deep_dwarf""#)[Stat::Armour],
        stats("")[Stat::Armour] + 2
    );
    assert!(
        stats(r#"species: "ghoul""#)[Stat::Health] > stats(r#"species: "vampire""#)[Stat::Health]
    );
    assert_eq!(stats(r#"realm: "ice""#).spells, [spell("throw_frost")]);
    assert_eq!(stats(r#"realm: "ice""#)[Stat::ResistCold], 50);
    assert!(stats("").spells.is_empty());
}

#[test]
fn it_fights_as_its_owner_did() {
    let after_ten_turns = |life| {
        let mut game = haunt(3, life, "");
        game.repeat(10, Action::Wait);
        (
            game.of::<Position>('g').cell().x,
            game.saw(EventKind::UsedPower(0)),
        )
    };
    assert_eq!(after_ten_turns("manner: Melee"), (1, false));
    assert_eq!(after_ten_turns("manner: Archer"), (4, true));
    assert_eq!(
        haunt(3, r#"weapon: "mace""#, "")
            .of::<Stats>('g')
            .blow
            .unwrap()
            .dice
            .to_string(),
        "2–10"
    );
}

#[test]
fn it_casts_its_owners_spells_through_the_embrace_checks_and_can_be_tired_out() {
    let mut game = haunt(
        2,
        r#"manner: Caster, spells: ["slumber", "sting"], sex: Female"#,
        "",
    );
    game.repeat(40, Action::Wait);
    assert!(
        game.saw(EventKind::Embraced(EmbraceOutcome::Held))
            && game.saw(EventKind::Cast(spell("sting")))
    );
    assert!(game.saw(EventKind::LostSource(SourceLoss::Slipped)));
    assert!(game.number("creatures.g.stamina_percent") < 45);
}

#[test]
fn its_slumber_makes_the_player_drowsy_and_is_not_wasted_on_the_drowsy() {
    let mut game = scene(
        r#"map: ["@....g.."], depth: 2, mode: Sandbox, player: (level: 5), creatures: {'g': (status: [Hunting])},
        ghosts: {'g': Bones(life: (name: "Doran", sex: Female, species: "aiel", level: 9, depth: 2,
            killer: "a wolf", manner: Caster, spells: ["slumber"]))}"#,
    );
    let casts = |game: &Game| game.times(|it| *it == EventKind::Cast(spell("slumber")));
    let drowsed = (0..30).any(|_| game.act(Action::Wait).has_status("player", "drowsy"));
    let so_far = casts(&game);
    assert!(drowsed && so_far > 0, "{}", game.log());
    assert_eq!(casts(game.repeat(2, Action::Wait)), so_far);
}

#[test]
fn a_returning_ghost_is_stronger_and_remembers_its_slayer() {
    let (mut first, mut second) = (haunt(3, "", ""), haunt(3, "", r#"slain_by: ["Ysolde"]"#));
    assert_eq!(
        (
            first.of::<Monster>('g').kind(),
            second.of::<Monster>('g').kind()
        ),
        ("revenant", "wraith")
    );
    assert!(second.log().contains("Ysolde"));
}

#[test]
fn there_are_six_heroes_and_each_can_rise() {
    assert!(CONTENT.heroes.ids().count() >= 6);
    for hero in CONTENT.heroes.ids() {
        let mut game = scene(&format!(
            r#"map: ["@...g"], ghosts: {{'g': Hero("{hero}")}}"#
        ));
        assert!(game.log().contains(&CONTENT[hero].name));
    }
}

#[test]
fn a_ghost_can_be_shielded_and_can_burn_out_as_anyone_can() {
    let ghost = |state: &str, actions: &str| {
        scene(&format!(
            r#"map: ["@...a"], depth: 6, creatures: {{'a': ({state})}},
            ghosts: {{'a': Bones(life: (name: "Oskar", sex: Male, species: "aiel", realm: "fire", level: 9, depth: 6, spells: ["throw_flame"], manner: Caster, killer: "a wolf"))}},
            player: (level: 27, intelligence: 60, mana: 40, skills: {{"spellcasting": 27, "spirit": 27}}, spells: ["shield"]), actions: [{actions}]"#
        ))
    };
    let mut shielded = ghost(
        "status: [Hunting, Holding]",
        r#"Cast("shield", 'a'), Wait(8)"#,
    );
    assert_eq!(
        (
            shielded.number("creatures.a.shield.held"),
            shielded.get("creatures.a.holding")
        ),
        (1, false.into())
    );

    // Only a desperate monster takes the risk.
    let burnouts = |hp| {
        ghost(
            &format!("hp_percent: {hp}, stamina_percent: 12, status: [Hunting]"),
            "Wait(2)",
        )
        .count(200, |game| game.get("creatures.a.burnt_out") == true)
    };
    assert!(burnouts(10) > 0 && burnouts(100) == 0);
}

#[test]
fn a_summoners_ghost_calls_servants_who_hunt_the_player() {
    let mut game = haunt(9, r#"manner: Caster, spells: ["summon_ice_beast"]"#, "");
    let called = game.count(20, |game| {
        game.repeat(8, Action::Wait);
        let mut servants = game.world().query::<(&Monster, &Spawned, Has<Ally>)>();
        let mut servants = servants.iter(game.app.world());
        servants.any(|(monster, _, is_ally)| monster.kind() == "ice_beast" && !is_ally)
    });
    assert!(called >= 10, "{called} of 20");
}

#[test]
fn a_spectre_passes_through_a_wall_and_a_wraith_does_not() {
    let comes_through = |depth| {
        let mut game = scene(&format!(
            r#"map: ["@.#g"], depth: {depth}, player: (level: 27), actions: [Move(East), Move(West), Move(East), Wait(6)],
            ghosts: {{'g': Bones(life: (name: "D", sex: Male, species: "aiel", level: 9, depth: {depth}, manner: Melee, killer: "x"))}}"#
        ));
        game.of::<Position>('g')
            .cell()
            .steps_to(game.of::<Position>('@').cell())
            == 1
    };
    assert_eq!([5, 9].map(comes_through), [false, true]);
}
