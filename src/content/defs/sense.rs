//! Ways of finding monsters, and the talents that species and skills bring.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Ability, KnackDef, Look, Skill, SpeciesDef, Trait, WeaponClass};
use crate::content::{
    Id, Labelled,
    bounds::{percent, positive, reach, within},
    wording::snake_case,
};

/// A way of finding a monster.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, VariantArray,
)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Sense {
    Light,
    Infravision,
    Hearing,
    Telepathy,
    Spell,
    Device,
    Talent,
    NatureLore,
    HolyAlliance,
    BloodDominion,
    Wizardry,
    Perception,
    Bond,
    Weave,
    Tracks,
}

impl Sense {
    /// "nature_lore", as the JSON reports give it.
    pub(crate) fn id(self) -> String {
        snake_case(self)
    }
}

/// What a status or an item finds, through walls and darkness.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Detection {
    /// Only monsters with this trait; without it, all of them.
    #[serde(default)]
    pub finds: Option<Trait>,
    #[serde(deserialize_with = "reach")]
    pub range: i32,
    /// It tells where they are, and not what.
    #[serde(default)]
    pub partly: bool,
    /// What the player is told found them.
    pub by: Sense,
}

/// An entry of `data/talents.ron`: an ability that needs time between uses, and no Source.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TalentDef {
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) icon: Look,
    pub(crate) from: Gift,
    /// The turns before it can be used again.
    #[serde(deserialize_with = "positive")]
    pub(crate) cooldown: i32,
    /// The points of stamina that it takes.
    #[serde(default, deserialize_with = "percent")]
    pub(crate) stamina: i32,
    /// If there are any, one of these must be equipped.
    #[serde(default)]
    pub(crate) weapons: Vec<WeaponClass>,
    #[serde(default)]
    pub(crate) needs: Vec<Opening>,
    pub(crate) ability: Ability,
}

/// How its user and its target must stand for a talent to be used.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Opening {
    /// The target is at least this many steps off.
    Gap(#[serde(deserialize_with = "reach")] i32),
    WallBehindTarget,
    /// The target is neither hunting nor fleeing.
    UnawareTarget,
    WallBeside,
    /// At least this many foes stand beside the user.
    FoesBeside(#[serde(deserialize_with = "within::<_, 1, 8>")] i32),
    NoFoeBeside,
    /// No light falls on the user.
    Darkness,
}

/// Who has a talent.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Gift {
    Species(Id<SpeciesDef>),
    /// Anyone with this much of a skill.
    Skill(Skill, u8),
    /// A follower with this much piety, who pays some of it for each use.
    God {
        god: Id<super::GodDef>,
        piety: u8,
        cost: u8,
    },
    /// Anyone under this status.
    Status(Id<super::StatusDef>),
    Knack(Id<KnackDef>),
}

impl Sense {
    /// Whether it needs a line of sight, and so shows that there is one.
    pub(crate) fn is_by_eye(self) -> bool {
        matches!(
            self,
            Self::Light | Self::Infravision | Self::Perception | Self::Tracks
        )
    }
}

impl Labelled for Sense {
    const GROUP: &str = "sense";
}
