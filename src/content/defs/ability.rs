//! Spells, missiles and potions are all the same thing: a shape and a list of effects.

use serde::Deserialize;

use super::{Effect, Element, Look, Skill, Stat, Styled};
use crate::content::{
    Dice,
    bounds::{effect_list, reach, within},
};

pub const MAX_SPELL_LEVEL: i32 = 9;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    pub shape: Shape,
    #[serde(default)]
    pub affects: Affects,
    /// It strikes with its user's weapon, before its own effects, and those follow only a hit.
    #[serde(default)]
    pub uses: Option<WeaponUse>,
    #[serde(default, deserialize_with = "effect_list")]
    pub effects: Vec<Effect>,
    /// What it does to its user as well, wherever it goes.
    #[serde(default, deserialize_with = "effect_list")]
    pub on_user: Vec<Effect>,
    #[serde(default)]
    pub scales: Option<Scaling>,
    /// What flies along the path, and the colour of the blast.
    #[serde(default)]
    pub look: Option<Look>,
    /// Missiles and bolts roll to hit unless this is set. Other shapes roll only if it `uses` a weapon.
    #[serde(default)]
    pub never_misses: bool,
}

/// Whom an ability touches, of those that it reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Affects {
    #[default]
    Everyone,
    Foes,
    /// Its user is one of these.
    Friends,
}

impl Affects {
    pub fn includes(self, is_friend: bool) -> bool {
        self != if is_friend { Self::Foes } else { Self::Friends }
    }
}

/// An attack with the user's own weapon, for this percent of its damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum WeaponUse {
    Blow(#[serde(deserialize_with = "within::<_, 1, 1000>")] i32),
    Shot(#[serde(deserialize_with = "within::<_, 1, 1000>")] i32),
}

/// Adds a percent of some measure of the user to each amount that an ability rolls.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scaling {
    pub with: Measure,
    #[serde(deserialize_with = "within::<_, 1, 1000>")]
    pub percent: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Measure {
    Stat(Stat),
    Level,
    /// This and the next are in points.
    MissingHealth,
    MissingStamina,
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
    /// As `Bolt`, and through walls too.
    Beam {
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
    /// Reaches one cell in a clear line, past any creatures in between.
    Gaze {
        #[serde(deserialize_with = "reach")]
        range: i32,
    },
    /// Flies like a missile, and then leaps on from each creature to the nearest other but its user.
    Chain {
        #[serde(deserialize_with = "reach")]
        range: i32,
        #[serde(deserialize_with = "reach")]
        leaps: i32,
        /// How far one leap goes.
        #[serde(deserialize_with = "within::<_, 1, 10>")]
        gap: i32,
    },
    /// Widens as it goes.
    Cone {
        #[serde(deserialize_with = "reach")]
        range: i32,
    },
    /// Spreads from its user, who is spared.
    Burst {
        #[serde(deserialize_with = "reach")]
        radius: i32,
    },
    /// As `Burst`, and its user too.
    Around {
        #[serde(deserialize_with = "reach")]
        radius: i32,
    },
}

impl Shape {
    /// The farthest cell that it can be centred on or spread to, leaving a ball's burst aside.
    pub fn reach(self) -> i32 {
        match self {
            Self::Burst { radius } | Self::Around { radius } => radius,
            _ => self.range().unwrap_or(0),
        }
    }

    /// How far it can be aimed, or `None` if it takes no aim.
    pub fn range(self) -> Option<i32> {
        match self {
            Self::Caster | Self::Burst { .. } | Self::Around { .. } => None,
            Self::Missile { range }
            | Self::Bolt { range }
            | Self::Beam { range }
            | Self::Gaze { range }
            | Self::Cone { range }
            | Self::Chain { range, .. }
            | Self::Ball { range, .. } => Some(range),
        }
    }
}

impl Ability {
    /// What it does to others, and then to its user.
    pub fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        self.effects.iter().chain(&self.on_user)
    }

    pub fn can_miss(&self) -> bool {
        !self.never_misses
            && (self.uses.is_some()
                || matches!(self.shape, Shape::Missile { .. } | Shape::Bolt { .. }))
    }

    pub fn does_damage(&self) -> bool {
        self.uses.is_some()
            || self
                .effects
                .iter()
                .any(|effect| matches!(effect, Effect::Damage { .. }))
    }
}

/// A melee attack.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blow {
    /// "slash" for a weapon, "bites" for a monster.
    pub verb: String,
    pub dice: Dice,
    #[serde(default)]
    pub element: Element,
    #[serde(default)]
    pub never_misses: bool,
    /// What else a hit does.
    #[serde(default, deserialize_with = "effect_list")]
    pub effects: Vec<Effect>,
}

impl Blow {
    pub fn damage(&self) -> Effect {
        Effect::Damage {
            dice: self.dice,
            element: self.element,
            growth: 0,
        }
    }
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
    /// Added to what its power gives.
    #[serde(default, deserialize_with = "within::<_, { -100 }, 100>")]
    pub(crate) accuracy: i32,
    /// The percent of a usual spell's noise that it makes.
    #[serde(default = "usual_noise", deserialize_with = "within::<_, 0, 1000>")]
    pub(crate) noise: i32,
    pub(crate) ability: Ability,
    #[serde(skip)]
    pub(super) styled: Option<Box<Styled>>,
}

const fn usual_noise() -> i32 {
    100
}

const fn uncapped() -> i32 {
    200
}
