//! The floor, as far as the character knows it.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    content::{Content, Stairs, TerrainDef, TrackDef},
    engine::{
        Cloud, Gathering, Holding, KnownMap, Lighting, NoMagicArea, Player, Position, Sight,
        Tracks, Ward,
    },
    grid::{Cell, cells_between},
};

#[derive(SystemParam)]
pub struct KnownFloor<'w, 's> {
    pub map: If<Res<'w, KnownMap>>,
    pub sight: Res<'w, Sight>,
    content: Res<'w, Content>,
    lighting: Res<'w, Lighting>,
    clouds: Query<'w, 's, (&'static Position, &'static Cloud)>,
    no_magic: Query<'w, 's, &'static NoMagicArea>,
    tracks: Query<'w, 's, &'static Tracks>,
    gatherings: Query<'w, 's, &'static Gathering>,
    wards: Query<'w, 's, (&'static Position, &'static Ward)>,
    holder: Query<'w, 's, (), (With<Player>, With<Holding>)>,
}

impl KnownFloor<'_, '_> {
    pub fn terrain(&self, cell: Cell) -> Option<&TerrainDef> {
        self.map.tile(cell).map(|tile| &self.content[tile])
    }

    /// Known to be open ground, or a door.
    pub fn is_passable(&self, cell: Cell) -> bool {
        self.terrain(cell).is_some_and(TerrainDef::is_passable)
    }

    /// Whether a cell is before the character's eyes, and not just remembered.
    pub fn sees(&self, cell: Cell) -> bool {
        self.sight.seen.has(cell)
    }

    pub fn clouds(&self) -> impl Iterator<Item = (Cell, Cloud)> {
        self.clouds
            .iter()
            .filter(|(at, _)| self.sees(at.0))
            .map(|(at, &cloud)| (at.0, cloud))
    }

    pub fn cloud_at(&self, cell: Cell) -> Option<Cloud> {
        self.sees(cell)
            .then(|| self.clouds.iter().find(|(at, _)| at.0 == cell))?
            .map(|(_, &cloud)| cloud)
    }

    /// The tracks that can be seen on this turn, each with its age.
    pub fn tracks(&self, turn: u64) -> impl Iterator<Item = (Cell, &TrackDef, i32)> {
        let seen = self
            .tracks
            .iter()
            .flat_map(|it| &it.0)
            .filter(|it| self.sees(it.0));
        seen.filter_map(move |&(cell, laid)| {
            let (kind, age) = (
                self.terrain(cell)?.tracks.as_ref()?,
                turn.saturating_sub(laid),
            );
            (age < kind.turns as u64).then_some((cell, kind, age as i32))
        })
    }

    /// The cells in view on which something gathered is about to land. They show even if its maker does not.
    pub fn marked(&self) -> impl Iterator<Item = Cell> {
        self.gatherings
            .iter()
            .flat_map(|it| &it.cells)
            .copied()
            .filter(|&it| self.sight.in_view.has(it))
    }

    pub fn is_marked(&self, cell: Cell) -> bool {
        self.marked().any(|it| it == cell)
    }

    /// The wards in sight. A foe's shows only to one who holds the Source.
    pub fn wards(&self) -> impl Iterator<Item = (Cell, Ward)> {
        let shows = |(at, ward): &(&Position, &Ward)| {
            self.sees(at.0) && (ward.foe.is_none() || !self.holder.is_empty())
        };
        self.wards
            .iter()
            .filter(shows)
            .map(|(at, &ward)| (at.0, ward))
    }

    pub fn ward_at(&self, cell: Cell) -> Option<Ward> {
        self.wards().find(|it| it.0 == cell).map(|it| it.1)
    }

    pub fn stands_in_light(&self) -> bool {
        self.lighting.lit.has(self.sight.origin)
    }

    pub fn is_no_magic(&self, cell: Cell) -> bool {
        self.map.tile(cell).is_some() && self.no_magic.iter().any(|it| it.contains(cell))
    }

    pub fn stairs_underfoot(&self) -> Option<Stairs> {
        self.terrain(self.sight.origin)?.stairs
    }

    /// Whether nothing but darkness hides a cell. `None` if that depends on ground never seen.
    pub fn line_to(&self, cell: Cell) -> Option<bool> {
        let here = self.sight.origin;
        if self.sees(cell) || !here.is_within(self.content.rules.detection.sight, cell) {
            return Some(self.sees(cell));
        }
        let is_opaque = |cell| self.terrain(cell).is_some_and(|it| it.opaque);
        let mut is_known = true;
        for between in cells_between(here, cell, is_opaque) {
            if is_opaque(between) {
                return Some(false);
            }
            is_known &= self.map.tile(between).is_some();
        }
        is_known.then_some(true)
    }
}
