//! Field of view, lines, light and the remembered map.

use std::collections::BTreeSet;

use proptest::{prelude::*, test_runner::RngSeed};
use sourcebound::{internals::*, prelude::*};

use crate::support::*;

const AREA: Area = Area::new(Cell::new(0, 0), 12, 12);

fn in_view(origin: Cell, is_wall: impl Fn(Cell) -> bool) -> BTreeSet<Cell> {
    let mut cells = BTreeSet::new();
    field_of_view(origin, 8, &is_wall, |cell| {
        cells.insert(cell);
    });
    cells.retain(|&cell| !is_wall(cell));
    cells
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn sight_is_symmetric_and_whatever_is_seen_can_be_shot(walls in prop::collection::vec(prop::bool::weighted(0.25), 144)) {
        let is_wall = |cell: Cell| !AREA.contains(cell) || walls[(cell.y * 12 + cell.x) as usize];
        let views: Vec<_> = AREA.cells().map(|cell| in_view(cell, is_wall)).collect();
        for (from, view) in AREA.cells().zip(&views).filter(|&(cell, _)| !is_wall(cell)) {
            for &to in view.iter().filter(|&&to| to != from) {
                prop_assert!(views[(to.y * 12 + to.x) as usize].contains(&from), "{from:?} sees {to:?}");
                let mut flight = ray(from, to, is_wall).take_while(|&cell| !is_wall(cell));
                prop_assert!(flight.any(|cell| cell == to), "no shot from {from:?} to {to:?}");
            }
        }
    }
}

#[test]
fn a_distance_is_the_nearest_whole_number_to_the_true_one() {
    for cell in Area::new(Cell::new(1, 0), 300, 300).cells() {
        let rounded = Cell::new(0, 0).distance_to(cell);
        // Doubled and squared, so that the halves on either side are whole numbers.
        let truth = 4 * (cell.x.pow(2) + cell.y.pow(2));
        let nearest = (2 * rounded - 1).pow(2)..(2 * rounded + 1).pow(2);
        assert!(nearest.contains(&truth), "{cell:?} is not {rounded} away");
    }
}

/// The first row as the player knows it: `o` seen, `-` remembered and a space unknown.
fn known_row(game: &mut Game) -> String {
    game.ask(|it| {
        let symbol = |cell| {
            if it.floor.sees(cell) {
                'o'
            } else if it.floor.terrain(cell).is_some() {
                '-'
            } else {
                ' '
            }
        };
        (0..it.floor.map.area().width)
            .map(|x| symbol(Cell::new(x, 0)))
            .collect()
    })
}

#[test]
fn in_the_dark_only_what_is_lit_or_can_be_touched_is_seen() {
    assert_eq!(known_row(&mut scene(r#"map: ["@,,,..,,"]"#)), "oo  oo  ");
    assert_eq!(known_row(&mut scene(r#"map: ["@,,,,,,,*"]"#)), "oo oooooo");
}

#[test]
fn covering_a_light_leaves_what_it_showed_remembered() {
    let mut game = scene(r#"map: ["@,,,,,,"], player: (equipment: ["torch"])"#);
    assert_eq!(known_row(&mut game), "ooooo  ");
    assert_eq!(known_row(game.act(Action::ToggleLight)), "oo---  ");
}

#[test]
fn a_door_hides_what_is_behind_it_until_it_is_opened() {
    let mut game = scene(r#"map: ["@+.."]"#);
    assert_eq!(known_row(&mut game), "oo  ");
    assert_eq!(known_row(game.act(Action::Move(Direction::East))), "oooo");
    assert_eq!(known_row(game.act(Action::Close(Direction::East))), "oo--");
}

#[test]
fn a_wall_does_not_show_by_the_light_on_its_far_side() {
    assert_eq!(known_row(&mut scene(r#"map: ["@,,,#,*"]"#)), "oo     ");
}
