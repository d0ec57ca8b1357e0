//! Depths by region, regions put between others, and additions to the town.

use std::{
    fs,
    path::{Path, PathBuf},
};

use sourcebound::{
    internals::{session::Storage, *},
    prelude::*,
};

use crate::support::*;

fn example(name: &str) -> PathBuf {
    repository().join("docs").join(name)
}

fn with_examples(names: &[&str]) -> Result<Content, Faults> {
    Content::load(
        &names
            .iter()
            .fold(Sources::built_in(), |all, it| all.with_mod(example(it))),
    )
}

fn depths_of(content: &Content, monster: &str) -> (i32, i32) {
    let found = content[content.monster(monster).unwrap()].found;
    (found.from, found.to)
}

fn lines_below(path: &Path) -> usize {
    match path.is_dir() {
        true => files_in(path).iter().map(|it| lines_below(it)).sum(),
        false => fs::read_to_string(path).unwrap().lines().count(),
    }
}

#[test]
fn a_new_region_moves_everything_below_it_down_and_an_add_on_can_lengthen_it() {
    assert!(lines_below(&example("example-region")) < 150);
    for (names, added) in [
        (&["example-region"][..], 2),
        (&["example-add-on", "example-region"], 3),
    ] {
        let content = with_examples(names).unwrap();
        assert_eq!(content.last_depth(), 20 + added);
        assert_eq!(depths_of(&content, "ysmerai_the_drowned"), (8, 8));
        assert_eq!(depths_of(&content, "fen_adder"), (9, 8 + added));
        assert_eq!(
            depths_of(&content, "queen_ossuline"),
            (12 + added, 12 + added)
        );
        assert_eq!(
            content.scenery_at(Road::MAIN.at(11 + added)).name,
            "Far Madding"
        );
        let brief = format!("{:?}", content[content.quest("the_old_one").unwrap()]);
        assert!(
            brief.contains(&format!("very old on depth {}.", 16 + added)),
            "{brief}"
        );
    }
    assert!(
        with_examples(&["example-add-on"])
            .unwrap_err()
            .to_string()
            .contains(r#"needs the mod "fen""#)
    );
}

#[test]
fn the_example_region_and_its_add_on_pass_their_scenarios_and_can_be_played() {
    let [region, add_on] = ["example-region", "example-add-on"].map(example);
    let both = [
        "--mod".as_ref(),
        region.as_os_str(),
        "--mod".as_ref(),
        add_on.as_os_str(),
    ];
    assert_eq!(
        [&region, &add_on].map(|it| assert_scenarios_pass(it, &both)),
        [1, 1]
    );

    let mut game = Game::with(with_examples(&["example-region", "example-add-on"]).unwrap());
    let origin = Origin {
        mode: GameMode::Sandbox,
        ..origin("border_guard")
    };
    session::start(
        game.world(),
        1,
        session::Opening::Game(&origin),
        &Storage::Nothing,
    );
    let cell_of = |game: &mut Game, kind: &str| {
        let world = game.world();
        world
            .query::<(&Monster, &Position)>()
            .iter(world)
            .find(|it| it.0.kind() == kind)
            .map(|it| it.1.cell())
    };
    assert_eq!(cell_of(&mut game, "reed_cutter"), Some(Cell::new(18, 8)));
    let (seller, start) = (
        cell_of(&mut game, "eel_seller").unwrap(),
        game.of::<Position>('@').cell(),
    );
    assert_eq!(seller, Cell::new(14, 16));
    assert!(
        steps_past_mechanisms(game.world().resource(), start)
            .get(seller)
            .is_some()
    );
    assert!(cell_of(game.act(Action::Wish(Wish::Floor(11))), "fen_heart").is_some());
    game.autoplay(&mut Bot::default(), 50);
}

#[test]
fn a_number_is_still_a_depth_and_a_slip_in_a_floor_is_named() {
    let wolf = |found: &str| {
        let patch = folder(&[(
            "data/monsters.ron",
            format!(r#"{{"wolf": (found: ({found}))}}"#),
        )]);
        let sources = Sources::built_in()
            .with_mod(example("example-region"))
            .with_mod(patch.path());
        Content::load(&sources)
            .map(|it| depths_of(&it, "wolf"))
            .map_err(|it| it.to_string())
    };
    assert_eq!(wolf("from: 13, to: 14"), Ok((13, 14)));
    assert_eq!(
        wolf(r#"from: Floor("forges", 1), to: Floor("forges", 9)"#),
        Ok((15, 18))
    );
    assert!(
        wolf(r#"to: LastFloor("forge")"#)
            .unwrap_err()
            .contains(r#"did you mean "forges"?"#)
    );
    assert!(
        wolf(r#"to: Floor("forges", 0)"#)
            .unwrap_err()
            .contains("counted from 1")
    );
    for (patch, cause) in [
        (r#"after: "nowhere", floors: 1"#, r#"no region "nowhere""#),
        ("floors: 0", "both after and floors"),
        (r#"beside: "the_pitt""#, r#"did you mean "the_pit"?"#),
        (r#"last_depth: 15, floors: 3"#, "only one of"),
    ] {
        let faults = layered(
            "data/regions.ron",
            &[&format!(r#"{{"forges": ({patch})}}"#)],
        )
        .unwrap_err();
        assert!(
            faults.to_string().lines().count() == 1 && faults.to_string().contains(cause),
            "{faults}"
        );
    }
}

#[test]
fn the_games_own_things_keep_their_depths_under_last_depth_and_follow_a_longer_region() {
    let with = |patch: &str| layered("data/regions.ron", &[patch]).unwrap();
    let longer = with(r#"{"sunken_halls": (floors: 5), "forges": (after: "bone_galleries")}"#);
    assert_eq!(longer.last_depth(), 21);
    assert_eq!(
        ["ysmerai_the_drowned", "queen_ossuline"].map(|it| depths_of(&longer, it).0),
        [9, 13]
    );
    let moved = with(r#"{"forges": (after: "sunken_halls")}"#);
    assert_eq!(
        ["skarrowyn_the_old", "queen_ossuline"].map(|it| depths_of(&moved, it).0),
        [12, 16]
    );
    for patch in [
        r#"{"sunken_halls": (last_depth: 6, boss: Remove)}"#,
        r#"{"sunken_halls": Remove}"#,
    ] {
        let divided = with(patch);
        let is_in_a_branch = |it: &MonsterDef| {
            it.found
                .region
                .is_some_and(|it| CONTENT[it].beside.is_some())
        };
        for id in CONTENT
            .monsters
            .ids()
            .filter(|&it| !is_in_a_branch(&CONTENT[it]))
        {
            assert_eq!(
                depths_of(&divided, id.as_str()),
                depths_of(&CONTENT, id.as_str()),
                "{id}"
            );
        }
    }
}

#[test]
fn a_person_whom_an_addition_has_no_cell_for_is_named() {
    for addition in [
        r#"map: [" ."], person: "wolf""#,
        r#"map: ["."], people: {'w': "wolf"}"#,
    ] {
        let patch = format!(r#"(additions: {{"den": (at: (18, 8), {addition})}})"#);
        let fault = layered("data/town.ron", &[&patch]).unwrap_err().to_string();
        assert!(fault.contains(r#""den" has no cell for "wolf""#), "{fault}");
    }
}

#[test]
fn two_additions_to_the_town_cannot_share_a_cell_or_cover_anyone() {
    let at =
        |name: &str, cell: &str| format!(r#"(additions: {{"{name}": (at: {cell}, map: ["T"])}})"#);
    let fault = |other: &str| {
        layered("data/town.ron", &[&at("oak", "(18, 8)"), &at("yew", other)])
            .err()
            .map(|it| it.to_string())
    };
    assert_eq!(fault("(19, 8)"), None);
    for (cell, cause) in [
        ("(18, 8)", "are both on"),
        ("(18, 7)", "where someone stands"),
        ("(-1, 0)", "must lie between"),
        ("(22, 7)", "no stairs down"),
    ] {
        assert!(
            fault(cell).is_some_and(|it| it.contains(cause)),
            "{cell}: {:?}",
            fault(cell)
        );
    }
}

#[test]
fn a_floor_on_which_no_monster_lives_is_refused() {
    let patch = folder(&[
        ("data/regions.ron", r#"{"fen": (after: "the_pit")}"#),
        (
            "data/monsters.ron",
            r#"{"fen_adder": (found: Remove), "grasping_willow": (found: Remove)}"#,
        ),
    ]);
    let faults = Content::load(
        &Sources::built_in()
            .with_mod(example("example-region"))
            .with_mod(patch.path()),
    )
    .unwrap_err();
    assert!(
        faults.to_string().contains("no monster lives on depth 21"),
        "{faults}"
    );
}
