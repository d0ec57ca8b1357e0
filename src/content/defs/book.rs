//! Books, and the rules of reading, memorising and miscasting.

use std::collections::BTreeMap;
use strum::VariantArray;

use serde::Deserialize;

use super::{Ability, Effect, Look, Shape, Skill, SpellDef};
use crate::content::{
    Dice, Id, Labelled,
    bounds::{amount, effect_list, percent, positive, rank, reach},
};

pub const MAX_SPELLS_IN_A_BOOK: usize = 8;
pub const MISCAST_TIERS: usize = 4;

/// What makes an item a book.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Book {
    Spells {
        spells: Vec<Id<SpellDef>>,
        #[serde(default)]
        closed: Option<Closure>,
        /// It is never in a shop or in random loot. Its `found` says where vaults and channelers have it.
        #[serde(default)]
        guarded: bool,
    },
    Manual(Skill),
    Tome,
}

impl Book {
    pub fn spells(&self) -> &[Id<SpellDef>] {
        match self {
            Self::Spells { spells, .. } => spells,
            _ => &[],
        }
    }

    pub fn is_guarded(&self) -> bool {
        matches!(self, Self::Spells { guarded: true, .. })
    }

    pub fn closure(&self) -> Option<Closure> {
        match self {
            Self::Spells { closed, .. } => *closed,
            _ => None,
        }
    }
}

/// A book that opens only to masters of a school, and punishes a failure to learn from it.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Closure {
    pub school: Skill,
    /// Its miscasts are as strong as those of a spell of this level.
    #[serde(deserialize_with = "reach")]
    pub strength: i32,
}

/// `data/books.ron`, which explains each field.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BookRules {
    #[serde(deserialize_with = "percent")]
    pub share_of_items: i32,
    pub shares: BookShares,
    pub covers: Vec<(String, Look)>,
    #[serde(deserialize_with = "percent")]
    pub scroll_burns: i32,
    #[serde(deserialize_with = "percent")]
    pub blur_per_level: i32,
    pub manual_readings: Dice,
    pub memorising: MemorisingRules,
    pub tome: TomeRules,
    pub miscasts: BTreeMap<Skill, [Vec<Outburst>; MISCAST_TIERS]>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BookShares {
    #[serde(deserialize_with = "amount")]
    pub spellbooks: i32,
    #[serde(deserialize_with = "amount")]
    pub manuals: i32,
    #[serde(deserialize_with = "amount")]
    pub tomes: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MemorisingRules {
    #[serde(deserialize_with = "rank")]
    pub most_spells: i32,
    #[serde(deserialize_with = "reach")]
    pub levels_per_spellcasting: i32,
    #[serde(deserialize_with = "reach")]
    pub closed_spellcasting: i32,
    #[serde(deserialize_with = "reach")]
    pub closed_school: i32,
    /// The highest percent of success in each band, and the word for it.
    pub bands: Vec<(u8, String)>,
    pub difficult: Vec<String>,
    pub memorise: Vec<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TomeRules {
    pub guise: (String, Look),
    pub inks: Vec<String>,
    #[serde(deserialize_with = "percent")]
    pub stamina: i32,
    #[serde(deserialize_with = "amount")]
    pub noise: i32,
    pub mishaps: BTreeMap<Omen, TomeMishap>,
    pub draw: Dice,
    #[serde(deserialize_with = "positive")]
    pub evocation_per_side: i32,
    /// The lowest draw that gives each spell.
    pub spells: Vec<(u8, Id<SpellDef>)>,
    #[serde(deserialize_with = "percent")]
    pub base_power: i32,
    #[serde(deserialize_with = "reach")]
    pub power_dice: i32,
}

/// What a reading of the Tome can bring in place of a spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, VariantArray)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Omen {
    Smoke,
    Poison,
    Cold,
    Explosion,
    Abomination,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TomeMishap {
    #[serde(deserialize_with = "percent")]
    pub chance: i32,
    #[serde(default, deserialize_with = "percent")]
    pub destroys: i32,
    pub does: Outburst,
}

/// Magic that goes off round someone who did not mean it to.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Outburst {
    pub says: String,
    #[serde(default, deserialize_with = "effect_list")]
    pub effects: Vec<Effect>,
    #[serde(default, deserialize_with = "reach")]
    pub radius: i32,
    #[serde(default)]
    pub look: Option<Look>,
}

impl Outburst {
    pub fn ability(&self) -> Ability {
        Ability {
            affects: super::Affects::Everyone,
            uses: None,
            shape: Shape::Around {
                radius: self.radius,
            },
            effects: self.effects.clone(),
            on_user: Vec::new(),
            scales: None,
            look: self.look,
            never_misses: true,
        }
    }
}

impl Labelled for Omen {
    const GROUP: &str = "tome_mishap";
}
