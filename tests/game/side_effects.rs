//! What a blow or a cloud does besides its damage.

use sourcebound::{internals::*, prelude::*};

use crate::{support::*, trial::*};

fn biting(effects: &str) -> Trial {
    trial("@a......").hunting().monster(&format!(
        r#"blow: (verb: "bites", dice: "1", never_misses: true, effects: [{effects}])"#
    ))
}

#[test]
fn a_blow_can_have_side_effects_whose_chance_follows_the_two_levels() {
    let poisoned = |effects| {
        biting(effects)
            .player("level: 7")
            .waiting(1)
            .play()
            .count(1_000, |game| game.has_status("player", "poisoned"))
    };
    assert_eq!(poisoned(""), 0);
    assert_rate(
        poisoned(r#"Inflict(status: "poisoned", turns: "5", chance: 60)"#),
        1_000,
        0.5,
    );
}

#[test]
fn a_leech_heals_by_its_blow() {
    let lost = |effects| {
        biting(effects)
            .hurt_to(50)
            .waiting(1)
            .play()
            .health_lost('a')
    };
    assert_eq!(["", r#"Leech("7")"#].map(lost), [50, 43]);
}

#[test]
fn a_thief_takes_one_thing_runs_and_drops_it_when_slain() {
    let mut game = biting("Steal")
        .monster("health: 1")
        .player(r#"items: ["healing_salve", "andilay_tea"]"#)
        .waiting(4)
        .play();
    assert_eq!(game.of::<Pack>('@').iter().count(), 1);
    assert_eq!(game.get("creatures.a.awareness"), "fleeing");
    game.repeat(30, Action::Move(Direction::East));
    assert_eq!(game.get("monsters"), 0);
    assert_eq!(game.loot().len(), 1);
}

#[test]
fn paralysis_costs_turns_and_cannot_be_renewed_until_they_are_had_back() {
    let hold = biting(r#"Inflict(status: "paralysed", turns: "3", chance: 1000)"#);
    let game = hold.script(&"Attack(East), ".repeat(14)).play();
    let lost = game.times(|kind| *kind == EventKind::CouldNotMove);
    assert!((2..=4).contains(&lost), "{lost}");
}

#[test]
fn the_snared_cannot_step_and_the_blind_cannot_see() {
    let mut snared = trial("@..")
        .player(r#"status: [Status("snared")]"#)
        .script("Move(East)")
        .play();
    assert_eq!((snared.cell('@').x, snared.number("turn")), (0, 1));
    assert_eq!(
        trial("@..a")
            .player(r#"status: [Status("blinded")]"#)
            .play()
            .perception(),
        Perception::Unseen
    );
}

#[test]
fn a_waking_monster_can_give_off_a_cloud_that_spares_monsters() {
    let fumes = r#"cloud: (kind: "flame", radius: 2)"#;
    let near = |map, fields, state| {
        trial(map)
            .monster(fields)
            .traits("Rooted")
            .state(state)
            .waiting(3)
            .play()
    };
    assert!(near("@.ab", "", "").wounds().is_empty());
    assert!(near("@.a", fumes, "Asleep").wounds().is_empty());
    assert!(near("@..a", fumes, "").wounds().is_empty());
    let mut game = near("@.ab", fumes, "");
    assert_eq!(game.wounds().len(), 3);
    assert_eq!(game.health_lost('b'), 0);
    assert!(game.log().contains("A sheet of flame costs you"));
}

#[test]
fn a_cloud_from_a_spell_harms_monsters_and_then_is_gone() {
    let mut game = caster("poisonous_cloud").traits("Rooted").play();
    game.repeat(10, Action::Wait);
    assert!(game.health_lost('a') > 0);
    assert_eq!(
        game.world()
            .query::<&Cloud>()
            .iter(game.app.world())
            .count(),
        0
    );
}
