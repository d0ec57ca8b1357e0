//! A creature's numbers, all sources counted.

mod derive;
mod sources;

pub use self::derive::*;

use std::ops::{Index, IndexMut};

use bevy::prelude::*;
use strum::VariantArray;

use super::{Gait, TURN_ENERGY};
use crate::content::{
    Blow, Carrier, Content, Detection, Effect, Element, Hindrance, Id, ItemDef, KnackDef, Light,
    Make, Modifiers, Passive, PowerDef, Sex, Skill, SkillLevels, SpellDef, Stat, StatusDef, Trait,
    Traits, TriggerId, WeaponClass,
};

/// The strength at which a creature hits no harder and no softer.
pub const ORDINARY_STRENGTH: i32 = 10;

/// Worked out from a creature's kind, gear and statuses whenever they or the content change.
/// It is never saved.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Stats {
    values: Values,
    pub level: i32,
    pub sex: Option<Sex>,
    pub skills: SkillLevels,
    pub blow: Option<Blow>,
    /// The energy that a blow takes.
    pub blow_energy: i32,
    /// That of the weapon which it strikes with.
    pub weapon: Option<WeaponClass>,
    /// What its launcher does, if it has one.
    pub shot: Option<Vec<Effect>>,
    /// What missiles add to its accuracy and damage.
    pub missile_accuracy: i32,
    pub missile_damage: i32,
    pub spells: Vec<Id<SpellDef>>,
    pub powers: Vec<Id<PowerDef>>,
    /// It has a spell, or a power that is one.
    pub casts: bool,
    pub traits: Traits,
    pub triggers: Vec<TriggerId>,
    pub detections: Vec<Detection>,
    pub light: Option<Light>,
    pub hindrances: Vec<Hindrance>,
    pub immune: Vec<Id<StatusDef>>,
    /// The schools that a god makes easier.
    pub eased: Vec<Skill>,
}

#[derive(Clone, Debug, PartialEq)]
struct Values([i32; Stat::VARIANTS.len()]);

impl Default for Values {
    fn default() -> Self {
        Self([0; Stat::VARIANTS.len()])
    }
}

impl Stats {
    /// Monsters do not tell the schools apart: they have one level in all of them.
    pub fn train_magic(&mut self, level: i32) {
        for &skill in Skill::VARIANTS {
            if skill.is_magic() {
                self.skills.set(skill, level);
            }
        }
    }

    pub fn at_level(level: i32) -> Self {
        Self { level, ..default() }
    }

    /// The accuracy of its missiles.
    pub fn aim(&self) -> i32 {
        self[Stat::Accuracy] + self.missile_accuracy
    }

    pub fn add(&mut self, modifiers: &Modifiers) {
        for (stat, amount) in modifiers.iter() {
            self[stat] += amount;
        }
    }

    /// Takes on what a status does for as long as it lasts.
    pub fn bear(&mut self, status: &StatusDef) {
        self.add(&status.modifiers);
        self.hindrances.extend(status.hinders);
        self.detections.extend(status.detects);
        self.immune.extend(&status.wards);
        if let Some(blow) = status.form.as_ref().and_then(|form| form.blow.clone()) {
            (self.blow, self.blow_energy, self.weapon) = (Some(blow), TURN_ENERGY, None);
        }
        if status.invisible {
            self.traits = self.traits.with(Trait::Invisible);
        }
        if status.lifts {
            self.traits = self.traits.with(Trait::Flying);
        }
    }

    fn take_on(&mut self, passive: Passive) {
        self.add(passive.modifiers);
        self.detections.extend(passive.detects);
        self.immune.extend(passive.immune);
    }

    pub fn add_knack(&mut self, content: &Content, id: Id<KnackDef>) {
        self.take_on(content[id].passive());
        self.carry(content, Carrier::Knack(id));
    }

    /// What a piece of gear gives by its kind, its quality and its properties.
    pub fn add_gear(&mut self, content: &Content, kind: Id<ItemDef>, make: Make) {
        self.take_on(content[kind].passive());
        self.carry(content, Carrier::Item(kind));
        if let Some(each) = content[kind]
            .slot
            .and_then(|it| content.rules.gear.per_quality.get(&it))
        {
            (0..make.quality).for_each(|_| self.add(each));
        }
        for id in make.properties() {
            self.take_on(content[id].passive());
            self.carry(content, Carrier::Property(id));
        }
    }

    pub fn carry(&mut self, content: &Content, carrier: Carrier) {
        self.triggers
            .extend(content.triggers_of(carrier).map(|it| it.0));
    }

    pub fn wields(&self, class: WeaponClass) -> bool {
        self.weapon == Some(class) || (class == WeaponClass::Bow && self.shot.is_some())
    }

    pub fn has(&self, wanted: Trait) -> bool {
        self.traits.has(wanted)
    }

    /// Whether it touches the ground, and so meets what is there.
    pub fn treads(&self) -> bool {
        !self.has(Trait::Flying)
    }

    /// Whether light would show `other` to this creature.
    pub fn can_see(&self, other: &Self) -> bool {
        !other.has(Trait::Invisible) || self[Stat::SeeInvisible] > 0
    }

    pub fn gait(&self) -> Gait {
        Gait {
            opens_doors: self.has(Trait::OpensDoors) || self.has(Trait::BashesDoors),
            passes_walls: self.has(Trait::PassesWalls),
            flies: self.has(Trait::Flying),
            swims: self.has(Trait::Swims),
            fireproof: self.takes(Element::Fire) == 0,
        }
    }

    /// The percent of some damage that gets through.
    pub fn takes(&self, element: Element) -> i32 {
        match element.stat() {
            Some(stat) if element.is_bane() => self[stat].clamp(0, 300),
            Some(stat) => 100 - self[stat].clamp(-100, 100),
            None if element == Element::Hellfire => {
                (2 * self.takes(Element::Fire) + self.takes(Element::Dark)) / 3
            }
            None => 100,
        }
    }

    pub fn is(&self, hindrance: Hindrance) -> bool {
        self.hindrances.contains(&hindrance)
    }
}

impl Index<Stat> for Stats {
    type Output = i32;

    fn index(&self, stat: Stat) -> &i32 {
        &self.values.0[stat as usize]
    }
}

impl IndexMut<Stat> for Stats {
    fn index_mut(&mut self, stat: Stat) -> &mut i32 {
        &mut self.values.0[stat as usize]
    }
}
