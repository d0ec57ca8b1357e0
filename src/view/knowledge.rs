//! The one window through which the screen, auto-explore and the bot see a run.

use bevy::{
    ecs::{
        query::QueryData,
        system::{SystemParam, SystemState},
    },
    prelude::*,
};

use rand::seq::IndexedRandom;

use super::{Recollection, names};
use crate::{
    content::{
        Content, Hindrance, Id, Light, Look, MonsterDef, Sense, Shape, Stairs, TerrainDef, Trait,
    },
    grid::{Cell, Direction},
    model::*,
    rules::{
        doors,
        embrace::{EmbraceOdds, Reach, SourceAccess},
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
    pub pack: &'static Pack,
    pub equipment: &'static Equipment,
}

#[derive(QueryData)]
struct Body {
    entity: Entity,
    uid: &'static Uid,
    position: &'static Position,
    perceived: &'static Perceived,
    monster: &'static Monster,
    ghost: Option<&'static Ghost>,
    stats: &'static Stats,
    health: &'static Health,
    awareness: &'static Awareness,
    statuses: &'static Statuses,
    channeler: Option<&'static Channeler>,
    holding: Has<Holding>,
    spawned: Has<Spawned>,
}

/// A monster that is perceived, in part or in full.
#[derive(Clone, Copy)]
pub struct Contact<'a> {
    pub entity: Entity,
    pub cell: Cell,
    pub sense: Sense,
    /// It has struck or shot within the last few turns.
    pub is_attacking: bool,
    /// `None` while it is only a mark on its cell.
    pub foe: Option<Foe<'a>>,
}

/// What can be told of a monster that is perceived in full.
#[derive(Clone, Copy)]
pub struct Foe<'a> {
    pub uid: Uid,
    pub cell: Cell,
    pub id: Id<MonsterDef>,
    pub known: Recollection<'a>,
    pub ghost: Option<&'a Ghost>,
    /// These two are the truth, which goes no further than memory allows.
    stats: &'a Stats,
    pub(super) health: Health,
    /// Bred or summoned.
    pub is_spawned: bool,
    pub awareness: Awareness,
    pub statuses: &'a Statuses,
    pub holding: Option<Channeler>,
}

impl Foe<'_> {
    pub fn is(self, hindrance: Hindrance) -> bool {
        self.stats.is(hindrance)
    }

    /// Whether it will stay where it is, however much it would like to get at the character.
    pub fn stays_put(self) -> bool {
        self.known.is(Trait::Rooted)
            || (self.known.is(Trait::MimicsTerrain) && self.health.is_full())
    }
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
    sight: Res<'w, Sight>,
    lighting: Res<'w, Lighting>,
    source: SourceAccess<'w, 's>,
    areas: Query<'w, 's, &'static NoMagicArea>,
    lamps: Query<'w, 's, (&'static Position, &'static Lamp)>,
    clouds: Query<'w, 's, (&'static Position, &'static Cloud)>,
    monsters: Query<'w, 's, Body, Without<Dead>>,
}

/// Asks a question of what the character knows, from outside a system. `None` with no run.
pub fn consult<T>(world: &mut World, question: impl FnOnce(&Knowledge) -> T) -> Option<T> {
    #[derive(Resource)]
    struct Cached(SystemState<Knowledge<'static, 'static>>);

    if !world.contains_resource::<Cached>() {
        let state = Cached(SystemState::new(world));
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

    /// Whether nothing but darkness hides a cell.
    pub fn has_line_to(&self, cell: Cell) -> bool {
        self.sight.in_view.has(cell)
    }

    /// What the character takes a foe's stats to be.
    pub fn believed(&self, foe: Foe) -> Stats {
        foe.known.believed(foe.stats, self.run.floor.depth())
    }

    /// A multi-hued monster has another of its colours every turn.
    pub fn look_of(&self, foe: Foe) -> Look {
        let mut dice =
            Stream::Cosmetic.generator(self.run.seed, &[self.clock.turn, foe.uid.0.into()]);
        let hue = names::hues(&self.content, foe.known.kind)
            .choose(&mut dice)
            .copied();
        hue.unwrap_or_else(|| names::look_of(&self.content, foe.known.kind, foe.ghost))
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
        self.map.tile(cell).is_some() && self.areas.iter().any(|area| area.0.contains(&cell))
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
        self.source.reach(self.me.entity)
    }

    pub fn embrace_odds(&self) -> Result<EmbraceOdds, Refusal> {
        self.source.odds(self.me.entity)
    }

    /// Whether the Source is not held, and would be for certain if reached for.
    pub fn can_embrace_surely(&self) -> bool {
        self.me.holding.is_none()
            && self
                .embrace_odds()
                .is_ok_and(|odds| odds.of_holding().is_certain())
    }

    /// Every perceived monster, nearest first.
    pub fn contacts(&self) -> Vec<Contact<'_>> {
        let contact = |body| {
            let BodyItem {
                entity,
                position: &Position(cell),
                perceived,
                ..
            } = body;
            let sense = perceived.now.sense()?;
            let foe = perceived.now.is_full().then(|| Foe {
                uid: *body.uid,
                cell,
                id: body.monster.0,
                known: Recollection::of(&self.content, &self.memory, body.monster.0),
                is_spawned: body.spawned,
                ghost: body.ghost,
                stats: body.stats,
                health: *body.health,
                awareness: *body.awareness,
                statuses: body.statuses,
                holding: body.channeler.copied().filter(|_| body.holding),
            });
            let is_attacking = perceived.is_attacking(self.clock.turn);
            Some(Contact {
                entity,
                cell,
                sense,
                is_attacking,
                foe,
            })
        };
        let mut contacts: Vec<_> = self.monsters.iter().filter_map(contact).collect();
        contacts
            .sort_by_key(|contact| (self.here().squared_distance_to(contact.cell), contact.cell));
        contacts
    }

    pub fn contact_at(&self, cell: Cell) -> Option<Contact<'_>> {
        self.contacts()
            .into_iter()
            .find(|contact| contact.cell == cell)
    }

    /// The contacts that make it unwise to do anything without thinking.
    pub fn threats(&self) -> Vec<Contact<'_>> {
        let mut contacts = self.contacts();
        contacts.retain(|contact| {
            let is_adjacent = self.here().steps_to(contact.cell) <= 1;
            contact
                .foe
                .map_or(is_adjacent || contact.is_attacking, |foe| {
                    // One that is only sensed through a wall is no reason to stop.
                    let is_close = self.has_line_to(foe.cell) && !foe.stays_put();
                    let can_harm = is_adjacent || is_close || contact.is_attacking;
                    can_harm && !foe.known.is(Trait::Inert) && !foe.awareness.is_asleep()
                })
        });
        contacts
    }

    /// Where an ability would go, as far as the character can tell.
    pub fn footprint(&self, shape: Shape, aim: Cell) -> Footprint {
        let contacts = self.contacts();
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
