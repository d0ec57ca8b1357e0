//! Quests and dialogue, and the conditions and consequences that they are made of.

use serde::{Deserialize, Deserializer, Serialize};

use super::{
    CloudDef, FactionDef, GodDef, ItemDef, KnackDef, MonsterDef, MutationDef, OathDef, RegionDef,
    Sex, SpeciesDef, Standing, StatusDef, TerrainDef, Trait, WeaponClass, WorldDef,
};
use crate::content::{Id, bounds::amount};

/// Something that is true or not. A list of these holds when all of them do.
///
/// Those down to `Won` ask about the player's story. The rest ask about a subject, which is the
/// bearer of a trigger, or anywhere else the player.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Condition {
    /// Has been this deep.
    Depth(u8),
    Level(u8),
    /// Has slain this many, not counting the bred or the summoned.
    Kills(u16),
    Slain(Id<MonsterDef>),
    Carries(Id<ItemDef>),
    Done(Id<QuestDef>),
    Said(Id<TopicDef>),
    /// Has raised this many of a speaker's topics that come only once.
    Asked(Id<MonsterDef>, u8),
    Passed(Id<WorldDef>),
    Member(Id<FactionDef>),
    Rank(u8),
    Standing(Standing),
    Sex(Sex),
    Species(Id<SpeciesDef>),
    Follows(Id<GodDef>),
    Channels,
    Blocked,
    BurntOut,
    InGuild,
    Outlawed,
    Sworn,
    HasCompanion,
    HasWarder,
    Knack(Id<KnackDef>),
    /// Has this much piety, with any god.
    Piety(u8),
    SaidinCleansed,
    /// The seal has weakened this many times.
    Weakenings(u8),
    /// Has died and been brought back, in the forgiving mode.
    Revived,
    /// Something has made a note of this name.
    Noted(NoteName),
    /// The run's road has led into this region.
    Through(Id<RegionDef>),
    /// No foe is left on the floor.
    Cleared,
    Won,
    /// Below this percent of its health.
    HealthBelow(u8),
    Has(Id<StatusDef>),
    Is(Trait),
    Kind(Id<MonsterDef>),
    IsPlayer,
    /// It holds the Source.
    Holding,
    Asleep,
    /// It is a monster that is neither hunting nor fleeing.
    Unaware,
    Wields(WeaponClass),
    /// It has a weapon or a launcher equipped.
    Armed,
    /// It is a boss in this phase or a later one.
    InPhase(u8),
    /// This and the next two ask about the subject's cell.
    InDarkness,
    On(Id<TerrainDef>),
    In(Id<CloudDef>),
    /// Asks of a trigger's target instead. With no target it does not hold.
    Target(Box<Condition>),
    Any(Vec<Condition>),
    Not(Box<Condition>),
}

/// Something for the run to remember. Any name will do, so long as whatever asks for it agrees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoteName(pub(crate) &'static str);

impl<'de> Deserialize<'de> for NoteName {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Id::<Self>::read_unchecked(from).map(|id| Self(id.as_str()))
    }
}

impl Condition {
    /// The plain conditions that it is made of.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Any(all) => all.iter().flat_map(Self::parts).collect(),
            Self::Not(inner) | Self::Target(inner) => inner.parts(),
            _ => vec![self],
        }
    }

    /// Whether it asks only about some creature or cell, and nothing about the player's run.
    pub fn is_local(&self) -> bool {
        match self {
            Self::HealthBelow(_)
            | Self::Has(_)
            | Self::Is(_)
            | Self::Kind(_)
            | Self::IsPlayer
            | Self::Holding
            | Self::Asleep
            | Self::Unaware
            | Self::Wields(_)
            | Self::Armed
            | Self::InPhase(_)
            | Self::InDarkness
            | Self::On(_)
            | Self::In(_) => true,
            Self::Any(all) => all.iter().all(Self::is_local),
            Self::Not(inner) | Self::Target(inner) => inner.is_local(),
            _ => false,
        }
    }

    /// Whether it can change with no event to tell of that.
    pub fn is_fleeting(&self) -> bool {
        match self {
            Self::HealthBelow(_)
            | Self::InDarkness
            | Self::HasWarder
            | Self::Armed
            | Self::Wields(_)
            | Self::On(_)
            | Self::In(_) => true,
            Self::Any(all) => all.iter().any(Self::is_fleeting),
            Self::Not(inner) => inner.is_fleeting(),
            _ => false,
        }
    }
}

/// Something that a quest, a word or another world does to the player.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Boon {
    Gold(u16),
    /// Takes this percent of the purse.
    LoseGold(u8),
    Give(Id<ItemDef>),
    Take(Id<ItemDef>),
    /// Puts a member to their faction's test.
    CompleteTraining,
    Promote,
    BreakBlock,
    CureBurnout,
    CleanseSaidin,
    JoinGuild,
    /// Every faction forgets its grudge.
    Pardon,
    Mutate(Id<MutationDef>),
    Swear(Id<OathDef>),
    Answer(Question),
    Note(NoteName),
    /// A speaker of this kind in the dungeon becomes a companion. If there is none, one comes.
    Recruit(Id<MonsterDef>),
    /// One of this kind comes, and is hunting.
    Ambush(Id<MonsterDef>),
    Outlaw(Id<FactionDef>),
    /// Speakers of this kind leave the floor.
    Dismiss(Id<MonsterDef>),
}

/// Something about the floors not yet seen that can be truly answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Question {
    /// Where angreal and ter'angreal lie.
    ObjectsOfPower,
    Books,
    /// Where things of which there is only one lie.
    Treasures,
    /// Which uniques wait, and where.
    Champions,
    /// Where altars and doorways stand.
    Places,
}

/// An entry of `data/quests.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct QuestDef {
    pub(crate) name: String,
    /// Who offers it. Without this it begins by itself.
    #[serde(default)]
    pub(crate) from: Option<Id<MonsterDef>>,
    /// Who must be told that it is done. Without this it ends by itself.
    #[serde(default)]
    pub(crate) to: Option<Id<MonsterDef>>,
    /// It is offered only while all of these hold.
    #[serde(default)]
    pub when: Vec<Condition>,
    pub(crate) brief: String,
    /// All of these must hold for it to be finished.
    pub goals: Vec<Condition>,
    pub(crate) thanks: String,
    #[serde(default)]
    pub(crate) rewards: Vec<Boon>,
}

/// An entry of `data/dialogue.ron`: something that the player can say to someone.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TopicDef {
    pub(crate) speaker: Id<MonsterDef>,
    #[serde(default)]
    pub(crate) when: Vec<Condition>,
    pub(crate) ask: String,
    pub(crate) reply: String,
    #[serde(default, deserialize_with = "amount")]
    pub(crate) price: i32,
    #[serde(default)]
    pub(crate) once: bool,
    #[serde(default)]
    pub(crate) does: Vec<Boon>,
}

/// Words, and perhaps more, that come to whoever meets some conditions.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Passage {
    #[serde(default)]
    pub when: Vec<Condition>,
    pub says: String,
    #[serde(default)]
    pub does: Vec<Boon>,
}
