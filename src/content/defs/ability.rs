//! Spells, missiles and potions are all the same thing: a shape and a list of effects.

use serde::Deserialize;

use super::{Light, Look, Skill, Stat, StatusDef};
use crate::content::{
    Dice, Id,
    bounds::{amount, percent, reach, within},
};

pub const MAX_SPELL_LEVEL: i32 = 9;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    pub shape: Shape,
    pub effects: Vec<Effect>,
    /// What flies along the path, and the colour of the blast.
    #[serde(default)]
    pub look: Option<Look>,
    /// Missiles and bolts roll to hit unless this is set. Other shapes never roll.
    #[serde(default)]
    pub never_misses: bool,
}

/// Which cells an ability reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Shape {
    /// Only its user.
    Caster,
    /// Flies until it meets a creature.
    Missile {
        #[serde(deserialize_with = "reach")]
        range: i32,
    },
    /// Passes through every creature in a line.
    Bolt {
        #[serde(deserialize_with = "reach")]
        range: i32,
    },
    /// Flies like a missile and bursts. It can catch its user.
    Ball {
        #[serde(deserialize_with = "reach")]
        range: i32,
        #[serde(deserialize_with = "reach")]
        radius: i32,
    },
    /// Spreads from its user, who is spared.
    Burst {
        #[serde(deserialize_with = "reach")]
        radius: i32,
    },
}

impl Shape {
    /// How far it can be aimed, or `None` if it takes no aim.
    pub fn range(self) -> Option<i32> {
        match self {
            Self::Caster | Self::Burst { .. } => None,
            Self::Missile { range } | Self::Bolt { range } | Self::Ball { range, .. } => {
                Some(range)
            }
        }
    }
}

impl Ability {
    pub fn can_miss(&self) -> bool {
        !self.never_misses && matches!(self.shape, Shape::Missile { .. } | Shape::Bolt { .. })
    }

    pub fn does_damage(&self) -> bool {
        self.effects
            .iter()
            .any(|effect| matches!(effect, Effect::Damage { .. }))
    }
}

/// What happens to each creature that an ability reaches.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Effect {
    Damage {
        dice: Dice,
        #[serde(default)]
        element: Element,
        /// Each die gains this percent of the spell's power in sides.
        #[serde(default, deserialize_with = "percent")]
        growth: i32,
    },
    Heal(Dice),
    /// Gives a status. Against another creature the chance rises with power and falls with level.
    Inflict {
        status: Id<StatusDef>,
        turns: Dice,
        #[serde(default = "certain", deserialize_with = "amount")]
        chance: i32,
    },
    Cure(Id<StatusDef>),
    /// Puts a monster to sleep, with a chance like that of `Inflict`.
    Lull {
        #[serde(deserialize_with = "amount")]
        chance: i32,
    },
    /// Restores points of stamina, never past the limit for teas.
    Refresh(Dice),
    /// Drains points of stamina.
    Tire(Dice),
    /// Moves the target to a random free cell in its sight.
    Blink {
        #[serde(deserialize_with = "reach")]
        range: i32,
    },
    /// Throws the target away from the user.
    Push {
        #[serde(deserialize_with = "reach")]
        cells: i32,
    },
    /// Leaves a lasting light where the target stands.
    Illuminate(Light),
}

const fn certain() -> i32 {
    100
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Element {
    /// Lessened by armour.
    #[default]
    Physical,
    /// Lessened by nothing.
    Force,
    Fire,
    Cold,
    Lightning,
    Poison,
    Death,
}

impl Element {
    /// The stat that says what percent of this damage a creature ignores.
    pub fn resisted_by(self) -> Option<Stat> {
        match self {
            Self::Physical | Self::Force => None,
            Self::Fire => Some(Stat::ResistFire),
            Self::Cold => Some(Stat::ResistCold),
            Self::Lightning => Some(Stat::ResistLightning),
            Self::Poison => Some(Stat::ResistPoison),
            Self::Death => Some(Stat::ResistDeath),
        }
    }
}

/// A melee attack.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blow {
    /// "slash" for a weapon, "bites" for a monster.
    pub verb: String,
    pub dice: Dice,
    /// What else a hit does.
    #[serde(default)]
    pub effects: Vec<Effect>,
}

/// An entry of `data/spells.ron`. `Content::spell` gives the id of one.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpellDef {
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) icon: Look,
    /// Also its cost in mana.
    #[serde(deserialize_with = "within::<_, 1, MAX_SPELL_LEVEL>")]
    pub(crate) level: i32,
    pub(crate) schools: Vec<Skill>,
    /// Skill beyond this adds no power, and makes casting no safer.
    #[serde(default = "uncapped", deserialize_with = "within::<_, 1, 200>")]
    pub(crate) power_cap: i32,
    pub(crate) ability: Ability,
}

const fn uncapped() -> i32 {
    200
}
