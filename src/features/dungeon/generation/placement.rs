//! One monster of a floor that has yet to be built.

use rand::RngExt;

use crate::{
    content::{Content, Id, MonsterDef},
    engine::{Elite, Generator, Route, TURN_ENERGY},
    features::awareness::components::Awareness,
    grid::Cell,
};

pub struct Placement {
    pub kind: Id<MonsterDef>,
    pub cell: Cell,
    pub awareness: Awareness,
    pub energy: i32,
    pub route: Option<Route>,
    pub elite: Option<Elite>,
}

impl Placement {
    pub(super) fn new(
        content: &Content,
        kind: Id<MonsterDef>,
        cell: Cell,
        asleep: bool,
        rng: &mut Generator,
    ) -> Self {
        let awareness = match content[kind].senses.sleep {
            sleep @ 1.. if asleep => Awareness::Asleep {
                depth: rng.random_range(sleep / 2..=sleep),
            },
            _ => Awareness::Unaware,
        };
        Self {
            kind,
            cell,
            awareness,
            energy: rng.random_range(0..TURN_ENERGY),
            route: content[kind].keeps_a_post().then(|| Route::post(cell)),
            elite: None,
        }
    }
}
