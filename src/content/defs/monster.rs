//! Kinds of monster, and their powers.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{
    Ability, Blow, Boss, CloudDef, Condition, Effect, Habitat, ItemDef, Light, Look, Modifiers,
    Service, Sex, SpellDef, StatusDef, Trigger, certain, single,
};
use crate::content::{
    Dice, Id, Labelled, Language, Name,
    bounds::{amount, percent, positive, rank, reach, within},
};

/// An entry of `data/monsters.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MonsterDef {
    pub name: String,
    pub description: String,
    pub look: Look,
    /// Its sprite is drawn at twice the size of its cell.
    #[serde(default)]
    pub large: bool,
    /// Its family. Without this it is the first letter of its name.
    #[serde(default)]
    letter: Option<char>,
    /// Decides its pronoun, and who can heal it fully.
    #[serde(default)]
    sex: Option<Sex>,
    /// Sets its accuracy, the strength of its powers and how well it shrugs off enchantments.
    #[serde(deserialize_with = "rank")]
    pub level: i32,
    #[serde(deserialize_with = "positive")]
    pub health: i32,
    /// The base value of a kill.
    #[serde(default, deserialize_with = "within::<_, 0, 1_000_000>")]
    pub experience: i32,
    /// For a unique, the weight is the percent of runs that have it.
    #[serde(default)]
    pub found: Habitat,
    #[serde(default = "single")]
    pub group: Dice,
    /// Who is placed with it, and how many of each.
    #[serde(default)]
    pub escorts: Vec<(Dice, Id<MonsterDef>)>,
    #[serde(default)]
    pub drops: Option<Drops>,
    #[serde(default)]
    pub modifiers: Modifiers,
    #[serde(default)]
    pub immune: Vec<Id<StatusDef>>,
    #[serde(default)]
    pub traits: Traits,
    #[serde(default)]
    pub mind: Mind,
    /// The light that it sheds, which shows it even in the dark.
    #[serde(default)]
    pub shines: Option<Light>,
    /// What it gives off for as long as it is awake.
    #[serde(default)]
    pub cloud: Option<Fumes>,
    #[serde(default)]
    pub senses: Senses,
    /// It runs once its health is below this percent.
    #[serde(default, deserialize_with = "percent")]
    pub flees_below: i32,
    #[serde(default)]
    pub blow: Option<Blow>,
    #[serde(default)]
    pub powers: Vec<Id<PowerDef>>,
    /// The percent of its turns on which it tries one of its powers.
    #[serde(default, deserialize_with = "percent")]
    pub frequency: i32,
    #[serde(default)]
    pub cunning: Cunning,
    #[serde(default)]
    pub channels: Option<Channeling>,
    #[serde(default)]
    pub serves: Option<Service>,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    #[serde(default)]
    pub boss: Option<Boss>,
    /// It fights monsters of other kinds that have any of these, and they fight it.
    #[serde(default)]
    pub hates: Traits,
    /// While all of these hold of the player, and there are any, it does not begin to hunt.
    #[serde(default)]
    pub tolerates: Vec<Condition>,
}

impl MonsterDef {
    pub fn is(&self, wanted: Trait) -> bool {
        self.traits.has(wanted)
    }

    /// Whether these words are what [`Self::one`] gives, in this language or in English.
    pub fn is_called(&self, words: &str, language: &Language) -> bool {
        let is_so = |name: &str| {
            if self.is(Trait::Unique) {
                name == words
            } else {
                *Language::english().one(name) == *words
            }
        };
        *self.one(language) == *words
            || language
                .originals("monsters", &self.name)
                .chain([&*self.name])
                .any(is_so)
    }

    /// "a wolf", or a unique's own name.
    pub fn one(&self, language: &Language) -> Name {
        if self.is(Trait::Unique) {
            (&self.name).into()
        } else {
            language.one(&self.name)
        }
    }

    pub fn sex(&self) -> Option<Sex> {
        self.sex
            .or(self.channels.as_ref().map(|channels| channels.sex))
    }

    pub fn letter(&self) -> char {
        self.letter.or(self.name.chars().next()).unwrap_or('?')
    }

    /// How likely it is to be drawn for a floor. Uniques and nightmares are placed apart from the draw.
    pub fn weight_at(&self, depth: i32) -> i32 {
        if self.is(Trait::Unique) || self.is(Trait::Dreamt) {
            0
        } else {
            self.found.weight_at(depth)
        }
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, VariantArray,
)]
pub enum Trait {
    /// There is one in a run at most, and its name takes no article.
    Unique,
    Animal,
    Demon,
    Undead,
    Evil,
    /// Infravision finds it.
    WarmBlooded,
    /// Light does not show it.
    Invisible,
    /// It flickers through the colours of its breaths.
    MultiHued,
    /// It looks like the ground until it strikes or is struck.
    MimicsTerrain,
    Breeds,
    /// It dodges most blows, missiles and bolts that would have landed.
    Evasive,
    /// It can also pick locks.
    OpensDoors,
    BashesDoors,
    PassesWalls,
    /// It crosses water, lava, chasms and traps.
    Flying,
    /// It is at home in deep water.
    Swims,
    /// It never moves.
    Rooted,
    /// Every third step, on average, goes astray.
    Erratic,
    /// It calls its kind to the hunt, and goes round them to surround its prey.
    Pack,
    /// It shoots on most of the turns on which it uses no other power.
    Archer,
    /// Its breath loses less with range.
    BreathesPowerfully,
    /// Its missiles, and its spells of cold, poison and darkness, do worse besides.
    Morgul,
    /// Its spells of fire are hellfire.
    Udun,
    /// No spell puts it to sleep.
    ResistsSleep,
    /// It is met only in the world of dreams.
    Dreamt,
    /// It never acts or notices anything.
    Inert,
    /// It forms a circle with other channelers that have this trait.
    Links,
    /// It ties its weaves off as wards.
    LaysWards,
    /// Until it is disturbed it stays at its post.
    Guards,
    /// It walks to and fro between two places, with its band.
    Patrols,
    /// Its escorts fall when it does.
    BindsEscort,
    /// It goes for any companion in its sight before the player.
    HuntsCompanions,
    /// Nothing pushes it, or changes places with it.
    Immovable,
}

/// A set of traits, written as a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "Vec<Trait>")]
pub struct Traits(u64);

impl Traits {
    pub fn has(self, wanted: Trait) -> bool {
        self.0 >> wanted as u32 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Trait> {
        Trait::VARIANTS
            .iter()
            .copied()
            .filter(move |&it| self.has(it))
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn with(self, extra: Trait) -> Self {
        self.iter().chain([extra]).collect()
    }
}

impl FromIterator<Trait> for Traits {
    fn from_iter<I: IntoIterator<Item = Trait>>(traits: I) -> Self {
        Self(traits.into_iter().fold(0, |set, it| set | 1 << it as u32))
    }
}

impl From<Vec<Trait>> for Traits {
    fn from(traits: Vec<Trait>) -> Self {
        traits.into_iter().collect()
    }
}

/// What telepathy makes of a monster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Mind {
    /// Always found.
    #[default]
    Normal,
    /// Rarely found.
    Strange,
    /// Never found.
    Mindless,
}

/// How well a monster chooses among its powers and spells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Cunning {
    /// Anything that reaches, useful or not.
    Unskilled,
    /// Usually what the moment calls for.
    #[default]
    Ordinary,
    /// Nearly always the best, and it knows what its foe resists.
    Skilled,
}

/// What a monster leaves when slain.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drops {
    /// The percent chance that it leaves its random items.
    #[serde(default = "certain", deserialize_with = "percent")]
    pub chance: i32,
    #[serde(default = "single")]
    pub count: Dice,
    /// They are drawn from this many floors down.
    #[serde(default, deserialize_with = "reach")]
    pub deeper: i32,
    #[serde(default)]
    pub always: Vec<Id<ItemDef>>,
    /// The percent chance that it leaves a guarded book of its depth.
    #[serde(default, deserialize_with = "percent")]
    pub guarded_book: i32,
    /// Each of these is left that percent of the time.
    #[serde(default)]
    pub sometimes: Vec<(u8, Id<ItemDef>)>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fumes {
    pub kind: Id<CloudDef>,
    #[serde(deserialize_with = "within::<_, 1, 5>")]
    pub radius: i32,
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

/// An entry of `data/powers.ron`: a missile, breath or spell that needs no Source.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PowerDef {
    /// What recall says that the monster can do: "loose arrows". `{its}` and `{itself}` follow its sex.
    pub name: String,
    /// What the log says that it does: "looses an arrow".
    pub does: String,
    #[serde(default)]
    pub kind: PowerKind,
    /// It takes a turn to make ready, with its cells marked, and is begun only if its victim can step clear.
    #[serde(default)]
    pub wind_up: bool,
    pub ability: Ability,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum PowerKind {
    #[default]
    Spell,
    /// A leap, a cry or a swig: nothing that Wizardry would sense. It has nothing to do with a character's knacks.
    Knack,
    /// What an archer shoots.
    Missile,
    /// Its damage grows with the health that the breather has left.
    Breath,
}

/// Makes a monster a channeler, who embraces the Source and casts as the player does.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Channeling {
    pub sex: Sex,
    pub spells: Vec<Id<SpellDef>>,
    /// The taint that a man begins with, in pools of mana spent.
    #[serde(default, deserialize_with = "percent")]
    pub taint: i32,
}

impl PowerDef {
    /// Whether silence stops it.
    pub fn is_spoken(&self) -> bool {
        let is_alarm = |it: &Effect| matches!(it, Effect::Alarm { .. });
        self.kind == PowerKind::Spell || self.ability.effects.iter().any(is_alarm)
    }

    /// Whether a foe spends a turn on it first.
    pub fn is_gathered(&self) -> bool {
        self.wind_up || self.kind == PowerKind::Breath
    }
}

impl Labelled for Trait {
    const GROUP: &str = "those_who_are";
}
