//! Kinds of monster.

use serde::Deserialize;

use super::{Ability, Blow, Habitat, Light, Look, Modifiers, Sex, SpellDef, StatusDef};
use crate::content::{
    Dice, Id,
    bounds::{amount, percent, positive, rank, reach, within},
};

/// An entry of `data/monsters.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MonsterDef {
    pub name: String,
    pub description: String,
    pub look: Look,
    /// Sets its accuracy, its skill at casting and how well it shrugs off enchantments.
    #[serde(deserialize_with = "rank")]
    pub level: i32,
    #[serde(deserialize_with = "positive")]
    pub health: i32,
    /// The base value of a kill.
    #[serde(default, deserialize_with = "within::<_, 0, 1_000_000>")]
    pub experience: i32,
    #[serde(default)]
    pub found: Habitat,
    #[serde(default = "alone")]
    pub group: Dice,
    /// The percent chance that it leaves an item.
    #[serde(default, deserialize_with = "percent")]
    pub drops: i32,
    #[serde(default)]
    pub modifiers: Modifiers,
    #[serde(default)]
    pub immune: Vec<Id<StatusDef>>,
    #[serde(default)]
    pub traits: Vec<Trait>,
    /// The light that it sheds, which shows it even in the dark.
    #[serde(default)]
    pub shines: Option<Light>,
    #[serde(default)]
    pub senses: Senses,
    /// It runs once its health is below this percent.
    #[serde(default, deserialize_with = "percent")]
    pub flees_below: i32,
    #[serde(default)]
    pub blow: Option<Blow>,
    #[serde(default)]
    pub powers: Vec<Power>,
    #[serde(default)]
    pub channels: Option<Channeling>,
}

const fn alone() -> Dice {
    Dice::ONE
}

impl MonsterDef {
    pub fn is(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Trait {
    /// Infravision finds it.
    WarmBlooded,
    /// Light does not show it.
    Invisible,
    OpensDoors,
    /// It never moves.
    Rooted,
    /// Every third step, on average, goes astray.
    Erratic,
    /// It never acts or notices anything.
    Inert,
}

/// How a monster finds the player.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Senses {
    /// How much noise it sleeps through; 0 never sleeps.
    #[serde(deserialize_with = "amount")]
    pub sleep: i32,
    /// How many cells away it hears.
    #[serde(deserialize_with = "reach")]
    pub hearing: i32,
    /// How many cells away it sees someone who stands in the dark.
    #[serde(deserialize_with = "reach")]
    pub dark_sight: i32,
    /// The oldest trail that it can follow, in turns.
    #[serde(deserialize_with = "amount")]
    pub scent: i32,
    /// How many cells away it feels someone hold the Source.
    #[serde(deserialize_with = "reach")]
    pub channeling: i32,
}

impl Default for Senses {
    fn default() -> Self {
        Self {
            sleep: 0,
            hearing: 8,
            dark_sight: 2,
            scent: 0,
            channeling: 0,
        }
    }
}

/// A missile, breath or other ability that needs no Source.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Power {
    /// What the log says that the monster does: "looses an arrow".
    pub does: String,
    /// The percent of its turns on which it uses this, when it can.
    #[serde(deserialize_with = "percent")]
    pub frequency: i32,
    pub ability: Ability,
}

/// Makes a monster a channeler, who embraces the Source and casts as the player does.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Channeling {
    pub sex: Sex,
    pub spells: Vec<Id<SpellDef>>,
}
