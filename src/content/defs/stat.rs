//! The numbers that describe a creature, and the things that shift them.

use std::collections::BTreeMap;
use strum::VariantArray;

use serde::Deserialize;

use super::{Blow, Detection, Effect, Look, Trigger};
use crate::content::{Dice, Id, Labelled, Language, Rgb, bounds::effect_list, within};

const MAX_MODIFIER: i32 = 1_000;

/// A number that species, gear, statuses and ghostly traits can all add to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, VariantArray)]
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
    /// Added to each shot or throw.
    ShotDamage,
    Strength,
    Intelligence,
    /// Mana on embracing the Source.
    Capacity,
    /// The percent by which an angreal multiplies that.
    CapacityPercent,
    /// The percent of the risk of overdrawing that is taken away. It lessens the risk of strain too.
    OverdrawBuffer,
    /// The percent that is added to the damage of every spell.
    WeaveStrength,
    /// Above zero, holding the Source neither glows nor can be felt.
    Masking,
    /// Added to the failure number of every spell.
    Encumbrance,
    /// Added to the failure number after its curve.
    Clumsiness,
    BlurryVision,
    /// The percent of weaves, kind or unkind, that come apart on reaching its bearer.
    Unweaving,
    Stealth,
    /// Added to the percent chance of hearing a monster.
    Hearing,
    /// How many cells away warm bodies show in the dark.
    Infravision,
    /// Above zero, light shows the invisible too.
    SeeInvisible,
    /// How many cells away minds are felt.
    Telepathy,
    /// Added to the radius of the light that is carried.
    LightRadius,
    /// The percent of its turns on which a monster tries one of its powers.
    Frequency,
    /// The base percent chance of being heard; 0 is silent.
    Loudness,
    /// How many cells a monster tries to keep from its foe.
    Standoff,
    ResistFire,
    ResistCold,
    ResistLightning,
    ResistPoison,
    ResistAcid,
    ResistDeath,
    ResistDark,
    ResistSound,
    ResistEdged,
    ResistBlunt,
    /// The percent of this damage that is taken. Most creatures take none.
    HurtByLight,
    HurtByRockRemover,
}

/// Amounts added to stats.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct Modifiers(BTreeMap<Stat, Shift>);

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(transparent)]
struct Shift(#[serde(deserialize_with = "within::<_, { -MAX_MODIFIER }, MAX_MODIFIER>")] i32);

impl Modifiers {
    pub fn iter(&self) -> impl Iterator<Item = (Stat, i32)> {
        self.0.iter().map(|(&stat, &Shift(amount))| (stat, amount))
    }
}

impl Stat {
    pub fn is_resistance(self) -> bool {
        (Self::ResistFire..=Self::HurtByRockRemover).contains(&self)
    }

    /// "resist fire".
    pub fn words(self, language: &Language) -> String {
        language.label(self).into()
    }
}

/// A condition that the rules know by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Hindrance {
    /// Staggers about, and cannot cast or aim.
    Confused,
    /// Casts and shoots half as often.
    Stunned,
    /// Runs, if it is a monster.
    Frightened,
    /// Loses every turn, and cannot dodge.
    Paralysed,
    /// Sees nothing but what it can touch.
    Blind,
    /// Cannot take a step.
    Snared,
    /// Cannot read aloud, or as a monster raise an alarm or use a power that is a spell.
    Silenced,
    /// Cannot cast, read or memorise.
    Berserk,
    /// Takes no damage.
    Deathless,
}

/// A condition that lasts some turns: an entry of `data/statuses.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatusDef {
    /// An adjective: "poisoned".
    pub name: String,
    /// For one whose meaning lies in other things' triggers.
    #[serde(default)]
    pub description: Option<String>,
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
    #[serde(default, deserialize_with = "effect_list")]
    pub each_turn: Vec<Effect>,
    #[serde(default)]
    pub detects: Option<Detection>,
    /// It holds its bearer off the ground.
    #[serde(default)]
    pub lifts: bool,
    /// Light does not show a monster that bears it.
    #[serde(default)]
    pub invisible: bool,
    /// The statuses that cannot take hold while it lasts.
    #[serde(default)]
    pub wards: Vec<Id<StatusDef>>,
    /// What follows when it runs out, and for how many turns.
    #[serde(default)]
    pub then: Option<(Id<StatusDef>, Dice)>,
    #[serde(default)]
    pub form: Option<Form>,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
}

/// Another body. A creature has one at a time.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Form {
    #[serde(default)]
    pub look: Option<Look>,
    /// In place of any weapon.
    #[serde(default)]
    pub blow: Option<Blow>,
}

/// What an item, a property or a knack does for whoever has it.
#[derive(Clone, Copy)]
pub struct Passive<'a> {
    pub modifiers: &'a Modifiers,
    pub detects: Option<super::Detection>,
    pub immune: &'a [crate::content::Id<super::StatusDef>],
}

impl Labelled for Stat {
    const GROUP: &str = "stat";
}
