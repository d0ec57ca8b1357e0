//! Typed definitions of `data/` and `assets/`, and how they are loaded, overlaid and checked.

mod blob;
mod bounds;
mod clip;
mod colour;
mod decoder;
mod defs;
mod dice;
mod digest;
mod disk;
mod figures;
mod files;
mod floors;
mod keymap;
mod language;
mod layers;
mod limits;
mod load;
mod look_and_feel;
mod mods;
mod paths;
mod references;
mod renames;
mod road;
mod sources;
mod table;
mod typeface;
mod validate;
mod warnings;
mod watch;
mod wording;

use crate::notation::id;
use std::{
    ops::{Deref, Index},
    sync::Arc,
};

use bevy::prelude::Resource;

pub use crate::notation::{
    fault::{Fault, Faults, closest, suggestion},
    id::{Definition, Id},
    plain_text::{MAX_NAME_CHARS, plain_name},
    text_file::{TextFile, is_litter, read_limited},
};
pub use blob::{built_in, built_in_paths};
pub use bounds::{percent, within};
pub use clip::Clip;
pub use colour::Rgb;
pub use decoder::{Decoder, Track};
pub use defs::*;
pub use dice::Dice;
pub use digest::{digest, digest_on};
pub use figures::Figures;
pub use keymap::{Binding, Keymap, KeysFile, Rebound};
pub use language::{Argument, Article, Labelled, Language, Name, Phrase, conjugate};
pub(crate) use language::{say, text};
pub use limits::{MAX_CHAIN, MAX_TRIGGERS_AT_ONCE};
pub use look_and_feel::{LookAndFeel, SPRITE_SIDE};
pub use mods::shelf::{SWITCHED_OFF, ShelvedMod, switched, switched_off};
pub use references::{Strictness, reread};
pub use road::{Road, RoadDepth};
pub use sources::{Extension, Sources};
pub use table::Table;
pub use typeface::Typeface;
pub use wording::{capitalised, counted};

/// Everything under `data/`, checked so that every id in it can be looked up. Cheap to clone.
#[derive(Resource, Clone, Debug)]
pub struct Content(Arc<Definitions>);

#[derive(Clone, Debug)]
pub struct Definitions {
    pub rules: Rules,
    pub terrain: Table<TerrainDef>,
    pub regions: Table<RegionDef>,
    pub monsters: Table<MonsterDef>,
    pub powers: Table<PowerDef>,
    pub spells: Table<SpellDef>,
    pub talents: Table<TalentDef>,
    pub effects: Table<EffectDef>,
    pub clouds: Table<CloudDef>,
    pub traps: Table<TrapDef>,
    pub items: Table<ItemDef>,
    pub statuses: Table<StatusDef>,
    pub species: Table<SpeciesDef>,
    pub backgrounds: Table<BackgroundDef>,
    pub heroes: Table<Life>,
    pub oaths: Table<OathDef>,
    pub challenges: Table<ChallengeDef>,
    pub knacks: Table<KnackDef>,
    pub properties: Table<PropertyDef>,
    pub gods: Table<GodDef>,
    pub mutations: Table<MutationDef>,
    pub factions: Table<FactionDef>,
    pub quests: Table<QuestDef>,
    pub topics: Table<TopicDef>,
    pub vaults: Table<VaultDef>,
    pub worlds: Table<WorldDef>,
    pub campaign: Campaign,
    pub books: BookRules,
    pub town: TownDef,
    pub ghosts: GhostLore,
    pub messages: Messages,
    language: Language,
    /// Changes whenever a file that bears on the rules does.
    pub fingerprint: u64,
    /// The ids of the mods laid over the game, in order.
    pub mods: Vec<String>,
    /// The plugins that are added to every game with this content.
    pub extensions: Vec<Extension>,
    sprites: Vec<Id<SpriteFile>>,
    /// From each id that an entry `was` to the one that it has now.
    renames: id::Substitutes,
}

// For this crate's own use: the shape of the definitions is not promised to other programs.
#[doc(hidden)]
impl Deref for Content {
    type Target = Definitions;

    fn deref(&self) -> &Definitions {
        &self.0
    }
}

impl Content {
    /// A background's name and description, as they suit someone of this sex and people.
    pub(crate) fn background_wording(
        &self,
        background: Id<BackgroundDef>,
        sex: Sex,
        species: Id<SpeciesDef>,
    ) -> (&str, &str) {
        let usual = &self[background];
        match self
            .faction_for(sex, species)
            .and_then(|it| usual.by_faction.get(&it))
        {
            Some(variant) => (&variant.name, &variant.description),
            None => (&usual.name, &usual.description),
        }
    }
}

impl Definitions {
    pub fn language(&self) -> &Language {
        &self.language
    }

    /// The faction that takes someone so born.
    pub fn faction_for(&self, sex: Sex, species: Id<SpeciesDef>) -> Option<Id<FactionDef>> {
        self.factions
            .iter()
            .find(|(_, faction)| faction.suits(sex, species))
            .map(|(id, _)| id)
    }

    /// The half of the Source that this sex draws.
    pub fn half(&self, sex: Sex) -> &Half {
        self.rules.source.halves.of(sex)
    }

    /// Every ability that anything has.
    pub fn abilities(&self) -> impl Iterator<Item = &Ability> {
        let powers = self.powers.values().map(|power| &power.ability);
        let spells = self.spells.values().map(|spell| &spell.ability);
        let talents = self.talents.values().map(|talent| &talent.ability);
        powers
            .chain(spells)
            .chain(talents)
            .chain(self.items.values().flat_map(ItemDef::abilities))
    }
}

impl Content {
    /// The spell with this id, if there is one.
    pub fn spell(&self, id: &str) -> Option<Id<SpellDef>> {
        self.spells.find(id)
    }

    /// The oath with this id, if there is one.
    pub fn oath(&self, id: &str) -> Option<Id<OathDef>> {
        self.oaths.find(id)
    }

    /// The kind of item with this id, if there is one.
    pub fn item(&self, id: &str) -> Option<Id<ItemDef>> {
        self.items.find(id)
    }

    /// The kind of monster with this id, if there is one.
    pub fn monster(&self, id: &str) -> Option<Id<MonsterDef>> {
        self.monsters.find(id)
    }

    /// The quest with this id, if there is one.
    pub fn quest(&self, id: &str) -> Option<Id<QuestDef>> {
        self.quests.find(id)
    }

    /// The topic of dialogue with this id, if there is one.
    pub fn topic(&self, id: &str) -> Option<Id<TopicDef>> {
        self.topics.find(id)
    }

    /// The talent with this id, if there is one.
    pub fn talent(&self, id: &str) -> Option<Id<TalentDef>> {
        self.talents.find(id)
    }

    /// Whether the story could not go on without it, or there will never be another.
    pub(crate) fn is_precious(&self, kind: Id<ItemDef>) -> bool {
        let item = &self[kind];
        item.token || item.unique || item.is_object_of_power() || self.is_wanted_for_a_quest(kind)
    }

    pub(crate) fn is_wanted_for_a_quest(&self, kind: Id<ItemDef>) -> bool {
        let mut quests = self.quests.values();
        quests.any(|it| it.goals.contains(&Condition::Carries(kind)))
    }

    /// Whether an ability does nothing but good to those whom it reaches.
    pub(crate) fn is_aid(&self, ability: &Ability) -> bool {
        ability.uses.is_none()
            && ability.effects.iter().all(|effect| match *effect {
                Effect::Heal(_) | Effect::Cure(_) | Effect::Refresh(_) => true,
                Effect::Inflict { status, .. } => self[status].helpful,
                _ => false,
            })
    }

    /// Whether one kind is the same as another, or among its escorts.
    pub(crate) fn goes_with(&self, kind: Id<MonsterDef>, leader: Id<MonsterDef>) -> bool {
        kind == leader || self[leader].escorts.iter().any(|it| it.1 == kind)
    }

    /// Whether two kinds fight each other on sight. A boss has eyes only for the player.
    pub(crate) fn are_enemies(&self, one: Id<MonsterDef>, other: Id<MonsterDef>) -> bool {
        let (a, b) = (&self[one], &self[other]);
        (a.hates.overlaps(b.traits) || b.hates.overlaps(a.traits))
            && a.boss.is_none()
            && b.boss.is_none()
            && !self.goes_with(one, other)
            && !self.goes_with(other, one)
    }

    /// The element that a monster's colour stands for, if it stands for one.
    pub(crate) fn element_of_colour(&self, monster: &MonsterDef) -> Option<Element> {
        let mut hues = self.rules.monsters.hues.iter();
        hues.find(|&(_, &hue)| hue == monster.look.1)
            .map(|(&element, _)| element)
    }
}

/// Lets `content[id]` find any kind of definition, and lists the ids of a kind by its name.
macro_rules! tables {
    ($($field:ident: $definition:ty = $kind:literal in $file:literal,)*) => {
        /// Each kind of definition, and its file.
        const TABLES: &[(&str, &str)] = &[$(($kind, concat!("data/", $file, ".ron")),)*];

        $(
            impl Definition for $definition {
                const KIND: &'static str = $kind;
            }

            impl Index<Id<$definition>> for Content {
                type Output = $definition;

                fn index(&self, id: Id<$definition>) -> &$definition {
                    self.$field.get(id).expect("ids are checked wherever they enter the game")
                }
            }
        )*

        impl Definitions {
            fn defines(&self, id: id::Reference) -> bool {
                match id.kind {
                    $($kind => self.$field.get(Id::new(id.name)).is_some(),)*
                    _ => self.sprites.binary_search(&Id::new(id.name)).is_ok(),
                }
            }

            fn ids_of(&self, kind: &str) -> Vec<&'static str> {
                match kind {
                    $($kind => self.$field.ids().map(Id::as_str).collect(),)*
                    _ => self.sprites.iter().map(|id| id.as_str()).collect(),
                }
            }
        }
    };
}

tables! {
    terrain: TerrainDef = "terrain" in "terrain",
    regions: RegionDef = "region" in "regions",
    monsters: MonsterDef = "monster" in "monsters",
    powers: PowerDef = "power" in "powers",
    spells: SpellDef = "spell" in "spells",
    talents: TalentDef = "talent" in "talents",
    effects: EffectDef = "effect" in "effects",
    clouds: CloudDef = "cloud" in "clouds",
    traps: TrapDef = "trap" in "traps",
    items: ItemDef = "item" in "items",
    statuses: StatusDef = "status" in "statuses",
    species: SpeciesDef = "species" in "species",
    backgrounds: BackgroundDef = "background" in "backgrounds",
    heroes: Life = "hero" in "heroes",
    oaths: OathDef = "oath" in "oaths",
    challenges: ChallengeDef = "challenge" in "challenges",
    knacks: KnackDef = "knack" in "knacks",
    properties: PropertyDef = "property" in "properties",
    gods: GodDef = "god" in "gods",
    mutations: MutationDef = "mutation" in "mutations",
    factions: FactionDef = "faction" in "factions",
    quests: QuestDef = "quest" in "quests",
    topics: TopicDef = "topic" in "dialogue",
    vaults: VaultDef = "vault" in "vaults",
    worlds: WorldDef = "world" in "worlds",
}
