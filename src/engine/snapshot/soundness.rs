//! Whether a snapshot from a file is one that play could have made. The checksum catches accidents;
//! this catches a save that was edited.

use bevy::prelude::*;

use super::Live;
use crate::{
    engine::{Bones, FloorSnapshot, Position, SavedComponents, Snapshot, ranges},
    grid::Area,
};

impl Snapshot {
    /// Says what is wrong with it, if anything.
    pub fn check(&self, saved: &SavedComponents) -> ranges::Verdict {
        let Live {
            run,
            clock,
            rng,
            uids,
            bones,
            players,
            floor,
            ..
        } = &self.live;
        ranges::check_floor(run.floor)?;
        ranges::within("the deepest floor", ranges::DEPTH, [run.deepest])?;
        ranges::within("the seal's mending", ranges::AMOUNT, [run.mended])?;
        ranges::within(
            "a count",
            ranges::TIME,
            [run.kills, run.revivals, uids.issued()],
        )?;
        ranges::within("the time", ranges::TIME, [clock.turn, clock.round])?;
        ranges::require(clock.is_in_step(), || "the clock is out of step".into())?;
        ranges::require(rng.is_alive(), || "the dice never change".into())?;
        bones.0.iter().try_for_each(Bones::check)?;
        floor.check(saved)?;
        let [player] = players.as_slice() else {
            return Err(format!("it has {} players", players.len()));
        };
        ranges::require(player.is_a_player(), || "the player is incomplete".into())?;
        player.check(floor.layout.tiles.area(), saved)?;
        self.stored.iter().try_for_each(|(id, stored)| {
            ranges::check_floor(*id)?;
            stored.floor.check(saved)
        })
    }
}

impl FloorSnapshot {
    fn check(&self, saved: &SavedComponents) -> ranges::Verdict {
        let area = self.layout.tiles.area();
        let layers = [
            self.layout.daylit.area(),
            self.known.area(),
            self.scent.0.area(),
        ];
        ranges::require(layers == [area; 3], || {
            "a floor's maps differ in size".into()
        })?;
        ranges::within("a count", ranges::AMOUNT, [self.births.0])?;
        let items = self.known.items.iter();
        ranges::within("a count", ranges::AMOUNT, items.map(|it| it.item.count))?;
        let traps = self.known.traps.iter();
        ranges::within(
            "a trap's power",
            ranges::POWER,
            traps.map(|(_, it)| it.power),
        )?;
        self.entities.iter().try_for_each(|record| {
            ranges::require(!record.has("player") && !record.has("character"), || {
                "it has a second player".into()
            })?;
            record.check(area, saved)
        })
    }
}

impl super::record::Record {
    fn is_a_player(&self) -> bool {
        let parts = [
            "player",
            "character",
            "experience",
            "pack",
            "equipment",
            "stamina",
        ];
        parts.into_iter().all(|it| self.has(it)) && !self.has("monster")
    }

    fn check(&self, area: Area, saved: &SavedComponents) -> ranges::Verdict {
        saved.check(self)?;
        ranges::require(self.has("uid"), || "something has no id".into())?;
        let is_placed = match self.read::<Position>("position") {
            Some(at) => area.contains(at.0),
            None => !self.has("player") && !self.has("monster"),
        };
        ranges::require(is_placed, || "something is off the map".into())
    }
}
