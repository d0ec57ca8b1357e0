//! What can be wrong with a scene that parses.

use std::cell::LazyCell;

use super::{
    expect::Expectation,
    format::{DARK_FLOOR, LIT_FLOOR, NO_MAGIC_FLOOR, PLAYER, Scene, WALL, terrain_for},
};
use crate::{
    content::{Content, plain_name, suggestion},
    features::embrace::components::MAX_SHIELD,
    grid::MAX_SIDE,
    play::Tally,
};

/// A scene's own letters hide any other terrain's symbol, so that new terrain breaks no old scene.
const RESERVED: [char; 7] = [
    PLAYER,
    LIT_FLOOR,
    DARK_FLOOR,
    NO_MAGIC_FLOOR,
    WALL,
    ' ',
    '+',
];

impl Scene {
    /// Everything wrong that parsing does not catch.
    pub fn problems(&self, content: &Content) -> Vec<String> {
        let mut problems = self.map_problems(content);
        let on_map = |letter| self.symbols().any(|(_, symbol)| symbol == letter);
        for &letter in self
            .creatures
            .keys()
            .chain(self.ghosts.keys())
            .chain(self.items.keys())
            .chain(
                self.terrain
                    .keys()
                    .chain(self.clouds.keys())
                    .filter(|&&it| it != PLAYER),
            )
        {
            if RESERVED.contains(&letter) {
                problems.push(format!(
                    "{letter:?} already means something in a map: use a letter"
                ));
            } else if !on_map(letter) {
                problems.push(format!("{letter:?} is defined, but is not on the map"));
            }
        }
        for (letter, &tile) in &self.terrain {
            if content[tile].solid && self.is_figure(*letter) {
                problems.push(format!("{letter:?} is in {tile:?}, which is solid"));
            }
        }
        for (letter, creature) in &self.creatures {
            if creature.kind.is_some() == self.ghosts.contains_key(letter) {
                problems.push(format!(
                    "the creature {letter:?} needs either a `kind` or an entry in `ghosts`"
                ));
            }
        }
        for letter in self.items.keys().filter(|&&it| self.is_creature(it)) {
            problems.push(format!("{letter:?} is both an item and a creature"));
        }
        for (letter, ghost) in &self.ghosts {
            if let Some(Err(cause)) = ghost.own_bones() {
                problems.push(format!("the ghost {letter:?}: {cause}"));
            }
        }
        let mut shields = self
            .creatures
            .values()
            .map(|creature| creature.shield)
            .chain([self.player.shield]);
        if shields.any(|shield| shield.points() > MAX_SHIELD) {
            problems.push(format!("a shield has at most {MAX_SHIELD} points"));
        }
        if plain_name(&self.player.name).is_empty() {
            problems.push("the player's name is empty".into());
        }
        for letter in self
            .actions
            .iter()
            .filter_map(|step| step.aim())
            .filter(|&letter| !self.is_creature(letter))
        {
            problems.push(format!(
                "an action aims at {letter:?}, which is not a creature"
            ));
        }
        problems
    }

    /// An event that does not exist never happens, so an expectation of it would prove nothing.
    pub fn unknown_events(&self, content: &Content) -> Vec<String> {
        let steps = self.lesson.iter().flat_map(|it| &it.steps);
        let known = LazyCell::new(|| Tally::names(content));
        let unknown = |expected: &Expectation| match expected.of_each_run().unwrap_or(expected) {
            Expectation::Count(name, ..) if !known.contains(name) && !Tally::is_custom(name) => {
                let hint = suggestion(name, known.iter().map(String::as_str));
                Some(format!("there is no event {name:?}{hint}"))
            }
            _ => None,
        };
        self.expect
            .iter()
            .chain(steps.flat_map(|it| &it.until))
            .filter_map(unknown)
            .collect()
    }

    fn map_problems(&self, content: &Content) -> Vec<String> {
        let width = self.map.first().map_or(0, |row| row.chars().count());
        if width.max(self.map.len()) > MAX_SIDE as usize {
            return vec![format!("a map is at most {MAX_SIDE} by {MAX_SIDE}")];
        }
        let mut problems = Vec::new();
        if let Some((row, number)) = self
            .map
            .iter()
            .zip(1..)
            .find(|(row, _)| row.chars().count() != width)
        {
            problems.push(format!(
                "row {number} of the map is {} wide, but row 1 is {width}",
                row.chars().count()
            ));
        }
        let players = self
            .symbols()
            .filter(|&(_, symbol)| symbol == PLAYER)
            .count();
        if players != 1 {
            problems.push(format!("the map needs one {PLAYER:?}, and has {players}"));
        }
        let is_unknown = |&(_, symbol): &(_, char)| {
            !self.is_figure(symbol) && self.terrain_of(content, symbol).is_none()
        };
        if let Some((cell, symbol)) = self.symbols().find(is_unknown) {
            problems.push(format!(
                "row {} of the map has {symbol:?}, which is no terrain, creature or item",
                cell.y + 1
            ));
        }
        if terrain_for(content, LIT_FLOOR).is_none() {
            problems.push(format!("no terrain has the symbol {LIT_FLOOR:?}"));
        }
        problems
    }
}
