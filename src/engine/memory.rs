//! What the player has learnt of each kind of monster, over all their characters.
//!
//! No rule reads it, so it is no part of a run's state. Its keys are plain text and not checked
//! ids: what was learnt of a mod's monster is kept while the mod is away.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::content::{Content, Element, Id, MonsterDef, PowerDef, SpellDef, StatusDef, Trait};

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MonsterMemory(BTreeMap<String, Lore>);

/// What is remembered of one kind. It has an entry from its first sighting.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lore {
    counts: BTreeMap<Deed, u32>,
    facts: BTreeSet<Fact>,
    /// The most items that one has been seen to leave.
    pub most_drops: u32,
}

/// Something that is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Deed {
    Slain,
    /// It killed one of the player's characters.
    Slew,
    /// The player swung or shot at it.
    Attacked,
    /// It swung at someone.
    Struck,
    Woke,
    UsedPower,
}

/// Something that is known once it has been witnessed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Fact {
    Trait(Trait),
    /// How it takes this damage.
    Element(Element),
    /// Whether it is immune to the status with this id.
    Status(String),
    Power(String),
    Spell(String),
    /// The trigger at this place in its list.
    Trigger(u8),
    /// One of its blows has landed.
    Blow,
    /// The damage and accuracy of its blow.
    BlowStrength,
    /// Its health, armour and evasion.
    Toughness,
    /// How it sleeps, hears, sees and tracks.
    Senses,
    /// How often it uses its powers, and how well it chooses.
    Habits,
    /// Whether a spell can put it to sleep.
    Sleep,
    Mind,
    Cloud,
    Regeneration,
    Cowardice,
    /// A ghost has said the line with this digest.
    Said(u32),
    /// Everything but its blows, powers and spells.
    Probed,
}

static NOTHING: Lore = Lore {
    counts: BTreeMap::new(),
    facts: BTreeSet::new(),
    most_drops: 0,
};

impl MonsterMemory {
    pub fn has_met(&self, kind: Id<MonsterDef>) -> bool {
        self.0.contains_key(kind.as_str())
    }

    pub fn of(&self, kind: Id<MonsterDef>) -> &Lore {
        self.0.get(kind.as_str()).unwrap_or(&NOTHING)
    }

    pub fn meet(&mut self, kind: Id<MonsterDef>) {
        if !self.has_met(kind) {
            self.entry(kind);
        }
    }

    /// Knows all that a probe, and a long acquaintance, would teach of a kind.
    pub fn study(&mut self, kind: Id<MonsterDef>, monster: &MonsterDef) {
        self.entry(kind).learn(Fact::Probed);
        self.learn_attacks(kind, monster);
    }

    /// Knows its blow, and its powers and spells and how it uses them.
    pub fn learn_attacks(&mut self, kind: Id<MonsterDef>, monster: &MonsterDef) {
        let powers = monster
            .all_powers()
            .map(|power| Fact::Power(power.to_string()));
        let spells = monster
            .channels
            .iter()
            .flat_map(|channels| &channels.spells);
        let spells = spells.map(|spell| Fact::Spell(spell.to_string()));
        let facts = &mut self.entry(kind).facts;
        facts.extend(
            [Fact::Habits, Fact::Blow, Fact::BlowStrength]
                .into_iter()
                .chain(
                    (0..=u8::MAX)
                        .take(monster.triggers.len())
                        .map(Fact::Trigger),
                )
                .chain(powers)
                .chain(spells),
        );
    }

    pub fn entry(&mut self, kind: Id<MonsterDef>) -> &mut Lore {
        self.0.entry(kind.as_str().into()).or_default()
    }

    /// Takes in whatever `now` has gained since `before`. Counts add up, so that games played side
    /// by side lose nothing of each other's.
    pub fn add_gains(&mut self, before: &Self, now: &Self) {
        for (kind, lore) in &now.0 {
            let earlier = before.0.get(kind).unwrap_or(&NOTHING);
            let kept = self.0.entry(kind.clone()).or_default();
            for (&deed, &count) in &lore.counts {
                let gained = count.saturating_sub(earlier.count(deed));
                let total = kept.count(deed).saturating_add(gained).max(count);
                kept.counts.insert(deed, total);
            }
            kept.facts.extend(lore.facts.iter().cloned());
            kept.most_drops = kept.most_drops.max(lore.most_drops);
        }
    }

    /// Knows of each renamed monster, power, spell and condition all that it knew under the old id.
    pub fn follow_renames(&mut self, content: &Content) {
        let renamed = |fact: &Fact| match fact {
            Fact::Status(id) => content
                .renamed::<StatusDef>(id)
                .map(|it| Fact::Status(it.into())),
            Fact::Power(id) => content
                .renamed::<PowerDef>(id)
                .map(|it| Fact::Power(it.into())),
            Fact::Spell(id) => content
                .renamed::<SpellDef>(id)
                .map(|it| Fact::Spell(it.into())),
            _ => None,
        };
        if !content.has_renames() {
            return;
        }
        for (kind, mut lore) in self.0.clone() {
            lore.facts
                .extend(Vec::from_iter(lore.facts.iter().filter_map(renamed)));
            let kind = content
                .renamed::<MonsterDef>(&kind)
                .map_or(kind, str::to_owned);
            self.reconcile(&Self([(kind, lore)].into()));
        }
    }

    /// With the counts of `other` taken off its own.
    pub fn without_deeds_of(mut self, other: &Self) -> Self {
        for (kind, lore) in &mut self.0 {
            let theirs = other.0.get(kind).unwrap_or(&NOTHING);
            for (&deed, count) in &mut lore.counts {
                *count = count.saturating_sub(theirs.count(deed));
            }
        }
        self
    }

    /// Takes in another copy of the same memory, counting nothing twice.
    pub fn reconcile(&mut self, other: &Self) {
        self.add_gains(other, other);
    }
}

impl Lore {
    pub fn count(&self, deed: Deed) -> u32 {
        self.counts.get(&deed).copied().unwrap_or(0)
    }

    pub fn tally(&mut self, deed: Deed) {
        self.counts.insert(deed, self.count(deed).saturating_add(1));
    }

    pub fn knows(&self, fact: &Fact) -> bool {
        self.facts.contains(fact)
    }

    /// Says whether it was news.
    pub fn learn(&mut self, fact: Fact) -> bool {
        self.facts.insert(fact)
    }
}
