//! The creatures that the character perceives, friends and foes, and what can be told of each.

use bevy::{ecs::query::QueryData, prelude::*};
use rand::seq::IndexedRandom;

use super::{
    Knowledge, Recollection,
    describe::Card,
    memory::{recall, recall_with},
    names,
};
use crate::{
    content::{Hindrance, Id, Look, MonsterDef, Sense, Trait},
    grid::Cell,
    model::*,
    rules::companions::comes_along,
};

#[derive(QueryData)]
pub struct Body {
    entity: Entity,
    uid: &'static Uid,
    position: &'static Position,
    pub(super) perceived: &'static Perceived,
    monster: &'static Monster,
    ghost: Option<&'static Ghost>,
    pub(super) ally: Option<&'static Ally>,
    stats: &'static Stats,
    health: &'static Health,
    pub(super) awareness: &'static Awareness,
    statuses: &'static Statuses,
    channeler: Option<&'static Channeler>,
    stamina: Option<&'static Stamina>,
    shielded: Option<&'static Shielded>,
    holding: Has<Holding>,
    burnt_out: Has<BurntOut>,
    spawned: Has<Spawned>,
    polymorphed: Has<Polymorphed>,
}

/// A monster that is perceived, in part or in full. A phantom of the taint passes for one.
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
    pub ghost: Option<&'a Ghost>,
    pub ally: Option<Ally>,
    /// These two are the truth, which goes no further than memory allows.
    stats: &'a Stats,
    pub(super) health: Health,
    /// Bred or summoned.
    pub is_spawned: bool,
    pub is_polymorphed: bool,
    /// It will stay where it is, however much it would like to get at the character.
    pub stays_put: bool,
    pub awareness: Awareness,
    pub statuses: &'a Statuses,
    pub holding: Option<Channeler>,
    pub shielded: Option<&'a Shielded>,
    pub is_burnt_out: bool,
    /// Only a friend tells how tired they are.
    pub stamina: Option<Stamina>,
}

impl Foe<'_> {
    pub fn is(self, hindrance: Hindrance) -> bool {
        self.stats.is(hindrance)
    }

    /// Whether its bar stands below this percent.
    pub fn is_below(self, percent: i32) -> bool {
        self.health.is_below(percent)
    }

    pub fn is_resident(self) -> bool {
        self.ally.is_some_and(|ally| !ally.is_companion())
    }
}

impl Knowledge<'_, '_> {
    /// Every perceived creature, nearest first.
    pub fn everyone(&self) -> Vec<Contact<'_>> {
        self.perceived(|_| true)
    }

    fn perceived(&self, is_wanted: impl Fn(Entity) -> bool) -> Vec<Contact<'_>> {
        let contact = |body| {
            let BodyItem {
                entity,
                position: &Position(cell),
                perceived,
                monster: &Monster(id),
                ..
            } = body;
            let (sense, kind) = (perceived.now.sense()?, &self.content[id]);
            let foe = perceived.now.is_full().then(|| Foe {
                uid: *body.uid,
                cell,
                id,
                known: Recollection::of(&self.content, &self.memory, id),
                ghost: body.ghost,
                ally: body.ally.copied(),
                stats: body.stats,
                health: *body.health,
                is_spawned: body.spawned,
                is_polymorphed: body.polymorphed,
                stays_put: kind.is(Trait::Rooted) || perceived.is_lurking(kind, *body.health),
                awareness: *body.awareness,
                statuses: body.statuses,
                holding: body.channeler.copied().filter(|_| body.holding),
                shielded: body.shielded,
                is_burnt_out: body.burnt_out,
                stamina: body.ally.and(body.stamina.copied()),
            });
            Some(Contact {
                entity,
                cell,
                sense,
                is_attacking: perceived.is_attacking(self.clock.turn),
                foe,
            })
        };
        let phantom = |(entity, &Position(cell), perceived): (_, _, &Perceived)| {
            Some(Contact {
                entity,
                cell,
                sense: perceived.now.sense()?,
                is_attacking: false,
                foe: None,
            })
        };
        let mut contacts = Vec::with_capacity(self.sensed.monsters.len());
        for &entity in self.sensed.monsters.iter().filter(|&&it| is_wanted(it)) {
            contacts.extend(match self.monsters.get(entity) {
                Ok(body) => contact(body),
                Err(_) => self.phantoms.get(entity).ok().and_then(phantom),
            });
        }
        // A phantom never hides a monster that shares its cell.
        let place = |it: &Contact| (self.here().squared_distance_to(it.cell), it.cell);
        let is_phantom = |it: &Contact| self.phantoms.contains(it.entity);
        contacts.sort_by(|a, b| {
            let by_place = place(a).cmp(&place(b));
            by_place.then_with(|| is_phantom(a).cmp(&is_phantom(b)))
        });
        contacts.dedup_by_key(|contact| contact.cell);
        contacts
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

    /// The companions who would be left behind if the character left the floor now.
    pub fn stragglers(&self) -> Vec<Foe<'_>> {
        let (rules, mut companions) = (&self.content.rules.companions, self.companions());
        companions.retain(|it| {
            it.ally.is_some_and(|ally| {
                ally.travels() && !comes_along(rules, ally, it.cell, self.here(), &self.sight)
            })
        });
        companions
    }

    /// Whether a resident has a quest to give, or one to pay for.
    pub fn has_news(&self, resident: Foe) -> bool {
        let Some((_, resident)) = self.townsfolk.resident_at(resident.cell) else {
            return false;
        };
        self.townsfolk.offers(resident).into_iter().any(|it| {
            matches!(it, Request::Quest(_)) && self.townsfolk.verdict(resident, it).is_ok()
        })
    }

    pub fn contact_at(&self, cell: Cell) -> Option<Contact<'_>> {
        self.everyone()
            .into_iter()
            .find(|contact| contact.cell == cell)
    }

    /// From each holder of a shield or a leash to its victim, where both are perceived.
    pub fn threads(&self) -> Vec<(Cell, Cell)> {
        let perceived = || {
            self.monsters
                .iter()
                .filter(|body| body.perceived.now != Perception::Unseen)
        };
        let cell_of = |uid: &Uid| match uid == self.me.uid {
            true => Some(self.here()),
            false => perceived()
                .find(|body| body.uid == uid)
                .map(|body| body.position.0),
        };
        let shields = perceived()
            .map(|body| (body.shielded, body.position.0))
            .chain([(self.me.shielded, self.here())]);
        let held = shields.flat_map(|(shield, victim)| {
            shield
                .into_iter()
                .flat_map(|it| &it.holders)
                .map(move |holder| (holder, victim))
        });
        let leashed = self.me.collared.map(|collar| (&collar.by, self.here()));
        let mut threads: Vec<_> = held
            .chain(leashed)
            .filter_map(|(holder, victim)| Some((cell_of(holder)?, victim)))
            .collect();
        threads.sort_unstable();
        threads
    }

    /// What the character takes a foe's stats to be.
    pub fn believed(&self, foe: Foe) -> Stats {
        foe.known.believed(foe.stats, self.run.floor.depth())
    }

    /// What is remembered of its kind. A companion or a ghost has numbers of its own.
    pub fn recall(&self, foe: Foe) -> Card {
        match foe.ally.is_some() || foe.ghost.is_some() {
            true => recall_with(&self.content, foe.known, foe.stats.clone()),
            false => recall(&self.content, foe.known),
        }
    }

    /// The character, or the form that they have taken.
    pub fn own_look(&self) -> Look {
        let form = self
            .me
            .statuses
            .ids()
            .find_map(|status| self.content[status].form.as_ref()?.look);
        form.unwrap_or_else(|| names::portrait(&self.content, self.me.character))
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
}
