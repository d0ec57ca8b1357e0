//! The numbers that describe a creature, and the things that shift them.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Effect, spaced};
use crate::content::Rgb;

const MAX_MODIFIER: i32 = 1_000;

listed_enum! {
    /// A number that species, gear, statuses and ghostly traits can all add to.
    #[derive(Deserialize)]
    pub enum Stat {
        Health,
        /// Scales `Health`; 100 leaves it alone.
        HealthPercent,
        /// Percent of the usual rate of healing.
        Regeneration,
        /// Energy gained each tick; 10 is normal.
        Speed,
        /// A physical hit loses from nothing up to this much damage.
        Armour,
        Evasion,
        Accuracy,
        /// Added to each blow.
        Damage,
        Strength,
        Intelligence,
        /// Mana on embracing the Source.
        Capacity,
        /// Added to the failure number of every spell.
        Encumbrance,
        Stealth,
        /// Added to the percent chance of hearing a monster.
        Hearing,
        /// How many cells away warm bodies show in the dark.
        Infravision,
        /// Above zero, light shows the invisible too.
        SeeInvisible,
        /// The base percent chance of being heard; 0 is silent.
        Loudness,
        /// How many cells a monster tries to keep from its foe.
        Standoff,
        ResistFire,
        ResistCold,
        ResistLightning,
        ResistPoison,
        ResistDeath,
    }
}

/// Amounts added to stats.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "BTreeMap<Stat, i32>")]
pub struct Modifiers(BTreeMap<Stat, i32>);

impl Modifiers {
    pub fn iter(&self) -> impl Iterator<Item = (Stat, i32)> {
        self.0.iter().map(|(&stat, &amount)| (stat, amount))
    }
}

impl TryFrom<BTreeMap<Stat, i32>> for Modifiers {
    type Error = String;

    fn try_from(amounts: BTreeMap<Stat, i32>) -> Result<Self, String> {
        let allowed = -MAX_MODIFIER..=MAX_MODIFIER;
        match amounts.iter().find(|(_, amount)| !allowed.contains(amount)) {
            Some((stat, amount)) => Err(format!(
                "{stat:?}: {amount} is out of range: use -{MAX_MODIFIER} to {MAX_MODIFIER}"
            )),
            None => Ok(Self(amounts)),
        }
    }
}

impl Stat {
    pub fn is_resistance(self) -> bool {
        (Self::ResistFire..=Self::ResistDeath).contains(&self)
    }

    /// "resist fire".
    pub fn words(self) -> String {
        spaced(&format!("{self:?}")).to_lowercase()
    }
}

listed_enum! {
    /// A state of mind that the rules know by name, most pressing first.
    #[derive(Deserialize)]
    pub enum Hindrance {
        /// Staggers about, and cannot cast or aim.
        Confused,
        /// Casts and shoots half as often.
        Stunned,
        /// Runs, if it is a monster.
        Frightened,
    }
}

/// A condition that lasts some turns: an entry of `data/statuses.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatusDef {
    /// An adjective: "poisoned".
    pub name: String,
    /// What someone who dies of it was slain by: "poison".
    #[serde(default)]
    pub noun: Option<String>,
    pub colour: Rgb,
    #[serde(default)]
    pub helpful: bool,
    #[serde(default)]
    pub hinders: Option<Hindrance>,
    #[serde(default)]
    pub modifiers: Modifiers,
    #[serde(default)]
    pub each_turn: Vec<Effect>,
}
