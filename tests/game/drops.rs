//! What the slain leave behind, and where.

use sourcebound::{internals::*, prelude::*};

use crate::{support::*, trial::*};

fn slaying(map: &str, fields: &str) -> Trial {
    trial(map)
        .monster("health: 1")
        .monster(fields)
        .state("Asleep")
        .script("Attack(East)")
}

#[test]
fn drops_run_from_nothing_to_many_things_from_deeper_down() {
    assert_eq!(slaying("@a", "").play().loot().len(), 0);
    assert_eq!(
        slaying("@a", r#"drops: (count: "6")"#).play().loot().len(),
        6
    );
    assert_eq!(
        slaying("@a", r#"drops: (chance: 0, always: ["sun_blade"])"#)
            .play()
            .loot()
            .len(),
        1
    );
    assert_rate(
        slaying("@a", "drops: (chance: 30)")
            .play()
            .count(500, |game| !game.loot().is_empty()),
        500,
        0.3,
    );
    let has_marvels = |deeper| {
        let mut game = slaying("@a", &format!(r#"drops: (count: "20", deeper: {deeper})"#)).play();
        game.act(Action::Move(Direction::East)).act(Action::PickUp);
        let pack = serde_json::to_value(game.of::<Pack>('@')).unwrap();
        let first_depth = |item: &serde_json::Value| {
            CONTENT[CONTENT.items.find(item["kind"].as_str().unwrap()).unwrap()]
                .found
                .from
        };
        pack.as_array()
            .unwrap()
            .iter()
            .any(|item| first_depth(item) > 1)
    };
    assert_eq!([0, 15].map(has_marvels), [false, true]);
}

#[test]
fn a_wall_passer_slain_inside_rock_leaves_its_loot_where_it_can_be_reached() {
    // The pocket beyond the wall is nearer to it than the player's own side, on a tie.
    let mut game = trial("@#.a")
        .monster(r#"health: 1, drops: (count: "2")"#)
        .traits("PassesWalls")
        .hunting()
        .waiting(2)
        .play();
    assert_eq!(game.cell('a'), Cell::new(1, 0));
    assert_eq!(game.get("creatures.a.bar.bracket"), "grey");
    game.repeat(5, Action::Attack(Direction::East));
    assert_eq!(game.loot(), [Cell::new(0, 0); 2]);
}
