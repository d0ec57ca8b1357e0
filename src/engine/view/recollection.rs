//! Which of a kind's attributes the player knows.

use bevy::prelude::*;
use strum::VariantArray;

use crate::{
    content::{
        Carrier, Content, Element, Id, MonsterDef, PowerDef, SpellDef, Stat, StatusDef, Trait,
        TriggerId,
    },
    engine::{Deed, Fact, Lore, MonsterMemory, Stats},
};

/// One kind of monster, as far as it is remembered.
#[derive(Clone, Copy)]
pub struct Recollection<'a> {
    pub content: &'a Content,
    pub id: Id<MonsterDef>,
    pub kind: &'a MonsterDef,
    pub lore: &'a Lore,
    /// A ghost, a friend or a practice target has no secrets.
    is_complete: bool,
}

impl<'a> Recollection<'a> {
    pub fn of(content: &'a Content, memory: &'a MonsterMemory, id: Id<MonsterDef>) -> Self {
        let kind = &content[id];
        let is_ghostly = content.ghosts.forms.iter().any(|form| form.body == id);
        Self {
            content,
            id,
            kind,
            lore: memory.of(id),
            is_complete: is_ghostly || kind.is(Trait::Inert) || kind.serves.is_some(),
        }
    }

    pub fn knows(self, fact: Fact) -> bool {
        let is_probeable = !matches!(
            fact,
            Fact::Blow | Fact::BlowStrength | Fact::Power(_) | Fact::Spell(_)
        );
        // One that never strikes cannot be caught at it.
        let is_moot =
            fact == Fact::BlowStrength && self.kind.blow.is_none() && self.knows(Fact::Toughness);
        is_moot
            || self.is_complete
            || self.lore.knows(&fact)
            || (is_probeable && self.lore.knows(&Fact::Probed))
    }

    /// Its level, depth, worth and what sort of creature it is.
    pub fn knows_nature(self) -> bool {
        self.lore.count(Deed::Slain) > 0 || self.knows(Fact::Toughness)
    }

    /// Whether it is known to have this trait.
    pub fn is(self, wanted: Trait) -> bool {
        use Trait::*;
        let is_implied = match wanted {
            Unique | MultiHued | Flying | Rooted | Inert | Invisible | MimicsTerrain | Guards
            | Patrols | BindsEscort | Immovable => true,
            HuntsCompanions => self.knows(Fact::BlowStrength),
            Animal | Demon | Undead | Evil | WarmBlooded => self.knows_nature(),
            Evasive => self.knows(Fact::Toughness),
            Erratic => self.knows(Fact::Senses),
            Archer => self.knows(Fact::Habits),
            ResistsSleep => self.knows(Fact::Sleep),
            _ => false,
        };
        self.kind.is(wanted) && (is_implied || self.knows(Fact::Trait(wanted)))
    }

    pub fn knows_element(self, element: Element) -> bool {
        matches!(element, Element::Physical | Element::Force) || self.knows(Fact::Element(element))
    }

    pub fn knows_status(self, status: Id<StatusDef>) -> bool {
        self.knows(Fact::Status(status.to_string()))
    }

    pub fn knows_power(self, power: Id<PowerDef>) -> bool {
        self.knows(Fact::Power(power.to_string()))
    }

    pub fn knows_spell(self, spell: Id<SpellDef>) -> bool {
        self.knows(Fact::Spell(spell.to_string()))
    }

    /// What the character takes a monster's stats to be: the truth where it is known, and that of
    /// a plain creature of level `guess` where it is not.
    pub fn believed(self, truth: &Stats, guess: i32) -> Stats {
        let mut stats = Stats::at_level(if self.knows_nature() {
            truth.level
        } else {
            guess
        });
        let mut reveal = |known: &[Stat]| known.iter().for_each(|&it| stats[it] = truth[it]);
        // A channeler can feel that weaves would come apart on it.
        reveal(&[Stat::Speed, Stat::Unweaving]);
        if self.knows(Fact::Toughness) {
            reveal(&[Stat::Health, Stat::Armour, Stat::Evasion]);
        }
        for &element in Element::VARIANTS
            .iter()
            .filter(|&&it| self.knows_element(it))
        {
            reveal(element.stat().as_slice());
        }
        if self.knows(Fact::BlowStrength) {
            reveal(&[Stat::Accuracy, Stat::Damage]);
            stats.blow.clone_from(&truth.blow);
        }
        stats.traits = truth.traits.iter().filter(|&it| self.is(it)).collect();
        stats.hindrances.clone_from(&truth.hindrances);
        // What a status does is no secret.
        let is_known = |it: &TriggerId| {
            !matches!(it.0, Carrier::Monster(_)) || self.knows(Fact::Trigger(it.1))
        };
        stats.triggers = truth.triggers.iter().copied().filter(is_known).collect();
        stats.immune = truth
            .immune
            .iter()
            .copied()
            .filter(|&it| self.knows_status(it))
            .collect();
        stats.powers = truth
            .powers
            .iter()
            .copied()
            .filter(|&it| self.knows_power(it))
            .collect();
        stats.spells = truth
            .spells
            .iter()
            .copied()
            .filter(|&it| self.knows_spell(it))
            .collect();
        stats
    }
}
