//! Kinds of damage, and what lessens each.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Stat;
use crate::content::{Labelled, Language};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Default,
    Serialize,
    Deserialize,
    VariantArray,
)]
pub enum Element {
    /// Teeth, claws and falls. Armour lessens this and the next two.
    #[default]
    Physical,
    Edged,
    Blunt,
    /// Lessened by nothing.
    Force,
    Fire,
    Cold,
    Lightning,
    Acid,
    Poison,
    Death,
    Dark,
    Sound,
    /// Two parts fire and one part darkness.
    Hellfire,
    /// This and the next harm only those who are hurt by them.
    Light,
    RockRemover,
}

impl Element {
    pub fn is_physical(self) -> bool {
        matches!(self, Self::Physical | Self::Edged | Self::Blunt)
    }

    /// What it is to the ground and the air.
    pub fn on_the_ground(self) -> Self {
        if self == Self::Hellfire {
            Self::Fire
        } else {
            self
        }
    }

    /// Whether it passes most creatures by.
    pub fn is_bane(self) -> bool {
        matches!(self, Self::Light | Self::RockRemover)
    }

    /// The percent of it that gets through to most creatures.
    pub fn usually_taken(self) -> i32 {
        if self.is_bane() { 0 } else { 100 }
    }

    /// The one stat that bears on it, if there is exactly one.
    pub fn stat(self) -> Option<Stat> {
        Some(match self {
            Self::Physical | Self::Force | Self::Hellfire => return None,
            Self::Edged => Stat::ResistEdged,
            Self::Blunt => Stat::ResistBlunt,
            Self::Fire => Stat::ResistFire,
            Self::Cold => Stat::ResistCold,
            Self::Lightning => Stat::ResistLightning,
            Self::Acid => Stat::ResistAcid,
            Self::Poison => Stat::ResistPoison,
            Self::Death => Stat::ResistDeath,
            Self::Dark => Stat::ResistDark,
            Self::Sound => Stat::ResistSound,
            Self::Light => Stat::HurtByLight,
            Self::RockRemover => Stat::HurtByRockRemover,
        })
    }

    /// "rock remover", "edged weapons".
    pub fn words(self, language: &Language) -> String {
        let noun = match self {
            Self::Edged => language.text("element_noun.edged"),
            Self::Blunt => language.text("element_noun.blunt"),
            Self::Dark => language.text("element_noun.dark"),
            Self::Death => language.text("element_noun.death"),
            _ => language.label(self),
        };
        noun.into()
    }

    /// To go before "damage".
    pub fn adjective(self, language: &Language) -> &'static str {
        language.label(self)
    }
}

impl Labelled for Element {
    const GROUP: &str = "element";
}
