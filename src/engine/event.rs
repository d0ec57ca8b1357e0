//! What happened. The log, animation, statistics and stored files all follow from these.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{AbilityUser, Bidding, Bones, CustomEvent, Footprint, Item, Refusal, Request, Truth};
use crate::{
    content::{
        CastStyle, CloudDef, Element, FactionDef, GodDef, Id, ItemDef, KnackDef, Look, MonsterDef,
        MutationDef, OathDef, Omen, PowerDef, QuestDef, Sense, Skill, SpellDef, StatusDef,
        TalentDef, TerrainDef, TrapDef, TriggerId, VaultDef, Words, WorldDef,
    },
    grid::Cell,
};

/// Something that a creature did or underwent.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GameEvent {
    /// The creature that it is about. A slain one is despawned at the end of its turn.
    pub subject: Entity,
    /// What happened.
    pub kind: EventKind,
}

/// The kinds of [`GameEvent`]. Each reads with the subject before it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant reads as a sentence")]
pub enum EventKind {
    Refused(Refusal),
    Stepped,
    OpenedDoor,
    ClosedDoor,
    /// Stepped into a doorway as it opened the door.
    ShovedThrough,
    /// Was in the way of a door, and unperceived until then.
    WasBumped,
    LockedDoor,
    BarredDoor,
    /// This and the next three name the door's cell.
    TriedLock(Cell),
    PickedLock(Cell),
    BatteredDoor(Cell),
    BrokeDoor(Cell),
    /// Lost a turn to paralysis or a snare.
    CouldNotMove,
    /// Went over the edge of a chasm.
    Fell,
    RemovedRock,
    /// The events down to `Erupted` are of the ground, and have the player for their subject wherever they are.
    /// This one comes once for each cell.
    Burnt(Cell),
    /// An element was brought to these cells, which were of this terrain.
    Reacted(Element, Id<TerrainDef>, Vec<Cell>),
    Conducted(Element, Vec<Cell>),
    Exploded(Id<CloudDef>, Vec<Cell>),
    /// This terrain turned by itself into a hazard that is no fire.
    GaveWay(Id<TerrainDef>, Cell),
    /// It lay here, and has burnt or fallen.
    ItemLost(Item, Cell),
    /// As `Unleashed`, of terrain or of the slain.
    Erupted(Footprint, Option<Look>),
    /// The subject's trigger went off, or for the player that of the terrain on this cell.
    Triggered(TriggerId, Cell),
    Said(Words, AbilityUser),
    /// Did this to the terrain.
    Operated(Words, Id<TerrainDef>),
    /// Could not, for this trigger's conditions or cooldown.
    CouldNotOperate(TriggerId),
    UsedUp(Id<ItemDef>),
    Joined,
    /// Changed places with this creature.
    Swapped(Entity),
    SetTrap(Id<TrapDef>),
    SprangTrap(Id<TrapDef>),
    Arrived(Arrival),
    Won,

    PickedUp(Item),
    Dropped(Item),
    /// Did not gather this, for this reason.
    LeftLying(Item, Refusal),
    /// So the gift lies underfoot.
    HadNoRoomFor(Item),
    Equipped(Id<ItemDef>),
    Unequipped(Id<ItemDef>),
    Used(Id<ItemDef>),
    /// Found out its quality and properties.
    Appraised(Item),
    /// Cannot take this off for a while.
    WasClungTo(Item),
    /// A smith has made it what it now is.
    HadReworked(Item),
    /// It lies somewhere on this floor.
    FeltArtefact(Item),
    CoveredLight,
    UncoveredLight,

    /// Swung at a neighbouring cell, whether or not it hit.
    Swung(Cell),
    Missed(Entity),
    UsedPower(usize),
    UsedTalent(Id<TalentDef>),
    /// Spent too much stamina on a form, and pays for it.
    Overreached,
    Unleashed(Footprint, Option<Look>),
    /// Got out of the way of a missile or bolt.
    Evaded,
    Hurt(Wound),
    Healed(i32),
    Died,

    GainedStatus(Id<StatusDef>),
    LostStatus(Id<StatusDef>),
    Resisted,
    Blinked,
    Teleported,
    WasBeckoned,
    Pounced,
    WasProbed,
    Stole(Item),
    /// Dropped this many things as it died.
    LeftLoot(u32),
    Bred,
    WasSummoned,
    /// Went with its summoner.
    Vanished,
    /// Left the floor alive, and for good.
    Departed,
    WasPushed,
    Illuminated,

    Embraced(EmbraceOutcome),
    LostSource(SourceLoss),
    Refreshed(i32),
    Tired(i32),
    BecameSpent,
    /// Spent this much mana, on a spell or on anything else.
    Drew(i32),
    Cast(Id<SpellDef>),
    FailedToCast(Id<SpellDef>),
    DrewDeep(CastStyle),
    /// And now has this many strains.
    WasStrained(u8),
    StrainEased,
    /// The weariness of the last floor has gone.
    WasRested,
    /// A remedy for burnout is somewhere on the floor.
    SensedRemedy(Id<ItemDef>),
    /// Began on a spell, or with `None` on a breath, that will come on its next turn.
    Gathered(Option<Id<SpellDef>>),
    /// Began on a power that will come on its next turn.
    WoundUp(Id<PowerDef>),
    /// What it was gathering has come to nothing.
    LostWeave,
    CutWeave,
    FailedToCut,
    /// Can now memorise it with no book.
    LearntByWatching(Id<SpellDef>),
    LaidWard(Id<SpellDef>, Cell),
    SprangWard(Id<SpellDef>),
    /// Leads a circle of this many, itself included.
    FormedCircle(i32),
    /// Its circle has broken, with a shock if one of it fell.
    LostCircle {
        is_shocked: bool,
    },
    /// Its last deeds have been taken back.
    WasUndone,
    /// Its death has been undone.
    StoodAgain,
    WasOrdered(Demand),
    Obeyed,
    /// By the holder of a leash, for this much gold.
    WasRansomed(i32),
    RegainedMana(i32),

    WasShielded,
    ShieldWasTied,
    /// Lost some of its points, and not all.
    ShieldWeakened,
    ShieldFell,
    BrokeShield,
    ShieldWithstood,
    WasStilled,
    OpenedWell,
    ClosedWell,

    ChanneledUnbidden(Id<SpellDef>),
    /// It will come in this many turns.
    SicknessLooms(i32),
    /// There can be this many more channelings before the one that is likely to kill.
    Sickened(usize),
    Succumbed,
    BecameWilder,
    TaintDeepened,
    TaintEased,
    LoosedWeave(Id<SpellDef>),

    /// This many turns are still needed.
    WoveGateway(i32),
    GatewayUnravelled,
    Travelled,
    Fetched(Item),
    Identified(Id<ItemDef>),
    NothingHappened,
    /// In the nth of the ways that the rules list.
    StudyWentWrong(usize),
    Swore(Id<OathDef>),
    WasLeashed,
    DefiedLeash,
    SlippedLeash,
    Bade(Bidding),
    BecameWarder,
    LostWarder,
    /// To so many points.
    SelfRelianceRose(u8),
    SelfRelianceFell(u8),
    /// By this one of the townsfolk.
    WasGranted(Request, Entity),

    Read(Id<ItemDef>),
    Crumbled(Id<ItemDef>),
    LostToFire(Id<ItemDef>),
    /// Could not make out the page.
    Squinted,
    Memorised(Id<SpellDef>),
    FailedToMemorise(Id<SpellDef>),
    /// Was interrupted in memorising.
    LostTheThread,
    ReadiedToForget,
    Forgot(Id<SpellDef>),
    Stored(Id<SpellDef>),
    /// Let fly a spell without casting it: from the Tome, or stored.
    Recited(Id<SpellDef>),
    /// At this power.
    TomeGaveSpell(i32),
    TomeWentWrong(Omen),
    TomeWasDestroyed,
    /// The tier counts from 0, and so does its place in that tier's list.
    Miscast {
        school: Skill,
        tier: usize,
        which: usize,
    },
    /// From a miscast, by a god.
    WasSpared,
    Converted(Id<GodDef>),
    WasForsaken(Id<GodDef>),
    WasGiven(Id<ItemDef>),
    /// For this much piety.
    BurntBook(i32),
    Mutated(Id<MutationDef>),
    ChangedShape,
    WasTamed,
    WentWild,
    PassedWall,

    BeganQuest(Id<QuestDef>),
    /// And now someone waits to hear of it.
    MetGoals(Id<QuestDef>),
    EndedQuest(Id<QuestDef>),
    FoundGold {
        kept: i32,
        tithe: i32,
    },
    WasPaid(i32),
    LostGold(i32),
    /// For this much gold.
    Bought(Item, i32),
    Sold(Item),
    GaveUp(Id<ItemDef>),
    /// To this rank, counted from 0.
    WasPromoted(Id<FactionDef>, usize),
    WasLetGo(Id<FactionDef>),
    WasRetained(Id<FactionDef>),
    /// To come to the town within this many turns.
    WasSentFor(Id<FactionDef>, i32),
    WasOutlawed(Id<FactionDef>),
    WasPardoned,
    /// Owes this object of power.
    WasClaimed(Id<FactionDef>, Id<ItemDef>),
    /// By putting the object down again.
    WasFreedOfClaim(Id<FactionDef>, Id<ItemDef>),
    /// Or an object of power, from a cache.
    StoleBook(Id<ItemDef>),
    WasCaught,
    JoinedGuild,
    BrokeBlock,
    /// From burnout.
    WasRestored,
    CleansedSaidin,
    Learnt(Truth),
    HadNoAnswer,
    TouchedWaystone,
    /// Met the nth of the passages that end a world.
    PassedThrough(Id<WorldDef>, usize),
    /// Came to the floor of a vault that has an omen.
    FeltOmen(Id<VaultDef>),
    FeltSealWeaken,
    /// The region's pursuer began a hunt, or gave one up.
    WasPursued,
    OutlastedPursuer,
    /// Someone has come onto the floor to look for them.
    FeltNemesis,
    WanderedIn,
    /// After the player, by the stairs.
    Followed,
    /// This many turns are still needed.
    MendedSeal(i32),
    /// By the failing seal.
    BrokeThrough,
    /// In the forgiving mode, and lost this much gold.
    WasRevived(i32),
    /// A weave came apart on reaching it.
    Unwove,

    /// Went to look into a noise.
    WasDistracted,
    /// For this much gold.
    PickedPocket(i32),
    FumbledPocket,
    /// By the player, whom it never noticed.
    WasPassedUnseen,
    Woke,
    FellAsleep,
    BeganHunting,
    LostTrail,
    Fled,
    /// Came to be fully perceived.
    WasSighted,
    /// Was partly perceived, with no notice of it lately.
    WasSensed(Sense),

    /// A boss of this kind came to this phase. The first is the start of the fight.
    EnteredPhase(Id<MonsterDef>, u8),
    /// Lost its nerve at the death of a leader or a comrade.
    WasRouted,
    /// The leader that it was bound to has died.
    LostLeader,
    ReachedLevel(i32),
    RaisedSkill(Skill, i32),
    TookKnack(Id<KnackDef>),

    LeftBones(Box<Bones>),
    RoseAsGhost,
    /// Came to a floor on which these bones are buried, with this.
    FeltGrave(Box<Bones>, Id<ItemDef>),
    /// What killed them is near their grave.
    FeltKiller(Id<MonsterDef>),
    OpenedGrave(Id<ItemDef>),
    /// As a ghost, came into the player's sight for the first time.
    Greeted,
    /// As a ghost, left its grave to fight.
    WasDisturbed,
    /// As a ghost, used a talent of its owner's.
    RecalledTalent(Id<TalentDef>),
    /// The killer of these bones is dead, and their ghost teaches this spell, or else joins the player.
    Avenged(Box<Bones>, Option<Id<SpellDef>>),
    WasLaidToRest(Box<Bones>),
    /// Was slain as a ghost, and will come back as these stronger bones.
    WillReturn(Box<Bones>),
    /// One that a plugin adds, and the number for its message.
    Custom(CustomEvent, i32),
}

/// What the holder of a leash orders its wearer to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Demand {
    /// Stand beside the holder.
    Heel,
    /// Wait for a turn.
    Kneel,
    /// Release the Source.
    LetGo,
}

/// How the player came to a floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Arrival {
    /// The run begins here.
    Start,
    /// For the first time.
    Discovery,
    /// Once more.
    Return,
    /// In a dream of it.
    Dream,
    /// Out of that dream.
    Waking,
    /// Into another world.
    Abroad,
}

/// Damage done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wound {
    /// Health lost, after armour and resistance.
    pub amount: i32,
    /// What did it.
    pub cause: Cause,
}

/// Where an effect came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// This creature's melee blow.
    Blow(Entity),
    /// This creature's blow against someone asleep.
    Ambush(Entity),
    /// This creature's spell, missile or item, or the side effect of its blow.
    Ability(Entity),
    /// A lingering condition.
    Status(Id<StatusDef>),
    /// Standing in a cloud.
    Cloud(Id<CloudDef>),
    /// One of the player's traps.
    Trap(Id<TrapDef>),
    /// Deep water, fire, a fall, or the trigger of some terrain.
    Terrain(Id<TerrainDef>),
    /// What a monster of this kind set off as it died.
    Remains(Id<MonsterDef>),
}

impl Cause {
    /// The creature that is responsible, if one is.
    pub fn creature(self) -> Option<Entity> {
        match self {
            Self::Blow(creature) | Self::Ambush(creature) | Self::Ability(creature) => {
                Some(creature)
            }
            Self::Status(_)
            | Self::Cloud(_)
            | Self::Trap(_)
            | Self::Terrain(_)
            | Self::Remains(_) => None,
        }
    }
}

/// How reaching for the Source came out, once nothing refused it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum EmbraceOutcome {
    Held,
    Failed,
    Blocked,
    Burnout,
}

/// Why a holder no longer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SourceLoss {
    /// By choice.
    Released,
    /// Mana or stamina ran out, a block reasserted itself, or the holder fell asleep.
    Slipped,
    /// By a shield or a no-magic area.
    CutOff,
}

impl EventKind {
    /// Makes an event of this about `subject`.
    pub fn of(self, subject: Entity) -> GameEvent {
        GameEvent {
            subject,
            kind: self,
        }
    }
}
