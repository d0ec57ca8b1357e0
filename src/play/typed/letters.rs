//! A letter for each creature that is perceived, to aim by.

use bevy::prelude::*;

use crate::{
    engine::{Elite, Uid, view::Knowledge},
    grid::Cell,
    play::Cast,
};

/// A creature keeps its letter for as long as it is perceived. One from a scenario's map always has the letter that it had there.
#[derive(Clone, Debug, Default)]
pub struct Letters {
    cast: Cast,
    given: Vec<(char, Uid, Cell)>,
}

impl Letters {
    pub fn new(world: &World) -> Self {
        Self {
            cast: world.get_resource().cloned().unwrap_or_default(),
            given: Vec::new(),
        }
    }

    pub fn update(&mut self, knowledge: &Knowledge) {
        let mut perceived =
            Vec::from_iter(knowledge.creatures.placed::<Elite>().map(|it| (it.1, it.0)));
        perceived
            .sort_by_key(|&(cell, uid)| (knowledge.here().squared_distance_to(cell), cell, uid));
        self.given
            .retain(|given| perceived.iter().any(|it| it.1 == given.1));
        for (cell, uid) in perceived {
            if let Some(given) = self.given.iter_mut().find(|it| it.1 == uid) {
                given.2 = cell;
                continue;
            }
            let own = self
                .cast
                .0
                .iter()
                .find(|it| *it.1 == Some(uid))
                .map(|it| *it.0);
            let is_free = |letter: &char| {
                !self.cast.0.contains_key(letter) && self.cell_of(*letter).is_none()
            };
            let spare = || ('a'..='z').chain('A'..='Z').chain('α'..).find(is_free);
            let letter = own.or_else(spare);
            self.given.extend(letter.map(|letter| (letter, uid, cell)));
        }
    }

    pub fn cell_of(&self, letter: char) -> Option<Cell> {
        self.given.iter().find(|it| it.0 == letter).map(|it| it.2)
    }

    pub fn at(&self, cell: Cell) -> Option<char> {
        self.given.iter().find(|it| it.2 == cell).map(|it| it.0)
    }
}
