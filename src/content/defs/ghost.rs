//! Past lives, and what makes ghosts of them.

use std::collections::BTreeMap;
use strum::VariantArray;

use serde::{Deserialize, Serialize};

use super::{
    BySex, FactionDef, ItemDef, KnackDef, MAX_LEVEL, MAX_QUALITY, Make, Modifiers, MonsterDef,
    PowerDef, Sex, Skill, SpeciesDef, SpellDef, TalentDef, TerrainDef, is_default,
};
use crate::content::{
    Id, Language, Rgb,
    bounds::{percent, rank, reach, within},
    plain_name,
};

/// What is remembered of someone who died: a bones file, or an entry of `data/heroes.ron`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Life {
    pub name: String,
    pub sex: Sex,
    pub species: Id<SpeciesDef>,
    /// Their best school, if they channeled.
    #[serde(default)]
    pub realm: Option<Skill>,
    #[serde(deserialize_with = "within::<_, 1, MAX_LEVEL>")]
    pub level: i32,
    /// The deepest floor that they reached.
    #[serde(deserialize_with = "rank")]
    pub depth: i32,
    #[serde(default)]
    pub spells: Vec<Id<SpellDef>>,
    #[serde(default)]
    pub weapon: Option<Id<ItemDef>>,
    pub manner: Manner,
    /// "a wolf".
    pub killer: String,
    /// Where that was no creature, the kind that had just wounded them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last_foe: Option<Id<MonsterDef>>,
    /// How they most often began a fight.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening: Option<FirstMove>,
    /// Those of their spells that they cast most, and the same of their talents, most first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub favourites: Vec<Id<SpellDef>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub talents: Vec<Id<TalentDef>>,
    /// The percent of their attacking spells that they drew deep.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub daring: Option<u8>,
    /// What they wore, besides the weapon.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gear: Vec<Id<ItemDef>>,
    /// The quality and properties of their weapon and gear, where those were not plain.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub makes: BTreeMap<Id<ItemDef>, Make>,
    /// In the order in which they were taken.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub knacks: Vec<Id<KnackDef>>,
    /// The dearest thing that they had.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub possession: Option<Id<ItemDef>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub possession_make: Make,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub companion: Option<Id<MonsterDef>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub faction: Option<Id<FactionDef>>,
}

/// A way to begin a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum FirstMove {
    Strike,
    Shoot,
    Cast(Id<SpellDef>),
    Talent(Id<TalentDef>),
}

impl Life {
    /// A trial's double of the living player has no killer.
    pub(crate) fn killer_in_words<'a>(&'a self, language: &'a Language) -> &'a str {
        match &*self.killer {
            "" => language.text("ghosts.doubt"),
            killer => language.heros_killer(killer),
        }
    }

    pub const MAX_SPELLS: usize = 21;
    /// Of spells, and of talents.
    pub const MAX_FAVOURITES: usize = 3;
    pub const MAX_GEAR: usize = 8;
    /// The gear and the weapon.
    const MAX_MAKES: usize = Self::MAX_GEAR + 1;

    /// Checks what the types cannot.
    pub fn check(&self) -> Result<(), String> {
        if plain_name(&self.name).is_empty() {
            Err("the name is empty".into())
        } else if self.spells.len() > Self::MAX_SPELLS {
            Err(format!(
                "nobody knows more than {} spells",
                Self::MAX_SPELLS
            ))
        } else if self.favourites.len().max(self.talents.len()) > Self::MAX_FAVOURITES {
            Err(format!(
                "nobody has more than {} favourites or talents",
                Self::MAX_FAVOURITES
            ))
        } else if self.gear.len() > Self::MAX_GEAR {
            Err(format!("nobody wears more than {} things", Self::MAX_GEAR))
        } else if self.makes.len() > Self::MAX_MAKES {
            Err(format!(
                "bones hold the makes of at most {} things",
                Self::MAX_MAKES
            ))
        } else if self.knacks.len() > MAX_LEVEL as usize {
            Err(format!("nobody has more than {MAX_LEVEL} knacks"))
        } else if self.daring.is_some_and(|it| it > 100) {
            Err("daring is a percent, at most 100".into())
        } else if let Some(realm) = self.realm.filter(|realm| !realm.is_school()) {
            Err(format!(
                "the realm {:?} is not a school of magic",
                realm.id()
            ))
        } else {
            Ok(())
        }
    }
}

/// How someone fought.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, VariantArray,
)]
pub enum Manner {
    Melee,
    Archer,
    Caster,
    Stalker,
}

/// `data/ghosts.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GhostLore {
    /// A death on a shallower floor leaves no bones.
    #[serde(deserialize_with = "rank")]
    pub first_depth: i32,
    pub leaves_bones: Odds,
    /// That the newest bones of a depth haunt it, if nobody has slain their ghost.
    pub fresh_rises: Odds,
    /// Failing that, that a floor with other bones near it is haunted.
    pub rises: Odds,
    /// Failing that, that a Hero haunts it.
    pub hero_rises: Odds,
    /// That a slain ghost is gone for ever.
    pub vanishes: Odds,
    /// How many floors from its bones a ghost may rise.
    #[serde(deserialize_with = "reach")]
    pub roams: i32,
    #[serde(deserialize_with = "rank")]
    pub files_per_depth: i32,
    /// How much deeper a slain ghost returns.
    #[serde(deserialize_with = "reach")]
    pub sinks: i32,
    /// The percent of its health that a ghost gains for each return.
    #[serde(deserialize_with = "percent")]
    pub health_per_return: i32,
    /// A ghost has its owner's level, but no more than this many for each floor that they reached.
    #[serde(deserialize_with = "rank")]
    pub levels_per_depth: i32,
    pub every_three_levels: Modifiers,
    /// What it haunts. Using this terrain opens it.
    pub grave: Id<TerrainDef>,
    /// What its killer gains at once, and for its own level.
    pub killer: Modifiers,
    pub killer_every_three_levels: Modifiers,
    pub forms: Vec<GhostForm>,
    pub realms: BTreeMap<Skill, Realm>,
    pub manners: BTreeMap<Manner, MannerDef>,
    pub titles: BySex<String>,
    /// What any ghost can say on meeting the player, if its life fills every slot.
    pub lines: Vec<String>,
    /// More of the same, for one sex.
    pub speech: BySex<Vec<String>>,
    /// What it says instead once it has been slain, by `{slayer}`.
    pub grudge: String,
}

/// So many chances in so many: `(3, 4)`.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Odds(
    #[serde(deserialize_with = "percent")] pub i32,
    #[serde(deserialize_with = "rank")] pub i32,
);

/// A rung of the ladder that sets a ghost's strength.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GhostForm {
    #[serde(deserialize_with = "rank")]
    pub from_depth: i32,
    pub body: Id<MonsterDef>,
    /// The highest level of spell that it can cast.
    #[serde(deserialize_with = "rank")]
    pub spell_level: i32,
    /// It cannot wield or drop anything first found deeper than this.
    #[serde(deserialize_with = "rank")]
    pub item_depth: i32,
    /// Nothing of its own counts as of a higher quality than this.
    #[serde(default, deserialize_with = "within::<_, 0, MAX_QUALITY>")]
    pub quality: i32,
}

/// What its best school makes of a ghost.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Realm {
    /// "burning".
    pub epithet: String,
    pub colour: Rgb,
    /// It knows this besides its own.
    pub spell: Id<SpellDef>,
    #[serde(default)]
    pub modifiers: Modifiers,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MannerDef {
    #[serde(default)]
    pub modifiers: Modifiers,
    #[serde(default)]
    pub powers: Vec<Id<PowerDef>>,
    /// What it drops if it has no weapon to leave.
    pub keepsake: Id<ItemDef>,
}
