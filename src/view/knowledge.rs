//! The one window through which the screen, auto-explore and the bot see a run.

use bevy::{
    ecs::{
        query::QueryData,
        system::{SystemParam, SystemState},
    },
    prelude::*,
};

use super::contacts::{Body, Contact};
use crate::{
    content::{Content, Light, Portal, Scenery, Shape, Stairs, TerrainDef},
    grid::{Cell, Direction},
    model::*,
    rules::{
        doors,
        embrace::{EmbraceOdds, Reach, SourceAccess},
        relics::oaths::{Swearer, is_a_threat},
        town::Townsfolk,
        travelling,
    },
};

#[derive(QueryData)]
pub struct Me {
    pub entity: Entity,
    pub uid: &'static Uid,
    position: &'static Position,
    pub character: &'static Character,
    pub stats: &'static Stats,
    pub health: &'static Health,
    pub stamina: &'static Stamina,
    pub holding: Option<&'static Holding>,
    pub statuses: &'static Statuses,
    pub experience: &'static Experience,
    pub training: &'static Training,
    pub cooldowns: &'static Cooldowns,
    pub schooling: &'static Schooling,
    pub prowess: &'static CapacityChanges,
    pub taint: &'static Taint,
    pub wells: &'static Wells,
    pub library: &'static Library,
    pub journal: &'static Journal,
    pub purse: &'static Purse,
    pub membership: Option<&'static Membership>,
    pub memorising: Option<&'static Memorising>,
    pub shielded: Option<&'static Shielded>,
    pub collared: Option<&'static Collared>,
    pub weaving: Option<&'static Weaving>,
    pub dreaming: Option<&'static Dreaming>,
    pub omniscient: Option<&'static Omniscient>,
    gateway: Option<&'static Gateway>,
    pub pack: &'static Pack,
    pub equipment: &'static Equipment,
}

/// Everything that the character knows. A system that takes this is skipped while there is no run.
#[derive(SystemParam)]
pub struct Knowledge<'w, 's> {
    pub me: Single<'w, 's, Me, With<Player>>,
    pub content: Res<'w, Content>,
    pub map: If<Res<'w, KnownMap>>,
    pub run: If<Res<'w, Run>>,
    pub clock: If<Res<'w, Clock>>,
    pub memory: Res<'w, MonsterMemory>,
    pub guises: If<Res<'w, Unidentified>>,
    pub townsfolk: Townsfolk<'w, 's>,
    pub(super) stored: If<Res<'w, StoredFloors>>,
    pub(super) sight: Res<'w, Sight>,
    lighting: Res<'w, Lighting>,
    source: SourceAccess<'w, 's>,
    lamps: Query<'w, 's, (&'static Position, &'static Lamp)>,
    clouds: Query<'w, 's, (&'static Position, &'static Cloud)>,
    pub(super) monsters: Query<'w, 's, Body, Without<Dead>>,
    pub(super) allies: Query<'w, 's, (), With<Ally>>,
    pub(super) sensed: Res<'w, Sensed>,
    pub(super) phantoms:
        Query<'w, 's, (Entity, &'static Position, &'static Perceived), With<Phantom>>,
}

/// Asks a question of what the character knows, from outside a system. `None` with no run.
pub fn consult<T>(world: &mut World, question: impl FnOnce(&Knowledge) -> T) -> Option<T> {
    #[derive(Resource)]
    // Boxed, since it is moved out of the world and back for each question.
    struct Cached(Box<SystemState<Knowledge<'static, 'static>>>);

    if !world.contains_resource::<Cached>() {
        let state = Cached(Box::new(SystemState::new(world)));
        world.insert_resource(state);
    }
    world.resource_scope(|world, mut cached: Mut<Cached>| {
        cached
            .0
            .get(world)
            .ok()
            .map(|knowledge| question(&knowledge))
    })
}

impl Knowledge<'_, '_> {
    pub fn here(&self) -> Cell {
        self.me.position.0
    }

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

    pub fn stands_in_light(&self) -> bool {
        self.lighting.lit.has(self.here())
    }

    pub fn is_no_magic(&self, cell: Cell) -> bool {
        self.map.tile(cell).is_some() && self.source.is_no_magic(cell)
    }

    /// A dream has the floor's colours in a light of its own.
    pub fn scenery(&self) -> Scenery<'_> {
        let scenery = self.run.floor.scenery(&self.content);
        Scenery {
            daylight: self.me.dreaming.map_or(scenery.daylight, |_| {
                self.content.rules.relics.dream.daylight
            }),
            ..scenery
        }
    }

    /// Where the character's gateway stands, if that is on this floor.
    pub fn gateway(&self) -> Option<Cell> {
        let (floor, cell) = self.me.gateway?.stands;
        (floor == self.run.floor).then_some(cell)
    }

    /// Whether there is a gateway, a waystone or a doorway underfoot.
    pub fn can_step_through(&self) -> bool {
        self.gateway() == Some(self.here()) || self.portal_underfoot().is_some()
    }

    /// A woven gateway hides whatever it stands on.
    pub fn portal_underfoot(&self) -> Option<Portal> {
        self.terrain(self.here())?
            .portal
            .filter(|_| self.gateway() != Some(self.here()))
    }

    /// Whether the character's oaths allow an action.
    pub fn may(&self, action: Action) -> bool {
        let me = &*self.me;
        me.character.oaths.is_empty() || {
            let is_threatened = self.monsters.iter().any(|body| {
                body.ally.is_none() && is_a_threat(*body.awareness, *body.perceived, &self.clock)
            });
            let swearer = Swearer {
                character: me.character,
                pack: me.pack,
                equipment: me.equipment,
                library: me.library,
                is_threatened,
            };
            swearer.may(&self.content, action)
        }
    }

    pub fn destinations(&self) -> Vec<FloorId> {
        travelling::destinations(&self.run, &self.stored)
    }

    pub fn stairs_underfoot(&self) -> Option<Stairs> {
        self.terrain(self.here())?.stairs
    }

    /// What the character could do to keep each neighbouring door shut: close it, or else lock it.
    pub fn doors_to_shut(&self) -> Vec<Action> {
        let shut = |way| {
            let door = self.terrain(self.here() + way)?;
            let can_lock = doors::locked(&self.content.rules.doors, door, self.me.stats).is_ok();
            door.closes_to
                .map(|_| Action::Close(way))
                .or(can_lock.then_some(Action::Lock(way)))
        };
        Direction::ALL.into_iter().filter_map(shut).collect()
    }

    /// Each neighbouring door that would take a spike.
    pub fn doors_to_bar(&self) -> Vec<Action> {
        let bar = |way| {
            self.terrain(self.here() + way)?
                .bars_to
                .map(|_| Action::Bar(way))
        };
        Direction::ALL.into_iter().filter_map(bar).collect()
    }

    /// The lights left by spells that are in sight.
    pub fn lamps(&self) -> impl Iterator<Item = (Cell, Light)> {
        self.lamps
            .iter()
            .filter(|(at, _)| self.sees(at.0))
            .map(|(at, lamp)| (at.0, lamp.0))
    }

    /// `None` for a character who cannot channel.
    pub fn reach(&self) -> Option<Reach> {
        self.source.reach(self.me.entity, self.here())
    }

    pub fn embrace_odds(&self) -> Result<EmbraceOdds, Refusal> {
        self.source.odds(self.me.entity, self.here())
    }

    /// Whether the Source is not held, and would be for certain if reached for.
    pub fn can_embrace_surely(&self) -> bool {
        self.me.holding.is_none()
            && self
                .embrace_odds()
                .is_ok_and(|odds| odds.of_holding().is_certain())
    }

    /// Where an ability would go, as far as the character can tell.
    pub fn footprint(&self, shape: Shape, aim: Cell) -> Footprint {
        self.footprint_among(&self.everyone(), shape, aim)
    }

    /// The same, for one who has [`Self::everyone`] to hand.
    pub fn footprint_among(&self, contacts: &[Contact], shape: Shape, aim: Cell) -> Footprint {
        Footprint::trace(
            shape,
            self.here(),
            aim,
            |cell| {
                !self.map.area().contains(cell)
                    || self.terrain(cell).is_some_and(|terrain| terrain.solid)
            },
            |cell| contacts.iter().any(|contact| contact.cell == cell),
        )
    }
}
