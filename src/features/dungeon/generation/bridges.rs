//! Wooden bridges over a region's hazards. The floor is whole without them.

use itertools::Itertools;
use rand::seq::SliceRandom;

use crate::{
    content::{Content, RegionDef},
    engine::{Generator, Layout},
    grid::{Cell, Direction, DistanceMap, Grid},
};

const LONGEST_SPAN: usize = 5;
/// Bridges keep this many steps apart.
const APART: i32 = 6;

/// Each bridge spans a hazard, or takes the place of a causeway that the floor can do without.
pub fn build(
    content: &Content,
    region: &RegionDef,
    layout: &mut Layout,
    entrance: Cell,
    fixed: &Grid<bool>,
    rng: &mut Generator,
) {
    let wanted = region.bridges.roll(rng) as usize;
    if wanted == 0 {
        return;
    }
    let (area, tiles) = (layout.tiles.area(), layout.tiles.clone());
    let mut lasting = tiles.map(|it| content.is_lasting_way(it));
    let bridge_over = |cell| content[tiles.get(cell).filter(|_| !fixed.has(cell))?].bridge;
    // A cell of a span has the hazard on both sides, or the bridge would only follow the shore.
    let part = |cell: Cell, side: Direction| {
        let bridge = bridge_over(cell + side).filter(|&it| bridge_over(cell - side) == Some(it))?;
        let is_causeway = tiles.get(cell) == Some(region.tiles.corridor) && !fixed.has(cell);
        (is_causeway || bridge_over(cell) == Some(bridge)).then_some((cell, bridge))
    };
    let mut spans = Vec::new();
    for start in area.cells().filter(|&it| lasting.has(it)) {
        for (way, side) in [
            (Direction::East, Direction::South),
            (Direction::South, Direction::East),
        ] {
            let line = std::iter::successors(Some(start + way), |&it| Some(it + way));
            let span = line
                .map_while(|it| part(it, side))
                .take(LONGEST_SPAN + 1)
                .collect_vec();
            if (2..=LONGEST_SPAN).contains(&span.len())
                && part(start, side).is_none()
                && lasting.has(span[span.len() - 1].0 + way)
            {
                spans.push(span);
            }
        }
    }
    spans.shuffle(rng);
    let mut built = Vec::<Cell>::new();
    let reach = |lasting: &Grid<bool>| {
        let steps = DistanceMap::unlimited(area, [entrance], |it| lasting.has(it));
        area.cells().filter(|&it| steps.get(it).is_some()).count()
    };
    let mut reached = reach(&lasting);
    for span in spans {
        if built.len() == wanted || built.iter().any(|it| it.steps_to(span[0].0) < APART) {
            continue;
        }
        let (mut without, given_up) = (
            lasting.clone(),
            span.iter().filter(|it| lasting.has(it.0)).count(),
        );
        span.iter().for_each(|it| without.set(it.0, false));
        if given_up == 0 || reach(&without) + given_up == reached {
            (lasting, reached) = (without, reached - given_up);
            built.push(span[0].0);
            span.into_iter()
                .for_each(|(cell, bridge)| layout.tiles.set(cell, bridge));
        }
    }
}
