//! Kinds of item.

use serde::{Deserialize, Serialize};

use super::{
    Ability, Blow, Book, Detection, Habitat, Light, Look, Modifiers, Relic, Skill, StatusDef,
    Trigger, single,
};
use crate::content::{
    Dice, Id, Labelled, Language,
    bounds::{amount, percent, within},
};

/// An entry of `data/items.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ItemDef {
    pub name: String,
    /// Needed only where the usual rules of English get it wrong.
    #[serde(default)]
    pub plural: Option<String>,
    pub description: String,
    pub look: Look,
    #[serde(default)]
    pub found: Habitat,
    /// How many lie together.
    #[serde(default = "single")]
    pub stack: Dice,
    #[serde(default)]
    pub slot: Option<Slot>,
    /// These and the next five count while it is equipped.
    #[serde(default)]
    pub modifiers: Modifiers,
    /// How much it hinders dodging, sneaking and casting.
    #[serde(default, deserialize_with = "within::<_, 0, 20>")]
    pub bulk: i32,
    #[serde(default)]
    pub light: Option<Light>,
    #[serde(default)]
    pub detects: Option<Detection>,
    #[serde(default)]
    pub immune: Vec<Id<StatusDef>>,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    #[serde(default)]
    pub relic: Option<Relic>,
    /// One is used up to bar a door.
    #[serde(default)]
    pub bars_doors: bool,
    #[serde(default)]
    pub weapon: Option<Weapon>,
    #[serde(default)]
    pub launcher: Option<Launcher>,
    #[serde(default)]
    pub usable: Option<Usable>,
    /// The percent chance that one can be picked up again after it is thrown or shot.
    #[serde(default, deserialize_with = "percent")]
    pub survives: i32,
    #[serde(default)]
    pub book: Option<Book>,
    /// It is read aloud, and burns.
    #[serde(default)]
    pub scroll: bool,
    /// In gold, for one. No shop deals in what has none.
    #[serde(default, deserialize_with = "amount")]
    pub price: i32,
    /// There is only one, so it is "the" and not "a".
    #[serde(default)]
    pub unique: bool,
    /// It matters to a quest. It takes no room, and no thief takes it.
    #[serde(default)]
    pub token: bool,
}

impl ItemDef {
    pub(crate) fn passive(&self) -> super::Passive<'_> {
        super::Passive {
            modifiers: &self.modifiers,
            detects: self.detects,
            immune: &self.immune,
        }
    }

    /// A spellbook that no data file has.
    pub fn spellbook(name: String, look: Look, spells: Vec<Id<super::SpellDef>>) -> Self {
        Self {
            name,
            plural: None,
            description: String::new(),
            look,
            found: Habitat::default(),
            stack: Dice::ONE,
            slot: None,
            modifiers: Modifiers::default(),
            bulk: 0,
            light: None,
            detects: None,
            immune: Vec::new(),
            triggers: Vec::new(),
            relic: None,
            bars_doors: false,
            weapon: None,
            launcher: None,
            usable: None,
            survives: 0,
            book: Some(Book::Spells {
                spells,
                closed: None,
                guarded: false,
            }),
            scroll: false,
            price: 0,
            unique: false,
            token: false,
        }
    }

    /// An angreal, a sa'angreal or a ter'angreal.
    pub fn is_object_of_power(&self) -> bool {
        self.relic.is_some() || self.slot == Some(Slot::Angreal)
    }

    /// What it does when shot and when used.
    pub fn abilities(&self) -> impl Iterator<Item = &Ability> {
        let shot = self.launcher.iter().map(|launcher| &launcher.ability);
        shot.chain(self.usable.iter().map(|usable| &usable.ability))
    }
}

/// Where an item is worn or held. Each holds one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Slot {
    Weapon,
    Launcher,
    Body,
    Light,
    Ring,
    Amulet,
    Head,
    Angreal,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub skill: Skill,
    /// Without this, it follows from the skill.
    #[serde(default)]
    class: Option<WeaponClass>,
    pub blow: Blow,
    /// Tenths of a turn that a blow takes. Slow weapons also hinder casting.
    #[serde(deserialize_with = "within::<_, 1, 50>")]
    pub delay: i32,
}

impl Weapon {
    pub fn class(&self) -> WeaponClass {
        self.class.unwrap_or(match self.skill {
            Skill::Bludgeons => WeaponClass::Bludgeon,
            _ => WeaponClass::Blade,
        })
    }
}

/// Decides which forms a weapon can be used for. Every launcher is a bow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum WeaponClass {
    Blade,
    Bludgeon,
    Spear,
    Bow,
}

impl WeaponClass {
    /// "a blade".
    pub fn one(self, language: &Language) -> String {
        language.label(self).into()
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Launcher {
    pub ammunition: Id<ItemDef>,
    pub ability: Ability,
}

/// What drinking, reading, throwing or pointing one does.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Usable {
    /// "drink".
    pub verb: String,
    pub ability: Ability,
    /// Makes it a device, which is not used up, and works again after this many turns.
    #[serde(default, deserialize_with = "amount")]
    pub recharge: i32,
}

impl Labelled for WeaponClass {
    const GROUP: &str = "weapon_class";
}

impl Labelled for Slot {
    const GROUP: &str = "slot";
}
