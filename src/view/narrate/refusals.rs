//! What is said when an action is refused.

use crate::{content::Line, model::Refusal};

/// `None` where there is nothing worth saying.
pub fn refusal_line(refusal: Refusal) -> Option<Line> {
    Some(match refusal {
        Refusal::AlreadyHolding => return None,
        Refusal::NoMagic => Line::NoMagic,
        Refusal::BurntOut => Line::BurntOut,
        Refusal::Shielded => Line::Shielded,
        Refusal::Exhausted => Line::Exhausted,
        Refusal::CannotChannel => Line::CannotChannel,
        Refusal::NotHolding => Line::NotHolding,
        Refusal::UnknownSpell => Line::UnknownSpell,
        Refusal::TooConfused => Line::TooConfused,
        Refusal::NoTarget => Line::NoTarget,
        Refusal::Obstructed => Line::Obstructed,
        Refusal::NoStairs => Line::NoStairs,
        Refusal::NoDoor => Line::NoDoor,
        Refusal::DoorwayOccupied => Line::DoorwayOccupied,
        Refusal::NothingHere => Line::NothingHere,
        Refusal::PackFull => Line::PackFull,
        Refusal::NoSuchItem => Line::NoSuchItem,
        Refusal::NoLauncher => Line::NoLauncher,
        Refusal::NoAmmunition => Line::NoAmmunition,
        Refusal::NoLight => Line::NoLight,
        Refusal::CannotLock => Line::CannotLock,
        Refusal::NoSpike => Line::NoSpike,
        Refusal::NoSuchTalent => Line::NoSuchTalent,
        Refusal::NotReady => Line::NotReady,
        Refusal::SkillAtCeiling => Line::SkillAtCeiling,
        Refusal::PoolTooSmall => Line::PoolTooSmall,
    })
}
