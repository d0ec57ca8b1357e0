//! A creature's numbers, all sources counted.

use std::ops::{Index, IndexMut};

use bevy::prelude::*;

use crate::content::{
    Blow, Hindrance, Id, Light, Modifiers, Power, SkillLevels, SpellDef, Stat, StatusDef,
};

/// Worked out from a creature's kind, gear and statuses whenever they or the content change.
/// It is never saved.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Stats {
    values: [i32; Stat::ALL.len()],
    pub level: i32,
    pub skills: SkillLevels,
    pub blow: Option<Blow>,
    /// The energy that a blow takes.
    pub blow_energy: i32,
    /// The accuracy and extra damage of missiles.
    pub aim: i32,
    pub missile_damage: i32,
    pub spells: Vec<Id<SpellDef>>,
    pub powers: Vec<Power>,
    pub light: Option<Light>,
    pub hindrances: Vec<Hindrance>,
    pub immune: Vec<Id<StatusDef>>,
}

impl Stats {
    pub fn at_level(level: i32) -> Self {
        Self { level, ..default() }
    }

    pub fn add(&mut self, modifiers: &Modifiers) {
        for (stat, amount) in modifiers.iter() {
            self[stat] += amount;
        }
    }

    pub fn is(&self, hindrance: Hindrance) -> bool {
        self.hindrances.contains(&hindrance)
    }
}

impl Index<Stat> for Stats {
    type Output = i32;

    fn index(&self, stat: Stat) -> &i32 {
        &self.values[stat as usize]
    }
}

impl IndexMut<Stat> for Stats {
    fn index_mut(&mut self, stat: Stat) -> &mut i32 {
        &mut self.values[stat as usize]
    }
}
