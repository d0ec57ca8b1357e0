//! The pack and equipment.

use sourcebound::{internals::*, prelude::*};

use crate::support::*;

fn pack(game: &mut Game) -> serde_json::Value {
    serde_json::to_value(game.of::<Pack>('@')).unwrap()
}

#[test]
fn what_is_picked_up_stacks_and_what_is_dropped_lies_underfoot() {
    let mut game = scene(
        r#"map: ["@!"], items: {'!': "healing_salve"}, player: (items: ["healing_salve"]), actions: [Move(East), PickUp]"#,
    );
    assert_eq!(
        pack(&mut game),
        serde_json::json!([{"kind": "healing_salve", "count": 2}])
    );
    game.act(Action::Drop(PackIndex(0)));
    assert_eq!(pack(&mut game), serde_json::json!([]));
    assert!(game.log().ends_with("You drop 2 healing salves."));
    assert_eq!(game.ask(|it| it.floor.map.items_at(it.here()).count()), 1);
}

#[test]
fn equipping_swaps_with_what_was_worn_and_changes_the_stats() {
    let mut game = scene(
        r#"map: ["@"], player: (equipment: ["robe"], items: ["mail_shirt"]), actions: [Equip("mail_shirt")]"#,
    );
    let stats = game.of::<Stats>('@');
    assert_eq!(
        [Stat::Armour, Stat::Evasion, Stat::Stealth].map(|stat| stats[stat]),
        [4, -2, -2]
    );
    assert_eq!(
        pack(&mut game),
        serde_json::json!([{"kind": "robe", "count": 1}])
    );
    assert_eq!(
        game.act(Action::Unequip(Slot::Body)).of::<Stats>('@')[Stat::Armour],
        0
    );
}

#[test]
fn a_salve_heals_and_cures_and_is_used_up() {
    let mut game = scene(
        r#"map: ["@"], player: (hp_percent: 10, status: [Status("poisoned")], items: ["healing_salve"]), actions: [Use("healing_salve")]"#,
    );
    assert!(game.number("player.hp") >= 3 + 10);
    assert_eq!(
        (game.get("player.statuses"), pack(&mut game)),
        (serde_json::json!([]), serde_json::json!([]))
    );
}

#[test]
fn a_full_pack_refuses_more_and_nothing_is_lost() {
    let content = modded(&[(
        "data/rules.ron",
        &edited("data/rules.ron", "pack_size: 26", "pack_size: 1"),
    )])
    .unwrap();
    let mut game = Game::with(content).scene(
        r#"map: ["@!"], items: {'!': "sword"}, player: (items: ["dagger"], equipment: ["robe"]), actions: [Move(East), PickUp, Unequip(Body)]"#,
    );
    assert_eq!(
        (game.reported("action.refused"), game.number("turn")),
        (2, 1)
    );
    assert_eq!(
        game.ask(|it| (it.floor.map.items.len(), it.me.equipment.slots.len())),
        (1, 1)
    );
}

#[test]
fn an_action_on_something_that_is_not_there_changes_nothing() {
    let mut game = scene(r#"map: ["@."], player: (items: ["arrow"])"#);
    let before = game.hash();
    let (missing, arrows, east) = (PackIndex(7), PackIndex(0), Direction::East);
    let actions = [
        Action::PickUp,
        Action::Drop(missing),
        Action::Equip(missing),
        Action::Equip(arrows),
        Action::Use(arrows, None),
        Action::Unequip(Slot::Ring),
        Action::ToggleLight,
        Action::Shoot(Cell::new(1, 0)),
        Action::UsePower(0, Cell::new(1, 0)),
        Action::Open(east),
        Action::Close(east),
        Action::Descend,
        Action::Ascend,
        Action::Release,
    ];
    for action in actions {
        assert_eq!(game.act(action).hash(), before, "{action:?}");
    }
    assert_eq!(game.reported("action.refused"), actions.len() as u64);
}

#[test]
fn changing_gear_does_not_heal() {
    let changes = r#"Unequip(Amulet), Equip("amulet_of_vigour")"#;
    let mut game = scene(&format!(
        r#"map: ["@"], player: (hp_percent: 1, equipment: ["amulet_of_vigour"]), actions: [{changes}]"#
    ));
    assert_eq!(
        (game.number("player.hp"), game.number("player.max_hp")),
        (1, 32)
    );
}
