//! Nothing that the player owns or is owed is lost, and no debt is taken on, without their choosing it.

use sourcebound::{
    internals::*,
    prelude::{Direction, *},
};

use crate::{support::*, trial::trial};

const FULL_PACK: &str = r#"items: ["dagger", "quarterstaff", "sword", "mace", "spear", "greatsword", "shortbow", "longbow", "arrow", "throwing_knife", "robe", "leather_jerkin", "mail_shirt", "plate_harness", "torch", "lantern", "healing_salve", "andilay_tea", "firepot", "scroll_of_elsewhere", "steel_cap", "iron_spike", "spike_trap_kit", "war_axe", "warhammer", "eyebright"]"#;

fn carries(game: &mut Game, kind: &str) -> bool {
    game.of::<Pack>('@')
        .find(CONTENT.item(kind).unwrap())
        .is_some()
}

#[test]
fn exploring_stops_once_at_what_a_full_pack_cannot_take_and_fetches_it_when_there_is_room() {
    let explored = |more: &str| {
        scene(&format!(
            r#"map: ["@..i."], items: {{'i': "crystal_saangreal"}}, player: ({FULL_PACK}), actions: [Explore, {more}]"#
        ))
    };
    let mut game = explored("");
    assert_eq!((game.cell('@').x, game.number("turn")), (3, 3));
    assert!(
        game.log()
            .ends_with("Your pack is full, so you leave a crystal sa'angreal."),
        "{}",
        game.log()
    );
    assert!(
        explored("Explore")
            .log()
            .ends_with("There is nothing left to explore here.")
    );
    let mut game = explored(r#"Drop("dagger"), Move(West), Explore"#);
    assert!(carries(&mut game, "crystal_saangreal") && !carries(&mut game, "dagger"));
}

fn in_the_tower(actions: &str) -> Game {
    scene(&format!(
        r#"map: ["W@i.", ".J.."], campaign: true, depth: 0, items: {{'i': "bracelet_angreal"}}, player: (level: 8),
        creatures: {{'W': (kind: "mistress_of_novices"), 'J': (kind: "junk_dealer")}}, actions: [{actions}]"#
    ))
}

#[test]
fn gathering_leaves_what_a_faction_would_claim_and_putting_it_down_lifts_the_claim() {
    let owed = |actions| in_the_tower(actions).of::<Membership>('@').owed.len();
    assert!(
        in_the_tower("Explore")
            .log()
            .contains("your faction would claim it")
    );
    assert_eq!(
        [
            "Explore, Explore",
            "Move(East), PickUp",
            r#"Move(East), PickUp, Drop("bracelet_angreal")"#,
            r#"Move(East), PickUp, Ask(SouthWest, Sell("bracelet_angreal"))"#
        ]
        .map(owed),
        [0, 1, 0, 1]
    );
}

#[test]
fn a_gift_in_a_world_that_is_entered_once_leaves_it_with_you_however_full_the_pack() {
    let mut game = scene(&format!(
        r#"map: ["@5."], depth: 9, player: (level: 12, {FULL_PACK}),
        actions: [Move(East), EnterGateway, Explore, Explore, GoTo((21, 6)), GoTo((21, 6)), Ask(North, Say("gift_of_a_spear")),
            Drop("raven_spear"), GoTo((22, 10)), GoTo((22, 10)), EnterGateway]"#
    ));
    assert!(game.saw(EventKind::Refused(Refusal::WouldBeLost)));
    assert!(game.get("world").is_null() && carries(&mut game, "raven_spear"));
}

#[test]
fn a_quests_item_cannot_be_dropped_in_such_a_world_though_other_things_can() {
    let mut game = scene(
        r#"map: ["@5."], depth: 9, player: (items: ["sealed_records", "dagger"], quests: ["the_towers_records"]),
        actions: [Move(East), EnterGateway, Drop("sealed_records"), Drop("dagger")]"#,
    );
    assert!(carries(&mut game, "sealed_records") && !carries(&mut game, "dagger"));
}

#[test]
fn leaving_such_a_world_asks_if_a_quests_item_is_known_to_lie_in_it() {
    let content = modded(&[(
        "data/vaults.ron",
        r#"{"land_of_the_snakes": Replace(map: ["@ix"], lit: true,
        legend: {'@': [Start], 'i': [Item("sealed_records"), Monster("snake_folk")], 'x': [Terrain("way_on")]})}"#,
    )]);
    let mut game = Game::with(content.unwrap()).scene(
        r#"map: ["@6"], depth: 9, actions: [Move(East), EnterGateway, Move(East), Move(East)]"#,
    );
    let question = game.ask(|it| warning(it, Action::EnterGateway));
    assert!(
        question
            .unwrap()
            .ends_with("sealed records will be left here for good.")
    );
}

#[test]
fn a_thief_takes_a_gift_only_where_it_can_be_hunted_down() {
    let is_stolen = |is_abroad: bool| {
        let mut game = trial("@a")
            .casting("Missile(range: 2)", "Steal")
            .player(r#"items: ["raven_spear"]"#)
            .play();
        let (player, foxes) = (
            game.entity('@'),
            CONTENT.worlds.find("land_of_the_foxes").unwrap(),
        );
        game.world()
            .get_mut::<Library>(player)
            .unwrap()
            .given
            .insert(CONTENT.item("raven_spear").unwrap());
        if is_abroad {
            game.world().resource_mut::<Run>().floor = FloorId::World(foxes, 9);
        }
        !carries(game.repeat(3, Action::Wait), "raven_spear")
    };
    assert_eq!([false, true].map(is_stolen), [true, false]);
}

#[test]
fn a_sale_can_be_undone_at_its_price_and_tells_nothing_of_what_was_unknown() {
    let mut game = scene(
        r#"map: ["@a"], creatures: {'a': (kind: "peddler")}, player: (items: ["arrow", "well"], unknown: ["well"])"#,
    );
    let state = |game: &mut Game| {
        (
            game.get("gold"),
            game.get("pack"),
            game.of::<Stock>('a').wares.len(),
        )
    };
    let before = state(&mut game);
    for kind in ["arrow", "well"] {
        game.act(Action::Ask(
            Direction::East,
            Request::Sell(CONTENT.item(kind).unwrap()),
        ));
    }
    assert!(game.number("gold") > 0 && !carries(&mut game, "arrow"));
    // Loading a save or a changed file prices the stock anew.
    reload::adopt(game.world(), &CONTENT).unwrap();
    game.repeat(2, Action::Ask(Direction::East, Request::Buy(before.2)));
    assert_eq!(state(&mut game), before);
    assert!(game.ask(|it| it.unidentified.hides(CONTENT.item("well").unwrap())));
}

#[test]
fn an_unknown_book_asks_first_just_when_there_is_experience_to_lose() {
    let asks = |(book, unknown, pool): (&str, bool, i32)| {
        let unknown = if unknown {
            format!("{book:?}")
        } else {
            String::new()
        };
        let mut game = scene(&format!(
            r#"map: ["@"], player: (pool: {pool}, items: ["{book}"], unknown: [{unknown}])"#
        ));
        game.ask(|it| warning(it, Action::Read(PackIndex(0), None)))
    };
    let question = asks(("manual_of_ice", true, 70));
    assert!(
        question
            .as_ref()
            .unwrap()
            .contains("all 70 of your unspent experience")
    );
    assert_eq!(
        asks(("book_of_frost", true, 70)),
        question,
        "the question gives nothing away"
    );
    assert_eq!(
        [("manual_of_ice", true, 0), ("book_of_frost", false, 70)].map(asks),
        [None, None]
    );
}
