//! Regions that are offered beside another, or played in its place.

use std::collections::BTreeSet;

use sourcebound::{internals::*, prelude::*};
use tempfile::TempDir;

use crate::{screen::Screen, support::*};

/// The example's Fen, put somewhere else.
fn fen(placed: &str) -> (TempDir, Sources) {
    let regions = format!(
        r#"{{"fen": (after: Remove, floors: Remove, omen: "Adders, and eels to sell.", {placed})}}"#
    );
    let patch = folder(&[("data/regions.ron", regions)]);
    let sources = Sources::built_in()
        .with_mod(repository().join("docs/example-region"))
        .with_mod(patch.path());
    (patch, sources)
}

const BRANCH: &str = r#"beside: "sunken_halls""#;
const AT_THE_FORK: &str = r#"map: ["@>"], depth: 4, actions: [Move(East)]"#;

fn monsters_on(content: &Content, road: &Road) -> BTreeSet<&'static str> {
    let floors = (5..=8).flat_map(|depth| {
        (0..3).map(move |seed| generate(content, seed, road, FloorId::Dungeon(depth)))
    });
    floors
        .flat_map(|it| it.monsters)
        .map(|it| it.kind.as_str())
        .collect()
}

#[test]
fn each_road_has_its_own_monsters_and_boss_and_a_replaced_region_has_none() {
    let [branch, replaced] =
        [BRANCH, r#"instead_of: "sunken_halls""#].map(|it| Content::load(&fen(it).1).unwrap());
    let taken = Road(vec![branch.regions.find("fen").unwrap()]);
    for (content, road, is_fen) in [
        (&branch, Road::MAIN, false),
        (&branch, &taken, true),
        (&replaced, Road::MAIN, true),
    ] {
        let met = monsters_on(content, road);
        assert_eq!(content.last_depth(), 20);

        assert_eq!(
            ["fen_adder", "fen_heart", "ysmerai_the_drowned"].map(|it| met.contains(it)),
            [is_fen, is_fen, !is_fen]
        );
    }
}

#[test]
fn a_branch_that_a_mod_removes_or_strands_is_never_offered_and_its_quest_is_named() {
    let forks = |content: &Content| [5, 9, 13].map(|it| content.regions_at(it).len());
    assert_eq!(forks(&CONTENT), [2, 2, 2]);
    let with = |patch| modded(&[("data/regions.ron", patch)]).unwrap();
    assert_eq!(forks(&with(r#"{"the_ways": Remove}"#)), [1, 2, 2]);
    assert_eq!(forks(&with(r#"{"forges": Remove}"#)), [2, 2, 1]);
    assert_eq!(with(r#"{"the_ways": Remove}"#).regions_at(1).len(), 1);

    // The quest asks for the boss of either road.
    let (_patch, replaced) = fen(r#"instead_of: "sunken_halls""#);
    let warnings = |sources: &Sources| {
        format!(
            "{:?}",
            Content::load(sources).unwrap().quests_out_of_reach()
        )
    };
    assert!(!warnings(&replaced).contains("the_drowned_court"));
    let no_ways = folder(&[("data/regions.ron", r#"{"the_ways": Remove}"#)]);
    assert!(warnings(&replaced.with_mod(no_ways.path())).contains("the_drowned_court"));
}

#[test]
fn the_player_chooses_once_by_the_omens_and_the_choice_is_saved() {
    let (_patch, sources) = fen(BRANCH);
    let mut screen = Screen::scene_from(sources, AT_THE_FORK);
    screen
        .type_in(">")
        .assert_shows("The caves are flooded")
        .point_at("The Fen")
        .assert_shows("eels to sell");
    screen.click("The Fen").assert_shows("Depth 5 · The Fen");
    let world = screen.app.world_mut();
    Snapshot::capture(world).restore(world);
    screen
        .type_in("<")
        .assert_shows("Depth 4")
        .type_in(">")
        .assert_shows("Depth 5 · The Fen");
}

#[test]
fn plain_descending_takes_the_main_road_and_a_branch_is_only_entered_at_its_fork() {
    let content = Content::load(&fen(BRANCH).1).unwrap();
    let into_fen = Action::DescendInto(content.regions.find("fen").unwrap());
    let mut game = Game::with(content.clone()).scene(AT_THE_FORK);
    assert!(
        game.act(Action::Descend)
            .log()
            .contains("in the Sunken Halls")
    );
    assert_eq!(game.act(Action::Ascend).act(into_fen).number("depth"), 4);
    let mut game = Game::with(content).scene(r#"map: ["@>"], depth: 3, actions: [Move(East)]"#);
    assert_eq!(game.act(into_fen).number("depth"), 3);
}

#[test]
fn the_bot_takes_either_road() {
    let mut game = Game::with(Content::load(&fen(BRANCH).1).unwrap()).scene(AT_THE_FORK);
    let into_fen = game.count(40, |game| {
        let mut bot = Bot::default();
        for _ in 0..20 {
            if game.number("depth") == 4 {
                game.autoplay(&mut bot, 1);
            }
        }
        assert_eq!(game.number("depth"), 5);
        game.log().contains("in the Fen")
    });
    assert_rate(into_fen, 40, 0.5);
    assert!((1..40).contains(&into_fen));
}
