//! What a creature can try to do, and why it may not.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::{ActionName, Bidding, Obstacle, Request, Wish};
use crate::{
    content::{
        CastStyle, Id, ItemDef, KnackDef, OathDef, Pickup, RegionDef, Skill, Slot, SpellDef,
        TalentDef,
    },
    grid::{Cell, Direction},
};

/// One thing that a creature does. Keys, clicks, scenarios, replays and monsters all produce these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Action {
    /// Step. Into a foe this is an attack, and into a closed door it opens it.
    Move(Direction),
    /// Rest for one turn.
    Wait,
    /// Strike a neighbouring cell.
    Attack(Direction),
    /// Open a neighbouring door, or try to pick or bash one that is fast.
    Open(Direction),
    /// Close a neighbouring door.
    Close(Direction),
    /// Lock a neighbouring door, which takes some Burglary.
    Lock(Direction),
    /// Bar a neighbouring door with a spike.
    Bar(Direction),
    /// Do something to a neighbouring lever, gate or brazier: the nth of its uses, counted from 0.
    Operate(Direction, u8),
    /// Take the stairs down that are underfoot, or spend a turn on mending the seal.
    Descend,
    /// Take the stairs down where the way divides, into this region. [`Action::Descend`] takes the main road.
    DescendInto(Id<RegionDef>),
    /// Take the stairs up that are underfoot.
    Ascend,
    /// Pick up everything underfoot that fits in the pack.
    PickUp,
    /// Pick up what is underfoot, but for what was dropped there and what a faction would claim.
    /// It takes no time if that leaves nothing.
    Gather,
    /// As [`Action::Gather`], and only what is wanted.
    GatherOnly(Pickup),
    /// Drop a whole stack.
    Drop(PackIndex),
    /// Wear or wield something, and put whatever it replaces in the pack.
    Equip(PackIndex),
    /// Move something worn or wielded to the pack.
    Unequip(Slot),
    /// Drink, read or throw something, at a cell if it takes an aim.
    Use(PackIndex, Option<Cell>),
    /// Shoot the equipped launcher at a cell.
    Shoot(Cell),
    /// Cover or uncover the equipped light.
    ToggleLight,
    /// Reach for the Source. It does nothing while holding.
    Embrace,
    /// Let go of the Source.
    Release,
    /// Cast a spell, at a cell if it takes an aim, and embrace first if need be.
    Cast(Id<SpellDef>, Option<Cell>),
    /// As [`Action::Cast`], in some other style than the plain one.
    CastAs(Id<SpellDef>, Option<Cell>, CastStyle),
    /// Try to cut the weave that the creature on this cell is gathering, or a foe's ward there.
    Cut(Cell),
    /// Lead a circle of the channelers nearby who are on your side. Letting go of the Source ends it.
    Link,
    /// Use a monster's nth power on a cell.
    UsePower(usize, Cell),
    /// Use a talent, at a cell if it takes an aim.
    UseTalent(Id<TalentDef>, Option<Cell>),
    /// Try to break the shield that is on you.
    BreakShield,
    /// Spend one turn on a gateway to this depth. The town is at 0.
    Travel(i32),
    /// Step through the gateway, waystone or doorway underfoot.
    EnterGateway,
    /// Channel Spirit into an unknown ter'angreal.
    Study(PackIndex),
    /// Swear on an oath rod.
    Swear(Id<OathDef>),
    /// Leave the world of dreams.
    Wake,
    /// Read a book. The Tome of Destruction is aimed at the cell, or anywhere without one.
    Read(PackIndex, Option<Cell>),
    /// Spend one turn on memorising a spell from a book in the pack.
    Memorise(Id<SpellDef>),
    /// Forget a spell, after Selective Amnesia or by a god's favour.
    Forget(Id<SpellDef>),
    /// Loose a stored spell at a cell. It takes no time.
    Loose(Cell),
    /// Follow the god of the altar underfoot.
    Pray,
    /// Burn a spellbook for a god who likes that.
    BurnBook(PackIndex),
    /// Ask something of a neighbour who is one of the townsfolk.
    Ask(Direction, Request),
    /// Give your companions an order. It takes no time.
    Bid(Bidding),
    /// Bond the companion on this cell as your Warder.
    BondWarder(Cell),
    /// Take one of the knacks on offer. It takes no time.
    TakeKnack(Id<KnackDef>),
    /// Raise a skill by one from the pool. This and the next two take no time.
    RaiseSkill(Skill),
    /// Put a skill in the plan, or take it out.
    PlanSkill(Skill, bool),
    /// Let the plan spend the pool, or keep it to spend by hand.
    FollowPlan(bool),
    /// Mark a known cell for exploring and travel to keep off, or unmark it. It takes no time.
    Avoid(Cell),
    /// Put something in a place of the hotbar, counted from 1, or empty that place. It takes no time.
    Arrange(u8, Option<Shortcut>),
    /// Ask for anything, in a sandbox run. It takes no time.
    Wish(Wish),
    /// One that a plugin adds. [`Action::custom`] makes it.
    Custom(ActionName),
}

impl Action {
    /// [`Action::Cast`] or [`Action::CastAs`], whichever the style calls for.
    pub fn cast(spell: Id<SpellDef>, aim: Option<Cell>, style: CastStyle) -> Self {
        match style {
            CastStyle::Plain => Self::Cast(spell, aim),
            _ => Self::CastAs(spell, aim, style),
        }
    }

    /// The spell, aim and style of either kind of cast.
    pub(crate) fn casting(self) -> Option<Casting> {
        match self {
            Self::Cast(spell, aim) => Some((spell, aim, CastStyle::Plain)),
            Self::CastAs(spell, aim, style) => Some((spell, aim, style)),
            _ => None,
        }
    }

    pub(crate) fn is_cast(self) -> bool {
        self.casting().is_some()
    }

    /// A step, a wait or a blow.
    pub(crate) fn is_plain(self) -> bool {
        matches!(self, Self::Move(_) | Self::Wait | Self::Attack(_))
    }

    pub(crate) fn is_free(self) -> bool {
        matches!(
            self,
            Self::Bid(_)
                | Self::Loose(_)
                | Self::TakeKnack(_)
                | Self::RaiseSkill(_)
                | Self::PlanSkill(..)
                | Self::FollowPlan(_)
                | Self::Arrange(..)
                | Self::Avoid(_)
                | Self::Wish(_)
        )
    }

    /// The same action, with any aim drawn in to the cells that files and arithmetic can hold.
    pub(crate) fn within_bounds(self) -> Self {
        match self {
            Self::Shoot(cell) => Self::Shoot(cell.bounded()),
            Self::UsePower(index, cell) => Self::UsePower(index, cell.bounded()),
            Self::Use(index, aim) => Self::Use(index, aim.map(Cell::bounded)),
            Self::Cast(spell, aim) => Self::Cast(spell, aim.map(Cell::bounded)),
            Self::CastAs(spell, aim, style) => Self::CastAs(spell, aim.map(Cell::bounded), style),
            Self::Cut(cell) => Self::Cut(cell.bounded()),
            Self::BondWarder(cell) => Self::BondWarder(cell.bounded()),
            Self::UseTalent(talent, aim) => Self::UseTalent(talent, aim.map(Cell::bounded)),
            Self::Bid(Bidding::Attack(cell)) => Self::Bid(Bidding::Attack(cell.bounded())),
            Self::Read(index, aim) => Self::Read(index, aim.map(Cell::bounded)),
            Self::Avoid(cell) => Self::Avoid(cell.bounded()),
            Self::Loose(cell) => Self::Loose(cell.bounded()),
            Self::Wish(Wish::Monster(kind, aim)) => {
                Self::Wish(Wish::Monster(kind, aim.map(Cell::bounded)))
            }
            other => other,
        }
    }

    /// The cell that it is directed at, for an actor who stands on `from`.
    pub(crate) fn aimed_cell(self, from: Cell) -> Option<Cell> {
        match self {
            Self::Move(way)
            | Self::Attack(way)
            | Self::Close(way)
            | Self::Lock(way)
            | Self::Operate(way, _)
            | Self::Bar(way) => Some(from + way),
            Self::Shoot(cell) | Self::Loose(cell) | Self::Cut(cell) | Self::UsePower(_, cell) => {
                Some(cell)
            }
            Self::Use(_, aim)
            | Self::Cast(_, aim)
            | Self::CastAs(_, aim, _)
            | Self::UseTalent(_, aim) => aim,
            _ => None,
        }
    }
}

impl Pickup {
    /// The action that gathers by it.
    pub(crate) fn action(self) -> Action {
        if self == Self::EVERYTHING {
            Action::Gather
        } else {
            Action::GatherOnly(self)
        }
    }
}

/// What a place of the hotbar can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Shortcut {
    /// A spell that is known.
    Spell(Id<SpellDef>),
    /// A talent or a form.
    Talent(Id<TalentDef>),
    /// Whichever of this kind is in the pack.
    Item(Id<ItemDef>),
}

/// A spell, its aim and its style.
pub type Casting = (Id<SpellDef>, Option<Cell>, CastStyle);

/// A place in the pack, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackIndex(pub usize);

/// Why an action did not happen. A refusal takes no time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Refusal {
    NoMagic,
    BurntOut,
    Shielded,
    Exhausted,
    CannotChannel,
    AlreadyHolding,
    NotHolding,
    UnknownSpell,
    TooConfused,
    NoTarget,
    Obstructed,
    NoStairs,
    NoDoor,
    NothingToOperate,
    DoorwayOccupied,
    NothingHere,
    PackFull,
    NoSuchItem,
    NoLauncher,
    NoAmmunition,
    NoLight,
    CannotLock,
    NoSpike,
    NoSuchTalent,
    NotReady,
    SkillAtCeiling,
    PoolTooSmall,
    NotShielded,
    AlreadyShielded,
    NotYourShield,
    TooSoonToStill,
    NoSuchPlace,
    TooTiredToTravel,
    NoGateway,
    NoCompanion,
    NobodyToAsk,

    NotAMember,
    NoNeed,
    NotYetProven,
    HasACompanion,
    WrongPower,
    NotDreaming,
    OnlyADream,
    CannotSleep,
    Oathbound,
    Forsworn,
    Silenced,
    Berserk,
    BookClosed,
    CannotMemorise(Obstacle),
    CannotForget,
    NothingStored,
    NoAltar,
    TooTired,
    TooPoor,
    SoldOut,
    Worthless,
    NotAdmitted,
    LetGo,
    Outlawed,
    Withholding,
    TooLittleMagic,
    SealGuarded,
    WaystoneDark,
    OnlyOnce,
    NotWorthy,
    TrialUnfinished,
    OtherWorld,
    NotASandbox,
    CannotBeGranted,
    WouldBeLost,
    Paralysed,
    UnknownAction,
    NothingToCut,
    CannotWard,
    NoPlaceForWard,
    NobodyToLink,
    NoRemedy,
    SameSex,
    NotEarned,
    BarredByChallenge,
    NotOffered,
    WrongWeapon,
    NoOpening,
    NoPockets,
    ItemClings,
    CannotBeImproved,
    NoRoomForProperty,
    WouldBeDestroyed,
    CannotBond,
    HasAWarder,
    Grieving,
}
