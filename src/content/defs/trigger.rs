//! Abilities that go off by themselves. Monsters, statuses, items, their properties, species, knacks, challenges and terrain carry them.

use serde::{Deserialize, Deserializer, Serialize};

use super::{
    Ability, ChallengeDef, Condition, Effect, Element, ItemDef, KnackDef, MonsterDef, PropertyDef,
    SpeciesDef, StatusDef, TerrainDef, common::certain,
};
use crate::content::{
    Content, Id,
    bounds::{amount, percent, positive, rank},
};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trigger {
    pub on: TriggerOccasion,
    #[serde(default)]
    pub when: Vec<Condition>,
    #[serde(default = "certain", deserialize_with = "percent")]
    pub chance: i32,
    /// The turns before it can go off again.
    #[serde(default, deserialize_with = "amount")]
    pub cooldown: i32,
    /// It goes off only once for each creature or cell.
    #[serde(default)]
    pub once: bool,
    /// It is aimed straight away from its target, and not at it.
    #[serde(default)]
    pub away: bool,
    pub ability: Ability,
}

/// What sets a trigger off. The other creature concerned, if there is one, is its target.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum TriggerOccasion {
    /// This and the next are of blows.
    Hits,
    IsHit,
    /// It lands a blow on a sleeper.
    Ambushes,
    /// A blow misses it.
    Dodges,
    /// It hurts another by a spell, a shot or anything else but a blow.
    Wounds,
    /// It hurts another by a shot from a launcher, or by a talent that makes one.
    Shoots,
    /// By anything that another creature does.
    IsHurt,
    Kills,
    Dies,
    /// A wound takes it below this percent of its health, and it lives.
    FallsBelow(#[serde(deserialize_with = "rank")] i32),
    /// A monster begins to hunt, or the player comes upon a foe.
    Notices,
    Casts,
    Embraces,
    DrawsDeep,
    IsStrained,
    FailsToCast,
    /// It stops holding the Source, by choice or not.
    LosesSource,
    /// A book or a scroll.
    Reads,
    Steps,
    /// This and the next are only of the player.
    Waits,
    CompanionIsHurt,
    /// Of terrain: a creature that does not fly comes onto it.
    IsSteppedOn,
    /// Of terrain: the player, beside it, chooses to do this to it.
    Used(Words),
    /// A boss comes to this phase, counted from 1.
    EntersPhase(u8),
    Touched(Element),
    Hears(SignalName),
    Every(#[serde(deserialize_with = "positive")] i32),
}

impl TriggerOccasion {
    pub fn suits_terrain(self) -> bool {
        matches!(
            self,
            Self::IsSteppedOn | Self::Used(_) | Self::Touched(_) | Self::Hears(_) | Self::Every(_)
        )
    }

    pub fn suits_creatures(self) -> bool {
        !matches!(self, Self::IsSteppedOn | Self::Used(_))
    }
}

impl Trigger {
    pub fn signals(&self) -> impl Iterator<Item = SignalName> {
        self.ability
            .all_effects()
            .filter_map(|effect| match *effect {
                Effect::Signal(name) => Some(name),
                _ => None,
            })
    }

    /// The item that it gives, if it gives one.
    pub fn gift(&self) -> Option<Id<ItemDef>> {
        self.ability
            .effects
            .iter()
            .find_map(|effect| match *effect {
                Effect::Give(kind) => Some(kind),
                _ => None,
            })
    }

    /// Whether it does more than speak and take notes.
    pub fn has_substance(&self) -> bool {
        self.ability.uses.is_some()
            || self
                .ability
                .all_effects()
                .any(|it| !matches!(it, Effect::Say(_) | Effect::Note(_)))
    }
}

/// The entry of the data that has a trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Carrier {
    Monster(Id<MonsterDef>),
    Item(Id<ItemDef>),
    Status(Id<StatusDef>),
    Species(Id<SpeciesDef>),
    Terrain(Id<TerrainDef>),
    Challenge(Id<ChallengeDef>),
    Knack(Id<KnackDef>),
    Property(Id<PropertyDef>),
}

impl Carrier {
    /// Its file, and its id there.
    pub(in crate::content) fn place(self) -> (&'static str, &'static str) {
        match self {
            Self::Monster(id) => ("data/monsters.ron", id.as_str()),
            Self::Item(id) => ("data/items.ron", id.as_str()),
            Self::Status(id) => ("data/statuses.ron", id.as_str()),
            Self::Species(id) => ("data/species.ron", id.as_str()),
            Self::Terrain(id) => ("data/terrain.ron", id.as_str()),
            Self::Challenge(id) => ("data/challenges.ron", id.as_str()),
            Self::Knack(id) => ("data/knacks.ron", id.as_str()),
            Self::Property(id) => ("data/properties.ron", id.as_str()),
        }
    }
}

/// A carrier, and a place in its list of triggers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TriggerId(pub(crate) Carrier, pub(crate) u8);

impl Content {
    fn list_of(&self, carrier: Carrier) -> &[Trigger] {
        match carrier {
            Carrier::Monster(id) => &self[id].triggers,
            Carrier::Item(id) => &self[id].triggers,
            Carrier::Status(id) => &self[id].triggers,
            Carrier::Species(id) => &self[id].triggers,
            Carrier::Terrain(id) => &self[id].triggers,
            Carrier::Challenge(id) => &self[id].triggers,
            Carrier::Knack(id) => &self[id].triggers,
            Carrier::Property(id) => &self[id].triggers,
        }
    }

    pub(crate) fn triggers_of(
        &self,
        carrier: Carrier,
    ) -> impl Iterator<Item = (TriggerId, &Trigger)> {
        (0..=u8::MAX)
            .map(move |place| TriggerId(carrier, place))
            .zip(self.list_of(carrier))
    }

    pub(crate) fn trigger(&self, TriggerId(carrier, place): TriggerId) -> Option<&Trigger> {
        self.list_of(carrier).get(usize::from(place))
    }

    /// Every trigger that anything has.
    pub(crate) fn triggers(&self) -> impl Iterator<Item = (TriggerId, &Trigger)> {
        (self.monsters.ids().map(Carrier::Monster))
            .chain(self.items.ids().map(Carrier::Item))
            .chain(self.statuses.ids().map(Carrier::Status))
            .chain(self.species.ids().map(Carrier::Species))
            .chain(self.terrain.ids().map(Carrier::Terrain))
            .chain(self.challenges.ids().map(Carrier::Challenge))
            .chain(self.knacks.ids().map(Carrier::Knack))
            .chain(self.properties.ids().map(Carrier::Property))
            .flat_map(|carrier| self.triggers_of(carrier))
    }
}

/// What a signal is called. Any name will do, so long as sender and listener agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SignalName(pub(crate) &'static str);

impl<'de> Deserialize<'de> for SignalName {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Id::<Self>::read_unchecked(from).map(|id| Self(id.as_str()))
    }
}

/// Text from a file, interned as ids are so that effects and events can be copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Words(pub(crate) &'static str);

impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from).map(|text| Self(Id::<Self>::new(&text).as_str()))
    }
}
