//! The wording of the log: `data/messages.ron`.

use std::collections::BTreeMap;

use serde::Deserialize;

listed_enum! {
    /// Something that the game can say.
    #[derive(Deserialize)]
    pub enum Line {
        Welcome,
        Descended,
        Returned,
        Won,
        DoorOpened,
        DoorClosed,
        ItemHere,
        PickedUp,
        Dropped,
        Equipped,
        Unequipped,
        Used,
        LightCovered,
        LightUncovered,
        YouHit,
        YouAmbush,
        HitsYou,
        Glances,
        Misses,
        Evades,
        YouAreHurt,
        IsHurt,
        Unharmed,
        YouSuffer,
        NoChange,
        Healed,
        Refreshed,
        Tired,
        YouDie,
        Dies,
        UsesPower,
        StatusGained,
        BoonGained,
        StatusLost,
        Resists,
        Blinks,
        Pushed,
        Illuminates,
        Wakes,
        FallsAsleep,
        Notices,
        LosesTrail,
        Flees,
        Sighted,
        Heard,
        Glimpsed,
        WarmthFelt,
        Held,
        FoeHolds,
        EmbraceFailed,
        EmbraceBlocked,
        BurnsOut,
        Released,
        Slips,
        CutOff,
        Spent,
        Casts,
        CastFails,
        LevelGained,
        SkillRaised,
        SpellLearnt,
        GhostRises,
        GhostSpeaks,
        GhostVanishes,
        GhostWillReturn,
        NoMagic,
        BurntOut,
        Shielded,
        Exhausted,
        CannotChannel,
        NotHolding,
        UnknownSpell,
        TooConfused,
        NoTarget,
        Obstructed,
        NoStairs,
        NoDoor,
        DoorwayOccupied,
        NothingHere,
        PackFull,
        NoSuchItem,
        NoLauncher,
        NoAmmunition,
        NoLight,
        DoorLocked,
        DoorBarred,
        LockTried,
        LockPicked,
        DoorBattered,
        DoorBroken,
        RockRemoved,
        TrapSet,
        TrapSprung,
        Falls,
        YouEndure,
        CannotMove,
        Teleports,
        Beckoned,
        Pounces,
        Steals,
        Breeds,
        Vanishes,
        TalentUsed,
        Sensed,
        Probed,
        Measured,
        Withstands,
        IsWeakTo,
        CannotLock,
        NoSpike,
        NoSuchTalent,
        NotReady,
        SkillAtCeiling,
        PoolTooSmall,
        NothingToRecall,
        DangerInView,
        Explored,
        Guarded,
        NoWayKnown,
        NoStairsKnown,
        Rested,
        TooHurtToFight,
        NothingToFight,
    }
}

/// Picks the colour of a line from the theme.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, Deserialize)]
pub enum Tone {
    #[default]
    Plain,
    Faint,
    Good,
    Warning,
    Danger,
    Source,
    Ghostly,
}

#[derive(Clone, Debug, Default)]
pub struct Messages(BTreeMap<Line, (Tone, String)>);

impl Messages {
    pub(in crate::content) fn merged(layers: Vec<BTreeMap<Line, (Tone, String)>>) -> Self {
        Self(layers.into_iter().flatten().collect())
    }

    pub(in crate::content) fn has(&self, line: Line) -> bool {
        self.0.contains_key(&line)
    }

    /// A line's tone and template.
    pub fn get(&self, line: Line) -> (Tone, &str) {
        self.0
            .get(&line)
            .map(|(tone, text)| (*tone, text.as_str()))
            .unwrap_or_default()
    }
}
