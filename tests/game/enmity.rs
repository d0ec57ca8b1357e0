//! Natural enemies, monsters that keep the peace on terms, and ground that some will not enter.

use sourcebound::{internals::*, prelude::*};

use crate::support::*;

/// A kind that never misses, sees in the dark and has these fields as well.
fn kind(id: &str, fields: &str) -> String {
    format!(
        r##""{id}": (name: "{id}", description: "Made up.", look: ("monsters/wolf", "#ffffff"), level: 3, health: 200,
            modifiers: {{Regeneration: -100}}, blow: (verb: "bites", dice: "1", element: Force, never_misses: true), {fields})"##
    )
}

fn is_hurt(game: &mut Game, who: &str) -> bool {
    game.number(&format!("{who}.hp")) < game.number(&format!("{who}.max_hp"))
}

#[test]
fn natural_enemies_fight_each_other_unless_the_player_is_as_near() {
    let hurt = |map: &str, hates: &str, state: &str| {
        let monsters = [
            kind("hound", &format!("hates: [{hates}]")),
            kind("fiend", "traits: [Evil, Rooted]"),
        ]
        .join(", ");
        let mut game = scene(&format!(
            r#"map: ["{map}"], monsters: {{{monsters}}}, player: (level: 9),
            creatures: {{'a': (kind: "hound", status: [Hunting]), 'b': (kind: "fiend", status: [{state}])}}, actions: [Wait(2)]"#
        ));
        ["player", "creatures.a", "creatures.b"].map(|it| is_hurt(&mut game, it))
    };
    assert_eq!(hurt("@.....ab", "Evil", "Hunting"), [false, true, true]);
    assert_eq!(hurt("@.....ab", "Undead", "Hunting"), [false, false, false]);
    assert_eq!(hurt("@.....ab", "Evil", "Asleep"), [false, false, false]);
    assert_eq!(hurt("@ab", "Evil", "Hunting"), [true, true, false]);
}

#[test]
fn wolves_fight_darkfriends_and_nothing_hates_its_own_escorts() {
    let mut game = scene(
        r#"map: ["@......ab"], creatures: {'a': (kind: "wolf"), 'b': (kind: "darkfriend_sergeant")}, player: (level: 9), actions: [Wait(8)]"#,
    );
    assert!(
        is_hurt(&mut game, "creatures.a")
            || is_hurt(&mut game, "creatures.b")
            || game.get("creatures.a.kind").is_null()
    );
    for (id, leader) in CONTENT.monsters.iter() {
        let band = Vec::from_iter(leader.escorts.iter().map(|it| it.1).chain([id]));
        for (&one, &other) in band
            .iter()
            .flat_map(|one| band.iter().map(move |other| (one, other)))
        {
            assert!(
                one == other || !CONTENT[one].hates.overlaps(CONTENT[other].traits),
                "{one} hates {other}"
            );
        }
    }
}

fn before_a_guard(equipment: &str, actions: &str) -> Game {
    let guard = kind("guard", "tolerates: [Not(Armed)]");
    scene(&format!(
        r#"map: ["@a"], monsters: {{{guard}}}, creatures: {{'a': (kind: "guard")}},
        player: (level: 9, equipment: [{equipment}], items: ["sword"]), actions: [{actions}]"#
    ))
}

#[test]
fn a_guard_leaves_the_unarmed_alone_until_steel_is_drawn_or_it_is_struck() {
    let is_attacked =
        |equipment, actions| is_hurt(&mut before_a_guard(equipment, actions), "player");
    assert!(!is_attacked("", "Wait(20)"));
    assert!(is_attacked(r#""mace""#, "Wait(3)"));
    assert!(is_attacked("", r#"Equip("sword"), Wait(3)"#));
    assert!(is_attacked(
        "",
        "Attack(East), Attack(East), Attack(East), Attack(East), Wait(2)"
    ));
}

#[test]
fn a_guard_at_peace_is_no_threat_says_its_terms_and_is_not_provoked_unasked() {
    before_a_guard("", "").ask(|it| {
        let card = cell_card(it, Cell::new(1, 0), Attack::Melee)
            .unwrap()
            .to_string();
        assert!(
            card.contains("at peace") && card.contains("must not have a weapon in hand"),
            "{card}"
        );
        assert!(threats(it).is_empty() && activity::fight(it).is_err());
        assert!(warning(it, Action::Move(Direction::East)).is_some());
        let sword = it
            .me
            .pack
            .find(CONTENT.items.find("sword").unwrap())
            .unwrap();
        assert!(warning(it, Action::Equip(sword)).is_some());
    });
}

#[test]
fn the_bot_puts_its_weapon_away_before_a_guard_who_has_not_seen_it() {
    let guard = kind("guard", "tolerates: [Not(Armed)], senses: (sleep: 900)");
    let mut game = scene(&format!(
        r#"map: ["@.....a"], monsters: {{{guard}}}, creatures: {{'a': (kind: "guard", status: [Asleep])}}, player: (equipment: ["sword"])"#
    ));
    assert!(matches!(game.bots_choice(), Action::Unequip(_)));
}

#[test]
fn ground_keeps_out_only_what_it_repels() {
    let (refuge, _) = CONTENT
        .terrain
        .iter()
        .find(|it| it.1.repels == Some(Trait::Evil) && it.1.is_ground())
        .unwrap();
    let is_reached = |traits: &str| {
        let chaser = kind("chaser", &format!("traits: [{traits}]"));
        let mut game = scene(&format!(
            r#"map: ["@rr..a"], terrain: {{'r': "{refuge}"}}, monsters: {{{chaser}}}, creatures: {{'a': (kind: "chaser", status: [Hunting])}},
            player: (level: 9), actions: [Wait(12)]"#
        ));
        is_hurt(&mut game, "player")
    };
    assert_eq!([is_reached("Evil"), is_reached("Animal")], [false, true]);
}
