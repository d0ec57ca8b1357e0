//! The creatures that the character perceives, friends and foes, and what can be told of each.

use bevy::{
    ecs::{query::QueryData, resource::IsResource, system::SystemParam},
    prelude::*,
};

use super::{Recollection, names};
use crate::{
    content::{Content, Hindrance, Id, Language, MonsterDef, Name, Sense, Trait},
    engine::{
        Ally, Channeler, Clock, Dead, Elite, Fact, Gathering, Health, Holding, Identity, Leading,
        Linked, Monster, MonsterMemory, Perceived, Polymorphed, Position, Route, Sensed, Sight,
        Spawned, Stamina, Stats, Statuses, Uid,
    },
    grid::Cell,
};

/// A component that shows on a creature that the character perceives.
pub trait Visible: Component {}

impl Visible for Gathering {}
impl Visible for Leading {}
impl Visible for Linked {}
impl Visible for Elite {}
impl Visible for Route {}
impl Visible for crate::engine::Warder {}

#[derive(QueryData)]
struct Body {
    uid: &'static Uid,
    position: &'static Position,
    perceived: &'static Perceived,
    /// `None` for a phantom.
    monster: Option<(
        &'static Monster,
        &'static Stats,
        &'static Health,
        &'static Statuses,
    )>,
    identity: Option<&'static Identity>,
    ally: Option<&'static Ally>,
    channeler: Option<&'static Channeler>,
    stamina: Option<&'static Stamina>,
    holding: Has<Holding>,
    spawned: Has<Spawned>,
    polymorphed: Has<Polymorphed>,
    components: EntityRef<'static>,
}

/// A monster that is perceived, in part or in full. A phantom passes for one.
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

impl Contact<'_> {
    pub fn is_friend(self) -> bool {
        self.foe.is_some_and(|foe| foe.ally.is_some())
    }
}

/// What can be told of a monster that is perceived in full, even if it is a friend.
#[derive(Clone, Copy)]
pub struct Foe<'a> {
    pub uid: Uid,
    pub cell: Cell,
    pub id: Id<MonsterDef>,
    pub known: Recollection<'a>,
    pub identity: Option<&'a Identity>,
    pub ally: Option<Ally>,
    /// These two are the truth, which goes no further than memory allows.
    pub(super) true_stats: &'a Stats,
    health: Health,
    /// Bred or summoned.
    pub is_spawned: bool,
    pub is_polymorphed: bool,
    /// It will stay where it is, however much it would like to get at the character.
    pub stays_put: bool,

    pub statuses: &'a Statuses,
    pub holding: Option<Channeler>,

    /// Only a friend tells how tired they are.
    pub stamina: Option<Stamina>,
    components: EntityRef<'a>,
}

impl<'a> Foe<'a> {
    pub fn get<C: Visible>(self) -> Option<&'a C> {
        self.components.get()
    }

    /// "the wolf", or a unique's own name.
    pub fn name(self) -> Name {
        names::definite(self.known.content, self.known.kind, self.identity)
    }

    pub fn language(self) -> &'a Language {
        self.known.content.language()
    }

    /// How much of its bar is filled.
    pub fn health_fraction(self) -> f32 {
        self.health.fraction()
    }

    /// Rounded up, since nothing alive has none.
    pub fn health_percent(self) -> u64 {
        let [current, max] = [self.health.current, self.health.max].map(|it| it.max(1) as u64);
        (100 * current).div_ceil(max)
    }

    /// Its health in points, once its kind has been measured.
    pub fn measured_health(self) -> Option<Health> {
        self.known.knows(Fact::Toughness).then_some(self.health)
    }

    /// The stats of a companion, or of someone in particular, who has numbers of their own and no secrets.
    pub fn own_stats(self) -> Option<&'a Stats> {
        (self.ally.is_some() || self.identity.is_some()).then_some(self.true_stats)
    }

    pub fn is(self, hindrance: Hindrance) -> bool {
        self.true_stats.is(hindrance)
    }

    /// Whether its bar stands below this percent.
    pub fn is_below(self, percent: i32) -> bool {
        self.health.is_below(percent)
    }

    pub fn is_resident(self) -> bool {
        self.ally.is_some_and(|ally| !ally.is_companion())
    }
}

#[derive(SystemParam)]
pub struct KnownCreatures<'w, 's> {
    pub memory: Res<'w, MonsterMemory>,
    content: Res<'w, Content>,
    clock: If<Res<'w, Clock>>,
    sight: Res<'w, Sight>,
    sensed: Res<'w, Sensed>,
    bodies: Query<'w, 's, Body, (Without<Dead>, Without<IsResource>)>,
    allies: Query<'w, 's, (), With<Ally>>,
}

impl KnownCreatures<'_, '_> {
    /// Every perceived creature, nearest first.
    pub fn everyone(&self) -> Vec<Contact<'_>> {
        self.perceived(|_| true)
    }

    /// `None` unless it is perceived.
    pub fn contact(&self, entity: Entity) -> Option<Contact<'_>> {
        let body = self.bodies.get(entity).ok()?;
        let (cell, perceived) = (body.position.0, body.perceived);
        let sense = perceived.now.sense()?;
        let foe = body.monster.filter(|_| perceived.now.is_full()).map(
            |(&Monster(id), stats, &health, statuses)| {
                let kind = &self.content[id];
                Foe {
                    uid: *body.uid,
                    cell,
                    id,
                    known: Recollection::of(&self.content, &self.memory, id),
                    identity: body.identity,
                    ally: body.ally.copied(),
                    true_stats: stats,
                    health,
                    is_spawned: body.spawned,
                    is_polymorphed: body.polymorphed,
                    stays_put: kind.is(Trait::Rooted) || perceived.is_lurking(kind, health),
                    statuses,
                    holding: body.channeler.copied().filter(|_| body.holding),
                    stamina: body.ally.and(body.stamina.copied()),
                    components: body.components,
                }
            },
        );
        Some(Contact {
            entity,
            cell,
            sense,
            is_attacking: perceived.is_attacking(self.clock.turn),
            foe,
        })
    }

    fn perceived(&self, is_wanted: impl Fn(Entity) -> bool) -> Vec<Contact<'_>> {
        let mut contacts = Vec::with_capacity(self.sensed.monsters.len());
        let wanted = self.sensed.monsters.iter().filter(|&&it| is_wanted(it));
        contacts.extend(wanted.filter_map(|&it| self.contact(it)));
        // A phantom never hides a monster that shares its cell.
        let place = |it: &Contact| (self.sight.origin.squared_distance_to(it.cell), it.cell);
        let is_phantom = |it: &Contact| {
            self.bodies
                .get(it.entity)
                .is_ok_and(|it| it.monster.is_none())
        };
        contacts.sort_by(|a, b| {
            place(a)
                .cmp(&place(b))
                .then_with(|| is_phantom(a).cmp(&is_phantom(b)))
        });
        contacts.dedup_by_key(|contact| contact.cell);
        contacts
    }

    /// The id and cell of each creature that is perceived at all, with this component if it has one.
    pub fn placed<C: Visible>(&self) -> impl Iterator<Item = (Uid, Cell, Option<&C>)> {
        self.bodies
            .iter_many(&self.sensed.monsters)
            .map(|it| (*it.uid, it.position.0, it.components.get()))
    }

    /// Whether no foe is left on the floor. Quests and trials that ask for this tell the player so.
    pub fn are_all_friends(&self) -> bool {
        self.bodies
            .iter()
            .all(|it| it.monster.is_none() || it.ally.is_some())
    }

    /// Every perceived monster that is no friend, nearest first.
    pub fn contacts(&self) -> Vec<Contact<'_>> {
        if !self.sensed.has_strangers {
            return Vec::new();
        }
        let mut contacts = self.everyone();
        contacts.retain(|contact| !contact.is_friend());
        contacts
    }

    pub fn friends(&self) -> Vec<Foe<'_>> {
        self.perceived(|creature| self.allies.contains(creature))
            .into_iter()
            .filter_map(|contact| contact.foe)
            .collect()
    }

    pub fn companions(&self) -> Vec<Foe<'_>> {
        let mut friends = self.friends();
        friends.retain(|friend| !friend.is_resident());
        friends
    }

    pub fn contact_at(&self, cell: Cell) -> Option<Contact<'_>> {
        let is_there = |it| self.bodies.get(it).is_ok_and(|it| it.position.0 == cell);
        self.perceived(is_there).pop()
    }
}
