//! Marking places, finding things again, and comparing gear.

use sourcebound::{
    internals::{activity::Activity, session::Storage, *},
    prelude::{Direction, *},
};
use tempfile::TempDir;

use crate::support::*;

/// The cells stood on, until it ends by itself.
fn walk(game: &mut Game, mut activity: Activity) -> Vec<Cell> {
    let step = |_| {
        let action = game.ask(|it| activity.next(it)).ok()?;
        Some(game.act(action).ask(|it| it.here()))
    };
    (0..500).map_while(step).collect()
}

const FORK: &str = r#"map: [
    "@.....s",
    ".#####.",
    ".#####.",
    ".......",
], items: {'s': "sword"}"#;

#[test]
fn exploring_and_travel_keep_off_a_marked_place_and_the_cells_round_it() {
    let mut game = scene(&format!("{FORK}, actions: [Avoid((3, 0))]"));
    assert_eq!(game.number("turn"), 0);
    let is_marked = |cell: &Cell| cell.y == 0 && (2..=4).contains(&cell.x);
    assert!(
        !walk(&mut game, Activity::Explore(Pickup::default()))
            .iter()
            .any(is_marked)
    );
    assert_eq!(game.number("pack.sword"), 1);
    game.put_player_on(Cell::new(6, 0));
    assert_eq!(walk(&mut game, Activity::Travel(Cell::new(0, 0))).len(), 10);
    // Going there on purpose is allowed, and so is leaving.
    assert_eq!(walk(&mut game, Activity::Travel(Cell::new(3, 0))).len(), 3);
    assert_eq!(walk(&mut game, Activity::Travel(Cell::new(0, 0))).len(), 3);
    game.act(Action::Avoid(Cell::new(4, 0)));
    assert_eq!(walk(&mut game, Activity::Travel(Cell::new(6, 0))).len(), 6);
}

#[test]
fn a_mark_is_saved_and_what_lies_in_it_is_not_gathered() {
    let folder = TempDir::new().unwrap();
    let home = Home::at(folder.path());
    let mut game = scene(&format!("{FORK}, actions: [Avoid((6, 0))]"));
    session::save_now(game.again(0, &Storage::Everything(home.clone())).world());
    game = Game::with(CONTENT.clone());
    session::resume(game.world(), &home, &SaveSlot::ids(&home)[0]).unwrap();
    walk(&mut game, Activity::Explore(Pickup::default()));
    assert_eq!(
        game.ask(|it| (it.floor.map.avoided.clone(), it.me.pack.iter().count())),
        (vec![Cell::new(6, 0)], 0)
    );
}

#[test]
fn a_survey_explores_and_gathers_nothing() {
    let mut game = scene(FORK);
    walk(&mut game, Activity::Survey);
    assert_eq!(
        game.ask(|it| (it.floor.map.tiles().count(), it.me.pack.iter().count())),
        (28, 0)
    );
}

#[test]
fn what_has_been_seen_can_be_found_and_walked_to_from_another_floor() {
    let mut game = scene(
        r#"map: ["<@..s.#d"], items: {'s': "sword", 'd': "dagger"}, actions: [Move(West), Ascend]"#,
    );
    let finds = game.ask_with_floors(finds);
    assert!(
        finds
            .iter()
            .any(|it| it.name == "Stairs down" && it.floor == FloorId::Town),
        "{finds:?}"
    );
    let items: Vec<_> = finds.iter().filter(|it| it.item.is_some()).collect();
    assert_eq!(
        Vec::from_iter(items.iter().map(|it| it.name.as_str())),
        ["A sword"]
    );
    walk(&mut game, Activity::Journey(items[0].floor, items[0].cell));
    assert_eq!(
        game.ask(|it| (it.run.floor, it.here())),
        (FloorId::Dungeon(1), Cell::new(4, 0))
    );
}

#[test]
fn gear_says_what_it_would_gain_and_lose_you() {
    let mut game = scene(r#"map: ["@"], player: (equipment: ["dagger", "robe"])"#);
    let mut card =
        |id| game.ask(|it| item_card(it, Item::plain(CONTENT.item(id).unwrap(), 1)).to_string());
    let [robe, mail] = ["robe", "mail_shirt"].map(|id| &CONTENT[CONTENT.item(id).unwrap()]);
    let armour = |item: &ItemDef| {
        item.modifiers
            .iter()
            .find(|it| it.0 == Stat::Armour)
            .map_or(0, |it| it.1)
    };
    let text = card("mail_shirt");
    for expected in [
        "In place of a robe:".into(),
        format!("+{} armour", armour(mail) - armour(robe)),
        format!("-{} evasion", mail.bulk - robe.bulk),
    ] {
        assert!(text.contains(&expected), "{text}");
    }
    let text = card("sword");
    assert!(
        text.contains("damage a turn") && text.contains("In place of a dagger:"),
        "{text}"
    );
    assert!(!card("dagger").contains("In place of"));
}

#[test]
fn a_mark_never_keeps_you_from_a_fight_or_from_the_stairs_that_it_is_on() {
    let mut game = scene(r#"map: ["@.....>"], actions: [Avoid((6, 0))]"#);
    assert_eq!(walk(&mut game, Activity::FindStairs(Stairs::Down)).len(), 6);
    let mut game = scene(
        r#"map: ["@.....a"], creatures: {'a': (kind: "training_dummy")}, actions: [Avoid((3, 0))]"#,
    );
    assert_eq!(game.ask(activity::fight), Ok(Action::Move(Direction::East)));
    let halt = game
        .ask(|it| Activity::Travel(Cell::new(5, 0)).next(it))
        .unwrap_err()
        .unwrap();
    assert!(CONTENT.messages.get(halt).1.contains("marked"));
}

#[test]
fn a_rest_does_not_end_in_an_embrace_that_would_be_warned_of() {
    let mut game = scene(
        r#"map: ["@."], player: (level: 5, standing: Untrained, sicknesses: 6), actions: [Embrace, Wait(30), Rest]"#,
    );
    assert!(game.ask(|it| warning(it, Action::Embrace)).is_some());
    assert_eq!(game.reported("embrace.held"), 1);
}
