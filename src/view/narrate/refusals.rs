//! What is said when an action is refused.

use crate::{
    content::Line,
    model::{Obstacle, Refusal},
};

/// Most refusals and obstacles have the line of their own name.
macro_rules! line_of {
    ($refusal:expr; [$($plain:ident,)*] [$($obstacle:ident,)*] $($rest:tt)*) => {
        match $refusal {
            $(Refusal::$plain => Some(Line::$plain),)*
            $(Refusal::CannotMemorise(Obstacle::$obstacle) => Some(Line::$obstacle),)*
            $($rest)*
        }
    };
}

/// `None` where there is nothing worth saying.
pub fn refusal_line(refusal: Refusal) -> Option<Line> {
    line_of! { refusal; [
        NoMagic, BurntOut, Shielded, Exhausted, CannotChannel, NotHolding, UnknownSpell,
        TooConfused, NoTarget, Obstructed, NoStairs, NoDoor, DoorwayOccupied, NothingHere, PackFull,
        NoSuchItem, NoLauncher, NoAmmunition, NoLight, CannotLock, NoSpike, NoSuchTalent, NotReady,
        SkillAtCeiling, PoolTooSmall, NotShielded, AlreadyShielded, NotYourShield, TooSoonToStill,
        NoSuchPlace, TooTiredToTravel, NoGateway, NoCompanion, NobodyToAsk, NotAMember, NoNeed,
        NotYetProven, HasACompanion, WrongPower, NotDreaming, OnlyADream, CannotSleep, Oathbound,
        Forsworn, Silenced, CannotForget, NothingStored, NoAltar, TooTired, TooPoor, SoldOut,
        Worthless, NotAdmitted, LetGo, Outlawed, Withholding, TooLittleMagic, SealGuarded,
        WaystoneDark, OnlyOnce, NotWorthy, TrialUnfinished, OtherWorld, NotASandbox, CannotBeGranted, BookClosed, WouldBeLost, Paralysed, UnknownAction,
    ] [
        BookClosed, NoBook, AlreadyKnown, WrongSpecies, NoMagicSkill, TooAdvanced, TooManySpells,
        TooFewLevels,
    ]
        Refusal::AlreadyHolding => None,
        Refusal::Berserk | Refusal::CannotMemorise(Obstacle::Berserk) => Some(Line::TooBerserk),
        Refusal::CannotMemorise(Obstacle::Confused) => Some(Line::TooConfused),
    }
}
